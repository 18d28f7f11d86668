//! The jump's one decision: whether to jump now, and from what.

use super::state::State;
use super::{Call, Jump, JumpConfig, JumpResult, JumpSource};
use crate::capture::Captured;
use crate::telemetry::{Rivals, Subject};
use crate::timing::{Clock, Press, Stopwatch};
use crate::{Result, Time};

impl State {
    #[inline]
    fn may_jump(&self, clock: &Clock) -> bool {
        !self.blocked && !clock.frozen()
    }

    /// What a press could push off from at the time of `clock`.
    #[inline]
    pub(super) fn source(&self, clock: &Clock, config: &JumpConfig) -> Option<JumpSource> {
        let now = clock.now();
        if !self.may_jump(clock) {
            None
        } else if self.ground.contact.touching() {
            Some(JumpSource::Ground)
        } else if self.ground.contact.is_usable(now, config.coyote_window) {
            Some(JumpSource::Coyote)
        } else if self.wall_jumps > 0 && self.wall.is_usable(now, config.wall_window) {
            Some(JumpSource::Wall)
        } else {
            (self.air_jumps > 0).then_some(JumpSource::Air)
        }
    }

    /// The time since the contact behind `source` was lost.
    #[inline]
    fn lost(&self, source: JumpSource) -> Option<Stopwatch> {
        match source {
            JumpSource::Coyote => self.ground.contact.lost(),
            JumpSource::Wall => self.wall.lost(),
            JumpSource::Ground | JumpSource::Air => None,
        }
    }

    /// The request, once its stamp has come. Only a full inbox lets one in sooner.
    #[inline]
    fn due(&self) -> Option<Press> {
        self.request
            .filter(|press| press.since.at() <= self.clock.now())
    }

    /// The source that `press` uses at the time of `clock`, unless it must wait.
    #[inline]
    pub(super) fn decide(
        &self,
        press: Press,
        clock: &Clock,
        config: &JumpConfig,
    ) -> Option<JumpSource> {
        let source = self.source(clock, config)?;
        if source == JumpSource::Air && self.landing_soon {
            let time_left = press
                .expires_at(clock, config.lifetime())
                .saturating_sub(clock.now());
            if time_left > config.landing_margin {
                return None;
            }
        }
        Some(source)
    }

    #[inline]
    fn result(&self, press: Press, source: JumpSource, config: &JumpConfig) -> JumpResult {
        let now = self.clock.now();
        JumpResult {
            source,
            waited: press.since.elapsed(now),
            late_by: self.lost(source).map_or(0, |since| since.elapsed(now)),
            held: press.held,
            platform_velocity: match source {
                JumpSource::Ground | JumpSource::Coyote => {
                    self.ground.velocity(now, config.velocity_linger)
                }
                JumpSource::Wall | JumpSource::Air => [0.0; 3],
            },
            wall_side: if source == JumpSource::Wall {
                self.wall_side
            } else {
                0
            },
        }
    }

    #[inline]
    fn spend(&mut self, source: JumpSource) {
        let count_down = |left: &mut u32| *left -= u32::from(*left != JumpConfig::UNLIMITED);
        self.request = None;
        match source {
            JumpSource::Ground | JumpSource::Coyote => self.ground.spend(self.clock.now()),
            JumpSource::Wall => {
                self.wall.spend(self.clock.now());
                count_down(&mut self.wall_jumps);
            }
            JumpSource::Air => count_down(&mut self.air_jumps),
        }
    }
}

impl Jump {
    /// What [`try_consume`](Self::try_consume) would return, without spending anything.
    pub fn peek(&mut self, now: Time) -> Result<Option<JumpResult>> {
        self.advance(now)?;
        let Self { state, config, .. } = self;
        let result = state.due().and_then(|press| {
            let source = state.decide(press, &state.clock, config)?;
            Some(state.result(press, source, config))
        });
        self.capture_answer(|| Call::Peek.gave(&result), now);
        Ok(result)
    }

    /// Takes the request if a jump is possible now, from the ground, coyote time, a wall or the
    /// air, in that order. Only that source is spent.
    #[inline]
    pub fn try_consume(&mut self, now: Time) -> Result<Option<JumpResult>> {
        self.advance(now)?;
        let result = self.consume(now);
        self.capture_answer(|| Call::TryConsume.gave(&result), now);
        Ok(result)
    }

    #[inline(always)]
    pub(super) fn consume(&mut self, now: Time) -> Option<JumpResult> {
        let Self {
            state,
            config,
            telemetry,
            ..
        } = self;
        state.frame.note_query(now);
        telemetry.mark_asked(None, now);
        let Some(press) = state.due() else {
            let legal = |_| state.source(&state.clock, config).is_some();
            telemetry.asked(now, legal, |_| Rivals::default());
            return None;
        };
        let source = state.decide(press, &state.clock, config);
        // A press that found a wall was not meant for the ledge.
        if let Some(lost) = state.ground.contact.lost()
            && state.may_jump(&state.clock)
            && source != Some(JumpSource::Wall)
        {
            telemetry.asked_late(now, lost, config.coyote_window);
        }
        let Some(source) = source else {
            self.note_refusal(press);
            return None;
        };
        let result = state.result(press, source, config);
        if source == JumpSource::Air {
            telemetry.confirm_late(now);
        }
        telemetry.consumed(now, Subject::only(press.since), state.lost(source));
        state.spend(source);
        Some(result)
    }
}
