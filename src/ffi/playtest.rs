//! Playtests: one capture for a whole run of the game, which outlives its objects.
//!
//! ```text
//! once         fgv_playtest_config_init, fgv_playtest_create
//! each spawn   fgv_jump_join_playtest, fgv_intents_join_playtest or fgv_coyote_join_playtest
//! any time     fgv_playtest_note, fgv_playtest_save_capture
//! at the end   fgv_playtest_destroy
//! ```

use crate::capture::MAX_NOTE_SIZE;
use crate::ffi::boundary::*;
use crate::watch::MAX_LABEL_SIZE;
use crate::{Playtest, PlaytestConfig};

pub(super) static PLAYTESTS: Table<Playtest> = Table::new(Kind::Playtest, "playtest");

/// A playtest. An id of 0 is null.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct fgv_playtest {
    pub id: u64,
}

/// The settings of a playtest. `capacity` and the room of the live objects come to at most 64 MiB.
/// Start from `fgv_playtest_config_init`.
pub type fgv_playtest_config = CStruct<PlaytestConfig>;

verbs! {
    for (playtest: fgv_playtest, PLAYTESTS);
    config_init fgv_playtest_config_init(fgv_playtest_config, PlaytestConfig::default);
    /// Makes a playtest with no objects and no notes. It and its objects may be destroyed in any
    /// order, and its objects may be on any threads.
    create fgv_playtest_create(fgv_playtest_config);
    destroy fgv_playtest_destroy;
    get_config fgv_playtest_get_config(fgv_playtest_config);
    /// The objects that have joined keep the room that they have.
    configure fgv_playtest_configure(fgv_playtest_config);
}

/// Adds up to 1,024 bytes of UTF-8 at the time of the objects' latest call, such as the room's name.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_playtest_note(playtest: fgv_playtest, text: In<c_char>) -> fgv_status {
    PLAYTESTS.call("fgv_playtest_note", playtest.id, |playtest| {
        done(playtest.add(None, text.text(MAX_NOTE_SIZE, "text")?))
    })
}

/// Adds a press that reached no object. `action` is its name, in up to 255 bytes of UTF-8, and `text`
/// is a note that says what took it.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_playtest_note_press(
    playtest: fgv_playtest,
    action: In<c_char>,
    text: In<c_char>,
) -> fgv_status {
    PLAYTESTS.call("fgv_playtest_note_press", playtest.id, |playtest| {
        let action = action.text(MAX_LABEL_SIZE, "action")?;
        done(playtest.add(Some(action), text.text(MAX_NOTE_SIZE, "text")?))
    })
}

/// Writes a whole `.fgvc` file to `bytes`, and its length to `size`. Ask for the length first with a
/// `capacity` of 0. Capturing goes on.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_playtest_save_capture(
    playtest: Const<fgv_playtest>,
    bytes: Out<c_void>,
    capacity: size_t,
    size: Out<size_t>,
) -> fgv_status {
    PLAYTESTS.call("fgv_playtest_save_capture", playtest.id, |playtest| {
        playtest.save(rollback::save_capture(bytes, capacity, size))
    })
}
