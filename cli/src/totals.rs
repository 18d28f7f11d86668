//! Counts presses by their fates and their causes.

use crate::subject::{key_of, why_of};
use forgive::{CapturedPress, Cause, Fate};
use serde::Serialize;
use std::collections::BTreeMap;

/// How many presses there were, and what became of them.
#[derive(Default, Serialize)]
pub struct Counts {
    pub presses: usize,
    pub lost: usize,
    /// Patterns that nearly came out. They made no request, so they are not among the presses.
    pub near_misses: usize,
}

impl Counts {
    pub fn add(&mut self, press: &CapturedPress) {
        let is_miss = matches!(press.fate, Fate::Missed(..));
        self.presses += usize::from(!is_miss);
        self.lost += usize::from(matches!(press.fate, Fate::Lost(_)));
        self.near_misses += usize::from(is_miss);
    }

    pub fn of<'a>(presses: impl IntoIterator<Item = &'a CapturedPress>) -> Self {
        let mut counts = Self::default();
        presses.into_iter().for_each(|press| counts.add(press));
        counts
    }
}

#[derive(Serialize)]
pub struct Total {
    pub cause: String,
    pub text: String,
    /// The losses and the near misses together, and each alone.
    pub count: usize,
    pub lost: usize,
    pub near_misses: usize,
}

/// The cause of the most losses first.
pub fn totals<'a>(presses: impl IntoIterator<Item = &'a CapturedPress>) -> Vec<Total> {
    let mut counts = BTreeMap::<Cause, Counts>::new();
    for press in presses {
        why_of(press).inspect(|why| counts.entry(why.cause).or_default().add(press));
    }
    let total = |(cause, counts): (Cause, Counts)| Total {
        cause: key_of(cause),
        text: cause.to_string(),
        count: counts.lost + counts.near_misses,
        lost: counts.lost,
        near_misses: counts.near_misses,
    };
    let mut totals = Vec::from_iter(counts.into_iter().map(total));
    totals.sort_by_key(|total| std::cmp::Reverse((total.lost, total.near_misses)));
    totals
}
