//! Makes the list of how presses ended into presses with their fates.

use super::elapsed::Elapsed;
use super::{CapturedPress, Fate};
use crate::Time;
use crate::watch::Record;

/// How many presses before a near miss its own can be.
const REACH: usize = 4096;

/// Each list has the entries' places in the whole. Those from `length` on are undone, and a later
/// load may bring them back until another entry comes.
#[derive(Default)]
pub(super) struct Endings {
    length: i64,
    pub presses: Vec<CapturedPress>,
    places: Vec<i64>,
    /// With the index of the press, and `by`.
    near_misses: Vec<(i64, usize, Time)>,
}

impl Endings {
    fn drop_undone(&mut self) {
        let standing = self.places.partition_point(|&place| place < self.length);
        self.presses.truncate(standing);
        self.places.truncate(standing);
        while self.near_misses.pop_if(|it| it.0 >= self.length).is_some() {}
    }

    pub fn add(&mut self, record: Record, elapsed: &Elapsed) {
        match record {
            Record::Undone(count) => return self.length = self.length.saturating_sub(count),
            Record::Ended {
                action,
                stamp,
                time,
                why,
            } => {
                self.drop_undone();
                self.places.push(self.length);
                self.presses.push(CapturedPress {
                    action,
                    stamp,
                    from: elapsed.at(stamp),
                    to: elapsed.at(time),
                    fate: why.map_or(Fate::Used, Fate::Lost),
                });
            }
            Record::NearMiss { action, stamp, by } => {
                self.drop_undone();
                let mut latest = self.presses.iter().enumerate().rev().take(REACH);
                let found = latest.find(|(_, it)| {
                    (it.action, it.stamp) == (action, stamp)
                        && matches!(it.fate, Fate::Lost(why) if why.has_expired())
                });
                self.near_misses
                    .extend(found.map(|(index, _)| (self.length, index, by)));
            }
        }
        self.length = self.length.saturating_add(1);
    }

    pub fn finish(mut self) -> Vec<CapturedPress> {
        self.drop_undone();
        for (_, index, by) in self.near_misses {
            if let Fate::Lost(why) = &mut self.presses[index].fate {
                *why = why.as_near_miss(by);
            }
        }
        self.presses
    }
}
