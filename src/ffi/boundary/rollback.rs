//! The bodies that `save`, `load` and `save_capture` share between objects.

use super::guard::{Outcome, done};
use super::pointers::{In, Out};
use super::status::FGV_LOAD_REPLAY;
use crate::capture::Save;
use crate::object::{Kind, Object};
use crate::snapshot::CHECKSUM_SIZE;
use crate::{Error, Load};
use libc::{c_void, size_t};

#[inline(always)]
pub(in crate::ffi) fn save(
    object: &Object<impl Kind>,
    bytes: Out<c_void>,
    capacity: size_t,
    size: Out<size_t>,
) -> Outcome {
    let draft = object.rule.draft();
    let needed = draft.size + CHECKSUM_SIZE;
    bytes.exactly(capacity, size, needed, |room| object.fill(&draft, room))
}

#[inline(always)]
pub(in crate::ffi) fn load(
    object: &mut Object<impl Kind>,
    bytes: In<c_void>,
    size: size_t,
    flags: u32,
) -> Outcome {
    let bytes = bytes.bytes(size, "bytes")?;
    done(object.load(bytes, why(flags)?))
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
    bytes: Out<c_void>,
    capacity: size_t,
    size: Out<size_t>,
) -> impl FnOnce(Save) -> Outcome {
    move |file| bytes.exactly(capacity, size, file.size, |room| file.fill(room))
}
