//! Which presses make a chord, and which may yet.

use super::bindings::{Binding, BindingSet, Ending};
use super::controls::{BUTTONS, bits, mask_of};
use super::instant::Instant;
use super::presses::Upcoming;
use super::{ChordMode, Owner};
use crate::Time;

/// The latest chord, while further presses can belong to it.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub(super) struct Chorded {
    pub buttons: u32,
    /// How many of them it needed.
    pub width: u32,
    /// A press of one of these is part of the same gesture, and is spent as far as `length`.
    pub spare: u32,
    pub length: u16,
    /// The last instant for that.
    pub until: Time,
}

impl<O: Owner> Instant<'_, O> {
    /// The latest chord, if a press of `button` is in time for it.
    pub fn chorded_for(&self, button: usize) -> Option<Chorded> {
        let time = self.state.log.first(button).time;
        self.state.chorded.filter(|chorded| time <= chorded.until)
    }

    /// The buttons whose presses have been decided, and that a chord with the press of `button` can
    /// take over.
    pub fn open_buttons(&self, button: usize) -> u32 {
        if self.config.chord_mode == ChordMode::Wait {
            return 0;
        }
        let decided = self.state.log.held & BUTTONS & !self.state.undecided;
        let latest = self.chorded_for(button).map_or(0, |it| it.buttons);
        let is_whole = latest & !(decided & self.state.joined) == 0;
        decided & !self.state.joined | if is_whole { latest } else { 0 }
    }

    /// The presses among `pool` that make the binding's chord with that of `button`.
    pub fn chord_of(&self, binding: &Binding, button: usize, pool: u32) -> Option<u32> {
        let (chord, log) = (&binding.pattern.last, &self.state.log);
        if (pool & chord.controls).is_power_of_two() {
            return None;
        }
        let time = log.first(button).time;
        let near = mask_of(pool & chord.controls, |other| {
            log.first(other).time.abs_diff(time) <= chord.time as u64
        });
        // It takes over all of an earlier chord or none, and only as a wider one.
        let splits = near & self.state.joined != 0
            && self
                .chorded_for(button)
                .is_none_or(|it| it.buttons & !near != 0 || chord.width() <= it.width);
        (!splits && chord.is_made_by(near)).then_some(near)
    }

    /// Whether the binding matches with these presses as its chord, whether or not it is on.
    pub fn fits_chord(&self, binding: &Binding, buttons: u32) -> bool {
        let (first, _, spent) = self.state.presses(buttons);
        // What its own first presses have spent is still there for it.
        let decided = self.state.log.firsts(buttons & !self.state.undecided);
        let winners = decided.filter_map(|press| Some(self.bindings.get(press.winner?)));
        let own = winners.map(|winner| winner.pattern.length).max();
        self.fits_despite(binding, first, spent, own.unwrap_or(0))
    }

    /// The chords with `button` that the presses of `pool` finish.
    pub fn chords(&self, button: usize, pool: u32) -> BindingSet {
        if pool.is_power_of_two() {
            return BindingSet::default();
        }
        self.those(self.bindings.ending_on(Ending::Chord(button)), |binding| {
            self.chord_of(binding, button, pool).is_some_and(|buttons| {
                self.fits_chord(binding, buttons)
                    && !self.is_off(binding, self.state.presses(buttons).0)
            })
        })
    }

    /// Whether a chord that has all the buttons `taken` could still finish.
    pub fn awaits_chord(&self, button: usize, taken: u32, upcoming: Upcoming) -> bool {
        let mut chords = self.bindings.ending_on(Ending::Chord(button));
        let (down, undecided) = (self.state.pad.sample.down, self.state.undecided);
        self.config.chord_mode == ChordMode::Wait
            && chords.any(|index| {
                let binding = self.bindings.get(index);
                let chord = &binding.pattern.last;
                let so_far = chord.controls & down & undecided;
                if taken & !so_far != 0
                    || chord.is_made_by(so_far)
                    || !chord.is_made_by(so_far | !down)
                    || chord.width() <= taken.count_ones()
                {
                    return false;
                }
                let (first, _, spent) = self.state.presses(so_far);
                let waited = self.now.saturating_sub(first.time);
                let is_open = match upcoming {
                    Upcoming::Anything => waited <= chord.time,
                    Upcoming::EndOf(controls) => {
                        let needed = binding.pattern.named & !(chord.controls & !so_far);
                        waited <= chord.time && needed & controls == 0
                    }
                    Upcoming::LaterSample => waited < chord.time,
                };
                is_open && self.is_match(binding, first, spent)
            })
    }

    /// Remembers that `binding` has taken several `buttons` as one gesture.
    pub fn note_chord(&mut self, binding: &Binding, buttons: u32) {
        let (action, pattern) = (binding.action, &binding.pattern);
        // An action that has each pair of a group as a pattern is as one that names the group.
        let chords = bits(buttons).flat_map(|it| self.bindings.ending_on(Ending::Chord(it)));
        let alike = chords
            .map(|index| self.bindings.get(index))
            .filter(|other| (other.action, other.pattern.strength) == (action, pattern.strength));
        let spare = alike.fold(0, |all, other| all | other.pattern.last.controls) & !buttons;
        let is_open = self.config.chord_mode == ChordMode::Cancel;
        self.state.joined |= buttons * u32::from(is_open);
        let is_kept = spare != 0 || is_open;
        self.state.chorded = is_kept.then_some(Chorded {
            buttons,
            width: pattern.last.width(),
            spare,
            length: pattern.length,
            until: (self.state.presses(buttons).0.time).saturating_add(self.config.chord),
        });
    }
}
