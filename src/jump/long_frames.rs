//! Keeps a long frame from swallowing a press that could have jumped during it.
//!
//! The game can query only at the end of the frame. So the request lives until then, and so does
//! the coyote time that it came in.

use super::JumpConfig;
use super::state::State;
use crate::timing::{Press, Swallowed};

impl State {
    /// Says whether it kept the press.
    pub(super) fn keep(&self, press: &mut Press, part: Swallowed, config: &JumpConfig) -> bool {
        // A source is only ever lost as time passes, so the first instant tells.
        let had_source = || self.source(&self.clock.at(part.first), config).is_some();
        let keeps = part.is_unseen || part.first <= part.last && had_source();
        if keeps {
            press.keep_until(self.frame.end(&self.clock), config.lifetime());
        }
        keeps
    }

    /// At the end of a long frame, makes the contacts' grace last until now.
    pub(super) fn keep_contacts(&mut self, config: &JumpConfig) {
        if let Some(since) = self.frame.ending_since(&self.clock) {
            let stamp = self.request.map(|press| press.since.at());
            let (now, pressed_at) = (self.clock.now(), stamp.filter(|&at| at >= since));
            self.ground
                .contact
                .keep_until(now, pressed_at, config.coyote_window);
            self.wall.keep_until(now, pressed_at, config.wall_window);
        }
    }
}
