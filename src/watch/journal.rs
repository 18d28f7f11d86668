//! The latest changes to the counts, so that a rollback can undo them.
//!
//! A *position* counts the changes ever made. Those before `oldest` have left the ring, or were
//! zeroed, and are *settled*. Undone changes stay until the game plays on, so that a game which
//! only looks at the past can load a later snapshot again, and have them redone.
//!
//! ```text
//!    settled     |    can be undone    |  can be redone  |
//!              oldest               applied             end
//! ```

use super::bookmarks::Bookmarks;
use super::counts::{Change, Counts};
use crate::snapshot::SnapshotId;
use crate::{Result, Time, memory};

#[derive(Clone, Copy, Debug)]
struct Undo {
    /// The object's clock at the end of the call that made the change.
    time: Time,
    /// What undoes the change, or redoes it once it is undone.
    inverse: Change,
}

#[derive(Debug)]
#[repr(C)]
pub(super) struct Journal {
    /// A ring whose length is a power of two.
    entries: Box<[Undo]>,
    oldest: u64,
    applied: u64,
    end: u64,
    /// The instant after the latest settled change.
    settled_before: Time,
    /// Whether a load has gone back since the last change.
    rewound: bool,
    bookmarks: Bookmarks,
}

impl Journal {
    pub fn new(capacity: usize) -> Result<Self> {
        debug_assert!(capacity.is_power_of_two());
        let blank = || Undo {
            time: 0,
            inverse: Change::Pause(0),
        };
        Ok(Self {
            entries: memory::filled(capacity, blank)?,
            oldest: 0,
            applied: 0,
            end: 0,
            settled_before: Time::MIN,
            rewound: false,
            bookmarks: Bookmarks::new(),
        })
    }

    pub fn capacity(&self) -> usize {
        self.entries.len()
    }

    pub fn position(&self) -> u64 {
        self.applied
    }

    #[inline(always)]
    fn entry(&mut self, position: u64) -> &mut Undo {
        &mut self.entries[position as usize & (self.entries.len() - 1)]
    }

    #[inline(always)]
    pub fn push(&mut self, time: Time, inverse: Change) {
        if self.rewound {
            self.drop_undone();
        }
        if self.applied - self.oldest == self.entries.len() as u64 {
            self.settled_before = self.entry(self.applied).time.saturating_add(1);
            self.oldest += 1;
        }
        *self.entry(self.applied) = Undo { time, inverse };
        self.applied += 1;
        self.end = self.applied;
    }

    /// Gives up redoing the changes that have been undone.
    pub fn drop_undone(&mut self) {
        (self.end, self.rewound) = (self.applied, false);
        self.bookmarks.drop_undone();
    }

    /// Settles every change so far, with the clock at `now`.
    pub fn settle(&mut self, now: Time) {
        self.drop_undone();
        // The step of one leaves every bookmark behind.
        self.applied += 1;
        (self.oldest, self.end) = (self.applied, self.applied);
        self.settled_before = now.saturating_add(1);
    }

    /// Notes that the present state was saved, or loaded, as the snapshot with `checksum`.
    pub fn bookmark(&self, checksum: u64) {
        self.bookmarks.add(checksum, self.applied);
    }

    pub fn knows(&self, checksum: u64) -> bool {
        self.bookmarks.find(checksum).is_some()
    }

    /// Notes the first `now` after the clock was set.
    pub fn resume(&mut self, now: Time) {
        // Changes made before the clock started may lie after the marker.
        let mut positions = (self.oldest..self.applied).rev();
        let last = positions.find(|&position| self.entry(position).time != Time::MIN);
        if let Some(position) = last
            && let Change::ClockSet { resumed_at, .. } = &mut self.entry(position).inverse
        {
            *resumed_at = now;
        }
    }

    /// Returns `counts` to where the snapshot with `checksum` was saved, if that is remembered.
    #[inline(always)]
    pub fn return_to_bookmark(&mut self, checksum: u64, counts: &mut Counts) -> bool {
        let Some(age) = self.bookmarks.find(checksum) else {
            return false;
        };
        let position = self.bookmarks.position(age, self.end);
        let Some(position) = position.filter(|&position| position >= self.oldest) else {
            return false;
        };
        self.bookmarks.return_to(age);
        self.rewound = true;
        if position != self.applied {
            self.seek(position, counts);
        }
        true
    }

    /// Undoes what was counted after the instant `time`, in which `snapshot` was saved. Returns the
    /// first instant that a replay should count, which is later only if the changes up to it are
    /// settled.
    pub fn return_to_time(
        &mut self,
        time: Time,
        snapshot: SnapshotId,
        counts: &mut Counts,
    ) -> Time {
        let after_reset = snapshot.now == Time::MIN;
        let (mut position, reached_oldest) = self.locate(time, after_reset);
        let mut counts_from = Time::MIN;
        if reached_oldest && time < self.settled_before {
            counts_from = self.settled_before;
            position = self.locate(counts_from - 1, after_reset).0;
        }
        self.bookmarks
            .drop_after(snapshot.checksum, position, self.end);
        self.seek(position, counts);
        self.drop_undone();
        counts_from
    }

    /// The position at the end of the instant `time`, and whether the search ran out of entries.
    /// `after_reset` says that the instant ended with a reset.
    fn locate(&mut self, time: Time, after_reset: bool) -> (u64, bool) {
        let (mut found, mut next) = (self.applied, self.applied);
        while next > self.oldest {
            next -= 1;
            let entry = *self.entry(next);
            let mut made_at = entry.time;
            if let Change::ClockSet {
                changes,
                resumed_at,
            } = entry.inverse
            {
                // The game began its count of time again, so earlier times do not compare.
                if resumed_at < made_at {
                    return (found, false);
                }
                // A snapshot whose clock runs was saved before the reset, or after the next `now`.
                if !after_reset {
                    made_at = resumed_at;
                }
                next = next.saturating_sub(changes.into()).max(self.oldest);
            }
            if made_at > time {
                found = next;
            } else if made_at != Time::MIN {
                return (found, false);
            }
        }
        (found, true)
    }

    #[inline(never)]
    fn seek(&mut self, position: u64, counts: &mut Counts) {
        while self.applied != position {
            let (index, next) = match self.applied {
                applied if applied > position => (applied - 1, applied - 1),
                applied => (applied, applied + 1),
            };
            let entry = self.entry(index);
            entry.inverse = counts.apply(entry.inverse);
            self.applied = next;
        }
    }
}
