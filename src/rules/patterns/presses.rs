//! Decides presses, and holds back those that may yet become part of a chord.
//!
//! A press is *undecided* from its event until a match has taken it or none can. Most are decided
//! within their own sample. One that has a match never passes an older one that has.

use super::bindings::{BindingSet, Bindings, Ending};
use super::chords::Chorded;
use super::controls::{BUTTONS, bits, mask_of};
use super::events::Event;
use super::instant::Instant;
use super::pattern::Gesture;
use super::state::State;
use super::wins::Win;
use super::{ChordMode, Owner};
use crate::Time;

/// What comes after the presses are looked at.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Upcoming {
    /// More of the same sample.
    Anything,
    /// A release, or a due hold, of these controls.
    EndOf(u32),
    LaterSample,
}

/// What some presses would give if they were decided now.
#[derive(Default)]
struct Pick {
    /// The binding that takes them, if any does.
    index: Option<u8>,
    /// All that match on any of them that is undecided.
    all: BindingSet,
    buttons: u32,
    is_chord: bool,
}

impl State {
    /// The next instant after `after` at which a chord's time runs out for an undecided press.
    pub fn next_chord_end(&self, bindings: &Bindings, after: Time) -> Option<Time> {
        if self.undecided == 0 {
            return None;
        }
        let ends = bits(self.undecided).flat_map(|button| {
            let chords = bindings.ending_on(Ending::Chord(button));
            let time = self.log.first(button).time;
            chords.map(move |index| time.saturating_add(bindings.get(index).pattern.last.time))
        });
        ends.filter(|&end| end > after).min()
    }

    /// The first and the last press of `buttons`, which are held, and how far they are spent.
    pub fn presses(&self, buttons: u32) -> (&Event, &Event, u16) {
        let mut presses = self.log.firsts(buttons);
        let one = presses.next().expect("there is a button");
        presses.fold((one, one, one.spent), |(first, last, spent), press| {
            let first = if press.order() < first.order() {
                press
            } else {
                first
            };
            let last = if press.order() > last.order() {
                press
            } else {
                last
            };
            (first, last, spent.max(press.spent))
        })
    }
}

impl<O: Owner> Instant<'_, O> {
    /// Decides every undecided press that need not wait.
    pub fn decide_presses(&mut self, upcoming: Upcoming) {
        // Each decision can take a press that an older one was waiting with, so all are looked at
        // again.
        while self.state.undecided != 0 && self.decide_one(upcoming) {}
    }

    /// Decides the oldest press that need not wait, if there is one. Of presses that came together,
    /// those with the best match go first.
    fn decide_one(&mut self, upcoming: Upcoming) -> bool {
        let undecided = self.state.undecided;
        // One that is alone need not be matched while it waits.
        if let button = undecided.trailing_zeros() as usize
            && undecided.is_power_of_two()
            && !matches!(upcoming, Upcoming::EndOf(_))
            && self.chorded_for(button).is_none()
            && self.awaits_chord(button, undecided, upcoming)
        {
            return false;
        }
        // Those that are held back and have a match are `ahead` of the later ones.
        let (mut free, mut ahead) = (undecided, 0);
        while free != 0 {
            let (log, oldest) = (&self.state.log, self.state.presses(free).0.place());
            let older = mask_of(ahead, |button| log.first(button).place() < oldest);
            let together = mask_of(free, |button| log.first(button).place() == oldest);
            let Pick {
                index,
                all,
                buttons,
                is_chord,
            } = self.pick(together, free);
            let chorded = self.chorded_for(together.trailing_zeros() as usize);
            if let Some(chorded) = chorded.filter(|it| !is_chord && it.spare & buttons != 0) {
                self.absorb(chorded, buttons & chorded.spare);
                return true;
            }
            let waiting = mask_of(buttons & together, |button| {
                self.awaits_chord(
                    button,
                    if is_chord { buttons } else { 1 << button },
                    upcoming,
                )
            });
            let named = index.map_or(0, |index| self.bindings.get(index).pattern.named);
            let ending = match upcoming {
                Upcoming::EndOf(controls) if named & controls != 0 => Some(controls),
                _ => None,
            };
            if let Some(ending) = ending.filter(|ending| older & !ending != 0) {
                return self.decide_one(Upcoming::EndOf(ending | older));
            } else if ending.is_none() && (waiting != 0 || older != 0 && index.is_some()) {
                // What its best match would take waits with it.
                let held_back = if is_chord || waiting == 0 {
                    buttons
                } else {
                    waiting
                };
                (free, ahead) = (free & !held_back, ahead | index.map_or(0, |_| held_back));
                continue;
            }
            match index {
                Some(index) => self.win_with(index, all, buttons),
                None => self.lose_presses(buttons),
            }
            return true;
        }
        false
    }

    /// The best match of the presses that came `together`. A chord may take any that are `free`.
    fn pick(&self, together: u32, free: u32) -> Pick {
        let lowest = together.trailing_zeros() as usize;
        let (pool, of_lowest) = (free | self.open_buttons(lowest), self.singles(lowest));
        let singles = |button| {
            if button == lowest {
                of_lowest
            } else {
                self.singles(button)
            }
        };
        let best = self.best_of(together, |button| {
            self.best(self.chords(button, pool))
                .or_else(|| self.best(singles(button)))
        });
        let Some((index, buttons)) = best else {
            return Pick {
                buttons: together,
                ..Pick::default()
            };
        };
        let chord =
            Some(self.bindings.get(index)).filter(|it| it.pattern.last.gesture == Gesture::Chord);
        let chord = chord.and_then(|it| self.chord_of(it, buttons.trailing_zeros() as usize, pool));
        let buttons = chord.unwrap_or(buttons);
        let each =
            bits(buttons & free).map(|button| singles(button) | self.chords(button, buttons));
        Pick {
            index: Some(index),
            all: each.fold(BindingSet::default(), |all, set| all | set),
            buttons,
            is_chord: chord.is_some(),
        }
    }

    /// Takes the `spare` presses as part of the latest chord.
    fn absorb(&mut self, chorded: Chorded, spare: u32) {
        for button in bits(spare) {
            let press = self.state.log.first_mut(button);
            press.spent = press.spent.max(chorded.length);
        }
        self.state.undecided &= !spare;
        self.state.joined |= spare * u32::from(self.config.chord_mode == ChordMode::Cancel);
        self.state.chorded = Some(Chorded {
            buttons: chorded.buttons | spare,
            ..chorded
        });
    }

    /// The bindings that fit the press of `button` alone.
    fn fitting_singles(&self, button: usize) -> BindingSet {
        let (press, ending) = (
            self.state.log.first(button),
            self.bindings.ending_on(Ending::Press(button)),
        );
        self.bindings
            .whose_patterns(ending, |binding| self.fits(binding, press, press.spent))
    }

    /// Those of them that are on.
    fn singles(&self, button: usize) -> BindingSet {
        self.that_are_on(self.fitting_singles(button), self.state.log.first(button))
    }

    /// The binding `index` has taken `buttons`. If it is a chord, another of `all` may outrank it.
    fn win_with(&mut self, index: u8, all: BindingSet, buttons: u32) {
        let binding = self.bindings.get(index);
        let is_chord = binding.pattern.last.gesture == Gesture::Chord;
        let winner = is_chord.then(|| self.best(all)).flatten().unwrap_or(index);
        if is_chord || !buttons.is_power_of_two() && self.config.chord_mode == ChordMode::Cancel {
            self.note_chord(binding, buttons);
        }
        self.state.undecided &= !buttons;
        let win = self.win_of_presses(winner, all, buttons);
        for button in bits(buttons) {
            self.state.log.first_mut(button).winner = Some(winner);
        }
        self.win(win);
    }

    /// No binding that is on has matched. It is a loss if any that is off has.
    fn lose_presses(&mut self, buttons: u32) {
        let (bindings, log, mut off) = (self.bindings, &self.state.log, BindingSet::default());
        for button in bits(buttons).filter(|&button| self.may_be_off(log.first(button))) {
            let press = log.first(button);
            off = off | self.fitting_singles(button);
            off.extend(bindings.ending_on(Ending::Chord(button)).filter(|&index| {
                let it = bindings.get(index);
                let chord = self.chord_of(it, button, log.held & BUTTONS);
                chord.is_some_and(|chord| self.is_off(it, press) && self.fits_chord(it, chord))
            }));
        }
        self.state.undecided &= !buttons;
        if let Some(index) = self.best(off) {
            self.lose(self.win_of_presses(index, off, buttons));
        }
    }

    fn win_of_presses(&self, winner: u8, all: BindingSet, buttons: u32) -> Win {
        let (first, last, _) = self.state.presses(buttons);
        Win {
            last: last.order(),
            buttons,
            holding: buttons,
            ..self.win_at(winner, all, first)
        }
    }
}
