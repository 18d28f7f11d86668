//! What the review of a capture gives.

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
    /// Its action; 0 for a jump or a coyote tracker.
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
