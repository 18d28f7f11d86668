//! Makes a game do what the player meant.
//!
//! - [`Jump`] buffers a jump, and adds coyote time, wall jumps and air jumps.
//! - [`Intents`] buffers any actions until the game's [`Tags`] make them legal. It can read them
//!   from a controller, as buttons, motions, charges, chords, holds and taps, and it runs a
//!   character's [`Move`]s with their [`Cancel`]s and cooldowns.
//! - Both can take their rules from a TOML file, with [`Intents::load_rules`].
//! - [`Coyote`] is the grace after losing any contact.
//! - [`Client`] predicts a networked game, and [`Gate`] checks its inputs on the server.
//! - [`History`] and [`Predictions`] are the client's parts. A history also makes recordings.
//! - The first three can say [`Why`] a press was lost, and keep their calls for a [`Capture`].
//! - A [`Playtest`] holds the captures of a whole run, and [`Review`] reads its file.
//!
//! No object has a clock or a thread of its own, and only a playtest has a lock. A per-tick call
//! allocates only to grow a buffer that the game did not bound. The caller passes the [`Time`].
//!
//! ```
//! use forgive::{Jump, JumpConfig, JumpSource};
//!
//! let mut jump = Jump::new(JumpConfig::new(60))?;
//! jump.request(10); // pressed two ticks before landing
//! jump.on_landed(12)?;
//! let result = jump.try_consume(12)?.expect("the press was buffered");
//! assert_eq!((result.source, result.waited), (JumpSource::Ground, 2));
//! # Ok::<(), forgive::Error>(())
//! ```

// A module may use only those above it, which `cargo xtask test lint` checks. The blank lines keep
// rustfmt from sorting them.

mod codes;

mod error;

mod memory;

mod zigzag;

mod snapshot;

mod settings;

mod input;

mod cause;

mod rules;

mod watch;

mod capture;

mod rules_file;

mod object;

mod packet;

mod history;

mod net;

mod review;

#[cfg(feature = "capi")]
#[allow(unsafe_code)]
mod ffi;

pub use capture::{Playtest, PlaytestConfig};
pub use cause::{Cause, Reason, Why};
pub use error::{Error, PatternError, PatternErrorKind, Result};
pub use history::{History, HistoryConfig};
pub use input::{
    Action, ActionKind, ActionState, Frame, FrameInputs, Input, InputState, Inputs, Tags,
    value_from_float, value_to_float,
};
pub use net::{
    Ack, Client, ClientConfig, ClientStats, Gate, GateConfig, GateStats, Predictions,
    PredictionsConfig, Replay, Step, Verdict,
};
pub use object::player::{load_player, save_player};
pub use object::{Coyote, Intents, Jump, Object};
pub use review::{
    CancelId, Capture, CapturedPress, Condition, Fate, Note, ObjectKind, Review, Span, Trial,
    Window,
};
pub use rules::coyote::{CoyoteConfig, CoyoteResult, CoyoteState};
pub use rules::intents::{
    ActionConfig, Cancel, Intent, IntentsConfig, Move, Payload, QueueConfig, Sample, WhenFull,
};
pub use rules::jump::{JumpConfig, JumpInput, JumpResult, JumpSource, JumpState};
pub use rules::patterns::{ChordMode, ControlsConfig, Direction, InputSample, Opposites};
pub use rules_file::{RulesError, RulesMistake};
pub use snapshot::Load;
pub use watch::{Histogram, Loss, Outcome, Stats, TraceEvent};

// For the command and the Godot addon, which are released with this crate. They may change.
#[doc(hidden)]
pub use {
    input::FrameCopy,
    review::{Finding, check_moves, dump},
    rules::patterns::names_in_pattern,
    rules_file::is_same_name,
    settings::{Fields, Number, Visitor},
    snapshot::Dump,
    watch::printable,
};

/// A moment or a duration on the caller's clock, in one unit per object: ticks, or microseconds.
pub type Time = i64;
