//! Causes: why a press has not become an action.
//!
//! `fgv_intents_explain_pattern`, in the next part, gives these. A *pattern* is a text such as
//! `236P` that says what the player does, and each of its digits and buttons is a *step*. A *chord*
//! is buttons pressed together, and a *charge* is a direction held for a time. `by`, `tags` and
//! `other_action` are fields of `fgv_why`, and `wait` and `within` are options of a pattern.

use super::boundary::*;
use crate::{Cause, Why};

/// The pattern made a request.
pub const FGV_CAUSE_MATCHED: u32 = 32;
/// The press is held back for a chord, or the pattern has won and has `wait`.
pub const FGV_CAUSE_WAITING: u32 = 33;
/// The step came `by` too late, or a tap lasted `by` too long.
pub const FGV_CAUSE_LATE: u32 = 34;
/// The step's hold or charge is `by` too short. While a last step is held, `by` counts down.
pub const FGV_CAUSE_SHORT: u32 = 35;
/// The whole pattern took `by` longer than its `within`.
pub const FGV_CAUSE_SLOW: u32 = 36;
/// Other input came before the step, or a button of a chord was let go too soon.
pub const FGV_CAUSE_INTERRUPTED: u32 = 37;
/// Nothing satisfied the step.
pub const FGV_CAUSE_MISSING: u32 = 38;
/// The steps fit, but `tags` of the action's `dropped_by` were on.
pub const FGV_CAUSE_OFF: u32 = 39;
/// The steps fit, but a pattern of `other_action` won. `by` has that action too.
pub const FGV_CAUSE_OUTRANKED: u32 = 40;
/// The steps fit, but an earlier winner had used their input.
pub const FGV_CAUSE_SPENT: u32 = 41;

fn code_of(cause: Cause) -> u32 {
    match cause {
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

/// An explanation. `tags`, `by` and `other_action` are 0 unless the cause mentions them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct fgv_why {
    /// Set by the call.
    pub struct_size: u32,
    /// An `FGV_CAUSE_*`. Later releases may add more.
    pub cause: u32,
    /// The tags at fault.
    pub tags: u64,
    /// By how much the timing missed.
    pub by: fgv_time,
    /// The step of a pattern that it is about, from 1.
    pub step: u32,
    /// The action that got in the way.
    pub other_action: u32,
}

impl Growing for fgv_why {
    const FIRST_SIZE: usize = 32;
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

/// A short English text for an `FGV_CAUSE_*`. It is never null and never needs freeing.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_cause_text(cause: u32) -> *const c_char {
    let found = Cause::ALL.iter().find(|&&known| code_of(known) == cause);
    found
        .map_or(c"unknown cause", |cause| cause.text())
        .as_ptr()
}
