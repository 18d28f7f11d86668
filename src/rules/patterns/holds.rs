//! Holds that end a pattern. No event decides them: each *falls due* when its time is reached.
//!
//! One that falls due while a tag drops its action, or while its button may be bouncing, is
//! *overdue*. It comes out as soon as that is over, if it is still held.

use super::Actions;
use super::Owner;
use super::bindings::{Binding, BindingSet, Bindings, Ending};
use super::controls::{BUTTONS, bits, mirror};
use super::events::Event;
use super::instant::Instant;
use super::pattern::Pattern;
use super::presses::Upcoming;
use super::state::State;
use super::wins::Win;
use crate::{Tags, Time};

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

impl State {
    /// The controls of the pattern's hold and the event that it stands at, if all are held.
    pub fn running_hold(&self, pattern: &Pattern) -> Option<(u32, Event)> {
        let as_meant = |it| {
            if self.pad.sample.facing_left {
                mirror(it)
            } else {
                it
            }
        };
        let held = as_meant(self.log.held);
        let controls = as_meant(pattern.last.pick(held, |it| self.log.first(it).order())?);
        let latest = self
            .log
            .firsts(controls)
            .max_by_key(|first| first.order())?;
        Some((controls, *latest))
    }

    /// Visits each running hold that is yet to fall due after `after`, with when it does.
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

    /// Tries the overdue holds again, unless they have been let go.
    pub fn decide_overdue(&mut self) {
        if self.state.overdue.is_empty() {
            return;
        }
        let mut due = BindingSet::default();
        for index in std::mem::take(&mut self.state.overdue) {
            let pattern = &self.bindings.get(index).pattern;
            if let Some((_, start)) = self.state.running_hold(pattern)
                && self.now.saturating_sub(start.time) >= pattern.last.time
            {
                due.insert(index);
            }
        }
        self.decide_due(due);
    }

    fn decide_due(&mut self, due: BindingSet) {
        let mut taken = 0;
        while let Some(index) =
            self.best(self.those(due, |binding| self.matching_hold(binding, taken).is_some()))
        {
            let binding = self.bindings.get(index);
            let (controls, _) = self
                .state
                .running_hold(&binding.pattern)
                .unwrap_or_default();
            // A held-back press goes first, and its winner may spend this hold.
            self.decide_presses(Upcoming::EndOf(controls & BUTTONS));
            let Some(start) = self.matching_hold(binding, taken) else {
                continue;
            };
            let all = self.those(due, |it| {
                self.matching_hold(it, taken | !controls).is_some()
            });
            taken |= controls;
            all.for_each(|index| self.state.overdue.remove(index));
            for control in bits(controls) {
                self.state.log.first_mut(control).holds_won |= binding.hold_bit;
            }
            self.win(Win {
                stamp: self.at(),
                direction: self.state.pad.direction,
                buttons: controls & BUTTONS,
                held_for: self.now.saturating_sub(start.time),
                holding: controls,
                ..self.win_at(index, all, &start)
            });
        }
        for index in due {
            let binding = self.bindings.get(index);
            if let Some((_, start)) = self.fitting_hold(binding, taken)
                && self.state.start_of(&start).tags
                    & self.owner.actions().dropped_by(binding.action)
                    == Tags::NONE
            {
                self.state.overdue.insert(index);
            }
        }
    }

    /// The event that a due hold stands at, if it matches and has none of the controls `taken`.
    fn matching_hold(&self, binding: &Binding, taken: u32) -> Option<Event> {
        let (controls, start) = self.fitting_hold(binding, taken)?;
        let may_be_up = controls & self.state.debouncer.bouncing != 0;
        (!may_be_up && !self.is_off(binding, &start)).then_some(start)
    }

    /// The same whether or not it must wait, with its controls.
    fn fitting_hold(&self, binding: &Binding, taken: u32) -> Option<(u32, Event)> {
        let (controls, start) = self.state.running_hold(&binding.pattern)?;
        let spent = self
            .state
            .log
            .firsts(controls)
            .map(|first| first.spent)
            .max()?;
        (controls & taken == 0 && self.fits(binding, &start, spent)).then_some((controls, start))
    }
}
