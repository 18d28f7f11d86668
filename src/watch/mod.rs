//! The telemetry: what becomes of presses. Nothing here affects a decision or is in a snapshot.
//!
//! A [`Watcher`] hears a rule's events, and `jump`, `coyote` and `intents` say what each one means.
//! The results are the [`Counts`]: the stats, the trace, and the cause of each action's latest loss.
//! Every change to them goes into a journal, from which a replay load undoes what was counted after
//! its snapshot. So only the timeline that survives a rollback is counted.

mod bookmarks;
mod candidates;
mod contact;
mod counts;
mod coyote;
mod endings;
mod event;
pub(crate) mod intents;
mod journal;
pub(crate) mod jump;
mod log;
mod losses;
mod names;
mod near_misses;
mod obstacles;
mod queries;
mod rollback;
mod sentence;
mod stats;
mod trace;

pub use event::{Outcome, TraceEvent};
pub(crate) use log::{Log, Record, Step};
pub use losses::Loss;
pub use names::printable;
pub(crate) use names::{MAX_LABEL_SIZE, NameList, Names};
pub(crate) use sentence::Sentence;
pub use stats::{Histogram, Stats};

use crate::rules::{RequestInfo, RuleEvent, Watch};
use crate::snapshot::SnapshotId;
use crate::{Action, Load, Result, Time, memory};
use counts::{Change, Counts, Side};
use journal::Journal;
use queries::Queries;

/// An object's telemetry, if it has any.
#[derive(Debug, Default)]
pub(crate) struct Watcher(Option<Box<[Telemetry; 1]>>);

impl Watcher {
    /// `journal_capacity`, a power of two, is how many changes a rollback can undo.
    pub fn new(journal_capacity: usize) -> Result<Self> {
        Ok(Self(Some(memory::boxed(Telemetry::new(
            journal_capacity,
        )?)?)))
    }

    pub fn get(&self) -> Option<&Telemetry> {
        self.0.as_deref().map(|[telemetry]| telemetry)
    }

    pub fn get_mut(&mut self) -> Option<&mut Telemetry> {
        self.0.as_deref_mut().map(|[telemetry]| telemetry)
    }
}

/// The events of a rule, as the telemetry takes them.
pub(crate) trait Counted: RuleEvent {
    fn count(self, source: &Self::Source, telemetry: &mut Telemetry);
}

impl<E: Counted> Watch<E> for Watcher {
    #[inline(always)]
    fn on(&mut self, source: &E::Source, event: E) {
        if let Some(telemetry) = self.get_mut() {
            event.count(source, telemetry);
        }
    }

    #[inline(always)]
    fn on_load(&mut self, snapshot: SnapshotId, why: Load) {
        if let Some(telemetry) = self.get_mut() {
            telemetry.load(snapshot, why);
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
    longest_correction: Time,
    queries: Queries,
    pub log: Log,
    counts: Counts,
    /// The latest clock that a reset has stopped since the last load.
    reset_at: Time,
    /// The snapshot that was loaded last.
    loaded: SnapshotId,
    /// It was loaded as a replay, its clock had not started, and no `now` has come since.
    undated_replay: bool,
    journal: Journal,
}

impl Telemetry {
    fn new(journal_capacity: usize) -> Result<Self> {
        let mut telemetry = Self {
            now: Time::MIN,
            counts_from: Time::MIN,
            near_miss_range: 0,
            longest_correction: 0,
            queries: Queries::NONE,
            log: Log::default(),
            counts: Counts::new(),
            reset_at: Time::MIN,
            loaded: SnapshotId {
                now: Time::MIN,
                checksum: 0,
            },
            undated_replay: false,
            journal: Journal::new(journal_capacity)?,
        };
        telemetry.add_action(Action(0)).map(|()| telemetry)
    }

    /// Changes nothing if it fails, so an object calls it after its own checks.
    pub fn configure(&mut self, units_per_second: Time, range: Time, capacity: u32) -> Result<()> {
        let Counts { trace, stats, .. } = &mut self.counts;
        stats.trace_dropped += trace.resize(capacity as usize, self.journal.capacity())? as u64;
        (self.near_miss_range, self.longest_correction) =
            (range, units_per_second.saturating_mul(5));
        let width = (units_per_second / 100).max(1);
        if width != stats.early.bucket_width() {
            (stats.early, stats.late) = (Histogram::new(width), Histogram::new(width));
            self.forbid_undo();
        }
        Ok(())
    }

    pub fn stats(&self) -> &Stats {
        &self.counts.stats
    }

    pub fn reset_stats(&mut self) {
        self.counts.stats = Stats::new(self.stats().early.bucket_width());
        self.forbid_undo();
    }

    /// What has been zeroed cannot be undone.
    fn forbid_undo(&mut self) {
        self.journal.settle(self.now);
        self.counts_from = Time::MIN;
    }

    pub fn take_trace_event(&mut self) -> Option<TraceEvent> {
        self.counts.trace.take(self.now)
    }

    #[inline(never)]
    fn count(&mut self, time: Time, request: RequestInfo, outcome: Outcome, margin: Time) {
        self.change(Change::Count(TraceEvent {
            time,
            id: request.id,
            action: request.action,
            outcome,
            margin,
        }));
    }

    /// The histograms leave out the presses that needed no window.
    fn count_margin(&mut self, side: Side, margin: Time) {
        if margin > 0 {
            self.change(Change::Record(side, margin));
        }
    }

    /// Every change to the counts goes through here.
    #[inline(always)]
    fn change(&mut self, change: Change) {
        if self.now >= self.counts_from {
            let inverse = self.counts.apply(change);
            self.journal.push(self.now, inverse);
        }
    }
}
