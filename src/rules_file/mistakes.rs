//! What is wrong with a file, and where.

use super::numbers::folded;
use crate::{Error, printable};
use std::fmt;
use std::ops::Range;

const MAX_MISTAKES: usize = 1000;
/// How many characters of a name are quoted, and compared to find the nearest.
const NAME_LENGTH: usize = 32;

/// One mistake in a rules file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RulesMistake {
    /// Its line, from 1.
    pub line: usize,
    /// Its column in characters, from 1.
    pub column: usize,
    /// The bytes of the file that are at fault.
    pub span: Range<usize>,
    /// What is wrong and how to fix it, in one line that is safe to print.
    pub message: String,
}

/// Why a rules file or a name was refused. Its text gives a file's first mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RulesError {
    pub(crate) kind: Error,
    text: String,
    mistakes: Vec<RulesMistake>,
}

impl RulesError {
    /// The file's mistakes in the order of their places, up to 1000.
    pub fn mistakes(&self) -> &[RulesMistake] {
        &self.mistakes
    }
}

impl From<Error> for RulesError {
    fn from(kind: Error) -> Self {
        Self {
            kind,
            text: kind.to_string(),
            mistakes: Vec::new(),
        }
    }
}

impl fmt::Display for RulesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl std::error::Error for RulesError {}

/// A name of the user's, for a message.
pub(super) fn quoted(name: &str) -> String {
    let shown = printable(name).to_string();
    match shown.char_indices().nth(NAME_LENGTH) {
        Some((end, _)) => format!("\"{}...\"", &shown[..end]),
        None => format!("\"{shown}\""),
    }
}

/// Says that there is no `what` by this name, and which of the `known` names is the nearest.
pub(super) fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let start = |name| String::from_iter(folded(name).take(NAME_LENGTH));
    let typed = start(name);
    // In proportion to the length, or a short name would be the nearest to everything.
    let distance = |other: &&'a str| {
        let other = start(other);
        1000 * strsim::osa_distance(&typed, &other) / (typed.len() + other.len()).max(1)
    };
    let nearest = known.min_by_key(distance).map(quoted);
    let offer = nearest.map(|nearest| format!("; the nearest is {nearest}"));
    format!(
        "there is no {what} {}{}",
        quoted(name),
        offer.unwrap_or("; none is defined".into())
    )
}

/// The error for a name that the game looks up.
pub(crate) fn unknown_name<'a>(
    what: &str,
    name: &str,
    known: impl Iterator<Item = &'a str>,
) -> RulesError {
    RulesError {
        kind: Error::Argument("name is unknown"),
        text: unknown(what, name, known),
        mistakes: Vec::new(),
    }
}

/// The mistakes that have been found so far.
pub(super) struct Mistakes<'a> {
    pub bytes: &'a [u8],
    found: Vec<(RulesMistake, Error)>,
    /// The lines that are not TOML, in order. What the parser made of them is not judged.
    broken: Vec<Range<usize>>,
}

impl<'a> Mistakes<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self {
            bytes,
            found: Vec::new(),
            broken: Vec::new(),
        }
    }

    fn takes(&self, offset: usize) -> bool {
        let line = self.broken.partition_point(|line| line.end < offset);
        let is_broken = self
            .broken
            .get(line)
            .is_some_and(|line| line.start <= offset);
        self.found.len() < MAX_MISTAKES && !is_broken
    }

    fn push(&mut self, span: Range<usize>, kind: Error, message: impl FnOnce() -> String) {
        if self.takes(span.start) {
            let (line, column, message) = (0, 0, message());
            self.found.push((
                RulesMistake {
                    line,
                    column,
                    span,
                    message,
                },
                kind,
            ));
        }
    }

    /// It gives `None`, in place of the value that could not be read. `message` is only called for
    /// a mistake that is kept.
    pub fn add<T>(&mut self, span: Range<usize>, message: impl FnOnce() -> String) -> Option<T> {
        self.push(span, Error::Argument("the file has a mistake"), message);
        None
    }

    /// The same for a limit that was passed.
    pub fn past_limit<T>(&mut self, span: Range<usize>, message: &'static str) -> Option<T> {
        self.push(span, Error::Limit(message), || message.into());
        None
    }

    /// A mistake after which the rest of its line means nothing. `message` gets the line. These
    /// come before all others, in the order of their places.
    pub fn break_line(&mut self, span: Range<usize>, message: impl FnOnce(&str) -> String) {
        if self.takes(span.start) {
            let (before, after) = self.bytes.split_at(span.start);
            let is_end = |&byte: &u8| byte == b'\n';
            let start = before.iter().rposition(is_end).map_or(0, |end| end + 1);
            let end = span.start + after.iter().position(is_end).unwrap_or(after.len());
            let line = String::from_utf8_lossy(&self.bytes[start..end]);
            self.add::<()>(span, || message(&line));
            // The keys below a broken header have gone to the wrong table.
            let mut pairs = self.bytes[end..].windows(2);
            let more = match line.starts_with('[') {
                true => pairs
                    .position(|pair| pair == b"\n[")
                    .unwrap_or(self.bytes.len()),
                false => 0,
            };
            self.broken.push(start..end + more);
        }
    }

    pub fn finish(mut self) -> Result<(), RulesError> {
        self.found = super::sorted(self.found, |one, other| {
            one.0.span.start.cmp(&other.0.span.start)
        });
        // One in `[defaults]` can be found for each action.
        self.found.dedup();
        let has_mark = self.bytes.starts_with("\u{feff}".as_bytes());
        let (mut line, mut column, mut offset) = (1, 1, if has_mark { 3 } else { 0 });
        for (mistake, _) in &mut self.found {
            for &byte in self
                .bytes
                .get(offset..mistake.span.start)
                .unwrap_or_default()
            {
                match byte {
                    b'\n' => (line, column) = (line + 1, 1),
                    // The later bytes of a character.
                    0x80..=0xbf => {}
                    _ => column += 1,
                }
            }
            (mistake.line, mistake.column) = (line, column);
            offset = offset.max(mistake.span.start);
        }
        let Some((first, kind)) = self.found.first() else {
            return Ok(());
        };
        Err(RulesError {
            kind: *kind,
            text: format!(
                "line {}, column {}: {}",
                first.line, first.column, first.message
            ),
            mistakes: self.found.into_iter().map(|found| found.0).collect(),
        })
    }
}
