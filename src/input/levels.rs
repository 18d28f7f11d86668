//! Levels: whether each action is down, and its values.

use super::{Frame, Input, InputState, Kinds};
use crate::{Action, Result, memory};

/// What one action's latest input left in force.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Level {
    pub down: bool,
    pub value: [i32; 4],
}

impl Level {
    /// An action that has had no input.
    pub const REST: Self = Self {
        down: false,
        value: [0; 4],
    };

    pub fn after(input: &Input) -> Self {
        Self {
            down: input.state.is_down(),
            value: input.value,
        }
    }

    /// An input that sets this level and is no press.
    pub fn to_input(self, frame: Frame, action: Action) -> Input {
        let state = if self.down {
            InputState::Held
        } else {
            InputState::Released
        };
        Input::new(frame, action, state).with_value(self.value)
    }

    /// The same as a change, in which only what `was_down` is released.
    pub fn to_change(self, was_down: bool, frame: Frame, action: Action) -> Input {
        let input = self.to_input(frame, action);
        let state = if self.down || was_down {
            input.state
        } else {
            InputState::Moved
        };
        Input { state, ..input }
    }
}

/// A [`Level`] per action. Actions above the highest one used are not stored, so that a game pays
/// only for the ids that it has.
#[derive(Clone, Debug, Default)]
pub(crate) struct LevelTable(Vec<Level>);

impl LevelTable {
    pub fn new(actions: usize) -> Result<Self> {
        memory::reserved(actions).map(Self)
    }

    pub fn make_room(&mut self, actions: usize) -> Result<()> {
        memory::make_room(&mut self.0, actions)
    }

    pub fn get(&self, action: Action) -> Level {
        self.0.get(action.index()).copied().unwrap_or(Level::REST)
    }

    /// The stored levels, from action 0.
    pub fn all(&self) -> &[Level] {
        &self.0
    }

    /// The place of `action`, unless it is above the highest one used.
    pub fn stored(&mut self, action: Action) -> Option<&mut Level> {
        self.0.get_mut(action.index())
    }

    pub fn set(&mut self, action: Action, level: Level) {
        match self.stored(action) {
            Some(place) => *place = level,
            None => *self.extend_to(action) = level,
        }
    }

    fn extend_to(&mut self, action: Action) -> &mut Level {
        self.0.resize(action.index() + 1, Level::REST);
        &mut self.0[action.index()]
    }

    pub fn apply(&mut self, input: &Input) {
        self.set(input.action, Level::after(input));
    }

    pub fn clear(&mut self) {
        self.0.fill(Level::REST);
    }

    /// Puts every action at rest, but for the absolute ones.
    pub fn release(&mut self, kinds: &Kinds) {
        for (id, level) in self.0.iter_mut().enumerate() {
            if !kinds.is_absolute(Action(id as u8)) {
                *level = Level::REST;
            }
        }
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.0.clone_from(&other.0);
    }

    /// The actions that differ in `other`, with their levels there.
    pub fn changes_to(&self, other: &Self) -> impl Iterator<Item = (Action, Level)> {
        let actions = (0..self.0.len().max(other.0.len())).map(|id| Action(id as u8));
        let all = actions.map(|action| (action, other.get(action)));
        all.filter(|&(action, level)| level != self.get(action))
    }

    /// The actions that are not at rest, in order.
    pub fn active(&self) -> impl Iterator<Item = (Action, Level)> + Clone {
        let all = self.0.iter().enumerate();
        all.filter(|(_, level)| **level != Level::REST)
            .map(|(id, level)| (Action(id as u8), *level))
    }
}
