//! A capture, and the words that all commands use for what is in it.

use forgive::{
    Action, CancelId, Capture, CapturedPress, Cause, Condition, Fate, ObjectKind, Tags, Time, Why,
    Window,
};
use heck::ToSnakeCase;
use serde::Serialize;
use std::collections::BTreeMap;

pub struct Playtest {
    pub file: String,
    pub capture: Capture,
}

/// What each command says of a capture from an older release.
pub const REJUDGED: &str = "An older release made this capture. Newer rules judged it, so a \
    press may have ended otherwise in the game.";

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

/// The rate of a game's clock.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Rate(pub Time);

impl Rate {
    pub fn is_in_ticks(self) -> bool {
        self.0 < 1000
    }

    pub fn seconds(self, units: Time) -> f64 {
        units as f64 / self.0 as f64
    }

    /// Whole tenths of a second.
    pub fn tenths(self, units: Time) -> i128 {
        i128::from(units) * 10 / i128::from(self.0)
    }

    /// Such as `1:05.2`.
    pub fn minutes(self, elapsed: Time) -> String {
        let tenths = self.tenths(elapsed);
        format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
    }

    /// A time on the game's clock, such as `tick 3912`.
    pub fn moment(self, time: Time) -> String {
        format!(
            "{} {time}",
            if self.is_in_ticks() { "tick" } else { "time" }
        )
    }

    /// Such as `6 ticks (100 ms)`.
    pub fn length(self, units: Time) -> String {
        let ms = (self.seconds(units) * 1000.0).round();
        match units {
            1 if self.is_in_ticks() => format!("1 tick ({ms} ms)"),
            _ if self.is_in_ticks() => format!("{units} ticks ({ms} ms)"),
            _ => format!("{units} ({ms} ms)"),
        }
    }
}

impl Playtest {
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

/// How many presses there were, and what became of them.
#[derive(Default, Serialize)]
pub struct Counts {
    pub presses: usize,
    pub lost: usize,
    /// Patterns that nearly came out. They made no request, so they are not among the presses.
    pub near_misses: usize,
}

impl Counts {
    pub fn add(&mut self, press: &CapturedPress) {
        let is_miss = matches!(press.fate, Fate::Missed(..));
        self.presses += usize::from(!is_miss);
        self.lost += usize::from(matches!(press.fate, Fate::Lost(_)));
        self.near_misses += usize::from(is_miss);
    }

    pub fn of<'a>(presses: impl IntoIterator<Item = &'a CapturedPress>) -> Self {
        let mut counts = Self::default();
        presses.into_iter().for_each(|press| counts.add(press));
        counts
    }
}

#[derive(Serialize)]
pub struct Total {
    pub cause: String,
    pub text: String,
    pub count: usize,
}

/// The most common cause first.
pub fn totals<'a>(presses: impl IntoIterator<Item = &'a CapturedPress>) -> Vec<Total> {
    let mut counts = BTreeMap::new();
    for why in presses.into_iter().filter_map(why_of) {
        *counts.entry(why.cause).or_default() += 1;
    }
    let total = |(cause, count): (Cause, usize)| Total {
        cause: key_of(cause),
        text: cause.to_string(),
        count,
    };
    let mut totals = Vec::from_iter(counts.into_iter().map(total));
    totals.sort_by_key(|total| std::cmp::Reverse(total.count));
    totals
}
