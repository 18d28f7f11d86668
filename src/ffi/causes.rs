//! Causes: why a press is waiting, or was lost.
//!
//! The `explain` calls give these, in an `fgv_why` that has the fields `by`, `tags` and
//! `other_action`. The causes that mention tags, queues or actions are those of an intent buffer.
//! A press that met several obstacles has the most specific one as its cause.

use super::boundary::*;
use crate::{Action, Cause, Tags, Why};
use std::fmt::{self, Write};
use std::mem::MaybeUninit;

/// An explanation. Each field after `cause` is 0 unless it applies.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct fgv_why {
    /// Set by the call.
    pub struct_size: u32,
    /// An `FGV_CAUSE_*`.
    pub cause: Code<Cause>,
    /// The tags at fault.
    pub tags: TagMask,
    /// By how much the timing missed. Of a lost press, it is how much longer a window had to be,
    /// or 0 if no window within `near_miss_range` is known to save it. That is the coyote window
    /// for `FGV_CAUSE_LATE_FOR_GROUND`, the wall's for `FGV_CAUSE_LATE_FOR_WALL`, and otherwise the
    /// buffer window.
    pub by: fgv_time,
    /// The step of a pattern that it is about, from 1.
    pub step: u32,
    /// The action that got in the way.
    pub other_action: ActionId,
    /// The action that it is about, for the causes of moves and cooldowns.
    pub action: ActionId,
    pub reserved: u32,
}

/// Writes `why` if there is one: `FGV_OK` or `FGV_NONE`.
pub(super) fn offer(out: Out<fgv_why>, size: size_t, why: Option<Why>) -> Outcome {
    let record = why.map(|why| fgv_why {
        struct_size: 0,
        cause: why.cause as u32,
        tags: why.tags.0,
        by: why.by,
        step: why.step,
        other_action: why.other_action.map_or(0, |action| action.0.into()),
        action: why.action.map_or(0, |action| action.0.into()),
        reserved: 0,
    });
    sized::offer(out, size, record)
}

/// [`offer`] for a cause that `take` uses up. It takes none if `out` or `size` is refused.
pub(super) fn take(
    mut out: Out<fgv_why>,
    size: size_t,
    take: impl FnOnce() -> Result<Option<Why>, Fault>,
) -> Outcome {
    sized::check(&mut out, size)?;
    offer(out, size, take()?)
}

/// Reads the caller's `why`. `has_actions` says whether its `other_action` means anything.
pub(super) fn read(why: In<fgv_why>, has_actions: bool) -> Result<Why, Fault> {
    let why = why.required("why")?;
    let cause = Cause::try_from(why.cause)?;
    let other_action = Action::try_from(why.other_action)?;
    Ok(Why {
        cause,
        tags: Tags(why.tags),
        by: why.by,
        step: why.step,
        other_action: has_actions.then_some(other_action),
        action: None,
    }
    .about(why.action.try_into()?))
}

/// The unwritten part of the caller's text. Its last byte is kept for the terminator.
struct Room<'a>(&'a mut [MaybeUninit<u8>]);

impl Write for Room<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|letter| {
            let (bytes, size) = (&mut [0; 4], letter.len_utf8());
            if size >= self.0.len() {
                return Err(fmt::Error);
            }
            let place = self.0.split_off_mut(..size).ok_or(fmt::Error)?;
            copy(letter.encode_utf8(bytes).bytes(), place);
            Ok(())
        })
    }
}

/// Writes as many whole characters of `sentence` as fit, and a terminator.
pub(super) fn write(sentence: &dyn fmt::Display, text: Out<c_char>, capacity: size_t) -> Outcome {
    let mut text = text.cast::<u8>();
    let mut room = Room(text.slice(capacity, "text")?);
    if capacity == 0 {
        return Err(crate::Error::Argument("capacity is 0").into());
    }
    let _ = write!(room, "{sentence}");
    room.0[0].write(0);
    Ok(FGV_OK)
}

/// A short English text for an `FGV_CAUSE_*`. It is never null and never needs freeing.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_cause_text(cause: Code<Cause>) -> *const c_char {
    Cause::try_from(cause)
        .map_or(c"unknown cause", |cause| cause.text())
        .as_ptr()
}
