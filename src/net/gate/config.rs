//! A gate's settings and their limits.

use crate::error::ensure;
use crate::settings::Ranges;
use crate::settings::settings;
use crate::{Error, Frame, Result};

/// The time of `count` frames at 60 a second, in frames of another rate, and never fewer.
fn scaled(count: u32, frames_per_second: u32) -> u32 {
    count.saturating_mul(frames_per_second.max(60)).div_ceil(60)
}

settings! {
    /// The settings of a [`Gate`](super::Gate). Start from [`GateConfig::new`].
    pub struct GateConfig(frames_per_second: u32) as fgv_gate_config with flags {
        /// How many frames the server simulates in a second.
        pub frames_per_second: u32 = frames_per_second, min 1, max 1000;
        /// The first frame that a new gate delivers. Only creation reads it.
        pub first_frame: Frame = Frame(0);
        /// Actions below this id are allowed. With all 256, the room for those above 32 is taken
        /// when the first of them comes.
        pub actions: u32 = 256, min 1, max 256;
        /// How many frames after its own a press may still run. It is 133 ms by default, or 8
        /// frames if that is more.
        pub max_late: u32 = scaled(8, frames_per_second), max 1024;
        /// How many frames past the next one are kept. It is 200 ms by default, or 12 frames.
        pub max_ahead: u32 = scaled(12, frames_per_second), max 1024;
        /// The most inputs taken from one frame of the client's. Past it, each action's value
        /// updates are merged before any input is refused.
        pub max_inputs: u32 = 16, min 1, max 1024;
        /// How many frames buttons stay held with nothing new from the client. It is half a second
        /// by default, or 16 frames.
        pub max_silence: u32 = (frames_per_second / 2).max(16);
        /// The lead that an acknowledgement's `adjustment` aims for, up to `max_ahead`. It is
        /// 33 ms by default, or 2 frames.
        pub target_lead: u32 = scaled(2, frames_per_second);
        /// The most bytes in a packet. A larger one is refused unread.
        pub max_packet_size: u32 = 65536, min 16, max 65536, gap reserved;
    }
}

impl GateConfig {
    pub(super) fn check(&self) -> Result<()> {
        self.check_ranges()?;
        ensure(
            self.target_lead <= self.max_ahead,
            Error::Argument("config.target_lead is above config.max_ahead"),
        )
    }
}

/// The buttons, the direction keys and the stick that patterns read.
pub(super) const USUAL_ACTIONS: usize = 33;

/// What a gate's storage is sized for: the largest of each setting that it has had, so that
/// retuning never drops a frame that was acknowledged.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Capacity {
    pub actions: usize,
    /// Frames that can run at once: the late ones, and the one that is due.
    pub due: usize,
    pub ahead: usize,
    pub inputs: usize,
}

impl Capacity {
    pub fn grown_for(self, config: &GateConfig) -> Self {
        Self {
            actions: self.actions.max(if config.actions < 256 {
                config.actions as usize
            } else {
                USUAL_ACTIONS
            }),
            due: self.due.max(config.max_late as usize + 1),
            ahead: self.ahead.max(config.max_ahead as usize),
            inputs: self.inputs.max(config.max_inputs as usize),
        }
    }

    pub fn frames(self) -> usize {
        self.due + self.ahead
    }
}
