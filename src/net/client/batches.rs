//! When each recent frame was made, and how many presses came before it.

use super::clock::Moment;
use crate::{Error, Result, Time, memory};
use std::collections::VecDeque;

/// The frames that fell due together. Only the last has inputs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Batch {
    last: Time,
    presses_before: u64,
    pub made_at: Moment,
    /// When a packet first ended with it.
    pub sent_at: Option<Moment>,
}

#[derive(Debug)]
pub(super) struct Batches {
    recent: VecDeque<Batch>,
    /// Nothing is known of the frames up to this one.
    forgotten: Time,
    /// The presses of all frames so far.
    pub presses: u64,
}

impl Batches {
    pub fn new(capacity: usize) -> Result<Self> {
        Ok(Self {
            recent: memory::reserved(capacity)?.into(),
            forgotten: Time::MIN,
            presses: 0,
        })
    }

    pub fn make_room(&mut self, capacity: usize) -> Result<()> {
        let more = capacity.saturating_sub(self.recent.len());
        self.recent
            .try_reserve_exact(more)
            .map_err(|_| Error::Memory)
    }

    pub fn reset(&mut self) {
        self.forget_through(Time::MIN);
        self.presses = 0;
    }

    /// The presses so far then count as those of frames up to `time`.
    pub fn forget_through(&mut self, time: Time) {
        self.recent.clear();
        self.forgotten = time;
    }

    pub fn push(&mut self, last: Time, presses: u64, now: Moment) {
        if self.recent.len() == self.recent.capacity() {
            self.forgotten = self.recent.pop_front().map_or(last, |oldest| oldest.last);
        }
        self.recent.push_back(Batch {
            last,
            presses_before: self.presses,
            made_at: now,
            sent_at: None,
        });
        self.presses += presses;
    }

    pub fn note_sent(&mut self, now: Moment) {
        if let Some(newest) = self.recent.back_mut() {
            newest.sent_at.get_or_insert(now);
        }
    }

    /// The batch that has the frame `time`.
    pub fn of(&self, time: Time) -> Option<&Batch> {
        let index = self.recent.partition_point(|batch| batch.last < time);
        self.recent.get(index).filter(|_| time > self.forgotten)
    }

    pub fn presses_through(&self, time: Time) -> Option<u64> {
        let next = self.of(time + 1);
        (time >= self.forgotten).then(|| next.map_or(self.presses, |next| next.presses_before))
    }
}
