//! The one boundary that every export passes: it turns errors and panics into statuses.

use super::status::*;
use crate::{Error, PatternErrorKind, RulesError};
use arrayvec::ArrayString;
use libc::c_void;
use parking_lot::Mutex;
use std::cell::Cell;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// What the body of an export returns.
pub(in crate::ffi) type Outcome = Result<fgv_status, Fault>;

/// Why an export refused. Each text is the name of the argument at fault.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    Core(Error),
    Handle(&'static str),
    Null(&'static str),
    NotBool(&'static str),
    BadArray(&'static str),
    /// The caller asked how much room is needed, which is no mistake.
    SizeQuery,
    /// Its message is the thread's `DETAIL`.
    Detailed(fgv_status),
    Panic,
}

impl From<Error> for Fault {
    #[cold]
    fn from(error: Error) -> Self {
        Self::Core(error)
    }
}

impl From<RulesError> for Fault {
    fn from(error: RulesError) -> Self {
        let mut detail = ArrayString::new();
        _ = error
            .to_string()
            .chars()
            .try_for_each(|letter| detail.try_push(letter));
        DETAIL.set(detail);
        Self::Detailed(status_of(error.kind))
    }
}

impl Fault {
    /// The status, and the two halves of the message.
    fn describe(self) -> (fgv_status, &'static str, &'static str) {
        match self {
            Self::Core(error) => (status_of(error), error.cause(), ""),
            Self::Handle(name) => (FGV_ERR_HANDLE, name, " is not a live handle of this kind"),
            Self::Null(name) => (FGV_ERR_NULL, name, " is null"),
            Self::NotBool(name) => (FGV_ERR_ARGUMENT, name, " is neither 0 nor 1"),
            Self::BadArray(name) => (FGV_ERR_ARGUMENT, name, " is misaligned or impossibly long"),
            Self::SizeQuery => (FGV_ERR_TOO_SMALL, "", ""),
            Self::Detailed(status) => (status, "", ""),
            Self::Panic => (FGV_ERR_PANIC, "internal error; destroy the object", ""),
        }
    }
}

fn status_of(error: Error) -> fgv_status {
    match error {
        Error::Argument(_) => FGV_ERR_ARGUMENT,
        Error::TimeReversed => FGV_ERR_TIME_REVERSED,
        Error::TooSmall { .. } => FGV_ERR_TOO_SMALL,
        Error::Full => FGV_ERR_FULL,
        Error::StaleFrame => FGV_ERR_STALE_FRAME,
        Error::Malformed(_) => FGV_ERR_MALFORMED,
        Error::Limit(_) => FGV_ERR_LIMIT,
        Error::Memory => FGV_ERR_MEMORY,
        Error::OtherRelease | Error::OtherRate { .. } => FGV_ERR_MISMATCH,
        Error::Pattern(error) if error.kind() == PatternErrorKind::Limit => FGV_ERR_LIMIT,
        Error::Pattern(_) => FGV_ERR_ARGUMENT,
    }
}

/// The outcome of a core call that returns nothing.
pub(in crate::ffi) fn done(result: crate::Result<()>) -> Outcome {
    result?;
    Ok(FGV_OK)
}

/// Runs the body of the export named `function`.
#[inline(always)]
pub(in crate::ffi) fn call(function: &'static str, body: impl FnOnce() -> Outcome) -> fgv_status {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(status)) => status,
        Ok(Err(fault)) => report(function, fault),
        Err(_) => report(function, Fault::Panic),
    }
}

const MESSAGE_ROOM: usize = 272;
/// What a message has after the longest name of a function with details.
const DETAIL_ROOM: usize = MESSAGE_ROOM - "fgv_intents_find_buttons: \0".len();

/// The hook, and the address of its user data.
static HOOK: Mutex<(fgv_error_hook, usize)> = Mutex::new((None, 0));

thread_local! {
    static IN_HOOK: Cell<bool> = const { Cell::new(false) };
    /// The export that last failed, and why. It has no destructor, which would keep the library
    /// from being unloaded.
    static LAST_ERROR: Cell<Option<(&'static str, Fault)>> = const { Cell::new(None) };
    static DETAIL: Cell<ArrayString<DETAIL_ROOM>> = const { Cell::new(ArrayString::new_const()) };
}

/// The message of this thread's latest error with zeros after it, and its length.
pub(super) fn last_message() -> ([u8; MESSAGE_ROOM], usize) {
    let mut message = [0; MESSAGE_ROOM];
    let mut room = &mut message[..MESSAGE_ROOM - 1];
    if let Some((function, fault)) = LAST_ERROR.get() {
        let (_, subject, complaint) = fault.describe();
        // Every message fits.
        let _ = match fault {
            Fault::Core(Error::Pattern(error)) => write!(room, "{function}: pattern {error}"),
            Fault::Core(error @ Error::OtherRate { .. }) => write!(room, "{function}: {error}"),
            Fault::Detailed(_) => write!(room, "{function}: {}", DETAIL.get()),
            _ => write!(room, "{function}: {subject}{complaint}"),
        };
    }
    let length = MESSAGE_ROOM - 1 - room.len();
    (message, length)
}

pub(in crate::ffi) fn set_hook(hook: fgv_error_hook, user: *mut c_void) {
    *HOOK.lock() = (hook, user.expose_provenance());
}

#[cold]
#[inline(never)]
pub(super) fn report(function: &'static str, fault: Fault) -> fgv_status {
    let (status, ..) = fault.describe();
    if fault == Fault::SizeQuery {
        return status;
    }
    LAST_ERROR.set(Some((function, fault)));
    let (hook, user) = *HOOK.lock();
    if let Some(hook) = hook
        && !IN_HOOK.replace(true)
    {
        let (message, detail) = (last_message().0, DETAIL.get());
        let user = std::ptr::with_exposed_provenance_mut(user);
        // SAFETY: the caller installed this function for this purpose, and `message` is terminated.
        unsafe { hook(status, message.as_ptr().cast(), user) };
        IN_HOOK.set(false);
        // What the hook did must not hide the error that it was called for.
        LAST_ERROR.set(Some((function, fault)));
        DETAIL.set(detail);
    }
    status
}
