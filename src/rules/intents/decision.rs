//! The ways to take a legal request.

use super::buffer::MAX_BEGUN;
use super::request::{Request, Stage};
use super::{Buffer, Candidate, Event, Intent, Sample};
use crate::error::ensure;
use crate::rules::{End, Watch};
use crate::{Action, Error, Reason, Result, Time};

impl Buffer {
    #[inline(always)]
    fn query(&mut self, action: Option<Action>, watch: &mut impl Watch<Event>) {
        self.state.frame.note_query(self.now());
        watch.on(self, Event::Queried(action));
    }

    /// Takes the oldest request that gives `action`.
    pub fn consume_action(
        &mut self,
        action: Action,
        watch: &mut impl Watch<Event>,
    ) -> Option<Intent> {
        self.query(Some(action), watch);
        let (index, candidate) = self.legal().find(|(_, it)| it.action == action)?;
        Some(self.consume(index, candidate, watch))
    }

    /// Takes the legal request with the highest priority, and of those the oldest.
    #[inline(always)]
    pub fn consume_next(&mut self, watch: &mut impl Watch<Event>) -> Option<Intent> {
        self.query(None, watch);
        if self.requests.is_empty() {
            return None;
        }
        self.consume_best(watch)
    }

    #[inline(never)]
    fn consume_best(&mut self, watch: &mut impl Watch<Event>) -> Option<Intent> {
        let rank = |(_, it): &(_, Candidate)| self.defined.rank(it.action);
        let (index, candidate) = self.legal().min_by_key(rank)?;
        Some(self.consume(index, candidate, watch))
    }

    /// Sorts the legal requests for `action`, or for all, into [`listed`](Self::listed). The list
    /// starts after the place of the request with the action, the stamp and the id in `after`.
    pub fn list(
        &mut self,
        action: Option<Action>,
        after: Option<(Action, Time, u64)>,
        watch: &mut impl Watch<Event>,
    ) {
        // Both options become plain bounds. Tested in the loop, an absent one's unwritten bytes
        // would be read ahead by the optimised code, and valgrind would report that.
        let wanted = action.map_or(Action(u8::MIN)..=Action(u8::MAX), |only| only..=only);
        let start = after.map_or((i64::MIN, (0, 0)), |(action, stamp, id)| {
            (self.defined.rank(action), (stamp, id))
        });
        self.query(action, watch);
        let mut ranking = std::mem::take(&mut self.ranking);
        ranking.clear();
        for (index, Candidate { action, .. }) in self.legal() {
            let rank = self.defined.rank(action);
            if wanted.contains(&action) && start < (rank, self.requests[index].order()) {
                ranking.push((rank, index, action));
            }
        }
        ranking.sort_unstable();
        self.ranking = ranking;
        watch.on(self, Event::Listed);
    }

    /// The answer of the [`list`](Self::list) that was just made.
    pub fn listed(&self) -> impl ExactSizeIterator<Item = (&Request, Action)> {
        let ranking = self.ranking.iter();
        ranking.map(|&(_, index, action)| (&self.requests[index], action))
    }

    pub fn check_can_begin(&self) -> Result<()> {
        let begun = self.requests.iter().filter(|request| !request.waiting());
        let cause = "16 requests have begun and await commit or abort";
        ensure(begun.count() < MAX_BEGUN, Error::Limit(cause))
    }

    pub fn begin(&mut self, id: u64) -> Option<Intent> {
        let (index, candidate) = self.legal().find(|it| self.requests[it.0].id == id)?;
        self.requests[index].stage = Stage::Begun(candidate, None);
        Some(self.view(&self.requests[index], candidate.action))
    }

    pub fn commit(&mut self, id: u64, watch: &mut impl Watch<Event>) -> bool {
        let begun = self.begun(id);
        begun
            .map(|(index, tried, _)| self.consume(index, tried, watch))
            .is_some()
    }

    pub fn abort(&mut self, id: u64, watch: &mut impl Watch<Event>) -> bool {
        let Some((index, tried, reason)) = self.begun(id) else {
            return false;
        };
        let mut request = self.requests.remove(index);
        request.stage = Stage::Waiting;
        if let Some(reason) = reason {
            watch.on(self, Event::Ended(request, End::Cancelled(reason)));
        } else {
            watch.on(self, Event::Aborted(request.info(tried.action)));
            self.enqueue(request, End::Aborted, watch);
        }
        true
    }

    /// The waiting requests, legal or not, oldest first.
    pub fn pending(&self) -> impl Iterator<Item = Intent> {
        let waiting = self.requests.iter().filter(|request| request.waiting());
        waiting.map(|request| self.view(request, self.standings().nearest(request)))
    }

    /// The indices of the requests that can be consumed now, oldest first, and what each gives.
    fn legal(&self) -> impl Iterator<Item = (usize, Candidate)> {
        let legal = self.standings().legal();
        legal.map(|(placed, candidate)| (placed.index, candidate))
    }

    fn begun(&self, id: u64) -> Option<(usize, Candidate, Option<Reason>)> {
        let mut requests = self.requests.iter().enumerate();
        requests.find_map(|(index, request)| match request.stage {
            Stage::Begun(tried, reason) if request.id == id => Some((index, tried, reason)),
            _ => None,
        })
    }

    fn consume(&mut self, index: usize, taken: Candidate, watch: &mut impl Watch<Event>) -> Intent {
        let mut request = self.requests.remove(index);
        request.stage = Stage::Begun(taken, None);
        watch.on(self, Event::Ended(request, End::Consumed(None)));
        self.start(&request, taken);
        self.view(&request, taken.action)
    }

    /// The last instant at which a request can give `action`, as things stand.
    pub fn expires_at(&self, request: &Request, action: Action) -> Time {
        let life = self.life_of(request, action);
        let last = request.press.expires_at(&self.state.clock, life);
        match request.has_grace(self.now()) {
            true => last.max(self.now()),
            false => last,
        }
    }

    pub fn view(&self, request: &Request, action: Action) -> Intent {
        Intent {
            id: request.id,
            action,
            requested_at: request.press.since.at(),
            expires_at: self.expires_at(request, action),
            payload: match self.defined.of(action).sample {
                Sample::AtPress => request.payload,
                Sample::AimAtPress => request.aim.unwrap_or(request.payload),
                Sample::AtExecution => self.state.aim,
            },
            held: request.press.held,
        }
    }
}
