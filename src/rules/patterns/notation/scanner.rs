//! Takes a pattern's tokens from its text.

use super::mistakes::*;
use super::names::{Word, Words};
use super::units::{Unit, Units};
use crate::error::Mistake;
use crate::rules::patterns::Direction;
use crate::rules::patterns::controls::{BUTTON_COUNT, Directions};
use crate::{Result, Time};

/// It always stands at a token or at the end, never at a space. A copy of it can look ahead.
#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    rest: &'a str,
    size: usize,
    names: &'a dyn Words,
    units: Units,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, names: &'a dyn Words, units: Units) -> Self {
        let mut scanner = Self {
            rest: text,
            size: text.len(),
            names,
            units,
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
        self.size - self.rest.len()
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

    /// A digit, or several in round brackets.
    pub fn directions(&mut self) -> Result<Option<Directions>> {
        if !self.take("(") {
            return Ok(self.digit().map(|only| Directions::from_iter([only])));
        }
        let directions: Directions = std::iter::from_fn(|| self.digit()).collect();
        if directions.0 == 0 {
            return self.refuse(OPEN_CHOICE);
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
        match (self.names.longest(self.rest), self.next_byte()) {
            (Some((Word::Buttons(buttons), size)), _) => {
                self.skip(size);
                Ok(buttons)
            }
            (None, b'a'..=b'z' | b'A'..=b'Z' | b'_') => self.refuse(UNKNOWN_NAME),
            _ => self.refuse(missing),
        }
    }
}
