//! The player's input, from when the game gives it until it has a frame.

use crate::error::ensure;
use crate::input::{Level, sum};
use crate::net::update::Insisted;
use crate::{Action, ActionKind, Error, Frame, Input, InputState, Result, memory};
use std::collections::VecDeque;

/// No press joins a queue of this length. Any other input replaces its action's last one unless
/// that is a press, so each action can then add only one more, and one that is given again.
const MAX_WAITING: usize = 256;
/// The most inputs on one frame, whatever the gate allows.
pub(super) const MAX_FRAME_INPUTS: u32 = 256;

/// Which call gives an action.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Source {
    #[default]
    Unknown,
    /// `set_values` alone.
    Stick,
    Button,
    Absolute,
    Delta,
}

/// An action as the game last gave it.
#[derive(Clone, Copy, Debug, Default)]
struct Control {
    source: Source,
    level: Level,
}

#[derive(Debug)]
pub(super) struct PendingInput {
    controls: Box<[Control]>,
    /// In the order given. Until an input leaves, its `frame` says when it was given.
    waiting: VecDeque<Input>,
    /// The time in frames, for those stamps.
    now: Frame,
    pub insisted: Insisted,
}

impl PendingInput {
    pub fn new() -> Result<Self> {
        Ok(Self {
            controls: memory::filled(Action::COUNT, Control::default)?,
            waiting: memory::reserved(MAX_WAITING + 2 * Action::COUNT)?.into(),
            now: Frame(0),
            insisted: Insisted::default(),
        })
    }

    pub fn reset(&mut self) {
        self.controls.fill(Control::default());
        self.waiting.clear();
        (self.now, self.insisted) = Default::default();
    }

    pub fn kind(&self, action: Action) -> ActionKind {
        let said = match self.controls[action.index()].source {
            Source::Absolute => ActionKind::Absolute,
            Source::Delta => ActionKind::Delta,
            _ => ActionKind::Button,
        };
        self.insisted.get(action).unwrap_or(said)
    }

    /// The action as it would be after a call of `source`. A button may also have values.
    fn control(&self, action: Action, source: Source) -> Result<Control> {
        let control = self.controls[action.index()];
        let source = match (control.source, source) {
            (Source::Button, Source::Stick) | (Source::Stick, Source::Button) => Source::Button,
            (known, _) if known == Source::Unknown || known == source => source,
            _ => {
                let cause = "an action that takes add_delta or set_absolute can take no other call";
                return Err(Error::Argument(cause));
            }
        };
        Ok(Control { source, ..control })
    }

    /// Returns whether it was a press.
    pub fn set_button(&mut self, action: Action, down: bool) -> Result<bool> {
        let Control { source, level: old } = self.control(action, Source::Button)?;
        let (level, is_press) = (Level { down, ..old }, down && !old.down);
        if is_press {
            ensure(self.waiting.len() < MAX_WAITING, Error::Full)?;
            let press = Input::new(self.now, action, InputState::Pressed);
            self.waiting.push_back(press.with_value(level.value));
        } else if level != old {
            self.send(action, level, old.down);
        }
        self.controls[action.index()] = Control { source, level };
        Ok(is_press)
    }

    pub fn set_values(&mut self, action: Action, value: [i32; 4], is_absolute: bool) -> Result<()> {
        let call = if is_absolute {
            Source::Absolute
        } else {
            Source::Stick
        };
        let Control { source, level: old } = self.control(action, call)?;
        let level = Level { value, ..old };
        if level != old && (old.down || source != Source::Button) {
            self.send(action, level, old.down);
        }
        self.controls[action.index()] = Control { source, level };
        Ok(())
    }

    pub fn add_delta(&mut self, action: Action, value: [i32; 4]) -> Result<()> {
        self.controls[action.index()] = self.control(action, Source::Delta)?;
        if value != [0; 4] {
            let earlier = self.last_of(action).map_or([0; 4], |input| input.value);
            let (down, value) = (false, sum(earlier, value));
            self.send(action, Level { down, value }, false);
        }
        Ok(())
    }

    pub fn release_all(&mut self) {
        for action in (0..=u8::MAX).map(Action) {
            let Control { source, level } = self.controls[action.index()];
            let is_active = level.down || source != Source::Button && level != Level::REST;
            if is_active && self.kind(action) != ActionKind::Absolute {
                self.controls[action.index()].level = Level::REST;
                self.send(action, Level::REST, level.down);
            }
        }
    }

    /// Puts `levels` that were handed over ahead of all that waits.
    pub fn give_again(&mut self, levels: impl Iterator<Item = Input>) {
        for input in levels {
            if self.controls[input.action.index()].source != Source::Delta {
                let again = Level::after(&input).to_change(false, self.now, input.action);
                self.waiting.push_front(again);
            }
        }
    }

    fn last_of(&mut self, action: Action) -> Option<&mut Input> {
        self.waiting.iter_mut().rfind(|last| last.action == action)
    }

    /// Queues a level that is no press.
    fn send(&mut self, action: Action, level: Level, was_down: bool) {
        let input = level.to_change(was_down, self.now, action);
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
            if self.controls[input.action.index()].source == Source::Delta && input.value != [0; 4]
            {
                self.send(input.action, Level::REST, false);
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
                self.send(input.action, level, false);
            }
        }
        dropped
    }
}
