//! The jump: one request, a ground contact and a wall contact behind one decision.
//!
//! A press becomes the *request* when the clock reaches its stamp. A *source* is what a jump pushes
//! off from: the ground, coyote time, a wall or the air. `rule.rs` has the whole decision.

mod config;
mod filter;
mod records;
mod reports;
mod rule;
mod snapshot;
mod time;

pub use config::JumpConfig;
pub use records::{JumpInput, JumpResult, JumpSource, JumpState};

use super::timing::{Clock, GameFrame, Inbox, Pause, Press};
use super::{Contact, End, Ground, HasConfig, RequestInfo, Rule, RuleEvent, Stop, Watch};
use crate::snapshot::Reader;
use crate::{Load, Reason, Result, Time};
use filter::Filter;

const INBOX: usize = 8;

/// The settings and the state of a [`Jump`](crate::Jump).
#[derive(Debug)]
pub struct JumpRule {
    pub(crate) config: JumpConfig,
    pub(crate) clock: Clock,
    frame: GameFrame,
    pub(crate) request: Option<Press>,
    pub(crate) released_at: Option<Time>,
    pub(crate) ground: Ground,
    pub(crate) wall: Contact,
    pub(crate) wall_side: i32,
    pub(crate) air_jumps: u32,
    pub(crate) wall_jumps: u32,
    pub(crate) blocked: bool,
    pub(crate) landing_soon: bool,
    /// The level last given to `set_button`.
    pub(crate) button: bool,
    pub(crate) filter: Filter,
    /// True is a press, false a release.
    pub(crate) inbox: Inbox<bool, INBOX>,
}

#[derive(Clone, Copy)]
pub(crate) enum Event {
    /// The clock is about to move to this time.
    Advancing(Time),
    Paused(Pause),
    Pressed(Press),
    Released,
    /// The game wants to jump. This is the answer for the request, if there is one.
    Queried(Option<Result<JumpSource, Stop>>),
    Ended(Press, End),
    /// The game has cancelled any request.
    Cleared,
    /// The jump has taken the state of a snapshot.
    Loaded,
    /// The game has taken away a contact or its grace.
    Revoked,
}

impl RuleEvent for Event {
    type Source = JumpRule;
}

impl HasConfig for JumpRule {
    type Config = JumpConfig;
}

impl Rule for JumpRule {
    type Event = Event;

    fn new(config: JumpConfig) -> Self {
        Self {
            config,
            clock: Clock::default(),
            frame: GameFrame::default(),
            request: None,
            released_at: None,
            ground: Ground::default(),
            wall: Contact::default(),
            wall_side: 0,
            air_jumps: config.air_jumps,
            wall_jumps: config.wall_jumps,
            blocked: false,
            landing_soon: false,
            button: false,
            filter: Filter::default(),
            inbox: Inbox::default(),
        }
    }

    fn config(&self) -> JumpConfig {
        self.config
    }

    fn configure(&mut self, config: JumpConfig, watch: &mut impl Watch<Event>) {
        self.air_jumps = retuned(self.air_jumps, self.config.air_jumps, config.air_jumps);
        self.wall_jumps = retuned(self.wall_jumps, self.config.wall_jumps, config.wall_jumps);
        self.config = config;
        self.end_if_lapsed(self.clock.now(), watch);
    }

    fn clock(&self) -> &Clock {
        &self.clock
    }

    #[inline(always)]
    fn advance(&mut self, now: Time, watch: &mut impl Watch<Event>) {
        self.move_clock(now, watch);
    }

    fn freeze_until(&mut self, thaw_at: Time) {
        let has_run = self
            .frame
            .has_run(&self.clock, self.config.units_per_second);
        self.clock.freeze_until(thaw_at, has_run);
    }

    fn requests(&self) -> impl Iterator<Item = RequestInfo> {
        self.request
            .iter()
            .map(|press| RequestInfo::only(press.since))
    }

    fn reset(&mut self) {
        *self = Self {
            button: self.button,
            filter: self.filter.after_reset(self.clock.now()),
            ..Self::new(self.config)
        };
    }

    #[inline(always)]
    fn load(&mut self, input: Reader, why: Load, watch: &mut impl Watch<Event>) -> Result<()> {
        let mut loaded = Self::new(self.config);
        loaded.read(&input)?;
        let is_absent = |it: &Press| {
            loaded
                .request
                .is_none_or(|own| own.since.at() != it.since.at())
        };
        if why == Load::Restore
            && let Some(press) = self.request.filter(is_absent)
        {
            watch.on(self, Event::Ended(press, End::Cancelled(Reason::Game)));
        }
        watch.on_load(input.id(), why);
        *self = loaded;
        // The snapshot may come from before the window was shortened.
        self.end_if_lapsed(self.clock.now(), watch);
        watch.on(self, Event::Loaded);
        Ok(())
    }
}

/// The jumps that are `left` once their count per landing has gone from `old` to `new`.
fn retuned(left: u32, old: u32, new: u32) -> u32 {
    if new < old {
        left.min(new)
    } else if new > old && new == JumpConfig::UNLIMITED {
        new
    } else {
        left.saturating_add(new - old)
    }
}

impl JumpRule {
    pub(crate) fn state(&self) -> JumpState {
        let (clock, config, ground) = (&self.clock, &self.config, &self.ground.contact);
        let near_wall = self.wall.is_usable(clock.now(), config.wall_window);
        JumpState {
            grounded: ground.touching(),
            expires_at: self
                .request
                .map(|press| press.expires_at(clock, config.lifetime())),
            coyote_ends_at: ground.grace_ends_at(
                clock,
                config.coyote_window,
                config.coyote_runs_in_freeze,
            ),
            wall_side: if near_wall { self.wall_side } else { 0 },
            air_jumps: self.air_jumps,
            wall_jumps: self.wall_jumps,
            blocked: self.blocked,
            frozen: clock.frozen(),
        }
    }
}
