//! What the game reports to a jump: its contacts, its button and its menus.

use super::{Event, JumpInput, JumpResult, JumpRule};
use crate::rules::{End, Watch, check_velocity};
use crate::{Reason, Result, Time};

impl JumpRule {
    pub(crate) fn poll_ground(&mut self, grounded: bool) {
        let (now, guard) = (self.clock.now(), self.config.takeoff_guard);
        if self.ground.poll(grounded, now, guard) {
            self.refill();
        }
    }

    pub(crate) fn land(&mut self) {
        self.ground.land(self.clock.now());
        self.refill();
    }

    fn refill(&mut self) {
        self.air_jumps = self.config.air_jumps;
        self.wall_jumps = self.config.wall_jumps;
        self.landing_soon = false;
    }

    pub(crate) fn poll_wall(&mut self, side: i32) {
        if side == 0 {
            return self.wall.lose();
        }
        // A wall jump guards against its own wall alone. A revoke leaves no side, and guards all.
        let is_other_wall = side != self.wall_side && self.wall_side != 0;
        let now = self.clock.now();
        if is_other_wall || self.wall.believes_probe(now, self.config.takeoff_guard) {
            self.wall.touch(now);
            self.wall_side = side;
        }
    }

    pub(crate) fn revoke(&mut self, watch: &mut impl Watch<Event>) {
        let (now, config) = (self.clock.now(), &self.config);
        if self.ground.contact.is_usable(now, config.coyote_window)
            || self.wall.is_usable(now, config.wall_window)
        {
            watch.on(self, Event::Revoked);
        }
        self.ground.spend(now);
        self.wall.spend(now);
        self.wall_side = 0;
    }

    pub(crate) fn set_button(&mut self, down: bool, at: Time, watch: &mut impl Watch<Event>) {
        if std::mem::replace(&mut self.button, down) != down {
            self.offer(at, down, watch);
        }
    }

    pub(crate) fn set_ignoring(&mut self, ignoring: bool, watch: &mut impl Watch<Event>) {
        self.filter.set_ignoring(ignoring, self.clock.now());
        if ignoring {
            self.clear(Reason::Tag, watch);
        }
    }

    pub(crate) fn clear(&mut self, reason: Reason, watch: &mut impl Watch<Event>) {
        self.end_request(End::Cancelled(reason), watch);
        watch.on(self, Event::Cleared);
    }

    #[inline(always)]
    pub(crate) fn step(
        &mut self,
        input: &JumpInput,
        now: Time,
        watch: &mut impl Watch<Event>,
    ) -> Result<Option<JumpResult>> {
        check_velocity(input.platform_velocity)?;
        self.clock.check(now)?;
        self.move_clock(now, watch);
        if input.pressed {
            self.press(now, watch);
        }
        if input.released {
            self.release(now, watch);
        }
        (self.blocked, self.landing_soon) = (input.blocked, input.landing_soon);
        self.poll_ground(input.grounded);
        self.poll_wall(input.wall_side);
        self.ground.set_velocity(input.platform_velocity, now);
        Ok(self.consume(watch))
    }
}
