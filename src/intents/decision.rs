//! Which requests are legal, and the ways to take one.

use super::request::{Request, Stage};
use super::state::MAX_BEGUN;
use super::{Intent, Intents, Sample};
use crate::error::ensure;
use crate::snapshot::Snapshot;
use crate::{Action, Error, Outcome, Result, Time};

impl Intents {
    /// Takes the oldest request for `action`, if it is legal now.
    pub fn try_consume(&mut self, action: Action, now: Time) -> Result<Option<Intent>> {
        self.rules.check(action)?;
        self.ask(now, |asked| asked == action)?;
        let found = self.legal().find(|(_, request)| request.action == action);
        Ok(found
            .map(|(index, _)| index)
            .map(|index| self.consume(index)))
    }

    /// Takes the legal request with the highest priority, and of those the oldest.
    pub fn try_consume_next(&mut self, now: Time) -> Result<Option<Intent>> {
        self.ask(now, |_| true)?;
        let best = self
            .legal()
            .min_by_key(|(_, request)| self.rank(request.action));
        Ok(best
            .map(|(index, _)| index)
            .map(|index| self.consume(index)))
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
        // Both options become plain bounds. Tested in the loop, an absent one's unwritten bytes
        // would be read ahead by the optimised code, and valgrind would report that.
        let mut asked_for = Action(u8::MIN)..=Action(u8::MAX);
        if let Some(action) = action {
            self.rules.check(action)?;
            asked_for = action..=action;
        }
        let mut start = (i64::MIN, (0, 0));
        if let Some(after) = after {
            self.rules.check(after.action)?;
            start = (self.rank(after.action), (after.requested_at, after.id));
        }
        self.ask(now, |action| asked_for.contains(&action))?;
        let mut ranking = std::mem::take(&mut self.ranking);
        ranking.clear();
        for (index, request) in self.legal() {
            let rank = self.rank(request.action);
            if asked_for.contains(&request.action) && start < (rank, request.order()) {
                ranking.push((rank, index));
            }
        }
        ranking.sort_unstable();
        self.ranking = ranking;
        let this = &*self;
        Ok(this
            .ranking
            .iter()
            .map(|&(_, index)| this.view(&this.requests[index])))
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
        Ok(found.map(|(index, _)| index).map(|index| {
            self.requests[index].stage = Stage::Begun(None);
            self.view(&self.requests[index])
        }))
    }

    /// Consumes a begun request without checking it again. False if `id` has not begun.
    pub fn commit(&mut self, id: u64) -> bool {
        self.begun(id).map(|index| self.consume(index)).is_some()
    }

    /// Puts a begun request back in its place. If it expired, was cancelled or lost its place in
    /// the meantime, it ends now. False if `id` has not begun.
    pub fn abort(&mut self, id: u64) -> bool {
        let Some(index) = self.begun(id) else {
            return false;
        };
        let request = self.requests.remove(index);
        if let Stage::Begun(Some(reason)) = request.stage {
            self.telemetry
                .ended(self.now(), request.subject(), Outcome::Cancelled(reason));
        } else {
            self.enqueue(Request {
                stage: Stage::Waiting,
                ..request
            });
        }
        true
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

    fn ask(&mut self, now: Time, asked_for: impl Fn(Action) -> bool) -> Result<()> {
        self.advance(now)?;
        let Self {
            state,
            rules,
            telemetry,
            ..
        } = self;
        telemetry.asked(now, |action| {
            asked_for(action) && !state.clock.frozen() && rules.of(action).allows(state.tags.on())
        });
        Ok(())
    }

    /// The requests that can be consumed now, oldest first, with their indices.
    fn legal(&self) -> impl Iterator<Item = (usize, &Request)> {
        let (clock, on) = (&self.state.clock, self.state.tags.on());
        let requests = if clock.frozen() {
            &[][..]
        } else {
            &self.requests
        };
        // A bit for each shared queue whose oldest request has been passed.
        let mut passed = [0_u64; 4];
        requests.iter().enumerate().filter(move |(_, request)| {
            let rule = self.rules.of(request.action);
            let (word, bit) = (
                &mut passed[usize::from(rule.queue / 64)],
                1 << (rule.queue % 64),
            );
            let out_of_turn = *word & bit != 0 && self.rules.queue_of(request.action).1.in_order;
            *word |= bit;
            // Only a full inbox lets a request in before its stamp.
            let due = request.press.since.at() <= clock.now();
            request.waiting() && due && !out_of_turn && rule.allows(on)
        })
    }

    /// Sorts the highest priority first.
    fn rank(&self, action: Action) -> i64 {
        -i64::from(self.rules.of(action).priority)
    }

    fn begun(&self, id: u64) -> Option<usize> {
        self.requests
            .iter()
            .position(|request| request.id == id && !request.waiting())
    }

    fn consume(&mut self, index: usize) -> Intent {
        let request = self.requests.remove(index);
        self.telemetry.consumed(self.now(), request.subject(), None);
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
                Sample::AtPress => request.payload,
                Sample::AtExecution => self.state.aim,
            },
            held: request.press.held,
        }
    }
}
