//! How two patterns get in each other's way, for the check of a move set.

use super::controls::Directions;
use super::pattern::{Gesture, Step, Variant};
use super::{Binding, Strength};

impl Step {
    /// Whether all that satisfies `other` satisfies it.
    fn covers(&self, other: &Self) -> bool {
        let is_any = matches!(
            self.gesture,
            Gesture::Press | Gesture::Release | Gesture::Tap
        );
        (self.gesture == other.gesture || self.is_direction() && other.is_direction())
            && (self.time, self.groups) == (other.time, other.groups)
            && (self.controls == other.controls || is_any && other.controls & !self.controls == 0)
            && other.directions.0 & !self.directions.0 == 0
            && self.modifiers & !other.modifiers == 0
            && self.optional >= other.optional
    }
}

impl Binding {
    pub fn strength(&self) -> Strength {
        self.pattern.strength
    }

    /// True only if it matches whenever `other` does.
    pub fn covers(&self, other: &Self) -> bool {
        let (own, its) = (self.pattern.options, other.pattern.options);
        let is_as_loose =
            own.gap >= its.gap && own.within >= its.within && own.strict <= its.strict;
        let ends = |long: &Variant, short: &Variant| {
            let mut pairs = short.steps.iter().rev().zip(long.steps.iter().rev());
            short.steps.len() <= long.steps.len() && pairs.all(|(short, long)| short.covers(long))
        };
        let mut variants = other.pattern.variants.iter();
        (is_as_loose || self.pattern.step_count() == 1)
            && (own.repeat == its.repeat || its.repeat == 0)
            && variants.all(|long| self.pattern.variants.iter().any(|short| ends(long, short)))
    }

    /// Whether it ends in a chord that `other` can be held back for.
    pub fn holds_back(&self, other: &Self) -> bool {
        let (chord, last) = (&self.pattern.last, &other.pattern.last);
        let is_part = match last.gesture {
            Gesture::Press => last.controls & chord.controls != 0,
            Gesture::Chord => last.controls & !chord.controls == 0 && last.width() < chord.width(),
            _ => false,
        };
        chord.gesture == Gesture::Chord
            && chord.time > 0
            && is_part
            && chord.directions.0 & last.directions.0 != 0
    }

    /// Whether it is one step with no condition.
    pub fn is_bare(&self) -> bool {
        let last = &self.pattern.last;
        self.pattern.step_count() == 1 && (last.directions, last.modifiers) == (Directions::ANY, 0)
    }
}
