//! Reads a pattern from its text. `docs/patterns.md` has the grammar.
//!
//! `scanner` takes the tokens, `steps` builds the steps and the options from them, and `mistakes`
//! has every way to be refused.

mod mistakes;
mod names;
mod scanner;
mod steps;

pub(super) use mistakes::TOO_MANY_BINDINGS;
#[cfg(feature = "capi")]
pub(crate) use names::MAX_NAME_SIZE;
pub(super) use names::Names;

use super::ControlsConfig;
use super::pattern::Pattern;
use crate::{Error, PatternErrorKind, Result, Time};
use scanner::Scanner;

/// The most bytes that a pattern's text may have.
pub(crate) const MAX_PATTERN_SIZE: usize = 4096;

/// `units_per_second` converts the times that are written in milliseconds.
pub(super) fn parse(
    bytes: &[u8],
    names: &Names,
    defaults: &ControlsConfig,
    units_per_second: Time,
) -> Result<Pattern> {
    let start = bytes[..bytes.len().min(MAX_PATTERN_SIZE)]
        .utf8_chunks()
        .next();
    let text = start.map_or("", |chunk| chunk.valid());
    let parsed = steps::parse(Scanner::new(text, names, units_per_second), defaults);
    match parsed {
        Err(Error::Pattern(error)) if error.kind() == PatternErrorKind::Limit => parsed,
        _ if bytes.len() > MAX_PATTERN_SIZE => mistakes::TOO_LONG.at(MAX_PATTERN_SIZE),
        _ if text.len() < bytes.len() => mistakes::NOT_UTF8.at(text.len()),
        _ => parsed,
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
            Scanner::new(pattern, &names, RATE),
            &ControlsConfig::new(RATE),
        );
    }
    let used = names.used.take().into_iter();
    used.map(|(rest, name)| (pattern.len() - rest, name))
        .collect()
}
