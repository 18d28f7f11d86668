//! The fields that packets are made of, most significant bit first.
//!
//! Fields are a few bits each, so these work a word at a time and check once, at the end.
//! `bitstream-io`, which works by the byte, made a packet several times as slow. What is not
//! inlined works on a copy, so that a reader or a writer can stay in registers.

use super::Flaw;
use super::codes::{CHANGES, PEEK, code};
use super::order;
use crate::zigzag;

/// Keeps the bytes that fit and counts them all, so that a refusal can say how many are needed.
#[derive(Default)]
pub(super) struct Writer<'a> {
    bytes: &'a mut [u8],
    size: usize,
    /// Its low `count` bits have been written, and are not yet counted in `size`.
    word: u64,
    count: u32,
}

impl<'a> Writer<'a> {
    pub fn new(bytes: &'a mut [u8]) -> Self {
        Self {
            bytes,
            size: 0,
            word: 0,
            count: 0,
        }
    }

    /// Writes `value` in `count` bits, at most 56.
    #[inline(always)]
    pub fn bits(&mut self, count: u32, value: u64) {
        if self.count + count >= 64 {
            self.flush();
        }
        self.word = self.word << count | value;
        self.count += count;
    }

    #[inline(always)]
    fn flush(&mut self) {
        #[cold]
        fn store_what_fits(bytes: &mut [u8], start: usize, word: [u8; 8]) {
            let rest = bytes.iter_mut().skip(start);
            rest.zip(word).for_each(|(place, byte)| *place = byte);
        }
        let word = (self.word << 1 << (63 - self.count)).to_be_bytes();
        match self.bytes.get_mut(self.size..self.size + 8) {
            Some(place) => place.copy_from_slice(&word),
            None => store_what_fits(self.bytes, self.size, word),
        }
        self.size += self.count as usize / 8;
        self.count %= 8;
    }

    #[cold]
    #[inline(never)]
    pub fn with_zeros(mut self, count: u32) -> Self {
        (0..count / 32).for_each(|_| self.bits(32, 0));
        self.bits(count % 32, 0);
        self
    }

    #[inline(always)]
    pub fn number(&mut self, order: u32, number: u32) {
        let (code, mut length) = code(order, number);
        if length > 56 {
            self.bits(16, 0);
            length -= 16;
        }
        self.bits(length, code);
    }

    #[inline(always)]
    pub fn signed(&mut self, order: u32, number: i32) {
        self.number(order, zigzag::fold(number.into()) as u32);
    }

    /// Writes `value` in `count` bits, and then a change that is not in the table.
    #[cold]
    #[inline(never)]
    pub fn with_far_change(mut self, count: u32, value: u64, change: i32) -> Self {
        self.bits(count, value);
        self.signed(order::CHANGE, change);
        self
    }

    /// How many bits have been written.
    #[inline(always)]
    pub fn position(&self) -> u32 {
        (self.size as u32).wrapping_mul(8).wrapping_add(self.count)
    }

    /// Pads to a whole byte, and returns the size, which may be more than was kept.
    #[inline(always)]
    pub fn finish(mut self) -> usize {
        self.flush();
        self.size + usize::from(self.count > 0)
    }
}

/// Reads zeros past the end, which [`Reader::finish`] then refuses.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    source: &'a Source<'a>,
    /// How many bytes have been read or are in `word`.
    loaded: u32,
    /// The next `left` bits, from the top. Each bit below them is the packet's own or 0.
    word: u64,
    left: u32,
}

pub(super) struct Source<'a> {
    bytes: &'a [u8],
    /// The last 8 bytes, or all if there are fewer, as a number.
    last: u64,
}

impl<'a> Source<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let last = match bytes.last_chunk() {
            Some(&last) => u64::from_be_bytes(last),
            None => bytes
                .iter()
                .fold(0, |all, &byte| all << 8 | u64::from(byte)),
        };
        Self { bytes, last }
    }

    #[inline(always)]
    fn word_at(&self, start: u32) -> u64 {
        let start = start as usize;
        match self
            .bytes
            .get(start..start + 8)
            .and_then(<[u8]>::first_chunk)
        {
            Some(&word) => u64::from_be_bytes(word),
            None => self
                .last
                .unbounded_shl(8 * (start + 8 - self.bytes.len()) as u32),
        }
    }
}

impl<'a> Reader<'a> {
    /// A reader from the bit at `position` on, which has reserved 49 bits.
    #[inline(always)]
    pub fn at(source: &'a Source, position: u32) -> Self {
        Self {
            source,
            loaded: position / 8 + 7,
            word: source.word_at(position / 8) << (position % 8),
            left: 56 - position % 8,
        }
    }

    /// Copies the bits up to the position `end`.
    #[inline(always)]
    pub fn copy_to(self, out: &mut Writer, end: u32) {
        let mut position = 8 * self.loaded - self.left;
        while position < end {
            let count = (end - position).min(56);
            out.bits(count, Self::at(self.source, position).word >> (64 - count));
            position += count;
        }
    }

    /// Sees that the word has `count` bits, at most 56.
    #[inline(always)]
    pub fn reserve(&mut self, count: u32) {
        if self.left < count {
            self.word |= self.source.word_at(self.loaded) >> self.left;
            self.loaded += (self.left ^ 63) / 8;
            self.left |= 56;
        }
    }

    /// Reads `count` bits that were reserved, from 1 to 32.
    #[inline(always)]
    pub fn bits(&mut self, count: u32) -> u32 {
        let value = (self.word >> (64 - count)) as u32;
        self.word <<= count;
        self.left -= count;
        value
    }

    /// Reads a bit that was reserved.
    #[inline(always)]
    pub fn flag(&mut self) -> bool {
        self.bits(1) == 1
    }

    /// Reads `count` bits that were reserved, if all are 1.
    #[inline(always)]
    pub fn skip_ones(&mut self, count: u32) -> bool {
        self.word >> (64 - count) == (1 << count) - 1 && self.bits(count) != 0
    }

    #[inline(always)]
    pub fn number(&mut self, order: u32) -> Result<u32, Flaw> {
        let count = 2 * (self.word | 1).leading_zeros() + 1 + order;
        // Up to order 2, a code that fits the word has at most 32 bits after its zeros.
        if count <= self.left && (order <= 2 || count <= 32) {
            return Ok(self.bits(count) - (1 << order));
        }
        self.any_number(order)
    }

    #[inline(always)]
    fn any_number(&mut self, order: u32) -> Result<u32, Flaw> {
        let mut copy = *self;
        let number = copy.long_number(order);
        (self.loaded, self.word, self.left) = (copy.loaded, copy.word, copy.left);
        number.ok_or(Flaw::Number)
    }

    #[cold]
    #[inline(never)]
    fn long_number(&mut self, order: u32) -> Option<u32> {
        self.reserve(56);
        let zeros = self.word.leading_zeros();
        let tail = Some(zeros + order).filter(|&tail| tail <= 32)?;
        self.word <<= zeros;
        self.left -= zeros;
        self.reserve(56);
        let code = self.word >> (63 - tail);
        self.word <<= tail + 1;
        self.left -= tail + 1;
        u32::try_from(code - (1 << order)).ok()
    }

    #[inline(always)]
    pub fn signed(&mut self, order: u32) -> Result<i32, Flaw> {
        self.number(order).map(zigzag::unfold)
    }

    /// The same as `signed` at the order of changes.
    #[inline(always)]
    pub fn change(&mut self) -> Result<i32, Flaw> {
        let (change, length) = CHANGES[(self.word >> (64 - PEEK)) as usize];
        let Some(left) = self.left.checked_sub(length.into()) else {
            return self.any_number(order::CHANGE).map(zigzag::unfold);
        };
        self.word <<= length;
        self.left = left;
        Ok(change.into())
    }

    /// Checks that all that was read lay within the bytes, and that only zeros are left of the last
    /// one.
    #[inline(always)]
    pub fn finish(self) -> Result<(), Flaw> {
        let used = (self.loaded - self.left / 8) as usize;
        match used.cmp(&self.source.bytes.len()) {
            std::cmp::Ordering::Greater => Err(Flaw::CutShort),
            std::cmp::Ordering::Equal if self.word == 0 => Ok(()),
            _ => Err(Flaw::TooLong),
        }
    }
}
