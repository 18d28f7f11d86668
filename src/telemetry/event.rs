//! What a trace is made of.

use crate::{Action, Error, Time};

/// Why a request was cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The game asked for it, or reset the object.
    Game = 1,
    /// Its input context was removed.
    ContextRemoved,
    /// The player's pawn changed.
    PawnChanged,
    /// Its button was released, and it is set to drop then.
    Released,
    /// One of its `dropped_by` tags was on, or the jump was set to ignore presses.
    Tag,
}

impl Reason {
    /// The length of an array indexed by reason, with room for more.
    pub(crate) const SLOTS: usize = 8;
}

impl TryFrom<u32> for Reason {
    type Error = Error;

    fn try_from(code: u32) -> Result<Self, Error> {
        [
            Self::Game,
            Self::ContextRemoved,
            Self::PawnChanged,
            Self::Released,
            Self::Tag,
        ]
        .into_iter()
        .find(|&reason| reason as u32 == code)
        .ok_or(Error::Argument("reason is unknown"))
    }
}

/// What happened to a press.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// It became a request. Exactly one of the next six outcomes follows.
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
    /// repeat it. This takes back the latest event that still stands, and copies its other fields.
    Undone,
}

/// One entry of a trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TraceEvent {
    /// When it happened. For `Requested`, the press's stamp.
    pub time: Time,
    /// The request's [`Intent::id`](crate::Intent::id); 0 from a jump or a coyote tracker.
    pub id: u64,
    /// The request's action; 0 from a jump or a coyote tracker.
    pub action: Action,
    /// What happened.
    pub outcome: Outcome,
    /// How late the press was for `RescuedByCoyote` and `NearMissLate`, and otherwise how long it
    /// had waited. Paused time is left out.
    pub margin: Time,
}
