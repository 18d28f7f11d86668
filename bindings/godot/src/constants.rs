//! The C header's constants and free functions.

use crate::convert::{narrow, to_frame};
use crate::refusal::Result;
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
            $($(#[doc = $doc])* #[constant] pub const $name: i64 = $value;)*
        }
    };
}

constants! {
    /// A full shared queue replaces the request with the lowest priority, and of those the oldest.
    PRIORITY_WINS = 3;
    /// The press was typed into a text field, worked a control, or was handled by a script.
    CAUSE_TAKEN_BY_UI = 256;
    /// The press was made while the scene tree was paused, or it paused the tree.
    CAUSE_PAUSED = 258;

    // BEGIN GENERATED godot constants
    /// The game had blocked the jump, or `tags` of the action's `blocked_by` were on.
    CAUSE_BLOCKED = 1;
    /// `tags` of the action's `needs` were off.
    CAUSE_NEEDS = 2;
    /// No contact was near the press.
    CAUSE_AIRBORNE = 3;
    /// A jump became possible `by` after the buffer window.
    CAUSE_EARLY = 4;
    /// The press came `by` after coyote time.
    CAUSE_LATE_FOR_GROUND = 5;
    /// The press came `by` after the wall's window.
    CAUSE_LATE_FOR_WALL = 6;
    /// It was legal, and the game did not query it.
    CAUSE_NOT_ASKED = 7;
    /// A freeze was running.
    CAUSE_FROZEN = 8;
    /// The game had revoked the contact or its coyote time.
    CAUSE_REVOKED = 9;
    /// The probe reported a contact, and was ignored because of `takeoff_guard`.
    CAUSE_TAKEOFF_GUARD = 10;
    /// The air jumps or the wall jumps were used up.
    CAUSE_NO_JUMPS_LEFT = 11;
    /// It kept from taking an air jump, because the game had hinted at a landing.
    CAUSE_LANDING_SOON = 12;
    /// It waited for its turn behind a request of `other_action`, or for that better candidate.
    CAUSE_QUEUED = 13;
    /// A newer press of the jump took its place, or its full queue kept a request of
    /// `other_action`.
    CAUSE_REPLACED = 14;
    /// `tags` of the action's `dropped_by` were on, or the jump was set to ignore presses.
    CAUSE_DROPPED = 15;
    /// Its button was released, and it is set to drop then.
    CAUSE_RELEASED = 16;
    /// The game cleared it, cancelled it or reset the object.
    CAUSE_CANCELLED = 17;
    /// The game began it and then aborted it.
    CAUSE_REFUSED = 18;
    /// Its window had already passed when the game recorded it.
    CAUSE_STALE = 19;
    /// Its stamp is `by` ahead of the clock.
    CAUSE_NOT_DUE = 20;
    /// The cancel of the move `other_action` into it was still `by` from opening.
    CAUSE_BEFORE_CANCEL = 21;
    /// The press came `by` after the cancel of the move `other_action` into it.
    CAUSE_AFTER_CANCEL = 22;
    /// The move `other_action` was running, and has no cancel into it.
    CAUSE_NO_CANCEL = 23;
    /// The cancel of the move `other_action` into it needs `tags`, which were off.
    CAUSE_CANCEL_NEEDS = 24;
    /// It had `by` of its cooldown left.
    CAUSE_COOLDOWN = 25;
    /// It is a follow-up, and no move was running that leads into it.
    CAUSE_FOLLOW_UP = 26;
    /// The object was destroyed while the press waited. Only a capture gives this.
    CAUSE_DESTROYED = 27;
    /// No loss: a rollback has undone one that `take_loss` gave, and the replay did not repeat
    /// it. In C and Rust, `by` counts the later losses that have not been undone.
    CAUSE_UNDONE = 28;
    /// The pattern made a request. This cause and the rest explain a pattern, which is a text
    /// such as `236P` that says what the player does. Each of its digits and buttons is a step.
    CAUSE_MATCHED = 32;
    /// The press is held back for a chord, or the pattern has won and has `wait`.
    CAUSE_WAITING = 33;
    /// The step came `by` too late, or a tap lasted `by` too long.
    CAUSE_LATE = 34;
    /// The step's hold or charge is `by` too short. While a last step is held, `by` counts
    /// down.
    CAUSE_SHORT = 35;
    /// The whole pattern took `by` longer than its `within`.
    CAUSE_SLOW = 36;
    /// Other input came before the step, or a button of a chord was let go too soon.
    CAUSE_INTERRUPTED = 37;
    /// Nothing satisfied the step.
    CAUSE_MISSING = 38;
    /// The steps fit, but `tags` of the action's `dropped_by` were on.
    CAUSE_OFF = 39;
    /// The game took `other_action` first, or instead. Of a pattern: the steps fit, but a
    /// pattern of `other_action` won, and `by` has that action too.
    CAUSE_OUTRANKED = 40;
    /// The steps fit, but an earlier winner had used their input.
    CAUSE_SPENT = 41;
    /// It went down. Each of these is one press.
    PRESSED = 1;
    /// It is down, with no new press.
    HELD = 2;
    /// It went up.
    RELEASED = 3;
    /// It has new values and is not down, as with a stick or a mouse.
    MOVED = 4;
    /// What happened to a press: it became a request. Exactly one of the next six outcomes
    /// follows, or [constant Forgive.OUTCOME_CORRECTED].
    OUTCOME_REQUESTED = 1;
    /// It was consumed with no help from either window.
    OUTCOME_IMMEDIATE = 2;
    /// It was consumed later than the press.
    OUTCOME_RESCUED_BY_BUFFER = 3;
    /// It was consumed after the contact was lost.
    OUTCOME_RESCUED_BY_COYOTE = 4;
    /// It ran out of time.
    OUTCOME_EXPIRED = 5;
    /// It lost its place in a full queue.
    OUTCOME_REPLACED = 6;
    /// It was cancelled, for a `Forgive.REASON_*`.
    OUTCOME_CANCELLED = 7;
    /// It had expired, and a slightly longer buffer window would have saved it.
    OUTCOME_NEAR_MISS_EARLY = 8;
    /// A slightly longer coyote window would have saved it.
    OUTCOME_NEAR_MISS_LATE = 9;
    /// A rollback undid an event that you had already taken, and the replay did not repeat it.
    /// This takes back the latest event that has not been undone, and copies its `time`,
    /// `margin`, `id` and `action`.
    OUTCOME_UNDONE = 10;
    /// A snapshot from another machine has one waiting request fewer. That is no loss, and the
    /// request no longer counts as one. The event has no `id` and no `action`.
    OUTCOME_CORRECTED = 11;
    /// The game cancelled it, or reset the object.
    REASON_GAME = 1;
    /// Its input context was removed.
    REASON_CONTEXT_REMOVED = 2;
    /// The player's pawn changed.
    REASON_PAWN_CHANGED = 3;
    /// Its button was released, and it is set to drop then.
    REASON_RELEASED = 4;
    /// One of its `dropped_by` tags was on, or the jump was set to ignore presses.
    REASON_TAG = 5;
    /// No pattern had taken the press when its button went up, or when the game cleared the
    /// input.
    REASON_NO_MATCH = 6;
    /// A count of air or wall jumps that never runs out.
    UNLIMITED = 4294967295;
    /// The ground.
    JUMP_GROUND = 1;
    /// The ground that was left within the coyote window.
    JUMP_COYOTE = 2;
    /// A wall, touched now or within the wall window.
    JUMP_WALL = 3;
    /// An air jump.
    JUMP_AIR = 4;
    /// Which window [method suggest_window] is about: `buffer_window`.
    WINDOW_BUFFER = 1;
    /// `coyote_window`.
    WINDOW_COYOTE = 2;
    /// The oldest request is replaced, whatever the priorities.
    NEWEST_WINS = 0;
    /// The newest request is turned away, and counts as replaced.
    OLDEST_WINS = 1;
    /// From the call that made the request.
    SAMPLE_AT_PRESS = 0;
    /// From the latest `set_aim`, when the request is consumed.
    SAMPLE_AT_EXECUTION = 1;
    /// From the call that made the request, or from the latest `set_aim` if a pattern made it.
    SAMPLE_AIM_AT_PRESS = 2;
    /// The up key's bit in a sample. Bits 0 to 27 are your buttons.
    KEY_UP = 268435456;
    /// The down key's bit.
    KEY_DOWN = 536870912;
    /// The left key's bit.
    KEY_LEFT = 1073741824;
    /// The right key's bit.
    KEY_RIGHT = 2147483648;
    /// Neither.
    OPPOSITES_NEUTRAL = 0;
    /// The one that came last, or neither if they came together.
    OPPOSITES_LAST = 1;
    /// The one that came first, or neither if they came together.
    OPPOSITES_FIRST = 2;
    /// Up. This is for the vertical axis only.
    OPPOSITES_UP = 3;
    /// It is held back until the chord comes or its time runs out.
    CHORD_WAIT = 0;
    /// It comes out at once. The chord then replaces its request, or cancels its move.
    CHORD_CANCEL = 1;
    /// It stays as it is until its next input, and a gate releases it when the client falls
    /// silent. A stick is of this kind too. It is every action's default.
    KIND_BUTTON = 0;
    /// It stays as it is through silence, as an aim or a weapon slot does.
    KIND_ABSOLUTE = 1;
    /// Its values on a frame are the sum of that frame's inputs, as a mouse's are. Sums wrap at
    /// 32 bits.
    KIND_DELTA = 2;
    /// The prediction was right. Do nothing.
    VERDICT_MATCH = 1;
    /// The prediction was wrong. Take the server's state, and replay `count` frames from
    /// `first`.
    VERDICT_REPLAY = 2;
    /// There is no prediction for the frame. Take the server's state, and replay `count` frames
    /// from `first`. If `count` is 0 the server is ahead: go on from `first`.
    VERDICT_ADOPT = 3;
    /// This frame or a later one was already reconciled. Do nothing.
    VERDICT_OLD = 4;
    /// The frame awaits a replay, so nothing was compared. Offer it again afterwards, or drop
    /// it.
    VERDICT_WAIT = 5;
    /// Take the server's state as the game's.
    STEP_LOAD = 1;
    /// Simulate the frame, and then give its state to the client's `record`.
    STEP_SIMULATE = 2;
    // END GENERATED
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
