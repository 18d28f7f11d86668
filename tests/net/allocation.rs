//! Memory is taken at creation, and no input can ask for more.

use crate::support::*;
use crate::{packets, recordings};
use allocation_counter::measure;
use forgive::Predictions;

#[track_caller]
pub fn none(work: impl FnOnce()) {
    assert_eq!(measure(work).count_total, 0, "something was allocated");
}

#[test]
fn memory_is_constant_if_no_acknowledgement_ever_comes() {
    let [mut evicting, mut refusing] = [
        evicting(64, &[]),
        history_with(|config| config.capacity = 1024, &[]),
    ];
    none(|| {
        for frame in 0..1_000_000 {
            let input = press(frame, Action(frame as u8));
            evicting.add(input).unwrap();
            assert_eq!(refusing.add(input).is_ok(), frame < 1024);
        }
    });
    assert_eq!((evicting.len(), refusing.len()), (64, 1024));
}

#[test]
fn no_per_tick_call_allocates() {
    let random = &mut fastrand::Rng::with_seed(1);
    let mut client = history_with(
        |config| (config.capacity, config.packet_size) = (4000, 4096),
        &[],
    );
    let mut gate = gate_at(0);
    send(&mut gate, &[press(0, Action(255))], 0, 0);
    gate.reset(Frame(0));
    let mut predictions = Predictions::new(Default::default()).unwrap();
    let mut bytes = vec![0; 1 << 17];
    none(|| {
        for frame in Frame(0).through(Frame(1200)) {
            let inputs = [frame + 1, frame, frame].map(|at| random_input(random, at, 256));
            client.add_inputs(inputs).unwrap();
            client.replay(frame - 5).state(JUMP);
            let size = client.encode(frame - 2, frame, &mut bytes).unwrap();
            gate.receive(&bytes[..size]).unwrap();
            gate.set_allowed(Action(255), true).unwrap();
            gate.advance().state(JUMP);
            predictions.record(frame, &bytes[..9]).unwrap();
            predictions.reconcile(gate.ack().simulated - 3, &[]);
        }
        client.clear_until(Frame(600));
        gate.skip_to(Frame(2000)).unwrap();
        let size = client.save(&mut bytes).unwrap();
        client.load(&bytes[..size]).unwrap();
        client.clear();
        gate.reset(Frame(0));
        predictions.reset();
    });
}

#[test]
fn a_gate_with_every_frame_full_does_not_allocate() {
    let all = |frame, state| (0..32).map(move |id| Input::new(Frame(frame), Action(id), state));
    let before = all(0, Held).map(|input| input.with_value([1; 4]));
    let full = (100..=120).flat_map(|frame| all(frame, Pressed).take(20));
    let inputs: Vec<_> = before.chain(full).collect();
    let mut client = history_with(|config| config.packet_size = 9999, &inputs);
    let (bytes, mut gate) = (encode(&mut client, 100, 120), gate_at(100));
    gate.skip_to(Frame(108)).unwrap();
    none(|| {
        assert_eq!(gate.receive(&bytes), Ok(21));
        assert_eq!(gate.advance().inputs().len(), 9 * 16 + 16);
    });
}

#[test]
fn a_far_future_frame_is_refused_without_allocating() {
    let (bytes, mut gate) = (packet(&presses([30100]), 30100, 30100), gate_at(100));
    none(|| assert_eq!(gate.receive(&bytes), Ok(0)));
    assert_eq!(gate.stats().early_frames, 1);
    assert_eq!(run_through(&mut gate, 30100), []);
}

#[test]
fn a_count_from_the_wire_sizes_no_allocation() {
    let (mut gate, mut history) = (gate_at(100), history(&[]));
    for (bytes, _) in packets::malformed().iter().chain(&recordings::malformed()) {
        none(|| assert!(gate.receive(bytes).is_err() && history.load(bytes).is_err()));
    }
}

#[test]
fn a_default_gate_takes_at_most_23_kib_or_52_with_high_actions() {
    for (action, most) in [(32, 23), (255, 52)] {
        let bytes = packet(&[press(0, Action(action))], 0, 0);
        let heap =
            measure(|| _ = std::mem::ManuallyDrop::new(gate_at(0)).receive(&bytes)).bytes_current;
        assert!(heap as usize + size_of::<Gate>() <= most * 1024, "{heap}");
    }
}

#[test]
fn a_history_takes_at_most_31_kib_beside_its_inputs() {
    let heap = measure(|| drop(history(&[]))).bytes_max as usize;
    assert!(
        heap + size_of::<History>() <= 28 * 1024 + 31 * 1024,
        "{heap}"
    );
}
