//! Follows each request through a replay, for the trials.

use super::objects::{Reviewed, replay};
use crate::capture::{Item, Setup};
use crate::input::IdSet;
use crate::object::Object;
use crate::rules::RequestInfo;
use crate::watch::Step;
use crate::{Action, Cause, Time};

#[derive(Clone, Copy)]
pub(super) struct Life {
    /// Of several candidates, it is in the end the one that ran or came nearest.
    pub action: Action,
    pub id: u64,
    pub stamp: Time,
    /// It is empty if there was only `action`.
    pub candidates: IdSet,
    /// How many items come before the one that made it.
    pub item: u64,
    /// When it ended, with its cause unless it was used. A load may also take it away.
    pub end: Option<(Time, Option<Cause>)>,
}

impl Life {
    fn is(&self, request: RequestInfo) -> bool {
        // A jump's presses have no ids. A chord can move the stamp of a press that it takes over.
        self.id == request.id && (self.stamp == request.since.at() || !self.candidates.is_empty())
    }

    /// The action that it was used for.
    pub fn given(&self) -> Option<Action> {
        matches!(self.end, Some((_, None))).then_some(self.action)
    }
}

#[derive(Default)]
pub(super) struct Lives {
    pub all: Vec<Life>,
    /// Those that are waiting, oldest first.
    pub open: Vec<usize>,
    /// Those that ended during the latest item.
    pub ended: Vec<usize>,
    /// Those that the game got in a list then, and as which actions.
    pub listed: Vec<(usize, Action)>,
    /// How many items have been replayed.
    pub items: u64,
    steps: Vec<(RequestInfo, Step)>,
}

impl Lives {
    pub fn clear(&mut self) {
        self.all.clear();
        self.open.clear();
    }

    /// Replays `item` on `object`, which has telemetry, and enters what became of the requests.
    pub fn replay<T: Reviewed>(&mut self, object: &mut Object<T>, item: Item<T::Call>) {
        let swap = |object: &mut Object<T>, steps| {
            std::mem::replace(&mut object.watcher.get_mut()?.log.steps, steps)
        };
        swap(object, Some(std::mem::take(&mut self.steps)));
        // With other rules or other requests, a call can be refused that the game's run allowed.
        _ = replay(object, item);
        let mut steps = swap(object, None).unwrap_or_default();
        self.ended.clear();
        self.listed.clear();
        steps
            .drain(..)
            .for_each(|(request, step)| self.enter(request, step));
        self.steps = steps;
        if matches!(item, Item::Setup(Setup::Load { .. })) {
            let mut before = std::mem::take(&mut self.open);
            for request in object.rule.requests() {
                match before.iter().position(|&index| self.all[index].is(request)) {
                    Some(place) => self.open.push(before.remove(place)),
                    None => self.begin(request),
                }
            }
        }
        self.items += 1;
    }

    fn begin(&mut self, request: RequestInfo) {
        self.open.push(self.all.len());
        self.all.push(Life {
            action: request.action,
            id: request.id,
            stamp: request.since.at(),
            candidates: IdSet::default(),
            item: self.items,
            end: None,
        });
    }

    fn enter(&mut self, request: RequestInfo, step: Step) {
        let place = || {
            self.open
                .iter()
                .position(|&index| self.all[index].is(request))
        };
        match (step, place()) {
            (Step::Began, _) => self.begin(request),
            (Step::Candidate, Some(place)) => {
                _ = self.all[self.open[place]]
                    .candidates
                    .insert(request.action.0)
            }
            (Step::Listed, Some(place)) => self.listed.push((self.open[place], request.action)),
            (Step::Ended(now, why), Some(place)) => {
                let index = self.open.remove(place);
                let life = &mut self.all[index];
                (life.action, life.end) = (request.action, Some((now, why.map(|why| why.cause))));
                self.ended.push(index);
            }
            // It matched no pattern, or a load has ended a request that it brought.
            (_, None) => {}
        }
    }
}
