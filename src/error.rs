//! Why a call was refused.

use crate::codes::codes;
use std::fmt;

/// The result of a call that can be refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// An argument or a setting is invalid. The text names it.
    Argument(&'static str),
    /// `now` is earlier than a `now` that the object has already seen.
    TimeReversed,
    /// The caller's buffer is too small.
    TooSmall {
        /// How many bytes or records the buffer must hold.
        needed: usize,
    },
    /// The object has no room left.
    Full,
    /// The frame has been trimmed or sent, and takes no more input.
    StaleFrame,
    /// The bytes are not a valid snapshot, recording, packet or update. The text says why.
    Malformed(&'static str),
    /// The datagram is from another release of this library.
    OtherRelease,
    /// The update is from a gate whose rate is not the client's.
    OtherRate {
        /// The gate's `frames_per_second`.
        server: u32,
        /// The client's.
        client: u32,
    },
    /// A documented limit was passed. The text names it.
    Limit(&'static str),
    /// The system has no memory for the object.
    Memory,
    /// A pattern was refused.
    Pattern(PatternError),
}

codes! {
    /// What sort of mistake a pattern has.
    #[non_exhaustive]
    pub enum PatternErrorKind as "FGV_PATTERN_" else "kind is unknown" {
        /// The text is not the notation.
        Syntax = 1,
        /// It has a name that no button was given.
        Name = 2,
        /// A count or a time is out of range.
        Range = 3,
        /// It has over 16 steps or 4096 bytes, or the buffer has 256 patterns already.
        Limit = 4,
        /// A step or an option is not allowed in its place.
        Place = 5,
    }
}

/// One way for a pattern to be wrong, and how to fix it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Mistake {
    pub kind: PatternErrorKind,
    pub advice: &'static str,
}

impl Mistake {
    pub fn at<T>(&'static self, offset: usize) -> Result<T> {
        Err(Error::Pattern(PatternError {
            mistake: self,
            offset,
        }))
    }
}

/// Why a pattern was refused. Its text says where, and how to fix it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PatternError {
    mistake: &'static Mistake,
    offset: usize,
}

impl PatternError {
    /// What sort of mistake it is.
    pub fn kind(&self) -> PatternErrorKind {
        self.mistake.kind
    }

    /// How many bytes of the pattern come before it.
    pub fn offset(&self) -> usize {
        self.offset
    }
}

impl fmt::Display for PatternError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at offset {}: {}", self.offset, self.mistake.advice)
    }
}

impl Error {
    pub(crate) fn cause(self) -> &'static str {
        match self {
            Self::Argument(cause) | Self::Malformed(cause) | Self::Limit(cause) => cause,
            Self::TimeReversed => "now is earlier than the last now; reset or load to go back",
            Self::TooSmall { .. } => "capacity is too small",
            Self::Full => "the object is full",
            Self::StaleFrame => "frame has already been trimmed or sent",
            Self::OtherRelease => "the other end runs another release",
            Self::OtherRate { .. } => "the other end has another frames_per_second",
            Self::Memory => "out of memory",
            Self::Pattern(error) => error.mistake.advice,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooSmall { needed } => write!(f, "{}: {needed} needed", self.cause()),
            Self::Pattern(error) => error.fmt(f),
            Self::OtherRate { server, client } => {
                write!(
                    f,
                    "{}: the gate has {server}, and the client {client}",
                    self.cause()
                )
            }
            _ => f.write_str(self.cause()),
        }
    }
}

impl std::error::Error for Error {}

/// Refuses with `error` unless `condition` holds.
pub(crate) fn ensure(condition: bool, error: Error) -> Result<()> {
    if condition { Ok(()) } else { Err(error) }
}

pub(crate) const DAMAGED: Error = Error::Malformed("capture holds what no object could have kept");
