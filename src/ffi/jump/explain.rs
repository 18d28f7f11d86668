//! Why a press was lost.
//!
//! `explain` answers in the running game. A *capture* answers afterwards: it is the latest calls on
//! the jump, saved as a `.fgvc` file that the `forgive` command reads without your game.

use super::{JUMPS, fgv_jump};
use crate::ffi::boundary::*;
use crate::ffi::causes::{self, fgv_why};

/// Why the request is waiting, or else why the latest one ended unused. `size` is `sizeof *out`. It
/// gives `FGV_NONE` if the latest was consumed or there was none, and changes nothing. The answer
/// for an expired press gets more exact if its chance comes within `near_miss_range`:
/// `FGV_CAUSE_AIRBORNE` becomes `FGV_CAUSE_EARLY`, and `by` is set.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_explain(
    jump: Const<fgv_jump>,
    out: Out<fgv_why>,
    size: size_t,
) -> StatusOrNone {
    JUMPS.call("fgv_jump_explain", jump.id, |jump| {
        causes::offer(out, size, jump.explain())
    })
}

/// Writes `why` to `text` as English, such as "The press came 2 ticks after coyote time." It is cut
/// to fit `capacity` bytes, and always has a terminator.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_describe(
    jump: Const<fgv_jump>,
    why: In<fgv_why>,
    text: Out<c_char>,
    capacity: size_t,
) -> fgv_status {
    JUMPS.call("fgv_jump_describe", jump.id, |jump| {
        let why = causes::read(why, false)?;
        causes::write(&jump.describe(why), text, capacity)
    })
}

/// Keeps the latest `capacity` lost presses from now on, for `fgv_jump_take_loss`. That is at most
/// 1024. It drops what was kept before, and a `capacity` of 0 stops.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_keep_losses(jump: fgv_jump, capacity: size_t) -> fgv_status {
    JUMPS.call("fgv_jump_keep_losses", jump.id, |jump| {
        done(jump.keep_losses(capacity))
    })
}

/// Takes the oldest lost press whose cause is final, or gives `FGV_NONE`. For one that expired,
/// that is up to `near_miss_range` later. A replay that loses the same press does not give it
/// again. `size` is `sizeof *out`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_take_loss(
    jump: fgv_jump,
    out: Out<fgv_why>,
    size: size_t,
) -> StatusOrNone {
    JUMPS.call("fgv_jump_take_loss", jump.id, |jump| {
        causes::take(out, size, || {
            Ok(jump.take_losses().next().map(|loss| loss.why))
        })
    })
}

/// Keeps the latest calls from now on, in `capacity` bytes that it takes now. 128 KiB hold over ten
/// minutes of ordinary play. `capacity` is at most 64 MiB, and at least twice what the settings and
/// the state take. It drops what was kept before, and a `capacity` of 0 stops.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_start_capture(jump: fgv_jump, capacity: size_t) -> fgv_status {
    JUMPS.call("fgv_jump_start_capture", jump.id, |jump| {
        done(jump.start_capture(capacity))
    })
}

/// Writes a whole `.fgvc` file to `bytes`, and its length to `size`. Ask for the length first with
/// a `capacity` of 0. Capturing goes on. It is an error if no capture is running.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_save_capture(
    jump: Const<fgv_jump>,
    bytes: Out<c_void>,
    capacity: size_t,
    size: Out<size_t>,
) -> fgv_status {
    JUMPS.call("fgv_jump_save_capture", jump.id, |jump| {
        rollback::save_capture(jump, bytes, capacity, size)
    })
}
