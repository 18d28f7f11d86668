//! Updates in, packets out.

use super::Client;
use super::clock::FRAME;
use crate::error::ensure;
use crate::net::update::{MAX_OVERHEAD, Seat, Update};
use crate::packet::Envelope;
use crate::{Error, Frame, Result, Time, memory};

impl Client {
    /// Takes an update from [`Gate::encode_update`](crate::Gate::encode_update), and says whether
    /// it was the newest so far. The first one joins, and so does the first after the gate has
    /// started again. `now_us` is any steady clock, in microseconds.
    ///
    /// An update that is repeated, overtaken, refused or another gate's changes nothing.
    pub fn receive(&mut self, bytes: &[u8], now_us: i64) -> Result<bool> {
        let large = Error::Limit("the update's state is above 1 MiB and config.state_size");
        let most = self.config.most_state();
        ensure(bytes.len().saturating_sub(MAX_OVERHEAD) <= most, large)?;
        let (run, update, state) = Update::read(bytes)?;
        ensure(state.len() <= most, large)?;
        let known = self.session.as_ref();
        if known.is_some_and(|session| !session.heeds(run, &update)) {
            return Ok(false);
        }
        let (server, client) = (update.frames_per_second, self.config.frames_per_second);
        ensure(server == client, Error::OtherRate { server, client })?;
        if update.seat == Seat::Taken && known.is_none_or(|session| session.run != run) {
            self.join_request = Some(run);
            return Ok(false);
        }
        let limits = update.limits();
        if state.len() > self.incoming.capacity() {
            memory::make_room(&mut self.incoming, most.min(2 * state.len()))?;
        }
        self.batches
            .make_room(self.config.reach(&limits) as usize)?;
        self.history.configure(self.config.history(&limits))?;

        self.clock.observe(now_us);
        let session = match self.session.take() {
            Some(session) if session.run == run => session,
            old => self.join(old, run, &update),
        };
        if *self.pending.insisted.0 != *update.kinds {
            self.pending.insisted.0 = update.kinds.iter().copied().collect();
            self.copy_kinds();
        }
        let session = self.session.insert(session);
        let simulated = Frame(update.simulated).to_time(session.simulated);
        if self.clock.speed.note(simulated, now_us) {
            session.pace.forget_transits();
        }
        // A client that has not had to wait may have its server in the same process.
        if self.clock.now > 0 && session.holds_input_until.is_none() {
            let longest = Time::from(self.config.capacity) * FRAME;
            session.holds_input_until = Some(self.clock.now + longest);
        }
        let received = simulated + Time::from(update.received);
        (session.simulated, session.limits) = (simulated, limits);
        session.send_from = session.send_from.max(received + 1);
        if !state.is_empty() {
            session.incoming = Some(simulated);
            state.clone_into(&mut self.incoming);
        }

        let habits = self.config.habits(&limits);
        let (pace, made) = (&mut session.pace, (&self.batches, session.newest));
        pace.follow(simulated, session.newest, &mut self.clock, habits);
        pace.measure((&update, simulated), made, &self.clock, habits);
        self.counts.stats.round_trip_us = self.clock.to_micros(pace.round_trip());
        let settled = self.batches.presses_through(received.min(simulated));
        self.counts.hear(&update, settled, self.batches.presses);
        Ok(true)
    }

    /// Writes a packet for [`Gate::receive`](crate::Gate::receive) and returns its size, if one is
    /// due. Call it after the steps. The packet repeats the frames that the gate may still need.
    pub fn encode(&mut self, now_us: i64, bytes: &mut [u8]) -> Result<Option<usize>> {
        if let Some(envelope) = self.join_request.map(Envelope::Join) {
            let needed = envelope.around(0);
            envelope.seal(bytes.get_mut(..needed).ok_or(Error::TooSmall { needed })?);
            self.join_request = None;
            return Ok(Some(needed));
        }
        let (Some(through), Some(session)) = (self.due_frame(), &mut self.session) else {
            return Ok(None);
        };
        self.history
            .configure(self.config.history(&session.limits))?;
        let (envelope, from) = (
            Envelope::ClientFrames(session.run),
            Frame::at(session.send_from),
        );
        let size = self.history.encode_in(envelope, from, through, bytes)?;
        session.sent_when_due = Some(session.due);
        self.clock.observe(now_us);
        self.batches.note_sent(self.clock.now);
        Ok(Some(size))
    }

    #[cfg(feature = "capi")]
    pub(crate) fn is_packet_due(&self) -> bool {
        self.join_request.is_some() || self.due_frame().is_some()
    }

    /// The newest frame of the packet that is due, if one is.
    fn due_frame(&self) -> Option<Frame> {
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
