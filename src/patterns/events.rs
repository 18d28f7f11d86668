//! The events that the reader remembers: the latest 128, and the first of whatever is held.

use super::Direction;
use super::controls::{AXES, BUTTON_COUNT, BUTTONS, DIRECTIONS, bits};
use super::recent::Recent;
use crate::{Result, Time, memory};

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

/// Tells an event from all others, and sorts the oldest first: its time, kind and button.
pub(super) type Order = (Time, Kind, u8);

/// Two events in one place count as simultaneous. A sample's button events all share one.
pub(super) type Place = (Time, Kind);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Event {
    pub time: Time,
    pub kind: Kind,
    /// 0 for a direction's event.
    pub button: u8,
    /// The direction that was left or entered, or that was held at a button's event.
    pub direction: Direction,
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
    #[inline]
    pub fn order(&self) -> Order {
        (self.time, self.kind, self.button)
    }

    #[inline]
    pub fn place(&self) -> Place {
        (self.time, self.kind.min(Kind::Release))
    }

    #[inline]
    pub fn is_release(&self) -> bool {
        matches!(self.kind, Kind::Release | Kind::LateRelease)
    }

    /// Its button's bit, or all of `DIRECTIONS`.
    #[inline]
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
pub(super) struct Entry {
    pub event: Event,
    /// A release has its press first. A direction that is left has the start of each axis.
    pub firsts: [Event; 2],
}

impl Entry {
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
            [true, true] if self.firsts[0].time > self.firsts[1].time => &self.firsts[0],
            [_, horizontal] => &self.firsts[usize::from(horizontal)],
        }
    }
}

/// It has no memory until [`Self::make_room`], and until then only follows the axes.
#[derive(Debug, Default)]
pub(super) struct Log {
    pub recent: Recent,
    /// The controls that are held, apart from the buttons of a baseline.
    pub held: u32,
    /// The press of each button of `held`.
    buttons: Vec<Event>,
    /// The event since which each axis of `held` has pointed as it does.
    pub axes: [Event; 2],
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
    #[inline]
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

    /// The first events of some controls of `held`.
    #[inline]
    pub fn firsts(&self, controls: u32) -> impl Iterator<Item = &Event> {
        bits(controls).map(|control| self.first(control))
    }

    /// Starts the axes on which the direction of `enter` differs from the one before.
    pub fn turn(&mut self, enter: Event) {
        let controls = enter.direction.controls();
        for (axis, start) in AXES.into_iter().zip(&mut self.axes) {
            if (self.held ^ controls) & axis != 0 {
                *start = enter;
            }
        }
        self.held = self.held & BUTTONS | controls;
    }

    /// Records what became of an event. A press is recorded where `latest_span` looks for it.
    pub fn set_winner(&mut self, order: Order, winner: Option<u8>) {
        let (time, kind, button) = order;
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
