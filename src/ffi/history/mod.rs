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

verbs! {
    for (history: fgv_history, HISTORIES);
    config_init fgv_history_config_init(fgv_history_config, HistoryConfig::default);
    /// Makes an empty history. It takes 28 bytes an input, and at most 31 KiB more. One with a
    /// `capacity` takes all that now.
    create fgv_history_create(fgv_history_config);
    destroy fgv_history_destroy;
    get_config fgv_history_get_config(fgv_history_config);
    /// If the inputs no longer fit, it evicts or returns FGV_ERR_FULL, as the new settings say.
    configure fgv_history_configure(fgv_history_config);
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
