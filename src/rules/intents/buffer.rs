//! The buffer's state, and how requests enter it and are cancelled.

use super::definitions::Definitions;
use super::request::{Request, Stage};
use super::tags::TagStates;
use super::{ActionConfig, Event, IntentsConfig, Payload, QueueConfig, Sample};
use crate::rules::timing::{Clock, GameFrame, Inbox, Lapse, Press};
use crate::rules::{End, Watch};
use crate::{Action, Reason, Result, Tags, Time, memory};

pub(super) const INBOX: usize = 32;
/// How many requests can be between `begin` and `commit` or `abort`.
pub(super) const MAX_BEGUN: usize = 16;

/// A press with its payload, or a release.
pub(crate) type Edge = (Action, Option<Payload>);

#[derive(Debug)]
pub(crate) struct Buffer {
    pub config: IntentsConfig,
    pub defined: Definitions,
    pub state: State,
    /// The requests of all queues, oldest first.
    pub requests: Vec<Request>,
    /// The latest release of each action that has had one, by action.
    pub(super) releases: Vec<(Action, Time)>,
    /// The most requests that any definitions so far have allowed, so that earlier snapshots load.
    pub max_requests: usize,
    /// Room to sort the requests in without allocating: a rank and an index for each.
    pub(super) ranking: Vec<(i64, usize)>,
    /// Whether the tags may drop more actions than at the last feed.
    pub(super) may_drop_more: bool,
}

/// The part of the state that has a fixed size.
#[derive(Debug, Default)]
pub(crate) struct State {
    pub clock: Clock,
    pub frame: GameFrame,
    pub last_id: u64,
    pub aim: Payload,
    pub tags: TagStates,
    pub inbox: Inbox<Edge, INBOX>,
}

/// Which requests to cancel.
#[derive(Clone, Copy)]
pub(crate) enum Which {
    Every,
    Of(Action),
    DroppedByTags,
    Removed,
}

impl Buffer {
    pub(super) fn new(config: IntentsConfig) -> Self {
        Self {
            config,
            defined: Definitions::default(),
            state: State::default(),
            requests: Vec::new(),
            releases: Vec::new(),
            max_requests: 0,
            ranking: Vec::new(),
            may_drop_more: false,
        }
    }

    pub fn now(&self) -> Time {
        self.state.clock.now()
    }

    pub(super) fn reset(&mut self) {
        self.state = State {
            tags: self
                .state
                .tags
                .after_reset(self.defined.dropping, self.now()),
            ..State::default()
        };
        self.requests.clear();
        self.releases.clear();
    }

    pub fn define(
        &mut self,
        action: Action,
        config: ActionConfig,
        watch: &mut impl Watch<Event>,
    ) -> Result<()> {
        self.defined.check_action(&config)?;
        self.make_room(self.defined.total_depth() + config.depth as usize, 1)?;
        self.defined.set_action(action, config)?;
        self.follow_definitions(watch);
        Ok(())
    }

    pub fn define_queue(
        &mut self,
        queue: u8,
        config: QueueConfig,
        watch: &mut impl Watch<Event>,
    ) -> Result<()> {
        Definitions::check_queue(queue, &config)?;
        self.make_room(self.defined.total_depth() + config.depth as usize, 0)?;
        self.defined.queues.set(queue, config)?;
        self.follow_definitions(watch);
        Ok(())
    }

    /// Takes the memory for queues of `depth` in all and for `more` actions, so that a failure
    /// changes nothing.
    pub fn make_room(&mut self, depth: usize, more: usize) -> Result<()> {
        // A new request joins its queue before the one that it replaces leaves.
        let most = depth + MAX_BEGUN + 1;
        memory::make_room(&mut self.requests, most)?;
        memory::make_room(&mut self.ranking, most)?;
        memory::make_room(&mut self.releases, self.defined.known().count() + more)
    }

    /// There must be room for them.
    pub fn replace_definitions(&mut self, defined: Definitions, watch: &mut impl Watch<Event>) {
        self.defined = defined;
        self.follow_definitions(watch);
    }

    fn follow_definitions(&mut self, watch: &mut impl Watch<Event>) {
        self.max_requests = self
            .max_requests
            .max(self.defined.total_depth() + MAX_BEGUN);
        self.enforce_definitions(watch);
    }

    /// Holds the waiting requests to definitions that may have changed.
    pub(super) fn enforce_definitions(&mut self, watch: &mut impl Watch<Event>) {
        self.forget_removed(watch);
        self.end_lapsed(self.now(), watch);
        self.drop_by_tags(watch);
        self.trim_queues(watch);
    }

    /// Cancels the requests of the removed actions, and drops their releases.
    pub fn forget_removed(&mut self, watch: &mut impl Watch<Event>) {
        if self.defined.removed.iter().next().is_some() {
            self.cancel(Which::Removed, Reason::Game, watch);
            self.releases
                .retain(|release| !self.defined.is_removed(release.0));
        }
    }

    /// Turns `tags` on until `off_at`, or with `None` until further notice. An `off_at` that has
    /// come turns them off.
    pub fn set_tags(&mut self, tags: Tags, off_at: Option<Time>, watch: &mut impl Watch<Event>) {
        if off_at.is_some_and(|off_at| off_at <= self.now()) {
            self.state.tags.turn_off(tags, self.now());
        } else {
            self.state.tags.turn_on(tags, off_at);
            self.drop_by_tags(watch);
        }
    }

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
        let Some(payload) = payload else {
            return self.release(action, at, watch);
        };
        let index = self.find_release(action).ok();
        let released_at = index.map(|index| self.releases[index].1);
        self.press(action, payload, at, released_at, watch);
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
        let requests = self.requests.iter_mut();
        for request in requests.filter(|request| request.action == action) {
            request.press.release(at);
        }
        watch.on(self, Event::Released(action));
        self.end_lapsed(self.now(), watch);
    }

    pub(super) fn press(
        &mut self,
        action: Action,
        payload: Payload,
        at: Time,
        released_at: Option<Time>,
        watch: &mut impl Watch<Event>,
    ) {
        // Only a forged snapshot can use up the ids.
        self.state.last_id = self.state.last_id.saturating_add(1);
        let (state, rule) = (&self.state, self.defined.of(action));
        let (life, rate) = (rule.lifetime(), self.config.units_per_second);
        let mut press = Press::new(at, released_at, &state.clock, life);
        if let Some(part) = state.frame.missed_by_new(press, &state.clock, life, rate) {
            state.keep(&mut press, part, rule);
        }
        let request = Request {
            id: state.last_id,
            action,
            press,
            payload: match rule.sample {
                Sample::AtPress | Sample::AimAtPress => payload,
                Sample::AtExecution => Payload::default(),
            },
            stage: Stage::Waiting,
        };
        watch.on(self, Event::Pressed(request.info()));
        match self.dropping(action, at) {
            _ if self.defined.is_removed(action) => watch.on(
                self,
                Event::Ended(request.info(), End::Cancelled(Reason::Game)),
            ),
            Tags::NONE => self.enqueue(request, End::Stale, watch),
            _ => watch.on(
                self,
                Event::Ended(request.info(), End::Cancelled(Reason::Tag)),
            ),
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
        let life = self.defined.of(request.action).lifetime();
        if let Some(lapse) = request.press.lapse(self.now(), life) {
            return watch.on(self, Event::Ended(request.info(), if_lapsed(lapse)));
        }
        watch.on(self, Event::Queued(request.action));
        let place = self
            .requests
            .partition_point(|other| other.order() < request.order());
        self.requests.insert(place, request);
        self.trim_queues(watch);
    }

    /// The tags that drop a press of `action` which is stamped `at`.
    pub fn dropping(&self, action: Action, at: Time) -> Tags {
        let dropped_by = self.defined.of(action).dropped_by;
        self.state.tags.dropping(dropped_by, at)
    }

    /// Whether a request for `action` that is stamped `at` is one of `which`.
    pub fn is_one_of(&self, which: Which, action: Action, at: Time) -> bool {
        match which {
            Which::Every => true,
            Which::Of(only) => action == only,
            Which::DroppedByTags => self.dropping(action, at) != Tags::NONE,
            Which::Removed => self.defined.is_removed(action),
        }
    }

    /// A request that the game is trying ends only if it is aborted.
    pub fn cancel(&mut self, which: Which, reason: Reason, watch: &mut impl Watch<Event>) {
        watch.on(self, Event::Cleared(which));
        let mut kept = 0;
        for index in 0..self.requests.len() {
            let mut request = self.requests[index];
            if self.is_one_of(which, request.action, request.press.since.at()) {
                let Stage::Begun(earlier) = request.stage else {
                    watch.on(self, Event::Ended(request.info(), End::Cancelled(reason)));
                    continue;
                };
                request.stage = Stage::Begun(earlier.or(Some(reason)));
            }
            self.requests[kept] = request;
            kept += 1;
        }
        self.requests.truncate(kept);
    }

    pub(super) fn drop_by_tags(&mut self, watch: &mut impl Watch<Event>) {
        self.cancel(Which::DroppedByTags, Reason::Tag, watch);
        self.may_drop_more = true;
    }
}
