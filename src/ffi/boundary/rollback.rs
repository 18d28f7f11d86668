//! The bodies that `save` and `load` share between objects.

use super::guard::{Outcome, done};
use super::pointers::{In, Out};
use super::status::FGV_LOAD_REPLAY;
use crate::snapshot::{Reader, Snapshot};
use crate::{Error, Load};
use libc::{c_void, size_t};

pub(in crate::ffi) fn save(
    object: &impl Snapshot,
    bytes: Out<c_void>,
    capacity: size_t,
    size: Out<size_t>,
) -> Outcome {
    bytes.exactly(capacity, size, object.size(), |room| object.fill(room))
}

pub(in crate::ffi) fn load<T: Snapshot>(
    object: &mut T,
    bytes: In<c_void>,
    size: size_t,
    flags: u32,
) -> Outcome {
    let bytes = bytes.bytes(size, "bytes")?;
    let why = match flags {
        0 => Load::Restore,
        FGV_LOAD_REPLAY => Load::Replay,
        _ => return Err(Error::Argument("flags has an unknown bit").into()),
    };
    done(object.read(Reader::open::<T>(bytes)?, why))
}
