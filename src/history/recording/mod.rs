//! A history as bytes. `docs/formats.md` specifies them.

mod actions;
mod coder;
mod entries;
mod model;

use super::{History, MAX_SPAN, UNSET};
use crate::error::ensure;
use crate::input::{Frame, Input, InputState, Level, StoredInput};
use crate::{Action, ActionKind, Error, Result, Time};
use actions::Actions;
use entries::{Output, RecordedInput};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

const MAGIC: [u8; 4] = *b"FGVR";
const PLAIN: u8 = 1;
const LATEST: u8 = 3;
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

impl Header {
    fn entries(&self) -> u64 {
        u64::from(self.levels) + u64::from(self.inputs)
    }

    /// Shows `each` the entries in `bytes`, and whether each is a level.
    fn read(&self, bytes: &[u8], mut each: impl FnMut(Input, bool) -> Result<()>) -> Result<()> {
        let (mut frame, mut levels) = (Frame(0), 0..self.levels);
        let each = |entry: RecordedInput| {
            let state = InputState::try_from(u32::from(entry.state))
                .map_err(|_| Error::Malformed("recording has an invalid state"))?;
            frame = frame + entry.gap;
            let input = Input::new(frame, Action(entry.action), state).with_value(entry.value);
            each(input, levels.next().is_some())
        };
        match self.version {
            PLAIN => entries::read_plain(bytes, self.entries(), each),
            _ => entries::read_compact(bytes, self.version, self.entries(), each),
        }
    }

    /// Checks every entry, and returns the times of the first and the last input, if any.
    fn check(&self, bytes: &[u8]) -> Result<Option<(Time, Time)>> {
        let (mut previous, mut span) = (None, None);
        self.read(bytes, |input, is_level| {
            if is_level {
                let level = Level::after(&input);
                let valid = previous.replace(input.action) < Some(input.action)
                    && level != Level::REST
                    && input == level.to_input(Frame(0), input.action);
                return ensure(valid, Error::Malformed("recording has an invalid hold"));
            }
            let (first, last) = span.unwrap_or((input.frame.0.into(), input.frame.0.into()));
            let time = input.frame.to_time(last);
            span = Some((first, time));
            let sorted = (last..first + MAX_SPAN).contains(&time);
            ensure(sorted, Error::Malformed("recording is out of order"))
        })?;
        Ok(span)
    }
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
            version: LATEST,
            mark: frame(self.trimmed_before),
            evicted: frame(self.evicted_before),
            levels: self.log.start_levels.active().count() as u32,
            inputs: self.len() as u32,
        }
    }

    pub(crate) fn kind(&self, action: Action) -> ActionKind {
        self.kinds.get(action)
    }

    /// What was in force before the first input, as inputs of frame 0.
    pub(crate) fn start_levels(&self) -> impl Iterator<Item = Input> {
        let levels = self.log.start_levels.active();
        levels.map(|(action, level)| level.to_input(Frame(0), action))
    }

    fn entries(&self) -> impl Iterator<Item = RecordedInput> {
        self.start_levels()
            .chain(self.inputs())
            .scan(0, |previous, input| {
                let previous = std::mem::replace(previous, input.frame.0);
                Some(RecordedInput {
                    gap: (input.frame - previous).0,
                    action: input.action.0,
                    state: input.state as u8,
                    value: input.value,
                })
            })
    }

    /// Writes what fits of a recording without its checksum, and returns the whole size of that.
    fn write(&self, bytes: &mut [u8]) -> usize {
        let mut out = Output { bytes, size: 0 };
        out.put(&(self.header(), self.end().map(|frame| frame.0)));
        self.write_actions(&mut out);
        out.put_compact(self.entries());
        out.size
    }

    /// How many bytes [`History::save`] would write now.
    pub fn save_size(&self) -> usize {
        self.write(&mut []) + CHECKSUM
    }

    /// Writes a recording to `bytes` and returns its size. It holds the inputs, what was in force
    /// before them, the mark, the end, and the actions' kinds and names. It is the same on every
    /// platform.
    pub fn save(&self, bytes: &mut [u8]) -> Result<usize> {
        let needed = self.save_size();
        self.fill(bytes.get_mut(..needed).ok_or(Error::TooSmall { needed })?);
        Ok(needed)
    }

    /// Saves to exactly [`History::save_size`] bytes.
    pub(crate) fn fill(&self, bytes: &mut [u8]) {
        let (body, checksum) = bytes.split_at_mut(bytes.len() - CHECKSUM);
        self.write(body);
        checksum.copy_from_slice(&xxh3_64(body).to_le_bytes());
    }

    /// Replaces the contents with a recording, after checking all of it. No frame counts as sent.
    ///
    /// The actions get the kinds and the [names](History::name_action) that it has for them. A
    /// recording of more inputs than the capacity, if there is one, gives [`Error::Full`].
    pub fn load(&mut self, bytes: &[u8]) -> Result<()> {
        let (body, checksum) = bytes
            .split_last_chunk()
            .filter(|(body, _)| body.starts_with(&MAGIC))
            .ok_or(Error::Malformed("bytes are not a recording"))?;
        let known = matches!(body.get(MAGIC.len()), Some(PLAIN..=LATEST));
        ensure(known, Error::Malformed("recording has an unknown version"))?;
        let intact = xxh3_64(body) == u64::from_le_bytes(*checksum);
        ensure(intact, Error::Malformed("recording fails its checksum"))?;

        let (mut rest, mut end, mut actions) = (body, None, None);
        let header: Header = entries::take(&mut rest)?;
        let (limit, full) = self.config.limit();
        let fits = ensure(header.inputs as usize <= limit, full);
        if header.version != PLAIN {
            end = entries::take::<Option<u32>>(&mut rest)?.map(Frame);
            if header.version >= 3 {
                actions = Some(Actions::read(&mut rest, &self.names)?);
            }
            entries::check_compact_size(rest, header.entries())?;
            // A byte can be many entries, so a long recording is refused before they are read.
            fits?;
        }
        let span = header.check(rest)?;
        let mark = Time::from(header.mark.unwrap_or(0));
        let (first, newest_time) = span.unwrap_or((mark, mark));
        let place =
            |mark: Option<u32>| mark.map_or(UNSET, |frame| Frame(frame).to_time(newest_time));
        let (mark, evicted) = (place(header.mark), place(header.evicted));
        let ordered = evicted <= mark && mark <= first;
        ensure(ordered, Error::Malformed("recording has a misplaced mark"))?;
        fits?;
        self.make_room(header.inputs as usize)?;

        self.clear();
        let mut is_used = [false; Action::COUNT];
        header.read(rest, |mut input, is_level| {
            is_used[input.action.index()] = true;
            if let Some(actions) = &actions {
                input.action = actions.number_of(input.action);
            }
            match is_level {
                true => self.log.start_levels.apply(&input),
                false => self.log.inputs.push_back(StoredInput::new(input)),
            }
            Ok(())
        })?;
        if let Some(actions) = actions {
            self.adopt(actions, &is_used);
        }
        self.end = end;
        self.log.newest_time = newest_time;
        (self.trimmed_before, self.evicted_before, self.sealed_before) = (mark, evicted, mark);
        Ok(())
    }
}
