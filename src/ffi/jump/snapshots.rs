//! Rollback.
//!
//! Save after a tick's last call, and keep the bytes with the rest of that tick's state.

use super::{JUMPS, fgv_jump};
use crate::ffi::boundary::*;

verbs! {
    for (jump: fgv_jump, JUMPS);
    save fgv_jump_save;
    load fgv_jump_load;
    get_max_save_size fgv_jump_get_max_save_size;
    get_checksum fgv_jump_get_checksum;
    get_config_checksum fgv_jump_get_config_checksum;
}
