//! A simulation that both ends share.
//!
//! A *source* is the `id` of a history, a gate or a client. A history gives its frame `frame`. A
//! gate gives that of the last fgv_gate_advance and a client that of its step, whatever `frame` is.

use super::CLIENTS;
use crate::ffi::boundary::*;
use crate::ffi::gate::GATES;
use crate::ffi::history::HISTORIES;
use crate::ffi::input::fgv_input;
use crate::ffi::intents::{INTENTS, fgv_intents};
use crate::ffi::jump::{JUMPS, fgv_jump};
use crate::{Frame, FrameInputs};

fn with_frame(source: u64, frame: u32, body: impl FnOnce(&FrameInputs) -> Outcome) -> Outcome {
    if GATES.is_kind_of(source) {
        GATES.with(source, |gate| body(&gate.current()))
    } else if CLIENTS.is_kind_of(source) {
        CLIENTS.with(source, |client| body(&client.inputs()))
    } else if HISTORIES.is_kind_of(source) {
        HISTORIES.with(source, |history| body(&history.replay(Frame(frame))))
    } else {
        Err(Fault::Handle("source"))
    }
}

/// Records the presses and releases of `action` in one frame, as `fgv_jump_request` and
/// `fgv_jump_release` do. A button that a gate says is held again after a silence is no press.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_feed_frame(
    jump: fgv_jump,
    source: Id,
    frame: FrameNumber,
    action: ActionId,
    at: fgv_time,
) -> fgv_status {
    JUMPS.call("fgv_jump_feed_frame", jump.id, |jump| {
        with_frame(source, frame, |frame| {
            jump.feed_frame(frame, action.try_into()?, at);
            Ok(FGV_OK)
        })
    })
}

/// `fgv_intents_feed` for one frame. Call it on every frame. Actions 0 to 31 are the sample's bits,
/// the controls' `stick_action` is its stick, and other actions are passed over.
///
/// Inputs that came late are read with the timing that they were played with. What a gate has made
/// up finishes no pattern, and only FGV_PRESSED is a press.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_feed_frame(
    intents: fgv_intents,
    source: Id,
    frame: FrameNumber,
    facing_left: Bool,
    now: fgv_time,
    direction: OptionalOut<Count>,
) -> fgv_status {
    INTENTS.call("fgv_intents_feed_frame", intents.id, |intents| {
        with_frame(source, frame, |frame| {
            let cleaned = intents.feed_frame(frame, facing_left.get("facing_left")?, now)?;
            direction.offer(Some(cleaned.numpad()))
        })
    })
}

/// `fgv_intents_feed_frame` for inputs from anywhere, whose newest frame is taken for the present.
/// What has no input stays as it was. It cannot tell that a gate waits for frames, so a hold or a
/// chord that spans a gap may be read otherwise than it was played.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_feed_inputs(
    intents: fgv_intents,
    inputs: In<fgv_input>,
    count: size_t,
    facing_left: Bool,
    now: fgv_time,
    direction: OptionalOut<Count>,
) -> fgv_status {
    INTENTS.call("fgv_intents_feed_inputs", intents.id, |intents| {
        let inputs = inputs.slice(count, "inputs")?.iter().map(fgv_input::read);
        inputs.clone().try_for_each(|input| input.map(drop))?;
        let cleaned =
            intents.feed_inputs(inputs.flatten(), facing_left.get("facing_left")?, now)?;
        direction.offer(Some(cleaned.numpad()))
    })
}

/// Writes `own`, which is your state, and the snapshots of a jump and an intent buffer to `bytes`,
/// and their length to `size`. Either handle may be null.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_save_player(
    own: In<c_void>,
    own_size: size_t,
    jump: OrNull<fgv_jump>,
    intents: OrNull<fgv_intents>,
    bytes: Out<c_void>,
    capacity: size_t,
    size: Out<size_t>,
) -> fgv_status {
    call("fgv_save_player", || {
        let own = own.bytes(own_size, "own")?;
        JUMPS.with_any(jump.id, |jump| {
            INTENTS.with_any(intents.id, |intents| {
                bytes.bytes(capacity, size, own.len() + 256, |room| {
                    crate::save_player(own, jump.as_deref(), intents.as_deref(), room)
                })
            })
        })
    })
}

/// Returns `own`, a jump and an intent buffer to what `fgv_save_player` wrote. It changes all of
/// them or none. `flags` is 0 or `FGV_LOAD_REPLAY`. FGV_ERR_MALFORMED: the bytes are damaged, or
/// were saved with other objects or another `own_size`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_load_player(
    own: Out<c_void>,
    own_size: size_t,
    jump: OrNull<fgv_jump>,
    intents: OrNull<fgv_intents>,
    bytes: In<c_void>,
    size: size_t,
    flags: Flags,
) -> fgv_status {
    call("fgv_load_player", || {
        let (bytes, why) = (bytes.bytes(size, "bytes")?, rollback::why(flags)?);
        let mut own = own.cast::<u8>();
        let own = own.slice(own_size, "own")?;
        JUMPS.with_any(jump.id, |jump| {
            INTENTS.with_any(intents.id, |intents| {
                let saved =
                    crate::object::player::load_objects(bytes, own.len(), jump, intents, why)?;
                copy_block(saved, own);
                Ok(FGV_OK)
            })
        })
    })
}
