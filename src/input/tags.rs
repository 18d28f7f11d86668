//! A set of the game's conditions.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not};

/// A set of the 64 game-defined tags, one bit each: cooldowns, combo windows, stuns, menus.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tags(pub u64);

impl Tags {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// Whether every tag of `other` is in this set.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// Whether any tag of `other` is in this set.
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn indices(self) -> impl Iterator<Item = usize> {
        set_bits(self.0)
    }
}

/// The numbers of the bits that are set, lowest first.
pub(crate) fn set_bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

impl BitOr for Tags {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Tags {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for Tags {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Tags {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl crate::settings::Number for Tags {
    const FORM: crate::settings::Form = crate::settings::Form::Tags;
    type C = u64;

    fn to_number(self) -> i64 {
        self.0 as i64
    }

    fn from_number(number: i64) -> Option<Self> {
        Some(Self(number as u64))
    }
}
