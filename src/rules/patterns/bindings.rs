//! The bindings, and which of them can end on each event.

use super::Direction;
use super::controls::{BUTTON_COUNT, Directions, bits, mirror};
use super::notation::TOO_MANY_BINDINGS;
use super::pattern::{Gesture, Pattern};
use crate::snapshot::hash;
use crate::{Action, Result, Time, memory};

pub(crate) const MAX_BINDINGS: usize = 256;

#[derive(Debug)]
pub(crate) struct Binding {
    pub action: Action,
    pub(super) pattern: Pattern,
    /// What stands for it in `Event::holds_won`, if it ends in a hold. Holds share a bit only when
    /// there are more than 64, and then only an explanation can be wrong.
    pub(super) hold_bit: u64,
    /// The bindings that have the same pattern, itself included, and a hash of that.
    pub(super) twins: (BindingSet, u64),
    pub is_from_file: bool,
    pub(super) source: Box<[u8]>,
}

impl Binding {
    pub fn source(&self) -> &[u8] {
        &self.source
    }
}

/// Any number of bindings, by index.
pub(super) use crate::input::IdSet as BindingSet;

/// What a binding's last step can end on. Each number is a button, or for a hold a control.
#[derive(Clone, Copy)]
pub(super) enum Ending {
    Enter(Direction),
    Press(usize),
    Release(usize),
    Chord(usize),
    /// A hold is listed under the lowest of its controls, or else under its first group.
    Hold(usize),
}

impl Ending {
    const COUNT: usize = Direction::SLOTS + 3 * BUTTON_COUNT + u32::BITS as usize;

    fn index(self) -> usize {
        let (row, control) = match self {
            Self::Enter(direction) => return direction.index(),
            Self::Press(button) => (0, button),
            Self::Release(button) => (1, button),
            Self::Chord(button) => (2, button),
            Self::Hold(control) => (3, control),
        };
        Direction::SLOTS + row * BUTTON_COUNT + control
    }
}

#[derive(Debug, Default)]
pub(super) struct Bindings {
    list: Vec<Binding>,
    by_ending: Vec<BindingSet>,
    /// The controls that some hold is listed under.
    pub hold_controls: u32,
    hold_count: u32,
    /// Each binding's `hold_bit`.
    pub hold_bits: u64,
    /// The longest reach of a pattern, and the longest time for a chord.
    reach: Option<Time>,
    chord: Time,
    /// A checksum of the list.
    pub checksum: u64,
}

impl Bindings {
    pub const MAX: usize = MAX_BINDINGS;

    /// What a snapshot keeps of the checksum, to tell whether it was saved with these bindings.
    pub fn short_checksum(&self) -> [u8; 4] {
        (self.checksum as u32).to_le_bytes()
    }

    pub fn all(&self) -> &[Binding] {
        &self.list
    }

    pub fn get(&self, index: u8) -> &Binding {
        &self.list[usize::from(index)]
    }

    /// There must be at least one binding.
    pub fn ending_on(&self, ending: Ending) -> BindingSet {
        self.by_ending[ending.index()]
    }

    /// Those of `set` whose patterns pass `test`, which sees only one binding of each pattern.
    pub fn whose_patterns(
        &self,
        mut set: BindingSet,
        test: impl Fn(&Binding) -> bool,
    ) -> BindingSet {
        let mut passed = BindingSet::default();
        while let Some(binding) = { set }.next().map(|index| self.get(index)) {
            if test(binding) {
                passed = passed | set & binding.twins.0;
            }
            set = set - binding.twins.0;
        }
        passed
    }

    /// The time of the oldest event that can serve a decision from `now` on, if any can.
    pub fn horizon(&self, now: Time) -> Option<Time> {
        self.reach.map(|reach| match reach.checked_add(self.chord) {
            Some(reach) if reach < Time::MAX => now.saturating_sub(reach),
            _ => Time::MIN,
        })
    }

    /// Takes the memory for `count` in all.
    pub fn make_room(&mut self, count: usize) -> Result<()> {
        if count > MAX_BINDINGS {
            return TOO_MANY_BINDINGS.at(0);
        }
        if self.by_ending.is_empty() {
            self.by_ending = memory::filled(Ending::COUNT, BindingSet::default)?.into();
        }
        memory::make_room(&mut self.list, count.next_power_of_two())
    }

    pub fn add(&mut self, binding: Binding) {
        self.list.push(binding);
        self.index(self.list.len() - 1);
    }

    pub fn remove(&mut self, action: Action) {
        let mut list = std::mem::take(&mut self.list);
        list.retain(|binding| binding.action != action);
        self.replace(list);
    }

    /// There must be room for `list`.
    pub fn replace(&mut self, list: Vec<Binding>) {
        let mut by_ending = std::mem::take(&mut self.by_ending);
        by_ending.fill(BindingSet::default());
        *self = Self {
            list,
            by_ending,
            ..Self::default()
        };
        (0..self.list.len()).for_each(|index| self.index(index));
    }

    fn index(&mut self, index: usize) {
        let (key, mut twins) = (
            hash(|out| self.list[index].pattern.write(out)),
            BindingSet::default(),
        );
        self.list[index].twins = (twins, key);
        twins.extend((0..=index as u8).filter(|&other| self.get(other).twins.1 == key));
        twins.for_each(|other| self.list[usize::from(other)].twins.0 = twins);
        let Binding {
            action,
            pattern,
            hold_bit,
            ..
        } = &mut self.list[index];
        let mut list_under = |ending: Ending| {
            self.by_ending[ending.index()].insert(index as u8);
        };
        for last in pattern.variants.iter().map(|variant| variant.last()) {
            let controls = bits(last.controls);
            match last.gesture {
                Gesture::Enter => last
                    .directions
                    .iter()
                    .flat_map(|direction| [direction, direction.facing(true)])
                    .map(Ending::Enter)
                    .for_each(&mut list_under),
                Gesture::LetGo => Directions::without(last.controls)
                    .iter()
                    .flat_map(|direction| [direction, direction.facing(true)])
                    .map(Ending::Enter)
                    .for_each(&mut list_under),
                Gesture::Press => controls.map(Ending::Press).for_each(&mut list_under),
                Gesture::Chord => {
                    self.chord = self.chord.max(last.time);
                    controls.map(Ending::Chord).for_each(&mut list_under);
                }
                Gesture::Hold => {
                    for controls in [last.controls, mirror(last.controls)] {
                        let listed = match last.groups[0] {
                            0 => 1 << controls.trailing_zeros(),
                            group => group,
                        };
                        self.hold_controls |= listed;
                        bits(listed).map(Ending::Hold).for_each(&mut list_under);
                    }
                }
                _ => controls.map(Ending::Release).for_each(&mut list_under),
            }
        }
        if pattern.last.gesture == Gesture::Hold {
            *hold_bit = 1_u64.rotate_left(self.hold_count);
            self.hold_count += 1;
            self.hold_bits |= *hold_bit;
        }
        self.reach = self.reach.max(pattern.reach);
        self.checksum = hash(|out| {
            out.put((self.checksum, action.0));
            pattern.write(out);
        });
    }
}
