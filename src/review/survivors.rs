//! Takes the rollbacks out of a capture, which leaves one straight run.
//!
//! A replay load goes back to the latest call that left the state that it loads, and both the load
//! and the calls since then are dropped. A state that no call left, such as a server's, is placed
//! by its clock, and its load stays.

use crate::Time;
use crate::capture::{Call, Captured, Encoder, Item, Setup};
use crate::snapshot::{Hasher, write_to};
use postcard::ser_flavors::ExtendFlavor;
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

pub(super) struct Survivors<'a, C> {
    has_rollbacks: bool,
    /// The file's snapshots are of an older version, so states are compared by their outlines.
    is_old: bool,
    /// Those that a rollback can still undo.
    recent: VecDeque<Step<'a, C>>,
    /// A replay load counts once the game plays on from it. Until then it only looks at the past.
    rollback: Option<(Step<'a, C>, Time)>,
    encoder: Encoder<C>,
    tokens: Vec<u8>,
}

impl<'a, C: Call> Survivors<'a, C> {
    pub fn new(has_rollbacks: bool, is_old: bool) -> Self {
        Self {
            has_rollbacks,
            is_old,
            recent: VecDeque::new(),
            rollback: None,
            encoder: Encoder::new(),
            tokens: Vec::new(),
        }
    }

    /// `object` has just replayed `item`.
    pub fn add(&mut self, item: Item<'a, C>, object: &impl Captured) {
        if !self.has_rollbacks {
            return self.settle(item);
        }
        let mut step = Step {
            item,
            checksum: Some(match self.is_old {
                true => object.outline(),
                false => object.write_to(Hasher::default()),
            }),
            clock: object.now(),
        };
        let time = match item {
            Item::Setup(Setup::Load {
                is_replay: true, ..
            }) => {
                self.rollback = Some((step, step.clock));
                return;
            }
            Item::Call(_, time) => time,
            Item::Setup(_) => Time::MAX,
        };
        self.roll_back(time);
        if step.clock == Time::MIN {
            step.clock = self.recent.back().map_or(Time::MIN, |last| last.clock);
        }
        self.recent.push_back(step);
        while self.recent.len() > REACH {
            let oldest = self.recent.pop_front();
            oldest.into_iter().for_each(|step| self.settle(step.item));
        }
    }

    /// `next` is the time of the first call after the load.
    fn roll_back(&mut self, next: Time) {
        let Some((load, clock)) = self.rollback.take() else {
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

        // A rollback does not undo settings.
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

    fn settle(&mut self, item: Item<C>) {
        let sink = ExtendFlavor::new(std::mem::take(&mut self.tokens));
        self.tokens = write_to(sink, |out| match item {
            Item::Call(call, time) => self.encoder.encode(call, Some(time)).write(out),
            Item::Setup(setup) => setup.write(out),
        });
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.roll_back(Time::MAX);
        for step in std::mem::take(&mut self.recent) {
            self.settle(step.item);
        }
        self.tokens
    }
}
