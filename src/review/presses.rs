//! Follows an object's log, and keeps each press with its fate.

use super::objects::{Reviewed, replay};
use super::{CapturedPress, Fate};
use crate::capture::{Item, Setup};
use crate::object::Object;
use crate::rules::RequestInfo;
use crate::watch::Record;
use crate::{Action, Cause, Result, Time, Why};

#[derive(Default)]
pub(super) struct PressLog {
    pub presses: Vec<CapturedPress>,
    /// The presses that the game got in a list during the latest item, and as which actions.
    pub listed: Vec<(usize, Action)>,
    /// The presses that are waiting, oldest first.
    open: Vec<usize>,
    /// How many items have been replayed.
    items: u64,
    /// The game's clock when it last ran, and the elapsed time then.
    clock: Option<Time>,
    pub elapsed: Time,
}

impl CapturedPress {
    fn is(&self, request: RequestInfo) -> bool {
        // A jump's presses have no ids. A chord can move the stamp of a press that it takes over.
        (self.id == request.id && (self.stamp == request.since.at() || !self.candidates.is_empty()))
            && !matches!(self.fate, Fate::Missed(..))
    }
}

fn take_log(object: &mut Object<impl Reviewed>) -> impl Iterator<Item = (RequestInfo, Record)> {
    object
        .watcher
        .get_mut()
        .into_iter()
        .flat_map(|telemetry| telemetry.take_log())
}

impl PressLog {
    pub fn clear(&mut self) {
        self.presses.clear();
        self.open.clear();
    }

    /// The elapsed time of a `time` on the game's clock that has come.
    pub fn elapsed_at(&self, time: Time) -> Time {
        let ago = self.clock.map_or(0, |clock| clock.saturating_sub(time));
        self.elapsed - ago.clamp(0, self.elapsed)
    }

    /// Replays `item` on `object`, and enters what became of the presses.
    pub fn replay<T: Reviewed>(
        &mut self,
        object: &mut Object<T>,
        item: Item<T::Call>,
    ) -> Result<()> {
        take_log(object).for_each(drop);
        replay(object, item)?;
        let is_load = matches!(item, Item::Setup(Setup::Load { .. }));
        let now = object.rule.now();
        if now != Time::MIN {
            // A clock that starts again, or is loaded, counts as one unit later.
            let step = match self.clock.replace(now).map(|last| now.saturating_sub(last)) {
                None | Some(0) => 0,
                Some(step) if step > 0 && !is_load => step,
                Some(_) => 1,
            };
            self.elapsed = self.elapsed.saturating_add(step);
        }
        self.listed.clear();
        for (request, record) in take_log(object) {
            self.enter(request, record);
        }
        if is_load {
            self.take_over(object.rule.requests().collect(), now);
        }
        self.items += 1;
        Ok(())
    }

    fn add(&mut self, action: Action, id: u64, stamp: Time, fate: Fate) {
        let from = self.elapsed_at(stamp);
        self.presses.push(CapturedPress {
            action,
            stamp,
            from,
            to: from,
            fate,
            id,
            candidates: Default::default(),
            item: self.items,
            ended_at: stamp,
        });
    }

    pub fn add_miss(&mut self, action: Action, pattern: &str, why: Why) {
        let now = self.clock.unwrap_or(0);
        self.add(action, 0, now, Fate::Missed(why, pattern.into()));
    }

    fn enter(&mut self, request: RequestInfo, record: Record) {
        let place = self
            .open
            .iter()
            .position(|&index| self.presses[index].is(request));
        match (record, place) {
            (Record::Began, _) => {
                self.open.push(self.presses.len());
                self.add(
                    request.action,
                    request.id,
                    request.since.at(),
                    Fate::Waiting,
                );
            }
            (Record::NearMiss(by), _) => {
                let press = self.presses.iter_mut().rfind(|press| press.is(request));
                if let Some(Fate::Lost(why)) = press.map(|press| &mut press.fate) {
                    *why = why.as_near_miss(by);
                }
            }
            (Record::Candidate, Some(place)) => {
                self.presses[self.open[place]]
                    .candidates
                    .insert(request.action.0);
            }
            (Record::Listed, Some(place)) => self.listed.push((self.open[place], request.action)),
            (Record::Ended(now, why), Some(place)) => {
                self.presses[self.open[place]].action = request.action;
                self.close(place, now, why.map_or(Fate::Used, Fate::Lost))
            }
            // A load has ended a request that it brought.
            (_, None) => {}
        }
    }

    fn close(&mut self, place: usize, now: Time, fate: Fate) {
        let to = self.elapsed_at(now);
        let press = &mut self.presses[self.open.remove(place)];
        (press.to, press.ended_at, press.fate) = (to.max(press.from), now, fate);
    }

    /// A load has left these requests. The others are gone.
    fn take_over(&mut self, mut requests: Vec<RequestInfo>, now: Time) {
        for place in (0..self.open.len()).rev() {
            let press = &self.presses[self.open[place]];
            match requests.iter().rposition(|&request| press.is(request)) {
                Some(index) => _ = requests.remove(index),
                None => self.close(place, now, Fate::Lost(Why::new(Cause::Cancelled))),
            }
        }
        for request in requests {
            self.open.push(self.presses.len());
            self.add(
                request.action,
                request.id,
                request.since.at(),
                Fate::Waiting,
            );
        }
    }

    pub fn finish(mut self) -> Vec<CapturedPress> {
        for index in self.open {
            self.presses[index].to = self.elapsed;
        }
        self.presses
    }
}
