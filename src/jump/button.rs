//! The jump's one request: how presses and releases make it, and how time ends it.

use super::{Call, Jump};
use crate::capture::Captured;
use crate::telemetry::{LastLook, Subject};
use crate::timing::{GameFrame, Lapse, Pause, Press};
use crate::{Action, Cause, FrameInputs, InputState, Reason, Result, Tags, Time};

impl Jump {
    /// Records a press. `at` never moves the clock, and may lie on either side of it. Of two
    /// presses, the one with the later stamp is kept.
    #[inline]
    pub fn request(&mut self, at: Time) {
        self.offer(at, true);
        self.capture(Call::Request, at);
    }

    /// Records that the button went up.
    #[inline]
    pub fn release(&mut self, at: Time) {
        self.offer(at, false);
        self.capture(Call::Release, at);
    }

    /// Reports the button as a level. Only a change is a [`request`](Self::request) or a
    /// [`release`](Self::release), so a key that repeats makes no second press. The level is part
    /// of the snapshot. It is up after `new`, and `reset` keeps it.
    #[inline]
    pub fn set_button(&mut self, down: bool, at: Time) {
        if std::mem::replace(&mut self.state.button, down) != down {
            self.offer(at, down);
        }
        self.capture(Call::SetButton { down }, at);
    }

    /// Records the presses and releases of `action` in one frame of a history, a client or a gate.
    /// A button that a gate says is held again after a silence is no press.
    pub fn feed_frame(&mut self, frame: &FrameInputs, action: Action, at: Time) {
        for input in frame.inputs().filter(|input| input.action == action) {
            match input.state {
                InputState::Pressed => self.request(at),
                InputState::Released => self.release(at),
                InputState::Held | InputState::Moved => {}
            }
        }
    }

    /// For a menu or a dialogue: while it is on, presses are dropped with [`Cause::Dropped`], and
    /// so is the request that was waiting. That includes the instant in which it goes off.
    pub fn set_ignoring(&mut self, ignoring: bool, now: Time) -> Result<()> {
        self.advance(now)?;
        self.state.filter.set_ignoring(ignoring, now);
        if ignoring {
            self.cancel(Reason::Tag);
        }
        self.capture(Call::SetIgnoring { ignoring }, now);
        Ok(())
    }

    /// Cancels the request. A press stamped after `now` is left to arrive.
    pub fn clear(&mut self, reason: Reason, now: Time) -> Result<()> {
        self.advance(now)?;
        self.cancel(reason);
        self.capture(
            Call::Clear {
                reason: reason as u8,
            },
            now,
        );
        Ok(())
    }

    fn cancel(&mut self, reason: Reason) {
        if let Some(press) = self.state.request.take() {
            let (now, subject) = (self.state.clock.now(), Subject::only(press.since));
            self.telemetry.cancelled(now, subject, reason, Tags::NONE);
        }
        self.telemetry.forget(|_| true);
    }

    pub(super) fn offer(&mut self, at: Time, pressed: bool) {
        if let Some((at, pressed)) = self.state.inbox.offer(at, pressed, self.state.clock.now()) {
            self.apply(at, pressed);
        }
    }

    fn apply(&mut self, at: Time, pressed: bool) {
        let state = &mut self.state;
        let (now, life) = (state.clock.now(), self.config.lifetime());
        let is_bounce = state.filter.would_bounce(at, self.config.debounce);
        state.filter.note(at, pressed, self.config.debounce);
        if !pressed {
            state.released_at = state.released_at.max(Some(at));
            if let Some(press) = &mut state.request {
                press.release(at);
            }
            self.telemetry.doubt(|_| life.drop_on_release);
            return self.end_lapsed(now);
        } else if is_bounce {
            return state.request.iter_mut().for_each(|press| press.held = true);
        }
        let mut press = Press::new(at, state.released_at, &state.clock, life);
        let subject = Subject::only(press.since);
        let overtaken = state.request.is_some_and(|newer| at < newer.since.at());
        let rate = self.config.units_per_second;
        if let Some(part) = state.frame.swallows_new(press, &state.clock, life, rate) {
            state.keep(&mut press, part, &self.config);
        }
        self.telemetry.requested(subject);
        if state.filter.ignores(at) {
            self.telemetry
                .cancelled(now, subject, Reason::Tag, Tags::NONE);
        } else if overtaken {
            self.telemetry.replaced(now, subject, None);
        } else if let Some(lapse) = press.lapse(now, life) {
            let last = LastLook::seen(Cause::Stale);
            self.telemetry.lapsed(now, subject, lapse, life, last);
        } else {
            if let Some(older) = state.request.replace(press) {
                self.telemetry
                    .replaced(now, Subject::only(older.since), None);
            }
            state.keep_contacts(&self.config);
        }
    }

    /// Ends the request if it has lapsed since `checked_at`.
    #[inline]
    pub(super) fn end_lapsed(&mut self, checked_at: Time) {
        let life = self.config.lifetime();
        if let Some(press) = self.state.request
            && let Some(lapse) = press.lapse(self.state.clock.now(), life)
        {
            self.end(press, lapse, checked_at);
        }
    }

    #[inline(never)]
    fn end(&mut self, mut press: Press, lapse: Lapse, checked_at: Time) {
        let (subject, life) = (Subject::only(press.since), self.config.lifetime());
        let state = &mut self.state;
        let now = state.clock.now();
        // A release is not final while the button may still bounce.
        let if_held = Press {
            held: true,
            ..press
        };
        if state.filter.would_bounce(now, self.config.debounce)
            && if_held.lapse(now, life).is_none()
        {
            return;
        }
        if let Some(part) = state.frame.swallows(press, checked_at, &state.clock, life)
            && state.keep(&mut press, part, &self.config)
        {
            state.request = Some(press);
            return;
        }
        let last = self.last_look(press, lapse, checked_at);
        self.state.request = None;
        self.telemetry
            .lapsed(checked_at, subject, lapse, life, last);
    }

    /// Moves the clock to `now`, stopping at the stamp of each press or release on the way.
    #[inline(always)]
    pub(super) fn advance(&mut self, now: Time) -> Result<()> {
        self.state.clock.check(now)?;
        self.telemetry.advance(now);
        let before = self.state.clock.now();
        if self.state.request.is_some() && !self.telemetry.was_all_asked(before) && before < now {
            self.note_unasked();
        }
        let rate = self.config.units_per_second;
        if self.state.inbox.next_stamp().is_some() || GameFrame::may_be_long(before, now, rate) {
            self.advance_by_stages(now);
        } else {
            self.pass(now);
        }
        Ok(())
    }

    #[inline(never)]
    fn advance_by_stages(&mut self, now: Time) {
        let before = self.state.clock.now();
        if before == Time::MIN {
            self.state.filter.start(now);
        }
        self.state
            .frame
            .begin(before, now, self.config.units_per_second);
        while let Some((at, pressed)) = self.state.inbox.take_due(now) {
            self.pass(at);
            self.apply(at, pressed);
        }
        self.pass(now);
        self.state.keep_contacts(&self.config);
    }

    #[inline(always)]
    fn pass(&mut self, time: Time) {
        let before = self.state.clock.now();
        if let Some(pause) = self.state.clock.pass(time) {
            self.pause(pause);
        }
        self.end_lapsed(before);
    }

    #[cold]
    fn pause(&mut self, pause: Pause) {
        let state = &mut self.state;
        if let Some(press) = &mut state.request {
            press.pause(pause, self.config.lifetime());
        }
        state.ground.pause(pause, self.config.coyote_runs_in_freeze);
        state.wall.pause(pause, self.config.coyote_runs_in_freeze);
        self.telemetry.pause(pause);
    }
}
