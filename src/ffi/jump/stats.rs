//! A jump's telemetry.

use super::{JUMPS, fgv_jump};
use crate::Error;
use crate::ffi::boundary::*;
use crate::ffi::telemetry::{fgv_stats, fgv_trace_event};

verbs! {
    for (jump: fgv_jump, JUMPS);
    get_stats fgv_jump_get_stats;
    reset_stats fgv_jump_reset_stats;
}

/// Which window `fgv_jump_suggest_window` is about: `buffer_window`.
pub const FGV_WINDOW_BUFFER: Code<crate::Window> = 1;
/// `coyote_window`.
pub const FGV_WINDOW_COYOTE: Code<crate::Window> = 2;

/// The smallest `window` (an `FGV_WINDOW_*`) that would have saved `share` (above 0, up to 1) of
/// the early or the late presses, near misses included. `FGV_NONE` until there is one.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_suggest_window(
    jump: Const<fgv_jump>,
    window: Code<crate::Window>,
    share: f64,
    out: Out<fgv_time>,
) -> StatusOrNone {
    JUMPS.call("fgv_jump_suggest_window", jump.id, |jump| {
        let histogram = match window {
            FGV_WINDOW_BUFFER => &jump.watched()?.stats().early,
            FGV_WINDOW_COYOTE => &jump.watched()?.stats().late,
            _ => return Err(Error::Argument("window is not an FGV_WINDOW_*").into()),
        };
        out.required("out")?.offer(histogram.suggest_window(share)?)
    })
}

verbs! {
    for (jump: fgv_jump, JUMPS);
    take_trace fgv_jump_take_trace;
}
