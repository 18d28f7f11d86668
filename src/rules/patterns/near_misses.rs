//! Finds the patterns that nearly came out: for a press that did nothing, and for the review of a
//! capture.

use super::controls::{BUTTONS, DIRECTIONS, bits};
use super::events::{Event, Order};
use super::explain::Explainer;
use super::pattern::Gesture;
use super::source::text_of;
use super::{Actions, Binding, Owner, PatternReader};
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
    /// Tells `owner` of the presses that have done nothing so far, as the game cancels all input.
    pub fn report_forgotten(&self, owner: &mut impl Owner) {
        let (log, why) = (&self.state.log, Why::new(Cause::Cancelled));
        for win in &self.state.waiting_wins {
            owner.unmatched(self.bindings.get(win.binding).action, win.began, why);
        }
        for button in bits(log.held & BUTTONS & !self.state.joined) {
            let ending = self
                .bindings
                .all()
                .iter()
                .filter(|it| it.pattern.last.controls >> button & 1 != 0);
            let simplest = ending.min_by_key(|it| it.pattern.strength);
            // One that a tag has dropped is a loss already.
            let is_on = |it: &&Binding| {
                !log.starts[button]
                    .tags
                    .intersects(owner.actions().dropped_by(it.action))
            };
            if let Some(binding) = simplest
                .filter(is_on)
                .filter(|_| log.first(button).is_unused())
            {
                owner.unmatched(binding.action, log.starts[button].at, why);
            }
        }
    }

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
        let before = std::mem::replace(&mut tries.input, input);
        if before == input {
            return;
        }
        let events = log.recent.entries().iter().map(|entry| &entry.event);
        let new = events.take_while(|event| Some(event.order()) > before.0);
        let changed = new.fold(before.1 ^ input.1 | before.2 ^ input.2, |all, it| {
            all | it.controls()
        });
        let (explainer, range) = (self.explainer(), actions.near_miss_range());
        tries.by_binding.resize(bindings.len(), None);
        for ((index, binding), last) in (0..=u8::MAX).zip(bindings).zip(&mut tries.by_binding) {
            let pattern = &binding.pattern;
            let controls = match pattern.last.gesture {
                Gesture::Hold => 0,
                Gesture::Enter | Gesture::LetGo => DIRECTIONS,
                _ => pattern.last.controls,
            };
            if !pattern.spends || controls & changed == 0 {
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
