//! Packets in, frames out.

use super::{GATES, fgv_gate};
use crate::Frame;
use crate::ffi::boundary::*;
use crate::ffi::input::{self, fgv_action_state, fgv_input};

/// Takes a packet from fgv_client_encode or fgv_history_encode. Packets may be lost, repeated and
/// reordered. Frames and inputs that are refused are no error: fgv_gate_get_stats counts them by
/// reason.
///
/// FGV_NONE: no frame of it was both new and in time.
/// FGV_ERR_MALFORMED, FGV_ERR_MISMATCH from another release, or FGV_ERR_LIMIT above the config's
/// `max_packet_size`: only a counter changed.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_gate_receive(
    gate: fgv_gate,
    bytes: In<c_void>,
    size: size_t,
) -> StatusOrNone {
    split_call!(GATES, "fgv_gate_receive", gate.id, (bytes: In<c_void>, size: size_t), |gate| {
        let taken = gate.receive(bytes.bytes(size, "bytes")?)?;
        Ok(if taken > 0 { FGV_OK } else { FGV_NONE })
    })
}

/// Moves to the next frame, and writes its number to `frame`, which may be null. Call it once per
/// server frame, whether or not packets came; then read the frame with fgv_gate_get_inputs or
/// fgv_gate_get_state.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_gate_advance(gate: fgv_gate, frame: OptionalOut<FrameNumber>) -> fgv_status {
    split_call!(GATES, "fgv_gate_advance", gate.id, (frame: OptionalOut<u32>), |gate| {
        frame.offer(Some(gate.advance().frame().0))
    })
}

/// Copies the inputs to run on the frame of the last fgv_gate_advance to `out`, and writes their
/// number to `count`. There are at most `(max_late + 1) * max_inputs + 2 * actions`. After
/// fgv_gate_configure, take the highest value that each of those settings has had.
///
/// Inputs that came late are first, marked with their own frames. Where the client's inputs were
/// lost or overtaken, the gate adds some that are `made_up`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_gate_get_inputs(
    gate: Const<fgv_gate>,
    out: Out<fgv_input>,
    capacity: size_t,
    count: Out<size_t>,
) -> fgv_status {
    GATES.call("fgv_gate_get_inputs", gate.id, |gate| {
        input::list(out, capacity, count, gate.current().inputs())
    })
}

/// Writes the state of `action` on the frame of the last fgv_gate_advance, late presses included.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_gate_get_state(
    gate: Const<fgv_gate>,
    action: ActionId,
    out: Out<fgv_action_state>,
) -> fgv_status {
    GATES.call("fgv_gate_get_state", gate.id, |gate| {
        let state = gate.current().state(action.try_into()?);
        out.required("out")?.set(state)
    })
}

/// Writes whether the client's own inputs for the frame of the last fgv_gate_advance had not
/// arrived. The states are then the newest that are known.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_gate_is_lost(gate: Const<fgv_gate>, out: Out<bool>) -> fgv_status {
    GATES.call("fgv_gate_is_lost", gate.id, |gate| {
        out.required("out")?.set(gate.current().is_lost())
    })
}

/// Makes `frame` the next that fgv_gate_advance moves to, after the server has stalled. Presses
/// more than `max_late` before it expire; what the client holds is kept.
///
/// FGV_ERR_STALE_FRAME: `frame` was already delivered or skipped.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_gate_skip_to(gate: fgv_gate, frame: FrameNumber) -> fgv_status {
    GATES.call("fgv_gate_skip_to", gate.id, |gate| {
        done(gate.skip_to(Frame(frame)))
    })
}
