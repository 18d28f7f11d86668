//! A slow, obvious reader. It keeps every event, and tries every choice of them for every step.
//! It has no chords, which `properties` covers.

use crate::room::Request;
use forgive::{InputSample, Time};

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// Numpad digits, and whether it may be left out.
    Move(Vec<u8>, bool),
    Charge(u8, Time),
    /// With a direction and a button that must be held, if any.
    Button(u32, Touch, Option<u8>, Option<u32>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Touch {
    Press,
    Release,
    Tap(Time),
    ReleaseAfter(Time),
    Hold(Time),
}

#[derive(Clone, Debug)]
pub struct Pattern {
    pub steps: Vec<Step>,
    pub gap: Time,
    pub within: Time,
    pub strict: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Leave,
    Enter,
    Press(u32),
    /// With the index of its press.
    Release(u32, usize),
}

#[derive(Clone, Copy)]
struct Event {
    time: Time,
    kind: Kind,
    digit: u8,
    facing_left: bool,
    /// Whether it is an event on the screen, and one as the player means directions.
    is_on_screen: bool,
    is_meant: bool,
    down: u32,
    spent: usize,
}

impl Event {
    /// Its digit in one facing, or else in its own. `None` if it is no event when read that way.
    fn read(&self, left: Option<bool>) -> Option<u8> {
        let counts = if left.is_some() {
            self.is_on_screen
        } else {
            self.is_meant
        };
        counts.then(|| on_screen(self.digit, left.unwrap_or(self.facing_left)))
    }

    fn place(&self) -> (Time, u8) {
        (
            self.time,
            u8::from(self.kind != Kind::Leave) + u8::from(self.button().is_some()),
        )
    }

    fn button(&self) -> Option<u32> {
        match self.kind {
            Kind::Press(button) | Kind::Release(button, _) => Some(button),
            _ => None,
        }
    }
}

fn axes(digit: u8) -> [i8; 2] {
    [(digit as i8 - 1) % 3 - 1, (digit as i8 - 1) / 3 - 1]
}

fn digit_of(sample: &InputSample) -> u8 {
    let has = |key| u8::from(sample.down & key != 0);
    5 + has(InputSample::KEY_RIGHT) + 3 * has(InputSample::KEY_UP)
        - has(InputSample::KEY_LEFT)
        - 3 * has(InputSample::KEY_DOWN)
}

fn on_screen(digit: u8, facing_left: bool) -> u8 {
    digit.wrapping_add_signed(if facing_left { -2 * axes(digit)[0] } else { 0 })
}

fn meant_by(sample: &InputSample) -> u8 {
    on_screen(digit_of(sample), sample.facing_left)
}

/// Whether holding `digit` keeps a charge of `charged` going.
fn includes(digit: u8, charged: u8) -> bool {
    (0..2).all(|axis| [0, axes(digit)[axis]].contains(&axes(charged)[axis]))
}

impl Pattern {
    fn length(&self) -> usize {
        let length = |step: &Step| match step {
            Step::Move(..) => 1,
            Step::Charge(..) => 2,
            Step::Button(_, touch, digit, modifier) => {
                let is_timed = matches!(touch, Touch::Hold(_) | Touch::ReleaseAfter(_));
                1 + usize::from(is_timed) + digit.iter().count() + modifier.iter().count()
            }
        };
        self.steps.iter().map(length).sum()
    }

    /// Whether a direction step is the only one, or the same as a neighbour other than neutral.
    fn is_tap(&self, index: usize) -> bool {
        let digits = |step: &Step| match step {
            Step::Move(digits, _) if *digits != [5] => Some(digits.clone()),
            Step::Charge(..) => Some(Vec::new()),
            _ => None,
        };
        let before = self.steps[..index].iter().rev().find_map(digits);
        let neighbours = Vec::from_iter(
            before
                .into_iter()
                .chain(self.steps[index + 1..].iter().find_map(digits)),
        );
        neighbours.is_empty()
            || matches!(&self.steps[index], Step::Move(own, _) if neighbours.contains(own))
    }

    fn names(&self, event: &Event) -> bool {
        self.steps.iter().any(|step| match (step, event.button()) {
            (Step::Button(own, _, _, modifier), Some(button)) => {
                *own == button || *modifier == Some(button)
            }
            (Step::Button(_, _, digit, _), None) => digit.is_some(),
            (_, button) => button.is_none(),
        })
    }
}

#[derive(Default)]
pub struct Model<'a> {
    patterns: &'a [Pattern],
    samples: &'a [InputSample],
    events: Vec<Event>,
    /// The press of each button that is held.
    held: [Option<usize>; 3],
    requests: Vec<Request>,
}

impl<'a> Model<'a> {
    /// The requests that one sample a tick gives.
    pub fn run(patterns: &'a [Pattern], samples: &'a [InputSample]) -> Vec<Request> {
        let mut model = Self {
            patterns,
            samples,
            ..Self::default()
        };
        (0..samples.len()).for_each(|tick| model.read(tick));
        model.requests
    }

    fn read(&mut self, tick: usize) {
        let (now, sample) = (tick as Time, self.samples[tick]);
        let baseline = InputSample {
            down: sample.down & !sample.pressed,
            ..sample
        };
        let before = tick
            .checked_sub(1)
            .map_or(baseline, |tick| self.samples[tick]);
        let event = |kind, digit, down| Event {
            time: now,
            kind,
            digit,
            facing_left: sample.facing_left,
            is_on_screen: true,
            is_meant: true,
            down,
            spent: 0,
        };
        let (old, new) = (digit_of(&before), digit_of(&sample));
        let buttons = |mask: u32| (0..3).filter(move |bit| mask >> bit & 1 != 0);

        // The holds that fall due together compete button by button, and the best goes first.
        self.decide_all(self.held.into_iter().flatten().collect(), now, true);
        let (is_on_screen, is_meant) = (old != new, meant_by(&before) != meant_by(&sample));
        if is_on_screen || is_meant {
            let leave = Event {
                facing_left: before.facing_left,
                ..event(Kind::Leave, old, 0)
            };
            let both = [leave, event(Kind::Enter, new, 0)];
            self.events.extend(both.map(|event| Event {
                is_on_screen,
                is_meant,
                ..event
            }));
            if is_on_screen {
                self.decide(&[self.events.len() - 1], now, false);
            }
        }
        let release = |this: &mut Self, mask, down| {
            let first = this.events.len();
            for button in buttons(mask) {
                if let Some(press) = this.held[button as usize].take() {
                    this.events
                        .push(event(Kind::Release(button, press), new, down));
                }
            }
            this.decide_all((first..this.events.len()).collect(), now, false);
        };
        release(
            self,
            before.down & (!sample.down | sample.pressed),
            before.down,
        );
        let (first, down) = (self.events.len(), sample.down | sample.pressed);
        for button in buttons(sample.down & !before.down | sample.pressed) {
            self.held[button as usize] = Some(self.events.len());
            self.events.push(event(Kind::Press(button), new, down));
        }
        self.decide_all((first..self.events.len()).collect(), now, false);
        release(self, sample.pressed & !sample.down, down);
    }

    /// Decides events that came together, the best match first.
    fn decide_all(&mut self, mut lasts: Vec<usize>, now: Time, holds: bool) {
        while let Some(last) = self.decide(&lasts, now, holds) {
            lasts.retain(|&other| other != last);
        }
    }

    /// Lets the best match at any of the events `lasts` win, and gives its event.
    fn decide(&mut self, lasts: &[usize], now: Time, holds: bool) -> Option<usize> {
        let tries = (0..self.patterns.len())
            .flat_map(|action| lasts.iter().map(move |&last| (action, last)));
        let matches = tries.filter(|&(action, last)| {
            let pattern = &self.patterns[action];
            let is_due = match pattern.steps.last() {
                Some(Step::Button(_, Touch::Hold(time), ..)) => {
                    holds && self.events[last].time + time == now
                }
                _ => !holds,
            };
            let index = pattern.steps.len() - 1;
            let has_charge = pattern
                .steps
                .iter()
                .any(|step| matches!(step, Step::Charge(..)));
            let readings = &[None, Some(false), Some(true)][..if has_charge { 1 } else { 3 }];
            is_due
                && readings
                    .iter()
                    .any(|&left| self.fits(pattern, left, index, last, None))
        });
        let (action, last) = matches
            .min_by_key(|&(action, _)| (usize::MAX - self.patterns[action].length(), action))?;
        self.requests.push((now, action as u8, now));
        let pattern = &self.patterns[action];
        if !matches!(
            pattern.steps[..],
            [Step::Move(..) | Step::Button(_, _, None, None)]
        ) {
            let kind = |event: &Event| (event.time, std::mem::discriminant(&event.kind));
            let with_it = self.events[last..]
                .iter()
                .take_while(|other| kind(other) == kind(&self.events[last]));
            let end = last + with_it.count();
            for event in self.events[..end]
                .iter_mut()
                .filter(|event| pattern.names(event))
            {
                event.spent = event.spent.max(pattern.length());
            }
        }
        Some(last)
    }

    /// Whether step `index` can end on the event `end`, and the steps before it on any others.
    /// `last_began` is when the last step began, unless this is it.
    fn fits(
        &self,
        pattern: &Pattern,
        left: Option<bool>,
        index: usize,
        end: usize,
        last_began: Option<Time>,
    ) -> bool {
        let event = &self.events[end];
        let spent = match event.kind {
            Kind::Release(_, press) => self.events[press].spent,
            _ => event.spent,
        };
        let Some(first) = self
            .first_event(pattern, left, index, event)
            .filter(|_| spent < pattern.length())
        else {
            return false;
        };
        let last_began = last_began.unwrap_or(first.time);
        if index == 0 {
            return left.is_none_or(|left| left == event.facing_left)
                && last_began - event.time <= pattern.within;
        }
        let is_optional = |step: &Step| matches!(step, Step::Move(_, true));
        let can_precede = |before: &usize| pattern.steps[before + 1..index].iter().all(is_optional);
        (0..index).filter(can_precede).any(|before| {
            let is_repeat = match (&pattern.steps[before], &pattern.steps[index]) {
                (Step::Move(one, _), Step::Move(other, _)) => one == other,
                _ => false,
            };
            let interrupts = |other: &Event| match other.kind {
                Kind::Enter => {
                    other.read(left).is_some_and(|digit| digit != 5)
                        && (pattern.strict || is_repeat)
                }
                Kind::Press(_) => pattern.strict,
                _ => false,
            };
            self.events.iter().enumerate().any(|(choice, earlier)| {
                let is_between = |other: &&Event| {
                    earlier.place() < other.place() && other.place() < first.place()
                };
                earlier.place() < first.place()
                    && first.time - earlier.time <= pattern.gap
                    && !self.events.iter().filter(is_between).any(interrupts)
                    && self.fits(pattern, left, before, choice, Some(last_began))
            })
        })
    }

    /// Where step `index` begins, if `event` can end it.
    fn first_event(
        &self,
        pattern: &Pattern,
        left: Option<bool>,
        index: usize,
        event: &Event,
    ) -> Option<Event> {
        match (&pattern.steps[index], event.kind) {
            (Step::Move(digits, _), kind) => {
                let is_same = |step: &Step| matches!(step, Step::Move(other, _) if other == digits);
                let by_leaving = index == 0
                    && matches!(pattern.steps.get(1), Some(Step::Move(..)))
                    && !pattern.steps.iter().all(is_same);
                let wanted = if by_leaving { Kind::Leave } else { Kind::Enter };
                let is_made = event.is_on_screen || !pattern.is_tap(index);
                (kind == wanted && is_made && digits.contains(&event.read(left)?)).then_some(*event)
            }
            (&Step::Charge(digit, time), Kind::Leave) if event.is_meant => {
                let earlier = self.samples[..event.time as usize].iter().rev();
                let ticks = earlier
                    .take_while(|sample| includes(meant_by(sample), digit))
                    .count() as Time;
                (ticks >= time).then_some(Event {
                    time: event.time - ticks,
                    kind: Kind::Enter,
                    ..*event
                })
            }
            (&Step::Button(button, touch, digit, modifier), kind)
                if event.button() == Some(button) =>
            {
                let held_for = |press: usize| event.time - self.events[press].time;
                let first = match (touch, kind) {
                    (Touch::Press | Touch::Hold(_), Kind::Press(_))
                    | (Touch::Release, Kind::Release(..)) => *event,
                    (Touch::Tap(time), Kind::Release(_, press)) if held_for(press) < time => {
                        self.events[press]
                    }
                    (Touch::ReleaseAfter(time), Kind::Release(_, press))
                        if held_for(press) >= time =>
                    {
                        self.events[press]
                    }
                    _ => return None,
                };
                let left =
                    left.filter(|_| !matches!(touch, Touch::Tap(_) | Touch::ReleaseAfter(_)));
                let is_met = digit.is_none_or(|digit| first.read(left) == Some(digit))
                    && modifier.is_none_or(|modifier| first.down >> modifier & 1 != 0);
                is_met.then_some(first)
            }
            _ => None,
        }
    }
}
