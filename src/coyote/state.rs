//! The tracker's snapshot.

use super::{Coyote, Ground};
use crate::snapshot::{ENVELOPE_SIZE, Hasher, Reader, Sink, Snapshot, Writer};
use crate::timing::{Clock, GameFrame};
use crate::{Load, Result, Time};

impl Snapshot for Coyote {
    const KIND: u8 = b'C';

    fn now(&self) -> Time {
        self.clock.now()
    }

    fn write(&self, out: &mut Writer<impl Sink>) {
        self.clock.write(out);
        self.ground.write(out);
    }

    fn write_rest(&self, out: &mut Writer<impl Sink>) {
        self.frame.write(&self.clock, out);
    }

    fn saved(&self, checksum: u64) {
        self.telemetry.saved(checksum);
    }

    fn read(&mut self, mut input: Reader, why: Load) -> Result<()> {
        let state = (
            Clock::read(&mut input)?,
            Ground::read(&mut input)?,
            GameFrame::read(&mut input)?,
        );
        input.finish()?;
        self.telemetry.load(input.id(), why);
        (self.clock, self.ground, self.frame) = state;
        Ok(())
    }

    fn write_config(&self, out: &mut Writer<Hasher>) {
        let config = &self.config;
        out.put((config.window, config.takeoff_guard));
        out.put((config.velocity_linger, config.runs_in_freeze));
    }

    fn max_size(&self) -> usize {
        ENVELOPE_SIZE + Ground::MAX_SIZE + GameFrame::MAX_SIZE
    }
}
