//! Copies between a C config and the core's settings.
//!
//! A C config is `struct_size`, then `flags` if it makes an object, then the settings in the order
//! of their table. Each takes 4 or 8 bytes, at a multiple of its size. The header calls a gap
//! `reserved`.

use super::sized::{WRONG_SIZE, check_size, write_bytes};
use super::{FGV_FLAG_NO_LOCK, Fault, In, Out, Outcome, read_bool, size_t};
use crate::error::ensure;
use crate::settings::{Fields, Settings, Visitor};
use crate::{Error, Frame, Tags, Time};
use bytemuck::{Pod, bytes_of, pod_read_unaligned};

/// Room for the largest config.
const CAPACITY: usize = 256;
const WRONG_STRUCT_SIZE: &str = "config.struct_size is wrong; start from config_init";

/// Stands for a C config. `cargo xtask header` gives it the fields of its `Settings`.
pub(in crate::ffi) trait Config {
    type Settings: Settings + Fields<Transfer>;
    /// Whether `flags` follows `struct_size`.
    const HAS_FLAGS: bool;
    /// Its size in the first release that had it. This never changes.
    const FIRST_SIZE: usize;
}

/// The type of a setting, with the number that C has for it.
pub(in crate::ffi) trait Field: Copy {
    type C: Pod;
    fn to_c(self) -> Self::C;
    fn from_c(value: Self::C, name: &'static str) -> Result<Self, Fault>;
}

/// For the types whose every C value is valid.
macro_rules! plain_fields {
    ($($type:ty => $c:ty, $to_c:expr, $from_c:expr;)*) => {$(
        impl Field for $type {
            type C = $c;

            fn to_c(self) -> $c {
                $to_c(self)
            }

            fn from_c(value: $c, _: &'static str) -> Result<Self, Fault> {
                Ok($from_c(value))
            }
        }
    )*};
}

plain_fields! {
    Time => i64, i64::from, i64::from;
    i32 => i32, i32::from, i32::from;
    u32 => u32, u32::from, u32::from;
    Tags => u64, |tags: Tags| tags.0, Tags;
    Frame => u32, |frame: Frame| frame.0, Frame;
}

impl Field for bool {
    type C = u32;

    fn to_c(self) -> u32 {
        self.into()
    }

    fn from_c(value: u32, name: &'static str) -> Result<Self, Fault> {
        read_bool(value, name)
    }
}

impl Field for u8 {
    type C = u32;

    fn to_c(self) -> u32 {
        self.into()
    }

    fn from_c(value: u32, name: &'static str) -> Result<Self, Fault> {
        value.try_into().map_err(|_| Fault::AboveByte(name))
    }
}

/// One pass over a config's fields. It reads those that the caller's struct has, and writes the
/// rest.
pub(in crate::ffi) struct Transfer {
    /// The caller's struct. Each field that is read is zeroed, so that only stray bytes remain.
    bytes: [u8; CAPACITY],
    /// How many bytes the caller gave.
    given: usize,
    /// Where the last field ended.
    end: usize,
    alignment: usize,
    flags: u32,
    fault: Option<Fault>,
}

impl<T: Field> Visitor<T> for Transfer {
    fn visit(&mut self, name: &'static str, value: &mut T) {
        let size = size_of::<T::C>();
        let start = self.end.next_multiple_of(size);
        (self.end, self.alignment) = (start + size, self.alignment.max(size));
        let place = &mut self.bytes[start..self.end];
        if self.end > self.given {
            return place.copy_from_slice(bytes_of(&value.to_c()));
        }
        match T::from_c(pod_read_unaligned(place), name) {
            Ok(read) => *value = read,
            Err(fault) => self.fault = self.fault.or(Some(fault)),
        }
        place.fill(0);
    }
}

impl Transfer {
    fn run<C: Config>(given: &[u8], settings: &mut C::Settings) -> Self {
        let mut transfer = Self {
            bytes: [0; CAPACITY],
            given: given.len(),
            end: 0,
            alignment: 1,
            flags: 0,
            fault: None,
        };
        transfer.bytes[..given.len()].copy_from_slice(given);
        let (mut struct_size, mut flags) = (0_u32, 0_u32);
        transfer.visit("struct_size", &mut struct_size);
        if C::HAS_FLAGS {
            transfer.visit("flags", &mut flags);
        }
        settings.visit_each(&mut transfer);
        Self { flags, ..transfer }
    }

    /// Refuses a size that ends inside a field or its padding, as no release's struct does.
    fn check_whole_fields(&self, size: usize, cause: &'static str) -> crate::Result<()> {
        let whole = size >= self.end.next_multiple_of(self.alignment)
            || size.is_multiple_of(self.alignment);
        ensure(whole, Error::Argument(cause))
    }
}

/// The body of every `_config_init`: writes `defaults` as a struct of `size` bytes.
pub(in crate::ffi) fn init<C: Config>(
    config: Out<C>,
    size: size_t,
    mut defaults: C::Settings,
) -> Outcome {
    defaults.rate()?;
    let transfer = Transfer::run::<C>(&[], &mut defaults);
    transfer.check_whole_fields(size, WRONG_SIZE)?;
    write_bytes(config, size, C::FIRST_SIZE, "config", &transfer.bytes)
}

/// Reads a config of any release: its settings, and whether the object takes a lock.
pub(in crate::ffi) fn read<C: Config>(config: &In<C>) -> Result<(C::Settings, bool), Fault> {
    let size = config.cast::<u32>().required("config")? as usize;
    check_size(size, C::FIRST_SIZE, WRONG_STRUCT_SIZE)?;
    parse::<C>(config.cast::<u8>().slice(size, "config")?)
}

fn parse<C: Config>(bytes: &[u8]) -> Result<(C::Settings, bool), Fault> {
    let (given, beyond) = bytes.split_at(bytes.len().min(CAPACITY));
    let mut settings = C::Settings::defaults(0);
    let transfer = Transfer::run::<C>(given, &mut settings);
    transfer.check_whole_fields(bytes.len(), WRONG_STRUCT_SIZE)?;
    transfer.fault.map_or(Ok(()), Err)?;
    let unread = transfer.bytes[..given.len()].iter().chain(beyond);
    let stray_bits = unread.fold(0, |bits, byte| bits | byte);
    let cause = "config sets a reserved field, or one that this older library does not have";
    ensure(stray_bits == 0, Error::Argument(cause))?;
    let cause = "config.flags has an unknown bit";
    ensure(
        transfer.flags & !FGV_FLAG_NO_LOCK == 0,
        Error::Argument(cause),
    )?;
    // The fields that an older caller lacks take their defaults at its rate.
    if let Some(rate) = settings.rate()?.filter(|_| given.len() < transfer.end) {
        settings = C::Settings::defaults(rate);
        Transfer::run::<C>(given, &mut settings);
    }
    Ok((settings, transfer.flags == 0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::CoyoteConfig;

    /// A tracker's config, as if its first release had ended after the rate.
    enum Later {}

    impl Config for Later {
        type Settings = CoyoteConfig;
        const HAS_FLAGS: bool = true;
        const FIRST_SIZE: usize = 16;
    }

    /// The window of a config that has these 8-byte words after its size and flags.
    fn window(words: &[i64]) -> Result<Time, Fault> {
        let words = [&[0], words].concat();
        parse::<Later>(bytemuck::cast_slice(&words)).map(|read| read.0.window)
    }

    #[test]
    fn an_older_config_gets_defaults_scaled_to_its_clock() {
        assert_eq!(window(&[120]), Ok(12));
    }

    #[test]
    fn a_newer_config_needs_a_zero_tail() {
        for length in [7, 100] {
            let mut words = vec![0; length];
            words[..2].copy_from_slice(&[120, 3]);
            assert_eq!(window(&words), Ok(3));
            words[length - 1] = 1;
            assert!(matches!(
                window(&words),
                Err(Fault::Core(Error::Argument(_)))
            ));
        }
    }
}
