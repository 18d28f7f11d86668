//! The settings of an intent buffer, its actions and its shared queues.

use crate::codes::codes;
use crate::rules::timing::Lifetime;
use crate::settings::{millis, settings};
use crate::{Tags, Time};

settings! {
    /// The settings of an [`Intents`](crate::Intents). Start from [`IntentsConfig::new`].
    pub struct IntentsConfig(units_per_second) as fgv_intents_config with flags {
        /// The rate of the caller's clock: 60 for ticks at 60 Hz, 1000000 for microseconds.
        pub units_per_second: Time = units_per_second;
        /// The timed tags that keep running out during a freeze.
        pub tags_run_in_freeze: Tags = Tags::NONE;
        /// How far past its window a press still counts as a near miss.
        pub near_miss_range: Time = millis(200, units_per_second), min 0;
        /// How many events the trace keeps. 0 turns it off.
        pub trace_capacity: u32 = 0, max 65536, gap reserved;
        /// The tags that go off when a move starts or `end_move` is called, such as "hit".
        pub move_tags: Tags = Tags::NONE;
    }
}

codes! {
    /// Which request a full queue keeps. Age is by stamp, and call order breaks ties. Unless the
    /// oldest wins, one that the timers show cannot run in time is replaced before any other.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum WhenFull as "FGV_" else "when_full is unknown" {
        /// The oldest request is replaced, whatever the priorities.
        NewestWins = 0,
        /// The newest request is turned away, and counts as replaced.
        OldestWins = 1,
        /// The request whose action has the lowest priority is replaced, and of those the oldest.
        /// That may be the new one. Priorities differ only in a shared queue.
        #[default]
        PriorityWins = 2,
    }
}

codes! {
    /// When a request gets its payload.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Sample as "FGV_SAMPLE_" else "sample is unknown" {
        /// From the call that made the request.
        #[default]
        AtPress = 0,
        /// From the latest `set_aim`, when the request is consumed.
        AtExecution = 1,
        /// From the call that made the request, or from the latest `set_aim` if a pattern made it.
        AimAtPress = 2,
    }
}

settings! {
    /// The rules of one action. Start from [`ActionConfig::new`].
    pub struct ActionConfig(units_per_second) as fgv_action_config {
        /// Of the legal requests, the highest priority goes first.
        pub priority: i32 = 0;
        /// The rate of the buffer's clock.
        pub(crate) units_per_second: Time = units_per_second;
        /// How long a request waits to become legal.
        pub window: Time = millis(100, units_per_second), min 0;
        /// How long, from the press, holding the button keeps the request alive. Only a limit above
        /// `window` has an effect.
        pub hold_limit: Time = 0, min 0;
        /// All of these tags must be on.
        pub needs: Tags = Tags::NONE;
        /// While any of these tags is on, the request waits.
        pub blocked_by: Tags = Tags::NONE;
        /// While any of these tags is on, the `cancellable` tags do not block.
        pub cancel_windows: Tags = Tags::NONE;
        /// The tags of `blocked_by` that a cancel window lifts.
        pub cancellable: Tags = Tags::NONE;
        /// Any of these tags cancels the waiting requests, and those stamped while it was on.
        pub dropped_by: Tags = Tags::NONE;
        /// How many requests can wait.
        pub depth: u32 = 1, min 1, max 64 as MAX_DEPTH;
        /// Which request is kept when `depth` are waiting.
        pub when_full: WhenFull = WhenFull::NewestWins;
        /// A shared queue, whose `depth` and `when_full` then apply instead. 0 gives the action a
        /// queue of its own.
        pub queue: u8 = 0;
        /// When the payload is taken.
        pub sample: Sample = Sample::AtPress;
        /// Whether releasing the button cancels the request.
        pub drop_on_release: bool = false;
        /// Whether requests keep ageing during a freeze.
        pub runs_in_freeze: bool = false;
        /// Whether it is legal only through a cancel.
        pub follow_up: bool = false;
        /// Whether a press that could be this action never gives a lesser candidate instead.
        pub no_fallback: bool = false;
        /// For a game that makes its own requests: the actions that have the same number here are
        /// all candidates of a request for any of them. 0 is none.
        pub input: u8 = 0, gap reserved;
        /// How long it runs. An action with a length is a move, and others wait for it or cancel it.
        pub length: Time = 0, min 0;
        /// How long it is illegal after it is consumed.
        pub cooldown: Time = 0, min 0;
    }
}

impl ActionConfig {
    pub(crate) fn lifetime(&self) -> Lifetime {
        Lifetime {
            window: self.window,
            hold_limit: self.hold_limit,
            drop_on_release: self.drop_on_release,
            runs_in_freeze: self.runs_in_freeze,
        }
    }

    /// The tags of `blocked_by` that block the action while exactly the tags `on` are on, and the
    /// windows among the tags `open` are open.
    pub(crate) fn blocking(&self, on: Tags, open: Tags) -> Tags {
        let lifted = if open.intersects(self.cancel_windows) {
            self.cancellable
        } else {
            Tags::NONE
        };
        on & self.blocked_by & !lifted
    }

    /// The tags of `needs` that are not among those `on`.
    pub(crate) fn lacking(&self, on: Tags) -> Tags {
        self.needs & !on
    }

    /// Whether the action is legal while exactly the tags `on` are on.
    pub(super) fn allows(&self, on: Tags) -> bool {
        self.blocking(on, on) | self.lacking(on) == Tags::NONE
    }
}

settings! {
    /// A queue that several actions share. Start from `QueueConfig::default()`.
    pub struct QueueConfig as fgv_queue_config {
        /// How many requests can wait.
        pub depth: u32 = 1, min 1, max 64;
        /// Which request is kept when `depth` are waiting.
        pub when_full: WhenFull = WhenFull::PriorityWins;
        /// Whether only the oldest request can be consumed, whatever the priorities.
        pub in_order: bool = false;
    }
}
