//! Stuns, hit-stop and menus.

use super::{JUMPS, fgv_jump};
use crate::ffi::boundary::*;

/// The game's own "cannot jump". While it is set, the request waits and the windows run.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_set_blocked(jump: fgv_jump, blocked: Bool, now: fgv_time) -> fgv_status {
    JUMPS.call("fgv_jump_set_blocked", jump.id, |jump| {
        done(jump.set_blocked(blocked.get("blocked")?, now))
    })
}

/// For a menu or a dialogue: while it is on, presses are dropped with `FGV_CAUSE_DROPPED`, and so
/// is the request that was waiting. That includes the instant in which it goes off, so the press
/// that closes the menu does not jump.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_set_ignoring(
    jump: fgv_jump,
    ignoring: Bool,
    now: fgv_time,
) -> fgv_status {
    JUMPS.call("fgv_jump_set_ignoring", jump.id, |jump| {
        done(jump.set_ignoring(ignoring.get("ignoring")?, now))
    })
}

verbs! {
    for (jump: fgv_jump, JUMPS);
    /// Presses are still recorded.
    freeze_until fgv_jump_freeze_until;
}

/// Cancels the request, for an `FGV_REASON_*`. A press stamped after `now` is left to arrive.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_clear(
    jump: fgv_jump,
    reason: Code<crate::Reason>,
    now: fgv_time,
) -> fgv_status {
    JUMPS.call("fgv_jump_clear", jump.id, |jump| {
        done(jump.clear(reason.try_into()?, now))
    })
}
