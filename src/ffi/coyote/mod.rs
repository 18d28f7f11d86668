//! The coyote tracker: grace after losing a contact, for a dash or anything else but the jump.
//!
//! The *grace* is the `window` after the contact is lost, in which the move is still allowed. A
//! jump has its own, and needs no tracker. A tracker buffers no press, so ask only when the player
//! presses.
//!
//! ```text
//! once        fgv_coyote_config_init, fgv_coyote_create
//! each tick   fgv_coyote_set_grounded
//! on a press  fgv_coyote_try_consume; on FGV_OK do the move
//! at the end  fgv_coyote_destroy
//! ```

mod tick;

mod explain;

mod snapshots;

mod stats;

use crate::ffi::boundary::*;
use crate::{Coyote, CoyoteConfig};

static COYOTES: Table<Coyote> = Table::new(Kind::Coyote, "coyote");

/// A coyote tracker. An id of 0 is null.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct fgv_coyote {
    pub id: u64,
}

/// The settings of a coyote tracker. Start from `fgv_coyote_config_init`.
pub type fgv_coyote_config = CStruct<CoyoteConfig>;

/// Fills `config` with the defaults. `size` is `sizeof *config`. `units_per_second` is the rate of
/// your clock: 60 for ticks at 60 Hz, 1000000 for microseconds.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_coyote_config_init(
    config: Out<fgv_coyote_config>,
    size: size_t,
    units_per_second: fgv_time,
) -> fgv_status {
    call("fgv_coyote_config_init", || {
        config::init(config, size, CoyoteConfig::new(units_per_second))
    })
}

/// Makes a tracker. It is airborne and has no grace.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_coyote_create(
    config: In<fgv_coyote_config>,
    out: Out<fgv_coyote>,
) -> fgv_status {
    call("fgv_coyote_create", || {
        let (config, locked) = config::read(&config)?;
        let out = out.required("out")?;
        let id = COYOTES.create(Coyote::new(config)?, locked)?;
        out.set(fgv_coyote { id })
    })
}

/// Frees the tracker. Every copy of the handle gives `FGV_ERR_HANDLE` from then on.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_coyote_destroy(coyote: fgv_coyote) -> fgv_status {
    COYOTES.destroy("fgv_coyote_destroy", coyote.id)
}

/// Copies the present settings, to change and pass to `fgv_coyote_configure`. `size` is
/// `sizeof *config`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_coyote_get_config(
    coyote: Const<fgv_coyote>,
    config: Out<fgv_coyote_config>,
    size: size_t,
) -> fgv_status {
    COYOTES.call("fgv_coyote_get_config", coyote.id, |object| {
        config::get(config, size, object.config(), coyote.id)
    })
}

/// Retunes a running tracker. Grace that has begun follows the new window. A config of another
/// rate is refused. `FGV_FLAG_NO_LOCK` stays as it was created.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_coyote_configure(
    coyote: fgv_coyote,
    config: In<fgv_coyote_config>,
) -> fgv_status {
    COYOTES.call("fgv_coyote_configure", coyote.id, |coyote| {
        done(coyote.configure(config::read(&config)?.0))
    })
}

/// Makes the tracker as new, clock included. The config and the telemetry stay.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_coyote_reset(coyote: fgv_coyote) -> fgv_status {
    COYOTES.call("fgv_coyote_reset", coyote.id, |coyote| {
        coyote.reset();
        Ok(FGV_OK)
    })
}
