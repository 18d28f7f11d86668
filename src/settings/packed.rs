//! A config as a row of numbers, in the order of its table, so that a new setting is captured too.

use super::{Fields, Number, Settings, Visitor};
use crate::Result;
use crate::error::{DAMAGED, ensure};
use crate::snapshot::NUMBER_SIZE;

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
