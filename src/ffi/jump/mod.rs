//! The jump: a jump buffer with coyote time, wall jumps and air jumps.
//!
//! A press becomes a *request*, which waits up to `buffer_window` until a jump is possible. *Coyote
//! time* is the `coyote_window` after leaving the ground, in which a jump is still allowed. You
//! report the button and the ground, and check each tick whether to jump. Moving the body stays
//! your job.
//!
//! ```text
//! fgv_jump_config config;
//! fgv_jump jump;
//! fgv_jump_config_init(&config, sizeof config, 60);       // once; 60 ticks a second
//! fgv_jump_create(&config, &jump);
//!
//! if (pressed) fgv_jump_request(jump, tick);              // each tick, in this order
//! fgv_jump_set_grounded(jump, on_ground, tick);
//! if (fgv_jump_try_consume(jump, tick, NULL) == FGV_OK) velocity_y = 8;
//!
//! fgv_jump_destroy(jump);                                 // at the end
//! ```

mod tick;

mod movement;

mod pauses;

mod explain;

mod snapshots;

mod stats;

use crate::ffi::boundary::*;
use crate::{Jump, JumpConfig};

pub(super) static JUMPS: Table<Jump> = Table::new(Kind::Jump, "jump");

/// A jump buffer with coyote time, wall jumps and air jumps. An id of 0 is null.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct fgv_jump {
    pub id: u64,
}

/// A count of air or wall jumps that never runs out.
pub const FGV_UNLIMITED: u32 = 0xFFFF_FFFF;

const _: () = assert!(FGV_UNLIMITED == JumpConfig::UNLIMITED);

/// The settings of a jump. Start from `fgv_jump_config_init`.
pub type fgv_jump_config = CStruct<JumpConfig>;

verbs! {
    for (jump: fgv_jump, JUMPS);
    /// `units_per_second` is the rate of your clock: 60 for ticks at 60 Hz, 1000000 for
    /// microseconds.
    config_init fgv_jump_config_init(
        fgv_jump_config, JumpConfig::new, units_per_second: fgv_time
    );
    /// Makes a jump. It is airborne, with all its air and wall jumps.
    create fgv_jump_create(fgv_jump_config);
    destroy fgv_jump_destroy;
    get_config fgv_jump_get_config(fgv_jump_config);
    /// The request and coyote time follow the new windows. A higher count of jumps gives the extra
    /// ones at once, and a lower one caps those that are left. The rate cannot change.
    configure fgv_jump_configure(fgv_jump_config);
    /// Makes the jump as new, clock included, for a respawn or a level load. The config and the
    /// telemetry stay, and so does the level of `fgv_jump_set_button`.
    reset fgv_jump_reset;
}

/// Takes the `[jump]` table of a rules file, as `fgv_jump_configure` takes a config. A setting that
/// the file leaves out has the value that it had before any file gave it. `text` and the errors are
/// as for `fgv_intents_load_rules`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_load_rules(
    jump: fgv_jump,
    text: In<c_char>,
    size: size_t,
) -> fgv_status {
    JUMPS.call("fgv_jump_load_rules", jump.id, |jump| {
        jump.load_rules(text.cast().bytes(size, "text")?)?;
        Ok(FGV_OK)
    })
}
