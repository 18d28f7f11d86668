//! Loads a rules file into a jump or an intent buffer, and looks names up.

use super::{Intents, Jump, RuleSet};
use crate::rules::patterns::{Binding, ButtonNames};
use crate::rules_file::{self, Contents, Layered, Numbering, Overridden, is_same_name};
use crate::{Action, RulesError};

type Result<T> = std::result::Result<T, RulesError>;

/// What an object has from its rules file, so that the next file can replace just that.
#[derive(Debug, Default)]
pub(super) struct Loaded {
    config: Overridden,
    controls: Overridden,
    actions: Numbering,
    tags: Numbering,
    queues: Numbering,
    buttons: ButtonNames,
    button_list: Vec<String>,
}

impl Jump {
    /// Takes the `[jump]` table of a rules file, as [`configure`](Self::configure) takes a config.
    /// A setting that the file leaves out has the value that it had before any file gave it. A
    /// mistake anywhere in the file changes nothing.
    pub fn load_rules(&mut self, text: impl AsRef<[u8]>) -> Result<()> {
        let mut file = Contents::new(self.config().units_per_second);
        let nothing = Loaded::default();
        let last = self.loaded.as_deref().unwrap_or(&nothing);
        file.jump = Layered::under(self.config(), &last.config);
        rules_file::read(text.as_ref(), &mut file)?;

        let Layered {
            mut config,
            overridden,
        } = file.jump;
        // A server without telemetry shares its file with a client that has a trace.
        config.trace_capacity *= u32::from(self.has_telemetry());
        self.configure(config)?;
        self.loaded = Some(Box::new(Loaded {
            config: overridden,
            ..nothing
        }));
        Ok(())
    }
}

impl Intents {
    /// Takes the buttons, tags, controls, queues and actions of a rules file, in place of those of
    /// the last file. Waiting requests, held buttons, charges, the running move and cooldowns are
    /// kept, and so is each name's number. A mistake anywhere in the file changes nothing.
    ///
    /// ```
    /// use forgive::{InputSample, Intents, IntentsConfig};
    ///
    /// let mut intents = Intents::new(IntentsConfig::new(60))?;
    /// intents.load_rules(
    ///     r#"
    ///     buttons = ["attack"]
    ///
    ///     [actions.slash]
    ///     patterns = "attack"
    ///     window = "150ms"
    ///     "#,
    /// )?;
    /// let (slash, down) = (intents.find_action("slash")?, intents.find_buttons("attack")?);
    /// intents.feed(&InputSample::default(), 0)?;
    /// intents.feed(&InputSample { down, ..InputSample::default() }, 1)?;
    /// assert!(intents.try_consume(slash, 10)?.is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn load_rules(&mut self, text: impl AsRef<[u8]>) -> Result<()> {
        self.load_rules_as_bytes(text.as_ref())
    }

    fn load_rules_as_bytes(&mut self, text: &[u8]) -> Result<()> {
        let nothing = Loaded::default();
        let last = self.loaded.as_deref().unwrap_or(&nothing);
        let mut file = self.contents_without(last);
        rules_file::read(text, &mut file)?;

        let mut rules = self.rules_with(&mut file, last)?;
        let mut buttons = self.rule.reader.names.clone();
        buttons.remove(&last.buttons);
        for (name, mask) in file.buttons.all() {
            buttons.set(name.as_bytes(), mask)?;
        }
        let mut config = file.intents.config;
        config.trace_capacity *= u32::from(self.has_telemetry());
        let loaded = Loaded {
            config: file.intents.overridden,
            controls: file.controls.overridden,
            actions: file.action_numbers.numbering,
            tags: file.tag_numbers.numbering,
            queues: file.queue_numbers.numbering,
            buttons: file.buttons,
            button_list: file.button_list,
        };
        let names = crate::watch::Names {
            actions: loaded.actions.name(&self.names.actions, &last.actions),
            tags: loaded.tags.name(&self.names.tags, &last.tags),
        };
        self.prepare(&mut rules)?;
        if config != self.config() {
            self.configure(config)?;
        }
        self.replace(rules);
        (self.names, self.rule.reader.names) = (names, buttons);
        self.loaded = Some(Box::new(loaded));
        Ok(self.capture_names()?)
    }

    /// What the next file is read for.
    fn contents_without(&self, last: &Loaded) -> Contents<'_> {
        let defined = &self.rule.buffer.defined;
        let mut file = Contents::new(self.config().units_per_second);
        file.intents = Layered::under(self.config(), &last.config);
        file.controls = Layered::under(self.controls(), &last.controls);
        file.action_numbers.numbering = last.actions.clone();
        file.action_numbers.named = self.names.actions.all();
        file.action_numbers.defined = defined.actions.iter().map(|it| it.0).collect();
        file.tag_numbers.numbering = last.tags.clone();
        file.tag_numbers.named = self.names.tags.all();
        file.queue_numbers.numbering = last.queues.clone();
        file.queue_numbers.defined = defined.queues.iter().map(|it| it.0).collect();
        file
    }

    /// The buffer's rules, with those of `file` in place of the `last` file's.
    fn rules_with(&self, file: &mut Contents, last: &Loaded) -> Result<RuleSet> {
        let mut defined = self.rule.buffer.defined.clone();
        last.actions
            .current()
            .for_each(|(_, id)| defined.actions.remove(id));
        for (_, queue) in last.queues.current() {
            // The game's own actions may share it.
            if defined
                .actions
                .iter()
                .all(|(_, config)| config.queue != queue)
            {
                defined.queues.remove(queue);
            }
        }
        for &(queue, config) in &file.queues {
            defined.queues.set(queue, config)?;
        }
        for &(action, config) in &file.actions {
            defined.actions.set(action.0, config)?;
        }

        let old = std::mem::take(&mut defined.cancels);
        for (from, cancels) in file.cancels.drain(..) {
            defined.cancels.set(from.0, cancels)?;
        }
        for (from, cancels) in old.iter() {
            for (link, cancel) in cancels.all().filter(|it| !it.0.is_from_file) {
                let ends = [Action(from), link.into];
                if ends.iter().all(|&action| defined.check(action).is_ok()) {
                    defined.add_cancel(ends, cancel)?;
                }
            }
        }

        // The order of binding breaks ties, so the file's patterns stay in their place.
        let (controls, mut bindings) = (file.controls.config, Vec::new());
        for binding in self.rule.reader.bindings() {
            if binding.is_from_file {
                bindings.append(&mut file.bindings);
            } else if defined.check(binding.action).is_ok() {
                bindings.push(Binding::read(
                    binding.action,
                    binding.source(),
                    Some(controls),
                )?);
            }
        }
        bindings.append(&mut file.bindings);
        Ok(RuleSet {
            defined,
            controls,
            bindings,
        })
    }

    /// The action that the rules file or [`name_action`](Self::name_action) gave this name. Letter
    /// case and the spaces around a name make no difference.
    pub fn find_action(&self, name: &str) -> Result<Action> {
        let none = Numbering::default();
        let numbering = self.loaded.as_ref().map_or(&none, |loaded| &loaded.actions);
        find("action", name, numbering.with(&self.names.actions)).map(Action)
    }

    /// The bit of a tag, in the same way.
    pub fn find_tag(&self, name: &str) -> Result<u32> {
        let none = Numbering::default();
        let numbering = self.loaded.as_ref().map_or(&none, |loaded| &loaded.tags);
        find("tag", name, numbering.with(&self.names.tags)).map(u32::from)
    }

    /// The rules file's `buttons`, which an engine must find among its own inputs.
    #[doc(hidden)]
    pub fn button_list(&self) -> &[String] {
        self.loaded.as_ref().map_or(&[], |it| &it.button_list)
    }

    /// The mask of a button or a group of buttons, in the same way.
    pub fn find_buttons(&self, name: &str) -> Result<u32> {
        find("button", name, self.rule.reader.names.all())
    }
}

fn find<'a, T>(
    what: &str,
    name: &str,
    known: impl Iterator<Item = (&'a str, T)> + Clone,
) -> Result<T> {
    // The game's own names may differ in nothing but their case.
    let exact = known.clone().find(|known| known.0 == name);
    match exact.or_else(|| known.clone().find(|known| is_same_name(known.0, name))) {
        Some((_, number)) => Ok(number),
        None => Err(rules_file::unknown_name(
            what,
            name,
            known.map(|known| known.0),
        )),
    }
}
