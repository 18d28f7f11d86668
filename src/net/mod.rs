//! The two halves of client-side prediction.
//!
//! The [`Client`] simulates each frame at once, and keeps the result. Its packets reach the server's
//! [`Gate`], which hands the server one frame of inputs for each of its own. The server sends back an
//! *update*, which has its state and says what has arrived. The client compares that state with its
//! prediction, and replays from it if they differ.

mod client;
mod gate;
mod predictions;
pub(crate) mod update;

pub use client::{Client, ClientConfig, ClientStats, Step};
pub use gate::{Ack, Gate, GateConfig, GateStats};
pub use predictions::{Predictions, PredictionsConfig, Replay, Verdict};
