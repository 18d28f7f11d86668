//! Moves.
//!
//! An action with a `length` is a *move*. Consuming it starts it, and while it runs, another move is
//! legal only through one of its *cancels*. All the actions that one press could mean are the
//! *candidates* of one request, and a query gives the first of them that is legal.

use super::{INTENTS, fgv_intents};
use crate::ffi::boundary::*;
use crate::{Cancel, Tags};

/// As the `end` of a cancel, the end of its move.
pub const FGV_MOVE_END: fgv_time = 0x7FFF_FFFF_FFFF_FFFF;

/// Lets the move `from` be cancelled into the action `into`, while all the tags `needs` are on. The
/// span is in the move's own time: `start` is in it and `end` is not. `end` may lie past the move's
/// end, or be `FGV_MOVE_END`. Define both actions first, and `from` with its `length`. A move can
/// have 1024 cancels, and several into one action.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_add_cancel(
    intents: fgv_intents,
    from: ActionId,
    into: ActionId,
    start: fgv_time,
    end: fgv_time,
    needs: TagMask,
) -> fgv_status {
    INTENTS.call("fgv_intents_add_cancel", intents.id, |intents| {
        let (end, needs) = ((end != FGV_MOVE_END).then_some(end), Tags(needs));
        done(intents.add_cancel(
            from.try_into()?,
            into.try_into()?,
            Cancel { start, end, needs },
        ))
    })
}

/// Removes all the cancels of the move `from`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_remove_cancels(intents: fgv_intents, from: ActionId) -> fgv_status {
    INTENTS.call("fgv_intents_remove_cancels", intents.id, |intents| {
        done(intents.remove_cancels(from.try_into()?))
    })
}

/// One cancel of a move.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct fgv_cancel {
    /// The first instant of its span, in the move's time.
    pub start: fgv_time,
    /// The first instant without it. For `FGV_MOVE_END` it is the move's `length`.
    pub end: fgv_time,
    /// All of these tags must be on.
    pub needs: TagMask,
    /// The action that it leads into.
    pub into: ActionId,
    pub reserved: u32,
}

/// One of the cancels of the move `from`, for a list of moves. `index` counts them from 0, by the
/// action that each leads into. `FGV_NONE` if it has no more.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_get_cancel(
    intents: Const<fgv_intents>,
    from: ActionId,
    index: Count,
    out: Out<fgv_cancel>,
) -> StatusOrNone {
    INTENTS.call("fgv_intents_get_cancel", intents.id, |intents| {
        let (from, out) = (from.try_into()?, out.required("out")?);
        let length = intents.action_config(from)?.length;
        out.offer(
            intents
                .cancels(from)
                .nth(index as usize)
                .map(|(into, it)| fgv_cancel {
                    start: it.start,
                    end: it.end_in(length),
                    needs: it.needs.0,
                    into: into.0.into(),
                    reserved: 0,
                }),
        )
    })
}

/// Ends the running move, as when the character is hit or lands. It closes the last move's cancels,
/// and turns the buffer's `move_tags` off.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_end_move(intents: fgv_intents, now: fgv_time) -> fgv_status {
    INTENTS.call("fgv_intents_end_move", intents.id, |intents| {
        done(intents.end_move(now))
    })
}

/// The move that is running.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct fgv_move {
    /// How long it has run, without the freezes. It is below `length`.
    pub time: fgv_time,
    /// Its action's `length`.
    pub length: fgv_time,
    /// Its action.
    pub action: ActionId,
    pub reserved: u32,
}

/// The move that was running at the last `now`, or else `FGV_NONE`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_get_move(
    intents: Const<fgv_intents>,
    out: Out<fgv_move>,
) -> StatusOrNone {
    INTENTS.call("fgv_intents_get_move", intents.id, |intents| {
        out.required("out")?
            .offer(intents.running_move().map(|it| fgv_move {
                time: it.time,
                length: it.length,
                action: it.action.0.into(),
                reserved: 0,
            }))
    })
}

/// How much of the action's cooldown was left at the last `now`. `FGV_NONE` if it was over.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_get_cooldown_left(
    intents: Const<fgv_intents>,
    action: ActionId,
    out: Out<fgv_time>,
) -> StatusOrNone {
    INTENTS.call("fgv_intents_get_cooldown_left", intents.id, |intents| {
        out.required("out")?
            .offer(intents.cooldown_left(action.try_into()?)?)
    })
}
