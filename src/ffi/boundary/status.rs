//! Basics: statuses, times, the version and error messages.

use super::guard::{self, Fault};
use super::pointers::OptionalOut;
use super::roles::{Count, Flags};
use libc::{c_char, c_void, size_t};

/// What a call did: `FGV_OK`, a positive ordinary outcome, or a negative error.
pub type fgv_status = i32;
/// A moment or a duration on the caller's clock, in one unit per object: ticks, or microseconds.
pub type fgv_time = i64;

/// This header's version: major * 1000000 + minor * 1000 + patch.
pub const FGV_VERSION: u32 = 3000;

/// The call did what was asked.
pub const FGV_OK: fgv_status = 0;
/// Nothing to consume, or nothing stored. Out-pointers are left alone.
pub const FGV_NONE: fgv_status = 1;
/// What is left was returned, but frames that were evicted or trimmed are missing from it.
pub const FGV_HISTORY_LOST: fgv_status = 2;
/// The handle is null, destroyed, forged or of another kind.
pub const FGV_ERR_HANDLE: fgv_status = -1;
/// A required pointer is null.
pub const FGV_ERR_NULL: fgv_status = -2;
/// An argument or a config field is invalid. `fgv_last_error` names it.
pub const FGV_ERR_ARGUMENT: fgv_status = -3;
/// `now` is earlier than a `now` that the object has already seen.
pub const FGV_ERR_TIME_REVERSED: fgv_status = -4;
/// The caller's array is too small. The count or size needed was written.
pub const FGV_ERR_TOO_SMALL: fgv_status = -5;
/// The object has no room left.
pub const FGV_ERR_FULL: fgv_status = -6;
/// The frame was already trimmed, evicted, sent, reconciled or simulated.
pub const FGV_ERR_STALE_FRAME: fgv_status = -7;
/// The bytes are not a valid snapshot, recording, packet or update.
pub const FGV_ERR_MALFORMED: fgv_status = -8;
/// A documented limit was passed.
pub const FGV_ERR_LIMIT: fgv_status = -9;
/// The system has no memory for the object.
pub const FGV_ERR_MEMORY: fgv_status = -10;
/// A bug in the library was contained. From then on the object answers only `destroy`.
pub const FGV_ERR_PANIC: fgv_status = -11;
/// The other end of a connection runs another release, or at another rate.
pub const FGV_ERR_MISMATCH: fgv_status = -12;

/// A config flag that drops the object's lock. The caller promises one thread at a time, `destroy`
/// included. It is fixed at creation.
pub const FGV_FLAG_NO_LOCK: Flags = 1;
/// A config flag for a jump, a coyote tracker or an intent buffer in a crowd or on a server. The
/// answers and the snapshots are the same, in less time and memory. The object has no stats, trace,
/// causes or captures, and the calls for those give `FGV_ERR_ARGUMENT`. It is fixed at creation.
pub const FGV_FLAG_NO_TELEMETRY: Flags = 2;
/// A flag for `load`: the same time will be simulated again. The telemetry goes back too: all that
/// was counted after the snapshot is undone, so that only the replay counts.
pub const FGV_LOAD_REPLAY: Flags = 1;

/// Receives each error with a message that names the function and the argument at fault. `message`
/// lasts until the hook returns. The hook must not throw or `longjmp`.
pub type fgv_error_hook =
    Option<unsafe extern "C" fn(status: fgv_status, message: *const c_char, user: *mut c_void)>;

/// C's `bool` as it arrives: a byte that may hold anything.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Bool(u8);

impl Bool {
    pub(in crate::ffi) fn get(self, name: &'static str) -> Result<bool, Fault> {
        read_bool(self.0.into(), name)
    }
}

impl From<bool> for Bool {
    fn from(value: bool) -> Self {
        Self(value.into())
    }
}

/// Reads a struct field that holds 0 or 1.
pub(in crate::ffi) fn read_bool(value: u32, name: &'static str) -> Result<bool, Fault> {
    match value {
        0 | 1 => Ok(value == 1),
        _ => Err(Fault::NotBool(name)),
    }
}

/// The loaded library's version, in the form of `FGV_VERSION`.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_version() -> Count {
    FGV_VERSION
}

/// A short English text for `status`. It is never null and never needs freeing.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_status_text(status: fgv_status) -> *const c_char {
    match status {
        FGV_OK => c"ok",
        FGV_NONE => c"nothing to return",
        FGV_HISTORY_LOST => c"part of the history is lost",
        FGV_ERR_HANDLE => c"invalid handle",
        FGV_ERR_NULL => c"null pointer",
        FGV_ERR_ARGUMENT => c"invalid argument",
        FGV_ERR_TIME_REVERSED => c"time went backwards",
        FGV_ERR_TOO_SMALL => c"buffer too small",
        FGV_ERR_FULL => c"full",
        FGV_ERR_STALE_FRAME => c"frame already trimmed or sent",
        FGV_ERR_MALFORMED => c"malformed bytes",
        FGV_ERR_LIMIT => c"past a limit",
        FGV_ERR_MEMORY => c"out of memory",
        FGV_ERR_PANIC => c"internal error",
        FGV_ERR_MISMATCH => c"the other end does not match",
        _ => c"unknown status",
    }
    .as_ptr()
}

/// `seconds` as a time or a duration on a clock of `units_per_second`, to the nearest unit. A game
/// whose clock is in seconds makes its objects with a rate of 1000000, and passes
/// `fgv_seconds(t, 1000000)` as `now`. What is not a number or does not fit gives `INT64_MIN`,
/// which no duration and no running clock takes.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_seconds(seconds: f64, units_per_second: fgv_time) -> fgv_time {
    let units = (seconds * units_per_second as f64).round();
    if units_per_second > 0 && units.abs() < i64::MAX as f64 {
        units as i64
    } else {
        i64::MIN
    }
}

/// Writes the message of the calling thread's latest error, cut to fit `capacity` with its
/// terminator, and returns its whole length. It names the function and what is at fault. It is
/// empty until there is an error, and calls that succeed leave it alone. `text` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_last_error(text: OptionalOut<c_char>, capacity: size_t) -> size_t {
    let (message, length) = guard::last_message();
    if let Ok(room @ [_, ..]) = text.cast::<u8>().slice(capacity, "text") {
        let shown = &message[..length.min(room.len() - 1)];
        super::copy(shown.iter().copied().chain([0]), room);
    }
    length
}

/// Sets the process-wide error hook; null removes it. The hook runs on the thread whose call
/// failed, outside every lock, and may call the library: errors made inside it do not re-enter it.
/// Size queries (a capacity of 0) do not fire it. A hook that another thread is running may finish
/// after this returns.
#[unsafe(no_mangle)]
pub extern "C" fn fgv_set_error_hook(hook: fgv_error_hook, user: *mut c_void) {
    guard::set_hook(hook, user);
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_header_version_is_the_crate_version() {
        let parts = env!("CARGO_PKG_VERSION").split('.');
        let version = parts.fold(0, |sum, part| sum * 1000 + part.parse::<u32>().unwrap());
        assert_eq!(super::FGV_VERSION, version);
    }
}
