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
    controls: u32,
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
        } else if let Some(directions) = self.text.directions()? {
            let optional = self.text.take("?");
            self.push(
                Step {
                    optional,
                    ..Step::enter(directions)
                },
                offset,
            )?;
        } else if let Some(charge) = self.charge()? {
            return self.push(charge, offset);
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
            controls,
            direction: Some(_),
            time,
        }) = self.bracket()?
            && !self.text.take("+")
        {
            let time = time.unwrap_or(self.defaults.charge);
            return Ok(Some(Step::new(Gesture::Charge, controls, time)));
        }
        self.text = start;
        Ok(None)
    }

    fn bracket(&mut self) -> Result<Option<Bracket>> {
        let start = self.text.offset();
        if !self.text.take("[") {
            return Ok(None);
        }
        let offset = self.text.offset();
        let direction = self.text.digit();
        let controls = match direction {
            Some(Direction::NEUTRAL) => return HELD_NEUTRAL.at(offset),
            Some(direction) => direction.controls(),
            None => self.together(start)?,
        };
        let time = self.text.own_time()?;
        self.text.expect("]", OPEN_HOLD)?;
        Ok(Some(Bracket {
            controls,
            direction,
            time,
        }))
    }

    /// A name that must stand for one button.
    fn one_button(&mut self) -> Result<u32> {
        let offset = self.text.offset();
        let buttons = self.text.buttons(NO_BUTTON)?;
        if buttons.is_power_of_two() {
            Ok(buttons)
        } else {
            SEVERAL_BUTTONS.at(offset)
        }
    }

    /// One button, or several joined by `+`, in the step that is written at `offset`.
    fn together(&mut self, offset: usize) -> Result<u32> {
        let mut buttons = self.one_button()?;
        while self.text.take("+") {
            let button = self.one_button()?;
            if buttons & button != 0 {
                return BUTTON_TWICE.at(offset);
            }
            buttons |= button;
        }
        Ok(buttons)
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
                modifiers |= bracket.direction.map_or(bracket.controls, |_| 0);
                bracket
                    .direction
                    .map(|_| Directions::including(bracket.controls))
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
            Step::new(Gesture::Hold, bracket.controls, time)
        } else if self.text.take("<") {
            let button = self.one_button()?;
            let time = self.text.own_time()?.unwrap_or(self.defaults.hold);
            self.text.expect(">", OPEN_TAP)?;
            Step::new(Gesture::Tap, button, time)
        } else if self.text.take("]") {
            let offset = self.text.offset();
            let buttons = self.text.buttons(NO_BUTTON)?;
            let step = match self.text.own_time()? {
                Some(_) if !buttons.is_power_of_two() => return SEVERAL_BUTTONS.at(offset),
                Some(time) => Step::new(Gesture::TimedRelease, buttons, time),
                None => Step::new(Gesture::Release, buttons, 0),
            };
            self.text.expect("[", OPEN_RELEASE).map(|()| step)?
        } else {
            let press = Step::new(Gesture::Press, self.text.buttons(missing)?, 0);
            if self.text.take("*") {
                let offset = self.text.offset();
                let count @ 2..=16 = self.text.number()? else {
                    return BAD_COUNT.at(offset);
                };
                return Ok((press, count));
            } else if self.text.take("+") {
                self.text = start;
                Step::new(
                    Gesture::Chord,
                    self.together(start.offset())?,
                    self.defaults.chord,
                )
            } else {
                press
            }
        };
        Ok((step, 1))
    }

    /// Refuses a step that cannot stand where it does, and gives the holds their meanings.
    fn place_steps(&mut self) -> Result<()> {
        let count = self.steps.len();
        for index in 0..count {
            let (step, offset) = (self.steps[index], self.offsets[index]);
            let (last, alone) = (index + 1 == count, count == 1 && step.conditions() == 0);
            let is_direction = |index| self.steps.get(index).is_some_and(Step::is_direction);
            if step.optional && !(index > 0 && is_direction(index - 1) && is_direction(index + 1)) {
                return BAD_OPTIONAL.at(offset);
            }
            self.steps[index].gesture = match step.gesture {
                Gesture::Chord if !last => return CHORD_NOT_LAST.at(offset),
                Gesture::Hold if step.width() > 1 && !alone => return HOLD_NOT_ALONE.at(offset),
                Gesture::Hold if !last => Gesture::TimedRelease,
                Gesture::Charge if alone => Gesture::Hold,
                Gesture::Charge if last => return CHARGE_LAST.at(offset),
                other => other,
            };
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
                Some(Word::Strict) => options.strict = true,
                Some(Word::Wait) if is_hold => return start.refuse(BAD_WAIT),
                Some(Word::Wait) => options.wait = true,
                Some(Word::Buttons(_)) | None => return start.refuse(NO_OPTION),
            }
        }
        Ok(options)
    }
}
