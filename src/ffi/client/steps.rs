//! Steps.

use super::{CLIENTS, fgv_client};
use crate::Step;
use crate::ffi::boundary::*;
use crate::ffi::input::{self, fgv_action_state, fgv_input};

/// Take the server's state as the game's.
pub const FGV_STEP_LOAD: Code<Step> = 1;
/// Simulate the frame, and then give its state to the client's `record`.
pub const FGV_STEP_SIMULATE: Code<Step> = 2;

/// One thing for the game to do.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct fgv_step {
    /// FGV_STEP_LOAD or FGV_STEP_SIMULATE.
    pub kind: Code<Step>,
    /// The frame to simulate, or the one after which the server had its state.
    pub frame: FrameNumber,
    /// 1 if the frame was simulated before with the same inputs, so that its sounds have played.
    pub replay: Flag,
    pub reserved: [u32; 3],
}

impl From<Step> for fgv_step {
    fn from(step: Step) -> Self {
        let (kind, frame, replay) = match step {
            Step::Load { frame } => (FGV_STEP_LOAD, frame, false),
            Step::Simulate { frame, replay } => (FGV_STEP_SIMULATE, frame, replay),
        };
        Self {
            kind,
            frame: frame.0,
            replay: replay.into(),
            reserved: [0; 3],
        }
    }
}

/// Writes the next step. Call it with the same `now_us` until FGV_NONE, which says that the game is
/// up to date.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_client_next(
    client: fgv_client,
    now_us: Microseconds,
    out: Out<fgv_step>,
) -> StatusOrNone {
    CLIENTS.call("fgv_client_next", client.id, |client| {
        out.required("out")?.offer(client.next(now_us))
    })
}

/// Writes the state of `action` on the frame to simulate.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_client_get_state(
    client: Const<fgv_client>,
    action: ActionId,
    out: Out<fgv_action_state>,
) -> fgv_status {
    CLIENTS.call("fgv_client_get_state", client.id, |client| {
        let state = client.inputs().state(action.try_into()?);
        out.required("out")?.set(state)
    })
}

/// Copies the inputs of the frame to simulate to `out`, and writes their number to `count`. There
/// are at most the gate's `max_inputs`, and at most 256.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_client_get_inputs(
    client: Const<fgv_client>,
    out: Out<fgv_input>,
    capacity: size_t,
    count: Out<size_t>,
) -> fgv_status {
    CLIENTS.call("fgv_client_get_inputs", client.id, |client| {
        input::list(out, capacity, count, client.inputs().inputs())
    })
}

/// Keeps `state` as the prediction after the frame that the step simulated. States are compared
/// byte by byte, so they must have no padding and no pointers. If no update has a state, leave this
/// call out.
///
/// FGV_ERR_ARGUMENT: the step is not FGV_STEP_SIMULATE.
/// FGV_ERR_LIMIT: `size` times the config's `capacity` is above 1 GiB.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_client_record(
    client: fgv_client,
    state: In<c_void>,
    size: size_t,
) -> fgv_status {
    CLIENTS.call("fgv_client_record", client.id, |client| {
        done(client.record(state.bytes(size, "state")?))
    })
}

/// Copies the state to load to `bytes`, and writes its length to `size`. Outside FGV_STEP_LOAD it
/// is the last state that the client compared. FGV_NONE: there has been none.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_client_get_server_state(
    client: Const<fgv_client>,
    bytes: Out<c_void>,
    capacity: size_t,
    size: Out<size_t>,
) -> StatusOrNone {
    CLIENTS.call("fgv_client_get_server_state", client.id, |client| {
        bytes.copy_of(capacity, size, client.server_state())
    })
}

/// During FGV_STEP_LOAD, copies the state that was recorded for its frame to `bytes`, and writes
/// its length to `size`. FGV_NONE: there is none, or the step is another.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_client_get_prediction(
    client: Const<fgv_client>,
    bytes: Out<c_void>,
    capacity: size_t,
    size: Out<size_t>,
) -> StatusOrNone {
    CLIENTS.call("fgv_client_get_prediction", client.id, |client| {
        bytes.copy_of(capacity, size, client.prediction())
    })
}

/// Calls off FGV_STEP_LOAD and its replay, because the prediction is near enough to the server's
/// state by your own measure. FGV_ERR_ARGUMENT: fgv_client_get_prediction has none.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_client_keep_prediction(client: fgv_client) -> fgv_status {
    CLIENTS.call("fgv_client_keep_prediction", client.id, |client| {
        done(client.keep_prediction())
    })
}
