//! Says which frame is due, so that each input reaches the server just before it is needed.
//!
//! The frame that is due is `origin + (now + offset) / FRAME`. Steering moves the *offset* slowly.
//! The *origin* moves when the server has gone on by more than the client's clock can account for.

use super::batches::Batches;
use super::clock::{Clock, FRAME, Moment};
use super::transit::{News, Peak, Transits};
use crate::Time;
use crate::net::update::Update;

/// The lead beyond the longest transit. Its fraction keeps a game that runs at the frame rate from
/// calling just as a frame falls due, which would give it two steps and none by turns.
const MARGIN: Moment = 13 * FRAME / 10;
/// The further lead on a link that loses packets, which gives the next packet time to come.
const LOSS_MARGIN: Moment = 2 * FRAME;
/// Steering changes the client's speed by one part in this many.
const STEERING: Moment = 20;

/// The settings that the lead follows, in frames.
#[derive(Clone, Copy, Debug)]
pub(super) struct Habits {
    pub send_interval: Time,
    pub input_delay: Time,
}

#[derive(Debug)]
pub(super) struct Pace {
    origin: Time,
    offset: Moment,
    steered_at: Moment,
    /// The mean time between the game's calls, up to a frame.
    between_calls: Moment,
    /// The offset at which each update's frame would have been due when the update came.
    server: Peak,
    transits: Transits,
    lossy_until: Moment,
    /// The server's frame at the latest arrival that was read.
    read_through: Time,
    /// Frames up to this one give no transit: they have given one, or were made before a jump.
    timed_through: Time,
    round_trip: Option<Moment>,
}

impl Pace {
    pub fn new(simulated: Time, clock: &Clock, habits: Habits) -> Self {
        let mut pace = Self {
            origin: simulated,
            offset: 0,
            steered_at: clock.now,
            between_calls: 0,
            server: Peak::new(-clock.now, clock),
            transits: Transits::default(),
            lossy_until: 0,
            read_through: simulated,
            timed_through: simulated,
            round_trip: None,
        };
        pace.offset = pace.target(clock, habits);
        pace
    }

    pub fn due(&self, clock: &Clock) -> Time {
        self.origin + (clock.now + self.offset).div_euclid(FRAME)
    }

    pub fn has_measured(&self) -> bool {
        self.transits.longest().is_some()
    }

    pub fn round_trip(&self) -> Moment {
        self.round_trip.unwrap_or(0)
    }

    /// The offset that makes `frame` due at the moment `at`.
    fn offset_for(&self, frame: Time, at: Moment) -> Moment {
        (frame - self.origin) * FRAME - at
    }

    /// The offset at which a packet's oldest new frame is just in time.
    fn least_offset(&self, habits: Habits) -> Option<Moment> {
        Some(self.transits.longest()? + (habits.send_interval - 1) * FRAME)
    }

    fn target(&self, clock: &Clock, habits: Habits) -> Moment {
        // The simulation stays ahead of the updates, or they would have no prediction to meet.
        let lowest = self.server.get() + habits.input_delay * FRAME + MARGIN;
        let loss = Moment::from(clock.now < self.lossy_until) * self.loss_margin(habits);
        let least = self.least_offset(habits);
        least.map_or(lowest, |least| lowest.max(least + MARGIN + loss))
    }

    /// With packets three or more frames apart, the whole margin must come to four frames. A game
    /// that calls once a frame gains nothing from a fraction, so it needs more.
    fn loss_margin(&self, habits: Habits) -> Moment {
        let fourth = FRAME / 5 + 3 * self.between_calls / 4;
        LOSS_MARGIN + Moment::from(habits.send_interval >= 3) * fourth
    }

    pub fn steer(&mut self, clock: &Clock, habits: Habits) {
        let elapsed = clock.now - std::mem::replace(&mut self.steered_at, clock.now);
        if elapsed > 0 {
            self.between_calls += (elapsed.min(FRAME) - self.between_calls) / 16;
        }
        let (error, most) = (self.target(clock, habits) - self.offset, elapsed / STEERING);
        // Steering would take seconds over more, so the client jumps ahead or pauses.
        let is_far = error.abs() > clock.millis(100).max(3 * FRAME) + 2 * LOSS_MARGIN;
        self.offset += if is_far {
            error
        } else {
            error.clamp(-most, most)
        };
    }

    /// They were measured at a wrong speed. The next one sets the lead anew.
    pub fn forget_transits(&mut self) {
        self.transits = Transits::default();
    }

    /// Takes no transit from the frames up to `newest`.
    pub fn skip_through(&mut self, newest: Time) {
        self.timed_through = newest;
    }

    fn shift(&mut self, by: Moment, newest: Time, clock: &mut Clock) {
        self.origin += by / FRAME;
        clock.now += by % FRAME;
        self.timed_through = newest;
    }

    /// Hears that the server has simulated a frame. `newest` is the last that the client has made.
    pub fn follow(&mut self, simulated: Time, newest: Time, clock: &mut Clock, habits: Habits) {
        let rise = self.offset_for(simulated, clock.now) - self.server.get();
        // Before the first transit, the client is so little ahead that jitter can overtake it.
        let least_rise = Moment::from(!self.has_measured()) * clock.stall();
        if let Some(gap) = clock.gap {
            // The update may have waited through the gap, with newer ones behind it.
            if rise < (gap.length / 2).max(gap.length - clock.stall()) {
                return;
            }
            clock.gap = None;
            let is_confirmed = rise <= gap.length + clock.stall();
            self.shift(if is_confirmed { gap.length } else { rise }, newest, clock);
        } else if rise > least_rise && self.due(clock) < simulated {
            self.shift(rise, newest, clock);
        }
        let offset = self.offset_for(simulated, clock.now);
        self.server.note(offset, clock);
        self.offset = self.offset.max(offset + habits.input_delay * FRAME);
    }

    /// A packet was lost if the oldest new frame of the next took more than the margin allows. A
    /// packet that was only overtaken looks the same, so jitter raises the bar.
    fn look_for_loss(&mut self, transit: Moment, clock: &Clock, habits: Habits) {
        let bar = MARGIN + self.transits.jitter() / 6;
        if self
            .least_offset(habits)
            .is_some_and(|least| transit - least >= bar)
        {
            self.lossy_until = clock.now + clock.millis(10_000);
        }
    }

    /// Learns from the arrivals in an update, whose frame is `simulated`.
    pub fn measure(
        &mut self,
        (update, simulated): (&Update, Time),
        (batches, newest): (&Batches, Time),
        clock: &Clock,
        habits: Habits,
    ) {
        // Unless the list reaches back to an arrival that was read, some may be left out of it.
        let mut is_unbroken = false;
        for &(age, lead) in update.arrivals.iter().rev().filter(|(age, _)| *age > 0) {
            let at = simulated + 1 - Time::from(age);
            let (first, last) = (self.timed_through + 1, at + Time::from(lead));
            let follows = std::mem::replace(&mut is_unbroken, true);
            let is_new = at > self.read_through && last >= first;
            self.read_through = self.read_through.max(at);
            let Some(batch) = batches.of(last).filter(|_| is_new) else {
                continue;
            };
            self.timed_through = last;
            let transit = self.offset_for(at, batch.made_at);
            match self.transits.note(transit, batch.made_at, clock) {
                News::Stray => continue,
                News::Changed => {
                    self.server = Peak::new(self.offset_for(simulated, clock.now), clock);
                    // The jitter is hardly known yet, so it starts a little too far ahead.
                    self.offset = self.target(clock, habits) + LOSS_MARGIN;
                    (self.timed_through, self.round_trip) = (newest, None);
                }
                News::Ordinary => {
                    // No lead would have bridged a longer gap, which is an outage.
                    let is_short = last - first < update.limits().max_late.into();
                    if let Some(oldest) = batches.of(first).filter(|_| follows && is_short) {
                        self.look_for_loss(self.offset_for(at, oldest.made_at), clock, habits);
                    }
                }
            }
            if let Some(sent_at) = batch.sent_at.filter(|_| clock.gap.is_none()) {
                let took = (clock.now - sent_at - (simulated - at) * FRAME).max(0);
                let mean = self.round_trip.get_or_insert(took);
                *mean += (took - *mean) / 8;
            }
        }
    }
}
