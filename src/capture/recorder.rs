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
#[inline]
pub(crate) fn mix(hash: u64, number: u64) -> u64 {
    (hash.rotate_left(23) ^ number)
        .wrapping_add(1)
        .wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

#[derive(Debug)]
pub(super) struct Recorder<C> {
    answers: u64,
    /// How many more copies the ring's last byte can count. 0 unless that byte is a run.
    run_room: u8,
    /// The size at which the open block ends.
    block_limit: usize,
    /// A replay has a ring of no bytes, as it needs only the answers.
    pub ring: Ring,
    encoder: Encoder<C>,
}

/// An object's recorder, if it has one. Without one it costs the object a pointer and a length.
#[derive(Debug)]
pub(crate) struct Tape<C>(Box<[Recorder<C>]>);

impl<C> Default for Tape<C> {
    fn default() -> Self {
        Self(Box::default())
    }
}

impl<C: Call> Tape<C> {
    fn new(ring: Ring) -> Result<Self> {
        let mut recorders = memory::reserved(1)?;
        recorders.push(Recorder {
            answers: 0,
            run_room: 0,
            block_limit: 0,
            ring,
            encoder: Encoder::new(),
        });
        Ok(Self(recorders.into()))
    }

    /// One that only hashes the answers.
    pub fn listening() -> Result<Self> {
        Self::new(Ring::default())
    }

    #[inline(always)]
    pub fn is_on(&self) -> bool {
        !self.0.is_empty()
    }

    pub(super) fn recorder(&self) -> Option<&Recorder<C>> {
        self.0.first()
    }

    /// The hash of a block that ends now: the answers so far, and then the state of `object`.
    pub fn seal(&self, object: &impl Captured) -> u64 {
        let answers = self.recorder().map_or(0, |recorder| recorder.answers);
        mix(answers, object.write_to(Hasher::default()))
    }
}

impl<C: Call> Recorder<C> {
    fn needs_block(&self) -> bool {
        !(1..self.block_limit).contains(&self.ring.open_size()) && self.ring.capacity() > 0
    }
}

pub(super) fn start<T: Captured>(object: &mut T, capacity: usize) -> Result<()> {
    if capacity == 0 {
        *object.tape_mut() = Tape::default();
        return Ok(());
    }
    let too_large = Error::Limit("capacity is above 64 MiB");
    ensure(capacity <= MAX_CAPACITY, too_large)?;
    let mut head_size = PREFIX_SIZE + object.size();
    object
        .list_settings(&mut |setup| head_size += write_to(Size::default(), |out| setup.write(out)));
    let cause = "capacity is below twice what the settings and the state take";
    ensure(capacity / 2 >= head_size, Error::Argument(cause))?;
    *object.tape_mut() = Tape::new(Ring::new(capacity)?)?;
    begin_block(object);
    Ok(())
}

#[inline(never)]
pub(super) fn record_call<T: Captured>(
    object: &mut T,
    call: T::Call,
    time: Option<Time>,
    answer: u64,
) {
    record_in_place(object, call, time, answer);
}

#[inline(always)]
pub(super) fn record_in_place<T: Captured>(
    object: &mut T,
    call: T::Call,
    time: Option<Time>,
    answer: u64,
) {
    let recorder = &mut object.tape_mut().0[0];
    recorder.answers = mix(recorder.answers, answer);
    match recorder.encoder.encode(call, time) {
        Token::Copy if recorder.run_room > 0 => {
            recorder.run_room -= 1;
            recorder.ring.add_to_last(ONE_COPY);
        }
        token => record_token(object, token),
    }
}

#[inline(never)]
fn record_token<T: Captured>(object: &mut T, token: Token<T::Call>) {
    let recorder = &mut object.tape_mut().0[0];
    write_to(&mut recorder.ring, |out| token.write(out));
    recorder.run_room = match token {
        Token::Copy => LONGEST_RUN - 1,
        _ => 0,
    };
    if recorder.needs_block() {
        begin_block(object);
    }
}

#[inline(never)]
pub(super) fn record_setup<T: Captured>(object: &mut T, setup: Setup) {
    let recorder = &mut object.tape_mut().0[0];
    write_to(&mut recorder.ring, |out| setup.write(out));
    recorder.run_room = 0;
    if recorder.needs_block() {
        begin_block(object);
    }
}

#[cold]
fn begin_block<T: Captured>(object: &mut T) {
    let mut tape = std::mem::take(object.tape_mut());
    let answers = tape.seal(object);
    let recorder = &mut tape.0[0];
    let ring = &mut recorder.ring;
    ring.next_block(answers);
    write_to(&mut *ring, |out| out.put(object.write_to(Size::default())));
    object.write_to(&mut *ring);
    let mut write = |setup: Setup| write_to(&mut *ring, |out| setup.write(out));
    object.list_settings(&mut write);
    write(Setup::Start);

    // An eviction then frees about an eighth of the ring, and the heads take a small share of it.
    let (head, capacity) = (ring.open_size(), ring.capacity());
    let body = (8 * head).max(4096).min(capacity / 8);
    recorder.block_limit = head + body.max(head.min(capacity / 4));
    (recorder.answers, recorder.run_room) = (0, 0);
    recorder.encoder = Encoder::new();
    *object.tape_mut() = tape;
}
