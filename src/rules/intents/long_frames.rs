//! Keeps a long frame from losing a request that was legal during it.
//!
//! The game can query only at the end of the frame. So the request lives until then, and so do the
//! timed tags that made it legal.

use super::buffer::State;
use super::request::Request;
use super::{ActionConfig, Buffer};
use crate::rules::timing::{Lifetime, MissedPart, Press};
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

    fn would_keep(&self, part: MissedPart, rule: &ActionConfig) -> bool {
        // Of a tag that the game turns off, nobody knows when in the frame that was due.
        let on = self.tags_at(part.last);
        let is_hopeless = rule.blocking(on, on).intersects(self.tags.timed());
        part.is_unseen && !is_hopeless || self.allowing(rule, part.first, part.last).is_some()
    }
}

impl Buffer {
    /// A request's press, kept if a candidate was legal in the part of the frame that it `missed`.
    pub(super) fn kept(
        &self,
        request: &Request,
        missed: impl Fn(Lifetime) -> Option<MissedPart>,
    ) -> Press {
        let (state, mut press) = (&self.state, request.press);
        for candidate in self.candidates(request) {
            let rule = self.defined.of(candidate.action);
            if let Some(part) = missed(rule.lifetime())
                && state.would_keep(part, rule)
                && let then = self.standings().present().over(part.first, part.last)
                && then.permit(candidate.action).is_ok()
            {
                press.keep_until(state.frame.end(&state.clock), rule.lifetime());
            }
        }
        press
    }

    /// Keeps the requests that have run out since `checked_at`, in a long frame.
    pub(super) fn keep_all(&mut self, checked_at: Time) {
        for index in 0..self.requests.len() {
            let (request, state) = (&self.requests[index], &self.state);
            let press = request.press;
            self.requests[index].press = self.kept(request, |life| {
                // One that the game is trying is still here after it has run out, and so is a
                // candidate among others.
                let may_linger = !request.waiting() || request.has_several();
                let part = state.frame.missed_by(press, checked_at, &state.clock, life);
                part.filter(|_| !(may_linger && press.lapse(checked_at, life).is_some()))
            });
        }
    }

    /// At the end of a long frame, turns on for this one instant each combo or cancel window that
    /// has run out since it made a request legal.
    pub(super) fn keep_windows(&mut self) {
        let Self { state, defined, .. } = self;
        let now = state.clock.now();
        let Some(since) = state.frame.ending_since(&state.clock) else {
            return;
        };
        let all = self.requests.iter();
        let all = all.flat_map(|it| {
            self.pool
                .of(it)
                .iter()
                .map(move |candidate| (it, candidate))
        });
        for (request, candidate) in all {
            let rule = defined.of(candidate.action);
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
