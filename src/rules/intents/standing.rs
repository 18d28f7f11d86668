//! Where each request stands: which of its candidates it gives, or what stops it.

use super::request::Request;
use super::{Buffer, Candidate};
use crate::input::IdSet;
use crate::rules::Stop;
use crate::rules::timing::{Clock, Lifetime};
use crate::{Action, Tags, Time};

/// A buffer at one instant, which for an explanation may have passed.
#[derive(Clone, Copy)]
pub(crate) struct Standings<'a> {
    pub buffer: &'a Buffer,
    pub clock: &'a Clock,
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

/// What a request's candidates come to.
#[derive(Clone, Copy)]
pub(crate) enum Choice {
    Legal(Candidate),
    /// One is legal, and waits for this better one.
    Awaiting(Action),
    Nothing,
}

impl Buffer {
    pub fn standings(&self) -> Standings<'_> {
        Standings {
            buffer: self,
            clock: &self.state.clock,
            on: self.state.tags.on(),
        }
    }

    #[inline]
    pub fn candidates<'a>(&'a self, request: &'a Request) -> &'a [Candidate] {
        self.pool.of(request)
    }

    pub fn has_candidate(&self, request: &Request, action: Action) -> bool {
        self.candidates(request)
            .iter()
            .any(|it| it.action == action)
    }

    /// How long one candidate lives. All of a request's age alike in a freeze.
    pub fn life_of(&self, request: &Request, action: Action) -> Lifetime {
        Lifetime {
            runs_in_freeze: request.life.runs_in_freeze,
            ..self.defined.of(action).lifetime()
        }
    }
}

impl<'a> Standings<'a> {
    /// What stops all of a request's candidates, unless it is its queue.
    pub fn check_clock(self, request: &Request) -> Result<(), Stop> {
        if request.press.since.at() > self.clock.now() {
            Err(Stop::NotDue)
        } else if self.clock.frozen() {
            Err(Stop::Frozen)
        } else {
            Ok(())
        }
    }

    /// How much longer a candidate lives, without a freeze. It is negative once it has lapsed.
    pub fn time_left(self, request: &Request, action: Action) -> Time {
        let (life, now) = (self.buffer.defined.of(action).lifetime(), self.clock.now());
        match request.press.time_left(now, life) {
            None => Time::MIN,
            Some(left) if request.has_grace(now) => left.max(0),
            Some(left) => left,
        }
    }

    /// The first legal candidate, unless the timers show that a better pattern will be in time.
    #[inline]
    pub fn choose(self, request: &Request) -> Choice {
        let situation = self.situation(request);
        if !request.has_several() {
            let permit = situation.permit(request.first.action);
            return permit.map_or(Choice::Nothing, |_| Choice::Legal(request.first));
        }
        let (all, mut best) = (self.buffer.candidates(request), None);
        for &candidate in all {
            let Candidate { action, strength } = candidate;
            if best.is_some_and(|(_, best): (_, Candidate)| strength < best.strength) {
                break;
            } else if let Ok(is_cancel) = situation.permit(action)
                && self.time_left(request, action) >= 0
            {
                let claim = (is_cancel, self.buffer.defined.of(action).priority);
                best = best
                    .filter(|best| best.0 >= claim)
                    .or(Some((claim, candidate)));
            }
        }
        let Some((_, best)) = best else {
            return Choice::Nothing;
        };
        let better = all.iter().take_while(|it| it.strength > best.strength);
        let is_in_time = |&action: &Action| {
            let wait = situation.wait(action);
            wait.is_some_and(|wait| wait <= self.time_left(request, action))
        };
        let awaited = better.map(|it| it.action).find(is_in_time);
        awaited.map_or(Choice::Legal(best), Choice::Awaiting)
    }

    /// Whether the timers show that no candidate can run before it lapses.
    pub fn is_hopeless(self, request: &Request) -> bool {
        let situation = self.situation(request).at_best();
        let pause = self.clock.ahead().filter(|_| request.life.runs_in_freeze);
        let frozen = pause.map_or(0, |pause| pause.after(Time::MIN));
        self.buffer.candidates(request).iter().all(|it| {
            let wait = situation
                .wait(it.action)
                .map(|wait| wait.saturating_add_unsigned(frozen));
            wait.is_none_or(|wait| wait > self.time_left(request, it.action))
        })
    }

    /// The candidate that is nearest to running: the one that lacks the least from the game, and
    /// then the least time.
    pub fn nearest(self, request: &Request) -> Action {
        if !request.has_several() {
            return request.first.action;
        }
        let situation = self.situation(request);
        let distance = |&action: &Action| {
            let (rule, left) = (
                self.buffer.defined.of(action),
                self.time_left(request, action),
            );
            let faults = rule.blocking(situation.on, situation.open) | rule.lacking(situation.open);
            if let Some(wait) = situation.wait(action) {
                return (0, wait.saturating_sub(left).max(0), wait);
            }
            match situation.at_best().wait(action) {
                Some(wait) => (faults.0.count_ones().max(1), 0, wait),
                None => (u32::MAX, 0, situation.spans(action).next().is_none().into()),
            }
        };
        match self.choose(request) {
            Choice::Legal(Candidate { action, .. }) | Choice::Awaiting(action) => action,
            Choice::Nothing => {
                let all = self.buffer.candidates(request).iter();
                let nearest = all.map(|it| it.action).min_by_key(distance);
                nearest.unwrap_or(request.first.action)
            }
        }
    }

    /// The waiting requests, oldest first.
    pub fn waiting(self) -> impl Iterator<Item = Placed<'a>> {
        // The shared queues whose oldest request has been passed.
        let (mut passed, defined) = (IdSet::default(), &self.buffer.defined);
        let all = self.buffer.requests.iter().enumerate();
        all.map(move |(index, request)| Placed {
            index,
            request,
            is_out_of_turn: !passed.insert(defined.of(request.first.action).queue)
                && defined.queue_of(request.first.action).1.in_order,
        })
        .filter(|placed| placed.request.waiting())
    }

    /// The oldest waiting request of each first candidate.
    pub fn fronts(self) -> impl Iterator<Item = Placed<'a>> {
        let mut passed = IdSet::default();
        self.waiting()
            .filter(move |placed| passed.insert(placed.request.first.action.0))
    }

    /// What a query would give of a request.
    #[inline]
    pub fn offer(self, placed: Placed) -> Option<Candidate> {
        let is_free = !placed.is_out_of_turn && self.check_clock(placed.request).is_ok();
        match is_free.then(|| self.choose(placed.request))? {
            Choice::Legal(candidate) => Some(candidate),
            _ => None,
        }
    }

    /// The requests that can be consumed, oldest first, and what each gives.
    pub fn legal(self) -> impl Iterator<Item = (Placed<'a>, Candidate)> {
        self.waiting()
            .filter_map(move |placed| Some((placed, self.offer(placed)?)))
    }
}
