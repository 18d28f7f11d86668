//! Gives a node's object its rules, from the inspector or from a file, and checks them for the editor.

use super::clock::UNITS_PER_SECOND;
use super::{ForgiveDriver, Part, with_object};
use crate::convert::name;
use crate::playtest;
use crate::refusal::Result;
use forgive::{Action, Intents, IntentsConfig, Sample};
use godot::prelude::*;

/// How many of a file's mistakes a warning lists.
const MAX_MISTAKES: usize = 8;

#[godot_api(secondary)]
impl ForgiveDriver {
    /// `queue` has the rules of the queue that `rules` names, if it names one.
    #[func]
    fn _define(
        &mut self,
        action: StringName,
        rules: AnyDictionary,
        queue: AnyDictionary,
        has_patterns: bool,
    ) -> bool {
        let result = self.intents().and_then(|part| {
            let mut object = part.object.bind_mut();
            if let Some(title) = rules.get("queue") {
                object.define_queue(name(&title)?, queue)?;
            }
            let number = object.define_with(&action, &rules, |config| {
                // It keeps the node's aim if it comes to share its button with a pattern.
                if !has_patterns && config.sample == Sample::AtPress {
                    config.sample = Sample::AimAtPress;
                }
            })?;
            object.with_patterns.retain(|&other| other != number);
            object.with_patterns.extend(has_patterns.then_some(number));
            Ok(true)
        });
        self.complaints.answer(result)
    }

    /// `cancel` has `start`, `end` and `needs`. It returns what is wrong with it, if anything.
    #[func]
    fn _add_cancel(&mut self, from: StringName, into: StringName, cancel: VarDictionary) -> String {
        let [start, end] = ["start", "end"].map(|key| cancel.get_or_nil(key).try_to().unwrap_or(0));
        let result = self.intents().and_then(|part| {
            let mut object = part.object.bind_mut();
            object.add_cancel(from, into, start, end, cancel.get_or_nil("needs"))
        });
        result.err().map(|it| it.cause).unwrap_or_default()
    }

    /// `title` names the file in an error.
    #[func]
    fn _load_rules(&mut self, file: Variant, title: String) {
        let result = match &mut self.part {
            Part::Jump(part) => part.object.bind_mut().load_rules(file),
            Part::Intents(part) => part.object.bind_mut().load_rules(file),
        };
        self.complaints.answer(result.map_err(|it| it.about(title)));
    }

    /// Only a node that the game has asked to join says that the playtest is full.
    #[func]
    fn _join_playtest(&mut self, label: String, is_asked: bool) {
        let result = playtest::of_run().and_then(|run| {
            Ok(with_object!(self.part, |object| object
                .core
                .join_playtest(run, &label))?)
        });
        if result.is_err() && is_asked {
            let advice = "The run's capture has no room for it. Turn `capturing` off in a crowd.";
            self.complaints.error(advice);
        }
    }

    /// A file's `mistakes`, or else its `actions` and `tags`.
    #[func]
    fn _read_rules(file: PackedByteArray) -> Result<VarDictionary> {
        let mut core = Intents::without_telemetry(IntentsConfig::new(UNITS_PER_SECOND))?;
        let mut mistakes = PackedStringArray::new();
        if let Err(error) = core.load_rules(file.as_slice()) {
            mistakes.push(&error.to_string());
            for it in error.mistakes().iter().take(MAX_MISTAKES).skip(1) {
                mistakes.push(&format!(
                    "line {}, column {}: {}",
                    it.line, it.column, it.message
                ));
            }
        }
        let actions = (0..=u8::MAX).filter_map(|number| core.action_name(Action(number)));
        let tags = (0..u64::BITS).filter_map(|bit| core.tag_name(bit));
        Ok(vdict! {
            "mistakes" => &mistakes,
            "actions" => &Array::from_iter(actions.map(StringName::from)),
            "tags" => &Array::from_iter(tags.map(StringName::from)),
        })
    }

    /// Whether it is empty, or a line begins with one of a rules file's own keys in any encoding. A
    /// file with a mistake must still open, so that the mistake can be told.
    #[func]
    fn _is_rules_file(file: PackedByteArray) -> bool {
        const STARTS: [&[u8]; 5] = [b"[actions", b"[jump]", b"[controls]", b"buttons=", b"jump."];
        let has_key = |line: &[u8]| {
            let letters = line.iter().filter(|byte| byte.is_ascii_graphic()).take(10);
            let start = Vec::from_iter(letters.map(u8::to_ascii_lowercase));
            STARTS.iter().any(|key| start.starts_with(key))
        };
        let mut lines = file.as_slice().split(|byte| b"\r\n".contains(byte));
        file.is_empty() || lines.any(has_key)
    }

    /// The name among `known` that `name` looks like a slip for, or an empty one.
    #[func]
    fn _find_near(name: String, known: PackedStringArray) -> GString {
        let letters = |name: &str| name.to_lowercase().replace(|it: char| it.is_numeric(), "");
        let is_near = |other: &&GString| {
            let other = other.to_string();
            let distance = strsim::osa_distance(&letters(&name), &letters(&other));
            // Names that differ only in a number belong to a series.
            name.eq_ignore_ascii_case(&other) || (1..=1 + name.len() / 8).contains(&distance)
        };
        let near = known.as_slice().iter().find(is_near);
        near.cloned().unwrap_or_default()
    }
}
