//! Feeding a frame to an intent buffer's patterns.

use crate::ffi::boundary::*;
use crate::ffi::input::fgv_input;
use crate::ffi::intents::{INTENTS, fgv_intents};

/// `fgv_intents_feed` for one frame's inputs from a history, a gate or a client. Actions 0 to 31
/// are the sample's bits, the controls' `stick_action` is its stick, and other actions are passed
/// over. What has no input stays as it was.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_feed_inputs(
    intents: fgv_intents,
    inputs: In<fgv_input>,
    count: size_t,
    facing_left: Bool,
    now: fgv_time,
    direction: Out<u32>,
) -> fgv_status {
    INTENTS.call("fgv_intents_feed_inputs", intents.id, |intents| {
        let inputs = inputs.slice(count, "inputs")?.iter().map(fgv_input::read);
        inputs.clone().try_for_each(|input| input.map(drop))?;
        let cleaned =
            intents.feed_inputs(inputs.flatten(), facing_left.get("facing_left")?, now)?;
        direction.offer(Some(cleaned.numpad()))
    })
}
