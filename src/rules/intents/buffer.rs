//! The buffer's state, how it follows its definitions, and how requests are cancelled.

use super::candidates::{Lineup, Pool};
use super::definitions::Definitions;
use super::moves::Moves;
use super::request::{Request, Stage};
use super::tags::TagStates;
use super::{ActionConfig, Event, IntentsConfig, Payload, QueueConfig};
use crate::rules::timing::{Clock, GameFrame, Inbox};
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
    pub(super) pool: Pool,
    /// Whether a request can have several candidates, or ever could.
    pub(super) has_choices: bool,
    pub moves: Moves,
    /// The latest release of each action that has had one, by action.
    pub(super) releases: Vec<(Action, Time)>,
    /// The most requests that any definitions so far have allowed, so that earlier snapshots load.
    pub max_requests: usize,
    /// Room to sort the requests in without allocating: a rank, an index and an action for each.
    pub(super) ranking: Vec<(i64, usize, Action)>,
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
            pool: Pool::default(),
            has_choices: false,
            moves: Moves::default(),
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
        self.moves.clear();
    }

    pub fn define(
        &mut self,
        action: Action,
        config: ActionConfig,
        watch: &mut impl Watch<Event>,
    ) -> Result<()> {
        self.defined.check_action(&config)?;
        let depth = self.defined.total_depth() + config.depth as usize;
        self.make_room(depth, 1, config.input != 0)?;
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
        self.make_room(self.defined.total_depth() + config.depth as usize, 0, false)?;
        self.defined.queues.set(queue, config)?;
        self.follow_definitions(watch);
        Ok(())
    }

    /// Takes the memory for queues of `depth` in all, for `more` actions and perhaps for
    /// `choices`, so that a failure changes nothing.
    pub fn make_room(&mut self, depth: usize, more: usize, choices: bool) -> Result<()> {
        // A new request joins its queue before the one that it replaces leaves.
        let most = self.requests.capacity().max(depth + MAX_BEGUN + 1);
        let actions = self.defined.known().count() + more;
        memory::make_room(&mut self.requests, most)?;
        memory::make_room(&mut self.ranking, most)?;
        memory::make_room(&mut self.releases, actions)?;
        memory::make_room(&mut self.moves.uses, actions)?;
        if self.has_choices || choices {
            self.pool.make_room((most * actions).next_power_of_two())?;
            self.has_choices = true;
        }
        Ok(())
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
        for request in &mut self.requests {
            request.life = (self.defined).lifetime(self.pool.of(request), request.press.held);
        }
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

    /// Takes the candidates that are `which` from each request, which ends if it has no other. One
    /// that the game is trying ends only if it is aborted.
    pub fn cancel(&mut self, which: Which, reason: Reason, watch: &mut impl Watch<Event>) {
        watch.on(self, Event::Cleared(which));
        let (mut kept, mut has_narrowed) = (0, false);
        for index in 0..self.requests.len() {
            let mut request = self.requests[index];
            let (all, at) = (self.candidates(&request), request.press.since.at());
            let is_gone = |action| self.is_one_of(which, action, at);
            let gone = all.iter().filter(|it| is_gone(it.action)).count();
            if gone == all.len() {
                let Stage::Begun(tried, earlier) = request.stage else {
                    watch.on(self, Event::Ended(request, End::Cancelled(reason)));
                    continue;
                };
                request.stage = Stage::Begun(tried, earlier.or(Some(reason)));
            } else if gone > 0 {
                let mut left = Lineup::default();
                for &candidate in all {
                    match is_gone(candidate.action) {
                        true => watch.on(
                            self,
                            Event::Withdrawn(request.info(candidate.action), reason),
                        ),
                        false => left.0.push(candidate),
                    }
                }
                self.pool.narrow(&mut request, &left.0);
                request.life = self.defined.lifetime(&left.0, request.press.held);
                has_narrowed = true;
            }
            self.requests[kept] = request;
            kept += 1;
        }
        self.requests.truncate(kept);
        if has_narrowed {
            self.end_lapsed(self.now(), watch);
            self.trim_queues(watch);
        }
    }

    pub(super) fn drop_by_tags(&mut self, watch: &mut impl Watch<Event>) {
        self.cancel(Which::DroppedByTags, Reason::Tag, watch);
        self.may_drop_more = true;
    }
}
