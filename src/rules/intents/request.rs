//! A request, as the buffer keeps it and as the game sees it.

use crate::error::ensure;
use crate::rules::RequestInfo;
use crate::rules::timing::Press;
use crate::{Action, Error, Reason, Result, Time};

/// What a request carries. The library gives none of it a meaning.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Payload {
    /// The game's id for a target. Look it up when consuming: the target may be gone by then.
    pub target: u64,
    /// A strength, such as how far a trigger was pulled.
    pub value: f32,
    /// A direction, such as the stick's.
    pub direction: [f32; 3],
}

impl Payload {
    pub(crate) fn check(&self) -> Result<()> {
        let finite = self.value.is_finite() && self.direction.iter().all(|part| part.is_finite());
        ensure(
            finite,
            Error::Argument("payload has a value or direction that is not finite"),
        )
    }
}

/// A request for an action.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Intent {
    /// Counts up from 1, in the order in which the requests arrive.
    pub id: u64,
    /// The action asked for.
    pub action: Action,
    /// The press's stamp.
    pub requested_at: Time,
    /// The last instant at which it can be consumed, as things stand.
    pub expires_at: Time,
    /// Taken at the press or now, as the action's rules say.
    pub payload: Payload,
    /// Whether the button is still down.
    pub held: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stage {
    Waiting,
    /// The game is trying it, so nothing but `commit` or `abort` can end it. A cancellation in the
    /// meantime is remembered for `abort`.
    Begun(Option<Reason>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    pub id: u64,
    pub action: Action,
    pub press: Press,
    pub payload: Payload,
    pub stage: Stage,
}

impl Request {
    pub fn waiting(&self) -> bool {
        self.stage == Stage::Waiting
    }

    /// Sorts the oldest first.
    pub fn order(&self) -> (Time, u64) {
        (self.press.since.at(), self.id)
    }

    pub fn info(&self) -> RequestInfo {
        RequestInfo {
            id: self.id,
            action: self.action,
            since: self.press.since,
        }
    }
}
