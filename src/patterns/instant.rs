//! One instant of reading: the holds that fall due, the sample's events, and then what has waited
//! long enough.

use super::Owner;
use super::bindings::{Binding, Bindings, Ending};
use super::controls::{BUTTONS, bits};
use super::events::{Entry, Event, Kind};
use super::matching::{Anchor, Search, Terms};
use super::presses::Upcoming;
use super::sample::Pad;
use super::state::State;
use super::wins::Win;
use crate::Time;
use std::cmp::Reverse;

pub(super) struct Instant<'a, O> {
    pub bindings: &'a Bindings,
    pub state: &'a mut State,
    pub owner: &'a mut O,
    pub now: Time,
}

/// Of the bindings that match at one event, the one with the greatest rank wins.
pub(super) fn rank(bindings: &Bindings, index: u8, owner: &impl Owner) -> impl Ord {
    let Binding {
        action, pattern, ..
    } = bindings.get(index);
    (
        pattern.width,
        pattern.length,
        owner.priority(*action),
        Reverse(index),
    )
}

impl<O: Owner> Instant<'_, O> {
    /// Goes from the state's pad to `pad`. `fed_at` is the time of the feed that this instant is
    /// part of, which is later if it was skipped.
    pub fn read(&mut self, pad: Pad, pressed: u32, fed_at: Time) {
        self.decide_holds(fed_at);
        let before = self.state.pad;
        let is_baseline = self.state.read_until.is_none();
        self.state.pad = pad;
        let event = Event {
            time: self.now,
            direction: pad.direction,
            facing_left: pad.sample.facing_left,
            ..Event::default()
        };
        if is_baseline || self.bindings.all().is_empty() {
            self.state.log.turn(event);
        } else if pad.direction != before.direction {
            self.turn(
                Event {
                    direction: before.direction,
                    ..event
                },
                event,
            );
        }
        if !self.bindings.all().is_empty() {
            let (down, pressed) = (pad.sample.down & BUTTONS, pressed & BUTTONS);
            let was_down = if is_baseline {
                down & !pressed
            } else {
                before.sample.down & BUTTONS
            };
            self.read_buttons(event, was_down, down, pressed);
        }
        self.state.read_until = Some(self.now);
        self.decide_presses(Upcoming::LaterSample);
        self.hand_over_due();
    }

    fn read_buttons(&mut self, event: Event, was_down: u32, down: u32, pressed: u32) {
        let of = |kind, down, button: usize| Event {
            kind,
            down,
            button: button as u8,
            ..event
        };
        // The pad's own buttons follow the events one by one, and so say which are down at each.
        let keys = self.state.pad.sample.down & !BUTTONS;
        self.state.pad.sample.down = keys | was_down;
        for button in bits(was_down & (!down | pressed)) {
            self.release(of(Kind::Release, was_down, button));
        }
        let presses = down & !was_down | pressed;
        if presses == 0 {
            return;
        }
        for button in bits(presses) {
            let press = of(Kind::Press, down | pressed, button);
            *self.state.log.first_mut(button) = press;
            self.state.log.recent.push(Entry {
                event: press,
                ..Entry::default()
            });
        }
        self.state.pad.sample.down |= presses;
        self.state.log.held |= presses;
        self.state.undecided |= presses;
        self.decide_presses(Upcoming::Anything);
        for button in bits(pressed & !down) {
            self.release(of(Kind::LateRelease, down | pressed, button));
        }
    }

    fn turn(&mut self, leave: Event, enter: Event) {
        let log = &mut self.state.log;
        log.recent.push(Entry {
            event: Event {
                kind: Kind::Leave,
                ..leave
            },
            firsts: log.axes,
        });
        log.turn(enter);
        self.let_go(leave.direction.held() & !enter.direction.controls());
        self.decide(
            Entry {
                event: enter,
                ..Entry::default()
            },
            Ending::Enter(enter.direction),
        );
    }

    fn release(&mut self, event: Event) {
        let (button, bit) = (usize::from(event.button), event.controls());
        self.decide_presses(Upcoming::EndOf(bit));
        self.let_go(bit);
        self.state.pad.sample.down &= !bit;
        let log = &mut self.state.log;
        if log.held & bit != 0 {
            log.held &= !bit;
            let press = *log.first(button);
            let event = Event {
                spent: press.spent,
                ..event
            };
            self.decide(
                Entry {
                    event,
                    firsts: [press, Event::default()],
                },
                Ending::Release(button),
            );
        }
    }

    /// Logs an event that is never held back, and lets the best match at it win.
    fn decide(&mut self, entry: Entry, ending: Ending) {
        self.state.log.recent.push(entry);
        let event = &entry.event;
        let winner = self.best(self.bindings.ending_on(ending), |binding| {
            let last = binding.pattern.last.ending_on(&entry, 0);
            last.is_some_and(|last| self.is_match(binding, last, event.spent))
        });
        let Some(binding) = winner else { return };
        let mut win = Win::at(binding, event);
        if event.is_release() {
            let last = self.bindings.get(binding).pattern.last.ending_on(&entry, 0);
            win.began = last.map_or(event.time, |last| last.first.time);
            (win.buttons, win.held_for) = (
                event.controls(),
                event.time.saturating_sub(entry.firsts[0].time),
            );
        } else {
            win.holding = event.direction.held();
        }
        self.state.log.set_winner(win.last, Some(binding));
        self.win(win);
    }

    /// Whether `binding` is on and matches, given a last step whose own timing is right and whose
    /// events are `spent` so far.
    #[inline]
    pub fn is_match(&self, binding: &Binding, last: Anchor, spent: u16) -> bool {
        let search = Search {
            recent: &self.state.log.recent,
            pattern: &binding.pattern,
            terms: Terms::Exact,
        };
        spent < binding.pattern.length
            && search.matches(last)
            && !self.owner.is_off(binding.action, last.first.time)
    }

    /// The winner among the `candidates` that match.
    #[inline]
    pub fn best(
        &self,
        candidates: impl Iterator<Item = u8>,
        matches: impl Fn(&Binding) -> bool,
    ) -> Option<u8> {
        let rank = |index| rank(self.bindings, index, self.owner);
        let mut best = None;
        for index in candidates {
            if best.is_none_or(|best| rank(index) > rank(best)) && matches(self.bindings.get(index))
            {
                best = Some(index);
            }
        }
        best
    }
}
