//! One input event.

use super::Frame;
use crate::Action;
use crate::codes::codes;

codes! {
    /// What happened to an action.
    #[cfg_attr(feature = "capi", derive(bytemuck::NoUninit))]
    #[repr(u16)]
    pub enum InputState as "FGV_" else "state is not pressed, held, released or moved" {
        /// It went down. Each of these is one press.
        Pressed = 1,
        /// It is down, with no new press.
        Held = 2,
        /// It went up.
        Released = 3,
        /// It has new values and is not down, as with a stick or a mouse.
        Moved = 4,
    }
}

impl InputState {
    pub(crate) fn is_down(self) -> bool {
        matches!(self, Self::Pressed | Self::Held)
    }
}

/// One event. The action stays down or up, with these values, until its next input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Input {
    /// The frame on which the player made it.
    pub frame: Frame,
    /// What the player did.
    pub action: Action,
    /// What happened to it.
    pub state: InputState,
    /// A stick, or a direction and a target's network id. See
    /// [`value_from_float`](crate::value_from_float).
    pub value: [i32; 4],
    /// Whether a gate made it up, in place of inputs that were lost. Packets and recordings do not
    /// hold this.
    pub made_up: bool,
}

impl Input {
    /// An input whose values are zero.
    pub fn new(frame: Frame, action: Action, state: InputState) -> Self {
        Self {
            frame,
            action,
            state,
            value: [0; 4],
            made_up: false,
        }
    }

    /// The same input with these values.
    #[must_use]
    pub fn with_value(self, value: [i32; 4]) -> Self {
        Self { value, ..self }
    }
}

/// An [`Input`] as it is stored. It has no padding and is laid out as in C, so that a read through
/// the C ABI is one block copy.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "capi", derive(bytemuck::NoUninit))]
#[repr(C)]
pub(crate) struct StoredInput {
    frame: u32,
    action: u16,
    state: InputState,
    value: [i32; 4],
    made_up: u32,
}

impl StoredInput {
    pub fn new(input: Input) -> Self {
        Self {
            frame: input.frame.0,
            action: input.action.0.into(),
            state: input.state,
            value: input.value,
            made_up: input.made_up.into(),
        }
    }

    pub fn frame(&self) -> Frame {
        Frame(self.frame)
    }

    pub fn value(&self) -> &[i32; 4] {
        &self.value
    }

    pub fn input(&self) -> Input {
        Input {
            frame: self.frame(),
            action: Action(self.action as u8),
            state: self.state,
            value: self.value,
            made_up: self.made_up != 0,
        }
    }
}
