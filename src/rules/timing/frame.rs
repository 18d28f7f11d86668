//! The game's present frame: whether it has queried, and whether the frame was a long one.
//!
//! A clock in ticks has no instant between two ticks. A finer clock has, and a press could live and
//! die there without the game ever seeing it. Such a press is kept until the end of the frame,
//! if it was legal at some time in it.
//!
//! A game that only makes calls when something happens has long steps too, and its windows must not
//! grow. So a press that was not known to be legal is kept only if it is *unseen*: the game queried
//! as the frame began, and the press came after that.

use super::{Clock, Lapse, Lifetime, Press, is_in_ticks, longest_tick};
use crate::snapshot::{NUMBER_SIZE, Reader, Sink, Writer, valid};
use crate::{Result, Time};

/// The shortest step that is a long frame on any clock.
const SHORTEST_LONG_FRAME: u64 = 1000 / 20 + 2;

/// The part of a frame in which a press was alive and no freeze ran.
#[derive(Clone, Copy)]
pub(crate) struct MissedPart {
    pub first: Time,
    pub last: Time,
    pub is_unseen: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct GameFrame {
    /// The latest instant in which the game queried.
    queried_at: Time,
    /// Where the clock is going, while it stops at the stamps on the way.
    end: Time,
    /// When the frame that ends at `end` began, if it is a long one.
    long_since: Option<Time>,
}

impl Default for GameFrame {
    fn default() -> Self {
        Self {
            queried_at: Time::MIN,
            end: Time::MIN,
            long_since: None,
        }
    }
}

impl GameFrame {
    pub const MAX_SIZE: usize = 1 + NUMBER_SIZE;

    pub fn note_query(&mut self, now: Time) {
        self.queried_at = now;
    }

    /// Whether the game has run the tick at which `clock` stands. A finer clock has no ticks.
    pub fn has_run(&self, clock: &Clock, rate: Time) -> bool {
        is_in_ticks(rate) && self.queried_at == clock.now()
    }

    /// False if a step from `from` to `to` is surely no long frame, which is quick to tell.
    pub fn may_be_long(from: Time, to: Time, rate: Time) -> bool {
        let step = to.wrapping_sub(from) as u64;
        step >= SHORTEST_LONG_FRAME && step.saturating_mul(20) > rate as u64
    }

    /// The clock is about to go from `from` to `to`. A step of over a quarter of a second is a
    /// stall, after which nobody expects an old press to run.
    pub fn begin(&mut self, from: Time, to: Time, rate: Time) {
        if from < to {
            let lengths = longest_tick(rate) + 1..=rate / 4 + 1;
            let is_long = !is_in_ticks(rate) && lengths.contains(&to.saturating_sub(from));
            (self.end, self.long_since) = (to, is_long.then_some(from));
        }
    }

    /// The instant at which the game will next be able to query.
    pub fn end(&self, clock: &Clock) -> Time {
        self.end.max(clock.now())
    }

    /// When the present frame began, if it is a long one.
    pub fn long_since(&self, clock: &Clock) -> Option<Time> {
        self.long_since.filter(|_| clock.now() <= self.end)
    }

    /// The same, once the clock has reached the end of that frame.
    pub fn ending_since(&self, clock: &Clock) -> Option<Time> {
        self.long_since.filter(|_| clock.now() == self.end)
    }

    /// What a new press has of this frame, if it was made during it and would not see its end.
    pub fn missed_by_new(
        &self,
        press: Press,
        clock: &Clock,
        life: Lifetime,
        rate: Time,
    ) -> Option<MissedPart> {
        let (at, end, since) = (press.since.at(), self.end(clock), self.long_since(clock));
        let Lapse::Expired(gone_at) = press.lapse(end, life)? else {
            return None;
        };
        let start = since.unwrap_or(end.saturating_sub(longest_tick(rate)));
        (!is_in_ticks(rate) && at >= start).then_some(MissedPart {
            first: at.max(clock.behind().to),
            last: gone_at - 1,
            is_unseen: at > start && since.is_none_or(|since| since <= self.queried_at),
        })
    }

    /// What a press that waited at `checked_at` had of a long frame, if it has run out inside it.
    pub fn missed_by(
        &self,
        press: Press,
        checked_at: Time,
        clock: &Clock,
        life: Lifetime,
    ) -> Option<MissedPart> {
        let since = self.long_since(clock).filter(|_| !press.is_kept)?;
        let Lapse::Expired(gone_at) = press.lapse(clock.now(), life)? else {
            return None;
        };
        let (at, last) = (press.since.at(), checked_at.max(gone_at - 1));
        (last > since).then_some(MissedPart {
            first: at.max(since).max(clock.behind().to),
            last,
            is_unseen: at > since && since <= self.queried_at,
        })
    }

    /// How a frame stands after the game's query, which is when games save.
    pub fn usual(now: Time) -> Self {
        Self {
            queried_at: now,
            end: now,
            long_since: None,
        }
    }

    pub fn is_usual(&self, clock: &Clock) -> bool {
        self.queried_at == clock.now() && self.long_since(clock).is_none()
    }

    pub fn write(&self, clock: &Clock, out: &mut Writer<impl Sink>) {
        let long_since = self.long_since(clock);
        let has_queried = self.queried_at == clock.now() && clock.now() != Time::MIN;
        let had_queried = !has_queried && long_since.is_some_and(|since| since <= self.queried_at);
        out.put(
            u8::from(has_queried)
                | u8::from(long_since.is_some()) << 1
                | u8::from(had_queried) << 2,
        );
        if let Some(since) = long_since {
            out.time(since);
        }
    }

    pub fn read(input: &mut Reader) -> Result<Self> {
        if input.version() < 3 {
            return Ok(Self::usual(input.now()));
        }
        let flags: u8 = input.take()?;
        let long_since = if flags > 1 { Some(input.time()?) } else { None };
        valid(matches!(flags, 0..=3 | 6) && long_since < Some(input.now()))?;
        Ok(Self {
            queried_at: match flags {
                1 | 3 => input.now(),
                6 => long_since.unwrap_or(Time::MIN),
                _ => Time::MIN,
            },
            end: input.now(),
            long_since,
        })
    }
}
