//! The jump's rule: which press becomes the request, and when that may jump.

use super::{Event, JumpConfig, JumpResult, JumpRule, JumpSource};
use crate::rules::timing::{Clock, Press, Stopwatch};
use crate::rules::{End, Stop, Watch};
use crate::{Reason, Time};

impl JumpRule {
    /// The button went down at `at`, which the clock has reached.
    #[cold]
    pub(super) fn press(&mut self, at: Time, watch: &mut impl Watch<Event>) {
        if self.filter.is_bounce(at, self.config.debounce) {
            return self.request.iter_mut().for_each(|press| press.held = true);
        }
        let life = self.config.lifetime();
        let mut press = Press::new(at, self.released_at, &self.clock, life);
        self.keep_new_through_long_frame(&mut press);
        watch.on(self, Event::Pressed(press));

        if self.filter.ignores(at) {
            watch.on(self, Event::Ended(press, End::Cancelled(Reason::Tag)));
        } else if self.request.is_some_and(|newer| at < newer.since.at()) {
            watch.on(self, Event::Ended(press, End::Replaced(None)));
        } else if let Some(lapse) = press.lapse(self.clock.now(), life) {
            watch.on(self, Event::Ended(press, End::Stale(lapse)));
        } else {
            self.end_request(End::Replaced(None), watch);
            self.request = Some(press);
            self.keep_contacts_through_long_frame();
        }
    }

    /// The button went up at `at`, which the clock has reached.
    #[cold]
    pub(super) fn release(&mut self, at: Time, watch: &mut impl Watch<Event>) {
        self.filter.note_release(at, self.config.debounce);
        self.released_at = self.released_at.max(Some(at));
        self.request.iter_mut().for_each(|press| press.release(at));
        watch.on(self, Event::Released);
        self.end_if_lapsed(self.clock.now(), watch);
    }

    /// What any press could push off from at the time of `clock`.
    pub(crate) fn source(&self, clock: &Clock) -> Result<JumpSource, Stop> {
        let (now, config) = (clock.now(), &self.config);
        if clock.frozen() {
            Err(Stop::Frozen)
        } else if self.blocked {
            Err(Stop::Blocked)
        } else if self.ground.contact.touching() {
            Ok(JumpSource::Ground)
        } else if self.ground.contact.is_usable(now, config.coyote_window) {
            Ok(JumpSource::Coyote)
        } else if self.wall_jumps > 0 && self.wall.is_usable(now, config.wall_window) {
            Ok(JumpSource::Wall)
        } else if self.air_jumps > 0 {
            Ok(JumpSource::Air)
        } else {
            Err(Stop::NoSource)
        }
    }

    /// What `press` pushes off from at the time of `clock`, or what stops it.
    pub(crate) fn decide(&self, press: Press, clock: &Clock) -> Result<JumpSource, Stop> {
        if press.since.at() > clock.now() {
            return Err(Stop::NotDue);
        }
        let source = self.source(clock)?;
        if source == JumpSource::Air && self.landing_soon {
            let expires_at = press.expires_at(clock, self.config.lifetime());
            if expires_at.saturating_sub(clock.now()) > self.config.landing_margin {
                return Err(Stop::LandingSoon);
            }
        }
        Ok(source)
    }

    /// Takes the request if it may jump now, and spends only the source that it uses.
    #[inline(always)]
    pub(crate) fn consume(&mut self, watch: &mut impl Watch<Event>) -> Option<JumpResult> {
        let now = self.clock.now();
        self.frame.note_query(now);
        let answer = self.request.map(|press| self.decide(press, &self.clock));
        watch.on(self, Event::Queried(answer));
        let (press, source) = (self.request?, answer?.ok()?);

        let result = self.result(press, source);
        self.end_request(End::Consumed(self.since_lost(source)), watch);
        let count_down = |left: &mut u32| *left -= u32::from(*left != JumpConfig::UNLIMITED);
        match source {
            JumpSource::Ground | JumpSource::Coyote => self.ground.spend(now),
            JumpSource::Wall => {
                self.wall.spend(now);
                count_down(&mut self.wall_jumps);
            }
            JumpSource::Air => count_down(&mut self.air_jumps),
        }
        Some(result)
    }

    pub(crate) fn peek(&self) -> Option<JumpResult> {
        let press = self.request?;
        Some(self.result(press, self.decide(press, &self.clock).ok()?))
    }

    pub(super) fn end_request(&mut self, end: End, watch: &mut impl Watch<Event>) {
        if let Some(press) = self.request.take() {
            watch.on(self, Event::Ended(press, end));
        }
    }

    /// The time since the contact behind `source` was lost.
    fn since_lost(&self, source: JumpSource) -> Option<Stopwatch> {
        match source {
            JumpSource::Coyote => self.ground.contact.lost(),
            JumpSource::Wall => self.wall.lost(),
            JumpSource::Ground | JumpSource::Air => None,
        }
    }

    fn result(&self, press: Press, source: JumpSource) -> JumpResult {
        let (now, linger) = (self.clock.now(), self.config.velocity_linger);
        let (platform_velocity, wall_side) = match source {
            JumpSource::Ground | JumpSource::Coyote => (self.ground.velocity(now, linger), 0),
            JumpSource::Wall => ([0.0; 3], self.wall_side),
            JumpSource::Air => ([0.0; 3], 0),
        };
        JumpResult {
            source,
            waited: press.since.elapsed(now),
            late_by: self.since_lost(source).map_or(0, |lost| lost.elapsed(now)),
            held: press.held,
            platform_velocity,
            wall_side,
        }
    }
}
