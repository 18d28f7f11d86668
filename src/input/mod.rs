//! What the player did on each frame: the types that packets, the history and the gate share.
//!
//! - An *action* is something that the player can do, by a number that the game chooses.
//! - A *frame* is one step of the simulation. Frame numbers wrap around.
//! - An *input* is one event of one action on one frame: pressed, held, released or moved, with
//!   four integer *values*.
//! - An action's *level* is what its latest input left in force: down or up, and the values. An
//!   action that is up with four zeros is *at rest*, as all are before their first input.
//! - An action's *kind* says what becomes of its level when no input comes.

mod action;
mod event;
mod frame;
mod kinds;
mod levels;
mod tags;
mod values;
mod view;

pub use action::Action;
pub(crate) use event::StoredInput;
pub use event::{Input, InputState};
pub use frame::Frame;
pub use kinds::ActionKind;
pub(crate) use kinds::{Kinds, sum};
pub(crate) use levels::{Level, LevelTable};
pub use tags::Tags;
pub(crate) use tags::set_bits;
pub use values::{value_from_float, value_to_float};
pub use view::{ActionState, FrameInputs, Inputs};
