//! Checks a snapshot's envelope, and reads its fields.

use super::{CHECKSUM_SIZE, Snapshot, SnapshotId, VERSION};
use crate::error::ensure;
use crate::{Error, Result, Time, zigzag};
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

const TOO_SHORT: Error = Error::Malformed("bytes are too short to be a snapshot");
const DAMAGED: Error = Error::Malformed("bytes hold an impossible snapshot");

#[derive(Clone)]
pub(crate) struct Reader<'a> {
    bytes: &'a [u8],
    version: u8,
    now: Time,
    checksum: u64,
}

impl<'a> Reader<'a> {
    /// Checks the envelope, and returns a reader of what it holds.
    #[inline(always)]
    pub fn open<T: Snapshot>(bytes: &'a [u8]) -> Result<Self> {
        let (body, checksum) = bytes.split_last_chunk().ok_or(TOO_SHORT)?;
        Self::check::<T>(body, Some(u64::from_le_bytes(*checksum)))
    }

    /// A snapshot without its checksum, for a file that has a checksum of its own.
    pub fn unseal(bytes: &[u8]) -> &[u8] {
        &bytes[..bytes.len() - CHECKSUM_SIZE]
    }

    /// [`open`](Self::open) for what [`unseal`](Self::unseal) gave.
    pub fn unsealed<T: Snapshot>(body: &'a [u8]) -> Result<Self> {
        Self::check::<T>(body, None)
    }

    #[inline(always)]
    fn check<T: Snapshot>(body: &'a [u8], expected: Option<u64>) -> Result<Self> {
        let refuse = |cause| Err(Error::Malformed(cause));
        let [found, version, rest @ ..] = body else {
            return Err(TOO_SHORT);
        };
        if *found != T::KIND {
            return refuse("bytes are not a snapshot of this kind of object");
        }
        if !(1..=VERSION).contains(version) {
            return refuse("bytes are a snapshot from a newer release, or damaged");
        }
        let checksum = xxh3_64(body);
        if expected.unwrap_or(checksum) != checksum {
            return refuse("bytes fail their checksum: they are damaged, cut short or padded");
        }
        let mut reader = Self {
            bytes: rest,
            version: *version,
            now: 0,
            checksum,
        };
        reader.now = reader.number::<4, Time>(|number| zigzag::unfold(number).into())?;
        Ok(reader)
    }

    pub fn version(&self) -> u8 {
        self.version
    }

    pub fn now(&self) -> Time {
        self.now
    }

    pub fn id(&self) -> SnapshotId {
        SnapshotId {
            now: self.now,
            checksum: self.checksum,
        }
    }

    #[inline(always)]
    pub fn take<T: DeserializeOwned>(&mut self) -> Result<T> {
        let (value, rest) = postcard::take_from_bytes(self.bytes).map_err(|_| DAMAGED)?;
        self.bytes = rest;
        Ok(value)
    }

    /// The same as `take` for a number, and quicker for one that takes at most `BYTES`, up to 4.
    #[inline(always)]
    fn number<const BYTES: usize, T: DeserializeOwned>(
        &mut self,
        convert: impl FnOnce(u32) -> T,
    ) -> Result<T> {
        let mut number = 0;
        for (index, &byte) in self.bytes.iter().enumerate().take(BYTES) {
            number |= u32::from(byte & 127) << (7 * index);
            if byte < 128 {
                self.bytes = &self.bytes[index + 1..];
                return Ok(convert(number));
            }
        }
        self.take()
    }

    #[inline(always)]
    pub fn unsigned<T: DeserializeOwned + From<u32>>(&mut self) -> Result<T> {
        self.number::<1, T>(T::from)
    }

    #[inline(always)]
    pub fn signed<T: DeserializeOwned + From<i32>>(&mut self) -> Result<T> {
        self.number::<1, T>(|number| zigzag::unfold(number).into())
    }

    #[inline(always)]
    pub fn time(&mut self) -> Result<Time> {
        Ok(self.signed::<Time>()?.wrapping_add(self.now))
    }

    #[inline(always)]
    pub fn option<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        if !self.take::<bool>()? {
            return Ok(None);
        }
        // A `read` that is not inlined then keeps only the copy in memory.
        let mut copy = self.clone();
        let value = read(&mut copy)?;
        self.bytes = copy.bytes;
        Ok(Some(value))
    }

    /// The length of a list that may have up to `most` items.
    #[inline(always)]
    pub fn count(&mut self, most: usize) -> Result<usize> {
        let count = self.unsigned::<u32>()? as usize;
        let cause = "bytes hold more requests than this object has room for";
        ensure(count <= most, Error::Malformed(cause))?;
        Ok(count)
    }

    #[inline(always)]
    pub fn finish(&self) -> Result<()> {
        valid(self.bytes.is_empty())
    }
}

/// Refuses a snapshot that no object could have saved.
#[inline(always)]
pub(crate) fn valid(condition: bool) -> Result<()> {
    ensure(condition, DAMAGED)
}
