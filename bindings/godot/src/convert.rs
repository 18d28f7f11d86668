//! Between Godot's types and the core's.

use crate::refusal::{Refusal, Result};
use forgive::{Frame, Time};
use godot::prelude::*;

/// The rate that `new()` assumes: Godot's default physics rate.
pub const TICKS_PER_SECOND: Time = 60;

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
