//! Landings as events, platforms, walls and air jumps.

use super::{JUMPS, fgv_jump};
use crate::ffi::boundary::*;

/// Reports a landing, for games that have events instead of a probe. It is always believed.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_on_landed(jump: fgv_jump, now: fgv_time) -> fgv_status {
    JUMPS.call("fgv_jump_on_landed", jump.id, |jump| {
        done(jump.on_landed(now))
    })
}

/// Reports leaving the ground. Coyote time runs from `now`, unless it was spent or revoked.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_on_left_ground(jump: fgv_jump, now: fgv_time) -> fgv_status {
    JUMPS.call("fgv_jump_on_left_ground", jump.id, |jump| {
        done(jump.on_left_ground(now))
    })
}

/// Reports the velocity of the platform underfoot, which the result will carry. A landing forgets
/// the reports from before its own instant.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_set_platform_velocity(
    jump: fgv_jump,
    x: f32,
    y: f32,
    z: f32,
    now: fgv_time,
) -> fgv_status {
    JUMPS.call("fgv_jump_set_platform_velocity", jump.id, |jump| {
        done(jump.set_platform_velocity([x, y, z], now))
    })
}

/// Starts coyote time from `now` without a contact. It does nothing while grounded.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_grant(jump: fgv_jump, now: fgv_time) -> fgv_status {
    JUMPS.call("fgv_jump_grant", jump.id, |jump| done(jump.grant(now)))
}

/// Leaves the ground and the wall with no grace, as from a spring or a knockback.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_revoke(jump: fgv_jump, now: fgv_time) -> fgv_status {
    JUMPS.call("fgv_jump_revoke", jump.id, |jump| done(jump.revoke(now)))
}

/// Reports this tick's wall probe: 0 for none, or any number that names a side, such as -1 for left
/// and 1 for right. `wall_window` runs from the last tick that reported a wall.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_set_wall(jump: fgv_jump, side: i32, now: fgv_time) -> fgv_status {
    JUMPS.call("fgv_jump_set_wall", jump.id, |jump| {
        done(jump.set_wall(side, now))
    })
}

/// Hints that the body is about to land. A press then waits for the ground, and takes an air jump
/// only if the hint is withdrawn or the press is about to expire. Landing withdraws it.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_set_landing_soon(
    jump: fgv_jump,
    landing_soon: Bool,
    now: fgv_time,
) -> fgv_status {
    JUMPS.call("fgv_jump_set_landing_soon", jump.id, |jump| {
        done(jump.set_landing_soon(landing_soon.get("landing_soon")?, now))
    })
}

/// Sets the air jumps left, until the ground is next reported.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_set_air_jumps(jump: fgv_jump, count: Count) -> fgv_status {
    JUMPS.call("fgv_jump_set_air_jumps", jump.id, |jump| {
        jump.set_air_jumps(count);
        Ok(FGV_OK)
    })
}

/// Sets the wall jumps left, until the ground is next reported.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_set_wall_jumps(jump: fgv_jump, count: Count) -> fgv_status {
    JUMPS.call("fgv_jump_set_wall_jumps", jump.id, |jump| {
        jump.set_wall_jumps(count);
        Ok(FGV_OK)
    })
}
