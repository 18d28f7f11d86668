//! Captures: the latest calls on one object, kept so that they can be made again without the game.
//!
//! A capture is a ring of *blocks*. Each has the object's state and settings, the calls that
//! followed, and a hash of their answers, so that it can be replayed and checked alone. A call that
//! changes settings or loads a snapshot is a [`Setup`].
//!
//! `docs/capture-format.md` specifies the bytes. Only calls that succeed are captured, as a refused
//! call changes nothing.

mod codec;
mod file;
mod recorder;
mod ring;

pub(crate) use codec::{Decoder, Encoder, Float, Item, Setup};
pub(crate) use file::{Block, File, MAGIC, MAX_FILE_SIZE};
pub(crate) use recorder::{Recorder, mix};

use crate::snapshot::Snapshot;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::hash::Hash;

/// An object's enum of calls, without their times.
pub(crate) trait Call: Copy + PartialEq + Hash + Serialize + DeserializeOwned {}

impl<C: Copy + PartialEq + Hash + Serialize + DeserializeOwned> Call for C {}

/// A rule whose calls can be captured.
pub(crate) trait Captured: Snapshot {
    /// The setups that give a new object these settings.
    fn list_settings(&self, each: &mut dyn FnMut(Setup));
}
