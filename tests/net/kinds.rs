//! Buttons, absolute actions and deltas, on a gate and a history.

use crate::support::*;
use forgive::ActionKind::{Absolute, Delta};

const MOUSE: Action = Action(3);

fn mouse(frame: u32, x: i32) -> Input {
    held(frame, MOUSE).with_value([x, 0, 0, 0])
}

fn mouse_gate(first_frame: u32) -> Gate {
    let mut gate = gate_at(first_frame);
    gate.set_kind(MOUSE, Delta).unwrap();
    gate
}

/// The mouse's sum over the next `frames`, on which the states and the events must agree.
fn travel(gate: &mut Gate, frames: u32) -> i32 {
    let step = |_| {
        let due = gate.advance();
        let moves = due.inputs().filter(|input| input.action == MOUSE);
        let sum: i32 = moves.map(|input| input.value[0]).sum();
        assert_eq!(due.state(MOUSE).value[0], sum);
        sum
    };
    (0..frames).map(step).sum()
}

#[test]
fn an_absolute_action_keeps_its_values_through_silence() {
    let aim = held(0, STICK).with_value([20000, 3000, 0, 0]);
    let mut gate = gate_at(0);
    gate.set_kind(STICK, Absolute).unwrap();
    send(&mut gate, &[aim, press(0, JUMP)], 0, 0);
    assert_eq!(
        run_through(&mut gate, 99)[2..],
        [(31, made_up(release(31, JUMP)))]
    );
    assert_eq!(gate.current().state(STICK).value, aim.value);
}

#[test]
fn a_delta_counts_once_through_missing_frames_gaps_and_silence() {
    let (mut gate, inputs) = (mouse_gate(0), [mouse(0, 7)]);
    send(&mut gate, &inputs, 0, 0);
    assert_eq!(travel(&mut gate, 5), 7);
    send(&mut gate, &inputs, 7, 7);
    assert_eq!(travel(&mut gate, 60), 0);
    send(&mut gate, &inputs, 70, 70);
    assert_eq!(travel(&mut gate, 10), 0);
}

#[test]
fn a_late_or_overtaken_delta_still_adds_up() {
    let inputs = [mouse(0, 1), mouse(1, 10), mouse(1, 100), mouse(2, 1000)];
    let mut gate = mouse_gate(0);
    send(&mut gate, &inputs, 2, 2);
    assert_eq!(travel(&mut gate, 4), 1000);
    send(&mut gate, &inputs, 0, 2);
    assert_eq!(travel(&mut gate, 4), 111);
}

#[test]
fn a_history_sums_a_delta_in_every_replay_and_keeps_the_kind_when_cleared() {
    let mut history = history(&[]);
    history.set_kind(MOUSE, Delta);
    history.clear();
    history
        .add_inputs([mouse(1, 3), mouse(1, 4), mouse(3, -2)])
        .unwrap();
    let sums = [0, 1, 2, 3, 4, 1].map(|frame| history.replay(Frame(frame)).state(MOUSE).value[0]);
    assert_eq!(sums, [0, 7, 0, -2, 0, 7]);
}

#[test]
fn a_fast_mouse_does_not_crowd_out_a_click() {
    let moves = |range: std::ops::Range<i32>| range.flat_map(|x| [mouse(0, x), stick(0, x)]);
    let inputs = moves(1..9).chain([press(0, FIRE)]).chain(moves(9..101));
    let mut gate = mouse_gate(0);
    send(
        &mut gate,
        &Vec::from_iter(inputs.chain([release(0, FIRE)])),
        0,
        0,
    );
    let merged = [
        mouse(0, 5050),
        stick(0, 100),
        press(0, FIRE),
        release(0, FIRE),
    ];
    assert!(gate.advance().inputs().eq(merged));
    assert_eq!(abuse(&gate), 0);
}

#[test]
fn updates_are_merged_only_past_max_inputs_and_never_across_a_press() {
    let sticks = Vec::from_iter((1..=16).map(|x| stick(0, x)));
    let mut gate = gate_at(0);
    send(&mut gate, &sticks, 0, 0);
    assert!(gate.advance().inputs().eq(sticks.clone()));

    let aimed = press(0, STICK).with_value([77, 0, 0, 0]);
    let mut gate = gate_at(0);
    send(
        &mut gate,
        &[&sticks[..8], &[aimed], &sticks[8..]].concat(),
        0,
        0,
    );
    assert!(
        gate.advance()
            .inputs()
            .eq([stick(0, 8), aimed, stick(0, 16)])
    );
}

#[test]
fn merged_deltas_stay_within_their_range() {
    let mut gate = mouse_gate(0);
    gate.set_range(MOUSE, 0, -50..=50).unwrap();
    send(&mut gate, &[mouse(0, 50); 500], 0, 0);
    assert_eq!((travel(&mut gate, 1), gate.stats().clamped_inputs), (50, 1));
}

#[test]
fn release_all_rests_all_but_absolute_actions_or_adds_nothing() {
    let inputs = [
        press(1, JUMP),
        stick(1, 9),
        mouse(1, 5),
        press(1, FIRE),
        release(2, FIRE),
    ];
    let mut history = history_with(|config| config.capacity = 6, &inputs);
    history.set_kind(MOUSE, Absolute);
    assert_eq!(
        (history.release_all(Frame(2)), history.len()),
        (Err(Error::Full), 5)
    );
    history.clear_until(Frame(2));
    history.release_all(Frame(2)).unwrap();
    let released = [release(2, FIRE), release(2, JUMP), release(2, STICK)];
    assert!(history.inputs().eq(released));
}

#[test]
fn a_kind_needs_an_action_that_the_gate_allows() {
    refused(
        gate_with(0, |config| config.actions = 32).set_kind(Action(32), Delta),
        Error::Argument,
        "action",
    );
}

#[test]
fn a_packet_carries_the_kinds_unless_the_gate_insists_and_a_reset_forgets_them() {
    let mut history = history(&[mouse(0, 7), stick(0, 9)]);
    history.set_kind(MOUSE, Delta);
    history.set_kind(STICK, Absolute);
    let mut gate = gate_at(0);
    gate.receive(&encode(&mut history, 0, 0)).unwrap();
    assert_eq!(
        (travel(&mut gate, 99), gate.current().state(STICK).value[0]),
        (7, 9)
    );

    gate.reset(Frame(0));
    gate.set_kind(STICK, forgive::ActionKind::Button).unwrap();
    gate.receive(&encode(&mut history, 0, 0)).unwrap();
    assert_eq!(
        (travel(&mut gate, 99), gate.current().state(STICK).value[0]),
        (7, 0)
    );
}

#[test]
fn calling_a_stick_a_delta_does_not_get_it_past_its_range() {
    let mut history = history(&[mouse(0, 100); 9]);
    history.set_kind(MOUSE, Delta);
    let mut gate = gate_at(0);
    gate.set_range(MOUSE, 0, -127..=127).unwrap();
    gate.receive(&encode(&mut history, 0, 0)).unwrap();
    assert_eq!(
        (travel(&mut gate, 1), gate.stats().clamped_inputs),
        (127, 8)
    );
}
