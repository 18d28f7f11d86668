//! The pattern reader: turns what a controller reads into requests for actions.
//!
//! Each [`InputSample`] is compared with the last, which gives events: leaving a direction, entering
//! one, a press and a release. The first sample makes none. A control is one of a sample's 28 buttons
//! or four direction keys. Events are timed on the player's own clock, if the samples carry one.
//!
//! A [`Binding`] gives a pattern such as `236P` to an action. It matches at an event if its last step
//! ends there and earlier events satisfy the others.
//!
//! - The bindings that match at one event are a *win*, which the [`Owner`] gets as one request.
//! - The best is the *winner*. It *spends* the events that it names, so that they serve only longer
//!   patterns.
//! - A binding is *off* if a tag has dropped its action since its last step began. It is then in no
//!   win, and holds nothing back. A hold outlasts such a time.
//!
//! `docs/patterns.md` and `docs/rules.md` have the rules as a user needs them.

mod bindings;
mod chords;
mod config;
mod controls;
mod debounce;
mod dump;
mod event_bytes;
mod events;
mod explain;
mod holds;
mod instant;
mod made_up;
mod matching;
mod near_misses;
mod notation;
mod overlaps;
mod pattern;
mod presses;
mod rebinding;
mod recent;
mod sample;
mod snapshot;
mod source;
mod state;
mod wins;

pub(crate) use bindings::{Binding, MAX_BINDINGS};
pub use config::{ChordMode, ControlsConfig, Opposites};
pub(crate) use controls::BUTTON_COUNT;
pub use controls::Direction;
pub(crate) use near_misses::Tries;
pub use notation::names_in_pattern;
#[cfg(feature = "capi")]
pub(crate) use notation::{MAX_NAME_SIZE, MAX_PATTERN_SIZE};
pub(crate) use notation::{Names as ButtonNames, Units, is_unknown_name, parse_time};
pub(crate) use pattern::Strength;
pub use sample::InputSample;
pub(crate) use source::{Source, text_of};

use crate::snapshot::{Hasher, Writer};
use crate::{Action, Result, Tags, Time, Why, memory};
use bindings::Bindings;
use instant::Instant;
use state::State;

/// A win, as the owner gets it.
pub(crate) struct Match {
    /// The winner's, which is the one that the reader releases.
    pub action: Action,
    /// All its bindings are off, so it only counts as a loss.
    pub is_off: bool,
    /// It ends in presses, and is stamped with the first.
    pub is_press: bool,
    /// Its `buttons`, if a chord may take their presses over, or just has.
    pub open_buttons: u32,
    pub stamp: Time,
    /// On the screen.
    pub direction: Direction,
    /// The buttons of the last step, and how long they were held.
    pub buttons: u32,
    pub held_for: Time,
}

/// What the reader must know of the actions.
pub(crate) trait Actions {
    /// The tags that drop the requests for `action`.
    fn dropped_by(&self, action: Action) -> Tags;
    /// The tags that would drop a press of some action, if it was stamped `since`.
    fn dropping_since(&self, since: Time) -> Tags;
    fn priority(&self, action: Action) -> i32;
    /// A step that misses by more than this counts as missing.
    fn near_miss_range(&self) -> Time;
}

/// What the reader works for.
pub(crate) trait Owner {
    fn actions(&self) -> &impl Actions;
    /// The `candidates` are in the order of binding.
    fn request(&mut self, found: Match, candidates: &mut dyn Iterator<Item = (Action, Strength)>);
    /// A press has done nothing, and never will. A pattern of `action` came nearest.
    fn unmatched(&mut self, action: Action, stamp: Time, why: Why);
    fn release(&mut self, action: Action, at: Time);
}

/// It takes no memory until the first name or binding.
#[derive(Debug)]
pub(crate) struct PatternReader {
    /// Before this instant, a sample that makes no event has no other effect either.
    quiet_until: Time,
    state: State,
    config: ControlsConfig,
    pub names: ButtonNames,
    bindings: Bindings,
}

impl PatternReader {
    pub fn new(units_per_second: Time) -> Self {
        Self {
            quiet_until: Time::MIN,
            state: State::default(),
            config: ControlsConfig::new(units_per_second),
            names: ButtonNames::default(),
            bindings: Bindings::default(),
        }
    }

    pub fn config(&self) -> ControlsConfig {
        self.config
    }

    pub fn configure(
        &mut self,
        config: ControlsConfig,
        now: Time,
        owner: &mut impl Owner,
    ) -> Result<()> {
        config.check()?;
        let mut list = memory::reserved(self.bindings.all().len())?;
        for binding in self.bindings.all() {
            list.push(Binding::read(
                binding.action,
                &binding.source,
                Some(config),
            )?);
        }
        self.bindings.replace(list);
        self.config = config;
        self.start_afresh(now, owner);
        Ok(())
    }

    /// In the order of binding.
    pub fn bindings(&self) -> &[Binding] {
        self.bindings.all()
    }

    /// The buttons that any pattern names, and all four direction keys if any has a direction.
    pub fn named_controls(&self) -> u32 {
        let all = self.bindings.all().iter();
        all.fold(0, |named, binding| named | binding.pattern.named)
    }

    /// Takes the memory for `count` bindings in all.
    pub fn make_room(&mut self, count: usize) -> Result<()> {
        if count == 0 {
            return Ok(());
        }
        self.bindings.make_room(count)?;
        self.state.log.make_room()?;
        memory::make_room(&mut self.state.waiting_wins, count.next_power_of_two())?;
        memory::make_room(&mut self.state.held_actions, count.next_power_of_two())
    }

    /// There must be room for it.
    pub fn bind(&mut self, binding: Binding, now: Time, owner: &mut impl Owner) {
        self.bindings.add(binding);
        self.start_afresh(now, owner);
    }

    pub fn unbind(&mut self, action: Action, now: Time, owner: &mut impl Owner) {
        self.bindings.remove(action);
        self.start_afresh(now, owner);
    }

    /// Forgets the events and all that waits, and makes the buttons that are down a baseline.
    pub fn forget(&mut self) {
        self.state.forget();
        self.quiet_until = Time::MIN;
    }

    /// Also forgets which holds of directions have won, for when the bindings are numbered anew.
    fn forget_winners(&mut self) {
        self.forget();
        self.state
            .log
            .axes
            .iter_mut()
            .for_each(|start| start.holds_won = 0);
    }

    fn start_afresh(&mut self, now: Time, owner: &mut impl Owner) {
        self.forget_winners();
        for (action, _) in self.state.held_actions.drain(..) {
            owner.release(action, now);
        }
    }

    /// Makes the next sample a baseline. The last one stays, since a frame's inputs say only what
    /// has changed.
    pub fn reset(&mut self) {
        self.forget();
        let state = &mut self.state;
        state.pad.sample = state.debouncer.unfiltered(state.pad.sample);
        (state.read_until, state.lead, state.player_time) = (None, 0, None);
        (state.log.held, state.debouncer.bouncing, state.next_sample) = (0, 0, (0, 0));
        state.held_actions.clear();
    }

    /// When the oldest press was made that may yet be in a win, or in a chord.
    pub fn oldest_press(&self) -> Option<Time> {
        let State { log, suspended, .. } = &self.state;
        let held = controls::bits(log.held & controls::BUTTONS | suspended);
        held.map(|button| log.starts[button].at).min()
    }

    /// The cleaned direction of the last sample.
    pub fn direction(&self) -> Direction {
        self.state.pad.direction
    }

    /// The last sample, with the player's time that it carried.
    pub fn last_sample(&self) -> InputSample {
        InputSample {
            player_time: self.state.player_time,
            ..self.state.debouncer.unfiltered(self.state.pad.sample)
        }
    }

    /// How long an event can serve a pattern.
    pub fn memory(&self) -> Time {
        let reach = self.bindings.horizon(0).map_or(0, Time::saturating_neg);
        reach.max(self.config.debounce)
    }

    /// Reads a sample that makes no event while nothing falls due, and says whether this was one.
    /// Most are, and they need no owner.
    #[inline(always)]
    pub fn feed_quietly(&mut self, sample: &InputSample, now: Time) -> bool {
        let time = self.state.player_clock(sample, now);
        let plain = InputSample {
            player_time: None,
            ..*sample
        };
        let is_quiet = time < self.quiet_until
            && (plain == self.state.pad.sample || self.follow_stick(&plain));
        if is_quiet {
            let state = &mut self.state;
            (state.read_until, state.lead) = (Some(time), time.wrapping_sub(now));
            state.player_time = sample.player_time;
        }
        is_quiet
    }

    /// Takes the sample if only its stick has moved, and within the same direction.
    fn follow_stick(&mut self, sample: &InputSample) -> bool {
        let pad = &mut self.state.pad;
        if *sample
            != (InputSample {
                x: sample.x,
                y: sample.y,
                ..pad.sample
            })
        {
            return false;
        }
        let moved = pad.after(sample, 0, &self.config);
        let is_same = moved.direction == pad.direction;
        if is_same {
            *pad = moved;
        }
        is_same
    }

    /// A tag may have switched a chord off, which frees the presses that wait for it.
    pub fn reconsider(&mut self) {
        if self.state.undecided != 0 {
            self.quiet_until = Time::MIN;
        }
    }

    /// Reads any sample.
    #[inline(never)]
    pub fn feed(&mut self, sample: &InputSample, now: Time, owner: &mut impl Owner) {
        let time = self.state.player_clock(sample, now);
        // Of the instants that were skipped, only those with a deadline can have an effect.
        while let Some(last) = self
            .state
            .read_until
            .filter(|last| last.saturating_add(1) < time)
            && let Some(skipped) = self.next_deadline(time).filter(|&deadline| deadline < time)
        {
            let state = &mut self.state;
            let at = now.saturating_sub_unsigned(time.abs_diff(skipped));
            state.lead = skipped.wrapping_sub(at.max(state.game_time(last)));
            let repeated = state.debouncer.unfiltered(state.pad.sample);
            self.instant(skipped, owner).read(repeated, time);
        }
        (self.state.lead, self.state.player_time) = (time.wrapping_sub(now), sample.player_time);
        self.instant(time, owner).read(*sample, time);
        let state = &self.state;
        let is_busy = state.debouncer.bouncing != 0 || !state.overdue.is_empty();
        self.quiet_until = match is_busy {
            true => Time::MIN,
            false => self.next_deadline(time).unwrap_or(Time::MAX),
        };
    }

    fn instant<'a, O>(&'a mut self, now: Time, owner: &'a mut O) -> Instant<'a, O> {
        Instant {
            bindings: &self.bindings,
            config: &self.config,
            state: &mut self.state,
            owner,
            now,
        }
    }

    /// The next instant at which the last sample, fed again, could have an effect.
    pub fn next_change(&self) -> Option<Time> {
        let after = self.state.read_until?;
        let wait = self.next_deadline(after)?.abs_diff(after);
        Some(self.state.game_time(after).saturating_add_unsigned(wait))
    }

    /// The same on the player's clock, when a feed at `fed_at` will skip all but the last of the
    /// repeats until then.
    fn next_deadline(&self, fed_at: Time) -> Option<Time> {
        let (state, after) = (&self.state, self.state.read_until?);
        if state.pad.has_tapped_key() {
            return after.checked_add(1);
        }
        let mut next = state.next_chord_end(&self.bindings, after);
        let mut note = |time: Time| next = Some(next.map_or(time, |next| next.min(time)));
        state.for_due_holds(&self.bindings, after, fed_at, |_, time| note(time));
        let waits = state.waiting_wins.iter().map(|win| win.stamp);
        let waits = waits.chain(state.debouncer.deadlines());
        waits.filter(|&deadline| deadline > after).for_each(note);
        next
    }

    pub fn write_config(&self, out: &mut Writer<Hasher>) {
        self.config.write(out);
        self.names.write(out);
        out.put(self.bindings.checksum);
    }
}
