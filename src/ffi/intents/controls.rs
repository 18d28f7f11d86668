//! Controls: the stick, opposite directions, and the usual times of patterns.

use super::{INTENTS, fgv_intents};
use crate::ffi::boundary::*;
use crate::{ControlsConfig, Opposites};

/// What an axis reads while both of its directions are held: neither.
pub const FGV_OPPOSITES_NEUTRAL: u32 = 0;
/// The one that came last, or neither if they came together.
pub const FGV_OPPOSITES_LAST: u32 = 1;
/// The one that came first, or neither if they came together.
pub const FGV_OPPOSITES_FIRST: u32 = 2;
/// Up. This is for `opposites_y` only.
pub const FGV_OPPOSITES_UP: u32 = 3;

impl Field for Opposites {
    type C = u32;

    fn to_c(self) -> u32 {
        match self {
            Self::Neutral => FGV_OPPOSITES_NEUTRAL,
            Self::Last => FGV_OPPOSITES_LAST,
            Self::First => FGV_OPPOSITES_FIRST,
            Self::Up => FGV_OPPOSITES_UP,
        }
    }

    fn from_c(code: u32, name: &'static str) -> Result<Self, Fault> {
        let mut rules = [Self::Neutral, Self::Last, Self::First, Self::Up].into_iter();
        rules
            .find(|rule| rule.to_c() == code)
            .ok_or(Fault::UnknownCode(name))
    }
}

/// How an intent buffer reads samples. Start from `fgv_controls_config_init`.
pub enum fgv_controls_config {}

impl Config for fgv_controls_config {
    type Settings = ControlsConfig;
    const HAS_FLAGS: bool = false;
}

/// Fills `config` with the controls that a new buffer has. `size` is `sizeof *config`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_controls_config_init(
    config: Out<fgv_controls_config>,
    size: size_t,
    units_per_second: fgv_time,
) -> fgv_status {
    call("fgv_controls_config_init", || {
        config::init(config, size, ControlsConfig::new(units_per_second))
    })
}

/// Sets the controls, which must have the buffer's rate. The times apply to every pattern that has
/// none of its own. Like `fgv_intents_bind`, it forgets the input so far.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_set_controls(
    intents: fgv_intents,
    config: In<fgv_controls_config>,
) -> fgv_status {
    INTENTS.call("fgv_intents_set_controls", intents.id, |intents| {
        done(intents.set_controls(config::read(&config)?.0))
    })
}

/// Copies the present controls. `size` is `sizeof *config`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_get_controls(
    intents: fgv_intents,
    config: Out<fgv_controls_config>,
    size: size_t,
) -> fgv_status {
    INTENTS.call("fgv_intents_get_controls", intents.id, |intents| {
        config::init(config, size, intents.controls())
    })
}
