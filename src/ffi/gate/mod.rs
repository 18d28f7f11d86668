//! The gate: the server's end of one connection, which runs each press at most once.
//!
//! It takes the client's packets, however they are lost, repeated or reordered, and *delivers* one
//! frame of inputs for each server frame. It also bounds what a client can make the server do. The
//! client's *lead* is how many frames early its inputs arrive.
//!
//! ```text
//! once         fgv_gate_config_init, fgv_gate_create, for each connection
//! each packet  fgv_gate_receive
//! each frame   fgv_gate_advance
//!              fgv_gate_get_state or fgv_gate_get_inputs, to simulate the frame
//!              fgv_gate_encode_update, to send the new state to the client
//! at the end   fgv_gate_destroy
//! ```

mod frames;

mod reports;

use crate::ffi::boundary::*;
use crate::{Frame, Gate, GateConfig};

pub(super) static GATES: Table<Gate> = Table::new(Kind::Gate, "gate");

/// A gate. An id of 0 is null.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct fgv_gate {
    pub id: u64,
}

/// A gate's settings. Start from `fgv_gate_config_init`.
pub type fgv_gate_config = CStruct<GateConfig>;

verbs! {
    for (gate: fgv_gate, GATES);
    /// `frames_per_second` is the server's rate.
    config_init fgv_gate_config_init(
        fgv_gate_config, GateConfig::new, frames_per_second: Count
    );
    /// Makes a gate that starts at the config's `first_frame`.
    create fgv_gate_create(fgv_gate_config);
    destroy fgv_gate_destroy;
    get_config fgv_gate_get_config(fgv_gate_config);
    /// Frames that have already arrived are kept, and still run. The rate cannot change.
    configure fgv_gate_configure(fgv_gate_config);
}

/// Starts again at `first_frame`, with nothing held and no counts. The settings, the allowed
/// actions, the kinds and the ranges stay. A client joins again by itself, and what it sent before
/// does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_gate_reset(gate: fgv_gate, first_frame: FrameNumber) -> fgv_status {
    GATES.call("fgv_gate_reset", gate.id, |gate| {
        gate.reset(Frame(first_frame));
        Ok(FGV_OK)
    })
}

/// Allows or forbids `action`, which is below the config's `actions`, in the frames that arrive
/// from now on. If it is held, it is released a few frames later.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_gate_set_allowed(
    gate: fgv_gate,
    action: ActionId,
    allowed: Bool,
) -> fgv_status {
    GATES.call("fgv_gate_set_allowed", gate.id, |gate| {
        done(gate.set_allowed(action.try_into()?, allowed.get("allowed")?))
    })
}

/// Insists on the `kind` of `action`, an `FGV_KIND_*`, whatever the packets say. A client then
/// follows it.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_gate_set_kind(
    gate: fgv_gate,
    action: ActionId,
    kind: Code<crate::ActionKind>,
) -> fgv_status {
    GATES.call("fgv_gate_set_kind", gate.id, |gate| {
        done(gate.set_kind(action.try_into()?, kind.try_into()?))
    })
}

/// Clamps value `index` (0 to 3) of `action` to `lowest` through `highest`, in the frames that
/// arrive from now on. A release whose values are all 0 is left alone. It may allocate.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_gate_set_range(
    gate: fgv_gate,
    action: ActionId,
    index: Count,
    lowest: i32,
    highest: i32,
) -> fgv_status {
    GATES.call("fgv_gate_set_range", gate.id, |gate| {
        done(gate.set_range(action.try_into()?, index as usize, lowest..=highest))
    })
}
