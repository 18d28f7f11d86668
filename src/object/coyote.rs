//! The calls of a coyote tracker.

use super::calls::{Answer, Argument, calls};
use super::{Calls, Common, Kind, Object};
use crate::rules::coyote::CoyoteRule;
use crate::rules::{Rule, check_velocity};
use crate::{Action, CoyoteConfig, CoyoteResult, CoyoteState, Result, Time, Why};

/// Grace after losing a contact, for any use: a jump, a dash, a wall.
///
/// Report the contact either each tick with [`set_grounded`](Coyote::set_grounded), or as events
/// with [`on_landed`](Coyote::on_landed) and [`on_left_ground`](Coyote::on_left_ground). Every `now`
/// moves the clock, and an earlier one than the last is refused. [`Object`] has its other methods.
pub type Coyote = Object<CoyoteRule>;

impl Kind for CoyoteRule {
    fn common(config: &CoyoteConfig) -> Common {
        Common {
            units_per_second: config.units_per_second,
            near_miss_range: config.near_miss_range,
            trace_capacity: config.trace_capacity,
        }
    }
}

calls! {
    impl Coyote for CoyoteRule;

    /// Spends the contact or its grace, if either holds. That counts as leaving the ground.
    TryConsume: pub fn try_consume(&mut self; now: Time) -> Result<Option<CoyoteResult>> {
        self.advance(now)?;
        Ok(self.rule.consume(&mut self.watcher))
    }

    /// What [`try_consume`](Coyote::try_consume) would return, without spending anything.
    Peek: pub fn peek(&mut self; now: Time) -> Result<Option<CoyoteResult>> {
        Ok(self.advance(now)?.decide().ok())
    }

    /// Reports this tick's probe. The grace runs from the last tick reported true.
    SetGrounded: pub fn set_grounded(&mut self, grounded: bool; now: Time) -> Result<()> {
        self.advance(now).map(|rule| rule.poll_ground(grounded))
    }

    /// Reports a landing, which is always believed.
    OnLanded: pub fn on_landed(&mut self; now: Time) -> Result<()> {
        self.advance(now).map(|rule| rule.ground.land(now))
    }

    /// Reports the loss of contact. The grace runs from `now`, unless it was spent or revoked.
    OnLeftGround: pub fn on_left_ground(&mut self; now: Time) -> Result<()> {
        self.advance(now).map(|rule| rule.ground.leave(now))
    }

    /// Reports the velocity of the platform underfoot. Each landing forgets the earlier reports.
    SetPlatformVelocity:
    pub fn set_platform_velocity(&mut self, velocity: [f32; 3]; now: Time) -> Result<()> {
        check_velocity(velocity)?;
        self.advance(now).map(|rule| rule.ground.set_velocity(velocity, now))
    }

    /// Starts the grace from `now` without a contact. It does nothing while grounded.
    Grant: pub fn grant(&mut self; now: Time) -> Result<()> {
        self.advance(now).map(|rule| rule.ground.grant(now))
    }

    /// Leaves the ground with no grace, as from a spring or a knockback.
    Revoke: pub fn revoke(&mut self; now: Time) -> Result<()> {
        self.advance(now)?;
        self.rule.revoke(&mut self.watcher);
        Ok(())
    }

    FreezeUntil: fn freeze_for(&mut self, lasting: Time; now: Time) -> Result<()> {
        self.advance(now).map(|rule| rule.freeze_until(now.wrapping_add(lasting)))
    }

    /// Makes it as new, clock included. The settings and the telemetry stay.
    Reset: pub fn reset(&mut self) {
        self.start_again()
    }
}

impl Coyote {
    /// Hit-stop: until `thaw_at` nothing is consumed and the grace is paused. The latest call sets
    /// the end, so a `thaw_at` of `now` thaws. On a clock of ticks, a call after the tick's probe
    /// or query pauses from the next tick.
    pub fn freeze_until(&mut self, thaw_at: Time, now: Time) -> Result<()> {
        self.freeze_for(thaw_at.wrapping_sub(now), now)
    }

    /// Why the latest [`try_consume`](Coyote::try_consume) was refused. `None` if it was allowed, or
    /// there was none.
    pub fn explain(&self) -> Option<Why> {
        self.watcher.get()?.last_loss(Action(0))
    }

    /// The state as of the last `now`.
    pub fn state(&self) -> CoyoteState {
        self.rule.state()
    }
}
