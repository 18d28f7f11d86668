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
}

/// What one press would have done under one change of a window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trial {
    /// The press's action.
    pub action: Action,
    /// Its stamp, on the game's clock.
    pub stamp: Time,
    /// The index of the change.
    pub change: usize,
    /// Whether it was used. For a cancel, one that gave no action that the cancel leads into was not.
    pub was_used: bool,
    /// Whether it would have been, in the same sense.
    pub is_used: bool,
}

/// A text that the game added to its playtest.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// The elapsed time at which it did.
    pub microseconds: Time,
    /// The name of the action, if the note is about a press that reached no object.
    pub action: Option<String>,
    /// Pass it through [`printable`](crate::printable) before it goes to a terminal.
    pub text: String,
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
    /// This move is running.
    Move(Action),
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
