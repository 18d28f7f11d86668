//! What the passing of time does to the requests and the tags.

use super::request::Request;
use super::{Buffer, Event};
use crate::Time;
use crate::rules::timing::GameFrame;
use crate::rules::{End, Watch};

impl Buffer {
    /// Moves the clock to `now`, stopping at the stamp of each press or release on the way.
    #[inline(always)]
    pub(super) fn move_clock(&mut self, now: Time, watch: &mut impl Watch<Event>) {
        watch.on(self, Event::Advancing(now));
        let (before, state) = (self.now(), &mut self.state);
        if state.inbox.next_stamp().is_some()
            || state.clock.frozen()
            || state.tags.any_timed()
            || GameFrame::may_be_long(before, now, self.config.units_per_second)
        {
            return self.move_by_stages(now, watch);
        }
        state.clock.pass(now);
        if !self.requests.is_empty() && before < now {
            self.end_lapsed(before, watch);
        }
    }

    #[inline(never)]
    fn move_by_stages(&mut self, now: Time, watch: &mut impl Watch<Event>) {
        let (before, rate) = (self.now(), self.config.units_per_second);
        if before == Time::MIN {
            self.state.tags.start(now);
        }
        self.state.frame.begin(before, now, rate);
        while let Some((at, edge)) = self.state.inbox.take_due(now) {
            self.pass(at, watch);
            self.apply(at, edge, watch);
        }
        self.pass(now, watch);
        if before < now {
            self.keep_windows();
        }
    }

    fn pass(&mut self, time: Time, watch: &mut impl Watch<Event>) {
        let (before, state) = (self.now(), &mut self.state);
        if time == before {
            return;
        }
        let pause = state.clock.pass(time);
        state.tags.pass(time, pause, self.config.tags_run_in_freeze);
        if let Some(pause) = pause {
            for Request { press, life, .. } in &mut self.requests {
                press.pause(pause, *life);
            }
            self.moves.pause(pause);
            watch.on(self, Event::Paused(pause));
            // A full inbox can admit a press before its stamp. The pause has just delayed the timed
            // tags, so a `dropped_by` tag may now still be on at that stamp.
            self.drop_by_tags(watch);
        }
        self.end_lapsed(before, watch);
    }

    /// Ends the waiting requests that have lapsed since `checked_at`.
    #[inline(never)]
    pub(super) fn end_lapsed(&mut self, checked_at: Time, watch: &mut impl Watch<Event>) {
        if self.state.frame.long_since(&self.state.clock).is_some() {
            self.keep_all(checked_at);
        }
        let now = self.now();
        let lapse_of = |request: &Request| {
            let lapse = request.press.lapse(now, request.life);
            lapse.filter(|_| request.waiting())
        };
        let mut has_lapsed = false;
        for request in &self.requests {
            if let Some(lapse) = lapse_of(request) {
                watch.on(
                    self,
                    Event::Ended(*request, End::Lapsed { lapse, checked_at }),
                );
                has_lapsed = true;
            }
        }
        if has_lapsed {
            self.requests.retain(|request| lapse_of(request).is_none());
        }
    }

    /// The times at which an answer could change with no further call. Some may have passed.
    pub(super) fn deadlines(&self) -> impl Iterator<Item = Time> {
        let (state, running) = (&self.state, self.config.tags_run_in_freeze);
        let waiting = self.requests.iter().filter(|request| request.waiting());
        let of_requests = waiting.flat_map(move |request| {
            let lives = self.candidates(request).iter();
            let ends = lives.map(|it| self.expires_at(request, it.action));
            let grace = (request.delay)
                .map(|it| request.press.since.end_after(it.age, state.clock.ahead()));
            let after = ends.chain(grace).map(|last| last.saturating_add(1));
            after.chain([request.press.since.at()])
        });
        of_requests
            .chain(self.move_deadlines())
            .chain(state.inbox.next_stamp())
            .chain(state.clock.ahead().map(|pause| pause.to))
            .chain(state.tags.next_off(&state.clock, running))
    }
}
