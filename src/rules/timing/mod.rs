//! Time, as the jump, the intent buffer and the coyote tracker all count it.
//!
//! An object's clock stands at the last `now` that the game passed, and only moves forward. The
//! *stamp* of a press or a release may lie on either side of it, and one with a future stamp waits
//! in the [`Inbox`]. A window includes its last instant, and a freeze (hit-stop) pauses it.
//!
//! - A *long frame* is a step of 1/20 s to 1/4 s on a clock that is finer than ticks.
//! - A press *lapses* when it ends by itself: its window runs out, or its button is released and
//!   the settings drop it then.

mod clock;
mod frame;
mod inbox;
mod press;
mod stopwatch;

pub(crate) use clock::{Clock, Pause, check_rate, check_same_rate, is_in_ticks, longest_tick};
pub(crate) use frame::{GameFrame, MissedPart};
pub(crate) use inbox::Inbox;
pub(crate) use press::{Lapse, Lifetime, Press};
pub(crate) use stopwatch::Stopwatch;
