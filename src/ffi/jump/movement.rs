//! Landings as events, platforms, walls and air jumps.

use super::{JUMPS, fgv_jump};
use crate::ffi::boundary::*;

verbs! {
    for (jump: fgv_jump, JUMPS);
    on_landed fgv_jump_on_landed;
    on_left_ground fgv_jump_on_left_ground;
    set_platform_velocity fgv_jump_set_platform_velocity;
    grant fgv_jump_grant;
    revoke fgv_jump_revoke;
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
