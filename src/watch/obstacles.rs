//! Keeps what stood in a press's way, so that the press can be explained after it has ended.
//!
//! The obstacle of a waiting request is noted at each query, and at the end of each instant that
//! had no query. Each action keeps the most specific obstacle of its waiting request, or else the
//! cause of its latest loss.

use super::Telemetry;
use super::counts::Change;
use crate::rules::timing::Clock;
use crate::rules::{RequestInfo, Stop};
use crate::{Action, Cause, Loss, Result, Tags, Time, Why, memory};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Empty,
    Waiting,
    Lost,
    /// It ran, of several candidates.
    Chosen,
}

/// What is known of one action's latest request.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Latest {
    pub action: Action,
    stage: Stage,
    stamp: Time,
    // A smaller `Why`, so that a change to this is no larger than the others.
    cause: Cause,
    step: u8,
    tags: Tags,
    by: Time,
    other_action: Option<Action>,
}

impl Latest {
    fn new(action: Action, stamp: Time, stage: Stage, why: Why) -> Self {
        Self {
            action,
            stage,
            stamp,
            cause: why.cause,
            step: why.step as u8,
            tags: why.tags,
            by: why.by,
            other_action: why.other_action,
        }
    }

    fn empty(action: Action) -> Self {
        Self::new(action, 0, Stage::Empty, Why::new(Cause::Airborne))
    }

    pub fn lost(action: Action, stamp: Time, why: Why) -> Self {
        Self::new(action, stamp, Stage::Lost, why)
    }

    fn why(&self) -> Why {
        let why = Why::new(self.cause).tags(self.tags).by(self.by);
        Why {
            step: self.step.into(),
            ..why.other_action(self.other_action).about(self.action)
        }
    }

    pub fn loss(&self) -> Loss {
        Loss {
            action: self.action,
            requested_at: self.stamp,
            why: self.why(),
        }
    }
}

impl From<Stop> for Why {
    fn from(stop: Stop) -> Self {
        Self::new(match stop {
            Stop::NotDue => Cause::NotDue,
            Stop::Frozen => Cause::Frozen,
            Stop::Blocked => Cause::Blocked,
            Stop::Needs => Cause::Needs,
            Stop::Cooldown => Cause::Cooldown,
            Stop::NoCancel => Cause::NoCancel,
            Stop::NoSource => Cause::Airborne,
            Stop::LandingSoon => Cause::LandingSoon,
        })
    }
}

impl Cause {
    /// Of the obstacles that one press met, the most specific is its cause, and of those the last.
    fn specificity(self) -> u8 {
        match self {
            Self::Airborne => 0,
            Self::NoJumpsLeft | Self::NotDue => 1,
            Self::TakeoffGuard => 2,
            Self::Revoked => 3,
            Self::LateForGround | Self::LateForWall => 4,
            Self::LandingSoon => 5,
            Self::NotAsked => 7,
            _ => 6,
        }
    }

    fn is_late(self) -> bool {
        matches!(self, Self::LateForGround | Self::LateForWall)
    }
}

impl Why {
    /// Whether this obstacle stands when the same press meets `later`.
    fn outweighs(self, later: Self) -> bool {
        if self.cause.is_late() && later.cause.is_late() {
            return self.by > 0 && (later.by == 0 || self.by <= later.by);
        }
        // A game that has turned a request down need not query again.
        self.cause.specificity() > later.cause.specificity()
            || (self.cause, later.cause) == (Cause::Refused, Cause::NotAsked)
    }

    /// Of a press that is stamped `at`, ahead of `clock`.
    pub(super) fn not_due(at: Time, clock: &Clock) -> Self {
        let has_started = clock.now() != Time::MIN;
        let by = at.saturating_sub(clock.now());
        Self::new(Cause::NotDue).by(if has_started { by } else { 0 })
    }

    /// Whether it is the cause of a request that ran out of time.
    pub(crate) fn has_expired(self) -> bool {
        use Cause::*;
        self.step == 0 && !matches!(self.cause, Replaced | Dropped | Released | Cancelled)
    }

    /// Whether a longer buffer window may yet be found to save the press.
    pub(super) fn may_be_near(self) -> bool {
        let stands =
            self.cause.is_late() || self.cause == Cause::Refused || self.cause.has_own_by();
        self.has_expired() && self.by == 0 && !stands
    }

    /// The same loss, now that a buffer window longer by `by` is known to save the press.
    pub(crate) fn as_near_miss(self, by: Time) -> Self {
        match self.cause {
            _ if !self.may_be_near() => self,
            Cause::Airborne | Cause::NoJumpsLeft => Self::new(Cause::Early).by(by),
            _ => self.by(by),
        }
    }
}

/// How things stood for a request as it expired.
#[derive(Clone, Copy, Debug)]
pub(super) struct AtExpiry {
    pub obstacle: Why,
    /// That was between two calls of the game, so no obstacle was noted then.
    pub is_between_calls: bool,
    /// A longer window would have changed more than this request's own life.
    pub is_uncertain: bool,
}

impl AtExpiry {
    pub fn of(cause: Cause) -> Self {
        Self {
            obstacle: Why::new(cause),
            is_between_calls: false,
            is_uncertain: false,
        }
    }
}

impl Telemetry {
    /// Takes the memory for all actions up to `action`.
    pub fn add_action(&mut self, action: Action) -> Result<()> {
        let counts = &mut self.counts;
        memory::make_room(&mut counts.latest, action.index() + 1)?;
        memory::make_room(&mut counts.overlaps, action.index() + 1)?;
        let missing = (0..=action.0).skip(counts.latest.len());
        counts
            .latest
            .extend(missing.map(|id| Latest::empty(Action(id))));
        counts.overlaps.resize(counts.latest.len(), None);
        Ok(())
    }

    fn latest(&self, action: Action) -> &Latest {
        &self.counts.latest[action.index()]
    }

    /// This follows a replay even where the counters cannot.
    fn set_latest(&mut self, latest: Latest) {
        if self.now < self.counts_from {
            self.counts.latest[latest.action.index()] = latest;
        } else if latest != *self.latest(latest.action) {
            self.change(Change::SetLatest(latest));
        }
    }

    fn find(&self, request: RequestInfo, stage: Stage) -> Option<Why> {
        let latest = self.latest(request.action);
        (latest.stage == stage && latest.stamp == request.since.at()).then_some(latest.why())
    }

    fn set(&mut self, request: RequestInfo, stage: Stage, why: Why) {
        self.set_latest(Latest::new(request.action, request.since.at(), stage, why));
    }

    /// `why` is in the way of a waiting request.
    pub(super) fn note_obstacle(&mut self, request: RequestInfo, why: Why) {
        // The least specific cause is what remains when none is noted.
        if why.cause == Cause::Airborne {
            return;
        }
        let noted = self.find(request, Stage::Waiting);
        if !noted.is_some_and(|noted| noted.outweighs(why)) {
            self.set(request, Stage::Waiting, why);
        }
    }

    /// Why a request waits, given the obstacle that it has `now`.
    pub(super) fn explain_waiting(&self, request: RequestInfo, now: Why) -> Why {
        let tells_more = |noted: &Why| match now.cause {
            Cause::NotAsked => matches!(noted.cause, Cause::Refused | Cause::Outranked),
            _ => noted.cause.is_late() && noted.outweighs(now),
        };
        let noted = self.find(request, Stage::Waiting);
        noted.filter(tells_more).unwrap_or(now)
    }

    /// Why the action's latest request ended unused, unless it was consumed.
    pub fn last_loss(&self, action: Action) -> Option<Why> {
        let latest = self.latest(action);
        (latest.stage == Stage::Lost).then_some(latest.why())
    }

    pub(super) fn set_chosen(&mut self, request: RequestInfo) {
        self.set(request, Stage::Chosen, Why::new(Cause::Matched));
    }

    /// Whether the action's latest request had several candidates, and gave this one.
    pub fn was_chosen(&self, action: Action) -> bool {
        self.latest(action).stage == Stage::Chosen
    }

    /// Whether the game has had a request as this candidate, and has left it.
    pub(super) fn was_offered(&self, request: RequestInfo) -> bool {
        let noted = self.find(request, Stage::Waiting);
        noted.is_some_and(|why| matches!(why.cause, Cause::NotAsked | Cause::Refused))
    }

    /// The request has ended, and with no `why` it was consumed.
    pub(super) fn set_last_loss(&mut self, request: RequestInfo, why: Option<Why>) {
        if let Some(why) = why {
            return self.set(request, Stage::Lost, why);
        }
        if matches!(
            self.latest(request.action).stage,
            Stage::Lost | Stage::Chosen
        ) {
            self.set_latest(Latest::empty(request.action));
        }
        self.forget_revoke();
    }

    /// A buffer window longer by `by` would have saved this expired request.
    pub(super) fn refine_last_loss(&mut self, request: RequestInfo, by: Time) {
        if let Some(why) = self.find(request, Stage::Lost) {
            self.set(request, Stage::Lost, why.as_near_miss(by));
        }
    }

    pub(super) fn cause_of_expiry(&self, request: RequestInfo, last: AtExpiry) -> Why {
        // The request may have become legal after its obstacle was noted, with no query since.
        let is_outdated = |noted: Why| {
            last.obstacle.cause == Cause::NotAsked
                && match noted.cause {
                    Cause::Refused | Cause::Queued => false,
                    Cause::NoJumpsLeft | Cause::NotDue => true,
                    _ => last.is_between_calls,
                }
        };
        if last.obstacle.cause.is_of_moves() && !self.was_offered(request) {
            return last.obstacle;
        }
        let noted = self.find(request, Stage::Waiting);
        noted
            .filter(|&noted| !is_outdated(noted))
            .unwrap_or(last.obstacle.by(0))
    }

    /// Forgets the obstacles of a timeline that ends here. Losses stay if `keeps_losses`.
    pub(super) fn forget_obstacles(&mut self, keeps_losses: bool) {
        self.forget_revoke();
        for index in 0..self.counts.latest.len() {
            let Latest { action, stage, .. } = self.counts.latest[index];
            if stage == Stage::Waiting || stage != Stage::Empty && !keeps_losses {
                self.set_latest(Latest::empty(action));
            }
        }
    }
}
