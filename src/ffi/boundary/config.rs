//! Copies between a C config and the core's settings.
//!
//! A C config is `struct_size`, then `flags` if it makes an object, then the settings in the order
//! of their table, then `made_for` if it has a rate. Each takes 4 or 8 bytes, at a multiple of its
//! size. The header calls a gap `reserved`.

use super::{
    FGV_FLAG_NO_LOCK, FGV_OK, Fault, In, Out, Outcome, copy, has_lock, read_bool, size_t, sized,
};
use crate::error::ensure;
use crate::settings::{Fields, Settings, Visitor};
use crate::{Error, Frame, Tags, Time};
use bytemuck::{Pod, bytes_of, pod_read_unaligned};

/// Room for the largest config.
const CAPACITY: usize = 256;

/// Stands for a C config. `cargo xtask header` gives it the fields of its `Settings`.
pub(in crate::ffi) trait Config {
    type Settings: Settings + Fields<Transfer>;
    /// Whether `flags` follows `struct_size`.
    const HAS_FLAGS: bool;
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

/// One pass over a config's fields, which reads them from `bytes` or writes them there.
pub(in crate::ffi) struct Transfer {
    bytes: [u8; CAPACITY],
    is_reading: bool,
    /// Where the last field ended.
    end: usize,
    alignment: usize,
    fault: Option<Fault>,
}

impl<T: Field> Visitor<T> for Transfer {
    fn visit(&mut self, name: &'static str, value: &mut T) {
        let size = size_of::<T::C>();
        let start = self.end.next_multiple_of(size);
        (self.end, self.alignment) = (start + size, self.alignment.max(size));
        let place = &mut self.bytes[start..self.end];
        if !self.is_reading {
            return place.copy_from_slice(bytes_of(&value.to_c()));
        }
        match T::from_c(pod_read_unaligned(place), name) {
            Ok(read) => *value = read,
            Err(fault) => self.fault = self.fault.or(Some(fault)),
        }
    }
}

impl Transfer {
    /// Reads the struct that is `given`, or else writes one.
    fn run<C: Config>(given: Option<&[u8]>, settings: &mut C::Settings, flags: &mut u32) -> Self {
        let mut transfer = Self {
            bytes: [0; CAPACITY],
            is_reading: given.is_some(),
            end: size_of::<u32>(),
            alignment: 1,
            fault: None,
        };
        let given = given.unwrap_or_default();
        transfer.bytes[..given.len()].copy_from_slice(given);
        if C::HAS_FLAGS {
            transfer.visit("flags", flags);
        }
        settings.visit_each(&mut transfer);
        if let Some(rate) = settings.made_for() {
            transfer.visit("made_for", rate);
        }
        transfer
    }

    fn size(&self) -> usize {
        self.end.next_multiple_of(self.alignment)
    }
}

/// The body of every `_config_init`, and of the getters of the configs that have no flags.
pub(in crate::ffi) fn init<C: Config>(
    config: Out<C>,
    size: size_t,
    defaults: C::Settings,
) -> Outcome {
    defaults.rate()?;
    write(config, size, defaults, 0)
}

/// The body of every `_get_config`, for the object with the handle `id`.
pub(in crate::ffi) fn get<C: Config>(
    config: Out<C>,
    size: size_t,
    settings: C::Settings,
    id: u64,
) -> Outcome {
    write(
        config,
        size,
        settings,
        if has_lock(id) { 0 } else { FGV_FLAG_NO_LOCK },
    )
}

fn write<C: Config>(
    config: Out<C>,
    size: size_t,
    mut settings: C::Settings,
    mut flags: u32,
) -> Outcome {
    let mut transfer = Transfer::run::<C>(None, &mut settings, &mut flags);
    sized::check_size(size, transfer.size())?;
    transfer.bytes[..4].copy_from_slice(&(size as u32).to_ne_bytes());
    copy(
        transfer.bytes.into_iter(),
        config.cast::<u8>().slice(size, "config")?,
    );
    Ok(FGV_OK)
}

/// Reads a config: its settings, and whether the object takes a lock.
pub(in crate::ffi) fn read<C: Config>(config: &In<C>) -> Result<(C::Settings, bool), Fault> {
    let (mut settings, mut flags) = (C::Settings::defaults(0), 0);
    let size = Transfer::run::<C>(None, &mut settings, &mut flags).size();
    let cause =
        "config.struct_size is wrong; start from config_init, and build on this library's header";
    ensure(
        config.cast::<u32>().required("config")? as usize == size,
        Error::Argument(cause),
    )?;
    let config = config.cast::<u8>();
    let transfer = Transfer::run::<C>(
        Some(config.slice(size, "config")?),
        &mut settings,
        &mut flags,
    );
    transfer.fault.map_or(Ok(()), Err)?;
    let cause = "config.flags has an unknown bit";
    ensure(flags & !FGV_FLAG_NO_LOCK == 0, Error::Argument(cause))?;
    settings.rate()?;
    Ok((settings, flags == 0))
}
