//! Reads a pattern from its text. `docs/rules-file.md` has the grammar.
//!
//! `scanner` takes the tokens, and `buttons` the names that stand together. `steps` builds the steps
//! and the options from them, and `mistakes` has every way to be refused.

mod buttons;
mod mistakes;
mod names;
mod scanner;
mod steps;
mod units;

pub(super) use mistakes::TOO_MANY_BINDINGS;
#[cfg(feature = "capi")]
pub(crate) use names::MAX_NAME_SIZE;
pub(crate) use names::Names;
pub(crate) use units::Units;

use super::ControlsConfig;
use super::pattern::Pattern;
use crate::{Error, PatternErrorKind, Result, Time};
use scanner::Scanner;

/// The most bytes that a pattern's text may have.
pub(crate) const MAX_PATTERN_SIZE: usize = 4096;

pub(super) fn parse(
    bytes: &[u8],
    names: &Names,
    defaults: &ControlsConfig,
    units: Units,
) -> Result<Pattern> {
    let start = bytes[..bytes.len().min(MAX_PATTERN_SIZE)]
        .utf8_chunks()
        .next();
    let text = start.map_or("", |chunk| chunk.valid());
    let parsed = steps::parse(Scanner::new(text, names, units), defaults);
    match parsed {
        Err(Error::Pattern(error)) if error.kind() == PatternErrorKind::Limit => parsed,
        _ if bytes.len() > MAX_PATTERN_SIZE => mistakes::TOO_LONG.at(MAX_PATTERN_SIZE),
        _ if text.len() < bytes.len() => mistakes::NOT_UTF8.at(text.len()),
        _ => parsed,
    }
}

/// Whether a pattern was refused for a word that could be a misspelt button.
pub(crate) fn is_unknown_name(error: Error) -> bool {
    error.cause() == mistakes::UNKNOWN_NAME.advice
}

/// Reads a text that is one time, such as `0.5s`.
pub(crate) fn parse_time(text: &str, units: Units) -> Result<Time> {
    let names = Names::default();
    let mut scanner = Scanner::new(text, &names, units);
    let time = scanner.duration()?;
    match scanner.is_done() {
        true => Ok(time),
        false => scanner.refuse(mistakes::UNKNOWN_UNIT),
    }
}

/// The names among `known` that `pattern` uses before its first mistake, each with its offset. An
/// engine has more inputs than a buffer has buttons, and names only those that this finds.
pub fn names_in_pattern<'a>(pattern: &str, known: &'a [String]) -> Vec<(usize, &'a str)> {
    const RATE: Time = 1000;
    let used = Default::default();
    let names = names::Candidates { known, used };
    if pattern.len() <= MAX_PATTERN_SIZE {
        _ = steps::parse(
            Scanner::new(pattern, &names, Units::of_code(RATE)),
            &ControlsConfig::new(RATE),
        );
    }
    let used = names.used.take().into_iter();
    used.map(|(rest, name)| (pattern.len() - rest, name))
        .collect()
}
