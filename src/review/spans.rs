//! Turns the conditions at the end of each instant into spans.

use super::elapsed::Elapsed;
use super::objects::{Conditions, Reviewed, condition};
use super::{Condition, Span};
use crate::Time;

pub(super) struct SpanLog {
    pub spans: Vec<Span>,
    /// The conditions that have a span open, when each flag's began, and when the move's did.
    holding: Conditions,
    since: [Time; u128::BITS as usize],
    move_since: Time,
}

impl SpanLog {
    pub fn new() -> Self {
        Self {
            spans: Vec::new(),
            holding: Conditions::default(),
            since: [0; u128::BITS as usize],
            move_since: 0,
        }
    }

    /// The `conditions` held at the end of the instant that `at` is at. `rule` has gone on since.
    pub fn note(&mut self, conditions: Conditions, at: &Elapsed, rule: &impl Reviewed) {
        let before = std::mem::replace(&mut self.holding, conditions);
        // `end` is when it ended by itself, which may be between two calls.
        let mut close = |condition, from, end: Option<Time>| {
            let end = end
                .map(|end| at.at(end))
                .filter(|&to| from < to && to < at.now);
            let to = end.unwrap_or(at.now);
            self.spans.push(Span {
                condition,
                from,
                to,
            });
        };
        let mut changed = conditions.flags ^ before.flags;
        while changed != 0 {
            let bit = changed.trailing_zeros();
            changed &= changed - 1;
            let from = std::mem::replace(&mut self.since[bit as usize], at.now);
            if conditions.flags >> bit & 1 == 0 {
                close(condition(bit), from, rule.end_of(condition(bit)));
            }
        }
        let [old, new] =
            [before, conditions].map(|it| it.running.map(|(action, start, _)| (action, start)));
        if old != new {
            let from = std::mem::replace(&mut self.move_since, at.now);
            if let Some((action, _, end)) = before.running {
                close(Condition::Move(action), from, Some(end));
            }
        }
    }

    /// What still holds ends with the last instant.
    pub fn finish(mut self, at: &Elapsed, rule: &impl Reviewed) -> Vec<Span> {
        self.note(rule.conditions(), at, rule);
        let mut after = *at;
        after.now = at.now.saturating_add(1);
        after.clock = at.clock.map(|clock| clock.saturating_add(1));
        self.note(Conditions::default(), &after, rule);
        self.spans
    }
}
