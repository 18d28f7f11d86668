//! What the game calls its actions and tags, for sentences and captures.

use crate::error::ensure;
use crate::{Action, Error, Result, memory};
use std::fmt::{self, Write};

/// The most bytes in the name of an action or a tag.
pub(crate) const MAX_LABEL_SIZE: usize = 255;

/// Names by number, in order.
#[derive(Debug, Default)]
pub(crate) struct NameList(Vec<(u8, String)>);

impl serde::Serialize for NameList {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.0.iter().map(|(id, name)| (id, name.as_str())))
    }
}

impl NameList {
    pub fn by_number(names: &[Option<&String>; 256]) -> Self {
        let numbered = (0..=u8::MAX).zip(names);
        Self(
            numbered
                .filter_map(|(id, name)| Some((id, (*name)?.clone())))
                .collect(),
        )
    }

    pub fn all(&self) -> &[(u8, String)] {
        &self.0
    }

    pub fn get(&self, id: u8) -> Option<&str> {
        let index = self.0.binary_search_by_key(&id, |named| named.0).ok()?;
        Some(&self.0[index].1)
    }

    pub fn try_clone(&self) -> Result<Self> {
        let mut copy = Self::default();
        self.0
            .iter()
            .try_for_each(|(id, name)| copy.set(*id, name.as_bytes()))?;
        Ok(copy)
    }

    pub fn find(&self, name: &str) -> Option<u8> {
        self.0
            .iter()
            .find(|named| named.1 == name)
            .map(|named| named.0)
    }

    /// An empty name takes the name away.
    pub fn set(&mut self, id: u8, bytes: &[u8]) -> Result<()> {
        let too_long = Error::Limit("name is longer than 255 bytes");
        ensure(bytes.len() <= MAX_LABEL_SIZE, too_long)?;
        let name = String::from_utf8(memory::copied(bytes)?)
            .map_err(|_| Error::Argument("name is not UTF-8"))?;
        let count = self.0.len() + 1;
        memory::make_room(&mut self.0, count)?;
        self.0.retain(|named| named.0 != id);
        if !name.is_empty() {
            let place = self.0.partition_point(|named| named.0 < id);
            self.0.insert(place, (id, name));
        }
        Ok(())
    }
}

#[derive(Debug, Default)]
pub(crate) struct Names {
    pub actions: NameList,
    pub tags: NameList,
}

impl Names {
    pub fn action(&self, action: Action) -> impl fmt::Display {
        Label("action", action.0, self.actions.get(action.0))
    }

    pub fn tag(&self, bit: u8) -> impl fmt::Display {
        Label("tag", bit, self.tags.get(bit))
    }
}

/// A name in quotes, or else what it is and its number.
struct Label<'a>(&'static str, u8, Option<&'a str>);

impl fmt::Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.2 {
            Some(name) => write!(f, "\"{}\"", printable(name)),
            None => write!(f, "{} {}", self.0, self.1),
        }
    }
}

/// `text` for a log or a terminal. Each character that would break the line, reorder it or control
/// the terminal is written as its code, such as `\u{1b}`.
pub fn printable(text: &str) -> impl fmt::Display {
    Printable(text)
}

struct Printable<'a>(&'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| {
            let moves_text = matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
            if letter.is_control() || moves_text {
                write!(f, "{}", letter.escape_unicode())
            } else {
                f.write_char(letter)
            }
        })
    }
}
