//! The defined actions and shared queues, by id.

use super::cancels::Cancels;
use super::{ActionConfig, QueueConfig};
use crate::error::ensure;
use crate::settings::Ranges;
use crate::snapshot::{Hasher, Writer};
use crate::{Action, Error, Result, Tags, memory};

/// Settings by id.
#[derive(Clone, Debug)]
pub(crate) struct ById<T>(Vec<Option<T>>);

impl<T> Default for ById<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> ById<T> {
    pub fn get(&self, id: u8) -> Option<&T> {
        self.0.get(usize::from(id))?.as_ref()
    }

    pub fn get_mut(&mut self, id: u8) -> Option<&mut T> {
        self.0.get_mut(usize::from(id))?.as_mut()
    }

    pub fn set(&mut self, id: u8, value: T) -> Result<()> {
        let length = self.0.len().max(usize::from(id) + 1);
        memory::make_room(&mut self.0, length.next_power_of_two())?;
        self.0.resize_with(length, || None);
        self.0[usize::from(id)] = Some(value);
        Ok(())
    }

    pub fn remove(&mut self, id: u8) {
        self.0.get_mut(usize::from(id)).map(Option::take);
    }

    pub fn iter(&self) -> impl Iterator<Item = (u8, &T)> {
        (0..=u8::MAX)
            .zip(&self.0)
            .filter_map(|(id, value)| Some((id, value.as_ref()?)))
    }
}

/// How many queues there can be: one per action, then the shared ones.
pub(super) const QUEUES: usize = 2 * Action::COUNT;

#[derive(Clone, Debug, Default)]
pub(crate) struct Definitions {
    pub actions: ById<ActionConfig>,
    pub queues: ById<QueueConfig>,
    /// By the move that they cancel.
    pub cancels: ById<Cancels>,
    /// The last rules of the actions that a reload took away. The game's calls refuse them, but a
    /// begun request, a press stamped ahead or an earlier snapshot may still name one.
    pub removed: ById<ActionConfig>,
    /// The tags that drop any action.
    pub dropping: Tags,
}

impl Definitions {
    pub fn set_action(&mut self, action: Action, config: ActionConfig) -> Result<()> {
        self.actions.set(action.0, config)?;
        self.removed.remove(action.0);
        self.find_dropping();
        Ok(())
    }

    fn find_dropping(&mut self) {
        let all = self.actions.iter();
        self.dropping = all.fold(Tags::NONE, |tags, (_, rule)| tags | rule.dropped_by);
    }

    pub fn check_action(&self, config: &ActionConfig) -> Result<()> {
        config.check_ranges()?;
        if config.queue != 0 {
            self.queue(config.queue)?;
        }
        Ok(())
    }

    pub fn check_queue(queue: u8, config: &QueueConfig) -> Result<()> {
        let own = Error::Argument("queue is 0, which means an action's own");
        ensure(queue != 0, own)?;
        config.check_ranges()
    }

    /// Checks actions and queues that were set directly, and readies them to take the place of `old`.
    pub fn succeed(&mut self, old: &Self) -> Result<()> {
        self.queues
            .iter()
            .try_for_each(|(queue, config)| Self::check_queue(queue, config))?;
        self.actions
            .iter()
            .try_for_each(|(_, config)| self.check_action(config))?;
        self.removed = ById::default();
        for (id, &config) in old.known() {
            if self.actions.get(id).is_none() {
                self.removed.set(id, ActionConfig { queue: 0, ..config })?;
            }
        }
        self.find_dropping();
        Ok(())
    }

    /// The defined actions, and then the removed ones.
    pub fn known(&self) -> impl Iterator<Item = (u8, &ActionConfig)> {
        self.actions.iter().chain(self.removed.iter())
    }

    pub fn is_removed(&self, action: Action) -> bool {
        self.removed.get(action.0).is_some()
    }

    pub fn queue(&self, queue: u8) -> Result<QueueConfig> {
        let undefined = Error::Argument("queue is not defined");
        self.queues.get(queue).copied().ok_or(undefined)
    }

    pub fn check(&self, action: Action) -> Result<()> {
        let undefined = Error::Argument("action is not defined");
        self.actions.get(action.0).map(|_| ()).ok_or(undefined)
    }

    /// The rules of an action that has ever passed [`Self::check`].
    pub fn of(&self, action: Action) -> &ActionConfig {
        let defined = self.actions.get(action.0);
        let known = defined.or_else(|| self.removed.get(action.0));
        known.expect("the action was checked")
    }

    /// The candidates of a request for `action` that the game makes.
    pub fn on_input_of(&self, action: Action) -> impl Iterator<Item = Action> {
        let input = self.of(action).input;
        let all = self.actions.iter().take_while(move |_| input != 0);
        let sharing = all.filter(move |(_, rule)| rule.input == input);
        let alone = (input == 0 || self.is_removed(action)).then_some(action);
        sharing.map(|(id, _)| Action(id)).chain(alone)
    }

    /// Sorts the highest priority first.
    pub fn rank(&self, action: Action) -> i64 {
        -i64::from(self.of(action).priority)
    }

    /// The queue that an action waits in: its index below [`QUEUES`], and its settings.
    pub fn queue_of(&self, action: Action) -> (usize, QueueConfig) {
        let &ActionConfig {
            depth,
            when_full,
            queue,
            ..
        } = self.of(action);
        match self.queues.get(queue) {
            Some(&shared) => (Action::COUNT + usize::from(queue), shared),
            None => (
                action.index(),
                QueueConfig {
                    depth,
                    when_full,
                    in_order: false,
                },
            ),
        }
    }

    /// Whether the requests for two actions must go in the order of their stamps.
    pub fn in_line(&self, one: Action, other: Action) -> bool {
        let (index, queue) = self.queue_of(one);
        one == other || queue.in_order && index == self.queue_of(other).0
    }

    /// How many requests can wait in all the queues together.
    pub fn total_depth(&self) -> usize {
        let own = self.actions.iter().filter(|(_, rule)| rule.queue == 0);
        let shared = self.queues.iter().map(|(_, queue)| queue.depth);
        own.map(|(_, rule)| rule.depth).chain(shared).sum::<u32>() as usize
    }

    pub fn write(&self, out: &mut Writer<Hasher>) {
        for (id, rule) in self.actions.iter() {
            let (_, queue) = self.queue_of(Action(id));
            out.put((id, rule.window, rule.hold_limit, rule.priority, rule.queue));
            out.put((queue.depth, queue.when_full as u8, queue.in_order));
            out.put((rule.sample as u8, rule.drop_on_release, rule.runs_in_freeze));
            out.put([rule.needs.0, rule.blocked_by.0, rule.dropped_by.0]);
            out.put([rule.cancel_windows.0, rule.cancellable.0]);
            out.put((rule.length, rule.cooldown, rule.follow_up));
            out.put((rule.no_fallback, rule.input));
            self.cancels_of(Action(id)).write(out);
        }
    }
}
