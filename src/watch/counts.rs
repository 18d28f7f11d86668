//! All that telemetry remembers, and the only ways in which it changes.

use super::losses::Losses;
use super::obstacles::Latest;
use super::trace::Trace;
use super::{Histogram, Loss, Outcome, Stats, TraceEvent};
use crate::rules::RequestInfo;
use crate::rules::timing::Stopwatch;
use crate::{Action, Time};
use arrayvec::ArrayVec;

/// An expired press, watched in case the game could soon have consumed it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Expired {
    pub id: u64,
    pub since: Stopwatch,
    /// The buffer window that it had.
    pub window: Time,
    pub action: Action,
    pub runs_in_freeze: bool,
    /// Something has happened that could have ended it all the same.
    pub is_uncertain: bool,
    /// Its place among the watched presses when it was added.
    pub index: u8,
}

impl Expired {
    /// Whether a legal query at `now` would make it a near miss.
    pub fn is_near(self, now: Time, range: Time) -> bool {
        self.since.age(now) <= self.window.saturating_add(range)
    }

    pub fn request(self) -> RequestInfo {
        RequestInfo {
            id: self.id,
            action: self.action,
            since: self.since,
        }
    }
}

/// The watch for a press that came just after coyote time.
#[derive(Clone, Copy, Debug)]
pub(super) struct LatePress {
    /// When the ledge was left that last had such a press. Mashing after one ledge counts once.
    pub ledge: Time,
    /// How late the press was, until it is counted as a near miss or a landing saves it; then 0.
    pub late_by: Time,
    /// Whether there has been such a ledge.
    pub has_ledge: bool,
}

impl LatePress {
    pub const NONE: Self = Self {
        ledge: 0,
        late_by: 0,
        has_ledge: false,
    };
}

/// Which histogram a margin goes into.
#[derive(Clone, Copy, Debug)]
pub(super) enum Side {
    Early,
    Late,
}

/// One step in the life of the [`Counts`]. Applying it gives the step that undoes it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Change {
    Count(TraceEvent),
    Uncount(TraceEvent),
    Record(Side, Time),
    /// The margin, and the histogram's largest before it was recorded.
    Unrecord(Side, Time, Time),
    Watch(Expired),
    Unwatch(u8),
    /// Makes the watched presses that pause in a freeze this much younger.
    Pause(Time),
    SetLatePress(LatePress),
    SetLatest(Latest),
    SetRevokedAt(Option<Time>),
    SetOverlap(Action, Option<Time>),
    /// Adds an entry to the list of endings, or with -1 takes it off. A lost press has its loss.
    Tell(Option<Latest>, i8),
    /// The same for an entry that makes an earlier loss a near miss, with this `by`.
    Retell(Option<Latest>, i8),
    /// Changes nothing. It marks a `reset` or a plain load in the journal.
    ClockSet {
        /// How many of the changes just before it were made by the same call.
        changes: u32,
        /// The first `now` after it, or `Time::MAX` until there is one.
        resumed_at: Time,
    },
}

// What every tick reads comes first, and the histograms last.
#[derive(Debug)]
#[repr(C)]
pub(super) struct Counts {
    /// At most one per action, oldest first.
    pub expired: ArrayVec<Expired, 8>,
    pub late_press: LatePress,
    /// When the game last revoked a contact, until a press is consumed.
    pub revoked_at: Option<Time>,
    /// By action.
    pub latest: Vec<Latest>,
    /// How many requests have been counted, and have not ended.
    pub waiting: i64,
    /// How many entries the list of endings has.
    pub told: i64,
    pub losses: Losses,
    pub trace: Trace,
    pub stats: Stats,
    /// By action: when an expired press would last have been in the way of a newer one.
    pub overlaps: Vec<Option<Time>>,
}

impl Counts {
    pub fn new() -> Self {
        Self {
            expired: ArrayVec::new(),
            late_press: LatePress::NONE,
            revoked_at: None,
            latest: Vec::new(),
            waiting: 0,
            told: 0,
            losses: Losses::default(),
            trace: Trace::default(),
            stats: Stats::new(1),
            overlaps: Vec::new(),
        }
    }

    /// Makes `change`, and returns the change that undoes it.
    #[inline(always)]
    pub fn apply(&mut self, change: Change) -> Change {
        match change {
            Change::Count(event) => {
                self.add(event.outcome, 1);
                self.stats.trace_dropped += u64::from(self.trace.push(event));
                Change::Uncount(event)
            }
            Change::Uncount(event) => {
                self.add(event.outcome, -1);
                self.trace.undo(event);
                Change::Count(event)
            }
            Change::Record(side, margin) => {
                Change::Unrecord(side, margin, self.histogram(side).record(margin))
            }
            Change::Unrecord(side, margin, largest) => {
                self.histogram(side).unrecord(margin, largest);
                Change::Record(side, margin)
            }
            Change::Watch(press) => {
                self.expired.insert(press.index.into(), press);
                Change::Unwatch(press.index)
            }
            Change::Unwatch(index) => Change::Watch(Expired {
                index,
                ..self.expired.remove(index.into())
            }),
            Change::Pause(duration) => {
                let paused = self
                    .expired
                    .iter_mut()
                    .filter(|press| !press.runs_in_freeze);
                paused.for_each(|press| press.since.shift(duration));
                Change::Pause(duration.wrapping_neg())
            }
            Change::SetLatePress(press) => {
                Change::SetLatePress(std::mem::replace(&mut self.late_press, press))
            }
            Change::SetLatest(latest) => {
                let place = &mut self.latest[latest.action.index()];
                Change::SetLatest(std::mem::replace(place, latest))
            }
            Change::SetRevokedAt(at) => {
                Change::SetRevokedAt(std::mem::replace(&mut self.revoked_at, at))
            }
            Change::SetOverlap(action, at) => {
                let place = &mut self.overlaps[action.index()];
                Change::SetOverlap(action, std::mem::replace(place, at))
            }
            Change::Tell(loss, count) => {
                self.told += i64::from(count);
                match loss.map(|it| it.loss()) {
                    Some(loss) if count > 0 => self.losses.add(loss),
                    Some(loss) => _ = self.losses.remove(loss),
                    None => {}
                }
                Change::Tell(loss, -count)
            }
            Change::Retell(loss, count) => {
                self.told += i64::from(count);
                if let Some(loss @ Loss { why, .. }) = loss.map(|it| it.loss()) {
                    let both = [why.by(0), why.by(0).as_near_miss(why.by)];
                    let [plain, near] = both.map(|why| Loss { why, ..loss });
                    let (old, new) = if count > 0 {
                        (plain, near)
                    } else {
                        (near, plain)
                    };
                    self.losses.replace(old, new);
                }
                Change::Retell(loss, -count)
            }
            Change::ClockSet { .. } => change,
        }
    }

    #[inline(always)]
    fn add(&mut self, outcome: Outcome, count: i64) {
        let stats = &mut self.stats;
        let (counter, sign, waiting) = match outcome {
            Outcome::Requested => (&mut stats.requested, 1, 1),
            Outcome::Corrected => (&mut stats.requested, -1, -1),
            Outcome::Immediate => (&mut stats.immediate, 1, -1),
            Outcome::RescuedByBuffer => (&mut stats.rescued_by_buffer, 1, -1),
            Outcome::RescuedByCoyote => (&mut stats.rescued_by_coyote, 1, -1),
            Outcome::Expired => (&mut stats.expired, 1, -1),
            Outcome::Replaced => (&mut stats.replaced, 1, -1),
            Outcome::Cancelled(reason) => (&mut stats.cancelled[reason as usize], 1, -1),
            Outcome::NearMissEarly => (&mut stats.near_misses_early, 1, 0),
            Outcome::NearMissLate => (&mut stats.near_misses_late, 1, 0),
            Outcome::Undone => return,
        };
        *counter = counter.wrapping_add_signed(sign * count);
        self.waiting += waiting * count;
    }

    #[inline(always)]
    fn histogram(&mut self, side: Side) -> &mut Histogram {
        match side {
            Side::Early => &mut self.stats.early,
            Side::Late => &mut self.stats.late,
        }
    }
}
