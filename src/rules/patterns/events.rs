//! The events that the reader remembers: the latest 128, and the first of whatever is held.

use super::Direction;
use super::controls::{AXES, BUTTON_COUNT, BUTTONS, DIRECTIONS, bits};
use super::recent::Recent;
use crate::{Result, Tags, Time, memory};

/// In the order in which a sample makes them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Leave,
    #[default]
    Enter,
    Release,
    Press,
    /// The release of a press that the same sample made.
    LateRelease,
}

/// What made a direction's event. The numbers are part of the snapshot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Origin {
    /// The player moved.
    #[default]
    Moved,
    /// The direction came back, after its opposite had hidden it or its key had bounced.
    Returned,
    /// The sides switched under a direction that stayed the same on the screen.
    Turned,
    /// The direction changed on the screen as the sides switched, and so means what it did before.
    Followed,
}

/// Tells an event from all others, and sorts the oldest first: its time, sample, kind and button.
pub(super) type Order = (Time, u16, Kind, u8);
/// Two events in one place count as simultaneous. A sample's button events all share one.
pub(super) type Place = (Time, u16, Kind);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Event {
    /// On the player's clock.
    pub time: Time,
    /// How many samples of the same `time` made events before its own.
    pub sample: u16,
    pub kind: Kind,
    pub origin: Origin,
    /// 0 for a direction's event.
    pub button: u8,
    /// The direction on the screen that was left or entered, or that was held at a button's event.
    pub direction: Direction,
    /// The facing while that direction was held.
    pub facing_left: bool,
    /// The buttons that were down at a button's event.
    pub down: u32,
    /// It serves only patterns longer than this.
    pub spent: u16,
    /// The binding that won at it. This and the next field serve only explanations.
    pub winner: Option<u8>,
    /// The `hold_bit` of each binding whose hold began with it and won.
    pub holds_won: u64,
}

impl Event {
    pub fn order(&self) -> Order {
        (self.time, self.sample, self.kind, self.button)
    }

    pub fn place(&self) -> Place {
        (self.time, self.sample, self.kind.min(Kind::Release))
    }

    /// Its direction as the player meant it, with forward on the right.
    pub fn relative(&self) -> Direction {
        self.direction.facing(self.facing_left)
    }

    /// Whether no pattern has won with it.
    pub fn is_unused(&self) -> bool {
        (self.winner, self.spent, self.holds_won) == (None, 0, 0)
    }

    pub fn is_release(&self) -> bool {
        matches!(self.kind, Kind::Release | Kind::LateRelease)
    }

    /// Its button's bit, or all of `DIRECTIONS`.
    pub fn controls(&self) -> u32 {
        if self.kind < Kind::Release {
            DIRECTIONS
        } else {
            1 << self.button
        }
    }
}

/// An event, with the first events of what it ends.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PastEvent {
    pub event: Event,
    /// A release has its press first. A direction that is left has the start of each axis.
    pub firsts: [Event; 2],
}

impl PastEvent {
    /// The event that is spent for this one: a release goes with its press.
    pub fn spent_with(&self) -> Order {
        if self.event.is_release() {
            &self.firsts[0]
        } else {
            &self.event
        }
        .order()
    }

    /// Since when all the direction `controls` had been held, when this direction was left.
    pub fn start_of(&self, controls: u32) -> &Event {
        match AXES.map(|axis| axis & controls != 0) {
            [true, true] if self.firsts[0].order() > self.firsts[1].order() => &self.firsts[0],
            [_, horizontal] => &self.firsts[usize::from(horizontal)],
        }
    }
}

/// The game's side of the moment at which a button went down or an axis began to point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Start {
    /// On the game's clock.
    pub at: Time,
    /// The tags that would have dropped a press then.
    pub tags: Tags,
}

/// A button's number, or after those an axis's.
pub(super) fn slot_of(control: usize) -> usize {
    control
        .checked_sub(BUTTON_COUNT)
        .map_or(control, |direction| BUTTON_COUNT + direction / 2)
}

/// It has no memory until [`Self::make_room`], and until then only follows the axes.
#[derive(Debug, Default)]
pub(super) struct Log {
    pub recent: Recent,
    /// The controls that are held, apart from the buttons of a baseline.
    pub held: u32,
    /// The press of each button of `held`.
    buttons: Vec<Event>,
    /// The event since which each axis of `held` has meant what it does, such as back.
    pub axes: [Event; 2],
    /// For each of `buttons` and `axes`, by [`slot_of`].
    pub starts: [Start; BUTTON_COUNT + 2],
}

impl Log {
    pub fn make_room(&mut self) -> Result<()> {
        if self.buttons.is_empty() {
            self.recent.make_room()?;
            self.buttons = memory::filled(BUTTON_COUNT, Event::default)?.into();
        }
        Ok(())
    }

    /// Makes the buttons that are down a baseline. The axes stay.
    pub fn forget(&mut self) {
        self.recent.clear();
        self.held &= DIRECTIONS;
    }

    /// The first event of a control of `held`.
    pub fn first(&self, control: usize) -> &Event {
        match control.checked_sub(BUTTON_COUNT) {
            Some(direction) => &self.axes[direction / 2],
            None => &self.buttons[control],
        }
    }

    pub fn first_mut(&mut self, control: usize) -> &mut Event {
        match control.checked_sub(BUTTON_COUNT) {
            Some(direction) => &mut self.axes[direction / 2],
            None => &mut self.buttons[control],
        }
    }

    /// Every event that it has a copy of.
    pub fn events_mut(&mut self) -> impl Iterator<Item = &mut Event> {
        let past = self.recent.entries_since(Time::MIN);
        let past = past.flat_map(|entry| entry.firsts.iter_mut().chain([&mut entry.event]));
        past.chain(&mut self.buttons).chain(&mut self.axes)
    }

    /// The first events of some controls of `held`.
    pub fn firsts(&self, controls: u32) -> impl Iterator<Item = &Event> {
        bits(controls).map(|control| self.first(control))
    }

    /// The start of a press or an axis, unless a later one has taken its place.
    pub fn start_of(&self, event: &Event) -> Option<Start> {
        let is_it = |first: &Event| first.order() == event.order();
        let slot = match event.kind {
            Kind::Press => Some(event.button.into()).filter(|&button| is_it(self.first(button))),
            _ => {
                // An axis that is neutral keeps an old event, which no snapshot has.
                let is_its_axis =
                    |&axis: &usize| self.held & AXES[axis] != 0 && is_it(&self.axes[axis]);
                (0..2).find(is_its_axis).map(|axis| BUTTON_COUNT + axis)
            }
        };
        slot.map(|slot| self.starts[slot])
    }

    /// Starts the axes on which `enter` means something else than the direction `before` did.
    pub fn turn(&mut self, before: Direction, enter: Event, start: Start) {
        let changed = before.controls() ^ enter.relative().controls();
        for (index, axis) in AXES.into_iter().enumerate() {
            if changed & axis != 0 {
                (self.axes[index], self.starts[BUTTON_COUNT + index]) = (enter, start);
            }
        }
        self.held = self.held & BUTTONS | enter.direction.controls();
    }

    /// The entry in which `event` releases a `button` of `held`.
    pub fn release(&self, event: Event, button: usize) -> PastEvent {
        let press = self.buttons[button];
        PastEvent {
            event: Event {
                button: press.button,
                spent: press.spent,
                ..event
            },
            firsts: [press, Event::default()],
        }
    }

    /// Records what became of an event. A press is recorded where `latest_span` looks for it.
    pub fn set_winner(&mut self, order: Order, winner: Option<u8>) {
        let (time, _, kind, button) = order;
        let is_held = kind == Kind::Press && self.held >> button & 1 != 0;
        let held = is_held.then(|| &mut self.buttons[usize::from(button)]);
        let logged = self.recent.entries_since(time).map(|entry| match kind {
            Kind::Press => &mut entry.firsts[0],
            _ => &mut entry.event,
        });
        if let Some(event) = held
            .into_iter()
            .chain(logged)
            .find(|event| event.order() == order)
        {
            event.winner = winner;
        }
    }

    /// The latest time that `control` was held: its first event, and when it was let go.
    pub fn latest_span(&self, control: usize) -> Option<(&Event, Option<Time>)> {
        let bit = 1 << control;
        if self.held & bit != 0 {
            return Some((self.first(control), None));
        }
        self.recent.entries().iter().find_map(|entry| {
            let event = &entry.event;
            let first = if event.is_release() && event.controls() == bit {
                &entry.firsts[0]
            } else if event.kind == Kind::Leave && event.direction.has(bit) {
                entry.start_of(bit)
            } else {
                return None;
            };
            Some((first, Some(event.time)))
        })
    }
}
