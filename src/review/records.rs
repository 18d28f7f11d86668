//! What the review of a capture gives.

use crate::input::IdSet;
use crate::{Action, Time, Why};

/// The kinds of object that have captures and snapshots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum ObjectKind {
    /// A [`Jump`](crate::Jump).
    Jump,
    /// An [`Intents`](crate::Intents).
    Intents,
    /// A [`Coyote`](crate::Coyote). Each of its `try_consume` calls counts as a press.
    Coyote,
}

/// A setting that [`Capture::what_if`](crate::Capture::what_if) can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Window {
    /// A jump's `buffer_window`.
    Buffer,
    /// A jump's `coyote_window`, or a tracker's `window`.
    Coyote,
    /// A jump's `wall_window`.
    Wall,
    /// An action's `window`.
    Action(Action),
    /// The start of a cancel's span.
    CancelStart(CancelId),
    /// The end of a cancel's span.
    CancelEnd(CancelId),
}

impl Window {
    /// The cancel that it is an edge of.
    pub fn cancel(self) -> Option<CancelId> {
        match self {
            Self::CancelStart(id) | Self::CancelEnd(id) => Some(id),
            _ => None,
        }
    }

    /// Whether a press was used, as this window would have it. For a cancel, one that gave another
    /// action than those that it leads into was not.
    pub fn has_served(self, press: &CapturedPress) -> bool {
        press.fate == Fate::Used && self.cancel().is_none_or(|id| id.into.has(press.action.0))
    }
}

/// The cancels of one move that share a span.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CancelId {
    /// The move.
    pub from: Action,
    pub(super) into: IdSet,
    /// How many of the move's earlier spans lead into the same actions.
    pub number: u16,
}

impl CancelId {
    /// The actions that it leads into.
    pub fn targets(self) -> impl Iterator<Item = Action> {
        self.into.map(Action)
    }
}

/// What became of a press.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fate {
    /// It was consumed.
    Used,
    /// It ended unused.
    Lost(Why),
    /// It was still waiting at the end of the capture.
    Waiting,
    /// The pattern with this text nearly came out, and made no request.
    Missed(Why, Box<str>),
}

/// One press of a capture.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CapturedPress {
    /// Its action; 0 for a jump or a coyote tracker. Of several candidates, it is the one that ran
    /// or came nearest.
    pub action: Action,
    /// Its stamp, on the game's clock.
    pub stamp: Time,
    /// The elapsed time at which it came.
    pub from: Time,
    /// The elapsed time at which it was consumed, or the first without it.
    pub to: Time,
    /// What became of it.
    pub fate: Fate,
    pub(super) id: u64,
    /// It is empty if there was only `action`.
    pub(super) candidates: IdSet,
    /// How many of the survivors come before the one that made it.
    pub(super) item: u64,
    /// The game's clock at `to`.
    pub(super) ended_at: Time,
}

/// Something that holds for a while, and decides what a press can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Condition {
    /// The body is on the ground.
    Grounded,
    /// It touches a wall.
    Wall,
    /// The game has blocked jumping.
    Blocked,
    /// A freeze is running.
    Frozen,
    /// The tag with this bit is on.
    Tag(u32),
}

/// A time in which a condition held at the end of each instant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Span {
    /// What held.
    pub condition: Condition,
    /// The elapsed time at which it began.
    pub from: Time,
    /// The first elapsed time without it.
    pub to: Time,
}
