//! Sets a config from a table of the file. The keys are the names in the config's own table.

use super::mistakes::Mistakes;
use super::numbers::is_same_name;
use super::values::{Pair, Value};
use crate::rules::patterns::Units;
use crate::settings::{Fields, Form, Number, Settings, Visitor};
use crate::{Error, JumpConfig, Tags};

/// Shows each setting to a function as a number, which it may change.
pub(crate) struct Each<'a>(&'a mut dyn FnMut(&'static str, Form, &mut i64));

impl<T: Number> Visitor<T> for Each<'_> {
    fn visit(&mut self, name: &'static str, value: &mut T) {
        let mut number = value.to_number();
        self.0(name, T::FORM, &mut number);
        *value = T::from_number(number).unwrap_or(*value);
    }
}

/// A config that a file can set.
pub(crate) trait Config: Settings + for<'a> Fields<Each<'a>> {
    /// Gives a setting the value `number` if its type can hold that, and returns what it had.
    fn swap(&mut self, key: &str, mut number: i64) -> i64 {
        self.visit_each(&mut Each(&mut |name, _, own| {
            if name == key {
                std::mem::swap(own, &mut number);
            }
        }));
        number
    }
}

impl<T: Settings + for<'a> Fields<Each<'a>>> Config for T {}

/// The settings that a file gave, each with the value that it had before.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overridden(Vec<(&'static str, i64)>);

/// A config that both the game's code and its file set.
pub(crate) struct Layered<T> {
    pub config: T,
    pub overridden: Overridden,
}

impl<T: Config> Layered<T> {
    /// `config` without what the last file gave it.
    pub fn under(mut config: T, last: &Overridden) -> Self {
        for &(key, before) in &last.0 {
            config.swap(key, before);
        }
        Self {
            config,
            overridden: Overridden::default(),
        }
    }

    /// For a setting that stands outside the config's table.
    pub(super) fn give(&mut self, key: &'static str, number: i64) {
        self.overridden.0.push((key, self.config.swap(key, number)));
    }
}

/// What the values of settings are read with.
pub(super) struct Context<'a> {
    pub units: Units,
    pub tags: Vec<(&'a str, u8)>,
    pub queues: Vec<(&'a str, u8)>,
}

impl Context<'_> {
    /// Sets `config` from `pairs`. Their keys may also be the `others`, which it leaves alone.
    pub fn set(
        &self,
        config: &mut impl Config,
        pairs: &[Pair],
        others: &[&'static str],
        mistakes: &mut Mistakes,
    ) -> Overridden {
        let mut keys = Vec::with_capacity(32);
        config.visit_each(&mut Each(&mut |key, form, _| {
            keys.push((key, Some((key, form))))
        }));
        // The clock is the game's.
        keys.retain(|known| known.0 != "units_per_second");
        keys.extend(others.iter().map(|&key| (key, None)));

        let mut overridden = Overridden::default();
        for (word, value) in pairs {
            let Some(Some((key, form))) = mistakes.one_of(word, "key", keys.iter().copied()) else {
                continue;
            };
            let Some(number) = self.number(key, form, value, mistakes) else {
                continue;
            };
            let mut changed = *config;
            let before = changed.swap(key, number);
            let fits = { changed }.swap(key, 0) == number;
            match changed.check_ranges() {
                Ok(()) if fits => {
                    *config = changed;
                    overridden.0.push((key, before));
                }
                result => {
                    let advice = || self.out_of_range(key, form, number, result.err());
                    mistakes.add::<()>(value.span(), advice);
                }
            }
        }
        overridden
    }

    fn out_of_range(&self, key: &str, form: Form, number: i64, error: Option<Error>) -> String {
        match (error, form) {
            (Some(error @ Error::Limit(_)), _) => format!("{error}; write a smaller number"),
            (Some(error), Form::Time) => {
                let rate = self.units.per_second;
                format!("{error} on a clock of {rate} units a second; write a longer time")
            }
            (Some(error), _) => format!("{error}; write a larger number"),
            (None, _) if number < 0 => format!("{key} is too small; write a larger number"),
            (None, _) => format!("{key} is too large; write a smaller number"),
        }
    }

    pub fn tags(&self, value: &Value, mistakes: &mut Mistakes) -> Tags {
        let (names, known) = (mistakes.strings(value), self.tags.iter().copied());
        let bits = names
            .iter()
            .filter_map(|it| mistakes.one_of(it, "declared tag", known.clone()));
        Tags(bits.fold(0, |mask, bit| mask | 1 << bit))
    }

    fn number(&self, key: &str, form: Form, value: &Value, mistakes: &mut Mistakes) -> Option<i64> {
        match form {
            Form::Time if matches!(key, "length" | "cooldown") => {
                mistakes.time(value, self.units.of_moves())
            }
            Form::Time => mistakes.time(value, self.units),
            Form::Flag => mistakes.flag(value).map(i64::from),
            Form::Tags => Some(self.tags(value, mistakes).0 as i64),
            Form::Choice(variants) => {
                let names = Vec::from_iter(variants.iter().map(|variant| snake_case(variant.0)));
                let codes = variants.iter().map(|variant| variant.1);
                let word = mistakes.string(value)?;
                mistakes.one_of(&word, "choice", names.iter().map(String::as_str).zip(codes))
            }
            Form::Whole if key == "queue" => match mistakes.string(value)? {
                own if own.name().is_empty() => Some(0),
                name => mistakes
                    .one_of(&name, "queue", self.queues.iter().copied())
                    .map(i64::from),
            },
            Form::Whole => match value.get_ref().as_str() {
                Some(text) if key.ends_with("_jumps") && is_same_name(text, "unlimited") => {
                    Some(JumpConfig::UNLIMITED.into())
                }
                Some(_) if key.ends_with("_jumps") => {
                    let advice = "this must be a whole number with no quotes, or \"unlimited\"";
                    mistakes.add(value.span(), || advice.into())
                }
                _ => mistakes.whole_number(value),
            },
        }
    }
}

fn snake_case(variant: &str) -> String {
    let mut name = String::new();
    for letter in variant.chars() {
        if letter.is_ascii_uppercase() && !name.is_empty() {
            name.push('_');
        }
        name.push(letter.to_ascii_lowercase());
    }
    name
}
