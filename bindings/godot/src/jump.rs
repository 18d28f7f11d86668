//! `ForgiveJump` and its result.

use crate::class::{object, record};
use crate::constants::Forgive;
use crate::convert::{TICKS_PER_SECOND, flat, narrow, or_null, seconds};
use crate::refusal::{Refusal, Result};
use crate::timed::{self, ground_methods, timed_methods, to_reason};
use crate::trace::{Copies, ForgiveTraceEvent};
use forgive::{Jump, JumpConfig, JumpResult};
use godot::prelude::*;

object! {
    /// A jump buffer with coyote time, wall jumps and air jumps, on the caller's clock.
    ///
    /// Record presses with [method request], report the ground, and ask [method try_consume] once
    /// a tick. Times are integers: ticks at 60 a second, or any unit given to [method create].
    /// Both ends of a window count. An earlier `now` than the last is refused.
    ///
    /// [ForgiveJumpNode] does all this for a character body.
    ForgiveJump(Jump, JumpConfig::new(TICKS_PER_SECOND)) {
        pub copies: Copies,
    }
    settings {
        /// How long a press waits for a chance to jump.
        buffer_window: i64,
        /// How long after the ledge a jump is still allowed.
        coyote_window: i64,
        /// How long after leaving a wall a wall jump is still allowed.
        wall_window: i64,
        /// How long a polled contact is ignored after jumping from it, unless the probe first
        /// reports none.
        takeoff_guard: i64,
        /// How long, from the press, holding the button keeps the request alive.
        hold_limit: i64,
        /// How long a platform's velocity is remembered after it stops.
        velocity_linger: i64,
        /// How long before it expires a press stops waiting for a hinted landing. It must cover
        /// the gap between two asks.
        landing_margin: i64,
        /// Air jumps per landing, or [constant Forgive.UNLIMITED].
        air_jumps: i64,
        /// Wall jumps per landing, or [constant Forgive.UNLIMITED].
        wall_jumps: i64,
        /// Whether releasing the button cancels the request.
        drop_on_release: bool,
        /// Whether the request keeps ageing during a freeze.
        buffer_runs_in_freeze: bool,
        /// Whether the coyote and wall windows keep running out during a freeze.
        coyote_runs_in_freeze: bool,
        /// How far past its window a press still counts as a near miss.
        near_miss_range: i64,
        /// How many events [method take_trace] can hold, up to 65536.
        trace_capacity: i64,
        }
}
timed_methods!(ForgiveJump, Jump, JumpConfig);
ground_methods!(ForgiveJump);

#[godot_api(secondary)]
impl ForgiveJump {
    /// Records a press. [param at] never moves the clock, and may lie on either side of it.
    #[func]
    fn request(&mut self, at: i64) {
        self.core.request(at);
    }

    /// Records that the button went up.
    #[func]
    fn release(&mut self, at: i64) {
        self.core.release(at);
    }

    /// Takes the request if a jump is possible now: from the ground, coyote time, a wall or the
    /// air, in that order. Otherwise it returns null.
    #[func]
    fn try_consume(&mut self, now: i64) -> Result<Option<Gd<ForgiveJumpResult>>> {
        let result = self.core.try_consume(now)?;
        Ok(self.wrap(result))
    }

    /// What [method try_consume] would return, without spending anything.
    #[func]
    fn peek(&mut self, now: i64) -> Result<Option<Gd<ForgiveJumpResult>>> {
        let result = self.core.peek(now)?;
        Ok(self.wrap(result))
    }

    /// A whole tick in one call: [method set_grounded], [method request] if [param pressed],
    /// [method release] if [param released], and [method try_consume].
    #[func]
    fn step(
        &mut self,
        pressed: bool,
        released: bool,
        grounded: bool,
        now: i64,
    ) -> Result<Option<Gd<ForgiveJumpResult>>> {
        // Not the core's `step`, which would also overwrite the wall, the block and the hint.
        self.core.set_grounded(grounded, now)?;
        if pressed {
            self.core.request(now);
        }
        if released {
            self.core.release(now);
        }
        self.try_consume(now)
    }

    /// Reports this tick's wall probe: 0 for none, or any number that names a side.
    #[func]
    fn set_wall(&mut self, side: i64, now: i64) -> Result<()> {
        Ok(self.core.set_wall(narrow(side)?, now)?)
    }

    /// The game's own "cannot jump". While it is set, the request waits and the windows run.
    #[func]
    fn set_blocked(&mut self, blocked: bool, now: i64) -> Result<()> {
        Ok(self.core.set_blocked(blocked, now)?)
    }

    /// Hints that the body is about to land. A press then waits for the ground, and takes an air
    /// jump only if the hint is withdrawn or the press is about to expire.
    #[func]
    fn set_landing_soon(&mut self, landing_soon: bool, now: i64) -> Result<()> {
        Ok(self.core.set_landing_soon(landing_soon, now)?)
    }

    /// Sets the air jumps left, until the ground is next reported.
    #[func]
    fn set_air_jumps(&mut self, count: i64) -> Result<()> {
        narrow(count).map(|count| self.core.set_air_jumps(count))
    }

    /// Sets the wall jumps left, until the ground is next reported.
    #[func]
    fn set_wall_jumps(&mut self, count: i64) -> Result<()> {
        narrow(count).map(|count| self.core.set_wall_jumps(count))
    }

    /// Cancels the request, for one of the `REASON_*` constants of [Forgive].
    #[func]
    fn clear(&mut self, reason: i64, now: i64) -> Result<()> {
        Ok(self.core.clear(to_reason(reason)?, now)?)
    }

    /// A sentence that says why the request is waiting, or else why the latest was lost. It is
    /// empty if the latest was consumed, or there was none.
    #[func]
    fn explain(&self) -> GString {
        self.sentence(self.core.explain())
    }

    /// The state as of the last `now`, for displays: `grounded`, `blocked`, `frozen`, `wall_side`,
    /// the `air_jumps` and `wall_jumps` left, and the last instants of the request and of coyote
    /// time, `expires_at` and `coyote_ends_at`, which are null when there is none.
    #[func]
    fn get_state(&self) -> VarDictionary {
        let state = self.core.state();
        vdict! {
            "grounded" => state.grounded,
            "blocked" => state.blocked,
            "frozen" => state.frozen,
            "wall_side" => state.wall_side,
            "air_jumps" => state.air_jumps,
            "wall_jumps" => state.wall_jumps,
            "expires_at" => &or_null(state.expires_at),
            "coyote_ends_at" => &or_null(state.coyote_ends_at),
        }
    }

    /// The length of [constant Forgive.WINDOW_BUFFER] or [constant Forgive.WINDOW_COYOTE] that
    /// would have saved [param share] of the presses that needed it, or null until there is one.
    #[func]
    fn suggest_window(&self, window: i64, #[opt(default = 0.95)] share: f64) -> Result<Variant> {
        let stats = self.core.stats();
        match window {
            Forgive::WINDOW_BUFFER => timed::suggest_window(&stats.early, share),
            Forgive::WINDOW_COYOTE => timed::suggest_window(&stats.late, share),
            _ => Err(Refusal::argument(
                "window is neither WINDOW_BUFFER nor WINDOW_COYOTE".into(),
            )),
        }
    }
}

record! {
    /// A jump that the game should make now.
    ForgiveJumpResult {
        /// What it pushes off from: one of the `JUMP_*` constants of [Forgive].
        source: i64,
        /// The time since the press, in the units of the clock.
        waited: i64,
        /// [member waited] in seconds.
        waited_seconds: f64,
        /// The time since the ground or the wall was lost; 0 while touching, and for an air jump.
        late_by: i64,
        /// [member late_by] in seconds.
        late_by_seconds: f64,
        /// Whether the button is still down. If not, make a short hop.
        held: bool,
        /// The platform's velocity for a ground or coyote jump, and otherwise zero.
        platform_velocity: Vector3,
        /// [member platform_velocity] for a 2D game.
        platform_velocity_2d: Vector2,
        /// The wall's side for a wall jump, and otherwise 0.
        wall_side: i64,
    }
}

impl ForgiveJump {
    pub fn wrap(&self, result: Option<JumpResult>) -> Option<Gd<ForgiveJumpResult>> {
        let result = result?;
        Some(Gd::from_object(ForgiveJumpResult {
            waited_seconds: seconds(result.waited, self.rate()),
            late_by_seconds: seconds(result.late_by, self.rate()),
            source: result.source as i64,
            waited: result.waited,
            late_by: result.late_by,
            held: result.held,
            platform_velocity: Vector3::from_array(result.platform_velocity),
            platform_velocity_2d: flat(result.platform_velocity),
            wall_side: result.wall_side.into(),
        }))
    }
}
