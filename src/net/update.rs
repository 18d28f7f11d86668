//! The datagram from a gate to a client. `docs/formats.md` specifies it.

use crate::error::ensure;
use crate::{Error, Result};
use postcard::ser_flavors::Size;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

/// An update's first byte. The second is its version.
pub(crate) const MAGIC: u8 = b'U';
pub(crate) const VERSION: u8 = 1;
const CHECKSUM: usize = size_of::<u32>();
/// An update is at most this much longer than its state.
pub(crate) const MAX_OVERHEAD: usize = 400;
/// No gate keeps a frame that is further from its next one.
const MAX_REACH: u32 = 1024;

/// The gate's settings that a client must keep to.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Limits {
    pub max_late: u32,
    pub max_ahead: u32,
    pub max_inputs: u32,
    pub max_packet_size: u32,
}

/// The gate's running counts of presses.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Totals {
    pub on_time: u64,
    pub late: u64,
    pub expired: u64,
    pub refused: u64,
}

/// A server frame before which packets came.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Arrival {
    /// How many frames before `simulated` it is.
    pub age: u32,
    /// How far ahead of it the newest frame in those packets was.
    pub lead: i32,
}

/// All of an update but its state. The order of the fields is part of the format.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Update<'a> {
    pub simulated: u32,
    /// How many frames after `simulated` the acknowledgement `received` is.
    pub received: i32,
    pub limits: Limits,
    pub totals: Totals,
    /// How many presses in `totals` belong to frames that are not settled.
    pub unsettled: u64,
    /// The latest arrivals, newest first.
    pub arrivals: [Option<Arrival>; 4],
    /// The actions whose kind is absolute.
    pub absolute: &'a [u8],
}

fn checksum(body: &[u8]) -> [u8; CHECKSUM] {
    (xxh3_64(body) as u32).to_le_bytes()
}

impl<'a> Update<'a> {
    pub fn write(&self, state: &[u8], bytes: &mut [u8]) -> Result<usize> {
        let head = (MAGIC, VERSION, self);
        let size = postcard::serialize_with_flavor(&head, Size::default());
        let start: usize = size.expect("counting cannot fail");
        let end = start + state.len();
        let needed = end + CHECKSUM;
        ensure(needed <= bytes.len(), Error::TooSmall { needed })?;
        postcard::to_slice(&head, bytes).expect("there is room");
        bytes[start..end].copy_from_slice(state);
        let sum = checksum(&bytes[..end]);
        bytes[end..needed].copy_from_slice(&sum);
        Ok(needed)
    }

    /// The update in `bytes`, and its state, which is empty if it has none.
    pub fn read(bytes: &'a [u8]) -> Result<(Self, &'a [u8])> {
        let damaged = Error::Malformed("update is damaged or cut short");
        let foreign = Error::Malformed("bytes are not an update");
        ensure(bytes.first() == Some(&MAGIC), foreign)?;
        let unknown = Error::Malformed("update has an unknown version");
        ensure(*bytes.get(1).ok_or(damaged)? == VERSION, unknown)?;
        let (body, sum) = bytes.split_last_chunk().ok_or(damaged)?;
        ensure(*sum == checksum(body), damaged)?;

        let ((_, _, update), state): ((u8, u8, Self), _) =
            postcard::take_from_bytes(body).map_err(|_| damaged)?;
        let limits = update.limits;
        let is_possible = update.received.unsigned_abs() <= MAX_REACH + 1
            && limits.max_late.max(limits.max_ahead) <= MAX_REACH
            && limits.max_inputs >= 1
            && limits.max_packet_size >= 16;
        let impossible = Error::Malformed("update has a number that no gate writes");
        ensure(is_possible, impossible).map(|()| (update, state))
    }
}
