//! Which actions the game has queried, in the latest instant in which it did.

use crate::input::IdSet;
use crate::{Action, Time};

#[derive(Debug)]
pub(super) struct Queries {
    all_at: Time,
    some_at: Time,
    some: IdSet,
}

impl Queries {
    pub const NONE: Self = Self {
        all_at: Time::MIN,
        some_at: Time::MIN,
        some: IdSet([0; 4]),
    };

    /// The game queries one action, or with `None` all.
    pub fn note(&mut self, action: Option<Action>, now: Time) {
        let Some(action) = action else {
            self.all_at = now;
            return;
        };
        if std::mem::replace(&mut self.some_at, now) != now {
            self.some = Self::NONE.some;
        }
        self.some.insert(action.0);
    }

    pub fn has_all(&self, now: Time) -> bool {
        self.all_at == now
    }

    pub fn has(&self, action: Action, now: Time) -> bool {
        self.has_all(now) || self.some_at == now && self.some.has(action.0)
    }

    /// The clock is set from `from` to `to`. A snapshot does not say what was queried in its
    /// instant, but a game queries alike in each tick, so the latest queries stand in for that.
    pub fn carry(&mut self, from: Time, to: Time) {
        for at in [&mut self.all_at, &mut self.some_at] {
            *at = if *at == from { to } else { Time::MIN };
        }
    }
}
