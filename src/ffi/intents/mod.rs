//! The intent buffer: holds presses of any action until the game can act on them.
//!
//! An *action* is a number of yours from 0 to 255, such as "dodge". A *tag* is one of 64 conditions
//! of yours, such as "attacking", which you turn on and off. A press becomes a *request*, which
//! waits up to its action's `window` for the tags to make it *legal*. Each request ends exactly
//! once: it is consumed, expires, is replaced in a full queue, or is cancelled.
//!
//! ```text
//! once        fgv_intents_config_init, fgv_intents_create
//!             fgv_action_config_init and fgv_intents_define, for each action
//! each tick   fgv_intents_request, for each press
//!             fgv_intents_set_tags or fgv_intents_set_tags_until, for each change
//!             fgv_intents_try_consume_next; on FGV_OK do the action, and set its tags
//! at the end  fgv_intents_destroy
//! ```
//!
//! The buffer can also make the requests itself, from your controller's state: see "Patterns".

mod rules;

mod presses;

mod tags;

mod consume;

mod patterns;

mod controls;

mod pauses;

mod explain;

mod snapshots;

mod stats;

use crate::ffi::boundary::*;
use crate::{Intents, IntentsConfig};

pub(super) static INTENTS: Table<Intents> = Table::new(Kind::Intents, "intents");

/// An intent buffer. An id of 0 is null.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct fgv_intents {
    pub id: u64,
}

/// The settings of an intent buffer. Start from `fgv_intents_config_init`.
pub type fgv_intents_config = CStruct<IntentsConfig>;

/// Fills `config` with the defaults. `size` is `sizeof *config`. `units_per_second` is the rate of
/// your clock: 60 for ticks at 60 Hz, 1000000 for microseconds.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_config_init(
    config: Out<fgv_intents_config>,
    size: size_t,
    units_per_second: fgv_time,
) -> fgv_status {
    call("fgv_intents_config_init", || {
        config::init(config, size, IntentsConfig::new(units_per_second))
    })
}

/// Makes an intent buffer with no actions, and all tags off.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_create(
    config: In<fgv_intents_config>,
    out: Out<fgv_intents>,
) -> fgv_status {
    call("fgv_intents_create", || {
        let (config, locked) = config::read(&config)?;
        let out = out.required("out")?;
        let id = INTENTS.create(Intents::new(config)?, locked)?;
        out.set(fgv_intents { id })
    })
}

/// Frees the buffer. Every copy of the handle gives `FGV_ERR_HANDLE` from then on.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_destroy(intents: fgv_intents) -> fgv_status {
    INTENTS.destroy("fgv_intents_destroy", intents.id)
}

/// Copies the present settings, to change and pass to `fgv_intents_configure`. `size` is
/// `sizeof *config`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_get_config(
    intents: Const<fgv_intents>,
    config: Out<fgv_intents_config>,
    size: size_t,
) -> fgv_status {
    INTENTS.call("fgv_intents_get_config", intents.id, |object| {
        config::get(config, size, object.config(), intents.id)
    })
}

/// Retunes a running buffer. A config of another rate is refused. `FGV_FLAG_NO_LOCK` stays as it
/// was created.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_configure(
    intents: fgv_intents,
    config: In<fgv_intents_config>,
) -> fgv_status {
    INTENTS.call("fgv_intents_configure", intents.id, |intents| {
        done(intents.configure(config::read(&config)?.0))
    })
}

/// Makes the buffer as new, clock, tags and ids included, for a respawn or a level load. The
/// actions, the queues, the patterns and the telemetry stay. What the player holds stays held.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_reset(intents: fgv_intents) -> fgv_status {
    INTENTS.call("fgv_intents_reset", intents.id, |intents| {
        intents.reset();
        Ok(FGV_OK)
    })
}
