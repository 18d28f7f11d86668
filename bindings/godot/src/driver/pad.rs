//! Gathers the buttons and the stick between two ticks into one sample for the patterns.

use super::clock::Clock;
use crate::convert::{FULL_STICK, to_stick};
use crate::refusal::Result;
use forgive::{InputSample, Intents, Time};
use godot::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Pad {
    down: u32,
    pressed: u32,
    /// With right and up positive.
    stick: [i32; 2],
    /// The direction keys that the stick leant towards in the last sample.
    leant: u32,
    pub facing_left: bool,
    fed_at: Option<Time>,
    /// Whether any pattern is bound.
    #[serde(skip)]
    pub is_on: bool,
    /// The last sample's, as a numpad digit.
    #[serde(skip)]
    pub direction: u8,
}

const KEYS: u32 = !(InputSample::KEY_UP - 1);

/// The direction keys along which `stick` is at least `reach` out.
fn keys([x, y]: [i32; 2], reach: i32) -> u32 {
    let key = |is_down: bool, key: u32| if is_down { key } else { 0 };
    key(x >= reach, InputSample::KEY_RIGHT)
        | key(x <= -reach, InputSample::KEY_LEFT)
        | key(y >= reach, InputSample::KEY_UP)
        | key(y <= -reach, InputSample::KEY_DOWN)
}

impl Pad {
    pub fn set_button(&mut self, bit: u8, down: bool) {
        self.down = self.down & !(1 << bit) | u32::from(down) << bit;
        self.pressed |= u32::from(down) << bit;
    }

    /// `stick` has right and down positive. `opposed` has both keys of each axis that has both down.
    pub fn set_stick(&mut self, stick: Vector2, opposed: u32) -> Result {
        self.stick = to_stick(stick)?;
        self.down = self.down & !KEYS | opposed & KEYS;
        // A key gives the full length at once. It may be up again before the next sample.
        self.pressed |= keys(self.stick, FULL_STICK) & !self.leant;
        Ok(())
    }

    pub fn has_unfed_press(&self) -> bool {
        self.is_on && self.pressed != 0
    }

    pub fn is_idle(&self) -> bool {
        !self.is_on || (self.down, self.pressed, self.stick) == (0, 0, [0; 2])
    }

    /// The buttons have other bits from now on.
    pub fn forget_buttons(&mut self) {
        (self.down, self.pressed) = (0, 0);
    }

    #[inline]
    pub fn feed(&mut self, core: &mut Intents, clock: &Clock) -> Result {
        if !self.is_on || self.fed_at >= Some(clock.now) {
            return Ok(());
        }
        self.feed_again(core, clock)
    }

    /// Makes a sample, even if this instant has had one.
    pub fn feed_again(&mut self, core: &mut Intents, clock: &Clock) -> Result {
        let (now, lead) = (clock.now, clock.pace.lead);
        (self.fed_at, self.leant) = (Some(now), keys(self.stick, 1) | self.down & KEYS);
        let sample = InputSample {
            down: self.down,
            pressed: std::mem::take(&mut self.pressed) & !self.leant,
            x: self.stick[0],
            y: self.stick[1],
            facing_left: self.facing_left,
            player_time: (lead != 0).then(|| now.saturating_add(lead)),
        };
        self.direction = core.feed(&sample, now)?.numpad();
        Ok(())
    }
}
