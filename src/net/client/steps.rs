//! Makes frames as they fall due, and tells the game what to load and to simulate.

use super::clock::FRAME;
use super::{Client, Session};
use crate::error::ensure;
use crate::{Error, Frame, FrameInputs, InputState, Result, Time};

/// One thing for the game to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// Take [`Client::server_state`] as the game's state.
    Load {
        /// The state is the one after this frame.
        frame: Frame,
    },
    /// Simulate a frame from [`Client::inputs`], and then call [`Client::record`].
    Simulate {
        /// The frame to simulate.
        frame: Frame,
        /// Whether it was simulated before with the same inputs, so that its sounds have played.
        replay: bool,
    },
}

impl Client {
    /// The next step, or `None` if the game is up to date. Call it until then, with the same
    /// `now_us`.
    pub fn next(&mut self, now_us: i64) -> Option<Step> {
        self.clock.advance(now_us);
        let Some(mut session) = self.session.take() else {
            self.wait_to_join();
            return None;
        };
        self.end_step(&mut session);
        if self.is_clock_settled(&mut session) {
            self.make_frames(&mut session);
            session.step = self.choose_step(&mut session);
        }
        self.session.insert(session).step
    }

    /// With no server to follow, a gap is taken for a stall.
    fn wait_to_join(&mut self) {
        let longest = Time::from(self.config.capacity) * FRAME;
        self.clock.now += self
            .clock
            .gap
            .take()
            .map_or(0, |gap| gap.length.min(longest));
        let now = Frame::at(self.clock.now / FRAME);
        let dropped = self.pending.drop_stale(now, self.config.capacity);
        self.counts.drop_presses(dropped);
    }

    /// A load counts from here, as until now the game could keep its prediction.
    fn end_step(&mut self, session: &mut Session) {
        if std::mem::take(&mut session.is_new) {
            session.step = None;
            self.predictions.reset();
            self.compared.clear();
        } else if let Some(Step::Load { frame }) = session.step.take() {
            self.predictions.resolve(frame, false);
            self.counts.stats.corrections += u64::from(session.has_simulated);
            session.move_to(session.compared);
        }
    }

    /// A gap that no update soon confirms was a jump of the clock, and counts for nothing.
    fn is_clock_settled(&mut self, session: &mut Session) -> bool {
        let clock = &mut self.clock;
        let is_stale = |found_at| clock.now - found_at >= clock.stall() / 2;
        if clock.gap.is_some_and(|gap| is_stale(gap.found_at)) {
            clock.gap = None;
            let habits = self.config.habits(&session.limits);
            let (simulated, newest) = (session.simulated, session.newest);
            session.pace.follow(simulated, newest, clock, habits);
            session.pace.skip_through(newest);
        }
        clock.gap.is_none()
    }

    fn make_frames(&mut self, session: &mut Session) {
        let (clock, limits) = (&self.clock, session.limits);
        session.pace.steer(clock, self.config.habits(&limits));
        session.due = session.pace.due(clock);
        let (due, capacity) = (session.due, Time::from(self.config.capacity));
        let holds_input =
            !session.pace.has_measured() && Some(clock.now) < session.holds_input_until;
        if session.newest - due > capacity + Time::from(limits.max_ahead) {
            self.give_up_frames(session);
        }
        if due <= session.newest {
            return;
        }

        // Keep what may be sent again, replayed or read.
        if due - session.newest > capacity {
            self.history.restart_at(Frame::at(due - capacity));
            self.predictions.reset();
        }
        let replayed = session.incoming.unwrap_or(session.simulated) + 1;
        let needed = session.send_from.min(replayed).min(session.current);
        let oldest = due - Time::from(self.config.reach(&limits) + self.config.input_delay);
        self.history.clear_until(Frame::at(needed.max(oldest)));

        let (room, mut presses) = (if holds_input { 0 } else { limits.max_inputs }, 0);
        self.pending.hand_over(Frame::at(due), room, |input| {
            presses += u64::from(input.state == InputState::Pressed);
            let added = self.history.add(input);
            added.expect("a new frame is open, and the history holds a whole one");
        });
        self.batches.push(due, presses, self.clock.now);
        session.newest = due;
    }

    /// The server has stood still for longer than is worth a pause, so the client goes back to its
    /// frame. New frames start after any that the gate may have taken.
    fn give_up_frames(&mut self, session: &mut Session) {
        let simulated = session.simulated;
        session.newest = simulated + Time::from(session.limits.max_ahead) + 1;
        session.send_from = session.newest + 1;
        (session.current, session.highest) = (simulated, simulated);
        session.pace.skip_through(session.newest);
        self.batches.forget_through(session.newest);
        self.history.restart_at(Frame::at(simulated));
        self.predictions.reset();
    }

    fn choose_step(&mut self, session: &mut Session) -> Option<Step> {
        let last = session.due - Time::from(self.config.input_delay);
        let last = last.max(session.highest);
        let oldest = last - Time::from(self.config.capacity);
        // A game that is only a little behind the server catches up, and so misses no frame.
        let near = session.simulated - self.clock.stall() / FRAME;
        let is_left_behind = session.highest < near;
        let oldest_state = if is_left_behind { near } else { oldest };
        session.incoming.take_if(|time| *time < oldest_state);

        let is_new = !session.has_simulated;
        let is_ready = |time: &mut Time| *time <= session.current || is_left_behind || is_new;
        if let Some(time) = session.incoming.take_if(is_ready) {
            std::mem::swap(&mut self.incoming, &mut self.compared);
            session.compared = time;
            let frame = Frame::at(time);
            if self.predictions.get(frame) != Some(&self.compared) {
                return Some(Step::Load { frame });
            }
            self.predictions.resolve(frame, true);
        } else if is_left_behind || is_new && self.compared.is_empty() {
            session.move_to(session.simulated);
        }

        let time = session.current.max(oldest) + 1;
        (time <= last).then(|| {
            let (frame, replay) = (Frame::at(time), time <= session.highest);
            session.move_to(time);
            session.has_simulated = true;
            Step::Simulate { frame, replay }
        })
    }

    fn step(&self) -> Option<Step> {
        self.session.as_ref()?.step
    }

    /// The inputs of the frame to simulate, which stay until the next step.
    pub fn inputs(&mut self) -> FrameInputs<'_> {
        let current = self.session.as_ref().map_or(0, |session| session.current);
        self.history.replay(Frame::at(current))
    }

    /// Keeps `state` as the prediction after the frame that the step simulated. States are compared
    /// byte by byte, so they must have no padding and no pointers.
    pub fn record(&mut self, state: &[u8]) -> Result<()> {
        let Some(Step::Simulate { frame, .. }) = self.step() else {
            return Err(Error::Argument("the step is not one that simulates"));
        };
        self.predictions.record(frame, state)
    }

    /// The state to load. Outside such a step, it is the last that the client compared, if any.
    pub fn server_state(&self) -> Option<&[u8]> {
        Some(&self.compared[..]).filter(|state| !state.is_empty())
    }

    /// During a load step, the state that was recorded for its frame, if there is one.
    pub fn prediction(&self) -> Option<&[u8]> {
        match self.step()? {
            Step::Load { frame } => self.predictions.get(frame),
            Step::Simulate { .. } => None,
        }
    }

    /// Calls off a load step and its replay, because [`Client::prediction`] is near enough to the
    /// server's state by the game's own measure.
    pub fn keep_prediction(&mut self) -> Result<()> {
        let cause = "the step is not a load that has a prediction";
        ensure(self.prediction().is_some(), Error::Argument(cause))?;
        let step = self
            .session
            .as_mut()
            .and_then(|session| session.step.take());
        if let Some(Step::Load { frame }) = step {
            self.predictions.resolve(frame, true);
        }
        Ok(())
    }
}

impl Session {
    fn move_to(&mut self, time: Time) {
        (self.current, self.highest) = (time, self.highest.max(time));
    }
}
