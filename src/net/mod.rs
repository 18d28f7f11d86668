//! The two halves of client-side prediction.
//!
//! The *client* simulates each frame at once, and keeps the result as a *prediction*. Its packets
//! reach the server's *gate*, which hands the server one frame of inputs for each of its own. The
//! server sends back an *update*, which has its state and *acknowledges* what has arrived. The
//! client then *reconciles*: it compares that state with the prediction, and replays from it if
//! they differ.

mod client;
mod gate;
mod predictions;
pub(crate) mod update;

pub use client::{Client, ClientConfig, ClientStats, Step};
pub use gate::{Ack, Gate, GateConfig, GateStats};
pub use predictions::{Predictions, PredictionsConfig, Replay, Verdict};
