//! Controls: the stick, opposite directions, and the usual times of patterns.

use super::{INTENTS, fgv_intents};
use crate::ControlsConfig;
use crate::ffi::boundary::*;

/// How an intent buffer reads samples. Start from `fgv_controls_config_init`.
pub type fgv_controls_config = CStruct<ControlsConfig>;

verbs! {
    for (intents: fgv_intents, INTENTS);
    config_init fgv_controls_config_init(
        fgv_controls_config, ControlsConfig::new, units_per_second: fgv_time
    );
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
        config::write(config, size, intents.controls(), 0)
    })
}
