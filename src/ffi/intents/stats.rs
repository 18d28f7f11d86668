//! An intent buffer's telemetry, in the same records as a jump's.

use super::{INTENTS, fgv_intents};
use crate::ffi::boundary::*;
use crate::ffi::telemetry::{fgv_stats, fgv_trace_event};

verbs! {
    for (intents: fgv_intents, INTENTS);
    get_stats fgv_intents_get_stats;
    reset_stats fgv_intents_reset_stats;
    suggest_window fgv_intents_suggest_window(early);
    take_trace fgv_intents_take_trace;
}
