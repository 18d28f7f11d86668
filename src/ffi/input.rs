//! Inputs and their values, which the history, the gate and the client share.

use super::boundary::*;
use crate::input::StoredInput;
use crate::{ActionState, Frame, Input, InputState, Inputs};

/// One event. The action stays down or up, with these values, until its next input.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct fgv_input {
    /// The frame on which the player made it.
    pub frame: FrameNumber,
    /// 0 to 255.
    pub action: u16,
    /// FGV_PRESSED, FGV_HELD, FGV_RELEASED or FGV_MOVED.
    pub state: Code<InputState, u16>,
    /// A stick, or a direction and a target's network id. See fgv_value_from_float.
    pub value: [i32; 4],
    /// 1 if a gate made it up, in place of inputs that were lost, or 0. Packets and recordings do
    /// not hold this.
    pub made_up: Flag,
}

impl fgv_input {
    pub(super) fn read(&self) -> crate::Result<Input> {
        Ok(Input {
            frame: Frame(self.frame),
            action: u32::from(self.action).try_into()?,
            state: u32::from(self.state).try_into()?,
            value: self.value,
            made_up: self.made_up != 0,
        })
    }
}

impl From<Input> for fgv_input {
    fn from(input: Input) -> Self {
        bytemuck::cast(StoredInput::new(input))
    }
}

/// Writes the number of `inputs` to `count`, and copies them if all fit. Each run is one block
/// copy.
pub(super) fn list(
    mut out: Out<fgv_input>,
    capacity: size_t,
    count: Out<size_t>,
    inputs: Inputs,
) -> Outcome {
    let room = out.slice(capacity, "out")?;
    count.required("count")?.fits(inputs.len(), capacity)?;
    let [older, newer] = inputs.runs().map(bytemuck::cast_slice);
    let rest = copy_block(older, room);
    if !newer.is_empty() {
        copy_block(newer, rest);
    }
    Ok(FGV_OK)
}

/// One action on one frame.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct fgv_action_state {
    /// 1 if it is down after the frame's inputs, or 0.
    pub down: Flag,
    /// Its presses on this frame. A tap within the frame is one press, and not down.
    pub presses: u32,
    /// Its releases on this frame.
    pub releases: u32,
    /// The values of its latest input, on this frame or before. For FGV_KIND_DELTA they are the sum
    /// of this frame's inputs.
    pub value: [i32; 4],
    pub reserved: u32,
}

impl From<ActionState> for fgv_action_state {
    fn from(state: ActionState) -> Self {
        Self {
            down: state.down.into(),
            presses: state.presses,
            releases: state.releases,
            value: state.value,
            reserved: 0,
        }
    }
}

/// Writes `number * scale` as an input value: rounded to the nearest integer, halves away from
/// zero, and clamped to 32 bits. A scale of 127 turns a stick's -1 to 1 into -127 to 127. Both must
/// be finite, and `scale` above 0.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_value_from_float(number: f32, scale: f32, out: Out<i32>) -> fgv_status {
    call("fgv_value_from_float", || {
        let value = crate::value_from_float(number, scale)?;
        out.required("out")?.set(value)
    })
}

/// Writes `value / scale`. The client should simulate with this too, as the server has nothing
/// else. `scale` must be finite and above 0.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_value_to_float(value: i32, scale: f32, out: Out<f32>) -> fgv_status {
    call("fgv_value_to_float", || {
        let number = crate::value_to_float(value, scale)?;
        out.required("out")?.set(number)
    })
}

/// Returns `frame` as a time in ticks that does not wrap: the time nearest to `reference` whose low
/// 32 bits are `frame`. Pass the previous result as `reference`. It stops at the ends of fgv_time.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_frame_to_time(frame: FrameNumber, reference: fgv_time) -> fgv_time {
    Frame(frame).to_time(reference)
}
