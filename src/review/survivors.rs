//! Takes the rollbacks out of a capture, which leaves one straight run.
//!
//! A replay load goes back to the latest call that left the state that it loads, and both the load
//! and the calls since then are dropped. A state that no call left, such as a server's, is placed
//! by its clock, and its load stays. So do all endings, as their list says itself which were undone.

use crate::capture::{Call, Captured, Item, Setup};
use crate::{Result, Time};
use std::collections::VecDeque;

/// How many calls a rollback can undo.
const REACH: usize = 4096;

/// An item, and the object just after it.
#[derive(Clone, Copy)]
struct Step<'a, C> {
    item: Item<'a, C>,
    checksum: Option<u64>,
    /// A reset leaves the time that the clock had before.
    clock: Time,
}

pub(super) struct Survivors<'a, 'b, C> {
    has_rollbacks: bool,
    /// The file's snapshots are of an older version, so states are compared by their outlines.
    is_old: bool,
    /// Those that a rollback can still undo.
    recent: VecDeque<Step<'a, C>>,
    /// A replay load counts once the game plays on from it. Until then it only looks at the past.
    rollback: Option<Step<'a, C>>,
    /// Takes each item that can no longer be undone.
    settle: &'b mut dyn FnMut(Item<'a, C>) -> Result<()>,
}

impl<'a, 'b, C: Call> Survivors<'a, 'b, C> {
    pub fn new(
        has_rollbacks: bool,
        is_old: bool,
        settle: &'b mut dyn FnMut(Item<'a, C>) -> Result<()>,
    ) -> Self {
        Self {
            has_rollbacks,
            is_old,
            recent: VecDeque::new(),
            rollback: None,
            settle,
        }
    }

    fn step(&self, item: Item<'a, C>, object: &impl Captured) -> Step<'a, C> {
        let checksum = Some(match self.is_old {
            true => object.outline(),
            false => object.checksum(),
        });
        let clock = object.now();
        Step {
            item,
            checksum,
            clock,
        }
    }

    /// `object` has just replayed `item`.
    pub fn add(&mut self, item: Item<'a, C>, object: &impl Captured) -> Result<()> {
        if self.has_rollbacks
            && matches!(
                item,
                Item::Setup(Setup::Load {
                    is_replay: true,
                    ..
                })
            )
        {
            self.rollback = Some(self.step(item, object));
            return Ok(());
        }
        self.go_on_with(item, object)
    }

    /// The same for an item that undoes nothing.
    pub fn go_on_with(&mut self, item: Item<'a, C>, object: &impl Captured) -> Result<()> {
        let mut step = match item {
            _ if !self.has_rollbacks => return (self.settle)(item),
            Item::Record(_) => Step {
                item,
                checksum: None,
                clock: Time::MIN,
            },
            Item::Call(_, time) => {
                self.roll_back(time);
                self.step(item, object)
            }
            Item::Setup(_) => {
                self.roll_back(Time::MAX);
                self.step(item, object)
            }
        };
        if step.clock == Time::MIN {
            step.clock = self.recent.back().map_or(Time::MIN, |last| last.clock);
        }
        self.recent.push_back(step);
        self.settle_all_but(REACH)
    }

    /// `next` is the time of the first call after the load.
    fn roll_back(&mut self, next: Time) {
        let Some(load @ Step { clock, .. }) = self.rollback.take() else {
            return;
        };
        // Every reset leaves the same state and no clock, so only the next call dates it.
        let before = if clock == Time::MIN { next } else { clock };
        let is_loaded = |step: &Step<C>| step.checksum == load.checksum;
        let same = self
            .recent
            .iter()
            .rposition(|step| is_loaded(step) && step.clock <= before);
        let same = same.or_else(|| self.recent.iter().rposition(is_loaded));
        let last = same.or_else(|| self.recent.iter().rposition(|step| step.clock <= before));

        // A rollback does not undo settings, and the endings follow the telemetry.
        let undone = self.recent.split_off(last.map_or(0, |last| last + 1));
        let clock = self.recent.back().map_or(Time::MIN, |last| last.clock);
        for Step { item, .. } in undone {
            if !matches!(item, Item::Call(..) | Item::Setup(Setup::Load { .. })) {
                let checksum = None;
                self.recent.push_back(Step {
                    item,
                    checksum,
                    clock,
                });
            }
        }
        if same.is_none() {
            self.recent.push_back(load);
        }
    }

    fn settle_all_but(&mut self, count: usize) -> Result<()> {
        let mut oldest = self.recent.drain(..self.recent.len().saturating_sub(count));
        oldest.try_for_each(|step| (self.settle)(step.item))
    }

    pub fn finish(mut self) -> Result<()> {
        self.roll_back(Time::MAX);
        self.settle_all_but(0)
    }
}
