//! Patterns: requests made from your controller's state.
//!
//! A *sample* is what the controller reads at one instant. A *pattern* is a text that says what the
//! player does: `#0` is a press of the button in bit 0, `66` is a double tap forward, and `236P` is
//! a quarter circle and then the button that you named P. The manual's page on patterns has the
//! notation and the rules.
//!
//! ```text
//! once        fgv_intents_name_buttons, if you want names
//!             fgv_intents_bind, for each pattern
//! each tick   fgv_intents_feed, in place of fgv_intents_request and fgv_intents_release
//! ```

use super::{INTENTS, fgv_intents};
use crate::ffi::boundary::*;
use crate::ffi::causes::{self, fgv_why};
use crate::rules::patterns::{MAX_NAME_SIZE, MAX_PATTERN_SIZE};
use crate::{Error, InputSample, PatternError, PatternErrorKind};
use std::io::Write;

/// Gives a name to a mask of one button or several, for the patterns that you bind later. A name is
/// a letter, and then letters, digits and `_`, in either case. Naming again replaces the buttons. A
/// buffer takes 64 names of up to 63 characters.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_name_buttons(
    intents: fgv_intents,
    name: In<c_char>,
    buttons: ButtonMask,
) -> fgv_status {
    INTENTS.call("fgv_intents_name_buttons", intents.id, |intents| {
        done(intents.name_buttons_as_bytes(name.text(MAX_NAME_SIZE, "name")?, buttons))
    })
}

/// Why a pattern was refused.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct fgv_pattern_error {
    /// An `FGV_PATTERN_*`.
    pub kind: Code<PatternErrorKind>,
    /// How many bytes of the pattern come before the mistake.
    pub offset: u32,
    pub reserved: [u32; 2],
    /// An English sentence that gives the offset and says how to fix it.
    pub message: [c_char; 240],
}

impl From<PatternError> for fgv_pattern_error {
    fn from(error: PatternError) -> Self {
        let mut message = [0; 240];
        // Every message fits, so the last byte stays a terminator.
        let _ = write!(&mut message[..239], "{error}");
        Self {
            kind: error.kind() as u32,
            offset: error.offset() as u32,
            reserved: [0; 2],
            message: bytemuck::cast(message),
        }
    }
}

/// Adds a pattern to an action, and defines the action with the defaults if it is new. It forgets
/// the input so far, and releases the actions that patterns hold. A pattern that is refused gives
/// `FGV_ERR_ARGUMENT` or `FGV_ERR_LIMIT`, and only then is `error` written. `error` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_bind(
    intents: fgv_intents,
    action: ActionId,
    pattern: In<c_char>,
    error: OptionalOut<fgv_pattern_error>,
) -> fgv_status {
    INTENTS.call("fgv_intents_bind", intents.id, |intents| {
        let pattern = pattern.text(MAX_PATTERN_SIZE, "pattern")?;
        let result = intents.bind_as_bytes(action.try_into()?, pattern);
        if let Err(Error::Pattern(mistake)) = result {
            error.offer(Some(mistake))?;
        }
        done(result)
    })
}

/// Removes all of an action's patterns. Like `fgv_intents_bind`, it forgets the input so far.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_unbind(intents: fgv_intents, action: ActionId) -> fgv_status {
    INTENTS.call("fgv_intents_unbind", intents.id, |intents| {
        done(intents.unbind(action.try_into()?))
    })
}

/// For an action that a plain press of `button` (0 to 27) requests. If a pattern names that button,
/// the action gets the button as its own pattern, so that one press never gives both actions. If
/// none does, it gives `FGV_NONE`, and you go on making the requests yourself. Call it after binding
/// the patterns.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_share_button(
    intents: fgv_intents,
    action: ActionId,
    button: Count,
) -> StatusOrNone {
    INTENTS.call("fgv_intents_share_button", intents.id, |intents| {
        let is_shared = intents.share_button(action.try_into()?, button)?;
        Ok(if is_shared { FGV_OK } else { FGV_NONE })
    })
}

/// Writes the text of one of an action's patterns, for a list of moves. `index` counts them from 0,
/// in the order of binding. The text is empty if there is no such pattern. It is cut to fit
/// `capacity` bytes, and always has a terminator.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_get_pattern(
    intents: Const<fgv_intents>,
    action: ActionId,
    index: Count,
    text: Out<c_char>,
    capacity: size_t,
) -> fgv_status {
    INTENTS.call("fgv_intents_get_pattern", intents.id, |intents| {
        let pattern = intents.patterns(action.try_into()?).nth(index as usize);
        causes::write(&pattern.unwrap_or_default(), text, capacity)
    })
}

/// The buttons that the patterns name, and all four `FGV_KEY_*` if any has a direction.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_get_pattern_controls(
    intents: Const<fgv_intents>,
    out: Out<ButtonMask>,
) -> fgv_status {
    INTENTS.call("fgv_intents_get_pattern_controls", intents.id, |intents| {
        out.required("out")?.set(intents.pattern_controls())
    })
}

/// The up key's bit in a sample. Bits 0 to 27 are your buttons.
pub const FGV_KEY_UP: ButtonMask = 1u32 << 28;
/// The down key's bit.
pub const FGV_KEY_DOWN: ButtonMask = 1u32 << 29;
/// The left key's bit.
pub const FGV_KEY_LEFT: ButtonMask = 1u32 << 30;
/// The right key's bit.
pub const FGV_KEY_RIGHT: ButtonMask = 1u32 << 31;

const _: () = assert!(
    InputSample::KEY_UP == FGV_KEY_UP
        && InputSample::KEY_DOWN == FGV_KEY_DOWN
        && InputSample::KEY_LEFT == FGV_KEY_LEFT
        && InputSample::KEY_RIGHT == FGV_KEY_RIGHT
);

/// What a controller reads at one instant. Start from all zeros.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct fgv_sample {
    /// The buttons and the `FGV_KEY_*` that are down now.
    pub down: ButtonMask,
    /// Those that went down since the last sample, even if they are up again. This keeps a tap
    /// between two samples, and may be 0. Leave out a key's automatic repeats.
    pub pressed: ButtonMask,
    /// The stick, with right positive. The default controls suit a range of -127 to 127.
    pub x: i32,
    /// The stick, with up positive.
    pub y: i32,
    /// 1 if forward is left on the screen, or 0. A game whose facing follows the stick passes 0.
    pub facing_left: Flag,
    /// 1 if `player_time` is given, or 0.
    pub has_player_time: Flag,
    /// The player's own time, in the buffer's units, for a game whose `now` slows down or speeds
    /// up. Gaps, taps, holds, charges and chords are measured on it. Only its steps count, and a
    /// step back counts as none.
    pub player_time: fgv_time,
}

impl fgv_sample {
    fn read(self) -> Result<InputSample, Fault> {
        Ok(InputSample {
            down: self.down,
            pressed: self.pressed,
            x: self.x,
            y: self.y,
            facing_left: read_bool(self.facing_left, "facing_left")?,
            player_time: read_bool(self.has_player_time, "has_player_time")?
                .then_some(self.player_time),
        })
    }
}

/// Moves the clock, reads one sample, and makes the requests and releases that follow from it.
/// One `now` may have several samples. In the first sample after `create` or `reset`, a
/// button that is only `down` makes no press. `direction` may be null, or gets what the stick and
/// the keys give together, as a digit of a numeric keypad: 6 is right on the screen, 2 is down and
/// 5 is neutral.
///
/// A request's payload has the direction on the screen as -1, 0 or 1 in x and y, the buttons of the
/// pattern's last step as `target`, and the time that they were held as `value`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_feed(
    intents: fgv_intents,
    sample: In<fgv_sample>,
    now: fgv_time,
    direction: OptionalOut<Count>,
) -> fgv_status {
    INTENTS.call("fgv_intents_feed", intents.id, |intents| {
        let cleaned = intents.feed(&sample.required("sample")?.read()?, now)?;
        direction.offer(Some(cleaned.numpad()))
    })
}

/// Why one of an action's patterns did or did not come out, at the latest input that could be its
/// last step. `index` counts the action's patterns from 0, in the order of binding. `size` is
/// `sizeof *out`. It gives `FGV_NONE` if there is no such input in memory, and changes nothing.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_explain_pattern(
    intents: Const<fgv_intents>,
    action: ActionId,
    index: Count,
    out: Out<fgv_why>,
    size: size_t,
) -> StatusOrNone {
    INTENTS.call("fgv_intents_explain_pattern", intents.id, |intents| {
        let why = intents.explain_pattern(action.try_into()?, index as usize)?;
        causes::offer(out, size, why)
    })
}
