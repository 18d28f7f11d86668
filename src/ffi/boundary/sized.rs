//! Results that start with `struct_size`. The caller passes their size, so that a program which was
//! built on another header gets an error and not a wrong answer.

use super::{FGV_NONE, Fault, Out, Outcome, Pod, size_t};
use crate::Error;
use crate::error::ensure;

pub(super) fn check_size(size: usize, expected: usize) -> crate::Result<()> {
    let cause = "size is not the size of the struct; build on this library's header";
    ensure(size == expected, Error::Argument(cause))
}

/// Writes `value` to `out`, with `size` as its first field.
pub(in crate::ffi) fn write<T: Pod>(out: Out<T>, size: size_t, mut value: T) -> Outcome {
    check_size(size, size_of::<T>())?;
    bytemuck::bytes_of_mut(&mut value)[..4].copy_from_slice(&(size as u32).to_ne_bytes());
    out.required("out")?.set(value)
}

/// Refuses what [`write`] would.
pub(in crate::ffi) fn check<T>(out: &mut Out<T>, size: size_t) -> Result<(), Fault> {
    check_size(size, size_of::<T>())?;
    out.slice(1, "out").map(drop)
}

/// [`write`] if there is a value. `FGV_NONE` leaves `out` alone, though it is checked all the same.
pub(in crate::ffi) fn offer<T: Pod>(mut out: Out<T>, size: size_t, value: Option<T>) -> Outcome {
    let Some(value) = value else {
        return check(&mut out, size).map(|()| FGV_NONE);
    };
    write(out, size, value)
}

/// A reserved field that is not zero shows a struct that was not initialised.
pub(in crate::ffi) fn reserved(fields: &[u32]) -> crate::Result<()> {
    let zero = fields.iter().all(|&field| field == 0);
    ensure(zero, Error::Argument("a reserved field is not zero"))
}
