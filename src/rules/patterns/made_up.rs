//! Changes that the player did not make, such as a gate's after input was lost.
//!
//! They make no event. A button that goes up this way is *suspended*: if it comes back before the
//! player does anything else, it has been held since its real press.

use super::Actions;
use super::controls::BUTTONS;
use super::events::{Event, Start};
use super::presses::Upcoming;
use super::{InputSample, Owner, PatternReader};
use crate::Time;

impl PatternReader {
    /// Takes what is down and the stick from `levels`, in the last instant that was read.
    pub fn feed_made_up(&mut self, levels: &InputSample, owner: &mut impl Owner) {
        self.quiet_until = Time::MIN;
        let lifted = self.last_sample().down & !levels.down & BUTTONS;
        if let Some(time) = self.state.read_until {
            self.instant(time, owner)
                .decide_presses(Upcoming::EndOf(lifted));
        }
        let state = &mut self.state;
        let (before, pressed) = (state.pad, state.log.held | state.suspended);
        state.debouncer.bouncing &= !levels.down;
        let sample = InputSample {
            down: levels.down | state.debouncer.bouncing & BUTTONS,
            x: levels.x,
            y: levels.y,
            ..before.sample
        };
        state.pad = before.after(&sample, state.debouncer.bouncing, &self.config);
        state.suspended = pressed & BUTTONS & !sample.down;
        state.log.held = pressed & !state.suspended;

        let (Some(time), direction) = (state.read_until, state.pad.direction) else {
            return;
        };
        if direction != before.direction {
            let enter = Event {
                time,
                sample: state.count_sample(time),
                direction,
                facing_left: sample.facing_left,
                // No hold of the direction comes out.
                spent: u16::MAX,
                ..Event::default()
            };
            let at = state.game_time(time);
            let start = Start {
                at,
                tags: owner.actions().dropping_since(at),
            };
            state.log.turn(before.relative(), enter, start);
        }
        let left = before.direction.held() & !direction.held();
        self.instant(time, owner).let_go(lifted | left);
    }
}
