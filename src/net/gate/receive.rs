//! Sorts the frames of a packet into taken, repeated, early and too late.

use super::Gate;
use super::config::Capacity;
use super::overflow::Overflow;
use super::window::ReceivedFrame;
use crate::error::ensure;
use crate::net::update::Seat;
use crate::packet::{Decoder, Envelope};
use crate::{Error, Frame, InputState, Result, Time};

impl Gate {
    /// Takes a packet from a [`Client`](crate::Client) or a [`History`](crate::History), and
    /// returns how many of its frames were new and in time. [`Gate::stats`] counts the others by
    /// reason.
    ///
    /// Bytes that are not a packet give an error, and change nothing but a counter.
    pub fn receive(&mut self, bytes: &[u8]) -> Result<usize> {
        let taken = self.take_datagram(bytes);
        taken.inspect_err(|_| self.stats.malformed_packets += 1)
    }

    #[inline(always)]
    fn take_datagram(&mut self, bytes: &[u8]) -> Result<usize> {
        let large = Error::Limit("packet is above config.max_packet_size, which is at most 64 KiB");
        ensure(bytes.len() <= self.config.max_packet_size as usize, large)?;
        let (envelope, body) = Envelope::open(bytes)?;
        if !self.is_for_run(envelope)? {
            return Ok(0);
        }
        let taken = Decoder::open(body, |packet| self.take_frames(packet))?;
        if envelope != Envelope::Frames {
            self.run.seat = Seat::Taken;
        }
        Ok(taken)
    }

    fn take_frames(&mut self, packet: &mut Decoder) -> Result<usize> {
        let newest = packet.first + (packet.frames - 1);
        let end = newest.to_time(self.next) + 1;
        let first = end - Time::from(packet.frames);
        // Most packets open with frames that have come before. Comparing those changes nothing, so
        // it is done as they are checked, and only the other frames are read twice.
        let (mut repeats, mut conflicts) = (0, 0);
        while let run @ [Some(_), ..] = self.window.run_from(first + Time::from(repeats))
            && repeats < packet.frames
        {
            let (read, others) = packet.compare(run, |frame| Some(frame.as_ref()?.hash))?;
            (repeats, conflicts) = (repeats + read, conflicts + others);
        }
        packet.check_rest()?;

        let actions = self.config.actions as usize;
        if self.capacity.actions < actions.min(packet.actions()) {
            self.make_room(Capacity {
                actions,
                ..self.capacity
            })?;
        }
        for (action, kind) in packet.kinds() {
            self.rules.hear_kind(action, kind);
        }
        self.stats.packets += 1;
        self.stats.repeated_frames += u64::from(repeats - conflicts);
        self.stats.conflicting_frames += u64::from(conflicts);
        self.leads.record(self.next, newest);
        let last_allowed = self.next + Time::from(self.config.max_ahead);
        let mut taken = 0;
        for time in first + Time::from(repeats)..end {
            if time < self.window.oldest {
                self.take_expired(packet, time, end)?;
            } else if let Some(first) = self.window.get(time) {
                let same = first.hash == packet.frame(Frame::at(time), drop)?;
                self.stats.repeated_frames += u64::from(same);
                self.stats.conflicting_frames += u64::from(!same);
            } else if time <= last_allowed {
                self.take(packet, time)?;
                taken += 1;
            } else {
                self.stats.early_frames += (end - time) as u64;
                break;
            }
        }
        Ok(taken)
    }

    /// Reads a frame that came too late to run, and counts its presses as expired. If it is the
    /// packet's last such frame and no newer frame has set the levels, they are taken from it. That
    /// keeps the buttons right for a client whose frames all come late.
    #[inline(never)]
    fn take_expired(&mut self, packet: &mut Decoder, time: Time, end: Time) -> Result<()> {
        let newest = time >= self.levels_frame;
        let new = self.window.note_expired(time).unwrap_or(newest);
        self.stats.repeated_frames += u64::from(!new);
        packet.frame(Frame::at(time), |input| {
            if new && input.state == InputState::Pressed {
                match self.rules.admit(input) {
                    Some(_) => self.stats.expired_presses += 1,
                    None => self.stats.refused_presses += 1,
                }
            }
        })?;
        if newest && time + 1 == end.min(self.window.oldest) {
            self.client_levels.clear();
            self.levels_may_differ = true;
            let levels = packet.levels(Frame::at(time));
            for level in levels.filter_map(|level| self.rules.admit(level)) {
                self.client_levels.apply(&level);
            }
            self.set_levels_frame_after(time);
        }
        Ok(())
    }

    #[inline(always)]
    fn take(&mut self, packet: &mut Decoder, time: Time) -> Result<()> {
        let previous = self.window.get(time - 1);
        let follows = previous.is_some_and(|frame| {
            frame.end_levels_known && (frame.waiting || !self.released_by_silence)
        });
        // Start levels are needed when this frame's do not follow from the frame before. They are
        // also stored whenever no others are waiting, which corrects the levels after the gate's
        // rules change or the client clears its history.
        let may_correct = || self.start_levels.is_empty() && !self.is_at_start_of(packet, time);
        let wanted = time >= self.levels_frame && (!follows || may_correct());
        let has_start_levels = wanted && self.store_start_levels(packet, time);

        let frame = Frame::at(time);
        let start = self.waiting.len();
        let place = match time >= self.window.end {
            true => start,
            false => self.waiting.partition_point(|i| i.frame.since(frame) < 0),
        };
        let end = start + self.config.max_inputs as usize;
        let mut end_levels_known = follows || has_start_levels;
        let (mut overflow, mut refused) = (None, 0);
        let hash = packet.frame(frame, |input| {
            let press = u32::from(input.state == InputState::Pressed);
            let Some(admitted) = self.rules.admit(input) else {
                self.stats.forbidden_inputs += 1;
                return refused += press;
            };
            let (waiting, rules) = (&mut self.waiting, &self.rules);
            if overflow.is_none() && waiting.len() < end {
                waiting.push(admitted);
            } else if !overflow
                .get_or_insert_with(|| Overflow::new(waiting, start, rules))
                .add(waiting, admitted, rules)
            {
                self.stats.excess_inputs += 1;
                end_levels_known = false;
                return refused += press;
            }
            self.stats.clamped_inputs += u64::from(admitted != input);
        })?;
        if let Some(overflow) = &overflow {
            overflow.clamp_sums(&mut self.waiting, &self.rules, &mut self.stats);
        }
        self.stats.refused_presses += u64::from(refused);
        if place < start {
            self.waiting[place..].rotate_left(start - place);
        }

        let received = ReceivedFrame {
            hash,
            waiting: true,
            has_start_levels,
            end_levels_known,
            counted: refused,
        };
        self.window.insert(time, received);
        self.first_waiting = self.first_waiting.min(time);
        Ok(())
    }

    /// Whether the frame runs next, and its start levels are sure to change nothing.
    #[inline(never)]
    fn is_at_start_of(&self, packet: &Decoder, time: Time) -> bool {
        time == self.levels_frame
            && packet.has_levels(self.client_levels.all(), |action, level| {
                self.rules.leaves_alone(action, level)
            })
    }

    /// Stores the frame's start levels, and says whether there was room. If there was not, a later
    /// frame stores its own.
    fn store_start_levels(&mut self, packet: &Decoder, time: Time) -> bool {
        let levels = packet.levels(Frame::at(time));
        let admitted = levels.filter_map(|level| self.rules.admit(level));
        // The rows are at least as many as the levels, and usually spare counting those.
        let fits = self.start_levels.has_room(packet.rows()) || {
            let count = admitted.clone().count();
            if !self.start_levels.has_room(count) {
                self.start_levels.drop_needless(&mut self.window, self.next);
            }
            self.start_levels.has_room(count)
        };
        if fits {
            self.start_levels.store(admitted);
        }
        fits
    }
}
