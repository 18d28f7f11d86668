//! `ForgiveCoyote` and its result.

use crate::class::{object, record};
use crate::convert::{flat, or_null, physics_rate, seconds};
use crate::refusal::Result;
use crate::timed::{self, ground_methods, timed_methods};
use crate::trace::{Copies, ForgiveTraceEvent};
use forgive::{Coyote, CoyoteConfig, CoyoteResult};
use godot::prelude::*;

object! {
    /// Grace after losing a contact, for any use: a jump, a dash, a wall.
    ///
    /// Report the contact either each tick with [method set_grounded], or as events with
    /// [method on_landed] and [method on_left_ground]. Times are as for [ForgiveJump].
    ForgiveCoyote(Coyote, CoyoteConfig::new(physics_rate().into())) {
        copies: Copies,
    }
    settings {
        // BEGIN GENERATED godot coyote settings
        /// How long the grace period lasts after the contact is lost.
        window: i64,
        /// How long a polled "grounded" is ignored after the grace period is spent or revoked,
        /// unless a "not grounded" comes first.
        takeoff_guard: i64,
        /// How long a platform's velocity is remembered after it stops.
        velocity_linger: i64,
        /// How far past its window a press still counts as a near miss.
        near_miss_range: i64,
        /// Whether the grace period keeps running out during a freeze.
        runs_in_freeze: bool,
        /// How many events the trace keeps. 0 turns it off. At most 65536.
        trace_capacity: i64,
        // END GENERATED
    }
}
timed_methods!(ForgiveCoyote, Coyote, CoyoteConfig);
ground_methods!(ForgiveCoyote);

#[godot_api(secondary)]
impl ForgiveCoyote {
    /// Spends the contact or its grace, or returns null if neither holds.
    #[func]
    fn try_consume(&mut self, now: i64) -> Result<Option<Gd<ForgiveCoyoteResult>>> {
        let result = self.core.try_consume(now)?;
        Ok(self.wrap(result))
    }

    /// What [method try_consume] would return, without spending anything.
    #[func]
    fn peek(&mut self, now: i64) -> Result<Option<Gd<ForgiveCoyoteResult>>> {
        let result = self.core.peek(now)?;
        Ok(self.wrap(result))
    }

    /// A sentence that says why the latest [method try_consume] was refused. It is empty if that
    /// was allowed, or there was none.
    #[func]
    fn explain(&self) -> GString {
        self.sentence(self.core.explain())
    }

    /// The state as of the last `now`, for displays: `grounded`, `frozen`, and `coyote_ends_at`,
    /// which is null unless the grace is running.
    #[func]
    fn get_state(&self) -> VarDictionary {
        let state = self.core.state();
        vdict! {
            "grounded" => state.grounded,
            "frozen" => state.frozen,
            "coyote_ends_at" => &or_null(state.coyote_ends_at),
        }
    }

    /// The window that would have saved [param share] of the late presses, or null until there is
    /// one.
    #[func]
    fn suggest_window(&self, #[opt(default = 0.95)] share: f64) -> Result<Variant> {
        timed::suggest_window(&self.core.stats().late, share)
    }
}

record! {
    /// What [method ForgiveCoyote.try_consume] allowed.
    ForgiveCoyoteResult {
        /// The time since the contact was lost; 0 while it holds.
        late_by: i64,
        /// [member late_by] in seconds.
        late_by_seconds: f64,
        /// Whether the contact still held, so that no grace period was needed.
        grounded: bool,
        /// The velocity of the platform, or zero.
        platform_velocity: Vector3,
        /// [member platform_velocity] for a 2D game.
        platform_velocity_2d: Vector2,
    }
}

impl ForgiveCoyote {
    fn wrap(&self, result: Option<CoyoteResult>) -> Option<Gd<ForgiveCoyoteResult>> {
        let result = result?;
        Some(Gd::from_object(ForgiveCoyoteResult {
            late_by_seconds: seconds(result.late_by, self.rate()),
            late_by: result.late_by,
            grounded: result.grounded,
            platform_velocity: Vector3::from_array(result.platform_velocity),
            platform_velocity_2d: flat(result.platform_velocity),
        }))
    }
}
