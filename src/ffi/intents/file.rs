//! The rules file.
//!
//! One TOML file can hold a character's buttons, tags, queues, actions and patterns, and its jump's
//! settings. The manual's page on the rules file has the format. A linker that drops unused
//! code leaves the parser out of a program that calls no `load_rules`.

use super::{INTENTS, fgv_intents};
use crate::ffi::boundary::*;
use crate::watch::MAX_LABEL_SIZE;
use crate::{Error, Intents, RulesError};

/// Takes the rules of a file, in place of those of the last file. `text` is `size` bytes of UTF-8,
/// at most 1 MiB. Call it again when the file changes: waiting requests, held buttons, charges, the
/// running move and cooldowns are kept, and so is each name's number. A mistake changes nothing, and gives `FGV_ERR_ARGUMENT`
/// or `FGV_ERR_LIMIT` with its line, its column and the fix in `fgv_last_error`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_load_rules(
    intents: fgv_intents,
    text: In<c_char>,
    size: size_t,
) -> fgv_status {
    INTENTS.call("fgv_intents_load_rules", intents.id, |intents| {
        intents.load_rules(text.cast().bytes(size, "text")?)?;
        Ok(FGV_OK)
    })
}

fn find<T>(
    intents: &Intents,
    name: In<c_char>,
    by_name: fn(&Intents, &str) -> Result<T, RulesError>,
) -> Result<T, Fault> {
    let name = str::from_utf8(name.text(2 * MAX_LABEL_SIZE, "name")?);
    Ok(by_name(
        intents,
        name.map_err(|_| Error::Argument("name is not UTF-8"))?,
    )?)
}

/// The action that the rules file or `fgv_intents_name_action` gave this name. Letter case and the
/// spaces around a name make no difference. An unknown name gives `FGV_ERR_ARGUMENT`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_find_action(
    intents: Const<fgv_intents>,
    name: In<c_char>,
    action: Out<ActionId>,
) -> fgv_status {
    INTENTS.call("fgv_intents_find_action", intents.id, |intents| {
        action
            .required("action")?
            .set(find(intents, name, Intents::find_action)?.0)
    })
}

/// The bit of a tag, from 0 to 63, in the same way.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_find_tag(
    intents: Const<fgv_intents>,
    name: In<c_char>,
    bit: Out<TagBit>,
) -> fgv_status {
    INTENTS.call("fgv_intents_find_tag", intents.id, |intents| {
        bit.required("bit")?
            .set(find(intents, name, Intents::find_tag)?)
    })
}

/// The mask of a button or a group of buttons, in the same way.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_find_buttons(
    intents: Const<fgv_intents>,
    name: In<c_char>,
    mask: Out<ButtonMask>,
) -> fgv_status {
    INTENTS.call("fgv_intents_find_buttons", intents.id, |intents| {
        mask.required("mask")?
            .set(find(intents, name, Intents::find_buttons)?)
    })
}
