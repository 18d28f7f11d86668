//! The history, recordings, packets, the gate, predictions and the client, through the public Rust
//! API.

mod allocation;
mod client;
mod compact_recordings;
mod frames;
mod gate;
mod gate_clock;
mod gate_limits;
mod ghosts;
mod history;
mod history_model;
mod kinds;
mod late_patterns;
mod links;
mod packet_reference;
mod packets;
mod players;
mod predictions;
mod recordings;
mod repeated_frames;
mod rollback;
mod runs;
mod support;
mod updates;
