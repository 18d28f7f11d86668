//! The input history: a player's inputs by frame, to replay, record and send.
//!
//! A *frame* is one step of your simulation. Frame numbers wrap around, and each is read as the
//! nearest to the newest input. An *input* is one action's press, release or new values on one
//! frame. You *trim* the frames that you no longer need, and the *mark* is the first frame that is
//! left. A *recording* is a history saved as bytes, and the *end* is the last frame played.
//!
//! ```text
//! once        fgv_history_config_init, fgv_history_create
//! each frame  fgv_history_add or fgv_history_add_inputs, for what changed
//!             fgv_history_get_state or fgv_history_replay, to simulate the frame
//!             fgv_history_encode, if there is a server to send a packet to
//! later       fgv_history_clear_until, for the frames that will not be replayed or sent again
//! at the end  fgv_history_destroy
//! ```

mod frames;

mod bytes;

use crate::ffi::boundary::*;
use crate::{History, HistoryConfig};

pub(super) static HISTORIES: Table<History> = Table::new(Kind::History, "history");

/// An input history. An id of 0 is null.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct fgv_history {
    pub id: u64,
}

/// A history's settings. Start from `fgv_history_config_init`.
pub type fgv_history_config = CStruct<HistoryConfig>;

/// Fills `config` with the defaults. `size` is `sizeof *config`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_history_config_init(
    config: Out<fgv_history_config>,
    size: size_t,
) -> fgv_status {
    call("fgv_history_config_init", || {
        config::init(config, size, HistoryConfig::default())
    })
}

/// Makes an empty history. It takes 24 bytes an input, and at most 31 KiB more. One with a
/// `capacity` takes all that now.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_history_create(
    config: In<fgv_history_config>,
    out: Out<fgv_history>,
) -> fgv_status {
    call("fgv_history_create", || {
        let out = out.required("out")?;
        let (config, locked) = config::read(&config)?;
        let id = HISTORIES.create(History::new(config)?, locked)?;
        out.set(fgv_history { id })
    })
}

/// Frees the history. Its handle is refused from then on.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_history_destroy(history: fgv_history) -> fgv_status {
    HISTORIES.destroy("fgv_history_destroy", history.id)
}

/// Copies the present settings, to change and pass to `fgv_history_configure`. `size` is
/// `sizeof *config`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_history_get_config(
    history: Const<fgv_history>,
    config: Out<fgv_history_config>,
    size: size_t,
) -> fgv_status {
    HISTORIES.call("fgv_history_get_config", history.id, |object| {
        config::get(config, size, object.config(), history.id)
    })
}

/// Changes the settings and keeps the inputs. If they no longer fit, it evicts or returns
/// FGV_ERR_FULL, as the new settings say. The lock stays as it was made.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_history_configure(
    history: fgv_history,
    config: In<fgv_history_config>,
) -> fgv_status {
    HISTORIES.call("fgv_history_configure", history.id, |history| {
        done(history.configure(config::read(&config)?.0))
    })
}

fn clear(function: &'static str, history: fgv_history) -> fgv_status {
    HISTORIES.call(function, history.id, |history| {
        history.clear();
        Ok(FGV_OK)
    })
}

/// Forgets everything: inputs, what is held, the mark, the end and what was sent. The settings
/// stay.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_history_clear(history: fgv_history) -> fgv_status {
    clear("fgv_history_clear", history)
}

/// The same as fgv_history_clear, under the name that every object has.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_history_reset(history: fgv_history) -> fgv_status {
    clear("fgv_history_reset", history)
}
