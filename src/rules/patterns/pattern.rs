//! A pattern, as its steps.

use super::Direction;
use super::controls::{BUTTONS, DIRECTIONS, Directions, bits};
use super::events::Kind;
use super::recent::Sort;
use crate::snapshot::{Hasher, Writer, valid};
use crate::{Result, Time, memory};
use arrayvec::ArrayVec;

pub(super) const MAX_STEPS: usize = 16;
/// How many of a chord's buttons can each be any of a group.
pub(super) const MAX_GROUPS: usize = 4;
/// The directions of a circle in turn, as numpad digits.
const CIRCLE: [u8; 4] = [6, 2, 4, 8];

/// What satisfies a step. The numbers are part of the checksums.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gesture {
    /// Entering one of `directions`.
    Enter = 0,
    /// Leaving one of `directions`.
    Leave = 1,
    /// Any change of direction after `controls` have been held for `time`.
    Charge = 2,
    /// A press of one of `controls`.
    Press = 3,
    /// A release of one of `controls`.
    Release = 4,
    /// A release sooner than `time` after its press.
    Tap = 5,
    /// A release at least `time` after its press.
    TimedRelease = 6,
    /// Presses of all of `controls` within `time`. It is always last.
    Chord = 7,
    /// All of `controls` being held for `time`. It is always last.
    Hold = 8,
    /// Letting go of the direction `controls` after at least `time`.
    LetGo = 9,
    /// A chord that is not last.
    Together = 10,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub gesture: Gesture,
    pub controls: u32,
    /// Of a chord or a hold: each mask but 0 stands for one more of its buttons, which are among
    /// `controls`. Two masks are equal, or have nothing in common.
    pub groups: [u32; MAX_GROUPS],
    pub time: Time,
    /// The direction at the step's first event must be one of these.
    pub directions: Directions,
    /// These buttons must be down at its first event.
    pub modifiers: u32,
    pub optional: bool,
    /// It is a tap of a direction, which one that only returns does not satisfy.
    pub is_tap: bool,
}

impl Step {
    pub fn new(gesture: Gesture, controls: u32, time: Time) -> Self {
        Self {
            gesture,
            controls,
            groups: [0; MAX_GROUPS],
            time,
            directions: Directions::ANY,
            modifiers: 0,
            optional: false,
            is_tap: false,
        }
    }

    pub fn enter(directions: Directions) -> Self {
        Self {
            directions,
            ..Self::new(Gesture::Enter, 0, 0)
        }
    }

    pub fn is_direction(&self) -> bool {
        matches!(self.gesture, Gesture::Enter | Gesture::Leave)
    }

    pub fn conditions(&self) -> u32 {
        let has_direction = !self.is_direction() && self.directions != Directions::ANY;
        self.modifiers.count_ones() + u32::from(has_direction)
    }

    pub fn is_direction_hold(&self) -> bool {
        self.gesture == Gesture::Hold && self.controls > BUTTONS
    }

    /// The controls that a chord or a hold cannot do without.
    fn singles(&self) -> u32 {
        self.controls & !self.groups.iter().fold(0, |all, group| all | group)
    }

    /// The controls among `available` that make up a chord or a hold, if there are enough. Of a
    /// group, it takes those with the least `key`.
    pub fn pick<K: Ord>(&self, available: u32, key: impl Fn(usize) -> K) -> Option<u32> {
        let mut picked = Some(self.singles()).filter(|singles| singles & !available == 0)?;
        for group in self.groups.iter().take_while(|&&group| group != 0) {
            picked |= 1 << bits(group & available & !picked).min_by_key(|&bit| key(bit))?;
        }
        Some(picked)
    }

    pub fn is_made_by(&self, available: u32) -> bool {
        self.pick(available, |_| ()).is_some()
    }

    /// How many buttons it takes at once. A direction counts as one.
    pub fn width(&self) -> u32 {
        match self.gesture {
            Gesture::Chord | Gesture::Together | Gesture::Hold => {
                let groups = self.groups.iter().filter(|&&group| group != 0);
                ((self.singles() & BUTTONS).count_ones() + groups.count() as u32).max(1)
            }
            _ => 1,
        }
    }

    /// The sort of event that it ends on, unless it is last.
    pub fn endings(&self) -> Sort {
        match self.gesture {
            Gesture::Enter => (Kind::Enter, self.directions.0.into()),
            Gesture::Leave => (Kind::Leave, self.directions.0.into()),
            Gesture::Charge => (Kind::Leave, Directions::including(self.controls).0.into()),
            Gesture::LetGo => (Kind::Enter, Directions::without(self.controls).0.into()),
            Gesture::Press | Gesture::Together => (Kind::Press, self.controls),
            _ => (Kind::Release, self.controls),
        }
    }

    fn length(&self) -> u32 {
        use Gesture::{Charge, Hold, TimedRelease};
        let timed = matches!(self.gesture, Charge | Hold | TimedRelease)
            || self.gesture == Gesture::LetGo && self.time > 0;
        self.width() + self.conditions() + u32::from(timed)
    }

    /// The longest time from its first event to its decision, apart from a last chord's.
    fn duration(&self) -> Time {
        match self.gesture {
            Gesture::Charge | Gesture::TimedRelease => Time::MAX,
            Gesture::Tap | Gesture::Hold | Gesture::Together => self.time,
            _ => 0,
        }
    }
}

/// What may follow a pattern's steps.
#[derive(Clone, Copy, Debug)]
pub(super) struct Options {
    pub gap: Time,
    pub within: Time,
    /// 0 for none.
    pub repeat: Time,
    pub strict: bool,
    pub wait: bool,
    pub rank: i8,
}

/// Orders the patterns that match at one event: by their `rank`, then by the width of their last
/// step, and then by their length. The default is below that of any pattern.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Strength(u32);

impl Strength {
    /// It has 24 bits.
    pub fn number(self) -> u32 {
        self.0
    }

    pub fn checked(number: u32) -> Result<Self> {
        valid(number >> 24 == 0).map(|()| Self(number))
    }
}

/// One way to perform a pattern. A circle has one for each start and sense.
#[derive(Debug)]
pub(super) struct Variant {
    pub steps: Vec<Step>,
    /// The events that it cannot do without, and the longest that each can come before its last
    /// step begins.
    pub needs: Vec<(Sort, Time)>,
}

impl Variant {
    fn new(steps: &[Step], gap: Time) -> Result<Self> {
        let (mut kept, mut needs) = (
            memory::reserved(steps.len())?,
            memory::reserved(steps.len() - 1)?,
        );
        kept.extend(steps);
        let mut reach = gap;
        for step in steps.iter().rev().skip(1) {
            if !step.optional {
                needs.push((step.endings(), reach));
            }
            reach = reach.saturating_add(step.duration()).saturating_add(gap);
        }
        Ok(Self { steps: kept, needs })
    }

    pub fn last(&self) -> &Step {
        &self.steps[self.steps.len() - 1]
    }
}

#[derive(Debug)]
pub(super) struct Pattern {
    pub variants: Vec<Variant>,
    pub options: Options,
    /// The last step, for a player who faces right.
    pub last: Step,
    pub strength: Strength,
    pub length: u16,
    /// The buttons that it names anywhere, and all of `DIRECTIONS` if it names a direction.
    pub named: u32,
    /// False for a single step on one control with no condition.
    pub spends: bool,
    /// A charge counts each moment in the facing of that moment, and in no other.
    pub has_charge: bool,
    /// The longest time from the end of its first step to its decision, apart from a chord's.
    /// `None` if it has one step, and so never looks back.
    pub reach: Option<Time>,
}

impl Pattern {
    /// The first `circle` of `steps` only hold the place of a circle's directions.
    pub fn new(steps: &[Step], circle: usize, options: Options) -> Result<Self> {
        let last = steps[steps.len() - 1];
        let named = steps.iter().fold(0, |named, step| {
            let names_direction = step.directions != Directions::ANY || step.controls > BUTTONS;
            named | step.controls | step.modifiers | if names_direction { DIRECTIONS } else { 0 }
        });
        // A circle also counts its diagonals.
        let length = steps.iter().map(Step::length).sum::<u32>() + circle as u32;
        let rank = (i32::from(options.rank) + 128) as u32;
        let lead_in = (steps[0].gesture == Gesture::Together).then_some(steps[0].time);
        Ok(Self {
            variants: variants(steps, circle, options.gap)?,
            options,
            last,
            strength: Strength(rank << 16 | last.width() << 11 | length),
            length: length as u16,
            named,
            spends: steps.len() > 1 || last.width() > 1 || last.conditions() > 0,
            has_charge: steps
                .iter()
                .any(|step| matches!(step.gesture, Gesture::Charge | Gesture::LetGo)),
            reach: steps[1..]
                .iter()
                .map(|step| step.duration().saturating_add(options.gap))
                .chain(lead_in)
                .reduce(Time::saturating_add),
        })
    }

    pub fn step_count(&self) -> usize {
        self.variants[0].steps.len()
    }

    pub fn write(&self, out: &mut Writer<Hasher>) {
        let Options {
            gap,
            within,
            repeat,
            strict,
            wait,
            rank,
        } = self.options;
        out.put((gap, within, repeat, strict, wait, self.length));
        let steps = &self.variants[0].steps;
        // Stored snapshots hold this checksum, in which a repeated first direction is entered.
        let is_repeated =
            |step: &Step| step.gesture == Gesture::Leave && step.directions == steps[1].directions;
        out.list(steps, |out, step| {
            let gesture = if is_repeated(step) {
                Gesture::Enter
            } else {
                step.gesture
            };
            out.put((gesture as u8, step.controls, step.time));
            out.put((step.directions.0, step.modifiers, step.optional));
            if step.groups[0] != 0 {
                out.put(step.groups);
            }
        });
        if rank != 0 {
            out.put(rank);
        }
    }
}

fn variants(steps: &[Step], circle: usize, gap: Time) -> Result<Vec<Variant>> {
    let turns = if circle > 0 { 2 * CIRCLE.len() } else { 1 };
    let mut variants = memory::reserved(turns)?;
    for turn in 0..turns {
        let mut steps: ArrayVec<Step, MAX_STEPS> = steps.iter().copied().collect();
        let (start, stride) = (turn / 2, [1, CIRCLE.len() - 1][turn % 2]);
        for (index, step) in steps[..circle].iter_mut().enumerate() {
            let digit = CIRCLE[(start + index * stride) % CIRCLE.len()];
            step.directions = Directions::from_iter([Direction::from_numpad(digit)]);
        }
        for index in 0..steps.len() {
            steps[index].is_tap = is_tap(&steps, index);
        }
        // The first direction of a motion may be held for any time, so it counts when it is left.
        // Taps and nothing else are no motion, or every pause in a walk would be a dash.
        if let [first, later @ ..] = &mut steps[..]
            && first.is_direction()
            && later.first().is_some_and(Step::is_direction)
            && later
                .iter()
                .filter(|step| !step.is_direction_hold())
                .any(|step| !step.is_direction() || step.directions != first.directions)
        {
            first.gesture = Gesture::Leave;
        }
        variants.push(Variant::new(&steps, gap)?);
    }
    Ok(variants)
}

/// Whether step `index` is the only direction, or the same as the one before or after it.
fn is_tap(steps: &[Step], index: usize) -> bool {
    let neutral = Directions::from_iter([Direction::NEUTRAL]);
    let moves = |step: &&Step| {
        step.gesture == Gesture::Charge || step.is_direction() && step.directions != neutral
    };
    let neighbours = [
        steps[..index].iter().rfind(moves),
        steps[index + 1..].iter().find(moves),
    ];
    let is_same = |other: &Step| other.directions == steps[index].directions;
    neighbours == [None, None] || neighbours.into_iter().flatten().any(is_same)
}
