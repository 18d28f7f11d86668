//! What the review of a capture reads of a buffer, beyond its public calls.

use super::Intents;
use super::request::Request;
use crate::patterns::Watch;
use crate::telemetry::Subject;
use crate::timing::Clock;
use crate::{Action, Time, Why};

impl Intents {
    pub(crate) fn own_clock(&self) -> &Clock {
        &self.state.clock
    }

    pub(crate) fn tag_off_at(&self, bit: u32) -> Option<Time> {
        self.state.tags.off_at(bit as usize)
    }

    /// The requests that wait or have begun.
    pub(crate) fn subjects(&self) -> impl Iterator<Item = Subject> {
        self.requests.iter().map(Request::subject)
    }

    pub(crate) fn find_near_misses(&self, watch: &mut Watch, each: impl FnMut(Action, &str, Why)) {
        self.reader
            .find_near_misses(watch, self.config.near_miss_range, self, each);
    }
}
