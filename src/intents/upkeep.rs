//! How requests enter their queues, and every way they leave without being consumed.

use super::request::{Request, Stage};
use super::state::Event;
use super::{Intents, Payload, Sample};
use crate::patterns::Owner;
use crate::snapshot::Snapshot;
use crate::timing::Press;
use crate::{Action, Outcome, Reason, Result, Tags, Time};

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
        let state = &mut self.state;
        state.clock.check(now)?;
        self.telemetry.advance(now);
        if state.inbox.next_stamp().is_some() || state.clock.frozen() || state.tags.any_timed() {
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
        while let Some((at, event)) = self.state.inbox.take_due(now) {
            self.pass(at);
            self.apply(at, event);
        }
        self.pass(now);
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
        let request = Request {
            id: self.state.last_id,
            action,
            press: Press::new(at, released_at, &self.state.clock, rule.lifetime()),
            payload: if rule.sample == Sample::AtPress {
                payload
            } else {
                Payload::default()
            },
            stage: Stage::Waiting,
        };
        self.telemetry.requested(request.subject());
        if self.is_off(action, at) {
            self.telemetry
                .ended(now, request.subject(), Outcome::Cancelled(Reason::Tag));
        } else {
            self.enqueue(request);
        }
    }

    /// Puts a waiting request in its place, unless it has lapsed or its queue has no room for it.
    pub(super) fn enqueue(&mut self, request: Request) {
        let (now, life) = (self.now(), self.rules.of(request.action).lifetime());
        if let Some(lapse) = request.press.lapse(now, life) {
            return self.telemetry.lapsed(now, request.subject(), lapse, life);
        }
        let place = self
            .requests
            .partition_point(|other| other.order() < request.order());
        self.requests.insert(place, request);
        self.trim_queues();
    }

    /// Ends the waiting requests that have lapsed since `checked_at`.
    fn end_lapsed(&mut self, checked_at: Time) {
        let now = self.now();
        self.requests.retain(|request| {
            let life = self.rules.of(request.action).lifetime();
            let lapse = request.press.lapse(now, life).filter(|_| request.waiting());
            if let Some(lapse) = lapse {
                self.telemetry
                    .lapsed(checked_at, request.subject(), lapse, life);
            }
            lapse.is_none()
        });
    }

    pub(super) fn cancel_all(&mut self, reason: Reason, which: Which) {
        let now = self.now();
        let chosen = |action, at| match which {
            Which::Every => true,
            Which::Of(only) => action == only,
            Which::DroppedByTags => {
                let dropped_by = self.rules.of(action).dropped_by;
                self.state.tags.on_since(dropped_by, at) != Tags::NONE
            }
        };
        self.telemetry.forget(|action| chosen(action, now));
        self.requests.retain_mut(|request| {
            if !chosen(request.action, request.press.since.at()) {
                return true;
            }
            match &mut request.stage {
                Stage::Begun(cancelled) => *cancelled = cancelled.or(Some(reason)),
                Stage::Waiting => {
                    self.telemetry
                        .ended(now, request.subject(), Outcome::Cancelled(reason))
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
