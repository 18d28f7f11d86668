//! Captures: the latest calls on one object, kept so that they can be made again without the game.
//!
//! - A *call* is one that a game makes as it plays. Each object has an enum of them. A *setup* is
//!   a rarer call, which changes settings or loads a snapshot.
//! - A *block* is the object's state and settings, the calls and setups that followed, and a hash
//!   of their *answers*. So each block can be replayed and checked alone.
//! - The *ring* holds the latest blocks in a fixed number of bytes, and the *recorder* fills it.
//!
//! `docs/formats.md` specifies the bytes. Only calls that succeed are captured, as a refused call
//! changes nothing.

mod codec;
mod file;
mod recorder;
mod ring;

pub(crate) use codec::{Decoder, Encoder, Float, Item, Setup};
pub(crate) use file::{Block, File, MAGIC, MAX_FILE_SIZE};
pub(crate) use recorder::{Tape, mix};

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
