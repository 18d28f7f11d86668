//! What a read gives back.

use super::{Frame, Input, InputState, Kinds, LevelTable, StoredInput, sum};
use crate::Action;

/// Inputs in frame order, and in order of arrival within a frame.
#[derive(Clone, Debug, Default)]
pub struct Inputs<'a> {
    older: &'a [StoredInput],
    newer: &'a [StoredInput],
}

impl<'a> Inputs<'a> {
    pub(crate) fn new(older: &'a [StoredInput], newer: &'a [StoredInput]) -> Self {
        Self { older, newer }
    }

    /// Those before the first of which `holds` is false.
    pub(crate) fn as_long_as(&self, holds: impl Fn(&StoredInput) -> bool) -> Self {
        let count = |run: &[StoredInput]| run.iter().take_while(|input| holds(input)).count();
        match count(self.older) {
            all if all == self.older.len() => {
                Self::new(self.older, &self.newer[..count(self.newer)])
            }
            some => Self::new(&self.older[..some], &[]),
        }
    }

    /// Those after the first `count`.
    pub(crate) fn after(&self, count: usize) -> Self {
        match count.checked_sub(self.older.len()) {
            Some(rest) => Self::new(&self.newer[rest..], &[]),
            None => Self::new(&self.older[count..], self.newer),
        }
    }

    /// The inputs that are left, as two runs that follow each other.
    pub(crate) fn runs(&self) -> [&'a [StoredInput]; 2] {
        [self.older, self.newer]
    }
}

impl Iterator for Inputs<'_> {
    type Item = Input;

    fn next(&mut self) -> Option<Input> {
        let next = self.older.split_off_first();
        next.or_else(|| self.newer.split_off_first())
            .map(StoredInput::input)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.older.len() + self.newer.len();
        (count, Some(count))
    }

    fn fold<B, F: FnMut(B, Input) -> B>(self, start: B, step: F) -> B {
        let all = self.older.iter().chain(self.newer);
        all.map(StoredInput::input).fold(start, step)
    }
}

impl ExactSizeIterator for Inputs<'_> {}

/// One action on one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ActionState {
    /// Whether it is down after the frame's inputs.
    pub down: bool,
    /// Its presses on this frame. A tap within the frame is one press, and not down.
    pub presses: u32,
    /// Its releases on this frame.
    pub releases: u32,
    /// The values of its latest input, on this frame or before. Of a
    /// [delta](crate::ActionKind::Delta), they are the sum of this frame's inputs.
    pub value: [i32; 4],
}

/// All that a simulation needs for one frame. A history, a client and a gate all give this, so that
/// both ends can share their step.
#[derive(Clone, Debug)]
pub struct FrameInputs<'a> {
    pub(crate) frame: Frame,
    pub(crate) inputs: Inputs<'a>,
    pub(crate) levels: &'a LevelTable,
    pub(crate) kinds: &'a Kinds,
    pub(crate) lost: bool,
    /// The last of the player's frames that nothing more is awaited from, before this frame and
    /// after it. They trail `frame` while a gate waits for late ones.
    pub(crate) heard: [Frame; 2],
}

impl<'a> FrameInputs<'a> {
    /// The frame to simulate.
    pub fn frame(&self) -> Frame {
        self.frame
    }

    /// The events to run on it.
    pub fn inputs(&self) -> Inputs<'a> {
        self.inputs.clone()
    }

    /// The state of `action` on it.
    pub fn state(&self, action: Action) -> ActionState {
        let level = self.levels.get(action);
        let is_delta = self.kinds.is_delta(action);
        let mut state = ActionState {
            down: level.down,
            value: if is_delta { [0; 4] } else { level.value },
            ..ActionState::default()
        };
        let own = self.inputs().filter(|input| input.action == action);
        own.for_each(|input| {
            state.presses += u32::from(input.state == InputState::Pressed);
            state.releases += u32::from(input.state == InputState::Released);
            if is_delta {
                state.value = sum(state.value, input.value);
            }
        });
        state
    }

    /// Whether the frame's own inputs are missing: trimmed or evicted from a history, or not yet
    /// at a gate. The states are then the nearest that are known.
    pub fn is_lost(&self) -> bool {
        self.lost
    }
}

/// A copy of a [`FrameInputs`] that outlives its source.
#[derive(Debug, Default)]
pub struct FrameCopy {
    frame: Frame,
    inputs: Vec<StoredInput>,
    levels: LevelTable,
    kinds: Kinds,
    lost: bool,
    heard: [Frame; 2],
}

impl FrameCopy {
    /// Copies `frame`.
    pub fn new(frame: &FrameInputs) -> Self {
        Self {
            frame: frame.frame,
            inputs: frame.inputs.runs().concat(),
            levels: frame.levels.clone(),
            kinds: frame.kinds.clone(),
            lost: frame.lost,
            heard: frame.heard,
        }
    }

    /// A copy with only the actions that `numbers` has, each under the second of its pair.
    pub fn renumbered(&self, numbers: &[(Action, Action)]) -> Self {
        let mut copy = Self::new(&self.get());
        copy.levels.clear();
        for &(old, new) in numbers {
            copy.levels.set(new, self.levels.get(old));
        }
        let renumber = |input: Input| {
            let &(_, action) = numbers.iter().find(|pair| pair.0 == input.action)?;
            Some(StoredInput::new(Input { action, ..input }))
        };
        copy.inputs = self.get().inputs().filter_map(renumber).collect();
        copy
    }

    /// The frame as it was.
    pub fn get(&self) -> FrameInputs<'_> {
        FrameInputs {
            frame: self.frame,
            inputs: Inputs::new(&self.inputs, &[]),
            levels: &self.levels,
            kinds: &self.kinds,
            lost: self.lost,
            heard: self.heard,
        }
    }
}
