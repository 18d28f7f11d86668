//! The ways to take a legal request.

use super::buffer::MAX_BEGUN;
use super::request::{Request, Stage};
use super::{Buffer, Event, Intent, Sample};
use crate::error::ensure;
use crate::rules::{End, Watch};
use crate::{Action, Error, Result, Time};

impl Buffer {
    #[inline(always)]
    fn query(&mut self, action: Option<Action>, watch: &mut impl Watch<Event>) {
        self.state.frame.note_query(self.now());
        watch.on(self, Event::Queried(action));
    }

    /// Takes the oldest request for `action`, if it is legal.
    pub fn consume_action(
        &mut self,
        action: Action,
        watch: &mut impl Watch<Event>,
    ) -> Option<Intent> {
        self.query(Some(action), watch);
        let (index, _) = self.legal().find(|(_, request)| request.action == action)?;
        Some(self.consume(index, watch))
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
        let legal = self.legal();
        let ranked = legal.map(|(index, request)| (self.defined.rank(request.action), index));
        let (_, index) = ranked.min()?;
        Some(self.consume(index, watch))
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
        for (index, request) in self.legal() {
            let rank = self.defined.rank(request.action);
            if wanted.contains(&request.action) && start < (rank, request.order()) {
                ranking.push((rank, index));
            }
        }
        ranking.sort_unstable();
        self.ranking = ranking;
        watch.on(self, Event::Listed);
    }

    /// The answer of the [`list`](Self::list) that was just made.
    pub fn listed(&self) -> impl ExactSizeIterator<Item = &Request> {
        self.ranking.iter().map(|&(_, index)| &self.requests[index])
    }

    pub fn check_can_begin(&self) -> Result<()> {
        let begun = self.requests.iter().filter(|request| !request.waiting());
        let cause = "16 requests have begun and await commit or abort";
        ensure(begun.count() < MAX_BEGUN, Error::Limit(cause))
    }

    pub fn begin(&mut self, id: u64) -> Option<Intent> {
        let (index, _) = self.legal().find(|(_, request)| request.id == id)?;
        self.requests[index].stage = Stage::Begun(None);
        Some(self.view(&self.requests[index]))
    }

    pub fn commit(&mut self, id: u64, watch: &mut impl Watch<Event>) -> bool {
        let begun = self.begun(id);
        begun.map(|index| self.consume(index, watch)).is_some()
    }

    pub fn abort(&mut self, id: u64, watch: &mut impl Watch<Event>) -> bool {
        let Some(index) = self.begun(id) else {
            return false;
        };
        let mut request = self.requests.remove(index);
        match std::mem::replace(&mut request.stage, Stage::Waiting) {
            Stage::Begun(Some(reason)) => {
                watch.on(self, Event::Ended(request.info(), End::Cancelled(reason)));
            }
            _ => {
                watch.on(self, Event::Aborted(request.info()));
                self.enqueue(request, End::Aborted, watch);
            }
        }
        true
    }

    /// The waiting requests, legal or not, oldest first.
    pub fn pending(&self) -> impl Iterator<Item = Intent> {
        let waiting = self.requests.iter().filter(|request| request.waiting());
        waiting.map(|request| self.view(request))
    }

    /// The requests that can be consumed now, oldest first, with their indices.
    fn legal(&self) -> impl Iterator<Item = (usize, &Request)> {
        let legal = self.standings().legal();
        legal.map(|placed| (placed.index, placed.request))
    }

    fn begun(&self, id: u64) -> Option<usize> {
        let mut requests = self.requests.iter();
        requests.position(|request| request.id == id && !request.waiting())
    }

    fn consume(&mut self, index: usize, watch: &mut impl Watch<Event>) -> Intent {
        let request = self.requests.remove(index);
        watch.on(self, Event::Ended(request.info(), End::Consumed(None)));
        self.view(&request)
    }

    pub fn view(&self, request: &Request) -> Intent {
        let rule = self.defined.of(request.action);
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
