//! The client's store of inputs, from which it replays frames, sends packets and saves recordings.
//!
//! `log` has the inputs in frame order, with the levels from before the first of them. Reads move a
//! `cursor` through it, which keeps the levels at its place.
//!
//! The game trims the frames that it no longer needs, and a full history may evict its oldest. The
//! *mark* is the first frame that is left. A frame is *sealed* once it is below the mark or has been
//! sent, and takes no more input.
//!
//! Frame numbers wrap, so they are compared as a [`Time`]: the nearest one to the newest input.

mod config;
mod cursor;
mod log;
mod recording;
mod send;

pub use config::HistoryConfig;

use crate::error::ensure;
use crate::input::{Kinds, Level, StoredInput};
use crate::packet::Encoder;
use crate::settings::Ranges;
use crate::watch::NameList;
use crate::{
    Action, ActionKind, Error, Frame, FrameInputs, Input, InputState, Inputs, Result, Time, memory,
};
use cursor::Cursor;
use log::Log;

/// A bound that no frame lies below.
const UNSET: Time = Time::MIN;
/// Of two frame numbers this far apart, it cannot be told which is the later.
const MAX_SPAN: Time = 1 << 31;

/// Inputs sorted by frame. It grows as needed, unless it is given a capacity.
///
/// ```
/// use forgive::{Action, Frame, History, HistoryConfig, Input, InputState};
///
/// const JUMP: Action = Action(0);
/// let mut history = History::new(HistoryConfig::default())?;
/// history.add(Input::new(Frame(10), JUMP, InputState::Pressed))?;
/// for frame in Frame(10).through(Frame(12)) {
///     let jump = history.replay(frame).state(JUMP);
///     assert!(jump.down);
///     assert_eq!(jump.presses, u32::from(frame == Frame(10)));
/// }
/// # Ok::<(), forgive::Error>(())
/// ```
#[derive(Debug)]
pub struct History {
    config: HistoryConfig,
    log: Log,
    cursor: Cursor,
    kinds: Kinds,
    names: NameList,
    encoder: Encoder,
    /// The mark: frames below this were trimmed or evicted.
    trimmed_before: Time,
    /// Frames below this were evicted.
    evicted_before: Time,
    /// Frames below this take no input: they are below the mark, or were sent.
    sealed_before: Time,
    /// What [`History::set_end`] was given.
    end: Option<Frame>,
}

impl History {
    /// An empty history. One with a capacity takes all its memory now.
    pub fn new(config: HistoryConfig) -> Result<Self> {
        config.check_ranges()?;
        Ok(Self {
            config,
            log: Log::new(config.room())?,
            cursor: Cursor::new(config.room())?,
            kinds: Kinds::default(),
            names: NameList::default(),
            encoder: Encoder::new(),
            trimmed_before: UNSET,
            evicted_before: UNSET,
            sealed_before: UNSET,
            end: None,
        })
    }

    /// The settings in force.
    pub fn config(&self) -> HistoryConfig {
        self.config
    }

    /// Changes the settings and keeps the inputs. If they no longer fit, it evicts or gives
    /// [`Error::Full`], as the new settings say.
    pub fn configure(&mut self, config: HistoryConfig) -> Result<()> {
        config.check_ranges()?;
        if config.limit() != self.config.limit() {
            let evict = self.eviction(&config, 0)?;
            let mut inputs = memory::reserved(self.len().clamp(config.room(), config.limit().0))?;
            self.cursor = Cursor::new(config.room())?;
            self.evict(evict);
            inputs.extend(&self.log.inputs);
            self.log.inputs = inputs.into();
        }
        self.config = config;
        Ok(())
    }

    /// Sets the kind of `action`, for every frame. Recordings and packets hold it.
    pub fn set_kind(&mut self, action: Action, kind: ActionKind) {
        self.kinds.set(action, kind);
    }

    /// Names an action, with up to 255 bytes that no other action has. A recording holds the names,
    /// and [`load`](Self::load) gives each named action the number that it has here. An empty name
    /// takes the name away.
    pub fn name_action(&mut self, action: Action, name: &str) -> Result<()> {
        let is_free = self.names.find(name).is_none_or(|id| id == action.0);
        ensure(is_free, Error::Argument("name is another action's"))?;
        self.names.set(action.0, name.as_bytes())
    }

    /// The name that an action was given, here or in a loaded recording.
    pub fn action_name(&self, action: Action) -> Option<&str> {
        self.names.get(action.0)
    }

    /// Adds an input on `frame` that puts each action at rest, unless it is at rest after it or is
    /// [absolute](ActionKind::Absolute). It adds all or none, and fails as [`History::add`] does.
    pub fn release_all(&mut self, frame: Frame) -> Result<()> {
        let mut held = [None; Action::COUNT];
        let due = self.replay(frame);
        for (action, level) in due.levels.active() {
            held[action.index()] = (!due.kinds.is_absolute(action)).then_some(level.down);
        }
        self.add_inputs((0..=u8::MAX).filter_map(|id| {
            let was_down = held[usize::from(id)]?;
            Some(Level::REST.to_change(was_down, frame, Action(id)))
        }))
    }

    /// Adds `input` after the others of its frame.
    ///
    /// It refuses a frame that was trimmed, evicted or sent ([`Error::StaleFrame`]), a frame 2³¹ or
    /// more from another that it holds ([`Error::Limit`]), and an input that has no room
    /// ([`Error::Full`], or with no capacity [`Error::Limit`]). An add never evicts its own frame
    /// or a later one.
    #[inline(always)]
    pub fn add(&mut self, input: Input) -> Result<()> {
        let time = self.log.time(input.frame);
        // No input is older than the mark, so a frame near the mark is near them all. That spares
        // most adds from reading the oldest input.
        let within_span = |oldest| time < oldest + MAX_SPAN;
        let near = within_span(self.trimmed_before) || self.log.time_at(0).is_none_or(within_span);
        // The log never has room beyond the limit. Asking it spares `push_back` the code to grow.
        if time >= self.log.newest_time.max(self.sealed_before)
            && near
            && self.len() < self.log.inputs.capacity()
        {
            self.log.newest_time = time;
            self.log.inputs.push_back(StoredInput::new(input));
            return Ok(());
        }
        self.add_one(
            input.frame,
            input.action,
            input.state,
            input.value,
            input.made_up,
        )
    }

    /// The slow path of [`History::add`]. It takes the fields one by one, so that the fast path can
    /// keep them in registers.
    #[cold]
    #[inline(never)]
    fn add_one(
        &mut self,
        frame: Frame,
        action: Action,
        state: InputState,
        value: [i32; 4],
        made_up: bool,
    ) -> Result<()> {
        self.add_inputs([Input {
            frame,
            action,
            state,
            value,
            made_up,
        }])
    }

    /// Adds all of `inputs`, as [`History::add`] would, or none.
    pub fn add_inputs(
        &mut self,
        inputs: impl IntoIterator<Item = Input, IntoIter: Clone>,
    ) -> Result<()> {
        let inputs = inputs.into_iter();
        let Some(first) = inputs.clone().next() else {
            return Ok(());
        };
        let mut earliest = self.log.time(first.frame);
        let oldest = self.log.time_at(0);
        let newest_time = oldest.map_or(earliest, |_| self.log.newest_time);
        let (mut newest, mut count) = (newest_time, 0);
        for input in inputs.clone() {
            let time = input.frame.to_time(newest);
            (earliest, newest) = (earliest.min(time), newest.max(time));
            count += 1;
        }
        ensure(earliest >= self.sealed_before, Error::StaleFrame)?;
        ensure(
            newest - earliest.min(oldest.unwrap_or(earliest)) < MAX_SPAN,
            Error::Limit("frame is 2^31 or more from another frame in the history"),
        )?;
        let evict = self.eviction(&self.config, count)?;
        ensure(evict <= earliest, Error::Full)?;
        self.make_room(self.len() + count)?;

        self.evict(evict);
        self.log.newest_time = newest_time;
        inputs.for_each(|input| self.insert(input));
        Ok(())
    }

    /// Lets a history that grows hold `count` inputs, which is within its limit.
    fn make_room(&mut self, count: usize) -> Result<()> {
        let inputs = &mut self.log.inputs;
        if self.config.grows() && count > inputs.capacity() {
            let room = count.max(2 * inputs.capacity()).min(self.config.limit().0);
            inputs
                .try_reserve_exact(room - inputs.len())
                .map_err(|_| Error::Memory)?;
        }
        Ok(())
    }

    fn insert(&mut self, input: Input) {
        let time = self.log.time(input.frame);
        if time >= self.log.newest_time {
            self.log.newest_time = time;
            self.log.inputs.push_back(StoredInput::new(input));
        } else {
            self.cursor.rewind(&self.log, time + 1);
            let index = self.log.inputs.partition_point(self.log.before(time + 1));
            self.log.inputs.insert(index, StoredInput::new(input));
        }
    }

    /// The time below which frames must go, to leave room for `count` more inputs under `config`.
    fn eviction(&self, config: &HistoryConfig, count: usize) -> Result<Time> {
        let (limit, full) = config.limit();
        let Some(last) = (self.len() + count).checked_sub(limit + 1) else {
            return Ok(UNSET);
        };
        let time = self.log.time_at(last).filter(|_| config.evict);
        Ok(time.ok_or(full)? + 1)
    }

    fn evict(&mut self, until: Time) {
        if until != UNSET {
            self.evicted_before = until;
            self.trim(until);
        }
    }

    #[inline(always)]
    fn trim(&mut self, until: Time) {
        self.log.drop_before(until);
        self.trimmed_before = self.trimmed_before.max(until);
        self.seal(until);
    }

    fn seal(&mut self, until: Time) {
        self.sealed_before = self.sealed_before.max(until);
        if self.is_empty() {
            self.log.newest_time = self.sealed_before;
        }
    }

    /// The inputs of `frame` and of all later frames. See also [`History::evicted_since`].
    #[inline(always)]
    pub fn since(&self, frame: Frame) -> Inputs<'_> {
        self.log.since(self.log.time(frame))
    }

    /// Whether eviction took inputs that [`History::since`] would have given for `frame`.
    pub fn evicted_since(&self, frame: Frame) -> bool {
        self.log.time(frame) < self.evicted_before
    }

    /// Every input.
    pub fn inputs(&self) -> Inputs<'_> {
        self.log.all()
    }

    /// The inputs of `frame`, which may have none, and each action's state on it.
    ///
    /// The history remembers where it last read, so a call costs as much as the inputs between
    /// that frame and this one.
    pub fn replay(&mut self, frame: Frame) -> FrameInputs<'_> {
        let time = self.log.time(frame);
        let end = self.cursor.seek(&self.log, time + 1);
        let same = |input: &&StoredInput| input.frame() == frame;
        let count = self.log.inputs.range(..end).rev().take_while(same).count();
        FrameInputs {
            frame,
            inputs: self.log.range(end - count..end),
            levels: &self.cursor.levels,
            kinds: &self.kinds,
            lost: time < self.trimmed_before,
            heard: [frame - 1, frame],
        }
    }

    /// Trims the frames before `frame`, which then take no more input. What they left in force
    /// stays so. The mark only advances: an earlier `frame` does nothing.
    #[inline(always)]
    pub fn clear_until(&mut self, frame: Frame) {
        self.trim(self.log.time(frame));
    }

    /// Forgets everything: inputs, what is held, the mark, the end and what was sent.
    pub fn clear(&mut self) {
        self.log.inputs.clear();
        self.log.start_levels.clear();
        (self.log.newest_time, self.end) = (0, None);
        self.cursor.forget();
        self.encoder.forget();
        (self.trimmed_before, self.evicted_before, self.sealed_before) = (UNSET, UNSET, UNSET);
    }

    /// Trims every input, and moves the mark to `frame`, however far that is and in either
    /// direction. What the inputs left in force stays so.
    pub(crate) fn restart_at(&mut self, frame: Frame) {
        self.log.drop_before(self.log.newest_time + 1);
        self.cursor.forget();
        self.encoder.forget();
        let time = frame.0.into();
        (self.log.newest_time, self.evicted_before) = (time, UNSET);
        (self.trimmed_before, self.sealed_before) = (time, time);
    }

    /// The earliest input in frame order.
    pub fn first(&self) -> Option<Input> {
        self.log.inputs.front().map(StoredInput::input)
    }

    /// The latest input in frame order.
    pub fn last(&self) -> Option<Input> {
        self.log.inputs.back().map(StoredInput::input)
    }

    /// Notes that the run ended on `frame`, which may be long after its last input. A recording
    /// holds that.
    pub fn set_end(&mut self, frame: Frame) {
        self.end = Some(frame);
    }

    /// The last frame of the run, if it was set or loaded. It is never before the last input.
    pub fn end(&self) -> Option<Frame> {
        let end = self.end?;
        let last = self.last().map_or(end, |input| input.frame);
        Some(if end.since(last) < 0 { last } else { end })
    }

    /// How many inputs it holds.
    pub fn len(&self) -> usize {
        self.log.inputs.len()
    }

    /// Whether it holds no input.
    pub fn is_empty(&self) -> bool {
        self.log.inputs.is_empty()
    }
}
