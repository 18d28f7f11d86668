//! Allocation that fails with an error where the standard collections would abort.

use crate::{Error, Result};

/// An empty vector that takes `capacity` items without allocating again.
pub(crate) fn reserved<T>(capacity: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    make_room(&mut items, capacity)?;
    Ok(items)
}

/// A slice of `count` items made by `item`.
pub(crate) fn filled<T>(count: usize, item: impl FnMut() -> T) -> Result<Box<[T]>> {
    let mut items = reserved(count)?;
    items.resize_with(count, item);
    Ok(items.into_boxed_slice())
}

/// Lets `items` hold `capacity` in all without allocating again.
pub(crate) fn make_room<T>(items: &mut Vec<T>, capacity: usize) -> Result<()> {
    let more = capacity.saturating_sub(items.len());
    items.try_reserve_exact(more).map_err(|_| Error::Memory)
}

pub(crate) fn copied(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut copy = reserved(bytes.len())?;
    copy.extend(bytes);
    Ok(copy)
}

/// An array of one, since only a vector can be allocated without risking an abort.
pub(crate) fn boxed<T>(item: T) -> Result<Box<[T; 1]>> {
    let mut items = reserved(1)?;
    items.push(item);
    items.try_into().map_err(|_| Error::Memory)
}
