//! What surrounds every datagram, in either direction.
//!
//! ```text
//! | release and sort | run, unless it is from a history | body | checksum |
//! ```
//!
//! A *run* is a gate's time with one client, from one start to the next. Its number keeps the
//! datagrams of other runs and other gates out.

use crate::error::ensure;
use crate::snapshot::{SHORT_CHECKSUM, short_checksum};
use crate::{Error, Result};

/// The top six bits of the first byte. Both ends must run one minor release.
const RELEASE: u8 = match u8::from_str_radix(env!("CARGO_PKG_VERSION_MINOR"), 10) {
    Ok(minor @ ..32) => 32 + minor,
    _ => panic!("the release does not fit a datagram"),
};

/// What a datagram is, with its run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Envelope {
    /// A packet from a history, which any run takes.
    Frames,
    /// A packet from a client.
    ClientFrames(u32),
    /// A client asks for a new run, as this one is another client's.
    Join(u32),
    Update(u32),
}

impl Envelope {
    /// Whether `bytes` begin as this release's datagrams do.
    pub fn may_be(bytes: &[u8]) -> bool {
        bytes.first().is_some_and(|first| first >> 2 == RELEASE)
    }

    /// Where the body begins.
    pub fn start(self) -> usize {
        if self == Self::Frames { 1 } else { 5 }
    }

    /// The size of a datagram with a body of `size`.
    pub fn around(self, size: usize) -> usize {
        self.start() + size + SHORT_CHECKSUM
    }

    /// Makes a datagram of `bytes`, which are all of it and have their body.
    pub fn seal(self, bytes: &mut [u8]) {
        let (sort, run) = match self {
            Self::Frames => (0, None),
            Self::ClientFrames(run) => (1, Some(run)),
            Self::Join(run) => (2, Some(run)),
            Self::Update(run) => (3, Some(run)),
        };
        let (rest, sum) = bytes.split_last_chunk_mut().expect("there is room");
        rest[0] = RELEASE << 2 | sort;
        if let Some(run) = run {
            rest[1..5].copy_from_slice(&run.to_le_bytes());
        }
        *sum = short_checksum(rest);
    }

    /// The envelope of a datagram, and its body.
    pub fn open(bytes: &[u8]) -> Result<(Self, &[u8])> {
        let damaged = Error::Malformed("datagram is damaged, cut short or from another program");
        let sealed = bytes.split_last_chunk();
        let Some(([first, rest @ ..], _)) =
            sealed.filter(|(rest, sum)| **sum == short_checksum(rest))
        else {
            // The packets of 0.1.0 and 0.2.0 began with a 1, and had no checksum.
            let is_old = matches!(bytes, [1, _, _, _, _, _, ..]);
            return Err(if is_old { Error::OtherRelease } else { damaged });
        };
        ensure(first >> 2 == RELEASE, Error::OtherRelease)?;
        if first & 3 == 0 {
            return Ok((Self::Frames, rest));
        }
        let (run, body) = rest.split_first_chunk().ok_or(damaged)?;
        let sorts = [Self::ClientFrames, Self::Join, Self::Update];
        Ok((
            sorts[usize::from(first & 3) - 1](u32::from_le_bytes(*run)),
            body,
        ))
    }
}
