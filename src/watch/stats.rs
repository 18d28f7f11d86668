//! The counters and histograms that tell a designer how forgiving the game is.

use crate::error::ensure;
use crate::{Error, Reason, Result, Time};

/// What became of the presses since the last `reset_stats`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Requests whose stamp the clock has reached.
    pub requested: u64,
    /// Consumed with no help from either window.
    pub immediate: u64,
    /// Consumed later than the press.
    pub rescued_by_buffer: u64,
    /// Consumed after the contact was lost.
    pub rescued_by_coyote: u64,
    /// Ran out of time.
    pub expired: u64,
    /// Lost their place in a full queue.
    pub replaced: u64,
    /// Expired shortly before they could have been consumed.
    pub near_misses_early: u64,
    /// Came shortly after coyote time ran out.
    pub near_misses_late: u64,
    /// Events that left a full trace before they were taken.
    pub trace_dropped: u64,
    /// How early the rescued presses and the near misses were.
    pub early: Histogram,
    /// How late the rescued presses and the near misses were.
    pub late: Histogram,
    pub(crate) cancelled: [u64; Reason::SLOTS],
}

impl Stats {
    pub(crate) const fn new(bucket_width: Time) -> Self {
        Self {
            requested: 0,
            immediate: 0,
            rescued_by_buffer: 0,
            rescued_by_coyote: 0,
            expired: 0,
            replaced: 0,
            near_misses_early: 0,
            near_misses_late: 0,
            trace_dropped: 0,
            early: Histogram::new(bucket_width),
            late: Histogram::new(bucket_width),
            cancelled: [0; Reason::SLOTS],
        }
    }

    /// How many requests were cancelled for `reason`.
    pub fn cancelled(&self, reason: Reason) -> u64 {
        self.cancelled[reason as usize]
    }
}

/// The windows that presses needed. Presses that needed none are left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Histogram {
    pub(crate) buckets: [u32; Self::BUCKETS],
    width: Time,
    largest: Time,
}

impl Histogram {
    pub(crate) const BUCKETS: usize = 64;

    pub(super) const fn new(width: Time) -> Self {
        Self {
            buckets: [0; Self::BUCKETS],
            width,
            largest: 0,
        }
    }

    fn bucket(&mut self, margin: Time) -> &mut u32 {
        let index = ((margin - 1) / self.width).min(Self::BUCKETS as Time - 1);
        &mut self.buckets[index as usize]
    }

    /// Counts a margin above 0, and returns the largest margin before it.
    pub(super) fn record(&mut self, margin: Time) -> Time {
        let count = self.bucket(margin);
        *count = count.saturating_add(1);
        let largest = self.largest;
        self.largest = largest.max(margin);
        largest
    }

    /// Undoes the `record` of `margin` that returned `largest`.
    pub(super) fn unrecord(&mut self, margin: Time, largest: Time) {
        *self.bucket(margin) -= 1;
        self.largest = largest;
    }

    /// Bucket `i` counts the margins above `i` widths, up to `i + 1` widths. The last one also
    /// counts all larger margins.
    pub fn buckets(&self) -> &[u32] {
        &self.buckets
    }

    /// A hundredth of a second, and at least one unit.
    pub fn bucket_width(&self) -> Time {
        self.width
    }

    /// The smallest window, to within a bucket, that would have saved `share` (above 0, up to 1) of
    /// these presses. `None` until there is one.
    pub fn suggest_window(&self, share: f64) -> Result<Option<Time>> {
        let cause = "share is not above 0 and at most 1";
        ensure(share > 0.0 && share <= 1.0, Error::Argument(cause))?;
        let total: f64 = self.buckets.iter().copied().map(f64::from).sum();
        let mut saved = 0.0;
        for (widths, &count) in (1..Self::BUCKETS as Time).zip(&self.buckets) {
            saved += f64::from(count);
            if saved / total >= share {
                return Ok(Some(self.largest.min(self.width * widths)));
            }
        }
        Ok((total > 0.0).then_some(self.largest))
    }
}
