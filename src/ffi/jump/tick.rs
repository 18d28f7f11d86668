//! Each tick.

use super::{JUMPS, fgv_jump};
use crate::ffi::boundary::*;
use crate::{JumpInput, JumpResult, JumpSource, JumpState};

/// Records a press. `at` never moves the clock, and may lie on either side of it. Of two presses,
/// the one with the later stamp is kept.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_request(jump: fgv_jump, at: fgv_time) -> fgv_status {
    JUMPS.call("fgv_jump_request", jump.id, |jump| {
        jump.request(at);
        Ok(FGV_OK)
    })
}

/// Records that the button went up.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_release(jump: fgv_jump, at: fgv_time) -> fgv_status {
    JUMPS.call("fgv_jump_release", jump.id, |jump| {
        jump.release(at);
        Ok(FGV_OK)
    })
}

/// Reports the button as a level, in place of `request` and `release`. Only a change is a press or
/// a release, so a key that repeats makes no second press, and two keys are one `||`. The level is
/// part of the snapshot. It is up after `create`, and `reset` keeps it.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_set_button(jump: fgv_jump, down: Bool, at: fgv_time) -> fgv_status {
    JUMPS.call("fgv_jump_set_button", jump.id, |jump| {
        jump.set_button(down.get("down")?, at);
        Ok(FGV_OK)
    })
}

verbs! {
    for (jump: fgv_jump, JUMPS);
    set_grounded fgv_jump_set_grounded;
}

/// A jump that the game should make now.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct fgv_jump_result {
    /// The time since the press.
    pub waited: fgv_time,
    /// The time since the ground or the wall was lost; 0 while touching, and for an air jump.
    pub late_by: fgv_time,
    /// An `FGV_JUMP_*`.
    pub source: Code<JumpSource>,
    /// 1 if the button is still down. If not, make a short hop.
    pub held: Flag,
    /// The platform's velocity for a ground or coyote jump, and otherwise zero.
    pub platform_velocity: [f32; 3],
    /// The side that was reported, for a wall jump, and otherwise 0.
    pub wall_side: i32,
    pub reserved: [u32; 2],
}

impl From<JumpResult> for fgv_jump_result {
    fn from(result: JumpResult) -> Self {
        Self {
            waited: result.waited,
            late_by: result.late_by,
            source: result.source as u32,
            held: result.held.into(),
            platform_velocity: result.platform_velocity,
            wall_side: result.wall_side,
            reserved: [0; 2],
        }
    }
}

/// Takes the request if a jump is possible now: `FGV_OK` means jump, and `FGV_NONE` means do not.
/// Only the source that was used is spent. `out` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_try_consume(
    jump: fgv_jump,
    now: fgv_time,
    out: OptionalOut<fgv_jump_result>,
) -> StatusOrNone {
    JUMPS.call("fgv_jump_try_consume", jump.id, |jump| {
        out.offer(jump.try_consume(now)?)
    })
}

verbs! {
    for (jump: fgv_jump, JUMPS);
    peek fgv_jump_peek(fgv_jump_result);
}

/// One tick's facts for `fgv_jump_step`. Start from all zeros.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct fgv_jump_input {
    /// 0 or 1: the button went down in this tick.
    pub pressed: Flag,
    /// 0 or 1: the button went up in this tick. With `pressed`, that is a tap, so leave it 0 if the
    /// button went up and then down again.
    pub released: Flag,
    /// 0 or 1: the ground probe.
    pub grounded: Flag,
    /// 0 or 1: the game's own rules forbid a jump.
    pub blocked: Flag,
    /// 0 or 1: the body is about to land.
    pub landing_soon: Flag,
    /// The side of the wall being touched, or 0.
    pub wall_side: i32,
    /// The velocity of the platform underfoot.
    pub platform_velocity: [f32; 3],
    pub reserved: [u32; 3],
}

#[inline(always)]
fn read_input(pointer: &In<fgv_jump_input>) -> Result<JumpInput, Fault> {
    let input = pointer.required("input")?;
    let flags =
        input.pressed | input.released | input.grounded | input.blocked | input.landing_soon;
    if input
        .reserved
        .iter()
        .fold(flags >> 1, |all, field| all | field)
        != 0
    {
        name_fault(pointer.cast())?;
    }
    Ok(JumpInput {
        pressed: input.pressed != 0,
        released: input.released != 0,
        grounded: input.grounded != 0,
        blocked: input.blocked != 0,
        landing_soon: input.landing_soon != 0,
        wall_side: input.wall_side,
        platform_velocity: input.platform_velocity,
    })
}

#[cold]
#[inline(never)]
fn name_fault(input: In<fgv_jump_input>) -> Result<std::convert::Infallible, Fault> {
    let input = input.required("input")?;
    sized::reserved(&input.reserved)?;
    read_bool(input.pressed, "input.pressed")?;
    read_bool(input.released, "input.released")?;
    read_bool(input.grounded, "input.grounded")?;
    read_bool(input.blocked, "input.blocked")?;
    Err(Fault::NotBool("input.landing_soon"))
}

/// A whole tick in one call: records the button and the probes of `input`, then answers as
/// `fgv_jump_try_consume`. `out` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_step(
    jump: fgv_jump,
    input: In<fgv_jump_input>,
    now: fgv_time,
    out: OptionalOut<fgv_jump_result>,
) -> StatusOrNone {
    split_call!(JUMPS, "fgv_jump_step", jump.id, (input: In<fgv_jump_input>, now: fgv_time, out: OptionalOut<fgv_jump_result>), |jump| {
        if jump.has_telemetry() {
            return out.offer(jump.step(&read_input(&input)?, now)?);
        }
        // It has no capture either, so it gets a copy of the rule that tests for neither.
        out.offer(jump.rule.step(&read_input(&input)?, now, &mut ())?)
    })
}

/// A jump as of its last `now`, for displays.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct fgv_jump_state {
    /// Set by `get_state`.
    pub struct_size: u32,
    /// 1 while on the ground.
    pub grounded: Flag,
    /// 1 while a request waits.
    pub pending: Flag,
    /// 1 while coyote time runs.
    pub in_coyote: Flag,
    /// The last instant of the request, if `pending`.
    pub expires_at: fgv_time,
    /// The last instant of coyote time, if `in_coyote`.
    pub coyote_ends_at: fgv_time,
    /// The side of the wall that is touched, or was within `wall_window`; otherwise 0.
    pub wall_side: i32,
    /// The air jumps left.
    pub air_jumps: u32,
    /// The wall jumps left.
    pub wall_jumps: u32,
    /// 1 while the game has blocked jumping.
    pub blocked: Flag,
    /// 1 during a freeze.
    pub frozen: Flag,
    pub reserved: u32,
}

impl From<JumpState> for fgv_jump_state {
    fn from(state: JumpState) -> Self {
        Self {
            struct_size: 0,
            grounded: state.grounded.into(),
            pending: state.expires_at.is_some().into(),
            in_coyote: state.coyote_ends_at.is_some().into(),
            expires_at: state.expires_at.unwrap_or(0),
            coyote_ends_at: state.coyote_ends_at.unwrap_or(0),
            wall_side: state.wall_side,
            air_jumps: state.air_jumps,
            wall_jumps: state.wall_jumps,
            blocked: state.blocked.into(),
            frozen: state.frozen.into(),
            reserved: 0,
        }
    }
}

verbs! {
    for (jump: fgv_jump, JUMPS);
    get_state fgv_jump_get_state(fgv_jump_state);
}
