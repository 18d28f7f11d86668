//! Why a press has not become an action.

use crate::codes::codes;
use crate::{Action, Tags, Time};
use std::ffi::CStr;
use std::fmt;

macro_rules! causes {
    ($($(#[doc = $doc:literal])* $name:ident = $code:literal, $text:literal;)*) => {
        codes! {
            /// What became of a press, or what is in its way.
            #[derive(PartialOrd, Ord)]
            #[non_exhaustive]
            pub enum Cause as "FGV_CAUSE_" else "why.cause is unknown" {
                $($(#[doc = $doc])* $name = $code,)*
            }
        }

        impl Cause {
            pub(crate) fn text(self) -> &'static CStr {
                match self {$(Self::$name => $text,)*}
            }
        }
    };
}

causes! {
    /// The game had blocked the jump, or `tags` of the action's `blocked_by` were on.
    Blocked = 1, c"blocked";
    /// `tags` of the action's `needs` were off.
    Needs = 2, c"a needed tag was off";
    /// No contact was near the press.
    Airborne = 3, c"in the air";
    /// A jump became possible `by` after the buffer window.
    Early = 4, c"too early";
    /// The press came `by` after coyote time.
    LateForGround = 5, c"too late for the ground";
    /// The press came `by` after the wall's window.
    LateForWall = 6, c"too late for the wall";
    /// It was legal, and the game did not query it.
    NotAsked = 7, c"the game never tried to consume it";
    /// A freeze was running.
    Frozen = 8, c"frozen";
    /// The game had revoked the contact or its coyote time.
    Revoked = 9, c"revoked";
    /// The probe reported a contact, and was ignored because of `takeoff_guard`.
    TakeoffGuard = 10, c"just after a take-off";
    /// The air jumps or the wall jumps were used up.
    NoJumpsLeft = 11, c"no jumps left";
    /// It kept from taking an air jump, because the game had hinted at a landing.
    LandingSoon = 12, c"waiting for a hinted landing";
    /// It waited for its turn behind a request of `other_action`, or for that better candidate.
    Queued = 13, c"behind another request";
    /// A newer press of the jump took its place, or its full queue kept a request of
    /// `other_action`.
    Replaced = 14, c"replaced";
    /// `tags` of the action's `dropped_by` were on, or the jump was set to ignore presses.
    Dropped = 15, c"dropped by a tag or ignored";
    /// Its button was released, and it is set to drop then.
    Released = 16, c"dropped on release";
    /// The game cleared it, cancelled it or reset the object.
    Cancelled = 17, c"cancelled by the game";
    /// The game began it and then aborted it.
    Refused = 18, c"turned down by the game";
    /// Its window had already passed when the game recorded it.
    Stale = 19, c"recorded too late";
    /// Its stamp is `by` ahead of the clock.
    NotDue = 20, c"stamped in the future";
    /// The cancel of the move `other_action` into it was still `by` from opening.
    BeforeCancel = 21, c"too early for the cancel";
    /// The press came `by` after the cancel of the move `other_action` into it.
    AfterCancel = 22, c"too late for the cancel";
    /// The move `other_action` was running, and has no cancel into it.
    NoCancel = 23, c"the running move has no cancel into it";
    /// The cancel of the move `other_action` into it needs `tags`, which were off.
    CancelNeeds = 24, c"the cancel needed a tag";
    /// It had `by` of its cooldown left.
    Cooldown = 25, c"on cooldown";
    /// It is a follow-up, and no move was running that leads into it.
    FollowUp = 26, c"no move to follow up";
    /// The object was destroyed while the press waited. Only a capture gives this.
    Destroyed = 27, c"the object was destroyed";
    /// No loss: a rollback has undone one that `take_loss` gave, and the replay did not repeat it.
    /// In C and Rust, `by` counts the later losses that have not been undone.
    Undone = 28, c"an earlier loss was undone";
    /// The pattern made a request. This cause and the rest explain a pattern, which is a text such
    /// as `236P` that says what the player does. Each of its digits and buttons is a step.
    Matched = 32, c"matched";
    /// The press is held back for a chord, or the pattern has won and has `wait`.
    Waiting = 33, c"waiting for more input";
    /// The step came `by` too late, or a tap lasted `by` too long.
    Late = 34, c"a step came late";
    /// The step's hold or charge is `by` too short. While a last step is held, `by` counts down.
    Short = 35, c"not held long enough";
    /// The whole pattern took `by` longer than its `within`.
    Slow = 36, c"too slow as a whole";
    /// Other input came before the step, or a button of a chord was let go too soon.
    Interrupted = 37, c"interrupted by other input";
    /// Nothing satisfied the step.
    Missing = 38, c"a step is missing";
    /// The steps fit, but `tags` of the action's `dropped_by` were on.
    Off = 39, c"switched off by a tag";
    /// The game took `other_action` first, or instead. Of a pattern: the steps fit, but a pattern
    /// of `other_action` won, and `by` has that action too.
    Outranked = 40, c"another action won";
    /// The steps fit, but an earlier winner had used their input.
    Spent = 41, c"its input was already used";
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text().to_string_lossy())
    }
}

/// An explanation. Each field after `cause` is zero or empty unless it applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Why {
    /// What happened.
    pub cause: Cause,
    /// The tags at fault.
    pub tags: Tags,
    /// By how much the timing missed. Of a lost press, it is how much longer a window had to be,
    /// or 0 if no window within `near_miss_range` is known to save it. That is the coyote window
    /// for `LateForGround`, the wall's for `LateForWall`, and otherwise the buffer window.
    pub by: Time,
    /// The step of a pattern that it is about, from 1.
    pub step: u32,
    /// The action that got in the way.
    pub other_action: Option<Action>,
    /// The action that it is about, for the causes of moves and cooldowns.
    pub action: Option<Action>,
}

impl Cause {
    /// Whether its `by` is its own, and says nothing of a near miss.
    pub(crate) fn has_own_by(self) -> bool {
        self.is_of_moves() && self != Self::NoCancel
    }

    /// Whether it comes from a move or a cooldown.
    pub(crate) fn is_of_moves(self) -> bool {
        (Self::BeforeCancel..=Self::FollowUp).contains(&self)
    }
}

impl Why {
    pub(crate) const fn new(cause: Cause) -> Self {
        Self {
            cause,
            tags: Tags::NONE,
            by: 0,
            step: 0,
            other_action: None,
            action: None,
        }
    }

    pub(crate) fn by(self, by: Time) -> Self {
        Self { by, ..self }
    }

    pub(crate) fn tags(self, tags: Tags) -> Self {
        Self { tags, ..self }
    }

    pub(crate) fn about(self, action: Action) -> Self {
        let action = self.cause.is_of_moves().then_some(action);
        Self { action, ..self }
    }

    pub(crate) fn other_action(self, other_action: Option<Action>) -> Self {
        Self {
            other_action,
            ..self
        }
    }
}

codes! {
    /// Why a request was cancelled.
    #[non_exhaustive]
    pub enum Reason as "FGV_REASON_" else "reason is unknown" {
        /// The game cancelled it, or reset the object.
        Game = 1,
        /// Its input context was removed.
        ContextRemoved = 2,
        /// The player's pawn changed.
        PawnChanged = 3,
        /// Its button was released, and it is set to drop then.
        Released = 4,
        /// One of its `dropped_by` tags was on, or the jump was set to ignore presses.
        Tag = 5,
        /// No pattern had taken the press when its button went up, or when the game cleared the input.
        NoMatch = 6,
    }
}

impl Reason {
    /// The length of an array indexed by reason, with room for more.
    pub(crate) const SLOTS: usize = 8;
}
