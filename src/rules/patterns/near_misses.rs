//! Finds the patterns that nearly came out, for the review of a capture.

use super::events::Order;
use super::pattern::Gesture;
use super::source::text_of;
use super::{Actions, PatternReader};
use crate::{Action, Cause, Time, Why};

/// What has been looked at so far.
#[derive(Default)]
pub(crate) struct Tries {
    /// The latest event, the controls that are held, and those that are held back.
    input: (Option<Order>, u32, u32),
    /// By binding: the time of its latest try, and whether that was a near miss.
    by_binding: Vec<Option<(Time, bool)>>,
}

impl PatternReader {
    /// Shows `each` the action, the text and the explanation of each new near miss. Nobody knows
    /// what the player meant, so it leaves out what ordinary play does all the time: a miss of a
    /// single button or a hold, and one whose input made another long pattern.
    pub fn find_near_misses(
        &self,
        tries: &mut Tries,
        range: Time,
        actions: &impl Actions,
        mut each: impl FnMut(Action, &str, Why),
    ) {
        let (log, bindings) = (&self.state.log, self.bindings.all());
        let latest = log
            .recent
            .entries()
            .first()
            .map(|entry| entry.event.order());
        let input = (latest, log.held, self.state.undecided);
        if std::mem::replace(&mut tries.input, input) == input {
            return;
        }
        tries.by_binding.resize(bindings.len(), None);
        for ((index, binding), last) in (0..=u8::MAX).zip(bindings).zip(&mut tries.by_binding) {
            let pattern = &binding.pattern;
            if !pattern.spends || pattern.last.gesture == Gesture::Hold {
                continue;
            }
            let Some(attempt) = self.latest_attempt(index, range) else {
                continue;
            };
            // A chord's try goes on after its first press.
            let is_old = last.is_some_and(|(time, has_missed)| {
                time == attempt.first.time && (has_missed || attempt.fault.is_none())
            });
            if is_old || attempt.is_waiting {
                continue;
            }
            let why = self.judge(index, &attempt, range, actions);
            let made_another = |winner| self.bindings.get(winner).pattern.spends;
            let has_missed = match why.cause {
                Cause::Late | Cause::Short | Cause::Slow => {
                    !attempt.winner.is_some_and(made_another)
                }
                // With no winner, the press is a loss of its own.
                cause => cause == Cause::Off && attempt.winner.is_some(),
            };
            *last = Some((attempt.first.time, has_missed));
            if has_missed {
                each(binding.action, text_of(&binding.source), why);
            }
        }
    }
}
