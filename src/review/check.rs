//! Replays each block on an object of its own, and compares the answers with the game's.
//!
//! A file may have been made under other rules. Where the replay has left the game's run, the next
//! block's snapshot brings it back.

use super::findings::{Finder, Findings, TOO_MANY};
use super::objects::{Reviewed, replay};
use super::survivors::Survivors;
use crate::Result;
use crate::capture::{Block, Decoder, Encoder, Item, Part, Setup, mix};
use crate::error::{DAMAGED, ensure};
use crate::object::Object;
use crate::snapshot::write_to;
use crate::watch::Record;
use postcard::ser_flavors::ExtendFlavor;

/// Takes the part's presses from `room`, and returns whether it has rollbacks.
pub(super) fn survey<T: Reviewed>(part: &Part, room: &mut usize) -> Result<bool> {
    let mut has_rollbacks = false;
    for block in part.blocks() {
        let mut tokens = Decoder::<T::Call>::new(block?.tokens);
        while let Some(item) = tokens.item()? {
            match item {
                Item::Setup(Setup::Load { is_replay, .. }) => has_rollbacks |= is_replay,
                Item::Record(Record::Ended { .. }) => {
                    *room = room.checked_sub(1).ok_or(TOO_MANY)?
                }
                _ => {}
            }
        }
    }
    Ok(has_rollbacks)
}

/// Returns the survivors' calls and setups as tokens, what they come to, and whether the replay
/// answered otherwise than the game. It takes their presses and spans from `room`.
pub(super) fn run<T: Reviewed>(
    part: &Part,
    has_rollbacks: bool,
    room: &mut usize,
) -> Result<(Vec<u8>, Findings, bool)> {
    let (mut finder, mut encoder, mut tokens) =
        (Finder::<T>::new(part)?, Encoder::new(), Vec::new());
    let mut settle = |item| {
        tokens = write_to(
            ExtendFlavor::new(std::mem::take(&mut tokens)),
            |out| match item {
                Item::Call(call, time) => encoder.encode(call, Some(time)).write(out),
                Item::Setup(setup) => setup.write(out),
                Item::Record(_) => {}
            },
        );
        finder.add(item);
        ensure(finder.count() <= *room, TOO_MANY)
    };
    let mut survivors = Survivors::new(has_rollbacks, part.is_old(), &mut settle);
    let (mut object, mut has_diverged) = (None, false);
    for block in part.blocks() {
        let block = block?;
        let (after, answers) = replay_block::<T>(part, &block, object, &mut survivors)?;
        object = Some(after);
        has_diverged |= answers != Some(block.answers) && !part.is_old();
    }
    survivors.finish()?;
    *room -= finder.count();
    Ok((tokens, finder.finish(part), has_diverged))
}

/// Returns the object as the block leaves it, and the hash of its answers unless it refused a call.
/// `before` is the object of the block before.
fn replay_block<'a, T: Reviewed>(
    part: &Part<'a>,
    block: &Block<'a>,
    before: Option<Object<T>>,
    survivors: &mut Survivors<'a, '_, T::Call>,
) -> Result<(Object<T>, Option<u64>)> {
    let (mut object, mut tokens) = (T::blank(false)?, Decoder::new(block.tokens));
    loop {
        let setting = match tokens.item()? {
            Some(Item::Setup(Setup::Start)) => break,
            Some(Item::Setup(Setup::Load { .. })) => return Err(DAMAGED),
            Some(Item::Setup(setup)) => Item::Setup(part.migrate(setup)),
            _ => return Err(DAMAGED),
        };
        replay(&mut object, setting).map_err(|_| DAMAGED)?;
        // A later block's settings are those that the blocks before it have led to.
        if before.is_none() {
            survivors.add(setting, &object.rule)?;
        }
    }
    let start = Item::Setup(Setup::Load {
        is_replay: true,
        snapshot: block.state,
    });
    replay(&mut object, start).map_err(|_| DAMAGED)?;
    if before.is_none_or(|before| before.rule.outline() != object.rule.outline()) {
        survivors.go_on_with(start, &object.rule)?;
    }

    let mut answers = Some(0);
    while let Some(mut item) = tokens.item()? {
        if let Item::Setup(setup) = &mut item {
            *setup = part.migrate(*setup);
        }
        answers = match (replay(&mut object, item), item) {
            (Ok(answer), Item::Call(..)) => answers.map(|answers| mix(answers, answer)),
            (result, _) => result.ok().and(answers),
        };
        survivors.add(item, &object.rule)?;
    }
    Ok((object, answers))
}
