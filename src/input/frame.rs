//! Frame numbers, which wrap around.

use crate::Time;
use std::ops::{Add, Sub};

/// The number of a simulation frame. After `u32::MAX` comes 0, so frames have no total order:
/// compare them with [`Frame::since`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Frame(pub u32);

impl Frame {
    /// How many frames this one lies after `other`; negative if it lies before.
    pub fn since(self, other: Self) -> i32 {
        self.0.wrapping_sub(other.0) as i32
    }

    /// Every frame from this one through `last`; none if `last` lies before it.
    pub fn through(self, last: Self) -> impl ExactSizeIterator<Item = Self> + Clone {
        let count = u32::try_from(last.since(self)).map_or(0, |span| span + 1);
        (0..count).map(move |offset| self + offset)
    }

    /// The frame as a time in ticks that does not wrap: the time nearest to `reference` whose low
    /// 32 bits are this frame. Pass the previous result as `reference`. It stops at the ends of
    /// [`Time`].
    pub fn to_time(self, reference: Time) -> Time {
        reference.saturating_add(self.since(Self::at(reference)).into())
    }

    /// The inverse of [`Frame::to_time`].
    pub(crate) fn at(time: Time) -> Self {
        Self(time as u32)
    }
}

impl Add<u32> for Frame {
    type Output = Self;

    fn add(self, frames: u32) -> Self {
        Self(self.0.wrapping_add(frames))
    }
}

impl Sub<u32> for Frame {
    type Output = Self;

    fn sub(self, frames: u32) -> Self {
        Self(self.0.wrapping_sub(frames))
    }
}

impl crate::settings::Number for Frame {
    const FORM: crate::settings::Form = crate::settings::Form::Whole;
    type C = u32;

    fn to_number(self) -> i64 {
        self.0.into()
    }

    fn from_number(number: i64) -> Option<Self> {
        number.try_into().ok().map(Self)
    }
}
