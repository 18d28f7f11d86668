//! `ForgivePredictions` and its verdict.

use crate::class::{object, record};
use crate::constants::Forgive;
use crate::convert::to_frame;
use crate::refusal::{Refusal, Result};
use forgive::{Predictions, PredictionsConfig, Verdict};
use godot::prelude::*;

/// The longest replay that is listed. A wrong frame number could ask for gigabytes.
const MAX_REPLAY: u32 = 1 << 20;

object! {
    /// The client's predicted state after each recent frame, to compare with the server's.
    ForgivePredictions(Predictions, PredictionsConfig::default()) {}
    settings {
        // BEGIN GENERATED godot predictions settings
        /// How many frames are kept, which should cover a round trip. From 1 to 65536.
        capacity: i64,
        /// The room for one state that it takes at once. A larger state makes the room grow.
        state_size: i64,
        // END GENERATED
    }
}

#[godot_api(secondary)]
impl ForgivePredictions {
    /// Keeps the state after simulating [param frame], in play and in replays alike.
    #[func]
    fn record(&mut self, frame: i64, state: PackedByteArray) -> Result<()> {
        Ok(self.core.record(to_frame(frame), state.as_slice())?)
    }

    /// The bytes recorded for [param frame], or null if there are none or it awaits a replay.
    #[func]
    fn get_state(&self, frame: i64) -> Variant {
        let state = self.core.get(to_frame(frame));
        state.map_or_else(Variant::nil, |state| {
            PackedByteArray::from(state).to_variant()
        })
    }

    /// Compares the server's state after [param frame] with the prediction, byte by byte. States
    /// may come in any order and any number of times.
    #[func]
    fn reconcile(&mut self, frame: i64, authoritative: PackedByteArray) -> Gd<ForgiveVerdict> {
        ForgiveVerdict::wrap(
            self.core
                .reconcile(to_frame(frame), authoritative.as_slice()),
        )
    }

    /// [method reconcile] for a game that compares [method get_state] with the server's state by
    /// its own tolerance.
    #[func]
    fn resolve(&mut self, frame: i64, matches: bool) -> Gd<ForgiveVerdict> {
        ForgiveVerdict::wrap(self.core.resolve(to_frame(frame), matches))
    }

    /// Forgets every prediction, and what was reconciled.
    #[func]
    fn reset(&mut self) {
        self.core.reset();
    }
}

record! {
    /// What to do with a state from the server.
    ForgiveVerdict {
        /// One of the `VERDICT_*` constants of [Forgive].
        kind: i64,
        /// Whether to take the server's state: true for a replay and for an adoption.
        corrects: bool,
        /// The frame after the server's, if [member corrects].
        first: i64,
        /// The frames to simulate and record again after taking it, in order. There may be none.
        /// Over 1048576 are an error, and none are listed.
        frames: PackedInt64Array,
    }
}

impl ForgiveVerdict {
    fn wrap(verdict: Verdict) -> Gd<Self> {
        let (kind, replay) = match verdict {
            Verdict::Match => (Forgive::VERDICT_MATCH, None),
            Verdict::Replay(replay) => (Forgive::VERDICT_REPLAY, Some(replay)),
            Verdict::Adopt(replay) => (Forgive::VERDICT_ADOPT, Some(replay)),
            Verdict::Old => (Forgive::VERDICT_OLD, None),
            Verdict::Wait => (Forgive::VERDICT_WAIT, None),
            _ => (0, None),
        };
        let count = replay.map_or(0, |replay| replay.count);
        if count > MAX_REPLAY {
            let advice = "number the frames of both sides alike";
            Refusal::argument(format!("the server's state is {count} frames old, and a replay has at most {MAX_REPLAY}; {advice}")).report();
        }
        let listed = replay.filter(|_| count <= MAX_REPLAY);
        let frames = listed.into_iter().flat_map(|replay| replay.frames());
        Gd::from_object(Self {
            kind,
            corrects: replay.is_some(),
            first: replay.map_or(0, |replay| replay.first.0.into()),
            frames: frames.map(|frame| i64::from(frame.0)).collect(),
        })
    }
}
