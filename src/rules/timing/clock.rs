//! An object's simulation time, and how a freeze pauses the things that age.

use crate::error::ensure;
use crate::snapshot::{Reader, Sink, Writer, valid};
use crate::{Error, Result, Time};
use serde::Serialize;

/// The frozen instants `from..to`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Pause {
    pub from: Time,
    pub to: Time,
}

impl Pause {
    const NONE: Self = Self {
        from: Time::MIN,
        to: Time::MIN,
    };

    /// How much of the pause lies at or after `time`.
    pub fn after(self, time: Time) -> u64 {
        let from = self.from.max(time);
        self.to.max(from).abs_diff(from)
    }
}

/// A clock that has not started stands at `Time::MIN`, which accepts any first `now`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    now: Time,
    /// The latest freeze. It is kept after it ends, for presses that are handed over late.
    freeze: Pause,
}

impl Default for Clock {
    fn default() -> Self {
        Self {
            now: Time::MIN,
            freeze: Pause::NONE,
        }
    }
}

impl Clock {
    pub fn now(&self) -> Time {
        self.now
    }

    pub fn check(&self, now: Time) -> Result<()> {
        ensure(now >= self.now, Error::TimeReversed)
    }

    pub fn frozen(&self) -> bool {
        self.now < self.freeze.to
    }

    /// Moves to `time`, and returns the part of the way that was frozen.
    pub fn pass(&mut self, time: Time) -> Option<Pause> {
        let pause = self.ahead().map(|pause| Pause {
            to: pause.to.min(time).max(pause.from),
            ..pause
        });
        self.now = time;
        pause
    }

    /// The part of the freeze that is still to come.
    pub fn ahead(&self) -> Option<Pause> {
        self.frozen().then_some(Pause {
            from: self.now.max(self.freeze.from),
            ..self.freeze
        })
    }

    /// The part of the latest freeze that has passed.
    pub fn behind(&self) -> Pause {
        Pause {
            to: self.freeze.to.min(self.now),
            ..self.freeze
        }
    }

    /// The clock as it stood at `time`, which is not before the latest freeze began.
    pub fn at(&self, time: Time) -> Self {
        Self { now: time, ..*self }
    }

    /// Starts a freeze, or moves the end of the one that is running. If the present tick
    /// `has_run`, it counts against the windows, and the pause begins with the next.
    pub fn freeze_until(&mut self, thaw_at: Time, has_run: bool) {
        let first = self.now.saturating_add(has_run.into());
        let running = self.frozen() || first == self.freeze.to;
        let from = if running { self.freeze.from } else { first };
        let to = thaw_at.max(self.now);
        if from < to {
            self.freeze = Pause { from, to };
        } else if running {
            self.freeze = Pause::NONE;
        }
    }

    pub fn latest_freeze(&self) -> Option<Pause> {
        Some(self.freeze).filter(|&freeze| freeze != Pause::NONE)
    }

    /// `now` itself is in the snapshot's header.
    #[inline(always)]
    pub fn write(&self, out: &mut Writer<impl Sink>) {
        out.option(self.latest_freeze(), |out, freeze| {
            out.time(freeze.from);
            out.time(freeze.to);
        });
    }

    #[inline(always)]
    pub fn read(input: &mut Reader) -> Result<Self> {
        let now = input.now();
        let freeze = input.option(|input| {
            let (from, to) = (input.time()?, input.time()?);
            valid(from <= now.saturating_add(1) && from < to)?;
            Ok(Pause { from, to })
        })?;
        Ok(Self {
            now,
            freeze: freeze.unwrap_or(Pause::NONE),
        })
    }
}

pub(crate) fn check_rate(units_per_second: Time) -> Result<()> {
    ensure(
        units_per_second > 0,
        Error::Argument("units_per_second is not positive"),
    )
}

/// Refuses a config that was made for another clock than its object's.
pub(crate) fn check_same_rate(of_config: Time, of_object: Time) -> Result<()> {
    let cause = "the config's units_per_second is not the object's; start from the object's config";
    ensure(of_config == of_object, Error::Argument(cause))
}

/// Whether a clock counts the game's ticks, and not a fraction of a second that lies between them.
pub(crate) fn is_in_ticks(units_per_second: Time) -> bool {
    units_per_second < 1000
}

/// The longest step of the clock that is an ordinary tick, and not a long frame.
pub(crate) fn longest_tick(units_per_second: Time) -> Time {
    if is_in_ticks(units_per_second) {
        0
    } else {
        units_per_second / 20 + 1
    }
}
