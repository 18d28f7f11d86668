//! The entries of a recording, in each version.

use super::coder::{Decoder, Encoder};
use super::model::Model;
use crate::error::ensure;
use crate::{Error, Result};
use postcard::ser_flavors::Flavor;
use serde::{Deserialize, Serialize};

const CUT_SHORT: Error = Error::Malformed("recording is cut short or has an invalid number");
const TOO_LONG: Error = Error::Malformed("recording has bytes past its end");

/// An input, or an action's level before the first input.
#[derive(Default, Deserialize)]
pub(super) struct RecordedInput {
    /// Frames since the previous entry, or since frame 0.
    pub gap: u32,
    pub action: u8,
    pub state: u8,
    pub value: [i32; 4],
}

/// Keeps the bytes that fit, and counts them all.
pub(super) struct Output<'a> {
    pub bytes: &'a mut [u8],
    pub size: usize,
}

impl Output<'_> {
    fn push(&mut self, byte: u8) {
        if let Some(place) = self.bytes.get_mut(self.size) {
            *place = byte;
        }
        self.size += 1;
    }

    pub fn put(&mut self, item: &impl Serialize) {
        postcard::serialize_with_flavor(item, self).expect("an output takes every byte");
    }

    /// Writes the entries as a stream of decisions.
    pub fn put_compact(&mut self, entries: impl Iterator<Item = RecordedInput>) {
        let start = self.size;
        let mut model = Model::NEW;
        let mut coder = Encoder::new(|byte| self.push(byte));
        let count = entries
            .map(|entry| model.code(&mut coder, super::LATEST, &entry))
            .count();
        coder.finish();
        while self.size - start < least_size(count as u64) {
            self.push(0);
        }
    }
}

impl Flavor for &mut Output<'_> {
    type Output = ();

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.push(byte);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}

/// A stream gives each entry at least a bit, so that a small file cannot stand for a large history.
fn least_size(entries: u64) -> usize {
    entries.div_ceil(8) as usize
}

pub(super) fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Result<T> {
    let item;
    (item, *bytes) = postcard::take_from_bytes(bytes).map_err(|_| CUT_SHORT)?;
    Ok(item)
}

/// Refuses `bytes` that are too few for a stream of `count` entries.
pub(super) fn check_compact_size(bytes: &[u8], count: u64) -> Result<()> {
    ensure(least_size(count) <= bytes.len(), CUT_SHORT)
}

/// Shows `each` the `count` entries that are all of `bytes`, in version 1.
pub(super) fn read_plain(
    mut bytes: &[u8],
    count: u64,
    mut each: impl FnMut(RecordedInput) -> Result<()>,
) -> Result<()> {
    (0..count).try_for_each(|_| each(take(&mut bytes)?))?;
    ensure(bytes.is_empty(), TOO_LONG)
}

/// The same in the later versions, which have a stream.
pub(super) fn read_compact(
    bytes: &[u8],
    version: u8,
    count: u64,
    mut each: impl FnMut(RecordedInput) -> Result<()>,
) -> Result<()> {
    let mut model = Model::NEW;
    let mut coder = Decoder::new(bytes);
    for _ in 0..count {
        let entry = model.code(&mut coder, version, &RecordedInput::default());
        coder.rest.ok_or(CUT_SHORT)?;
        each(entry)?;
    }
    let rest = coder.rest.ok_or(CUT_SHORT)?;
    let is_filling = bytes.len() == least_size(count) && rest.iter().all(|&byte| byte == 0);
    ensure(rest.is_empty() || is_filling, TOO_LONG)
}
