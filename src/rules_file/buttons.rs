//! A file's buttons and their groups, and the patterns that are written with them.

use super::mistakes::{Mistakes, quoted, unknown};
use super::numbers::is_same_name;
use super::values::Word;
use crate::rules::patterns::{BUTTON_COUNT, Binding, ButtonNames, Source, Units, is_unknown_name};
use crate::{Action, ControlsConfig, Error, PatternErrorKind};

#[derive(Default)]
pub(super) struct Buttons<'a> {
    pub names: ButtonNames,
    /// The same as the file spells them.
    spelled: Vec<(&'a str, u32)>,
}

impl<'a> Buttons<'a> {
    pub fn read(names: &[Word<'a>], mistakes: &mut Mistakes) -> Self {
        let mut buttons = Self::default();
        if let Some(extra) = names.get(BUTTON_COUNT) {
            mistakes.past_limit::<()>(extra.span.clone(), "a file can have 28 buttons");
        }
        for (bit, word) in names.iter().enumerate().take(BUTTON_COUNT) {
            buttons.name(word, 1 << bit, mistakes);
        }
        buttons
    }

    pub fn has(&self, name: &Word) -> bool {
        self.spelled
            .iter()
            .any(|known| is_same_name(known.0, name.text))
    }

    pub fn add_group(&mut self, name: &Word<'a>, members: &[Word], mistakes: &mut Mistakes) {
        let known = self.spelled.iter().copied();
        let masks = members
            .iter()
            .filter_map(|it| mistakes.one_of(it, "button", known.clone()));
        let mask = masks.fold(0, |all, mask| all | mask);
        // After a mistake it still gets a name, so that the patterns with it are no mistakes.
        self.name(name, mask.max(1), mistakes);
    }

    fn name(&mut self, word: &Word<'a>, mask: u32, mistakes: &mut Mistakes) -> Option<()> {
        let (name, span) = (word.name(), word.span.clone());
        if self.has(word) {
            let advice = || format!("{} is a button already; rename the group", quoted(name));
            return mistakes.add(span, advice);
        }
        match self.names.set(name.as_bytes(), mask) {
            Ok(()) => self.spelled.push((name, mask)),
            Err(Error::Limit(cause)) => mistakes.past_limit(span, cause)?,
            Err(error) => mistakes.add(span, || format!("a button's {error}"))?,
        }
        Some(())
    }

    pub fn bind(
        &self,
        action: Action,
        word: &Word,
        units: Units,
        defaults: ControlsConfig,
        mistakes: &mut Mistakes,
    ) -> Option<Binding> {
        let (text, names) = (word.text.as_bytes(), &self.names);
        let error = match (Source {
            text,
            units,
            defaults,
            names,
        })
        .bind(action)
        {
            Ok(binding) => return Some(binding),
            Err(error) => error,
        };
        let span = mistakes.place_of(error, word, 0);
        match error {
            Error::Pattern(it) if it.kind() == PatternErrorKind::Limit => {
                mistakes.past_limit(span, error.cause())
            }
            Error::Pattern(it) if is_unknown_name(error) => {
                mistakes.add(span, || self.unknown(word.text, it.offset()))
            }
            _ => mistakes.add(span, || error.cause().into()),
        }
    }

    /// For a name at `offset` of `pattern`. The start of its word may have been another's name.
    fn unknown(&self, pattern: &str, offset: usize) -> String {
        let before = pattern[..offset].trim_end_matches(|it: char| it.is_ascii_alphabetic());
        let is_name = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
        let after = pattern[offset..].trim_start_matches(is_name);
        let name = &pattern[before.len()..pattern.len() - after.len()];
        let unknown = unknown("button", name, self.spelled.iter().map(|known| known.0));
        format!("{unknown}. List each button in buttons")
    }
}
