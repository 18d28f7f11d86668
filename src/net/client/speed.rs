//! Measures how fast the server's frames pass on the game's clock.
//!
//! Updates are averaged over quarters of a second, which takes out the jitter. That gives a speed
//! for each of the last three seconds, and it counts only if all three lie on one side of the known
//! one. So a single stall, outage or jump of the clock changes nothing. A large difference counts
//! after three half seconds.

use super::clock::Moment;
use crate::Time;
use arrayvec::ArrayVec;

/// The speed at which the server keeps its rate.
const NORMAL: i64 = 1000;
/// Two clocks may be this far apart, which steering makes up for.
const DRIFT: i64 = 8;
/// A difference that jitter cannot give within half a second.
const LARGE: i64 = 150;
const QUARTER_US: i64 = 250_000;

/// Updates, as the sums of their times and of their frames.
#[derive(Clone, Copy, Debug)]
struct Quarter {
    index: i64,
    count: i128,
    micros: i128,
    frames: i128,
}

#[derive(Debug)]
pub(super) struct Speed {
    frames_per_second: u32,
    thousandths: i64,
    /// The last of them is still being added to.
    quarters: ArrayVec<Quarter, 13>,
}

impl Speed {
    pub fn new(frames_per_second: u32) -> Self {
        Self {
            frames_per_second,
            thousandths: NORMAL,
            quarters: ArrayVec::new(),
        }
    }

    /// A duration on the game's clock, on the server's.
    pub fn apply(&self, duration: Moment) -> Moment {
        duration * self.thousandths / NORMAL
    }

    pub fn undo(&self, duration: Moment) -> Moment {
        duration.saturating_mul(NORMAL) / self.thousandths
    }

    /// The frames that come next do not follow from those so far.
    pub fn forget_frames(&mut self) {
        self.quarters.clear();
    }

    /// Takes an update's frame and when it came, and says whether that changed the speed by much.
    pub fn note(&mut self, frame: Time, now_us: i64) -> bool {
        let (index, before) = (now_us.div_euclid(QUARTER_US), self.thousandths);
        if self.quarters.last().is_none_or(|last| last.index != index) {
            let is_large = |speed: &i64| (speed - before).abs() > LARGE * before / NORMAL;
            let speed = self
                .over(2)
                .filter(is_large)
                .or(self.over(4))
                .unwrap_or(before);
            let is_normal = (speed - NORMAL).abs() <= DRIFT;
            self.thousandths = if is_normal { NORMAL } else { speed };
            if self.quarters.is_full() {
                self.quarters.remove(0);
            }
            self.quarters.push(Quarter {
                index,
                count: 0,
                micros: 0,
                frames: 0,
            });
        }
        if let Some(last) = self.quarters.last_mut() {
            last.count += 1;
            last.micros += i128::from(now_us);
            last.frames += i128::from(frame);
        }
        (self.thousandths - before).abs() > before / 4
    }

    /// The speed nearest to the known one among those of the last three spans of `length` quarters.
    fn over(&self, length: usize) -> Option<i64> {
        let oldest = self.quarters.len().checked_sub(3 * length + 1)?;
        let mut speeds = [0, 1, 2].map(|span| {
            let [from, to] = [span, span + 1].map(|end| {
                let quarter = self.quarters[oldest + end * length];
                [quarter.micros, quarter.frames * 1_000_000].map(|sum| sum / quarter.count)
            });
            let expected = (to[0] - from[0]) * i128::from(self.frames_per_second);
            let speed = ((to[1] - from[1]) * i128::from(NORMAL)).checked_div(expected);
            speed.unwrap_or(0).clamp(400, 2500) as i64
        });
        speeds.sort_unstable();
        Some(self.thousandths.clamp(speeds[0], speeds[2]))
    }
}
