//! Actions and queues.

use super::{INTENTS, fgv_intents};
use crate::ffi::boundary::*;
use crate::{ActionConfig, QueueConfig};

/// The rules of one action. Start from `fgv_action_config_init`.
pub type fgv_action_config = CStruct<ActionConfig>;

verbs! {
    for (intents: fgv_intents, INTENTS);
    config_init fgv_action_config_init(
        fgv_action_config, ActionConfig::new, units_per_second: fgv_time
    );
}

/// Defines an action (0 to 255), or retunes it: its waiting requests follow the new rules. Other
/// calls refuse an action that is not defined. `config` must have the buffer's rate.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_define(
    intents: fgv_intents,
    action: ActionId,
    config: In<fgv_action_config>,
) -> fgv_status {
    INTENTS.call("fgv_intents_define", intents.id, |intents| {
        done(intents.define(action.try_into()?, config::read(&config)?.0))
    })
}

/// Copies a defined action's present rules. `size` is `sizeof *config`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_get_action_config(
    intents: Const<fgv_intents>,
    action: ActionId,
    config: Out<fgv_action_config>,
    size: size_t,
) -> fgv_status {
    INTENTS.call("fgv_intents_get_action_config", intents.id, |intents| {
        config::write(config, size, intents.action_config(action.try_into()?)?, 0)
    })
}

/// A queue that several actions share. Start from `fgv_queue_config_init`.
pub type fgv_queue_config = CStruct<QueueConfig>;

verbs! {
    for (intents: fgv_intents, INTENTS);
    config_init fgv_queue_config_init(fgv_queue_config, QueueConfig::default);
}

/// Defines a queue (1 to 255) that actions can share, or retunes it. Define it before its actions.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_define_queue(
    intents: fgv_intents,
    queue: Count,
    config: In<fgv_queue_config>,
) -> fgv_status {
    INTENTS.call("fgv_intents_define_queue", intents.id, |intents| {
        done(intents.define_queue(queue_id(queue)?, config::read(&config)?.0))
    })
}

/// Copies a defined queue's present settings. `size` is `sizeof *config`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_get_queue_config(
    intents: Const<fgv_intents>,
    queue: Count,
    config: Out<fgv_queue_config>,
    size: size_t,
) -> fgv_status {
    INTENTS.call("fgv_intents_get_queue_config", intents.id, |intents| {
        config::write(config, size, intents.queue_config(queue_id(queue)?)?, 0)
    })
}

fn queue_id(queue: Count) -> crate::Result<u8> {
    u8::try_from(queue).map_err(|_| crate::Error::Limit("queue is above 255"))
}
