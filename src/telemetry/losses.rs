//! Lost presses for a game that wants to hear of each once, with its final cause.
//!
//! A loss is *settled* when no later chance can make its cause more exact. One that the game has
//! taken is remembered, so that a replay which loses the same press again tells it nothing.

use super::{Subject, Telemetry, Why};
use crate::error::ensure;
use crate::{Action, Error, Load, Result, Time, memory};
use std::collections::VecDeque;

const MAX_CAPACITY: usize = 1024;

/// A request that ended unused.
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

#[derive(Debug)]
struct Kept {
    loss: Loss,
    /// The clock at the end of the call that lost it.
    found_at: Time,
    /// Until this instant, a loss of the same press is a replay of this one.
    repeats_until: Option<Time>,
    is_taken: bool,
}

impl Kept {
    fn is_of(&self, subject: Subject) -> bool {
        (self.loss.action, self.loss.requested_at) == (subject.action, subject.since.at())
    }
}

#[derive(Debug, Default)]
pub(super) struct Losses {
    capacity: usize,
    /// How many of `kept` are not taken.
    unread: usize,
    /// Oldest first.
    kept: VecDeque<Kept>,
}

impl Losses {
    pub fn push(&mut self, subject: Subject, why: Why, now: Time) {
        let is_repeat = |kept: &&mut Kept| kept.is_of(subject) && Some(now) <= kept.repeats_until;
        if let Some(kept) = self.kept.iter_mut().find(is_repeat) {
            (kept.found_at, kept.repeats_until) = (now, None);
        } else if self.capacity > 0 {
            if self.kept.len() == self.capacity {
                let oldest = self.kept.iter().position(|kept| kept.is_taken);
                self.unread -= usize::from(oldest.is_none());
                self.kept.remove(oldest.unwrap_or(0));
            }
            self.unread += 1;
            self.kept.push_back(Kept {
                loss: Loss {
                    action: subject.action,
                    requested_at: subject.since.at(),
                    why,
                },
                found_at: now,
                repeats_until: None,
                is_taken: false,
            });
        }
    }

    /// A buffer window longer by `by` would have saved this expired press.
    pub fn had_chance(&mut self, subject: Subject, by: Time) {
        if let Some(kept) = self.kept.iter_mut().rfind(|kept| kept.is_of(subject)) {
            kept.loss.why = kept.loss.why.with_chance(by);
        }
    }

    /// The object takes a snapshot that was saved at `now`.
    #[inline]
    pub fn load(&mut self, now: Time, why: Load) {
        if !self.kept.is_empty() {
            self.go_back(now, why);
        }
    }

    #[inline(never)]
    fn go_back(&mut self, now: Time, why: Load) {
        // A snapshot from just after a reset holds no time, so it undoes nothing for sure.
        let is_undone =
            |kept: &Kept| why == Load::Replay && now != Time::MIN && kept.found_at > now;
        self.kept.retain(|kept| kept.is_taken || !is_undone(kept));
        self.unread = self.kept.iter().filter(|kept| !kept.is_taken).count();
        for kept in &mut self.kept {
            kept.repeats_until = match why {
                Load::Replay if kept.found_at > now => Some(Time::MAX),
                // It may have been lost before the save or after it.
                Load::Replay if kept.found_at == now => kept.repeats_until.max(Some(now)),
                Load::Replay => kept.repeats_until,
                Load::Restore => None,
            };
        }
    }
}

impl Telemetry {
    pub fn keep_losses(&mut self, capacity: usize) -> Result<()> {
        let too_many = Error::Limit("capacity is above 1024 losses");
        ensure(capacity <= MAX_CAPACITY, too_many)?;
        self.losses = Losses {
            capacity,
            unread: 0,
            kept: memory::reserved(capacity)?.into(),
        };
        Ok(())
    }

    #[inline]
    pub fn take_loss(&mut self) -> Option<Loss> {
        if self.losses.unread == 0 {
            return None;
        }
        let is_open = |kept: &Kept| {
            self.tally.expired.iter().any(|press| {
                kept.is_of(press.subject()) && press.is_near(self.now, self.near_miss_range)
            })
        };
        let mut kept = self.losses.kept.iter_mut();
        let settled = kept.find(|kept| !kept.is_taken && !is_open(kept))?;
        settled.is_taken = true;
        self.losses.unread -= 1;
        Some(settled.loss)
    }
}

/// The public methods of an object that has requests to lose.
macro_rules! loss_methods {
    () => {
        /// Keeps the latest `capacity` lost presses from now on, for
        /// [`take_losses`](Self::take_losses). That is at most 1024. It drops what was kept before,
        /// and 0 stops.
        pub fn keep_losses(&mut self, capacity: usize) -> $crate::Result<()> {
            self.telemetry.keep_losses(capacity)
        }

        /// Takes each lost press once, when its cause is final. For one that expired, that is up
        /// to `near_miss_range` later. A replay that loses the same press does not give it again.
        #[inline]
        pub fn take_losses(&mut self) -> impl Iterator<Item = $crate::Loss> {
            std::iter::from_fn(|| self.telemetry.take_loss())
        }
    };
}
pub(crate) use loss_methods;
