//! Actions and queues.

use super::{INTENTS, fgv_intents};
use crate::ffi::boundary::*;
use crate::{ActionConfig, QueueConfig, Sample, WhenFull};

/// `when_full`: the oldest request is replaced, whatever the priorities. Age is by stamp, and call
/// order breaks ties.
pub const FGV_NEWEST_WINS: Code<WhenFull> = 0;
/// `when_full`: the newest request is turned away, and counts as replaced.
pub const FGV_OLDEST_WINS: Code<WhenFull> = 1;
/// `when_full`: the request whose action has the lowest `priority` is replaced, and of those the
/// oldest. That may be the new one. It differs from `FGV_NEWEST_WINS` only in a shared queue.
pub const FGV_PRIORITY_WINS: Code<WhenFull> = 2;

/// `sample`: the payload is the one given to `fgv_intents_request`.
pub const FGV_SAMPLE_AT_PRESS: Code<Sample> = 0;
/// `sample`: the payload is the latest from `fgv_intents_set_aim`, when the request is consumed.
pub const FGV_SAMPLE_AT_EXECUTION: Code<Sample> = 1;
/// `sample`: as `FGV_SAMPLE_AT_PRESS`, but a request that a pattern makes (see `fgv_intents_bind`)
/// takes the latest payload from `fgv_intents_set_aim`, as it is made.
pub const FGV_SAMPLE_AIM_AT_PRESS: Code<Sample> = 2;

/// The rules of one action. Start from `fgv_action_config_init`.
pub type fgv_action_config = CStruct<ActionConfig>;

/// Fills `config` with an action's defaults. `size` is `sizeof *config`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_action_config_init(
    config: Out<fgv_action_config>,
    size: size_t,
    units_per_second: fgv_time,
) -> fgv_status {
    call("fgv_action_config_init", || {
        config::init(config, size, ActionConfig::new(units_per_second))
    })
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
        config::init(config, size, intents.action_config(action.try_into()?)?)
    })
}

/// A queue that several actions share. Start from `fgv_queue_config_init`.
pub type fgv_queue_config = CStruct<QueueConfig>;

/// Fills `config` with a shared queue's defaults. `size` is `sizeof *config`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_queue_config_init(config: Out<fgv_queue_config>, size: size_t) -> fgv_status {
    call("fgv_queue_config_init", || {
        config::init(config, size, QueueConfig::default())
    })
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
        config::init(config, size, intents.queue_config(queue_id(queue)?)?)
    })
}

fn queue_id(queue: Count) -> crate::Result<u8> {
    u8::try_from(queue).map_err(|_| crate::Error::Limit("queue is above 255"))
}
