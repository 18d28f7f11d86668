//! Why a tracker refused, and its captures.

use super::{COYOTES, fgv_coyote};
use crate::ffi::boundary::*;
use crate::ffi::causes::{self, fgv_why};

/// Why the latest `fgv_coyote_try_consume` was refused. `size` is `sizeof *out`. It gives
/// `FGV_NONE` if that was allowed or there was none, and changes nothing.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_coyote_explain(
    coyote: Const<fgv_coyote>,
    out: Out<fgv_why>,
    size: size_t,
) -> StatusOrNone {
    COYOTES.call("fgv_coyote_explain", coyote.id, |coyote| {
        causes::offer(out, size, coyote.explain())
    })
}

/// As `fgv_jump_describe`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_coyote_describe(
    coyote: Const<fgv_coyote>,
    why: In<fgv_why>,
    text: Out<c_char>,
    capacity: size_t,
) -> fgv_status {
    COYOTES.call("fgv_coyote_describe", coyote.id, |coyote| {
        let why = causes::read(why, false)?;
        causes::write(&coyote.describe(why), text, capacity)
    })
}

/// As `fgv_jump_start_capture`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_coyote_start_capture(coyote: fgv_coyote, capacity: size_t) -> fgv_status {
    COYOTES.call("fgv_coyote_start_capture", coyote.id, |coyote| {
        done(coyote.start_capture(capacity))
    })
}

/// As `fgv_jump_save_capture`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_coyote_save_capture(
    coyote: Const<fgv_coyote>,
    bytes: Out<c_void>,
    capacity: size_t,
    size: Out<size_t>,
) -> fgv_status {
    COYOTES.call("fgv_coyote_save_capture", coyote.id, |coyote| {
        rollback::save_capture(coyote, bytes, capacity, size)
    })
}
