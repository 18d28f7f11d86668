//! What the gate tells the client and the server.

use super::{GATES, fgv_gate};
use crate::ffi::boundary::*;
use crate::net::update::MAX_OVERHEAD;
use crate::{Ack, GateStats};

/// Writes an update for fgv_client_receive to `bytes`, and its length to `size`. `state` is the
/// game's state after the last frame delivered, and a `state_size` of 0 sends none. An update is
/// at most 400 bytes longer than its state, and usually about 30.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_gate_encode_update(
    gate: Const<fgv_gate>,
    state: In<c_void>,
    state_size: size_t,
    bytes: Out<c_void>,
    capacity: size_t,
    size: Out<size_t>,
) -> fgv_status {
    GATES.call("fgv_gate_encode_update", gate.id, |gate| {
        let state = state.bytes(state_size, "state")?;
        bytes.bytes(capacity, size, state.len() + MAX_OVERHEAD, |room| {
            gate.encode_update(state, room)
        })
    })
}

/// What the server sends with its state to a client that is built from a history and predictions.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct fgv_ack {
    /// No frame up to this one need be sent again: each has arrived or is past use.
    pub received: FrameNumber,
    /// The last frame delivered or skipped. It decides what the client may trim.
    pub simulated: FrameNumber,
    /// How many frames early the client's newest frame arrived: 0 is just in time, and a negative
    /// lead is late. Refused frames count too. It is 0 until a packet comes.
    pub lead: i32,
    /// How many frames the client should gain (or lose, if negative) to reach the target lead,
    /// going by the median of its last 7 leads within the last 30 frames; 0 with fewer than 3.
    /// If packets come only every few frames, the target is higher by the frames between them.
    /// After moving its clock by this, a client waits until `simulated` is 30 past the frame that
    /// it moved to.
    pub adjustment: i32,
    pub reserved: [u32; 2],
}

impl From<Ack> for fgv_ack {
    fn from(ack: Ack) -> Self {
        Self {
            received: ack.received.0,
            simulated: ack.simulated.0,
            lead: ack.lead,
            adjustment: ack.adjustment,
            reserved: [0; 2],
        }
    }
}

/// Writes the two acknowledgements and the clock advice, for the client.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_gate_get_ack(gate: Const<fgv_gate>, out: Out<fgv_ack>) -> fgv_status {
    GATES.call("fgv_gate_get_ack", gate.id, |gate| {
        out.required("out")?.set(gate.ack())
    })
}

/// What a gate has seen. Those from `malformed_packets` to `refused_presses` count things that an
/// honest client with matching settings never does. The others follow from the link and the clocks.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct fgv_gate_stats {
    /// Set by fgv_gate_get_stats.
    pub struct_size: u32,
    pub reserved: u32,
    /// Well-formed packets of this run.
    pub packets: u64,
    /// Presses delivered.
    pub presses: u64,
    /// Those of them that ran after their own frame.
    pub late_presses: u64,
    /// Presses that arrived, but too late to run or in frames that were skipped.
    pub expired_presses: u64,
    /// Frames delivered before the client's frame had arrived.
    pub missing_frames: u64,
    /// Copies of frames that had already arrived.
    pub repeated_frames: u64,
    /// Frames refused for lying more than `max_ahead` ahead.
    pub early_frames: u64,
    /// Times that the client fell silent for more than `max_silence`.
    pub silences: u64,
    /// Packets that could not be read, were from another release, or were above `max_packet_size`.
    pub malformed_packets: u64,
    /// Frames refused for differing from their first version.
    pub conflicting_frames: u64,
    /// Inputs refused for their action.
    pub forbidden_inputs: u64,
    /// Inputs refused for passing `max_inputs`.
    pub excess_inputs: u64,
    /// Inputs with a value that was clamped to its range.
    pub clamped_inputs: u64,
    /// Presses refused for their action, or for passing `max_inputs`.
    pub refused_presses: u64,
    /// Frames that fgv_gate_skip_to passed over.
    pub skipped_frames: u64,
    /// Frames that had not arrived when it became too late for them. No press of theirs ran.
    pub expired_frames: u64,
    /// Packets that were meant for an earlier run, or for another gate.
    pub foreign_packets: u64,
}

impl From<&GateStats> for fgv_gate_stats {
    fn from(stats: &GateStats) -> Self {
        Self {
            packets: stats.packets,
            presses: stats.presses,
            late_presses: stats.late_presses,
            expired_presses: stats.expired_presses,
            missing_frames: stats.missing_frames,
            repeated_frames: stats.repeated_frames,
            early_frames: stats.early_frames,
            silences: stats.silences,
            malformed_packets: stats.malformed_packets,
            conflicting_frames: stats.conflicting_frames,
            forbidden_inputs: stats.forbidden_inputs,
            excess_inputs: stats.excess_inputs,
            clamped_inputs: stats.clamped_inputs,
            refused_presses: stats.refused_presses,
            skipped_frames: stats.skipped_frames,
            expired_frames: stats.expired_frames,
            foreign_packets: stats.foreign_packets,
            ..Self::zeroed()
        }
    }
}

/// Writes the counts since creation or the last reset. `size` is `sizeof *out`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_gate_get_stats(
    gate: Const<fgv_gate>,
    out: Out<fgv_gate_stats>,
    size: size_t,
) -> fgv_status {
    GATES.call("fgv_gate_get_stats", gate.id, |gate| {
        sized::write(out, size, gate.stats().into())
    })
}
