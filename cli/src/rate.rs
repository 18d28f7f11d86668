//! Times and lengths on a game's clock, in words.

use forgive::Time;
use serde::Serialize;

/// The rate of a game's clock.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Rate(pub Time);

impl Rate {
    /// That of a playtest's notes.
    pub const OF_NOTES: Self = Self(1_000_000);

    pub fn is_in_ticks(self) -> bool {
        self.0 < 1000
    }

    pub fn seconds(self, units: Time) -> f64 {
        units as f64 / self.0 as f64
    }

    /// Whole tenths of a second.
    pub fn tenths(self, units: Time) -> i128 {
        i128::from(units) * 10 / i128::from(self.0)
    }

    /// Such as `1:05.2`.
    pub fn minutes(self, elapsed: Time) -> String {
        let tenths = self.tenths(elapsed);
        format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
    }

    /// Whole milliseconds.
    pub fn milliseconds(self, units: Time) -> i128 {
        (i128::from(units) * 2000 + i128::from(self.0)).div_euclid(2 * i128::from(self.0))
    }

    /// A time on the game's clock, such as `tick 3912` or `time 65200 ms`.
    pub fn moment(self, time: Time) -> String {
        match self.is_in_ticks() {
            true => format!("tick {time}"),
            false => format!("time {} ms", self.milliseconds(time)),
        }
    }

    /// Such as `6 ticks (100 ms)`, or on a fine clock `100 ms`.
    pub fn length(self, units: Time) -> String {
        let ms = self.milliseconds(units);
        match units {
            _ if !self.is_in_ticks() => format!("{ms} ms"),
            1 => format!("1 tick ({ms} ms)"),
            _ => format!("{units} ticks ({ms} ms)"),
        }
    }
}
