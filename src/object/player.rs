//! A player's state as one run of bytes: the game's own, a jump's and an intent buffer's.
//! `docs/formats.md` specifies them.

use crate::error::ensure;
use crate::rules::Rule;
use crate::rules::intents::IntentsRule;
use crate::rules::jump::JumpRule;
use crate::snapshot::{NUMBER_SIZE, Reader, SHORT_CHECKSUM, Snapshot, short_checksum, write_to};
use crate::{Error, Intents, Jump, Load, Result};
use postcard::ser_flavors::Slice;

pub(crate) const KIND: u8 = b'P';
const VERSION: u8 = 1;

/// Writes `own`, which is the game's state, and the snapshots of a jump and an intent buffer to the
/// start of `bytes`. It returns how many bytes that took.
pub fn save_player(
    own: &[u8],
    jump: Option<&Jump>,
    intents: Option<&Intents>,
    bytes: &mut [u8],
) -> Result<usize> {
    let jump = jump.map(|jump| (jump, jump.rule.draft()));
    let intents = intents.map(|intents| (intents, intents.rule.draft()));
    let jump_size = jump.as_ref().map_or(0, |(_, draft)| draft.size);
    let intents_size = intents.as_ref().map_or(0, |(_, draft)| draft.size);
    let mut head = [0; 2 + 2 * NUMBER_SIZE];
    let head = write_to(Slice::new(&mut head), |out| {
        out.put((KIND, VERSION, own.len(), jump_size))
    });
    let (start, middle) = (head.len() + own.len(), head.len() + own.len() + jump_size);
    let needed = middle + intents_size + SHORT_CHECKSUM;
    let whole = bytes.get_mut(..needed).ok_or(Error::TooSmall { needed })?;

    let (body, sum) = whole.split_at_mut(needed - SHORT_CHECKSUM);
    body[..head.len()].copy_from_slice(head);
    body[head.len()..start].copy_from_slice(own);
    if let Some((jump, draft)) = &jump {
        jump.fill_unsealed(draft, &mut body[start..middle]);
    }
    if let Some((intents, draft)) = &intents {
        intents.fill_unsealed(draft, &mut body[middle..]);
    }
    sum.copy_from_slice(&short_checksum(body));
    Ok(needed)
}

/// The game's own state, and the two snapshots without their checksums. Either may be empty.
pub(crate) fn open(bytes: &[u8]) -> Result<[&[u8]; 3]> {
    let damaged = Error::Malformed("bytes are damaged, cut short or not from save_player");
    let (body, sum) = bytes.split_last_chunk().ok_or(damaged)?;
    let rest = body
        .strip_prefix(&[KIND])
        .filter(|_| *sum == short_checksum(body));
    let newer = Error::Malformed("bytes are a player from a newer release");
    let rest = rest.ok_or(damaged)?.strip_prefix(&[VERSION]).ok_or(newer)?;
    let ((own_size, jump_size), rest) = postcard::take_from_bytes(rest).map_err(|_| damaged)?;
    let (own, rest) = rest.split_at_checked(own_size).ok_or(damaged)?;
    let (jump, intents) = rest.split_at_checked(jump_size).ok_or(damaged)?;
    Ok([own, jump, intents])
}

/// Returns `own`, a jump and an intent buffer to what [`save_player`] wrote. It changes all of them
/// or none. They must be the parts that were saved, and `own` must have the same size.
pub fn load_player(
    own: &mut [u8],
    jump: Option<&mut Jump>,
    intents: Option<&mut Intents>,
    bytes: &[u8],
    why: Load,
) -> Result<()> {
    own.copy_from_slice(load_objects(bytes, own.len(), jump, intents, why)?);
    Ok(())
}

/// [`load_player`], which returns the game's own state in place of copying it.
pub(crate) fn load_objects<'a>(
    bytes: &'a [u8],
    own_size: usize,
    jump: Option<&mut Jump>,
    intents: Option<&mut Intents>,
    why: Load,
) -> Result<&'a [u8]> {
    let [saved, of_jump, of_intents] = open(bytes)?;
    let cause = "the game's own state was saved with another size";
    ensure(saved.len() == own_size, Error::Malformed(cause))?;
    let is_same =
        (of_jump.is_empty(), of_intents.is_empty()) == (jump.is_none(), intents.is_none());
    ensure(
        is_same,
        Error::Malformed("the player was saved with other objects"),
    )?;
    let open_jump = |jump| Reader::unsealed::<JumpRule>(of_jump).map(|input| (jump, input));
    let jump = jump.map(open_jump).transpose()?;
    if let Some((jump, input)) = &jump {
        JumpRule::new(jump.config()).read(input)?;
    }
    if let Some(intents) = intents {
        intents.load_opened(
            Reader::unsealed::<IntentsRule>(of_intents)?,
            of_intents,
            why,
        )?;
    }
    if let Some((jump, input)) = jump {
        jump.load_opened(input, of_jump, why)?;
    }
    Ok(saved)
}
