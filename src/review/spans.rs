//! Turns the conditions at the end of each instant into spans.

use super::objects::condition;
use super::{Condition, Span};
use crate::Time;

pub(super) struct SpanLog {
    pub spans: Vec<Span>,
    /// The conditions that have a span open, and when each began.
    holding: u128,
    since: [Time; u128::BITS as usize],
}

impl SpanLog {
    pub fn new() -> Self {
        Self {
            spans: Vec::new(),
            holding: 0,
            since: [0; u128::BITS as usize],
        }
    }

    /// The `conditions` held at the end of the instant `at`. `end_of` gives the earlier time at
    /// which one ended by itself, if it did.
    pub fn note(&mut self, conditions: u128, at: Time, end_of: impl Fn(Condition) -> Option<Time>) {
        let mut changed = conditions ^ std::mem::replace(&mut self.holding, conditions);
        while changed != 0 {
            let bit = changed.trailing_zeros();
            changed &= changed - 1;
            let from = std::mem::replace(&mut self.since[bit as usize], at);
            if conditions >> bit & 1 == 0 {
                let condition = condition(bit);
                let to = end_of(condition).filter(|&to| from < to && to < at);
                self.spans.push(Span {
                    condition,
                    from,
                    to: to.unwrap_or(at),
                });
            }
        }
    }
}
