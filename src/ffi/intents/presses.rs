//! Presses.

use super::{INTENTS, fgv_intents};
use crate::ffi::boundary::*;
use crate::{Error, Payload};

/// What a request carries. The library gives none of it a meaning. Start from all zeros.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct fgv_payload {
    /// The game's id for a target. Look it up when consuming: the target may be gone by then.
    pub target: u64,
    /// A strength, such as how far a trigger was pulled.
    pub value: f32,
    /// A direction, such as the stick's.
    pub direction: [f32; 3],
    pub reserved: [u32; 2],
}

impl TryFrom<fgv_payload> for Payload {
    type Error = Error;

    fn try_from(payload: fgv_payload) -> Result<Self, Error> {
        sized::reserved(&payload.reserved)?;
        Ok(Self {
            target: payload.target,
            value: payload.value,
            direction: payload.direction,
        })
    }
}

/// Records a press. `at` never moves the clock, and may lie on either side of it. `payload` may be
/// null, for zeros. A press that the rules turn away is no error: it shows in the telemetry.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_request(
    intents: fgv_intents,
    action: ActionId,
    payload: OptionalIn<fgv_payload>,
    at: fgv_time,
) -> fgv_status {
    INTENTS.call("fgv_intents_request", intents.id, |intents| {
        let payload = payload.optional().map(TryInto::try_into).transpose()?;
        done(intents.request(action.try_into()?, payload, at))
    })
}

/// Records that the action's button went up.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_release(
    intents: fgv_intents,
    action: ActionId,
    at: fgv_time,
) -> fgv_status {
    INTENTS.call("fgv_intents_release", intents.id, |intents| {
        done(intents.release(action.try_into()?, at))
    })
}

/// Sets the payload for the actions that have `FGV_SAMPLE_AT_EXECUTION` or
/// `FGV_SAMPLE_AIM_AT_PRESS`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_intents_set_aim(
    intents: fgv_intents,
    payload: In<fgv_payload>,
) -> fgv_status {
    INTENTS.call("fgv_intents_set_aim", intents.id, |intents| {
        done(intents.set_aim(payload.required("payload")?.try_into()?))
    })
}
