//! Keeps what stood in a press's way, so that the press can be explained after it has ended.
//!
//! An object *notes* the obstacle of a waiting request each time the game asks, and at the end of
//! each instant in which the game did not ask. Each action has one *account*, which holds the most
//! specific note on its waiting request, or else the cause of its latest loss.

use super::ledger::Entry;
use super::tally::{Change, Expired};
use super::{Cause, Subject, Telemetry, Why};
use crate::timing::{Clock, Stopwatch};
use crate::{Action, Result, Tags, Time, memory};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stage {
    Empty,
    Noted,
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Account {
    pub action: Action,
    stage: Stage,
    /// The stamp of the press that it is about.
    stamp: Time,
    // A `Why` without its step, so that a change to an account is no larger than the others.
    cause: Cause,
    tags: Tags,
    by: Time,
    other_action: Option<Action>,
}

impl Account {
    fn empty(action: Action) -> Self {
        Self {
            action,
            stage: Stage::Empty,
            stamp: 0,
            cause: Cause::Airborne,
            tags: Tags::NONE,
            by: 0,
            other_action: None,
        }
    }

    #[inline]
    fn why(&self) -> Why {
        let why = Why::new(self.cause).tags(self.tags).by(self.by);
        why.other_action(self.other_action)
    }
}

/// Which actions the game has asked for, in the latest instant that it asked.
#[derive(Debug)]
pub(super) struct Asks {
    all_at: Time,
    some_at: Time,
    some: [u64; Action::COUNT / 64],
}

impl Asks {
    pub const NONE: Self = Self {
        all_at: Time::MIN,
        some_at: Time::MIN,
        some: [0; Action::COUNT / 64],
    };

    /// A snapshot does not say what was asked in its instant. A game asks alike in each tick, so
    /// the asks of the instant that it leaves stand in for them.
    pub fn carry(&mut self, from: Time, to: Time) {
        for at in [&mut self.all_at, &mut self.some_at] {
            *at = if *at == from { to } else { Time::MIN };
        }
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
    /// Whether this note stands when `later` is noted of the same press.
    fn outweighs(self, later: Self) -> bool {
        if self.cause.is_late() && later.cause.is_late() {
            return self.by > 0 && (later.by == 0 || self.by <= later.by);
        }
        // A game that has turned a request down need not keep asking.
        self.cause.specificity() > later.cause.specificity()
            || (self.cause, later.cause) == (Cause::Refused, Cause::NotAsked)
    }

    /// Of a press that is stamped `at`, ahead of `clock`.
    pub(crate) fn not_due(at: Time, clock: &Clock) -> Self {
        let has_started = clock.now() != Time::MIN;
        let by = at.saturating_sub(clock.now());
        Self::new(Cause::NotDue).by(if has_started { by } else { 0 })
    }

    /// No window saves a press at a moment when the game does not ask.
    pub(crate) fn unasked(self) -> Self {
        Self { by: 0, ..self }
    }

    /// The same loss, now that a buffer window longer by `by` is known to save the press.
    pub(crate) fn with_chance(self, by: Time) -> Self {
        match self.cause {
            Cause::LateForGround | Cause::LateForWall | Cause::Refused => self,
            Cause::Airborne | Cause::NoJumpsLeft => Self {
                cause: Cause::Early,
                by,
                ..self
            },
            _ => Self { by, ..self },
        }
    }
}

/// What was in the way of a request as it expired.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LastLook {
    pub why: Why,
    /// It is of a time that the game let pass without a call, so that no note covers it.
    pub is_unseen: bool,
    /// A longer window would have changed more than this request's own life.
    pub is_in_doubt: bool,
}

impl LastLook {
    pub fn seen(cause: Cause) -> Self {
        Self {
            why: Why::new(cause),
            is_unseen: false,
            is_in_doubt: false,
        }
    }
}

impl Telemetry {
    /// Takes the memory for the accounts of all actions up to `action`.
    pub fn open_account(&mut self, action: Action) -> Result<()> {
        let accounts = &mut self.tally.accounts;
        memory::make_room(accounts, action.index() + 1)?;
        memory::make_room(&mut self.tally.overlaps, action.index() + 1)?;
        let missing = (0..=action.0).skip(accounts.len());
        accounts.extend(missing.map(|id| Account::empty(Action(id))));
        self.tally.overlaps.resize(accounts.len(), Time::MIN);
        Ok(())
    }

    /// The game asks for one action, or with `None` for all.
    #[inline]
    pub fn mark_asked(&mut self, action: Option<Action>, now: Time) {
        let asks = &mut self.asks;
        let Some(action) = action else {
            asks.all_at = now;
            return;
        };
        if std::mem::replace(&mut asks.some_at, now) != now {
            asks.some = Asks::NONE.some;
        }
        asks.some[action.index() / 64] |= 1 << (action.0 % 64);
    }

    #[inline]
    pub fn was_all_asked(&self, now: Time) -> bool {
        self.asks.all_at == now
    }

    #[inline]
    pub fn was_asked(&self, action: Action, now: Time) -> bool {
        let asks = &self.asks;
        self.was_all_asked(now)
            || asks.some_at == now && asks.some[action.index() / 64] >> (action.0 % 64) & 1 != 0
    }

    #[inline]
    fn account(&self, action: Action) -> &Account {
        &self.tally.accounts[action.index()]
    }

    /// An account follows a replay even where the counters cannot.
    #[inline(never)]
    fn set_account(&mut self, account: Account) {
        if self.now < self.counts_from {
            self.tally.accounts[account.action.index()] = account;
        } else if account != *self.account(account.action) {
            self.change(Change::SetAccount(account));
        }
    }

    #[inline]
    fn find(&self, subject: Subject, stage: Stage) -> Option<Why> {
        let account = self.account(subject.action);
        (account.stage == stage && account.stamp == subject.since.at()).then_some(account.why())
    }

    fn enter(&mut self, subject: Subject, stage: Stage, why: Why) {
        self.set_account(Account {
            action: subject.action,
            stage,
            stamp: subject.since.at(),
            cause: why.cause,
            tags: why.tags,
            by: why.by,
            other_action: why.other_action,
        });
    }

    /// `why` is in the way of a waiting request.
    #[inline]
    pub fn note(&mut self, subject: Subject, why: Why) {
        // The least specific cause is what remains without a note.
        if why.cause != Cause::Airborne {
            self.note_specific(subject, why);
        }
    }

    #[inline(never)]
    fn note_specific(&mut self, subject: Subject, why: Why) {
        let noted = self.find(subject, Stage::Noted);
        if !noted.is_some_and(|noted| noted.outweighs(why)) {
            self.enter(subject, Stage::Noted, why);
        }
    }

    /// Why a request waits, given the obstacle that it has `now`.
    pub fn explain_waiting(&self, subject: Subject, now: Why) -> Why {
        let tells_more = |noted: &Why| match now.cause {
            Cause::NotAsked => matches!(noted.cause, Cause::Refused | Cause::Outranked),
            _ => noted.cause.is_late() && noted.outweighs(now),
        };
        self.find(subject, Stage::Noted)
            .filter(tells_more)
            .unwrap_or(now)
    }

    /// Why the action's latest request ended unused, unless it was consumed.
    pub fn explain_lost(&self, action: Action) -> Option<Why> {
        let account = self.account(action);
        (account.stage == Stage::Lost).then_some(account.why())
    }

    pub(super) fn cause_of_expiry(&self, subject: Subject, last: LastLook) -> Why {
        let is_news = |noted: Why| {
            last.why.cause == Cause::NotAsked
                && match noted.cause {
                    Cause::Refused | Cause::Queued => false,
                    Cause::NoJumpsLeft | Cause::NotDue => true,
                    _ => last.is_unseen,
                }
        };
        self.find(subject, Stage::Noted)
            .filter(|&noted| !is_news(noted))
            .unwrap_or(last.why.unasked())
    }

    /// An ask that has no request behind it was refused.
    pub fn refused(&mut self, now: Time, why: Why) {
        // Without a stamp, the same refusal on every tick is one change.
        self.enter(Subject::only(Stopwatch::new(0)), Stage::Lost, why);
        self.tell(Subject::only(Stopwatch::new(now)), Entry::Lost(now, why));
    }

    /// The request ended unused.
    pub(super) fn lost(&mut self, now: Time, subject: Subject, why: Why) {
        self.enter(subject, Stage::Lost, why);
        self.losses.push(subject, why, self.now);
        self.tell(subject, Entry::Lost(now, why));
    }

    #[inline]
    pub(super) fn used(&mut self, now: Time, subject: Subject) {
        if self.account(subject.action).stage == Stage::Lost {
            self.set_account(Account::empty(subject.action));
        }
        self.forget_revoke();
        self.tell(subject, Entry::Used(now));
    }

    /// Whether an older press of its action had a near miss while this one waited.
    pub fn waited_through_near_miss(&self, subject: Subject) -> bool {
        (subject.since.at()..self.now).contains(&self.tally.overlaps[subject.action.index()])
    }

    /// An expired press would have been consumed now, at the age `early`.
    pub(super) fn had_chance(&mut self, press: Expired, early: Time) {
        let (subject, by) = (press.subject(), early.saturating_sub(press.window));
        if let Some(why) = self.find(subject, Stage::Lost) {
            self.enter(subject, Stage::Lost, why.with_chance(by));
        }
        self.losses.had_chance(subject, by);
        self.tell(subject, Entry::Chance(by));
    }

    /// The game has revoked a contact or its grace.
    pub fn revoked(&mut self, now: Time) {
        self.change(Change::SetRevokedAt(Some(now)));
    }

    #[inline]
    fn forget_revoke(&mut self) {
        if self.tally.revoked_at.is_some() {
            self.change(Change::SetRevokedAt(None));
        }
    }

    /// Whether a revoke took away a grace of `window` that would still be near.
    #[inline]
    pub fn was_revoked(&self, clock: &Clock, window: Time) -> bool {
        self.tally.revoked_at.is_some_and(|at| {
            let mut since = Stopwatch::new(at);
            since.pause(clock.behind());
            (0..=window.saturating_add(self.near_miss_range)).contains(&since.age(clock.now()))
        })
    }

    /// Forgets what was noted on a timeline that ends here. Losses stay if `keeps_losses`.
    pub(super) fn close_accounts(&mut self, keeps_losses: bool) {
        self.forget_revoke();
        for index in 0..self.tally.accounts.len() {
            let Account { action, stage, .. } = self.tally.accounts[index];
            if stage == Stage::Noted || stage == Stage::Lost && !keeps_losses {
                self.set_account(Account::empty(action));
            }
        }
    }
}
