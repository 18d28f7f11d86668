//! The intent buffer: requests for the game's actions, held until they are legal.
//!
//! - A press becomes a *request* when the clock reaches its stamp. The game sees it as an
//!   [`Intent`].
//! - A *tag* is one of 64 conditions that the game turns on and off. An action's *rules* say which
//!   tags make it *legal*, and which drop its requests.
//! - Requests wait in a *queue*, which is the action's own or is shared between actions.
//! - A request that the game is trying is *begun*. It is hidden until `commit` consumes it or
//!   `abort` puts it back.
//! - The game can make the requests itself, or *feed* raw input to the buffer's pattern reader.

mod calls;
mod config;
mod decision;
mod dump;
mod explain;
mod frames;
mod long_frames;
mod queues;
mod reading;
mod request;
mod review;
mod rules;
mod standing;
mod state;
mod tags;
mod upkeep;

pub use config::{ActionConfig, IntentsConfig, QueueConfig, Sample, WhenFull};
pub use request::{Intent, Payload};

use crate::capture::{Captured, Packed, Setup, Tape, capture_methods};
use crate::error::ensure;
use crate::settings::Ranges;
use crate::snapshot::{Snapshot, rollback_methods};
use crate::telemetry::{Names, Telemetry, loss_methods, telemetry_methods};
use crate::timing::check_same_rate;
use crate::{Action, Error, Reason, Result, Tags, Time, memory};
use calls::Call;
use reading::Lendable;
use request::Request;
use rules::Rules;
use state::{MAX_BEGUN, State};
use upkeep::Which;

/// How many changes to the telemetry a rollback can undo.
const JOURNAL_CAPACITY: usize = 512;

/// Holds presses until the game can act on them.
///
/// [`define`](Self::define) each action, record presses with [`request`](Self::request), keep the
/// tags current, and ask [`try_consume_next`](Self::try_consume_next). Instead of making requests,
/// a game can [`bind`](Self::bind) patterns and [`feed`](Self::feed) its controller. A request ends
/// exactly once: consumed, expired, replaced or cancelled. Every `now` moves the clock, and an
/// earlier one than the last is refused.
#[derive(Debug)]
pub struct Intents {
    config: IntentsConfig,
    rules: Rules,
    state: State,
    /// The requests of all queues, oldest first.
    requests: Vec<Request>,
    /// The latest release of each action that has had one, by action.
    releases: Vec<(Action, Time)>,
    /// The most requests that any rules so far have allowed, so that earlier snapshots still load.
    max_requests: usize,
    /// Room to sort the requests in without allocating: a rank and an index for each.
    ranking: Vec<(i64, usize)>,
    telemetry: Telemetry,
    reader: Lendable,
    names: Names,
    tape: Tape<Call>,
}

impl Intents {
    /// A buffer with no actions, and all tags off.
    pub fn new(config: IntentsConfig) -> Result<Self> {
        let mut intents = Self {
            config,
            rules: Rules::default(),
            state: State::default(),
            requests: Vec::new(),
            releases: Vec::new(),
            max_requests: 0,
            ranking: Vec::new(),
            telemetry: Telemetry::new(JOURNAL_CAPACITY)?,
            reader: Lendable::new(config.units_per_second)?,
            names: Names::default(),
            tape: Tape::default(),
        };
        intents.configure(config)?;
        Ok(intents)
    }

    /// The settings in force.
    pub fn config(&self) -> IntentsConfig {
        self.config
    }

    /// Retunes it while it runs.
    pub fn configure(&mut self, config: IntentsConfig) -> Result<()> {
        config.check_ranges()?;
        check_same_rate(config.units_per_second, self.config.units_per_second)?;
        self.telemetry.configure(
            config.units_per_second,
            config.near_miss_range,
            config.trace_capacity,
        )?;
        self.config = config;
        self.capture_setup(Setup::Configure {
            settings: Packed::new(config).bytes(),
        });
        Ok(())
    }

    /// The rules in force for a defined action.
    pub fn action_config(&self, action: Action) -> Result<ActionConfig> {
        self.rules.check(action).map(|()| *self.rules.of(action))
    }

    /// The settings in force for a defined queue.
    pub fn queue_config(&self, queue: u8) -> Result<QueueConfig> {
        let undefined = Error::Argument("queue is not defined");
        self.rules.queues.get(queue).copied().ok_or(undefined)
    }

    /// Defines an action, or retunes it. Its waiting requests follow the new rules.
    pub fn define(&mut self, action: Action, config: ActionConfig) -> Result<()> {
        check_same_rate(config.units_per_second, self.config.units_per_second)?;
        self.define_at_any_rate(action, config)
    }

    /// A capture of an older release may hold rules that were made for another rate.
    pub(crate) fn define_at_any_rate(
        &mut self,
        action: Action,
        config: ActionConfig,
    ) -> Result<()> {
        config.check_ranges()?;
        if config.queue != 0 {
            self.queue_config(config.queue)?;
        }
        self.telemetry.open_account(action)?;
        self.change_rules(config.depth, |rules| rules.actions.set(action.0, config))?;
        self.capture_setup(Setup::Define {
            action: action.0,
            settings: Packed::new(config).bytes(),
        });
        Ok(())
    }

    /// Defines a queue (1 to 255) that actions can share, or retunes it.
    pub fn define_queue(&mut self, queue: u8, config: QueueConfig) -> Result<()> {
        ensure(
            queue != 0,
            Error::Argument("queue is 0, which means an action's own"),
        )?;
        config.check_ranges()?;
        self.change_rules(config.depth, |rules| rules.queues.set(queue, config))?;
        self.capture_setup(Setup::DefineQueue {
            queue,
            settings: Packed::new(config).bytes(),
        });
        Ok(())
    }

    /// Takes the memory for `depth` more requests first, so that a failure changes nothing.
    fn change_rules(
        &mut self,
        depth: u32,
        change: impl FnOnce(&mut Rules) -> Result<()>,
    ) -> Result<()> {
        let most = self.rules.total_depth() + depth as usize + MAX_BEGUN;
        // A new request joins its queue before the one that it replaces leaves.
        memory::make_room(&mut self.requests, most + 1)?;
        memory::make_room(&mut self.ranking, most + 1)?;
        memory::make_room(&mut self.releases, self.rules.actions.iter().count() + 1)?;
        change(&mut self.rules)?;
        self.rules.note_dropping();
        self.max_requests = self.max_requests.max(self.rules.total_depth() + MAX_BEGUN);
        self.enforce_rules();
        Ok(())
    }

    /// Makes it as new, clock, tags and ids included. The rules, the patterns and the
    /// telemetry stay. What the player holds stays held, and makes no press in the next sample.
    pub fn reset(&mut self) {
        self.telemetry
            .reset(self.requests.iter().map(Request::subject));
        self.state = State {
            tags: self.state.tags.after_reset(self.rules.dropping, self.now()),
            ..State::default()
        };
        self.empty();
        self.capture(Call::Reset, None);
    }

    /// Drops the parts of the state that have no fixed size.
    fn empty(&mut self) {
        self.requests.clear();
        self.releases.clear();
        self.reader.reset();
    }

    /// Records a press. `at` never moves the clock, and may lie on either side of it. A press that
    /// the rules turn away is no error: it shows in the telemetry.
    pub fn request(&mut self, action: Action, payload: Option<Payload>, at: Time) -> Result<()> {
        let payload = payload.unwrap_or_default();
        payload.check()?;
        self.offer(at, (action, Some(payload)))?;
        self.capture(
            Call::Request {
                action: action.0,
                payload: payload.into(),
            },
            at,
        );
        Ok(())
    }

    /// Records that the action's button went up.
    pub fn release(&mut self, action: Action, at: Time) -> Result<()> {
        self.offer(at, (action, None))?;
        self.capture(Call::Release { action: action.0 }, at);
        Ok(())
    }

    /// Sets the payload for actions whose [`Sample`] takes the aim.
    pub fn set_aim(&mut self, payload: Payload) -> Result<()> {
        payload.check()?;
        self.state.aim = payload;
        self.capture(
            Call::SetAim {
                payload: payload.into(),
            },
            None,
        );
        Ok(())
    }

    /// Turns `tags` on until further notice, or off.
    pub fn set_tags(&mut self, tags: Tags, on: bool, now: Time) -> Result<()> {
        self.set_tags_for(tags, (!on).then_some(now), now)?;
        self.capture(Call::SetTags { tags: tags.0, on }, now);
        Ok(())
    }

    /// Turns `tags` on, and off again at `off_at`, which a freeze puts back. The latest call sets
    /// the end, and one that is not after `now` turns them off.
    pub fn set_tags_until(&mut self, tags: Tags, off_at: Time, now: Time) -> Result<()> {
        self.set_tags_for(tags, Some(off_at), now)?;
        self.capture(
            Call::SetTagsUntil {
                tags: tags.0,
                lasting: off_at.wrapping_sub(now),
            },
            now,
        );
        Ok(())
    }

    fn set_tags_for(&mut self, tags: Tags, until: Option<Time>, now: Time) -> Result<()> {
        self.advance(now)?;
        if until.is_some_and(|off_at| off_at <= now) {
            self.state.tags.turn_off(tags, now);
        } else {
            self.state.tags.turn_on(tags, until);
            self.drop_by_tags();
        }
        Ok(())
    }

    /// The tags that were on at the last `now`.
    pub fn tags(&self) -> Tags {
        self.state.tags.on()
    }

    /// How long after the last `now` the tag `bit` (0 to 63) goes off, for a cooldown's display. It
    /// stands still while a freeze pauses the tag. `None` if it is off, or on until further notice.
    pub fn tag_time_left(&self, bit: u32) -> Result<Option<Time>> {
        ensure(bit < u64::BITS, Error::Limit("bit is above 63"))?;
        Ok(self.state.tags.time_left(bit as usize, self.now()))
    }

    /// Hit-stop: until `thaw_at` presses are recorded, nothing is consumed, and requests and timed
    /// tags are paused. The latest call sets the end, so a `thaw_at` of `now` thaws.
    /// On a clock of ticks, a call after the tick's query pauses from the next tick.
    pub fn freeze_until(&mut self, thaw_at: Time, now: Time) -> Result<()> {
        self.advance(now)?;
        let State { clock, frame, .. } = &mut self.state;
        clock.freeze_until(thaw_at, frame.has_run(clock, self.config.units_per_second));
        self.capture(
            Call::FreezeUntil {
                lasting: thaw_at.wrapping_sub(now),
            },
            now,
        );
        Ok(())
    }

    /// Cancels the requests for one action. A press stamped after `now` is left to arrive.
    pub fn cancel(&mut self, action: Action, reason: Reason, now: Time) -> Result<()> {
        self.rules.check(action)?;
        self.advance(now)?;
        self.cancel_all(reason, Which::Of(action));
        self.capture(
            Call::Cancel {
                action: action.0,
                reason: reason as u8,
            },
            now,
        );
        Ok(())
    }

    /// Cancels every request, and leaves the tags. A press stamped after `now` is left to arrive.
    /// The patterns forget the input so far, though a charge goes on.
    pub fn clear(&mut self, reason: Reason, now: Time) -> Result<()> {
        self.advance(now)?;
        self.cancel_all(reason, Which::Every);
        self.reader.forget();
        self.capture(
            Call::Clear {
                reason: reason as u8,
            },
            now,
        );
        Ok(())
    }

    telemetry_methods!();
    loss_methods!();
    rollback_methods!();
    capture_methods!();
}
