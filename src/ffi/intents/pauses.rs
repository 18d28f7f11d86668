//! Hit-stop and menus.

use super::{INTENTS, fgv_intents};
use crate::ffi::boundary::*;

verbs! {
    for (intents: fgv_intents, INTENTS);
    /// Presses are still recorded. Timed tags are paused too.
    freeze_until fgv_intents_freeze_until;
}

/// Cancels the requests for `action`, for an `FGV_REASON_*`. A press stamped after `now` is left to
/// arrive.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_cancel(
    intents: fgv_intents,
    action: ActionId,
    reason: Code<crate::Reason>,
    now: fgv_time,
) -> fgv_status {
    INTENTS.call("fgv_intents_cancel", intents.id, |intents| {
        done(intents.cancel(action.try_into()?, reason.try_into()?, now))
    })
}

/// Cancels every request, for an `FGV_REASON_*`, and leaves the tags: for a pause menu or a pawn
/// change. A press stamped after `now` is left to arrive.
/// Patterns forget the input so far, though a charge goes on.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_clear(
    intents: fgv_intents,
    reason: Code<crate::Reason>,
    now: fgv_time,
) -> fgv_status {
    INTENTS.call("fgv_intents_clear", intents.id, |intents| {
        done(intents.clear(reason.try_into()?, now))
    })
}
