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
    NOT_UTF8: Syntax, "the text is not UTF-8; save it as UTF-8, and write directions as numpad \
        digits, as in 236";
    NO_STEP: Syntax, "a direction or a button must come here; write directions as numpad digits \
        from 1 to 9, not as arrows or letters: 236 is down, down-forward, forward";
    NO_BUTTON: Syntax, "a button must come here, as a name or as #0 to #27; write directions \
        before it as numpad digits, as in 236#0";
    NO_NUMBER: Syntax, "a whole number must come here, as in #0 or #0*3";
    NO_TIME: Syntax, "a time must come here, such as 500ms, 0.5s or 30f";
    DECIMAL_COMMA: Syntax, "write a decimal point and not a comma, as in 0.5s";
    UNKNOWN_UNIT: Syntax, "the units of time are ms, s and f (frames), as in 500ms, 0.5s or 30f";
    NO_EQUALS: Syntax, "this option needs = and a time, as in gap=8f or gap=150ms";
    NO_OPTION: Syntax, "only gap=, within=, repeat=, strict and wait can follow an option; write \
        the steps first, and times as in 500ms, 0.5s or 30f";
    OPEN_CHOICE: Syntax, "round brackets hold only numpad digits and end with ), as in (123)";
    OPEN_HOLD: Syntax, "a hold or a charge must end here with ], as in [#0], [4] or [4:500ms]";
    OPEN_RELEASE: Syntax, "a release must end here with [, as in ]#0[ or ]#0:30f[";
    OPEN_TAP: Syntax, "a tap must end here with >, as in <#0> or <#0:10f>";
    HELD_NEUTRAL: Syntax, "neutral cannot be in square brackets; write 5 for it";

    UNKNOWN_NAME: Name, "no button has this name; name it first, or write #0 to #27. Write \
        directions as numpad digits: 236 for qcf or d,df,f";
    UNKNOWN_BIT: Name, "the buttons are #0 to #27; write directions as numpad digits";

    BAD_COUNT: Range, "a count must be from 2 to 16";
    ZERO_TIME: Range, "this time must be at least one unit of the clock";
    NO_UNIT: Range, "this time needs a unit; write ms, s or f (frames) after it, as in 500ms";
    HUGE_TIME: Range, "a time must be below 2147483648 units of the clock";

    TOO_MANY_STEPS: Limit, "a pattern can have 16 steps, of which 360 is four and 720 is eight";
    TOO_LONG: Limit, "a pattern's text can have 4096 bytes";
    TOO_MANY_BINDINGS: Limit, "a buffer can have 256 bindings; unbind some first";

    CHORD_NOT_LAST: Place, "a chord must be the last step; move it to the end";
    BUTTON_TWICE: Place, "a chord or a hold names a button twice; write a double press with no +";
    HOLD_NOT_ALONE: Place, "a hold of several buttons must be the whole pattern; to need them \
        down at a press, write [#0+#1]+#2";
    CHARGE_LAST: Place, "a charge needs a step after it, as in [4]6, unless it is the whole \
        pattern";
    CIRCLE_NOT_FIRST: Place, "360 and 720 must be the first step";
    BAD_OPTIONAL: Place, "a direction with ? must stand between two other directions, as in 41?2";
    TIMED_CONDITION: Place, "a condition takes no time; remove the time, or the + after it";
    TWO_CONDITIONS: Place, "a button takes one direction as a condition; write a motion before \
        the conditions, as in 236[#0]+#1";
    SEVERAL_BUTTONS: Place, "a name for several buttons can only be a single press or a plain \
        release; bind a pattern for each button instead";
    BAD_REPEAT: Place, "repeat needs a pattern that is only a hold of one button or direction, as \
        in [#0] repeat=5f";
    BAD_WAIT: Place, "wait cannot follow a hold, which has waited already; remove it";
}
