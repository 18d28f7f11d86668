//! The player's input, from when the game gives it until it has a frame.

use crate::error::ensure;
use crate::input::{Kinds, Level, sum};
use crate::{Action, ActionKind, Error, Frame, Input, InputState, Result, memory};
use std::collections::VecDeque;

/// No press joins a queue of this length. Any other input replaces its action's last one unless
/// that is a press, so each action can then add only one more.
const MAX_WAITING: usize = 256;
/// The most inputs on one frame, whatever the gate allows.
pub(super) const MAX_FRAME_INPUTS: u32 = 256;

/// An action as the game last gave it.
#[derive(Clone, Copy, Debug, Default)]
struct Control {
    /// Which call gives it: `Absolute` stands for `set_values` alone.
    kind: Option<ActionKind>,
    level: Level,
}

#[derive(Debug)]
pub(super) struct Pad {
    controls: Box<[Control]>,
    /// In the order given. Until an input leaves, its `frame` says when it was given.
    waiting: VecDeque<Input>,
    /// The time in frames, for those stamps.
    now: Frame,
    /// The actions that are absolute on the gate.
    gate_kinds: Kinds,
}

impl Pad {
    pub fn new() -> Result<Self> {
        Ok(Self {
            controls: memory::filled(Action::COUNT, Control::default)?,
            waiting: memory::reserved(MAX_WAITING + Action::COUNT)?.into(),
            now: Frame(0),
            gate_kinds: Kinds::default(),
        })
    }

    pub fn reset(&mut self) {
        self.controls.fill(Control::default());
        self.waiting.clear();
        (self.now, self.gate_kinds) = Default::default();
    }

    pub fn set_absolute(&mut self, actions: &[u8]) {
        self.gate_kinds = Kinds::default();
        for &id in actions {
            self.gate_kinds.set(Action(id), ActionKind::Absolute);
        }
    }

    fn control(&self, action: Action, is_delta: bool) -> Result<Control> {
        let control = self.controls[action.index()];
        let mixes = |kind| (kind == ActionKind::Delta) != is_delta;
        let cause = "action cannot take both add_delta and set_button or set_values";
        ensure(!control.kind.is_some_and(mixes), Error::Argument(cause)).map(|()| control)
    }

    /// Returns whether it was a press.
    pub fn set_button(&mut self, action: Action, down: bool) -> Result<bool> {
        let Control { kind, level: old } = self.control(action, false)?;
        let level = Level { down, ..old };
        let is_press = down && !(old.down && kind == Some(ActionKind::Button));
        if is_press {
            ensure(self.waiting.len() < MAX_WAITING, Error::Full)?;
            let press = Input::new(self.now, action, InputState::Pressed);
            self.waiting.push_back(press.with_value(level.value));
        } else if level != old {
            self.send(action, level);
        }
        let kind = Some(ActionKind::Button);
        self.controls[action.index()] = Control { kind, level };
        Ok(is_press)
    }

    pub fn set_values(&mut self, action: Action, value: [i32; 4]) -> Result<()> {
        let Control { kind, level: old } = self.control(action, false)?;
        let down = old.down || kind != Some(ActionKind::Button) && value != old.value;
        let level = Level { down, value };
        if down && level != old {
            self.send(action, level);
        }
        let kind = kind.or(Some(ActionKind::Absolute));
        self.controls[action.index()] = Control { kind, level };
        Ok(())
    }

    pub fn add_delta(&mut self, action: Action, value: [i32; 4]) -> Result<()> {
        self.control(action, true)?;
        self.controls[action.index()].kind = Some(ActionKind::Delta);
        if value != [0; 4] {
            let earlier = self.last_of(action).map_or([0; 4], |input| input.value);
            let (down, value) = (true, sum(earlier, value));
            self.send(action, Level { down, value });
        }
        Ok(())
    }

    pub fn release_all(&mut self) {
        for action in (0..=u8::MAX).map(Action) {
            let level = &mut self.controls[action.index()].level;
            if level.down && !self.gate_kinds.is_absolute(action) {
                *level = Level::REST;
                self.send(action, Level::REST);
            }
        }
    }

    fn last_of(&mut self, action: Action) -> Option<&mut Input> {
        self.waiting.iter_mut().rfind(|last| last.action == action)
    }

    /// Queues a level that is no press.
    fn send(&mut self, action: Action, level: Level) {
        let input = level.to_input(self.now, action);
        match self.last_of(action) {
            Some(last) if last.state != InputState::Pressed => {
                (last.state, last.value) = (input.state, input.value);
            }
            _ => self.waiting.push_back(input),
        }
    }

    /// Gives `add` up to `count` inputs, as those of `frame`. The rest wait for the next frame.
    pub fn hand_over(&mut self, frame: Frame, count: u32, mut add: impl FnMut(Input)) {
        for _ in 0..self.waiting.len().min(count.min(MAX_FRAME_INPUTS) as usize) {
            let Some(input) = self.waiting.pop_front() else {
                return;
            };
            add(Input { frame, ..input });
            // A delta that stops goes to rest, which keeps it out of later packets.
            let is_delta = self.controls[input.action.index()].kind == Some(ActionKind::Delta);
            if is_delta && input.state == InputState::Held {
                self.send(input.action, Level::REST);
            }
        }
    }

    /// Before the first frame, drops the presses that have waited for `limit` frames, and returns
    /// their number. What the player still holds stays held.
    pub fn drop_stale(&mut self, now: Frame, limit: u32) -> u64 {
        self.now = now;
        let mut dropped = 0;
        let is_stale = |input: &&Input| now.since(input.frame).unsigned_abs() >= limit;
        while let Some(&input) = self.waiting.front().filter(is_stale) {
            self.waiting.pop_front();
            dropped += u64::from(input.state == InputState::Pressed);
            let level = Level::after(&input);
            if level != Level::REST && self.last_of(input.action).is_none() {
                self.send(input.action, level);
            }
        }
        dropped
    }
}
