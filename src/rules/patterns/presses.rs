//! Decides presses, and holds back those that may yet become part of a chord.
//!
//! A press is *undecided* from its event until a match has taken it or none can. Most are decided
//! within their own sample.

use super::Owner;
use super::bindings::{Binding, Bindings, Ending};
use super::controls::{bits, mask_of};
use super::events::Event;
use super::instant::Instant;

use super::pattern::Gesture;
use super::state::State;
use super::wins::Win;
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
    fn presses(&self, buttons: u32) -> (&Event, &Event, u16) {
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
        let mut free = self.state.undecided;
        while free != 0 {
            let oldest = self.state.presses(free).0.place();
            let together = mask_of(free, |button| {
                self.state.log.first(button).place() == oldest
            });
            let best = self.best_of(together, |button| {
                self.best_chord(button, free)
                    .or_else(|| self.best_single(button))
            });
            let pattern = best.map(|(index, _)| &self.bindings.get(index).pattern);
            let buttons = best.map_or(together, |(_, buttons)| buttons);
            let chord = pattern.filter(|pattern| pattern.last.gesture == Gesture::Chord);
            let chord = chord.map(|pattern| pattern.last.controls);
            let waiting = mask_of(buttons, |button| {
                self.awaits_chord(button, chord.unwrap_or(1 << button), upcoming)
            });
            let must_end = matches!(upcoming, Upcoming::EndOf(controls)
                if pattern.is_some_and(|pattern| pattern.named & controls != 0));
            if waiting != 0 && !must_end {
                // What its best match would take waits with it.
                free &= !chord.unwrap_or(waiting);
                continue;
            }
            let taken = chord.unwrap_or(buttons);
            self.state.undecided &= !taken;
            if let Some((binding, _)) = best {
                self.win_with(binding, taken);
            }
            return true;
        }
        false
    }

    fn best_single(&self, button: usize) -> Option<u8> {
        let press = self.state.log.first(button);
        let matches = |binding: &Binding| self.is_match(binding, press, press.spent);
        self.best(self.bindings.ending_on(Ending::Press(button)), matches)
    }

    /// The best of the chords with `button` that the presses of `free` finish.
    fn best_chord(&self, button: usize, free: u32) -> Option<u8> {
        self.best(self.bindings.ending_on(Ending::Chord(button)), |binding| {
            let chord = &binding.pattern.last;
            chord.controls & !free == 0 && {
                let (first, last, spent) = self.state.presses(chord.controls);
                last.time.saturating_sub(first.time) <= chord.time
                    && self.is_match(binding, first, spent)
            }
        })
    }

    /// Whether a chord that has all the buttons `taken` could still finish.
    fn awaits_chord(&self, button: usize, taken: u32, upcoming: Upcoming) -> bool {
        let mut chords = self.bindings.ending_on(Ending::Chord(button));
        chords.any(|index| {
            let binding = self.bindings.get(index);
            let chord = &binding.pattern.last;
            let down = chord.controls & self.state.pad.sample.down;
            if taken & !down != 0 || down == chord.controls || down & !self.state.undecided != 0 {
                return false;
            }
            let (first, _, spent) = self.state.presses(down);
            let waited = self.now.saturating_sub(first.time);
            let is_open = match upcoming {
                Upcoming::Anything => waited <= chord.time,
                Upcoming::EndOf(controls) => {
                    waited <= chord.time && binding.pattern.named & controls == 0
                }
                Upcoming::LaterSample => waited < chord.time,
            };
            is_open && self.is_match(binding, first, spent)
        })
    }

    fn win_with(&mut self, binding: u8, buttons: u32) {
        let (first, last, _) = self.state.presses(buttons);
        let win = Win {
            last: last.order(),
            buttons,
            holding: buttons,
            ..self.win_at(binding, first)
        };
        for button in bits(buttons) {
            self.state.log.first_mut(button).winner = Some(binding);
        }
        self.win(win);
    }
}
