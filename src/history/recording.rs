//! A history as bytes. `docs/formats.md` specifies them.

use super::{History, MAX_SPAN, UNSET};
use crate::error::ensure;
use crate::input::{Frame, Input, InputState, Level, StoredInput};
use crate::{Action, Error, Result, Time};
use postcard::ser_flavors::Size;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

const MAGIC: [u8; 4] = *b"FGVR";
const VERSION: u8 = 1;
const CHECKSUM: usize = size_of::<u64>();

#[derive(Serialize, Deserialize)]
struct Header {
    magic: [u8; 4],
    version: u8,
    mark: Option<u32>,
    evicted: Option<u32>,
    /// The format calls a level before the first input a "hold".
    levels: u32,
    inputs: u32,
}

/// An input, or an action's level before the first input.
#[derive(Serialize, Deserialize)]
struct Entry {
    /// Frames since the previous entry, or since frame 0.
    gap: u32,
    action: u8,
    state: u8,
    value: [i32; 4],
}

/// Walks the entries of a recording.
#[derive(Clone)]
struct Reader<'a> {
    rest: &'a [u8],
    frame: Frame,
}

impl Reader<'_> {
    fn take<T: for<'a> Deserialize<'a>>(&mut self) -> Result<T> {
        let broken = Error::Malformed("recording is cut short or has an invalid number");
        let (item, rest) = postcard::take_from_bytes(self.rest).map_err(|_| broken)?;
        self.rest = rest;
        Ok(item)
    }

    fn input(&mut self) -> Result<Input> {
        let entry: Entry = self.take()?;
        let state = InputState::try_from(u32::from(entry.state))
            .map_err(|_| Error::Malformed("recording has an invalid state"))?;
        self.frame = self.frame + entry.gap;
        Ok(Input::new(self.frame, Action(entry.action), state).with_value(entry.value))
    }

    /// Checks every entry, and returns the times of the first and the last input, if any.
    fn check(mut self, header: &Header) -> Result<Option<(Time, Time)>> {
        let mut previous = None;
        for _ in 0..header.levels {
            let input = self.input()?;
            let level = Level::after(&input);
            let valid = previous < Some(input.action)
                && level != Level::REST
                && input == level.to_input(Frame(0), input.action);
            ensure(valid, Error::Malformed("recording has an invalid hold"))?;
            previous = Some(input.action);
        }
        let mut span = None;
        for _ in 0..header.inputs {
            let frame = self.input()?.frame;
            let (first, last) = span.unwrap_or((frame.0.into(), frame.0.into()));
            let time = frame.to_time(last);
            let sorted = (last..first + MAX_SPAN).contains(&time);
            ensure(sorted, Error::Malformed("recording is out of order"))?;
            span = Some((first, time));
        }
        let ended = self.rest.is_empty();
        ensure(ended, Error::Malformed("recording has bytes past its end"))?;
        Ok(span)
    }
}

fn size_of_item(item: &impl Serialize) -> usize {
    // Counting cannot fail.
    postcard::serialize_with_flavor(item, Size::default()).unwrap_or(0)
}

impl History {
    fn header(&self) -> Header {
        let newest = self
            .log
            .time_at(0)
            .map_or(self.trimmed_before, |_| self.log.newest_time);
        // A mark 2³¹ or more frames back cannot be written as a frame number. It is left out, which
        // is harmless because no frame number is read as that old.
        let in_reach = |time: Time| time > newest.saturating_sub(MAX_SPAN);
        let frame = |time| in_reach(time).then_some(Frame::at(time).0);
        Header {
            magic: MAGIC,
            version: VERSION,
            mark: frame(self.trimmed_before),
            evicted: frame(self.evicted_before),
            levels: self.log.start_levels.active().count() as u32,
            inputs: self.len() as u32,
        }
    }

    /// What was in force before the first input, as inputs of frame 0.
    pub(crate) fn start_levels(&self) -> impl Iterator<Item = Input> {
        let levels = self.log.start_levels.active();
        levels.map(|(action, level)| level.to_input(Frame(0), action))
    }

    /// The capacity that suffices for a recording of `size` bytes, or else the greatest.
    pub(crate) fn capacity_for(size: usize) -> u32 {
        (size / 7).clamp(1, Self::MAX_CAPACITY as usize) as u32
    }

    fn entries(&self) -> impl Iterator<Item = Entry> {
        self.start_levels()
            .chain(self.inputs())
            .scan(0, |previous, input| {
                let previous = std::mem::replace(previous, input.frame.0);
                Some(Entry {
                    gap: (input.frame - previous).0,
                    action: input.action.0,
                    state: input.state as u8,
                    value: input.value,
                })
            })
    }

    /// How many bytes [`History::save`] would write now.
    pub fn save_size(&self) -> usize {
        let entries: usize = self.entries().map(|entry| size_of_item(&entry)).sum();
        size_of_item(&self.header()) + entries + CHECKSUM
    }

    /// Writes a recording to `bytes` and returns its size. It holds the inputs, what was in force
    /// before them, and the mark, and is the same on every platform.
    pub fn save(&self, bytes: &mut [u8]) -> Result<usize> {
        let needed = self.save_size();
        self.fill(bytes.get_mut(..needed).ok_or(Error::TooSmall { needed })?);
        Ok(needed)
    }

    /// Saves to exactly [`History::save_size`] bytes.
    pub(crate) fn fill(&self, bytes: &mut [u8]) {
        const MEASURED: &str = "the recording was measured first";
        let (body, checksum) = bytes.split_at_mut(bytes.len() - CHECKSUM);
        let header = postcard::to_slice(&self.header(), body);
        let mut used = header.expect(MEASURED).len();
        for entry in self.entries() {
            let written = postcard::to_slice(&entry, &mut body[used..]);
            used += written.expect(MEASURED).len();
        }
        checksum.copy_from_slice(&xxh3_64(body).to_le_bytes());
    }

    /// Replaces the contents with a recording, after checking all of it. No frame counts as sent.
    ///
    /// A recording of more inputs than the capacity gives [`Error::Full`]. An input takes at least
    /// 7 bytes, so a capacity of `bytes.len() / 7` always suffices.
    pub fn load(&mut self, bytes: &[u8]) -> Result<()> {
        let (body, checksum) = bytes
            .split_last_chunk()
            .filter(|(body, _)| body.starts_with(&MAGIC))
            .ok_or(Error::Malformed("bytes are not a recording"))?;
        let known = body.get(MAGIC.len()) == Some(&VERSION);
        ensure(known, Error::Malformed("recording has an unknown version"))?;
        let intact = xxh3_64(body) == u64::from_le_bytes(*checksum);
        ensure(intact, Error::Malformed("recording fails its checksum"))?;

        let mut reader = Reader {
            rest: body,
            frame: Frame(0),
        };
        let header: Header = reader.take()?;
        let span = reader.clone().check(&header)?;
        let mark = Time::from(header.mark.unwrap_or(0));
        let (first, newest_time) = span.unwrap_or((mark, mark));
        let place =
            |mark: Option<u32>| mark.map_or(UNSET, |frame| Frame(frame).to_time(newest_time));
        let (mark, evicted) = (place(header.mark), place(header.evicted));
        let ordered = evicted <= mark && mark <= first;
        ensure(ordered, Error::Malformed("recording has a misplaced mark"))?;
        ensure(header.inputs <= self.config.capacity, Error::Full)?;

        self.clear();
        for _ in 0..header.levels {
            self.log.start_levels.apply(&reader.input()?);
        }
        for _ in 0..header.inputs {
            self.log.inputs.push_back(StoredInput::new(reader.input()?));
        }
        self.log.newest_time = newest_time;
        (self.trimmed_before, self.evicted_before, self.sealed_before) = (mark, evicted, mark);
        Ok(())
    }
}
