//! What an action's values mean from one frame to the next.

use super::{Action, Input};
use crate::codes::codes;

codes! {
    /// How a history or a gate treats an action on frames that have no input for it.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum ActionKind as "FGV_KIND_" else "kind is not button, absolute or delta" {
        /// It stays as it is until its next input, and a gate releases it when the client falls
        /// silent. A stick is of this kind too. It is every action's default.
        #[default]
        Button = 0,
        /// It stays as it is through silence, as an aim or a weapon slot does.
        Absolute = 1,
        /// Its values on a frame are the sum of that frame's inputs, as a mouse's are. Sums wrap at
        /// 32 bits.
        Delta = 2,
    }
}

/// An [`ActionKind`] for each action.
#[derive(Clone, Debug)]
pub(crate) struct Kinds([ActionKind; Action::COUNT]);

impl Default for Kinds {
    fn default() -> Self {
        Self([ActionKind::Button; Action::COUNT])
    }
}

impl Kinds {
    pub fn set(&mut self, action: Action, kind: ActionKind) {
        self.0[action.index()] = kind;
    }

    pub fn get(&self, action: Action) -> ActionKind {
        self.0[action.index()]
    }

    pub fn is_delta(&self, action: Action) -> bool {
        self.0[action.index()] == ActionKind::Delta
    }

    pub fn is_absolute(&self, action: Action) -> bool {
        self.0[action.index()] == ActionKind::Absolute
    }

    /// The values of one input that stands for `earlier` and then `later`, of the same action.
    pub fn merged(&self, earlier: &Input, later: &Input) -> [i32; 4] {
        match self.is_delta(later.action) {
            true => sum(earlier.value, later.value),
            false => later.value,
        }
    }
}

/// It wraps, so that the order in which deltas are merged cannot change their sum.
pub(crate) fn sum(first: [i32; 4], second: [i32; 4]) -> [i32; 4] {
    std::array::from_fn(|index| first[index].wrapping_add(second[index]))
}
