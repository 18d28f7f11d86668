//! The methods of `ForgiveIntents` for moves and rules files.

use super::ForgiveIntents;
use crate::convert::{file, or_null};
use crate::refusal::Result;
use crate::rules;
use forgive::{Action, Cancel, Tags};
use godot::prelude::*;

#[godot_api(secondary)]
impl ForgiveIntents {
    /// Takes a rules file, as a [String] or as its bytes, in place of the last one. Waiting
    /// requests, the running move and cooldowns go on. A mistake in the file changes nothing.
    #[func]
    pub fn load_rules(&mut self, text: Variant) -> Result<()> {
        self.core.load_rules(file(&text)?)?;
        let mut config = self.core.config();
        self.adjust(&mut config);
        self.core.configure(config)?;
        self.actions.declared = true;
        for number in 0..=u8::MAX {
            let (core, action) = (&self.core, Action(number));
            if let (Some(name), Ok(rules)) = (core.action_name(action), core.action_config(action))
            {
                self.actions.set(number, name);
                self.tags.note_rules(&rules);
            }
            if core.patterns(action).next().is_some() && !self.with_patterns.contains(&action) {
                self.with_patterns.push(action);
            }
            if let Some(name) = core.tag_name(number.into()) {
                self.tags.names.set(number, name);
                self.tags.explain(Tags(1 << number));
            }
            // The core does not keep the names of a file's queues.
            if number > 0 && core.queue_config(number).is_ok() {
                self.queues
                    .set(number - 1, &self.queues.name(number - 1).to_string());
            }
        }
        Ok(())
    }

    /// The mask that a button or a group of buttons has in [method feed].
    #[func]
    fn find_buttons(&self, name: String) -> Result<i64> {
        Ok(self.core.find_buttons(&name)?.into())
    }

    /// Lets the move [param from] be cancelled into an action, from [param start] in its time until
    /// just before [param end]. An [param end] of 0 is the move's end. All the tags in
    /// [param needs] must be on.
    #[func]
    pub fn add_cancel(
        &mut self,
        from: StringName,
        into: StringName,
        start: i64,
        end: i64,
        needs: Variant,
    ) -> Result<()> {
        let (from, into) = (self.actions.known(&from)?, self.actions.known(&into)?);
        let mut tags = self.tags.names.clone();
        let (end, needs) = ((end != 0).then_some(end), rules::mask(&needs, &mut tags)?);
        let cancel = Cancel { start, end, needs };
        self.core.add_cancel(Action(from), Action(into), cancel)?;
        self.tags.adopt(tags, &mut self.core);
        self.tags.explain(needs);
        Ok(())
    }

    /// A move's cancels. Each has `into`, `start`, `needs`, and `end`, which is null for the move's
    /// end.
    #[func]
    fn get_cancels(&self, from: StringName) -> Result<Array<VarDictionary>> {
        let cancels = self.core.cancels(Action(self.actions.known(&from)?));
        Ok(Array::from_iter(cancels.map(|(into, cancel)| {
            vdict! {
                "into" => &self.action_name(into),
                "start" => cancel.start,
                "end" => &or_null(cancel.end),
                "needs" => &self.tags.list(cancel.needs),
            }
        })))
    }

    /// The move that was running at the last `now`: its `action`, its `time` so far, and its
    /// `length`. It is empty if none was.
    #[func]
    fn get_move(&self) -> VarDictionary {
        self.core
            .running_move()
            .map_or_else(VarDictionary::new, |it| {
                vdict! {
                    "action" => &self.action_name(it.action),
                    "time" => it.time,
                    "length" => it.length,
                }
            })
    }

    /// The names of the defined actions.
    #[func]
    pub fn get_actions(&self) -> Array<StringName> {
        let all = (0..=u8::MAX).map(Action);
        let defined = all.filter(|&action| self.core.action_config(action).is_ok());
        defined.map(|action| self.action_name(action)).collect()
    }

    /// The texts of an action's patterns, for a list of moves.
    #[func]
    fn get_patterns(&self, action: StringName) -> Result<PackedStringArray> {
        let patterns = self.core.patterns(Action(self.actions.known(&action)?));
        Ok(patterns.map(GString::from).collect())
    }
}
