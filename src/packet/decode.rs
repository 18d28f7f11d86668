//! Reads a packet frame by frame.

use super::bits::{Reader, Source};
use super::{Flaw, MAX_FRAMES, MAX_SIZE, Row, RowPredictor, Rows, each_part, order};
use crate::error::ensure;
use crate::input::Level;
use crate::{Action, ActionKind, Error, Frame, Input, InputState, Result};

/// The most bits of an input's marker, turn, row and state, with room for two usual changes.
const HEAD: u32 = 24;

/// A packet whose header and rows have been checked. Act on none of it before
/// [`Decoder::check_rest`].
pub(crate) struct Decoder<'a> {
    pub first: Frame,
    pub frames: u32,
    /// How many frames have not been read.
    unread: u32,
    place: Place<'a>,
    rows: &'a mut [Row],
}

/// Where the next frame starts. Each loop works on a copy, which can stay in registers.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub reader: Reader<'a>,
    pub predictor: RowPredictor,
}

impl Decoder<'_> {
    #[inline(always)]
    pub fn open<T>(bytes: &[u8], read: impl FnOnce(&mut Decoder) -> Result<T>) -> Result<T> {
        let small = bytes.len() <= MAX_SIZE as usize;
        ensure(small, Error::Limit("packet is above 64 KiB"))?;
        let (source, mut rows) = (Source::new(bytes), Rows::new());
        read(&mut read_start(&source, &mut rows)?)
    }

    /// Checks the frames that have not been read, and the end. No read fails after that.
    #[inline(always)]
    pub fn check_rest(&self) -> Result<(), Flaw> {
        let mut place = self.place;
        place.skip(self.rows, self.unread)?;
        place.reader.finish()
    }

    /// Reads the next frame, whose number the caller gives, shows `each` its inputs, and returns
    /// their hash.
    #[inline(always)]
    pub fn frame(&mut self, frame: Frame, each: impl FnMut(Input)) -> Result<u32, Flaw> {
        let mut place = self.place;
        let hash = place.frame(self.rows, frame, each)?;
        (self.place, self.unread) = (place, self.unread - 1);
        Ok(hash)
    }

    /// Reads a frame for each of `earlier`, up to the first that has no hash or the packet's end.
    /// It returns how many it read, and how many of those had another hash.
    #[inline(never)]
    pub fn compare<T>(
        &mut self,
        earlier: &[T],
        hash_of: impl Fn(&T) -> Option<u32>,
    ) -> Result<(u32, u32), Flaw> {
        let (mut place, rows) = (self.place, &mut *self.rows);
        let earlier = &earlier[..earlier.len().min(self.unread as usize)];
        let (mut rest, mut others) = (earlier, 0);
        while let [first, later @ ..] = rest
            && let Some(hash) = hash_of(first)
        {
            others += u32::from(hash != place.frame(rows, Frame(0), drop)?);
            rest = later;
        }
        let read = (earlier.len() - rest.len()) as u32;
        (self.place, self.unread) = (place, self.unread - read);
        Ok((read, others))
    }

    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    /// One more than its highest action.
    pub fn actions(&self) -> usize {
        self.rows.last().map_or(0, |row| row.action.index() + 1)
    }

    pub fn kinds(&self) -> impl Iterator<Item = (Action, ActionKind)> {
        self.rows.iter().map(|row| (row.action, row.kind))
    }

    /// Whether `known`, from action 0, has the levels after the frames read so far, and `holds` is
    /// true of each row's. It is false if `known` is too short for a row.
    #[inline(always)]
    pub fn has_levels(&self, known: &[Level], holds: impl Fn(Action, &Level) -> bool) -> bool {
        let mut rows = &*self.rows;
        for (id, level) in known.iter().enumerate() {
            let is_same = match rows {
                [row, later @ ..] if row.action.index() == id => {
                    rows = later;
                    row.down == level.down && row.value == level.value && holds(row.action, level)
                }
                _ => *level == Level::REST,
            };
            if !is_same {
                return false;
            }
        }
        rows.is_empty()
    }

    /// The levels after the frames read so far, as inputs of `frame`. Those at rest are left out.
    pub fn levels(&self, frame: Frame) -> impl Iterator<Item = Input> + Clone {
        self.rows.iter().filter_map(move |row| {
            let (down, value) = (row.down, row.value);
            let is_active = down || (row.width > 0 && value != [0; 4]);
            is_active.then(|| Level { down, value }.to_input(frame, row.action))
        })
    }
}

/// Reads the header and the rows.
#[inline(always)]
fn read_start<'a>(source: &'a Source, rows: &'a mut Rows) -> Result<Decoder<'a>, Flaw> {
    let mut reader = Reader::at(source, 0);
    let first = Frame(reader.bits(32));
    let span = reader.number(order::FRAMES)?;
    if span >= MAX_FRAMES {
        return Err(Flaw::Frames);
    }
    let count = reader.number(order::ROWS)?;
    if count as usize > Action::COUNT {
        return Err(Flaw::Action);
    }
    let mut lowest = 0;
    for _ in 0..count {
        reader.reserve(16);
        let id = lowest + u64::from(reader.number(order::GAP)?);
        let action = Action(id.try_into().map_err(|_| Flaw::Action)?);
        reader.reserve(3);
        let down = reader.flag();
        lowest = id + 1;
        // A button's width and kind are one bit each.
        if reader.skip_ones(2) {
            rows.push(action, 0, first).down = down;
            continue;
        }
        let width = reader.number(order::WIDTH)?;
        let width = Some(width).filter(|&width| width <= 4).ok_or(Flaw::Width)? as u8;
        let row = rows.push(action, width, first);
        row.down = down;
        reader.reserve(1);
        if !reader.skip_ones(1) {
            row.kind = reader
                .number(order::KIND)?
                .try_into()
                .map_err(|_| Flaw::Kind)?;
        }
        for part in row.value.iter_mut().take(width.into()) {
            reader.reserve(24);
            *part = reader.signed(order::VALUE)?;
        }
    }
    let (predictor, rows) = (rows.predictor(), rows.all());
    Ok(Decoder {
        first,
        frames: span + 1,
        unread: span + 1,
        place: Place { reader, predictor },
        rows,
    })
}

impl Place<'_> {
    /// Passes over `frames`, and returns how many inputs they have.
    #[inline(always)]
    pub fn skip(&mut self, rows: &[Row], frames: u32) -> Result<usize, Flaw> {
        let mut inputs = 0;
        for _ in 0..frames {
            while let Some((index, _)) = self.head(rows)? {
                for _ in 0..rows[index].width {
                    self.reader.change()?;
                }
                inputs += 1;
            }
        }
        Ok(inputs)
    }

    /// The next input's row, unless the frame ends, and its state unless that is the usual one.
    #[inline(always)]
    fn head(&mut self, rows: &[Row]) -> Result<Option<(usize, Option<InputState>)>, Flaw> {
        use InputState::{Held, Moved, Pressed, Released};
        let Self { reader, predictor } = self;
        reader.reserve(HEAD);
        if !reader.flag() {
            return Ok(None);
        }
        let (index, state) = if predictor.has_turns() && reader.flag() {
            (predictor.expected, None)
        } else {
            let both = reader.bits(predictor.index_bits + 2) as usize;
            (both >> 2, Some([Moved, Pressed, Held, Released][both & 3]))
        };
        predictor.advance_past(rows.get(index).ok_or(Flaw::Row)?);
        Ok(Some((index, state)))
    }

    /// The hash decides only which of a gate's counters a repeat goes to, and XXH3 cost as much as
    /// reading the input. A value of 0 adds nothing to it, as a row's width varies by the packet.
    #[inline(always)]
    fn frame(
        &mut self,
        rows: &mut [Row],
        frame: Frame,
        mut each: impl FnMut(Input),
    ) -> Result<u32, Flaw> {
        const ODD: [u32; 5] = [
            0x85eb_ca77,
            0xc2b2_ae3d,
            0x27d4_eb2f,
            0x1656_67b1,
            0x9e37_79b1,
        ];
        let mut hash = 0_u32;
        while let Some((index, state)) = self.head(rows)? {
            let row = &mut rows[index];
            let state = state.unwrap_or(row.usual_state());
            let kind = u32::from(row.action.0) * 4 + state as u32;
            hash = (hash.rotate_left(13) ^ kind).wrapping_mul(ODD[4]);
            let mut input = Input::new(frame, row.action, state);
            row.down = state.is_down();
            each_part(
                row.width,
                #[inline(always)]
                |part| {
                    let value = row.value[part].wrapping_add(self.reader.change()?);
                    (row.value[part], input.value[part]) = (value, value);
                    hash = hash.wrapping_add((value as u32).wrapping_mul(ODD[part]));
                    Ok(())
                },
            )?;
            each(input);
        }
        Ok(hash)
    }
}
