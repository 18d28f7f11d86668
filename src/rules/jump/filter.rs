//! The presses that never become a request: those made in a menu, and the bounces of a worn key.

use crate::snapshot::{NUMBER_SIZE, Reader, Sink, Writer, valid};
use crate::{Result, Time};
use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Filter {
    is_ignoring: bool,
    /// The instant in which ignoring last ended. Its presses are still ignored.
    ignored_through: Option<Time>,
    /// With a debounce: when the button last changed, and whether it went down.
    edge: Option<(Time, bool)>,
}

impl Filter {
    pub const MAX_SIZE: usize = 1 + 2 * NUMBER_SIZE;

    pub fn set_ignoring(&mut self, ignoring: bool, now: Time) {
        if std::mem::replace(&mut self.is_ignoring, ignoring) && !ignoring {
            self.ignored_through = Some(now);
        }
    }

    /// The filter that a reset at `now` leaves. The press that chose "Restart" belongs to its menu, so
    /// ignoring that the reset ends goes on through the first instant of the new clock.
    pub fn after_reset(&self, now: Time) -> Self {
        Self {
            ignored_through: self.ignores(now).then_some(Time::MIN),
            edge: self.edge.map(|(_, down)| (Time::MIN, down)),
            is_ignoring: false,
        }
    }

    /// The clock starts at `now`.
    pub fn start(&mut self, now: Time) {
        self.ignored_through = self.ignored_through.map(|_| now);
    }

    pub fn ignores(&self, at: Time) -> bool {
        self.is_ignoring || Some(at) <= self.ignored_through
    }

    /// Whether a press at `at` would be a bounce.
    pub fn would_bounce(&self, at: Time, debounce: Time) -> bool {
        let is_near = |(edge, _)| (0..=debounce).contains(&at.saturating_sub(edge));
        debounce > 0 && self.edge.is_some_and(is_near)
    }

    /// Takes a press, and says whether it is a bounce.
    pub fn is_bounce(&mut self, at: Time, debounce: Time) -> bool {
        let is_bounce = self.would_bounce(at, debounce);
        if debounce > 0 {
            self.edge = Some((at, true));
        }
        is_bounce
    }

    /// A release of a button that is up already is no change.
    pub fn note_release(&mut self, at: Time, debounce: Time) {
        if debounce > 0 && matches!(self.edge, Some((_, true))) {
            self.edge = Some((at, false));
        }
    }

    pub fn write(&self, out: &mut Writer<impl Sink>) {
        let edge = self.edge.map_or(0, |(_, down)| 1 + u8::from(down));
        out.put(
            u8::from(self.is_ignoring) | u8::from(self.ignored_through.is_some()) << 1 | edge << 2,
        );
        if let Some(at) = self.ignored_through {
            out.time(at);
        }
        if let Some((at, _)) = self.edge {
            out.time(at);
        }
    }

    pub fn read(input: &mut Reader) -> Result<Self> {
        let flags: u8 = input.take()?;
        valid(flags >> 2 < 3)?;
        let mut time_if = |is_there: bool| is_there.then(|| input.time()).transpose();
        Ok(Self {
            is_ignoring: flags & 1 != 0,
            ignored_through: time_if(flags & 2 != 0)?,
            edge: time_if(flags >> 2 != 0)?.map(|at| (at, flags >> 2 == 2)),
        })
    }
}
