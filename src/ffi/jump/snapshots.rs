//! Rollback.
//!
//! Save after a tick's last call, and keep the bytes with the rest of that tick's state.

use super::{JUMPS, fgv_jump};
use crate::Jump;
use crate::ffi::boundary::*;
use crate::snapshot::Snapshot;

/// Writes the state to `bytes` and its length to `size`. The same events up to the same `now` give
/// the same bytes on every platform. The config and the telemetry are not part of them.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_save(
    jump: Const<fgv_jump>,
    bytes: Out<c_void>,
    capacity: size_t,
    size: Out<size_t>,
) -> fgv_status {
    JUMPS.call("fgv_jump_save", jump.id, |jump| {
        rollback::save::<{ Jump::DRAFT }>(jump, bytes, capacity, size)
    })
}

/// Returns to a saved state, clock included. `size` is the length that `save` gave, and `flags` is
/// 0 or `FGV_LOAD_REPLAY`. Any other bytes give `FGV_ERR_MALFORMED`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_load(
    jump: fgv_jump,
    bytes: In<c_void>,
    size: size_t,
    flags: Flags,
) -> fgv_status {
    JUMPS.call("fgv_jump_load", jump.id, |jump| {
        rollback::load(jump, bytes, size, flags)
    })
}

/// The most bytes that `save` can need with the present settings.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_get_max_save_size(
    jump: Const<fgv_jump>,
    out: Out<size_t>,
) -> fgv_status {
    JUMPS.call("fgv_jump_get_max_save_size", jump.id, |jump| {
        out.required("out")?.set(jump.max_save_size())
    })
}

/// A checksum of the state, to compare between machines.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_get_checksum(jump: Const<fgv_jump>, out: Out<Id>) -> fgv_status {
    JUMPS.call("fgv_jump_get_checksum", jump.id, |jump| {
        out.required("out")?.set(jump.checksum())
    })
}

/// A checksum of the settings that affect decisions, to compare between machines.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_get_config_checksum(jump: Const<fgv_jump>, out: Out<Id>) -> fgv_status {
    JUMPS.call("fgv_jump_get_config_checksum", jump.id, |jump| {
        out.required("out")?.set(jump.config_checksum())
    })
}
