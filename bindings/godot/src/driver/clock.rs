//! A node's time, which adds up the steps of its ticks.

use forgive::Time;
use godot::classes::Engine;
use godot::prelude::*;
use serde::{Deserialize, Serialize};

/// `ForgiveNode.UNITS_PER_SECOND`.
pub const UNITS_PER_SECOND: Time = 705_600_000;
/// The longest tick, in seconds.
pub const MAX_DELTA: f64 = 3600.0;

pub struct Clock {
    pub now: Time,
    /// The part of a unit that the steps have left over. Carrying it keeps every window exact at
    /// any rate.
    pub carry: f64,
    /// The end of the game's latest freeze.
    pub thaw_at: Time,
    /// The last step, in seconds.
    pub delta: f64,
    /// The engine's physics frame in which it last ticked.
    pub frame: Option<i64>,
    /// A time scale below this is hit-stop.
    pub freeze_below: f64,
    /// The last step was in such a hit-stop.
    pub is_stopped: bool,
    pub pace: Pace,
}

/// Where the clock parts from the player's. The order of the fields is part of a state's format.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Pace {
    /// How much longer the player has played, for slow motion.
    pub lead: Time,
    /// Nothing has happened since then to a node that the game drives.
    quiet_since: Time,
    /// The step that the last tick left out, as the node was at rest.
    skipped: Option<f64>,
}

impl Default for Clock {
    fn default() -> Self {
        Self {
            now: 0,
            // No sum of steps from here comes within rounding error of a whole unit.
            carry: std::f64::consts::FRAC_1_PI,
            thaw_at: 0,
            delta: 0.0,
            frame: None,
            freeze_below: 0.0,
            is_stopped: false,
            pace: Pace::default(),
        }
    }
}

impl Clock {
    #[inline]
    pub fn pass(&mut self, delta: f64) {
        self.delta = delta.max(0.0);
        self.carry += self.delta * UNITS_PER_SECOND as f64;
        let step = (self.carry as Time).max(0);
        self.carry -= step as f64;
        self.now = self.now.saturating_add(step);
    }

    /// The unscaled length of the engine's tick, if its time scale means hit-stop.
    #[inline]
    pub fn hit_stop(&self, delta: f64) -> Option<f64> {
        if self.freeze_below <= 0.0 && delta > 0.0 {
            return None;
        }
        let unscaled = unscaled_delta();
        // The margin keeps a scale that equals the limit from rounding to below it.
        (delta <= 0.0 || delta < unscaled * (self.freeze_below - 1e-6)).then_some(unscaled)
    }

    /// Counts what the time scale has taken from the last step.
    #[inline]
    pub fn follow_player(&mut self) {
        let lost = (unscaled_delta() - self.delta) * UNITS_PER_SECOND as f64;
        self.pace.lead = self.pace.lead.saturating_add(lost as Time);
    }

    /// Says whether to leave out a step of `delta`. The clock stands still once the object's past no
    /// longer matters, so that an idle node's state does not change.
    pub fn rests(&mut self, delta: f64, memory: Option<Time>) -> bool {
        let pace = &mut self.pace;
        let memory = memory.filter(|_| self.thaw_at <= self.now);
        if memory.is_none() {
            pace.quiet_since = self
                .now
                .saturating_add((delta * UNITS_PER_SECOND as f64) as Time);
        }
        let quiet = self.now.saturating_sub(pace.quiet_since);
        pace.skipped = memory.is_some_and(|it| quiet / 2 > it).then_some(delta);
        pace.skipped.is_some()
    }

    /// Something happens in this tick, so it takes the step that it left out.
    #[inline]
    pub fn wake(&mut self) {
        if let Some(delta) = self.pace.skipped {
            self.pass(delta);
            (self.pace.skipped, self.pace.quiet_since) = (None, self.now);
        }
    }

    pub fn frozen_until(&self) -> Time {
        if self.is_stopped {
            return self.thaw_at.max(self.now.saturating_add(1));
        }
        self.thaw_at
    }
}

fn unscaled_delta() -> f64 {
    1.0 / f64::from(Engine::singleton().get_physics_ticks_per_second())
}
