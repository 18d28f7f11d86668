//! A `.fgvc` file: the names and the ring's blocks, inside a header and a checksum.

use super::recorder::MAX_CAPACITY;
use super::ring::{PREFIX_SIZE, Ring, prefix};
use super::{Call, Captured, Recorder, Setup};
use crate::error::{DAMAGED, ensure};
use crate::snapshot::{CHECKSUM_SIZE, Sink, write_to};
use crate::watch::Names;
use crate::{Error, Result};
use postcard::ser_flavors::{Size, Slice};
use xxhash_rust::xxh3::xxh3_64;

pub(crate) const MAGIC: [u8; 4] = *b"FGVC";
const VERSION: u8 = 2;
/// The largest ring, and room to spare for the names.
pub(crate) const MAX_FILE_SIZE: usize = MAX_CAPACITY + (1 << 20);

fn write_header<S: Sink>(kind: u8, names: &Names, sink: S) -> S::Output {
    write_to(sink, |out| {
        out.put((MAGIC, VERSION, kind));
        for list in [&names.actions, &names.tags] {
            out.list(list.all(), |out, (id, name)| out.put((id, name.as_str())));
        }
    })
}

impl<C: Call> Recorder<C> {
    fn ring(&self) -> Result<&Ring> {
        let stopped = Error::Argument("no capture is running; call start_capture first");
        let ring = &self.running().ok_or(stopped)?.ring;
        let cause = "the settings and the state have outgrown the capacity given to start_capture";
        ensure(ring.open_size() > 0, Error::Limit(cause)).map(|()| ring)
    }

    pub fn file_size<R: Captured>(&self, names: &Names) -> Result<usize> {
        let blocks = self.ring()?.bytes().len();
        Ok(write_header(R::KIND, names, Size::default()) + blocks + CHECKSUM_SIZE)
    }

    /// Saves to exactly [`Self::file_size`] bytes.
    pub fn fill_file<R: Captured>(&self, rule: &R, names: &Names, bytes: &mut [u8]) {
        let ring = self.ring().expect("the file was measured first");
        let (body, checksum) = bytes.split_at_mut(bytes.len() - CHECKSUM_SIZE);
        let start = write_header(R::KIND, names, Slice::new(body)).len();
        let (older, newer) = ring.bytes().as_slices();
        let (first, second) = body[start..].split_at_mut(older.len());
        first.copy_from_slice(older);
        second.copy_from_slice(newer);
        // The open block ends here in the file, and goes on in the ring.
        let open = body.len() - ring.open_size();
        let sealed = prefix(ring.open_size(), self.seal(rule));
        body[open..][..PREFIX_SIZE].copy_from_slice(&sealed);
        checksum.copy_from_slice(&xxh3_64(body).to_le_bytes());
    }
}

/// A file whose header and checksum are right.
pub(crate) struct File<'a> {
    pub version: u8,
    /// The first byte of the object's snapshots.
    pub kind: u8,
    pub names: Names,
    blocks: &'a [u8],
}

pub(crate) struct Block<'a> {
    pub answers: u64,
    /// A snapshot without its checksum.
    pub state: &'a [u8],
    pub tokens: &'a [u8],
}

fn take<'a, T: serde::Deserialize<'a>>(bytes: &mut &'a [u8]) -> Result<T> {
    let value;
    (value, *bytes) = postcard::take_from_bytes(bytes).map_err(|_| DAMAGED)?;
    Ok(value)
}

impl<'a> File<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let require = |condition, cause| ensure(condition, Error::Malformed(cause));
        let too_large = Error::Limit("capture is above 65 MiB");
        ensure(bytes.len() <= MAX_FILE_SIZE, too_large)?;
        require(!bytes.is_empty(), "capture is empty")?;
        let has_magic = bytes.iter().zip(MAGIC).all(|(&found, byte)| found == byte);
        require(has_magic, "not a capture, which begins with FGVC")?;
        let Some((body @ [_, _, _, _, version, kind, rest @ ..], checksum)) =
            bytes.split_last_chunk()
        else {
            return Err(Error::Malformed("capture is cut short"));
        };
        require(
            *version <= VERSION,
            "capture has a newer version than this release reads",
        )?;
        require(
            xxh3_64(body) == u64::from_le_bytes(*checksum),
            "capture fails its checksum: it is damaged or cut short, or was not saved as binary",
        )?;
        let (mut names, mut rest) = (Names::default(), rest);
        for list in [&mut names.actions, &mut names.tags] {
            let count: u32 = take(&mut rest)?;
            ensure(count <= 256, DAMAGED)?;
            for _ in 0..count {
                let (id, name) = take(&mut rest)?;
                list.set(id, name).map_err(|_| DAMAGED)?;
            }
        }
        ensure(*version > 0 && !rest.is_empty(), DAMAGED)?;
        Ok(Self {
            version: *version,
            kind: *kind,
            names,
            blocks: rest,
        })
    }

    /// Whether it was made under older rules, so that its answers cannot be checked.
    pub fn is_old(&self) -> bool {
        self.version < VERSION
    }

    /// A setup of this file, as today's version would hold it.
    pub fn migrate(&self, setup: Setup<'a>) -> Setup<'a> {
        match setup {
            // The jump's last setting was `start_full`, which took one byte.
            Setup::Configure {
                settings: [settings @ .., _],
            } if self.version == 1 && self.kind == b'J' => Setup::Configure { settings },
            _ => setup,
        }
    }

    pub fn blocks(&self) -> impl Iterator<Item = Result<Block<'a>>> {
        let mut rest = self.blocks;
        std::iter::from_fn(move || (!rest.is_empty()).then(|| take_block(&mut rest)))
    }
}

fn take_block<'a>(bytes: &mut &'a [u8]) -> Result<Block<'a>> {
    let (size, answers): ([u8; 4], [u8; 8]) = take(bytes)?;
    let size = u32::from_le_bytes(size) as usize;
    let mut tokens = bytes.split_off(..size).ok_or(DAMAGED)?;
    Ok(Block {
        answers: u64::from_le_bytes(answers),
        state: take(&mut tokens)?,
        tokens,
    })
}
