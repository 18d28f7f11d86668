//! The server's half: one client's packets in, one frame of inputs out per server frame.
//!
//! `next` is the frame that the gate hands out next. It takes these frames around it from a packet:
//!
//! ```text
//!      expired       |       late        |     in time     |   early
//! -------------------+-------------------+-----------------+------------->  the client's frame
//!             next - max_late           next        next + max_ahead
//!  presses are lost  | presses run on    | all runs on its | refused, so
//!                    | `next`            | own frame       | it is sent again
//! ```
//!
//! A frame that has been taken waits until `advance` reaches it. Each press then runs at most once.
//! Levels always follow the newest frame that has run or expired, so a late frame that a newer one
//! has overtaken adds only its presses and deltas.
//!
//! - A frame's *start levels* are the client's levels before its inputs, from the packet. They are
//!   stored where the inputs alone would not give them, such as after a missing frame.
//! - *Silence* is a row of frames in which the client's levels have not moved to a newer frame.
//! - A frame is *settled* once it and all before it have run or expired.
//! - A *run* lasts from one reset to the next, or until another client joins.
//! - The client's *lead* is how many frames ahead of `next` its newest frame arrives.

mod config;
mod overflow;
mod receive;
mod report;
mod rules;
mod run;
mod starts;
mod window;

pub use config::GateConfig;
pub use report::{Ack, GateStats};

use crate::error::ensure;
use crate::input::{LevelTable, StoredInput};
use crate::memory::make_room;
use crate::{
    Action, ActionKind, Error, Frame, FrameInputs, Input, InputState, Inputs, Result, Time,
};
use config::Capacity;
use report::Leads;
use rules::Rules;
use run::Run;
use starts::StartLevels;
use std::ops::RangeInclusive;
use window::Window;

/// Bounds what one client can make the server do, and runs each of its presses at most once.
///
/// ```
/// use forgive::{Action, Frame, Gate, GateConfig, History, HistoryConfig, Input, InputState};
///
/// const JUMP: Action = Action(0);
/// let mut client = History::new(HistoryConfig::default())?;
/// client.add(Input::new(Frame(0), JUMP, InputState::Pressed))?;
/// let mut packet = [0; 1024];
/// let size = client.encode(Frame(0), Frame(0), &mut packet)?;
///
/// let mut gate = Gate::new(GateConfig::new(60))?;
/// gate.receive(&packet[..size])?;
/// assert_eq!(gate.advance().state(JUMP).presses, 1);
/// assert_eq!(gate.advance().state(JUMP).presses, 0);
/// # Ok::<(), forgive::Error>(())
/// ```
#[derive(Debug)]
pub struct Gate {
    config: GateConfig,
    capacity: Capacity,
    rules: Rules,
    run: Run,
    stats: GateStats,
    leads: Leads,
    /// The next frame to hand out, as a time that does not wrap.
    next: Time,

    window: Window,
    /// The inputs of the waiting frames, in frame order.
    waiting: Vec<Input>,
    /// No frame before this one is waiting.
    first_waiting: Time,
    start_levels: StartLevels,

    /// The client's newest known levels: those at the start of `levels_frame`.
    client_levels: LevelTable,
    levels_frame: Time,
    /// How many frames have been handed out since `levels_frame` last moved.
    silent_frames: u32,
    /// `client_levels` was released because of silence, or because no frame has come yet.
    released_by_silence: bool,

    /// The frame handed out last.
    frame: Frame,
    /// The client's inputs for `frame` had not arrived.
    lost: bool,
    /// Some frame of this run has come in time. Until then the client is still joining, and no
    /// frame is waited for.
    has_been_in_time: bool,
    /// See [`FrameInputs::heard`].
    heard: [Time; 2],
    /// The inputs handed out with `frame`.
    output_inputs: Vec<StoredInput>,
    /// The levels that all the inputs handed out so far add up to.
    output_levels: LevelTable,
    /// Something other than a newest frame's input has changed `client_levels` or `output_levels`.
    levels_may_differ: bool,
}

impl Gate {
    /// A gate whose first frame is [`GateConfig::first_frame`].
    pub fn new(config: GateConfig) -> Result<Self> {
        let mut gate = Self {
            config,
            capacity: Capacity::default(),
            rules: Rules::new(),
            run: Run::default(),
            stats: GateStats::default(),
            leads: Leads::default(),
            next: 0,
            window: Window::default(),
            waiting: Vec::new(),
            first_waiting: 0,
            start_levels: StartLevels::default(),
            client_levels: LevelTable::default(),
            levels_frame: 0,
            silent_frames: 0,
            released_by_silence: true,
            frame: Frame(0),
            lost: true,
            has_been_in_time: false,
            heard: [0; 2],
            output_inputs: Vec::new(),
            output_levels: LevelTable::default(),
            levels_may_differ: false,
        };
        gate.configure(config)?;
        gate.number_first_run();
        gate.reset(config.first_frame);
        Ok(gate)
    }

    /// The settings in force.
    pub fn config(&self) -> GateConfig {
        self.config
    }

    /// Changes the settings. Frames that have already arrived are kept, and still run. The rate
    /// cannot change.
    pub fn configure(&mut self, config: GateConfig) -> Result<()> {
        config.check()?;
        let cause =
            "the config's frames_per_second is not the gate's; start from the gate's config";
        ensure(
            config.frames_per_second == self.config.frames_per_second,
            Error::Argument(cause),
        )?;
        self.make_room(self.capacity.grown_for(&config))?;
        (self.config, self.rules.actions) = (config, config.actions);
        Ok(())
    }

    fn make_room(&mut self, capacity: Capacity) -> Result<()> {
        self.window.make_room(capacity.frames())?;
        make_room(&mut self.waiting, capacity.frames() * capacity.inputs)?;
        self.start_levels
            .make_room(capacity.ahead, capacity.actions)?;
        make_room(
            &mut self.output_inputs,
            capacity.due * capacity.inputs + 2 * capacity.actions,
        )?;
        self.client_levels.make_room(capacity.actions)?;
        self.output_levels.make_room(capacity.actions)?;
        self.capacity = capacity;
        Ok(())
    }

    /// Allows or forbids `action` in the frames that arrive from now on. If it is held, it is
    /// released a few frames later.
    pub fn set_allowed(&mut self, action: Action, allowed: bool) -> Result<()> {
        self.check_action(action)?;
        self.rules.forbidden[action.index()] = !allowed;
        Ok(())
    }

    /// Insists on the kind of `action`, whatever the packets say. A [`Client`](crate::Client)
    /// then follows it.
    pub fn set_kind(&mut self, action: Action, kind: ActionKind) -> Result<()> {
        self.check_action(action)?;
        self.rules.kinds.set(action, kind);
        self.rules.insisted.set(action, kind);
        Ok(())
    }

    /// Clamps value `index` (0 to 3) of `action` to `range` in the frames that arrive from now
    /// on. A release whose values are all 0 is left alone. It may allocate.
    pub fn set_range(
        &mut self,
        action: Action,
        index: usize,
        range: RangeInclusive<i32>,
    ) -> Result<()> {
        self.check_action(action)?;
        ensure(index < 4, Error::Argument("index is above 3"))?;
        ensure(
            !range.is_empty(),
            Error::Argument("lowest is above highest"),
        )?;
        self.rules.set_range(action, index, range.into_inner())
    }

    fn check_action(&self, action: Action) -> Result<()> {
        let known = u32::from(action.0) < self.config.actions;
        ensure(known, Error::Argument("action is not below config.actions"))
    }

    /// Hands out the next frame. Call it once per server frame, whether or not packets came.
    ///
    /// Inputs that came late are first, marked with their own frames. Where the client's inputs
    /// were lost or overtaken, the gate adds some that are [`made_up`](Input::made_up).
    pub fn advance(&mut self) -> FrameInputs<'_> {
        self.output_inputs.clear();
        self.frame = Frame::at(self.next);
        self.lost = self.window.get(self.next).is_none();
        self.stats.missing_frames += u64::from(self.lost);
        self.next += 1;
        self.run_before(self.next, Self::make_up_start, Self::hand_out);
        self.stats.expired_frames += self.window.expire_before(self.oldest_in_time());

        self.stats.clamped_inputs += self.rules.clamp_claimed_deltas(&mut self.output_inputs);
        self.has_been_in_time |= !self.lost;
        let awaited = match self.has_been_in_time {
            true => self.levels_frame.max(self.window.oldest),
            false => self.next,
        };
        self.heard = [self.heard[1], self.heard[1].max(awaited - 1)];

        if !self.released_by_silence && self.silent_frames > self.config.max_silence {
            self.client_levels.release(&self.rules.kinds);
            (self.released_by_silence, self.levels_may_differ) = (true, true);
            self.stats.silences += 1;
        }
        self.silent_frames = self.silent_frames.saturating_add(1);
        if std::mem::take(&mut self.levels_may_differ) {
            self.make_up_levels(self.frame);
        }
        debug_assert!(
            self.output_levels
                .changes_to(&self.client_levels)
                .next()
                .is_none()
        );
        self.current()
    }

    /// What was held before a frame's inputs goes ahead of them, so that a press finds its
    /// direction and a release its press. Doing that only once bounds the inputs.
    fn make_up_start(&mut self, frame: Frame) {
        if self.output_inputs.is_empty() {
            self.make_up_levels(frame);
        }
    }

    /// Hands out inputs that bring the output's levels to the client's.
    fn make_up_levels(&mut self, frame: Frame) {
        if self.output_levels.all() == self.client_levels.all() {
            return;
        }
        for (action, mut level) in self.output_levels.changes_to(&self.client_levels) {
            let was_down = self.output_levels.get(action).down;
            // Values that the gate made would add to a delta's sum.
            if self.rules.kinds.is_delta(action) {
                if level.down == was_down {
                    continue;
                }
                level.value = [0; 4];
            }
            let made = Input {
                made_up: true,
                ..level.to_change(was_down, frame, action)
            };
            self.output_inputs.push(StoredInput::new(made));
        }
        self.output_levels.copy_from(&self.client_levels);
    }

    /// What [`Gate::advance`] last returned.
    pub fn current(&self) -> FrameInputs<'_> {
        FrameInputs {
            frame: self.frame,
            inputs: Inputs::new(&self.output_inputs, &[]),
            levels: &self.output_levels,
            kinds: &self.rules.kinds,
            lost: self.lost,
            heard: self.heard.map(Frame::at),
        }
    }

    /// Makes `frame` the next to hand out, after the server has stalled. Presses more than
    /// `max_late` before it expire; what the client holds is kept. Going back is
    /// [`Error::StaleFrame`].
    pub fn skip_to(&mut self, frame: Frame) -> Result<()> {
        let next = frame.to_time(self.next);
        ensure(next >= self.next, Error::StaleFrame)?;
        if next > self.next {
            self.stats.skipped_frames += (next - self.next) as u64;
            self.next = next;
            (self.leads, self.levels_may_differ) = (Leads::default(), true);
            self.run_before(
                self.oldest_in_time(),
                |_, _| {},
                |gate, input| {
                    gate.stats.expired_presses += u64::from(input.state == InputState::Pressed);
                },
            );
            self.stats.expired_frames += self.window.expire_before(self.oldest_in_time());
        }
        Ok(())
    }

    fn oldest_in_time(&self) -> Time {
        self.next - Time::from(self.config.max_late)
    }

    fn hand_out(&mut self, input: Input) {
        let press = input.state == InputState::Pressed;
        self.stats.presses += u64::from(press);
        self.stats.late_presses += u64::from(press && input.frame != self.frame);
        self.output_levels.apply(&input);
        self.output_inputs.push(StoredInput::new(input));
    }

    /// Notes that `client_levels` now holds the levels after the frame `time`, which ends a
    /// silence.
    fn set_levels_frame_after(&mut self, time: Time) {
        (
            self.levels_frame,
            self.silent_frames,
            self.released_by_silence,
        ) = (time + 1, 0, false);
    }

    /// Runs the waiting frames before `end`. An overtaken frame gives only its presses and
    /// deltas, because its levels are out of date. `start` follows the taking of start levels.
    fn run_before(
        &mut self,
        end: Time,
        start: impl Fn(&mut Self, Frame),
        mut run: impl FnMut(&mut Self, Input),
    ) {
        let mut used = 0;
        for time in self.first_waiting..end.min(self.window.end) {
            let Some(received) = self.window.get(time).filter(|received| received.waiting) else {
                continue;
            };
            received.waiting = false;
            let (frame, newest) = (Frame::at(time), time >= self.levels_frame);
            self.levels_may_differ |= !newest || received.has_start_levels;
            if std::mem::take(&mut received.has_start_levels) {
                self.start_levels.take(time, &mut self.client_levels);
                start(self, frame);
            }
            let mut presses = 0;
            while let Some(&input) = self.waiting.get(used).filter(|input| input.frame == frame) {
                used += 1;
                let is_press = input.state == InputState::Pressed;
                presses += u32::from(is_press);
                if newest {
                    self.client_levels.apply(&input);
                }
                let moves = || self.rules.kinds.is_delta(input.action) && input.value != [0; 4];
                if newest || is_press || moves() {
                    run(self, input);
                }
            }
            if let Some(received) = self.window.get(time) {
                received.counted += presses;
            }
            if newest {
                self.set_levels_frame_after(time);
            }
        }
        self.waiting.drain(..used);
        self.first_waiting = self.first_waiting.max(end);
    }
}
