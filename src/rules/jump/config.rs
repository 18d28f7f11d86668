//! The settings of a jump.

use crate::Time;
use crate::rules::timing::{Lifetime, is_in_ticks};
use crate::settings::{millis, settings};

settings! {
    /// The settings of a [`Jump`](crate::Jump). Start from [`JumpConfig::new`].
    pub struct JumpConfig(units_per_second) as fgv_jump_config with flags {
        /// The rate of the caller's clock: 60 for ticks at 60 Hz, 1000000 for microseconds.
        pub units_per_second: Time = units_per_second;
        /// How long a press waits until a jump is possible.
        pub buffer_window: Time = millis(100, units_per_second), min 0;
        /// How long after the ledge a jump is still allowed.
        pub coyote_window: Time = millis(100, units_per_second), min 0;
        /// How long after leaving a wall a wall jump is still allowed.
        pub wall_window: Time = millis(100, units_per_second), min 0;
        /// How long a polled contact is ignored after jumping from it, unless the probe first
        /// reports none.
        pub takeoff_guard: Time = millis(100, units_per_second).max(2), min 0;
        /// How long, from the press, holding the button keeps the request alive. Only a limit above
        /// `buffer_window` has an effect.
        pub hold_limit: Time = 0, min 0;
        /// How long a platform's velocity is remembered after it stops.
        pub velocity_linger: Time = millis(100, units_per_second), min 0;
        /// How long before it expires a press stops waiting for a hinted landing. It must cover the
        /// gap between two queries, so by default it is 1/30 s. On a clock of ticks (below 1000
        /// units a second) the default is 0.
        pub landing_margin: Time = landing_margin(units_per_second), min 0;
        /// How far past its window a press still counts as a near miss.
        pub near_miss_range: Time = millis(200, units_per_second), min 0;
        /// Air jumps per landing, or [`UNLIMITED`](Self::UNLIMITED).
        pub air_jumps: u32 = 0;
        /// Wall jumps per landing. It matters only once a wall is reported.
        pub wall_jumps: u32 = Self::UNLIMITED;
        /// Whether releasing the button cancels the request.
        pub drop_on_release: bool = false;
        /// Whether the request keeps ageing during a freeze.
        pub buffer_runs_in_freeze: bool = false;
        /// Whether the coyote and wall windows keep running out during a freeze.
        pub coyote_runs_in_freeze: bool = false;
        /// How many events the trace keeps. 0 turns it off.
        pub trace_capacity: u32 = 0, max 65536;
        /// A press within this long of the button's last press or release is the bounce of a worn
        /// key, and only keeps the button held. 0 turns it off.
        pub debounce: Time = 0, min 0;
    }
}

fn landing_margin(units_per_second: Time) -> Time {
    if is_in_ticks(units_per_second) {
        0
    } else {
        units_per_second / 30 + 1
    }
}

impl JumpConfig {
    /// A count of jumps that never runs out.
    pub const UNLIMITED: u32 = u32::MAX;

    pub(crate) fn lifetime(&self) -> Lifetime {
        Lifetime {
            window: self.buffer_window,
            hold_limit: self.hold_limit,
            drop_on_release: self.drop_on_release,
            runs_in_freeze: self.buffer_runs_in_freeze,
        }
    }
}
