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

/// Fills `config` with the defaults for the server's frame rate. `size` is `sizeof *config`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_client_config_init(
    config: Out<fgv_client_config>,
    size: size_t,
    frames_per_second: Count,
) -> fgv_status {
    call("fgv_client_config_init", || {
        let defaults = ClientConfig::new(frames_per_second);
        defaults.check_ranges()?;
        config::init(config, size, defaults)
    })
}

/// Makes a client that waits for its first update.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_client_create(
    config: In<fgv_client_config>,
    out: Out<fgv_client>,
) -> fgv_status {
    call("fgv_client_create", || {
        let out = out.required("out")?;
        let (config, locked) = config::read(&config)?;
        let id = CLIENTS.create(Client::new(config)?, locked)?;
        out.set(fgv_client { id })
    })
}

/// Frees the client. Its handle is refused from then on.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_client_destroy(client: fgv_client) -> fgv_status {
    CLIENTS.destroy("fgv_client_destroy", client.id)
}

/// Copies the present settings, to change and pass to `fgv_client_configure`. `size` is
/// `sizeof *config`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_client_get_config(
    client: Const<fgv_client>,
    config: Out<fgv_client_config>,
    size: size_t,
) -> fgv_status {
    CLIENTS.call("fgv_client_get_config", client.id, |object| {
        config::get(config, size, object.config(), client.id)
    })
}

/// Changes `send_interval`, `input_delay` and `packet_size`. A change to another setting is
/// FGV_ERR_ARGUMENT. The lock stays as it was made.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_client_configure(
    client: fgv_client,
    config: In<fgv_client_config>,
) -> fgv_status {
    CLIENTS.call("fgv_client_configure", client.id, |client| {
        done(client.configure(config::read(&config)?.0))
    })
}

/// Makes the client as new, for another connection. The settings stay.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_client_reset(client: fgv_client) -> fgv_status {
    CLIENTS.call("fgv_client_reset", client.id, |client| {
        client.reset();
        Ok(FGV_OK)
    })
}
