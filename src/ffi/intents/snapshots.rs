//! Rollback.
//!
//! Save after a tick's last call, and keep the bytes with the rest of that tick's state.

use super::{INTENTS, fgv_intents};
use crate::Intents;
use crate::ffi::boundary::*;
use crate::snapshot::Snapshot;

/// Writes the state to `bytes` and its length to `size`. The same events up to the same `now` give
/// the same bytes on every platform. The config and the telemetry are not part of them.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_save(
    intents: Const<fgv_intents>,
    bytes: Out<c_void>,
    capacity: size_t,
    size: Out<size_t>,
) -> fgv_status {
    INTENTS.call("fgv_intents_save", intents.id, |intents| {
        rollback::save::<{ Intents::DRAFT }>(intents, bytes, capacity, size)
    })
}

/// Returns to a saved state, clock included. `size` is the length that `save` gave, and `flags` is
/// 0 or `FGV_LOAD_REPLAY`. Any other bytes give `FGV_ERR_MALFORMED`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_load(
    intents: fgv_intents,
    bytes: In<c_void>,
    size: size_t,
    flags: Flags,
) -> fgv_status {
    INTENTS.call("fgv_intents_load", intents.id, |intents| {
        rollback::load(intents, bytes, size, flags)
    })
}

/// The most bytes that `save` can need with the present settings.
/// It grows with `bind`, or with the first feed if nothing is bound.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_get_max_save_size(
    intents: Const<fgv_intents>,
    out: Out<size_t>,
) -> fgv_status {
    INTENTS.call("fgv_intents_get_max_save_size", intents.id, |intents| {
        out.required("out")?.set(intents.max_save_size())
    })
}

/// A checksum of the state, to compare between machines.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_get_checksum(
    intents: Const<fgv_intents>,
    out: Out<Id>,
) -> fgv_status {
    INTENTS.call("fgv_intents_get_checksum", intents.id, |intents| {
        out.required("out")?.set(intents.checksum())
    })
}

/// A checksum of the settings that affect decisions, to compare between machines.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_get_config_checksum(
    intents: Const<fgv_intents>,
    out: Out<Id>,
) -> fgv_status {
    INTENTS.call("fgv_intents_get_config_checksum", intents.id, |intents| {
        out.required("out")?.set(intents.config_checksum())
    })
}
