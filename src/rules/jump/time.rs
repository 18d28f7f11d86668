//! What the passing of time does to a jump.
//!
//! A game can query only at the end of a long frame. So a request that could have jumped during one
//! lives until then, and so does the coyote time that it came in.

use super::{Event, JumpRule};
use crate::Time;
use crate::rules::timing::{GameFrame, Lapse, MissedPart, Pause, Press};
use crate::rules::{End, Watch};

impl JumpRule {
    /// Moves the clock to `now`, stopping at the stamp of each press or release on the way.
    #[inline(always)]
    pub(super) fn move_clock(&mut self, now: Time, watch: &mut impl Watch<Event>) {
        watch.on(self, Event::Advancing(now));
        let (before, rate) = (self.clock.now(), self.config.units_per_second);
        if self.inbox.next_stamp().is_some() || GameFrame::may_be_long(before, now, rate) {
            self.move_by_stages(now, watch);
        } else {
            self.pass(now, watch);
        }
    }

    #[inline(never)]
    fn move_by_stages(&mut self, now: Time, watch: &mut impl Watch<Event>) {
        let before = self.clock.now();
        if before == Time::MIN {
            self.filter.start(now);
        }
        self.frame.begin(before, now, self.config.units_per_second);
        while let Some((at, pressed)) = self.inbox.take_due(now) {
            self.pass(at, watch);
            self.apply(at, pressed, watch);
        }
        self.pass(now, watch);
        self.keep_contacts_through_long_frame();
    }

    /// Takes a press or a release, which waits in the inbox if its stamp is ahead of the clock.
    pub(crate) fn offer(&mut self, at: Time, pressed: bool, watch: &mut impl Watch<Event>) {
        if let Some((at, pressed)) = self.inbox.offer(at, pressed, self.clock.now()) {
            self.apply(at, pressed, watch);
        }
    }

    fn apply(&mut self, at: Time, pressed: bool, watch: &mut impl Watch<Event>) {
        match pressed {
            true => self.press(at, watch),
            false => self.release(at, watch),
        }
    }

    #[inline(always)]
    fn pass(&mut self, time: Time, watch: &mut impl Watch<Event>) {
        let before = self.clock.now();
        if let Some(pause) = self.clock.pass(time) {
            self.pause(pause, watch);
        }
        self.end_if_lapsed(before, watch);
    }

    #[cold]
    fn pause(&mut self, pause: Pause, watch: &mut impl Watch<Event>) {
        if let Some(press) = &mut self.request {
            press.pause(pause, self.config.lifetime());
        }
        self.ground.pause(pause, self.config.coyote_runs_in_freeze);
        self.wall.pause(pause, self.config.coyote_runs_in_freeze);
        watch.on(self, Event::Paused(pause));
    }

    /// Ends the request if it has lapsed since `checked_at`.
    #[inline(always)]
    pub(super) fn end_if_lapsed(&mut self, checked_at: Time, watch: &mut impl Watch<Event>) {
        if let Some(press) = self.request
            && let Some(lapse) = press.lapse(self.clock.now(), self.config.lifetime())
        {
            self.end_lapsed(press, lapse, checked_at, watch);
        }
    }

    #[inline(never)]
    fn end_lapsed(
        &mut self,
        mut press: Press,
        lapse: Lapse,
        checked_at: Time,
        watch: &mut impl Watch<Event>,
    ) {
        let (now, life) = (self.clock.now(), self.config.lifetime());
        // A release is not final while the button may still bounce.
        let if_held = Press {
            held: true,
            ..press
        };
        if self.filter.would_bounce(now, self.config.debounce) && if_held.lapse(now, life).is_none()
        {
            return;
        }
        let part = self.frame.missed_by(press, checked_at, &self.clock, life);
        if part.is_some_and(|part| self.keep(&mut press, part)) {
            self.request = Some(press);
        } else {
            self.end_request(End::Lapsed { lapse, checked_at }, watch);
        }
    }

    pub(super) fn keep_new_through_long_frame(&self, press: &mut Press) {
        let (life, rate) = (self.config.lifetime(), self.config.units_per_second);
        if let Some(part) = self.frame.missed_by_new(*press, &self.clock, life, rate) {
            self.keep(press, part);
        }
    }

    /// Lets `press` live until the end of the frame if it may, and says whether it does.
    fn keep(&self, press: &mut Press, part: MissedPart) -> bool {
        // A source is only ever lost as time passes, so the first instant tells.
        let had_source = || self.source(&self.clock.at(part.first)).is_ok();
        let keeps = part.is_unseen || part.first <= part.last && had_source();
        if keeps {
            press.keep_until(self.frame.end(&self.clock), self.config.lifetime());
        }
        keeps
    }

    /// At the end of a long frame, makes the contacts' grace last until now.
    pub(super) fn keep_contacts_through_long_frame(&mut self) {
        if let Some(since) = self.frame.ending_since(&self.clock) {
            let stamp = self.request.map(|press| press.since.at());
            let (now, pressed_at) = (self.clock.now(), stamp.filter(|&at| at >= since));
            let ground = &mut self.ground.contact;
            ground.keep_until(now, pressed_at, self.config.coyote_window);
            self.wall
                .keep_until(now, pressed_at, self.config.wall_window);
        }
    }
}
