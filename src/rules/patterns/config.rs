//! The settings that turn a controller into events, and the usual times of patterns.

use crate::codes::codes;
use crate::error::ensure;
use crate::settings::Ranges;
use crate::settings::{millis, settings};
use crate::snapshot::{Hasher, Writer};
use crate::{Error, Result, Time};

codes! {
    /// What an axis reads while both of its directions are held.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Opposites as "FGV_OPPOSITES_" else "opposites is unknown" {
        /// Neither.
        #[default]
        Neutral = 0,
        /// The one that came last, or neither if they came together.
        Last = 1,
        /// The one that came first, or neither if they came together.
        First = 2,
        /// Up. This is for the vertical axis only.
        Up = 3,
    }
}

codes! {
    /// What becomes of a press that could yet be part of a chord.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum ChordMode as "FGV_CHORD_" else "chord_mode is unknown" {
        /// It is held back until the chord comes or its time runs out.
        #[default]
        Wait = 0,
        /// It comes out at once. The chord then replaces its request, or cancels its move.
        Cancel = 1,
    }
}

settings! {
    /// How an [`Intents`](crate::Intents) reads samples. Start from [`ControlsConfig::new`].
    pub struct ControlsConfig(units_per_second) as fgv_controls_config {
        /// For `feed_inputs`, the action whose first two values are the stick's x and y.
        pub stick_action: u8 = 32;
        /// The rate of the buffer's clock.
        pub(crate) units_per_second: Time = units_per_second;
        /// The longest time from one step of a pattern to the next.
        pub gap: Time = millis(200, units_per_second), min 0;
        /// The longest time from the first press of a chord to its last.
        pub chord: Time = millis(50, units_per_second), min 0;
        /// How long a button is down when it becomes a hold, and can no longer be a tap.
        pub hold: Time = millis(250, units_per_second).max(1), min 1;
        /// How long a direction is held to make a charge.
        pub charge: Time = millis(750, units_per_second).max(1), min 1;
        /// The stick gives a direction from this far out. The defaults suit a range of 127.
        pub stick_on: u32 = 64;
        /// It is neutral again below this distance, which must not be above `stick_on`.
        pub stick_off: u32 = 51;
        /// An axis of the stick turns on at this many thousandths of the other axis.
        pub slope_on: u32 = 520, max 1000;
        /// It turns off below this many, which must not be above `slope_on`.
        pub slope_off: u32 = 315;
        /// What left and right give together.
        pub opposites_x: Opposites = Opposites::Neutral;
        /// What up and down give together.
        pub opposites_y: Opposites = Opposites::Neutral;
        /// A button that is down again within this long has only bounced, and stays held. Its
        /// releases are read this much later, and its presses at once. 0 turns it off.
        pub debounce: Time = 0, min 0;
        /// Whether a press that could yet be part of a chord is held back.
        pub chord_mode: ChordMode = ChordMode::Wait, gap reserved;
    }
}

impl ControlsConfig {
    pub(crate) fn check(&self) -> Result<()> {
        self.check_ranges()?;
        let require = |condition, cause| ensure(condition, Error::Argument(cause));
        require(
            self.stick_off <= self.stick_on,
            "stick_off is above stick_on",
        )?;
        require(
            self.slope_off <= self.slope_on,
            "slope_off is above slope_on",
        )?;
        require(
            self.opposites_x != Opposites::Up,
            "opposites_x is up, which only opposites_y can be",
        )
    }

    pub(super) fn write(&self, out: &mut Writer<Hasher>) {
        out.put([self.gap, self.chord, self.hold, self.charge, self.debounce]);
        out.put([self.stick_on, self.stick_off, self.slope_on, self.slope_off]);
        out.put([
            self.stick_action,
            self.opposites_x as u8,
            self.opposites_y as u8,
            self.chord_mode as u8,
        ]);
    }
}
