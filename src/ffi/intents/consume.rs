//! Taking a request.

use super::presses::fgv_payload;
use super::{INTENTS, fgv_intents};
use crate::ffi::boundary::*;
use crate::{Error, Intent};

/// A request for an action.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct fgv_intent {
    /// Counts up from 1, in the order in which the requests arrive.
    pub id: u64,
    /// The press's stamp.
    pub requested_at: fgv_time,
    /// The last instant at which it can be consumed, unless something changes.
    pub expires_at: fgv_time,
    /// Taken at the press or now, as the action's `sample` says.
    pub payload: fgv_payload,
    /// The requested action. Of several candidates it is the one that runs, or is nearest to that.
    pub action: ActionId,
    /// 1 if the button is still down.
    pub held: Flag,
    pub reserved: [u32; 2],
}

impl From<Intent> for fgv_intent {
    fn from(intent: Intent) -> Self {
        Self {
            id: intent.id,
            requested_at: intent.requested_at,
            expires_at: intent.expires_at,
            payload: fgv_payload {
                target: intent.payload.target,
                value: intent.payload.value,
                direction: intent.payload.direction,
                reserved: [0; 2],
            },
            action: intent.action.0.into(),
            held: intent.held.into(),
            reserved: [0; 2],
        }
    }
}

impl TryFrom<fgv_intent> for Intent {
    type Error = Error;

    fn try_from(intent: fgv_intent) -> Result<Self, Error> {
        Ok(Self {
            id: intent.id,
            action: intent.action.try_into()?,
            requested_at: intent.requested_at,
            expires_at: intent.expires_at,
            payload: intent.payload.try_into()?,
            held: intent.held != 0,
        })
    }
}

/// Takes the oldest request whose first legal candidate is `action`: `FGV_OK`, or else `FGV_NONE`. `out`
/// may be null.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_try_consume(
    intents: fgv_intents,
    action: ActionId,
    now: fgv_time,
    out: OptionalOut<fgv_intent>,
) -> StatusOrNone {
    INTENTS.call("fgv_intents_try_consume", intents.id, |intents| {
        out.offer(intents.try_consume(action.try_into()?, now)?)
    })
}

/// Takes the legal request with the highest priority, and of those the oldest: `FGV_OK`, or else
/// `FGV_NONE`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_try_consume_next(
    intents: fgv_intents,
    now: fgv_time,
    out: Out<fgv_intent>,
) -> StatusOrNone {
    INTENTS.call("fgv_intents_try_consume_next", intents.id, |intents| {
        out.required("out")?.offer(intents.try_consume_next(now)?)
    })
}

/// Lists the first `capacity` legal requests in the order of `fgv_intents_try_consume_next`, and
/// writes how many it listed to `count`. It takes none: a game that must try an action first goes
/// on with `fgv_intents_begin`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_ready(
    intents: fgv_intents,
    now: fgv_time,
    mut out: Out<fgv_intent>,
    capacity: size_t,
    count: Out<size_t>,
) -> fgv_status {
    INTENTS.call("fgv_intents_ready", intents.id, |intents| {
        out.first(capacity, count)?(intents.ready(now)?)
    })
}

/// Stands for every action in `fgv_intents_ready_for`.
pub const FGV_ANY_ACTION: u32 = 0xFFFF_FFFF;

/// `fgv_intents_ready` for one `action`, or for `FGV_ANY_ACTION`. As with
/// `fgv_intents_try_consume`, only what is queried can have a near miss.
///
/// `after` may be null. To read a long list in parts, pass a copy of the last entry that you got:
/// the list goes on from its place, even if that request has ended since.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_ready_for(
    intents: fgv_intents,
    action: ActionId,
    after: OptionalIn<fgv_intent>,
    now: fgv_time,
    mut out: Out<fgv_intent>,
    capacity: size_t,
    count: Out<size_t>,
) -> fgv_status {
    INTENTS.call("fgv_intents_ready_for", intents.id, |intents| {
        let action = (action != FGV_ANY_ACTION)
            .then(|| action.try_into())
            .transpose()?;
        let after = after.optional().map(TryInto::try_into).transpose()?;
        out.first(capacity, count)?(intents.ready_for(action, after, now)?)
    })
}

/// Hides a legal request while the game tries it, so that a re-entrant call cannot take it again.
/// `FGV_NONE` if `id` is not legal now. Follow with `fgv_intents_commit` or `fgv_intents_abort`; up
/// to 16 requests can be in between. `out` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_begin(
    intents: fgv_intents,
    id: Id,
    now: fgv_time,
    out: OptionalOut<fgv_intent>,
) -> StatusOrNone {
    INTENTS.call("fgv_intents_begin", intents.id, |intents| {
        out.offer(intents.begin(id, now)?)
    })
}

/// Consumes a begun request without checking it again. `FGV_NONE` if `id` has not begun.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_commit(intents: fgv_intents, id: Id) -> StatusOrNone {
    INTENTS.call("fgv_intents_commit", intents.id, |intents| {
        Ok(if intents.commit(id) { FGV_OK } else { FGV_NONE })
    })
}

/// Puts a begun request back in its place. If it expired, was cancelled or lost its place in the
/// meantime, it ends now. `FGV_NONE` if `id` has not begun.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_abort(intents: fgv_intents, id: Id) -> StatusOrNone {
    INTENTS.call("fgv_intents_abort", intents.id, |intents| {
        Ok(if intents.abort(id) { FGV_OK } else { FGV_NONE })
    })
}

/// The next time at which an answer could change with no further call, for games that set a timer
/// instead of polling each tick. `FGV_NONE` if there is no such time.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_next_change(
    intents: Const<fgv_intents>,
    out: Out<fgv_time>,
) -> StatusOrNone {
    INTENTS.call("fgv_intents_next_change", intents.id, |intents| {
        out.required("out")?.offer(intents.next_change())
    })
}

/// Copies the waiting requests as of the last `now`, legal or not, oldest first, and writes their
/// number to `count`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_get_pending(
    intents: Const<fgv_intents>,
    mut out: Out<fgv_intent>,
    capacity: size_t,
    count: Out<size_t>,
) -> fgv_status {
    INTENTS.call("fgv_intents_get_pending", intents.id, |intents| {
        let room = out.slice(capacity, "out")?;
        let fits = count
            .required("count")?
            .fits(intents.pending().count(), capacity)?;
        copy(intents.pending(), room);
        Ok(fits)
    })
}
