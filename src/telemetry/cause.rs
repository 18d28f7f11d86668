//! Why a press has not become an action.

use crate::{Action, Tags, Time};
use std::ffi::CStr;
use std::fmt;

macro_rules! causes {
    ($($(#[doc = $doc:literal])* $name:ident = $code:literal, $text:literal;)*) => {
        /// What became of a press, or what is in its way. [`Why`] has the details.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Cause {$($(#[doc = $doc])* $name = $code,)*}

        impl Cause {
            #[cfg(feature = "capi")]
            pub(crate) const ALL: &[Self] = &[$(Self::$name,)*];

            pub(crate) fn text(self) -> &'static CStr {
                match self {$(Self::$name => $text,)*}
            }
        }
    };
}

causes! {
    /// The pattern made a request.
    Matched = 32, c"matched";
    /// The press is held back for a chord, or the pattern has won and has `wait`.
    Waiting = 33, c"waiting for more input";
    /// The step came `by` too late, or a tap lasted `by` too long.
    Late = 34, c"a step came late";
    /// The step's hold or charge is `by` too short.
    Short = 35, c"not held long enough";
    /// The whole pattern took `by` longer than its `within`.
    Slow = 36, c"too slow as a whole";
    /// Other input came before the step, or a button of a chord was let go too soon.
    Interrupted = 37, c"interrupted by other input";
    /// Nothing satisfied the step.
    Missing = 38, c"a step is missing";
    /// The steps fit, but `tags` of the action's `dropped_by` were on.
    Off = 39, c"switched off by a tag";
    /// The steps fit, but a pattern of `other_action` won. `by` has that action too.
    Outranked = 40, c"another pattern won";
    /// The steps fit, but an earlier winner had used their input.
    Spent = 41, c"its input was already used";
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text().to_string_lossy())
    }
}

/// An explanation. `tags`, `by` and `other_action` are zero or empty unless the cause uses them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Why {
    /// What happened.
    pub cause: Cause,
    /// The tags at fault.
    pub tags: Tags,
    /// By how much the timing missed.
    pub by: Time,
    /// The step of a pattern that it is about, from 1.
    pub step: u32,
    /// The action that got in the way.
    pub other_action: Option<Action>,
}

impl Why {
    pub(crate) fn new(cause: Cause) -> Self {
        Self {
            cause,
            tags: Tags::NONE,
            by: 0,
            step: 0,
            other_action: None,
        }
    }
}
