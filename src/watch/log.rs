//! What has happened to presses since the log was last emptied, for a capture and its review.

use super::Telemetry;
use super::counts::Change;
use super::obstacles::Latest;
use crate::rules::RequestInfo;
use crate::{Action, Result, Time, Why, memory};

/// One entry of the list of how presses ended, which is what a capture holds of them.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Record {
    /// With its cause, unless it was consumed.
    Ended {
        action: Action,
        stamp: Time,
        time: Time,
        why: Option<Why>,
    },
    /// The press has expired, and a buffer window longer by `by` would have saved it.
    NearMiss {
        action: Action,
        stamp: Time,
        by: Time,
    },
    /// A load has undone this many of the latest entries, or if it is negative has brought them
    /// back. It is no entry itself.
    Undone(i64),
}

/// A step in a request's life, which only trials follow.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Step {
    Began,
    /// It has this action among several candidates.
    Candidate,
    /// The game got it in a list of legal requests.
    Listed,
    Ended(Time, Option<Why>),
}

#[derive(Debug, Default)]
pub(crate) struct Log {
    /// It is off while it has no room.
    pub records: Vec<Record>,
    pub steps: Option<Vec<(RequestInfo, Step)>>,
}

impl Log {
    /// Empty room for the records. Only a call that ends more presses than this allocates.
    pub fn room() -> Result<Vec<Record>> {
        memory::reserved(128)
    }

    pub(super) fn add(&mut self, record: Record) {
        if self.records.capacity() > 0 && self.records.try_reserve(1).is_ok() {
            self.records.push(record);
        }
    }
}

impl Telemetry {
    pub(super) fn step(&mut self, request: RequestInfo, step: Step) {
        if let Some(steps) = &mut self.log.steps {
            steps.push((request, step));
        }
    }

    /// Passes an entry to `take_loss` and the capture, if it counts. A rollback then undoes it for
    /// both when it does for the counters.
    #[inline(always)]
    pub(super) fn tell(&mut self, record: Record) {
        if self.log.records.capacity() > 0 || self.counts.losses.capacity > 0 {
            self.tell_listeners(record);
        }
    }

    #[inline(never)]
    fn tell_listeners(&mut self, record: Record) {
        let change = match record {
            _ if self.now < self.counts_from => return,
            Record::Ended {
                action, stamp, why, ..
            } => Change::Tell(why.map(|why| Latest::lost(action, stamp, why)), 1),
            Record::NearMiss { action, stamp, by } => {
                let why = self
                    .counts
                    .losses
                    .of_expiry(action, stamp)
                    .filter(|why| why.may_be_near());
                Change::Retell(why.map(|why| Latest::lost(action, stamp, why.by(by))), 1)
            }
            Record::Undone(_) => return,
        };
        self.change(change);
        self.log.add(record);
    }
}
