//! What every snapshot is made of. `docs/formats.md` specifies the bytes.
//!
//! A snapshot holds all that affects an object's decisions, without its settings or its telemetry.
//! Around that are the kind of object, the format's version, the clock and a checksum. Every version
//! can be read, and only the latest is written.

mod read;
mod write;

pub(crate) use read::{Reader, valid};
pub(crate) use write::{Draft, Hasher, Relay, Sink, Writer, hash, write_to};

use crate::Time;
use postcard::ser_flavors::{Size, Slice};
use xxhash_rust::xxh3::xxh3_64;

const VERSION: u8 = 3;
pub(crate) const CHECKSUM_SIZE: usize = 8;
/// The most bytes that a time or another 64-bit number takes.
pub(crate) const NUMBER_SIZE: usize = 10;
/// The most bytes that the kind, the version, the clock and the checksum take.
pub(crate) const ENVELOPE_SIZE: usize = 2 + 1 + 3 * NUMBER_SIZE + CHECKSUM_SIZE;

/// The size of the checksum that a whole player and a datagram end in.
pub(crate) const SHORT_CHECKSUM: usize = size_of::<u32>();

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

/// A rule whose state can be saved.
pub(crate) trait Snapshot {
    /// The first byte of its snapshots.
    const KIND: u8;
    /// An array of bytes that holds a usual snapshot. Its length is a power of two.
    type Room: AsRef<[u8]> + AsMut<[u8]>;
    const ROOM: Self::Room;

    fn now(&self) -> Time;
    /// Puts the part of the state that every version holds in full.
    fn write(&self, out: &mut Writer<impl Sink>);
    /// Puts the rest, which loading an older version can only estimate.
    fn write_rest(&self, out: &mut Writer<impl Sink>);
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

    #[inline(never)]
    fn checksum(&self) -> u64 {
        self.write_to(Hasher::default())
    }

    #[inline(never)]
    fn size(&self) -> usize {
        self.write_to(Size::default()) + CHECKSUM_SIZE
    }

    /// Measures the snapshot without its checksum, and writes it if it has a usual size.
    #[inline(always)]
    fn draft(&self) -> Draft<Self::Room> {
        let mut draft = Draft {
            room: Self::ROOM,
            size: 0,
        };
        self.write_to(&mut draft);
        draft
    }

    /// Writes it to a `body` of exactly the draft's size, and returns the checksum.
    #[inline(always)]
    fn finish(&self, draft: &Draft<Self::Room>, body: &mut [u8]) -> u64 {
        let Some(whole) = draft.room.as_ref().get(..body.len()) else {
            return self.write_long(body);
        };
        body.copy_from_slice(whole);
        xxh3_64(whole)
    }

    /// Returns the checksum.
    #[inline(never)]
    fn write_long(&self, body: &mut [u8]) -> u64 {
        xxh3_64(self.write_to(Slice::new(body)))
    }
}

/// Takes the records that [`dump`](crate::dump) finds.
pub trait Dump {
    /// `what` names the record, such as `call` or `input`. `time` is its time or its frame, if it
    /// has one.
    fn record(&mut self, what: &str, time: Option<Time>, fields: &impl serde::Serialize);
}
