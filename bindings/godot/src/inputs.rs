//! What a history and a gate give back: single inputs, and whole frames.

use crate::class::record;
use crate::convert::wrong_type;
use crate::names::Names;
use crate::refusal::Result;
use forgive::{Action, ActionState, FrameCopy, FrameInputs, Input};
use godot::prelude::*;
use std::sync::Arc;

record! {
    /// One input event. The action stays down or up, with these values, until its next input.
    ForgiveInput {
        /// The frame on which the player made it.
        frame: i64,
        /// What the player did. An action that has no name here is given as its number.
        action: StringName,
        /// [constant Forgive.PRESSED], [constant Forgive.HELD], [constant Forgive.RELEASED] or
        /// [constant Forgive.MOVED].
        state: i64,
        /// A stick, or a direction and a target's network id.
        value: Vector4i,
        /// Whether a gate made it up, in place of inputs that were lost.
        made_up: bool,
    }
}

impl ForgiveInput {
    pub fn wrap(input: Input, actions: &Names) -> Gd<Self> {
        Gd::from_object(Self {
            frame: input.frame.0.into(),
            action: actions.name(input.action.0),
            state: input.state as i64,
            value: Vector4i::from_array(input.value),
            made_up: input.made_up,
        })
    }

    pub fn list(inputs: impl Iterator<Item = Input>, actions: &Names) -> Array<Gd<Self>> {
        inputs.map(|input| Self::wrap(input, actions)).collect()
    }
}

/// All that a simulation needs for one frame.
///
/// [member ForgiveStep.inputs], [method ForgiveHistory.replay] and [method ForgiveGate.advance] all
/// give this, so that client and server can share their step.
#[derive(GodotClass)]
#[class(init, tool, base = RefCounted)]
pub struct ForgiveFrameInputs {
    /// The frame to simulate.
    #[var(no_set)]
    frame: i64,
    /// Whether the frame's own inputs are missing: trimmed or evicted from a history, or not yet
    /// at a gate. The states are then the nearest that are known.
    #[var(no_set)]
    lost: bool,
    pub copy: FrameCopy,
    #[init(val = Arc::new(Names::actions()))]
    actions: Arc<Names>,
}

#[godot_api]
impl ForgiveFrameInputs {
    /// The events to run on this frame, in order.
    #[func]
    fn get_inputs(&self) -> Array<Gd<ForgiveInput>> {
        ForgiveInput::list(self.copy.get().inputs(), &self.actions)
    }

    /// Whether the action is down after this frame's inputs.
    #[func]
    fn is_down(&self, action: StringName) -> Result<bool> {
        Ok(self.state(&action)?.down)
    }

    /// The action's presses on this frame. A tap within the frame is one press, and not down.
    #[func]
    fn get_presses(&self, action: StringName) -> Result<i64> {
        Ok(self.state(&action)?.presses.into())
    }

    /// The action's releases on this frame.
    #[func]
    fn get_releases(&self, action: StringName) -> Result<i64> {
        Ok(self.state(&action)?.releases.into())
    }

    /// The values of the action's latest input, on this frame or before.
    #[func]
    fn get_value(&self, action: StringName) -> Result<Vector4i> {
        Ok(Vector4i::from_array(self.state(&action)?.value))
    }

    /// The engine's own refusal of null or of a freed object would not name the cause.
    pub fn of(value: &Variant) -> Result<Gd<Self>> {
        value
            .try_to()
            .map_err(|_| wrong_type("a ForgiveFrameInputs", value).about("frame"))
    }

    /// `None` for a name that has had no input so far.
    pub fn find(&self, action: &StringName) -> Result<Option<Action>> {
        Ok(self.actions.find(action)?.map(Action))
    }

    fn state(&self, action: &StringName) -> Result<ActionState> {
        let state = self
            .find(action)?
            .map(|action| self.copy.get().state(action));
        Ok(state.unwrap_or_default())
    }

    pub fn wrap(frame: &FrameInputs, actions: &Arc<Names>) -> Gd<Self> {
        Gd::from_object(Self {
            frame: frame.frame().0.into(),
            lost: frame.is_lost(),
            copy: FrameCopy::new(frame),
            actions: Arc::clone(actions),
        })
    }
}
