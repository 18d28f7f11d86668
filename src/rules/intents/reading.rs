//! Raw input: the buffer's side of its pattern reader.

use super::{Buffer, Event, IntentsRule, Payload, Sample};
use crate::rules::Watch;
use crate::rules::patterns::{Actions, Match, Owner, PatternReader};
use crate::{Action, Direction, InputSample, Tags, Time};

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
    /// The earliest stamp from `at` on with which a request for `action` has not expired.
    fn still_alive(&self, action: Action, at: Time) -> Time {
        at.max(self.now().saturating_sub(self.defined.of(action).window))
    }
}

impl Actions for Buffer {
    fn dropped_by(&self, action: Action) -> Tags {
        self.defined.of(action).dropped_by
    }

    fn dropping_since(&self, since: Time) -> Tags {
        self.state.tags.dropping(self.defined.dropping, since)
    }

    fn priority(&self, action: Action) -> i32 {
        self.defined.of(action).priority
    }
}

impl<W: Watch<Event>> Owner for Fed<'_, W> {
    fn actions(&self) -> &impl Actions {
        self.buffer
    }

    fn request(&mut self, found: Match) {
        let Self { buffer, watch } = self;
        let read = Payload {
            target: found.buttons.into(),
            value: found.held_for as f32,
            direction: [found.direction.x() as f32, found.direction.y() as f32, 0.0],
        };
        let takes_aim = buffer.defined.of(found.action).sample == Sample::AimAtPress;
        let payload = if takes_aim { buffer.state.aim } else { read };
        let stamp = buffer.still_alive(found.action, found.stamp.min(buffer.now()));
        // An earlier release of the action was another button's, so it does not count for this.
        buffer.press(found.action, payload, stamp, None, *watch);
    }

    fn release(&mut self, action: Action, at: Time) {
        let at = self.buffer.still_alive(action, at);
        self.buffer.release(action, at, self.watch);
    }
}
