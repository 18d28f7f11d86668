//! How long a press lives. The jump and the intent buffer share these rules.

use super::{Clock, Pause, Stopwatch, longest_tick};
use crate::snapshot::{Reader, Sink, Writer, valid};
use crate::{Result, Time};
use serde::Serialize;

/// The settings that decide when a press ends by itself.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lifetime {
    pub window: Time,
    pub hold_limit: Time,
    pub drop_on_release: bool,
    pub runs_in_freeze: bool,
}

/// How a press ended by itself.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Lapse {
    /// Its time ran out; this is the first instant without it.
    Expired(Time),
    Released,
}

impl Lapse {
    /// The last instant of the press in which a game that queries on every tick was sure to,
    /// unless that is before `checked_at`. `clock` has since passed it.
    pub fn last_query(self, checked_at: Time, clock: &Clock, life: Lifetime, rate: Time) -> Clock {
        let mut time = checked_at;
        if let Self::Expired(gone_at) = self {
            time = time.max(gone_at.saturating_sub(1 + longest_tick(rate)));
        }
        // A press that a freeze pauses is there for the thaw.
        if !life.runs_in_freeze {
            time = time.max(clock.behind().to);
        }
        clock.at(time)
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Press {
    pub since: Stopwatch,
    pub held: bool,
    /// It was kept to the end of a frame, which happens once at most.
    pub is_kept: bool,
}

impl Press {
    /// A press that may be handed over late: after a freeze, or after its button's latest release.
    pub fn new(at: Time, released_at: Option<Time>, clock: &Clock, life: Lifetime) -> Self {
        let mut press = Self {
            since: Stopwatch::new(at),
            held: released_at.is_none_or(|released_at| released_at <= at),
            is_kept: false,
        };
        press.pause(clock.behind(), life);
        press
    }

    pub fn pause(&mut self, pause: Pause, life: Lifetime) {
        if !life.runs_in_freeze {
            self.since.pause(pause);
        }
    }

    /// The button went up at `at`. That says nothing about a press with a later stamp.
    pub fn release(&mut self, at: Time) {
        self.held &= at < self.since.at();
    }

    fn window(self, life: Lifetime) -> Time {
        if self.held {
            life.window.max(life.hold_limit)
        } else {
            life.window
        }
    }

    /// Lets it live until `end`, the end of the game's frame.
    pub fn keep_until(&mut self, end: Time, life: Lifetime) {
        self.since.stretch(self.window(life), end);
        self.is_kept = true;
    }

    /// The last instant at which it can be consumed, unless something changes.
    pub fn expires_at(self, clock: &Clock, life: Lifetime) -> Time {
        let ahead = clock.ahead().filter(|_| !life.runs_in_freeze);
        self.since.end_after(self.window(life), ahead)
    }

    /// How much of its window is left, unless a release has dropped it.
    pub fn time_left(self, now: Time, life: Lifetime) -> Option<Time> {
        let left = self.window(life).saturating_sub(self.since.age(now));
        (self.held || !life.drop_on_release).then_some(left)
    }

    pub fn lapse(self, now: Time, life: Lifetime) -> Option<Lapse> {
        let end = self.since.end(self.window(life));
        if !self.held && life.drop_on_release {
            Some(Lapse::Released)
        } else {
            (end < now).then(|| Lapse::Expired(end + 1))
        }
    }

    pub fn write(&self, out: &mut Writer<impl Sink>) {
        self.since.write(out);
        out.put(u8::from(self.held) | u8::from(self.is_kept) << 1);
    }

    pub fn read(input: &mut Reader) -> Result<Self> {
        let (since, flags) = (Stopwatch::read(input)?, input.take::<u8>()?);
        valid(flags < 4)?;
        Ok(Self {
            since,
            held: flags & 1 != 0,
            is_kept: flags & 2 != 0,
        })
    }
}
