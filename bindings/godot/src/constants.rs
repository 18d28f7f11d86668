//! The C header's constants and free functions.

use crate::convert::{narrow, to_frame};
use crate::refusal::Result;
use forgive::{ActionKind, Cause, InputState, JumpConfig, JumpSource, Reason};
use godot::prelude::*;

/// The constants and helpers of the forgive addon.
///
/// Most games need only [ForgiveJumpNode] and [ForgiveIntentsNode]. The objects behind them take
/// the caller's time, for rollback and for servers: [ForgiveJump], [ForgiveIntents],
/// [ForgiveCoyote], [ForgiveClient], [ForgiveGate], [ForgiveHistory] and [ForgivePredictions].
///
/// A refused call changes nothing and prints its cause. It returns an error code, or else null,
/// false, 0 or an empty array.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct Forgive;

macro_rules! constants {
    ($($(#[doc = $doc:tt])* $name:ident = $value:expr;)*) => {
        #[godot_api]
        impl Forgive {
            $($(#[doc = $doc])* #[constant] pub const $name: i64 = $value as i64;)*
        }
    };
}

constants! {
    /// A jump from the ground.
    JUMP_GROUND = JumpSource::Ground;
    /// A jump from ground that was left within the coyote window.
    JUMP_COYOTE = JumpSource::Coyote;
    /// A jump from a wall, touched now or within the wall window.
    JUMP_WALL = JumpSource::Wall;
    /// An air jump.
    JUMP_AIR = JumpSource::Air;
    /// A count of jumps that never runs out.
    UNLIMITED = JumpConfig::UNLIMITED;
    /// The buffer window, which saves early presses.
    WINDOW_BUFFER = 1;
    /// The coyote window, which saves late presses.
    WINDOW_COYOTE = 2;

    /// A full queue replaces its oldest request.
    NEWEST_WINS = 0;
    /// A full queue turns a new request away.
    OLDEST_WINS = 1;
    /// A full shared queue replaces the request with the lowest priority, and of those the oldest.
    PRIORITY_WINS = 3;
    /// A request keeps the direction, target and value of its press.
    SAMPLE_AT_PRESS = 0;
    /// A request takes the latest aim when it is consumed.
    SAMPLE_AT_EXECUTION = 1;

    /// The game cancelled the request, or reset the object.
    REASON_GAME = Reason::Game;
    /// The request's input context was removed.
    REASON_CONTEXT_REMOVED = Reason::ContextRemoved;
    /// The player's character changed.
    REASON_PAWN_CHANGED = Reason::PawnChanged;
    /// The button was released, and the request is set to drop then.
    REASON_RELEASED = Reason::Released;
    /// One of the action's `dropped_by` tags was on.
    REASON_TAG = Reason::Tag;

    /// A press became a request. Exactly one of the next six outcomes follows.
    OUTCOME_REQUESTED = 1;
    /// Consumed with no help from either window.
    OUTCOME_IMMEDIATE = 2;
    /// Consumed later than the press.
    OUTCOME_RESCUED_BY_BUFFER = 3;
    /// Consumed after the contact was lost.
    OUTCOME_RESCUED_BY_COYOTE = 4;
    /// Ran out of time.
    OUTCOME_EXPIRED = 5;
    /// Lost its place in a full queue.
    OUTCOME_REPLACED = 6;
    /// Cancelled, for the event's reason.
    OUTCOME_CANCELLED = 7;
    /// It had expired, and a slightly longer buffer window would have saved it.
    OUTCOME_NEAR_MISS_EARLY = 8;
    /// A slightly longer coyote window would have saved it.
    OUTCOME_NEAR_MISS_LATE = 9;
    /// A rollback undid the latest event that was taken and still stands, and the replay did not
    /// repeat it.
    OUTCOME_UNDONE = 10;

    /// The jump was blocked, or tags of the action's `blocked_by` were on.
    CAUSE_BLOCKED = Cause::Blocked;
    /// Tags of the action's `needs` were off.
    CAUSE_NEEDS = Cause::Needs;
    /// No ground or wall was near the press.
    CAUSE_AIRBORNE = Cause::Airborne;
    /// The chance to jump came just after the buffer window.
    CAUSE_EARLY = Cause::Early;
    /// The press came just after coyote time.
    CAUSE_LATE_FOR_GROUND = Cause::LateForGround;
    /// The press came just after the wall's window.
    CAUSE_LATE_FOR_WALL = Cause::LateForWall;
    /// The press was legal, and the game did not ask for it. This is nearly always a mistake in
    /// wiring.
    CAUSE_NOT_ASKED = Cause::NotAsked;
    /// The request aged in a freeze.
    CAUSE_FROZEN = Cause::Frozen;
    /// The game had revoked the contact or its grace.
    CAUSE_REVOKED = Cause::Revoked;
    /// A contact was ignored, as it was just after a take-off.
    CAUSE_TAKEOFF_GUARD = Cause::TakeoffGuard;
    /// The air jumps or the wall jumps were used up.
    CAUSE_NO_JUMPS_LEFT = Cause::NoJumpsLeft;
    /// The press waited for a landing that the game had hinted.
    CAUSE_LANDING_SOON = Cause::LandingSoon;
    /// The press waited for its turn behind another request.
    CAUSE_QUEUED = Cause::Queued;
    /// Another request took its place.
    CAUSE_REPLACED = Cause::Replaced;
    /// Tags of the action's `dropped_by` were on.
    CAUSE_DROPPED = Cause::Dropped;
    /// The button was released, and the request is set to drop then.
    CAUSE_RELEASED = Cause::Released;
    /// The game cleared it, cancelled it or reset the object.
    CAUSE_CANCELLED = Cause::Cancelled;
    /// The game began it and then aborted it.
    CAUSE_REFUSED = Cause::Refused;
    /// Its window had passed before it was handed over.
    CAUSE_STALE = Cause::Stale;
    /// Its stamp was ahead of the clock.
    CAUSE_NOT_DUE = Cause::NotDue;
    /// The press was legal, and the game took another request first.
    CAUSE_OUTRANKED = Cause::Outranked;
    /// A control or another script handled the event before the node got it. See
    /// [member ForgiveNode.poll_input].
    CAUSE_TAKEN_BY_UI = 256;
    /// [Input] had the press, but there was no event for it, as after [method Input.action_press].
    /// See [member ForgiveNode.poll_input].
    CAUSE_NO_EVENT = 257;

    /// The action went down. Each of these is one press.
    PRESSED = InputState::Pressed;
    /// The action is down, with no new press.
    HELD = InputState::Held;
    /// The action went up.
    RELEASED = InputState::Released;
    /// The action has new values and is not down, as with a stick or a mouse.
    MOVED = InputState::Moved;

    /// A button or a stick. It keeps its level until its next input, and silence releases it.
    KIND_BUTTON = ActionKind::Button;
    /// An aim or a weapon slot. It keeps its level through silence.
    KIND_ABSOLUTE = ActionKind::Absolute;
    /// A mouse or a wheel. Its values on a frame are the sum of that frame's inputs.
    KIND_DELTA = ActionKind::Delta;

    /// Take [member ForgiveStep.state] as the game's state.
    STEP_LOAD = 1;
    /// Simulate a frame from [member ForgiveStep.inputs], and call [method ForgiveClient.record].
    STEP_SIMULATE = 2;

    /// The prediction was right.
    VERDICT_MATCH = 1;
    /// The prediction was wrong. Take the server's state and replay.
    VERDICT_REPLAY = 2;
    /// There is no prediction for the frame. Take the server's state and replay. With no frames to
    /// replay the server is ahead, so go on from the frame after its own.
    VERDICT_ADOPT = 3;
    /// This frame or a later one was already reconciled.
    VERDICT_OLD = 4;
    /// The frame awaits a replay, so nothing was compared.
    VERDICT_WAIT = 5;
}

#[godot_api(secondary)]
impl Forgive {
    /// [param number] times [param scale] as an input's value, rounded alike on every platform.
    /// A scale of 127 turns a stick's -1 to 1 into -127 to 127.
    #[func]
    fn value_from_float(number: f32, scale: f32) -> Result<i64> {
        Ok(forgive::value_from_float(number, scale)?.into())
    }

    /// The inverse of [method value_from_float]. The client should simulate with this too, as the
    /// server has nothing else.
    #[func]
    fn value_to_float(value: i64, scale: f32) -> Result<f32> {
        Ok(forgive::value_to_float(narrow(value)?, scale)?)
    }

    /// The time in ticks nearest to [param reference] whose low 32 bits are [param frame].
    #[func]
    fn frame_to_time(frame: i64, reference: i64) -> i64 {
        to_frame(frame).to_time(reference)
    }
}
