//! Controls: the stick, opposite directions, and the usual times of patterns.

use super::{INTENTS, fgv_intents};
use crate::ffi::boundary::*;
use crate::{ControlsConfig, Opposites};

/// What an axis reads while both of its directions are held: neither.
pub const FGV_OPPOSITES_NEUTRAL: Code<Opposites> = 0;
/// The one that came last, or neither if they came together.
pub const FGV_OPPOSITES_LAST: Code<Opposites> = 1;
/// The one that came first, or neither if they came together.
pub const FGV_OPPOSITES_FIRST: Code<Opposites> = 2;
/// Up. This is for `opposites_y` only.
pub const FGV_OPPOSITES_UP: Code<Opposites> = 3;

/// How an intent buffer reads samples. Start from `fgv_controls_config_init`.
pub type fgv_controls_config = CStruct<ControlsConfig>;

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
    intents: Const<fgv_intents>,
    config: Out<fgv_controls_config>,
    size: size_t,
) -> fgv_status {
    INTENTS.call("fgv_intents_get_controls", intents.id, |intents| {
        config::init(config, size, intents.controls())
    })
}
