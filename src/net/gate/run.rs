//! Starting again: for a new match, a new connection, or a client that has lost its place.
//!
//! A gate's first run has a number from the date and its own address, so that a server which was
//! restarted is told from the one before it. Each later run has the next number.

use super::{Gate, Leads};
use crate::net::update::{Seat, Totals};
use crate::packet::Envelope;
use crate::{Action, ActionKind, Error, Frame, Result, Time};
use std::time::UNIX_EPOCH;
use xxhash_rust::xxh3::xxh3_64_with_seed;

#[derive(Debug, Default)]
pub(super) struct Run {
    pub number: u32,
    pub seat: Seat,
    /// What had been counted by the last reset.
    pub earlier: Totals,
}

impl Gate {
    /// The system's random numbers would take a library that older versions of Wine lack.
    pub(super) fn number_first_run(&mut self) {
        let has_date = !cfg!(all(target_family = "wasm", target_os = "unknown"));
        let date = has_date.then(|| UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos());
        let address = self.waiting.as_ptr().addr() as u64;
        self.run.number = xxh3_64_with_seed(&date.unwrap_or(0).to_le_bytes(), address) as u32;
    }

    /// Starts again at `first_frame`, with nothing held and no counts. The settings, the allowed
    /// actions, the kinds and the ranges stay. A [`Client`](crate::Client) joins again by itself,
    /// and what it sent before does nothing.
    pub fn reset(&mut self, first_frame: Frame) {
        (self.run.earlier, self.stats) = (self.totals(), Default::default());
        self.next = first_frame.0.into();
        (self.frame, self.lost) = (first_frame - 1, true);
        self.output_inputs.clear();
        self.output_levels.clear();
        self.start_run();
    }

    /// Forgets the client, and the frames of its that have not run.
    fn start_run(&mut self) {
        (self.run.number, self.run.seat) = (self.run.number.wrapping_add(1), Seat::Free);
        self.window.restart(self.next);
        (self.leads, self.has_been_in_time) = (Leads::default(), false);
        (self.first_waiting, self.levels_frame) = (self.next, Time::MIN);
        (self.silent_frames, self.released_by_silence) = (0, true);
        (self.heard, self.levels_may_differ) = ([self.next - 1; 2], true);
        self.waiting.clear();
        self.start_levels.clear();
        self.client_levels.clear();
        for action in (0..=u8::MAX).map(Action) {
            self.rules.hear_kind(action, ActionKind::Button);
        }
    }

    /// Whether a datagram has frames for this run. Any other is dealt with here.
    pub(super) fn is_for_run(&mut self, envelope: Envelope) -> Result<bool> {
        let is_taken = self.run.seat == Seat::Taken;
        match envelope {
            Envelope::Frames => return Ok(true),
            Envelope::ClientFrames(run) if run == self.run.number => return Ok(true),
            Envelope::Update(_) => {
                return Err(Error::Malformed("datagram is an update, and not a packet"));
            }
            Envelope::Join(run) if run == self.run.number && is_taken => self.start_run(),
            Envelope::ClientFrames(run) | Envelope::Join(run) => {
                self.stats.foreign_packets += 1;
                if !is_taken {
                    self.run.seat = Seat::Calling(run);
                }
            }
        }
        Ok(false)
    }
}
