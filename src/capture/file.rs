//! A `.fgvc` file: the captures of its objects and the game's notes, inside a header and a checksum.

use super::Setup;
use super::recorder::MAX_CAPACITY;
use super::ring::Ring;
use crate::error::{DAMAGED, ensure};
use crate::snapshot::CHECKSUM_SIZE;
use crate::watch::Names;
use crate::{Error, Result, Time, memory};
use postcard::ser_flavors::Size;
use xxhash_rust::xxh3::xxh3_64;

pub(crate) const MAGIC: [u8; 4] = *b"FGVC";
const VERSION: u8 = 2;
const NOTE: u8 = b'N';
/// The largest ring, and room to spare for the names.
pub(crate) const MAX_FILE_SIZE: usize = MAX_CAPACITY + (1 << 20);
const TOO_LARGE: Error = Error::Limit("capture is above 65 MiB");

/// Shows its argument some bytes, piece by piece.
type Pieces<'a> = &'a dyn Fn(&mut dyn FnMut(&[u8]));

fn size_of(pieces: Pieces) -> usize {
    let mut size = 0;
    pieces(&mut |piece| size += piece.len());
    size
}

pub(super) fn gather(pieces: Pieces) -> Result<Vec<u8>> {
    let mut bytes = memory::reserved(size_of(pieces))?;
    pieces(&mut |piece| bytes.extend(piece));
    Ok(bytes)
}

fn encode(value: &impl serde::Serialize) -> Result<Vec<u8>> {
    let size =
        postcard::serialize_with_flavor(value, Size::default()).map_err(|_| Error::Memory)?;
    postcard::to_extend(value, memory::reserved(size)?).map_err(|_| Error::Memory)
}

pub(super) fn note(microseconds: Time, action: Option<&[u8]>, text: &[u8]) -> Result<Vec<u8>> {
    encode(&(NOTE, microseconds, action, text))
}

/// What a part has before its blocks.
pub(super) fn head(kind: u8, label: &[u8], names: &Names) -> Result<Vec<u8>> {
    encode(&(kind, label, &names.actions, &names.tags))
}

impl Ring {
    pub fn write_part(&self, is_destroyed: bool, out: &mut dyn FnMut(&[u8])) {
        out(&self.head);
        out(&[is_destroyed.into()]);
        self.write(out);
    }
}

/// A file that is ready to be written.
pub(crate) struct Save<'a> {
    entries: Pieces<'a>,
    pub size: usize,
}

impl<'a> Save<'a> {
    pub(super) fn new(entries: Pieces<'a>) -> Result<Self> {
        let size = MAGIC.len() + 1 + size_of(entries) + CHECKSUM_SIZE;
        ensure(size <= MAX_FILE_SIZE, TOO_LARGE).map(|()| Self { entries, size })
    }

    /// Writes it to exactly its `size`.
    pub fn fill(&self, bytes: &mut [u8]) {
        let ((body, checksum), mut size) = (bytes.split_at_mut(self.size - CHECKSUM_SIZE), 0);
        let mut put = |piece: &[u8]| {
            body[size..][..piece.len()].copy_from_slice(piece);
            size += piece.len();
        };
        put(&MAGIC);
        put(&[VERSION]);
        (self.entries)(&mut put);
        checksum.copy_from_slice(&xxh3_64(body).to_le_bytes());
    }

    pub fn to_vec(&self) -> Result<Vec<u8>> {
        let mut bytes = memory::filled(self.size, || 0)?;
        self.fill(&mut bytes);
        Ok(bytes.into())
    }
}

/// A file whose header and checksum are right.
pub(crate) struct File<'a> {
    pub parts: Vec<Part<'a>>,
    /// The time of each in microseconds, the action if it is about a press, and the text.
    pub notes: Vec<(Time, Option<&'a str>, &'a str)>,
}

/// The capture of one object.
pub(crate) struct Part<'a> {
    /// The file's.
    pub version: u8,
    /// The first byte of the object's snapshots.
    pub kind: u8,
    pub label: &'a str,
    pub names: Names,
    pub is_destroyed: bool,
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
        ensure(bytes.len() <= MAX_FILE_SIZE, TOO_LARGE)?;
        require(!bytes.is_empty(), "capture is empty")?;
        let has_magic = bytes.iter().zip(MAGIC).all(|(&found, byte)| found == byte);
        require(has_magic, "not a capture, which begins with FGVC")?;
        let Some((body @ [_, _, _, _, version, rest @ ..], checksum)) = bytes.split_last_chunk()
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
        ensure(*version > 0, DAMAGED)?;
        let (mut parts, mut notes, mut rest) = (Vec::new(), Vec::new(), rest);
        while let Some(&kind) = rest.split_off_first() {
            match kind {
                NOTE if *version > 1 => notes.push(take(&mut rest)?),
                _ => parts.push(Part::take(*version, kind, &mut rest)?),
            }
            let too_many = Error::Limit("capture has over 1048576 objects and notes");
            ensure(parts.len() + notes.len() <= 1 << 20, too_many)?;
        }
        // The settings of an object in a playtest may have outgrown its ring.
        parts.retain(|part| !part.blocks.is_empty());
        Ok(Self { parts, notes })
    }
}

impl<'a> Part<'a> {
    fn take(version: u8, kind: u8, rest: &mut &'a [u8]) -> Result<Self> {
        let (label, mut names) = (if version > 1 { take(rest)? } else { "" }, Names::default());
        for list in [&mut names.actions, &mut names.tags] {
            let count: u32 = take(rest)?;
            ensure(count <= 256, DAMAGED)?;
            for _ in 0..count {
                let (id, name) = take(rest)?;
                list.set(id, name).map_err(|_| DAMAGED)?;
            }
        }
        let (is_destroyed, size) = match version {
            1 => (false, (rest.len() as u32).to_le_bytes()),
            _ => take(rest)?,
        };
        let blocks = rest
            .split_off(..u32::from_le_bytes(size) as usize)
            .ok_or(DAMAGED)?;
        Ok(Self {
            version,
            kind,
            label,
            names,
            is_destroyed,
            blocks,
        })
    }

    /// Whether it was made under older rules, which kept no endings.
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
