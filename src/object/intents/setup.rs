//! The calls that set an intent buffer up: its actions, queues, patterns and names.

use super::Intents;
use crate::capture::Setup;
use crate::error::ensure;
use crate::object::{Common, Kind};
use crate::rules::intents::IntentsRule;
use crate::rules::patterns::{Binding, Source, Units, text_of};
use crate::settings::Packed;
use crate::{
    Action, ActionConfig, ControlsConfig, Error, IntentsConfig, QueueConfig, Result, memory,
};
use arrayvec::ArrayString;
use std::fmt::Write;

impl Kind for IntentsRule {
    const JOURNAL_CAPACITY: usize = 512;

    fn common(config: &IntentsConfig) -> Common {
        Common {
            units_per_second: config.units_per_second,
            near_miss_range: config.near_miss_range,
            trace_capacity: config.trace_capacity,
        }
    }

    fn list_definitions(&self, each: &mut dyn FnMut(Setup)) {
        for (queue, &config) in self.buffer.defined.queues.iter() {
            each(Setup::DefineQueue {
                queue,
                settings: Packed::new(config).bytes(),
            });
        }
        for (action, &config) in self.buffer.defined.actions.iter() {
            each(Setup::Define {
                action,
                settings: Packed::new(config).bytes(),
            });
        }
        for (action, &config) in self.buffer.defined.removed.iter() {
            each(Setup::Removed {
                action,
                settings: Packed::new(config).bytes(),
            });
        }
        for (from, cancels) in self.buffer.defined.cancels.iter() {
            cancels
                .by_span()
                .for_each(|span| super::cancels::setup_of(from, span, &mut *each));
        }
        each(Setup::SetControls {
            settings: Packed::new(self.reader.config()).bytes(),
        });
        for binding in self.reader.bindings() {
            let (Action(action), source) = (binding.action, binding.source());
            each(Setup::Bind { action, source });
        }
    }
}

impl Intents {
    /// The rules in force for a defined action.
    pub fn action_config(&self, action: Action) -> Result<ActionConfig> {
        self.check(action)?;
        Ok(*self.rule.buffer.defined.of(action))
    }

    /// Defines an action, or retunes it. Its waiting requests follow the new rules.
    pub fn define(&mut self, action: Action, config: ActionConfig) -> Result<()> {
        self.check_rate(config.units_per_second)?;
        self.define_at_any_rate(action, config)
    }

    /// A capture of an older release may hold rules that were made for another rate.
    pub(crate) fn define_at_any_rate(
        &mut self,
        action: Action,
        config: ActionConfig,
    ) -> Result<()> {
        if let Some(telemetry) = self.watcher.get_mut() {
            telemetry.add_action(action)?;
        }
        self.rule.buffer.define(action, config, &mut self.watcher)?;
        self.capture_setup(Setup::Define {
            action: action.0,
            settings: Packed::new(config).bytes(),
        });
        Ok(())
    }

    /// The settings in force for a defined queue.
    pub fn queue_config(&self, queue: u8) -> Result<QueueConfig> {
        self.rule.buffer.defined.queue(queue)
    }

    /// Defines a queue (1 to 255) that actions can share, or retunes it.
    pub fn define_queue(&mut self, queue: u8, config: QueueConfig) -> Result<()> {
        self.rule
            .buffer
            .define_queue(queue, config, &mut self.watcher)?;
        self.capture_setup(Setup::DefineQueue {
            queue,
            settings: Packed::new(config).bytes(),
        });
        Ok(())
    }

    /// How samples are read, and the times of the patterns that have none of their own.
    pub fn controls(&self) -> ControlsConfig {
        self.rule.reader.config()
    }

    /// Sets [`controls`](Intents::controls), also for the patterns that are bound already. Like
    /// [`bind`](Intents::bind), it forgets the input so far.
    pub fn set_controls(&mut self, config: ControlsConfig) -> Result<()> {
        self.check_rate(config.units_per_second)?;
        self.set_controls_at_any_rate(config)
    }

    pub(crate) fn set_controls_at_any_rate(&mut self, config: ControlsConfig) -> Result<()> {
        let now = self.rule.buffer.now();
        let (reader, mut owner) = self.rule.split(&mut self.watcher);
        reader.configure(config, now, &mut owner)?;
        self.capture_setup(Setup::SetControls {
            settings: Packed::new(config).bytes(),
        });
        Ok(())
    }

    /// Gives a name to a mask of one button or several, for later patterns. A name is a letter, and
    /// then letters, digits and `_`, in either case. Naming again replaces the buttons.
    pub fn name_buttons(&mut self, name: &str, buttons: u32) -> Result<()> {
        self.name_buttons_as_bytes(name.as_bytes(), buttons)
    }

    pub(crate) fn name_buttons_as_bytes(&mut self, name: &[u8], buttons: u32) -> Result<()> {
        self.rule.reader.names.set(name, buttons)
    }

    /// Adds a pattern to an action, and defines the action with the defaults if it is new. It
    /// forgets the input so far, and releases the actions that patterns hold. A mistake in the text
    /// is an [`Error::Pattern`].
    ///
    /// ```
    /// use forgive::{Action, InputSample, Intents, IntentsConfig};
    ///
    /// let (fireball, punch) = (Action(0), 1 << 0);
    /// let mut intents = Intents::new(IntentsConfig::new(60))?;
    /// intents.name_buttons("P", punch)?;
    /// intents.bind(fireball, "236P")?;
    ///
    /// let (down, forward) = (InputSample::KEY_DOWN, InputSample::KEY_RIGHT);
    /// for (tick, down) in (0..).zip([0, down, down | forward, forward | punch]) {
    ///     intents.feed(&InputSample { down, ..InputSample::default() }, tick)?;
    /// }
    /// assert!(intents.try_consume(fireball, 3)?.is_some());
    /// # Ok::<(), forgive::Error>(())
    /// ```
    pub fn bind(&mut self, action: Action, pattern: &str) -> Result<()> {
        self.bind_as_bytes(action, pattern.as_bytes())
    }

    pub(crate) fn bind_as_bytes(&mut self, action: Action, pattern: &[u8]) -> Result<()> {
        let source = Source {
            text: pattern,
            units: Units::of_code(self.config().units_per_second),
            defaults: self.controls(),
            names: &self.rule.reader.names,
        };
        self.add_binding(source.bind(action)?)
    }

    pub(crate) fn add_binding(&mut self, binding: Binding) -> Result<()> {
        let (action, reader) = (binding.action, &mut self.rule.reader);
        reader.make_room(reader.bindings().len() + 1)?;
        self.rule.buffer.make_room(0, 0, true)?;
        let (source, now) = (memory::copied(binding.source())?, self.rule.buffer.now());
        if self.check(action).is_err() {
            self.define(action, ActionConfig::new(self.config().units_per_second))?;
        }
        let (reader, mut owner) = self.rule.split(&mut self.watcher);
        reader.bind(binding, now, &mut owner);
        self.capture_setup(Setup::Bind {
            action: action.0,
            source: &source,
        });
        Ok(())
    }

    /// For an action that a plain press of `button` (0 to 27) requests. If a pattern names that
    /// button, the action gets the button as its own pattern, so that one press never gives both
    /// actions. If none does, it returns false, and the game goes on making the requests itself.
    /// Call it after binding the patterns.
    pub fn share_button(&mut self, action: Action, button: u32) -> Result<bool> {
        self.check(action)?;
        ensure(button < 28, Error::Limit("button is above 27"))?;
        let is_shared = self.pattern_controls() >> button & 1 != 0;
        if is_shared {
            let mut pattern = ArrayString::<3>::new();
            _ = write!(pattern, "#{button}");
            self.bind(action, &pattern)?;
        }
        Ok(is_shared)
    }

    /// The text of an action's patterns in the order of binding, for a list of moves.
    pub fn patterns(&self, action: Action) -> impl Iterator<Item = &str> {
        let own = self
            .rule
            .reader
            .bindings()
            .iter()
            .filter(move |it| it.action == action);
        own.map(|binding| text_of(binding.source()))
    }

    /// The buttons that the patterns name, and all four direction keys if any has a direction.
    pub fn pattern_controls(&self) -> u32 {
        self.rule.reader.named_controls()
    }

    /// Removes all of an action's patterns. Like [`bind`](Intents::bind), it forgets the input so
    /// far.
    pub fn unbind(&mut self, action: Action) -> Result<()> {
        self.check(action)?;
        let now = self.rule.buffer.now();
        let (reader, mut owner) = self.rule.split(&mut self.watcher);
        reader.unbind(action, now, &mut owner);
        self.capture_setup(Setup::Unbind { action: action.0 });
        Ok(())
    }

    /// Names an action for sentences and captures, with up to 255 bytes of any text. An empty name
    /// takes the name away. The action need not be defined yet.
    pub fn name_action(&mut self, action: Action, name: &str) -> Result<()> {
        self.name_action_as_bytes(action, name.as_bytes())
    }

    /// The name that the rules file or [`name_action`](Self::name_action) gave to an action.
    pub fn action_name(&self, action: Action) -> Option<&str> {
        self.names.actions.get(action.0)
    }

    /// The name of the tag `bit`.
    pub fn tag_name(&self, bit: u32) -> Option<&str> {
        self.names.tags.get(bit.try_into().ok()?)
    }

    /// Names the tag `bit` (0 to 63) as [`name_action`](Self::name_action) names an action.
    pub fn name_tag(&mut self, bit: u32, name: &str) -> Result<()> {
        self.name_tag_as_bytes(bit, name.as_bytes())
    }

    pub(crate) fn name_action_as_bytes(&mut self, action: Action, name: &[u8]) -> Result<()> {
        self.names.actions.set(action.0, name)?;
        self.capture_names()
    }

    pub(crate) fn name_tag_as_bytes(&mut self, bit: u32, name: &[u8]) -> Result<()> {
        ensure(bit < u64::BITS, Error::Limit("bit is above 63"))?;
        self.names.tags.set(bit as u8, name)?;
        self.capture_names()
    }
}
