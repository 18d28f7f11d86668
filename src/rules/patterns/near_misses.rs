//! Finds the patterns that nearly came out: for a press that did nothing, and for the review of a
//! capture.

use super::events::{Event, Order};
use super::explain::Explainer;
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
        let (explainer, range) = (self.explainer(), actions.near_miss_range());
        tries.by_binding.resize(bindings.len(), None);
        for ((index, binding), last) in (0..=u8::MAX).zip(bindings).zip(&mut tries.by_binding) {
            let pattern = &binding.pattern;
            if !pattern.spends || pattern.last.gesture == Gesture::Hold {
                continue;
            }
            let Some(attempt) = explainer.latest_attempt(index, range) else {
                continue;
            };
            // A chord's try goes on after its first press.
            let is_old = last.is_some_and(|(time, has_missed)| {
                time == attempt.first.time && (has_missed || attempt.fault.is_none())
            });
            if is_old || attempt.is_waiting {
                continue;
            }
            let why = explainer.judge(index, &attempt, actions);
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

impl Explainer<'_> {
    /// The action whose pattern came nearest to taking a `press` that was let go at `now` with no
    /// winner, and what it lacked. `None` if a pattern may yet begin with the press, if none ends in
    /// its button, or if it has counted as dropped.
    #[inline(never)]
    pub fn unmatched(
        &self,
        press: &Event,
        now: Time,
        actions: &impl Actions,
    ) -> Option<(Action, Why)> {
        let (button, mut nearest) = (press.controls(), None);
        for (index, binding) in (0..=u8::MAX).zip(self.bindings.all()) {
            let pattern = &binding.pattern;
            let is_recent = pattern.reach >= Some(now.saturating_sub(press.time));
            let mut earlier = pattern.variants[0].steps.iter().rev().skip(1);
            if earlier
                .any(|it| it.controls & button != 0 && (is_recent || it.gesture != Gesture::Press))
            {
                return None;
            } else if pattern.last.controls & button == 0 {
                continue;
            }
            let attempt = self.latest_attempt(index, actions.near_miss_range())?;
            let why = self.judge(index, &attempt, actions);
            let distance = match why.cause {
                Cause::Off if pattern.last.gesture == Gesture::Hold => (0, 0),
                Cause::Late | Cause::Short | Cause::Slow => (1, why.by),
                Cause::Interrupted => (2, 0),
                Cause::Missing => (3, pattern.length.into()),
                _ => return None,
            };
            if nearest.is_none_or(|(least, _)| distance < least) {
                nearest = Some((distance, (binding.action, why)));
            }
        }
        nearest.map(|it| it.1)
    }
}
