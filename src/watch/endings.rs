//! How a request begins and ends in the telemetry. Every report of its end comes from one record.

use super::counts::Side;
use super::obstacles::AtExpiry;
use super::{Outcome, Record, Step, Telemetry};
use crate::rules::timing::{Clock, Lapse, Lifetime, Stopwatch};
use crate::rules::{End, RequestInfo};
use crate::{Cause, Reason, Tags, Time, Why};

/// The end of one request.
struct Ending {
    request: RequestInfo,
    time: Time,
    outcome: Outcome,
    margin: Time,
    /// Why it was lost, unless it was consumed.
    why: Option<Why>,
}

/// What the telemetry must know of a rule when one of its requests ends.
pub(super) struct Circumstances<'a, F> {
    pub clock: &'a Clock,
    pub units_per_second: Time,
    pub life: Lifetime,
    /// The tags that drop the request.
    pub dropping: Tags,
    /// What was in the request's way at the time of an earlier clock.
    pub obstacle: F,
}

impl Reason {
    /// `dropping` is the tags that drop the request.
    pub(super) fn why(self, dropping: Tags) -> Why {
        match self {
            Self::Released => Why::new(Cause::Released),
            Self::Tag => Why::new(Cause::Dropped).tags(dropping),
            _ => Why::new(Cause::Cancelled),
        }
    }
}

impl Telemetry {
    pub(super) fn pressed(&mut self, request: RequestInfo) {
        self.stop_watching(|action| action == request.action);
        self.count(request.since.at(), request, Outcome::Requested, 0);
        self.step(request, Step::Began);
    }

    /// A press has made no request, as no pattern matched. It counts as one that ended at once.
    pub(super) fn unmatched(&mut self, now: Time, request: RequestInfo, why: Why) {
        self.count(request.since.at(), request, Outcome::Requested, 0);
        self.lost(now, request, Outcome::Cancelled(Reason::NoMatch), why);
    }

    pub(super) fn ended(
        &mut self,
        request: RequestInfo,
        end: End,
        of: Circumstances<impl Fn(&Clock, &Self) -> Why>,
    ) {
        let now = of.clock.now();
        let (lapse, checked_at, at_expiry) = match end {
            End::Consumed(since_lost) => return self.consumed(now, request, since_lost),
            End::Cancelled(reason) => return self.cancelled(now, request, reason, of.dropping),
            End::Replaced(kept) => {
                // Presses that are stamped on another clock never come due, and push each other out.
                let why = match request.since.at() > now {
                    true => Why::new(Cause::NotDue),
                    false => Why::new(Cause::Replaced).other_action(kept),
                };
                return self.lost(now, request, Outcome::Replaced, why);
            }
            End::Stale(lapse) => (lapse, now, AtExpiry::of(Cause::Stale)),
            End::Aborted(lapse) => (lapse, now, AtExpiry::of(Cause::Refused)),
            End::Lapsed { lapse, checked_at } => {
                let then = lapse.last_query(checked_at, of.clock, of.life, of.units_per_second);
                let at_expiry = AtExpiry {
                    obstacle: (of.obstacle)(&then, self),
                    is_between_calls: then.now() > checked_at,
                    is_uncertain: self.waited_through_near_miss(request),
                };
                (lapse, checked_at, at_expiry)
            }
        };
        match lapse {
            Lapse::Released => self.cancelled(checked_at, request, Reason::Released, Tags::NONE),
            Lapse::Expired(time) => {
                let (time, why) = (
                    time.max(checked_at),
                    self.cause_of_expiry(request, at_expiry),
                );
                self.lost(time, request, Outcome::Expired, why);
                self.count_late_press(time);
                self.watch_expired(time, request, of.life, at_expiry.is_uncertain);
            }
        }
    }

    pub(super) fn consumed(
        &mut self,
        time: Time,
        request: RequestInfo,
        since_lost: Option<Stopwatch>,
    ) {
        self.drop_late_press();
        let waited = request.since.age(time);
        self.count_margin(Side::Early, waited);
        let (outcome, margin) = match since_lost.filter(|lost| lost.at() < time) {
            Some(lost) => (Outcome::RescuedByCoyote, lost.age(time)),
            None if request.since.at() < time => (Outcome::RescuedByBuffer, waited),
            None => (Outcome::Immediate, 0),
        };
        self.report(Ending {
            request,
            time,
            outcome,
            margin,
            why: None,
        });
    }

    pub(super) fn cancelled(
        &mut self,
        time: Time,
        request: RequestInfo,
        reason: Reason,
        dropping: Tags,
    ) {
        self.lost(
            time,
            request,
            Outcome::Cancelled(reason),
            reason.why(dropping),
        );
        self.drop_late_press();
    }

    fn lost(&mut self, time: Time, request: RequestInfo, outcome: Outcome, why: Why) {
        let (margin, why) = (request.since.age(time).max(0), Some(why));
        self.report(Ending {
            request,
            time,
            outcome,
            margin,
            why,
        });
    }

    /// Passes an ending to the stats and the trace, `explain`, `take_loss` and a capture.
    fn report(&mut self, ending: Ending) {
        let Ending {
            request, time, why, ..
        } = ending;
        self.count(time, request, ending.outcome, ending.margin);
        self.set_last_loss(request, why);
        self.tell(Record::Ended {
            action: request.action,
            stamp: request.since.at(),
            time,
            why,
        });
        self.step(request, Step::Ended(time, why));
    }
}
