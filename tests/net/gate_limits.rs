//! Clients that misbehave, and the gate's settings.

use crate::support::*;
use fastrand::Rng;
use std::collections::HashMap;

#[test]
fn a_client_that_runs_fast_gets_one_frame_per_server_frame() {
    let mut client = history(&presses(0..1000));
    let mut gate = gate_at(0);
    for frame in 0..300 {
        gate.receive(&encode(&mut client, frame, 3 * frame))
            .unwrap();
        assert_eq!(presses_in(&run_through(&mut gate, frame)), [(frame, frame)]);
    }
    assert!(gate.ack().adjustment < -500);
}

#[test]
fn frames_past_max_ahead_are_refused_and_not_acknowledged() {
    let mut gate = gate_at(100);
    assert_eq!(send(&mut gate, &presses([112, 113]), 100, 115), 13);
    assert_eq!((gate.stats().early_frames, gate.ack().received.0), (3, 112));
    assert_eq!(presses_in(&run_through(&mut gate, 120)), [(112, 112)]);
}

#[test]
fn withheld_inputs_cannot_come_as_a_burst() {
    let mut gate = gate_at(100);
    run_through(&mut gate, 159);
    send(&mut gate, &presses(100..160), 100, 159);
    let ran = presses_in(&run_through(&mut gate, 170));
    assert_eq!(ran, Vec::from_iter((152..160).map(|frame| (160, frame))));
    assert_eq!(gate.stats().expired_presses, 52);
}

#[test]
fn of_several_versions_of_a_frame_only_the_first_runs() {
    let first = press(50, JUMP);
    let mut gate = gate_at(50);
    for version in [
        &[first][..],
        &[press(50, FIRE)],
        &[held(50, JUMP)],
        &[first.with_value([0, 0, 0, 1])],
        &[first, first],
    ] {
        send(&mut gate, version, 50, 50);
    }
    assert_eq!(run_through(&mut gate, 52), [(50, first)]);
    send(&mut gate, &[], 50, 50);
    assert_eq!(run_through(&mut gate, 54), []);
    let stats = gate.stats();
    assert_eq!((stats.conflicting_frames, stats.repeated_frames), (5, 0));
}

#[test]
fn a_forbidden_action_neither_runs_nor_is_held() {
    let mut gate = gate_with(10, |config| config.actions = 32);
    gate.set_allowed(FIRE, false).unwrap();
    let actions = [FIRE, Action(31), Action(32)];
    let inputs = [5, 10].map(|frame| actions.map(|action| press(frame, action)));
    send(&mut gate, inputs.as_flattened(), 0, 10);
    assert_eq!(
        run_through(&mut gate, 11),
        [made_up(held(10, Action(31))), press(10, Action(31))].map(|input| (10, input))
    );
    let stats = gate.stats();
    assert_eq!((stats.forbidden_inputs, stats.expired_presses), (2, 1));
}

#[test]
fn forbidding_a_held_action_releases_it_and_allowing_it_brings_no_press() {
    let mut gate = gate_at(10);
    let expected = [
        press(10, FIRE),
        made_up(release(11, FIRE)),
        made_up(held(12, FIRE)),
    ];
    for (frame, input) in (10..).zip(expected) {
        gate.set_allowed(FIRE, frame != 11).unwrap();
        send(&mut gate, &expected[..1], 10, frame);
        assert_eq!(run_through(&mut gate, frame), [(frame, input)]);
    }
}

#[test]
fn values_are_clamped_in_inputs_and_in_what_a_packet_starts_with() {
    let mut gate = gate_at(10);
    gate.set_range(STICK, 0, -127..=127).unwrap();
    gate.set_range(FIRE, 3, 1..=1).unwrap();
    let inputs = [stick(9, -999), stick(11, 999), stick(12, 127)];
    let inputs = [&inputs[..], &[press(13, FIRE), release(14, FIRE)]].concat();
    send(&mut gate, &inputs, 10, 14);
    let ran = run_through(&mut gate, 14).into_iter().map(|ran| ran.1);
    let fire = press(13, FIRE).with_value([0, 0, 0, 1]);
    let sticks = [made_up(stick(10, -127)), stick(11, 127), stick(12, 127)];
    assert!(ran.eq(sticks.into_iter().chain([fire, release(14, FIRE)])));
    assert_eq!(gate.stats().clamped_inputs, 2);
}

#[test]
fn inputs_past_the_limit_are_refused_and_leave_no_key_stuck() {
    let mut gate = gate_with(10, |config| config.max_inputs = 2);
    let inputs = [
        held(9, FIRE),
        press(10, JUMP),
        press(10, JUMP),
        release(10, JUMP),
    ];
    send(&mut gate, &inputs, 10, 11);
    let ran = run_through(&mut gate, 11);
    assert_eq!(presses_in(&ran), [(10, 10); 2]);
    assert_eq!(ran.last(), Some(&(11, made_up(release(11, JUMP)))));
    assert_eq!(gate.stats().excess_inputs, 1);
}

/// Every packet comes from a history made up on the spot.
#[test]
fn no_client_gets_past_the_limits_or_makes_the_gate_allocate() {
    for seed in 0..40 {
        let random = &mut Rng::with_seed(seed);
        let mut gate = gate_with(u32::MAX - 100, |config| {
            (config.actions, config.max_inputs) = (random.u32(3..6), random.u32(1..4));
            (config.max_late, config.max_ahead) = (random.u32(..6), random.u32(2..8));
        });
        gate.set_allowed(FIRE, false).unwrap();
        gate.set_range(STICK, 1, -9..=9).unwrap();
        let (config, mut pad, mut ran) = (gate.config(), Pad::default(), HashMap::new());
        for _ in 0..300 {
            let from = gate.ack().simulated + random.u32(..24) - 16;
            let inputs = Vec::from_iter((0..random.u8(..60)).map(|_| {
                let frame = from + random.u32(..12) - 2;
                random_input(random, frame, 7)
            }));
            let bytes = packet(&inputs, from.0, (from + random.u32(..10)).0);
            let advance = random.bool();
            crate::allocation::none(|| {
                gate.receive(&bytes).unwrap();
                if advance {
                    gate.advance();
                }
            });
            let due = gate.current();
            for input in due.inputs().filter(|_| advance) {
                assert!(u32::from(input.action.0) < config.actions && input.action != FIRE);
                assert!(input.action != STICK || input.value[1].abs() <= 9);
                assert!((0..=config.max_late as i32).contains(&due.frame().since(input.frame)));
                if input.state == Pressed {
                    let (on, count) = ran.entry(input.frame).or_insert((due.frame(), 0));
                    *count += 1;
                    assert!(*on == due.frame() && *count <= config.max_inputs);
                }
                pad.apply(input);
            }
            for action in (0..7).map(Action) {
                let state = due.state(action);
                assert_eq!((state.down, state.value), pad.get(action), "seed {seed}");
            }
        }
        assert!(gate.stats().presses > 0 && gate.stats().conflicting_frames > 0);
    }
}

#[test]
fn settings_past_a_limit_are_refused_by_name() {
    let new = |tune: &dyn Fn(&mut GateConfig)| {
        let mut config = GateConfig::new(60);
        tune(&mut config);
        Gate::new(config)
    };
    type Tune = fn(&mut GateConfig, u32);
    let fields: [(&str, Tune, u32); 4] = [
        ("actions", |c, n| c.actions = n, 256),
        ("max_late", |c, n| c.max_late = n, 1024),
        ("max_ahead", |c, n| c.max_ahead = n, 1024),
        ("max_inputs", |c, n| c.max_inputs = n, 1024),
    ];
    for (name, tune, most) in fields {
        assert!(new(&|config| tune(config, most)).is_ok());
        refused(new(&|config| tune(config, most + 1)), Error::Limit, name);
    }
    refused(new(&|c| c.actions = 0), Error::Argument, "actions");
    refused(new(&|c| c.max_inputs = 0), Error::Argument, "max_inputs");
    refused(new(&|c| c.target_lead = 13), Error::Argument, "target_lead");
}

#[test]
fn a_rule_for_something_that_cannot_arrive_is_refused() {
    let mut gate = gate_with(0, |config| config.actions = 32);
    let (lowest, highest) = (1, 0);
    refused(
        gate.set_allowed(Action(32), true),
        Error::Argument,
        "action",
    );
    refused(
        gate.set_range(Action(32), 0, 0..=1),
        Error::Argument,
        "action",
    );
    refused(gate.set_range(JUMP, 4, 0..=1), Error::Argument, "index");
    refused(
        gate.set_range(JUMP, 0, lowest..=highest),
        Error::Argument,
        "lowest",
    );
}

#[test]
fn a_packet_above_max_packet_size_is_refused_unread() {
    let bytes = packet(&presses(0..30), 0, 30);
    let gate_for = |size: usize| gate_with(0, |config| config.max_packet_size = size as u32);
    let mut gate = gate_for(bytes.len() - 1);
    refused(gate.receive(&bytes), Error::Limit, "max_packet_size");
    assert_eq!(
        (gate.stats().malformed_packets, gate.stats().packets),
        (1, 0)
    );
    assert_eq!(gate_for(bytes.len()).receive(&bytes), Ok(13));
}

#[test]
fn a_frame_stays_within_the_bound_of_the_largest_settings_after_they_are_lowered() {
    let mut gate = gate_with(0, |config| (config.max_late, config.actions) = (0, 2));
    send(&mut gate, &presses([0; 20]), 0, 0);
    send(&mut gate, &presses([1; 20]), 1, 1);
    let mut config = gate.config();
    config.max_inputs = 1;
    gate.configure(config).unwrap();
    send(&mut gate, &presses([2; 20]), 2, 2);
    assert_eq!(
        [(); 3].map(|()| gate.advance().state(JUMP).presses),
        [16, 16, 1]
    );
    assert_eq!(gate.stats().refused_presses, 4 + 4 + 19);
}

#[test]
fn a_forbidden_press_is_counted_as_refused_once_however_late_it_is() {
    let mut gate = gate_at(50);
    gate.set_allowed(JUMP, false).unwrap();
    for _copy in 0..2 {
        send(&mut gate, &presses([20, 50]), 20, 50);
    }
    assert_eq!(
        (gate.stats().refused_presses, gate.stats().expired_presses),
        (2, 0)
    );
}

#[test]
fn the_defaults_last_as_long_at_any_rate_which_cannot_change() {
    let frames = |rate| {
        let config = GateConfig::new(rate);
        [config.max_late, config.max_ahead, config.max_silence]
    };
    assert_eq!(
        [20, 60, 240].map(frames),
        [[8, 12, 16], [8, 12, 30], [32, 48, 120]]
    );
    refused(
        gate_at(0).configure(GateConfig::new(30)),
        Error::Argument,
        "frames_per_second",
    );
    refused(
        Gate::new(GateConfig::new(1001)),
        Error::Limit,
        "frames_per_second",
    );
}
