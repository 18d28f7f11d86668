//! One contact, the ground or a wall, and the grace that follows its loss.
//!
//! The game reports a contact by events, or by a probe each tick. Using the contact or its grace
//! spends it, which is a take-off. A probe stays true for a moment after one, and is not believed
//! until the `takeoff_guard` has passed or it has been false.

use crate::rules::timing::{Clock, Pause, Stopwatch};
use crate::snapshot::{NUMBER_SIZE, Reader, Sink, Writer, valid};
use crate::{Result, Time};
use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, Serialize)]
#[serde(rename_all = "snake_case")]
enum Phase {
    /// Never touched, or the grace was spent or revoked.
    #[default]
    Away,
    /// Since the last report of contact.
    Touching(Stopwatch),
    /// Since the loss of contact. The window may have passed.
    Lost(Stopwatch),
}

#[derive(Clone, Copy, Debug, Serialize)]
struct Takeoff {
    since: Stopwatch,
    /// Only explanations read this, so it is no part of a snapshot.
    #[serde(skip)]
    has_ignored_probe: bool,
}

impl Takeoff {
    fn new(since: Stopwatch) -> Self {
        Self {
            since,
            has_ignored_probe: false,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Contact {
    phase: Phase,
    /// From a take-off until a probe has shown that the body left.
    takeoff: Option<Takeoff>,
}

impl Contact {
    pub const MAX_SIZE: usize = 2 * (1 + 2 * NUMBER_SIZE);

    pub fn touching(&self) -> bool {
        matches!(self.phase, Phase::Touching(_))
    }

    /// The time since the contact was lost, unless the grace was spent or revoked.
    pub fn lost(&self) -> Option<Stopwatch> {
        match self.phase {
            Phase::Lost(since) => Some(since),
            _ => None,
        }
    }

    /// Whether it is touching, or was lost within `window`.
    pub fn is_usable(&self, now: Time, window: Time) -> bool {
        self.touching() || self.lost().is_some_and(|since| now <= since.end(window))
    }

    /// The last instant of the grace, while it runs.
    pub fn grace_ends_at(&self, clock: &Clock, window: Time, runs_in_freeze: bool) -> Option<Time> {
        let since = self
            .lost()
            .filter(|_| self.is_usable(clock.now(), window))?;
        Some(since.end_after(window, clock.ahead().filter(|_| !runs_in_freeze)))
    }

    /// Takes a probe that reports contact now, and says whether it can be trusted. Just after a
    /// take-off it cannot.
    pub fn believes_probe(&mut self, now: Time, takeoff_guard: Time) -> bool {
        let Some(takeoff) = &mut self.takeoff else {
            return true;
        };
        takeoff.has_ignored_probe = now <= takeoff.since.end(takeoff_guard);
        !takeoff.has_ignored_probe
    }

    /// Whether its latest probe was ignored, as it came just after a take-off.
    pub fn has_ignored_probe(&self) -> bool {
        self.takeoff
            .is_some_and(|takeoff| takeoff.has_ignored_probe)
    }

    pub fn touch(&mut self, now: Time) {
        *self = Self {
            phase: Phase::Touching(Stopwatch::new(now)),
            takeoff: None,
        };
    }

    /// The contact is gone, and was last there when it was last reported.
    pub fn lose(&mut self) {
        self.takeoff = None;
        if let Phase::Touching(since) = self.phase {
            self.phase = Phase::Lost(since);
        }
    }

    /// Makes the grace last until the `end` of a long frame, if it still ran at `pressed_at`. So it
    /// does for a contact that still holds, as a probe cannot say when in the frame it was lost.
    pub fn keep_until(&mut self, end: Time, pressed_at: Option<Time>, window: Time) {
        let keeps = self.touching() || pressed_at.is_some_and(|at| self.is_usable(at, window));
        if let Phase::Touching(since) | Phase::Lost(since) = &mut self.phase
            && keeps
        {
            since.stretch(window, end);
        }
    }

    /// Starts the grace afresh from `now`.
    pub fn grant(&mut self, now: Time) {
        self.phase = Phase::Lost(Stopwatch::new(now));
    }

    pub fn spend(&mut self, now: Time) {
        *self = Self {
            phase: Phase::Away,
            takeoff: Some(Takeoff::new(Stopwatch::new(now))),
        };
    }

    pub fn pause(&mut self, pause: Pause, runs_in_freeze: bool) {
        // The guard always pauses: a frozen body has not moved off the ground, so its probe still
        // reports the old contact.
        if let Some(takeoff) = &mut self.takeoff {
            takeoff.since.pause(pause);
        }
        if let Phase::Touching(since) | Phase::Lost(since) = &mut self.phase
            && !runs_in_freeze
        {
            since.pause(pause);
        }
    }

    #[inline(always)]
    pub fn write(&self, out: &mut Writer<impl Sink>) {
        match self.phase {
            Phase::Away => out.put(0_u8),
            Phase::Touching(since) | Phase::Lost(since) => {
                out.put(if self.touching() { 1_u8 } else { 2 });
                since.write(out);
            }
        }
        out.option(self.takeoff, |out, takeoff| takeoff.since.write(out));
    }

    #[inline(always)]
    pub fn read(input: &mut Reader) -> Result<Self> {
        let phase = match input.take::<u8>()? {
            1 => Phase::Touching(Stopwatch::read_past(input)?),
            2 => Phase::Lost(Stopwatch::read_past(input)?),
            code => valid(code == 0).map(|()| Phase::Away)?,
        };
        Ok(Self {
            phase,
            takeoff: input.option(Stopwatch::read_past)?.map(Takeoff::new),
        })
    }
}
