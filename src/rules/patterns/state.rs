//! Everything that affects the reader's decisions, and how its clock relates to the game's.

use super::bindings::{Binding, BindingSet};
use super::chords::Chorded;
use super::debounce::Debouncer;
use super::events::{Event, Log, Start};
use super::pattern::Gesture;
use super::sample::Pad;
use super::wins::Win;
use super::{Actions, InputSample};
use crate::{Action, Tags, Time};

#[derive(Debug, Default)]
pub(super) struct State {
    /// The last instant that was read, on the player's clock, unless there has been no sample.
    pub read_until: Option<Time>,
    /// How far the player's clock is ahead of the game's.
    pub lead: Time,
    /// What the last sample carried.
    pub player_time: Option<Time>,
    /// An instant, and how many of its samples have made events.
    pub next_sample: (Time, u16),
    pub pad: Pad,
    pub debouncer: Debouncer,
    pub log: Log,
    /// The buttons whose presses are held back.
    pub undecided: u32,
    /// The held buttons that are in a gesture with others, if chords can take presses over.
    pub joined: u32,
    pub chorded: Option<Chorded>,
    /// The buttons that are up without the player having let go. The log keeps their presses.
    pub suspended: u32,
    /// The holds that have fallen due and must wait.
    pub overdue: BindingSet,
    /// The oldest first, and at most one for each binding.
    pub waiting_wins: Vec<Win>,
    /// Each action that is held, with the controls that hold it.
    pub held_actions: Vec<(Action, u32)>,
}

impl State {
    /// Forgets the events and all that waits, and makes the buttons that are down a baseline.
    pub fn forget(&mut self) {
        self.log.forget();
        (self.undecided, self.suspended, self.overdue, self.chorded) = Default::default();
        self.joined = 0;
        self.waiting_wins.clear();
    }

    /// Where the player's clock stands at a `sample` that is fed at `now`.
    pub fn player_clock(&self, sample: &InputSample, now: Time) -> Time {
        match (self.read_until, self.player_time.zip(sample.player_time)) {
            (Some(last), Some((from, to))) => {
                last.saturating_add_unsigned(to.max(from).abs_diff(from))
            }
            _ => now
                .saturating_add(self.lead)
                .max(self.read_until.unwrap_or(Time::MIN)),
        }
    }

    /// A `time` on the player's clock, on the game's. It is exact for the latest instant.
    pub fn game_time(&self, time: Time) -> Time {
        time.wrapping_sub(self.lead)
    }

    /// How many samples have made events at `now`.
    pub fn samples_at(&self, now: Time) -> u16 {
        let (time, count) = self.next_sample;
        if time == now { count } else { 0 }
    }

    /// Numbers a sample that makes events at `now`.
    pub fn count_sample(&mut self, now: Time) -> u16 {
        let mut number = self.samples_at(now);
        // Only a clock that stands still for hours gets here.
        if number == u16::MAX {
            self.forget();
            number = 0;
            self.log.axes.iter_mut().for_each(|axis| axis.sample = 0);
        }
        self.next_sample = (now, number + 1);
        number
    }

    pub fn start_of(&self, event: &Event) -> Start {
        self.log.start_of(event).unwrap_or(self.usual_start(event))
    }

    /// The start of `event` if no tag was on and both clocks have run alike since.
    pub fn usual_start(&self, event: &Event) -> Start {
        Start {
            at: self.game_time(event.time),
            tags: Tags::NONE,
        }
    }

    /// The tags that turn `binding` off, for a last step from the event `first` until `end`. Only
    /// the two ends of a hold count, so that it outlasts a cutscene.
    pub fn tags_that_drop(
        &self,
        binding: &Binding,
        first: &Event,
        end: Time,
        actions: &impl Actions,
    ) -> Tags {
        let dropped_by = actions.dropped_by(binding.action);
        if dropped_by == Tags::NONE {
            return Tags::NONE;
        }
        let start = self.start_of(first);
        dropped_by
            & match binding.pattern.last.gesture {
                Gesture::Hold | Gesture::TimedRelease => {
                    start.tags | actions.dropping_since(self.game_time(end))
                }
                _ => actions.dropping_since(start.at),
            }
    }
}
