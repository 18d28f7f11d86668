//! The caller's pointers, as types that can be used without further `unsafe`.
//!
//! Each type is a transparent pointer that only C can make: it appears as a parameter of an export,
//! and so carries the header's promise that it is null or valid for the call.

use super::guard::{Fault, Outcome};
use super::status::{FGV_NONE, FGV_OK};
use crate::Error;
use libc::{c_char, c_void, size_t};
use std::mem::MaybeUninit;
use std::ptr::NonNull;

/// A `const T *` parameter.
#[repr(transparent)]
pub struct In<T, const MAY_BE_NULL: bool = false>(*const T);
pub type OptionalIn<T> = In<T, true>;

/// A `T *` parameter, whose memory may be uninitialised.
#[repr(transparent)]
pub struct Out<T, const MAY_BE_NULL: bool = false>(*mut T);
pub type OptionalOut<T> = Out<T, true>;

/// An [`Out`] that is known not to be null.
pub(in crate::ffi) struct RequiredOut<T>(NonNull<T>);

/// Checks what `slice::from_raw_parts` needs, and gives an empty array a usable address.
fn array<T>(start: *mut T, count: usize, name: &'static str) -> Result<NonNull<T>, Fault> {
    match NonNull::new(start) {
        Some(start) if start.is_aligned() && count <= isize::MAX as usize / size_of::<T>() => {
            Ok(start)
        }
        _ if count == 0 => Ok(NonNull::dangling()),
        Some(_) => Err(Fault::BadArray(name)),
        None => Err(Fault::Null(name)),
    }
}

/// Writes as many `items` as fit to the start of `room`, and returns their number.
pub(in crate::ffi) fn copy<T>(
    items: impl Iterator<Item: Into<T>>,
    room: &mut [MaybeUninit<T>],
) -> usize {
    let mut written = 0;
    for (place, item) in room.iter_mut().zip(items) {
        place.write(item.into());
        written += 1;
    }
    written
}

/// Writes `items` to the start of `room`, which they fit, and returns the rest of it.
#[inline(always)]
pub(in crate::ffi) fn copy_block<'a, T: Copy>(
    items: &[T],
    room: &'a mut [MaybeUninit<T>],
) -> &'a mut [MaybeUninit<T>] {
    let (places, rest) = room.split_at_mut(items.len());
    // SAFETY: both have the same length, and a shared slice never overlaps a unique one.
    unsafe {
        std::ptr::copy_nonoverlapping(items.as_ptr(), places.as_mut_ptr().cast(), items.len())
    };
    rest
}

#[inline(always)]
fn cleared(room: &mut [MaybeUninit<u8>]) -> &mut [u8] {
    room.fill(MaybeUninit::new(0));
    // SAFETY: every byte was initialised just above.
    unsafe { std::slice::from_raw_parts_mut(room.as_mut_ptr().cast(), room.len()) }
}

impl<T: bytemuck::Pod> OptionalIn<T> {
    /// The record, unless the pointer is null.
    pub(in crate::ffi) fn optional(&self) -> Option<T> {
        // SAFETY: a pointer that is not null holds a `T`, and any bytes are a valid `Pod`.
        (!self.0.is_null()).then(|| unsafe { self.0.read_unaligned() })
    }
}

impl<T: bytemuck::Pod> In<T> {
    pub(in crate::ffi) fn required(&self, name: &'static str) -> Result<T, Fault> {
        In(self.0).optional().ok_or(Fault::Null(name))
    }

    /// The array of `count` records, which is the count that the caller gave for it.
    pub(in crate::ffi) fn slice(&self, count: size_t, name: &'static str) -> Result<&[T], Fault> {
        let start = array(self.0.cast_mut(), count, name)?;
        // SAFETY: `array` checked the address and the length; the caller vouches for the memory.
        Ok(unsafe { std::slice::from_raw_parts(start.as_ptr(), count) })
    }
}

impl<T> In<T> {
    /// The same address as another type, for untyped bytes and for structs that state their size.
    pub(in crate::ffi) fn cast<U>(&self) -> In<U> {
        In(self.0.cast())
    }
}

impl In<c_void> {
    /// The `size` bytes, which is the size that the caller gave for them.
    pub(in crate::ffi) fn bytes(&self, size: size_t, name: &'static str) -> Result<&[u8], Fault> {
        let start = array(self.0.cast_mut().cast::<u8>(), size, name)?;
        // SAFETY: `array` checked the address and the length; the caller vouches for the memory.
        Ok(unsafe { std::slice::from_raw_parts(start.as_ptr(), size) })
    }
}

impl In<c_char> {
    /// The text before its terminator. One that is longer than `most` bytes is cut just after them,
    /// so that it is still too long and the rest is never read.
    pub(in crate::ffi) fn text(&self, most: usize, name: &'static str) -> Result<&[u8], Fault> {
        let start = NonNull::new(self.0.cast_mut()).ok_or(Fault::Null(name))?;
        // SAFETY: the caller vouches for the memory up to a terminator, where `strnlen` stops.
        Ok(unsafe {
            let size = libc::strnlen(start.as_ptr(), most + 1);
            std::slice::from_raw_parts(start.as_ptr().cast(), size)
        })
    }
}

impl<T, const MAY_BE_NULL: bool> Out<T, MAY_BE_NULL> {
    /// The same address as another type, for untyped bytes and for structs that state their size.
    pub(in crate::ffi) fn cast<U>(self) -> Out<U> {
        Out(self.0.cast())
    }
}

impl<T> OptionalOut<T> {
    /// Writes `value` if there is one and the caller wants it: `FGV_OK` or `FGV_NONE`.
    pub(in crate::ffi) fn offer(self, value: Option<impl Into<T>>) -> Outcome {
        let Some(value) = value else {
            return Ok(FGV_NONE);
        };
        NonNull::new(self.0).map_or(Ok(FGV_OK), |place| RequiredOut(place).set(value))
    }
}

impl<T> Out<T> {
    /// Checks the pointer now, so that a call can be refused before it changes anything.
    pub(in crate::ffi) fn required(self, name: &'static str) -> Result<RequiredOut<T>, Fault> {
        NonNull::new(self.0)
            .map(RequiredOut)
            .ok_or(Fault::Null(name))
    }

    /// The array of `capacity` records, which is the capacity that the caller gave for it.
    pub(in crate::ffi) fn slice(
        &mut self,
        capacity: size_t,
        name: &'static str,
    ) -> Result<&mut [MaybeUninit<T>], Fault> {
        let start = array(self.0, capacity, name)?;
        // SAFETY: `array` checked the address and the length; the caller vouches for the memory,
        // and `MaybeUninit` asks nothing of its contents.
        Ok(unsafe { std::slice::from_raw_parts_mut(start.as_ptr().cast(), capacity) })
    }

    /// Checks the array and `count` now, and returns a function that copies as many items as fit.
    pub(in crate::ffi) fn first<I: Iterator<Item: Into<T>>>(
        &mut self,
        capacity: size_t,
        count: Out<size_t>,
    ) -> Result<impl FnOnce(I) -> Outcome, Fault> {
        let room = self.slice(capacity, "out")?;
        let count = count.required("count")?;
        Ok(move |items: I| count.set(copy(items, room)))
    }
}

impl Out<c_void> {
    /// Lets `write` fill the caller's `bytes`, and reports the `size` that it used or needs.
    ///
    /// `write` first gets at most `usual` bytes, so that a large buffer costs nothing to clear. If
    /// it needs more, it must change nothing, and is then given as many as it needs.
    #[inline(always)]
    pub(in crate::ffi) fn bytes(
        self,
        capacity: size_t,
        size: Out<size_t>,
        usual: usize,
        mut write: impl FnMut(&mut [u8]) -> crate::Result<usize>,
    ) -> Outcome {
        let mut bytes = self.cast::<u8>();
        let (room, size) = (bytes.slice(capacity, "bytes")?, size.required("size")?);
        let mut given = capacity.min(usual);
        loop {
            match write(cleared(&mut room[..given])) {
                Ok(used) => return size.set(used),
                Err(Error::TooSmall { needed }) if given < needed && needed <= capacity => {
                    given = needed
                }
                Err(Error::TooSmall { needed }) => return size.fits(needed, capacity),
                Err(error) => return Err(error.into()),
            }
        }
    }

    /// Copies `source` if there is one. `FGV_NONE` writes nothing, though the pointers are checked
    /// all the same.
    pub(in crate::ffi) fn copy_of(
        self,
        capacity: size_t,
        size: Out<size_t>,
        source: Option<&[u8]>,
    ) -> Outcome {
        let mut bytes = self.cast::<u8>();
        let (room, size) = (bytes.slice(capacity, "bytes")?, size.required("size")?);
        let Some(source) = source else {
            return Ok(FGV_NONE);
        };
        size.fits(source.len(), capacity)?;
        copy(source.iter().copied(), room);
        Ok(FGV_OK)
    }

    /// Lets `fill` write exactly `needed` bytes. A buffer that is too small is left untouched.
    #[inline(always)]
    pub(in crate::ffi) fn exactly(
        self,
        capacity: size_t,
        size: Out<size_t>,
        needed: usize,
        fill: impl FnOnce(&mut [u8]),
    ) -> Outcome {
        let mut bytes = self.cast::<u8>();
        let room = bytes.slice(capacity, "bytes")?;
        size.required("size")?.fits(needed, capacity)?;
        fill(cleared(&mut room[..needed]));
        Ok(FGV_OK)
    }
}

impl<T> RequiredOut<T> {
    /// Writes `value`: `FGV_OK`.
    pub(in crate::ffi) fn set(self, value: impl Into<T>) -> Outcome {
        // SAFETY: the pointer is not null, so it has room for a `T`.
        unsafe { self.0.write_unaligned(value.into()) };
        Ok(FGV_OK)
    }

    /// Writes `value` if there is one: `FGV_OK` or `FGV_NONE`.
    pub(in crate::ffi) fn offer(self, value: Option<impl Into<T>>) -> Outcome {
        value.map_or(Ok(FGV_NONE), |value| self.set(value))
    }
}

impl RequiredOut<size_t> {
    /// Writes `needed`, and refuses if it is more than `capacity`.
    pub(in crate::ffi) fn fits(self, needed: usize, capacity: size_t) -> Outcome {
        self.set(needed)?;
        match capacity {
            _ if needed <= capacity => Ok(FGV_OK),
            0 => Err(Fault::SizeQuery),
            _ => Err(Error::TooSmall { needed }.into()),
        }
    }
}
