//! What a trace is made of.

use crate::{Action, Reason, Time};

/// What happened to a press.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// It became a request. Exactly one of the next six outcomes follows, or `Corrected`.
    Requested,
    /// It was consumed with no help from either window.
    Immediate,
    /// It was consumed later than the press.
    RescuedByBuffer,
    /// It was consumed after the contact was lost.
    RescuedByCoyote,
    /// It ran out of time.
    Expired,
    /// It lost its place in a full queue.
    Replaced,
    /// It was cancelled.
    Cancelled(Reason),
    /// It had expired, and a slightly longer buffer window would have saved it.
    NearMissEarly,
    /// A slightly longer coyote window would have saved it.
    NearMissLate,
    /// A rollback undid an event that had already been taken from the trace, and the replay did not
    /// repeat it. This takes back the latest event that has not been undone, and copies its other
    /// fields.
    Undone,
    /// A snapshot from another machine has one waiting request fewer. That is no loss, and the
    /// request no longer counts as one. The event has no id and no action.
    Corrected,
}

/// One entry of a trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TraceEvent {
    /// When it happened. For `Requested`, the press's stamp.
    pub time: Time,
    /// The request's [`Intent::id`](crate::Intent::id); 0 from a jump or a coyote tracker, and for a
    /// press that no pattern took.
    pub id: u64,
    /// The request's action; 0 from a jump or a coyote tracker.
    pub action: Action,
    /// What happened.
    pub outcome: Outcome,
    /// How late the press was for `RescuedByCoyote` and `NearMissLate`, and otherwise how long it
    /// had waited. Paused time is left out.
    pub margin: Time,
}
