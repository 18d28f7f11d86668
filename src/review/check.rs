//! Replays each block on an object of its own, and compares the answers with the game's.

use super::objects::Reviewed;
use super::survivors::Survivors;
use crate::capture::{Block, DAMAGED, Decoder, File, Item, Setup, Tape};
use crate::error::ensure;
use crate::{Error, Result, Time};

/// Returns the survivors.
pub(super) fn replay<T: Reviewed>(file: &File) -> Result<Vec<u8>> {
    let mut survivors = Survivors::new(has_rollbacks::<T>(file)?);
    let mut is_first = true;
    for block in file.blocks() {
        replay_block::<T>(&block?, &mut survivors, std::mem::take(&mut is_first))?;
    }
    Ok(survivors.finish())
}

fn has_rollbacks<T: Reviewed>(file: &File) -> Result<bool> {
    for block in file.blocks() {
        let mut tokens = Decoder::<T::Call>::new(block?.tokens);
        while let Some(item) = tokens.item()? {
            if let Item::Setup(Setup::Load {
                is_replay: true, ..
            }) = item
            {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

fn replay_block<'a, T: Reviewed>(
    block: &Block<'a>,
    survivors: &mut Survivors<'a, T::Call>,
    is_first: bool,
) -> Result<()> {
    let (mut object, mut tokens) = (T::blank()?, Decoder::new(block.tokens));
    // A later block's settings and state are those that the blocks before it have led to.
    let mut has_started = false;
    while !has_started {
        let mut setup = match tokens.item()? {
            Some(Item::Setup(Setup::Load { .. }) | Item::Call(..)) | None => return Err(DAMAGED),
            Some(Item::Setup(setup)) => setup,
        };
        if let Setup::Start = setup {
            let snapshot = block.state;
            (setup, has_started) = (
                Setup::Load {
                    is_replay: false,
                    snapshot,
                },
                true,
            );
        }
        object.replay(Item::Setup(setup)).map_err(|_| DAMAGED)?;
        if is_first {
            survivors.add(Item::Setup(setup), &object);
        }
    }

    *object.tape_mut() = Tape::listening()?;
    let (mut times, mut is_same) = (None, true);
    while let Some(item) = tokens.item()? {
        if let Item::Call(_, time) = item {
            times = Some((times.map_or(time, |(first, _): (Time, Time)| first), time));
        }
        is_same = is_same && object.replay(item).is_ok();
        survivors.add(item, &object);
    }
    let (from, to) = times.unwrap_or((object.now(), object.now()));
    // A fuzzer cannot guess the hash, and must still reach what lies behind it.
    let has_same_answers = object.tape().seal(&object) == block.answers || cfg!(fuzzing);
    ensure(is_same && has_same_answers, Error::Diverged { from, to })
}
