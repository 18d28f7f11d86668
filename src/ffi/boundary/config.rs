//! Copies between a C config and the core's settings.

use super::{FGV_FLAG_NO_LOCK, Fault, In, Out, Outcome, has_lock, size_t, sized};
use crate::Error;
use crate::error::ensure;
use crate::settings::HasCStruct;

/// The struct that the table of `Settings` declares for C.
pub type CStruct<Settings> = <Settings as HasCStruct>::C;

/// The body of every `_config_init`.
pub(in crate::ffi) fn init<T: HasCStruct>(config: Out<T::C>, size: size_t, defaults: T) -> Outcome {
    defaults.check_ranges()?;
    write(config, size, defaults, 0)
}

/// The body of every `_get_config`, for the object with the handle `id`.
pub(in crate::ffi) fn get<T: HasCStruct>(
    config: Out<T::C>,
    size: size_t,
    settings: T,
    id: u64,
) -> Outcome {
    let flags = if has_lock(id) { 0 } else { FGV_FLAG_NO_LOCK };
    write(config, size, settings, flags)
}

pub(in crate::ffi) fn write<T: HasCStruct>(
    config: Out<T::C>,
    size: size_t,
    settings: T,
    flags: u32,
) -> Outcome {
    sized::check_size(size, size_of::<T::C>())?;
    config.required("config")?.set(settings.to_c(flags))
}

/// Reads a config: its settings, and whether the object takes a lock.
pub(in crate::ffi) fn read<T: HasCStruct>(config: &In<T::C>) -> Result<(T, bool), Fault> {
    let size = config.cast::<u32>().required("config")? as usize;
    let cause =
        "config.struct_size is wrong; start from config_init, and build on this library's header";
    ensure(size == size_of::<T::C>(), Error::Argument(cause))?;
    let (settings, flags) = T::from_c(config.required("config")?)?;
    let cause = "config.flags has an unknown bit";
    ensure(flags & !FGV_FLAG_NO_LOCK == 0, Error::Argument(cause))?;
    settings.rate()?;
    Ok((settings, flags == 0))
}
