//! Writes the fields of a snapshot.

use crate::{Time, zigzag};
use arrayvec::ArrayVec;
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

    // Inlined at each field, it adds about 100 KiB to the library.
    #[inline(never)]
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
        match self
            .room
            .as_mut()
            .get_mut(self.size..self.size + bytes.len())
        {
            Some(room) if bytes.len() > 16 => room.copy_from_slice(bytes),
            _ => return bytes.iter().try_for_each(|&byte| self.try_push(byte)),
        }
        self.size += bytes.len();
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}

/// Passes its bytes on to any other sink, many at a time. What writes to it is compiled only once.
pub(crate) struct Relay<'a> {
    bytes: ArrayVec<u8, 256>,
    pass_on: &'a mut dyn FnMut(&[u8]),
}

impl Flavor for Relay<'_> {
    type Output = ();

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        if self.bytes.try_push(byte).is_err() {
            self.start_again(byte);
        }
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        (self.pass_on)(&self.bytes);
        Ok(())
    }
}

impl Relay<'_> {
    #[cold]
    fn start_again(&mut self, byte: u8) {
        (self.pass_on)(&self.bytes);
        self.bytes.clear();
        self.bytes.push(byte);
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

    /// Puts what `write` does, for a large part that would else be compiled for each kind of sink.
    pub fn relay(&mut self, write: impl FnOnce(&mut Writer<Relay>)) {
        let sink = &mut self.serializer.output;
        let pass_on = &mut |bytes: &[u8]| {
            sink.try_extend(bytes)
                .expect("the snapshot was measured first")
        };
        Writer::run(
            Relay {
                bytes: ArrayVec::new(),
                pass_on,
            },
            self.now,
            write,
        );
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
