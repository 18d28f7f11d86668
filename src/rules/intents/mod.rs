//! The intent buffer: requests for the game's actions, held until they are legal.
//!
//! A press becomes a *request* when the clock reaches its stamp. It waits in a queue until the
//! game's *tags* make it legal. The [`Buffer`] holds the requests, and the [`PatternReader`] makes
//! them from raw input for a game that does not make them itself.
//!
//! A request has one or more *candidates*, the actions that its press could mean. `situation` says
//! whether one is legal, and `standing` chooses among them. A consumed action with a length is the
//! running *move*, which the next one waits for or *cancels*.

mod buffer;
mod cancels;
mod candidates;
mod config;
mod decision;
mod definitions;
mod long_frames;
mod move_bytes;
mod moves;
mod presses;
mod queues;
mod reading;
mod request;
mod situation;
mod snapshot;
mod standing;
mod tags;
mod time;

pub(crate) use buffer::{Buffer, Which};
pub use cancels::Cancel;
pub(crate) use cancels::Cancels;
pub(crate) use candidates::Candidate;
pub use config::{ActionConfig, IntentsConfig, QueueConfig, Sample, WhenFull};
pub(crate) use definitions::Definitions;
pub(crate) use move_bytes::Part as MovesPart;
pub use moves::Move;
pub(crate) use moves::{Opener, Started};
pub use request::{Intent, Payload};
pub(crate) use request::{Request, Stage};
pub(crate) use situation::Situation;
pub(crate) use snapshot::MOST_REQUESTS;
pub(crate) use standing::{Choice, Placed, Standings};

use super::patterns::PatternReader;
use super::timing::{Clock, Pause};
use super::{End, HasConfig, RequestInfo, Rule, RuleEvent, Watch};
use crate::snapshot::Reader;
use crate::{Action, Load, Reason, Result, Time, Why};

/// The settings and the state of an [`Intents`](crate::Intents).
#[derive(Debug)]
pub struct IntentsRule {
    pub(crate) buffer: Buffer,
    pub(crate) reader: PatternReader,
}

#[derive(Clone, Copy)]
pub(crate) enum Event {
    /// The clock is about to move to this time.
    Advancing(Time),
    Paused(Pause),
    Pressed(Request),
    /// A press has matched no pattern, and this action's came nearest.
    Unmatched(RequestInfo, Why),
    /// The buffer has taken the state of a snapshot.
    Loaded,
    /// A chord has taken the request over, and given it more candidates.
    Widened(Request),
    /// It has lost this candidate, and has others.
    Withdrawn(RequestInfo, Reason),
    /// A request for the action is about to join its queue.
    Queued(Action),
    Released(Action),
    /// The game wants a request for one action, or with `None` for any.
    Queried(Option<Action>),
    /// The game has got a list of the legal requests.
    Listed,
    /// The game has tried the request and turned it down.
    Aborted(RequestInfo),
    /// One that is consumed has begun as the candidate that it gave.
    Ended(Request, End),
    /// Any such requests are about to be cancelled.
    Cleared(Which),
}

impl RuleEvent for Event {
    type Source = Buffer;
}

impl HasConfig for IntentsRule {
    type Config = IntentsConfig;
}

impl Rule for IntentsRule {
    type Event = Event;

    fn new(config: IntentsConfig) -> Self {
        Self {
            buffer: Buffer::new(config),
            reader: PatternReader::new(config.units_per_second),
        }
    }

    fn config(&self) -> IntentsConfig {
        self.buffer.config
    }

    fn configure(&mut self, config: IntentsConfig, _: &mut impl Watch<Event>) {
        self.buffer.config = config;
    }

    fn clock(&self) -> &Clock {
        &self.buffer.state.clock
    }

    #[inline(always)]
    fn advance(&mut self, now: Time, watch: &mut impl Watch<Event>) {
        self.buffer.move_clock(now, watch);
    }

    fn freeze_until(&mut self, thaw_at: Time) {
        let Buffer { state, config, .. } = &mut self.buffer;
        let has_run = state.frame.has_run(&state.clock, config.units_per_second);
        state.clock.freeze_until(thaw_at, has_run);
    }

    fn requests(&self) -> impl Iterator<Item = RequestInfo> {
        let all = self.buffer.requests.iter();
        all.map(|request| request.info(request.first.action))
    }

    fn reset(&mut self) {
        self.buffer.reset();
        self.reader.reset();
    }

    fn load(&mut self, input: Reader, why: Load, watch: &mut impl Watch<Event>) -> Result<()> {
        self.read(input, why, watch)
    }
}

impl IntentsRule {
    /// The next time at which an answer could change with no further call.
    pub(crate) fn next_change(&self) -> Option<Time> {
        let now = self.buffer.now();
        // Only a feed runs the reader, so the clock may have passed its deadline.
        let of_reader = self
            .reader
            .next_change()
            .map(|time| time.max(now.saturating_add(1)));
        let times = self.buffer.deadlines().chain(of_reader);
        times.filter(|&time| time > now).min()
    }
}
