//! An honest client on a bad link.

use crate::support::*;

#[test]
fn a_missing_frame_keeps_buttons_held_and_repeats_no_press() {
    let mut gate = gate_at(10);
    send(&mut gate, &[press(10, JUMP)], 10, 10);
    assert!(!gate.advance().is_lost());
    for _ in 11..=13 {
        let due = gate.advance();
        assert!(due.is_lost() && due.state(JUMP).down && due.inputs().len() == 0);
    }
    assert_eq!((gate.stats().presses, gate.stats().missing_frames), (1, 3));
}

#[test]
fn the_next_packet_mends_a_lost_release() {
    let inputs = [press(10, JUMP), release(15, JUMP)];
    let mut gate = gate_at(10);
    send(&mut gate, &inputs, 10, 14);
    send(&mut gate, &inputs, 16, 16);
    let ran = [(10, inputs[0]), (16, made_up(release(16, JUMP)))];
    assert_eq!(run_through(&mut gate, 17), ran);
}

#[test]
fn a_held_key_does_not_look_like_silence() {
    let (mut client, mut gate) = (history(&[press(10, JUMP)]), gate_at(10));
    for frame in 10..=600 {
        gate.receive(&encode(&mut client, frame, frame)).unwrap();
        client.clear_until(Frame(frame + 1));
        assert!(gate.advance().state(JUMP).down);
    }
    assert_eq!((gate.stats().presses, gate.stats().silences), (1, 0));
}

#[test]
fn long_silence_releases_everything_until_the_client_is_heard_again() {
    let inputs = [press(10, JUMP), stick(10, 9)];
    let mut gate = gate_at(10);
    send(&mut gate, &inputs, 10, 10);
    let released = [
        (41, made_up(release(41, JUMP))),
        (41, made_up(release(41, STICK))),
    ];
    assert_eq!(run_through(&mut gate, 99)[2..], released);
    send(&mut gate, &inputs, 100, 100);
    let restored = [
        (100, made_up(held(100, JUMP))),
        (100, made_up(stick(100, 9))),
    ];
    assert_eq!(run_through(&mut gate, 100), restored);
    assert_eq!(gate.stats().silences, 1);
}

#[test]
fn the_frame_right_after_a_silence_restores_what_was_held() {
    let mut gate = gate_with(10, |config| config.max_silence = 1);
    let inputs = [press(10, JUMP)];
    send(&mut gate, &inputs, 10, 10);
    run_through(&mut gate, 13);
    send(&mut gate, &inputs, 20, 20);
    send(&mut gate, &inputs, 11, 11);
    assert_eq!(run_through(&mut gate, 14), [(14, made_up(held(11, JUMP)))]);
}

#[test]
fn a_press_runs_once_however_often_it_arrives() {
    let mut gate = gate_at(10);
    assert_eq!(send(&mut gate, &presses([11]), 10, 11), 2);
    assert_eq!(send(&mut gate, &presses([11]), 10, 12), 1);
    assert_eq!(presses_in(&run_through(&mut gate, 12)), [(11, 11)]);
    assert_eq!(send(&mut gate, &presses([11]), 10, 12), 0);
    assert_eq!(run_through(&mut gate, 30), []);
    assert_eq!(send(&mut gate, &presses([11]), 10, 12), 0);
    let stats = gate.stats();
    assert_eq!((stats.packets, stats.repeated_frames), (4, 8));
    assert_eq!((stats.late_presses, stats.expired_presses), (0, 0));
}

#[test]
fn a_press_within_max_late_runs_on_the_next_frame_marked_with_its_own() {
    let mut gate = gate_at(10);
    run_through(&mut gate, 19);
    for _copy in 0..2 {
        send(&mut gate, &presses([11, 12]), 10, 12);
    }
    assert_eq!(presses_in(&run_through(&mut gate, 21)), [(20, 12)]);
    let stats = gate.stats();
    assert_eq!((stats.late_presses, stats.expired_presses), (1, 1));
}

#[test]
fn a_press_overtaken_by_its_release_comes_as_a_tap() {
    let inputs = [press(10, JUMP), release(12, JUMP)];
    let mut gate = gate_at(10);
    send(&mut gate, &inputs, 12, 12);
    run_through(&mut gate, 12);
    send(&mut gate, &inputs, 10, 11);
    let tap = [(13, inputs[0]), (13, made_up(release(13, JUMP)))];
    assert_eq!(run_through(&mut gate, 14), tap);
}

#[test]
fn an_overtaken_frame_does_not_bring_back_old_values() {
    let inputs = [
        stick(10, 1),
        release(10, JUMP),
        stick(11, 2),
        held(11, JUMP),
    ];
    let mut gate = gate_at(10);
    send(&mut gate, &inputs, 11, 11);
    run_through(&mut gate, 11);
    send(&mut gate, &inputs, 10, 10);
    assert_eq!(run_through(&mut gate, 13), []);
}

#[test]
fn a_packet_too_late_for_its_presses_still_says_what_is_held() {
    let inputs = [press(20, JUMP), release(30, JUMP)];
    let mut gate = gate_at(10);
    run_through(&mut gate, 49);
    send(&mut gate, &inputs, 20, 22);
    assert_eq!(run_through(&mut gate, 50), [(50, made_up(held(50, JUMP)))]);
    send(&mut gate, &inputs, 30, 30);
    send(&mut gate, &inputs, 23, 25);
    assert_eq!(
        run_through(&mut gate, 51),
        [(51, made_up(release(51, JUMP)))]
    );
}

#[test]
fn a_very_old_press_is_counted_as_expired_once() {
    let mut gate = gate_at(1000);
    for _copy in 0..2 {
        send(&mut gate, &presses([10, 11]), 10, 11);
    }
    assert_eq!(gate.stats().expired_presses, 2);
}

#[test]
fn a_press_in_an_overtaken_gap_is_counted_as_expired_once() {
    let (mut gate, inputs) = (gate_at(10), presses([10, 11, 12]));
    send(&mut gate, &inputs, 10, 10);
    send(&mut gate, &inputs, 12, 12);
    run_through(&mut gate, 12);
    gate.skip_to(Frame(50)).unwrap();
    for _copy in 0..2 {
        send(&mut gate, &inputs, 10, 12);
        assert_eq!(gate.stats().expired_presses, 1);
    }
}

#[test]
fn frames_that_follow_each_other_leave_room_to_bridge_a_gap() {
    let inputs = [held(9, JUMP), held(9, FIRE), stick(9, 1), release(20, FIRE)];
    let mut gate = gate_with(10, |config| config.actions = 3);
    send(&mut gate, &inputs, 10, 19);
    send(&mut gate, &inputs, 21, 21);
    let ran = run_through(&mut gate, 21);
    assert_eq!(ran.last(), Some(&(21, made_up(release(21, FIRE)))));
}

#[test]
fn a_client_that_clears_its_history_leaves_no_key_stuck() {
    let mut gate = gate_at(10);
    send(&mut gate, &[press(10, JUMP)], 10, 10);
    run_through(&mut gate, 10);
    send(&mut gate, &[], 11, 11);
    assert_eq!(
        run_through(&mut gate, 11),
        [(11, made_up(release(11, JUMP)))]
    );
}

#[test]
fn a_release_in_a_gap_is_mended_however_many_gaps_wait() {
    let inputs = [press(0, JUMP), press(0, FIRE), release(5, JUMP)];
    let mut gate = gate_with(0, |config| config.actions = 2);
    for frame in [0, 2, 4, 6] {
        send(&mut gate, &inputs, frame, frame);
    }
    assert_eq!(
        run_through(&mut gate, 20)[2..],
        [(6, made_up(release(6, JUMP)))]
    );
}

#[test]
fn every_frame_that_arrives_in_time_has_its_own_levels_in_any_order() {
    for seed in 0..300 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let actions = [2, 32][seed as usize % 2];
        let all = (0..actions).map(|id| held(0, Action(id as u8)).with_value([1; 4]));
        let mut inputs = Vec::from_iter(all);
        inputs.extend((1..=60).map(|frame| {
            let input = random_input(random, Frame(frame), actions);
            input.with_value([frame as i32; 4])
        }));
        let mut gate = gate_with(1, |config| config.actions = actions);
        let (mut arrived, mut newest) = ([false; 80], 0);
        for next in 1..40 {
            for _ in 0..random.u8(..=30) * u8::from(next % 9 == 1) {
                let frame = (next + random.u32(..=20)).max(9) - 8;
                arrived[frame as usize] = true;
                send(&mut gate, &inputs, frame, frame);
            }
            newest = (newest..=next)
                .rfind(|&frame| arrived[frame as usize])
                .unwrap_or(0);
            let due = gate.advance();
            let known = inputs
                .iter()
                .filter(|input| newest > 0 && input.frame.0 <= newest);
            let pad = Pad::after(known.copied());
            for action in (0..actions as u8).map(Action) {
                let state = due.state(action);
                assert_eq!((state.down, state.value), pad.get(action), "seed {seed}");
            }
        }
    }
}

#[test]
fn an_old_press_is_counted_as_expired_for_1024_frames_and_never_twice() {
    for (waited, expired) in [(137, 1), (1032, 1), (1033, 0)] {
        let mut gate = gate_at(0);
        run_through(&mut gate, waited - 1);
        for frame in [1, 0, 0] {
            send(&mut gate, &presses([0]), frame, frame);
        }
        assert_eq!(gate.stats().expired_presses, expired);
    }
}

#[test]
fn frames_that_are_skipped_or_never_sent_are_counted() {
    let mut client = history_with(|_| {}, &presses([2]));
    let mut gate = gate_at(0);
    gate.skip_to(Frame(10)).unwrap();
    run_through(&mut gate, 39);
    gate.receive(&encode(&mut client, 0, 42)).unwrap();
    run_through(&mut gate, 42);
    let stats = gate.stats();
    assert_eq!((stats.skipped_frames, stats.expired_frames), (10, 32));
    gate.skip_to(Frame(5043)).unwrap();
    assert_eq!(gate.stats().expired_frames, 32 + 5000 - 8);
}

#[test]
fn received_waits_for_a_gap_until_it_is_past_use() {
    let mut gate = gate_at(10);
    assert_eq!(
        (gate.ack().received, gate.ack().simulated),
        (Frame(9), Frame(9))
    );
    send(&mut gate, &[], 10, 11);
    send(&mut gate, &[], 13, 22);
    run_through(&mut gate, 19);
    assert_eq!(gate.ack().received, Frame(11));
    run_through(&mut gate, 20);
    assert_eq!(gate.ack().received, Frame(22));
}

#[test]
fn retuning_keeps_what_has_arrived_and_reopens_nothing() {
    let inputs = presses([10, 25, 32, 32]);
    let mut gate = gate_at(10);
    send(&mut gate, &inputs, 10, 10);
    run_through(&mut gate, 19);
    send(&mut gate, &inputs, 20, 32);
    let mut config = gate.config();
    (config.max_late, config.max_ahead, config.max_inputs) = (100, 2, 1);
    gate.configure(config).unwrap();
    assert_eq!(gate.config(), config);
    assert_eq!(send(&mut gate, &inputs, 10, 10), 0);
    let ran = presses_in(&run_through(&mut gate, 40));
    assert_eq!(ran, [(25, 25), (32, 32), (32, 32)]);
}

#[test]
fn a_reset_gate_is_as_new_but_keeps_its_rules() {
    let mut gate = gate_at(10);
    gate.set_allowed(FIRE, false).unwrap();
    send(&mut gate, &presses([10, 12]), 10, 12);
    gate.advance();
    gate.reset(Frame(11));
    let new = gate_at(11);
    assert_eq!((gate.stats(), gate.ack()), (new.stats(), new.ack()));
    let current = gate.current();
    assert_eq!((current.frame(), current.inputs().len()), (Frame(10), 0));
    assert!(current.is_lost() && !current.state(JUMP).down);
    send(&mut gate, &[press(11, JUMP), press(11, FIRE)], 11, 12);
    assert_eq!(run_through(&mut gate, 13), [(11, press(11, JUMP))]);
}
