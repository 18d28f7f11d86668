//! Writes an object's calls into its ring, and begins a block when the last is long enough.

use super::codec::{Encoder, LONGEST_RUN, ONE_COPY, Token};
use super::ring::{PREFIX_SIZE, Ring};
use super::{Call, Captured, Setup};
use crate::error::ensure;
use crate::snapshot::{Hasher, write_to};
use crate::{Error, Result, Time, memory};
use postcard::ser_flavors::Size;

pub(super) const MAX_CAPACITY: usize = 64 << 20;

/// Adds `number` to a hash of answers. It is part of the format.
pub(crate) fn mix(hash: u64, number: u64) -> u64 {
    (hash.rotate_left(23) ^ number)
        .wrapping_add(1)
        .wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

#[derive(Debug)]
pub(super) struct Running<C> {
    answers: u64,
    /// How many more copies the ring's last byte can count. 0 unless that byte is a run.
    run_room: u8,
    /// The size at which the open block ends.
    block_limit: usize,
    /// A replay has a ring of no bytes, as it needs only the answers.
    pub ring: Ring,
    encoder: Encoder<C>,
}

/// An object's capture, if one is running.
#[derive(Debug)]
pub(crate) struct Recorder<C>(Option<Box<[Running<C>; 1]>>);

impl<C> Default for Recorder<C> {
    fn default() -> Self {
        Self(None)
    }
}

impl<C: Call> Recorder<C> {
    fn new(ring: Ring) -> Result<Self> {
        let running = Running {
            answers: 0,
            run_room: 0,
            block_limit: 0,
            ring,
            encoder: Encoder::new(),
        };
        Ok(Self(Some(memory::boxed(running)?)))
    }

    /// One that only hashes the answers.
    pub fn listening() -> Result<Self> {
        Self::new(Ring::default())
    }

    pub fn is_on(&self) -> bool {
        self.0.is_some()
    }

    pub(super) fn running(&self) -> Option<&Running<C>> {
        self.0.as_deref().map(|[running]| running)
    }

    /// The hash of a block that ends now.
    pub fn seal(&self, rule: &impl Captured) -> u64 {
        self.running().map_or(0, |running| running.seal(rule))
    }

    pub fn start(&mut self, rule: &impl Captured, capacity: usize) -> Result<()> {
        if capacity == 0 {
            self.0 = None;
            return Ok(());
        }
        let too_large = Error::Limit("capacity is above 64 MiB");
        ensure(capacity <= MAX_CAPACITY, too_large)?;
        let mut head_size = PREFIX_SIZE + rule.size();
        rule.list_settings(&mut |setup| {
            head_size += write_to(Size::default(), |out| setup.write(out))
        });
        let cause = "capacity is below twice what the settings and the state take";
        ensure(capacity / 2 >= head_size, Error::Argument(cause))?;
        *self = Self::new(Ring::new(capacity)?)?;
        if let Some([running]) = self.0.as_deref_mut() {
            running.begin_block(rule);
        }
        Ok(())
    }

    /// Keeps a call that `rule` has just answered. `time` is its `now` or its stamp.
    #[inline(always)]
    pub fn record_call(&mut self, rule: &impl Captured, call: C, time: Option<Time>, answer: u64) {
        let Some([running]) = self.0.as_deref_mut() else {
            return;
        };
        running.answers = mix(running.answers, answer);
        match running.encoder.encode(call, time) {
            Token::Copy if running.run_room > 0 => {
                running.run_room -= 1;
                running.ring.add_to_last(ONE_COPY);
            }
            token => running.write_token(rule, token),
        }
    }

    #[inline(never)]
    pub fn record_setup(&mut self, rule: &impl Captured, setup: Setup) {
        if let Some([running]) = self.0.as_deref_mut() {
            write_to(&mut running.ring, |out| setup.write(out));
            running.wrote(rule, 0);
        }
    }
}

impl<C: Call> Running<C> {
    /// The answers so far, and then the state of `rule`.
    fn seal(&self, rule: &impl Captured) -> u64 {
        mix(self.answers, rule.write_to(Hasher::default()))
    }

    #[inline(never)]
    fn write_token(&mut self, rule: &impl Captured, token: Token<C>) {
        write_to(&mut self.ring, |out| token.write(out));
        let is_run = matches!(token, Token::Copy);
        self.wrote(rule, if is_run { LONGEST_RUN - 1 } else { 0 });
    }

    fn wrote(&mut self, rule: &impl Captured, run_room: u8) {
        self.run_room = run_room;
        if !(1..self.block_limit).contains(&self.ring.open_size()) && self.ring.capacity() > 0 {
            self.begin_block(rule);
        }
    }

    fn begin_block(&mut self, rule: &impl Captured) {
        let (answers, ring) = (self.seal(rule), &mut self.ring);
        ring.next_block(answers);
        write_to(&mut *ring, |out| out.put(rule.write_to(Size::default())));
        rule.write_to(&mut *ring);
        let mut write = |setup: Setup| write_to(&mut *ring, |out| setup.write(out));
        rule.list_settings(&mut write);
        write(Setup::Start);

        // An eviction then frees about an eighth of the ring, and the heads take a small share of it.
        let (head, capacity) = (ring.open_size(), ring.capacity());
        let body = (8 * head).max(4096).min(capacity / 8);
        self.block_limit = head + body.max(head.min(capacity / 4));
        (self.answers, self.run_room) = (0, 0);
        self.encoder = Encoder::new();
    }
}
