//! The rules by which a press is counted, and by which a lost one is found to be a near miss.

use super::tally::{Change, Expired, LatePress, Side};
use super::{Cause, Entry, LastLook, Outcome, Reason, Subject, Telemetry, TraceEvent, Why};
use crate::timing::{Lapse, Lifetime, Pause, Stopwatch};
use crate::{Action, Tags, Time};

/// The requests that are there when an expired press gets its chance.
#[derive(Default)]
pub(crate) struct Rivals {
    /// One of them would have been taken before it.
    pub go_first: bool,
    pub include_its_action: bool,
}

impl Telemetry {
    #[inline(never)]
    fn count(&mut self, time: Time, id: u64, action: Action, outcome: Outcome, margin: Time) {
        self.change(Change::Count(TraceEvent {
            time,
            id,
            action,
            outcome,
            margin,
        }));
    }

    /// The histograms leave out the presses that needed no window.
    #[inline(never)]
    fn record(&mut self, side: Side, margin: Time) {
        if margin > 0 {
            self.change(Change::Record(side, margin));
        }
    }

    #[inline(never)]
    fn unwatch(&mut self, index: usize) {
        self.change(Change::Unwatch(index as u8));
    }

    #[inline]
    pub fn requested(&mut self, subject: Subject) {
        let Subject { id, action, since } = subject;
        self.forget(|other| other == action);
        self.count(since.at(), id, action, Outcome::Requested, 0);
        self.tell(subject, Entry::Began);
    }

    /// Every request that is not consumed ends here, so none ends without a cause.
    fn ended(&mut self, now: Time, subject: Subject, outcome: Outcome, why: Why) {
        let Subject { id, action, since } = subject;
        self.count(now, id, action, outcome, since.age(now).max(0));
        self.lost(now, subject, why);
    }

    /// The request lost its place, to one of the action `kept` if the object has several.
    pub fn replaced(&mut self, now: Time, subject: Subject, kept: Option<Action>) {
        // Presses that are stamped on another clock never come due, and push each other out.
        let why = if subject.since.at() > now {
            Why::new(Cause::NotDue)
        } else {
            Why::new(Cause::Replaced).other_action(kept)
        };
        self.ended(now, subject, Outcome::Replaced, why);
    }

    /// `unwanted_by` is the tags that drop the request, if any have been on.
    pub fn cancelled(&mut self, now: Time, subject: Subject, reason: Reason, unwanted_by: Tags) {
        let why = match reason {
            Reason::Released => Why::new(Cause::Released),
            Reason::Tag => Why::new(Cause::Dropped).tags(unwanted_by),
            _ => Why::new(Cause::Cancelled),
        };
        self.ended(now, subject, Outcome::Cancelled(reason), why);
        self.dismiss_late();
    }

    /// The request ended by itself, and was last known to be alive at `checked_at`.
    pub fn lapsed(
        &mut self,
        checked_at: Time,
        subject: Subject,
        lapse: Lapse,
        life: Lifetime,
        last: LastLook,
    ) {
        let Lapse::Expired(time) = lapse else {
            return self.cancelled(checked_at, subject, Reason::Released, Tags::NONE);
        };
        let (now, why) = (time.max(checked_at), self.cause_of_expiry(subject, last));
        self.ended(now, subject, Outcome::Expired, why);
        self.confirm_late(now);
        // Presses of one instant or one freeze age together, and the first would take the chance.
        let has_twin = self.tally.expired.iter().any(|older| {
            older.action == subject.action && older.since.age(now) <= subject.since.age(now)
        });
        self.forget(|action| action == subject.action);
        if self.tally.expired.is_full() {
            self.unwatch(0);
        }
        self.change(Change::Watch(Expired {
            id: subject.id,
            since: subject.since,
            window: life.window,
            action: subject.action,
            runs_in_freeze: life.runs_in_freeze,
            is_in_doubt: last.is_in_doubt || has_twin,
            index: self.tally.expired.len() as u8,
        }));
    }

    /// The request was consumed, after the loss of contact that `lost` times if there was one.
    #[inline]
    pub fn consumed(&mut self, now: Time, subject: Subject, lost: Option<Stopwatch>) {
        self.dismiss_late();
        let early = subject.since.age(now);
        self.record(Side::Early, early);
        let (outcome, margin) = match lost.filter(|lost| lost.at() < now) {
            Some(lost) => (Outcome::RescuedByCoyote, lost.age(now)),
            None if subject.since.at() < now => (Outcome::RescuedByBuffer, early),
            None => (Outcome::Immediate, 0),
        };
        self.count(now, subject.id, subject.action, outcome, margin);
        self.used(now, subject);
    }

    /// The game asked for the ground after the loss of contact that `lost` times.
    pub fn asked_late(&mut self, now: Time, lost: Stopwatch, window: Time) {
        let (late_by, last) = (lost.age(now), self.tally.late_press);
        if now <= lost.end(window) {
            self.record(Side::Late, late_by);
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

    /// No landing will save the press that came too late, if there was one.
    pub fn confirm_late(&mut self, now: Time) {
        let late_by = self.tally.late_press.late_by;
        if late_by > 0 {
            self.dismiss_late();
            self.record(Side::Late, late_by);
            self.count(now, 0, Action(0), Outcome::NearMissLate, late_by);
        }
    }

    /// Stops watching the press that came too late, if there was one.
    #[inline]
    fn dismiss_late(&mut self) {
        let last = self.tally.late_press;
        if last.late_by > 0 {
            self.change(Change::SetLatePress(LatePress { late_by: 0, ..last }));
        }
    }

    #[inline]
    pub fn is_watching(&self) -> bool {
        !self.tally.expired.is_empty()
    }

    /// The game asked, and could have consumed a request for any action that is `legal`.
    #[inline(always)]
    pub fn asked(
        &mut self,
        now: Time,
        legal: impl Fn(Action) -> bool,
        rivals: impl Fn(Subject) -> Rivals,
    ) {
        if self.is_watching() {
            self.check_watched(now, legal, rivals);
        }
    }

    #[inline(never)]
    fn check_watched(
        &mut self,
        now: Time,
        legal: impl Fn(Action) -> bool,
        rivals: impl Fn(Subject) -> Rivals,
    ) {
        for index in (0..self.tally.expired.len()).rev() {
            let press = self.tally.expired[index];
            let early = press.since.age(now);
            if !press.is_near(now, self.near_miss_range) {
                self.unwatch(index);
            } else if legal(press.action) {
                self.unwatch(index);
                self.record(Side::Early, early);
                self.count(now, press.id, press.action, Outcome::NearMissEarly, early);
                let Rivals {
                    go_first,
                    include_its_action,
                } = rivals(press.subject());
                if include_its_action {
                    self.change(Change::SetOverlap(press.action, now));
                }
                if !press.is_in_doubt && !go_first {
                    self.had_chance(press, early);
                }
            }
        }
    }

    /// A longer window is no longer sure to save the expired presses of these actions.
    #[inline]
    pub fn doubt(&mut self, actions: impl Fn(Action) -> bool) {
        for index in 0..self.tally.expired.len() {
            let press = self.tally.expired[index];
            if !press.is_in_doubt && actions(press.action) {
                self.unwatch(index);
                self.change(Change::Watch(Expired {
                    is_in_doubt: true,
                    index: index as u8,
                    ..press
                }));
            }
        }
    }

    /// No window would have saved the expired presses of these actions.
    #[inline]
    pub fn forget(&mut self, actions: impl Fn(Action) -> bool) {
        for index in (0..self.tally.expired.len()).rev() {
            if actions(self.tally.expired[index].action) {
                self.unwatch(index);
            }
        }
    }

    /// A watched press has expired, so the whole pause lies after its start.
    pub fn pause(&mut self, pause: Pause) {
        if pause.from < pause.to && self.is_watching() {
            self.change(Change::Pause(pause.to.wrapping_sub(pause.from)));
        }
    }
}
