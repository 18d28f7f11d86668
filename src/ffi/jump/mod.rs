//! The jump: a jump buffer with coyote time, wall jumps and air jumps.
//!
//! A press becomes a *request*, which waits up to `buffer_window` for a chance to jump. *Coyote
//! time* is the `coyote_window` after leaving the ground, in which a jump is still allowed. You
//! report the button and the ground, and ask each tick whether to jump. Moving the body stays your
//! job.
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

/// Fills `config` with the defaults. `size` is `sizeof *config`. `units_per_second` is the rate of
/// your clock: 60 for ticks at 60 Hz, 1000000 for microseconds.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_config_init(
    config: Out<fgv_jump_config>,
    size: size_t,
    units_per_second: fgv_time,
) -> fgv_status {
    call("fgv_jump_config_init", || {
        config::init(config, size, JumpConfig::new(units_per_second))
    })
}

/// Makes a jump. It is airborne, with all its air and wall jumps.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_create(config: In<fgv_jump_config>, out: Out<fgv_jump>) -> fgv_status {
    call("fgv_jump_create", || {
        let (config, locked) = config::read(&config)?;
        let out = out.required("out")?;
        let id = JUMPS.create(Jump::new(config)?, locked)?;
        out.set(fgv_jump { id })
    })
}

/// Frees the jump. Every copy of the handle gives `FGV_ERR_HANDLE` from then on.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_destroy(jump: fgv_jump) -> fgv_status {
    JUMPS.destroy("fgv_jump_destroy", jump.id)
}

/// Copies the present settings, to change and pass to `fgv_jump_configure`. `size` is
/// `sizeof *config`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_get_config(
    jump: Const<fgv_jump>,
    config: Out<fgv_jump_config>,
    size: size_t,
) -> fgv_status {
    JUMPS.call("fgv_jump_get_config", jump.id, |object| {
        config::get(config, size, object.config(), jump.id)
    })
}

/// Retunes a running jump. The request and coyote time follow the new windows. A higher count of
/// jumps gives the extra ones at once, and a lower one caps those that are left. A config of
/// another rate is refused. `FGV_FLAG_NO_LOCK` stays as it was created.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_configure(jump: fgv_jump, config: In<fgv_jump_config>) -> fgv_status {
    JUMPS.call("fgv_jump_configure", jump.id, |jump| {
        done(jump.configure(config::read(&config)?.0))
    })
}

/// Makes the jump as new, clock included, for a respawn or a level load. The config and the
/// telemetry stay, and so does the level of `fgv_jump_set_button`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_jump_reset(jump: fgv_jump) -> fgv_status {
    JUMPS.call("fgv_jump_reset", jump.id, |jump| {
        jump.reset();
        Ok(FGV_OK)
    })
}
