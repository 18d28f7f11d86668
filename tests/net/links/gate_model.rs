//! A history and a gate over bad links, with drift and stalls, and across the frame wrap. Every
//! frame that the gate hands out is compared with what the rules alone say it must be.

use super::own_client::{ACTIONS, Client, Holds, Truth};
use super::wire::{Faults, Wire};
use crate::allocation;
use crate::support::*;
use fastrand::Rng;
use forgive::FrameInputs;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// The gate's rules over frames that do not wrap, with all the memory it likes.
struct Model {
    config: GateConfig,
    next: usize,
    arrived: Vec<bool>,
    waiting: BTreeSet<usize>,
    /// The highest frame reached, and how many frames were handed out since.
    highest: Option<usize>,
    quiet: u32,
    /// What a game that read only the events would hold.
    shown: Holds,
}

impl Model {
    fn new() -> Self {
        Self {
            config: GateConfig::new(60),
            next: 0,
            arrived: Vec::new(),
            waiting: BTreeSet::new(),
            highest: None,
            quiet: 0,
            shown: Holds::default(),
        }
    }

    fn reach(&mut self, frame: usize) {
        if Some(frame) > self.highest {
            (self.highest, self.quiet) = (Some(frame), 0);
        }
    }

    fn too_late(&self, frame: usize) -> bool {
        frame + (self.config.max_late as usize) < self.next
    }

    fn receive(&mut self, frames: RangeInclusive<usize>) -> usize {
        let (before, horizon) = (
            self.waiting.len(),
            self.next + self.config.max_ahead as usize,
        );
        self.arrived.resize(horizon + 1, false);
        for frame in frames.filter(|&frame| frame <= horizon) {
            if self.too_late(frame) {
                self.reach(frame);
            } else if !std::mem::replace(&mut self.arrived[frame], true) {
                self.waiting.insert(frame);
            }
        }
        self.waiting.len() - before
    }

    fn skip_to(&mut self, next: usize) {
        self.next = next;
        while let Some(&frame) = self.waiting.first().filter(|&&frame| self.too_late(frame)) {
            self.waiting.remove(&frame);
            self.reach(frame);
        }
    }

    fn check(&mut self, due: FrameInputs, truth: &[Truth]) {
        let mut presses = Vec::new();
        while let Some(&frame) = self.waiting.first().filter(|&&frame| frame <= self.next) {
            self.waiting.remove(&frame);
            self.reach(frame);
            presses.extend(&truth[frame].presses);
        }
        let ran = due.inputs().filter(|input| input.state == Pressed);
        assert_eq!(ran.collect::<Vec<_>>(), presses, "frame {}", self.next);

        let heard = self
            .highest
            .filter(|_| self.quiet <= self.config.max_silence);
        let holds = heard.map_or(Holds::default(), |frame| truth[frame].holds);
        for input in due.inputs() {
            self.shown[usize::from(input.action.0)] =
                (matches!(input.state, Pressed | Held), input.value);
        }
        let states: [_; ACTIONS] = std::array::from_fn(|id| due.state(Action(id as u8)));
        let states = states.map(|state| (state.down, state.value));
        assert_eq!((states, self.shown), (holds, holds), "frame {}", self.next);
        (self.next, self.quiet) = (self.next + 1, self.quiet + 1);
    }
}

/// Starts a stall of up to two seconds now and then, and says whether one is under way.
fn stalled(random: &mut Rng, tick: u64, until: &mut u64) -> bool {
    if random.u32(..4000) == 0 {
        *until = tick + random.u64(..120);
    }
    tick < *until
}

/// Returns the share of the presses made that ran.
fn simulate(seed: u64, ticks: u64, faults: Faults, packet_frames: u32, rate: f64) -> f64 {
    let random = &mut Rng::with_seed(seed);
    let start = Frame(0) - (ticks / 2) as u32;
    let mut client = Client::new(start, packet_frames, random.fork());
    let (mut gate, mut model) = (gate_at(start.0), Model::new());
    let (mut up, mut down) = (
        Wire::new(&faults, random.fork()),
        Wire::new(&faults, random.fork()),
    );
    let mut stalls = [0; 2];

    for tick in 0..ticks {
        let now = tick as i64;
        match random.u32(..1000) {
            0 => up.cut(now..now + random.i64(0..70), random.bool()),
            1 => down.cut(now..now + random.i64(0..70), random.bool()),
            _ => {}
        }
        if !stalled(random, tick, &mut stalls[0]) {
            while let Some(ack) = down.receive(now) {
                client.hear(ack);
            }
            if let Some(message) = client.tick(tick, rate) {
                up.send(now, message);
            }
        }
        if !stalled(random, tick, &mut stalls[1]) {
            gate.skip_to(start + tick as u32).unwrap();
            model.skip_to(tick as usize);
            while let Some((bytes, frames)) = up.receive(now) {
                let taken = model.receive(frames);
                allocation::none(|| assert_eq!(gate.receive(&bytes), Ok(taken)));
            }
            allocation::none(|| _ = gate.advance());
            model.check(gate.current(), &client.frames);
            down.send(now, gate.ack());
        }
    }

    let stats = gate.stats();
    let made: usize = client.frames.iter().map(|frame| frame.presses.len()).sum();
    println!("{made} presses made; {stats:?}");
    assert!(stats.presses + stats.expired_presses <= made as u64);
    assert!(stats.late_presses > 0 && stats.expired_presses > 0 && stats.silences > 0);
    assert_eq!(abuse(&gate), 0);
    stats.presses as f64 / made as f64
}

/// The times are in ticks.
fn faults(loss: f64, delay: i64, jitter: i64) -> Faults {
    Faults {
        loss,
        delay,
        jitter,
        duplication: 0.1,
        ..Faults::default()
    }
}

#[test]
fn a_million_frames_with_half_of_all_packets_lost() {
    assert!(simulate(1, 1_000_000, faults(0.5, 4, 4), 32, 1.002) > 0.9);
}

#[test]
fn a_million_frames_with_heavy_reordering_and_a_slow_clock() {
    assert!(simulate(2, 1_000_000, faults(0.1, 2, 20), 8, 0.99) > 0.9);
}

#[test]
fn a_million_frames_with_nothing_sent_twice() {
    assert!(simulate(3, 1_000_000, faults(0.3, 1, 6), 1, 1.0) > 0.6);
}

#[test]
fn short_runs_on_every_kind_of_link() {
    for seed in 0..10 {
        let random = &mut Rng::with_seed(seed);
        let faults = faults(random.f64() / 2.0, random.i64(0..10), random.i64(0..15));
        simulate(
            seed,
            8000,
            faults,
            random.u32(1..12),
            0.99 + random.f64() / 50.0,
        );
    }
}
