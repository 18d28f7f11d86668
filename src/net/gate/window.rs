//! Which of the client's frames have arrived.

use crate::{Result, Time, memory};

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
    /// The time after the newest frame that has arrived, or else `oldest`.
    pub end: Time,
    /// A ring whose length is a power of two, so that a time's low bits are its place.
    frames: Box<[Option<ReceivedFrame>]>,
    /// A ring of bits, each set if its frame was ever seen, so that it is counted only once.
    seen_expired: [u64; MEMORY as usize / 64],
}

impl Window {
    pub fn make_room(&mut self, frames: usize) -> Result<()> {
        if frames > self.frames.len() {
            let mut larger = memory::filled(frames.next_power_of_two(), || None)?;
            for time in self.oldest..self.end {
                larger[time as usize % larger.len()] = *self.place(time);
            }
            self.frames = larger;
        }
        Ok(())
    }

    pub fn restart(&mut self, oldest: Time) {
        self.frames.fill(None);
        (self.oldest, self.end, self.seen_expired) = (oldest, oldest, Default::default());
    }

    fn place(&mut self, time: Time) -> &mut Option<ReceivedFrame> {
        &mut self.frames[time as usize & self.frames.len().wrapping_sub(1)]
    }

    pub fn get(&mut self, time: Time) -> Option<&mut ReceivedFrame> {
        let is_inside = (self.oldest..self.end).contains(&time);
        is_inside.then(|| self.place(time).as_mut())?
    }

    /// The frames from `time` on, up to the newest or to the end of the ring.
    pub fn run_from(&self, time: Time) -> &[Option<ReceivedFrame>] {
        if !(self.oldest..self.end).contains(&time) {
            return &[];
        }
        let run = &self.frames[time as usize & self.frames.len().wrapping_sub(1)..];
        &run[..run.len().min((self.end - time) as usize)]
    }

    pub fn insert(&mut self, time: Time, received: ReceivedFrame) {
        self.end = self.end.max(time + 1);
        *self.place(time) = Some(received);
    }

    /// The frames from `time` on, which is not before the oldest.
    fn from(&self, time: Time) -> impl Iterator<Item = Option<ReceivedFrame>> {
        (time..self.end).map(|time| self.frames[time as usize % self.frames.len()])
    }

    pub fn first_missing(&self) -> Time {
        self.oldest + self.from(self.oldest).map_while(|frame| frame).count() as Time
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
            if self.oldest >= self.end && time - self.oldest > MEMORY {
                absent += (time - MEMORY - self.oldest) as u64;
                self.oldest = time - MEMORY;
            }
            let has_arrived = self.place(self.oldest).take().is_some();
            self.replace_seen(self.oldest, has_arrived);
            absent += u64::from(!has_arrived);
            self.oldest += 1;
        }
        self.end = self.end.max(self.oldest);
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
        let later = self.from(time + 1);
        later.flatten().map(|frame| u64::from(frame.counted)).sum()
    }
}
