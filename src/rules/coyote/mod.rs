//! The coyote tracker: a contact and its grace, with no request.

mod config;

pub use config::CoyoteConfig;

use super::timing::{Clock, GameFrame};
use super::{Ground, HasConfig, RequestInfo, Rule, RuleEvent, Stop, Watch};
use crate::snapshot::{ENVELOPE_SIZE, Hasher, Reader, Sink, Snapshot, Writer};
use crate::{Load, Result, Time};

/// What [`Coyote::try_consume`](crate::Coyote::try_consume) allowed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CoyoteResult {
    /// The time since the contact was lost; 0 while it holds.
    pub late_by: Time,
    /// Whether the contact still held, so that no grace period was needed.
    pub grounded: bool,
    /// The velocity of the platform, or zero.
    pub platform_velocity: [f32; 3],
}

/// A [`Coyote`](crate::Coyote) as of its last `now`, for displays.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CoyoteState {
    /// Whether the contact holds.
    pub grounded: bool,
    /// The last instant of the grace, while it runs.
    pub coyote_ends_at: Option<Time>,
    /// Whether a freeze is running.
    pub frozen: bool,
}

/// The settings and the state of a [`Coyote`](crate::Coyote).
#[derive(Debug)]
pub struct CoyoteRule {
    pub(crate) config: CoyoteConfig,
    pub(crate) clock: Clock,
    frame: GameFrame,
    pub(crate) ground: Ground,
}

#[derive(Clone, Copy)]
pub(crate) enum Event {
    /// The clock is about to move to this time.
    Advancing(Time),
    /// The game wants to use the contact, and this stops it if anything does.
    Queried(Option<Stop>),
    /// The game has taken away the contact or its grace.
    Revoked,
}

impl RuleEvent for Event {
    type Source = CoyoteRule;
}

impl CoyoteRule {
    pub(crate) fn decide(&self) -> Result<CoyoteResult, Stop> {
        let (now, contact) = (self.clock.now(), &self.ground.contact);
        if self.clock.frozen() {
            return Err(Stop::Frozen);
        } else if !contact.is_usable(now, self.config.window) {
            return Err(Stop::NoSource);
        }
        Ok(CoyoteResult {
            late_by: contact.lost().map_or(0, |since| since.elapsed(now)),
            grounded: contact.touching(),
            platform_velocity: self.ground.velocity(now, self.config.velocity_linger),
        })
    }

    pub(crate) fn consume(&mut self, watch: &mut impl Watch<Event>) -> Option<CoyoteResult> {
        let (now, answer) = (self.clock.now(), self.decide());
        self.frame.note_query(now);
        watch.on(self, Event::Queried(answer.err()));
        answer.ok().inspect(|_| self.ground.spend(now))
    }

    pub(crate) fn poll_ground(&mut self, grounded: bool) {
        let now = self.clock.now();
        self.ground.poll(grounded, now, self.config.takeoff_guard);
        // A tracker is queried only on a press, so its probe shows that the tick has run.
        self.frame.note_query(now);
    }

    pub(crate) fn revoke(&mut self, watch: &mut impl Watch<Event>) {
        let now = self.clock.now();
        if self.ground.contact.is_usable(now, self.config.window) {
            watch.on(self, Event::Revoked);
        }
        self.ground.spend(now);
    }

    pub(crate) fn state(&self) -> CoyoteState {
        let (config, contact) = (&self.config, &self.ground.contact);
        CoyoteState {
            grounded: contact.touching(),
            coyote_ends_at: contact.grace_ends_at(
                &self.clock,
                config.window,
                config.runs_in_freeze,
            ),
            frozen: self.clock.frozen(),
        }
    }

    pub(crate) fn read(config: CoyoteConfig, mut input: Reader) -> Result<Self> {
        let loaded = Self {
            config,
            clock: Clock::read(&mut input)?,
            ground: Ground::read(&mut input)?,
            frame: GameFrame::read(&mut input)?,
        };
        input.finish().map(|()| loaded)
    }
}

impl HasConfig for CoyoteRule {
    type Config = CoyoteConfig;
}

impl Rule for CoyoteRule {
    type Event = Event;

    fn new(config: CoyoteConfig) -> Self {
        Self {
            config,
            clock: Clock::default(),
            frame: GameFrame::default(),
            ground: Ground::default(),
        }
    }

    fn config(&self) -> CoyoteConfig {
        self.config
    }

    fn configure(&mut self, config: CoyoteConfig, _: &mut impl Watch<Event>) {
        self.config = config;
    }

    fn clock(&self) -> &Clock {
        &self.clock
    }

    fn advance(&mut self, now: Time, watch: &mut impl Watch<Event>) {
        watch.on(self, Event::Advancing(now));
        if let Some(pause) = self.clock.pass(now) {
            self.ground.pause(pause, self.config.runs_in_freeze);
        }
    }

    fn freeze_until(&mut self, thaw_at: Time) {
        let has_run = self
            .frame
            .has_run(&self.clock, self.config.units_per_second);
        self.clock.freeze_until(thaw_at, has_run);
    }

    fn requests(&self) -> impl Iterator<Item = RequestInfo> {
        std::iter::empty()
    }

    fn reset(&mut self) {
        *self = Self::new(self.config);
    }

    fn load(&mut self, input: Reader, why: Load, watch: &mut impl Watch<Event>) -> Result<()> {
        let loaded = Self::read(self.config, input.clone())?;
        watch.on_load(input.id(), why);
        *self = loaded;
        Ok(())
    }
}

impl Snapshot for CoyoteRule {
    const KIND: u8 = b'C';
    type Room = [u8; 128];
    const ROOM: Self::Room = [0; 128];

    fn now(&self) -> Time {
        self.clock.now()
    }

    fn write(&self, out: &mut Writer<impl Sink>) {
        self.clock.write(out);
        self.ground.write(out);
    }

    fn write_rest(&self, out: &mut Writer<impl Sink>) {
        self.frame.write(&self.clock, out);
    }

    fn write_config(&self, out: &mut Writer<Hasher>) {
        let config = &self.config;
        out.put((config.window, config.takeoff_guard));
        out.put((config.velocity_linger, config.runs_in_freeze));
    }

    fn max_size(&self) -> usize {
        ENVELOPE_SIZE + Ground::MAX_SIZE + GameFrame::MAX_SIZE
    }
}
