//! What became of each press.

use super::{CLIENTS, fgv_client};
use crate::ClientStats;
use crate::ffi::boundary::*;

/// A client's counts. `presses` is the sum of the next three and of those that are still under way.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct fgv_client_stats {
    /// Set by fgv_client_get_stats.
    pub struct_size: u32,
    pub reserved: u32,
    /// Presses that the client took from the game.
    pub presses: u64,
    /// Those that the server ran on their own frame.
    pub on_time_presses: u64,
    /// Those that it ran on a later frame.
    pub late_presses: u64,
    /// Those that it will never run: the sum of the next three.
    pub lost_presses: u64,
    /// Lost presses that never arrived, or were under way when the gate started again. One that
    /// arrives after all moves to another cause.
    pub missing_presses: u64,
    /// Lost presses that arrived too late.
    pub expired_presses: u64,
    /// Lost presses that the gate refused, for their action or for passing its `max_inputs`.
    pub refused_presses: u64,
    /// Inputs of any sort that the gate refused, such as a stick's.
    pub refused_inputs: u64,
    /// Times that the server's state replaced a prediction.
    pub corrections: u64,
    /// The smoothed time from sending a packet to hearing of it, in microseconds. It includes the
    /// wait for the server's next frame, and is 0 until it is known.
    pub round_trip_us: Microseconds,
}

impl From<&ClientStats> for fgv_client_stats {
    fn from(stats: &ClientStats) -> Self {
        Self {
            presses: stats.presses,
            on_time_presses: stats.on_time_presses,
            late_presses: stats.late_presses,
            lost_presses: stats.lost_presses,
            missing_presses: stats.missing_presses,
            expired_presses: stats.expired_presses,
            refused_presses: stats.refused_presses,
            refused_inputs: stats.refused_inputs,
            corrections: stats.corrections,
            round_trip_us: stats.round_trip_us,
            ..Self::zeroed()
        }
    }
}

/// Writes the counts since creation or the last reset. `size` is `sizeof *out`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_client_get_stats(
    client: Const<fgv_client>,
    out: Out<fgv_client_stats>,
    size: size_t,
) -> fgv_status {
    CLIENTS.call("fgv_client_get_stats", client.id, |client| {
        sized::write(out, size, client.stats().into())
    })
}
