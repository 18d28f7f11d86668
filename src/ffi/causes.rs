//! Causes: why a press is waiting, or was lost.
//!
//! The `explain` calls give these, in an `fgv_why` that has the fields `by`, `tags` and
//! `other_action`. The causes that mention tags, queues or actions are those of an intent buffer.
//! A press that met several obstacles has the most specific one as its cause.

use super::boundary::*;
use crate::{Action, Cause, Tags, Why};
use std::fmt::{self, Write};
use std::mem::MaybeUninit;

/// The game had blocked the jump, or `tags` of the action's `blocked_by` were on.
pub const FGV_CAUSE_BLOCKED: Code<Cause> = 1;
/// `tags` of the action's `needs` were off.
pub const FGV_CAUSE_NEEDS: Code<Cause> = 2;
/// No contact was near the press.
pub const FGV_CAUSE_AIRBORNE: Code<Cause> = 3;
/// The chance to jump came `by` after the buffer window.
pub const FGV_CAUSE_EARLY: Code<Cause> = 4;
/// The press came `by` after coyote time.
pub const FGV_CAUSE_LATE_FOR_GROUND: Code<Cause> = 5;
/// The press came `by` after the wall's window.
pub const FGV_CAUSE_LATE_FOR_WALL: Code<Cause> = 6;
/// It was legal, and the game did not ask for it.
pub const FGV_CAUSE_NOT_ASKED: Code<Cause> = 7;
/// A freeze was running.
pub const FGV_CAUSE_FROZEN: Code<Cause> = 8;
/// The game had revoked the contact or its grace.
pub const FGV_CAUSE_REVOKED: Code<Cause> = 9;
/// The probe reported a contact, and was ignored because of `takeoff_guard`.
pub const FGV_CAUSE_TAKEOFF_GUARD: Code<Cause> = 10;
/// The air jumps or the wall jumps were used up.
pub const FGV_CAUSE_NO_JUMPS_LEFT: Code<Cause> = 11;
/// It kept from taking an air jump, because the game had hinted at a landing.
pub const FGV_CAUSE_LANDING_SOON: Code<Cause> = 12;
/// It waited for its turn behind a request of `other_action`.
pub const FGV_CAUSE_QUEUED: Code<Cause> = 13;
/// A newer press of the jump took its place, or its full queue kept a request of `other_action`.
pub const FGV_CAUSE_REPLACED: Code<Cause> = 14;
/// `tags` of the action's `dropped_by` were on.
pub const FGV_CAUSE_DROPPED: Code<Cause> = 15;
/// Its button was released, and it is set to drop then.
pub const FGV_CAUSE_RELEASED: Code<Cause> = 16;
/// The game cleared it, cancelled it or reset the object.
pub const FGV_CAUSE_CANCELLED: Code<Cause> = 17;
/// The game began it and then aborted it.
pub const FGV_CAUSE_REFUSED: Code<Cause> = 18;
/// Its window had already passed when it was handed over.
pub const FGV_CAUSE_STALE: Code<Cause> = 19;
/// Its stamp is `by` ahead of the clock.
pub const FGV_CAUSE_NOT_DUE: Code<Cause> = 20;
/// The pattern made a request. This cause and the rest come from `fgv_intents_explain_pattern`. A
/// *pattern* is a text such as `236P` that says what the player does, and each of its digits and
/// buttons is a *step*. A *chord* is buttons pressed together, a *charge* is a direction held for a
/// time, and `wait` and `within` are options of a pattern.
pub const FGV_CAUSE_MATCHED: Code<Cause> = 32;
/// The press is held back for a chord, or the pattern has won and has `wait`.
pub const FGV_CAUSE_WAITING: Code<Cause> = 33;
/// The step came `by` too late, or a tap lasted `by` too long.
pub const FGV_CAUSE_LATE: Code<Cause> = 34;
/// The step's hold or charge is `by` too short. While a last step is held, `by` counts down.
pub const FGV_CAUSE_SHORT: Code<Cause> = 35;
/// The whole pattern took `by` longer than its `within`.
pub const FGV_CAUSE_SLOW: Code<Cause> = 36;
/// Other input came before the step, or a button of a chord was let go too soon.
pub const FGV_CAUSE_INTERRUPTED: Code<Cause> = 37;
/// Nothing satisfied the step.
pub const FGV_CAUSE_MISSING: Code<Cause> = 38;
/// The steps fit, but `tags` of the action's `dropped_by` were on.
pub const FGV_CAUSE_OFF: Code<Cause> = 39;
/// The steps fit, but a pattern of `other_action` won. `by` has that action too. From
/// `fgv_intents_explain`: the game took a request of `other_action` first.
pub const FGV_CAUSE_OUTRANKED: Code<Cause> = 40;
/// The steps fit, but an earlier winner had used their input.
pub const FGV_CAUSE_SPENT: Code<Cause> = 41;

fn code_of(cause: Cause) -> u32 {
    match cause {
        Cause::Blocked => FGV_CAUSE_BLOCKED,
        Cause::Needs => FGV_CAUSE_NEEDS,
        Cause::Airborne => FGV_CAUSE_AIRBORNE,
        Cause::Early => FGV_CAUSE_EARLY,
        Cause::LateForGround => FGV_CAUSE_LATE_FOR_GROUND,
        Cause::LateForWall => FGV_CAUSE_LATE_FOR_WALL,
        Cause::NotAsked => FGV_CAUSE_NOT_ASKED,
        Cause::Frozen => FGV_CAUSE_FROZEN,
        Cause::Revoked => FGV_CAUSE_REVOKED,
        Cause::TakeoffGuard => FGV_CAUSE_TAKEOFF_GUARD,
        Cause::NoJumpsLeft => FGV_CAUSE_NO_JUMPS_LEFT,
        Cause::LandingSoon => FGV_CAUSE_LANDING_SOON,
        Cause::Queued => FGV_CAUSE_QUEUED,
        Cause::Replaced => FGV_CAUSE_REPLACED,
        Cause::Dropped => FGV_CAUSE_DROPPED,
        Cause::Released => FGV_CAUSE_RELEASED,
        Cause::Cancelled => FGV_CAUSE_CANCELLED,
        Cause::Refused => FGV_CAUSE_REFUSED,
        Cause::Stale => FGV_CAUSE_STALE,
        Cause::NotDue => FGV_CAUSE_NOT_DUE,
        Cause::Matched => FGV_CAUSE_MATCHED,
        Cause::Waiting => FGV_CAUSE_WAITING,
        Cause::Late => FGV_CAUSE_LATE,
        Cause::Short => FGV_CAUSE_SHORT,
        Cause::Slow => FGV_CAUSE_SLOW,
        Cause::Interrupted => FGV_CAUSE_INTERRUPTED,
        Cause::Missing => FGV_CAUSE_MISSING,
        Cause::Off => FGV_CAUSE_OFF,
        Cause::Outranked => FGV_CAUSE_OUTRANKED,
        Cause::Spent => FGV_CAUSE_SPENT,
    }
}

fn cause_of(code: u32) -> Option<Cause> {
    let mut all = Cause::ALL.iter().copied();
    all.find(|&known| code_of(known) == code)
}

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
}

/// Writes `why` if there is one: `FGV_OK` or `FGV_NONE`.
pub(super) fn offer(out: Out<fgv_why>, size: size_t, why: Option<Why>) -> Outcome {
    let record = why.map(|why| fgv_why {
        struct_size: 0,
        cause: code_of(why.cause),
        tags: why.tags.0,
        by: why.by,
        step: why.step,
        other_action: why.other_action.map_or(0, |action| action.0.into()),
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
    let cause = cause_of(why.cause).ok_or(Fault::UnknownCode("why.cause"))?;
    let other_action = Action::try_from(why.other_action)?;
    Ok(Why {
        cause,
        tags: Tags(why.tags),
        by: why.by,
        step: why.step,
        other_action: has_actions.then_some(other_action),
    })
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
    cause_of(cause)
        .map_or(c"unknown cause", |cause| cause.text())
        .as_ptr()
}
