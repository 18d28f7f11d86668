//! Whether the events before a pattern's last step satisfy its other steps.
//!
//! The search goes backwards, with one pass over the events for each step. An event *reaches* a
//! step if it satisfies it, and an event that reaches the next step can follow it.
//!
//! Directions are read in the facing of each moment. If the sides have switched, a pattern with no
//! charge is also tried wholly in the facing in which it began.

use super::events::{Event, Kind, Origin, PastEvent, Place};
use super::pattern::{Gesture, MAX_STEPS, Pattern, Step, Variant};
use super::recent::{Ages, CAPACITY, Recent};
use crate::{Cause, Time};

/// Loosens one rule, to find out why a pattern missed: the one whose breach is `cause`.
#[derive(Clone, Copy)]
pub(super) struct Slack {
    pub cause: Cause,
    /// The steps from `from_step` on get this much, and those before get one less.
    pub by: Time,
    pub from_step: usize,
}

/// What a search may use.
#[derive(Clone, Copy)]
pub(super) enum Terms {
    /// The rules as they are, and no event that is spent further than this.
    Exact(u16),
    /// Spent events too, and perhaps a looser rule.
    Loose(Option<Slack>),
}

impl Step {
    /// The step's first event, if it can end on `entry` when a hold may be `short_by` too short.
    /// Its conditions are not checked.
    pub(super) fn ending_on<'a>(&self, entry: &'a PastEvent, short_by: Time) -> Option<&'a Event> {
        let event = &entry.event;
        let is_mine = || event.controls() & self.controls != 0;
        let held_since = |first: &Event| event.time.saturating_sub(first.time);
        let long_enough = |first: &&Event| held_since(first) >= self.time - short_by;
        Some(match (self.gesture, event.kind) {
            (Gesture::Enter | Gesture::LetGo, Kind::Enter) | (Gesture::Leave, Kind::Leave) => event,
            (Gesture::Press, Kind::Press) if is_mine() => event,
            (Gesture::Charge, Kind::Leave) if event.relative().has(self.controls) => {
                Some(entry.start_of(self.controls)).filter(long_enough)?
            }
            _ if !event.is_release() || !is_mine() => return None,
            (Gesture::Release, _) => event,
            (Gesture::Tap, _) => {
                Some(&entry.firsts[0]).filter(|press| held_since(press) < self.time)?
            }
            (Gesture::TimedRelease, _) => Some(&entry.firsts[0]).filter(long_enough)?,
            _ => return None,
        })
    }
}

/// The ages of the events that end before a step begins, and at most a gap before it. As the
/// search moves back, both ends only grow.
#[derive(Clone, Copy, Default)]
struct Window {
    start: usize,
    end: usize,
}

/// The ages below `age`.
fn younger_than(age: usize) -> Ages {
    if age < CAPACITY {
        (1 << age) - 1
    } else {
        Ages::MAX
    }
}

#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    recent: &'a Recent,
    pattern: &'a Pattern,
    terms: Terms,
    /// The one facing that it reads all events in, or else `None` for the facing of each.
    facing_left: Option<bool>,
}

impl<'a> Search<'a> {
    pub fn new(recent: &'a Recent, pattern: &'a Pattern, terms: Terms) -> Self {
        Self {
            recent,
            pattern,
            terms,
            facing_left: None,
        }
    }

    /// Whether the pattern matches, given the first event of a `last` step whose own timing is
    /// right.
    pub fn matches(&self, last: &Event) -> bool {
        let is_loose = matches!(self.terms, Terms::Loose(_));
        let since = |reach| last.time.saturating_sub(reach);
        let fits = self.pattern.variants.iter().any(|variant| {
            // Most searches are spared by this quick look.
            let mut needs = variant.needs.iter();
            let is_plausible =
                is_loose || needs.all(|&(sort, reach)| self.recent.may_have(sort, since(reach)));
            is_plausible && self.run(variant, last).is_ok()
        });
        let is_near = |turned_at| is_loose || turned_at >= since(self.pattern.reach.unwrap_or(0));
        fits || self.recent.turned_at.is_some_and(is_near) && self.matches_in_one_facing(last)
    }

    #[inline(never)]
    fn matches_in_one_facing(&self, last: &Event) -> bool {
        let fits = |left| {
            let search = Self {
                facing_left: Some(left),
                ..*self
            };
            self.pattern
                .variants
                .iter()
                .any(|variant| search.run(variant, last).is_ok())
        };
        !self.pattern.has_charge && (fits(false) || fits(true))
    }

    /// The earliest step that a variant fails at.
    pub fn missing_step(&self, last: &Event) -> Option<usize> {
        let variants = self.pattern.variants.iter();
        variants
            .filter_map(|variant| self.run(variant, last).err())
            .min()
    }

    /// Whether the conditions of `step` hold at its `first` event.
    fn allows(&self, step: &Step, first: &Event) -> bool {
        let counts = match first.origin {
            _ if step.gesture == Gesture::LetGo => self.lets_go(step, first),
            Origin::Moved => true,
            _ if !step.is_direction() => true,
            Origin::Returned => !step.is_tap,
            Origin::Turned => self.facing_left.is_none() && !step.is_tap,
            Origin::Followed => self.facing_left.is_some(),
        };
        // These may have begun long before the rest of the pattern.
        let is_long = matches!(step.gesture, Gesture::Tap | Gesture::TimedRelease);
        let left = self.facing_left.filter(|_| !is_long);
        let direction = first.direction.facing(left.unwrap_or(first.facing_left));
        counts
            && step.directions.contains(direction)
            && first.down & step.modifiers == step.modifiers
    }

    /// Whether the player gave up the direction of `step` by this `enter`.
    #[inline(never)]
    fn lets_go(&self, step: &Step, enter: &Event) -> bool {
        let mut entries = self.recent.entries().iter();
        let left = entries.find(|entry| entry.event.order() < enter.order());
        let was_held = |left: &PastEvent| {
            let since = left.start_of(step.controls).time;
            left.event.relative().has(step.controls)
                && enter.time.saturating_sub(since) >= step.time
        };
        enter.origin != Origin::Turned
            && !enter.relative().has(step.controls)
            && left.is_some_and(|left| left.event.kind == Kind::Leave && was_held(left))
    }

    /// The first press of the chord `step`, if the first of `entries` is its last.
    #[inline(never)]
    fn chord_start(step: &Step, entries: &'a [PastEvent]) -> Option<&'a Event> {
        let (last, mut pressed) = (&entries[0].event, 0);
        let events = entries.iter().map(|entry| &entry.event);
        let near = events.take_while(|event| last.time.saturating_sub(event.time) <= step.time);
        let mut presses = near.filter(|event| event.kind == Kind::Press);
        let is_own = last.kind == Kind::Press && last.controls() & step.controls != 0;
        let first = presses.find(|press| {
            pressed |= press.controls() & last.down;
            step.is_made_by(pressed)
        });
        first.filter(|_| is_own)
    }

    fn can_begin_at(&self, event: &Event) -> bool {
        self.facing_left
            .is_none_or(|left| left == event.facing_left)
    }

    /// The error is the index of the latest step that no event reaches.
    fn run(&self, variant: &Variant, last: &Event) -> Result<(), usize> {
        match variant.steps.len() - 1 {
            index if !self.allows(variant.last(), last) => Err(index),
            0 if self.can_begin_at(last) => Ok(()),
            0 => Err(0),
            _ => self.run_earlier_steps(variant, last),
        }
    }

    fn run_earlier_steps(&self, variant: &Variant, last: &Event) -> Result<(), usize> {
        let (steps, entries) = (&variant.steps[..], self.recent.entries());
        let last_index = steps.len() - 1;
        let within = self.pattern.options.within;
        let within = within.saturating_add(self.slack(Cause::Slow, last_index));
        let most_spent = match self.terms {
            Terms::Exact(most_spent) => most_spent,
            Terms::Loose(_) => u16::MAX,
        };
        // For each step, the events that something which reaches a later step can follow.
        let mut candidates = [0; MAX_STEPS];
        let in_gap = match steps[last_index].is_direction_hold() {
            // The step before it is the tap that it goes on from.
            true => Self::age_of(last, entries),
            false => self.in_gap(last_index, last.place(), &mut Window::default()),
        };
        self.add_candidates(steps, last_index, in_gap, &mut candidates);

        for (index, step) in steps[..last_index].iter().enumerate().rev() {
            let (mut window, mut reached) = (Window::default(), step.optional);
            let mut ages = candidates[index];
            if self.facing_left.is_none() {
                ages &= self.recent.ages_of(step.endings());
            }
            while ages != 0 {
                let age = ages.trailing_zeros() as usize;
                ages &= ages - 1;
                let entry = &entries[age];
                let first = match step.gesture {
                    Gesture::Together => Self::chord_start(step, &entries[age..]),
                    _ => step.ending_on(entry, self.slack(Cause::Short, index)),
                };
                let first = first
                    .filter(|first| self.allows(step, first) && entry.event.spent <= most_spent);
                let Some(first) = first else { continue };
                if index > 0 {
                    reached = true;
                    // Steps of several buttons need not begin in the order in which they end.
                    if first.kind == Kind::Press && step.gesture != Gesture::Press {
                        window = Window::default();
                    }
                    window.start = window.start.max(age + 1);
                    let in_gap = self.in_gap(index, first.place(), &mut window);
                    self.add_candidates(steps, index, in_gap, &mut candidates);
                } else if self.can_begin_at(&entry.event)
                    && last.time.saturating_sub(entry.event.time) <= within
                {
                    return Ok(());
                }
            }
            if !reached {
                return Err(index);
            }
        }
        Err(0)
    }

    fn age_of(event: &Event, entries: &[PastEvent]) -> Ages {
        let age = entries
            .iter()
            .position(|it| it.event.order() == event.order());
        age.map_or(0, |age| 1 << age)
    }

    /// Moves `window` back to step `index` beginning at `begin`, and gives its events.
    #[inline(always)]
    fn in_gap(&self, index: usize, begin: Place, window: &mut Window) -> Ages {
        let gap = self
            .pattern
            .options
            .gap
            .saturating_add(self.slack(Cause::Late, index));
        let oldest = begin.0.saturating_sub(gap);
        let from = |age| {
            self.recent.entries()[age..]
                .iter()
                .map(|entry: &PastEvent| &entry.event)
        };
        window.start += from(window.start)
            .take_while(|event| event.place() >= begin)
            .count();
        window.end = window.end.max(window.start);
        window.end += from(window.end)
            .take_while(|event| event.time >= oldest)
            .count();
        younger_than(window.end) & !younger_than(window.start)
    }

    /// Step `index` can follow the events `in_gap`, unless something forbidden comes between. Adds
    /// them to the candidates of the step before it, and of any before that which leaving out
    /// optional steps would put there.
    #[inline(always)]
    fn add_candidates(
        &self,
        steps: &[Step],
        index: usize,
        in_gap: Ages,
        candidates: &mut [Ages; MAX_STEPS],
    ) {
        let step = &steps[index];
        let moves = || match self.facing_left {
            None => self.recent.moves,
            Some(_) => self.recent.moves_on_screen(),
        };
        for (before, earlier) in steps[..index].iter().enumerate().rev() {
            let is_repeat = step.directions == earlier.directions
                && step.is_direction()
                && earlier.is_direction();
            let forbidden = match () {
                () if self.slack(Cause::Interrupted, index) > 0 => 0,
                () if self.pattern.options.strict => moves() | self.recent.presses,
                () if is_repeat => moves(),
                () => 0,
            };
            candidates[before] |= self.up_to_first(forbidden & in_gap) & in_gap;
            if !earlier.optional {
                break;
            }
        }
    }

    /// The events that none of `forbidden` comes after. Those in its own place are not after it.
    fn up_to_first(&self, forbidden: Ages) -> Ages {
        if forbidden == 0 {
            return Ages::MAX;
        }
        let (entries, age) = (self.recent.entries(), forbidden.trailing_zeros() as usize);
        let place = entries[age].event.place();
        let together = entries[age..]
            .iter()
            .take_while(|entry| entry.event.place() == place);
        younger_than(age + together.count())
    }

    fn slack(&self, cause: Cause, step: usize) -> Time {
        match self.terms {
            Terms::Loose(Some(slack)) if slack.cause == cause => {
                slack.by - Time::from(step < slack.from_step)
            }
            _ => 0,
        }
    }
}
