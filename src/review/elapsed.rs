//! Turns the game's clock into elapsed time.

use crate::Time;
use crate::capture::{Item, Setup};

#[derive(Clone, Copy, Default)]
pub(super) struct Elapsed {
    /// The game's clock when it last ran, and the elapsed time then.
    pub clock: Option<Time>,
    pub now: Time,
    /// The elapsed time when it first ran.
    pub start: Time,
    /// What it is short of its playtest's timeline.
    offset: Option<Time>,
}

impl Elapsed {
    /// `item` has left the game's clock at `clock`.
    pub fn follow<C>(&mut self, item: &Item<C>, clock: Time) {
        let is_load = match *item {
            Item::Setup(Setup::Align { offset }) => return self.offset = Some(offset),
            Item::Setup(Setup::Load { is_replay, .. }) if clock != Time::MIN => !is_replay,
            Item::Call(..) if clock != Time::MIN => false,
            _ => return,
        };
        let last = self.clock.replace(clock);
        self.now = match (
            self.offset,
            last.map_or(0, |last| clock.saturating_sub(last)),
        ) {
            (Some(offset), _) => self.now.max(clock.saturating_add(offset)),
            // A clock that starts again, or is loaded, counts as one unit later.
            (None, step) if step < 0 || step > 0 && is_load => self.now.saturating_add(1),
            (None, step) => self.now.saturating_add(step),
        };
        if last.is_none() {
            self.start = self.now;
        }
    }

    /// Of a `time` on the game's clock.
    pub fn at(&self, time: Time) -> Time {
        let ago = self.clock.map_or(0, |clock| clock.saturating_sub(time));
        self.now.saturating_sub(ago).max(self.start)
    }
}
