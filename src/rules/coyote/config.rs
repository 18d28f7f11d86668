//! The settings of a coyote tracker.

use crate::Time;
use crate::settings::{millis, settings};

settings! {
    /// The settings of a [`Coyote`](crate::Coyote). Start from [`CoyoteConfig::new`].
    pub struct CoyoteConfig(units_per_second) as fgv_coyote_config with flags {
        /// The rate of the caller's clock: 60 for ticks at 60 Hz, 1000000 for microseconds.
        pub units_per_second: Time = units_per_second;
        /// How long the grace period lasts after the contact is lost.
        pub window: Time = millis(100, units_per_second), min 0;
        /// How long a polled "grounded" is ignored after the grace period is spent or revoked,
        /// unless a "not grounded" comes first.
        pub takeoff_guard: Time = millis(100, units_per_second).max(2), min 0;
        /// How long a platform's velocity is remembered after it stops.
        pub velocity_linger: Time = millis(100, units_per_second), min 0;
        /// How far past its window a press still counts as a near miss.
        pub near_miss_range: Time = millis(200, units_per_second), min 0;
        /// Whether the grace period keeps running out during a freeze.
        pub runs_in_freeze: bool = false;
        /// How many events the trace keeps. 0 turns it off.
        pub trace_capacity: u32 = 0, max 65536;
    }
}
