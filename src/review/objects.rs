//! What the review needs of each kind of object.

use super::lives::Life;
use super::{Condition, ObjectKind, Window, cancels, snapshots};
use crate::capture::{Item, Setup};
use crate::error::{DAMAGED, ensure};
use crate::object::{Kind, Object, RuleSet};
use crate::rules::coyote::CoyoteRule;
use crate::rules::intents::{IntentsRule, MOST_REQUESTS};
use crate::rules::jump::JumpRule;
use crate::rules::patterns::{Binding, Tries};
use crate::rules::{Rule, Watch};
use crate::settings::{Fields, Ranges, Settings, Unpacker, unpack};
use crate::snapshot::{Dump, Reader, Snapshot};
use crate::{Action, Coyote, Error, Intents, Jump, Load, Result, Time, Why};

/// Calls the generic `function` with the rule that `kind` stands for.
macro_rules! for_kind {
    ($kind:expr, $($function:ident)::+($($argument:expr),*)) => {
        match $kind {
            $crate::ObjectKind::Jump => $($function)::+::<$crate::rules::jump::JumpRule>($($argument),*),
            $crate::ObjectKind::Intents => $($function)::+::<$crate::rules::intents::IntentsRule>($($argument),*),
            $crate::ObjectKind::Coyote => $($function)::+::<$crate::rules::coyote::CoyoteRule>($($argument),*),
        }
    };
}
pub(super) use for_kind;

impl ObjectKind {
    /// The kind whose snapshots begin with `byte`.
    pub(super) fn of(byte: u8) -> Result<Self> {
        match byte {
            JumpRule::KIND => Ok(Self::Jump),
            IntentsRule::KIND => Ok(Self::Intents),
            CoyoteRule::KIND => Ok(Self::Coyote),
            _ => Err(Error::Malformed(
                "capture is of an object that this release lacks",
            )),
        }
    }
}

/// All that holds at one moment.
#[derive(Clone, Copy, Default)]
pub(super) struct Conditions {
    /// A bit for each tag, and then one for each of [`AFTER_TAGS`].
    pub flags: u128,
    /// The move, when it began, and when it ends unless something happens.
    pub running: Option<(Action, Time, Time)>,
}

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
fn conditions(tags: u64, flags: [bool; 4]) -> Conditions {
    let bits = flags
        .iter()
        .rfold(0, |bits, &flag| bits << 1 | u128::from(flag));
    Conditions {
        flags: bits << u64::BITS | u128::from(tags),
        running: None,
    }
}

pub(super) trait Reviewed: Kind<Config: for<'a> Fields<Unpacker<'a>>> {
    fn windows(&self) -> Vec<(Window, Time)>;
    /// Changes one of [`windows`](Self::windows).
    fn set_window(object: &mut Object<Self>, window: Window, value: Time) -> Result<()>;
    fn conditions(&self) -> Conditions;
    fn dump_state(input: Reader, out: &mut impl Dump) -> Result<()>;

    /// Whether `window` can matter to a press that the next call makes.
    fn concerns(&self, _: Window, _: &Life) -> bool {
        true
    }

    /// Whether a request for `action` waits, which a new press would not simply replace.
    fn has_waiting(&self, _: Action) -> bool {
        false
    }

    /// An object to replay on.
    fn blank(is_watched: bool) -> Result<Object<Self>> {
        let make = if is_watched {
            Object::new
        } else {
            Object::without_telemetry
        };
        let mut object: Object<Self> = make(Self::Config::defaults(1))?;
        object.rule.take_any_snapshot();
        Ok(object)
    }

    fn take_any_snapshot(&mut self) {}

    /// Replays any setup but a load and a config.
    fn replay_definition(_: &mut Object<Self>, _: Setup) -> Result<()> {
        Err(DAMAGED)
    }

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

    fn near_misses(&self, _: &mut Tries, _: impl FnMut(Action, &str, Why)) {}
}

/// Returns the hash of a call's answer.
pub(super) fn replay<T: Reviewed>(object: &mut Object<T>, item: Item<T::Call>) -> Result<u64> {
    match item {
        Item::Call(call, time) => return T::replay(object, call, time),
        Item::Setup(Setup::Load {
            snapshot,
            is_replay,
        }) => {
            let (input, watcher) = (Reader::unsealed::<T>(snapshot)?, &mut object.watcher);
            if is_replay {
                // The review sorts out the timelines, so the telemetry only starts afresh.
                Watch::<T::Event>::on_load(watcher, input.id(), Load::Restore);
                object.rule.load(input, Load::Replay, &mut ())
            } else {
                object.rule.load(input, Load::Restore, watcher)
            }
        }
        Item::Setup(Setup::Configure { settings }) => {
            let config: T::Config = unpack(settings)?;
            config.check_ranges()?;
            object.retune(config, 0)
        }
        Item::Setup(Setup::Align { .. }) | Item::Record(_) => Ok(()),
        Item::Setup(setup) => T::replay_definition(object, setup),
    }
    .map(|()| 0)
}

const NO_SUCH_WINDOW: Error = Error::Argument("window is not one of this capture's");

impl Reviewed for JumpRule {
    fn windows(&self) -> Vec<(Window, Time)> {
        vec![
            (Window::Buffer, self.config.buffer_window),
            (Window::Coyote, self.config.coyote_window),
            (Window::Wall, self.config.wall_window),
        ]
    }

    fn set_window(jump: &mut Jump, window: Window, value: Time) -> Result<()> {
        let mut config = jump.config();
        match window {
            Window::Buffer => config.buffer_window = value,
            Window::Coyote => config.coyote_window = value,
            Window::Wall => config.wall_window = value,
            _ => return Err(NO_SUCH_WINDOW),
        }
        jump.retune(config, 0)
    }

    fn conditions(&self) -> Conditions {
        let (ground, wall) = (self.ground.contact.touching(), self.wall.touching());
        conditions(0, [self.clock.frozen(), ground, wall, self.blocked])
    }

    fn dump_state(input: Reader, out: &mut impl Dump) -> Result<()> {
        snapshots::jump(input, out)
    }
}

impl Reviewed for CoyoteRule {
    fn windows(&self) -> Vec<(Window, Time)> {
        vec![(Window::Coyote, self.config.window)]
    }

    fn set_window(coyote: &mut Coyote, window: Window, value: Time) -> Result<()> {
        let mut config = coyote.config();
        match window {
            Window::Coyote => config.window = value,
            _ => return Err(NO_SUCH_WINDOW),
        }
        coyote.retune(config, 0)
    }

    fn conditions(&self) -> Conditions {
        let ground = self.ground.contact.touching();
        conditions(0, [self.clock.frozen(), ground, false, false])
    }

    fn dump_state(input: Reader, out: &mut impl Dump) -> Result<()> {
        snapshots::coyote(input, out)
    }
}

impl Reviewed for IntentsRule {
    fn windows(&self) -> Vec<(Window, Time)> {
        let actions = self.buffer.defined.known();
        let own = actions.map(|(id, rule)| (Window::Action(Action(id)), rule.window));
        Vec::from_iter(own.chain(cancels::windows(&self.buffer.defined)))
    }

    fn concerns(&self, window: Window, press: &Life) -> bool {
        match window.cancel() {
            Some(id) => cancels::concerns(&self.buffer, id, press),
            None => window == Window::Action(press.action),
        }
    }

    fn set_window(intents: &mut Intents, window: Window, value: Time) -> Result<()> {
        let Window::Action(action) = window else {
            cancels::set(&mut intents.rule.buffer.defined, window, value);
            return Ok(());
        };
        if intents.rule.buffer.defined.is_removed(action) {
            return Ok(());
        }
        let mut rule = intents.action_config(action).map_err(|_| NO_SUCH_WINDOW)?;
        rule.window = value;
        intents.define_at_any_rate(action, rule)
    }

    fn conditions(&self) -> Conditions {
        let tags = self.buffer.state.tags.on();
        let running = self.buffer.running_move().zip(self.buffer.moves.last);
        Conditions {
            running: running
                .map(|(it, last)| (it.action, last.since.at(), last.since.end(it.length))),
            ..conditions(tags.0, [self.clock().frozen(), false, false, false])
        }
    }

    fn dump_state(input: Reader, out: &mut impl Dump) -> Result<()> {
        snapshots::intents(input, out)
    }

    fn has_waiting(&self, action: Action) -> bool {
        let mut all = self.buffer.requests.iter();
        all.any(|request| self.buffer.has_candidate(request, action))
    }

    fn take_any_snapshot(&mut self) {
        // The game's buffer may have had more room once, and have loaded a snapshot from then.
        self.buffer.max_requests = MOST_REQUESTS;
    }

    fn replay_definition(intents: &mut Intents, setup: Setup) -> Result<()> {
        match setup {
            Setup::Define { action, settings } => {
                intents.define_at_any_rate(Action(action), unpack(settings)?)
            }
            Setup::DefineQueue { queue, settings } => {
                intents.define_queue(queue, unpack(settings)?)
            }
            Setup::SetControls { settings } => intents.set_controls_at_any_rate(unpack(settings)?),
            Setup::Bind { action, source } => {
                intents.add_binding(Binding::read(Action(action), source, None)?)
            }
            Setup::AddCancels { from, span } => {
                intents.rule.buffer.defined.replay_cancels(from, span)
            }
            Setup::RemoveCancels { from } => intents.remove_cancels(Action(from)),
            Setup::Unbind { action } => intents.unbind(Action(action)),
            Setup::Replace { setups } => {
                let mut rules = RuleSet::read(setups)?;
                intents.prepare(&mut rules).map(|()| intents.replace(rules))
            }
            Setup::Removed { action, settings } => {
                ensure(intents.action_config(Action(action)).is_err(), DAMAGED)?;
                let (config, defined) = (unpack(settings)?, &mut intents.rule.buffer.defined);
                defined.check_action(&config)?;
                defined.removed.set(action, config)?;
                let telemetry = intents.watcher.get_mut();
                telemetry.map_or(Ok(()), |telemetry| telemetry.add_action(Action(action)))
            }
            _ => Err(DAMAGED),
        }
    }

    fn tag_end(&self, bit: u32) -> Option<Time> {
        self.buffer.state.tags.off_at(bit as usize)
    }

    fn near_misses(&self, tries: &mut Tries, each: impl FnMut(Action, &str, Why)) {
        self.reader.find_near_misses(tries, &self.buffer, each);
    }
}
