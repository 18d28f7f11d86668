//! Keeps a long frame from losing a request that was legal during it.
//!
//! The game can query only at the end of the frame. So the request lives until then, and so do the
//! timed tags that made it legal.

use super::buffer::State;
use super::definitions::Definitions;
use super::request::Request;
use super::{ActionConfig, Buffer};
use crate::rules::timing::{MissedPart, Press};
use crate::{Tags, Time};

impl State {
    /// Nothing turns a tag on inside a frame, so this is exact for an instant of the present one.
    fn tags_at(&self, time: Time) -> Tags {
        self.tags.on_since(!Tags::NONE, time)
    }

    /// The tags that were on at an instant from `first` to `last` in which they allowed the action.
    fn allowing(&self, rule: &ActionConfig, first: Time, last: Time) -> Option<Tags> {
        let ends = rule
            .blocked_by
            .indices()
            .filter_map(|tag| self.tags.off_at(tag));
        let times = ends
            .chain([first])
            .filter(|time| (first..=last).contains(time));
        times
            .map(|time| self.tags_at(time))
            .find(|&on| rule.allows(on))
    }

    pub(super) fn keep(&self, press: &mut Press, part: MissedPart, rule: &ActionConfig) {
        // Of a tag that the game turns off, nobody knows when in the frame that was due.
        let is_hopeless = rule
            .blocking(self.tags_at(part.last))
            .intersects(self.tags.timed());
        if part.is_unseen && !is_hopeless || self.allowing(rule, part.first, part.last).is_some() {
            press.keep_until(self.frame.end(&self.clock), rule.lifetime());
        }
    }

    /// Keeps the requests that have run out since `checked_at`, if the frame is long.
    pub(super) fn keep_all(
        &self,
        requests: &mut [Request],
        defined: &Definitions,
        checked_at: Time,
    ) {
        for request in requests {
            let (rule, is_begun) = (defined.of(request.action), !request.waiting());
            let (press, life) = (&mut request.press, rule.lifetime());
            // One that the game is trying is still here after it has run out.
            if !(is_begun && press.lapse(checked_at, life).is_some())
                && let Some(part) = self.frame.missed_by(*press, checked_at, &self.clock, life)
            {
                self.keep(press, part, rule);
            }
        }
    }
}

impl Buffer {
    /// At the end of a long frame, turns on for this one instant each combo or cancel window that
    /// has run out since it made a request legal.
    pub(super) fn keep_windows(&mut self) {
        let Self { state, defined, .. } = self;
        let now = state.clock.now();
        let Some(since) = state.frame.ending_since(&state.clock) else {
            return;
        };
        for request in &self.requests {
            let rule = defined.of(request.action);
            if rule.allows(state.tags.on()) {
                continue;
            }
            let first = request
                .press
                .since
                .at()
                .max(since + 1)
                .max(state.clock.behind().to);
            if let Some(on) = state.allowing(rule, first, now - 1) {
                let windows = on & (rule.needs | rule.cancel_windows) & state.tags.timed();
                state
                    .tags
                    .turn_on(windows & !state.tags.on(), Some(now.saturating_add(1)));
            }
        }
    }
}
