//! Updates in, packets out.

use super::{CLIENTS, fgv_client};
use crate::ffi::boundary::*;

/// Takes an update from fgv_gate_encode_update. The first one joins, and so does the first after
/// the gate has started again. Updates may be lost, repeated and reordered. None of these changes
/// anything:
///
/// FGV_NONE: an update for this frame or a later one has come, or it is of another run or gate.
/// FGV_ERR_MALFORMED: it is damaged, cut short or no update.
/// FGV_ERR_MISMATCH: the gate runs another release, or has another `frames_per_second`.
/// FGV_ERR_LIMIT: its state is above 1 MiB and the config's `state_size`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_client_receive(
    client: fgv_client,
    bytes: In<c_void>,
    size: size_t,
    now_us: Microseconds,
) -> StatusOrNone {
    CLIENTS.call("fgv_client_receive", client.id, |client| {
        let is_new = client.receive(bytes.bytes(size, "bytes")?, now_us)?;
        Ok(if is_new { FGV_OK } else { FGV_NONE })
    })
}

/// Writes a packet for fgv_gate_receive to `bytes`, and its length to `size`. Call it after the
/// steps, with room for the config's `packet_size`.
///
/// FGV_NONE: no packet is due.
/// FGV_ERR_LIMIT: one frame alone is above `packet_size`, or the gate's `max_packet_size`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_client_encode(
    client: fgv_client,
    now_us: Microseconds,
    bytes: Out<c_void>,
    capacity: size_t,
    size: Out<size_t>,
) -> StatusOrNone {
    CLIENTS.call("fgv_client_encode", client.id, |client| {
        if !client.is_packet_due() {
            return bytes.copy_of(capacity, size, None);
        }
        let most = client.config().packet_size as usize;
        bytes.bytes(capacity, size, most, |room| {
            client.encode(now_us, room).map(Option::unwrap_or_default)
        })
    })
}
