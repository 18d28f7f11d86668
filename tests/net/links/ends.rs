//! The two ways to write a client, behind one interface.

use super::game::{Event, Game, MOUSE};
use crate::allocation;
use crate::support::*;
use forgive::{Ack, ActionKind, Client, Predictions, Step, Verdict};

/// What the client's game has seen.
#[derive(Default)]
pub struct View {
    pub game: Game,
    /// The frame that `game` is at.
    pub frame: Option<Frame>,
    /// Each press as it was first simulated.
    pub presses: Vec<Input>,
    pub longest_run: u32,
    /// How often a new frame was not the one after the last.
    pub jumps: u32,
}

pub trait End {
    /// The server's datagram for this kind of client.
    fn update(&mut self, gate: &Gate, state: &[u8]) -> Vec<u8>;
    fn receive(&mut self, bytes: &[u8], now: i64, view: &mut View);
    /// Takes the events, brings `view` up to date, and returns a packet if one is due.
    fn run(&mut self, events: &mut Vec<Event>, now: i64, view: &mut View) -> Option<Vec<u8>>;
}

fn first(value: i32) -> [i32; 4] {
    [value, 0, 0, 0]
}

impl End for Client {
    fn update(&mut self, gate: &Gate, state: &[u8]) -> Vec<u8> {
        let (mut bytes, mut size) = ([0; 128], 0);
        allocation::none(|| size = gate.encode_update(state, &mut bytes).unwrap());
        bytes[..size].into()
    }

    fn receive(&mut self, bytes: &[u8], now: i64, _: &mut View) {
        allocation::none(|| _ = Client::receive(self, bytes, now).unwrap());
    }

    fn run(&mut self, events: &mut Vec<Event>, now: i64, view: &mut View) -> Option<Vec<u8>> {
        let (mut bytes, mut size, mut run) = ([0; 1024], None, 0);
        view.presses.reserve(256);
        allocation::none(|| {
            for event in events.drain(..) {
                match event {
                    Event::Press(action, number) => (self.set_values(action, first(number)))
                        .and_then(|()| self.set_button(action, true)),
                    Event::Release(action) => self.set_button(action, false),
                    Event::Values(action, value) => self.set_values(action, first(value)),
                    Event::Delta(value) => self.add_delta(MOUSE, first(value)),
                }
                .unwrap();
            }
            let (before, made) = (view.frame, view.presses.len());
            let mut first_new = None;
            while let Some(step) = self.next(now) {
                run += 1;
                if let Step::Simulate { frame, replay } = step {
                    let inputs = self.inputs();
                    view.game.step(&inputs);
                    let presses = inputs.inputs().filter(|input| input.state == Pressed);
                    view.presses.extend(presses.filter(|_| !replay));
                    first_new = first_new.or((!replay).then_some(frame));
                    view.frame = Some(frame);
                    self.record(&view.game.save()).unwrap();
                } else if let Step::Load { frame } = step {
                    (view.game, view.frame) =
                        (Game::load(self.server_state().unwrap()), Some(frame));
                }
            }
            let both = first_new.zip(before);
            view.jumps += u32::from(both.is_some_and(|(new, old)| new != old + 1));
            if let Some((new, _)) = both.filter(|(new, old)| old.since(*new) >= 0) {
                // The client has given up its frames, and uses their numbers again.
                let given_up =
                    view.presses[..made].partition_point(|press| new.since(press.frame) > 0);
                view.presses.drain(given_up..made);
            }
            size = self.encode(now, &mut bytes).unwrap();
        });
        view.longest_run = view.longest_run.max(run);
        size.map(|size| bytes[..size].into())
    }
}

/// The loop that the guide builds from a history and predictions, as in
/// `examples/netplay/parts.hpp`. A 0.1.0 game has this one.
pub struct Parts {
    history: History,
    predictions: Predictions,
    rate: i64,
    interval: i32,
    /// An update is an index into these, and then the state.
    acks: Vec<Ack>,
    received: Frame,
    sent: Frame,
    /// The clock's frame at time 0.
    origin: Frame,
    settled_at: Frame,
    /// The round trip, which the game knows from joining.
    round_trip: u32,
}

impl Parts {
    pub fn new(rate: u32, interval: u32, round_trip_us: i64) -> Self {
        let mut history = evicting(8192, &[]);
        history.set_kind(MOUSE, ActionKind::Delta);
        let config = tuned(|config: &mut forgive::PredictionsConfig| config.capacity = 4 * rate);
        Self {
            history,
            predictions: Predictions::new(config).unwrap(),
            rate: rate.into(),
            interval: interval as i32,
            acks: Vec::new(),
            received: Frame(0),
            sent: Frame(0),
            origin: Frame(0),
            settled_at: Frame(0),
            round_trip: (round_trip_us * i64::from(rate) / 1_000_000) as u32,
        }
    }

    fn clock(&self, now: i64) -> Frame {
        self.origin + (now * self.rate / 1_000_000) as u32
    }

    fn shift(&mut self, frames: i32, now: i64) {
        self.origin = self.origin + frames as u32;
        self.settled_at = self.clock(now) + 30;
    }

    fn predict(&mut self, first: Frame, last: Frame, view: &mut View) {
        for frame in first.through(last) {
            view.game.step(&self.history.replay(frame));
            self.predictions.record(frame, &view.game.save()).unwrap();
        }
        view.frame = Some(last);
    }
}

impl End for Parts {
    fn update(&mut self, gate: &Gate, state: &[u8]) -> Vec<u8> {
        self.acks.push(gate.ack());
        [&(self.acks.len() as u32 - 1).to_le_bytes(), state].concat()
    }

    fn receive(&mut self, bytes: &[u8], now: i64, view: &mut View) {
        let (index, state) = bytes.split_first_chunk().unwrap();
        let ack = self.acks[u32::from_le_bytes(*index) as usize];
        let behind = ack.simulated.since(self.clock(now));
        if view.frame.is_none() {
            self.shift(behind + self.round_trip as i32 + 3, now);
            self.sent = ack.simulated;
        } else if behind > 0 {
            self.shift(behind + 1, now);
        } else if ack.adjustment.abs() > 1 && ack.simulated.since(self.settled_at) > 0 {
            self.shift(ack.adjustment, now);
        }
        let verdict = self.predictions.reconcile(ack.simulated, state);
        if let Verdict::Replay(replay) | Verdict::Adopt(replay) = verdict {
            view.game = Game::load(state);
            self.predict(replay.first, ack.simulated + replay.count, view);
        }
        if verdict != Verdict::Old {
            self.received = ack.received;
            let is_resending = ack.simulated.since(ack.received) > 0;
            let done = if is_resending {
                ack.received
            } else {
                ack.simulated
            };
            self.history.clear_until(done + 1);
        }
    }

    fn run(&mut self, events: &mut Vec<Event>, now: i64, view: &mut View) -> Option<Vec<u8>> {
        let (current, frame) = (view.frame?, self.clock(now));
        if frame.since(current) <= 0 {
            return None;
        }
        for event in events.drain(..) {
            let (action, state, value) = match event {
                Event::Press(action, number) => (action, Pressed, number),
                Event::Release(action) => (action, Released, 0),
                Event::Values(action, value) => (action, Held, value),
                Event::Delta(value) => (MOUSE, Held, value),
            };
            let input = Input::new(frame, action, state).with_value(first(value));
            self.history.add(input).unwrap();
            view.presses.extend((state == Pressed).then_some(input));
        }
        self.predict(current + 1, frame, view);
        (frame.since(self.sent) >= self.interval).then(|| {
            self.sent = frame;
            encode(&mut self.history, self.received.0.wrapping_add(1), frame.0)
        })
    }
}
