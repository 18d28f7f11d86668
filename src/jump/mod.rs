//! The jump: one request, a ground contact and a wall contact behind one decision.
//!
//! - A press becomes the *request* when the clock reaches its stamp. A newer press replaces it.
//! - A *source* is what a jump pushes off from: the ground, coyote time, a wall or the air.
//! - The game *asks* with `try_consume`. If a source is there, the request is *consumed* and that
//!   source alone is spent.

mod button;
mod calls;
mod config;
mod decision;
mod dump;
mod explain;
mod filter;
mod long_frames;
mod records;
mod state;

pub use config::JumpConfig;
pub use records::{JumpInput, JumpResult, JumpSource, JumpState};

use crate::capture::{Captured, Float, Packed, Setup, Tape, capture_methods};
use crate::coyote::check_velocity;
use crate::settings::Ranges;
use crate::snapshot::{Snapshot, rollback_methods};
use crate::telemetry::{Telemetry, loss_methods, telemetry_methods};
use crate::timing::check_same_rate;
use crate::{Result, Time};
use calls::Call;
use state::State;

/// How many changes to the telemetry a rollback can undo.
const JOURNAL_CAPACITY: usize = 128;

/// A jump buffer with coyote time, wall jumps and air jumps.
///
/// Record presses with [`request`](Self::request), report the ground, and ask
/// [`try_consume`](Self::try_consume) once a tick. Every `now` moves the clock, and an earlier one
/// than the last is refused.
// In this order, what every tick reads lies in a few adjacent cache lines.
#[derive(Debug)]
#[repr(C)]
pub struct Jump {
    config: JumpConfig,
    tape: Tape<Call>,
    state: State,
    telemetry: Telemetry,
}

impl Jump {
    /// A jump that is airborne, with all its air and wall jumps.
    pub fn new(config: JumpConfig) -> Result<Self> {
        let mut jump = Self {
            config,
            tape: Tape::default(),
            state: State::new(&config),
            telemetry: Telemetry::new(JOURNAL_CAPACITY)?,
        };
        jump.configure(config)?;
        Ok(jump)
    }

    /// The settings in force.
    pub fn config(&self) -> JumpConfig {
        self.config
    }

    /// Retunes it while it runs. The request and coyote time follow the new windows. A higher
    /// count of jumps gives the extra ones at once, and a lower one caps those that are left.
    pub fn configure(&mut self, config: JumpConfig) -> Result<()> {
        config.check_ranges()?;
        check_same_rate(config.units_per_second, self.config.units_per_second)?;
        self.telemetry.configure(
            config.units_per_second,
            config.near_miss_range,
            config.trace_capacity,
        )?;
        let state = &mut self.state;
        for (left, old, new) in [
            (
                &mut state.air_jumps,
                self.config.air_jumps,
                config.air_jumps,
            ),
            (
                &mut state.wall_jumps,
                self.config.wall_jumps,
                config.wall_jumps,
            ),
        ] {
            if new == JumpConfig::UNLIMITED && new != old {
                *left = new;
            } else if new > old {
                *left = left.saturating_add(new - old);
            } else if new < old {
                *left = new.min(*left);
            }
        }
        self.config = config;
        self.end_lapsed(self.now());
        self.capture_setup(Setup::Configure {
            settings: Packed::new(config).bytes(),
        });
        Ok(())
    }

    /// Makes it as new, clock included. The settings and the telemetry stay, and so does the level
    /// of [`set_button`](Self::set_button), so that a button which is still down makes no press.
    pub fn reset(&mut self) {
        self.telemetry.reset(self.subject());
        self.state = State {
            button: self.state.button,
            filter: self.state.filter.after_reset(self.now()),
            ..State::new(&self.config)
        };
        self.capture(Call::Reset, None);
    }

    /// Reports this tick's ground probe. Coyote time runs from the last tick reported true.
    #[inline]
    pub fn set_grounded(&mut self, grounded: bool, now: Time) -> Result<()> {
        self.advance(now)?;
        self.poll_ground(grounded, now);
        self.capture(Call::SetGrounded { grounded }, now);
        Ok(())
    }

    /// Reports a landing, which is always believed.
    pub fn on_landed(&mut self, now: Time) -> Result<()> {
        self.advance(now)?;
        self.state.ground.land(now);
        self.refill();
        self.capture(Call::OnLanded, now);
        Ok(())
    }

    /// Reports leaving the ground. Coyote time runs from `now`, unless it was spent or revoked.
    pub fn on_left_ground(&mut self, now: Time) -> Result<()> {
        self.advance(now)?;
        self.state.ground.leave(now);
        self.capture(Call::OnLeftGround, now);
        Ok(())
    }

    /// Reports this tick's wall probe: 0 for none, or any number that names a side, such as -1 for
    /// left and 1 for right. The wall window runs from the last tick that reported a wall.
    pub fn set_wall(&mut self, side: i32, now: Time) -> Result<()> {
        self.advance(now)?;
        self.poll_wall(side, now);
        self.capture(Call::SetWall { side }, now);
        Ok(())
    }

    /// Reports the velocity of the platform underfoot. Each landing forgets the earlier reports.
    pub fn set_platform_velocity(&mut self, velocity: [f32; 3], now: Time) -> Result<()> {
        check_velocity(velocity)?;
        self.advance(now)?;
        self.state.ground.set_velocity(velocity, now);
        self.capture(
            Call::SetPlatformVelocity {
                velocity: velocity.map(Float::from),
            },
            now,
        );
        Ok(())
    }

    /// The game's own "cannot jump". While it is set, the request waits and the windows run.
    pub fn set_blocked(&mut self, blocked: bool, now: Time) -> Result<()> {
        self.advance(now)?;
        self.state.blocked = blocked;
        self.capture(Call::SetBlocked { blocked }, now);
        Ok(())
    }

    /// Hints that the body is about to land. A press then waits for the ground, and takes an air
    /// jump only if the hint is withdrawn or the press is about to expire. Landing withdraws it.
    pub fn set_landing_soon(&mut self, landing_soon: bool, now: Time) -> Result<()> {
        self.advance(now)?;
        self.state.landing_soon = landing_soon;
        self.capture(Call::SetLandingSoon { landing_soon }, now);
        Ok(())
    }

    /// Sets the air jumps left, until the ground is next reported.
    pub fn set_air_jumps(&mut self, count: u32) {
        self.state.air_jumps = count;
        self.capture(Call::SetAirJumps { count }, None);
    }

    /// Sets the wall jumps left, until the ground is next reported.
    pub fn set_wall_jumps(&mut self, count: u32) {
        self.state.wall_jumps = count;
        self.capture(Call::SetWallJumps { count }, None);
    }

    /// Starts coyote time from `now` without a contact. It does nothing while grounded.
    pub fn grant(&mut self, now: Time) -> Result<()> {
        self.advance(now)?;
        self.state.ground.grant(now);
        self.capture(Call::Grant, now);
        Ok(())
    }

    /// Leaves the ground and the wall with no grace, as from a spring or a knockback.
    pub fn revoke(&mut self, now: Time) -> Result<()> {
        self.advance(now)?;
        let Self { state, config, .. } = self;
        if state.ground.contact.is_usable(now, config.coyote_window)
            || state.wall.is_usable(now, config.wall_window)
        {
            self.telemetry.revoked(now);
        }
        self.state.ground.spend(now);
        self.state.wall.spend(now);
        self.state.wall_side = 0;
        self.capture(Call::Revoke, now);
        Ok(())
    }

    /// Hit-stop: until `thaw_at` presses are recorded, nothing is consumed and the windows are
    /// paused. The latest call sets the end, so a `thaw_at` of `now` thaws.
    /// On a clock of ticks, a call after the tick's query pauses from the next tick.
    pub fn freeze_until(&mut self, thaw_at: Time, now: Time) -> Result<()> {
        self.advance(now)?;
        let State { clock, frame, .. } = &mut self.state;
        clock.freeze_until(thaw_at, frame.has_run(clock, self.config.units_per_second));
        self.capture(
            Call::FreezeUntil {
                lasting: thaw_at.wrapping_sub(now),
            },
            now,
        );
        Ok(())
    }

    /// A whole tick: records the button and the probes of `input`, then tries to consume.
    #[inline(always)]
    pub fn step(&mut self, input: &JumpInput, now: Time) -> Result<Option<JumpResult>> {
        check_velocity(input.platform_velocity)?;
        self.advance(now)?;
        if input.pressed {
            self.offer(now, true);
        }
        if input.released {
            self.offer(now, false);
        }
        self.state.blocked = input.blocked;
        self.state.landing_soon = input.landing_soon;
        self.poll_ground(input.grounded, now);
        self.poll_wall(input.wall_side, now);
        self.state.ground.set_velocity(input.platform_velocity, now);
        let result = self.consume(now);
        self.capture_tick(|| Call::step(input).gave(&result), now);
        Ok(result)
    }

    /// The state as of the last `now`.
    pub fn state(&self) -> JumpState {
        let Self { state, config, .. } = self;
        let (clock, ground) = (&state.clock, &state.ground.contact);
        let near_wall = state.wall.is_usable(clock.now(), config.wall_window);
        JumpState {
            grounded: ground.touching(),
            expires_at: state
                .request
                .map(|press| press.expires_at(clock, config.lifetime())),
            coyote_ends_at: ground.grace_ends_at(
                clock,
                config.coyote_window,
                config.coyote_runs_in_freeze,
            ),
            wall_side: if near_wall { state.wall_side } else { 0 },
            air_jumps: state.air_jumps,
            wall_jumps: state.wall_jumps,
            blocked: state.blocked,
            frozen: clock.frozen(),
        }
    }

    telemetry_methods!();
    loss_methods!();
    rollback_methods!();
    capture_methods!();

    #[inline]
    fn poll_ground(&mut self, grounded: bool, now: Time) {
        if self
            .state
            .ground
            .poll(grounded, now, self.config.takeoff_guard)
        {
            self.refill();
        }
    }

    #[inline]
    fn refill(&mut self) {
        self.state.air_jumps = self.config.air_jumps;
        self.state.wall_jumps = self.config.wall_jumps;
        self.state.landing_soon = false;
    }

    #[inline]
    fn poll_wall(&mut self, side: i32, now: Time) {
        let state = &mut self.state;
        if side == 0 {
            state.wall.lose();
            return;
        }
        // A wall jump guards against its own wall alone. A revoke leaves no side, and guards all.
        let is_other_wall = side != state.wall_side && state.wall_side != 0;
        if is_other_wall || state.wall.believes_probe(now, self.config.takeoff_guard) {
            state.wall.touch(now);
            state.wall_side = side;
        }
    }
}
