//! Makes room in a frame that has more than `max_inputs`, by merging each action's value updates.

use super::GateStats;
use super::rules::Rules;
use crate::{Action, Input, InputState};

/// A frame that has overflowed. Its inputs are the last of a list.
pub(super) struct Overflow {
    start: usize,
    /// For each action, where its latest input is in the frame, if that is a value update.
    updates: [Option<u16>; Action::COUNT],
    /// The frame's length at most.
    room: usize,
}

impl Overflow {
    /// Merges the full frame that begins at `start` of `inputs`.
    pub fn new(inputs: &mut Vec<Input>, start: usize, rules: &Rules) -> Self {
        let mut overflow = Self {
            start,
            updates: [None; Action::COUNT],
            room: inputs.len() - start,
        };
        let mut end = start;
        for index in start..inputs.len() {
            let input = inputs[index];
            if !overflow.merge(inputs, input, rules) {
                overflow.note(input, end);
                inputs[end] = input;
                end += 1;
            }
        }
        inputs.truncate(end);
        overflow
    }

    /// Adds `input` to the frame, and says whether there was a place for it.
    pub fn add(&mut self, inputs: &mut Vec<Input>, input: Input, rules: &Rules) -> bool {
        if self.merge(inputs, input, rules) {
            return true;
        }
        let fits = inputs.len() - self.start < self.room;
        if fits {
            self.note(input, inputs.len());
            inputs.push(input);
        }
        fits
    }

    /// A sum of deltas is one input now, so it must lie in the action's range like any other.
    pub fn clamp_sums(&self, inputs: &mut [Input], rules: &Rules, stats: &mut GateStats) {
        for input in &mut inputs[self.start..] {
            let admitted = rules.admit(*input).unwrap_or(*input);
            stats.clamped_inputs += u64::from(admitted != *input);
            *input = admitted;
        }
    }

    fn merge(&self, inputs: &mut [Input], input: Input, rules: &Rules) -> bool {
        let place = self.updates[input.action.index()];
        let earlier = place.map(|place| &mut inputs[self.start + usize::from(place)]);
        earlier
            .filter(|earlier| earlier.state == input.state)
            .map(|earlier| earlier.value = rules.kinds.merged(earlier, &input))
            .is_some()
    }

    fn note(&mut self, input: Input, index: usize) {
        let is_update = matches!(input.state, InputState::Held | InputState::Moved);
        self.updates[input.action.index()] = is_update.then_some((index - self.start) as u16);
    }
}
