//! One contact, and the grace that follows its loss.

use crate::snapshot::{NUMBER_SIZE, Reader, Sink, Writer, valid};
use crate::timing::{Clock, Pause, Stopwatch};
use crate::{Cause, Result, Time, Why};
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
    #[inline]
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

    #[inline]
    pub fn touching(&self) -> bool {
        matches!(self.phase, Phase::Touching(_))
    }

    /// The time since the contact was lost, unless the grace was spent or revoked.
    #[inline]
    pub fn lost(&self) -> Option<Stopwatch> {
        match self.phase {
            Phase::Lost(since) => Some(since),
            _ => None,
        }
    }

    /// Whether it is touching, or was lost within `window`.
    #[inline]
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
    #[inline]
    pub fn believes_probe(&mut self, now: Time, takeoff_guard: Time) -> bool {
        let Some(takeoff) = &mut self.takeoff else {
            return true;
        };
        takeoff.has_ignored_probe = now <= takeoff.since.end(takeoff_guard);
        !takeoff.has_ignored_probe
    }

    /// Why it is not usable, if it is near: `late` for a grace that ran out within `range`, or the
    /// take-off guard.
    #[inline]
    pub fn near_miss(&self, now: Time, window: Time, range: Time, late: Cause) -> Option<Why> {
        if let Some(since) = self.lost() {
            let by = since.age(now).saturating_sub(window);
            return (by <= range).then_some(Why::new(late).by(by));
        }
        self.takeoff
            .filter(|takeoff| takeoff.has_ignored_probe)
            .map(|_| Why::new(Cause::TakeoffGuard))
    }

    #[inline]
    pub fn touch(&mut self, now: Time) {
        *self = Self {
            phase: Phase::Touching(Stopwatch::new(now)),
            takeoff: None,
        };
    }

    /// The contact is gone, and was last there when it was last reported.
    #[inline]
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

    #[inline]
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

/// Which of a contact's near miss and a revoke explains a refusal, if either does.
#[inline]
pub(crate) fn nearest(miss: Option<Why>, was_revoked: bool) -> Option<Why> {
    match miss {
        Some(why) if why.cause != Cause::TakeoffGuard => miss,
        _ if was_revoked => Some(Why::new(Cause::Revoked)),
        _ => miss,
    }
}
