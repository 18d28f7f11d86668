//! Replays each block on an object of its own, and compares the answers with the game's.
//!
//! An old file was made under other rules, so its answers may differ. They are not compared, and
//! where the replay has left the game's run, the next block's snapshot brings it back.

use super::objects::{Reviewed, replay};
use super::survivors::Survivors;
use crate::capture::{Block, Decoder, File, Item, Recorder, Setup};
use crate::error::{DAMAGED, ensure};
use crate::object::Object;
use crate::{Error, Result, Time};

/// Returns the survivors.
pub(super) fn run<T: Reviewed>(file: &File) -> Result<Vec<u8>> {
    let mut survivors = Survivors::new(has_rollbacks::<T>(file)?, file.is_old());
    let mut object = None;
    for block in file.blocks() {
        object = Some(replay_block::<T>(file, &block?, object, &mut survivors)?);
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

/// Returns the object as the block leaves it. `before` is that of the block before.
fn replay_block<'a, T: Reviewed>(
    file: &File<'a>,
    block: &Block<'a>,
    before: Option<Object<T>>,
    survivors: &mut Survivors<'a, T::Call>,
) -> Result<Object<T>> {
    let (mut object, mut tokens) = (T::blank()?, Decoder::new(block.tokens));
    loop {
        let setting = match tokens.item()? {
            Some(Item::Setup(Setup::Start)) => break,
            Some(Item::Setup(Setup::Load { .. }) | Item::Call(..)) | None => return Err(DAMAGED),
            Some(Item::Setup(setup)) => Item::Setup(file.migrate(setup)),
        };
        replay(&mut object, setting).map_err(|_| DAMAGED)?;
        // A later block's settings are those that the blocks before it have led to.
        if before.is_none() {
            survivors.add(setting, &object.rule);
        }
    }
    let start = Item::Setup(Setup::Load {
        is_replay: false,
        snapshot: block.state,
    });
    replay(&mut object, start).map_err(|_| DAMAGED)?;
    if before.is_none_or(|before| file.is_old() && before.rule.outline() != object.rule.outline()) {
        survivors.add(start, &object.rule);
    }

    object.recorder = Recorder::listening()?;
    let (mut times, mut is_same) = (None, true);
    while let Some(mut item) = tokens.item()? {
        match &mut item {
            Item::Call(_, time) => {
                times = Some((times.map_or(*time, |(first, _): (Time, Time)| first), *time));
            }
            Item::Setup(setup) => *setup = file.migrate(*setup),
        }
        is_same = is_same && replay(&mut object, item).is_ok();
        survivors.add(item, &object.rule);
    }
    let (from, to) = times.unwrap_or((object.rule.now(), object.rule.now()));
    let has_same_answers = file.is_old() || object.recorder.seal(&object.rule) == block.answers;
    // A fuzzer cannot guess the hash, and must still reach what lies behind it.
    let passes = is_same && (has_same_answers || cfg!(fuzzing));
    ensure(passes, Error::Diverged { from, to }).map(|()| object)
}
