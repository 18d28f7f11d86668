//! A node's time, which adds up the steps of its ticks.

use crate::complaints::Complaints;
use forgive::Time;
use godot::classes::Engine;
use godot::prelude::*;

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
    pub fn hit_stop(&self, delta: f64, complaints: &mut Complaints) -> Option<f64> {
        if self.freeze_below > 0.0 {
            let unscaled = 1.0 / f64::from(Engine::singleton().get_physics_ticks_per_second());
            // The margin keeps a scale that equals the limit from rounding to below it.
            return (delta < unscaled * (self.freeze_below - 1e-6)).then_some(unscaled);
        }
        if delta == 0.0 && self.thaw_at > self.now {
            complaints.warn(
                "`freeze_for` does not run out while Engine.time_scale is 0. For hit-stop, set \
                 `freeze_below_time_scale` to 0.1 instead.",
            );
        }
        None
    }

    pub fn frozen_until(&self) -> Time {
        if self.is_stopped {
            return self.thaw_at.max(self.now.saturating_add(1));
        }
        self.thaw_at
    }
}
