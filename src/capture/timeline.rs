//! Puts the clocks of a playtest's objects on one timeline, which is in microseconds.
//!
//! The *present* is the furthest that any object has come. Objects that share a clock get one offset,
//! and so line up exactly. A clock that starts again, or that has stood still, goes on at the present.

use crate::Time;

const SECOND: Time = 1_000_000;
/// How far a clock may be from the present, as when the game catches up one object at a time.
const SLACK: Time = SECOND;
/// How far ahead a new clock of the same rate may be and still be the old one, as after a loading screen.
const LONGEST_GAP: Time = 60 * SECOND;

/// `time` on a clock of the rate `from`, to the nearest unit of the rate `to`.
fn convert(time: Time, from: Time, to: Time) -> Time {
    let twice = (2 * i128::from(time)).saturating_mul(to.into());
    let units = twice
        .saturating_add(from.into())
        .div_euclid(2 * i128::from(from));
    units.clamp(Time::MIN.into(), Time::MAX.into()) as Time
}

#[derive(Debug, Default)]
pub(super) struct Timeline {
    pub present: Time,
    /// The offset and the rate of the clock that has come to the present.
    lead: Option<Time>,
    rate: Time,
}

/// One object's place on the timeline. Its times are in the object's units.
#[derive(Debug, Default)]
pub(super) struct Place {
    /// What its clock is short of the timeline.
    pub offset: Option<Time>,
    /// Where its latest call was, and the furthest that any was.
    last: Option<Time>,
    furthest: Time,
    /// Its clock has been reset or loaded since then.
    is_set: bool,
}

/// How an object's clock has come to a time.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Motion {
    Ran,
    Loaded,
    RolledBack,
}

impl Place {
    /// Follows the object's clock to `now`. It returns the new offset, if that has changed.
    pub fn follow(
        &mut self,
        now: Time,
        rate: Time,
        motion: Motion,
        on: &mut Timeline,
    ) -> Option<Time> {
        if now == Time::MIN {
            self.is_set = true;
            return None;
        }
        let (old, is_set) = (
            self.offset,
            std::mem::take(&mut self.is_set) || motion == Motion::Loaded,
        );
        let at = |offset: Time| now.saturating_add(offset);
        if old.map(at).is_some_and(|at| Some(at) == self.last) {
            return None;
        }
        let ahead = |offset| convert(at(offset), rate, SECOND).saturating_sub(on.present);
        let most_ahead = if rate == on.rate { LONGEST_GAP } else { SLACK };
        let is_near = |&offset: &Time| {
            (-SLACK..most_ahead).contains(&ahead(offset)) && Some(at(offset)) >= self.last
        };
        let stays = |offset: &Time| match motion {
            Motion::RolledBack if at(*offset) <= self.furthest => true,
            Motion::Ran if !is_set => at(*offset) <= self.furthest || ahead(*offset) >= -SLACK,
            _ => is_near(offset),
        };
        let of_lead = || {
            on.lead
                .map(|lead| convert(lead, SECOND, rate))
                .filter(is_near)
        };
        let offset = old.filter(stays).or_else(of_lead).unwrap_or_else(|| {
            let next = self.last.map_or(0, |_| self.furthest.saturating_add(1));
            convert(on.present, SECOND, rate)
                .max(next)
                .saturating_sub(now)
        });
        if ahead(offset) >= 0 {
            on.present = convert(at(offset), rate, SECOND);
            (on.lead, on.rate) = (Some(convert(offset, rate, SECOND)), rate);
        }
        (self.offset, self.last) = (Some(offset), Some(at(offset)));
        self.furthest = self.furthest.max(at(offset));
        self.offset.filter(|_| self.offset != old)
    }
}
