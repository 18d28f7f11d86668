//! Adding, reading and trimming.

use super::{HISTORIES, fgv_history};
use crate::ffi::boundary::*;
use crate::ffi::input::{self, fgv_action_state, fgv_input};
use crate::{Action, Frame, Input};

fn unless_lost(outcome: Outcome, lost: bool) -> Outcome {
    outcome.map(|status| if lost { FGV_HISTORY_LOST } else { status })
}

/// Adds an input whose values are zero, after the others of its frame. `state` is FGV_PRESSED,
/// FGV_HELD, FGV_RELEASED or FGV_MOVED.
///
/// FGV_ERR_STALE_FRAME: the frame was trimmed, evicted or sent.
/// FGV_ERR_FULL: there is no room. An add never evicts its own frame or a later one.
/// FGV_ERR_LIMIT: `action` is above 255, or the frame is 2^31 or more from another one held.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_history_add(
    history: fgv_history,
    frame: FrameNumber,
    action: ActionId,
    state: Code<crate::InputState>,
) -> fgv_status {
    split_call!(
        HISTORIES,
        "fgv_history_add",
        history.id,
        (frame: u32, action: u32, state: u32),
        |history| {
            let input = Input::new(Frame(frame), action.try_into()?, state.try_into()?);
            done(history.add(input))
        }
    )
}

/// Adds all of `inputs`, with their values, or none. The errors are those of fgv_history_add.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_history_add_inputs(
    history: fgv_history,
    inputs: In<fgv_input>,
    count: size_t,
) -> fgv_status {
    split_call!(
        HISTORIES,
        "fgv_history_add_inputs",
        history.id,
        (inputs: In<fgv_input>, count: size_t),
        |history| {
            let inputs = inputs.slice(count, "inputs")?;
            if let [input] = inputs {
                return done(history.add(input.read()?));
            }
            inputs.iter().try_for_each(|input| input.read().map(drop))?;
            done(history.add_inputs(inputs.iter().filter_map(|input| input.read().ok())))
        }
    )
}

/// Adds an input on `frame` that releases each button and centres each stick, unless it is
/// FGV_KIND_ABSOLUTE. It is for a lost focus or an unplugged pad. It adds all or none, and the
/// errors are those of fgv_history_add.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_history_release_all(history: fgv_history, frame: FrameNumber) -> fgv_status {
    HISTORIES.call("fgv_history_release_all", history.id, |history| {
        done(history.release_all(Frame(frame)))
    })
}

/// Sets the `kind` of `action`, an `FGV_KIND_*`, for every frame. Recordings and packets hold it.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_history_set_kind(
    history: fgv_history,
    action: ActionId,
    kind: Code<crate::ActionKind>,
) -> fgv_status {
    HISTORIES.call("fgv_history_set_kind", history.id, |history| {
        history.set_kind(action.try_into()?, kind.try_into()?);
        Ok(FGV_OK)
    })
}

/// Copies the inputs of `frame` and of all later frames to `out`, oldest first, and writes their
/// number to `count`. A frame older than the oldest gives everything.
///
/// FGV_HISTORY_LOST: the same, but eviction took some of the inputs asked for.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_history_since(
    history: Const<fgv_history>,
    frame: FrameNumber,
    out: Out<fgv_input>,
    capacity: size_t,
    count: Out<size_t>,
) -> fgv_status {
    split_call!(
        HISTORIES,
        "fgv_history_since",
        history.id,
        (frame: u32, out: Out<fgv_input>, capacity: size_t, count: Out<size_t>),
        |history| {
            let lost = history.evicted_since(Frame(frame));
            unless_lost(input::list(out, capacity, count, history.since(Frame(frame))), lost)
        }
    )
}

/// Copies the inputs of `frame` alone, which may have none, to `out`, and writes their number to
/// `count`. To replay a range, call this or fgv_history_get_state for each frame in turn: a call
/// costs as much as the inputs between its frame and the one read before.
///
/// FGV_HISTORY_LOST: the frame was trimmed or evicted, and `count` is 0.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_history_replay(
    history: Const<fgv_history>,
    frame: FrameNumber,
    out: Out<fgv_input>,
    capacity: size_t,
    count: Out<size_t>,
) -> fgv_status {
    HISTORIES.call("fgv_history_replay", history.id, |history| {
        let replay = history.replay(Frame(frame));
        let copied = input::list(out, capacity, count, replay.inputs());
        unless_lost(copied, replay.is_lost())
    })
}

/// Writes the state of `action` on `frame`. What trimmed frames left in force still counts.
///
/// FGV_HISTORY_LOST: the frame was trimmed or evicted, and `out` has the oldest state known.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_history_get_state(
    history: Const<fgv_history>,
    frame: FrameNumber,
    action: ActionId,
    out: Out<fgv_action_state>,
) -> fgv_status {
    HISTORIES.call("fgv_history_get_state", history.id, |history| {
        let (action, out) = (Action::try_from(action)?, out.required("out")?);
        let replay = history.replay(Frame(frame));
        unless_lost(out.set(replay.state(action)), replay.is_lost())
    })
}

/// Writes the earliest input in frame order. FGV_NONE: the history is empty.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_history_first(
    history: Const<fgv_history>,
    out: Out<fgv_input>,
) -> StatusOrNone {
    HISTORIES.call("fgv_history_first", history.id, |history| {
        out.required("out")?.offer(history.first())
    })
}

/// Writes the latest input in frame order. FGV_NONE: the history is empty.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_history_last(
    history: Const<fgv_history>,
    out: Out<fgv_input>,
) -> StatusOrNone {
    HISTORIES.call("fgv_history_last", history.id, |history| {
        out.required("out")?.offer(history.last())
    })
}

/// Writes how many inputs the history holds.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_history_size(history: Const<fgv_history>, count: Out<size_t>) -> fgv_status {
    HISTORIES.call("fgv_history_size", history.id, |history| {
        count.required("count")?.set(history.len())
    })
}

/// Trims the frames before `frame`, which then take no more input. This mark only advances: an
/// earlier `frame` does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_history_clear_until(history: fgv_history, frame: FrameNumber) -> fgv_status {
    split_call!(HISTORIES, "fgv_history_clear_until", history.id, (frame: u32), |history| {
        history.clear_until(Frame(frame));
        Ok(FGV_OK)
    })
}
