//! What can be wrong with a pattern's text, and how to fix it.

use crate::PatternErrorKind::{Limit, Name, Place, Range, Syntax};
use crate::error::Mistake;

macro_rules! mistakes {
    ($($name:ident: $kind:ident, $advice:literal;)*) => {
        $(pub const $name: &Mistake = &Mistake { kind: $kind, advice: $advice };)*
    };
}

mistakes! {
    EMPTY: Syntax, "the pattern is empty; write at least one step, such as #0 or 236#0";
    NOT_UTF8: Syntax, "the text is not UTF-8; save it as UTF-8";
    NO_STEP: Syntax, "a step must come here: a direction as a digit from 1 to 9, or a button";
    NO_BUTTON: Syntax, "a button must come here, as a name or as #0 to #27";
    ARROW: Syntax, "write directions as numpad digits and not as arrows: 236 is down, \
        down-forward, forward";
    STANCE: Syntax, "a stance is no part of a pattern; remove it, and put a tag for it in the \
        action's needs";
    REMARK: Syntax, "a remark such as (air) is no part of a pattern; remove it, and put a tag for it \
        in the action's needs";
    FOLLOW_UP: Syntax, "a pattern is the input of one move; give the follow-up an action of its \
        own, and a cancel that leads into it";
    EITHER: Syntax, "/ stands between two buttons, as in 236LP/MP, or two directions that a button \
        needs, as in 4/6P; write anything else as two patterns";
    SIDE_BY_SIDE: Syntax, "these buttons could be together or in turn; write B+C for together, or \
        B,C for one after the other";
    NO_NUMBER: Syntax, "a whole number must come here, as in #0 or #0*3";
    NO_TIME: Syntax, "a time must come here, such as 500ms, 0.5s or 30f";
    DECIMAL_COMMA: Syntax, "write a decimal point and not a comma, as in 0.5s";
    UNKNOWN_UNIT: Syntax, "the units of time are ms, s and f (frames), as in 500ms, 0.5s or 30f";
    NO_EQUALS: Syntax, "this option needs = and a time, as in gap=8f or gap=150ms";
    NO_OPTION: Syntax, "only gap=, within=, repeat=, rank=, strict and wait can follow an option; \
        write the steps first";
    OPEN_CHOICE: Syntax, "round brackets hold only numpad digits and end with ), as in (123)";
    OPEN_HOLD: Syntax, "a hold or a charge must end here with ], as in [#0], [4] or [4:500ms]";
    OPEN_RELEASE: Syntax, "a release must end here with [, as in ]#0[ or ]#0:30f[";
    OPEN_TAP: Syntax, "a tap must end here with >, as in <#0> or <#0:10f>";
    HELD_NEUTRAL: Syntax, "neutral cannot be in square brackets; write 5 for it";

    UNKNOWN_NAME: Name, "no button has this name; name it first, or write #0 to #27";
    MOTION_WORD: Name, "write directions as numpad digits and not as letters: 236 for qcf or d,df,f";
    DIRECTION_OR_BUTTON: Name, "this small letter could be a direction or a button; write a numpad \
        digit for the direction, such as 2 for d, or a capital for the button";
    UNKNOWN_BIT: Name, "the buttons are #0 to #27";

    BAD_RANK: Range, "a rank must be from -100 to 100";
    SMALL_GROUP: Range, "the group has fewer buttons than the chord names; write a sequence with \
        commas, as in P,P";
    BAD_COUNT: Range, "a count must be from 2 to 16";
    ZERO_TIME: Range, "this time must be at least one unit of the clock";
    NO_UNIT: Range, "this time needs a unit; write ms, s or f (frames) after it, as in 500ms";
    HUGE_TIME: Range, "a time must be below 2147483648 units of the clock";

    TOO_MANY_STEPS: Limit, "a pattern can have 16 steps, of which 360 is four and 720 is eight";
    TOO_MANY_GROUPS: Limit, "a chord can have 4 buttons that are each any of a group";
    TOO_LONG: Limit, "a pattern's text can have 4096 bytes";
    TOO_MANY_BINDINGS: Limit, "a buffer can have 256 bindings; unbind some first";

    GROUPS_OVERLAP: Place, "two names in a chord must be the same group or share no button; for LP \
        and another punch, write LP+MP/HP";
    BUTTON_TWICE: Place, "a chord or a hold names a button twice; write a double press with no +";
    HOLD_NOT_ALONE: Place, "a hold of several buttons must be the whole pattern; to need them \
        down at a press, write [#0+#1]+#2";
    CHARGE_LAST: Place, "a charge needs a step after it, as in [4]6, unless it is the whole \
        pattern or holds a double tap, as in 66,[6]";
    CIRCLE_NOT_FIRST: Place, "360 and 720 must be the first step";
    BAD_OPTIONAL: Place, "a direction with ? must be between two other directions, as in 41?2";
    TIMED_CONDITION: Place, "a condition takes no time; remove the time, or the + after it";
    TWO_CONDITIONS: Place, "a button takes one direction as a condition; write a motion before \
        the conditions, as in 236[#0]+#1";
    GROUP_CONDITION: Place, "a condition must name its buttons, and no group; write a pattern for \
        each";
    NO_CHORD: Place, "a tap or a release is of one button, and not of a chord";
    BAD_REPEAT: Place, "repeat needs a pattern that is only a hold of one button or direction, as \
        in [#0] repeat=5f";
    BAD_WAIT: Place, "wait cannot follow a hold, which has waited already; remove it";
}
