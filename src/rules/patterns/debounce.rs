//! Hides the bounces of a worn key or a trembling finger.
//!
//! A button that goes up stays down for the `debounce` time, so that a press in that time is no
//! event at all. A direction key is let go at once, or every motion would be late. It is only
//! remembered, so that its return is no new tap.

use super::InputSample;
use super::controls::{BUTTONS, bits, mask_of};
use crate::Time;

#[derive(Debug, Default)]
pub(super) struct Debouncer {
    /// The controls that are up, and may yet turn out to have only bounced.
    pub bouncing: u32,
    /// When each of those counts as released.
    pub until: [Time; u32::BITS as usize],
}

impl Debouncer {
    /// The sample that the controller gave, from what [`filter`](Self::filter) made of it.
    pub fn unfiltered(&self, sample: InputSample) -> InputSample {
        InputSample {
            down: sample.down & !self.bouncing,
            ..sample
        }
    }

    /// `was_down` is what was down in the last filtered sample.
    pub fn filter(
        &mut self,
        sample: InputSample,
        was_down: u32,
        now: Time,
        debounce: Time,
    ) -> InputSample {
        let pressed = sample.pressed & !(was_down | self.bouncing);
        let went_up = (was_down & !self.bouncing | sample.pressed) & !sample.down;
        for control in bits(went_up) {
            self.until[control] = now.saturating_add(debounce);
        }
        let up = self.bouncing & !sample.down | went_up;
        self.bouncing = mask_of(up, |control| now < self.until[control]);
        InputSample {
            down: sample.down | self.bouncing & BUTTONS,
            pressed,
            ..sample
        }
    }

    pub fn deadlines(&self) -> impl Iterator<Item = Time> {
        bits(self.bouncing).map(|control| self.until[control])
    }
}
