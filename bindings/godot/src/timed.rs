//! What the jump, the intent buffer and the coyote tracker share: rollback and telemetry.

use crate::convert::or_null;
use crate::refusal::Result;
use forgive::{Histogram, Reason, Stats};
use godot::prelude::*;

pub fn suggest_window(histogram: &Histogram, share: f64) -> Result<Variant> {
    Ok(or_null(histogram.suggest_window(share)?))
}

/// A dictionary of the named counters of `$stats`.
macro_rules! counters {
    ($stats:expr, $($name:ident),+) => {{
        let mut counters = VarDictionary::new();
        $(counters.set(stringify!($name), $stats.$name as i64);)+
        counters
    }};
}
pub(crate) use counters;

pub fn describe(stats: &Stats) -> VarDictionary {
    let mut all = counters!(
        stats,
        requested,
        immediate,
        rescued_by_buffer,
        rescued_by_coyote,
        expired,
        replaced,
        near_misses_early,
        near_misses_late,
        trace_dropped
    );
    let mut cancelled = VarDictionary::new();
    for reason in (1..).map_while(|code| Reason::try_from(code).ok()) {
        cancelled.set(reason as i64, stats.cancelled(reason) as i64);
    }
    all.set("cancelled", &cancelled);
    all.set("bucket_width", stats.early.bucket_width());
    for (key, histogram) in [("early", &stats.early), ("late", &stats.late)] {
        let counts = histogram.buckets().iter().map(|&count| i64::from(count));
        all.set(key, &counts.collect::<PackedInt64Array>());
    }
    all
}

/// The shared methods of `$class`, whose field `core` is a `$core` with the settings `$config`.
macro_rules! timed_methods {
    ($class:ident, $core:ident, $config:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// An object whose defaults are scaled to another clock: 120 for ticks at 120 Hz,
            /// 1000000 for microseconds. `new()` takes the physics rate. Without
            /// [param telemetry] it takes less time and memory, and has no stats, trace, causes or
            /// captures.
            #[func]
            fn create(
                units_per_second: i64,
                #[opt(default = true)] telemetry: bool,
            ) -> Result<Option<Gd<Self>>> {
                let new = if telemetry {
                    $core::new
                } else {
                    $core::without_telemetry
                };
                Ok(Some(Self::with_core(new($config::new(units_per_second))?)))
            }

            /// The rate of the caller's clock, as given to [method create].
            #[func]
            fn get_units_per_second(&self) -> i64 {
                self.rate()
            }

            /// The state, without the settings and the telemetry. The same events give the same
            /// bytes on every platform.
            #[func]
            fn save(&self) -> Result<PackedByteArray> {
                $crate::convert::bytes(self.core.max_save_size(), |bytes| self.core.save(bytes))
            }

            /// Returns to the state that [method save] gave, clock included. With [param replay],
            /// the telemetry goes back too, so that only the replay counts.
            #[func]
            fn load(
                &mut self,
                bytes: PackedByteArray,
                #[opt(default = false)] replay: bool,
            ) -> Result<()> {
                use forgive::Load::{Replay, Restore};
                let why = if replay { Replay } else { Restore };
                Ok(self.core.load(bytes.as_slice(), why)?)
            }

            /// What became of the presses. The counters are `requested`, `immediate`,
            /// `rescued_by_buffer`, `rescued_by_coyote`, `expired`, `replaced`,
            /// `near_misses_early`, `near_misses_late`, `trace_dropped`, and `cancelled` by reason.
            /// `early` and `late` are histograms of the windows that presses needed, near misses
            /// included: bucket i counts those above i times `bucket_width`, up to one width more.
            #[func]
            fn get_stats(&self) -> VarDictionary {
                $crate::timed::describe(self.core.stats())
            }

            /// Takes the events since the last call, oldest first. There are none until
            /// [member trace_capacity] is set.
            #[func]
            fn take_trace(&mut self) -> Array<Gd<ForgiveTraceEvent>> {
                let events: Vec<_> = self.core.take_trace().collect();
                self.copies.keep(&events);
                events
                    .into_iter()
                    .map(|event| self.wrap_event(event))
                    .collect()
            }

            /// Starts a capture that is part of the whole run's, and stays in it when this object
            /// is freed. [method save_capture] then gives the run's file.
            #[func]
            fn join_playtest(&mut self, label: String) -> Result<()> {
                Ok(self
                    .core
                    .join_playtest($crate::playtest::of_run()?, &label)?)
            }

            /// The bytes of a `.fgvc` file, which the `forgive` command reads. Capturing goes on.
            #[func]
            fn save_capture(&self) -> Result<PackedByteArray> {
                Ok(self.core.save_capture()?.into())
            }
        }

        impl $class {
            pub fn rate(&self) -> forgive::Time {
                self.core.config().units_per_second
            }

            /// A node's signals need the trace, whatever a script sets.
            pub fn adjust(&self, config: &mut $config) {
                if self.copies.0.is_some() {
                    config.trace_capacity = config.trace_capacity.max($crate::trace::NODE_CAPACITY);
                }
            }

            pub fn wrap_event(&self, event: forgive::TraceEvent) -> Gd<ForgiveTraceEvent> {
                ForgiveTraceEvent::wrap(event, self.action_name(event.action), self.rate())
            }

            pub fn sentence(&self, why: Option<forgive::Why>) -> GString {
                let text = why.map(|why| self.core.describe(why).to_string());
                GString::from(&text.unwrap_or_default())
            }
        }
    };
}
pub(crate) use timed_methods;

/// The methods of the two classes that track the ground.
macro_rules! ground_methods {
    ($class:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// Reports the velocity of the platform underfoot, as a [Vector2] or a [Vector3].
            #[func]
            fn set_platform_velocity(&mut self, velocity: Variant, now: i64) -> Result<()> {
                let velocity = $crate::convert::vector(&velocity)?;
                Ok(self.core.set_platform_velocity(velocity, now)?)
            }
        }

        impl $class {
            pub fn action_name(&self, _: forgive::Action) -> StringName {
                StringName::default()
            }
        }
    };
}
pub(crate) use ground_methods;
