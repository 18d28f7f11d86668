//! Predictions: tells a client when the server disagrees, and which frames to simulate again.
//!
//! A *prediction* is the client's state after a frame, as bytes of yours. To *reconcile* is to
//! compare it with the server's state for that frame, and the *verdict* says what to do.
//!
//! ```text
//! once         fgv_predictions_config_init, fgv_predictions_create
//! each frame   simulate, then fgv_predictions_record
//! each update  fgv_predictions_reconcile; on FGV_VERDICT_REPLAY or FGV_VERDICT_ADOPT take the
//!              server's state, then simulate and record the verdict's frames
//! at the end   fgv_predictions_destroy
//! ```

use crate::ffi::boundary::*;
use crate::{Frame, Predictions, PredictionsConfig, Replay, Verdict};

static PREDICTIONS: Table<Predictions> = Table::new(Kind::Predictions, "predictions");

/// A client's predictions. An id of 0 is null.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct fgv_predictions {
    pub id: u64,
}

/// The settings of predictions, which take `capacity` times the room for a state, at most 1 GiB.
/// Start from `fgv_predictions_config_init`.
pub type fgv_predictions_config = CStruct<PredictionsConfig>;

verbs! {
    for (predictions: fgv_predictions, PREDICTIONS);
    config_init fgv_predictions_config_init(fgv_predictions_config, PredictionsConfig::default);
    /// Makes an object with no predictions yet.
    create fgv_predictions_create(fgv_predictions_config);
    destroy fgv_predictions_destroy;
    get_config fgv_predictions_get_config(fgv_predictions_config);
    /// It keeps the newest predictions that fit the capacity.
    configure fgv_predictions_configure(fgv_predictions_config);
    /// Forgets every prediction, and what was reconciled. The settings stay.
    reset fgv_predictions_reset;
}

/// Keeps `bytes` as the predicted state after simulating `frame`, in play and in replays alike.
/// States are compared byte by byte, so they must have no padding and no pointers.
///
/// FGV_ERR_LIMIT: `size` times the config's `capacity` is above 1 GiB.
/// FGV_ERR_STALE_FRAME: this frame or a later one was already reconciled.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_predictions_record(
    predictions: fgv_predictions,
    frame: FrameNumber,
    bytes: In<c_void>,
    size: size_t,
) -> fgv_status {
    PREDICTIONS.call("fgv_predictions_record", predictions.id, |predictions| {
        done(predictions.record(Frame(frame), bytes.bytes(size, "bytes")?))
    })
}

/// Copies the prediction for `frame` to `bytes`, and writes its length to `size`.
/// FGV_NONE: there is none, or it awaits a replay.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_predictions_get(
    predictions: Const<fgv_predictions>,
    frame: FrameNumber,
    bytes: Out<c_void>,
    capacity: size_t,
    size: Out<size_t>,
) -> StatusOrNone {
    PREDICTIONS.call("fgv_predictions_get", predictions.id, |predictions| {
        bytes.copy_of(capacity, size, predictions.get(Frame(frame)))
    })
}

/// The prediction was right. Do nothing.
pub const FGV_VERDICT_MATCH: Code<Verdict> = 1;
/// The prediction was wrong. Take the server's state, and replay `count` frames from `first`.
pub const FGV_VERDICT_REPLAY: Code<Verdict> = 2;
/// There is no prediction for the frame. Take the server's state, and replay `count` frames from
/// `first`. If `count` is 0 the server is ahead: go on from `first`.
pub const FGV_VERDICT_ADOPT: Code<Verdict> = 3;
/// This frame or a later one was already reconciled. Do nothing.
pub const FGV_VERDICT_OLD: Code<Verdict> = 4;
/// The frame awaits a replay, so nothing was compared. Offer it again afterwards, or drop it.
pub const FGV_VERDICT_WAIT: Code<Verdict> = 5;

/// What to do with a state from the server.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct fgv_verdict {
    /// One of FGV_VERDICT_*.
    pub kind: Code<Verdict>,
    /// The frame after the server's.
    pub first: FrameNumber,
    /// How many frames to simulate and record again, up to the frame recorded last. It may be 0,
    /// and always is unless `kind` is FGV_VERDICT_REPLAY or FGV_VERDICT_ADOPT.
    pub count: u32,
    pub reserved: u32,
}

fn describe(frame: Frame, verdict: Verdict) -> fgv_verdict {
    let (kind, count) = match verdict {
        Verdict::Match => (FGV_VERDICT_MATCH, 0),
        Verdict::Replay(Replay { count, .. }) => (FGV_VERDICT_REPLAY, count),
        Verdict::Adopt(Replay { count, .. }) => (FGV_VERDICT_ADOPT, count),
        Verdict::Old => (FGV_VERDICT_OLD, 0),
        Verdict::Wait => (FGV_VERDICT_WAIT, 0),
    };
    fgv_verdict {
        kind,
        first: (frame + 1).0,
        count,
        reserved: 0,
    }
}

/// Compares `bytes`, the server's state after `frame`, with the prediction, and writes what to do.
/// States may come in any order and any number of times.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_predictions_reconcile(
    predictions: fgv_predictions,
    frame: FrameNumber,
    bytes: In<c_void>,
    size: size_t,
    out: Out<fgv_verdict>,
) -> fgv_status {
    PREDICTIONS.call("fgv_predictions_reconcile", predictions.id, |predictions| {
        let (state, out) = (bytes.bytes(size, "bytes")?, out.required("out")?);
        let frame = Frame(frame);
        out.set(describe(frame, predictions.reconcile(frame, state)))
    })
}

/// fgv_predictions_reconcile for a game that compares fgv_predictions_get with the server's state
/// by its own tolerance. `matches` is ignored if there is no prediction.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_predictions_resolve(
    predictions: fgv_predictions,
    frame: FrameNumber,
    matches: Bool,
    out: Out<fgv_verdict>,
) -> fgv_status {
    PREDICTIONS.call("fgv_predictions_resolve", predictions.id, |predictions| {
        let (matches, out) = (matches.get("matches")?, out.required("out")?);
        let frame = Frame(frame);
        out.set(describe(frame, predictions.resolve(frame, matches)))
    })
}
