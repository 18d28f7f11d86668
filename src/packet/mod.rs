//! The wire format: a range of frames as a stream of bits. `src/packet/format.md` specifies it.
//!
//! ```text
//! | header                              | rows                | frame 100       | frame 101 |
//! | first frame, frame count, row count | action, level, kind | input, input, 0 | 0         |
//! ```
//!
//! - A *row* lists one action, with its level before the first frame. Every action that is not at
//!   rest has one, so any single packet tells the receiver all that the player holds.
//! - A row's *width* is how many of its four values are sent, and a row with a width is *valued*.
//! - An input names its row, and gives each value as a change from the row's previous one. A 0
//!   bit ends each frame.

mod bits;
mod codes;
mod decode;
mod encode;
mod envelope;
mod rows;

pub(crate) use decode::Decoder;
pub(crate) use encode::Encoder;
pub(crate) use envelope::Envelope;

use crate::Error;
use rows::{Row, RowPredictor, Rows, each_part};

/// The most bytes in a packet.
pub(crate) const MAX_SIZE: u32 = 1 << 16;
/// The most frames in a packet.
pub(crate) const MAX_FRAMES: u32 = 1024;

/// The order of the exponential-Golomb code for each kind of number, chosen for its usual size.
mod order {
    pub const FRAMES: u32 = 3;
    pub const ROWS: u32 = 2;
    pub const GAP: u32 = 0;
    pub const WIDTH: u32 = 0;
    pub const KIND: u32 = 0;
    pub const VALUE: u32 = 4;
    pub const CHANGE: u32 = 2;
}

/// Why bytes are no packet. Unlike an [`Error`], it fits a register.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub(crate) enum Flaw {
    Frames,
    Action,
    Width,
    Kind,
    Number,
    Row,
    CutShort,
    TooLong,
}

impl From<Flaw> for Error {
    fn from(flaw: Flaw) -> Self {
        Self::Malformed(match flaw {
            Flaw::Frames => "packet has more than 1024 frames",
            Flaw::Action => "packet has an action above 255",
            Flaw::Width => "packet has more than 4 values for an action",
            Flaw::Number => "packet is cut short or has a number that is too large",
            Flaw::Kind => "packet has an unknown kind of action",
            Flaw::Row => "packet has an input for an action that it does not list",
            Flaw::CutShort => "packet is cut short",
            Flaw::TooLong => "packet has bits past its end",
        })
    }
}
