//! Raw input: the buffer's side of its pattern reader.

use super::candidates::{Candidate, Lineup};
use super::moves::is_part;
use super::request::{Delay, Request};
use super::{Buffer, Event, IntentsRule, Payload, Sample};
use crate::rules::patterns::{Actions, BUTTON_COUNT, Match, Owner, PatternReader, Strength};
use crate::rules::timing::Stopwatch;
use crate::rules::{End, RequestInfo, Watch};
use crate::{Action, Direction, InputSample, Tags, Time, Why};
use arrayvec::ArrayVec;

/// A buffer that a pattern reader makes requests in.
pub(crate) struct Fed<'a, W> {
    buffer: &'a mut Buffer,
    watch: &'a mut W,
}

impl IntentsRule {
    /// The reader, and the owner to pass to its calls.
    pub(crate) fn split<'a, W>(
        &'a mut self,
        watch: &'a mut W,
    ) -> (&'a mut PatternReader, Fed<'a, W>) {
        let buffer = &mut self.buffer;
        (&mut self.reader, Fed { buffer, watch })
    }

    #[inline(always)]
    pub(crate) fn feed(
        &mut self,
        sample: &InputSample,
        watch: &mut impl Watch<Event>,
    ) -> Direction {
        if std::mem::take(&mut self.buffer.may_drop_more) {
            self.reader.reconsider();
        }
        let now = self.buffer.now();
        let (reader, mut owner) = self.split(watch);
        if !reader.feed_quietly(sample, now) {
            reader.feed(sample, now, &mut owner);
        }
        reader.direction()
    }
}

impl Buffer {
    /// The index of the waiting request of each press that is in a chord, the latest first. Late
    /// frames share a stamp, so a button may have an earlier press with that too.
    fn taken_over(&self, found: &Match) -> impl Iterator<Item = usize> {
        let (mut seen, all) = (0, self.requests.iter().enumerate().rev());
        let taken = all.filter(move |(_, it)| {
            let is_latest = seen & it.buttons == 0;
            seen |= it.buttons;
            is_latest
                && is_part(it.buttons, found.open_buttons)
                && it.waiting()
                && it.made_at() >= found.stamp
        });
        taken.map(|(index, _)| index)
    }

    /// Adds what the earlier presses of a chord could have been. If one has started a move, it
    /// keeps only the candidates that would have come before that.
    fn join(&self, lineup: &mut Lineup, found: &Match) {
        for request in self.taken_over(found).map(|index| &self.requests[index]) {
            for &candidate in self.candidates(request) {
                lineup.add(candidate, &self.defined);
            }
        }
        let opener = self.moves.opener;
        if let Some(opener) = opener.filter(|it| it.is_part_of(found.open_buttons, found.stamp)) {
            lineup.0.retain(|it| it.strength > opener.strength);
        }
    }

    fn request_for(&mut self, lineup: &mut Lineup, found: &Match) -> Request {
        let read = Payload {
            target: found.buttons.into(),
            value: found.held_for as f32,
            direction: [found.direction.x() as f32, found.direction.y() as f32, 0.0],
        };
        let (now, aim) = (self.now(), self.state.aim);
        let rules = || lineup.0.iter().map(|it| self.defined.of(it.action));
        let aiming = rules().filter(|it| it.sample == Sample::AimAtPress).count();
        let (payload, aim) = match aiming {
            0 => (read, None),
            _ if aiming == lineup.0.len() => (aim, None),
            _ => (read, Some(aim)),
        };
        let window = rules().map(|it| it.window).max().unwrap_or(0);
        let made_at = found.stamp.min(now);
        // No request arrives expired, unless it is dropped anyway.
        let oldest = now.saturating_sub(if found.is_off { Time::MAX } else { window });
        if found.open_buttons == 0 && lineup.0.len() == 1 {
            lineup.0[0].strength = Strength::default();
        }
        // An earlier release of the action was another button's, so it does not count for this.
        let request = self.make_request(lineup, payload, made_at.max(oldest), None);
        let age = request.press.since.age(now);
        let is_late = made_at < now || found.open_buttons.count_ones() > 1;
        Request {
            key: found.action,
            aim,
            delay: (found.is_press && is_late).then_some(Delay { made_at, age }),
            buttons: found.open_buttons,
            ..request
        }
    }
}

impl Actions for Buffer {
    fn dropped_by(&self, action: Action) -> Tags {
        self.defined.of(action).dropped_by
    }

    fn dropping_since(&self, since: Time) -> Tags {
        self.state.tags.dropping(self.defined.dropping, since)
    }

    fn near_miss_range(&self) -> Time {
        self.config.near_miss_range
    }

    fn priority(&self, action: Action) -> i32 {
        self.defined.of(action).priority
    }
}

impl<W: Watch<Event>> Owner for Fed<'_, W> {
    fn actions(&self) -> &impl Actions {
        self.buffer
    }

    fn request(&mut self, found: Match, all: &mut dyn Iterator<Item = (Action, Strength)>) {
        let (Self { buffer, watch }, mut lineup) = (self, Lineup::default());
        all.for_each(|(action, strength)| {
            lineup.add(Candidate { action, strength }, &buffer.defined)
        });
        let mut taken = ArrayVec::<_, BUTTON_COUNT>::new();
        if found.open_buttons.count_ones() > 1 {
            buffer.join(&mut lineup, &found);
            taken.extend(buffer.taken_over(&found));
        }
        if lineup.0.is_empty() {
            return;
        }
        let mut request = buffer.request_for(&mut lineup, &found);
        // The first request that a chord takes over goes on as the chord's.
        let Some(heir) = taken.pop() else {
            return buffer.admit(request, *watch);
        };
        for index in taken {
            let (other, end) = (
                buffer.requests.remove(index),
                End::Replaced(Some(request.first.action)),
            );
            watch.on(buffer, Event::Ended(other, end));
        }
        request.id = buffer.requests.remove(heir).id;
        watch.on(buffer, Event::Widened(request));
        buffer.enqueue(request, End::Stale, *watch);
    }

    fn unmatched(&mut self, action: Action, stamp: Time, why: Why) {
        let since = Stopwatch::new(stamp);
        let press = RequestInfo {
            id: 0,
            action,
            since,
        };
        self.watch.on(self.buffer, Event::Unmatched(press, why));
    }

    fn release(&mut self, action: Action, at: Time) {
        // A request's stamp may be later than its press, and the release must not be before it.
        let window = self.buffer.defined.of(action).window;
        let at = at.max(self.buffer.now().saturating_sub(window));
        self.buffer.release(action, at, self.watch);
    }
}
