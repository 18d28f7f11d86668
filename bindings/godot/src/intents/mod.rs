//! `ForgiveIntents`.

mod moves;
mod patterns;

use crate::class::object;
use crate::convert::{or_null, physics_rate, seconds};
use crate::intent::{ForgiveIntent, mark, payload, unmark};
use crate::loss::ForgiveLoss;
use crate::name_list::NameList;
use crate::names::Names;
use crate::refusal::Result;
use crate::rules;
use crate::tags::TagNames;
use crate::timed::{self, timed_methods};
use crate::trace::{Copies, ForgiveTraceEvent};
use forgive::{Action, ActionConfig, Intent, Intents, IntentsConfig, Payload, Sample, Tags, Time};
use godot::prelude::*;

object! {
    /// Holds presses until the game can act on them, on the caller's clock.
    ///
    /// [method define] each action, record presses with [method request], keep the tags current,
    /// and call [method try_consume_next]. Until the first [method define], any name is an action
    /// with the default rules; after it, an unknown name is refused. Times are as for
    /// [ForgiveJump].
    ///
    /// Snapshots hold actions and tags by number, in order of first mention, so objects that share
    /// them must be set up in the same order. [ForgiveIntentsNode] does all this for a scene.
    ForgiveIntents(Intents, IntentsConfig::new(physics_rate().into())) {
        #[init(val = Names::actions())]
        pub actions: Names,
        pub tags: TagNames,
        #[init(val = Names::new("queue", 255))]
        queues: Names,
        pub copies: Copies,
        /// The actions that have patterns of their own.
        pub with_patterns: Vec<Action>,
        asked_at: Time,
        /// The timed tags that keep running out during a freeze.
        #[var(get = _get_tags_run_in_freeze, set = _set_tags_run_in_freeze)]
        tags_run_in_freeze: PhantomVar<NameList>,
        /// The tags that go off when a move starts or [method end_move] is called.
        #[var(get = _get_move_tags, set = _set_move_tags)]
        move_tags: PhantomVar<NameList>,
    }
    settings {
        // BEGIN GENERATED godot intents settings
        /// How far past its window a press still counts as a near miss.
        near_miss_range: i64,
        /// How many events the trace keeps. 0 turns it off. At most 65536.
        trace_capacity: i64,
        // END GENERATED
    }

    #[func]
    fn _get_tags_run_in_freeze(&self) -> NameList {
        NameList::new(self.tags.list(self.core.config().tags_run_in_freeze))
    }

    #[func]
    fn _set_tags_run_in_freeze(&mut self, list: NameList) {
        self.set_tag_list("tags_run_in_freeze", list, |it| &mut it.tags_run_in_freeze);
    }

    #[func]
    fn _get_move_tags(&self) -> NameList {
        NameList::new(self.tags.list(self.core.config().move_tags))
    }

    #[func]
    fn _set_move_tags(&mut self, list: NameList) {
        self.set_tag_list("move_tags", list, |it| &mut it.move_tags);
    }
}
timed_methods!(ForgiveIntents, Intents, IntentsConfig);

#[godot_api(secondary)]
impl ForgiveIntents {
    /// Defines an action, or retunes it. Rules that are left out take their defaults. The keys are
    /// the times `window`, `hold_limit`, `length` and `cooldown`; `depth`, `when_full`, `queue`,
    /// `priority`, `sample`, `drop_on_release`, `runs_in_freeze`, `follow_up` and `no_fallback`;
    /// and the arrays of tags `needs`, `blocked_by`, `cancel_windows`, `cancellable` and
    /// `dropped_by`. [ForgiveAction] explains each. Actions with the same `input`, from 1 to 255,
    /// are all candidates of a request for any of them.
    #[func]
    fn define(&mut self, action: StringName, rules: AnyDictionary) -> Result<()> {
        self.define_with(&action, &rules, |_| ()).map(drop)
    }

    /// Defines a queue that actions can share, or retunes it. The keys are `depth`, `when_full`
    /// and `in_order`, which [ForgiveQueue] explains.
    #[func]
    pub fn define_queue(&mut self, queue: StringName, rules: AnyDictionary) -> Result<()> {
        let id = self.queues.next(&queue)? + 1;
        self.core.define_queue(id, rules::queue(&rules)?)?;
        self.queues.add(&queue).map(drop)
    }

    /// A defined action's rules, with the keys of [method define].
    #[func]
    fn get_action_config(&self, action: StringName) -> Result<VarDictionary> {
        let config = self
            .core
            .action_config(Action(self.actions.known(&action)?))?;
        Ok(rules::of_action(config, &self.tags.names, &self.queues))
    }

    /// A defined queue's rules, with the keys of [method define_queue].
    #[func]
    fn get_queue_config(&self, queue: StringName) -> Result<VarDictionary> {
        let config = self.core.queue_config(self.queues.known(&queue)? + 1)?;
        Ok(rules::of_queue(config))
    }

    /// Records a press. [param at] never moves the clock, and may lie on either side of it.
    #[func]
    fn request(&mut self, action: StringName, at: i64) -> Result<()> {
        let action = self.action(&action)?;
        self.press(action, Payload::default(), at)
    }

    /// Records a press with a payload. [param direction] is a [Vector2] or a [Vector3].
    /// [param target] is an [Object], an integer such as a network id, or null.
    #[func]
    fn request_with(
        &mut self,
        action: StringName,
        direction: Variant,
        target: Variant,
        value: f32,
        at: i64,
    ) -> Result<()> {
        let (payload, action) = (payload(&direction, &target, value)?, self.action(&action)?);
        self.press(action, payload, at)
    }

    /// Sets the payload for actions that are sampled at execution. See [method request_with].
    #[func]
    fn set_aim(&mut self, direction: Variant, target: Variant, value: f32) -> Result<()> {
        Ok(self.core.set_aim(payload(&direction, &target, value)?)?)
    }

    /// Turns a tag on until further notice, or off. There can be 64 different tags. One that no
    /// rule uses gets a warning, once, unless [method get_tag_time_left] has queried it.
    #[func]
    pub fn set_tag(&mut self, tag: StringName, on: bool, now: i64) -> Result<()> {
        let set = |core: &mut Intents, mask| core.set_tags(mask, on, now);
        self.tags.set(&tag, &mut self.core, set)
    }

    /// Turns a tag on, and off again at [param off_at], which a freeze puts back.
    #[func]
    pub fn set_tag_until(&mut self, tag: StringName, off_at: i64, now: i64) -> Result<()> {
        let set = |core: &mut Intents, mask| core.set_tags_until(mask, off_at, now);
        self.tags.set(&tag, &mut self.core, set)
    }

    /// The tags that were on at the last `now`.
    #[func]
    fn get_tags(&self) -> Array<StringName> {
        self.tags.list(self.core.tags())
    }

    /// How long after the last `now` a timed tag goes off, for a cooldown's display. It does not
    /// count down while a freeze pauses the tag. Null if the tag is off, or on until further
    /// notice.
    #[func]
    fn get_tag_time_left(&mut self, tag: StringName) -> Result<Variant> {
        let left = self
            .tags
            .read(&tag)
            .map(|bit| self.core.tag_time_left(bit.into()));
        Ok(or_null(left.transpose()?.flatten()))
    }

    /// Takes the oldest request for [param action] if it is legal now, and otherwise returns null.
    #[func]
    pub fn try_consume(
        &mut self,
        action: StringName,
        now: i64,
    ) -> Result<Option<Gd<ForgiveIntent>>> {
        let action = self.action(&action)?;
        let intent = self.core.try_consume(action, now)?;
        Ok(self.answer(intent, now))
    }

    /// Takes the legal request with the highest priority, and of those the oldest; or null.
    #[func]
    pub fn try_consume_next(&mut self, now: i64) -> Result<Option<Gd<ForgiveIntent>>> {
        let intent = self.core.try_consume_next(now)?;
        Ok(self.answer(intent, now))
    }

    /// The legal requests in the order of [method try_consume_next]. It takes none: a game that
    /// must try an action first goes on with [method begin].
    #[func]
    fn ready(&mut self, now: i64) -> Result<Array<Gd<ForgiveIntent>>> {
        self.list(None, now)
    }

    /// [method ready] for one action.
    #[func]
    fn ready_for(&mut self, action: StringName, now: i64) -> Result<Array<Gd<ForgiveIntent>>> {
        let action = self.action(&action)?;
        self.list(Some(action), now)
    }

    /// Hides a legal request while the game tries it, or returns null. Follow with [method commit]
    /// or [method abort].
    #[func]
    fn begin(&mut self, id: i64, now: i64) -> Result<Option<Gd<ForgiveIntent>>> {
        let intent = self.core.begin(id as u64, now)?;
        Ok(self.answer(intent, now))
    }

    /// The waiting requests as of the last `now`, legal or not, oldest first.
    #[func]
    fn get_pending(&self) -> Array<Gd<ForgiveIntent>> {
        let pending = self.core.pending();
        pending.map(|intent| self.wrap(intent)).collect()
    }

    /// The window that would have saved [param share] of the early presses, or null until there
    /// is one.
    #[func]
    fn suggest_window(&self, #[opt(default = 0.95)] share: f64) -> Result<Variant> {
        timed::suggest_window(&self.core.stats().early, share)
    }

    /// Takes the oldest lost press whose cause is final, or returns null. There are none until
    /// [method keep_losses] is called.
    #[func]
    fn take_loss(&mut self) -> Option<Gd<ForgiveLoss>> {
        let loss = self.core.take_losses().next()?;
        Some(self.wrap_loss(loss))
    }

    /// A sentence that says why the action's oldest request is waiting, or else why its latest was
    /// lost. It is empty if the latest was consumed, or there was none.
    #[func]
    pub fn explain(&mut self, action: StringName) -> Result<GString> {
        let action = self.action(&action)?;
        Ok(self.sentence(self.core.explain(action)?))
    }
}

impl ForgiveIntents {
    fn set_tag_list(&mut self, key: &str, list: NameList, of: fn(&mut IntentsConfig) -> &mut Tags) {
        let (mut tags, mut config) = (self.tags.names.clone(), self.core.config());
        let result = rules::mask(&list.to_variant(), &mut tags).and_then(|mask| {
            *of(&mut config) = mask;
            Ok(self.core.configure(config)?)
        });
        match result {
            Ok(()) => self.tags.adopt(tags, &mut self.core),
            Err(refusal) => _ = refusal.about(key).report(),
        }
    }

    /// `adjust` has the last word on the rules.
    pub fn define_with(
        &mut self,
        name: &StringName,
        rules: &AnyDictionary,
        adjust: impl FnOnce(&mut ActionConfig),
    ) -> Result<Action> {
        let result = self.define_action(name, rules, adjust);
        let action = result.map_err(|refusal| refusal.about(format!("action \"{name}\"")))?;
        self.actions.declared = true;
        Ok(action)
    }

    /// Names are kept only if the core accepts the rules.
    fn define_action(
        &mut self,
        name: &StringName,
        rules: &AnyDictionary,
        adjust: impl FnOnce(&mut ActionConfig),
    ) -> Result<Action> {
        let mut tags = self.tags.names.clone();
        let mut config = rules::action(rules, self.rate(), &mut tags, &self.queues)?;
        adjust(&mut config);
        let action = Action(self.actions.next(name)?);
        self.core.define(action, config)?;
        self.tags.adopt(tags, &mut self.core);
        self.tags.note_rules(&config);
        // The core's sentences call an action by its number if its name is too long for them.
        _ = self.core.name_action(action, &name.to_string());
        self.actions.add(name).map(Action)
    }

    pub fn action(&mut self, name: &StringName) -> Result<Action> {
        match self.actions.find(name)? {
            Some(number) => Ok(Action(number)),
            None => self.define_action(name, &VarDictionary::new(), |_| ()),
        }
    }

    pub fn action_name(&self, action: Action) -> StringName {
        self.actions.name(action.0)
    }

    pub fn press(&mut self, action: Action, payload: Payload, at: Time) -> Result {
        let is_marked = self.carries_stick(action);
        let payload = if is_marked { mark(payload) } else { payload };
        Ok(self.core.request(action, Some(payload), at)?)
    }

    fn list(&mut self, action: Option<Action>, now: Time) -> Result<Array<Gd<ForgiveIntent>>> {
        let ready: Vec<_> = self.core.ready_for(action, None, now)?.collect();
        self.note_ask(now);
        Ok(ready.into_iter().map(|intent| self.wrap(intent)).collect())
    }

    /// Whether the action's payloads come from its patterns, unless the game marks one as its own.
    fn carries_stick(&self, action: Action) -> bool {
        let at_press = |config: ActionConfig| config.sample == Sample::AtPress;
        self.with_patterns.contains(&action) && self.core.action_config(action).is_ok_and(at_press)
    }

    fn note_ask(&mut self, now: Time) {
        self.asked_at = now;
        // A node gives this warning itself, with its name.
        if self.copies.0.is_none() && self.actions.declared {
            for warning in self.tags.take_warnings() {
                godot_warn!("forgive: {}", forgive::printable(&warning));
            }
        }
    }

    fn answer(&mut self, intent: Option<Intent>, now: Time) -> Option<Gd<ForgiveIntent>> {
        self.note_ask(now);
        intent.map(|intent| self.wrap(intent))
    }

    fn wrap(&self, mut intent: Intent) -> Gd<ForgiveIntent> {
        if self.carries_stick(intent.action) {
            intent.payload = unmark(intent.payload, self.rate());
        }
        let waited = self.asked_at.saturating_sub(intent.requested_at).max(0);
        let action = self.action_name(intent.action);
        ForgiveIntent::wrap(intent, action, seconds(waited, self.rate()))
    }
}
