//! What a feed takes, and what its requests carry.

use crate::player::samples;
use crate::properties::MIXED;
use crate::room::*;
use forgive::*;

fn payload(pattern: &str, script: &str) -> (u64, f32, [f32; 3]) {
    let mut room = room(&[pattern]);
    let payload = room
        .face_left(true)
        .play(script)
        .intents
        .pending()
        .next()
        .unwrap()
        .payload;
    (payload.target, payload.value, payload.direction)
}

#[test]
fn a_request_carries_the_buttons_the_time_held_and_the_direction_on_the_screen() {
    assert_eq!(
        payload("236B", "1:2 2:1 3:7B 4:4 5:4B"),
        (2, 0.0, [-1.0, 0.0, 0.0])
    );
    assert_eq!(payload("A+C", "1:9C 2:9AC"), (5, 0.0, [1.0, 1.0, 0.0]));
    assert_eq!(payload("]A[", "1:A 41:2"), (1, 40.0, [0.0, -1.0, 0.0]));
    assert_eq!(payload("[A]", "1:A 16:A"), (1, 15.0, [0.0; 3]));
    assert_eq!(payload("[6:5]", "1:4 6:4"), (0, 5.0, [-1.0, 0.0, 0.0]));
}

#[test]
fn a_refused_feed_changes_nothing() {
    let mut room = room(&["A"]);
    let before = saved(&room.through(5).intents);
    assert_eq!(room.intents.feed(&sample("A"), 4), Err(Error::TimeReversed));
    assert_eq!(saved(&room.intents), before);
    room.intents.set_tags(Tags(2), true, 6).unwrap();
    assert_eq!(room.play("6:A").requests(), [(6, 0, 6)]);
}

#[test]
fn a_key_that_goes_up_and_down_between_two_samples_is_pressed_again() {
    let made = requests(&["A", "]A["], "1:A 5:A!A");
    assert_eq!(made, [(1, 0, 1), (5, 1, 5), (5, 0, 5)]);
}

#[test]
fn a_marked_press_counts_even_in_the_first_sample() {
    assert_eq!(requests(&["A", "B"], "0:AB!B"), [(0, 1, 0)]);
}

#[test]
fn after_a_stall_a_hold_comes_once_and_only_its_last_repeat_follows() {
    let mut room = room(&["[A:10] repeat=5"]);
    room.play("1:A").tick = 1_000_000_000_003;
    assert_eq!(room.play("1000000000003:A").requests_so_far().len(), 2);
    assert_eq!(room.requests_so_far()[1].2, 1_000_000_000_001);
}

#[test]
fn the_next_change_is_the_readers_next_deadline() {
    let mut room = room(&["A+B", "[A]", "C wait"]);
    assert_eq!(room.play("1:A").intents.next_change(), Some(4));
    assert_eq!(room.through(4).intents.next_change(), Some(16));
    assert_eq!(room.play("9:C").intents.next_change(), Some(21));
    assert_eq!(room.intents.try_consume_next(30), Ok(None));
    assert_eq!(room.intents.next_change(), Some(31));
}

#[test]
fn changing_the_bindings_releases_what_is_held_and_cancels_nothing() {
    let changes: [fn(&mut Room); 3] = [
        |room| _ = room.bind(3, "C"),
        |room| room.intents.unbind(Action(2)).unwrap(),
        |room| _ = room.controls(|_| {}),
    ];
    for change in changes {
        let mut room = room(&["A", "[A]", "236"]);
        change(room.play("1:2A 2:3A"));
        assert_eq!(room.play("3:6A").requests(), [(1, 0, 1)]);
        assert_eq!(room.releases(), [(3, 0)]);
    }
}

#[test]
fn unbinding_removes_every_pattern_of_one_action() {
    let mut room = room(&["A", "B"]);
    room.bind(0, "C").intents.unbind(Action(0)).unwrap();
    assert_eq!(room.play("1:ABC").requests(), [(1, 1, 1)]);
    assert!(room.intents.explain_pattern(Action(0), 0).is_err());
}

#[test]
fn a_charge_outlasts_clear_but_not_reset() {
    let mut room = room(&["[4]6"]);
    room.play("1:4")
        .before(40)
        .clear()
        .play("46:6 47:4")
        .before(90);
    room.intents.reset();
    assert_eq!(room.play("93:6").requests(), [(46, 0, 46)]);
}

#[test]
fn only_the_latest_128_events_can_be_an_earlier_step() {
    for (taps, expected) in [(63, 1), (64, 0)] {
        let mut room = room(&["A,B gap=999"]);
        room.play("1:A");
        (0..taps).for_each(|_| room.feed_sample(sample("A!C")));
        room.feed_sample(sample("AB"));
        assert_eq!(room.requests().len(), expected);
    }
}

#[test]
fn an_explanation_names_the_tags_and_the_rival() {
    let mut room = room(&["A", "6A", "[2]+B"]);
    assert_eq!(room.intents.explain_pattern(Action(0), 0), Ok(None));
    room.switch_off(2, true).play("1:6A 2:2B");
    let why = |action| {
        room.intents
            .explain_pattern(Action(action), 0)
            .unwrap()
            .unwrap()
    };
    assert_eq!(
        (why(0).cause, why(0).other_action),
        (Cause::Outranked, Some(Action(1)))
    );
    assert_eq!((why(2).cause, why(2).tags), (Cause::Off, Tags(4)));
}

#[test]
fn a_chord_whose_half_was_let_go_is_interrupted() {
    assert_eq!(
        room(&["A+B"]).play("1:A 2:5 3:B 9:B").why(0),
        (Cause::Interrupted, 1, 0)
    );
    assert_eq!(
        room(&["A+B"]).play("1:A 2:5 50:B 59:B").why(0),
        (Cause::Missing, 1, 0)
    );
}

#[test]
fn a_frames_inputs_are_folded_into_a_sample() {
    use InputState::*;
    let input = |action, state, x, y| Input {
        made_up: false,
        frame: Frame(0),
        action: Action(action),
        state,
        value: [x, y, 0, 0],
    };
    let frames = [
        vec![input(32, Held, 0, -127)],
        vec![
            input(32, Held, 5, 5),
            input(32, Held, 90, -90),
            input(200, Pressed, 0, 0),
        ],
        vec![input(32, Released, 0, 0), input(31, Pressed, 0, 0)],
        vec![],
        vec![input(0, Pressed, 0, 0), input(0, Released, 0, 0)],
    ];
    let mut room = room(&["236A"]);
    let feed = |(now, frame)| {
        room.intents
            .feed_inputs(frame, false, now)
            .unwrap()
            .numpad()
    };
    assert_eq!(Vec::from_iter((0..).zip(frames).map(feed)), [2, 3, 6, 6, 6]);
    let intent = room.intents.try_consume_next(4).unwrap().unwrap();
    assert_eq!((intent.requested_at, intent.held), (4, false));
}

#[test]
fn feeding_explaining_and_rolling_back_allocate_nothing() {
    let mut intents = buffer();
    for action in 0..=u8::MAX {
        let pattern = MIXED[usize::from(action) % MIXED.len()];
        intents.bind(Action(action), pattern).unwrap();
    }
    let samples = samples(&mut fastrand::Rng::with_seed(1), 1000);
    let mut bytes = vec![0; intents.max_save_size()];
    let used = allocation_counter::measure(|| {
        for (now, sample) in (0..).zip(&samples) {
            intents.feed(sample, now).unwrap();
            intents.explain_pattern(Action(now as u8), 0).unwrap();
            let size = intents.save(&mut bytes).unwrap();
            intents.load(&bytes[..size], Load::Replay).unwrap();
        }
    });
    assert_eq!(used.count_total, 0);
    assert!(intents.stats().requested > 300);
}

#[test]
fn a_pattern_can_take_the_aim_of_its_moment() {
    let mut room = room(&["A"]);
    let mut config = ActionConfig::new(60);
    config.sample = Sample::AimAtPress;
    room.intents.define(Action(0), config).unwrap();
    let intents = &mut room.intents;
    for (tick, keys) in (0..).zip(["5", "6A", "5"]) {
        let aim = Payload {
            target: 70 + tick as u64,
            ..Payload::default()
        };
        intents.set_aim(aim).unwrap();
        intents.feed(&sample(keys), tick).unwrap();
    }
    let payload = intents.try_consume_next(2).unwrap().unwrap().payload;
    assert_eq!((payload.target, payload.direction), (71, [0.0; 3]));
}

#[test]
fn a_held_input_puts_its_button_down() {
    let mut room = room(&["[B]+A"]);
    let input = |action, state| Input::new(Frame(0), Action(action), state);
    let frames = [
        vec![],
        vec![input(1, InputState::Held)],
        vec![input(0, InputState::Pressed)],
    ];
    for (now, frame) in (0..).zip(frames) {
        room.intents.feed_inputs(frame, false, now).unwrap();
    }
    assert!(room.intents.try_consume_next(2).unwrap().is_some());
}

#[test]
fn controls_out_of_range_are_refused_by_name() {
    type Change = fn(&mut ControlsConfig);
    let changes: [(Change, &str); 4] = [
        (|controls| controls.gap = -1, "gap"),
        (|controls| controls.hold = 0, "hold"),
        (|controls| controls.stick_off = 65, "stick_off"),
        (|controls| controls.slope_off = 521, "slope_off"),
    ];
    for (change, name) in changes {
        let (mut intents, mut controls) = (buffer(), ControlsConfig::new(60));
        change(&mut controls);
        let refusal = intents.set_controls(controls).unwrap_err().to_string();
        assert!(refusal.contains(name), "{refusal}");
        assert_eq!(intents.controls(), ControlsConfig::new(60));
    }
}

#[test]
fn a_match_that_waits_is_released_by_its_own_button_alone() {
    let is_held = |script| {
        let mut room = room(&["A wait", "A,B"]);
        assert_eq!(room.play(script).requests().len(), 1);
        room.releases().is_empty()
    };
    assert!(is_held("1:C 2:AC 4:A"));
    assert!(!is_held("1:C 2:AC 4:C"));
}

#[test]
fn a_hold_of_two_buttons_needs_both_at_once() {
    for script in ["1:A 9:A", "1:A 3:5 5:B 9:B"] {
        assert_eq!(room(&["[A+B]"]).play(script).why(0), (Cause::Missing, 1, 0));
    }
}
