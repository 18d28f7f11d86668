//! Takes a document's values as what their keys need, and notes a mistake where they are not.

use super::mistakes::{Mistakes, quoted, unknown};
use super::numbers::{folded, is_same_name};
use super::sorted;
use crate::rules::patterns::{Units, parse_time};
use crate::{Error, Time};
use std::ops::Range;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub(super) type Value<'a> = Spanned<DeValue<'a>>;

/// A key or a string, and where it is written.
#[derive(Clone)]
pub(super) struct Word<'a> {
    pub text: &'a str,
    pub span: Range<usize>,
}

impl<'a> Word<'a> {
    /// Its text without the spaces around it.
    pub fn name(&self) -> &'a str {
        self.text.trim()
    }
}

/// A key with its value.
pub(super) type Pair<'a> = (Word<'a>, &'a Value<'a>);

impl Mistakes<'_> {
    /// A table's pairs in the order of the file.
    pub fn pairs<'a>(&mut self, table: &'a DeTable<'a>) -> Vec<Pair<'a>> {
        let pairs = table.iter().map(|(key, value)| {
            let (text, span) = (key.get_ref(), key.span());
            (Word { text, span }, value)
        });
        self.distinct(pairs.collect(), |pair| &pair.0)
    }

    /// The same for a value that must be a table, which `header` would begin.
    pub fn table<'a>(&mut self, value: &'a Value<'a>, header: &str) -> Vec<Pair<'a>> {
        match value.get_ref() {
            DeValue::Table(table) => self.pairs(table),
            _ => {
                let advice = || format!("this must be a table; write [{header}] above its keys");
                self.add(value.span(), advice).unwrap_or_default()
            }
        }
    }

    /// The first item with each name, in the order of the file.
    pub fn distinct<'a, T>(&mut self, items: Vec<T>, word: fn(&T) -> &Word<'a>) -> Vec<T> {
        let by_place = |one: &T, other: &T| word(one).span.start.cmp(&word(other).span.start);
        let mut items = sorted(items, |one, other| {
            let by_name = folded(word(one).text).cmp(folded(word(other).text));
            by_name.then(by_place(one, other))
        });
        items.dedup_by(|later, first| {
            let Word { text, span } = word(later);
            let advice = || {
                format!(
                    "{} is given twice, as letter case makes no difference; remove or rename one",
                    quoted(text)
                )
            };
            is_same_name(text, word(first).text) && self.add::<()>(span.clone(), advice).is_none()
        });
        sorted(items, by_place)
    }

    pub fn string<'a>(&mut self, value: &'a Value<'a>) -> Option<Word<'a>> {
        match (value.get_ref().as_str(), value.span()) {
            (Some(text), span) => Some(Word { text, span }),
            (None, span) => self.add(span, || "this must be a text in quotes".into()),
        }
    }

    /// A list of strings, or one alone.
    pub fn strings<'a>(&mut self, value: &'a Value<'a>) -> Vec<Word<'a>> {
        let items = match value.get_ref() {
            DeValue::Array(items) => items,
            _ => std::slice::from_ref(value),
        };
        items.iter().filter_map(|item| self.string(item)).collect()
    }

    /// What the `known` name that `word` matches stands for. They are names of a `what`.
    pub fn one_of<'k, T>(
        &mut self,
        word: &Word,
        what: &str,
        known: impl Iterator<Item = (&'k str, T)> + Clone,
    ) -> Option<T> {
        let found = known.clone().find(|known| is_same_name(known.0, word.text));
        let advice = || unknown(what, word.name(), known.map(|known| known.0));
        found
            .map(|found| found.1)
            .or_else(|| self.add(word.span.clone(), advice))
    }

    pub fn whole_number(&mut self, value: &Value) -> Option<i64> {
        let integer = value.get_ref().as_integer();
        let number = integer.and_then(|it| i64::from_str_radix(it.as_str(), it.radix()).ok());
        let advice = || "this must be a whole number with no quotes, such as 2".into();
        number.or_else(|| self.add(value.span(), advice))
    }

    pub fn flag(&mut self, value: &Value) -> Option<bool> {
        let advice = || "this must be true or false, with no quotes".into();
        value
            .get_ref()
            .as_bool()
            .or_else(|| self.add(value.span(), advice))
    }

    pub fn time(&mut self, value: &Value, units: Units) -> Option<Time> {
        let (text, span) = match value.get_ref() {
            DeValue::String(text) => (text, value.span()),
            DeValue::Integer(number) if number.as_str() == "0" => return Some(0),
            _ => {
                let advice = "a time needs quotes and a unit, as in \"500ms\", \"0.5s\" or \"30f\"";
                return self.add(value.span(), || advice.into());
            }
        };
        self.time_in(&Word { text, span }, 0..text.len(), units)
    }

    /// Reads the `part` of a string that is a time.
    fn time_in(&mut self, word: &Word, part: Range<usize>, units: Units) -> Option<Time> {
        match parse_time(&word.text[part.clone()], units) {
            Ok(Time::MAX) => self.add(word.span.clone(), || {
                "this time is too long for the clock".into()
            }),
            Ok(time) => Some(time),
            Err(error) => self.add(self.place_of(error, word, part.start), || {
                error.cause().into()
            }),
        }
    }

    /// A start and perhaps an end, as in `8f..20f`.
    pub fn span(&mut self, value: &Value, units: Units) -> Option<(Time, Option<Time>)> {
        let (text, span) = (value.get_ref().as_str().unwrap_or_default(), value.span());
        let Some(dots) = text.find("..").filter(|_| !text.contains("...")) else {
            let advice = "write a span in quotes with two dots, as in \"8f..20f\", or \"8f..\" \
                until the move ends";
            return self.add(span, || advice.into());
        };
        let [start, end] = [0..dots, dots + 2..text.len()].map(|part| {
            let (word, is_given) = (
                Word {
                    text,
                    span: span.clone(),
                },
                !text[part.clone()].trim().is_empty(),
            );
            is_given.then(|| self.time_in(&word, part, units.of_moves()))
        });
        Some((
            start.unwrap_or(Some(0))?,
            end.map_or(Some(None), |end| end.map(Some))?,
        ))
    }

    /// The part of the string `word` from the mistake on, in a pattern that begins at `offset`. It
    /// is all of a string with escapes.
    pub fn place_of(&self, error: Error, word: &Word, offset: usize) -> Range<usize> {
        let Range { start, end } = word.span;
        let is_plain =
            self.bytes.get(start + 1..end.saturating_sub(1)) == Some(word.text.as_bytes());
        match error {
            Error::Pattern(error) if is_plain => start + 1 + offset + error.offset()..end - 1,
            _ => start..end,
        }
    }
}
