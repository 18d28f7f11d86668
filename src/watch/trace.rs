//! The trace, and what its reader is told when a rollback undoes an event.
//!
//! An undone event that the reader has not taken simply leaves the trace. If the replay repeats one
//! that it has taken, the reader hears nothing, and otherwise it gets the event again as
//! [`Outcome::Undone`].

use super::{Outcome, TraceEvent};
use crate::{Result, Time, memory};
use std::collections::VecDeque;

#[derive(Debug, Default)]
pub(super) struct Trace {
    capacity: usize,
    unread: VecDeque<TraceEvent>,
    /// The latest events that the reader took, as many as a rollback can undo.
    taken: VecDeque<TraceEvent>,
    /// How many at the end of `taken` have been undone, and not repeated so far.
    undone: usize,
}

impl Trace {
    /// Makes room for `capacity` events, and for rollbacks that undo up to `reach`. Returns how
    /// many events no longer fit. Changes nothing if it fails.
    pub fn resize(&mut self, capacity: usize, reach: usize) -> Result<usize> {
        if capacity == self.capacity {
            return Ok(0);
        }
        let mut unread = VecDeque::from(memory::reserved(capacity)?);
        if self.taken.capacity() == 0 {
            self.taken = memory::reserved(reach)?.into();
        }
        let dropped = self.unread.len().saturating_sub(capacity);
        unread.extend(self.unread.iter().skip(dropped));
        (self.unread, self.capacity) = (unread, capacity);
        Ok(dropped)
    }

    /// Returns whether the oldest event was dropped to make room.
    pub fn push(&mut self, event: TraceEvent) -> bool {
        self.capacity > 0 && self.push_while_on(event)
    }

    fn push_while_on(&mut self, event: TraceEvent) -> bool {
        if self.unread.is_empty() && self.first_undone() == Some(&event) {
            self.undone -= 1;
            return false;
        }
        let full = self.unread.len() == self.capacity;
        if full {
            self.unread.pop_front();
        }
        self.unread.push_back(event);
        full
    }

    /// Undoes the latest event that still stands. It may have been dropped, or never traced.
    pub fn undo(&mut self, event: TraceEvent) {
        if self.unread.pop_back().is_none() {
            let latest = self.taken.iter().nth_back(self.undone);
            self.undone += usize::from(latest == Some(&event));
        }
    }

    /// The reader's next event, with the clock at `now`.
    pub fn take(&mut self, now: Time) -> Option<TraceEvent> {
        if let Some(first) = self.first_undone() {
            // The replay may still repeat it.
            if self.unread.is_empty() && now < first.time {
                return None;
            }
            self.undone -= 1;
            let outcome = Outcome::Undone;
            return self
                .taken
                .pop_back()
                .map(|event| TraceEvent { outcome, ..event });
        }
        let event = self.unread.pop_front()?;
        if self.taken.len() == self.taken.capacity() {
            self.taken.pop_front();
        }
        self.taken.push_back(event);
        Some(event)
    }

    fn first_undone(&self) -> Option<&TraceEvent> {
        self.taken.get(self.taken.len() - self.undone)
    }
}
