//! A config as a row of numbers, in the order of its table, so that a new setting is captured too.

use super::DAMAGED;
use crate::error::ensure;
use crate::settings::{Fields, Settings, Visitor};
use crate::snapshot::NUMBER_SIZE;
use crate::{Result, Tags};

/// The type of a setting, as a number.
pub(crate) trait Number: Copy {
    fn to_number(self) -> i64;
    fn from_number(number: i64) -> Option<Self>;
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl Number for $type {
            fn to_number(self) -> i64 {
                self.into()
            }

            fn from_number(number: i64) -> Option<Self> {
                number.try_into().ok()
            }
        }
    )*};
}
integers!(i64, i32, u32, u8);

/// Numbers the values of a type from 0. The order is part of the format.
macro_rules! numbered {
    ($type:ty: $($value:expr),*) => {
        impl $crate::capture::Number for $type {
            fn to_number(self) -> i64 {
                [$($value),*].iter().take_while(|&&value| value != self).count() as i64
            }

            fn from_number(number: i64) -> Option<Self> {
                [$($value),*].get(usize::try_from(number).ok()?).copied()
            }
        }
    };
}
pub(crate) use numbered;
numbered!(bool: false, true);

impl Number for Tags {
    fn to_number(self) -> i64 {
        self.0 as i64
    }

    fn from_number(number: i64) -> Option<Self> {
        Some(Self(number as u64))
    }
}

/// The numbers of one config, as bytes.
pub(crate) struct Packed {
    bytes: [u8; 32 * NUMBER_SIZE],
    size: usize,
}

impl<T: Number> Visitor<T> for Packed {
    fn visit(&mut self, _: &'static str, value: &mut T) {
        self.push(value.to_number());
    }
}

impl Packed {
    pub fn new(mut config: impl Fields<Self>) -> Self {
        let mut packed = Self {
            bytes: [0; 32 * NUMBER_SIZE],
            size: 0,
        };
        config.visit_each(&mut packed);
        packed
    }

    #[inline(never)]
    fn push(&mut self, number: i64) {
        let written = postcard::to_slice(&number, &mut self.bytes[self.size..]);
        self.size += written.expect("no config has over 32 settings").len();
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.size]
    }
}

/// Reads as many settings as there are numbers.
pub(crate) struct Unpacker<'a> {
    bytes: &'a [u8],
    is_sound: bool,
}

impl<T: Number> Visitor<T> for Unpacker<'_> {
    fn visit(&mut self, _: &'static str, value: &mut T) {
        if let Ok((number, rest)) = postcard::take_from_bytes(self.bytes) {
            let read = T::from_number(number);
            (self.bytes, *value) = (rest, read.unwrap_or(*value));
            self.is_sound &= read.is_some();
        }
    }
}

/// The settings that an earlier release lacked take their defaults.
pub(crate) fn unpack<'a, T: Settings + Fields<Unpacker<'a>>>(bytes: &'a [u8]) -> Result<T> {
    let read = |mut config: T| {
        let mut unpacker = Unpacker {
            bytes,
            is_sound: true,
        };
        config.visit_each(&mut unpacker);
        ensure(unpacker.is_sound && unpacker.bytes.is_empty(), DAMAGED).map(|()| config)
    };
    let rate = read(T::defaults(0))?.rate().map_err(|_| DAMAGED)?;
    read(T::defaults(rate.unwrap_or(0)))
}
