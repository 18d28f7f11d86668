//! Turns the game's clock into one that only runs forward, never by a leap, and at the server's
//! speed.
//!
//! A leap of the game's clock is a *gap*. Either the game stalled while the server went on, or the
//! clock itself jumped. Only an update can tell which, so a gap is set aside until one does.

use super::speed::Speed;

/// A time or a duration in millionths of a frame.
pub(super) type Moment = i64;
pub(super) const FRAME: Moment = 1_000_000;
/// No two frame numbers are further apart.
const LONGEST_GAP: Moment = FRAME << 31;

#[derive(Clone, Copy, Debug)]
pub(super) struct Gap {
    pub length: Moment,
    pub found_at: Moment,
}

#[derive(Debug)]
pub(super) struct Clock {
    frames_per_second: i64,
    last_us: Option<i64>,
    pub speed: Speed,
    pub now: Moment,
    pub gap: Option<Gap>,
}

impl Clock {
    pub fn new(frames_per_second: u32) -> Self {
        Self {
            frames_per_second: frames_per_second.into(),
            last_us: None,
            speed: Speed::new(frames_per_second),
            now: 0,
            gap: None,
        }
    }

    pub fn millis(&self, count: i64) -> Moment {
        count * 1000 * self.frames_per_second
    }

    pub fn to_micros(&self, duration: Moment) -> i64 {
        self.speed.undo(duration) / self.frames_per_second
    }

    /// The longest time between two calls that is taken on trust.
    pub fn stall(&self) -> Moment {
        self.millis(250).max(4 * FRAME)
    }

    /// Takes the time of a datagram, which may have been stamped a little before the last call.
    pub fn observe(&mut self, now_us: i64) {
        let elapsed = self.since_last(now_us);
        if !(-self.stall()..0).contains(&elapsed) {
            self.advance(now_us);
        }
    }

    pub fn advance(&mut self, now_us: i64) {
        let elapsed = self.since_last(now_us);
        self.last_us = Some(now_us);
        if elapsed <= self.stall() {
            self.now += self.speed.apply(elapsed.max(0));
        } else {
            let (length, found_at) = (0, self.now);
            let gap = self.gap.get_or_insert(Gap { length, found_at });
            let elapsed = self.speed.apply(elapsed.min(LONGEST_GAP));
            gap.length = (gap.length + elapsed).min(LONGEST_GAP);
        }
    }

    fn since_last(&self, now_us: i64) -> Moment {
        let elapsed = now_us.saturating_sub(self.last_us.unwrap_or(now_us));
        elapsed.saturating_mul(self.frames_per_second)
    }
}
