//! How requests enter their queues, and every way they leave without being consumed.

use super::request::{Request, Stage};
use super::standing::Standings;
use super::state::Event;
use super::{Intents, Payload, Sample};
use crate::snapshot::Snapshot;
use crate::telemetry::LastLook;
use crate::timing::{GameFrame, Press};
use crate::{Action, Cause, Reason, Result, Tags, Time};

/// Which requests to cancel.
#[derive(Clone, Copy)]
pub(super) enum Which {
    Every,
    Of(Action),
    DroppedByTags,
}

impl Intents {
    /// Moves the clock to `now`, stopping at the stamp of each press or release on the way.
    #[inline]
    pub(super) fn advance(&mut self, now: Time) -> Result<()> {
        self.state.clock.check(now)?;
        self.telemetry.advance(now);
        if !self.requests.is_empty()
            && !self.telemetry.was_all_asked(self.now())
            && self.now() < now
        {
            self.note_unasked();
        }
        let state = &mut self.state;
        if state.inbox.next_stamp().is_some()
            || state.clock.frozen()
            || state.tags.any_timed()
            || GameFrame::may_be_long(state.clock.now(), now, self.config.units_per_second)
        {
            self.advance_by_stages(now);
        } else {
            let before = state.clock.now();
            state.clock.pass(now);
            if !self.requests.is_empty() && before < now {
                self.end_lapsed(before);
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn advance_by_stages(&mut self, now: Time) {
        let before = self.now();
        if before == Time::MIN {
            self.state.tags.start(now);
        }
        self.state
            .frame
            .begin(before, now, self.config.units_per_second);
        while let Some((at, event)) = self.state.inbox.take_due(now) {
            self.pass(at);
            self.apply(at, event);
        }
        self.pass(now);
        if before < now {
            self.keep_windows();
        }
    }

    fn pass(&mut self, time: Time) {
        let before = self.now();
        if time == before {
            return;
        }
        let pause = self.state.clock.pass(time);
        self.state
            .tags
            .pass(time, pause, self.config.tags_run_in_freeze);
        if let Some(pause) = pause {
            for request in &mut self.requests {
                request
                    .press
                    .pause(pause, self.rules.of(request.action).lifetime());
            }
            self.telemetry.pause(pause);
            // A full inbox can admit a press before its stamp. The pause has just delayed the timed
            // tags, so a `dropped_by` tag may now still be on at that stamp.
            self.drop_by_tags();
        }
        self.end_lapsed(before);
    }

    pub(super) fn offer(&mut self, at: Time, event: Event) -> Result<()> {
        self.rules.check(event.0)?;
        if let Some((at, event)) = self.state.inbox.offer(at, event, self.now()) {
            self.apply(at, event);
        }
        Ok(())
    }

    pub(super) fn apply(&mut self, at: Time, (action, payload): Event) {
        let release = self
            .releases
            .binary_search_by_key(&action, |release| release.0);
        if let Some(payload) = payload {
            let released_at = release.ok().map(|index| self.releases[index].1);
            return self.admit(action, payload, at, released_at);
        }
        match release {
            Ok(index) => self.releases[index].1 = at.max(self.releases[index].1),
            Err(index) => self.releases.insert(index, (action, at)),
        }
        for request in self
            .requests
            .iter_mut()
            .filter(|request| request.action == action)
        {
            request.press.release(at);
        }
        let drops = self.rules.of(action).drop_on_release;
        self.telemetry.doubt(|other| drops && other == action);
        self.end_lapsed(self.now());
    }

    pub(super) fn admit(
        &mut self,
        action: Action,
        payload: Payload,
        at: Time,
        released_at: Option<Time>,
    ) {
        let (now, rule) = (self.now(), self.rules.of(action));
        // Only a forged snapshot can use up the ids.
        self.state.last_id = self.state.last_id.saturating_add(1);
        let (state, life) = (&self.state, rule.lifetime());
        let mut press = Press::new(at, released_at, &state.clock, life);
        let rate = self.config.units_per_second;
        if let Some(part) = state.frame.swallows_new(press, &state.clock, life, rate) {
            state.keep(&mut press, part, rule);
        }
        let request = Request {
            id: self.state.last_id,
            action,
            press,
            payload: match rule.sample {
                Sample::AtPress | Sample::AimAtPress => payload,
                Sample::AtExecution => Payload::default(),
            },
            stage: Stage::Waiting,
        };
        self.telemetry.requested(request.subject());
        match self.unwanted_by(action, at) {
            Tags::NONE => self.enqueue(request, Cause::Stale),
            tags => self
                .telemetry
                .cancelled(now, request.subject(), Reason::Tag, tags),
        }
        self.keep_windows();
    }

    /// The tags that drop a press of `action` which is stamped `at`.
    #[inline]
    pub(super) fn unwanted_by(&self, action: Action, at: Time) -> Tags {
        self.state
            .tags
            .dropping(self.rules.of(action).dropped_by, at)
    }

    /// Puts a waiting request in its place, unless its queue has no room for it or it has lapsed.
    /// `if_expired` is the cause for one that has run out of time.
    pub(super) fn enqueue(&mut self, request: Request, if_expired: Cause) {
        let (now, life) = (self.now(), self.rules.of(request.action).lifetime());
        if let Some(lapse) = request.press.lapse(now, life) {
            let (subject, last) = (request.subject(), LastLook::seen(if_expired));
            return self.telemetry.lapsed(now, subject, lapse, life, last);
        }
        // It could have taken the place of an expired press that shared its queue.
        let queue_of = |action| self.rules.queue_of(action).0;
        self.telemetry
            .doubt(|action| queue_of(action) == queue_of(request.action));
        let place = self
            .requests
            .partition_point(|other| other.order() < request.order());
        self.requests.insert(place, request);
        self.trim_queues();
    }

    /// Ends the waiting requests that have lapsed since `checked_at`.
    fn end_lapsed(&mut self, checked_at: Time) {
        let (state, rules) = (&self.state, &self.rules);
        if state.frame.long_since(&state.clock).is_some() {
            state.keep_all(&mut self.requests, rules, checked_at);
        }
        let lapse = |request: &Request| {
            let life = rules.of(request.action).lifetime();
            let lapse = request.press.lapse(state.clock.now(), life);
            lapse
                .filter(|_| request.waiting())
                .map(|lapse| (lapse, life))
        };
        if self.requests.iter().all(|request| lapse(request).is_none()) {
            return;
        }
        let standings = state.standings(rules, &self.requests);
        for placed in standings.waiting() {
            let Some((lapse, life)) = lapse(placed.request) else {
                continue;
            };
            let rate = self.config.units_per_second;
            let clock = lapse.last_chance(checked_at, &state.clock, life, rate);
            let on = state.tags.on_since(!Tags::NONE, clock.now());
            let last = LastLook {
                why: Standings {
                    clock,
                    on,
                    ..standings
                }
                .obstacle(placed),
                is_unseen: clock.now() > checked_at,
                is_in_doubt: self
                    .telemetry
                    .waited_through_near_miss(placed.request.subject()),
            };
            self.telemetry
                .lapsed(checked_at, placed.request.subject(), lapse, life, last);
        }
        self.requests.retain(|request| lapse(request).is_none());
    }

    pub(super) fn cancel_all(&mut self, reason: Reason, which: Which) {
        let now = self.now();
        let unwanted_by = |action, at| {
            let dropped_by = self.rules.of(action).dropped_by;
            self.state.tags.dropping(dropped_by, at)
        };
        let chosen = |action, at| match which {
            Which::Every => true,
            Which::Of(only) => action == only,
            Which::DroppedByTags => unwanted_by(action, at) != Tags::NONE,
        };
        self.telemetry.forget(|action| chosen(action, now));
        self.requests.retain_mut(|request| {
            if !chosen(request.action, request.press.since.at()) {
                return true;
            }
            match &mut request.stage {
                Stage::Begun(cancelled) => *cancelled = cancelled.or(Some(reason)),
                Stage::Waiting => {
                    let tags = unwanted_by(request.action, request.press.since.at());
                    self.telemetry
                        .cancelled(now, request.subject(), reason, tags);
                }
            }
            !request.waiting()
        });
    }

    pub(super) fn drop_by_tags(&mut self) {
        self.cancel_all(Reason::Tag, Which::DroppedByTags);
        self.reader.reconsider();
    }

    /// Holds the waiting requests to rules that may have changed.
    pub(super) fn enforce_rules(&mut self) {
        self.end_lapsed(self.now());
        self.drop_by_tags();
        self.trim_queues();
    }
}
