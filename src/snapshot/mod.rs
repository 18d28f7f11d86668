//! What every snapshot is made of. `docs/snapshots.md` specifies the bytes.
//!
//! A *snapshot* is an object's state as bytes: all that affects its decisions, without its settings
//! or its telemetry. The *envelope* around that state is the kind of object, the format's version,
//! the clock and a checksum. Every version can be read, and only the latest is written.

mod read;
mod write;

pub(crate) use read::{Reader, valid};
pub(crate) use write::{Hasher, Sink, Writer, hash, write_to};

use crate::{Result, Time};
use postcard::ser_flavors::{Size, Slice};
use write::Drafting;
use xxhash_rust::xxh3::xxh3_64;

const VERSION: u8 = 3;
const CHECKSUM_SIZE: usize = 8;
/// The most bytes that a time or another 64-bit number takes.
pub(crate) const NUMBER_SIZE: usize = 10;
/// The most bytes that the kind, the version, the clock and the checksum take.
pub(crate) const ENVELOPE_SIZE: usize = 2 + 1 + 3 * NUMBER_SIZE + CHECKSUM_SIZE;

/// The size of the checksum that a whole player and a datagram end in.
pub(crate) const SHORT_CHECKSUM: usize = size_of::<u32>();

#[inline]
pub(crate) fn short_checksum(bytes: &[u8]) -> [u8; SHORT_CHECKSUM] {
    (xxh3_64(bytes) as u32).to_le_bytes()
}

/// Why a snapshot is loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Load {
    /// To go on from it, as from a saved game.
    Restore,
    /// To simulate the same time again. The telemetry goes back too: all that was counted after the
    /// snapshot is undone, so that only the replay counts.
    Replay,
}

/// What tells one snapshot from another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SnapshotId {
    pub now: Time,
    pub checksum: u64,
}

/// An object that can be rolled back.
pub(crate) trait Snapshot {
    /// The first byte of its snapshots.
    const KIND: u8;
    /// Room for a usual snapshot, as a power of two.
    const DRAFT: usize = 128;

    fn now(&self) -> Time;
    /// Puts the part of the state that every version holds in full.
    fn write(&self, out: &mut Writer<impl Sink>);
    /// Puts the rest, which loading an older version can only estimate.
    fn write_rest(&self, out: &mut Writer<impl Sink>);
    /// Hears of each snapshot that was written out.
    fn saved(&self, checksum: u64);
    /// Validates all of `input` before it changes anything.
    fn read(&mut self, input: Reader, why: Load) -> Result<()>;
    /// Puts the settings that affect decisions.
    fn write_config(&self, out: &mut Writer<Hasher>);
    fn max_size(&self) -> usize;

    #[inline(always)]
    fn write_to<S: Sink>(&self, sink: S) -> S::Output {
        Writer::run(
            sink,
            self.now(),
            #[inline(always)]
            |out| {
                out.put([Self::KIND, VERSION]);
                out.signed(self.now());
                self.write(out);
                self.write_rest(out);
            },
        )
    }

    /// A checksum that is the same for a state and for an older snapshot of that state.
    fn outline(&self) -> u64 {
        Writer::run(Hasher::default(), self.now(), |out| {
            out.signed(self.now());
            self.write(out);
        })
    }

    fn size(&self) -> usize {
        self.write_to(Size::default()) + CHECKSUM_SIZE
    }

    /// [`Self::size`], which also prepares `draft` for [`Self::fill`].
    #[inline(always)]
    fn measure<const N: usize>(&self, draft: &mut [u8; N]) -> usize {
        self.measure_unsealed(draft) + CHECKSUM_SIZE
    }

    #[inline(always)]
    fn measure_unsealed<const N: usize>(&self, draft: &mut [u8; N]) -> usize {
        self.write_to(Drafting(draft, 0))
    }

    /// Saves to exactly the bytes that were measured.
    #[inline(always)]
    fn fill(&self, draft: &[u8], bytes: &mut [u8]) {
        let (body, end) = bytes.split_at_mut(bytes.len() - CHECKSUM_SIZE);
        end.copy_from_slice(&self.fill_unsealed(draft, body).to_le_bytes());
    }

    /// The same without the checksum, which it returns. Only a long snapshot is written again.
    #[inline(always)]
    fn fill_unsealed(&self, draft: &[u8], body: &mut [u8]) -> u64 {
        let checksum = match draft.get(..body.len()) {
            Some(whole) => {
                body.copy_from_slice(whole);
                xxh3_64(whole)
            }
            None => self.write_long(body),
        };
        self.saved(checksum);
        checksum
    }

    /// Returns the checksum.
    #[inline(never)]
    fn write_long(&self, body: &mut [u8]) -> u64 {
        xxh3_64(self.write_to(Slice::new(body)))
    }
}

/// The public rollback methods of a [`Snapshot`], as inherent methods so that users import nothing.
macro_rules! rollback_methods {
    () => {
        /// Writes the state to the start of `bytes`, and returns how many bytes it took. The same
        /// events up to the same `now` give the same bytes on every platform. The configuration
        /// and the telemetry are not part of them.
        pub fn save(&self, bytes: &mut [u8]) -> $crate::Result<usize> {
            let mut draft = [0; Self::DRAFT];
            let needed = self.measure(&mut draft);
            self.fill(
                &draft,
                bytes
                    .get_mut(..needed)
                    .ok_or($crate::Error::TooSmall { needed })?,
            );
            Ok(needed)
        }

        /// The most bytes that [`save`](Self::save) can need with this configuration.
        pub fn max_save_size(&self) -> usize {
            self.max_size()
        }

        /// A checksum of the state, to compare between machines.
        pub fn checksum(&self) -> u64 {
            self.write_to($crate::snapshot::Hasher::default())
        }

        /// A checksum of the settings that affect decisions.
        pub fn config_checksum(&self) -> u64 {
            $crate::snapshot::hash(|out| self.write_config(out))
        }
    };
}
pub(crate) use rollback_methods;
