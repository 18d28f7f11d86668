//! Tags.
//!
//! A parameter or a field for several tags is a *mask*, in which tag n is `UINT64_C(1) << n`.

use super::{INTENTS, fgv_intents};
use crate::Tags;
use crate::ffi::boundary::*;

/// Turns each tag of the mask `tags` on until further notice, or off.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_set_tags(
    intents: fgv_intents,
    tags: TagMask,
    on: Bool,
    now: fgv_time,
) -> fgv_status {
    INTENTS.call("fgv_intents_set_tags", intents.id, |intents| {
        done(intents.set_tags(Tags(tags), on.get("on")?, now))
    })
}

/// Turns `tags` on, and off again at `off_at`, which a freeze postpones. The latest call sets the
/// end, and one that is not after `now` turns them off.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_set_tags_until(
    intents: fgv_intents,
    tags: TagMask,
    off_at: fgv_time,
    now: fgv_time,
) -> fgv_status {
    INTENTS.call("fgv_intents_set_tags_until", intents.id, |intents| {
        done(intents.set_tags_until(Tags(tags), off_at, now))
    })
}

/// The tags that were on at the last `now`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_get_tags(
    intents: Const<fgv_intents>,
    out: Out<TagMask>,
) -> fgv_status {
    INTENTS.call("fgv_intents_get_tags", intents.id, |intents| {
        out.required("out")?.set(intents.tags().0)
    })
}

/// How long after the last `now` the tag `bit` (0 to 63, not a mask) goes off, for a cooldown's
/// display. It does not count down while a freeze pauses the tag. `FGV_NONE` if the tag is off, or
/// on until further notice.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_get_tag_time_left(
    intents: Const<fgv_intents>,
    bit: TagBit,
    out: Out<fgv_time>,
) -> StatusOrNone {
    INTENTS.call("fgv_intents_get_tag_time_left", intents.id, |intents| {
        out.required("out")?.offer(intents.tag_time_left(bit)?)
    })
}
