//! Lost presses for a game that wants to hear of each once, with its final cause.
//!
//! The cause is final when the press can no longer turn out to be a near miss. A rollback removes a
//! loss as it undoes the counts. If the game has taken that loss, and the replay does not repeat it,
//! the game hears that it is undone.

use super::Telemetry;
use crate::error::ensure;
use crate::{Action, Cause, Error, Result, Time, Why, memory};
use std::collections::VecDeque;

const MAX_CAPACITY: usize = 1024;

/// A press that ended unused, or with [`Cause::Undone`] the news that a rollback has undone one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loss {
    /// Its action, which is 0 for a jump.
    pub action: Action,
    /// The press's stamp.
    pub requested_at: Time,
    /// Its cause.
    pub why: Why,
}

impl Loss {
    fn press(&self) -> (Action, Time) {
        (self.action, self.requested_at)
    }
}

#[derive(Debug)]
struct Taken {
    loss: Loss,
    /// The clock when the game took it. A replay has until then to repeat it.
    at: Time,
    is_undone: bool,
}

/// Both lists have the oldest first.
#[derive(Debug, Default)]
pub(super) struct Losses {
    pub capacity: usize,
    unread: VecDeque<Loss>,
    /// As many as a rollback can undo.
    taken: VecDeque<Taken>,
    /// How many of `taken` are undone.
    undone: usize,
}

impl Losses {
    pub fn add(&mut self, loss: Loss) {
        if self.capacity > 0 {
            if self.unread.len() == self.capacity {
                self.unread.pop_front();
            }
            self.unread.push_back(loss);
        }
    }

    /// The cause with which the press expired.
    pub fn of_expiry(&self, action: Action, stamp: Time) -> Option<Why> {
        let taken = self.taken.iter().filter(|taken| !taken.is_undone);
        let mut all = taken.map(|taken| &taken.loss).chain(&self.unread);
        Some(
            all.rfind(|loss| loss.press() == (action, stamp) && loss.why.has_expired())?
                .why,
        )
    }

    /// Says whether it had the loss.
    pub fn remove(&mut self, loss: Loss) -> bool {
        if let Some(index) = self.unread.iter().rposition(|it| *it == loss) {
            return self.unread.remove(index).is_some();
        }
        let mut taken = self.taken.iter_mut();
        let taken = taken.rfind(|taken| !taken.is_undone && taken.loss == loss);
        self.undone += usize::from(taken.is_some());
        taken.map(|taken| taken.is_undone = true).is_some()
    }

    pub fn replace(&mut self, old: Loss, new: Loss) {
        if let Some(unread) = self.unread.iter_mut().rfind(|it| **it == old) {
            *unread = new;
        } else if self.remove(old) {
            self.add(new);
        }
    }

    /// The clock starts again, so no replay is to come.
    pub fn end_replay(&mut self) {
        self.taken.iter_mut().for_each(|taken| taken.at = Time::MIN);
    }

    #[inline(never)]
    fn take(&mut self, now: Time, is_final: impl Fn(&Loss) -> bool) -> Option<Loss> {
        // What the replay has repeated is no news.
        for taken in self.taken.iter_mut().filter(|taken| taken.is_undone) {
            let is_repeat = |loss: &Loss| *loss == taken.loss && is_final(loss);
            if let Some(index) = self.unread.iter().position(is_repeat) {
                self.unread.remove(index);
                (taken.is_undone, self.undone) = (false, self.undone - 1);
            }
        }
        let next = self.unread.iter().position(is_final);
        let is_gone = |taken: &Taken| {
            let is_next = next.is_some_and(|next| self.unread[next].press() == taken.loss.press());
            taken.is_undone && (now > taken.at || is_next)
        };
        if let Some(index) = self.taken.iter().rposition(is_gone) {
            self.undone -= 1;
            let why = Why::new(Cause::Undone).by((self.taken.len() - 1 - index) as Time);
            return self.taken.remove(index).map(|it| Loss { why, ..it.loss });
        }
        let loss = self.unread.remove(next?)?;
        if self.taken.len() == self.taken.capacity() {
            self.undone -= usize::from(self.taken.pop_front()?.is_undone);
        }
        self.taken.push_back(Taken {
            loss,
            at: now,
            is_undone: false,
        });
        Some(loss)
    }
}

impl Telemetry {
    pub fn keep_losses(&mut self, capacity: usize) -> Result<()> {
        let too_many = Error::Limit("capacity is above 1024 losses");
        ensure(capacity <= MAX_CAPACITY, too_many)?;
        // A loss is at least two changes.
        let reach = capacity.min(1) * self.journal.capacity() / 2;
        self.counts.losses = Losses {
            capacity,
            unread: memory::reserved(capacity)?.into(),
            taken: memory::reserved(reach)?.into(),
            undone: 0,
        };
        Ok(())
    }

    pub fn take_loss(&mut self) -> Option<Loss> {
        let (losses, expired) = (&mut self.counts.losses, &self.counts.expired);
        if losses.unread.is_empty() && losses.undone == 0 {
            return None;
        }
        losses.take(self.now, |loss| {
            !expired.iter().any(|press| {
                (press.action, press.since.at()) == loss.press()
                    && press.is_near(self.now, self.near_miss_range)
            })
        })
    }
}
