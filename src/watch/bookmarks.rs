//! Remembers where in the journal the latest snapshots were saved.
//!
//! A snapshot's `now` does not say whether a call in the same instant came before or after the
//! save. A *bookmark* does: it ties the snapshot's checksum to a position in the journal.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

const COUNT: usize = 64;
/// A bookmark is the high 40 bits of a checksum, and these bits of a position. 0 is an empty slot.
const POSITION: u64 = (1 << 24) - 1;

fn bookmark(checksum: u64, position: u64) -> u64 {
    checksum & !POSITION | position & POSITION
}

/// A ring. It is atomic only because `save` takes `&self`: two saves that race record the same
/// thing.
#[derive(Debug)]
pub(super) struct Bookmarks {
    slots: [AtomicU64; COUNT],
    /// Where the next bookmark goes.
    next: AtomicUsize,
    /// How many slots from `next` on belong to snapshots that a load went back past.
    undone: AtomicUsize,
}

impl Bookmarks {
    pub fn new() -> Self {
        Self {
            slots: [const { AtomicU64::new(0) }; COUNT],
            next: AtomicUsize::new(0),
            undone: AtomicUsize::new(0),
        }
    }

    pub fn add(&self, checksum: u64, position: u64) {
        let next = self.next.load(Relaxed) % COUNT;
        self.slots[next].store(bookmark(checksum, position), Relaxed);
        self.next.store(next + 1, Relaxed);
        self.undone
            .store(self.undone.load(Relaxed).saturating_sub(1), Relaxed);
    }

    /// The bookmark that is `age` saves old. The undone ones count as the oldest.
    fn slot(&self, age: usize) -> &AtomicU64 {
        &self.slots[(self.next.load(Relaxed) + COUNT - 1 - age) % COUNT]
    }

    /// The age of the newest bookmark for `checksum`.
    pub fn find(&self, checksum: u64) -> Option<usize> {
        let first_undone = COUNT - self.undone.load(Relaxed);
        let stored = |age: &usize| self.slot(*age).load(Relaxed);
        let matches = |age: &usize| stored(age) ^ checksum <= POSITION;
        let mut standing = (0..first_undone).take_while(|age| stored(age) != 0);
        standing
            .find(matches)
            .or_else(|| (first_undone..COUNT).find(matches))
    }

    /// The position of the bookmark of `age`, in a journal that ends at `end`.
    pub fn position(&self, age: usize, end: u64) -> Option<u64> {
        let bookmark = self.slot(age).load(Relaxed);
        end.checked_sub(end.wrapping_sub(bookmark) & POSITION)
            .filter(|_| bookmark != 0)
    }

    /// Makes the bookmark of `age` the newest. Those saved after it are then undone.
    pub fn return_to(&mut self, age: usize) {
        let (next, undone) = (self.next.get_mut(), self.undone.get_mut());
        *next = (*next + COUNT - age) % COUNT;
        // Returning to an undone bookmark goes forward, round the ring.
        *undone = (*undone + age) % COUNT;
    }

    /// Forgets the undone bookmarks.
    pub fn drop_undone(&mut self) {
        for age in COUNT - std::mem::take(self.undone.get_mut())..COUNT {
            self.slot(age).store(0, Relaxed);
        }
    }

    /// Forgets the bookmarks that may be newer than the snapshot with `checksum`, whose place is
    /// `position`.
    pub fn drop_after(&mut self, checksum: u64, position: u64, end: u64) {
        self.drop_undone();
        let own = bookmark(checksum, position);
        while self.position(0, end) >= Some(position) && self.slot(0).load(Relaxed) != own {
            self.slot(0).store(0, Relaxed);
            *self.next.get_mut() = (*self.next.get_mut() + COUNT - 1) % COUNT;
        }
    }
}
