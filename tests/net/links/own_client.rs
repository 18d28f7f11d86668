//! A scripted player on a client that is made from a history, with a clock that drifts and follows the server's advice.

use crate::allocation;
use crate::support::*;
use fastrand::Rng;
use forgive::Ack;
use std::ops::RangeInclusive;

pub const ACTIONS: usize = 4;
pub type Holds = [(bool, [i32; 4]); ACTIONS];

/// A packet, and the frames in it, counted from the start of the run.
pub type Message = (Vec<u8>, RangeInclusive<usize>);

/// What really happened on a frame.
#[derive(Clone, Default)]
pub struct Truth {
    pub presses: Vec<Input>,
    pub holds: Holds,
}

pub struct Client {
    pub frames: Vec<Truth>,
    start: Frame,
    history: History,
    random: Rng,
    ack: Ack,
    /// Frames due and not yet simulated.
    owed: f64,
    /// Advice given before this tick does not reflect the last jump yet.
    settled_at: u64,
}

impl Client {
    pub fn new(start: Frame, packet_frames: u32, random: Rng) -> Self {
        let tune = |c: &mut HistoryConfig| (c.evict, c.packet_frames) = (true, packet_frames);
        let mut history = history_with(tune, &[]);
        history.clear_until(start);
        Self {
            frames: Vec::new(),
            start,
            history,
            random,
            ack: gate_at(start.0).ack(),
            owed: 1.0,
            settled_at: 0,
        }
    }

    pub fn hear(&mut self, ack: Ack) {
        if ack.simulated.since(self.ack.simulated) > 0 {
            self.ack = ack;
        }
    }

    fn play(&mut self) {
        let frame = self.start + self.frames.len() as u32;
        let mut truth = self.frames.last().cloned().unwrap_or_default();
        truth.presses.clear();
        while self.random.u8(..3) == 0 {
            let input = random_input(&mut self.random, frame, ACTIONS as u32);
            allocation::none(|| self.history.add(input).unwrap());
            truth.holds[usize::from(input.action.0)] =
                (matches!(input.state, Pressed | Held), input.value);
            truth
                .presses
                .extend((input.state == Pressed).then_some(input));
            if self.history.since(frame).len() == 16 {
                break;
            }
        }
        self.frames.push(truth);
    }

    pub fn tick(&mut self, tick: u64, rate: f64) -> Option<Message> {
        let adjustment = f64::from(self.ack.adjustment);
        self.owed += rate + 0.01 * adjustment.clamp(-5.0, 5.0);
        if adjustment.abs() > 10.0 && tick >= self.settled_at {
            (self.owed, self.settled_at) = (self.owed + adjustment, tick + 200);
        }
        while self.owed >= 1.0 {
            self.play();
            self.owed -= 1.0;
        }

        let last = self.frames.len().checked_sub(1)?;
        let through = self.start + last as u32;
        // `through` stays, so that there is always a frame to send.
        let done = [self.ack.received + 1, self.ack.simulated + 1, through];
        let trim = done.into_iter().min_by_key(|frame| frame.since(through))?;
        let (mut bytes, mut size) = ([0; 1024], 0);
        allocation::none(|| {
            self.history.clear_until(trim);
            size = self.history.encode(done[0], through, &mut bytes).unwrap();
        });
        let first = Frame(u32::from_be_bytes(bytes[1..5].try_into().unwrap()));
        Some((
            bytes[..size].into(),
            first.since(self.start) as usize..=last,
        ))
    }
}
