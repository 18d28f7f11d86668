//! Input, whenever it comes. The client picks its frame.

use super::{CLIENTS, fgv_client};
use crate::ffi::boundary::*;

/// Gives a button's level. Only a change is a press or a release, and a tap between two frames is
/// kept. FGV_ERR_FULL: it is a press, and 256 inputs already wait for a frame.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_client_set_button(
    client: fgv_client,
    action: ActionId,
    down: Bool,
) -> fgv_status {
    CLIENTS.call("fgv_client_set_button", client.id, |client| {
        done(client.set_button(action.try_into()?, down.get("down")?))
    })
}

/// Gives the four `values` of a stick. The last before a frame count. If the action is also a
/// button, they are sent with its press and while it is down.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_client_set_values(
    client: fgv_client,
    action: ActionId,
    values: In<[i32; 4]>,
) -> fgv_status {
    CLIENTS.call("fgv_client_set_values", client.id, |client| {
        done(client.set_values(action.try_into()?, values.required("values")?))
    })
}

/// Gives the four `values` of an aim or a weapon slot, which are FGV_KIND_ABSOLUTE.
/// FGV_ERR_ARGUMENT: the action takes another call.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_client_set_absolute(
    client: fgv_client,
    action: ActionId,
    values: In<[i32; 4]>,
) -> fgv_status {
    CLIENTS.call("fgv_client_set_absolute", client.id, |client| {
        done(client.set_absolute(action.try_into()?, values.required("values")?))
    })
}

/// Adds four `values` to those of the next frame, as a mouse does. The action is then
/// FGV_KIND_DELTA. FGV_ERR_ARGUMENT: it takes another call.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_client_add_delta(
    client: fgv_client,
    action: ActionId,
    values: In<[i32; 4]>,
) -> fgv_status {
    CLIENTS.call("fgv_client_add_delta", client.id, |client| {
        done(client.add_delta(action.try_into()?, values.required("values")?))
    })
}

/// Releases every button and centres every stick, for a lost focus or an unplugged pad. What is
/// FGV_KIND_ABSOLUTE keeps its values.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_client_release_all(client: fgv_client) -> fgv_status {
    CLIENTS.call("fgv_client_release_all", client.id, |client| {
        client.release_all();
        Ok(FGV_OK)
    })
}
