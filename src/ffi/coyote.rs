//! The coyote tracker: a grace period after losing a contact, as for a dash.
//!
//! The *grace period* is the `window` after the contact is lost, in which the move is still
//! allowed. A jump has its own, and needs no tracker. A tracker buffers no press, so query it only
//! when the player presses.
//!
//! ```text
//! once        fgv_coyote_config_init, fgv_coyote_create
//! each tick   fgv_coyote_set_grounded
//! on a press  fgv_coyote_try_consume; on FGV_OK do the move
//! at the end  fgv_coyote_destroy
//! ```

use crate::ffi::boundary::*;
use crate::ffi::causes::{self, fgv_why};
use crate::ffi::playtest::{PLAYTESTS, fgv_playtest};
use crate::ffi::telemetry::{fgv_stats, fgv_trace_event};
use crate::{Coyote, CoyoteConfig, CoyoteResult, CoyoteState};

static COYOTES: Table<Coyote> = Table::new(Kind::Coyote, "coyote");

/// A coyote tracker. An id of 0 is null.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct fgv_coyote {
    pub id: u64,
}

/// The settings of a coyote tracker. Start from `fgv_coyote_config_init`.
pub type fgv_coyote_config = CStruct<CoyoteConfig>;

verbs! {
    for (coyote: fgv_coyote, COYOTES);
    /// `units_per_second` is the rate of your clock: 60 for ticks at 60 Hz, 1000000 for
    /// microseconds.
    config_init fgv_coyote_config_init(
        fgv_coyote_config, CoyoteConfig::new, units_per_second: fgv_time
    );
    /// Makes a tracker. It is airborne, with no grace period.
    create fgv_coyote_create(fgv_coyote_config);
    destroy fgv_coyote_destroy;
    get_config fgv_coyote_get_config(fgv_coyote_config);
    /// A grace period that has begun follows the new window. The rate cannot change.
    configure fgv_coyote_configure(fgv_coyote_config);
    /// Makes the tracker as new, clock included. The config and the telemetry stay.
    reset fgv_coyote_reset;
    set_grounded fgv_coyote_set_grounded;
    on_landed fgv_coyote_on_landed;
    on_left_ground fgv_coyote_on_left_ground;
    set_platform_velocity fgv_coyote_set_platform_velocity;
    grant fgv_coyote_grant;
    revoke fgv_coyote_revoke;
}

/// What `fgv_coyote_try_consume` allowed.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct fgv_coyote_result {
    /// The time since the contact was lost; 0 while it holds.
    pub late_by: fgv_time,
    /// 1 if the contact still held, so that no grace period was needed.
    pub grounded: Flag,
    /// The velocity of the platform, or zero.
    pub platform_velocity: [f32; 3],
    pub reserved: [u32; 2],
}

impl From<CoyoteResult> for fgv_coyote_result {
    fn from(result: CoyoteResult) -> Self {
        Self {
            late_by: result.late_by,
            grounded: result.grounded.into(),
            platform_velocity: result.platform_velocity,
            reserved: [0; 2],
        }
    }
}

/// Spends the contact or its grace period: `FGV_OK` if either held, and otherwise `FGV_NONE`.
/// Spending counts as leaving the ground. `out` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_coyote_try_consume(
    coyote: fgv_coyote,
    now: fgv_time,
    out: OptionalOut<fgv_coyote_result>,
) -> StatusOrNone {
    COYOTES.call("fgv_coyote_try_consume", coyote.id, |coyote| {
        out.offer(coyote.try_consume(now)?)
    })
}

/// A coyote tracker as of its last `now`, for displays.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct fgv_coyote_state {
    /// Set by `get_state`.
    pub struct_size: u32,
    /// 1 while on the ground.
    pub grounded: Flag,
    /// 1 while coyote time runs.
    pub in_coyote: Flag,
    /// 1 during a freeze.
    pub frozen: Flag,
    /// The last instant of coyote time, if `in_coyote`.
    pub coyote_ends_at: fgv_time,
}

impl From<CoyoteState> for fgv_coyote_state {
    fn from(state: CoyoteState) -> Self {
        Self {
            struct_size: 0,
            grounded: state.grounded.into(),
            in_coyote: state.coyote_ends_at.is_some().into(),
            frozen: state.frozen.into(),
            coyote_ends_at: state.coyote_ends_at.unwrap_or(0),
        }
    }
}

/// Why the latest `fgv_coyote_try_consume` was refused. `size` is `sizeof *out`. It gives
/// `FGV_NONE` if that was allowed or there was none, and changes nothing.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_coyote_explain(
    coyote: Const<fgv_coyote>,
    out: Out<fgv_why>,
    size: size_t,
) -> StatusOrNone {
    COYOTES.call("fgv_coyote_explain", coyote.id, |coyote| {
        causes::offer(out, size, coyote.watched()?.explain())
    })
}

verbs! {
    for (coyote: fgv_coyote, COYOTES);
    peek fgv_coyote_peek(fgv_coyote_result);
    /// So does a call after the tick's probe.
    freeze_until fgv_coyote_freeze_until;
    get_state fgv_coyote_get_state(fgv_coyote_state);
    describe fgv_coyote_describe(has_actions = false);
    start_capture fgv_coyote_start_capture;
    join_playtest fgv_coyote_join_playtest;
    save_capture fgv_coyote_save_capture;
    save fgv_coyote_save;
    load fgv_coyote_load;
    get_max_save_size fgv_coyote_get_max_save_size;
    get_checksum fgv_coyote_get_checksum;
    get_config_checksum fgv_coyote_get_config_checksum;
    get_stats fgv_coyote_get_stats;
    reset_stats fgv_coyote_reset_stats;
    suggest_window fgv_coyote_suggest_window(late);
    take_trace fgv_coyote_take_trace;
}
