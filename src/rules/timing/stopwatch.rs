//! The time since a moment, with and without the freezes since.

use super::Pause;
use crate::snapshot::{Reader, Sink, Writer, valid};
use crate::{Result, Time};
use serde::Serialize;

/// Measures the time since a moment, with and without the freezes since.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Stopwatch {
    at: Time,
    /// `at`, moved later by the time spent paused.
    start: Time,
}

impl Stopwatch {
    pub fn new(at: Time) -> Self {
        Self { at, start: at }
    }

    pub fn at(self) -> Time {
        self.at
    }

    pub fn pause(&mut self, pause: Pause) {
        self.start = self.start.saturating_add_unsigned(pause.after(self.start));
    }

    /// Adds `duration` to the time spent paused. Its negative takes it off again.
    pub fn shift(&mut self, duration: Time) {
        self.start = self.start.wrapping_add(duration);
    }

    /// Makes `window` last until `end`, unless it lasts longer.
    pub fn stretch(&mut self, window: Time, end: Time) {
        self.start = self.start.max(end.saturating_sub(window));
    }

    /// The time since the moment, freezes included.
    pub fn elapsed(self, now: Time) -> Time {
        now.saturating_sub(self.at)
    }

    /// The time since the moment that counts against a window.
    pub fn age(self, now: Time) -> Time {
        now.saturating_sub(self.start)
    }

    /// The last instant of `window`, unless it is paused again.
    pub fn end(self, window: Time) -> Time {
        self.start.saturating_add(window)
    }

    /// The last instant of `window`, given a pause that is still to come.
    pub fn end_after(mut self, window: Time, ahead: Option<Pause>) -> Time {
        if let Some(pause) = ahead.filter(|pause| pause.from <= self.end(window)) {
            self.pause(pause);
        }
        self.end(window)
    }

    #[inline(always)]
    pub fn write(&self, out: &mut Writer<impl Sink>) {
        out.time(self.at);
        out.unsigned(self.start.abs_diff(self.at));
    }

    #[inline(always)]
    pub fn read(input: &mut Reader) -> Result<Self> {
        let at = input.time()?;
        let start = at.checked_add_unsigned(input.unsigned()?);
        valid(start.is_some())?;
        Ok(Self {
            at,
            start: start.unwrap_or(at),
        })
    }

    /// Reads one that cannot have started after the snapshot's `now`.
    #[inline(always)]
    pub fn read_past(input: &mut Reader) -> Result<Self> {
        let watch = Self::read(input)?;
        valid(watch.start <= input.now())?;
        Ok(watch)
    }
}
