//! What the player did on each frame: the types that packets, the history and the gate share.
//!
//! An action's *level* is what its latest [`Input`] left in force: down or up, and four values. An
//! action that is up with four zeros is at rest, as all are before their first input.

mod action;
mod event;
mod frame;
mod id_set;
mod kinds;
mod levels;
mod tags;
mod values;
mod view;

pub use action::Action;
pub(crate) use event::StoredInput;
pub use event::{Input, InputState};
pub use frame::Frame;
pub(crate) use id_set::IdSet;
pub use kinds::ActionKind;
pub(crate) use kinds::{Kinds, sum};
pub(crate) use levels::{Level, LevelTable};
pub use tags::Tags;
pub(crate) use tags::set_bits;
pub use values::{value_from_float, value_to_float};
pub use view::{ActionState, FrameCopy, FrameInputs, Inputs};
