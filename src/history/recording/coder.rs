//! A binary arithmetic coder, which spends less than a bit on a decision that it expects.
//!
//! Both ends narrow the same interval, and shift out its top byte once that is settled.

/// Odds are out of `1 << ODDS_BITS`, and never 0 or all of that.
pub(super) const ODDS_BITS: u32 = 12;

/// Either end of the stream, so that one model serves both.
pub(super) trait Coder {
    /// Writes `answer`, or else reads one, and returns it. `odds` are those of a yes.
    fn decide(&mut self, odds: u32, answer: bool) -> bool;
}

struct Interval {
    low: u32,
    high: u32,
}

impl Interval {
    const ALL: Self = Self {
        low: 0,
        high: u32::MAX,
    };

    /// The highest number that means yes.
    fn split(&self, odds: u32) -> u32 {
        self.low + ((self.high - self.low) >> ODDS_BITS) * odds
    }

    fn narrow(&mut self, split: u32, answer: bool, mut settled: impl FnMut(u8)) {
        match answer {
            true => self.high = split,
            false => self.low = split + 1,
        }
        while (self.low ^ self.high) >> 24 == 0 {
            settled((self.low >> 24) as u8);
            (self.low, self.high) = (self.low << 8, self.high << 8 | 0xff);
        }
    }
}

pub(super) struct Encoder<F> {
    interval: Interval,
    write: F,
}

impl<F: FnMut(u8)> Encoder<F> {
    pub fn new(write: F) -> Self {
        let interval = Interval::ALL;
        Self { interval, write }
    }

    pub fn finish(self) {
        let last = self.interval.low.to_be_bytes();
        last.into_iter().for_each(self.write);
    }
}

impl<F: FnMut(u8)> Coder for Encoder<F> {
    fn decide(&mut self, odds: u32, answer: bool) -> bool {
        let split = self.interval.split(odds);
        self.interval.narrow(split, answer, &mut self.write);
        answer
    }
}

pub(super) struct Decoder<'a> {
    interval: Interval,
    /// The four bytes that the interval is about.
    number: u32,
    /// The bytes after them, unless more were needed than there are.
    pub rest: Option<&'a [u8]>,
}

impl<'a> Decoder<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let first = bytes.split_first_chunk();
        Self {
            interval: Interval::ALL,
            number: first.map_or(0, |(&number, _)| u32::from_be_bytes(number)),
            rest: first.map(|(_, rest)| rest),
        }
    }
}

impl Coder for Decoder<'_> {
    fn decide(&mut self, odds: u32, _: bool) -> bool {
        let split = self.interval.split(odds);
        let answer = self.number <= split;
        self.interval.narrow(split, answer, |_| {
            let next = self.rest.and_then(<[u8]>::split_first);
            self.number = self.number << 8 | next.map_or(0, |(&byte, _)| byte.into());
            self.rest = next.map(|(_, rest)| rest);
        });
        answer
    }
}
