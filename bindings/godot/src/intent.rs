//! `ForgiveIntent`: a request as a script sees it, and its payload.

use crate::class::record;
use crate::convert::{flat, seconds, vector, wrong_type};
use crate::refusal::Result;
use forgive::{Intent, Payload, Time};
use godot::prelude::*;

record! {
    /// A request for an action.
    ForgiveIntent {
        /// Counts up from 1, in the order in which the requests arrive.
        id: i64,
        /// The requested action.
        action: StringName,
        /// The press's stamp.
        requested_at: i64,
        /// The seconds from the press to the latest time that the game queried for a request.
        waited_seconds: f64,
        /// The last instant at which it can be consumed, unless something changes.
        expires_at: i64,
        /// Whether the button is still down.
        held: bool,
        /// A direction, such as the aim. From a pattern it is the stick's, as -1, 0 or 1 on each
        /// axis, with right and down positive.
        direction: Vector3,
        /// [member direction] for a 2D game.
        direction_2d: Vector2,
        /// The target's instance id, the integer that was given as the target, or 0 for none.
        target_id: i64,
        /// A strength, such as how far a trigger was pulled. From a pattern it is the seconds that
        /// the last button was held.
        value: f32,
    }
}

#[godot_api]
impl ForgiveIntent {
    /// The target, or null if there was none or it has been freed.
    #[func]
    fn get_target(&self) -> Option<Gd<Object>> {
        Gd::try_from_instance_id(InstanceId::try_from_i64(self.target_id)?).ok()
    }

    pub fn wrap(intent: Intent, action: StringName, waited_seconds: f64) -> Gd<Self> {
        Gd::from_object(Self {
            id: intent.id as i64,
            action,
            waited_seconds,
            requested_at: intent.requested_at,
            expires_at: intent.expires_at,
            held: intent.held,
            direction: Vector3::from_array(intent.payload.direction),
            direction_2d: flat(intent.payload.direction),
            target_id: intent.payload.target as i64,
            value: intent.payload.value,
        })
    }
}

pub fn payload(direction: &Variant, target: &Variant, value: f32) -> Result<Payload> {
    let target = match target.get_type() {
        VariantType::NIL => 0,
        VariantType::INT => target.to(),
        // A freed object is no target.
        VariantType::OBJECT => {
            let object = target.try_to::<Gd<Object>>();
            object.map_or(0, |object| object.instance_id().to_i64())
        }
        _ => return Err(wrong_type("an Object, an int or null", target).about("target")),
    };
    Ok(Payload {
        target: target as u64,
        value,
        direction: vector(direction).map_err(|refusal| refusal.about("direction"))?,
    })
}

/// A pattern's target is a mask of 28 buttons. This bit tells the game's own payloads from those.
const FROM_THE_GAME: u64 = 1 << 62;

/// A payload of the game's, for an action that patterns request too.
pub fn mark(payload: Payload) -> Payload {
    Payload {
        target: payload.target ^ FROM_THE_GAME,
        ..payload
    }
}

/// The payload of such an action, as a script sees it.
pub fn unmark(payload: Payload, rate: Time) -> Payload {
    if payload.target >> 28 != 0 {
        return mark(payload);
    }
    let [right, up, _] = payload.direction;
    Payload {
        target: 0,
        value: seconds(payload.value as Time, rate) as f32,
        direction: [right, 0.0 - up, 0.0],
    }
}
