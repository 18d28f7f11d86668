//! Writes a packet.
//!
//! A packet usually repeats most frames of the one before. If both have the same rows, and the same
//! row has the turn, those frames have the same bits too, and are copied.

use super::bits::{Reader, Source, Writer};
use super::codes::{CODES, NEAR, code};
use super::decode::Place;
use super::{Row, RowPredictor, Rows, each_part, order};
use crate::input::{Kinds, Level, StoredInput};
use crate::{Action, ActionKind, Frame, Input, Inputs, Time};
use std::convert::Infallible;
use std::ops::Range;

/// A larger packet is not kept.
const KEPT_SIZE: usize = 256;

/// Writes packets, and remembers the latest.
#[derive(Debug)]
pub(crate) struct Encoder {
    /// With the levels after the latest packet.
    rows: Rows,
    /// The index of each listed action's row.
    indices: [u8; Action::COUNT],
    /// After the latest packet.
    predictor: RowPredictor,
    latest: Written,
    /// The latest packet, unless `kept_size` is 0.
    kept: [u8; KEPT_SIZE],
    kept_size: usize,
}

#[derive(Debug, Default)]
struct Written {
    frames: Range<Time>,
    /// Where its frames are.
    bits: Range<u32>,
    inputs: usize,
}

/// How many of `value` must be sent.
fn width(value: &[i32; 4]) -> u8 {
    match *value {
        [first, 0, 0, 0] => u8::from(first != 0),
        [_, _, 0, 0] => 2,
        [_, _, _, 0] => 3,
        _ => 4,
    }
}

impl Encoder {
    pub fn new() -> Self {
        let rows = Rows::new();
        Self {
            predictor: rows.predictor(),
            rows,
            indices: [0; Action::COUNT],
            latest: Written::default(),
            kept: [0; KEPT_SIZE],
            kept_size: 0,
        }
    }

    /// Writes what fits of the packet for `frames`, and returns its whole size. `start` has the
    /// levels before them, from action 0, and `inputs` are theirs.
    pub fn encode(
        &mut self,
        (start, kinds): (&[Level], &Kinds),
        mut inputs: Inputs,
        frames: Range<Time>,
        bytes: &mut [u8],
    ) -> usize {
        let (first, count) = (Frame::at(frames.start), inputs.len());
        let kept = std::mem::take(&mut self.kept_size);
        let source = Source::new(&self.kept[..kept]);
        let mut repeated = None;
        if kept > 0
            && let Some((reader, old)) = self.latest.find(&source, &mut self.rows, &frames)
            && self.rows.still_fit(start, first)
            && inputs.after(old).all(|input| self.has_row_for(&input))
        {
            (repeated, inputs) = (Some(reader), inputs.after(old));
        } else {
            list_rows(start, &inputs, first, &mut self.indices, &mut self.rows);
            self.predictor = self.rows.predictor();
        }
        let rows = self.rows.all();

        let mut out = write_start(bytes, &frames, rows, start, kinds);
        let (first_bit, mut frame) = (out.position(), first);
        if let Some(reader) = repeated {
            reader.copy_to(&mut out, self.latest.bits.end);
            frame = Frame::at(self.latest.frames.end);
        }
        for run in inputs.runs() {
            if !run.is_empty() {
                write_inputs(
                    &mut out,
                    run,
                    &self.indices,
                    rows,
                    (&mut self.predictor, &mut frame),
                );
            }
        }
        let ended = few_zeros(&mut out, Frame::at(frames.end).since(frame) as u32);
        out.bits(ended, 0);
        self.latest = Written {
            frames,
            bits: first_bit..out.position(),
            inputs: count,
        };
        out.finish()
    }

    fn has_row_for(&self, input: &Input) -> bool {
        let index = self.indices[input.action.index()];
        self.rows.has(index, input.action, width(&input.value))
    }

    /// The packet that was written last is `bytes`, and its frames take no more input.
    pub fn keep(&mut self, bytes: &[u8]) {
        if let Some(place) = self.kept.get_mut(..bytes.len()) {
            place.copy_from_slice(bytes);
            self.kept_size = bytes.len();
        }
    }

    /// The frames of the latest packet may change.
    pub fn forget(&mut self) {
        self.kept_size = 0;
    }
}

impl Written {
    /// A reader at the first of `frames`, if this packet has that with the first row's turn and
    /// goes no further than they do. With it comes the number of inputs that it has left.
    fn find<'a>(
        &self,
        source: &'a Source,
        rows: &mut Rows,
        frames: &Range<Time>,
    ) -> Option<(Reader<'a>, usize)> {
        if !self.frames.contains(&frames.start) || frames.end < self.frames.end {
            return None;
        }
        let (reader, predictor) = (Reader::at(source, self.bits.start), rows.predictor());
        let mut place = Place { reader, predictor };
        let passed = place
            .skip(rows.all(), (frames.start - self.frames.start) as u32)
            .ok()?;
        (place.predictor.expected == predictor.expected)
            .then_some((place.reader, self.inputs - passed))
    }
}

/// Lists the actions that are not at rest, and those that have an input.
fn list_rows(
    start: &[Level],
    inputs: &Inputs,
    first: Frame,
    indices: &mut [u8; Action::COUNT],
    rows: &mut Rows,
) {
    // For each action with an input, 1 more than its width.
    let (mut needs, mut count) = ([0; Action::COUNT], start.len());
    inputs.clone().for_each(|input| {
        let id = input.action.index();
        needs[id] = (1 + width(&input.value)).max(needs[id]);
        count = count.max(id + 1);
    });
    rows.clear();
    for (id, needs) in needs.into_iter().enumerate().take(count) {
        let level = start.get(id).unwrap_or(&Level::REST);
        if needs > 0 || *level != Level::REST {
            let width = width(&level.value).max(needs.saturating_sub(1));
            indices[id] = rows.all().len() as u8;
            let row = rows.push(Action(id as u8), width, first);
            (row.down, row.value) = (level.down, level.value);
        }
    }
}

/// Writes the header and the rows.
fn write_start<'a>(
    bytes: &'a mut [u8],
    frames: &Range<Time>,
    rows: &[Row],
    start: &[Level],
    kinds: &Kinds,
) -> Writer<'a> {
    let mut out = Writer::new(bytes);
    out.bits(32, Frame::at(frames.start).0.into());
    out.number(order::FRAMES, (frames.end - frames.start - 1) as u32);
    out.number(order::ROWS, rows.len() as u32);
    let mut lowest = 0;
    for row in rows {
        let id = row.action.index();
        let level = start.get(id).unwrap_or(&Level::REST);
        let (gap, length) = code(order::GAP, (id - lowest) as u32);
        lowest = id + 1;
        let head = gap << 1 | u64::from(level.down);
        if row.width == 0 && kinds.get(row.action) == ActionKind::Button {
            out.bits(length + 3, head << 2 | 0b11);
            continue;
        }
        let (width, rest) = code(order::WIDTH, row.width.into());
        let (kind, last) = code(order::KIND, kinds.get(row.action) as u32);
        out.bits(
            length + 1 + rest + last,
            (head << rest | width) << last | kind,
        );
        for &value in level.value.iter().take(row.width.into()) {
            out.signed(order::VALUE, value);
        }
    }
    out
}

/// Writes `count` zeros unless they are at most 8, and returns how many are left to write.
fn few_zeros(out: &mut Writer, count: u32) -> u32 {
    if count <= 8 {
        return count;
    }
    *out = std::mem::take(out).with_zeros(count);
    0
}

/// `frame` is that of the previous input. Each input is gathered into one field of at most 56 bits.
fn write_inputs(
    writer: &mut Writer,
    inputs: &[StoredInput],
    indices: &[u8; Action::COUNT],
    rows: &mut [Row],
    place: (&mut RowPredictor, &mut Frame),
) {
    let (mut out, mut predictor, mut frame) = (std::mem::take(writer), *place.0, *place.1);
    for input in inputs {
        let ended = input
            .frame()
            .since(std::mem::replace(&mut frame, input.frame()));
        let mut count = few_zeros(&mut out, ended as u32) + 2;
        let (index, state) = (
            usize::from(indices[input.input().action.index()]),
            input.input().state,
        );
        let (row, mut field) = (&mut rows[index], 0b11);
        if predictor.expected != index || state != row.usual_state() {
            let after_marker = u32::from(predictor.has_turns()) + predictor.index_bits + 2;
            field = 1 << after_marker | (index as u64) << 2 | state as u64 & 3;
            count += after_marker - 1;
            row.down = state.is_down();
        }
        predictor.advance_past(row);
        if width(input.value()) == row.width {
            row.needed_before = frame + 1;
        }
        let Ok(()) = each_part(row.width, |part| {
            let value = input.value()[part];
            let change = value.wrapping_sub(std::mem::replace(&mut row.value[part], value));
            if let Some(&(code, length)) = CODES.get(change.wrapping_add(NEAR) as u32 as usize) {
                (field, count) = (field << length | u64::from(code), count + u32::from(length));
            } else {
                out = std::mem::take(&mut out).with_far_change(count, field, change);
                (field, count) = (0, 0);
            }
            Ok::<(), Infallible>(())
        });
        out.bits(count, field);
    }
    (*writer, *place.0, *place.1) = (out, predictor, frame);
}
