//! Rollback.
//!
//! Save after a tick's last call, and keep the bytes with the rest of that tick's state.

use super::{COYOTES, fgv_coyote};
use crate::Coyote;
use crate::ffi::boundary::*;
use crate::snapshot::Snapshot;

/// Writes the state to `bytes` and its length to `size`. The same events up to the same `now` give
/// the same bytes on every platform. The config and the telemetry are not part of them.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_coyote_save(
    coyote: Const<fgv_coyote>,
    bytes: Out<c_void>,
    capacity: size_t,
    size: Out<size_t>,
) -> fgv_status {
    COYOTES.call("fgv_coyote_save", coyote.id, |coyote| {
        rollback::save::<{ Coyote::DRAFT }>(coyote, bytes, capacity, size)
    })
}

/// Returns to a saved state, clock included. `size` is the length that `save` gave, and `flags` is
/// 0 or `FGV_LOAD_REPLAY`. Any other bytes give `FGV_ERR_MALFORMED`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_coyote_load(
    coyote: fgv_coyote,
    bytes: In<c_void>,
    size: size_t,
    flags: Flags,
) -> fgv_status {
    COYOTES.call("fgv_coyote_load", coyote.id, |coyote| {
        rollback::load(coyote, bytes, size, flags)
    })
}

/// The most bytes that `save` can need with the present settings.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_coyote_get_max_save_size(
    coyote: Const<fgv_coyote>,
    out: Out<size_t>,
) -> fgv_status {
    COYOTES.call("fgv_coyote_get_max_save_size", coyote.id, |coyote| {
        out.required("out")?.set(coyote.max_save_size())
    })
}

/// A checksum of the state, to compare between machines.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_coyote_get_checksum(coyote: Const<fgv_coyote>, out: Out<Id>) -> fgv_status {
    COYOTES.call("fgv_coyote_get_checksum", coyote.id, |coyote| {
        out.required("out")?.set(coyote.checksum())
    })
}

/// A checksum of the settings that affect decisions, to compare between machines.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_coyote_get_config_checksum(
    coyote: Const<fgv_coyote>,
    out: Out<Id>,
) -> fgv_status {
    COYOTES.call("fgv_coyote_get_config_checksum", coyote.id, |coyote| {
        out.required("out")?.set(coyote.config_checksum())
    })
}
