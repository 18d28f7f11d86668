//! The pattern reader, through an intent buffer. Times are ticks at 60 Hz, so by default a gap is
//! 12, a chord 3, a hold 15 and a charge 45.

mod against_model;
mod buttons;
mod choosing;
mod chords;
mod directions;
mod feeding;
mod hands;
mod interruptions;
mod model;
mod motions;
mod notation;
mod player;
mod properties;
mod room;
mod sides;
mod snapshots;
