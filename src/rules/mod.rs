//! The rules: everything that decides what a press does.
//!
//! A rule counts nothing and captures nothing. It answers with what may happen or with the [`Stop`]
//! that prevents it, and it tells a [`Watch`] of its events. The watcher may read the rule, and
//! cannot change it.

mod contact;
pub(crate) mod coyote;
mod ground;
pub(crate) mod intents;
pub(crate) mod jump;
pub(crate) mod patterns;
pub(crate) mod timing;

pub(crate) use contact::Contact;
pub(crate) use ground::{Ground, check_velocity};

use crate::settings::Settings;
use crate::snapshot::{Reader, Snapshot, SnapshotId};
use crate::{Action, Load, Reason, Result, Time};
use timing::{Clock, Lapse, Stopwatch};

/// The one part of [`Rule`] that an object's public methods name.
pub trait HasConfig {
    type Config: Settings;
}

/// What the jump, the coyote tracker and the intent buffer have in common.
pub(crate) trait Rule: HasConfig + Snapshot + Sized {
    type Event: RuleEvent;

    fn new(config: Self::Config) -> Self;
    fn config(&self) -> Self::Config;
    /// `config` has been checked.
    fn configure(&mut self, config: Self::Config, watch: &mut impl Watch<Self::Event>);
    fn clock(&self) -> &Clock;
    /// Moves the clock to `now`, which is not before it.
    fn advance(&mut self, now: Time, watch: &mut impl Watch<Self::Event>);
    fn freeze_until(&mut self, thaw_at: Time);
    /// The requests that have not ended.
    fn requests(&self) -> impl Iterator<Item = RequestInfo>;
    fn reset(&mut self);
    /// Validates all of `input` before it changes anything.
    fn load(&mut self, input: Reader, why: Load, watch: &mut impl Watch<Self::Event>)
    -> Result<()>;
}

/// One rule's enum of events.
pub(crate) trait RuleEvent {
    /// What the watcher may read when it hears of one.
    type Source;
}

pub(crate) trait Watch<E: RuleEvent> {
    fn on(&mut self, source: &E::Source, event: E);
    /// The rule is about to take the state of a snapshot.
    fn on_load(&mut self, snapshot: SnapshotId, why: Load);
}

/// Nobody watches.
impl<E: RuleEvent> Watch<E> for () {
    fn on(&mut self, _: &E::Source, _: E) {}
    fn on_load(&mut self, _: SnapshotId, _: Load) {}
}

/// What keeps a request from being consumed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stop {
    /// Its stamp is ahead of the clock. Only a full inbox lets such a request in.
    NotDue,
    Frozen,
    Blocked,
    /// A tag that it needs is off.
    Needs,
    Cooldown,
    /// It is a follow-up or a move is running, and no cancel into it is open.
    NoCancel,
    /// There is nothing to push off from.
    NoSource,
    /// It could take an air jump, and waits for a hinted landing instead.
    LandingSoon,
}

/// How a request ended. Each ends exactly once.
#[derive(Clone, Copy, Debug)]
pub(crate) enum End {
    /// With the time since the contact that it used was lost, if it was.
    Consumed(Option<Stopwatch>),
    /// With the action that its queue kept, if the rule has several.
    Replaced(Option<Action>),
    Cancelled(Reason),
    /// It lapsed while it waited, and was still alive at `checked_at`.
    Lapsed {
        lapse: Lapse,
        checked_at: Time,
    },
    /// It had lapsed before it was handed over.
    Stale(Lapse),
    /// It lapsed while the game tried it, and the game turned it down.
    Aborted(Lapse),
}

/// Which request an event is about.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RequestInfo {
    pub id: u64,
    pub action: Action,
    pub since: Stopwatch,
}

impl RequestInfo {
    /// Of a rule that has only one action, and no ids.
    pub fn only(since: Stopwatch) -> Self {
        Self {
            id: 0,
            action: Action(0),
            since,
        }
    }
}
