//! A node's whole state as bytes. `docs/formats.md` specifies them.

use super::clock::Pace;
use super::gates::Facts;
use super::pad::Pad;
use super::{ForgiveDriver, MAX_WAITING, Part, with_object};
use crate::convert::bytes;
use crate::refusal::{Refusal, Result};
use forgive::{Action, Error, Load, Payload, Time};
use godot::prelude::*;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

const VERSION: u8 = 2;

/// A payload, unless it is the default.
type Aim = Option<(u64, f32, [f32; 3])>;

fn pack(payload: Payload) -> Aim {
    let fields = (payload.target, payload.value, payload.direction);
    (payload != Payload::default()).then_some(fields)
}

fn unpack(aim: Aim) -> Payload {
    let (target, value, direction) = aim.unwrap_or_default();
    Payload {
        target,
        value,
        direction,
    }
}

/// The order of the fields and the variants is part of the format.
#[derive(Serialize, Deserialize)]
struct Saved<'a> {
    now: Time,
    carry: f64,
    thaw_at: Time,
    is_stopped: bool,
    waiting: Vec<(u8, Option<Aim>)>,
    held: Vec<String>,
    part: SavedPart,
    snapshot: &'a [u8],
}

/// What follows the fields of version 1.
type More = (Pace, Facts);

#[derive(Serialize, Deserialize)]
enum SavedPart {
    Jump(Option<bool>, Option<i32>, [bool; 2]),
    Intents(Aim, Pad),
}

fn checksum(body: &[u8]) -> [u8; 4] {
    (xxh3_64(body) as u32).to_le_bytes()
}

#[godot_api(secondary)]
impl ForgiveDriver {
    #[func]
    fn _save(&mut self) -> PackedByteArray {
        let result = self.save();
        self.complaints.answer(result)
    }

    /// Says whether it took the place of input that was waiting.
    #[func]
    fn _load(&mut self, bytes: PackedByteArray) -> bool {
        let had_input = !self.waiting.is_empty()
            || matches!(&self.part, Part::Intents(part) if part.pad.has_unfed_press());
        let result = self.load(bytes.as_slice()).map(|()| had_input);
        let result = result.map_err(|refusal| refusal.about("state"));
        self.complaints.answer(result)
    }
}

impl ForgiveDriver {
    fn save(&mut self) -> Result<PackedByteArray> {
        let snapshot = with_object!(self.part, |object| {
            bytes(object.core.max_save_size(), |bytes| object.core.save(bytes))?
        });
        let waiting = self.waiting.iter();
        let saved = Saved {
            now: self.clock.now,
            carry: self.clock.carry,
            thaw_at: self.clock.thaw_at,
            is_stopped: self.clock.is_stopped,
            waiting: waiting
                .map(|event| (event.0.0, event.1.map(pack)))
                .collect(),
            held: self.held.clone(),
            part: match &self.part {
                Part::Jump(part) => {
                    let contacts = &part.contacts;
                    SavedPart::Jump(contacts.grounded, contacts.wall_side, contacts.is_told)
                }
                Part::Intents(part) => SavedPart::Intents(pack(part.aim), part.pad),
            },
            snapshot: snapshot.as_slice(),
        };
        let more: More = match &self.part {
            Part::Jump(part) => (self.clock.pace, part.contacts.facts.clone()),
            Part::Intents(_) => (self.clock.pace, Facts::default()),
        };
        let mut bytes = postcard::to_extend(&(saved, more), vec![VERSION])
            .map_err(|error| Refusal::argument(error.to_string()))?;
        bytes.extend(checksum(&bytes));
        Ok(bytes.into())
    }

    fn load(&mut self, bytes: &[u8]) -> Result {
        let damaged = Error::Malformed("the bytes are damaged, or are not a node's state");
        let (body, sum) = bytes.split_last_chunk().ok_or(damaged)?;
        let (&version, fields) = body.split_first().ok_or(damaged)?;
        if *sum != checksum(body) {
            return Err(damaged.into());
        } else if version > VERSION {
            return Err(Error::Malformed("a later release of the addon saved it").into());
        }
        let (saved, rest) = postcard::take_from_bytes::<Saved>(fields).map_err(|_| damaged)?;
        let more = (version > 1).then(|| postcard::from_bytes::<More>(rest));
        let (pace, facts) = more.transpose().map_err(|_| damaged)?.unwrap_or_default();
        if saved.waiting.len() > MAX_WAITING || !saved.carry.is_finite() {
            return Err(damaged.into());
        }
        match (&mut self.part, saved.part) {
            (Part::Jump(part), SavedPart::Jump(grounded, wall_side, is_told)) => {
                let (core, contacts) = (&mut part.object.bind_mut().core, &mut part.contacts);
                core.load(saved.snapshot, Load::Replay)?;
                (contacts.grounded, contacts.wall_side) = (grounded, wall_side);
                (contacts.is_told, contacts.facts) = (is_told, facts);
                contacts.facts.is_blocked |= version == 1 && core.state().blocked;
            }
            (Part::Intents(part), SavedPart::Intents(aim, mut pad)) => {
                let core = &mut part.object.bind_mut().core;
                core.load(saved.snapshot, Load::Replay)?;
                pad.is_on = part.pad.is_on;
                (part.aim, part.pad, part.frame) = (unpack(aim), pad, None);
            }
            _ => return Err(Error::Malformed("another kind of node saved it").into()),
        }
        let clock = &mut self.clock;
        (clock.now, clock.carry, clock.pace) = (saved.now, saved.carry, pace);
        (clock.thaw_at, clock.is_stopped) = (saved.thaw_at, saved.is_stopped);
        let waiting = saved.waiting.into_iter();
        self.waiting = waiting
            .map(|(action, aim)| (Action(action), aim.map(unpack)))
            .collect();
        self.held = saved.held;
        Ok(())
    }
}
