//! Replaces all of a buffer's definitions in one step. Were they set one by one, a queue could be
//! too full in between, and a press would be lost.

use super::Intents;
use crate::capture::Setup;
use crate::error::DAMAGED;
use crate::object::Kind;
use crate::rules::intents::Definitions;
use crate::rules::patterns::Binding;
use crate::settings::unpack;
use crate::snapshot::write_to;
use crate::{Action, ControlsConfig, Result};
use postcard::ser_flavors::ExtendFlavor;

/// A buffer's queues, actions, cancels, controls and patterns.
pub(crate) struct RuleSet {
    pub defined: Definitions,
    pub controls: ControlsConfig,
    pub bindings: Vec<Binding>,
}

impl RuleSet {
    /// Reads the `setups` of a capture's `Setup::Replace`.
    pub fn read(setups: &[u8]) -> Result<Self> {
        let (mut defined, mut controls, mut bindings) = (Definitions::default(), None, Vec::new());
        for setup in Setup::list(setups) {
            match setup? {
                Setup::DefineQueue { queue, settings } => {
                    defined.queues.set(queue, unpack(settings)?)?
                }
                Setup::Define { action, settings } => {
                    defined.actions.set(action, unpack(settings)?)?
                }
                Setup::SetControls { settings } => controls = Some(unpack(settings)?),
                Setup::Bind { action, source } => {
                    bindings.push(Binding::read(Action(action), source, None)?)
                }
                Setup::AddCancels { from, span } => defined.replay_cancels(from, span)?,
                Setup::Removed { .. } => {}
                _ => return Err(DAMAGED),
            }
        }
        Ok(Self {
            defined,
            controls: controls.ok_or(DAMAGED)?,
            bindings,
        })
    }
}

impl Intents {
    /// Checks `rules`, and takes the memory that [`replace`](Self::replace) needs for them.
    pub(crate) fn prepare(&mut self, rules: &mut RuleSet) -> Result<()> {
        let RuleSet {
            defined,
            controls,
            bindings,
        } = rules;
        controls.check()?;
        defined.succeed(&self.rule.buffer.defined)?;
        bindings
            .iter()
            .try_for_each(|binding| defined.check(binding.action))?;
        if let Some((last, telemetry)) = defined.actions.iter().last().zip(self.watcher.get_mut()) {
            telemetry.add_action(Action(last.0))?;
        }
        let more = defined.known().count() - self.rule.buffer.defined.known().count();
        let has_choices = !bindings.is_empty() || defined.actions.iter().any(|it| it.1.input != 0);
        self.rule
            .buffer
            .make_room(defined.total_depth(), more, has_choices)?;
        self.rule.reader.make_room(bindings.len())
    }

    pub(crate) fn replace(&mut self, rules: RuleSet) {
        let (before, now) = (self.captured_definitions(), self.rule.buffer.now());
        self.rule
            .buffer
            .replace_definitions(rules.defined, &mut self.watcher);
        let (reader, mut owner) = self.rule.split(&mut self.watcher);
        reader.rebind(rules.controls, rules.bindings, now, &mut owner);
        // The reader has just released the removed actions that it held.
        self.rule.buffer.forget_removed(&mut self.watcher);
        let setups = &self.captured_definitions();
        if *setups != before {
            self.capture_setup(Setup::Replace { setups });
        }
    }

    /// It is empty unless a capture is running.
    fn captured_definitions(&self) -> Vec<u8> {
        write_to(ExtendFlavor::new(Vec::new()), |out| {
            if self.recorder.is_on() {
                self.rule.list_definitions(&mut |setup| out.put(setup));
            }
        })
    }
}
