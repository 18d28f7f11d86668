//! Why a press was lost.
//!
//! `explain` answers in the running game. A *capture* answers afterwards: it is the latest calls on
//! the jump, saved as a `.fgvc` file that the `forgive` command reads without your game.

use super::{JUMPS, fgv_jump};
use crate::ffi::boundary::*;
use crate::ffi::causes::{self, fgv_why};
use crate::ffi::playtest::{PLAYTESTS, fgv_playtest};

/// Why the request is waiting, or else why the latest one ended unused. `size` is `sizeof *out`. It
/// gives `FGV_NONE` if the latest was consumed or there was none, and changes nothing. The answer
/// for an expired press gets more exact if a jump becomes possible within `near_miss_range`:
/// `FGV_CAUSE_AIRBORNE` becomes `FGV_CAUSE_EARLY`, and `by` is set.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_explain(
    jump: Const<fgv_jump>,
    out: Out<fgv_why>,
    size: size_t,
) -> StatusOrNone {
    JUMPS.call("fgv_jump_explain", jump.id, |jump| {
        causes::offer(out, size, jump.watched()?.explain())
    })
}

verbs! {
    for (jump: fgv_jump, JUMPS);
    describe fgv_jump_describe(has_actions = false);
    keep_losses fgv_jump_keep_losses;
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
            Ok(jump.watched()?.take_losses().next().map(|loss| loss.why))
        })
    })
}

verbs! {
    for (jump: fgv_jump, JUMPS);
    /// 128 KiB hold over ten minutes of ordinary play.
    start_capture fgv_jump_start_capture;
    join_playtest fgv_jump_join_playtest;
    save_capture fgv_jump_save_capture;
}
