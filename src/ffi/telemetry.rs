//! Telemetry: what became of the presses. It never affects a decision.
//!
//! The *stats* are counters and histograms. The *trace* is a list of the latest events. A *near
//! miss* is a lost press that a window longer by up to `near_miss_range` would have saved.

use super::boundary::*;
use crate::{Outcome, Reason, Stats, TraceEvent};

/// What happened to a press: it became a request. Exactly one of the next six outcomes follows,
/// or `FGV_OUTCOME_CORRECTED`.
pub const FGV_OUTCOME_REQUESTED: Code<Outcome> = 1;
/// It was consumed with no help from either window.
pub const FGV_OUTCOME_IMMEDIATE: Code<Outcome> = 2;
/// It was consumed later than the press.
pub const FGV_OUTCOME_RESCUED_BY_BUFFER: Code<Outcome> = 3;
/// It was consumed after the contact was lost.
pub const FGV_OUTCOME_RESCUED_BY_COYOTE: Code<Outcome> = 4;
/// It ran out of time.
pub const FGV_OUTCOME_EXPIRED: Code<Outcome> = 5;
/// It lost its place in a full queue.
pub const FGV_OUTCOME_REPLACED: Code<Outcome> = 6;
/// It was cancelled, for an `FGV_REASON_*`.
pub const FGV_OUTCOME_CANCELLED: Code<Outcome> = 7;
/// It had expired, and a slightly longer buffer window would have saved it.
pub const FGV_OUTCOME_NEAR_MISS_EARLY: Code<Outcome> = 8;
/// A slightly longer coyote window would have saved it.
pub const FGV_OUTCOME_NEAR_MISS_LATE: Code<Outcome> = 9;
/// A rollback undid an event that you had already taken, and the replay did not repeat it. This
/// takes back the latest event that has not been undone, and copies its `time`, `margin`, `id` and
/// `action`.
pub const FGV_OUTCOME_UNDONE: Code<Outcome> = 10;
/// A snapshot from another machine has one waiting request fewer. That is no loss, and the request
/// no longer counts as one. The event has no `id` and no `action`.
pub const FGV_OUTCOME_CORRECTED: Code<Outcome> = 11;

/// How many buckets each histogram of `fgv_stats` has.
pub const FGV_HISTOGRAM_BUCKETS: usize = 64;

/// What became of the presses since `reset_stats`. It outlasts `reset` and a plain `load`, and
/// follows a rollback with `FGV_LOAD_REPLAY`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct fgv_stats {
    /// Set by `get_stats`.
    pub struct_size: u32,
    pub reserved: u32,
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
    /// Indexed by `FGV_REASON_*`.
    pub cancelled: [u64; 8],
    /// Expired shortly before they could have been consumed.
    pub near_misses_early: u64,
    /// Came shortly after coyote time ran out.
    pub near_misses_late: u64,
    /// Events that left a full trace before they were taken.
    pub trace_dropped: u64,
    /// A hundredth of a second, and at least 1. Bucket i counts the margins above i widths, up to
    /// i + 1 widths; the last one also counts all larger margins.
    pub bucket_width: fgv_time,
    /// How early the rescued presses and the near misses were.
    pub early: [u32; FGV_HISTOGRAM_BUCKETS],
    /// How late the rescued presses and the near misses were.
    pub late: [u32; FGV_HISTOGRAM_BUCKETS],
}

impl From<&Stats> for fgv_stats {
    fn from(stats: &Stats) -> Self {
        Self {
            struct_size: 0,
            reserved: 0,
            requested: stats.requested,
            immediate: stats.immediate,
            rescued_by_buffer: stats.rescued_by_buffer,
            rescued_by_coyote: stats.rescued_by_coyote,
            expired: stats.expired,
            replaced: stats.replaced,
            cancelled: stats.cancelled,
            near_misses_early: stats.near_misses_early,
            near_misses_late: stats.near_misses_late,
            trace_dropped: stats.trace_dropped,
            bucket_width: stats.early.bucket_width(),
            early: stats.early.buckets,
            late: stats.late.buckets,
        }
    }
}

/// One entry of a trace.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct fgv_trace_event {
    /// When it happened. For `FGV_OUTCOME_REQUESTED`, the press's stamp.
    pub time: fgv_time,
    /// How late the press was, for the two outcomes about coyote time; otherwise how long it had
    /// waited. Paused time is left out.
    pub margin: fgv_time,
    /// The request's id; 0 from a jump or a coyote tracker, and for a press that no pattern took.
    pub id: u64,
    /// The request's action; 0 from a jump or a coyote tracker.
    pub action: ActionId,
    /// An `FGV_OUTCOME_*`.
    pub outcome: Code<Outcome>,
    /// An `FGV_REASON_*` if it was cancelled, and otherwise 0.
    pub reason: Code<Reason>,
    pub reserved: [u32; 3],
}

impl From<TraceEvent> for fgv_trace_event {
    fn from(event: TraceEvent) -> Self {
        let (outcome, reason) = match event.outcome {
            Outcome::Requested => (FGV_OUTCOME_REQUESTED, 0),
            Outcome::Immediate => (FGV_OUTCOME_IMMEDIATE, 0),
            Outcome::RescuedByBuffer => (FGV_OUTCOME_RESCUED_BY_BUFFER, 0),
            Outcome::RescuedByCoyote => (FGV_OUTCOME_RESCUED_BY_COYOTE, 0),
            Outcome::Expired => (FGV_OUTCOME_EXPIRED, 0),
            Outcome::Replaced => (FGV_OUTCOME_REPLACED, 0),
            Outcome::Cancelled(reason) => (FGV_OUTCOME_CANCELLED, reason as u32),
            Outcome::NearMissEarly => (FGV_OUTCOME_NEAR_MISS_EARLY, 0),
            Outcome::NearMissLate => (FGV_OUTCOME_NEAR_MISS_LATE, 0),
            Outcome::Undone => (FGV_OUTCOME_UNDONE, 0),
            Outcome::Corrected => (FGV_OUTCOME_CORRECTED, 0),
        };
        Self {
            time: event.time,
            margin: event.margin,
            id: event.id,
            action: event.action.0.into(),
            outcome,
            reason,
            reserved: [0; 3],
        }
    }
}
