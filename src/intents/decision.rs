//! Which requests are legal, and the ways to take one.

use super::calls::{Call, hash};
use super::request::{Request, Stage};
use super::state::MAX_BEGUN;
use super::{Intent, Intents, Sample};
use crate::capture::Captured;
use crate::error::ensure;
use crate::snapshot::Snapshot;
use crate::telemetry::Entry;
use crate::{Action, Cause, Error, Result, Time, Why};

impl Intents {
    /// Takes the oldest request for `action`, if it is legal now.
    pub fn try_consume(&mut self, action: Action, now: Time) -> Result<Option<Intent>> {
        self.rules.check(action)?;
        self.ask(now, Some(action))?;
        let found = self.legal().find(|(_, request)| request.action == action);
        let taken = found
            .map(|(index, _)| index)
            .map(|index| self.consume(index));
        self.capture_answer(|| (Call::TryConsume { action: action.0 }, hash(taken)), now);
        Ok(taken)
    }

    /// Takes the legal request with the highest priority, and of those the oldest.
    pub fn try_consume_next(&mut self, now: Time) -> Result<Option<Intent>> {
        self.ask(now, None)?;
        let taken = if self.requests.is_empty() {
            None
        } else {
            self.consume_best()
        };
        self.capture_answer(|| (Call::TryConsumeNext, hash(taken)), now);
        Ok(taken)
    }

    #[inline(never)]
    fn consume_best(&mut self) -> Option<Intent> {
        let mut best = None;
        for (index, request) in self.legal() {
            let place = (self.rules.rank(request.action), index);
            best = Some(best.map_or(place, |best| place.min(best)));
        }
        best.map(|(_, index)| self.consume(index))
    }

    /// Lists the legal requests in the order of [`try_consume_next`](Self::try_consume_next), and
    /// takes none. A game that must try an action first goes on with [`begin`](Self::begin).
    pub fn ready(&mut self, now: Time) -> Result<impl ExactSizeIterator<Item = Intent>> {
        self.ready_for(None, None, now)
    }

    /// [`ready`](Self::ready) for one `action`, or with `None` for all. As with
    /// [`try_consume`](Self::try_consume), only what is asked for can have a near miss.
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
        self.rank_ready(action.map(|action| action.0), after, now)?;
        Ok(self.ranked())
    }

    fn ranked(&self) -> impl ExactSizeIterator<Item = Intent> {
        let requests = self.ranking.iter().map(|&(_, index)| &self.requests[index]);
        requests.map(|request| self.view(request))
    }

    /// Puts the answer of [`ready_for`](Self::ready_for) into `ranking`.
    pub(super) fn rank_ready(
        &mut self,
        action: Option<u8>,
        after: Option<(u8, Time, u64)>,
        now: Time,
    ) -> Result<()> {
        // Both options become plain bounds. Tested in the loop, an absent one's unwritten bytes
        // would be read ahead by the optimised code, and valgrind would report that.
        let mut asked_for = Action(u8::MIN)..=Action(u8::MAX);
        if let Some(action) = action.map(Action) {
            self.rules.check(action)?;
            asked_for = action..=action;
        }
        let mut start = (i64::MIN, (0, 0));
        if let Some((action, stamp, id)) = after {
            self.rules.check(Action(action))?;
            start = (self.rules.rank(Action(action)), (stamp, id));
        }
        self.ask(now, action.map(Action))?;
        let mut ranking = std::mem::take(&mut self.ranking);
        ranking.clear();
        for (index, request) in self.legal() {
            let rank = self.rules.rank(request.action);
            if asked_for.contains(&request.action) && start < (rank, request.order()) {
                ranking.push((rank, index));
            }
        }
        ranking.sort_unstable();
        for &(_, index) in &ranking {
            self.telemetry
                .tell(self.requests[index].subject(), Entry::Listed);
        }
        self.ranking = ranking;
        if self.tape.is_on() {
            let answer = hash(self.ranked());
            self.capture_answer(|| (Call::Ready { action, after }, answer), now);
        }
        Ok(())
    }

    /// Hides a legal request while the game tries it, so that a re-entrant call cannot take it
    /// again. `None` if `id` is not legal now. Follow with [`commit`](Self::commit) or
    /// [`abort`](Self::abort); up to 16 requests can be in between.
    pub fn begin(&mut self, id: u64, now: Time) -> Result<Option<Intent>> {
        let begun = self
            .requests
            .iter()
            .filter(|request| !request.waiting())
            .count();
        let cause = "16 requests have begun and await commit or abort";
        ensure(begun < MAX_BEGUN, Error::Limit(cause))?;
        self.advance(now)?;
        let found = self.legal().find(|(_, request)| request.id == id);
        let hidden = found.map(|(index, _)| index).map(|index| {
            self.requests[index].stage = Stage::Begun(None);
            self.view(&self.requests[index])
        });
        self.capture_answer(|| (Call::Begin { id }, hash(hidden)), now);
        Ok(hidden)
    }

    /// Consumes a begun request without checking it again. False if `id` has not begun.
    pub fn commit(&mut self, id: u64) -> bool {
        let had_begun = self.begun(id).map(|index| self.consume(index)).is_some();
        self.capture_answer(|| (Call::Commit { id }, had_begun.into()), None);
        had_begun
    }

    /// Puts a begun request back in its place. If it expired, was cancelled or lost its place in
    /// the meantime, it ends now. False if `id` has not begun.
    pub fn abort(&mut self, id: u64) -> bool {
        let had_begun = self.begun(id).map(|index| self.put_back(index)).is_some();
        self.capture_answer(|| (Call::Abort { id }, had_begun.into()), None);
        had_begun
    }

    fn put_back(&mut self, index: usize) {
        let request = self.requests.remove(index);
        let subject = request.subject();
        if let Stage::Begun(Some(reason)) = request.stage {
            let tags = self.unwanted_by(request.action, subject.since.at());
            self.telemetry.cancelled(self.now(), subject, reason, tags);
        } else {
            self.telemetry.note(subject, Why::new(Cause::Refused));
            let stage = Stage::Waiting;
            self.enqueue(Request { stage, ..request }, Cause::Refused);
        }
    }

    /// The next time at which an answer could change with no further call, for games that set a
    /// timer instead of asking each tick. `None` if there is no such time.
    pub fn next_change(&self) -> Option<Time> {
        let (state, now) = (&self.state, self.now());
        let requests = self
            .pending()
            .flat_map(|intent| [intent.requested_at, intent.expires_at.saturating_add(1)]);
        requests
            .chain(state.inbox.next_stamp())
            .chain(state.clock.ahead().map(|pause| pause.to))
            .chain(
                state
                    .tags
                    .next_off(&state.clock, self.config.tags_run_in_freeze),
            )
            // Only a feed runs the reader, so the clock may have passed its deadline.
            .chain(
                self.reader
                    .next_change()
                    .map(|time| time.max(now.saturating_add(1))),
            )
            .filter(|&time| time > now)
            .min()
    }

    /// The waiting requests as of the last `now`, legal or not, oldest first.
    pub fn pending(&self) -> impl Iterator<Item = Intent> {
        let waiting = self.requests.iter().filter(|request| request.waiting());
        waiting.map(|request| self.view(request))
    }

    /// The game asks for one action, or with `None` for all.
    #[inline(always)]
    fn ask(&mut self, now: Time, asked: Option<Action>) -> Result<()> {
        self.advance(now)?;
        self.state.frame.note_query(now);
        self.telemetry.mark_asked(asked, now);
        if self.telemetry.is_watching() || !self.requests.is_empty() {
            self.note_ask(now, asked);
        }
        Ok(())
    }

    #[inline(never)]
    fn note_ask(&mut self, now: Time, asked: Option<Action>) {
        let (standings, telemetry) = self.standings_and_telemetry();
        telemetry.asked(
            now,
            |action| asked.unwrap_or(action) == action && standings.allows(action),
            |press| standings.rivals(press, asked.is_none()),
        );
        self.note_refusals(asked);
    }

    /// The requests that can be consumed now, oldest first, with their indices.
    fn legal(&self) -> impl Iterator<Item = (usize, &Request)> {
        let legal = self.standings().legal();
        legal.map(|placed| (placed.index, placed.request))
    }

    fn begun(&self, id: u64) -> Option<usize> {
        self.requests
            .iter()
            .position(|request| request.id == id && !request.waiting())
    }

    fn consume(&mut self, index: usize) -> Intent {
        let request = self.requests.remove(index);
        self.telemetry.consumed(self.now(), request.subject(), None);
        // An expired press would have held this one up, and the game would have gone otherwise.
        let (standings, telemetry) = self.standings_and_telemetry();
        telemetry.doubt(|action| standings.in_line(action, request.action));
        if !self.requests.is_empty() {
            self.note_passed_over(request.action);
        }
        self.view(&request)
    }

    fn view(&self, request: &Request) -> Intent {
        let rule = self.rules.of(request.action);
        Intent {
            id: request.id,
            action: request.action,
            requested_at: request.press.since.at(),
            expires_at: request.press.expires_at(&self.state.clock, rule.lifetime()),
            payload: match rule.sample {
                Sample::AtPress | Sample::AimAtPress => request.payload,
                Sample::AtExecution => self.state.aim,
            },
            held: request.press.held,
        }
    }
}
