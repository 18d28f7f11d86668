//! Rollback.
//!
//! Save after a tick's last call, and keep the bytes with the rest of that tick's state.

use super::{INTENTS, fgv_intents};
use crate::ffi::boundary::*;

verbs! {
    for (intents: fgv_intents, INTENTS);
    save fgv_intents_save;
    load fgv_intents_load;
    /// It grows with `bind`, or with the first feed if nothing is bound.
    get_max_save_size fgv_intents_get_max_save_size;
    get_checksum fgv_intents_get_checksum;
    get_config_checksum fgv_intents_get_config_checksum;
}
