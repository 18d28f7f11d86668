//! One instant of reading: the holds that fall due, the sample's events, and then what has waited
//! long enough.

use super::Actions;
use super::bindings::{Binding, BindingSet, Bindings, Ending};
use super::controls::{BUTTONS, bits};
use super::events::{Event, Kind, Origin, PastEvent, Start};
use super::explain::Explainer;
use super::matching::{Search, Terms};
use super::presses::Upcoming;
use super::sample::Pad;
use super::state::State;
use super::wins::Win;
use super::{ControlsConfig, Direction, InputSample, Owner};
use crate::{Tags, Time};
use std::cmp::{Ordering, Reverse};

pub(super) struct Instant<'a, O> {
    pub bindings: &'a Bindings,
    pub config: &'a ControlsConfig,
    pub state: &'a mut State,
    pub owner: &'a mut O,
    /// On the player's clock.
    pub now: Time,
}

/// Of the bindings that match at one event, the one with the greatest rank wins.
pub(super) fn rank(bindings: &Bindings, index: u8, actions: &impl Actions) -> impl Ord {
    let Binding {
        action, pattern, ..
    } = bindings.get(index);
    (pattern.strength, actions.priority(*action), Reverse(index))
}

impl<O: Owner> Instant<'_, O> {
    /// The instant on the game's clock.
    pub fn at(&self) -> Time {
        self.state.game_time(self.now)
    }

    /// Reads `sample`. `fed_at` is the time of the feed that this instant is part of, which is
    /// later if it was skipped.
    pub fn read(&mut self, mut sample: InputSample, fed_at: Time) {
        self.decide_holds(fed_at);
        let state = &mut *self.state;
        let (before, is_baseline) = (state.pad, state.read_until.is_none());
        let was_down = if is_baseline {
            sample.down & !sample.pressed
        } else {
            before.sample.down
        };
        if self.config.debounce > 0 || state.debouncer.bouncing != 0 {
            sample = state
                .debouncer
                .filter(sample, was_down, self.now, self.config.debounce);
        }
        let pad = before.after(&sample, state.debouncer.bouncing, self.config);
        state.pad = pad;
        let has_moved = pad.direction != before.direction || pad.relative() != before.relative();
        if is_baseline || has_moved || (sample.down ^ was_down | sample.pressed) & BUTTONS != 0 {
            state.suspended = 0;
            let event = Event {
                time: self.now,
                sample: state.count_sample(self.now),
                direction: pad.direction,
                facing_left: sample.facing_left,
                ..Event::default()
            };
            let at = self.at();
            let start = Start {
                at,
                tags: self.owner.actions().dropping_since(at),
            };
            let has_bindings = !self.bindings.all().is_empty();
            if is_baseline || !has_bindings {
                let before = if is_baseline {
                    Direction::NEUTRAL
                } else {
                    before.relative()
                };
                self.state.log.turn(before, event, start);
            } else if has_moved {
                self.turn(&before, sample.pressed, event, start);
            }
            if has_bindings {
                self.read_buttons(event, start, was_down & BUTTONS, sample.pressed & BUTTONS);
            }
        }
        self.decide_overdue();
        self.state.read_until = Some(self.now);
        self.decide_presses(Upcoming::LaterSample);
        self.hand_over_due();
    }

    fn read_buttons(&mut self, event: Event, start: Start, was_down: u32, pressed: u32) {
        let of = |kind, down| Event {
            kind,
            down,
            ..event
        };
        // The pad's own buttons follow the events, and so say which are down at each.
        let all = &mut self.state.pad.sample.down;
        let down = std::mem::replace(all, *all & !BUTTONS | was_down) & BUTTONS;
        self.release(of(Kind::Release, was_down), was_down & (!down | pressed));
        let presses = down & !was_down | pressed;
        if presses == 0 {
            return;
        }
        let log = &mut self.state.log;
        for button in bits(presses) {
            let press = Event {
                button: button as u8,
                ..of(Kind::Press, down | pressed)
            };
            (*log.first_mut(button), log.starts[button]) = (press, start);
            log.recent.push(PastEvent {
                event: press,
                ..PastEvent::default()
            });
        }
        log.held |= presses;
        self.state.pad.sample.down |= presses;
        self.state.undecided |= presses;
        self.state.joined &= !presses;
        self.decide_presses(Upcoming::Anything);
        self.release(of(Kind::LateRelease, down | pressed), pressed & !down);
    }

    /// Leaves the direction of the pad `before`, and enters that of `event`.
    fn turn(&mut self, before: &Pad, pressed: u32, event: Event, start: Start) {
        let new = event.direction.controls() & !before.direction.controls();
        let origin = if event.direction == before.direction {
            Origin::Turned
        } else if event.relative() == before.relative() {
            Origin::Followed
        } else {
            Origin::Moved
        };
        let has_returned =
            origin == Origin::Moved && new != 0 && new & (!before.shown | pressed) == 0;
        let enter = Event {
            origin: if has_returned {
                Origin::Returned
            } else {
                origin
            },
            ..event
        };
        let log = &mut self.state.log;
        log.recent.push(PastEvent {
            event: Event {
                kind: Kind::Leave,
                origin,
                direction: before.direction,
                facing_left: before.sample.facing_left,
                ..event
            },
            firsts: log.axes,
        });
        log.turn(before.relative(), enter, start);
        log.recent.push(PastEvent {
            event: enter,
            ..PastEvent::default()
        });
        // The player has done nothing, so nothing ends here.
        if origin == Origin::Turned {
            return;
        }
        self.let_go(before.direction.held() & !enter.direction.controls());
        let ending = self.bindings.ending_on(Ending::Enter(enter.direction));
        let fitting = self
            .bindings
            .whose_patterns(ending, |binding| self.fits(binding, &enter, 0));
        if fitting.is_empty() {
            return;
        }
        let all = self.that_are_on(fitting, &enter);
        if let Some(binding) = self.best(all) {
            self.state.log.set_winner(enter.order(), Some(binding));
            self.win(Win {
                holding: enter.direction.held(),
                ..self.win_at(binding, all, &enter)
            });
        } else if let Some(binding) = self.best(fitting) {
            self.lose(self.win_at(binding, fitting, &enter));
        }
    }

    /// Releases `buttons` together. Those with the best match are decided first.
    fn release(&mut self, event: Event, buttons: u32) {
        if buttons == 0 {
            return;
        }
        self.decide_presses(Upcoming::EndOf(buttons));
        self.let_go(buttons);
        self.state.pad.sample.down &= !buttons;
        let mut open = buttons & self.state.log.held;
        for button in bits(open) {
            let entry = self.state.log.release(event, button);
            self.state.log.recent.push(entry);
        }
        while let Some((binding, taken)) = self.best_of(open, |button| {
            self.best(self.releasing(event, button, false))
        }) {
            open &= !taken;
            let mut all = BindingSet::default();
            bits(taken).for_each(|button| all.extend(self.releasing(event, button, false)));
            let log = &mut self.state.log;
            let mut entry = log.release(event, taken.trailing_zeros() as usize);
            for button in bits(taken) {
                let other = log.release(event, button);
                log.set_winner(other.event.order(), Some(binding));
                if other.firsts[0].time < entry.firsts[0].time {
                    entry = other;
                }
            }
            let first = self.bindings.get(binding).pattern.last.ending_on(&entry, 0);
            self.win(Win {
                began: self.state.start_of(first.unwrap_or(&entry.event)).at,
                buttons: taken,
                held_for: event.time.saturating_sub(entry.firsts[0].time),
                ..self.win_at(binding, all, &entry.event)
            });
        }
        for button in bits(open) {
            let press = *self.state.log.first(button);
            if self.may_be_off(&press)
                && let off = self.releasing(event, button, true)
                && let Some(binding) = self.best(off)
            {
                self.lose(self.win_at(binding, off, &press));
            }
        }
        // Until here their presses stayed where a winner spends them.
        self.state.log.held &= !buttons;
        for button in bits(open & !self.state.joined) {
            let (bindings, state) = (self.bindings, &*self.state);
            let (press, explainer) = (state.log.first(button), Explainer { bindings, state });
            if press.is_unused()
                && let Some((action, why)) =
                    explainer.unmatched(press, self.now, self.owner.actions())
            {
                self.owner
                    .unmatched(action, state.log.starts[button].at, why);
            }
        }
    }

    /// The bindings that fit this release of `button`, and are on or else `off`.
    fn releasing(&self, event: Event, button: usize, off: bool) -> BindingSet {
        let ending = self.bindings.ending_on(Ending::Release(button));
        if ending.is_empty() {
            return ending;
        }
        let entry = self.state.log.release(event, button);
        self.those(ending, |binding| {
            let first = binding.pattern.last.ending_on(&entry, 0);
            first.is_some_and(|first| {
                self.fits(binding, first, entry.event.spent) && self.is_off(binding, first) == off
            })
        })
    }

    pub fn those(&self, set: BindingSet, test: impl Fn(&Binding) -> bool) -> BindingSet {
        set.filter(|&index| test(self.bindings.get(index)))
            .collect()
    }

    /// Whether `binding` is on and matches, given the `first` event of a last step whose own timing
    /// is right and whose events are `spent` so far.
    pub fn is_match(&self, binding: &Binding, first: &Event, spent: u16) -> bool {
        self.fits(binding, first, spent) && !self.is_off(binding, first)
    }

    /// The same whether or not it is on.
    pub fn fits(&self, binding: &Binding, first: &Event, spent: u16) -> bool {
        self.fits_despite(binding, first, spent, 0)
    }

    /// The same if events serve it even though they are spent as far as `own`.
    pub fn fits_despite(&self, binding: &Binding, first: &Event, spent: u16, own: u16) -> bool {
        let most = own.max(binding.pattern.length - 1);
        let search = Search::new(&self.state.log.recent, &binding.pattern, Terms::Exact(most));
        spent <= most && search.matches(first)
    }

    /// Those of `set` that are on, for a last step that begins with `first`.
    pub fn that_are_on(&self, set: BindingSet, first: &Event) -> BindingSet {
        match self.may_be_off(first) {
            true => self.those(set, |binding| !self.is_off(binding, first)),
            false => set,
        }
    }

    /// False if no binding is off for a last step that begins with `first`.
    pub fn may_be_off(&self, first: &Event) -> bool {
        let since = self.state.start_of(first).at;
        self.owner.actions().dropping_since(since) != Tags::NONE
    }

    pub fn is_off(&self, binding: &Binding, first: &Event) -> bool {
        self.state
            .tags_that_drop(binding, first, self.now, self.owner.actions())
            != Tags::NONE
    }

    /// The best of the winners that `buttons` have each alone, with all the buttons that have it.
    pub fn best_of(&self, buttons: u32, winner: impl Fn(usize) -> Option<u8>) -> Option<(u8, u32)> {
        let rank = |index| rank(self.bindings, index, self.owner.actions());
        let winners = bits(buttons).filter_map(|button| Some((winner(button)?, 1 << button)));
        winners.reduce(|best, other| match () {
            () if other.0 == best.0 => (best.0, best.1 | other.1),
            () if rank(other.0) > rank(best.0) => other,
            () => best,
        })
    }

    /// The winner of `set`.
    pub fn best(&self, set: BindingSet) -> Option<u8> {
        let (strength, actions) = (
            |index| self.bindings.get(index).pattern.strength,
            self.owner.actions(),
        );
        set.reduce(|best, other| match strength(other).cmp(&strength(best)) {
            Ordering::Less => best,
            Ordering::Equal
                if rank(self.bindings, other, actions) < rank(self.bindings, best, actions) =>
            {
                best
            }
            _ => other,
        })
    }
}
