//! Recordings and packets.

use super::{HISTORIES, fgv_history};
use crate::Frame;
use crate::ffi::boundary::*;

const USUAL_PACKET_SIZE: usize = 128;

/// Notes that the end is `frame`, which may be long after the last input.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_history_set_end(history: fgv_history, frame: FrameNumber) -> fgv_status {
    HISTORIES.call("fgv_history_set_end", history.id, |history| {
        history.set_end(Frame(frame));
        Ok(FGV_OK)
    })
}

/// Writes the end, or the last input's frame if that is later. FGV_NONE: no end was set or loaded.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_history_get_end(
    history: Const<fgv_history>,
    out: Out<FrameNumber>,
) -> StatusOrNone {
    HISTORIES.call("fgv_history_get_end", history.id, |history| {
        out.required("out")?.offer(history.end().map(|end| end.0))
    })
}

/// Writes a recording to `bytes`, and its length to `size`. It holds the inputs, what was in force
/// before them, the mark, the end and the actions' kinds. It is the same on every platform.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_history_save(
    history: Const<fgv_history>,
    bytes: Out<c_void>,
    capacity: size_t,
    size: Out<size_t>,
) -> fgv_status {
    HISTORIES.call("fgv_history_save", history.id, |history| {
        bytes.exactly(capacity, size, history.save_size(), |room| {
            history.fill(room)
        })
    })
}

/// Replaces the contents with a recording, after checking all of it. No frame counts as sent. Its
/// actions get the kinds that they were recorded with.
///
/// FGV_ERR_MALFORMED: the bytes are not a whole, intact recording.
/// FGV_ERR_FULL: the history has a capacity, and the recording has more inputs.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_history_load(
    history: fgv_history,
    bytes: In<c_void>,
    size: size_t,
) -> fgv_status {
    HISTORIES.call("fgv_history_load", history.id, |history| {
        done(history.load(bytes.bytes(size, "bytes")?))
    })
}

/// Writes a packet of the frames `from` to `through` for fgv_gate_receive to `bytes`, and its
/// length to `size`, and seals every frame up to `through` against further adds. Pass the frame
/// after fgv_ack.received as `from`. Send one every frame or few, even with no new input.
///
/// The packet holds the newest whole frames that are still in the history and that fit the config's
/// `packet_size` and `packet_frames`. It always holds `through`, even if `from` is later.
///
/// FGV_ERR_TOO_SMALL: nothing was sealed. A capacity of `packet_size` always suffices.
/// FGV_ERR_STALE_FRAME: `through` was trimmed or evicted.
/// FGV_ERR_LIMIT: the frame `through` alone is larger than `packet_size`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_history_encode(
    history: fgv_history,
    from: FrameNumber,
    through: FrameNumber,
    bytes: Out<c_void>,
    capacity: size_t,
    size: Out<size_t>,
) -> fgv_status {
    HISTORIES.call("fgv_history_encode", history.id, |history| {
        bytes.bytes(capacity, size, USUAL_PACKET_SIZE, |room| {
            history.encode(Frame(from), Frame(through), room)
        })
    })
}
