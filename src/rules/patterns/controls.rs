//! The 32 controls of a sample as bits of a mask, and the directions that four of them make.

use crate::input::set_bits;
use crate::snapshot::valid;
use crate::{InputSample, Result};

pub(crate) const BUTTON_COUNT: usize = 28;
pub(super) const BUTTONS: u32 = (1 << BUTTON_COUNT) - 1;
pub(super) const DIRECTIONS: u32 = !BUTTONS;
/// The two bits of each axis: vertical, then horizontal.
pub(super) const AXES: [u32; 2] = [
    InputSample::KEY_UP | InputSample::KEY_DOWN,
    InputSample::KEY_LEFT | InputSample::KEY_RIGHT,
];

/// The numbers of the bits that are set, lowest first.
pub(super) fn bits(mask: u32) -> impl Iterator<Item = usize> {
    set_bits(mask.into())
}

/// The bits of `mask` whose numbers pass `test`.
pub(super) fn mask_of(mask: u32, test: impl Fn(usize) -> bool) -> u32 {
    bits(mask)
        .filter(|&bit| test(bit))
        .fold(0, |found, bit| found | 1 << bit)
}

/// The same controls with left and right exchanged.
pub(super) fn mirror(controls: u32) -> u32 {
    let (left, right) = (
        controls & InputSample::KEY_LEFT,
        controls & InputSample::KEY_RIGHT,
    );
    controls & !AXES[1] | left << 1 | right >> 1
}

/// One of the eight directions on the screen, or neutral.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Direction(u8);

impl Direction {
    pub(super) const NEUTRAL: Self = Self(0);
    /// The length of an array indexed by [`Self::index`].
    pub(super) const SLOTS: usize = 16;

    /// -1 for left, 1 for right, or 0.
    pub fn x(self) -> i32 {
        self.has(InputSample::KEY_RIGHT) as i32 - self.has(InputSample::KEY_LEFT) as i32
    }

    /// -1 for down, 1 for up, or 0.
    pub fn y(self) -> i32 {
        self.has(InputSample::KEY_UP) as i32 - self.has(InputSample::KEY_DOWN) as i32
    }

    /// Its digit on a numeric keypad: 6 is right, 2 is down and 5 is neutral.
    pub fn numpad(self) -> u8 {
        (5 + self.x() + 3 * self.y()) as u8
    }

    pub(super) fn all() -> impl Iterator<Item = Self> {
        (1..=9).map(Self::from_numpad)
    }

    /// `digit` is 1 to 9.
    pub(super) fn from_numpad(digit: u8) -> Self {
        let index = usize::from(digit - 1);
        let x = [InputSample::KEY_LEFT, 0, InputSample::KEY_RIGHT][index % 3];
        Self::from_controls(x | [InputSample::KEY_DOWN, 0, InputSample::KEY_UP][index / 3])
    }

    /// [`Self::from_numpad`] for a digit from a snapshot.
    pub(super) fn checked(digit: u8) -> Result<Self> {
        valid((1..=9).contains(&digit)).map(|()| Self::from_numpad(digit))
    }

    /// `controls` has at most one bit of each axis.
    pub(super) fn from_controls(controls: u32) -> Self {
        Self((controls >> BUTTON_COUNT) as u8)
    }

    pub(super) fn controls(self) -> u32 {
        u32::from(self.0) << BUTTON_COUNT
    }

    pub(super) fn has(self, controls: u32) -> bool {
        self.controls() & controls == controls
    }

    /// As a player who faces that way means it, with forward on the right.
    pub(super) fn facing(self, left: bool) -> Self {
        if left {
            Self::from_controls(mirror(self.controls()))
        } else {
            self
        }
    }

    /// What can be let go of it. Neutral stands for all four controls, so that leaving it counts.
    pub(super) fn held(self) -> u32 {
        match self {
            Self::NEUTRAL => DIRECTIONS,
            _ => self.controls(),
        }
    }

    pub(super) fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// Any number of directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Directions(pub u16);

impl Directions {
    pub const ANY: Self = Self(u16::MAX);

    /// The directions that have all of `controls`: for down, the digits 1, 2 and 3.
    pub fn including(controls: u32) -> Self {
        // The valid indices that have up, down, left and right.
        let having = [0x0222, 0x0444, 0x0070, 0x0700];
        Self(bits(controls >> BUTTON_COUNT).fold(u16::MAX, |set, control| set & having[control]))
    }

    /// The other directions.
    pub fn without(controls: u32) -> Self {
        Self::from_iter(Direction::all().filter(|direction| !direction.has(controls)))
    }

    pub fn contains(self, direction: Direction) -> bool {
        self.0 >> direction.index() & 1 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Direction> {
        Direction::all().filter(move |&direction| self.contains(direction))
    }
}

impl FromIterator<Direction> for Directions {
    fn from_iter<I: IntoIterator<Item = Direction>>(directions: I) -> Self {
        let directions = directions.into_iter();
        Self(directions.fold(0, |set, direction| set | 1 << direction.index()))
    }
}
