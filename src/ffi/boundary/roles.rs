//! What an export's integers mean. C sees only the integer, and `api.json` keeps the meaning.
//!
//! `cargo xtask header` refuses an unsigned parameter that has none of these types.

use super::fgv_status;

/// An action, from 0 to 255.
pub type ActionId = u32;
/// One tag, from 0 to 63.
pub type TagBit = u32;
pub type TagMask = u64;
/// Buttons and `FGV_KEY_*`, a bit each.
pub type ButtonMask = u32;
/// Bits that constants name.
pub type Flags = u32;
pub type FrameNumber = u32;
/// A count, an index or any other plain number.
pub type Count = u32;
/// A number that is only compared or passed back, such as a request's id or a checksum.
pub type Id = u64;
pub type Microseconds = i64;
/// A struct's field that holds 0 or 1.
pub type Flag = u32;

/// One of the constants of `Enum`.
pub type Code<Enum, Integer = u32> = <Integer as Holds<Enum>>::Itself;

/// An alias must use each of its parameters, and this lets [`Code`] do so.
pub trait Holds<Enum> {
    type Itself;
}

impl<Enum, Integer> Holds<Enum> for Integer {
    type Itself = Self;
}

/// The handle of an object that the call only reads.
pub type Const<Handle> = Handle;
/// A handle that may be null.
pub type OrNull<Handle> = Handle;
/// The status of a call that can give `FGV_NONE`.
pub type StatusOrNone = fgv_status;
