//! Takes the calls that a rollback undoes out of the ring, so that only their replay takes room.
//!
//! Once a game has rolled back, each call leaves a *mark* of the state and of the ring's end. A load
//! of a state that has no mark is written as a setup, and the reader then takes the calls out.

use super::Call;
use super::codec::{Encoder, Undo};
use super::ring::End;
use crate::{Result, memory};
use std::collections::VecDeque;

/// How many calls can be taken out.
const REACH: usize = 512;

/// The recorder just after a call.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub checksum: u64,
    pub end: End,
    pub run_room: u8,
    /// The length of the list of endings.
    pub told: i64,
}

/// Those since the last setup or the start of the block, each with what undoes the call after it.
#[derive(Debug)]
pub(super) struct Marks<C>(VecDeque<(Mark, Undo<C>)>);

impl<C: Call> Marks<C> {
    pub fn new() -> Result<Self> {
        Ok(Self(memory::reserved(REACH)?.into()))
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn add(&mut self, mark: Mark, encoder: &Encoder<C>) {
        if self.0.len() == REACH {
            self.0.pop_front();
        }
        self.0.push_back((mark, encoder.undo()));
    }

    /// The latest of that state and that many endings, with its index.
    pub fn find(&self, checksum: u64, told: i64) -> Option<(usize, Mark)> {
        let mut all = self.0.iter().map(|it| it.0).enumerate();
        all.rfind(|(_, mark)| (mark.checksum, mark.told) == (checksum, told))
    }

    /// Takes back the calls after the mark with this `index`, and returns that mark.
    pub fn return_to(&mut self, index: usize, encoder: &mut Encoder<C>) -> Mark {
        let mark = self.0[index].0;
        // No call has followed the last mark.
        for (_, undo) in self.0.drain(index..).rev().skip(1) {
            encoder.take_back(undo);
        }
        self.add(mark, encoder);
        mark
    }
}
