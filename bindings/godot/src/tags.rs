//! The names of an intent buffer's tags, and which of them look misspelt.

use crate::names::Names;
use crate::refusal::Result;
use forgive::{ActionConfig, Intents, Tags};
use godot::prelude::*;

const LIMIT: usize = 64;

pub struct TagNames {
    pub names: Names,
    /// Those that a rule has named, the game has read, or a warning has told of.
    explained: Tags,
    /// Those that the game has set.
    set: Tags,
    /// Names that the game has read before it set them.
    read_early: Vec<StringName>,
    /// Those that a rule has had in `dropped_by`.
    pub dropping: Tags,
}

impl Default for TagNames {
    fn default() -> Self {
        Self {
            names: Names::new("tag", LIMIT),
            explained: Tags::NONE,
            set: Tags::NONE,
            read_early: Vec::new(),
            dropping: Tags::NONE,
        }
    }
}

impl TagNames {
    /// Takes a copy of `names` that may have grown.
    pub fn adopt(&mut self, names: Names, core: &mut Intents) {
        let known = std::mem::replace(&mut self.names, names).list().len();
        for (bit, name) in (0..).zip(self.names.list()).skip(known) {
            // The core's sentences call a tag by its number if its name is too long for them.
            _ = core.name_tag(bit, &name.to_string());
        }
    }

    pub fn note_rules(&mut self, rules: &ActionConfig) {
        self.dropping |= rules.dropped_by;
        let lifting = rules.cancel_windows | rules.cancellable;
        self.explain(rules.needs | rules.blocked_by | rules.dropped_by | lifting);
    }

    pub fn explain(&mut self, tags: Tags) {
        self.explained |= tags;
    }

    /// Gives `change` the tag's mask, and keeps a new name only if that succeeds.
    pub fn set(
        &mut self,
        tag: &StringName,
        core: &mut Intents,
        change: impl FnOnce(&mut Intents, Tags) -> forgive::Result<()>,
    ) -> Result {
        let bit = self.names.next(tag)?;
        change(core, Tags(1 << bit))?;
        self.set |= Tags(1 << bit);
        if usize::from(bit) == self.names.list().len() {
            let mut names = self.names.clone();
            names.add(tag)?;
            self.adopt(names, core);
            if self.read_early.contains(tag) {
                self.read(tag);
            }
        }
        Ok(())
    }

    /// The bit of a tag that the game asks about.
    pub fn read(&mut self, tag: &StringName) -> Option<u8> {
        let Some(bit) = self.names.number(tag) else {
            if self.read_early.len() < LIMIT && !self.read_early.contains(tag) {
                self.read_early.push(tag.clone());
            }
            return None;
        };
        self.explained |= Tags(1 << bit);
        Some(bit)
    }

    pub fn list(&self, mask: Tags) -> Array<StringName> {
        let on = (0..64).filter(|bit| mask.intersects(Tags(1 << bit)));
        on.map(|bit| self.names.name(bit)).collect()
    }

    /// A warning for each tag that has been set, and that nothing uses.
    #[inline]
    pub fn take_warnings(&mut self) -> Vec<String> {
        let stray = self.set & !self.explained;
        if stray == Tags::NONE {
            return Vec::new();
        }
        self.explained |= stray;
        let warn = |tag| {
            format!("No rule uses the tag \"{tag}\". Check its spelling here and in the actions.")
        };
        self.list(stray).iter_shared().map(warn).collect()
    }
}
