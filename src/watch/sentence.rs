//! An explanation in English.

use super::Names;
use crate::rules::timing::is_in_ticks;
use crate::{Cause, Tags, Time, Why};
use std::fmt;

pub(crate) struct Sentence<'a> {
    pub why: Why,
    pub units_per_second: Time,
    pub names: &'a Names,
}

/// A duration, and the rate of its clock.
struct Duration(Time, Time);

impl fmt::Display for Duration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(units, rate) = *self;
        if is_in_ticks(rate) {
            return write!(f, "{units} tick{}", if units == 1 { "" } else { "s" });
        }
        // Rounded up, so that a window made this much longer is long enough.
        let tenths = (u128::from(units.unsigned_abs()) * 10_000).div_ceil(rate as u128);
        match (tenths / 10, tenths % 10) {
            (whole, 0) => write!(f, "{whole} ms"),
            (whole, tenth) => write!(f, "{whole}.{tenth} ms"),
        }
    }
}

/// Up to three tags by name, and how many more there are.
struct TagList<'a>(Tags, &'a Names);

impl fmt::Display for TagList<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.0.indices().count();
        for (index, bit) in self.0.indices().take(3).enumerate() {
            let joint = match index {
                0 => "",
                _ if index + 1 == count => " and ",
                _ => ", ",
            };
            write!(f, "{joint}{}", self.1.tag(bit as u8))?;
        }
        match count {
            0 => f.write_str("a tag"),
            1..=3 => Ok(()),
            _ => write!(f, " and {} more", count - 3),
        }
    }
}

impl Sentence<'_> {
    fn write_cause(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Why { cause, step, .. } = self.why;
        let by = Duration(self.why.by, self.units_per_second);
        let tags = TagList(self.why.tags, self.names);
        let other = self.why.other_action;
        let other_name = self.names.action(other.unwrap_or_default());
        let name = self.names.action(self.why.action.unwrap_or_default());
        match cause {
            Cause::Blocked if self.why.tags == Tags::NONE => {
                f.write_str("The game blocked jumping.")
            }
            Cause::Dropped if self.why.tags == Tags::NONE => {
                f.write_str("The game was ignoring presses.")
            }
            Cause::Airborne => f.write_str("There was no ground or wall near the press."),
            Cause::LateForGround if by.0 == 0 => f.write_str("The press came after coyote time."),
            Cause::LateForWall if by.0 == 0 => {
                f.write_str("The press came after the wall's window.")
            }
            Cause::NotAsked => {
                f.write_str("The press was legal, but the game never tried to consume it.")
            }
            Cause::Frozen => f.write_str("The game was frozen."),
            Cause::Revoked => f.write_str("The game had revoked the contact and its coyote time."),
            Cause::TakeoffGuard => f.write_str(
                "The ground or wall check was ignored, as it was just after a take-off.",
            ),
            Cause::NoJumpsLeft => f.write_str("No air jump or wall jump was left."),
            Cause::LandingSoon => {
                f.write_str("The press waited for a landing that the game had hinted.")
            }
            Cause::Replaced if other.is_none() => f.write_str("A newer press replaced it."),
            Cause::Released => f.write_str("The button was released, which drops the press."),
            Cause::Cancelled => f.write_str("The game cancelled the press."),
            Cause::Refused => f.write_str("The game tried the press and turned it down."),
            Cause::Stale => f.write_str("The press was recorded after its window had passed."),
            Cause::NotDue if by.0 == 0 => f.write_str("The press is stamped ahead of the clock."),
            Cause::Destroyed => f.write_str("The object was destroyed while the press waited."),
            Cause::Undone => f.write_str("A rollback has undone an earlier loss."),
            Cause::Matched => f.write_str("The pattern matched."),
            Cause::Waiting => f.write_str("The pattern waits for more input."),
            Cause::Spent => f.write_str("Another pattern had used its input."),

            Cause::Blocked => write!(f, "The press was blocked by {tags}."),
            Cause::Needs => write!(f, "The press needed {tags} to be on."),
            Cause::Dropped => write!(f, "The press was dropped by {tags}."),
            Cause::Off => write!(f, "It was turned off by {tags}."),
            Cause::Queued => write!(f, "The press waited behind {other_name}."),
            Cause::Replaced => {
                write!(f, "Its queue was full, and kept {other_name}.")
            }
            Cause::Outranked if step == 0 => {
                write!(f, "The game took {other_name} first.")
            }
            Cause::Interrupted => write!(f, "Step {step} was interrupted."),
            Cause::Missing => write!(f, "Step {step} is missing."),

            Cause::NoCancel => write!(f, "{other_name} does not cancel into {name}."),
            Cause::CancelNeeds => write!(f, "The cancel of {other_name} into {name} needs {tags}."),
            Cause::FollowUp => write!(f, "{name} is a follow-up, and no move led into it."),
            Cause::AfterCancel if by.0 == 0 => {
                write!(f, "The cancel of {other_name} into {name} had closed.")
            }
            Cause::BeforeCancel if by.0 == 0 => {
                write!(f, "The cancel of {other_name} into {name} had not opened.")
            }
            Cause::Cooldown if by.0 == 0 => write!(f, "{name} was on cooldown."),

            Cause::BeforeCancel => {
                write!(
                    f,
                    "{name} came {by} too early for the cancel of {other_name}."
                )
            }
            Cause::AfterCancel => {
                write!(
                    f,
                    "{name} came {by} too late for the cancel of {other_name}."
                )
            }
            Cause::Cooldown => write!(f, "{name} had {by} of cooldown left."),
            Cause::Early => write!(f, "The press expired {by} before a jump was possible."),
            Cause::LateForGround => {
                write!(f, "The press came {by} after coyote time.")
            }
            Cause::LateForWall => {
                write!(f, "The press came {by} after the wall's window.")
            }
            Cause::NotDue => {
                write!(f, "The press is stamped {by} ahead of the clock.")
            }
            // A first step has no gap before it, so it is a tap or a chord.
            Cause::Late if step == 1 => write!(f, "Step 1 took {by} too long."),
            Cause::Late => write!(f, "Step {step} came {by} late."),
            Cause::Short => write!(f, "Step {step} was held {by} too short."),
            Cause::Slow => write!(f, "The pattern was {by} too slow."),
            Cause::Outranked => write!(f, "The pattern of {other_name} won."),
        }
    }
}

impl fmt::Display for Sentence<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Cause::{Early, LateForGround, LateForWall, NotDue, Undone};
        self.write_cause(f)?;
        let is_said = match self.why.cause {
            Early | LateForGround | LateForWall | NotDue | Undone => true,
            cause => cause.has_own_by(),
        };
        if is_said || self.why.step > 0 || self.why.by == 0 {
            return Ok(());
        }
        let by = Duration(self.why.by, self.units_per_second);
        write!(f, " A window {by} longer would have saved it.")
    }
}
