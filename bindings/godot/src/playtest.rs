//! The one playtest that holds the captures of the whole run.

use crate::constants::Forgive;
use crate::refusal::Result;
use forgive::{Playtest, PlaytestConfig};
use godot::prelude::*;
use std::sync::LazyLock;

static RUN: LazyLock<forgive::Result<Playtest>> =
    LazyLock::new(|| Playtest::new(PlaytestConfig::default()));

pub fn of_run() -> Result<&'static Playtest> {
    Ok(RUN.as_ref().map_err(|&error| error)?)
}

#[godot_api(secondary)]
impl Forgive {
    /// Adds up to 1,024 bytes of text to the run's capture, such as the name of a room. See
    /// [member ForgiveNode.capturing].
    #[func]
    fn note(text: String) -> Result<()> {
        Ok(of_run()?.note(&text)?)
    }

    #[func]
    fn _note_press(action: String, text: String) -> Result<()> {
        Ok(of_run()?.note_press(&action, &text)?)
    }

    #[func]
    fn _save_capture() -> Result<PackedByteArray> {
        Ok(of_run()?.save_capture()?.into())
    }
}
