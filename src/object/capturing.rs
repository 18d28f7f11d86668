//! Starts and saves an object's capture.

use super::{Kind, NO_TELEMETRY, Object};
use crate::capture::Setup;
use crate::{Playtest, Result};

#[allow(private_bounds)]
impl<R: Kind> Object<R> {
    /// Keeps the latest calls from now on, and how each press ended, in `capacity` bytes that it takes
    /// now. That is at most 64 MiB, and at least twice what the settings and the state take. It drops
    /// what was kept before or leaves its playtest, and a `capacity` of 0 stops.
    pub fn start_capture(&mut self, capacity: usize) -> Result<()> {
        let log = &mut self.watcher.get_mut().ok_or(NO_TELEMETRY)?.log;
        match capacity {
            0 => self.recorder.stop(log),
            _ => self
                .recorder
                .start((&self.rule, &self.names, log), capacity, None)?,
        }
        Ok(())
    }

    /// Starts a capture that `playtest` holds, and keeps when this object is dropped. `label` is up
    /// to 255 bytes, and objects of one kind that have the same label are shown as one.
    pub fn join_playtest(&mut self, playtest: &Playtest, label: &str) -> Result<()> {
        self.join_as_bytes(playtest, label.as_bytes())
    }

    pub(crate) fn join_as_bytes(&mut self, playtest: &Playtest, label: &[u8]) -> Result<()> {
        let log = &mut self.watcher.get_mut().ok_or(NO_TELEMETRY)?.log;
        let capacity = playtest.config().object_capacity as usize;
        self.recorder.start(
            (&self.rule, &self.names, log),
            capacity,
            Some((playtest, label)),
        )
    }

    /// The bytes of a whole `.fgvc` file, for [`Capture`](crate::Capture) and the `forgive`
    /// command. An object in a playtest gives that playtest's file. Capturing goes on.
    pub fn save_capture(&self) -> Result<Vec<u8>> {
        self.recorder.save(|file| file.to_vec())
    }

    pub(super) fn capture_setup(&mut self, setup: Setup) {
        if self.recorder.is_on()
            && let Some(telemetry) = self.watcher.get_mut()
        {
            self.recorder
                .record_setup(&self.rule, &mut telemetry.log, setup);
        }
    }

    pub(super) fn capture_names(&mut self) -> Result<()> {
        self.recorder.rename::<R>(&self.names)
    }
}
