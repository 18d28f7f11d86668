//! Updates in, packets out.

use super::clock::FRAME;
use super::pace::Pace;
use super::{Client, Session};
use crate::error::ensure;
use crate::net::update::{MAX_OVERHEAD, Update};
use crate::{Error, Frame, HistoryConfig, Result, Time};

impl Client {
    /// Takes an update from [`Gate::encode_update`](crate::Gate::encode_update), and says whether
    /// it was the newest so far. The first one joins. `now_us` is any steady clock, in
    /// microseconds.
    ///
    /// An update that is repeated, overtaken or refused changes nothing.
    pub fn receive(&mut self, bytes: &[u8], now_us: i64) -> Result<bool> {
        let room = self.config.state_size as usize;
        let large = Error::Limit("the update's state is larger than config.state_size");
        ensure(bytes.len().saturating_sub(MAX_OVERHEAD) <= room, large)?;
        let (update, state) = Update::read(bytes)?;
        ensure(state.len() <= room, large)?;
        let known = self.session.as_ref().map(|session| session.simulated);
        let simulated = Frame(update.simulated).to_time(known.unwrap_or(0));
        if Some(simulated) <= known {
            return Ok(false);
        }

        self.clock.observe(now_us);
        let habits = self.config.habits(&update.limits);
        let session = match &mut self.session {
            Some(session) => session,
            None => {
                self.clock.gap = None;
                self.history.restart_at(Frame::at(simulated));
                let pace = Pace::new(simulated, &self.clock, habits);
                self.session.insert(Session::new(simulated, pace))
            }
        };
        // A client that has not had to wait may have its server in the same process.
        if self.clock.now > 0 && session.holds_input_until.is_none() {
            let longest = Time::from(self.config.capacity) * FRAME;
            session.holds_input_until = Some(self.clock.now + longest);
        }
        let received = simulated + Time::from(update.received);
        (session.simulated, session.limits) = (simulated, update.limits);
        session.send_from = session.send_from.max(received + 1);
        if !state.is_empty() {
            session.incoming = Some(simulated);
            state.clone_into(&mut self.incoming);
        }
        self.pad.set_absolute(update.absolute);

        let (pace, made) = (&mut session.pace, (&self.batches, session.newest));
        pace.follow(simulated, session.newest, &mut self.clock, habits);
        pace.measure((&update, simulated), made, &self.clock, habits);
        self.ledger.stats.round_trip_us = self.clock.to_micros(pace.round_trip());
        let settled = self.batches.presses_through(received.min(simulated));
        self.ledger.hear(&update, settled);
        Ok(true)
    }

    /// Writes a packet for [`Gate::receive`](crate::Gate::receive) and returns its size, if one is
    /// due. Call it after the steps. The packet repeats the frames that the gate may still need.
    pub fn encode(&mut self, now_us: i64, bytes: &mut [u8]) -> Result<Option<usize>> {
        let (Some(through), Some(session)) = (self.due_packet(), &mut self.session) else {
            return Ok(None);
        };
        let limits = session.limits;
        self.history.configure(HistoryConfig {
            packet_size: self.config.packet_size.min(limits.max_packet_size),
            ..self.history.config()
        })?;
        let from = Frame::at(session.send_from);
        let size = self.history.encode(from, through, bytes)?;
        session.sent_when_due = Some(session.due);
        self.clock.observe(now_us);
        self.batches.note_sent(self.clock.now);
        Ok(Some(size))
    }

    /// The newest frame of the packet that is due, if one is.
    pub(crate) fn due_packet(&self) -> Option<Frame> {
        let session = self.session.as_ref()?;
        let interval = self.config.habits(&session.limits).send_interval;
        let is_recent = |sent: Time| (session.due - sent).abs() < interval;
        // During a pause, the frames that matter are those that the gate can take.
        let furthest = session.due + Time::from(session.limits.max_ahead);
        let through = session.newest.min(furthest);
        let is_due = !session.sent_when_due.is_some_and(is_recent) && through >= session.send_from;
        Some(Frame::at(through)).filter(|&frame| is_due && !self.history.evicted_since(frame))
    }
}

impl Session {
    fn new(simulated: Time, pace: Pace) -> Self {
        Self {
            pace,
            limits: Default::default(),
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
            step: None,
        }
    }
}
