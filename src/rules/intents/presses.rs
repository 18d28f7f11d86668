//! How presses and releases enter the buffer.

use super::buffer::Edge;
use super::candidates::{Candidate, Lineup};
use super::request::Request;
use super::{Buffer, Event, Payload, Sample};
use crate::rules::timing::{Lapse, Press};
use crate::rules::{End, Watch};
use crate::{Action, Reason, Result, Tags, Time};

impl Buffer {
    /// Takes a press or a release, which waits in the inbox if its stamp is ahead of the clock.
    pub fn offer(&mut self, at: Time, edge: Edge, watch: &mut impl Watch<Event>) -> Result<()> {
        self.defined.check(edge.0)?;
        if let Some((at, edge)) = self.state.inbox.offer(at, edge, self.now()) {
            self.apply(at, edge, watch);
        }
        Ok(())
    }

    pub(super) fn apply(
        &mut self,
        at: Time,
        (action, payload): Edge,
        watch: &mut impl Watch<Event>,
    ) {
        // All the actions of one input are pressed and released under the first one's name.
        let key = self.defined.on_input_of(action).next().unwrap_or(action);
        let Some(payload) = payload else {
            return self.release(key, at, watch);
        };
        let mut lineup = Lineup::default();
        for action in self.defined.on_input_of(action) {
            lineup.add(Candidate::plain(action), &self.defined);
        }
        let index = self.find_release(key).ok();
        let released_at = index.map(|index| self.releases[index].1);
        let request = self.make_request(&mut lineup, payload, at, released_at);
        self.admit(Request { key, ..request }, watch);
    }

    fn find_release(&self, action: Action) -> Result<usize, usize> {
        self.releases
            .binary_search_by_key(&action, |release| release.0)
    }

    pub(super) fn release(&mut self, action: Action, at: Time, watch: &mut impl Watch<Event>) {
        match self.find_release(action) {
            Ok(index) => self.releases[index].1 = at.max(self.releases[index].1),
            Err(index) => self.releases.insert(index, (action, at)),
        }
        for request in self.requests.iter_mut().filter(|it| it.key == action) {
            request.press.release(at);
            request.life = (self.defined).lifetime(self.pool.of(request), request.press.held);
        }
        watch.on(self, Event::Released(action));
        self.end_lapsed(self.now(), watch);
    }

    /// A request that is not in the buffer yet, and has no id. `lineup` is not empty.
    pub(super) fn make_request(
        &mut self,
        lineup: &mut Lineup,
        payload: Payload,
        at: Time,
        released_at: Option<Time>,
    ) -> Request {
        if lineup.0.len() > 1 {
            let is_kept = |it: &Candidate| self.dropping(it.action, at) == Tags::NONE;
            if lineup.0.iter().any(is_kept) {
                lineup.0.retain(|it| is_kept(it));
            }
            lineup.cut(self.moves.last.map(|last| last.action), &self.defined);
            self.pool.tidy(&mut self.requests);
        }
        let (all, state) = (&lineup.0[..], &self.state);
        let is_held = released_at.is_none_or(|released_at| released_at <= at);
        let life = self.defined.lifetime(all, is_held);
        let press = Press::new(at, released_at, &state.clock, life);
        let takes_it = |it: &Candidate| self.defined.of(it.action).sample != Sample::AtExecution;
        let payload = Some(payload).filter(|_| all.iter().any(takes_it));
        let mut request = Request::new(0, all[0].action, press, life, payload.unwrap_or_default());
        self.pool.give(&mut request, all);
        request.press = self.kept(&request, |life| {
            (state.frame).missed_by_new(press, &state.clock, life, self.config.units_per_second)
        });
        request
    }

    /// Counts a new press, and puts it in its queue unless it is dropped.
    pub(super) fn admit(&mut self, mut request: Request, watch: &mut impl Watch<Event>) {
        // Only a forged snapshot can use up the ids.
        self.state.last_id = self.state.last_id.saturating_add(1);
        request.id = self.state.last_id;
        watch.on(self, Event::Pressed(request));
        let action = request.first.action;
        let mut cancel = |reason| watch.on(self, Event::Ended(request, End::Cancelled(reason)));
        if self.defined.is_removed(action) {
            cancel(Reason::Game);
        } else if self.dropping(action, request.press.since.at()) != Tags::NONE {
            cancel(Reason::Tag);
        } else {
            self.enqueue(request, End::Stale, watch);
        }
        self.keep_windows();
    }

    /// Puts a waiting request in its place, unless its queue has no room for it or it has lapsed.
    pub(super) fn enqueue(
        &mut self,
        request: Request,
        if_lapsed: fn(Lapse) -> End,
        watch: &mut impl Watch<Event>,
    ) {
        if let Some(lapse) = request.press.lapse(self.now(), request.life) {
            return watch.on(self, Event::Ended(request, if_lapsed(lapse)));
        }
        watch.on(self, Event::Queued(request.first.action));
        let place = self
            .requests
            .partition_point(|other| other.order() < request.order());
        self.requests.insert(place, request);
        self.trim_queues(watch);
    }
}
