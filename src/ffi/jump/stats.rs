//! A jump's telemetry.

use super::{JUMPS, fgv_jump};
use crate::Error;
use crate::ffi::boundary::*;
use crate::ffi::telemetry::{fgv_stats, fgv_trace_event};

/// Copies the counters and histograms. `size` is `sizeof *out`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_get_stats(
    jump: Const<fgv_jump>,
    out: Out<fgv_stats>,
    size: size_t,
) -> fgv_status {
    JUMPS.call("fgv_jump_get_stats", jump.id, |jump| {
        sized::write(out, size, jump.stats().into())
    })
}

/// Zeroes the counters and histograms.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_reset_stats(jump: fgv_jump) -> fgv_status {
    JUMPS.call("fgv_jump_reset_stats", jump.id, |jump| {
        jump.reset_stats();
        Ok(FGV_OK)
    })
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
            FGV_WINDOW_BUFFER => &jump.stats().early,
            FGV_WINDOW_COYOTE => &jump.stats().late,
            _ => return Err(Error::Argument("window is not an FGV_WINDOW_*").into()),
        };
        out.required("out")?.offer(histogram.suggest_window(share)?)
    })
}

/// Moves up to `capacity` events out of the trace, oldest first, and writes how many to `count`.
/// The rest stay. The trace is off until the config sets `trace_capacity`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_take_trace(
    jump: fgv_jump,
    mut out: Out<fgv_trace_event>,
    capacity: size_t,
    count: Out<size_t>,
) -> fgv_status {
    JUMPS.call("fgv_jump_take_trace", jump.id, |jump| {
        out.first(capacity, count)?(jump.take_trace())
    })
}
