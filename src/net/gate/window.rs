//! Which of the client's frames have arrived.

use crate::{Error, Result, Time};
use std::collections::VecDeque;

/// How many frames before the oldest are remembered.
const MEMORY: Time = 1024;

/// A frame that has arrived.
#[derive(Clone, Copy, Debug)]
pub(super) struct ReceivedFrame {
    /// A hash of its inputs, which tells a repeat from a conflicting version.
    pub hash: u32,
    /// It has not run yet.
    pub waiting: bool,
    /// The gate's `start_levels` has this frame's.
    pub has_start_levels: bool,
    /// Its start levels are known and none of its inputs was dropped, so the next frame needs no
    /// start levels of its own.
    pub end_levels_known: bool,
    /// How many of its presses have run or been refused.
    pub counted: u32,
}

/// The frames that can still be taken, and a short memory of the ones before.
#[derive(Debug, Default)]
pub(super) struct Window {
    /// Frames before this are too late.
    pub oldest: Time,
    frames: VecDeque<Option<ReceivedFrame>>,
    /// A ring of bits, each set if its frame was ever seen, so that it is counted only once.
    seen_expired: [u64; MEMORY as usize / 64],
}

impl Window {
    pub fn make_room(&mut self, frames: usize) -> Result<()> {
        let grown = self.frames.try_reserve_exact(frames - self.frames.len());
        grown.map_err(|_| Error::Memory)
    }

    pub fn restart(&mut self, oldest: Time) {
        self.frames.clear();
        (self.oldest, self.seen_expired) = (oldest, Default::default());
    }

    #[inline]
    pub fn get(&mut self, time: Time) -> Option<&mut ReceivedFrame> {
        let index = usize::try_from(time - self.oldest).ok()?;
        self.frames.get_mut(index)?.as_mut()
    }

    pub fn insert(&mut self, time: Time, received: ReceivedFrame) {
        let index = (time - self.oldest) as usize;
        self.frames.resize(self.frames.len().max(index + 1), None);
        self.frames[index] = Some(received);
    }

    /// The time after the newest frame that has arrived.
    pub fn end(&self) -> Time {
        self.oldest + self.frames.len() as Time
    }

    pub fn first_missing(&self) -> Time {
        self.oldest + self.frames.iter().map_while(|frame| *frame).count() as Time
    }

    /// Notes a frame that came too late, and says whether this is its first arrival. `None` if it
    /// is too old for `seen_expired` to tell.
    pub fn note_expired(&mut self, time: Time) -> Option<bool> {
        (self.oldest - time <= MEMORY).then(|| !self.replace_seen(time, true))
    }

    /// Returns how many of the frames that expire had not arrived.
    pub fn expire_before(&mut self, time: Time) -> u64 {
        let mut absent = 0;
        while self.oldest < time {
            if self.frames.is_empty() && time - self.oldest > MEMORY {
                absent += (time - MEMORY - self.oldest) as u64;
                self.oldest = time - MEMORY;
            }
            let has_arrived = self.frames.pop_front().flatten().is_some();
            self.replace_seen(self.oldest, has_arrived);
            absent += u64::from(!has_arrived);
            self.oldest += 1;
        }
        absent
    }

    fn replace_seen(&mut self, time: Time, is_seen: bool) -> bool {
        let place = time.rem_euclid(MEMORY) as usize;
        let (word, bit) = (&mut self.seen_expired[place / 64], place % 64);
        let was_seen = *word >> bit & 1 == 1;
        *word ^= u64::from(was_seen != is_seen) << bit;
        was_seen
    }

    /// How many presses have run or been refused in the frames after `time`.
    pub fn counted_after(&self, time: Time) -> u64 {
        let later = self.frames.iter().skip((time + 1 - self.oldest) as usize);
        later.flatten().map(|frame| u64::from(frame.counted)).sum()
    }
}
