//! Which actions a client may send, and with what values.

use crate::input::{Kinds, Level, StoredInput, sum};
use crate::memory::make_room;
use crate::net::update::Insisted;
use crate::{Action, ActionKind, Frame, Input, Result};

type Ranges = [(i32, i32); 4];
const ANY: Ranges = [(i32::MIN, i32::MAX); 4];

#[derive(Debug)]
pub(super) struct Rules {
    /// [`GateConfig::actions`](super::GateConfig::actions).
    pub actions: u32,
    pub forbidden: [bool; Action::COUNT],
    /// What the client says, unless the gate insists.
    pub kinds: Kinds,
    pub insisted: Insisted,
    /// Up to the highest action that has any.
    ranges: Vec<Ranges>,
}

impl Rules {
    pub fn new() -> Self {
        Self {
            actions: 0,
            forbidden: [false; Action::COUNT],
            kinds: Kinds::default(),
            insisted: Insisted::default(),
            ranges: Vec::new(),
        }
    }

    pub fn hear_kind(&mut self, action: Action, kind: ActionKind) {
        if self.kinds.get(action) != kind {
            self.kinds
                .set(action, self.insisted.get(action).unwrap_or(kind));
        }
    }

    /// Keeps a server frame's sum within the range of each action that only the client calls a
    /// delta. It could otherwise add up a stick's values. Returns how many inputs that changed.
    pub fn clamp_claimed_deltas(&self, inputs: &mut [StoredInput]) -> u64 {
        let mut clamped = 0;
        for action in (0..self.ranges.len()).map(|id| Action(id as u8)) {
            if !self.kinds.is_delta(action) || self.insisted.get(action).is_some() {
                continue;
            }
            let mut total = [0; 4];
            for stored in inputs
                .iter_mut()
                .filter(|stored| stored.input().action == action)
            {
                let input = stored.input();
                let wanted = input.with_value(sum(total, input.value));
                let allowed = self.admit(wanted).unwrap_or(wanted).value;
                clamped += u64::from(allowed != wanted.value);
                let value = sum(allowed, total.map(i32::wrapping_neg));
                (*stored, total) = (StoredInput::new(input.with_value(value)), allowed);
            }
        }
        clamped
    }

    pub fn set_range(&mut self, action: Action, index: usize, range: (i32, i32)) -> Result<()> {
        let count = self.ranges.len().max(action.index() + 1);
        make_room(&mut self.ranges, count)?;
        self.ranges.resize(count, ANY);
        self.ranges[action.index()][index] = range;
        Ok(())
    }

    /// Whether [`Rules::admit`] takes `level` as it is.
    pub fn leaves_alone(&self, action: Action, level: &Level) -> bool {
        let input = level.to_input(Frame(0), action);
        match self.ranges.is_empty() {
            true => self.allows(action),
            false => self.admit(input) == Some(input),
        }
    }

    fn allows(&self, action: Action) -> bool {
        u32::from(action.0) < self.actions && !self.forbidden[action.index()]
    }

    /// `input` with its values in range, unless its action is forbidden.
    pub fn admit(&self, mut input: Input) -> Option<Input> {
        if !self.allows(input.action) {
            return None;
        }
        // Every action starts at rest, so it may return there even if 0 is out of range.
        if let Some(ranges) = self.ranges.get(input.action.index())
            && Level::after(&input) != Level::REST
        {
            for (value, &(min, max)) in input.value.iter_mut().zip(ranges) {
                *value = (*value).clamp(min, max);
            }
        }
        Some(input)
    }
}
