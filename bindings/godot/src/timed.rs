//! What the jump, the intent buffer and the coyote tracker share: rollback and telemetry.

use crate::convert::{narrow, or_null};
use crate::refusal::Result;
use forgive::{Histogram, Reason, Stats};
use godot::prelude::*;

pub fn to_reason(code: i64) -> Result<Reason> {
    Ok(narrow::<u32>(code)?.try_into()?)
}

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
            /// 1000000 for microseconds. `new()` assumes 60.
            #[func]
            fn create(units_per_second: i64) -> Result<Option<Gd<Self>>> {
                let core = $core::new($config::new(units_per_second))?;
                Ok(Some(Self::with_core(core)))
            }

            /// The rate of the caller's clock, as given to [method create].
            #[func]
            fn get_units_per_second(&self) -> i64 {
                self.rate()
            }

            /// Hit-stop: until [param thaw_at] presses are recorded, nothing is consumed and the
            /// windows are paused. The latest call sets the end.
            #[func]
            fn freeze_until(&mut self, thaw_at: i64, now: i64) -> Result<()> {
                Ok(self.core.freeze_until(thaw_at, now)?)
            }

            /// Makes it as new, clock included. The settings and the telemetry stay.
            #[func]
            fn reset(&mut self) {
                self.core.reset();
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

            /// The most bytes that [method save] can give with these settings.
            #[func]
            fn get_max_save_size(&self) -> i64 {
                self.core.max_save_size() as i64
            }

            /// A checksum of the state, to compare between machines.
            #[func]
            fn get_checksum(&self) -> i64 {
                self.core.checksum() as i64
            }

            /// A checksum of the settings that affect decisions.
            #[func]
            fn get_config_checksum(&self) -> i64 {
                self.core.config_checksum() as i64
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

            /// Zeroes the counters and histograms.
            #[func]
            fn reset_stats(&mut self) {
                self.core.reset_stats();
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

            /// Keeps the latest calls from now on, in [param capacity] bytes, which is at most
            /// 64 MiB. It drops what was kept before, and 0 stops.
            #[func]
            fn start_capture(&mut self, capacity: i64) -> Result<()> {
                Ok(self
                    .core
                    .start_capture($crate::convert::narrow(capacity)?)?)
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
            /// Reports this tick's probe. Coyote time runs from the last tick reported true.
            #[func]
            fn set_grounded(&mut self, grounded: bool, now: i64) -> Result<()> {
                Ok(self.core.set_grounded(grounded, now)?)
            }

            /// Reports a landing, which is always believed.
            #[func]
            fn on_landed(&mut self, now: i64) -> Result<()> {
                Ok(self.core.on_landed(now)?)
            }

            /// Reports leaving the ground. Coyote time runs from [param now], unless it was spent
            /// or revoked.
            #[func]
            fn on_left_ground(&mut self, now: i64) -> Result<()> {
                Ok(self.core.on_left_ground(now)?)
            }

            /// Reports the velocity of the platform underfoot, as a [Vector2] or a [Vector3].
            #[func]
            fn set_platform_velocity(&mut self, velocity: Variant, now: i64) -> Result<()> {
                let velocity = $crate::convert::vector(&velocity)?;
                Ok(self.core.set_platform_velocity(velocity, now)?)
            }

            /// Starts coyote time from [param now] without a contact. It does nothing while
            /// grounded.
            #[func]
            fn grant(&mut self, now: i64) -> Result<()> {
                Ok(self.core.grant(now)?)
            }

            /// Leaves the contact with no coyote time, as from a spring or a knockback.
            #[func]
            fn revoke(&mut self, now: i64) -> Result<()> {
                Ok(self.core.revoke(now)?)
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
