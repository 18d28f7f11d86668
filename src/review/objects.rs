//! What the review needs of each kind of object.

use super::{Condition, ObjectKind, Window};
use crate::capture::Captured;
use crate::patterns::Watch;
use crate::snapshot::Snapshot;
use crate::telemetry::{Subject, Telemetry};
use crate::timing::Clock;
use crate::{Action, Coyote, Error, Intents, Jump, Result, Time, Why};

/// Calls the generic `function` with the object that `kind` stands for.
macro_rules! for_kind {
    ($kind:expr, $($function:ident)::+($($argument:expr),*)) => {
        match $kind {
            $crate::ObjectKind::Jump => $($function)::+::<$crate::Jump>($($argument),*),
            $crate::ObjectKind::Intents => $($function)::+::<$crate::Intents>($($argument),*),
            $crate::ObjectKind::Coyote => $($function)::+::<$crate::Coyote>($($argument),*),
        }
    };
}
pub(super) use for_kind;

impl ObjectKind {
    /// The kind whose snapshots begin with `byte`.
    pub(super) fn of(byte: u8) -> Result<Self> {
        match byte {
            Jump::KIND => Ok(Self::Jump),
            Intents::KIND => Ok(Self::Intents),
            Coyote::KIND => Ok(Self::Coyote),
            _ => Err(Error::Malformed(
                "capture is of an object that this release lacks",
            )),
        }
    }
}

/// A set of conditions has a bit for each tag, and then one for each of these.
const AFTER_TAGS: [Condition; 4] = [
    Condition::Frozen,
    Condition::Grounded,
    Condition::Wall,
    Condition::Blocked,
];

pub(super) fn condition(bit: u32) -> Condition {
    let after = bit.checked_sub(u64::BITS);
    after.map_or(Condition::Tag(bit), |index| AFTER_TAGS[index as usize])
}

/// `flags` is in the order of [`AFTER_TAGS`].
fn conditions(tags: u64, flags: [bool; 4]) -> u128 {
    let bits = flags
        .iter()
        .rfold(0, |bits, &flag| bits << 1 | u128::from(flag));
    bits << u64::BITS | u128::from(tags)
}

pub(super) trait Reviewed: Captured {
    fn telemetry(&mut self) -> &mut Telemetry;
    fn clock(&self) -> &Clock;
    /// The rate of the clock, and `near_miss_range`.
    fn scale(&self) -> (Time, Time);
    fn windows(&self) -> Vec<(Window, Time)>;
    /// Changes one of [`windows`](Self::windows).
    fn set_window(&mut self, window: Window, value: Time) -> Result<()>;
    fn conditions(&self) -> u128;

    /// When a condition that ends by itself last did.
    fn end_of(&self, condition: Condition) -> Option<Time> {
        match condition {
            Condition::Tag(bit) => self.tag_end(bit),
            Condition::Frozen => Some(self.clock().latest_freeze()?.to),
            _ => None,
        }
    }

    fn tag_end(&self, _: u32) -> Option<Time> {
        None
    }

    fn requests(&self) -> Vec<Subject> {
        Vec::new()
    }

    fn near_misses(&self, _: &mut Watch, _: impl FnMut(Action, &str, Why)) {}
}

const NO_SUCH_WINDOW: Error = Error::Argument("window is not one of this capture's");

impl Reviewed for Jump {
    fn telemetry(&mut self) -> &mut Telemetry {
        self.telemetry_mut()
    }

    fn clock(&self) -> &Clock {
        self.own_clock()
    }

    fn scale(&self) -> (Time, Time) {
        (
            self.config().units_per_second,
            self.config().near_miss_range,
        )
    }

    fn windows(&self) -> Vec<(Window, Time)> {
        let config = self.config();
        vec![
            (Window::Buffer, config.buffer_window),
            (Window::Coyote, config.coyote_window),
            (Window::Wall, config.wall_window),
        ]
    }

    fn set_window(&mut self, window: Window, value: Time) -> Result<()> {
        let mut config = self.config();
        match window {
            Window::Buffer => config.buffer_window = value,
            Window::Coyote => config.coyote_window = value,
            Window::Wall => config.wall_window = value,
            Window::Action(_) => return Err(NO_SUCH_WINDOW),
        }
        self.configure(config)
    }

    fn conditions(&self) -> u128 {
        let state = self.state();
        conditions(
            0,
            [
                state.frozen,
                state.grounded,
                self.touches_wall(),
                state.blocked,
            ],
        )
    }

    fn requests(&self) -> Vec<Subject> {
        Vec::from_iter(self.subject())
    }
}

impl Reviewed for Coyote {
    fn telemetry(&mut self) -> &mut Telemetry {
        self.telemetry_mut()
    }

    fn clock(&self) -> &Clock {
        self.own_clock()
    }

    fn scale(&self) -> (Time, Time) {
        (
            self.config().units_per_second,
            self.config().near_miss_range,
        )
    }

    fn windows(&self) -> Vec<(Window, Time)> {
        vec![(Window::Coyote, self.config().window)]
    }

    fn set_window(&mut self, window: Window, value: Time) -> Result<()> {
        let mut config = self.config();
        match window {
            Window::Coyote => config.window = value,
            _ => return Err(NO_SUCH_WINDOW),
        }
        self.configure(config)
    }

    fn conditions(&self) -> u128 {
        let state = self.state();
        conditions(0, [state.frozen, state.grounded, false, false])
    }
}

impl Reviewed for Intents {
    fn telemetry(&mut self) -> &mut Telemetry {
        self.telemetry_mut()
    }

    fn clock(&self) -> &Clock {
        self.own_clock()
    }

    fn scale(&self) -> (Time, Time) {
        (
            self.config().units_per_second,
            self.config().near_miss_range,
        )
    }

    fn windows(&self) -> Vec<(Window, Time)> {
        let actions = (0..=u8::MAX).map(Action);
        actions
            .filter_map(|action| {
                Some((
                    Window::Action(action),
                    self.action_config(action).ok()?.window,
                ))
            })
            .collect()
    }

    fn set_window(&mut self, window: Window, value: Time) -> Result<()> {
        let Window::Action(action) = window else {
            return Err(NO_SUCH_WINDOW);
        };
        let mut rule = self.action_config(action).map_err(|_| NO_SUCH_WINDOW)?;
        rule.window = value;
        self.define_at_any_rate(action, rule)
    }

    fn conditions(&self) -> u128 {
        conditions(self.tags().0, [self.clock().frozen(), false, false, false])
    }

    fn tag_end(&self, bit: u32) -> Option<Time> {
        self.tag_off_at(bit)
    }

    fn requests(&self) -> Vec<Subject> {
        self.subjects().collect()
    }

    fn near_misses(&self, watch: &mut Watch, each: impl FnMut(Action, &str, Why)) {
        self.find_near_misses(watch, each);
    }
}
