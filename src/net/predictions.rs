//! The client's half: what it predicted for each frame, to compare with the server's state.

use crate::error::ensure;
use crate::settings::Ranges;
use crate::settings::settings;
use crate::{Error, Frame, Result, Time, memory};
use std::ops::Range;

settings! {
    /// The settings of [`Predictions`]. They take `capacity` times the room for a state, at most
    /// 1 GiB.
    pub struct PredictionsConfig as fgv_predictions_config with flags {
        /// How many frames are kept, which should cover a round trip.
        pub capacity: u32 = 128, min 1, max 65536;
        /// The room for one state that it takes at once. A larger state makes the room grow.
        pub state_size: u32 = 256, min 1;
    }
}

impl PredictionsConfig {
    fn check(&self) -> Result<()> {
        self.check_ranges()?;
        ensure(
            self.state_size as usize <= self.most_room(),
            Error::Limit("config.capacity times config.state_size is above 1 GiB"),
        )
    }

    fn most_room(&self) -> usize {
        (1 << 30) / self.capacity as usize
    }
}

/// The frames to simulate and record again after taking the server's state. There may be none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Replay {
    /// The frame after the server's.
    pub first: Frame,
    /// How many there are, up to the frame recorded last.
    pub count: u32,
}

impl Replay {
    /// The frames, in order.
    pub fn frames(self) -> impl ExactSizeIterator<Item = Frame> + Clone {
        (0..self.count).map(move |offset| self.first + offset)
    }
}

/// What to do with a state from the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// The prediction was right. Do nothing.
    Match,
    /// The prediction was wrong. Take the server's state, and replay these frames.
    Replay(Replay),
    /// There is no prediction for the frame. Take the server's state, and replay these frames. If
    /// there are none the server is ahead: go on from [`Replay::first`].
    Adopt(Replay),
    /// This frame or a later one was already reconciled. Do nothing.
    Old,
    /// The frame awaits a replay, so nothing was compared. Offer it again afterwards, or drop it.
    Wait,
}

/// Where a frame's state is kept.
#[derive(Clone, Copy, Debug)]
struct Slot {
    time: Time,
    size: usize,
}

/// How far the client has come, as times that do not wrap.
#[derive(Clone, Copy, Debug)]
struct Progress {
    /// The highest frame recorded or adopted.
    newest: Time,
    /// The frame that the game's state is at. Those after it await a replay.
    current: Time,
    /// The highest frame reconciled.
    last_reconciled: Time,
}

/// The client's predicted state after each recent frame, as bytes.
#[derive(Debug)]
pub struct Predictions {
    config: PredictionsConfig,
    slots: Box<[Option<Slot>]>,
    /// The bytes that `states` has for each slot.
    room: usize,
    states: Box<[u8]>,
    progress: Option<Progress>,
}

impl Predictions {
    /// No predictions yet.
    pub fn new(config: PredictionsConfig) -> Result<Self> {
        config.check()?;
        Self::with_room(config, config.state_size as usize)
    }

    fn with_room(config: PredictionsConfig, room: usize) -> Result<Self> {
        let large = Error::Limit("config.capacity times the state's size is above 1 GiB");
        ensure(room <= config.most_room(), large)?;
        let capacity = config.capacity as usize;
        Ok(Self {
            config,
            slots: memory::filled(capacity, || None)?,
            room,
            states: memory::filled(capacity * room, || 0)?,
            progress: None,
        })
    }

    /// The settings in force.
    pub fn config(&self) -> PredictionsConfig {
        self.config
    }

    /// Changes the settings, and keeps the newest predictions that fit the capacity.
    pub fn configure(&mut self, config: PredictionsConfig) -> Result<()> {
        config.check()?;
        let kept = self.slots.iter().flatten().map(|slot| slot.size);
        self.move_to(config, kept.fold(config.state_size as usize, usize::max))
    }

    fn move_to(&mut self, config: PredictionsConfig, room: usize) -> Result<()> {
        let mut new = Self::with_room(config, room)?;
        new.progress = self.progress;
        for &slot in self.slots.iter().flatten() {
            new.claim(slot);
        }
        for &slot in new.slots.iter().flatten() {
            let place = new.place(slot);
            new.states[place].copy_from_slice(&self.states[self.place(slot)]);
        }
        *self = new;
        Ok(())
    }

    /// Forgets every prediction, and what was reconciled.
    pub fn reset(&mut self) {
        self.slots.fill(None);
        self.progress = None;
    }

    /// Keeps `state` as the prediction after simulating `frame`, in play and in replays alike. A
    /// frame that was already reconciled gives [`Error::StaleFrame`].
    ///
    /// States are compared byte by byte, so they must have no padding and no pointers.
    pub fn record(&mut self, frame: Frame, state: &[u8]) -> Result<()> {
        let (time, mut progress) = self.locate(frame);
        ensure(time > progress.last_reconciled, Error::StaleFrame)?;
        if state.len() > self.room {
            let doubled = self.config.most_room().min(2 * self.room);
            self.move_to(self.config, doubled.max(state.len()))?;
        }
        (progress.current, progress.newest) = (time, progress.newest.max(time));
        self.progress = Some(progress);
        let slot = Slot {
            time,
            size: state.len(),
        };
        if self.claim(slot) {
            let place = self.place(slot);
            self.states[place].copy_from_slice(state);
        }
        Ok(())
    }

    /// The prediction for `frame`, unless there is none or it awaits a replay.
    pub fn get(&self, frame: Frame) -> Option<&[u8]> {
        let (time, progress) = self.locate(frame);
        let slot = self.slots[self.index(time)]?;
        (slot.time == time && time <= progress.current).then(|| &self.states[self.place(slot)])
    }

    /// Compares the server's state after `frame` with the prediction. States may come in any order
    /// and any number of times.
    pub fn reconcile(&mut self, frame: Frame, authoritative: &[u8]) -> Verdict {
        self.resolve(frame, self.get(frame) == Some(authoritative))
    }

    /// [`Predictions::reconcile`] for a game that compares [`Predictions::get`] with the server's
    /// state by its own tolerance. `matches` is ignored if there is no prediction.
    pub fn resolve(&mut self, frame: Frame, matches: bool) -> Verdict {
        let (time, mut progress) = self.locate(frame);
        if time <= progress.last_reconciled {
            return Verdict::Old;
        }
        if progress.current < time && time <= progress.newest {
            return Verdict::Wait;
        }
        let replay = Replay {
            first: frame + 1,
            count: (progress.current - time).max(0) as u32,
        };
        let verdict = match self.get(frame) {
            Some(_) if matches => Verdict::Match,
            Some(_) => Verdict::Replay(replay),
            None => Verdict::Adopt(replay),
        };
        if verdict != Verdict::Match {
            self.forget(time..progress.newest + 1);
            (progress.current, progress.newest) = (time, progress.newest.max(time));
        }
        progress.last_reconciled = time;
        self.progress = Some(progress);
        verdict
    }

    fn locate(&self, frame: Frame) -> (Time, Progress) {
        let progress = self.progress.unwrap_or(Progress {
            newest: frame.0.into(),
            current: frame.0.into(),
            last_reconciled: Time::MIN,
        });
        (frame.to_time(progress.newest), progress)
    }

    fn index(&self, time: Time) -> usize {
        time.rem_euclid(self.config.capacity.into()) as usize
    }

    fn place(&self, slot: Slot) -> Range<usize> {
        let start = self.index(slot.time) * self.room;
        start..start + slot.size
    }

    /// Gives `slot` its place, unless a newer frame has it, as during a replay that is longer than
    /// the capacity.
    fn claim(&mut self, slot: Slot) -> bool {
        let place = &mut self.slots[self.index(slot.time)];
        let free = place.is_none_or(|other| other.time <= slot.time);
        if free {
            *place = Some(slot);
        }
        free
    }

    fn forget(&mut self, times: Range<Time>) {
        for time in times.clone().take(self.slots.len()) {
            let index = self.index(time);
            self.slots[index].take_if(|slot| times.contains(&slot.time));
        }
    }
}
