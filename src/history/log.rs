//! The sorted inputs, and the levels that the dropped ones left.

use crate::input::{Frame, Inputs, Level, LevelTable, StoredInput};
use crate::{Action, Result, Time, memory};
use std::collections::VecDeque;
use std::ops::Range;

/// Frames are compared as times, which do not wrap. An old mark therefore stays in the past however
/// long a game runs.
#[derive(Debug)]
pub(super) struct Log {
    /// A ring, as moving a flat list back to its start would stall one add in a large history.
    pub inputs: VecDeque<StoredInput>,
    /// The newest input's time, if there is one. Every frame is read as the nearest to it.
    pub newest_time: Time,
    /// The levels before the first input.
    pub start_levels: LevelTable,
    /// How many inputs have ever left the front.
    pub dropped: u64,
}

impl Log {
    pub fn new(capacity: usize) -> Result<Self> {
        Ok(Self {
            inputs: memory::reserved(capacity)?.into(),
            newest_time: 0,
            start_levels: LevelTable::new(Action::COUNT)?,
            dropped: 0,
        })
    }

    pub fn time(&self, frame: Frame) -> Time {
        self.newest_time + Time::from(frame.since(Frame::at(self.newest_time)))
    }

    pub fn time_at(&self, index: usize) -> Option<Time> {
        self.inputs.get(index).map(|input| self.time(input.frame()))
    }

    /// Whether an input lies before `time`, as one 32-bit comparison.
    pub fn before(&self, time: Time) -> impl Fn(&StoredInput) -> bool + use<> {
        let newest = Frame::at(self.newest_time);
        let reach = (self.newest_time - time + 1).clamp(0, u32::MAX.into()) as u32;
        move |input| (newest - input.frame().0).0 >= reach
    }

    /// The inputs at or after `time`. A client usually asks for nearly the whole log, so the first
    /// four inputs are tried first. Otherwise the search runs back from the end, which costs no
    /// more than copying the result.
    #[inline(always)]
    pub fn since(&self, time: Time) -> Inputs<'_> {
        let before = self.before(time);
        let (mut older, newer) = self.inputs.as_slices();
        for _ in 0..4 {
            match older {
                [first, ..] if !before(first) => return Inputs::new(older, newer),
                [_, rest @ ..] => older = rest,
                [] => break,
            }
        }
        self.all().after(self.count_before(time))
    }

    #[cold]
    fn count_before(&self, time: Time) -> usize {
        let last = self.inputs.iter().rposition(self.before(time));
        last.map_or(0, |last| last + 1)
    }

    pub fn all(&self) -> Inputs<'_> {
        let (older, newer) = self.inputs.as_slices();
        Inputs::new(older, newer)
    }

    pub fn range(&self, range: Range<usize>) -> Inputs<'_> {
        let (older, newer) = self.inputs.as_slices();
        let split = older.len();
        Inputs::new(
            &older[range.start.min(split)..range.end.min(split)],
            &newer[range.start.saturating_sub(split)..range.end.saturating_sub(split)],
        )
    }

    #[inline(always)]
    pub fn drop_before(&mut self, time: Time) {
        let before = self.before(time);
        while let Some(first) = self.inputs.front().filter(|first| before(first)) {
            let first = first.input();
            let Some(level) = self.start_levels.stored(first.action) else {
                return self.store_and_drop_before(first.action, time);
            };
            *level = Level::after(&first);
            self.inputs.pop_front();
            self.dropped += 1;
        }
    }

    /// Going on from here, and not in the loop, lets the loop keep its state in registers.
    #[cold]
    #[inline(never)]
    fn store_and_drop_before(&mut self, action: Action, time: Time) {
        self.start_levels.set(action, Level::REST);
        self.drop_before(time);
    }
}
