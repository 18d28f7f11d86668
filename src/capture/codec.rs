//! Calls as bytes. A game makes much the same calls on every tick, so most are copies.
//!
//! A call's *step* is its time less that of the call before. Both sides remember the latest calls
//! with their steps, and expect the next to equal the one that is *distance* calls back.

use super::entry::Entry;
use super::{Call, mix};
use crate::error::{DAMAGED, ensure};
use crate::snapshot::{Sink, Writer};
use crate::watch::Record;
use crate::{Result, Time};
use serde::{Deserialize, Serialize, Serializer};
use std::hash::Hasher;

const MEMORY: usize = 32;
/// The most copies in one token, so that the cost of reading a file follows its size.
pub(super) const LONGEST_RUN: u8 = 31;
/// What one more copy adds to the byte of a run.
pub(super) const ONE_COPY: u8 = 1 << 2;

// The two low bits of a token's head.
const RUN: u128 = 0;
const DISTANCE: u128 = 1;
const RETIMED: u128 = 2;
const NEW: u128 = 3;

/// A call that is too rare to be worth a copy. The order of the variants is part of the format.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Setup<'a> {
    /// The end of a block's settings.
    Start,
    Load {
        is_replay: bool,
        snapshot: &'a [u8],
    },
    Configure {
        settings: &'a [u8],
    },
    Define {
        action: u8,
        settings: &'a [u8],
    },
    DefineQueue {
        queue: u8,
        settings: &'a [u8],
    },
    SetControls {
        settings: &'a [u8],
    },
    Bind {
        action: u8,
        source: &'a [u8],
    },
    Unbind {
        action: u8,
    },
    /// All the queues, actions, controls and patterns at once, as the setups that list them.
    Replace {
        setups: &'a [u8],
    },
    /// The last rules of an action that a `Replace` took away.
    Removed {
        action: u8,
        settings: &'a [u8],
    },
    /// One span of a move, with the actions that it leads into.
    AddCancels {
        from: u8,
        span: &'a [u8],
    },
    RemoveCancels {
        from: u8,
    },
    /// From here on, the object's clock plus `offset` is the time on its playtest's timeline.
    Align {
        offset: Time,
    },
}

#[derive(Clone, Copy)]
pub(crate) enum Item<'a, C> {
    Call(C, Time),
    Setup(Setup<'a>),
    Record(Record),
}

/// A float that compares and is stored by its bits.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Deserialize)]
pub(crate) struct Float(u32);

impl From<f32> for Float {
    fn from(number: f32) -> Self {
        Self(number.to_bits())
    }
}

impl From<Float> for f32 {
    fn from(number: Float) -> Self {
        Self::from_bits(number.0)
    }
}

impl Serialize for Float {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if out.is_human_readable() {
            out.serialize_f32((*self).into())
        } else {
            out.serialize_u32(self.0)
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Token<C> {
    /// The expected call.
    Copy,
    /// A new distance, and the call there.
    Distance(u8),
    /// The expected call, with this much added to its step.
    Retimed(Time),
    New(C, Time),
}

impl<C: Call> Token<C> {
    pub fn write(self, out: &mut Writer<impl Sink>) {
        let zigzag = |number: Time| u128::from(crate::zigzag::fold(number));
        match self {
            Self::Copy => out.put(1 << 2 | RUN),
            Self::Distance(distance) => out.put(u128::from(distance) << 2 | DISTANCE),
            Self::Retimed(change) => out.put(zigzag(change) << 2 | RETIMED),
            Self::New(call, step) => out.put((zigzag(step) << 2 | NEW, call)),
        }
    }
}

impl<'a> Setup<'a> {
    /// What the `setups` of a `Replace` hold.
    pub fn list(mut bytes: &'a [u8]) -> impl Iterator<Item = Result<Self>> {
        std::iter::from_fn(move || {
            let rest = Some(std::mem::take(&mut bytes)).filter(|rest| !rest.is_empty())?;
            let Ok((setup, rest)) = postcard::take_from_bytes(rest) else {
                return Some(Err(DAMAGED));
            };
            bytes = rest;
            Some(Ok(setup))
        })
    }

    pub fn write(self, out: &mut Writer<impl Sink>) {
        out.put((DISTANCE, self));
    }
}

/// What both sides remember.
#[derive(Clone, Debug)]
struct Memory<C> {
    time: Time,
    distance: usize,
    next: usize,
    latest: [Option<(C, Time)>; MEMORY],
}

impl<C: Call> Memory<C> {
    fn new() -> Self {
        Self {
            time: 0,
            distance: 1,
            next: 0,
            latest: [None; MEMORY],
        }
    }

    fn place(&self, distance: usize) -> usize {
        self.next.wrapping_sub(distance) % MEMORY
    }

    fn expected(&self) -> &Option<(C, Time)> {
        &self.latest[self.place(self.distance)]
    }

    fn remember(&mut self, call: C, step: Time) {
        self.latest[self.place(0)] = Some((call, step));
        self.next = self.next.wrapping_add(1);
        self.time = self.time.wrapping_add(step);
    }
}

/// Makes a short hash of a call, with which a search skips the calls that differ.
struct Key(u64);

impl Hasher for Key {
    fn write(&mut self, bytes: &[u8]) {
        for part in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..part.len()].copy_from_slice(part);
            self.0 = mix(self.0, u64::from_le_bytes(word));
        }
    }

    fn finish(&self) -> u64 {
        self.0 >> 56
    }
}

/// The time, the distance, and one remembered call with its key.
#[derive(Debug)]
pub(crate) struct Undo<C>(Time, usize, Option<(C, Time)>, u8);

#[derive(Debug)]
pub(crate) struct Encoder<C> {
    memory: Memory<C>,
    /// In the places of the calls that they are of.
    keys: [u8; MEMORY],
}

impl<C: Call> Encoder<C> {
    pub fn new() -> Self {
        Self {
            memory: Memory::new(),
            keys: [0; MEMORY],
        }
    }

    pub fn write_record(&self, record: Record, out: &mut Writer<impl Sink>) {
        out.put((RUN, Entry::new(record, self.memory.time)));
    }

    /// What the next call will overwrite.
    pub fn undo(&self) -> Undo<C> {
        let (memory, place) = (&self.memory, self.memory.place(0));
        Undo(
            memory.time,
            memory.distance,
            memory.latest[place],
            self.keys[place],
        )
    }

    /// Forgets the latest call, given what it overwrote.
    pub fn take_back(&mut self, undo: Undo<C>) {
        let memory = &mut self.memory;
        memory.next = memory.next.wrapping_sub(1);
        let place = memory.place(0);
        Undo(
            memory.time,
            memory.distance,
            memory.latest[place],
            self.keys[place],
        ) = undo;
    }

    /// A call without a time takes that of the call before.
    #[inline(always)]
    pub fn encode(&mut self, call: C, time: Option<Time>) -> Token<C> {
        let memory = &mut self.memory;
        let step = time.map_or(0, |time| time.wrapping_sub(memory.time));
        match memory.expected() {
            Some(expected) if expected.1 == step && call == expected.0 => {
                self.keys[memory.place(0)] = self.keys[memory.place(memory.distance)];
                memory.remember(call, step);
                Token::Copy
            }
            _ => self.search(call, step),
        }
    }

    #[inline(never)]
    fn search(&mut self, call: C, step: Time) -> Token<C> {
        let mut key = Key(step as u64);
        call.hash(&mut key);
        let (key, memory) = (key.finish() as u8, &mut self.memory);
        let is_same = |distance: &usize| {
            let place = memory.place(*distance);
            self.keys[place] == key && memory.latest[place] == Some((call, step))
        };
        let token = if let Some(expected) = memory.expected().filter(|it| it.0 == call) {
            Token::Retimed(step.wrapping_sub(expected.1))
        } else if let Some(distance) = (1..MEMORY + 1).find(is_same) {
            memory.distance = distance;
            Token::Distance(distance as u8)
        } else {
            memory.distance = 1;
            Token::New(call, step)
        };
        self.keys[memory.place(0)] = key;
        memory.remember(call, step);
        token
    }
}

#[derive(Clone)]
pub(crate) struct Decoder<'a, C> {
    bytes: &'a [u8],
    memory: Memory<C>,
    /// The copies that are left of a run.
    copies: u8,
}

impl<'a, C: Call> Decoder<'a, C> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self {
            bytes,
            memory: Memory::new(),
            copies: 0,
        }
    }

    fn take<T: Deserialize<'a>>(&mut self) -> Result<T> {
        let (value, rest) = postcard::take_from_bytes(self.bytes).map_err(|_| DAMAGED)?;
        self.bytes = rest;
        Ok(value)
    }

    fn give(&mut self, call: C, step: Time) -> Result<Option<Item<'a, C>>> {
        self.memory.remember(call, step);
        Ok(Some(Item::Call(call, self.memory.time)))
    }

    fn copy(&mut self, change: Time) -> Result<Option<Item<'a, C>>> {
        let (call, step) = self.memory.expected().ok_or(DAMAGED)?;
        self.give(call, step.wrapping_add(change))
    }

    /// The next item, or `None` at the end.
    pub fn item(&mut self) -> Result<Option<Item<'a, C>>> {
        if self.copies > 0 {
            self.copies -= 1;
            return self.copy(0);
        } else if self.bytes.is_empty() {
            return Ok(None);
        }
        let head: u128 = self.take()?;
        let number = u64::try_from(head >> 2).map_err(|_| DAMAGED)?;
        let signed = (number >> 1) as Time ^ -((number & 1) as Time);
        match head & 3 {
            RUN if number == 0 => {
                let record = self.take::<Entry>()?.record(self.memory.time)?;
                Ok(Some(Item::Record(record)))
            }
            RUN => {
                ensure(number <= LONGEST_RUN.into(), DAMAGED)?;
                self.copies = number as u8 - 1;
                self.copy(0)
            }
            DISTANCE if number == 0 => Ok(Some(Item::Setup(self.take()?))),
            DISTANCE => {
                ensure(number <= MEMORY as u64, DAMAGED)?;
                self.memory.distance = number as usize;
                self.copy(0)
            }
            RETIMED => self.copy(signed),
            _ => {
                let call = self.take()?;
                self.memory.distance = 1;
                self.give(call, signed)
            }
        }
    }
}
