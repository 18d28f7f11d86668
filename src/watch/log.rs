//! A list of all that happens to presses, which only the review of a capture turns on.

use super::Telemetry;
use crate::rules::RequestInfo;
use crate::{Time, Why};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Record {
    /// It became a request.
    Began,
    /// It has this action among several candidates.
    Candidate,
    /// The game got it in a list of legal requests.
    Listed,
    /// With its cause, unless it was consumed.
    Ended(Time, Option<Why>),
    /// It has expired, and a buffer window this much longer would have saved it.
    NearMiss(Time),
}

pub(super) type Log = Option<Vec<(RequestInfo, Record)>>;

impl Telemetry {
    /// Takes the records so far. The first call turns the log on.
    pub fn take_log(&mut self) -> impl Iterator<Item = (RequestInfo, Record)> {
        self.log.get_or_insert_default().drain(..)
    }

    pub(super) fn log(&mut self, request: RequestInfo, record: Record) {
        if let Some(log) = &mut self.log {
            log.push((request, record));
        }
    }
}
