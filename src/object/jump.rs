//! The calls of a jump.

use super::calls::{Answer, Argument, calls};
use super::{Buffers, Calls, Common, Kind, Object};
use crate::rules::jump::JumpRule;
use crate::rules::{Rule, check_velocity};
use crate::{
    Action, FrameInputs, InputState, JumpConfig, JumpInput, JumpResult, JumpState, Reason, Result,
    Time, Why, watch,
};
use serde::{Deserialize, Serialize, Serializer};

/// A jump buffer with coyote time, wall jumps and air jumps.
///
/// Record presses with [`request`](Jump::request), report the ground, and call
/// [`try_consume`](Jump::try_consume) once a tick. Every `now` moves the clock, and an earlier one
/// than the last is refused. [`Object`] has its other methods.
pub type Jump = Object<JumpRule>;

impl Kind for JumpRule {
    fn common(config: &JumpConfig) -> Common {
        Common {
            units_per_second: config.units_per_second,
            near_miss_range: config.near_miss_range,
            trace_capacity: config.trace_capacity,
        }
    }
}

impl Buffers for JumpRule {}

calls! {
    impl Jump for JumpRule;

    #[inline(always)]
    Step: fn step_by_parts(
        &mut self, facts: [bool; 5], wall_side: i32, velocity: [f32; 3]; now: Time
    ) -> Result<Option<JumpResult>> {
        let [pressed, released, grounded, blocked, landing_soon] = facts;
        let platform_velocity = velocity;
        let input = JumpInput {
            pressed, released, grounded, blocked, landing_soon, wall_side, platform_velocity
        };
        self.rule.step(&input, now, &mut self.watcher)
    }

    /// Records a press. `at` never moves the clock, and may lie on either side of it. Of two
    /// presses, the one with the later stamp is kept.
    Request: pub fn request(&mut self; at: Time) {
        self.rule.offer(at, true, &mut self.watcher)
    }

    /// Records that the button went up.
    Release: pub fn release(&mut self; at: Time) {
        self.rule.offer(at, false, &mut self.watcher)
    }

    /// Reports the button as a level. Only a change is a [`request`](Jump::request) or a
    /// [`release`](Jump::release), so a key that repeats makes no second press. The level is part
    /// of the snapshot. It is up after `new`, and `reset` keeps it.
    SetButton: pub fn set_button(&mut self, down: bool; at: Time) {
        self.rule.set_button(down, at, &mut self.watcher)
    }

    /// Takes the request if a jump is possible now, from the ground, coyote time, a wall or the
    /// air, in that order. Only that source is spent.
    TryConsume: pub fn try_consume(&mut self; now: Time) -> Result<Option<JumpResult>> {
        self.advance(now)?;
        Ok(self.rule.consume(&mut self.watcher))
    }

    /// What [`try_consume`](Jump::try_consume) would return, without spending anything.
    Peek: pub fn peek(&mut self; now: Time) -> Result<Option<JumpResult>> {
        Ok(self.advance(now)?.peek())
    }

    /// Reports this tick's ground probe. Coyote time runs from the last tick reported true.
    SetGrounded: pub fn set_grounded(&mut self, grounded: bool; now: Time) -> Result<()> {
        self.advance(now).map(|rule| rule.poll_ground(grounded))
    }

    /// Reports a landing, which is always believed.
    OnLanded: pub fn on_landed(&mut self; now: Time) -> Result<()> {
        self.advance(now).map(|rule| rule.land())
    }

    /// Reports leaving the ground. Coyote time runs from `now`, unless it was spent or revoked.
    OnLeftGround: pub fn on_left_ground(&mut self; now: Time) -> Result<()> {
        self.advance(now).map(|rule| rule.ground.leave(now))
    }

    /// Reports this tick's wall probe: 0 for none, or any number that names a side, such as -1 for
    /// left and 1 for right. The wall window runs from the last tick that reported a wall.
    SetWall: pub fn set_wall(&mut self, side: i32; now: Time) -> Result<()> {
        self.advance(now).map(|rule| rule.poll_wall(side))
    }

    /// Reports the velocity of the platform underfoot. Each landing forgets the earlier reports.
    SetPlatformVelocity:
    pub fn set_platform_velocity(&mut self, velocity: [f32; 3]; now: Time) -> Result<()> {
        check_velocity(velocity)?;
        self.advance(now).map(|rule| rule.ground.set_velocity(velocity, now))
    }

    /// The game's own "cannot jump". While it is set, the request waits and the windows run.
    SetBlocked: pub fn set_blocked(&mut self, blocked: bool; now: Time) -> Result<()> {
        self.advance(now).map(|rule| rule.blocked = blocked)
    }

    /// Hints that the body is about to land. A press then waits for the ground, and takes an air
    /// jump only if the hint is withdrawn or the press is about to expire. Landing withdraws it.
    SetLandingSoon: pub fn set_landing_soon(&mut self, landing_soon: bool; now: Time) -> Result<()> {
        self.advance(now).map(|rule| rule.landing_soon = landing_soon)
    }

    /// Sets the air jumps left, until the ground is next reported.
    SetAirJumps: pub fn set_air_jumps(&mut self, count: u32) {
        self.rule.air_jumps = count
    }

    /// Sets the wall jumps left, until the ground is next reported.
    SetWallJumps: pub fn set_wall_jumps(&mut self, count: u32) {
        self.rule.wall_jumps = count
    }

    /// Starts coyote time from `now` without a contact. It does nothing while grounded.
    Grant: pub fn grant(&mut self; now: Time) -> Result<()> {
        self.advance(now).map(|rule| rule.ground.grant(now))
    }

    /// Leaves the ground and the wall with no grace, as from a spring or a knockback.
    Revoke: pub fn revoke(&mut self; now: Time) -> Result<()> {
        self.advance(now)?;
        self.rule.revoke(&mut self.watcher);
        Ok(())
    }

    FreezeUntil: fn freeze_for(&mut self, lasting: Time; now: Time) -> Result<()> {
        self.advance(now).map(|rule| rule.freeze_until(now.wrapping_add(lasting)))
    }

    /// Cancels the request. A press stamped after `now` is left to arrive.
    Clear: pub fn clear(&mut self, reason: Reason; now: Time) -> Result<()> {
        self.advance(now)?;
        self.rule.clear(reason, &mut self.watcher);
        Ok(())
    }

    /// Makes it as new, clock included. The settings and the telemetry stay, and so does the level
    /// of [`set_button`](Jump::set_button), so that a button which is still down makes no press.
    Reset: pub fn reset(&mut self) {
        self.start_again()
    }

    /// For a menu or a dialogue: while it is on, presses are dropped with
    /// [`Cause::Dropped`](crate::Cause::Dropped), and so is the request that was waiting. That
    /// includes the instant in which it goes off.
    SetIgnoring: pub fn set_ignoring(&mut self, ignoring: bool; now: Time) -> Result<()> {
        self.advance(now)?;
        self.rule.set_ignoring(ignoring, &mut self.watcher);
        Ok(())
    }
}

impl Jump {
    /// A whole tick: records the button and the probes of `input`, then tries to consume.
    #[inline(always)]
    pub fn step(&mut self, input: &JumpInput, now: Time) -> Result<Option<JumpResult>> {
        let facts = [
            input.pressed,
            input.released,
            input.grounded,
            input.blocked,
            input.landing_soon,
        ];
        self.step_by_parts(facts, input.wall_side, input.platform_velocity, now)
    }

    /// Records the presses and releases of `action` in one frame of a history, a client or a gate.
    /// A button that a gate says is held again after a silence is no press.
    pub fn feed_frame(&mut self, frame: &FrameInputs, action: Action, at: Time) {
        for input in frame.inputs().filter(|input| input.action == action) {
            match input.state {
                InputState::Pressed => self.request(at),
                InputState::Released => self.release(at),
                InputState::Held | InputState::Moved => {}
            }
        }
    }

    /// Hit-stop: until `thaw_at` presses are recorded, nothing is consumed and the windows are
    /// paused. The latest call sets the end, so a `thaw_at` of `now` thaws.
    /// On a clock of ticks, a call after the tick's query pauses from the next tick.
    pub fn freeze_until(&mut self, thaw_at: Time, now: Time) -> Result<()> {
        self.freeze_for(thaw_at.wrapping_sub(now), now)
    }

    /// Why the request is waiting, or else why the latest one ended unused. `None` if the latest
    /// was consumed, or there was none.
    ///
    /// The answer for an expired press gets more exact if a jump becomes possible within
    /// `near_miss_range`: `Airborne` becomes `Early`, and `by` is set.
    pub fn explain(&self) -> Option<Why> {
        watch::jump::explain(&self.rule, self.watcher.get()?)
    }

    /// The state as of the last `now`.
    pub fn state(&self) -> JumpState {
        self.rule.state()
    }
}

/// The flags of a [`JumpInput`], a bit each.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Deserialize)]
pub(crate) struct Facts(u8);

impl Argument for [bool; 5] {
    type Kept = Facts;

    fn keep(self) -> Facts {
        Facts(self.iter().rfold(0, |bits, &on| bits << 1 | u8::from(on)))
    }

    fn restore(facts: Facts) -> Result<Self> {
        Ok(std::array::from_fn(|bit| facts.0 >> bit & 1 != 0))
    }
}

impl Serialize for Facts {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if !out.is_human_readable() {
            return out.serialize_u8(self.0);
        }
        let names = ["pressed", "released", "grounded", "blocked", "landing_soon"];
        let on = (0..names.len()).filter(|bit| self.0 >> bit & 1 != 0);
        out.collect_seq(on.map(|bit| names[bit]))
    }
}
