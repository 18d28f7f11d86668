//! The rules of the jump, the intent buffer and the coyote tracker. Times are ticks, and every
//! window is 6 unless a test says otherwise.

mod allocation;
mod coyote;
mod intents;
mod intents_model;
mod intents_queues;
mod intents_trying;
mod jump;
mod jump_button;
mod jump_model;
mod jump_sources;
mod long_frames;
mod pauses;
mod rates;
mod rollback;
mod snapshots;
mod support;
mod telemetry;
