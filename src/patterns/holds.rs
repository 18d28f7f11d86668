//! Holds that end a pattern. No event decides them: each *falls due* when its time is reached.

use super::Owner;
use super::bindings::{Binding, BindingSet, Bindings, Ending};
use super::controls::{BUTTONS, bits};
use super::events::Event;
use super::instant::Instant;
use super::matching::Anchor;
use super::pattern::Pattern;
use super::presses::Upcoming;
use super::state::State;
use super::wins::Win;
use crate::Time;

impl Pattern {
    /// When its hold from `start` next falls due after `after`. Of the repeats up to `fed_at`, only
    /// the last counts.
    fn next_due(&self, start: Time, after: Time, fed_at: Time) -> Option<Time> {
        let first = start.checked_add(self.last.time)?;
        if first > after {
            return Some(first);
        }
        let repeat = self.options.repeat;
        let latest = fed_at - fed_at.abs_diff(first).checked_rem(repeat as u64)? as Time;
        if latest > after {
            Some(latest)
        } else {
            latest.checked_add(repeat)
        }
    }
}

/// The event that a hold stands at, which is the `latest` first event of its controls. A direction
/// is read in the facing of the moment.
pub(super) fn start_of_hold(pattern: &Pattern, latest: &Event, facing_left: bool) -> Event {
    let is_direction = pattern.last.controls > BUTTONS;
    Event {
        facing_left: if is_direction {
            facing_left
        } else {
            latest.facing_left
        },
        ..*latest
    }
}

impl State {
    /// The controls of the pattern's hold and the event that it stands at, if all are held.
    fn running_hold(&self, pattern: &Pattern) -> Option<(u32, Event)> {
        let facing_left = self.pad.sample.facing_left;
        let controls = Some(pattern.last_controls(facing_left))
            .filter(|controls| controls & !self.log.held == 0)?;
        let latest = self
            .log
            .firsts(controls)
            .max_by_key(|first| first.order())?;
        Some((controls, start_of_hold(pattern, latest, facing_left)))
    }

    /// Visits each running hold that is yet to fall due after `after`, with when it does.
    #[inline]
    pub fn for_due_holds(
        &self,
        bindings: &Bindings,
        after: Time,
        fed_at: Time,
        mut visit: impl FnMut(u8, Time),
    ) {
        for control in bits(self.log.held & bindings.hold_controls) {
            for index in bindings.ending_on(Ending::Hold(control)) {
                let pattern = &bindings.get(index).pattern;
                if let Some((_, start)) = self.running_hold(pattern)
                    && let Some(time) = pattern.next_due(start.time, after, fed_at)
                {
                    visit(index, time);
                }
            }
        }
    }
}

impl<O: Owner> Instant<'_, O> {
    /// Lets the holds that fall due now win, the best first, and one for each control.
    #[inline]
    pub fn decide_holds(&mut self, fed_at: Time) {
        let Some(after) = self.state.read_until else {
            return;
        };
        let (mut due, mut any) = (BindingSet::default(), false);
        self.state
            .for_due_holds(self.bindings, after, fed_at, |index, time| {
                any |= time == self.now && due.insert(index);
            });
        if any {
            self.decide_due(due);
        }
    }

    fn decide_due(&mut self, due: BindingSet) {
        let mut taken = 0;
        while let Some(index) =
            self.best(due, |binding| self.matching_hold(binding, taken).is_some())
        {
            let binding = self.bindings.get(index);
            let controls = binding
                .pattern
                .last_controls(self.state.pad.sample.facing_left);
            // A held-back press goes first, and its winner may spend this hold.
            self.decide_presses(Upcoming::EndOf(controls & BUTTONS));
            let Some(start) = self.matching_hold(binding, taken) else {
                continue;
            };
            taken |= controls;
            for control in bits(controls) {
                self.state.log.first_mut(control).holds_won |= binding.hold_bit;
            }
            self.win(Win {
                stamp: self.now,
                direction: self.state.pad.direction,
                buttons: controls & BUTTONS,
                held_for: self.now.saturating_sub(start.time),
                holding: controls,
                ..Win::at(index, &start)
            });
        }
    }

    /// The event that a due hold stands at, if it matches and has none of the controls `taken`.
    fn matching_hold(&self, binding: &Binding, taken: u32) -> Option<Event> {
        let (controls, start) = self.state.running_hold(&binding.pattern)?;
        let spent = self
            .state
            .log
            .firsts(controls)
            .map(|first| first.spent)
            .max()?;
        (controls & taken == 0 && self.is_match(binding, Anchor::at(&start), spent))
            .then_some(start)
    }
}
