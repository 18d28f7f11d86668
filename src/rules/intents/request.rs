//! A request, as the buffer keeps it and as the game sees it.

use super::candidates::{Candidate, Share};
use crate::error::ensure;
use crate::rules::RequestInfo;
use crate::rules::timing::{Lifetime, Press};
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
    /// The requested action. Of several candidates it is the one that runs, or is nearest to that.
    pub action: Action,
    /// The press's stamp.
    pub requested_at: Time,
    /// The last instant at which it can be consumed, unless something changes.
    pub expires_at: Time,
    /// Taken at the press or now, as the action's rules say.
    pub payload: Payload,
    /// Whether the button is still down.
    pub held: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stage {
    Waiting,
    /// The game is trying this candidate, so nothing but `commit` or `abort` can end it. A
    /// cancellation in the meantime is remembered for `abort`.
    Begun(Candidate, Option<Reason>),
}

/// Of a press that the reader handed over after it was made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Delay {
    /// It is before the stamp if the press would have expired by then.
    pub made_at: Time,
    /// The press's age when the game recorded it.
    pub age: Time,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    pub id: u64,
    /// The request is in this candidate's queue.
    pub first: Candidate,
    pub(super) share: Share,
    /// A release of this action releases it.
    pub key: Action,
    pub press: Press,
    /// It follows from the candidates' rules.
    pub life: Lifetime,
    pub payload: Payload,
    /// For the candidates that take the aim of the press, if others take `payload`.
    pub aim: Option<Payload>,
    pub stage: Stage,
    pub delay: Option<Delay>,
    /// The buttons of its press, if a chord may yet take that over.
    pub buttons: u32,
}

impl Request {
    pub fn new(id: u64, action: Action, press: Press, life: Lifetime, payload: Payload) -> Self {
        Self {
            id,
            first: Candidate::plain(action),
            share: Share::default(),
            key: action,
            press,
            life,
            payload,
            aim: None,
            stage: Stage::Waiting,
            delay: None,
            buttons: 0,
        }
    }

    pub fn waiting(&self) -> bool {
        matches!(self.stage, Stage::Waiting)
    }

    /// Sorts the oldest first.
    pub fn order(&self) -> (Time, u64) {
        (self.press.since.at(), self.id)
    }

    pub fn made_at(&self) -> Time {
        self.delay.map_or(self.press.since.at(), |it| it.made_at)
    }

    /// Whether it is no older than when the reader handed it over late.
    pub fn has_grace(&self, now: Time) -> bool {
        self.delay
            .is_some_and(|delay| self.press.since.age(now) <= delay.age)
    }

    /// As a request for one of its candidates.
    pub fn info(&self, action: Action) -> RequestInfo {
        RequestInfo {
            id: self.id,
            action,
            since: self.press.since,
        }
    }
}
