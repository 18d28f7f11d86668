//! The latest blocks, in a fixed number of bytes. A new byte that has no room evicts the oldest.

use crate::{Result, memory};
use postcard::ser_flavors::Flavor;
use std::collections::VecDeque;

/// A block begins with the size of its rest in 4 bytes, and the hash of its answers in 8.
pub(super) const PREFIX_SIZE: usize = 12;

pub(super) fn prefix(block_size: usize, answers: u64) -> [u8; PREFIX_SIZE] {
    let mut prefix = [0; PREFIX_SIZE];
    prefix[..4].copy_from_slice(&((block_size - PREFIX_SIZE) as u32).to_le_bytes());
    prefix[4..].copy_from_slice(&answers.to_le_bytes());
    prefix
}

#[derive(Debug, Default)]
pub(super) struct Ring {
    bytes: VecDeque<u8>,
    capacity: usize,
    /// The size of the last block, which is still being written. 0 if it has outgrown the ring,
    /// which is then empty.
    open_size: usize,
}

impl Ring {
    pub fn new(capacity: usize) -> Result<Self> {
        Ok(Self {
            bytes: memory::reserved(capacity)?.into(),
            capacity,
            open_size: 0,
        })
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    pub fn bytes(&self) -> &VecDeque<u8> {
        &self.bytes
    }

    pub fn open_size(&self) -> usize {
        self.open_size
    }

    /// Ends the open block, if there is one, and begins another.
    pub fn next_block(&mut self, answers: u64) {
        if self.open_size > 0 {
            let block = self.bytes.range_mut(self.bytes.len() - self.open_size..);
            block
                .zip(prefix(self.open_size, answers))
                .for_each(|(place, byte)| *place = byte);
        }
        self.open_size = 0;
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
