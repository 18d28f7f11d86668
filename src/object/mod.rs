//! The public objects: a rule with its watcher and its capture.
//!
//! What all three have is here. `jump`, `coyote` and `intents` have the calls of each.

mod calls;
mod capturing;
mod coyote;
mod engines;
mod intents;
mod jump;
mod loading;
pub(crate) mod player;

pub(crate) use calls::{Calls, Carried};
pub use coyote::Coyote;
pub use intents::Intents;
pub(crate) use intents::{RuleSet, read_span};
pub use jump::Jump;

use crate::capture::{Captured, Recorder, Setup};
use crate::error::ensure;
use crate::rules::Rule;
use crate::rules::timing::check_same_rate;
use crate::settings::{Fields, Packed, Ranges};
use crate::snapshot::{CHECKSUM_SIZE, Draft, Reader, hash};
use crate::watch::{Counted, Names, Sentence, Telemetry, Watcher};
use crate::{Error, Load, Loss, Result, Stats, Time, TraceEvent, Why};
use std::fmt;

/// What a [`Jump`], a [`Coyote`] and an [`Intents`] have in common: settings, snapshots, telemetry
/// and captures.
#[derive(Debug)]
#[allow(private_bounds)]
pub struct Object<R: Kind> {
    pub(crate) rule: R,
    pub(crate) watcher: Watcher,
    pub(crate) recorder: Recorder<R::Call>,
    names: Names,
    loaded: Option<Box<loading::Loaded>>,
}

/// A rule that an [`Object`] can hold.
pub(crate) trait Kind: Rule<Config: Fields<Packed>, Event: Counted> + Calls {
    /// How many changes to the telemetry a rollback can undo.
    const JOURNAL_CAPACITY: usize = 128;

    fn common(config: &Self::Config) -> Common;

    /// The setups that give an object all its settings but the config.
    fn list_definitions(&self, _: &mut dyn FnMut(Setup)) {}
}

/// A rule that has requests to lose.
pub(crate) trait Buffers: Kind {}

/// The settings that every config has.
pub(crate) struct Common {
    pub units_per_second: Time,
    pub near_miss_range: Time,
    pub trace_capacity: u32,
}

impl<R: Kind> Captured for R {
    fn rate(&self) -> Time {
        R::common(&self.config()).units_per_second
    }

    fn list_settings(&self, each: &mut dyn FnMut(Setup)) {
        each(Setup::Configure {
            settings: Packed::new(self.config()).bytes(),
        });
        self.list_definitions(each);
    }
}

const NO_TELEMETRY: Error = Error::Argument("the object was made without telemetry");

#[allow(private_bounds)]
impl<R: Kind> Object<R> {
    /// An object whose clock has not started. A jump or a tracker is airborne, and a jump has all
    /// its air and wall jumps. An intent buffer has no actions, and all its tags are off.
    pub fn new(config: R::Config) -> Result<Self> {
        Self::with_watcher(config, Watcher::new(R::JOURNAL_CAPACITY)?)
    }

    /// An object that gives the same answers and snapshots in less time and memory, for crowds and
    /// servers. Its stats stay zero and it explains nothing. A trace, `keep_losses` and a capture
    /// are refused.
    pub fn without_telemetry(config: R::Config) -> Result<Self> {
        Self::with_watcher(config, Watcher::default())
    }

    fn with_watcher(config: R::Config, watcher: Watcher) -> Result<Self> {
        let mut object = Self {
            rule: R::new(config),
            watcher,
            recorder: Recorder::default(),
            names: Names::default(),
            loaded: None,
        };
        object.configure(config).map(|()| object)
    }

    /// The settings in force.
    pub fn config(&self) -> R::Config {
        self.rule.config()
    }

    pub(crate) fn common(&self) -> Common {
        R::common(&self.rule.config())
    }

    /// Retunes it while it runs. Waiting requests and coyote time follow the new windows. A higher
    /// count of jumps gives the extra ones at once, and a lower one caps those that are left.
    pub fn configure(&mut self, config: R::Config) -> Result<()> {
        let common = R::common(&config);
        config.check_ranges()?;
        self.check_rate(common.units_per_second)?;
        self.retune(config, common.trace_capacity)
    }

    /// Takes a config whose ranges have been checked, at any rate.
    pub(crate) fn retune(&mut self, config: R::Config, trace_capacity: u32) -> Result<()> {
        let common = R::common(&config);
        let (rate, range) = (common.units_per_second, common.near_miss_range);
        match self.watcher.get_mut() {
            Some(telemetry) => telemetry.configure(rate, range, trace_capacity)?,
            None => ensure(trace_capacity == 0, NO_TELEMETRY)?,
        }
        self.rule.configure(config, &mut self.watcher);
        self.capture_setup(Setup::Configure {
            settings: Packed::new(config).bytes(),
        });
        Ok(())
    }

    fn check_rate(&self, of_config: Time) -> Result<()> {
        check_same_rate(of_config, self.common().units_per_second)
    }

    /// Moves the clock to `now`, unless that is in the past.
    #[inline(always)]
    fn advance(&mut self, now: Time) -> Result<&mut R> {
        self.rule.clock().check(now)?;
        self.rule.advance(now, &mut self.watcher);
        Ok(&mut self.rule)
    }

    fn start_again(&mut self) {
        if let Some(telemetry) = self.watcher.get_mut() {
            telemetry.reset(self.rule.requests());
        }
        self.rule.reset();
    }

    /// Writes the state to the start of `bytes`, and returns how many bytes it took. The same
    /// events up to the same `now` give the same bytes on every platform. The settings and the
    /// telemetry are not part of them.
    pub fn save(&self, bytes: &mut [u8]) -> Result<usize> {
        let draft = self.rule.draft();
        let needed = draft.size + CHECKSUM_SIZE;
        self.fill(
            &draft,
            bytes.get_mut(..needed).ok_or(Error::TooSmall { needed })?,
        );
        Ok(needed)
    }

    /// Saves to exactly the size of `draft` and a checksum.
    #[inline(always)]
    pub(crate) fn fill(&self, draft: &Draft<R::Room>, bytes: &mut [u8]) {
        let (body, end) = bytes.split_at_mut(draft.size);
        end.copy_from_slice(&self.fill_unsealed(draft, body).to_le_bytes());
    }

    /// The same without the checksum, which it returns.
    #[inline(always)]
    fn fill_unsealed(&self, draft: &Draft<R::Room>, body: &mut [u8]) -> u64 {
        let checksum = self.rule.finish(draft, body);
        if let Some(telemetry) = self.watcher.get() {
            telemetry.saved(checksum);
        }
        checksum
    }

    /// Returns to the state that [`save`](Self::save) wrote, clock included.
    #[inline(always)]
    pub fn load(&mut self, bytes: &[u8], why: Load) -> Result<()> {
        self.load_opened(Reader::open::<R>(bytes)?, Reader::unseal(bytes), why)
    }

    /// The same for an `input` that is open already, and whose bytes are `snapshot` without a
    /// checksum.
    #[inline(always)]
    pub(crate) fn load_opened(&mut self, input: Reader, snapshot: &[u8], why: Load) -> Result<()> {
        let is_new_start = self
            .watcher
            .get()
            .is_some_and(|it| it.is_new_start(input.id()));
        let why = if is_new_start { Load::Restore } else { why };
        self.rule.load(input, why, &mut self.watcher)?;
        let is_replay = why == Load::Replay;
        self.capture_setup(Setup::Load {
            is_replay,
            snapshot,
        });
        Ok(())
    }

    /// The most bytes that [`save`](Self::save) can need with these settings.
    pub fn max_save_size(&self) -> usize {
        self.rule.max_size()
    }

    /// A checksum of the state, to compare between machines.
    pub fn checksum(&self) -> u64 {
        self.rule.checksum()
    }

    /// A checksum of the settings that affect decisions.
    pub fn config_checksum(&self) -> u64 {
        hash(|out| self.rule.write_config(out))
    }

    /// False if it was made [`without_telemetry`](Self::without_telemetry).
    pub fn has_telemetry(&self) -> bool {
        self.watcher.get().is_some()
    }

    /// Itself, unless it has no telemetry.
    #[cfg(feature = "capi")]
    pub(crate) fn watched(&mut self) -> Result<&mut Self> {
        ensure(self.has_telemetry(), NO_TELEMETRY).map(|()| self)
    }

    /// The counters and histograms. They outlast `reset` and a plain `load`.
    pub fn stats(&self) -> &Stats {
        const NONE: &Stats = &Stats::new(1);
        self.watcher.get().map_or(NONE, Telemetry::stats)
    }

    /// Zeroes the counters and histograms.
    pub fn reset_stats(&mut self) {
        self.watcher.get_mut().map(Telemetry::reset_stats);
    }

    /// Takes events from the trace, oldest first. Those not iterated stay in it. The trace is off
    /// until the config sets `trace_capacity`.
    pub fn take_trace(&mut self) -> impl Iterator<Item = TraceEvent> {
        std::iter::from_fn(|| self.watcher.get_mut()?.take_trace_event())
    }

    /// An explanation as an English sentence, with this object's clock and names.
    pub fn describe(&self, why: Why) -> impl fmt::Display {
        Sentence {
            why,
            units_per_second: self.common().units_per_second,
            names: &self.names,
        }
    }
}

#[allow(private_bounds)]
impl<R: Buffers> Object<R> {
    /// Keeps the latest `capacity` lost presses from now on, for
    /// [`take_losses`](Self::take_losses). That is at most 1024. It drops what was kept before, and
    /// 0 stops.
    pub fn keep_losses(&mut self, capacity: usize) -> Result<()> {
        self.watcher
            .get_mut()
            .ok_or(NO_TELEMETRY)?
            .keep_losses(capacity)
    }

    /// Takes each lost press once, when its cause is final. For one that expired, that is up to
    /// `near_miss_range` later. A replay that loses the same press does not give it again, and one
    /// that does not lose it gives [`Cause::Undone`](crate::Cause::Undone).
    pub fn take_losses(&mut self) -> impl Iterator<Item = Loss> {
        std::iter::from_fn(|| self.watcher.get_mut()?.take_loss())
    }
}
