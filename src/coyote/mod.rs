//! The coyote tracker: grace after losing a contact. The jump is built on the same parts.
//!
//! - A *contact* is the ground or a wall. The game reports it by events, or by a *probe* each tick.
//! - The *grace*, or coyote time, is the window after a contact is lost.
//! - Using a contact or its grace *spends* it, which is a *take-off*. A probe stays true for a
//!   moment after one, and is not believed until the `takeoff_guard` has passed or it has been
//!   false.

mod calls;
mod config;
mod contact;
mod dump;
mod ground;
mod state;

pub use config::CoyoteConfig;
pub(crate) use contact::{Contact, nearest};
pub(crate) use ground::{Ground, check_velocity};

use crate::capture::{Captured, Float, Packed, Setup, Tape, capture_methods};
use crate::settings::Ranges;
use crate::snapshot::{Snapshot, rollback_methods};
use crate::telemetry::{Entry, Subject, Telemetry, telemetry_methods};
use crate::timing::{Clock, GameFrame, Stopwatch, check_same_rate};
use crate::{Action, Cause, Result, Time, Why};
use calls::Call;

/// How many changes to the telemetry a rollback can undo.
const JOURNAL_CAPACITY: usize = 128;

/// What [`Coyote::try_consume`] allowed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CoyoteResult {
    /// The time since the contact was lost; 0 while it holds.
    pub late_by: Time,
    /// Whether the contact still held, so that no grace was needed.
    pub grounded: bool,
    /// The velocity of the platform, or zero.
    pub platform_velocity: [f32; 3],
}

/// A [`Coyote`] as of its last `now`, for displays.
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

/// Grace after losing a contact, for any use: a jump, a dash, a wall.
///
/// Report the contact either each tick with [`set_grounded`](Self::set_grounded), or as events with
/// [`on_landed`](Self::on_landed) and [`on_left_ground`](Self::on_left_ground). Every `now` moves
/// the clock, and an earlier one than the last is refused.
#[derive(Debug)]
pub struct Coyote {
    config: CoyoteConfig,
    tape: Tape<Call>,
    clock: Clock,
    frame: GameFrame,
    ground: Ground,
    telemetry: Telemetry,
}

impl Coyote {
    /// A tracker that is airborne and has no grace.
    pub fn new(config: CoyoteConfig) -> Result<Self> {
        let mut coyote = Self {
            config,
            tape: Tape::default(),
            clock: Clock::default(),
            frame: GameFrame::default(),
            ground: Ground::default(),
            telemetry: Telemetry::new(JOURNAL_CAPACITY)?,
        };
        coyote.configure(config)?;
        Ok(coyote)
    }

    /// The settings in force.
    pub fn config(&self) -> CoyoteConfig {
        self.config
    }

    /// Retunes it while it runs. Grace that has begun follows the new window.
    pub fn configure(&mut self, config: CoyoteConfig) -> Result<()> {
        config.check_ranges()?;
        check_same_rate(config.units_per_second, self.config.units_per_second)?;
        self.telemetry.configure(
            config.units_per_second,
            config.near_miss_range,
            config.trace_capacity,
        )?;
        self.config = config;
        self.capture_setup(Setup::Configure {
            settings: Packed::new(config).bytes(),
        });
        Ok(())
    }

    pub(crate) fn own_clock(&self) -> &Clock {
        &self.clock
    }

    /// Makes it as new, clock included. The settings and the telemetry stay.
    pub fn reset(&mut self) {
        self.telemetry.reset([]);
        (self.clock, self.frame, self.ground) = Default::default();
        self.capture(Call::Reset, None);
    }

    #[inline(always)]
    fn advance(&mut self, now: Time) -> Result<&mut Ground> {
        self.clock.check(now)?;
        self.telemetry.advance(now);
        if let Some(pause) = self.clock.pass(now) {
            self.ground.pause(pause, self.config.runs_in_freeze);
        }
        Ok(&mut self.ground)
    }

    /// Reports this tick's probe. The grace runs from the last tick reported true.
    #[inline]
    pub fn set_grounded(&mut self, grounded: bool, now: Time) -> Result<()> {
        let guard = self.config.takeoff_guard;
        self.advance(now)?.poll(grounded, now, guard);
        // A tracker is queried only on a press, so its probe shows that the tick has run.
        self.frame.note_query(now);
        self.capture(Call::SetGrounded { grounded }, now);
        Ok(())
    }

    /// Reports a landing, which is always believed.
    pub fn on_landed(&mut self, now: Time) -> Result<()> {
        self.advance(now)?.land(now);
        self.capture(Call::OnLanded, now);
        Ok(())
    }

    /// Reports the loss of contact. The grace runs from `now`, unless it was spent or revoked.
    pub fn on_left_ground(&mut self, now: Time) -> Result<()> {
        self.advance(now)?.leave(now);
        self.capture(Call::OnLeftGround, now);
        Ok(())
    }

    /// Reports the velocity of the platform underfoot. Each landing forgets the earlier reports.
    pub fn set_platform_velocity(&mut self, velocity: [f32; 3], now: Time) -> Result<()> {
        check_velocity(velocity)?;
        self.advance(now)?.set_velocity(velocity, now);
        self.capture(
            Call::SetPlatformVelocity {
                velocity: velocity.map(Float::from),
            },
            now,
        );
        Ok(())
    }

    /// Starts the grace from `now` without a contact. It does nothing while grounded.
    pub fn grant(&mut self, now: Time) -> Result<()> {
        self.advance(now)?.grant(now);
        self.capture(Call::Grant, now);
        Ok(())
    }

    /// Leaves the ground with no grace, as from a spring or a knockback.
    pub fn revoke(&mut self, now: Time) -> Result<()> {
        self.advance(now)?;
        if self.ground.contact.is_usable(now, self.config.window) {
            self.telemetry.revoked(now);
        }
        self.ground.spend(now);
        self.capture(Call::Revoke, now);
        Ok(())
    }

    /// Hit-stop: until `thaw_at` nothing is consumed and the grace is paused. The latest call sets
    /// the end, so a `thaw_at` of `now` thaws. On a clock of ticks, a call after the tick's probe
    /// or query pauses from the next tick.
    pub fn freeze_until(&mut self, thaw_at: Time, now: Time) -> Result<()> {
        self.advance(now)?;
        let has_run = self
            .frame
            .has_run(&self.clock, self.config.units_per_second);
        self.clock.freeze_until(thaw_at, has_run);
        self.capture(
            Call::FreezeUntil {
                lasting: thaw_at.wrapping_sub(now),
            },
            now,
        );
        Ok(())
    }

    /// What [`try_consume`](Self::try_consume) would return, without spending anything.
    pub fn peek(&mut self, now: Time) -> Result<Option<CoyoteResult>> {
        let result = self.decide(now)?;
        self.capture_answer(|| Call::Peek.gave(&result), now);
        Ok(result)
    }

    fn decide(&mut self, now: Time) -> Result<Option<CoyoteResult>> {
        self.advance(now)?;
        let contact = &self.ground.contact;
        let allowed = !self.clock.frozen() && contact.is_usable(now, self.config.window);
        Ok(allowed.then(|| CoyoteResult {
            late_by: contact.lost().map_or(0, |since| since.elapsed(now)),
            grounded: contact.touching(),
            platform_velocity: self.ground.velocity(now, self.config.velocity_linger),
        }))
    }

    /// Spends the contact or its grace, if either holds. That counts as leaving the ground.
    pub fn try_consume(&mut self, now: Time) -> Result<Option<CoyoteResult>> {
        let result = self.decide(now)?;
        self.frame.note_query(now);
        let lost = self.ground.contact.lost();
        if let Some(lost) = lost.filter(|_| !self.clock.frozen()) {
            self.telemetry.asked_late(now, lost, self.config.window);
            self.telemetry.confirm_late(now);
        }
        let subject = Subject::only(Stopwatch::new(now));
        self.telemetry.tell(subject, Entry::Began);
        if result.is_some() {
            self.telemetry.consumed(now, subject, lost);
            self.ground.spend(now);
        } else {
            self.telemetry.refused(now, self.obstacle());
        }
        self.capture_answer(|| Call::TryConsume.gave(&result), now);
        Ok(result)
    }

    /// Why the latest [`try_consume`](Self::try_consume) was refused. `None` if it was allowed, or
    /// there was none.
    pub fn explain(&self) -> Option<Why> {
        self.telemetry.explain_lost(Action(0))
    }

    /// Why it has no contact or grace to give.
    fn obstacle(&self) -> Why {
        let Self { clock, config, .. } = self;
        if clock.frozen() {
            return Why::new(Cause::Frozen);
        }
        let (window, range) = (config.window, config.near_miss_range);
        let contact = &self.ground.contact;
        let miss = contact.near_miss(clock.now(), window, range, Cause::LateForGround);
        nearest(miss, self.telemetry.was_revoked(clock, window))
            .unwrap_or(Why::new(Cause::Airborne))
    }

    /// The state as of the last `now`.
    pub fn state(&self) -> CoyoteState {
        let CoyoteConfig {
            window,
            runs_in_freeze,
            ..
        } = self.config;
        CoyoteState {
            grounded: self.ground.contact.touching(),
            coyote_ends_at: self
                .ground
                .contact
                .grace_ends_at(&self.clock, window, runs_in_freeze),
            frozen: self.clock.frozen(),
        }
    }

    telemetry_methods!();
    rollback_methods!();
    capture_methods!();
}
