//! Captures: the latest calls on an object and how its presses ended, for reading without the game.
//!
//! A capture is a ring of *blocks*. Each has the object's state and settings, the calls and endings
//! that followed, and a hash of the calls' answers, so that it can be replayed alone. A call that
//! changes settings or loads a snapshot is a [`Setup`]. A [`Playtest`] holds the rings of several
//! objects, and keeps each after its object is gone.
//!
//! `docs/formats.md` specifies the bytes. Only calls that succeed are captured, as a refused
//! call changes nothing.

mod codec;
mod entry;
mod file;
mod marks;
mod playtest;
mod recorder;
mod ring;
mod scribe;
mod timeline;

pub(crate) use codec::{Decoder, Encoder, Float, Item, Setup};
pub(crate) use file::{Block, File, MAGIC, MAX_FILE_SIZE, Part};
pub use playtest::{Playtest, PlaytestConfig};
pub(crate) use recorder::{Recorder, mix};
#[cfg(feature = "capi")]
pub(crate) use {file::Save, playtest::MAX_NOTE_SIZE};

use crate::snapshot::Snapshot;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::hash::Hash;

/// An object's enum of calls, without their times.
pub(crate) trait Call: Copy + PartialEq + Hash + Serialize + DeserializeOwned {}

impl<C: Copy + PartialEq + Hash + Serialize + DeserializeOwned> Call for C {}

/// A rule whose calls can be captured.
pub(crate) trait Captured: Snapshot {
    /// The units of its clock in a second.
    fn rate(&self) -> crate::Time;
    /// The setups that give a new object these settings.
    fn list_settings(&self, each: &mut dyn FnMut(Setup));
}
