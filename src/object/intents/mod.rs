//! The calls that a game makes on an intent buffer as it plays.

mod cancels;
mod frames;
mod replace;
mod setup;

pub(crate) use cancels::read_span;
pub(crate) use replace::RuleSet;

use super::calls::{Answer, Argument, calls, mix_intent};
use super::{Buffers, Calls, Object};
use crate::error::ensure;
use crate::rules::Rule;
use crate::rules::intents::{IntentsRule, Which};
use crate::{
    Action, Cause, Direction, Error, InputSample, Intent, Move, Payload, Reason, Result, Tags,
    Time, Why, watch,
};

/// Holds presses until the game can act on them.
///
/// [`define`](Intents::define) each action, record presses with [`request`](Intents::request), keep
/// the tags current, and call [`try_consume_next`](Intents::try_consume_next). Instead of making
/// requests, a game can [`bind`](Intents::bind) patterns and [`feed`](Intents::feed) its controller.
/// A request ends exactly once: consumed, expired, replaced or cancelled. Every `now` moves the
/// clock, and an earlier one than the last is refused. [`Object`] has its other methods.
pub type Intents = Object<IntentsRule>;

impl Buffers for IntentsRule {}

calls! {
    impl Intents for IntentsRule;

    #[inline(always)]
    Feed: fn feed_untimed(
        &mut self, down: u32, pressed: u32, x: i32, y: i32, facing_left: bool; now: Time
    ) -> Result<Direction> {
        self.read(&InputSample { down, pressed, x, y, facing_left, player_time: None }, now)
    }

    /// Records a press. `at` never moves the clock, and may lie on either side of it. A press that
    /// the rules turn away is no error: it shows in the telemetry.
    Request:
    pub fn request(&mut self, action: Action, payload: Option<Payload>; at: Time) -> Result<()> {
        let payload = payload.unwrap_or_default();
        payload.check()?;
        self.rule.buffer.offer(at, (action, Some(payload)), &mut self.watcher)
    }

    /// Records that the action's button went up.
    Release: pub fn release(&mut self, action: Action; at: Time) -> Result<()> {
        self.rule.buffer.offer(at, (action, None), &mut self.watcher)
    }

    /// Sets the payload for actions whose [`Sample`](crate::Sample) takes the aim.
    SetAim: pub fn set_aim(&mut self, payload: Payload) -> Result<()> {
        payload.check().map(|()| self.rule.buffer.state.aim = payload)
    }

    /// Turns `tags` on until further notice, or off.
    SetTags: pub fn set_tags(&mut self, tags: Tags, on: bool; now: Time) -> Result<()> {
        self.advance(now)?;
        self.rule.buffer.set_tags(tags, (!on).then_some(now), &mut self.watcher);
        Ok(())
    }

    SetTagsUntil: fn set_tags_for(&mut self, tags: Tags, lasting: Time; now: Time) -> Result<()> {
        self.advance(now)?;
        self.rule.buffer.set_tags(tags, Some(now.wrapping_add(lasting)), &mut self.watcher);
        Ok(())
    }

    /// Takes the oldest request whose first legal candidate is `action`.
    TryConsume: pub fn try_consume(&mut self, action: Action; now: Time) -> Result<Option<Intent>> {
        self.check(action)?;
        self.advance(now)?;
        Ok(self.rule.buffer.consume_action(action, &mut self.watcher))
    }

    /// Takes the legal request with the highest priority, and of those the oldest.
    #[inline(always)]
    TryConsumeNext: pub fn try_consume_next(&mut self; now: Time) -> Result<Option<Intent>> {
        self.advance(now)?;
        Ok(self.rule.buffer.consume_next(&mut self.watcher))
    }

    /// `after` is the action, the stamp and the id of an earlier entry. It returns the list's hash.
    Ready: fn list(
        &mut self, action: Option<u8>, after: Option<(u8, Time, u64)>; now: Time
    ) -> Result<u64> {
        let action = action.map(Action);
        let after = after.map(|(action, stamp, id)| (Action(action), stamp, id));
        action.map(|action| self.check(action)).transpose()?;
        after.map(|after| self.check(after.0)).transpose()?;
        self.advance(now)?;
        self.rule.buffer.list(action, after, &mut self.watcher);
        Ok(self.listed().fold(0, mix_intent))
    }

    /// Hides a legal request while the game tries it, so that a re-entrant call cannot take it
    /// again. `None` if `id` is not legal now. Follow with [`commit`](Intents::commit) or
    /// [`abort`](Intents::abort); up to 16 requests can be in between.
    Begin: pub fn begin(&mut self, id: u64; now: Time) -> Result<Option<Intent>> {
        self.rule.buffer.check_can_begin()?;
        Ok(self.advance(now)?.buffer.begin(id))
    }

    /// Consumes a begun request without checking it again. False if `id` has not begun.
    Commit: pub fn commit(&mut self, id: u64) -> bool {
        self.rule.buffer.commit(id, &mut self.watcher)
    }

    /// Puts a begun request back in its place. If it expired, was cancelled or lost its place in
    /// the meantime, it ends now. False if `id` has not begun.
    Abort: pub fn abort(&mut self, id: u64) -> bool {
        self.rule.buffer.abort(id, &mut self.watcher)
    }

    FreezeUntil: fn freeze_for(&mut self, lasting: Time; now: Time) -> Result<()> {
        self.advance(now).map(|rule| rule.freeze_until(now.wrapping_add(lasting)))
    }

    /// Cancels the requests for one action. A press stamped after `now` is left to arrive.
    Cancel: pub fn cancel(&mut self, action: Action, reason: Reason; now: Time) -> Result<()> {
        self.check(action)?;
        self.advance(now)?;
        self.rule.buffer.cancel(Which::Of(action), reason, &mut self.watcher);
        Ok(())
    }

    /// Cancels every request, and leaves the tags. A press stamped after `now` is left to arrive.
    /// The patterns forget the input so far, though a charge goes on.
    Clear: pub fn clear(&mut self, reason: Reason; now: Time) -> Result<()> {
        self.advance(now)?;
        self.rule.buffer.cancel(Which::Every, reason, &mut self.watcher);
        self.report_forgotten();
        self.rule.reader.forget();
        Ok(())
    }

    /// Makes it as new, clock, tags and ids included. The rules, the patterns and the
    /// telemetry stay. What the player holds stays held, and makes no press in the next sample.
    Reset: pub fn reset(&mut self) {
        self.report_forgotten();
        self.start_again()
    }

    /// A feed with the player's own time, which lies `lead` after its `now`.
    #[allow(clippy::too_many_arguments)]
    TimedFeed: fn feed_timed(
        &mut self, down: u32, pressed: u32, x: i32, y: i32, facing_left: bool, lead: Time; now: Time
    ) -> Result<Direction> {
        let player_time = Some(now.wrapping_add(lead));
        self.read(&InputSample { down, pressed, x, y, facing_left, player_time }, now)
    }

    /// Takes what is down and the stick, as changes that the player did not make.
    FeedMadeUp: fn feed_made_up(&mut self, down: u32, x: i32, y: i32; now: Time) -> Result<()> {
        self.advance(now)?;
        let (reader, mut owner) = self.rule.split(&mut self.watcher);
        reader.feed_made_up(&InputSample { down, x, y, ..InputSample::default() }, &mut owner);
        Ok(())
    }

    /// Ends the running move, as when the character is hit or lands. It closes the last move's
    /// cancels, and turns the move tags off.
    EndMove: pub fn end_move(&mut self; now: Time) -> Result<()> {
        self.advance(now).map(|rule| rule.buffer.end_move())
    }
}

impl Intents {
    fn check(&self, action: Action) -> Result<()> {
        self.rule.buffer.defined.check(action)
    }

    fn report_forgotten(&mut self) {
        let (reader, mut owner) = self.rule.split(&mut self.watcher);
        reader.report_forgotten(&mut owner);
    }

    /// Moves the clock, reads one sample, and makes the requests and releases that follow from it.
    /// One `now` may have several samples. It returns the sample's cleaned direction.
    #[inline(always)]
    pub fn feed(&mut self, sample: &InputSample, now: Time) -> Result<Direction> {
        let InputSample {
            down,
            pressed,
            x,
            y,
            facing_left,
            ..
        } = *sample;
        match sample.player_time.map(|time| time.wrapping_sub(now)) {
            Some(lead) => self.feed_timed(down, pressed, x, y, facing_left, lead, now),
            None => self.feed_untimed(down, pressed, x, y, facing_left, now),
        }
    }

    #[inline(always)]
    fn read(&mut self, sample: &InputSample, now: Time) -> Result<Direction> {
        self.advance(now)?;
        Ok(self.rule.feed(sample, &mut self.watcher))
    }

    /// Turns `tags` on, and off again at `off_at`, which a freeze puts back. The latest call sets
    /// the end, and one that is not after `now` turns them off.
    pub fn set_tags_until(&mut self, tags: Tags, off_at: Time, now: Time) -> Result<()> {
        self.set_tags_for(tags, off_at.wrapping_sub(now), now)
    }

    /// The tags that were on at the last `now`.
    pub fn tags(&self) -> Tags {
        self.rule.buffer.state.tags.on()
    }

    /// How long after the last `now` the tag `bit` (0 to 63) goes off, for a cooldown's display. It
    /// does not count down while a freeze pauses the tag. `None` if it is off, or on until further
    /// notice.
    pub fn tag_time_left(&self, bit: u32) -> Result<Option<Time>> {
        ensure(bit < u64::BITS, Error::Limit("bit is above 63"))?;
        let buffer = &self.rule.buffer;
        Ok(buffer.state.tags.time_left(bit as usize, buffer.now()))
    }

    /// The move that was running at the last `now`.
    pub fn running_move(&self) -> Option<Move> {
        self.rule.buffer.running_move()
    }

    /// How much of the action's cooldown was left at the last `now`, unless it was over.
    pub fn cooldown_left(&self, action: Action) -> Result<Option<Time>> {
        self.check(action)?;
        let buffer = &self.rule.buffer;
        Ok(Some(buffer.cooldown_left(action, buffer.now())).filter(|&left| left > 0))
    }

    /// Hit-stop: until `thaw_at` presses are recorded, nothing is consumed, and requests, timed
    /// tags, the move and the cooldowns are paused.
    /// The latest call sets the end, so a `thaw_at` of `now` thaws.
    /// On a clock of ticks, a call after the tick's query pauses from the next tick.
    pub fn freeze_until(&mut self, thaw_at: Time, now: Time) -> Result<()> {
        self.freeze_for(thaw_at.wrapping_sub(now), now)
    }

    /// Lists the legal requests in the order of [`try_consume_next`](Intents::try_consume_next), and
    /// takes none. A game that must try an action first goes on with [`begin`](Intents::begin).
    pub fn ready(&mut self, now: Time) -> Result<impl ExactSizeIterator<Item = Intent>> {
        self.ready_for(None, None, now)
    }

    /// [`ready`](Intents::ready) for one `action`, or with `None` for all. As with
    /// [`try_consume`](Intents::try_consume), only what is queried can have a near miss.
    ///
    /// `after` is an entry of an earlier list, and this list then goes on from its place, even if
    /// it has ended since.
    pub fn ready_for(
        &mut self,
        action: Option<Action>,
        after: Option<Intent>,
        now: Time,
    ) -> Result<impl ExactSizeIterator<Item = Intent>> {
        let after = after.map(|after| (after.action.0, after.requested_at, after.id));
        self.list(action.map(|action| action.0), after, now)?;
        Ok(self.listed())
    }

    fn listed(&self) -> impl ExactSizeIterator<Item = Intent> {
        let buffer = &self.rule.buffer;
        buffer
            .listed()
            .map(|(request, action)| buffer.view(request, action))
    }

    /// The next time at which an answer could change with no further call, for games that set a
    /// timer instead of polling each tick. `None` if there is no such time.
    pub fn next_change(&self) -> Option<Time> {
        self.rule.next_change()
    }

    /// The waiting requests as of the last `now`, legal or not, oldest first.
    pub fn pending(&self) -> impl Iterator<Item = Intent> {
        self.rule.buffer.pending()
    }

    /// Why the action's oldest request is waiting, or else why its latest one ended unused. `None`
    /// if the latest was consumed or has begun, or there was none.
    ///
    /// An expired press gets its `by` if its action becomes legal within `near_miss_range`.
    pub fn explain(&self, action: Action) -> Result<Option<Why>> {
        self.check(action)?;
        let explain = |telemetry| watch::intents::explain(&self.rule.buffer, action, telemetry);
        Ok(self.watcher.get().and_then(explain))
    }

    /// Why one of an action's patterns did or did not come out, at the latest event that could be
    /// its last step. `index` counts the action's patterns from 0, in the order of binding. `None`
    /// if there is no such event in memory.
    pub fn explain_pattern(&self, action: Action, index: usize) -> Result<Option<Why>> {
        self.check(action)?;
        let IntentsRule { buffer, reader } = &self.rule;
        let why = reader.explain(action, index, buffer)?;
        let is_chosen = |telemetry| watch::intents::is_chosen(buffer, action, telemetry);
        Ok(why.map(|why| match why.cause {
            Cause::Outranked if self.watcher.get().is_some_and(is_chosen) => Why {
                step: why.step,
                ..Why::new(Cause::Matched)
            },
            _ => why,
        }))
    }
}
