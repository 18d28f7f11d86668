//! Counts what becomes of presses. Nothing here affects a decision or is part of a snapshot.
//!
//! - An *outcome* is something that happened to a press. The *stats* count the outcomes, and the
//!   *trace* lists the latest.
//! - A *margin* is the window that a press needed: how early or how late it was.
//! - A *near miss* is a lost press that a slightly longer window would have saved. That shows only
//!   later, so until then the press is *watched*.
//! - A *cause* is why a press waits or was lost. Each action has an *account* that keeps it.
//! - The *tally* is all of the above. Each change to it goes into the *journal*, from which a
//!   replay load undoes what was counted after its snapshot. So only the timeline that survives is
//!   counted.

mod accounts;
mod bookmarks;
mod cause;
mod counting;
mod event;
mod journal;
mod ledger;
mod losses;
mod names;
mod rollback;
mod sentence;
mod stats;
mod tally;
mod trace;

pub(crate) use accounts::LastLook;
pub use cause::{Cause, Why};
pub(crate) use counting::Rivals;
pub use event::{Outcome, Reason, TraceEvent};
pub(crate) use ledger::Entry;
pub use losses::Loss;
pub(crate) use losses::loss_methods;
#[cfg(feature = "capi")]
pub(crate) use names::MAX_LABEL_SIZE;
pub use names::printable;
pub(crate) use names::{NameList, Names};
pub(crate) use sentence::Sentence;
pub use stats::{Histogram, Stats};

use crate::snapshot::SnapshotId;
use crate::timing::{Stopwatch, check_rate};
use crate::{Action, Result, Time};
use accounts::Asks;
use journal::Journal;
use ledger::Ledger;
use losses::Losses;
use tally::{Change, Tally};

/// The press that an event is about.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Subject {
    pub id: u64,
    pub action: Action,
    pub since: Stopwatch,
}

impl Subject {
    /// A press of an object that has only one action.
    #[inline]
    pub fn only(since: Stopwatch) -> Self {
        Self {
            id: 0,
            action: Action(0),
            since,
        }
    }
}

// What every tick reads comes first.
#[derive(Debug)]
#[repr(C)]
pub(crate) struct Telemetry {
    /// The object's clock, as of the end of the call in progress.
    now: Time,
    /// A replay that began before the journal's reach counts nothing before this instant, since the
    /// first run's counts still stand there.
    counts_from: Time,
    near_miss_range: Time,
    asks: Asks,
    ledger: Ledger,
    tally: Tally,
    /// The latest clock that a reset has stopped since the last load.
    reset_at: Time,
    /// The snapshot that was loaded last.
    loaded: SnapshotId,
    /// It was loaded as a replay, its clock had not started, and no `now` has come since.
    undated_replay: bool,
    journal: Journal,
    losses: Losses,
}

impl Telemetry {
    /// `journal_capacity`, a power of two, is how many changes a rollback can undo.
    pub fn new(journal_capacity: usize) -> Result<Self> {
        let mut telemetry = Self {
            now: Time::MIN,
            counts_from: Time::MIN,
            near_miss_range: 0,
            asks: Asks::NONE,
            ledger: None,
            tally: Tally::new(),
            reset_at: Time::MIN,
            loaded: SnapshotId {
                now: Time::MIN,
                checksum: 0,
            },
            undated_replay: false,
            journal: Journal::new(journal_capacity)?,
            losses: Losses::default(),
        };
        telemetry.open_account(Action(0)).map(|()| telemetry)
    }

    /// Changes nothing if it fails, so an object calls it after its own checks.
    pub fn configure(&mut self, units_per_second: Time, range: Time, capacity: u32) -> Result<()> {
        check_rate(units_per_second)?;
        let Tally { trace, stats, .. } = &mut self.tally;
        stats.trace_dropped += trace.resize(capacity as usize, self.journal.capacity())? as u64;
        self.near_miss_range = range;
        let width = (units_per_second / 100).max(1);
        if width != stats.early.bucket_width() {
            (stats.early, stats.late) = (Histogram::new(width), Histogram::new(width));
            self.settle();
        }
        Ok(())
    }

    pub fn stats(&self) -> &Stats {
        &self.tally.stats
    }

    pub fn reset_stats(&mut self) {
        self.tally.stats = Stats::new(self.stats().early.bucket_width());
        self.settle();
    }

    /// What has been zeroed cannot be undone.
    fn settle(&mut self) {
        self.journal.settle(self.now);
        self.counts_from = Time::MIN;
    }

    pub fn take_trace(&mut self) -> impl Iterator<Item = TraceEvent> {
        std::iter::from_fn(|| self.tally.trace.take(self.now))
    }

    /// Every change to the tally goes through here.
    #[inline(always)]
    fn change(&mut self, change: Change) {
        if self.now >= self.counts_from {
            let inverse = self.tally.apply(change);
            self.journal.push(self.now, inverse);
        }
    }
}

/// The public methods of an object that has a `telemetry` field.
macro_rules! telemetry_methods {
    () => {
        /// The counters and histograms. They outlast `reset` and a plain `load`.
        pub fn stats(&self) -> &$crate::Stats {
            self.telemetry.stats()
        }

        pub(crate) fn telemetry_mut(&mut self) -> &mut $crate::telemetry::Telemetry {
            &mut self.telemetry
        }

        /// Zeroes the counters and histograms.
        pub fn reset_stats(&mut self) {
            self.telemetry.reset_stats();
        }

        /// An explanation as an English sentence, with this object's clock and names.
        pub fn describe(&self, why: $crate::Why) -> impl std::fmt::Display {
            $crate::telemetry::Sentence {
                why,
                units_per_second: self.config.units_per_second,
                names: self.names(),
            }
        }

        /// Takes events from the trace, oldest first. Those not iterated stay in it. The trace is
        /// off until the configuration sets `trace_capacity`.
        pub fn take_trace(&mut self) -> impl Iterator<Item = $crate::TraceEvent> {
            self.telemetry.take_trace()
        }
    };
}
pub(crate) use telemetry_methods;
