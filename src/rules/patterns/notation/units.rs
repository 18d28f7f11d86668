//! Converts a written time to the units of a clock.

use crate::Time;
use crate::rules::timing::is_in_ticks;

#[derive(Clone, Copy)]
pub(super) enum Unit {
    Millisecond,
    Second,
    Frame,
}

impl Unit {
    pub const ALL: [Self; 3] = [Self::Millisecond, Self::Second, Self::Frame];

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Millisecond => "ms",
            Self::Second => "s",
            Self::Frame => "f",
        }
    }
}

/// What a text is read with, besides its names.
#[derive(Clone, Copy)]
pub(crate) struct Units {
    /// The rate of the clock.
    pub per_second: Time,
    /// The `frame_rate` of the rules file that the text is from. Each time then needs a unit.
    pub file_frame_rate: Option<u32>,
    /// It is from a capture of 0.2.0, where names side by side were always a sequence, and round
    /// brackets always a choice.
    pub is_old: bool,
    pub rounds_frames_down: bool,
}

impl Units {
    pub const USUAL_FRAME_RATE: u32 = 60;

    /// For a text that the game's code passes.
    pub fn of_code(per_second: Time) -> Self {
        Self {
            per_second,
            file_frame_rate: None,
            is_old: false,
            rounds_frames_down: false,
        }
    }

    /// For a time that something waits for. On a fine clock, frames are a unit shorter now and then,
    /// and the wait must be over on the same frame all the same.
    pub fn of_moves(self) -> Self {
        Self {
            rounds_frames_down: !is_in_ticks(self.per_second),
            ..self
        }
    }

    /// The time with these digits around its point, to the nearest unit of the clock. It is
    /// `Time::MAX` if it does not fit, and `None` if it lacks a unit that it needs.
    pub(super) fn convert(self, whole: &str, fraction: &str, unit: Option<Unit>) -> Option<Time> {
        let fraction = &fraction[..fraction.len().min(9)];
        let number = whole
            .bytes()
            .chain(fraction.bytes())
            .fold(0, |number: u128, digit| {
                number
                    .saturating_mul(10)
                    .saturating_add((digit - b'0').into())
            });
        let is_ticks = self.file_frame_rate.is_none() && self.per_second <= 1000;
        let in_a_second = match unit {
            Some(Unit::Millisecond) => 1000,
            Some(Unit::Second) => 1,
            Some(Unit::Frame) => self
                .file_frame_rate
                .unwrap_or(Self::USUAL_FRAME_RATE)
                .into(),
            None if number == 0 || is_ticks && fraction.is_empty() => self.per_second as u128,
            None => return None,
        };
        let divisor = in_a_second * 10_u128.pow(fraction.len() as u32);
        let scaled = number.saturating_mul(self.per_second as u128);
        let rounds_down = self.rounds_frames_down && matches!(unit, Some(Unit::Frame));
        Some(
            (scaled.saturating_add(if rounds_down { 0 } else { divisor / 2 }) / divisor)
                .try_into()
                .unwrap_or(Time::MAX),
        )
    }
}
