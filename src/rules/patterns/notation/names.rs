//! The words of a pattern: the game's names for buttons, and the options.

use crate::error::ensure;
use crate::rules::patterns::controls::{BUTTON_COUNT, BUTTONS};
use crate::snapshot::{Hasher, Writer};
use crate::{Error, Result, memory};
use arrayvec::ArrayString;
use std::cell::RefCell;

const MAX_NAMES: usize = 64;
pub(crate) const MAX_NAME_SIZE: usize = 63;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Word {
    Buttons(u32),
    Gap,
    Within,
    Repeat,
    Strict,
    Wait,
    Rank,
}

const OPTIONS: [(&str, Word); 5] = [
    ("gap", Word::Gap),
    ("within", Word::Within),
    ("repeat", Word::Repeat),
    ("strict", Word::Strict),
    ("wait", Word::Wait),
];

/// In lower case, and sorted.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names(Vec<(ArrayString<MAX_NAME_SIZE>, u32)>);

impl Names {
    pub fn set(&mut self, bytes: &[u8], buttons: u32) -> Result<()> {
        let require = |condition, cause| ensure(condition, Error::Argument(cause));
        let too_long = Error::Limit("name is longer than 63 characters");
        ensure(bytes.len() <= MAX_NAME_SIZE, too_long)?;
        require(
            bytes.first().is_some_and(u8::is_ascii_alphabetic)
                && bytes
                    .iter()
                    .all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_'),
            "name must be a letter from A to Z, and then such letters, digits and _",
        )?;
        let mut name = ArrayString::new();
        bytes
            .iter()
            .for_each(|byte| name.push(byte.to_ascii_lowercase().into()));
        require(
            OPTIONS.iter().all(|option| option.0 != name.as_str()),
            "name is one of the options: gap, within, repeat, strict or wait",
        )?;
        require(
            (1..=BUTTONS).contains(&buttons),
            "buttons must be a mask of at least one of the bits 0 to 27, such as 1 << 3",
        )?;
        match self.0.binary_search_by(|known| known.0.cmp(&name)) {
            Ok(index) => self.0[index].1 = buttons,
            Err(index) => {
                let count = self.0.len() + 1;
                ensure(
                    count <= MAX_NAMES,
                    Error::Limit("the buffer has 64 names already"),
                )?;
                memory::make_room(&mut self.0, count)?;
                self.0.insert(index, (name, buttons));
            }
        }
        Ok(())
    }

    /// In lower case, with their buttons.
    pub fn all(&self) -> impl Iterator<Item = (&str, u32)> + Clone {
        self.0
            .iter()
            .map(|(name, buttons)| (name.as_str(), *buttons))
    }

    /// Forgets the names that `others` has.
    pub fn remove(&mut self, others: &Self) {
        self.0
            .retain(|own| others.all().all(|other| other.0 != own.0.as_str()));
    }

    /// The names that `text` has anywhere in it, with their buttons.
    pub fn within(&self, text: &[u8]) -> impl Iterator<Item = (&[u8], u32)> {
        let names = self.all().map(|(name, buttons)| (name.as_bytes(), buttons));
        names.filter(|(name, _)| {
            text.windows(name.len())
                .any(|part| part.eq_ignore_ascii_case(name))
        })
    }

    pub fn write(&self, out: &mut Writer<Hasher>) {
        out.list(&self.0, |out, (name, buttons)| {
            out.put((name.as_str(), buttons))
        });
    }
}

/// The words that a pattern may use.
pub(super) trait Words {
    /// The longest word that `text` starts with, and its size.
    fn longest(&self, text: &str) -> Option<(Word, usize)>;
}

impl Words for Names {
    fn longest(&self, text: &str) -> Option<(Word, usize)> {
        longest_of(self.all(), text).map(|(name, word)| (word, name.len()))
    }
}

/// The longest of `names` and the options that `text` starts with. Its own case breaks a tie.
fn longest_of<'a>(
    names: impl Iterator<Item = (&'a str, u32)>,
    text: &str,
) -> Option<(&'a str, Word)> {
    let words = names.map(|(name, buttons)| (name, Word::Buttons(buttons)));
    let fitting = words.chain(OPTIONS).filter(|(word, _)| {
        let start = text.get(..word.len());
        !word.is_empty() && start.is_some_and(|start| start.eq_ignore_ascii_case(word))
    });
    fitting.max_by_key(|(word, _)| (word.len(), text.starts_with(word)))
}

/// Any number of names, each of which becomes a button when a pattern first uses it.
pub(super) struct Candidates<'a> {
    pub known: &'a [String],
    /// In order, each with the size of the text from its first use on.
    pub used: RefCell<Vec<(usize, &'a str)>>,
}

impl Words for Candidates<'_> {
    fn longest(&self, text: &str) -> Option<(Word, usize)> {
        let (name, word) = longest_of(self.known.iter().map(|name| (name.as_str(), 0)), text)?;
        if word != Word::Buttons(0) {
            return Some((word, name.len()));
        }
        let mut used = self.used.borrow_mut();
        let index = used
            .iter()
            .position(|it| it.1 == name)
            .unwrap_or(used.len());
        if index == used.len() {
            used.push((text.len(), name));
        }
        Some((Word::Buttons(1 << (index % BUTTON_COUNT)), name.len()))
    }
}
