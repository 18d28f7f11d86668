//! What a gate tells the client and the server.

use super::Gate;
use crate::net::update::{Limits, Totals, Update};
use crate::{Frame, GateConfig, Result, Time};

/// What the server sends back with its state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ack {
    /// No frame up to this one need be sent again: each has arrived or is past use.
    pub received: Frame,
    /// The last frame delivered or skipped. It decides what the client may trim.
    pub simulated: Frame,
    /// How many frames early the client's newest frame arrived: 0 is just in time, and a negative
    /// lead is late. Refused frames count too. It is 0 until a packet comes.
    pub lead: i32,
    /// How many frames the client should gain (or lose, if negative) to reach the target lead,
    /// going by the median of its last 7 leads within the last 30 frames; 0 with fewer than 3.
    /// If packets come only every few frames, the target is higher by the frames between them.
    /// After moving its clock by this, a client waits until `simulated` is 30 past the frame that
    /// it moved to.
    pub adjustment: i32,
}

/// What a gate has seen. Those from `malformed_packets` to `refused_presses` count things that an
/// honest client with matching settings never does. The others follow from the link and the clocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GateStats {
    /// Well-formed packets of this run.
    pub packets: u64,
    /// Presses delivered.
    pub presses: u64,
    /// Those of them that ran after their own frame.
    pub late_presses: u64,
    /// Presses that arrived, but too late to run or in frames that were skipped.
    pub expired_presses: u64,
    /// Frames delivered before the client's frame had arrived.
    pub missing_frames: u64,
    /// Copies of frames that had already arrived.
    pub repeated_frames: u64,
    /// Frames refused for lying more than `max_ahead` ahead.
    pub early_frames: u64,
    /// Times that the client fell silent for more than `max_silence`.
    pub silences: u64,
    /// Packets that could not be read, were from another release, or were above `max_packet_size`.
    pub malformed_packets: u64,
    /// Frames refused for differing from their first version.
    pub conflicting_frames: u64,
    /// Inputs refused for their action.
    pub forbidden_inputs: u64,
    /// Inputs refused for passing `max_inputs`.
    pub excess_inputs: u64,
    /// Inputs with a value that was clamped to its range.
    pub clamped_inputs: u64,
    /// Presses refused for their action, or for passing `max_inputs`.
    pub refused_presses: u64,
    /// Frames that `skip_to` passed over.
    pub skipped_frames: u64,
    /// Frames that had not arrived when it became too late for them. No press of theirs ran.
    pub expired_frames: u64,
    /// Packets that were meant for an earlier run, or for another gate.
    pub foreign_packets: u64,
}

impl Gate {
    /// The two acknowledgements and the clock advice, for a client that is built from the parts.
    pub fn ack(&self) -> Ack {
        let (target, highest) = (self.config.target_lead, self.config.max_ahead);
        Ack {
            received: Frame::at(self.window.first_missing() - 1),
            simulated: Frame::at(self.next - 1),
            lead: self.leads.newest(),
            adjustment: self.leads.adjustment(self.next, target, highest),
        }
    }

    /// The counts since creation or the last reset.
    pub fn stats(&self) -> &GateStats {
        &self.stats
    }

    /// Writes an update for a [`Client`](crate::Client), and returns its size. `state` is the
    /// game's state after the last frame delivered, or empty to send none. An update is at most
    /// 400 bytes longer than its state, and usually about 30.
    pub fn encode_update(&self, state: &[u8], bytes: &mut [u8]) -> Result<usize> {
        let (simulated, received) = (self.next - 1, self.window.first_missing() - 1);
        let (limits, rate) = (Limits::from(&self.config), self.config.frames_per_second);
        let update = Update {
            simulated: Frame::at(simulated).0,
            received: (received - simulated) as i32,
            seat: self.run.seat,
            frames_per_second: rate,
            limits: Some(limits).filter(|&limits| limits != Limits::from(&GateConfig::new(rate))),
            totals: self.totals(),
            unsettled: self.window.counted_after(received.min(simulated)),
            arrivals: self.leads.arrivals(self.next),
            kinds: &self.rules.insisted.0,
        };
        update.write(self.run.number, state, bytes)
    }

    pub(super) fn totals(&self) -> Totals {
        let stats = &self.stats;
        let counts = [
            stats.presses - stats.late_presses,
            stats.late_presses,
            stats.expired_presses,
            stats.refused_presses,
            stats.forbidden_inputs + stats.excess_inputs,
        ];
        std::array::from_fn(|index| self.run.earlier[index] + counts[index])
    }
}

const SAMPLES: usize = 7;
/// Older leads are left out, or a client whose packets stop coming would get the same advice for
/// ever, and follow it again and again.
const FRESH_FOR: Time = 30;
/// With fewer leads, one stray packet would set the advice.
const QUORUM: usize = 3;

#[derive(Clone, Copy, Debug)]
struct Sample {
    /// The frame that the gate was about to hand out.
    next: Time,
    lead: i32,
}

/// The client's lead on the last few server frames that had a packet, newest first.
#[derive(Debug, Default)]
pub(super) struct Leads([Option<Sample>; SAMPLES]);

impl Leads {
    /// Keeps one lead for each server frame: the highest, since its packet has the newest frame.
    pub fn record(&mut self, next: Time, newest: Frame) {
        let lead = newest.since(Frame::at(next));
        match &mut self.0[0] {
            Some(sample) if sample.next == next => sample.lead = sample.lead.max(lead),
            _ => {
                self.0.copy_within(..SAMPLES - 1, 1);
                self.0[0] = Some(Sample { next, lead });
            }
        }
    }

    fn newest(&self) -> i32 {
        self.0[0].map_or(0, |sample| sample.lead)
    }

    /// The latest whose frame has been handed out, so that no packet can change them.
    fn arrivals<const N: usize>(&self, next: Time) -> [(u32, i32); N] {
        let mut ended = self.0.iter().flatten().filter_map(|sample| {
            let age = u32::try_from(next - sample.next)
                .ok()
                .filter(|&age| age > 0)?;
            Some((age, sample.lead))
        });
        std::array::from_fn(|_| ended.next().unwrap_or_default())
    }

    fn adjustment(&self, next: Time, target: u32, highest: u32) -> i32 {
        let fresh = self.0.iter().flatten();
        let fresh = fresh.filter(|sample| next - sample.next <= FRESH_FOR);
        if fresh.clone().count() < QUORUM {
            return 0;
        }
        // The oldest new frame of a packet has that much less lead than its newest.
        let pairs = fresh.clone().zip(fresh.clone().skip(1));
        let between = median(pairs.map(|(newer, older)| (newer.next - older.next) as i32 - 1));
        let target = (target as i32 + between).min(highest as i32);
        target.saturating_sub(median(fresh.map(|sample| sample.lead)))
    }
}

/// Of two middle numbers, it is the higher.
fn median(numbers: impl Iterator<Item = i32>) -> i32 {
    let (mut sorted, mut count) = ([0; SAMPLES], 0);
    for number in numbers {
        let mut place = count;
        while place > 0 && sorted[place - 1] > number {
            sorted[place] = sorted[place - 1];
            place -= 1;
        }
        sorted[place] = number;
        count += 1;
    }
    sorted[count / 2]
}
