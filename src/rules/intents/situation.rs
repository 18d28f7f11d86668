//! Whether the tags, the cooldowns and the last move let an action run, now or after a wait.

use super::cancels::{self, Cancels};
use super::moves::Started;
use super::request::Request;
use super::{Buffer, Cancel, Standings};
use crate::rules::Stop;
use crate::{Action, Tags, Time};

/// What one request is judged by.
///
/// A press that the reader held back has its *grace* in the instant in which it is handed over. The
/// windows that have closed since it was made then count as open. So do the cancels that opened and
/// closed inside a long frame.
#[derive(Clone, Copy)]
pub(crate) struct Situation<'a> {
    buffer: &'a Buffer,
    now: Time,
    pub on: Tags,
    /// The tags that count as on for an action's `needs` and `cancel_windows`.
    pub open: Tags,
    /// The same for a cancel's `needs`.
    pub open_for_cancels: Tags,
    pub last: Option<Started>,
    /// The earliest instant at which a cancel counts as open.
    from: Time,
    /// The last move's length and cancels.
    length: Time,
    cancels: &'a Cancels,
}

impl<'a> Standings<'a> {
    /// For a press that is made now.
    pub fn present(self) -> Situation<'a> {
        let (now, on) = (self.clock.now(), self.on);
        Situation {
            buffer: self.buffer,
            now,
            on,
            open: on,
            open_for_cancels: on,
            last: None,
            from: now,
            length: 0,
            cancels: &cancels::NONE,
        }
        .following(self.buffer.moves.last)
    }

    #[inline]
    pub fn situation(self, request: &Request) -> Situation<'a> {
        let (state, mut it) = (&self.buffer.state, self.present());
        let began = |last: Option<Started>| last.map_or(Time::MIN, |last| last.since.at());
        if let Some(since) = state.frame.ending_since(self.clock) {
            let thawed = self.clock.behind().to.max(began(it.last));
            it.from = request.press.since.at().max(since + 1).max(thawed);
            it.open_for_cancels |= state.tags.on_since(state.tags.timed(), it.from);
        }
        if request.has_grace(it.now) {
            let (made_at, moves) = (request.made_at(), &self.buffer.moves);
            // What the game has taken since may have used a tag up.
            it.open |= state
                .tags
                .on_since(!Tags::NONE, made_at.max(moves.taken_at));
            // A chord is judged as if its own first press had started nothing.
            if let Some(opener) = moves
                .opener
                .filter(|it| it.is_part_of(request.buttons, made_at))
            {
                let before = began(it.last).saturating_sub(1).max(began(opener.before));
                it.open |= state.tags.on_since(self.buffer.config.move_tags, before);
                it = it.following(opener.before);
            }
            it.open_for_cancels |= it.open;
            // The move has stood still for as long as the press has.
            let since = request.press.since;
            let paused = since.elapsed(it.now).saturating_sub(since.age(it.now));
            it.from = it.from.min(made_at.saturating_add(paused));
        }
        it
    }
}

impl<'a> Situation<'a> {
    #[inline]
    fn following(self, last: Option<Started>) -> Self {
        let defined = &self.buffer.defined;
        Self {
            last,
            length: last.map_or(0, |last| defined.of(last.action).length),
            cancels: last.map_or(&cancels::NONE, |last| defined.cancels_of(last.action)),
            ..self
        }
    }

    /// The last move's action, its time, and its length.
    pub fn last_move(&self) -> Option<(Action, Time, Time)> {
        let Started { action, since } = self.last?;
        Some((action, since.age(self.now), self.length))
    }

    /// The last move's cancels into `action`.
    pub fn spans(&self, action: Action) -> impl Iterator<Item = &'a Cancel> + Clone + use<'a> {
        self.cancels.spans_into(action)
    }

    pub fn cooldown_left(&self, action: Action) -> Time {
        self.buffer.cooldown_left(action, self.now)
    }

    /// Whether a cancel leads into `action`, or else what stops it.
    #[inline]
    pub fn permit(&self, action: Action) -> Result<bool, Stop> {
        let rule = self.buffer.defined.of(action);
        if rule.blocking(self.on, self.open) != Tags::NONE {
            Err(Stop::Blocked)
        } else if rule.lacking(self.open) != Tags::NONE {
            Err(Stop::Needs)
        } else if rule.cooldown > 0 && self.cooldown_left(action) > 0 {
            Err(Stop::Cooldown)
        } else {
            let is_cancel = self.cancels.targets.has(action.0) && self.has_open_cancel(action);
            let is_running = || {
                self.last_move()
                    .is_some_and(|(_, time, length)| time < length)
            };
            let is_free = is_cancel || !rule.follow_up && (rule.length == 0 || !is_running());
            is_free.then_some(is_cancel).ok_or(Stop::NoCancel)
        }
    }

    fn has_open_cancel(&self, action: Action) -> bool {
        let age = |time| self.last.map_or(0, |last| last.since.age(time));
        let (first, time) = (age(self.from), age(self.now));
        first < self.length.max(self.cancels.reach)
            && self.spans(action).any(|span| {
                (span.start <= time && first < span.end_in(self.length))
                    && self.open_for_cancels.contains(span.needs)
            })
    }

    /// The same if the game sets the tags that have no end as an action would want them.
    pub fn at_best(self) -> Self {
        Self {
            on: self.on & self.buffer.state.tags.timed(),
            open: !Tags::NONE,
            open_for_cancels: !Tags::NONE,
            ..self
        }
    }

    /// The same with no tags in the way, and with each cancel that was open from `from` to `now`.
    pub fn over(self, from: Time, now: Time) -> Self {
        Self {
            on: Tags::NONE,
            from,
            now,
            ..self.at_best()
        }
    }

    /// How long the tag stays on, without a freeze, if it has an end.
    fn tag_left(&self, tag: usize) -> Option<Time> {
        let Buffer { state, config, .. } = self.buffer;
        let left = state.tags.off_at(tag)?.saturating_sub(self.now);
        let runs = config.tags_run_in_freeze.contains(Tags(1 << tag));
        let pause = state.clock.ahead().filter(|_| runs);
        Some(left.saturating_sub_unsigned(pause.map_or(0, |pause| pause.after(self.now))))
    }

    fn after(self, wait: Time) -> Self {
        let timed = (self.on & self.buffer.state.tags.timed()).indices();
        let over = timed.filter(|&tag| self.tag_left(tag).is_some_and(|left| left <= wait));
        let on = over.fold(self.on, |on, tag| on & !Tags(1 << tag));
        let open = if self.open == !Tags::NONE {
            self.open
        } else {
            on
        };
        let now = self.now.saturating_add(wait);
        Self {
            now,
            on,
            open,
            open_for_cancels: open,
            from: now,
            ..self
        }
    }

    /// How long it is until the buffer's own timers make `action` legal, if they ever do.
    pub fn wait(&self, action: Action) -> Option<Time> {
        match self.permit(action) {
            Ok(_) => return Some(0),
            // No timer turns a tag on, or starts a move.
            Err(Stop::Needs) => return None,
            Err(_)
                if self.buffer.defined.of(action).follow_up
                    && !self.cancels.targets.has(action.0) =>
            {
                return None;
            }
            Err(_) => {}
        }
        let (mut least, (_, time, length)) = (None, self.last_move().unwrap_or_default());
        let mut try_at = |wait: Time| {
            if wait > 0 && least.is_none_or(|least| wait < least) {
                least = self
                    .after(wait)
                    .permit(action)
                    .map_or(least, |_| Some(wait));
            }
        };
        let blocking = (self.buffer.defined.of(action).blocked_by & self.on).indices();
        blocking
            .filter_map(|tag| self.tag_left(tag))
            .for_each(&mut try_at);
        self.spans(action)
            .for_each(|span| try_at(span.start.saturating_sub(time)));
        try_at(self.cooldown_left(action));
        try_at(length.saturating_sub(time));
        least
    }
}
