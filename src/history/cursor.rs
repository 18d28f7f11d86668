//! A place in the log, with the levels at that place.
//!
//! Replays and packets read near the place that was read last, so moving a cursor costs the same
//! however long the history is.

use super::log::Log;
use crate::input::{Level, LevelTable, StoredInput};
use crate::{Action, Result, Time, memory};
use std::collections::VecDeque;

/// How many inputs the cursor can step back over before it must search for their earlier levels.
const UNDO: usize = 640;

#[derive(Debug)]
pub(super) struct Cursor {
    pub levels: LevelTable,
    /// How many inputs lie before the cursor, dropped ones included. `None` until it is placed.
    position: Option<u64>,
    /// For each of the latest inputs before the cursor, the level that its action had before it.
    undo: VecDeque<Level>,
}

impl Cursor {
    pub fn new(capacity: usize) -> Result<Self> {
        Ok(Self {
            levels: LevelTable::new(Action::COUNT)?,
            position: None,
            undo: memory::reserved(capacity.min(UNDO))?.into(),
        })
    }

    pub fn forget(&mut self) {
        self.position = None;
    }

    /// How many of the log's inputs lie before the cursor, unless it is unplaced or was trimmed
    /// away.
    fn index(&self, log: &Log) -> Option<usize> {
        Some(self.position?.checked_sub(log.dropped)? as usize)
    }

    /// Moves back until no input at or after `time` is passed, and returns the cursor's index. A
    /// long way back, it goes to the start, which costs nothing until the next read.
    pub fn rewind(&mut self, log: &Log, time: Time) -> usize {
        let stepped = self
            .index(log)
            .and_then(|index| self.step_back(log, index, time));
        let index = stepped.unwrap_or_else(|| {
            self.levels.copy_from(&log.start_levels);
            self.undo.clear();
            0
        });
        self.position = Some(log.dropped + index as u64);
        index
    }

    fn step_back(&mut self, log: &Log, mut index: usize, time: Time) -> Option<usize> {
        while index > 0 && log.time_at(index - 1)? >= time {
            index -= 1;
            self.levels
                .set(log.inputs[index].input().action, self.undo.pop_back()?);
        }
        Some(index)
    }

    /// If `time` is further back than `undo` reaches, jumps to a place `UNDO` inputs before it,
    /// from which stepping forward fills `undo` again.
    ///
    /// Only the actions of the inputs jumped over need their levels searched for. Each search ends
    /// at that action's previous input, so reading a whole log backwards passes no input more than
    /// once for each action.
    fn jump_back(&mut self, log: &Log, index: usize, time: Time) {
        let target = log
            .inputs
            .partition_point(log.before(time))
            .saturating_sub(UNDO);
        // Starting from the oldest input is then the shorter way.
        if target <= index - target {
            return self.forget();
        }
        let (mut wanted, mut count) = ([false; Action::COUNT], 0);
        for input in log.range(target..index) {
            count += u32::from(!std::mem::replace(&mut wanted[input.action.index()], true));
            self.levels
                .set(input.action, log.start_levels.get(input.action));
        }
        for input in log.inputs.range(..target).rev().map(StoredInput::input) {
            if std::mem::take(&mut wanted[input.action.index()]) {
                self.levels.apply(&input);
                count -= 1;
                if count == 0 {
                    break;
                }
            }
        }
        self.undo.clear();
        self.position = Some(log.dropped + target as u64);
    }

    /// Moves to just before `time`, and returns how many inputs lie before it.
    pub fn seek(&mut self, log: &Log, time: Time) -> usize {
        let before = log.before(time);
        let is_behind = |&index: &usize| log.inputs.get(index.wrapping_sub(1)).is_none_or(&before);
        let behind = self.index(log).filter(is_behind);
        let mut index = behind.unwrap_or_else(|| self.go_back(log, time));
        while let Some(input) = log.inputs.get(index).filter(|input| before(input)) {
            let input = input.input();
            if self.undo.len() == self.undo.capacity() {
                self.undo.pop_front();
            }
            self.undo.push_back(self.levels.get(input.action));
            self.levels.apply(&input);
            index += 1;
        }
        self.position = Some(log.dropped + index as u64);
        index
    }

    /// Moves to before `time`, though perhaps not to just before it, and returns the index.
    fn go_back(&mut self, log: &Log, time: Time) -> usize {
        if let Some(index) = self.index(log)
            && let Some(beyond_undo) = index.checked_sub(self.undo.len() + 1)
            && log.time_at(beyond_undo).is_some_and(|other| other >= time)
        {
            self.jump_back(log, index, time);
        }
        self.rewind(log, time)
    }
}
