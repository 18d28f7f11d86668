//! The latest blocks, in a fixed number of bytes. A new byte that has no room evicts the oldest.

use crate::{Result, memory};
use postcard::ser_flavors::Flavor;
use std::collections::VecDeque;

/// A block begins with the size of its rest in 4 bytes, and the hash of its answers in 8.
pub(super) const PREFIX_SIZE: usize = 12;

fn prefix(block_size: usize, answers: u64) -> [u8; PREFIX_SIZE] {
    let mut prefix = [0; PREFIX_SIZE];
    prefix[..4].copy_from_slice(&((block_size - PREFIX_SIZE) as u32).to_le_bytes());
    prefix[4..].copy_from_slice(&answers.to_le_bytes());
    prefix
}

/// Where the open block once ended.
#[derive(Clone, Copy, Debug)]
pub(super) struct End {
    open_size: usize,
    /// A run grows in its place.
    last_byte: u8,
    answers: u64,
}

#[derive(Debug)]
pub(super) struct Ring {
    bytes: VecDeque<u8>,
    capacity: usize,
    /// The size of the last block, which is still being written. 0 if it has outgrown the ring,
    /// which is then empty.
    open_size: usize,
    /// The hash of the open block's answers.
    pub answers: u64,
    /// A rollback has gone back to here. What follows stays until the game plays on.
    pub rolled_back_to: Option<End>,
    /// What a file has before the blocks: the kind of object, its label and its names.
    pub head: Vec<u8>,
}

impl Ring {
    pub fn new(capacity: usize, head: Vec<u8>) -> Result<Self> {
        Ok(Self {
            bytes: memory::reserved(capacity)?.into(),
            capacity,
            open_size: 0,
            answers: 0,
            rolled_back_to: None,
            head,
        })
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    pub fn end(&self) -> End {
        End {
            open_size: self.open_size,
            last_byte: self.bytes.back().copied().unwrap_or(0),
            answers: self.answers,
        }
    }

    /// Drops what a rollback has undone.
    pub fn cut(&mut self) {
        if let Some(end) = self.rolled_back_to.take() {
            self.bytes.truncate(self.size_until(end) - 1);
            self.bytes.push_back(end.last_byte);
            (self.open_size, self.answers) = (end.open_size, end.answers);
        }
    }

    fn size_until(&self, end: End) -> usize {
        self.bytes.len() - self.open_size + end.open_size
    }

    /// Writes the blocks after their size. The open one ends here in the file, and goes on in the ring.
    pub fn write(&self, out: &mut dyn FnMut(&[u8])) {
        let end = self.rolled_back_to.unwrap_or(self.end());
        let (size, (older, newer)) = (self.size_until(end), self.bytes.as_slices());
        out(&(size as u32).to_le_bytes());
        let copy = |out: &mut dyn FnMut(&[u8]), from: usize, to: usize| {
            let split = older.len();
            out(&older[from.min(split)..to.min(split)]);
            out(&newer[from.saturating_sub(split)..to.saturating_sub(split)]);
        };
        if size > 0 {
            copy(out, 0, size - end.open_size);
            out(&prefix(end.open_size, end.answers));
            copy(out, size - end.open_size + PREFIX_SIZE, size - 1);
            out(&[end.last_byte]);
        }
    }

    pub fn open_size(&self) -> usize {
        self.open_size
    }

    /// Ends the open block, if there is one, and begins another.
    pub fn next_block(&mut self) {
        if self.open_size > 0 {
            let block = self.bytes.range_mut(self.bytes.len() - self.open_size..);
            block
                .zip(prefix(self.open_size, self.answers))
                .for_each(|(place, byte)| *place = byte);
        }
        (self.open_size, self.answers) = (0, 0);
        (0..PREFIX_SIZE).for_each(|_| self.push(0));
    }

    pub fn add_to_last(&mut self, amount: u8) {
        if let Some(last) = self.bytes.back_mut() {
            *last += amount;
        }
    }

    fn push(&mut self, byte: u8) {
        if self.bytes.len() < self.capacity || self.evict() {
            self.bytes.push_back(byte);
            self.open_size += 1;
        }
    }

    /// Drops the oldest block. False if that was the open one.
    fn evict(&mut self) -> bool {
        if self.open_size == self.capacity {
            self.bytes.clear();
            self.open_size = 0;
            return false;
        }
        let rest = u32::from_le_bytes([0, 1, 2, 3].map(|index| self.bytes[index]));
        self.bytes.drain(..PREFIX_SIZE + rest as usize);
        true
    }
}

impl Flavor for &mut Ring {
    type Output = ();

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        if self.open_size > 0 {
            self.push(byte);
        }
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}
