//! The size of a packet, and the time to make one and to read it.

use crate::trace::{self, Axes, COVERED, Trace};
use crate::{nanoseconds_each, race};
use forgive::{Frame, Gate, GateConfig, History, HistoryConfig};
use fortress_rollback as peer;
use peer::__internal::{InputQueue, PlayerInput, decode, encode};
use std::collections::VecDeque;
use std::hint::black_box;

fn gate(first: u32, max_ahead: u32) -> Gate {
    let mut config = GateConfig::new(60);
    (config.first_frame, config.max_ahead, config.actions) = (Frame(first), max_ahead, 64);
    Gate::new(config).unwrap()
}

/// A gate is the only reader of packets. This one has every frame already, so that it decodes and
/// compares each input, and stores none.
fn our_codec(trace: &Trace) -> f64 {
    let (mut history, mut bytes, mut total) = (trace.history(), [0; 256], 0.0);
    for first in (0..trace.frames()).step_by(1000) {
        let (frames, mut gate) = (
            first..trace.frames().min(first + 1000),
            gate(first.saturating_sub(COVERED), 1024),
        );
        let mut send =
            |last| gate.receive(black_box(trace::encode(&mut history, last, &mut bytes)));
        frames.clone().for_each(|last| assert!(send(last).is_ok()));
        let time = nanoseconds_each(frames.clone(), |last| assert_eq!(send(last), Ok(0)));
        total += time * frames.len() as f64;
    }
    total / f64::from(trace.frames())
}

/// This also checks, stores and hands out every frame.
fn our_codec_and_gate(trace: &Trace) -> f64 {
    let (mut history, mut gate, mut bytes) = (trace.history(), gate(0, 12), [0; 256]);
    let time = nanoseconds_each(COVERED..trace.frames(), |last| {
        let packet = trace::encode(&mut history, last, &mut bytes);
        gate.receive(black_box(packet)).unwrap();
        black_box(gate.advance());
    });
    assert_eq!(gate.stats().missing_frames, 1, "only frame 0 is never sent");
    time
}

fn our_path(trace: &Trace) -> f64 {
    let mut history = History::new(HistoryConfig::default()).unwrap();
    let (mut gate, mut bytes) = (gate(0, 12), [0; 256]);
    let time = nanoseconds_each((0..trace.frames()).zip(&trace.inputs), |(last, inputs)| {
        inputs.iter().for_each(|&input| history.add(input).unwrap());
        let packet = trace::encode(&mut history, last, &mut bytes);
        gate.receive(black_box(packet)).unwrap();
        black_box(gate.advance());
        history.clear_until(Frame(last.saturating_sub(COVERED - 1)));
    });
    assert_eq!(gate.stats().missing_frames, 0);
    time
}

/// The first state is the reference, which the receiver is taken to have.
fn compress(states: &[Vec<u8>]) -> Vec<u8> {
    encode(&states[0], states[1..].iter())
}

fn their_codec(trace: &Trace) -> f64 {
    nanoseconds_each(trace.states.windows(COVERED as usize + 1), |states| {
        black_box(decode(&states[0], black_box(&compress(states))).unwrap());
    })
}

struct Game;

impl peer::Config for Game {
    type Input = [u8; 16];
    type State = ();
    type Address = ();
}

/// The peer's own parts, joined as its protocol joins them: a queue at each end, and the states
/// that are not yet acknowledged. It has no header to write or check.
fn their_path(trace: &Trace) -> f64 {
    let mut queues = [0, 1].map(|player| InputQueue::<Game>::new(player).unwrap());
    let mut run = |end: usize, frame: i32, state: &[u8]| {
        let mut input = [0; 16];
        input[..state.len()].copy_from_slice(state);
        queues[end].add_input(PlayerInput::new(peer::Frame::new(frame), input));
        black_box(
            queues[end]
                .confirmed_input(peer::Frame::new(frame))
                .unwrap(),
        );
        queues[end].discard_confirmed_frames(peer::Frame::new(frame));
    };
    let (mut reference, mut pending) = (vec![0; trace.states[0].len()], VecDeque::new());
    nanoseconds_each(
        (0..trace.frames() as i32).zip(&trace.states),
        |(frame, state)| {
            run(0, frame, state);
            pending.push_back(state.clone());
            if pending.len() > COVERED as usize {
                reference = pending.pop_front().unwrap();
            }
            let received = decode(&reference, black_box(&encode(&reference, pending.iter())));
            run(1, frame, received.unwrap().last().unwrap());
        },
    )
}

fn mean_size(packets: impl ExactSizeIterator<Item = Vec<u8>>) -> f64 {
    let count = packets.len() as f64;
    packets.map(|packet| packet.len()).sum::<usize>() as f64 / count
}

pub fn report(real: &[Trace]) {
    println!("\n## Packets of {COVERED} frames\n");
    println!("| Trace | Bytes | Peer's | Codecs alone | With our gate | Whole paths |");
    println!("|---|---|---|---|---|---|");
    let scripted = [Axes::None, Axes::Stick, Axes::Apart].map(|axes| Trace::scripted(20_000, axes));
    for trace in scripted.iter().chain(real) {
        let size = mean_size(trace.packets().into_iter());
        let peer_size = mean_size(trace.states.windows(COVERED as usize + 1).map(compress));
        let [codec, with_gate, path, peer_codec, peer_path] = race([
            &mut || our_codec(trace),
            &mut || our_codec_and_gate(trace),
            &mut || our_path(trace),
            &mut || their_codec(trace),
            &mut || their_path(trace),
        ]);
        let cell = |ours: f64, peer: f64| format!("{:.2} ({ours:.0}, {peer:.0})", peer / ours);
        println!(
            "| {} | {size:.1} | {peer_size:.1} | {} | {} | {} |",
            trace.name,
            cell(codec, peer_codec),
            cell(with_gate, peer_codec),
            cell(path, peer_path)
        );
    }
}
