//! Which run of which gate the client follows.
//!
//! It follows a later run of its own gate at once. It follows another gate only when that says that
//! the client's packets reach it, as they do after a server is restarted. A run that another client
//! has sent frames in is never joined: the client sends a join request, and the gate starts a new one.

use super::pace::Pace;
use super::{Client, Session};
use crate::net::update::{Seat, Update};
use crate::{Frame, Time};

/// A run that is at most this many after the client's is the same gate's.
const LATER_RUNS: u32 = 1024;

impl Session {
    fn has_gate_of(&self, run: u32) -> bool {
        run.wrapping_sub(self.run) <= LATER_RUNS
    }

    /// Whether an update is news, from this run or from one that takes its place.
    pub(super) fn heeds(&self, run: u32, update: &Update) -> bool {
        match run == self.run {
            true => Frame(update.simulated).since(Frame::at(self.simulated)) > 0,
            false => self.has_gate_of(run) || update.seat == Seat::Calling(self.run),
        }
    }
}

impl Client {
    /// The session for a new run. The input that waits and what the player holds are carried over,
    /// and the presses that were under way are lost.
    pub(super) fn join(&mut self, old: Option<Session>, run: u32, update: &Update) -> Session {
        if old.as_ref().is_some_and(|old| !old.has_gate_of(run)) {
            self.counts.change_gate();
        }
        let (simulated, limits) = (Time::from(update.simulated), update.limits());
        (self.clock.gap, self.join_request) = (None, None);
        self.batches
            .forget_through(simulated + Time::from(update.received.min(0)));
        self.clock.speed.forget_frames();
        // The new run knows nothing that is held, so that is predicted only once it can be sent.
        self.history.restart_at(Frame::at(simulated));
        self.pending.give_again(self.history.start_levels());
        self.history.clear();
        self.history.restart_at(Frame::at(simulated));
        Session {
            run,
            is_new: true,
            pace: Pace::new(simulated, &self.clock, self.config.habits(&limits)),
            limits,
            holds_input_until: None,
            simulated,
            incoming: None,
            compared: simulated,
            send_from: simulated + 1,
            due: simulated,
            sent_when_due: None,
            newest: simulated,
            current: simulated,
            highest: simulated,
            has_simulated: false,
            step: old.and_then(|old| old.step),
        }
    }
}
