//! A sample, and how its stick and direction keys become one direction.

use super::controls::{AXES, BUTTON_COUNT, DIRECTIONS};
use super::{ControlsConfig, Direction, Opposites};
use crate::input::Level;
use crate::snapshot::{Reader, Sink, Writer, valid};
use crate::{Action, Result, Time};

/// What a controller reads at one instant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct InputSample {
    /// What is down now. Bits 0 to 27 are buttons, and the rest are [`Self::KEY_UP`] and its like.
    pub down: u32,
    /// What went down since the last sample, even if it is up again. This keeps a tap between two
    /// samples, and may be 0.
    pub pressed: u32,
    /// The stick, with right positive.
    pub x: i32,
    /// The stick, with up positive.
    pub y: i32,
    /// Whether forward is left on the screen.
    pub facing_left: bool,
    /// The player's own time, in the buffer's units, for a game whose `now` slows down or speeds
    /// up. Gaps, taps, holds, charges and chords are measured on it. Only its steps count, and a
    /// step back counts as none.
    pub player_time: Option<Time>,
}

impl InputSample {
    /// The up key's bit.
    pub const KEY_UP: u32 = 1 << 28;
    /// The down key's bit.
    pub const KEY_DOWN: u32 = 1 << 29;
    /// The left key's bit.
    pub const KEY_LEFT: u32 = 1 << 30;
    /// The right key's bit.
    pub const KEY_RIGHT: u32 = 1 << 31;

    /// The bit of `action`, or 0 if it is the stick or has none.
    pub(crate) fn bit_of(action: Action, stick_action: u8) -> u32 {
        let bit = 1_u32.checked_shl(action.0.into());
        bit.filter(|_| action.0 != stick_action).unwrap_or(0)
    }

    pub(crate) fn set(&mut self, action: Action, level: Level, stick_action: u8) {
        if action.0 == stick_action {
            [self.x, self.y, _, _] = level.value;
        }
        let bit = Self::bit_of(action, stick_action);
        self.down = if level.down {
            self.down | bit
        } else {
            self.down & !bit
        };
    }
}

/// The last sample, and what its direction remembers of those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Pad {
    /// Without its `pressed` and its `player_time`.
    pub sample: InputSample,
    /// Whether the stick is out of its dead zone.
    engaged: bool,
    /// The direction controls that the stick gives.
    stick: u32,
    /// Those that the stick and the keys give, before opposites are settled.
    unsettled: u32,
    pub direction: Direction,
    /// The direction controls that have been in `direction` since they went down. One that an
    /// opposite has hidden for a while, or that has bounced, is no new tap when it shows again.
    pub shown: u32,
}

impl Pad {
    pub const MAX_SIZE: usize = 3 * 5 + 5;

    /// `bouncing` has the keys that are up, and may yet turn out to have only bounced.
    pub fn after(&self, sample: &InputSample, bouncing: u32, config: &ControlsConfig) -> Self {
        let [x, y] = [sample.x, sample.y].map(|axis| u64::from(axis.unsigned_abs()));
        let axis = |size: u64, other: u64, control: u32| {
            let was_on = self.stick & control != 0;
            let slope = if was_on {
                config.slope_off
            } else {
                config.slope_on
            };
            let on = size != 0 && 1000 * size >= u64::from(slope) * other;
            if on { control } else { 0 }
        };
        let vertical = if sample.y > 0 {
            InputSample::KEY_UP
        } else {
            InputSample::KEY_DOWN
        };
        let horizontal = if sample.x > 0 {
            InputSample::KEY_RIGHT
        } else {
            InputSample::KEY_LEFT
        };
        let leaning = axis(y, x, vertical) | axis(x, y, horizontal);
        // A stick that springs back overshoots the centre, so the other side starts afresh.
        let has_crossed = AXES.iter().any(|&axis| axis & !(leaning | self.stick) == 0);
        let radius = u64::from(if self.engaged && !has_crossed {
            config.stick_off
        } else {
            config.stick_on
        });
        let engaged = x * x + y * y >= radius * radius;
        let stick = if engaged { leaning } else { 0 };
        let unsettled = (sample.down | sample.pressed) & DIRECTIONS | stick;
        let settled = self.settle(unsettled, AXES[0], config.opposites_y)
            | self.settle(unsettled, AXES[1], config.opposites_x);
        Self {
            sample: InputSample {
                pressed: 0,
                player_time: None,
                ..*sample
            },
            shown: self.shown & !sample.pressed & (unsettled | bouncing) | settled,
            engaged,
            stick,
            unsettled,
            direction: Direction::from_controls(settled),
        }
    }

    /// The direction as the player means it, with forward on the right.
    pub fn relative(&self) -> Direction {
        self.direction.facing(self.sample.facing_left)
    }

    /// At most one control of `axis`.
    fn settle(&self, unsettled: u32, axis: u32, rule: Opposites) -> u32 {
        let before = self.unsettled & axis;
        match rule {
            _ if unsettled & axis != axis => unsettled & axis,
            Opposites::Neutral => 0,
            Opposites::Up => InputSample::KEY_UP,
            _ if before == axis => self.direction.controls() & axis,
            _ if before == 0 => 0,
            Opposites::Last => axis & !before,
            Opposites::First => before,
        }
    }

    /// Whether a direction key was tapped within the sample. It then lasts one instant.
    pub fn has_tapped_key(&self) -> bool {
        self.unsettled != self.sample.down & DIRECTIONS | self.stick
    }

    pub fn write(&self, out: &mut Writer<impl Sink>) {
        let sample = &self.sample;
        out.put((sample.down, sample.x, sample.y, sample.facing_left));
        let unsettled = self.unsettled | self.stick >> 4;
        out.put((self.engaged, (unsettled >> (BUTTON_COUNT - 4)) as u8));
        out.put([self.direction.numpad(), (self.shown >> BUTTON_COUNT) as u8]);
    }

    pub fn read(input: &mut Reader) -> Result<Self> {
        let (down, x, y, facing_left) = input.take()?;
        let (engaged, both): (bool, u8) = input.take()?;
        let [unsettled, stick] = [both >> 4, both].map(|four| u32::from(four) << BUTTON_COUNT);
        let direction = Direction::checked(input.take()?)?;
        let shown = match input.version() {
            2 => direction.controls(),
            _ => u32::from(input.take::<u8>()?) << BUTTON_COUNT,
        };
        valid((down & DIRECTIONS | stick | direction.controls()) & !unsettled == 0)?;
        Ok(Self {
            sample: InputSample {
                down,
                pressed: 0,
                x,
                y,
                facing_left,
                player_time: None,
            },
            engaged,
            stick,
            unsettled,
            direction,
            shown,
        })
    }
}
