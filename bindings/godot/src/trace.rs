//! `ForgiveTraceEvent`, and how a node gets the events that a script took from its object.

use crate::class::record;
use crate::constants::Forgive;
use crate::convert::seconds;
use forgive::{Outcome, Time, TraceEvent};
use godot::prelude::*;

/// The least that a node's object traces.
pub const NODE_CAPACITY: u32 = 256;

/// Copies of the events that a script has taken. It is `None` unless a node owns the object.
#[derive(Default)]
pub struct Copies(pub Option<Vec<TraceEvent>>);

impl Copies {
    pub fn keep(&mut self, events: &[TraceEvent]) {
        if let Some(copies) = &mut self.0 {
            let room = (NODE_CAPACITY as usize).saturating_sub(copies.len());
            copies.extend(events.iter().take(room));
        }
    }
}

record! {
    /// What happened to a press, from a trace.
    ForgiveTraceEvent {
        /// When it happened. For a new request, the press's stamp.
        time: i64,
        /// The request's [member ForgiveIntent.id]; 0 from a jump or a coyote tracker.
        id: i64,
        /// The request's action; empty from a jump or a coyote tracker.
        action: StringName,
        /// One of the `OUTCOME_*` constants of [Forgive].
        outcome: i64,
        /// One of the `REASON_*` constants of [Forgive] if it was cancelled, and otherwise 0.
        reason: i64,
        /// How late the press was, for the two outcomes about coyote time; otherwise how long it
        /// had waited. Paused time is left out.
        margin: i64,
        /// [member margin] in seconds.
        margin_seconds: f64,
    }
}

impl ForgiveTraceEvent {
    pub fn wrap(event: TraceEvent, action: StringName, rate: Time) -> Gd<Self> {
        let (outcome, reason) = match event.outcome {
            Outcome::Requested => (Forgive::OUTCOME_REQUESTED, 0),
            Outcome::Immediate => (Forgive::OUTCOME_IMMEDIATE, 0),
            Outcome::RescuedByBuffer => (Forgive::OUTCOME_RESCUED_BY_BUFFER, 0),
            Outcome::RescuedByCoyote => (Forgive::OUTCOME_RESCUED_BY_COYOTE, 0),
            Outcome::Expired => (Forgive::OUTCOME_EXPIRED, 0),
            Outcome::Replaced => (Forgive::OUTCOME_REPLACED, 0),
            Outcome::Cancelled(reason) => (Forgive::OUTCOME_CANCELLED, reason as i64),
            Outcome::NearMissEarly => (Forgive::OUTCOME_NEAR_MISS_EARLY, 0),
            Outcome::NearMissLate => (Forgive::OUTCOME_NEAR_MISS_LATE, 0),
            Outcome::Undone => (Forgive::OUTCOME_UNDONE, 0),
            Outcome::Corrected => (Forgive::OUTCOME_CORRECTED, 0),
            _ => (0, 0),
        };
        Gd::from_object(Self {
            time: event.time,
            id: event.id as i64,
            action,
            outcome,
            reason,
            margin: event.margin,
            margin_seconds: seconds(event.margin, rate),
        })
    }
}
