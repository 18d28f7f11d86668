//! Why a binding did or did not win at the latest event that could be its last step.
//!
//! It asks the same search that decides, with one rule at a time loosened.

use super::bindings::Bindings;
use super::controls::{bits, mask_of, mirror};
use super::events::{Event, Kind, Origin};
use super::instant::rank;
use super::matching::{Search, Slack, Terms};
use super::pattern::{Gesture, Pattern, Step};
use super::state::State;
use super::{Actions, PatternReader};
use crate::error::Error;
use crate::{Action, Cause, Result, Tags, Time, Why};
use std::cmp::Reverse;

/// The latest try at a binding's last step.
pub(super) struct Attempt {
    pub first: Event,
    /// When it ended, or else the latest instant.
    end: Time,
    /// The binding that won with it.
    pub winner: Option<u8>,
    pub is_waiting: bool,
    /// What is wrong with the step itself, and by how much.
    pub fault: Option<(Cause, Time)>,
    /// One button of a chord was let go before the last was pressed.
    is_broken: bool,
}

impl Attempt {
    fn at(event: &Event) -> Self {
        Self {
            first: *event,
            end: event.time,
            winner: event.winner,
            is_waiting: false,
            fault: None,
            is_broken: false,
        }
    }
}

/// What the reader knows of the input so far.
pub(super) struct Explainer<'a> {
    pub bindings: &'a Bindings,
    pub state: &'a State,
}

impl PatternReader {
    pub(super) fn explainer(&self) -> Explainer<'_> {
        let (bindings, state) = (&self.bindings, &self.state);
        Explainer { bindings, state }
    }

    /// About the binding of `action` that has `number` of that action's bindings before it.
    pub fn explain(
        &self,
        action: Action,
        number: usize,
        actions: &impl Actions,
    ) -> Result<Option<Why>> {
        let all = (0..=u8::MAX).zip(self.bindings.all());
        let found = all
            .filter(|(_, binding)| binding.action == action)
            .nth(number);
        let (index, _) = found.ok_or(Error::Argument(
            "index is not below the number of the action's patterns",
        ))?;
        let explainer = self.explainer();
        let attempt = explainer.latest_attempt(index, actions.near_miss_range());
        Ok(attempt.map(|attempt| explainer.judge(index, &attempt, actions)))
    }
}

impl Explainer<'_> {
    pub fn latest_attempt(&self, index: u8, range: Time) -> Option<Attempt> {
        let pattern = &self.bindings.get(index).pattern;
        match pattern.last.gesture {
            Gesture::Enter | Gesture::LetGo => self.latest_direction(index, pattern),
            Gesture::Press => self.latest_press(pattern),
            Gesture::Chord => self.latest_chord(pattern, range),
            Gesture::Hold => self.latest_hold(index, pattern),
            _ => self.latest_release(pattern),
        }
    }

    pub fn judge(&self, index: u8, attempt: &Attempt, actions: &impl Actions) -> Why {
        let (binding, range) = (self.bindings.get(index), actions.near_miss_range());
        let last_step = binding.pattern.step_count() - 1;
        let at_last_step = |cause| why(cause, last_step, 0);
        let tags = self
            .state
            .tags_that_drop(binding, &attempt.first, attempt.end, actions);
        let is_off = tags != Tags::NONE;
        let has_won = attempt.winner == Some(index);
        let is_pending = has_won
            && self
                .state
                .waiting_wins
                .iter()
                .any(|win| win.binding == index);
        let is_overdue = self.state.overdue.has(index);
        if attempt.is_waiting || (is_pending || is_overdue) && !is_off {
            return at_last_step(Cause::Waiting);
        } else if has_won && !is_pending {
            return at_last_step(Cause::Matched);
        } else if let Some((cause, by)) = attempt.fault {
            return why(cause, last_step, by);
        }

        if let Some(miss) = self.find_miss(&binding.pattern, &attempt.first, range) {
            return miss;
        }
        let rank = |index| rank(self.bindings, index, actions);
        match attempt.winner.filter(|&winner| rank(winner) > rank(index)) {
            _ if is_off => Why {
                tags,
                ..at_last_step(Cause::Off)
            },
            Some(winner) => {
                let action = self.bindings.get(winner).action;
                Why {
                    other_action: Some(action),
                    ..why(Cause::Outranked, last_step, action.0.into())
                }
            }
            None if attempt.is_broken => at_last_step(Cause::Interrupted),
            None => at_last_step(Cause::Spent),
        }
    }

    /// Why the steps do not fit, unless they do.
    fn find_miss(&self, pattern: &Pattern, last: &Event, range: Time) -> Option<Why> {
        let search = |slack| Search::new(&self.state.log.recent, pattern, Terms::Loose(slack));
        if search(None).matches(last) {
            return None;
        }
        let fits = |cause, by, from_step| {
            search(Some(Slack {
                cause,
                by,
                from_step,
            }))
            .matches(last)
        };
        let least = |cause| Some((cause, least_that(range, |by| fits(cause, by, 0))?));
        let nearest = [Cause::Late, Cause::Short, Cause::Slow]
            .into_iter()
            .filter_map(least)
            .min_by_key(|found| found.1);
        let interrupted = || fits(Cause::Interrupted, 1, 0).then_some((Cause::Interrupted, 1));
        if let Some((cause, by)) = nearest.or_else(interrupted) {
            // The worst step is one that cannot do with less.
            let step = (0..pattern.step_count()).rfind(|&step| fits(cause, by, step))?;
            return Some(why(
                cause,
                step,
                if cause == Cause::Interrupted { 0 } else { by },
            ));
        }
        let step = search(None).missing_step(last)?;
        Some(why(Cause::Missing, step, 0))
    }

    fn latest_direction(&self, index: u8, pattern: &Pattern) -> Option<Attempt> {
        let could_end = |event: &&Event| {
            let mut variants = pattern.variants.iter();
            let is_last =
                variants.any(|variant| variant.last().directions.contains(event.relative()));
            let is_last = is_last
                && (pattern.last.controls == 0 || !event.relative().has(pattern.last.controls));
            event.winner == Some(index) || is_last && event.origin != Origin::Turned
        };
        let events = self
            .state
            .log
            .recent
            .entries()
            .iter()
            .map(|entry| &entry.event);
        events
            .filter(|event| event.kind == Kind::Enter)
            .find(could_end)
            .map(Attempt::at)
    }

    fn latest_release(&self, pattern: &Pattern) -> Option<Attempt> {
        let last = &pattern.last;
        let mut entries = self.state.log.recent.entries().iter();
        let entry = entries.find(|entry| {
            entry.event.is_release() && entry.event.controls() & last.controls != 0
        })?;
        let held_for = entry.event.time.saturating_sub(entry.firsts[0].time);
        let attempt = Attempt::at(&entry.event);
        Some(match last.ending_on(entry, 0) {
            Some(&first) => Attempt { first, ..attempt },
            None if last.gesture == Gesture::Tap => Attempt {
                fault: Some((Cause::Late, held_for - last.time + 1)),
                ..attempt
            },
            None => Attempt {
                fault: Some((Cause::Short, last.time.saturating_sub(held_for))),
                ..attempt
            },
        })
    }

    /// The latest time that each of `controls` was held: its first event, and when it was let go.
    fn spans(&self, controls: u32) -> impl Iterator<Item = (&Event, Option<Time>)> {
        bits(controls).filter_map(|control| self.state.log.latest_span(control))
    }

    /// The controls of a chord or a hold. Of a group, they are those that were held last.
    fn latest_controls(&self, step: &Step) -> u32 {
        let span = |control| self.state.log.latest_span(control);
        let age = |control| span(control).map(|(first, end)| (end.map(Reverse), first.order()));
        let picked = step.pick(mask_of(step.controls, |it| span(it).is_some()), age);
        picked.unwrap_or(step.controls)
    }

    fn latest_first(&self, controls: u32) -> Option<&Event> {
        self.spans(controls)
            .map(|span| span.0)
            .max_by_key(|first| first.order())
    }

    /// When the first of `controls` was let go, and whether any of them was never held.
    fn end_of(&self, controls: u32) -> (Option<Time>, bool) {
        let is_incomplete = self.spans(controls).count() < controls.count_ones() as usize;
        (
            self.spans(controls).filter_map(|span| span.1).min(),
            is_incomplete,
        )
    }

    fn latest_press(&self, pattern: &Pattern) -> Option<Attempt> {
        let press = self.latest_first(pattern.last.controls)?;
        Some(Attempt {
            is_waiting: self.state.undecided & press.controls() != 0,
            ..Attempt::at(press)
        })
    }

    fn latest_chord(&self, pattern: &Pattern, range: Time) -> Option<Attempt> {
        let (chord, latest) = (&pattern.last, self.latest_press(pattern)?);
        let controls = self.latest_controls(chord);
        let first = self
            .spans(controls)
            .map(|span| span.0)
            .min_by_key(|first| first.order())?;
        let (ended, is_incomplete) = self.end_of(controls);
        let is_broken = ended.is_some_and(|ended| ended <= latest.first.time);
        let fault = match latest.first.time.saturating_sub(first.time) - chord.time {
            late_by if is_incomplete || is_broken && late_by > range => Some((Cause::Missing, 0)),
            late_by => (late_by > 0).then_some((Cause::Late, late_by)),
        };
        Some(Attempt {
            winner: latest
                .winner
                .or(first.winner.filter(|_| fault.is_none() && !is_broken)),
            is_waiting: latest.is_waiting,
            fault,
            is_broken,
            ..Attempt::at(first)
        })
    }

    fn latest_hold(&self, index: u8, pattern: &Pattern) -> Option<Attempt> {
        let controls = match self.latest_controls(&pattern.last) {
            controls if self.state.pad.sample.facing_left => mirror(controls),
            controls => controls,
        };
        let start = *self.latest_first(controls)?;
        let (ended, is_incomplete) = self.end_of(controls);
        let end = ended.or(self.state.read_until)?;
        let held_for = end.saturating_sub(start.time);
        let fault = match pattern.last.time.saturating_sub(held_for) {
            _ if is_incomplete || held_for < 0 => Some((Cause::Missing, 0)),
            short_by => (short_by > 0).then_some((Cause::Short, short_by)),
        };
        // Only a hold that fell due with this one competed with it.
        let winners = (0..=u8::MAX).zip(self.bindings.all()).filter(|(_, other)| {
            start.holds_won & other.hold_bit != 0 && other.pattern.last.time == pattern.last.time
        });
        let winner = winners
            .map(|winner| winner.0)
            .max_by_key(|&winner| winner == index);
        Some(Attempt {
            winner: winner.filter(|_| fault.is_none()),
            fault,
            end,
            ..Attempt::at(&start)
        })
    }
}

fn why(cause: Cause, step: usize, by: Time) -> Why {
    Why {
        step: step as u32 + 1,
        by,
        ..Why::new(cause)
    }
}

/// The least amount from 1 to `most` that `is_enough`, by bisection.
fn least_that(most: Time, is_enough: impl Fn(Time) -> bool) -> Option<Time> {
    let (mut too_little, mut enough) = (0, Some(most).filter(|&most| most > 0 && is_enough(most))?);
    while enough - too_little > 1 {
        let middle = too_little.midpoint(enough);
        *(if is_enough(middle) {
            &mut enough
        } else {
            &mut too_little
        }) = middle;
    }
    Some(enough)
}
