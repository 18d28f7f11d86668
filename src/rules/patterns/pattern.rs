//! A pattern, as its steps.

use super::Direction;
use super::controls::{BUTTONS, DIRECTIONS, Directions, mirror};
use super::events::Kind;
use super::recent::Sort;
use crate::snapshot::{Hasher, Writer};
use crate::{Result, Time, memory};
use arrayvec::ArrayVec;

pub(super) const MAX_STEPS: usize = 16;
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub gesture: Gesture,
    pub controls: u32,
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

    /// How many buttons it takes at once. A direction counts as one.
    pub fn width(&self) -> u32 {
        match self.gesture {
            Gesture::Chord | Gesture::Hold => (self.controls & BUTTONS).count_ones().max(1),
            _ => 1,
        }
    }

    /// The sort of event that it ends on, unless it is last.
    pub fn endings(&self) -> Sort {
        match self.gesture {
            Gesture::Enter => (Kind::Enter, self.directions.0.into()),
            Gesture::Leave => (Kind::Leave, self.directions.0.into()),
            Gesture::Charge => (Kind::Leave, Directions::including(self.controls).0.into()),
            Gesture::Press => (Kind::Press, self.controls),
            _ => (Kind::Release, self.controls),
        }
    }

    fn length(&self) -> u32 {
        use Gesture::{Charge, Hold, TimedRelease};
        let timed = matches!(self.gesture, Charge | Hold | TimedRelease);
        self.width() + self.conditions() + u32::from(timed)
    }

    /// The longest time from its first event to its decision, apart from a chord's.
    fn duration(&self) -> Time {
        match self.gesture {
            Gesture::Charge | Gesture::TimedRelease => Time::MAX,
            Gesture::Tap | Gesture::Hold => self.time,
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
    /// Between matches at one event, the wider last step wins, and then the greater length.
    pub width: u32,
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
        Ok(Self {
            variants: variants(steps, circle, options.gap)?,
            options,
            last,
            width: last.width(),
            // A circle also counts its diagonals.
            length: (steps.iter().map(Step::length).sum::<u32>() + circle as u32) as u16,
            named,
            spends: steps.len() > 1 || last.width() > 1 || last.conditions() > 0,
            has_charge: steps.iter().any(|step| step.gesture == Gesture::Charge),
            reach: steps[1..]
                .iter()
                .map(|step| step.duration().saturating_add(options.gap))
                .reduce(Time::saturating_add),
        })
    }

    pub fn step_count(&self) -> usize {
        self.variants[0].steps.len()
    }

    /// The controls of the last step, on the screen.
    pub fn last_controls(&self, facing_left: bool) -> u32 {
        if facing_left {
            mirror(self.last.controls)
        } else {
            self.last.controls
        }
    }

    pub fn write(&self, out: &mut Writer<Hasher>) {
        let Options {
            gap,
            within,
            repeat,
            strict,
            wait,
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
        });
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
