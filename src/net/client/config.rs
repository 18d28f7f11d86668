//! A client's settings and their limits.

use crate::error::ensure;
use crate::net::update::Limits;
use crate::settings::Ranges;
use crate::settings::settings;
use crate::{Error, HistoryConfig, PredictionsConfig, Result};

settings! {
    /// The settings of a [`Client`](super::Client). Its predictions take `capacity` times the room
    /// for a state, at most 1 GiB.
    pub struct ClientConfig(frames_per_second: u32) as fgv_client_config with flags {
        /// How many frames the server simulates in a second.
        pub frames_per_second: u32 = frames_per_second, min 1, max 1000;
        /// The room for one state that it takes at once. A larger state makes the room grow, and an
        /// update may have one of up to 1 MiB or this size.
        pub state_size: u32 = 256;
        /// A packet is due every this many frames, or sooner if the gate's `max_ahead` is less than
        /// 4 above it.
        pub send_interval: u32 = 1, min 1, max 32;
        /// How many frames pass between an input and the step that has it. Each is one frame fewer
        /// to predict.
        pub input_delay: u32 = 0, max 32;
        /// How many frames are kept to replay, which must cover a round trip. It is two seconds
        /// by default, or 64 frames if that is more.
        pub capacity: u32 = frames_per_second.saturating_mul(2).max(64), min 64, max 65536;
        /// The most bytes in a packet. The gate's `max_packet_size` counts if it is lower.
        pub packet_size: u32 = 1024, min 16, max 65536;
    }
}

impl ClientConfig {
    pub(super) fn check_change(&self, new: &Self) -> Result<()> {
        new.check_ranges()?;
        let fixed = |config: &Self| (config.frames_per_second, config.state_size, config.capacity);
        let cause = "frames_per_second, state_size and capacity cannot change; make a new client";
        ensure(fixed(self) == fixed(new), Error::Argument(cause))
    }

    /// The largest state that an update may have.
    pub(super) fn most_state(&self) -> usize {
        self.state_size.max(1 << 20) as usize
    }

    /// The most frames to send again: half the capacity for the round trip, and as many as the gate
    /// still runs.
    fn resent(&self, limits: &Limits) -> u32 {
        self.capacity / 2 + limits.max_late
    }

    /// How many frames are kept, to replay or to send again.
    pub(super) fn reach(&self, limits: &Limits) -> u32 {
        self.capacity.max(self.resent(limits))
    }

    /// It evicts, so that the client plays on however long no update comes.
    pub(super) fn history(&self, limits: &Limits) -> HistoryConfig {
        HistoryConfig {
            capacity: 8 * self.reach(limits) + super::pending::MAX_FRAME_INPUTS,
            evict: true,
            packet_size: self.packet_size.min(limits.max_packet_size),
            packet_frames: self.resent(limits).min(crate::History::MAX_PACKET_FRAMES),
        }
    }

    pub(super) fn predictions(&self) -> PredictionsConfig {
        PredictionsConfig {
            capacity: self.capacity,
            state_size: self.state_size.max(1),
        }
    }
}
