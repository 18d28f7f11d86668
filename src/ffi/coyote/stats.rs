//! A tracker's telemetry, in the same records as a jump's.

use super::{COYOTES, fgv_coyote};
use crate::ffi::boundary::*;
use crate::ffi::telemetry::{fgv_stats, fgv_trace_event};

/// Copies the counters and histograms. `size` is `sizeof *out`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_coyote_get_stats(
    coyote: Const<fgv_coyote>,
    out: Out<fgv_stats>,
    size: size_t,
) -> fgv_status {
    COYOTES.call("fgv_coyote_get_stats", coyote.id, |coyote| {
        sized::write(out, size, coyote.stats().into())
    })
}

/// Zeroes the counters and histograms.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_coyote_reset_stats(coyote: fgv_coyote) -> fgv_status {
    COYOTES.call("fgv_coyote_reset_stats", coyote.id, |coyote| {
        coyote.reset_stats();
        Ok(FGV_OK)
    })
}

/// The smallest window that would have saved `share` (above 0, up to 1) of the late presses, near
/// misses included. `FGV_NONE` until there is one.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_coyote_suggest_window(
    coyote: Const<fgv_coyote>,
    share: f64,
    out: Out<fgv_time>,
) -> StatusOrNone {
    COYOTES.call("fgv_coyote_suggest_window", coyote.id, |coyote| {
        out.required("out")?
            .offer(coyote.stats().late.suggest_window(share)?)
    })
}

/// Moves up to `capacity` events out of the trace, oldest first, and writes how many to `count`.
/// The rest stay. The trace is off until the config sets `trace_capacity`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_coyote_take_trace(
    coyote: fgv_coyote,
    mut out: Out<fgv_trace_event>,
    capacity: size_t,
    count: Out<size_t>,
) -> fgv_status {
    COYOTES.call("fgv_coyote_take_trace", coyote.id, |coyote| {
        out.first(capacity, count)?(coyote.take_trace())
    })
}
