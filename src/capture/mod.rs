//! Captures: the latest calls on one object, kept so that they can be made again without the game.
//!
//! - A *call* is one that a game makes as it plays. Each object has an enum of them. A *setup* is
//!   a rarer call, which changes settings or loads a snapshot.
//! - A *block* is the object's state and settings, the calls and setups that followed, and a hash
//!   of their *answers*. So each block can be replayed and checked alone.
//! - The *ring* holds the latest blocks in a fixed number of bytes, and the *recorder* fills it.
//!
//! `docs/formats.md` specifies the bytes. Only calls that succeed are captured, as a refused call
//! changes nothing.

mod codec;
mod file;
mod recorder;
mod ring;
mod settings;

pub(crate) use codec::{Decoder, Encoder, Float, Item, Setup};
pub(crate) use file::{Block, File, MAGIC, MAX_FILE_SIZE};
pub(crate) use recorder::{Tape, mix};
pub(crate) use settings::{Packed, Unpacker, unpack};

use crate::snapshot::{Reader, Snapshot};
use crate::telemetry::Names;
use crate::timing::Clock;
use crate::{Error, Load, Result, Time};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::hash::Hash;

pub(crate) const DAMAGED: Error = Error::Malformed("capture holds what no object could have kept");

/// An object's enum of calls, without their times.
pub(crate) trait Call: Copy + PartialEq + Hash + Serialize + DeserializeOwned {
    /// The same as `==`. An object can make it quicker for the call that every tick makes.
    #[inline(always)]
    fn is(&self, other: &Self) -> bool {
        self == other
    }
}

/// Takes the records that [`dump`](crate::dump) finds.
pub trait Dump {
    /// `what` names the record, such as `call` or `input`. `time` is its time or its frame, if it
    /// has one.
    fn record(&mut self, what: &str, time: Option<Time>, fields: &impl Serialize);
}

/// Lists the clock's part of a snapshot.
pub(crate) fn dump_clock(clock: &Clock, out: &mut impl Dump) {
    if let Some(freeze) = clock.latest_freeze() {
        out.record("freeze", None, &freeze);
    }
}

/// An object whose calls can be captured, and made again.
pub(crate) trait Captured: Snapshot + Sized {
    type Call: Call;

    fn tape(&self) -> &Tape<Self::Call>;
    fn tape_mut(&mut self) -> &mut Tape<Self::Call>;
    /// The setups that give a [`blank`](Self::blank) object these settings.
    fn list_settings(&self, each: &mut dyn FnMut(Setup));
    fn names(&self) -> &Names {
        Names::NONE
    }

    /// An object to replay on.
    fn blank() -> Result<Self>;
    fn replay_call(&mut self, call: Self::Call, time: Time) -> Result<()>;
    /// Any setup but a load.
    fn replay_setting(&mut self, setup: Setup) -> Result<()>;

    /// Lists what a snapshot holds, whatever settings it was saved with.
    fn dump_state(input: Reader, out: &mut impl Dump) -> Result<()>;

    fn replay(&mut self, item: Item<Self::Call>) -> Result<()> {
        match item {
            Item::Call(call, time) => self.replay_call(call, time),
            // Whoever replays sorts out the timelines, so the telemetry need not.
            Item::Setup(Setup::Load { snapshot, .. }) => {
                self.read(Reader::unsealed::<Self>(snapshot)?, Load::Restore)
            }
            Item::Setup(setup) => self.replay_setting(setup),
        }
    }

    /// Keeps a call that has succeeded, if a capture runs. `time` is its `now` or its stamp.
    #[inline(always)]
    fn capture(&mut self, call: Self::Call, time: impl Into<Option<Time>>) {
        self.capture_answer(|| (call, 0), time);
    }

    /// The same for a call that has an answer. `call` gives the call and a hash of the answer.
    #[inline(always)]
    fn capture_answer(
        &mut self,
        call: impl FnOnce() -> (Self::Call, u64),
        time: impl Into<Option<Time>>,
    ) {
        if self.tape().is_on() {
            let (call, answer) = call();
            recorder::record_call(self, call, time.into(), answer);
        }
    }

    /// The same in less time and more code, for the one call that is a whole tick.
    #[inline(always)]
    fn capture_tick(&mut self, call: impl FnOnce() -> (Self::Call, u64), now: Time) {
        if self.tape().is_on() {
            let (call, answer) = call();
            recorder::record_in_place(self, call, Some(now), answer);
        }
    }

    #[inline]
    fn capture_setup(&mut self, setup: Setup) {
        if self.tape().is_on() {
            recorder::record_setup(self, setup);
        }
    }

    #[inline(always)]
    fn load_and_capture(&mut self, bytes: &[u8], why: Load) -> Result<()> {
        self.load_opened(Reader::open::<Self>(bytes)?, Reader::unseal(bytes), why)
    }

    /// The same for an `input` that is open already, and whose bytes are `snapshot` without a
    /// checksum.
    #[inline(always)]
    fn load_opened(&mut self, input: Reader, snapshot: &[u8], why: Load) -> Result<()> {
        self.read(input, why)?;
        let is_replay = why == Load::Replay;
        self.capture_setup(Setup::Load {
            is_replay,
            snapshot,
        });
        Ok(())
    }

    fn start(&mut self, capacity: usize) -> Result<()> {
        recorder::start(self, capacity)
    }

    fn file_size(&self) -> Result<usize> {
        file::size(self)
    }

    /// Saves to exactly [`Self::file_size`] bytes.
    fn fill_file(&self, bytes: &mut [u8]) {
        file::fill(self, bytes);
    }
}

/// The public methods of a [`Captured`] object, as inherent methods so that users import nothing.
macro_rules! capture_methods {
    () => {
        /// Returns to the state that [`save`](Self::save) wrote, clock included.
        pub fn load(&mut self, bytes: &[u8], why: $crate::Load) -> $crate::Result<()> {
            self.load_and_capture(bytes, why)
        }

        /// Keeps the latest calls from now on, in `capacity` bytes that it takes now. That is at
        /// most 64 MiB, and at least twice what the settings and the state take. It drops what was
        /// kept before, and a `capacity` of 0 stops.
        pub fn start_capture(&mut self, capacity: usize) -> $crate::Result<()> {
            self.start(capacity)
        }

        /// The bytes of a whole `.fgvc` file, for [`Capture`](crate::Capture) and the `forgive`
        /// command. Capturing goes on.
        pub fn save_capture(&self) -> $crate::Result<Vec<u8>> {
            let mut bytes = $crate::memory::filled(self.file_size()?, || 0)?;
            self.fill_file(&mut bytes);
            Ok(bytes.into())
        }
    };
}
pub(crate) use capture_methods;
