//! What only an engine's binding needs. None of it is part of the documented API.

use super::{Intents, Jump};
use crate::Time;

impl Jump {
    /// How far back its past can still matter, unless it is doing more than standing still.
    #[doc(hidden)]
    pub fn memory_at_rest(&self) -> Option<Time> {
        let (state, config, now) = (self.state(), self.config(), self.rule.clock.now());
        let is_carried = self.rule.ground.velocity(now, config.velocity_linger) != [0.0; 3];
        let is_busy = state.expires_at.is_some() || state.frozen || state.wall_side != 0;
        let spans = [
            config.near_miss_range,
            config.wall_window,
            config.takeoff_guard,
            config.debounce,
        ];
        let longest = spans.into_iter().max();
        longest.filter(|_| state.grounded && !is_carried && !is_busy)
    }
}

impl Intents {
    /// How far back its past can still matter, unless something is held, waiting or running out.
    #[doc(hidden)]
    pub fn memory_at_rest(&self) -> Option<Time> {
        let (reader, last) = (&self.rule.reader, self.rule.reader.last_sample());
        let is_held = (last.down, last.x, last.y) != (0, 0, 0);
        let is_busy = is_held || self.next_change().is_some() || self.pending().next().is_some();
        (!is_busy).then(|| reader.memory().max(self.config().near_miss_range))
    }
}
