//! Presses and releases that wait for the clock to reach their stamp.

use crate::snapshot::{Reader, Sink, Writer, valid};
use crate::{Result, Time};
use arrayvec::ArrayVec;

/// Up to `N` stamped events, oldest first, and in call order within a stamp.
#[derive(Debug)]
pub(crate) struct Inbox<T, const N: usize>(ArrayVec<(Time, T), N>);

impl<T, const N: usize> Default for Inbox<T, N> {
    fn default() -> Self {
        Self(ArrayVec::new())
    }
}

impl<T: Copy, const N: usize> Inbox<T, N> {
    /// Takes `event`, and returns the event that must be applied at once: this one if its time has
    /// come, or the oldest if there is no room.
    pub fn offer(&mut self, at: Time, event: T, now: Time) -> Option<(Time, T)> {
        let full = self.0.is_full();
        if at <= now || full && at < self.0[0].0 {
            return Some((at, event));
        }
        let oldest = full.then(|| self.0.remove(0));
        let place = self.0.partition_point(|waiting| waiting.0 <= at);
        self.0.insert(place, (at, event));
        oldest
    }

    pub fn next_stamp(&self) -> Option<Time> {
        self.0.first().map(|waiting| waiting.0)
    }

    /// The waiting events, oldest first.
    pub fn events(&self) -> &[(Time, T)] {
        &self.0
    }

    /// Takes the oldest event if it is stamped `now` or earlier.
    pub fn take_due(&mut self, now: Time) -> Option<(Time, T)> {
        (self.next_stamp()? <= now).then(|| self.0.remove(0))
    }

    #[inline(always)]
    pub fn write<S: Sink>(&self, out: &mut Writer<S>, event: impl Fn(&mut Writer<S>, T)) {
        out.list(&self.0, |out, &(at, waiting)| {
            out.time(at);
            event(out, waiting);
        });
    }

    #[inline(always)]
    pub fn read(
        &mut self,
        input: &mut Reader,
        event: impl Fn(&mut Reader) -> Result<T>,
    ) -> Result<()> {
        self.0.clear();
        for _ in 0..input.count(N)? {
            let at = input.time()?;
            valid(at > input.now() && self.0.last().is_none_or(|last| last.0 <= at))?;
            self.0.push((at, event(input)?));
        }
        Ok(())
    }
}
