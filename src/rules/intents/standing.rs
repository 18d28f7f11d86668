//! Where each request stands: whether it is legal, and if not, what stops it.

use super::Buffer;
use super::definitions::Definitions;
use super::request::Request;
use crate::rules::Stop;
use crate::rules::timing::Clock;
use crate::{Action, Tags, Time};

/// All that decides whether a request is legal at one instant.
#[derive(Clone, Copy)]
pub(crate) struct Standings<'a> {
    pub defined: &'a Definitions,
    pub requests: &'a [Request],
    pub clock: Clock,
    pub on: Tags,
}

/// A request, and its place among all of them.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub index: usize,
    pub request: &'a Request,
    /// An older request is in its queue, which runs in order.
    pub is_out_of_turn: bool,
}

/// Sets a bit of a set of 256, and says whether it was set before.
fn insert(set: &mut [u64; 4], id: u8) -> bool {
    let (word, bit) = (&mut set[usize::from(id / 64)], 1 << (id % 64));
    std::mem::replace(word, *word | bit) & bit != 0
}

impl Buffer {
    pub fn standings(&self) -> Standings<'_> {
        Standings {
            defined: &self.defined,
            requests: &self.requests,
            clock: self.state.clock,
            on: self.state.tags.on(),
        }
    }
}

impl<'a> Standings<'a> {
    /// Whether a request for `action` that is stamped `at` is legal, or what stops it.
    pub fn decide(self, action: Action, at: Time, is_out_of_turn: bool) -> Result<(), Stop> {
        let rule = self.defined.of(action);
        if at > self.clock.now() {
            Err(Stop::NotDue)
        } else if self.clock.frozen() {
            Err(Stop::Frozen)
        } else if rule.blocking(self.on) != Tags::NONE {
            Err(Stop::Blocked)
        } else if rule.lacking(self.on) != Tags::NONE {
            Err(Stop::Needs)
        } else if is_out_of_turn {
            Err(Stop::Queued)
        } else {
            Ok(())
        }
    }

    /// The waiting requests, oldest first.
    pub fn waiting(self) -> impl Iterator<Item = Placed<'a>> {
        // The shared queues whose oldest request has been passed.
        let mut passed = [0; 4];
        let all = self.requests.iter().enumerate();
        all.map(move |(index, request)| Placed {
            index,
            request,
            is_out_of_turn: insert(&mut passed, self.defined.of(request.action).queue)
                && self.defined.queue_of(request.action).1.in_order,
        })
        .filter(|placed| placed.request.waiting())
    }

    /// The oldest waiting request of each action.
    pub fn fronts(self) -> impl Iterator<Item = Placed<'a>> {
        let mut passed = [0; 4];
        self.waiting()
            .filter(move |placed| !insert(&mut passed, placed.request.action.0))
    }

    /// The requests that can be consumed, oldest first.
    pub fn legal(self) -> impl Iterator<Item = Placed<'a>> {
        self.waiting().filter(move |placed| {
            let Request { action, press, .. } = *placed.request;
            self.decide(action, press.since.at(), placed.is_out_of_turn)
                .is_ok()
        })
    }
}
