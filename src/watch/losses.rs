//! Lost presses for a game that wants to hear of each once, with its final cause.
//!
//! The cause is final when the press can no longer turn out to be a near miss. A loss that the game
//! has taken is remembered, so that a replay which loses the same press again tells it nothing.

use super::Telemetry;
use crate::error::ensure;
use crate::rules::RequestInfo;
use crate::{Action, Error, Load, Result, Time, Why, memory};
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
    fn is_of(&self, request: RequestInfo) -> bool {
        (self.loss.action, self.loss.requested_at) == (request.action, request.since.at())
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
    pub fn push(&mut self, request: RequestInfo, why: Why, now: Time) {
        let is_repeat = |kept: &&mut Kept| kept.is_of(request) && Some(now) <= kept.repeats_until;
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
                    action: request.action,
                    requested_at: request.since.at(),
                    why,
                },
                found_at: now,
                repeats_until: None,
                is_taken: false,
            });
        }
    }

    /// A buffer window longer by `by` would have saved this expired press.
    pub fn refine(&mut self, request: RequestInfo, by: Time) {
        if let Some(kept) = self.kept.iter_mut().rfind(|kept| kept.is_of(request)) {
            kept.loss.why = kept.loss.why.as_near_miss(by);
        }
    }

    /// The object takes a snapshot that was saved at `now`.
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

    pub fn take_loss(&mut self) -> Option<Loss> {
        if self.losses.unread == 0 {
            return None;
        }
        let is_open = |kept: &Kept| {
            self.counts.expired.iter().any(|press| {
                kept.is_of(press.request()) && press.is_near(self.now, self.near_miss_range)
            })
        };
        let mut kept = self.losses.kept.iter_mut();
        let next = kept.find(|kept| !kept.is_taken && !is_open(kept))?;
        next.is_taken = true;
        self.losses.unread -= 1;
        Some(next.loss)
    }
}
