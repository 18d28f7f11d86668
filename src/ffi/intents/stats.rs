//! An intent buffer's telemetry, in the same records as a jump's.

use super::{INTENTS, fgv_intents};
use crate::ffi::boundary::*;
use crate::ffi::telemetry::{fgv_stats, fgv_trace_event};

/// Copies the counters and histograms. `size` is `sizeof *out`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_get_stats(
    intents: Const<fgv_intents>,
    out: Out<fgv_stats>,
    size: size_t,
) -> fgv_status {
    INTENTS.call("fgv_intents_get_stats", intents.id, |intents| {
        sized::write(out, size, intents.stats().into())
    })
}

/// Zeroes the counters and histograms.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_reset_stats(intents: fgv_intents) -> fgv_status {
    INTENTS.call("fgv_intents_reset_stats", intents.id, |intents| {
        intents.reset_stats();
        Ok(FGV_OK)
    })
}

/// The smallest window that would have saved `share` (above 0, up to 1) of the early presses, near
/// misses included. `FGV_NONE` until there is one.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_suggest_window(
    intents: Const<fgv_intents>,
    share: f64,
    out: Out<fgv_time>,
) -> StatusOrNone {
    INTENTS.call("fgv_intents_suggest_window", intents.id, |intents| {
        out.required("out")?
            .offer(intents.stats().early.suggest_window(share)?)
    })
}

/// Moves up to `capacity` events out of the trace, oldest first, and writes how many to `count`.
/// The rest stay. The trace is off until the config sets `trace_capacity`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_take_trace(
    intents: fgv_intents,
    mut out: Out<fgv_trace_event>,
    capacity: size_t,
    count: Out<size_t>,
) -> fgv_status {
    INTENTS.call("fgv_intents_take_trace", intents.id, |intents| {
        out.first(capacity, count)?(intents.take_trace())
    })
}
