//! Finds the lost presses that a slightly longer window would have saved.
//!
//! That shows only later. A press that expired is watched until its action is next legal, and one
//! that came after coyote time is watched until it is clear that no landing saves it.

use super::counts::{Change, Expired, LatePress, Side};
use super::{Outcome, Record, Telemetry};
use crate::rules::RequestInfo;
use crate::rules::timing::{Lifetime, Pause, Stopwatch};
use crate::{Action, Time};

/// The requests that wait when the action of an expired press becomes legal.
#[derive(Default)]
pub(super) struct OtherRequests {
    /// One of them would have been taken before the press.
    pub go_first: bool,
    pub include_its_action: bool,
}

impl Telemetry {
    pub(super) fn watch_expired(
        &mut self,
        now: Time,
        request: RequestInfo,
        life: Lifetime,
        is_uncertain: bool,
    ) {
        // Presses of one instant or one freeze age together, and a longer window saves only the
        // first of them.
        let has_twin = self.counts.expired.iter().any(|older| {
            older.action == request.action && older.since.age(now) <= request.since.age(now)
        });
        self.stop_watching(|action| action == request.action);
        if self.counts.expired.is_full() {
            self.unwatch(0);
        }
        self.change(Change::Watch(Expired {
            id: request.id,
            since: request.since,
            window: life.window,
            action: request.action,
            runs_in_freeze: life.runs_in_freeze,
            is_uncertain: is_uncertain || has_twin,
            index: self.counts.expired.len() as u8,
        }));
    }

    fn unwatch(&mut self, index: usize) {
        self.change(Change::Unwatch(index as u8));
    }

    pub(super) fn is_watching(&self) -> bool {
        !self.counts.expired.is_empty()
    }

    /// The game has queried, and could have consumed a request for any action that `is_legal`.
    pub(super) fn find_near_misses(
        &mut self,
        now: Time,
        is_legal: impl Fn(Action) -> bool,
        others: impl Fn(RequestInfo) -> OtherRequests,
    ) {
        for index in (0..self.counts.expired.len()).rev() {
            let press = self.counts.expired[index];
            if !press.is_near(now, self.near_miss_range) {
                self.unwatch(index);
            } else if is_legal(press.action) {
                self.unwatch(index);
                self.count_near_miss(now, press, others(press.request()));
            }
        }
    }

    fn count_near_miss(&mut self, now: Time, press: Expired, others: OtherRequests) {
        let (request, early) = (press.request(), press.since.age(now));
        self.count_margin(Side::Early, early);
        self.count(now, request, Outcome::NearMissEarly, early);
        if others.include_its_action {
            self.change(Change::SetOverlap(press.action, Some(now)));
        }
        if !press.is_uncertain && !others.go_first {
            let by = early.saturating_sub(press.window);
            self.refine_last_loss(request, by);
            let (action, stamp) = (press.action, press.since.at());
            self.tell(Record::NearMiss { action, stamp, by });
        }
    }

    /// The request is in a queue that keeps its oldest. With a longer window, a press of its action
    /// that has just expired would have kept it out.
    pub(super) fn queued_behind_expired(&mut self, request: RequestInfo) {
        let (action, stamp) = (request.action, request.since.at());
        let is_near = |it: &Expired| it.action == action && it.is_near(stamp, self.near_miss_range);
        if self.counts.expired.iter().any(is_near) {
            self.change(Change::SetOverlap(action, Some(stamp)));
        }
    }

    /// Whether an older press of its action would have been in its way, had that lived longer.
    pub(super) fn waited_through_near_miss(&self, request: RequestInfo) -> bool {
        let overlap = self.counts.overlaps[request.action.index()];
        overlap.is_some_and(|time| (request.since.at()..self.now).contains(&time))
    }

    /// A longer window is no longer sure to save the expired presses of these actions.
    pub(super) fn make_uncertain(&mut self, actions: impl Fn(Action) -> bool) {
        for index in 0..self.counts.expired.len() {
            let press = self.counts.expired[index];
            if !press.is_uncertain && actions(press.action) {
                self.unwatch(index);
                self.change(Change::Watch(Expired {
                    is_uncertain: true,
                    index: index as u8,
                    ..press
                }));
            }
        }
    }

    /// No window would have saved the expired presses of these actions.
    pub(super) fn stop_watching(&mut self, actions: impl Fn(Action) -> bool) {
        for index in (0..self.counts.expired.len()).rev() {
            if actions(self.counts.expired[index].action) {
                self.unwatch(index);
            }
        }
    }

    /// A watched press has expired, so the whole pause lies after its start.
    pub(super) fn paused(&mut self, pause: Pause) {
        if pause.from < pause.to && self.is_watching() {
            self.change(Change::Pause(pause.to.wrapping_sub(pause.from)));
        }
    }

    /// The game wanted the ground after the loss of contact that `lost` times.
    pub(super) fn queried_after_ledge(&mut self, now: Time, lost: Stopwatch, window: Time) {
        let (late_by, last) = (lost.age(now), self.counts.late_press);
        if now <= lost.end(window) {
            self.count_margin(Side::Late, late_by);
        } else if late_by <= window.saturating_add(self.near_miss_range)
            && !(last.has_ledge && last.ledge == lost.at())
        {
            self.change(Change::SetLatePress(LatePress {
                ledge: lost.at(),
                late_by,
                has_ledge: true,
            }));
        }
    }

    /// No landing will save the press that came after coyote time, if there was one.
    pub(super) fn count_late_press(&mut self, now: Time) {
        let late_by = self.counts.late_press.late_by;
        if late_by > 0 {
            self.drop_late_press();
            self.count_margin(Side::Late, late_by);
            let request = RequestInfo::only(Stopwatch::new(now));
            self.count(now, request, Outcome::NearMissLate, late_by);
        }
    }

    /// Stops watching the press that came after coyote time, if there was one.
    pub(super) fn drop_late_press(&mut self) {
        let last = self.counts.late_press;
        if last.late_by > 0 {
            self.change(Change::SetLatePress(LatePress { late_by: 0, ..last }));
        }
    }
}
