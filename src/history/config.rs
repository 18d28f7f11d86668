//! A history's settings and their limits.

use super::History;
use crate::settings::settings;
use crate::{Error, packet};

settings! {
    /// The settings of a [`History`].
    pub struct HistoryConfig as fgv_history_config with flags {
        /// How many inputs it holds, in memory that it takes at once. With 0 it grows as needed, up
        /// to 16777216 inputs.
        pub capacity: u32 = 0, max 16777216 as MAX_CAPACITY;
        /// Whether a full history evicts its oldest whole frames, instead of refusing the add. With
        /// no `capacity`, it is then full at 1024 inputs.
        pub evict: bool = false;
        /// The most bytes in a packet.
        pub packet_size: u32 = 1024, min 16, max 65536 as MAX_PACKET_SIZE;
        /// The most frames in a packet.
        pub packet_frames: u32 = 32, min 1, max 1024 as MAX_PACKET_FRAMES;
    }
}

/// The inputs that a history with no capacity has room for at first.
const USUAL_ROOM: u32 = 1024;

impl HistoryConfig {
    pub(super) fn grows(&self) -> bool {
        self.capacity == 0 && !self.evict
    }

    /// How many inputs it takes memory for at once.
    pub(super) fn room(&self) -> usize {
        (if self.capacity == 0 {
            USUAL_ROOM
        } else {
            self.capacity
        }) as usize
    }

    /// How many inputs it can hold, and the error for more.
    pub(super) fn limit(&self) -> (usize, Error) {
        match self.grows() {
            true => (
                MAX_CAPACITY as usize,
                Error::Limit("a history holds at most 16777216 inputs; trim it or set evict"),
            ),
            false => (self.room(), Error::Full),
        }
    }
}

impl History {
    /// The most inputs in any history.
    pub const MAX_CAPACITY: u32 = MAX_CAPACITY;
    /// The largest [`HistoryConfig::packet_size`].
    pub const MAX_PACKET_SIZE: u32 = MAX_PACKET_SIZE;
    /// The largest [`HistoryConfig::packet_frames`].
    pub const MAX_PACKET_FRAMES: u32 = MAX_PACKET_FRAMES;
}

// A gate must take every packet that a history can write.
const _: () =
    assert!(MAX_PACKET_SIZE <= packet::MAX_SIZE && MAX_PACKET_FRAMES <= packet::MAX_FRAMES);
