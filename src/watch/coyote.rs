//! Counts a coyote tracker's events. It has no requests, so each query stands for a press.

use super::{Counted, Record, Step, Telemetry};
use crate::Cause;
use crate::rules::coyote::{CoyoteRule, Event};
use crate::rules::timing::Stopwatch;
use crate::rules::{RequestInfo, Stop};

impl Counted for Event {
    fn count(self, coyote: &CoyoteRule, telemetry: &mut Telemetry) {
        match self {
            Self::Advancing(now) => telemetry.advance(now),
            Self::Queried(stop) => queried(coyote, stop, telemetry),
            Self::Revoked => telemetry.revoked(coyote.clock.now()),
        }
    }
}

fn queried(coyote: &CoyoteRule, stop: Option<Stop>, telemetry: &mut Telemetry) {
    let (clock, contact, window) = (&coyote.clock, &coyote.ground.contact, coyote.config.window);
    let now = clock.now();
    if let Some(lost) = contact.lost().filter(|_| stop != Some(Stop::Frozen)) {
        telemetry.queried_after_ledge(now, lost, window);
        telemetry.count_late_press(now);
    }
    let press = RequestInfo::only(Stopwatch::new(now));
    telemetry.step(press, Step::Began);
    let why = match stop {
        None => return telemetry.consumed(now, press, contact.lost()),
        Some(stop @ Stop::NoSource) => {
            let miss = telemetry.contact_miss(contact, now, window, Cause::LateForGround);
            telemetry
                .miss_or_revoke(miss, clock, window)
                .unwrap_or(stop.into())
        }
        Some(stop) => stop.into(),
    };
    // Without a stamp, the same refusal on every tick is one change.
    telemetry.set_last_loss(RequestInfo::only(Stopwatch::new(0)), Some(why));
    telemetry.tell(Record::Ended {
        action: press.action,
        stamp: now,
        time: now,
        why: Some(why),
    });
    telemetry.step(press, Step::Ended(now, Some(why)));
}
