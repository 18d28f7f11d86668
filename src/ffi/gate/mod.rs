//! The gate: the server's end of one connection, which runs each press at most once.
//!
//! It takes the client's packets, however they are lost, repeated or reordered, and *hands out* one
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

/// Fills `config` with the defaults for the server's frame rate. `size` is `sizeof *config`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_gate_config_init(
    config: Out<fgv_gate_config>,
    size: size_t,
    frames_per_second: Count,
) -> fgv_status {
    call("fgv_gate_config_init", || {
        let defaults = GateConfig::new(frames_per_second);
        defaults.check_ranges()?;
        config::init(config, size, defaults)
    })
}

/// Makes a gate that starts at the config's `first_frame`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_gate_create(config: In<fgv_gate_config>, out: Out<fgv_gate>) -> fgv_status {
    call("fgv_gate_create", || {
        let out = out.required("out")?;
        let (config, locked) = config::read(&config)?;
        let id = GATES.create(Gate::new(config)?, locked)?;
        out.set(fgv_gate { id })
    })
}

/// Frees the gate. Its handle is refused from then on.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_gate_destroy(gate: fgv_gate) -> fgv_status {
    GATES.destroy("fgv_gate_destroy", gate.id)
}

/// Copies the present settings, to change and pass to `fgv_gate_configure`. `size` is
/// `sizeof *config`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_gate_get_config(
    gate: Const<fgv_gate>,
    config: Out<fgv_gate_config>,
    size: size_t,
) -> fgv_status {
    GATES.call("fgv_gate_get_config", gate.id, |object| {
        config::get(config, size, object.config(), gate.id)
    })
}

/// Changes the settings. Frames that have already arrived are kept, and still run. The rate cannot
/// change, and the lock stays as it was made.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_gate_configure(gate: fgv_gate, config: In<fgv_gate_config>) -> fgv_status {
    GATES.call("fgv_gate_configure", gate.id, |gate| {
        done(gate.configure(config::read(&config)?.0))
    })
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
