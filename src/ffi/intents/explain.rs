//! Why an intent buffer lost a press, and its captures.

use super::{INTENTS, fgv_intents};
use crate::ffi::boundary::*;
use crate::ffi::causes::{self, fgv_why};
use crate::ffi::playtest::{PLAYTESTS, fgv_playtest};
use crate::watch::MAX_LABEL_SIZE;

/// Why the action's oldest request is waiting, or else why its latest one ended unused. `size` is
/// `sizeof *out`. It gives `FGV_NONE` if the latest was consumed or has begun, or there was none,
/// and changes nothing. `by` of an expired press is set once its action has become legal.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_explain(
    intents: Const<fgv_intents>,
    action: ActionId,
    out: Out<fgv_why>,
    size: size_t,
) -> StatusOrNone {
    INTENTS.call("fgv_intents_explain", intents.id, |intents| {
        causes::offer(out, size, intents.watched()?.explain(action.try_into()?)?)
    })
}

verbs! {
    for (intents: fgv_intents, INTENTS);
    /// It has the names of the actions and tags, in which a control character is written as its
    /// code. It also takes the answer of `fgv_intents_explain_pattern`.
    describe fgv_intents_describe(has_actions = true);
}

/// Names an action for sentences and captures, with up to 255 bytes of UTF-8. An empty name takes
/// the name away. The action need not be defined yet.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_name_action(
    intents: fgv_intents,
    action: ActionId,
    name: In<c_char>,
) -> fgv_status {
    INTENTS.call("fgv_intents_name_action", intents.id, |intents| {
        let name = name.text(MAX_LABEL_SIZE, "name")?;
        done(intents.name_action_as_bytes(action.try_into()?, name))
    })
}

/// Names the tag `bit` (0 to 63) in the same way.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_name_tag(
    intents: fgv_intents,
    bit: TagBit,
    name: In<c_char>,
) -> fgv_status {
    INTENTS.call("fgv_intents_name_tag", intents.id, |intents| {
        done(intents.name_tag_as_bytes(bit, name.text(MAX_LABEL_SIZE, "name")?))
    })
}

/// Writes the name that the rules file or `fgv_intents_name_action` gave an action, which is empty if
/// it has none. It is cut to fit `capacity` bytes, and always has a terminator.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_get_action_name(
    intents: Const<fgv_intents>,
    action: ActionId,
    text: Out<c_char>,
    capacity: size_t,
) -> fgv_status {
    INTENTS.call("fgv_intents_get_action_name", intents.id, |intents| {
        let name = intents.action_name(action.try_into()?);
        causes::write(&name.unwrap_or_default(), text, capacity)
    })
}

/// Writes the name of the tag `bit` in the same way.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_get_tag_name(
    intents: Const<fgv_intents>,
    bit: TagBit,
    text: Out<c_char>,
    capacity: size_t,
) -> fgv_status {
    INTENTS.call("fgv_intents_get_tag_name", intents.id, |intents| {
        causes::write(&intents.tag_name(bit).unwrap_or_default(), text, capacity)
    })
}

verbs! {
    for (intents: fgv_intents, INTENTS);
    keep_losses fgv_intents_keep_losses;
}

/// As `fgv_jump_take_loss`. It also writes the press's `action`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_take_loss(
    intents: fgv_intents,
    action: Out<ActionId>,
    out: Out<fgv_why>,
    size: size_t,
) -> StatusOrNone {
    INTENTS.call("fgv_intents_take_loss", intents.id, |intents| {
        let action = action.required("action")?;
        causes::take(out, size, || {
            let loss = intents.watched()?.take_losses().next();
            action.offer(loss.map(|loss| loss.action.0))?;
            Ok(loss.map(|loss| loss.why))
        })
    })
}

verbs! {
    for (intents: fgv_intents, INTENTS);
    /// The capture has the rules, the patterns and the samples too.
    start_capture fgv_intents_start_capture;
    join_playtest fgv_intents_join_playtest;
    /// The file has the names as they are now.
    save_capture fgv_intents_save_capture;
}
