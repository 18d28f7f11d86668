//! The datagram from a gate to a client. `src/packet/format.md` specifies it.

use super::GateConfig;
use crate::error::ensure;
use crate::packet::Envelope;
use crate::{Action, ActionKind, Error, Result};
use arrayvec::ArrayVec;
use postcard::ser_flavors::Size;
use serde::{Deserialize, Serialize};

/// An update is at most this much longer than its state.
pub(crate) const MAX_OVERHEAD: usize = 400;
/// No gate keeps a frame that is further from its next one.
const MAX_REACH: u32 = 1024;

/// The gate's settings that a client must keep to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Limits {
    pub max_late: u32,
    pub max_ahead: u32,
    pub max_inputs: u32,
    pub max_packet_size: u32,
}

impl From<&GateConfig> for Limits {
    fn from(config: &GateConfig) -> Self {
        Self {
            max_late: config.max_late,
            max_ahead: config.max_ahead,
            max_inputs: config.max_inputs,
            max_packet_size: config.max_packet_size,
        }
    }
}

/// The gate's running counts, which go on through a reset: the presses that ran on time, ran late,
/// expired and were refused, and then all the inputs that were refused.
pub(crate) type Totals = [u64; 5];

/// Whether a client has sent frames in the gate's run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Seat {
    #[default]
    Free,
    Taken,
    /// It is free, and packets come that are meant for this other run.
    Calling(u32),
}

/// All of an update but its run and its state. The order of the fields is part of the format.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Update<'a> {
    pub simulated: u32,
    /// How many frames after `simulated` the acknowledgement `received` is.
    pub received: i32,
    pub seat: Seat,
    pub frames_per_second: u32,
    /// Unless they are the defaults for that rate.
    pub limits: Option<Limits>,
    pub totals: Totals,
    /// How many presses in `totals` belong to frames that are not settled.
    pub unsettled: u64,
    /// The latest server frames before which packets came, newest first: how many frames before
    /// the gate's next each is, or 0 for none, and how far ahead of it their newest frame was.
    pub arrivals: [(u32, i32); 4],
    /// Two bits for each action from 0, the lowest first: 1 more than the kind that the gate
    /// insists on, or 0.
    pub kinds: &'a [u8],
}

impl<'a> Update<'a> {
    pub fn limits(&self) -> Limits {
        let usual = || Limits::from(&GateConfig::new(self.frames_per_second));
        self.limits.unwrap_or_else(usual)
    }

    pub fn write(&self, run: u32, state: &[u8], bytes: &mut [u8]) -> Result<usize> {
        let envelope = Envelope::Update(run);
        // Bytes that are too few are left untouched.
        if bytes.len() < state.len() + MAX_OVERHEAD {
            let size = postcard::serialize_with_flavor(self, Size::default());
            let needed = envelope.around(state.len()) + size.expect("counting cannot fail");
            ensure(needed <= bytes.len(), Error::TooSmall { needed })?;
        }
        let body = &mut bytes[envelope.start()..];
        let head = postcard::to_slice(self, body).expect("there is room").len();
        body[head..][..state.len()].copy_from_slice(state);
        let size = envelope.around(head + state.len());
        envelope.seal(&mut bytes[..size]);
        Ok(size)
    }

    /// The run of the update in `bytes`, the update, and its state, which is empty if it has none.
    pub fn read(bytes: &'a [u8]) -> Result<(u32, Self, &'a [u8])> {
        let (Envelope::Update(run), body) = Envelope::open(bytes)? else {
            return Err(Error::Malformed("datagram is a packet, and not an update"));
        };
        let impossible = Error::Malformed("update has a number that no gate writes");
        let (update, state) = postcard::take_from_bytes::<Self>(body).map_err(|_| impossible)?;
        let limits = update.limits();
        let is_possible = update.received.unsigned_abs() <= MAX_REACH + 1
            && limits.max_late.max(limits.max_ahead) <= MAX_REACH
            && limits.max_inputs >= 1
            && limits.max_packet_size >= 16
            && update.kinds.len() <= Insisted::SIZE;
        ensure(is_possible, impossible).map(|()| (run, update, state))
    }
}

/// The kinds that a gate insists on, as an update has them.
#[derive(Debug, Default)]
pub(crate) struct Insisted(pub ArrayVec<u8, { Insisted::SIZE }>);

impl Insisted {
    const SIZE: usize = Action::COUNT / 4;

    pub fn get(&self, action: Action) -> Option<ActionKind> {
        let code = self.0.get(action.index() / 4)? >> (action.0 % 4 * 2) & 3;
        u32::from(code).checked_sub(1)?.try_into().ok()
    }

    pub fn set(&mut self, action: Action, kind: ActionKind) {
        let (index, shift) = (action.index() / 4, action.0 % 4 * 2);
        self.0.extend((self.0.len()..=index).map(|_| 0));
        self.0[index] = self.0[index] & !(3 << shift) | (1 + kind as u8) << shift;
    }
}
