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

mod moves;

mod patterns;

mod controls;

mod file;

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

verbs! {
    for (intents: fgv_intents, INTENTS);
    /// `units_per_second` is the rate of your clock: 60 for ticks at 60 Hz, 1000000 for
    /// microseconds.
    config_init fgv_intents_config_init(
        fgv_intents_config, IntentsConfig::new, units_per_second: fgv_time
    );
    /// Makes an intent buffer with no actions, and all tags off.
    create fgv_intents_create(fgv_intents_config);
    destroy fgv_intents_destroy;
    get_config fgv_intents_get_config(fgv_intents_config);
    /// The rate cannot change.
    configure fgv_intents_configure(fgv_intents_config);
    /// Makes the buffer as new, clock, tags and ids included, for a respawn or a level load. The
    /// actions, the queues, the patterns and the telemetry stay. What the player holds stays held.
    reset fgv_intents_reset;
}
