//! Takes a pattern's tokens from its text.

use super::mistakes::*;
use super::names::{Word, Words};
use super::units::{Unit, Units};
use crate::error::Mistake;
use crate::rules::patterns::Direction;
use crate::rules::patterns::controls::{BUTTON_COUNT, Directions};
use crate::{Result, Time};

const MOTION_WORDS: &str =
    "u d f b n uf ub df db ff bb dd qcf qcb hcf hcb dp rdp up down left right forward back";

/// It always stands at a token or at the end, never at a space. A copy of it can look ahead.
#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    rest: &'a str,
    all: &'a str,
    names: &'a dyn Words,
    units: Units,
    /// The names before this offset are known to be a sequence.
    pub sequence_end: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, names: &'a dyn Words, units: Units) -> Self {
        let mut scanner = Self {
            rest: text,
            all: text,
            names,
            units,
            sequence_end: 0,
        };
        scanner.skip(0);
        scanner
    }

    fn skip(&mut self, size: usize) {
        // Pasted text often has a byte order mark or a zero-width space, which nobody can see.
        let is_space = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}');
        self.rest = self.rest[size..].trim_start_matches(is_space);
    }

    pub fn offset(&self) -> usize {
        self.all.len() - self.rest.len()
    }

    pub fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn refuse<T>(&self, mistake: &'static Mistake) -> Result<T> {
        mistake.at(self.offset())
    }

    fn next_byte(&self) -> u8 {
        self.rest.bytes().next().unwrap_or(0)
    }

    /// Takes `symbols` if they are next, in any case and with any spaces between them.
    pub fn take(&mut self, symbols: &str) -> bool {
        let mut ahead = *self;
        for symbol in symbols.bytes() {
            if !ahead.next_byte().eq_ignore_ascii_case(&symbol) {
                return false;
            }
            ahead.skip(1);
        }
        *self = ahead;
        true
    }

    pub fn expect(&mut self, symbol: &str, mistake: &'static Mistake) -> Result<()> {
        if self.take(symbol) {
            Ok(())
        } else {
            self.refuse(mistake)
        }
    }

    pub fn digit(&mut self) -> Option<Direction> {
        let digit @ b'1'..=b'9' = self.next_byte() else {
            return None;
        };
        self.skip(1);
        Some(Direction::from_numpad(digit - b'0'))
    }

    /// Whether it stands at a digit in round brackets between two others, as in `41(2)36`.
    pub fn is_at_skippable(&self) -> bool {
        let around = &self.all.as_bytes()[self.offset().saturating_sub(1)..];
        !self.units.is_old
            && matches!(
                around,
                [b'1'..=b'9', b'(', b'1'..=b'9', b')', b'1'..=b'9', ..]
            )
    }

    /// Takes a name that follows the token before it with no space between.
    pub fn adjacent_name(&mut self) -> Option<u32> {
        let before = self.all[..self.offset()].bytes().next_back();
        let is_adjacent = before.is_some_and(|it| it.is_ascii_alphanumeric() || it == b'_');
        let is_name = is_adjacent && !self.units.is_old && { *self }.option().is_none();
        let (Word::Buttons(buttons), size) = self.names.longest(self.rest).filter(|_| is_name)?
        else {
            return None;
        };
        self.skip(size);
        Some(buttons)
    }

    /// A digit, or several in round brackets.
    pub fn directions(&mut self) -> Result<Option<Directions>> {
        if !self.take("(") {
            return Ok(self.digit().map(|only| Directions::from_iter([only])));
        }
        let directions: Directions = std::iter::from_fn(|| self.digit()).collect();
        if directions.0 == 0 {
            let is_remark = self.next_byte().is_ascii_alphabetic();
            return self.refuse(if is_remark { REMARK } else { OPEN_CHOICE });
        }
        self.expect(")", OPEN_CHOICE).map(|()| Some(directions))
    }

    /// One that is too large for the type stays too large for every use.
    pub fn number(&mut self) -> Result<u64> {
        let size = self.rest.bytes().take_while(u8::is_ascii_digit).count();
        if size == 0 {
            return self.refuse(NO_NUMBER);
        }
        let number = self.rest[..size].parse().unwrap_or(u64::MAX);
        self.skip(size);
        Ok(number)
    }

    /// A number and its unit, in the clock's units.
    pub fn duration(&mut self) -> Result<Time> {
        let start = *self;
        let digits =
            |text: &'a str| text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        let (whole, rest) = digits(self.rest);
        let (fraction, rest) = rest.strip_prefix('.').map_or(("", rest), digits);
        self.skip(self.rest.len() - rest.len());
        if whole.is_empty() && fraction.is_empty() {
            return start.refuse(NO_TIME);
        } else if matches!(rest.as_bytes(), [b',', b'0'..=b'9', ..]) {
            return self.refuse(DECIMAL_COMMA);
        }
        // The option "strict" begins as a unit does.
        let is_strict = { *self }.take("strict");
        let mut units = Unit::ALL.into_iter();
        let unit = units.find(|unit| !is_strict && self.take(unit.symbol()));
        match self.units.convert(whole, fraction, unit) {
            Some(time) => Ok(time),
            None if self.next_byte().is_ascii_alphabetic() && { *self }.option().is_none() => {
                self.refuse(UNKNOWN_UNIT)
            }
            None => start.refuse(NO_UNIT),
        }
    }

    /// A duration that a pattern can hold. Only some times `may_be_zero`.
    pub fn time(&mut self, may_be_zero: bool) -> Result<Time> {
        let offset = self.offset();
        match i32::try_from(self.duration()?) {
            Ok(0) if !may_be_zero => ZERO_TIME.at(offset),
            Ok(time) => Ok(time.into()),
            Err(_) => HUGE_TIME.at(offset),
        }
    }

    /// The time after a colon, if there is one.
    pub fn own_time(&mut self) -> Result<Option<Time>> {
        self.take(":").then(|| self.time(false)).transpose()
    }

    pub fn option(&mut self) -> Option<Word> {
        // A button may be named "rank".
        if self.take("rank=") {
            return Some(Word::Rank);
        }
        let word = self.names.longest(self.rest);
        let (option, size) = word.filter(|found| !matches!(found.0, Word::Buttons(_)))?;
        self.skip(size);
        Some(option)
    }

    /// The buttons of a name, or the one after a `#`. `missing` is the mistake if neither is next.
    pub fn buttons(&mut self, missing: &'static Mistake) -> Result<u32> {
        let offset = self.offset();
        if self.take("#") {
            let bit = self.number()?;
            return if bit < BUTTON_COUNT as u64 {
                Ok(1 << bit)
            } else {
                UNKNOWN_BIT.at(offset)
            };
        }
        let after = self
            .rest
            .trim_start_matches(|it: char| it.is_ascii_alphabetic());
        let word = &self.rest[..self.rest.len() - after.len()];
        let is_one_of = |words: &str| words.split(' ').any(|it| it.eq_ignore_ascii_case(word));
        // Some move lists have small letters for directions, and capitals for buttons.
        let may_be_direction = matches!(word, "u" | "d" | "f" | "b")
            && after.trim_start().starts_with(['+', ',', '/'])
            && after.contains(|it: char| it.is_ascii_uppercase());
        let mistake = match (self.names.longest(self.rest), self.rest.chars().next()) {
            _ if !word.is_empty() && after.starts_with('.') => STANCE,
            (Some(_), _) if may_be_direction && !self.units.is_old => DIRECTION_OR_BUTTON,
            (Some((Word::Buttons(buttons), size)), _) => {
                self.skip(size);
                return Ok(buttons);
            }
            (None, _) if is_one_of("j cr st cl air") => STANCE,
            (None, _) if is_one_of("xx") || self.rest.starts_with("->") => FOLLOW_UP,
            (None, _) if is_one_of("or") => EITHER,
            (None, _) if is_one_of(MOTION_WORDS) => MOTION_WORD,
            (None, Some('a'..='z' | 'A'..='Z' | '_')) => UNKNOWN_NAME,
            (_, Some('~' | '>')) => FOLLOW_UP,
            (_, Some('/')) => EITHER,
            (_, Some('\u{2190}'..='\u{21ff}' | '\u{27a1}' | '\u{2b05}'..='\u{2b0d}')) => ARROW,
            _ => missing,
        };
        self.refuse(mistake)
    }
}
