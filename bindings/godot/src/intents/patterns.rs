//! The methods of `ForgiveIntents` that read patterns.

use super::ForgiveIntents;
use crate::convert::{narrow, to_stick};
use crate::inputs::ForgiveFrameInputs;
use crate::refusal::Result;
use crate::rules;
use forgive::InputSample;
use godot::prelude::*;

#[godot_api(secondary)]
impl ForgiveIntents {
    /// Adds a pattern such as `236P` to an action, and forgets the input so far. Its buttons are
    /// `#0` to `#27`, or names from [method name_buttons]. The request has the stick as its
    /// direction, and the seconds that the last button was held as its value.
    #[func]
    fn bind(&mut self, action: StringName, pattern: String) -> Result<()> {
        let action = self.action(&action)?;
        self.core.bind(action, &pattern)?;
        if !self.with_patterns.contains(&action) {
            self.with_patterns.push(action);
        }
        Ok(())
    }

    /// Changes how samples are read. [param settings] has any of the keys of
    /// [method get_controls], and the others stay. It forgets the input so far.
    #[func]
    fn set_controls(&mut self, settings: AnyDictionary) -> Result<()> {
        let config = rules::controls(&settings, self.core.controls())?;
        Ok(self.core.set_controls(config)?)
    }

    /// How samples are read: the times `gap`, `chord`, `hold`, `charge` and `debounce`, the stick's
    /// thresholds, and `stick_action` for [method feed_frame]. The manual's page on patterns
    /// explains each.
    #[func]
    fn get_controls(&self) -> VarDictionary {
        rules::of_controls(self.core.controls())
    }

    /// Reads one sample, and makes the requests that follow from it. [param down] has a bit for
    /// each button that is down, and [param pressed] for each that went down since the last sample.
    /// [param stick] is as [method Input.get_vector] gives it. In slow motion, give real time as
    /// [param player_time], for the patterns to be measured on. It returns the direction as a
    /// numpad digit.
    #[func]
    fn feed(
        &mut self,
        down: i64,
        pressed: i64,
        stick: Vector2,
        facing_left: bool,
        now: i64,
        #[opt(default = -1)] player_time: i64,
    ) -> Result<i64> {
        let (down, pressed, [x, y]) = (narrow(down)?, narrow(pressed)?, to_stick(stick)?);
        let sample = InputSample {
            down,
            pressed,
            x,
            y,
            facing_left,
            player_time: (player_time >= 0).then_some(player_time),
        };
        Ok(self.core.feed(&sample, now)?.numpad().into())
    }

    /// [method feed] for the [ForgiveFrameInputs] of a history, a client or a gate. Call it on every
    /// frame. The first of their `actions` is the button `#0`, and so on. The stick is the action
    /// whose place is the controls' `stick_action`, with values from -127 to 127 and up positive.
    #[func]
    fn feed_frame(&mut self, frame: Variant, facing_left: bool, now: i64) -> Result<i64> {
        let frame = ForgiveFrameInputs::of(&frame)?;
        let direction = self
            .core
            .feed_frame(&frame.bind().copy.get(), facing_left, now)?;
        Ok(direction.numpad().into())
    }

    /// A sentence that says why one of the action's patterns did or did not come out.
    /// [param index] counts them from 0. It is empty if no recent input could be its last step.
    #[func]
    pub fn explain_pattern(
        &mut self,
        action: StringName,
        #[opt(default = 0)] index: i64,
    ) -> Result<GString> {
        let action = self.action(&action)?;
        Ok(self.sentence(self.core.explain_pattern(action, narrow(index)?)?))
    }
}
