//! Writes the fields of a snapshot.

use crate::{Time, zigzag};
use postcard::ser_flavors::Flavor;
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3Default;

/// Where a [`Writer`] puts its bytes.
pub(crate) trait Sink: Flavor {}
impl<F: Flavor> Sink for F {}

#[derive(Default)]
pub(crate) struct Hasher(Xxh3Default);

impl Flavor for Hasher {
    type Output = u64;

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        self.0.update(bytes);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<u64> {
        Ok(self.0.digest())
    }
}

/// Counts every byte, and keeps them all if they fit. A snapshot of a usual size is so measured and
/// written in one pass.
pub(crate) struct Draft<Room> {
    pub(super) room: Room,
    pub size: usize,
}

impl<Room: AsMut<[u8]>> Flavor for &mut Draft<Room> {
    type Output = ();

    #[inline(always)]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        let room = self.room.as_mut();
        room[self.size % room.len()] = byte;
        self.size += 1;
        Ok(())
    }

    #[inline(always)]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        bytes.iter().try_for_each(|&byte| self.try_push(byte))
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}

pub(crate) struct Writer<S: Sink> {
    serializer: postcard::Serializer<S>,
    now: Time,
}

impl<S: Sink> Writer<S> {
    #[inline(always)]
    pub(super) fn run(sink: S, now: Time, write: impl FnOnce(&mut Self)) -> S::Output {
        let serializer = postcard::Serializer { output: sink };
        let mut writer = Self { serializer, now };
        write(&mut writer);
        writer
            .serializer
            .output
            .finalize()
            .expect("no sink fails to finish")
    }

    #[inline(always)]
    pub fn put(&mut self, value: impl Serialize) {
        value
            .serialize(&mut self.serializer)
            .expect("the snapshot was measured first");
    }

    /// The same bytes as `put` gives for a `u32` or a `u64`, without its detour through a buffer.
    #[inline(always)]
    pub fn unsigned(&mut self, mut number: u64) {
        while number >= 128 {
            self.put(number as u8 | 128);
            number >>= 7;
        }
        self.put(number as u8);
    }

    /// The same as `put` for an `i32` or an `i64`.
    #[inline(always)]
    pub fn signed(&mut self, number: i64) {
        self.unsigned(zigzag::fold(number));
    }

    /// Times are stored relative to the clock, which keeps them short.
    #[inline(always)]
    pub fn time(&mut self, time: Time) {
        self.signed(time.wrapping_sub(self.now));
    }

    #[inline(always)]
    pub fn option<T>(&mut self, value: Option<T>, write: impl FnOnce(&mut Self, T)) {
        self.put(value.is_some());
        if let Some(value) = value {
            write(self, value);
        }
    }

    #[inline(always)]
    pub fn list<T>(&mut self, items: &[T], write: impl Fn(&mut Self, &T)) {
        self.unsigned(items.len() as u64);
        for item in items {
            write(self, item);
        }
    }
}

/// Gives `sink` what `write` puts, which has no times in it.
pub(crate) fn write_to<S: Sink>(sink: S, write: impl FnOnce(&mut Writer<S>)) -> S::Output {
    Writer::run(sink, 0, write)
}

/// The checksum of what `write` puts.
pub(crate) fn hash(write: impl FnOnce(&mut Writer<Hasher>)) -> u64 {
    write_to(Hasher::default(), write)
}
