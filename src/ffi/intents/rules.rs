//! Actions and queues.

use super::{INTENTS, fgv_intents};
use crate::ffi::boundary::*;
use crate::{ActionConfig, QueueConfig, Sample, WhenFull};

/// `when_full`: the oldest request is replaced, whatever the priorities. Age is by stamp, and call
/// order breaks ties.
pub const FGV_NEWEST_WINS: u32 = 0;
/// `when_full`: the newest request is turned away, and counts as replaced.
pub const FGV_OLDEST_WINS: u32 = 1;
/// `when_full`: the request whose action has the lowest `priority` is replaced, and of those the
/// oldest. That may be the new one. It differs from `FGV_NEWEST_WINS` only in a shared queue.
pub const FGV_PRIORITY_WINS: u32 = 2;

impl Field for WhenFull {
    type C = u32;

    fn to_c(self) -> u32 {
        match self {
            Self::NewestWins => FGV_NEWEST_WINS,
            Self::OldestWins => FGV_OLDEST_WINS,
            Self::PriorityWins => FGV_PRIORITY_WINS,
        }
    }

    fn from_c(code: u32, name: &'static str) -> Result<Self, Fault> {
        match code {
            FGV_NEWEST_WINS => Ok(Self::NewestWins),
            FGV_OLDEST_WINS => Ok(Self::OldestWins),
            FGV_PRIORITY_WINS => Ok(Self::PriorityWins),
            _ => Err(Fault::UnknownCode(name)),
        }
    }
}

/// `sample`: the payload is the one given to `fgv_intents_request`.
pub const FGV_SAMPLE_AT_PRESS: u32 = 0;
/// `sample`: the payload is the latest from `fgv_intents_set_aim`, when the request is consumed.
pub const FGV_SAMPLE_AT_EXECUTION: u32 = 1;
/// `sample`: as `FGV_SAMPLE_AT_PRESS`, but a request that a pattern makes (see `fgv_intents_bind`)
/// takes the latest payload from `fgv_intents_set_aim`, as it is made.
pub const FGV_SAMPLE_AIM_AT_PRESS: u32 = 2;

impl Field for Sample {
    type C = u32;

    fn to_c(self) -> u32 {
        match self {
            Self::AtPress => FGV_SAMPLE_AT_PRESS,
            Self::AtExecution => FGV_SAMPLE_AT_EXECUTION,
            Self::AimAtPress => FGV_SAMPLE_AIM_AT_PRESS,
        }
    }

    fn from_c(code: u32, name: &'static str) -> Result<Self, Fault> {
        match code {
            FGV_SAMPLE_AT_PRESS => Ok(Self::AtPress),
            FGV_SAMPLE_AT_EXECUTION => Ok(Self::AtExecution),
            FGV_SAMPLE_AIM_AT_PRESS => Ok(Self::AimAtPress),
            _ => Err(Fault::UnknownCode(name)),
        }
    }
}

/// The rules of one action. Start from `fgv_action_config_init`.
pub enum fgv_action_config {}

impl Config for fgv_action_config {
    type Settings = ActionConfig;
    const HAS_FLAGS: bool = false;
}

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
    action: u32,
    config: In<fgv_action_config>,
) -> fgv_status {
    INTENTS.call("fgv_intents_define", intents.id, |intents| {
        done(intents.define(action.try_into()?, config::read(&config)?.0))
    })
}

/// Copies a defined action's present rules. `size` is `sizeof *config`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_get_action_config(
    intents: fgv_intents,
    action: u32,
    config: Out<fgv_action_config>,
    size: size_t,
) -> fgv_status {
    INTENTS.call("fgv_intents_get_action_config", intents.id, |intents| {
        config::init(config, size, intents.action_config(action.try_into()?)?)
    })
}

/// A queue that several actions share. Start from `fgv_queue_config_init`.
pub enum fgv_queue_config {}

impl Config for fgv_queue_config {
    type Settings = QueueConfig;
    const HAS_FLAGS: bool = false;
}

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
    queue: u32,
    config: In<fgv_queue_config>,
) -> fgv_status {
    INTENTS.call("fgv_intents_define_queue", intents.id, |intents| {
        done(intents.define_queue(u8::from_c(queue, "queue")?, config::read(&config)?.0))
    })
}

/// Copies a defined queue's present settings. `size` is `sizeof *config`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_get_queue_config(
    intents: fgv_intents,
    queue: u32,
    config: Out<fgv_queue_config>,
    size: size_t,
) -> fgv_status {
    INTENTS.call("fgv_intents_get_queue_config", intents.id, |intents| {
        config::init(
            config,
            size,
            intents.queue_config(u8::from_c(queue, "queue")?)?,
        )
    })
}
