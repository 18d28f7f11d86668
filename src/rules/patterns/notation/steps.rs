//! Builds a pattern's steps and options, and checks that each stands where it may.

use super::mistakes::*;
use super::names::Word;
use super::scanner::Scanner;
use crate::error::Mistake;
use crate::rules::patterns::controls::Directions;
use crate::rules::patterns::pattern::{Gesture, MAX_STEPS, Options, Pattern, Step};
use crate::rules::patterns::{ControlsConfig, Direction};
use crate::{Result, Time};
use arrayvec::ArrayVec;

struct Parser<'a> {
    text: Scanner<'a>,
    defaults: &'a ControlsConfig,
    steps: ArrayVec<Step, MAX_STEPS>,
    /// Where each step is written.
    offsets: [usize; MAX_STEPS],
    /// How many of the first steps are a circle.
    circle: usize,
}

/// What stands in square brackets.
struct Bracket {
    /// A hold of them, with no time.
    step: Step,
    direction: Option<Direction>,
    time: Option<Time>,
}

pub(super) fn parse(text: Scanner, defaults: &ControlsConfig) -> Result<Pattern> {
    if text.is_done() {
        return EMPTY.at(0);
    }
    let mut parser = Parser {
        text,
        defaults,
        steps: ArrayVec::new(),
        offsets: [0; MAX_STEPS],
        circle: 0,
    };
    parser.step(true)?;
    while !parser.text.is_done() && { parser.text }.option().is_none() {
        let after_comma = parser.text.take(",");
        parser.step(after_comma)?;
    }
    parser.place_steps()?;
    let options = parser.options()?;
    Pattern::new(&parser.steps, parser.circle, options)
}

impl Parser<'_> {
    fn push(&mut self, step: Step, offset: usize) -> Result<()> {
        if self.steps.try_push(step).is_err() {
            return TOO_MANY_STEPS.at(offset);
        }
        self.offsets[self.steps.len() - 1] = offset;
        Ok(())
    }

    /// `apart` is false if it follows the step before with no comma.
    fn step(&mut self, apart: bool) -> Result<()> {
        let offset = self.text.offset();
        if let Some((_, count)) = [("360", 4), ("720", 8)]
            .into_iter()
            .find(|circle| self.text.take(circle.0))
        {
            if !self.steps.is_empty() {
                return CIRCLE_NOT_FIRST.at(offset);
            }
            self.circle = count;
            (0..count).try_for_each(|_| self.push(Step::enter(Directions(0)), offset))?;
        } else if let (is_skippable, Some(mut directions)) =
            (self.text.is_at_skippable(), self.text.directions()?)
        {
            let optional = self.text.take("?") || is_skippable;
            if let (slash, true) = (self.text, self.steps.is_empty() && self.text.take("/")) {
                let other = self
                    .text
                    .digit()
                    .filter(|_| { self.text }.digit().is_none());
                let Some(other) = other else {
                    return slash.refuse(EITHER);
                };
                directions = Directions::from_iter(directions.iter().chain([other]));
            }
            self.push(
                Step {
                    optional,
                    ..Step::enter(directions)
                },
                offset,
            )?;
        } else if let Some(charge) = self.charge()? {
            return self.push(charge, offset);
        } else if let Some(let_go) = self.let_go()? {
            self.push(let_go, offset)?;
        } else {
            return self.button_step(apart, NO_STEP);
        }
        if self.text.take("+") {
            self.button_step(false, NO_BUTTON)?;
        }
        Ok(())
    }

    /// Takes nothing unless a direction in square brackets is next, and is no condition.
    fn charge(&mut self) -> Result<Option<Step>> {
        let start = self.text;
        if let Some(Bracket {
            step,
            direction: Some(_),
            time,
        }) = self.bracket()?
            && !self.text.take("+")
        {
            // Its usual time depends on its place.
            return Ok(Some(Step::new(
                Gesture::Charge,
                step.controls,
                time.unwrap_or(0),
            )));
        }
        self.text = start;
        Ok(None)
    }

    /// Takes nothing unless the release of a direction is next.
    fn let_go(&mut self) -> Result<Option<Step>> {
        let mut text = self.text;
        let (true, offset, Some(direction)) = (text.take("]"), text.offset(), text.digit()) else {
            return Ok(None);
        };
        if direction == Direction::NEUTRAL {
            return HELD_NEUTRAL.at(offset);
        }
        let time = text.own_time()?.unwrap_or(0);
        text.expect("[", OPEN_RELEASE)?;
        self.text = text;
        Ok(Some(Step::new(Gesture::LetGo, direction.controls(), time)))
    }

    fn bracket(&mut self) -> Result<Option<Bracket>> {
        let start = self.text.offset();
        if !self.text.take("[") {
            return Ok(None);
        }
        let offset = self.text.offset();
        let direction = self.text.digit();
        let step = match direction {
            Some(Direction::NEUTRAL) => return HELD_NEUTRAL.at(offset),
            Some(direction) => Step::new(Gesture::Hold, direction.controls(), 0),
            None => self.text.together(Gesture::Hold, start)?,
        };
        let time = self.text.own_time()?;
        self.text.expect("]", OPEN_HOLD)?;
        Ok(Some(Bracket {
            step,
            direction,
            time,
        }))
    }

    /// A button with its conditions. `missing` is the mistake if nothing of the kind is next.
    fn button_step(&mut self, apart: bool, mut missing: &'static Mistake) -> Result<()> {
        let (mut offset, mut directions, mut modifiers) = (self.text.offset(), Directions::ANY, 0);
        // A direction just before a button is a condition, unless it ends a motion.
        if let [before @ .., last] = &self.steps[..]
            && !apart
            && last.is_direction()
            && !last.optional
            && !before
                .last()
                .is_some_and(|step| step.is_direction() || step.gesture == Gesture::Charge)
        {
            (offset, directions) = (self.offsets[before.len()], last.directions);
            self.steps.pop();
        }
        loop {
            let start = self.text;
            let more = if let Some(more) = self.text.directions()? {
                self.text.take("+");
                Some(more)
            } else if let Some(bracket) = self.bracket()?
                && self.text.take("+")
            {
                if bracket.time.is_some() {
                    return start.refuse(TIMED_CONDITION);
                }
                if bracket.step.groups[0] != 0 {
                    return start.refuse(GROUP_CONDITION);
                }
                modifiers |= bracket.direction.map_or(bracket.step.controls, |_| 0);
                bracket
                    .direction
                    .map(|_| Directions::including(bracket.step.controls))
            } else {
                self.text = start;
                break;
            };
            if more.is_some_and(|more| std::mem::replace(&mut directions, more) != Directions::ANY)
            {
                return start.refuse(TWO_CONDITIONS);
            }
            missing = NO_BUTTON;
        }
        let (step, count) = self.button(missing)?;
        self.push(
            Step {
                directions,
                modifiers,
                ..step
            },
            offset,
        )?;
        (1..count).try_for_each(|_| self.push(step, offset))
    }

    /// The step, and how many times it comes.
    fn button(&mut self, missing: &'static Mistake) -> Result<(Step, u64)> {
        let start = self.text;
        let step = if let Some(bracket) = self.bracket()? {
            if bracket.direction.is_some() {
                return start.refuse(NO_BUTTON);
            }
            let time = bracket.time.unwrap_or(self.defaults.hold);
            Step {
                time,
                ..bracket.step
            }
        } else if self.text.take("<") {
            let button = self.text.any_of()?;
            let time = self.text.own_time()?.unwrap_or(self.defaults.hold);
            self.text.expect(">", OPEN_TAP)?;
            Step::new(Gesture::Tap, button, time)
        } else if self.text.take("]") {
            let buttons = self.text.any_of()?;
            let step = match self.text.own_time()? {
                Some(time) => Step::new(Gesture::TimedRelease, buttons, time),
                None => Step::new(Gesture::Release, buttons, 0),
            };
            self.text.expect("[", OPEN_RELEASE).map(|()| step)?
        } else {
            let part = self.text.part(missing)?;
            let press = Step::new(Gesture::Press, part.buttons, 0);
            if part.count == 1 && self.text.take("*") {
                let offset = self.text.offset();
                let count @ 2..=16 = self.text.number()? else {
                    return BAD_COUNT.at(offset);
                };
                return Ok((press, count));
            } else if part.count > 1 || self.text.take("+") {
                self.text = start;
                let chord = self.text.together(Gesture::Chord, start.offset())?;
                Step {
                    time: self.defaults.chord,
                    ..chord
                }
            } else {
                press
            }
        };
        Ok((step, 1))
    }

    /// Refuses a step that is not allowed in its place, and gives the holds their meanings.
    fn place_steps(&mut self) -> Result<()> {
        let count = self.steps.len();
        for index in 0..count {
            let (step, offset) = (self.steps[index], self.offsets[index]);
            let (last, alone) = (index + 1 == count, count == 1 && step.conditions() == 0);
            let is_direction = |index| self.steps.get(index).is_some_and(Step::is_direction);
            if step.optional && !(index > 0 && is_direction(index - 1) && is_direction(index + 1)) {
                return BAD_OPTIONAL.at(offset);
            }
            let tap = Directions::from_iter([Direction::from_controls(step.controls)]);
            let is_tap = |it: &Step| it.gesture == Gesture::Enter && it.directions == tap;
            let holds_dash = last && index > 1 && self.steps[index - 2..index].iter().all(is_tap);
            if (step.gesture, step.time) == (Gesture::Charge, 0) {
                let ControlsConfig { hold, charge, .. } = *self.defaults;
                self.steps[index].time = if holds_dash { hold } else { charge };
            }
            self.steps[index].gesture = match step.gesture {
                Gesture::Chord if !last => Gesture::Together,
                Gesture::Hold if step.width() > 1 && !alone => return HOLD_NOT_ALONE.at(offset),
                Gesture::Hold if !last => Gesture::TimedRelease,
                Gesture::Charge if alone || holds_dash => Gesture::Hold,
                Gesture::Charge if last => return CHARGE_LAST.at(offset),
                other => other,
            };
            if self.steps[index].gesture == Gesture::TimedRelease {
                self.steps[index].groups = Default::default();
            }
            // A release is read that much after the button went up.
            if let Gesture::Tap | Gesture::TimedRelease = self.steps[index].gesture {
                self.steps[index].time = step.time.saturating_add(self.defaults.debounce);
            }
        }
        Ok(())
    }

    fn options(&mut self) -> Result<Options> {
        let last = self.steps[self.steps.len() - 1];
        let is_hold = last.gesture == Gesture::Hold;
        let may_repeat = is_hold && self.steps.len() == 1 && last.width() + last.conditions() == 1;
        let mut options = Options {
            gap: self.defaults.gap,
            within: Time::MAX,
            repeat: 0,
            strict: false,
            wait: false,
            rank: 0,
        };
        while !self.text.is_done() {
            let start = self.text;
            let option = self.text.option();
            let mut time = |may_be_zero| {
                self.text.expect("=", NO_EQUALS)?;
                self.text.time(may_be_zero)
            };
            match option {
                Some(Word::Gap) => options.gap = time(true)?,
                Some(Word::Within) => options.within = time(true)?,
                Some(Word::Repeat) if may_repeat => options.repeat = time(false)?,
                Some(Word::Repeat) => return start.refuse(BAD_REPEAT),
                Some(Word::Rank) => {
                    let (offset, sign) =
                        (self.text.offset(), if self.text.take("-") { -1 } else { 1 });
                    let rank @ ..=100 = self.text.number()? else {
                        return BAD_RANK.at(offset);
                    };
                    options.rank = sign * rank as i8;
                }
                Some(Word::Strict) => options.strict = true,
                Some(Word::Wait) if is_hold => return start.refuse(BAD_WAIT),
                Some(Word::Wait) => options.wait = true,
                Some(Word::Buttons(_)) | None => return start.refuse(NO_OPTION),
            }
        }
        Ok(options)
    }
}
