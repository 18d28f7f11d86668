//! Follows an object's ledger, and keeps each press with its fate.

use super::objects::Reviewed;
use super::{CapturedPress, Fate};
use crate::capture::{Item, Setup};
use crate::telemetry::{Entry, Subject};
use crate::{Action, Cause, Result, Time, Why};

#[derive(Default)]
pub(super) struct Book {
    pub presses: Vec<CapturedPress>,
    /// The presses that the game got in a list during the latest item.
    pub listed: Vec<usize>,
    /// The presses that are waiting, oldest first.
    open: Vec<usize>,
    /// How many items have been replayed.
    items: u64,
    /// The game's clock when it last ran, and the elapsed time then.
    clock: Option<Time>,
    pub elapsed: Time,
}

impl CapturedPress {
    fn is(&self, subject: Subject) -> bool {
        (self.action, self.id, self.stamp) == (subject.action, subject.id, subject.since.at())
            && !matches!(self.fate, Fate::Missed(..))
    }
}

impl Book {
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
    pub fn replay<T: Reviewed>(&mut self, object: &mut T, item: Item<T::Call>) -> Result<()> {
        object.telemetry().take_ledger().for_each(drop);
        object.replay(item)?;
        let is_load = matches!(item, Item::Setup(Setup::Load { .. }));
        let now = object.now();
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
        for (subject, entry) in object.telemetry().take_ledger() {
            self.enter(subject, entry);
        }
        if is_load {
            self.take_over(object.requests(), now);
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
            item: self.items,
            ended_at: stamp,
        });
    }

    pub fn add_miss(&mut self, action: Action, pattern: &str, why: Why) {
        let now = self.clock.unwrap_or(0);
        self.add(action, 0, now, Fate::Missed(why, pattern.into()));
    }

    fn enter(&mut self, subject: Subject, entry: Entry) {
        let place = self
            .open
            .iter()
            .position(|&index| self.presses[index].is(subject));
        match (entry, place) {
            (Entry::Began, _) => {
                self.open.push(self.presses.len());
                self.add(
                    subject.action,
                    subject.id,
                    subject.since.at(),
                    Fate::Waiting,
                );
            }
            (Entry::Chance(by), _) => {
                let press = self.presses.iter_mut().rfind(|press| press.is(subject));
                if let Some(Fate::Lost(why)) = press.map(|press| &mut press.fate) {
                    *why = why.with_chance(by);
                }
            }
            (Entry::Listed, Some(place)) => self.listed.push(self.open[place]),
            (Entry::Used(now), Some(place)) => self.close(place, now, Fate::Used),
            (Entry::Lost(now, why), Some(place)) => self.close(place, now, Fate::Lost(why)),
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
    fn take_over(&mut self, mut requests: Vec<Subject>, now: Time) {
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
