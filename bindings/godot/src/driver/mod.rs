//! `ForgiveDriver`: all that a node does on each tick, so that an idle tick is one call.
//!
//! - The node's *object* is its `ForgiveJump` or its `ForgiveIntents`. Its *part* is the object
//!   with what only that kind of node needs.
//! - A press between two ticks *waits*, as the next step's length is not yet known. The next tick
//!   *hands it over* to the object.
//! - The *news* is the trace events and the losses that the node has yet to emit.

mod body;
mod clock;
mod gates;
mod intents;
mod jump;
mod news;
mod pad;
mod patterns;
mod set_up;
mod state;

use crate::complaints::Complaints;
use crate::convert::code;
use crate::refusal::{Refusal, Result};
use clock::Clock;
use forgive::{Action, Payload, Time};
use godot::prelude::*;
use intents::IntentsPart;
use jump::JumpPart;
use news::{News, collect_fresh_news, collect_news};

/// A node that is kept from ticking must not grow.
const MAX_WAITING: usize = 256;
const LOSS_CAPACITY: usize = 64;

/// A press with its payload, or a release.
type Event = (Action, Option<Payload>);

enum Part {
    Jump(JumpPart),
    Intents(IntentsPart),
}

/// Runs `$code` with the object of either part.
macro_rules! with_object {
    ($part:expr, |$object:ident| $code:expr) => {
        match &mut $part {
            Part::Jump(part) => {
                let $object = &mut *part.object.bind_mut();
                $code
            }
            Part::Intents(part) => {
                let $object = &mut *part.object.bind_mut();
                $code
            }
        }
    };
}
use with_object;

/// The inside of a [ForgiveNode]. It is private to the addon, and may change in any release.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct ForgiveDriver {
    clock: Clock,
    part: Part,
    waiting: Vec<Event>,
    /// The buttons that `set_button` holds down, sorted.
    held: Vec<String>,
    news: News,
    complaints: Complaints,
    #[var]
    auto_tick: bool,
    #[var]
    auto_consume: bool,
    /// The node has set-up to check on its next tick.
    #[var]
    is_due_a_check: bool,
    /// The node has work on every tick.
    #[var]
    is_watched: bool,
    /// The game has stopped dropping presses, since the node last cleared this.
    #[var]
    has_reopened: bool,
    has_been_asked: bool,
    /// How many presses and releases came before the clock first moved.
    before_start: u32,
}

#[godot_api]
impl ForgiveDriver {
    #[func]
    fn _create(node: Option<Gd<Node>>, for_intents: bool) -> Result<Option<Gd<Self>>> {
        let mut part = if for_intents {
            Part::Intents(IntentsPart::new()?)
        } else {
            Part::Jump(JumpPart::new()?)
        };
        with_object!(part, |object| {
            object.copies.0 = Some(Vec::new());
            let mut config = object.core.config();
            object.adjust(&mut config);
            object.core.configure(config)?;
            object.core.keep_losses(LOSS_CAPACITY)?;
        });
        let driver = Self {
            clock: Clock::default(),
            part,
            waiting: Vec::new(),
            held: Vec::new(),
            news: News::default(),
            complaints: node.map(Complaints::about).unwrap_or_default(),
            auto_tick: true,
            auto_consume: for_intents,
            is_due_a_check: true,
            is_watched: false,
            has_reopened: false,
            has_been_asked: false,
            before_start: 0,
        };
        Ok(Some(Gd::from_object(driver)))
    }

    #[func]
    fn _get_object(&self) -> Gd<RefCounted> {
        match &self.part {
            Part::Jump(part) => part.object.clone().upcast(),
            Part::Intents(part) => part.object.clone().upcast(),
        }
    }

    /// The engine's tick. It says whether the node has anything to do.
    #[func]
    fn _tick(&mut self, delta: f64, frame: i64) -> bool {
        self._catch_up(delta, frame);
        self.auto_tick && self.ask()
    }

    /// Moves the clock for the engine's tick, unless that has been done.
    #[func]
    fn _catch_up(&mut self, delta: f64, frame: i64) {
        if self.auto_tick && self.clock.frame.replace(frame) != Some(frame) {
            self.news.is_replay = false;
            let real_delta = self.clock.hit_stop(delta);
            self.pass(real_delta.unwrap_or(delta), real_delta.is_some());
            if matches!(&self.part, Part::Intents(part) if part.pad.is_on) {
                self.clock.follow_player();
            }
        }
    }

    /// The game's tick.
    #[func]
    fn _advance(&mut self, delta: f64) -> bool {
        if !(0.0..=clock::MAX_DELTA).contains(&delta) {
            let advice = "`advance` needs the tick's length in seconds, from 0 to 3600.";
            self.complaints.error(advice);
            return false;
        }
        with_object!(self.part, |object| collect_news!(object, self.news));
        let has_input = self.has_input();
        let memory = with_object!(self.part, |object| object.core.memory_at_rest());
        let rests = self.clock.rests(delta, memory.filter(|_| !has_input));
        self.pass(if rests { 0.0 } else { delta }, false);
        self.clock.delta = delta;
        self.news.follow(self.clock.now);
        self.ask()
    }

    #[func]
    fn _get_now(&self) -> i64 {
        self.clock.now
    }

    #[func]
    fn _set_now(&mut self, now: i64) {
        self.clock.now = now;
    }

    #[func]
    fn _set_freeze_below(&mut self, time_scale: f64) {
        self.clock.freeze_below = time_scale;
    }

    #[func]
    fn _freeze_for(&mut self, units: i64) {
        self.clock.thaw_at = self.clock.now.saturating_add(units);
        let result = self.freeze(self.clock.now);
        self.complaints.answer(result);
    }

    /// Says whether the level has changed.
    #[func]
    fn _set_level(&mut self, button: String, down: bool) -> bool {
        match (self.held.binary_search(&button), down) {
            (Err(place), true) => self.held.insert(place, button),
            (Ok(place), false) => _ = self.held.remove(place),
            _ => return false,
        }
        true
    }

    #[func]
    fn _clear(&mut self, reason: i64) {
        let result = code(reason).and_then(|reason| {
            self.flush()?;
            let now = self.clock.now;
            Ok(with_object!(self.part, |object| object
                .core
                .clear(reason, now))?)
        });
        self.complaints.answer(result);
    }

    #[func]
    fn _reset(&mut self) {
        self._flush();
        with_object!(self.part, |object| object.core.reset());
        self.clock.thaw_at = 0;
        match &mut self.part {
            Part::Jump(part) => part.reset(),
            Part::Intents(part) => part.aim = Payload::default(),
        }
    }

    #[func]
    fn _flush(&mut self) {
        let result = self.flush();
        self.complaints.answer(result);
    }

    #[func]
    fn _complain(&mut self, text: String) {
        self.complaints.error(&text);
    }

    #[func]
    fn _warn(&mut self, text: String) {
        self.complaints.warn(&text);
    }
}

impl ForgiveDriver {
    fn pass(&mut self, delta: f64, is_stopped: bool) {
        let result = self.try_pass(delta, is_stopped);
        self.complaints.answer(result);
    }

    #[inline]
    fn try_pass(&mut self, delta: f64, is_stopped: bool) -> Result {
        let before = self.clock.now;
        if let Part::Jump(part) = &mut self.part {
            part.end_tick(before, &mut self.complaints)?;
        }
        self.clock.pass(delta);
        if std::mem::replace(&mut self.clock.is_stopped, is_stopped) || is_stopped {
            self.freeze(before)?;
        }
        self.hand_over()
    }

    /// Tells the object, at the time `at`, when its freeze ends.
    fn freeze(&mut self, at: Time) -> Result {
        let thaw_at = self.clock.frozen_until();
        Ok(with_object!(self.part, |object| object
            .core
            .freeze_until(thaw_at, at))?)
    }

    /// Does the rest of a tick, but for consuming a request, which the node must announce.
    #[inline]
    fn ask(&mut self) -> bool {
        let (clock, asks, news) = (&mut self.clock, self.auto_consume, &mut self.news);
        let result;
        match &mut self.part {
            Part::Jump(part) => {
                let mut object = part.object.bind_mut();
                result = part.contacts.tick(&mut object.core, clock, asks);
                collect_fresh_news!(object, news);
            }
            Part::Intents(part) => {
                self.is_due_a_check |= part.list_has_changed();
                let mut object = part.object.bind_mut();
                result =
                    intents::tick(&mut object, (&mut part.pad, part.frame.take()), clock, asks);
                for warning in object.tags.take_warnings() {
                    self.complaints.warn(&warning);
                }
                collect_fresh_news!(object, news);
            }
        }
        let has_work = self.is_due_a_check || self.is_watched || !self.news.is_empty();
        self.complaints.answer(result) || has_work
    }

    /// Whether there is input that the object has yet to get.
    fn has_input(&self) -> bool {
        !self.waiting.is_empty() || matches!(&self.part, Part::Intents(part) if part.has_input())
    }

    /// `frame` is the engine's physics frame, or -1 outside one.
    fn stamp(&mut self, event: Event, frame: i64) -> Result {
        self.waiting.push(event);
        if self.clock.now == 0 {
            self.before_start = self.before_start.saturating_add(1);
            if !self.auto_tick && self.before_start > 4 {
                let advice = "With `auto_tick` off, call `advance` on each tick.";
                self.complaints
                    .warn(&format!("Its clock is not running. {advice}"));
            }
        }
        let has_ticked = self.auto_tick && self.clock.frame == Some(frame);
        if has_ticked || self.waiting.len() >= MAX_WAITING {
            self.hand_over()?;
        }
        Ok(())
    }

    #[inline]
    fn hand_over(&mut self) -> Result {
        if self.waiting.is_empty() {
            return Ok(());
        }
        self.clock.wake();
        for (action, payload) in std::mem::take(&mut self.waiting) {
            match &mut self.part {
                Part::Jump(part) => part.record(payload.is_some(), self.clock.now),
                Part::Intents(part) => part.record(action, payload, self.clock.now)?,
            }
        }
        Ok(())
    }

    /// Hands over all input so far, before something that must come after it.
    fn flush(&mut self) -> Result {
        self.hand_over()?;
        if let Part::Intents(part) = &mut self.part
            && part.pad.has_unfed_press()
        {
            self.clock.wake();
            let core = &mut part.object.bind_mut().core;
            part.pad.feed_again(core, &self.clock)?;
        }
        Ok(())
    }

    /// A game that drives the node may press after its `advance`.
    fn before_ask(&mut self, consumes: bool) -> Result<Time> {
        self.has_been_asked |= consumes;
        if !self.auto_tick {
            self.hand_over()?;
        }
        Ok(self.clock.now)
    }
}

fn wrong_part() -> Refusal {
    Refusal::argument("the call is for another kind of node".into())
}
