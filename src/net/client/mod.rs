//! The client's half as one object: input and updates in, steps and packets out.
//!
//! ```text
//!  game -> pending -> history -> packet -> gate      pace: which frame is due
//!                        |                   |       stats: what became of each press
//!  game <- steps <- predictions <------- update
//! ```
//!
//! The client joins at its first update, which gives it a frame to start from, and again when its
//! gate starts a new run. When a frame falls due, the client moves the pending input onto it. Of
//! several frames that fall due together, the last gets the input, as it has the most time to reach
//! the server. While the frame that is due has been made already, the client pauses.
//!
//! Frames are kept as times, which do not wrap.

mod batches;
mod clock;
mod config;
mod datagrams;
mod joining;
mod pace;
mod pending;
mod speed;
mod stats;
mod steps;
mod transit;

pub use config::ClientConfig;
pub use stats::ClientStats;
pub use steps::Step;

use super::update::Limits;
use crate::settings::Ranges;
use crate::{Action, GateConfig, History, Predictions, Result, Time, memory};
use batches::Batches;
use clock::{Clock, Moment};
use pace::{Habits, Pace};
use pending::PendingInput;
use stats::PressCounts;

/// Predicts a networked game. Give it input, updates and the time, and do the steps that it gives.
///
/// ```
/// use forgive::{Action, Client, ClientConfig, Gate, GateConfig, Step};
///
/// const FIRE: Action = Action(0);
/// let mut client = Client::new(ClientConfig::new(60))?;
/// let mut gate = Gate::new(GateConfig::new(60))?;
/// let (mut predicted_shots, mut shots, mut bytes) = (0, 0, [0; 1024]);
/// for tick in 0..60 {
///     let now_us = tick * 16_667;
///     shots += gate.advance().state(FIRE).presses as u8;
///     let size = gate.encode_update(&[shots], &mut bytes)?;
///
///     client.receive(&bytes[..size], now_us)?;
///     client.set_button(FIRE, tick == 30)?;
///     while let Some(step) = client.next(now_us) {
///         if let Step::Simulate { .. } = step {
///             predicted_shots += client.inputs().state(FIRE).presses as u8;
///             client.record(&[predicted_shots])?;
///         } else if let Some(state) = client.server_state() {
///             predicted_shots = state[0];
///         }
///     }
///     if let Some(size) = client.encode(now_us, &mut bytes)? {
///         gate.receive(&bytes[..size])?;
///     }
/// }
/// assert_eq!((shots, predicted_shots, client.stats().on_time_presses), (1, 1, 1));
/// # Ok::<(), forgive::Error>(())
/// ```
#[derive(Debug)]
pub struct Client {
    config: ClientConfig,
    clock: Clock,
    pending: PendingInput,
    history: History,
    predictions: Predictions,
    batches: Batches,
    counts: PressCounts,
    /// The newest state from the server, until it is compared.
    incoming: Vec<u8>,
    /// The state that was compared last. An update that comes during a step leaves it alone.
    compared: Vec<u8>,
    session: Option<Session>,
    /// A run that is another client's, if the next packet should ask for a new one.
    join_request: Option<u32>,
}

/// What a client has once it has joined.
#[derive(Debug)]
struct Session {
    run: u32,
    /// No step of this run has been asked for, so the predictions are still the last run's.
    is_new: bool,
    pace: Pace,
    limits: Limits,
    /// Input is kept back from frames until this moment, or until a transit is known.
    holds_input_until: Option<Moment>,
    /// The frame of the newest update.
    simulated: Time,
    /// The frame of `incoming`, if that has a state.
    incoming: Option<Time>,
    /// The frame of `compared`.
    compared: Time,
    /// No frame before this one need be sent.
    send_from: Time,
    /// The frame that was due at the last `next`, and at the last packet.
    due: Time,
    sent_when_due: Option<Time>,
    /// The last frame made.
    newest: Time,
    /// The frame that the game's state is at, and the highest that it has been at.
    current: Time,
    highest: Time,
    has_simulated: bool,
    /// The step that the game is doing.
    step: Option<Step>,
}

impl Client {
    /// A client that waits for its first update.
    pub fn new(config: ClientConfig) -> Result<Self> {
        config.check_ranges()?;
        let limits = Limits::from(&GateConfig::new(config.frames_per_second));
        Ok(Self {
            config,
            clock: Clock::new(config.frames_per_second),
            pending: PendingInput::new()?,
            history: History::new(config.history(&limits))?,
            predictions: Predictions::new(config.predictions())?,
            batches: Batches::new(config.capacity as usize)?,
            counts: PressCounts::default(),
            incoming: memory::reserved(config.state_size as usize)?,
            compared: memory::reserved(config.state_size as usize)?,
            session: None,
            join_request: None,
        })
    }

    /// The settings in force.
    pub fn config(&self) -> ClientConfig {
        self.config
    }

    /// Changes `send_interval`, `input_delay` and `packet_size`. The other settings cannot change.
    pub fn configure(&mut self, config: ClientConfig) -> Result<()> {
        self.config.check_change(&config)?;
        self.config = config;
        Ok(())
    }

    /// Makes it as new, for another connection. The settings stay.
    pub fn reset(&mut self) {
        self.clock = Clock::new(self.config.frames_per_second);
        self.pending.reset();
        self.history.clear();
        self.copy_kinds();
        self.predictions.reset();
        self.batches.reset();
        self.compared.clear();
        (self.counts, self.session, self.join_request) = Default::default();
    }

    fn copy_kinds(&mut self) {
        for action in (0..=u8::MAX).map(Action) {
            self.history.set_kind(action, self.pending.kind(action));
        }
    }

    /// Gives a button's level. Only a change is a press or a release, and a tap between two frames
    /// is kept. A press is [`Error::Full`](crate::Error::Full) if 256 inputs wait for a frame.
    pub fn set_button(&mut self, action: Action, down: bool) -> Result<()> {
        self.counts.stats.presses += u64::from(self.pending.set_button(action, down)?);
        Ok(())
    }

    /// Gives the values of a stick. The last before a frame count. If the action is also a button,
    /// they are sent with its press and while it is down.
    pub fn set_values(&mut self, action: Action, values: [i32; 4]) -> Result<()> {
        self.pending.set_values(action, values, false)
    }

    /// Gives the values of an aim or a weapon slot, which are
    /// [absolute](crate::ActionKind::Absolute). The action can take no other input.
    pub fn set_absolute(&mut self, action: Action, values: [i32; 4]) -> Result<()> {
        self.pending.set_values(action, values, true)?;
        self.history.set_kind(action, self.pending.kind(action));
        Ok(())
    }

    /// Adds to the next frame's values, as a mouse does. The action is then a
    /// [delta](crate::ActionKind::Delta), and can take no other input.
    pub fn add_delta(&mut self, action: Action, values: [i32; 4]) -> Result<()> {
        self.pending.add_delta(action, values)?;
        self.history.set_kind(action, self.pending.kind(action));
        Ok(())
    }

    /// Releases every button and centres every stick, for a lost focus or an unplugged pad. What is
    /// [absolute](crate::ActionKind::Absolute) keeps its values.
    pub fn release_all(&mut self) {
        self.pending.release_all();
    }

    /// The counts since creation or the last reset.
    pub fn stats(&self) -> &ClientStats {
        &self.counts.stats
    }
}

impl ClientConfig {
    fn habits(&self, limits: &Limits) -> Habits {
        // A longer packet's newest frames would come too early, and then too late.
        let longest = limits.max_ahead.saturating_sub(4).max(1);
        Habits {
            send_interval: self.send_interval.min(longest).into(),
            input_delay: self.input_delay.into(),
        }
    }
}
