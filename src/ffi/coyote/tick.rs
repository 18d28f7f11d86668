//! Each tick.

use super::{COYOTES, fgv_coyote};
use crate::ffi::boundary::*;
use crate::{CoyoteResult, CoyoteState};

/// Reports this tick's ground probe. Coyote time runs from the last tick reported true. Just after
/// a take-off, true is ignored: see `takeoff_guard`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_coyote_set_grounded(
    coyote: fgv_coyote,
    grounded: Bool,
    now: fgv_time,
) -> fgv_status {
    COYOTES.call("fgv_coyote_set_grounded", coyote.id, |coyote| {
        done(coyote.set_grounded(grounded.get("grounded")?, now))
    })
}

/// Reports a landing, for games that have events instead of a probe. It is always believed.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_coyote_on_landed(coyote: fgv_coyote, now: fgv_time) -> fgv_status {
    COYOTES.call("fgv_coyote_on_landed", coyote.id, |coyote| {
        done(coyote.on_landed(now))
    })
}

/// Reports leaving the ground. Coyote time runs from `now`, unless it was spent or revoked.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_coyote_on_left_ground(coyote: fgv_coyote, now: fgv_time) -> fgv_status {
    COYOTES.call("fgv_coyote_on_left_ground", coyote.id, |coyote| {
        done(coyote.on_left_ground(now))
    })
}

/// Reports the velocity of the platform underfoot, which the result will carry. A landing forgets
/// the reports from before its own instant.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_coyote_set_platform_velocity(
    coyote: fgv_coyote,
    x: f32,
    y: f32,
    z: f32,
    now: fgv_time,
) -> fgv_status {
    COYOTES.call("fgv_coyote_set_platform_velocity", coyote.id, |coyote| {
        done(coyote.set_platform_velocity([x, y, z], now))
    })
}

/// Starts coyote time from `now` without a contact. It does nothing while grounded.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_coyote_grant(coyote: fgv_coyote, now: fgv_time) -> fgv_status {
    COYOTES.call("fgv_coyote_grant", coyote.id, |coyote| {
        done(coyote.grant(now))
    })
}

/// Leaves the ground with no grace, as from a spring or a knockback.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_coyote_revoke(coyote: fgv_coyote, now: fgv_time) -> fgv_status {
    COYOTES.call("fgv_coyote_revoke", coyote.id, |coyote| {
        done(coyote.revoke(now))
    })
}

/// What `fgv_coyote_try_consume` allowed.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct fgv_coyote_result {
    /// The time since the contact was lost; 0 while it holds.
    pub late_by: fgv_time,
    /// 1 if the contact still held, so that no grace was needed.
    pub grounded: Flag,
    /// The velocity of the platform, or zero.
    pub platform_velocity: [f32; 3],
    pub reserved: [u32; 2],
}

impl From<CoyoteResult> for fgv_coyote_result {
    fn from(result: CoyoteResult) -> Self {
        Self {
            late_by: result.late_by,
            grounded: result.grounded.into(),
            platform_velocity: result.platform_velocity,
            reserved: [0; 2],
        }
    }
}

/// Spends the contact or its grace: `FGV_OK` if either held, and otherwise `FGV_NONE`. Spending
/// counts as leaving the ground. `out` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_coyote_try_consume(
    coyote: fgv_coyote,
    now: fgv_time,
    out: OptionalOut<fgv_coyote_result>,
) -> StatusOrNone {
    COYOTES.call("fgv_coyote_try_consume", coyote.id, |coyote| {
        out.offer(coyote.try_consume(now)?)
    })
}

/// What `fgv_coyote_try_consume` would answer, without spending anything. `out` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_coyote_peek(
    coyote: fgv_coyote,
    now: fgv_time,
    out: OptionalOut<fgv_coyote_result>,
) -> StatusOrNone {
    COYOTES.call("fgv_coyote_peek", coyote.id, |coyote| {
        out.offer(coyote.peek(now)?)
    })
}

/// Hit-stop: until `thaw_at` nothing is consumed and the grace is paused. The latest call sets the
/// end, so a `thaw_at` of `now` thaws. On a clock of ticks, a call after the tick's probe or
/// `try_consume` pauses from the next tick.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_coyote_freeze_until(
    coyote: fgv_coyote,
    thaw_at: fgv_time,
    now: fgv_time,
) -> fgv_status {
    COYOTES.call("fgv_coyote_freeze_until", coyote.id, |coyote| {
        done(coyote.freeze_until(thaw_at, now))
    })
}

/// A coyote tracker as of its last `now`, for displays.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct fgv_coyote_state {
    /// Set by `get_state`.
    pub struct_size: u32,
    /// 1 while on the ground.
    pub grounded: Flag,
    /// 1 while coyote time runs.
    pub in_coyote: Flag,
    /// 1 during a freeze.
    pub frozen: Flag,
    /// The last instant of coyote time, if `in_coyote`.
    pub coyote_ends_at: fgv_time,
}

impl From<CoyoteState> for fgv_coyote_state {
    fn from(state: CoyoteState) -> Self {
        Self {
            struct_size: 0,
            grounded: state.grounded.into(),
            in_coyote: state.coyote_ends_at.is_some().into(),
            frozen: state.frozen.into(),
            coyote_ends_at: state.coyote_ends_at.unwrap_or(0),
        }
    }
}

/// Copies the state as of the last `now`. `size` is `sizeof *out`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_coyote_get_state(
    coyote: Const<fgv_coyote>,
    out: Out<fgv_coyote_state>,
    size: size_t,
) -> fgv_status {
    COYOTES.call("fgv_coyote_get_state", coyote.id, |coyote| {
        sized::write(out, size, coyote.state().into())
    })
}
