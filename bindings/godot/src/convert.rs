//! Between Godot's types and the core's.

use crate::refusal::{Refusal, Result};
use forgive::{Frame, Time};
use godot::classes::Engine;
use godot::prelude::*;

/// The rate that `new()` takes, within what every object allows.
pub fn physics_rate() -> u32 {
    Engine::singleton()
        .get_physics_ticks_per_second()
        .clamp(1, 1000) as u32
}

/// A setting, which a script sees as `G`.
pub trait Setting<G>: Sized {
    fn to_script(self) -> G;
    fn from_script(value: G) -> Result<Self>;
}

impl<T> Setting<T> for T {
    fn to_script(self) -> T {
        self
    }

    fn from_script(value: T) -> Result<T> {
        Ok(value)
    }
}

impl Setting<i64> for u32 {
    fn to_script(self) -> i64 {
        self.into()
    }

    fn from_script(value: i64) -> Result<Self> {
        narrow(value)
    }
}

/// Scripts have only 64-bit integers.
pub fn narrow<T: TryFrom<i64>>(value: i64) -> Result<T> {
    T::try_from(value).map_err(|_| Refusal::argument(format!("{value} is out of range")))
}

/// The core's enum for one of the constants of `Forgive`.
pub fn code<T: TryFrom<u32, Error = forgive::Error>>(value: i64) -> Result<T> {
    Ok(narrow::<u32>(value)?.try_into()?)
}

/// What a plain call of the core returns, which a script sees as `G`.
pub trait Plain<G> {
    fn answer(self) -> Result<G>;
}

macro_rules! plain {
    ($($core:ty => $script:ty: $convert:expr;)*) => {$(
        impl Plain<$script> for $core {
            fn answer(self) -> Result<$script> {
                Ok($convert(self))
            }
        }

        impl Plain<$script> for forgive::Result<$core> {
            fn answer(self) -> Result<$script> {
                self?.answer()
            }
        }
    )*};
}

plain! {
    () => (): std::convert::identity;
    bool => bool: bool::from;
    u32 => i64: i64::from;
    u64 => i64: u64::cast_signed;
    usize => i64: |size| size as i64;
    Option<Time> => Variant: or_null;
}

/// Only the low 32 bits count, so a script's frame counter need not wrap.
pub fn to_frame(number: i64) -> Frame {
    Frame(number as u32)
}

pub fn vector(value: &Variant) -> Result<[f32; 3]> {
    match value.get_type() {
        VariantType::VECTOR3 => Ok(value.to::<Vector3>().to_array()),
        VariantType::VECTOR2 => {
            let Vector2 { x, y } = value.to();
            Ok([x, y, 0.0])
        }
        _ => Err(wrong_type("a Vector2 or a Vector3", value)),
    }
}

/// The range of a stick that the core's defaults suit.
pub const FULL_STICK: i32 = 127;

/// From Godot's stick, in which down is positive.
pub fn to_stick(stick: Vector2) -> Result<[i32; 2]> {
    let axis = |value: f32| forgive::value_from_float(value.clamp(-1.0, 1.0), FULL_STICK as f32);
    Ok([axis(stick.x)?, axis(-stick.y)?])
}

pub fn flat([x, y, _]: [f32; 3]) -> Vector2 {
    Vector2 { x, y }
}

pub fn wrong_type(expected: &str, value: &Variant) -> Refusal {
    Refusal::argument(format!("expected {expected}, got {:?}", value.get_type()))
}

pub fn name(value: &Variant) -> Result<StringName> {
    let name = value.try_to_relaxed();
    name.map_err(|_| wrong_type("a name", value))
}

/// The bytes of a rules file.
pub fn file(text: &Variant) -> Result<Vec<u8>> {
    // The crate turns any variant into a packed array without a look at its type.
    match text.get_type() {
        VariantType::PACKED_BYTE_ARRAY => Ok(text.to::<PackedByteArray>().to_vec()),
        VariantType::STRING => Ok(text.to::<String>().into_bytes()),
        _ => Err(wrong_type("a String or a PackedByteArray", text)),
    }
}

pub fn seconds(time: Time, units_per_second: Time) -> f64 {
    time as f64 / units_per_second as f64
}

pub fn or_null(time: Option<Time>) -> Variant {
    time.map_or_else(Variant::nil, Variant::from)
}

/// What `write` puts into at most `capacity` bytes.
pub fn bytes(
    capacity: usize,
    write: impl FnOnce(&mut [u8]) -> forgive::Result<usize>,
) -> Result<PackedByteArray> {
    let mut buffer = vec![0; capacity];
    let size = write(&mut buffer)?;
    Ok(buffer[..size].into())
}
