//! Where each request stands: whether it is legal, and if not, what is in its way.

use super::request::Request;
use super::rules::Rules;
use crate::telemetry::{Rivals, Subject};
use crate::timing::Clock;
use crate::{Action, Cause, Tags, Why};

/// All that decides whether a request is legal at one instant.
#[derive(Clone, Copy)]
pub(super) struct Standings<'a> {
    pub rules: &'a Rules,
    pub requests: &'a [Request],
    pub clock: Clock,
    pub on: Tags,
}

/// A request, and its place among all of them.
#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    pub index: usize,
    pub request: &'a Request,
    /// An older request is in its queue, which runs in order.
    is_out_of_turn: bool,
}

/// Sets a bit of a set of 256, and says whether it was set before.
#[inline]
fn insert(set: &mut [u64; 4], id: u8) -> bool {
    let (word, bit) = (&mut set[usize::from(id / 64)], 1 << (id % 64));
    std::mem::replace(word, *word | bit) & bit != 0
}

impl<'a> Standings<'a> {
    /// The waiting requests, oldest first.
    #[inline]
    pub fn waiting(self) -> impl Iterator<Item = Placed<'a>> {
        // The shared queues whose oldest request has been passed.
        let mut passed = [0; 4];
        let all = self.requests.iter().enumerate();
        all.map(move |(index, request)| Placed {
            index,
            request,
            is_out_of_turn: insert(&mut passed, self.rules.of(request.action).queue)
                && self.rules.queue_of(request.action).1.in_order,
        })
        .filter(|placed| placed.request.waiting())
    }

    /// The oldest waiting request of each action.
    #[inline]
    pub fn fronts(self) -> impl Iterator<Item = Placed<'a>> {
        let mut passed = [0; 4];
        self.waiting()
            .filter(move |placed| !insert(&mut passed, placed.request.action.0))
    }

    /// The requests that can be consumed, oldest first.
    #[inline]
    pub fn legal(self) -> impl Iterator<Item = Placed<'a>> {
        self.waiting()
            .filter(move |&placed| self.first_in_the_way(placed).is_none())
    }

    /// Whether the tags and the clock would let a request for `action` through.
    #[inline]
    pub fn allows(self, action: Action) -> bool {
        !self.clock.frozen() && self.rules.of(action).allows(self.on)
    }

    #[inline(always)]
    fn first_in_the_way(self, placed: Placed) -> Option<Cause> {
        let rule = self.rules.of(placed.request.action);
        // Only a full inbox lets a request in before its stamp.
        if placed.request.press.since.at() > self.clock.now() {
            Some(Cause::NotDue)
        } else if self.clock.frozen() {
            Some(Cause::Frozen)
        } else if rule.blocking(self.on) != Tags::NONE {
            Some(Cause::Blocked)
        } else if rule.lacking(self.on) != Tags::NONE {
            Some(Cause::Needs)
        } else {
            placed.is_out_of_turn.then_some(Cause::Queued)
        }
    }

    /// What keeps a request from being consumed. For a legal one, that is only the game's ask.
    #[inline]
    pub fn obstacle(self, placed: Placed) -> Why {
        let Request { action, press, .. } = *placed.request;
        let why = Why::new(self.first_in_the_way(placed).unwrap_or(Cause::NotAsked));
        match why.cause {
            Cause::NotDue => Why::not_due(press.since.at(), &self.clock),
            Cause::Blocked => why.tags(self.rules.of(action).blocking(self.on)),
            Cause::Needs => why.tags(self.rules.of(action).lacking(self.on)),
            Cause::Queued => {
                let mut actions = self.requests.iter().map(|request| request.action);
                why.other_action(actions.find(|&first| self.in_line(first, action)))
            }
            _ => why,
        }
    }

    /// Whether the requests for two actions must go in the order of their stamps.
    pub fn in_line(self, one: Action, other: Action) -> bool {
        let (index, queue) = self.rules.queue_of(one);
        one == other || queue.in_order && index == self.rules.queue_of(other).0
    }

    /// What an expired press would have met, had it waited. `takes_best` says that the game takes
    /// only the best of all actions.
    pub fn rivals(self, press: Subject, takes_best: bool) -> Rivals {
        let place = |action, order| (self.rules.rank(action), order);
        let order = (press.since.at(), press.id);
        let is_ahead =
            |other: &Request| self.in_line(other.action, press.action) && other.order() < order;
        let outranks = |other: Placed| {
            place(other.request.action, other.request.order()) < place(press.action, order)
        };
        let mut all = self.requests.iter();
        Rivals {
            go_first: all.clone().any(is_ahead) || takes_best && self.legal().any(outranks),
            include_its_action: all.any(|other| other.action == press.action),
        }
    }
}
