//! A list of all that happens to presses, which only the review of a capture turns on.

use super::{Subject, Telemetry, Why};
use crate::Time;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Entry {
    /// It became a request.
    Began,
    /// The game got it in a list of legal requests.
    Listed,
    Used(Time),
    Lost(Time, Why),
    /// It has expired, and a buffer window this much longer would have saved it.
    Chance(Time),
}

pub(super) type Ledger = Option<Vec<(Subject, Entry)>>;

impl Telemetry {
    /// Takes the entries so far. The first call turns the ledger on.
    pub fn take_ledger(&mut self) -> impl Iterator<Item = (Subject, Entry)> {
        self.ledger.get_or_insert_default().drain(..)
    }

    #[inline]
    pub fn tell(&mut self, subject: Subject, entry: Entry) {
        if let Some(ledger) = &mut self.ledger {
            push(ledger, subject, entry);
        }
    }
}

#[cold]
#[inline(never)]
fn push(ledger: &mut Vec<(Subject, Entry)>, subject: Subject, entry: Entry) {
    ledger.push((subject, entry));
}
