//! The client: the player's end of one connection, which predicts the game.
//!
//! Give it input, datagrams and the time. It gives back *steps*, each of which loads a state or
//! simulates a frame, and packets for the server's gate. An *update* is the datagram that the gate
//! sends back, and the first one *joins*. Every `now_us` is from one steady clock, in microseconds.
//!
//! ```text
//! once         fgv_client_config_init, fgv_client_create
//! any time     fgv_client_set_button, fgv_client_set_values, fgv_client_set_absolute,
//!              fgv_client_add_delta
//! each update  fgv_client_receive
//! each turn    fgv_client_next until FGV_NONE:
//!                FGV_STEP_LOAD      fgv_client_get_server_state
//!                FGV_STEP_SIMULATE  fgv_client_get_state, then fgv_client_record
//!              fgv_client_encode, to send
//! at the end   fgv_client_destroy
//! ```

mod input;

mod datagrams;

mod steps;

mod stats;

mod simulation;

use crate::ffi::boundary::*;
use crate::{Client, ClientConfig};

static CLIENTS: Table<Client> = Table::new(Kind::Client, "client");

/// A client. An id of 0 is null.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct fgv_client {
    pub id: u64,
}

/// A client's settings. Its predictions take `capacity` times the room for a state, at most 1 GiB.
/// Start from `fgv_client_config_init`.
pub type fgv_client_config = CStruct<ClientConfig>;

verbs! {
    for (client: fgv_client, CLIENTS);
    /// `frames_per_second` is the server's rate.
    config_init fgv_client_config_init(
        fgv_client_config, ClientConfig::new, frames_per_second: Count
    );
    /// Makes a client that waits for its first update.
    create fgv_client_create(fgv_client_config);
    destroy fgv_client_destroy;
    get_config fgv_client_get_config(fgv_client_config);
    /// A change to any but `send_interval`, `input_delay` and `packet_size` is FGV_ERR_ARGUMENT.
    configure fgv_client_configure(fgv_client_config);
    /// Makes the client as new, for another connection. The settings stay.
    reset fgv_client_reset;
}
