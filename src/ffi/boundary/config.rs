//! Copies between a C config and the core's settings.

use super::{FGV_FLAG_NO_LOCK, FGV_FLAG_NO_TELEMETRY, Fault, In, Out, Outcome, size_t, sized};
use crate::error::ensure;
use crate::object::{Kind, Object};
use crate::settings::HasCStruct;
use crate::{
    Client, ClientConfig, Error, Gate, GateConfig, History, HistoryConfig, Playtest,
    PlaytestConfig, Predictions, PredictionsConfig,
};

/// The struct that the table of `Settings` declares for C.
pub type CStruct<Settings> = <Settings as HasCStruct>::C;

/// The body of every `_config_init`.
pub(in crate::ffi) fn init<T: HasCStruct>(config: Out<T::C>, size: size_t, defaults: T) -> Outcome {
    defaults.check_ranges()?;
    write(config, size, defaults, 0)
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

/// Reads a config: its settings and its flags.
pub(in crate::ffi) fn read<T: HasCStruct>(config: &In<T::C>) -> Result<(T, u32), Fault> {
    let size = config.cast::<u32>().required("config")? as usize;
    let cause =
        "config.struct_size is wrong; start from config_init, and build on this library's header";
    ensure(size == size_of::<T::C>(), Error::Argument(cause))?;
    let (settings, flags) = T::from_c(config.required("config")?)?;
    let cause = "config.flags has an unknown bit";
    let known = FGV_FLAG_NO_LOCK | FGV_FLAG_NO_TELEMETRY;
    ensure(flags & !known == 0, Error::Argument(cause))?;
    settings.rate()?;
    Ok((settings, flags))
}

/// An object that `create` makes from the `Settings` and the flags of a config.
pub(in crate::ffi) trait Create<Settings>: Sized {
    fn create(settings: Settings, flags: u32) -> crate::Result<Self>;

    /// Those that it was made with, but for the lock's.
    fn flags(&self) -> u32 {
        0
    }
}

impl<R: Kind> Create<R::Config> for Object<R> {
    fn create(settings: R::Config, flags: u32) -> crate::Result<Self> {
        match flags & FGV_FLAG_NO_TELEMETRY {
            0 => Self::new(settings),
            _ => Self::without_telemetry(settings),
        }
    }

    fn flags(&self) -> u32 {
        if self.has_telemetry() {
            0
        } else {
            FGV_FLAG_NO_TELEMETRY
        }
    }
}

macro_rules! without_watcher {
    ($($object:ident($settings:ident)),*) => {$(
        impl Create<$settings> for $object {
            fn create(settings: $settings, flags: u32) -> crate::Result<Self> {
                let cause = "FGV_FLAG_NO_TELEMETRY is for a jump, a tracker or an intent buffer";
                ensure(flags & FGV_FLAG_NO_TELEMETRY == 0, Error::Argument(cause))?;
                Self::new(settings)
            }
        }
    )*};
}
without_watcher!(
    History(HistoryConfig),
    Predictions(PredictionsConfig),
    Gate(GateConfig),
    Client(ClientConfig),
    Playtest(PlaytestConfig)
);
