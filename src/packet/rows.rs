//! The actions that a packet lists, and whose turn it is.

use crate::input::Level;
use crate::{Action, ActionKind, Frame, InputState};
use arrayvec::ArrayVec;

/// An action that the packet lists.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    /// The action's level after the inputs that have been written or read so far.
    pub value: [i32; 4],
    pub down: bool,
    pub action: Action,
    /// Only the decoder sets it.
    pub kind: ActionKind,
    /// How many of its values are sent. The others are zero.
    pub width: u8,
    /// In a valued row, the index of the next one. After the last comes the first.
    next_valued: u8,
    /// For the encoder: the frame after the latest input that needed the whole width.
    pub needed_before: Frame,
}

impl Row {
    /// The state of an input that changes only its values.
    #[inline(always)]
    pub fn usual_state(&self) -> InputState {
        if self.down {
            InputState::Held
        } else {
            InputState::Moved
        }
    }
}

/// Only the rows that are used are written to memory.
#[derive(Debug)]
pub(super) struct Rows {
    rows: ArrayVec<Row, { Action::COUNT }>,
    /// The indices of the first and the last valued row, or `NO_TURNS`.
    first_valued: usize,
    last_valued: usize,
}

impl Rows {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            rows: ArrayVec::new(),
            first_valued: NO_TURNS,
            last_valued: NO_TURNS,
        }
    }

    pub fn clear(&mut self) {
        self.rows.clear();
        (self.first_valued, self.last_valued) = (NO_TURNS, NO_TURNS);
    }

    /// Whether the row at `index` is that of `action`, and has at least `width`.
    #[inline(always)]
    pub fn has(&self, index: u8, action: Action, width: u8) -> bool {
        let row = self.rows.get(usize::from(index));
        row.is_some_and(|row| row.action == action && row.width >= width)
    }

    /// Whether a packet from `first` on, with these levels before it, needs each row as it is.
    #[inline(never)]
    pub fn still_fit(&mut self, start: &[Level], first: Frame) -> bool {
        self.rows.iter_mut().all(|row| {
            if row.needed_before.since(first) > 0 {
                return true;
            }
            // Left as it was, it would in time seem to lie ahead.
            row.needed_before = first;
            start
                .get(row.action.index())
                .is_some_and(|level| match row.width {
                    0 => level.down,
                    width => level.value[usize::from(width - 1) % 4] != 0,
                })
        })
    }

    /// Adds a row at rest for an action above all the others, to a packet from `first` on.
    #[inline(always)]
    pub fn push(&mut self, action: Action, width: u8, first: Frame) -> &mut Row {
        let index = self.rows.len();
        if width > 0 {
            self.first_valued = self.first_valued.min(index);
            if let Some(last) = self
                .rows
                .get_mut(std::mem::replace(&mut self.last_valued, index))
            {
                last.next_valued = index as u8;
            }
        }
        self.rows.push(Row {
            value: [0; 4],
            down: false,
            action,
            kind: ActionKind::Button,
            width,
            next_valued: self.first_valued as u8,
            needed_before: first,
        });
        &mut self.rows[index]
    }

    #[inline(always)]
    pub fn all(&mut self) -> &mut [Row] {
        &mut self.rows
    }

    /// As it is before a packet's first input.
    #[inline(always)]
    pub fn predictor(&self) -> RowPredictor {
        RowPredictor {
            expected: self.first_valued,
            index_bits: (self.rows.len().max(1) * 2 - 1).ilog2(),
        }
    }
}

const NO_TURNS: usize = Action::COUNT;

/// Predicts the row of the next input. A stick's axes tend to report one after another, so the
/// guess is the next valued row, and an input that fits the guess names its row and state in one
/// bit.
#[derive(Clone, Copy, Debug)]
pub(super) struct RowPredictor {
    /// It is no row's index if no row has values.
    pub expected: usize,
    /// How many bits a row's index takes when the guess is wrong.
    pub index_bits: u32,
}

impl RowPredictor {
    #[inline(always)]
    pub fn has_turns(&self) -> bool {
        self.expected != NO_TURNS
    }

    #[inline(always)]
    pub fn advance_past(&mut self, row: &Row) {
        if row.width > 0 {
            self.expected = row.next_valued.into();
        }
    }
}

/// Calls `visit` with each index below `width`. As a loop, it would keep the values in memory.
#[inline(always)]
pub(super) fn each_part<E>(
    width: u8,
    mut visit: impl FnMut(usize) -> Result<(), E>,
) -> Result<(), E> {
    if width > 0 {
        visit(0)?;
        if width > 1 {
            visit(1)?;
            if width > 2 {
                visit(2)?;
                if width > 3 {
                    visit(3)?;
                }
            }
        }
    }
    Ok(())
}
