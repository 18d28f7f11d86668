//! Declares the calls that a game makes as it plays, so that each is captured and can be replayed.
//!
//! ```text
//! calls! {
//!     impl Door for DoorRule;
//!
//!     /// Locks the door.
//!     SetLocked: pub fn set_locked(&mut self, locked: bool; now: Time) -> Result<()> {
//!         self.advance(now)?.locked = locked;
//!         Ok(())
//!     }
//! }
//! ```
//!
//! Each entry is a method, with a semicolon before its time. It also becomes a variant of the enum
//! `Call`, which a capture keeps if the method succeeds. The order of the entries and of their
//! parameters is part of the format, so a new entry goes at the end.

use super::{Kind, Object};
use crate::capture::{Float, mix};
use crate::{
    Action, CoyoteResult, Direction, Intent, JumpResult, Payload, Reason, Result, Tags, Time,
};
use serde::{Deserialize, Serialize};

/// A rule whose object has a table of calls.
pub(crate) trait Calls: Sized {
    type Call: crate::capture::Call;

    /// Returns the hash of the answer.
    fn replay(object: &mut Object<Self>, call: Self::Call, time: Time) -> Result<u64>
    where
        Self: Kind;
}

macro_rules! calls {
    (impl $object:ident for $rule:ident; $(
        $(#[$attribute:meta])*
        $variant:ident: $visibility:vis fn $name:ident(
            &mut $this:ident $($(, $argument:ident: $type:ty)+)? $(; $time:ident: Time)?
        ) $(-> $answer:ty)? $body:block
    )*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Hash, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub(crate) enum Call {
            $($variant $({ $($argument: <$type as Argument>::Kept),+ })?,)*
        }

        impl $object {$(
            $(#[$attribute])*
            $visibility fn $name(
                &mut $this $($(, $argument: $type)+)? $(, $time: Time)?
            ) $(-> $answer)? {
                let answer $(: $answer)? = $body;
                if $this.recorder.is_on()
                    && let Some(telemetry) = $this.watcher.get_mut()
                    && let Ok(hash) = answer.hash()
                {
                    let call = Call::$variant $({ $($argument: $argument.keep()),+ })?;
                    let time = None $(.or(Some($time)))?;
                    $this.recorder.record_call(&$this.rule, &mut telemetry.log, call, time, hash);
                }
                answer
            }
        )*}

        impl Calls for $rule {
            type Call = Call;

            fn replay(object: &mut $object, call: Call, time: Time) -> Result<u64> {
                match call {$(
                    Call::$variant $({ $($argument),+ })? => {
                        $(let $time = time;)?
                        object.$name($($(Argument::restore($argument)?,)+)? $($time)?).hash()
                    }
                )*}
            }
        }
    };
}
pub(super) use calls;

/// The type of a call's parameter.
pub(crate) trait Argument: Sized {
    /// How a capture holds it.
    type Kept;

    fn keep(self) -> Self::Kept;
    fn restore(kept: Self::Kept) -> Result<Self>;
}

macro_rules! arguments {
    ($($type:ty as $kept:ty: $keep:expr, $restore:expr;)*) => {$(
        impl Argument for $type {
            type Kept = $kept;

            fn keep(self) -> $kept {
                ($keep as fn(Self) -> $kept)(self)
            }

            fn restore(kept: $kept) -> Result<Self> {
                ($restore as fn($kept) -> Result<Self>)(kept)
            }
        }
    )*};
    ($($type:ty),*) => {
        arguments!($($type as $type: |it| it, Ok;)*);
    };
}
arguments!(
    bool,
    i32,
    u32,
    i64,
    u64,
    Option<u8>,
    Option<(u8, Time, u64)>
);
arguments! {
    Action as u8: |action| action.0, |id| Ok(Action(id));
    Tags as u64: |tags| tags.0, |bits| Ok(Tags(bits));
    Reason as u8: |reason| reason as u8, |code| u32::from(code).try_into();
    [f32; 3] as [Float; 3]: |parts| parts.map(Float::from), |parts| Ok(parts.map(f32::from));
    Payload as Carried: Carried::from, |kept| Ok(kept.into());
    Option<Payload> as Carried: |it| it.unwrap_or_default().into(), |kept| Ok(Some(kept.into()));
}

/// A [`Payload`], by its bits.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub(crate) struct Carried {
    target: u64,
    value: Float,
    direction: [Float; 3],
}

impl From<Payload> for Carried {
    fn from(payload: Payload) -> Self {
        Self {
            target: payload.target,
            value: payload.value.into(),
            direction: payload.direction.map(Float::from),
        }
    }
}

impl From<Carried> for Payload {
    fn from(payload: Carried) -> Self {
        Self {
            target: payload.target,
            value: payload.value.into(),
            direction: payload.direction.map(f32::from),
        }
    }
}

/// What a call returns. A capture keeps its hash, which is part of the format.
pub(super) trait Answer {
    /// The call's error, if it was refused.
    fn hash(&self) -> Result<u64>;
}

impl<T: Answer> Answer for Result<T> {
    fn hash(&self) -> Result<u64> {
        self.as_ref().map_err(|&error| error)?.hash()
    }
}

impl<T: Answer> Answer for Option<T> {
    fn hash(&self) -> Result<u64> {
        self.as_ref().map_or(Ok(0), T::hash)
    }
}

impl Answer for () {
    fn hash(&self) -> Result<u64> {
        Ok(0)
    }
}

impl Answer for bool {
    fn hash(&self) -> Result<u64> {
        Ok((*self).into())
    }
}

/// A hash that the call has made itself.
impl Answer for u64 {
    fn hash(&self) -> Result<u64> {
        Ok(*self)
    }
}

impl Answer for Direction {
    fn hash(&self) -> Result<u64> {
        Ok(self.numpad().into())
    }
}

impl Answer for JumpResult {
    fn hash(&self) -> Result<u64> {
        let [x, y, z] = self.platform_velocity.map(bits);
        let (source, waited, late_by) =
            (self.source as u64, self.waited as u64, self.late_by as u64);
        let numbers = [
            source,
            waited,
            late_by,
            self.held.into(),
            x,
            y,
            z,
            self.wall_side as u64,
        ];
        Ok(numbers.into_iter().fold(0, mix))
    }
}

impl Answer for CoyoteResult {
    fn hash(&self) -> Result<u64> {
        let [x, y, z] = self.platform_velocity.map(bits);
        let numbers = [self.late_by as u64, self.grounded.into(), x, y, z];
        Ok(numbers.into_iter().fold(0, mix))
    }
}

impl Answer for Intent {
    fn hash(&self) -> Result<u64> {
        Ok(mix_intent(0, *self))
    }
}

pub(super) fn mix_intent(hash: u64, intent: Intent) -> u64 {
    let Intent { id, payload, .. } = intent;
    let (stamp, expiry) = (intent.requested_at as u64, intent.expires_at as u64);
    let head = [
        id,
        intent.action.0.into(),
        stamp,
        expiry,
        payload.target,
        bits(payload.value),
    ];
    let numbers = head.into_iter().chain(payload.direction.map(bits));
    numbers.chain([intent.held.into()]).fold(hash, mix)
}

fn bits(number: f32) -> u64 {
    number.to_bits().into()
}
