//! The bodies that `save`, `load` and `save_capture` share between objects.

use super::guard::{Outcome, done};
use super::pointers::{In, Out};
use super::status::FGV_LOAD_REPLAY;
use crate::capture::Captured;
use crate::snapshot::Snapshot;
use crate::{Error, Load};
use libc::{c_void, size_t};

#[inline(always)]
pub(in crate::ffi) fn save<const DRAFT: usize>(
    object: &impl Snapshot,
    bytes: Out<c_void>,
    capacity: size_t,
    size: Out<size_t>,
) -> Outcome {
    let mut draft = [0; DRAFT];
    let needed = object.measure(&mut draft);
    bytes.exactly(capacity, size, needed, |room| object.fill(&draft, room))
}

#[inline(always)]
pub(in crate::ffi) fn load(
    object: &mut impl Captured,
    bytes: In<c_void>,
    size: size_t,
    flags: u32,
) -> Outcome {
    let bytes = bytes.bytes(size, "bytes")?;
    done(object.load_and_capture(bytes, why(flags)?))
}

#[inline(always)]
pub(in crate::ffi) fn why(flags: u32) -> crate::Result<Load> {
    match flags {
        0 => Ok(Load::Restore),
        FGV_LOAD_REPLAY => Ok(Load::Replay),
        _ => Err(Error::Argument("flags has an unknown bit")),
    }
}

pub(in crate::ffi) fn save_capture(
    object: &impl Captured,
    bytes: Out<c_void>,
    capacity: size_t,
    size: Out<size_t>,
) -> Outcome {
    bytes.exactly(capacity, size, object.file_size()?, |room| {
        object.fill_file(room);
    })
}
