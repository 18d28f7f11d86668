//! The capture of one object, and the words that all commands use for what is in it.

use crate::rate::Rate;
use forgive::{
    Action, CancelId, Capture, CapturedPress, Cause, Condition, Fate, ObjectKind, Tags, Why, Window,
};
use heck::ToSnakeCase;

pub struct Subject {
    pub file: String,
    pub capture: Capture,
}

/// The explanation of a press that was lost, or of a pattern that nearly came out.
pub fn why_of(press: &CapturedPress) -> Option<Why> {
    match press.fate {
        Fate::Lost(why) | Fate::Missed(why, _) => Some(why),
        _ => None,
    }
}

/// A cause's name in JSON, such as `late_for_ground`.
pub fn key_of(cause: Cause) -> String {
    format!("{cause:?}").to_snake_case()
}

pub fn bits_of(tags: Tags) -> impl Iterator<Item = u32> {
    (0..u64::BITS).filter(move |bit| tags.0 >> bit & 1 != 0)
}

pub fn tags_of(why: Why) -> impl Iterator<Item = Condition> {
    bits_of(why.tags).map(Condition::Tag)
}

pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

impl Subject {
    pub fn rate(&self) -> Rate {
        Rate(self.capture.units_per_second())
    }

    pub fn object(&self) -> &'static str {
        match self.capture.kind() {
            ObjectKind::Jump => "jump",
            ObjectKind::Coyote => "coyote tracker",
            _ => "intent buffer",
        }
    }

    /// `name` after the object's label, if it has one.
    pub fn labelled(&self, name: &str) -> String {
        match self.capture.label() {
            "" => name.into(),
            label => format!("{label}, {name}"),
        }
    }

    pub fn action(&self, action: Action) -> String {
        match self.capture.action_name(action) {
            Some(name) => name.into(),
            None if self.capture.kind() == ObjectKind::Intents => format!("action {}", action.0),
            None => self.object().into(),
        }
    }

    /// Such as `slash1 into roll, smash`.
    pub fn cancel(&self, id: CancelId) -> String {
        let into = Vec::from_iter(id.targets().map(|action| self.action(action)));
        let number = if id.number > 0 {
            format!(" ({})", id.number + 1)
        } else {
            String::new()
        };
        format!("{} into {}{number}", self.action(id.from), into.join(", "))
    }

    pub fn actions(&self) -> Vec<Action> {
        if self.capture.kind() != ObjectKind::Intents {
            return vec![Action(0)];
        }
        let windows = self.capture.windows().iter();
        let actions = windows.filter_map(|window| match window.0 {
            Window::Action(action) => Some(action),
            _ => None,
        });
        actions.collect()
    }

    pub fn condition(&self, condition: Condition) -> String {
        match condition {
            Condition::Tag(bit) => self
                .capture
                .tag_name(bit)
                .map_or(format!("tag {bit}"), String::from),
            Condition::Move(action) => self.action(action),
            Condition::Grounded => "ground".into(),
            _ => format!("{condition:?}").to_lowercase(),
        }
    }

    /// What became of a press, in a sentence.
    pub fn sentence(&self, press: &CapturedPress) -> String {
        match &press.fate {
            Fate::Lost(why) => self.capture.describe(*why).to_string(),
            Fate::Missed(why, pattern) => format!("{pattern}: {}", self.capture.describe(*why)),
            Fate::Used if press.to == press.from => "The press was used at once.".into(),
            Fate::Used => format!(
                "The press was used after {}.",
                self.rate().length(press.to - press.from)
            ),
            _ => "The press was still waiting at the end of the capture.".into(),
        }
    }
}
