//! What `Capture` makes of resets, loads, retuning, patterns and games that try their requests.

use crate::support::*;
use forgive::*;

fn capturing() -> Jump {
    tuned(jump(), |jump| jump.start_capture(1 << 16).unwrap())
}

/// Each press's stamp, elapsed time and cause.
fn presses(bytes: Result<Vec<u8>>) -> Vec<(Time, Time, Option<Cause>)> {
    let capture = Capture::read(&bytes.unwrap()).unwrap();
    let row = |press: &CapturedPress| match press.fate {
        Fate::Lost(why) | Fate::Missed(why, _) => (press.stamp, press.from, Some(why.cause)),
        _ => (press.stamp, press.from, None),
    };
    capture.presses().iter().map(row).collect()
}

/// For each value of the window, whether each press is used.
fn used(bytes: Result<Vec<u8>>, window: Window, values: &[Time]) -> Vec<Vec<bool>> {
    let changes = Vec::from_iter(values.iter().map(|&value| (window, value)));
    let mut found = vec![Vec::new(); values.len()];
    let capture = Capture::read(&bytes.unwrap()).unwrap();
    capture
        .what_if(&changes, |it| found[it.change].push(it.is_used))
        .unwrap();
    found
}

fn idle(jump: &mut Jump, ticks: std::ops::Range<Time>) {
    ticks.for_each(|now| _ = jump.ask(now));
}

#[test]
fn elapsed_time_goes_on_when_the_clock_starts_again() {
    let mut jump = capturing();
    idle(&mut jump, 100..110);
    jump.press(110);
    jump.reset();
    idle(&mut jump, 0..5);
    jump.press(5);
    idle(&mut jump, 5..20);
    let expected = [
        (110, 10, Some(Cause::Cancelled)),
        (5, 16, Some(Cause::Airborne)),
    ];
    assert_eq!(presses(jump.save_capture()), expected);
}

#[test]
fn a_servers_correction_replaces_the_ticks_after_it() {
    let mut server = jump();
    server.on_landed(10).unwrap();
    let mut jump = capturing();
    idle(&mut jump, 0..12);
    jump.press(12);
    idle(&mut jump, 13..20);
    jump.load(&saved!(server), Load::Replay).unwrap();
    idle(&mut jump, 11..12);
    assert!(jump.press(12).is_some());
    assert_eq!(presses(jump.save_capture()), [(12, 12, None)]);
}

#[test]
fn a_look_at_the_past_undoes_nothing() {
    let mut jump = capturing();
    idle(&mut jump, 0..5);
    let past = saved!(jump);
    jump.press(5);
    idle(&mut jump, 6..20);
    let present = saved!(jump);
    jump.load(&past, Load::Replay).unwrap();
    jump.load(&present, Load::Replay).unwrap();
    idle(&mut jump, 20..22);
    assert_eq!(
        presses(jump.save_capture()),
        [(5, 5, Some(Cause::Airborne))]
    );
}

#[test]
fn a_rollback_to_one_of_two_respawns_finds_the_right_one() {
    let mut jump = capturing();
    idle(&mut jump, 0..5);
    jump.reset();
    let respawned = saved!(jump);
    for _ in 0..2 {
        jump.press(6);
        jump.reset();
        idle(&mut jump, 7..9);
        jump.load(&respawned, Load::Replay).unwrap();
    }
    idle(&mut jump, 5..9);
    assert_eq!(presses(jump.save_capture()), []);
}

#[test]
fn retuning_outlasts_a_rollback_and_each_press_is_tried_from_its_own_settings() {
    let mut jump = capturing();
    idle(&mut jump, 0..1);
    let start = saved!(jump);
    idle(&mut jump, 1..4);
    jump.configure(tuned(jump.config(), |config| config.buffer_window = 2))
        .unwrap();
    jump.load(&start, Load::Replay).unwrap();
    for (press, window) in [(10, 9), (40, 9)] {
        jump.press(press);
        idle(&mut jump, press..press + 4);
        jump.configure(tuned(jump.config(), |config| config.buffer_window = window))
            .unwrap();
        jump.on_landed(press + 5).unwrap();
        jump.ask(press + 5);
        jump.revoke(press + 5).unwrap();
    }
    assert_eq!(
        presses(jump.save_capture()),
        [(10, 10, Some(Cause::Early)), (40, 40, None)]
    );
    assert_eq!(
        used(jump.save_capture(), Window::Buffer, &[4, 5]),
        [[false; 2], [true; 2]]
    );
    assert_eq!(
        used(jump.save_capture(), Window::Coyote, &[0]),
        [[false, true]]
    );
}

#[test]
fn a_game_that_tries_its_requests_is_taken_to_accept_a_saved_one() {
    let mut intents = intents();
    intents.start_capture(4096).unwrap();
    intents.set_tags_until(BUSY, 18, 0).unwrap();
    for now in 0..70 {
        if now % 20 == 10 {
            intents.press(LIGHT, now);
        }
        for id in ready(&mut intents, now) {
            intents.begin(id, now).unwrap();
            _ = if now < 50 {
                intents.commit(id)
            } else {
                intents.abort(id)
            };
        }
    }
    let found = used(intents.save_capture(), Window::Action(LIGHT), &[7, 8]);
    assert_eq!(found, [[false, true, false], [true, true, false]]);
}

#[test]
fn a_pattern_that_nearly_came_out_is_listed_once() {
    let mut intents = intents();
    intents.name_buttons("P", 1).unwrap();
    intents.bind(LIGHT, "P").unwrap();
    intents.bind(HEAVY, "236P").unwrap();
    // The capture must read the pattern as it was bound, and not with the later name.
    intents.name_buttons("P", 2).unwrap();
    intents.start_capture(4096).unwrap();
    for now in 0..200 {
        let down = match now % 100 {
            10..12 => InputSample::KEY_DOWN,
            12..14 => InputSample::KEY_DOWN | InputSample::KEY_RIGHT,
            14..20 => InputSample::KEY_RIGHT,
            _ => u32::from([28, 29, 120].contains(&now)),
        };
        intents
            .feed(
                &InputSample {
                    down,
                    ..InputSample::default()
                },
                now,
            )
            .unwrap();
        intents.fired(now);
    }
    let capture = Capture::read(&intents.save_capture().unwrap()).unwrap();
    let rows = capture.presses().iter().map(|press| match &press.fate {
        Fate::Missed(why, pattern) => {
            format!("{} {pattern}: {}", press.stamp, capture.describe(*why))
        }
        fate => format!("{} {fate:?} {}", press.stamp, press.action.0),
    });
    assert_eq!(
        Vec::from_iter(rows),
        [
            "28 Used 0",
            "28 236P: Step 4 came 2 ticks late.",
            "120 Used 1"
        ]
    );
}

#[test]
fn spans_end_when_their_tag_did_though_the_game_made_no_call() {
    let mut intents = intents();
    intents.start_capture(4096).unwrap();
    intents.set_tags_until(STUN, 107, 100).unwrap();
    intents.set_tags(BUSY, true, 150).unwrap();
    let capture = Capture::read(&intents.save_capture().unwrap()).unwrap();
    let spans = capture
        .spans()
        .iter()
        .map(|span| (span.condition, span.from, span.to));
    assert_eq!(
        Vec::from_iter(spans),
        [(Condition::Tag(63), 0, 7), (Condition::Tag(0), 50, 51)]
    );
}

#[test]
fn what_if_refuses_a_window_that_cannot_be() {
    let capture = Capture::read(&capturing().save_capture().unwrap()).unwrap();
    for change in [(Window::Action(LIGHT), 1), (Window::Buffer, -1)] {
        assert!(matches!(
            capture.what_if(&[change], drop),
            Err(Error::Argument(_))
        ));
    }
}

fn spans(bytes: Result<Vec<u8>>) -> Vec<(Condition, Time, Time)> {
    let capture = Capture::read(&bytes.unwrap()).unwrap();
    let row = |span: &Span| (span.condition, span.from, span.to);
    tuned(Vec::from_iter(capture.spans().iter().map(row)), |spans| {
        spans.sort()
    })
}

#[test]
fn a_jumps_contacts_and_blocks_become_spans() {
    let mut jump = capturing();
    for now in 0..20 {
        let mut input = JumpInput::default();
        (input.grounded, input.blocked) = ((2..5).contains(&now), (4..9).contains(&now));
        input.wall_side = i32::from((10..13).contains(&now));
        jump.step(&input, now).unwrap();
    }
    let mut expected = [
        (Condition::Grounded, 2, 5),
        (Condition::Blocked, 4, 9),
        (Condition::Wall, 10, 13),
    ];
    expected.sort();
    assert_eq!(spans(jump.save_capture()), expected);
}

#[test]
fn a_trackers_capture_has_its_rate_and_its_ground() {
    let mut coyote = Coyote::new(CoyoteConfig::new(120)).unwrap();
    coyote.start_capture(1 << 16).unwrap();
    (0..9).for_each(|now| coyote.set_grounded((3..6).contains(&now), now).unwrap());
    assert_eq!(spans(coyote.save_capture()), [(Condition::Grounded, 3, 6)]);
    let capture = Capture::read(&coyote.save_capture().unwrap()).unwrap();
    assert_eq!(
        (capture.units_per_second(), capture.near_miss_range()),
        (120, 24)
    );
}

#[test]
fn a_timed_tag_and_a_freeze_end_between_two_calls() {
    let mut intents = intents();
    intents.start_capture(1 << 16).unwrap();
    intents.set_tags_until(STUN, 4, 0).unwrap();
    intents.fired(10);
    intents.freeze_until(23, 20).unwrap();
    intents.fired(30);
    let mut expected = [(Condition::Tag(63), 0, 4), (Condition::Frozen, 20, 23)];
    expected.sort();
    assert_eq!(spans(intents.save_capture()), expected);
}

#[test]
fn a_request_that_still_waits_is_in_the_capture() {
    let mut intents = intents();
    intents.start_capture(1 << 16).unwrap();
    intents.set_tags(BUSY, true, 0).unwrap();
    intents.press(LIGHT, 0);
    intents.fired(2);
    let capture = Capture::read(&intents.save_capture().unwrap()).unwrap();
    let fates = Vec::from_iter(capture.presses().iter().map(|press| &press.fate));
    assert_eq!(fates, [&Fate::Waiting]);
}

#[test]
fn one_windows_trial_leaves_the_next_with_the_real_settings() {
    let mut jump = capturing().walk_off(0);
    jump.press(9);
    idle(&mut jump, 10..30);
    let capture = Capture::read(&jump.save_capture().unwrap()).unwrap();
    let changes = [(Window::Coyote, 9), (Window::Buffer, 9), (Window::Wall, 9)];
    let mut found = Vec::new();
    capture
        .what_if(&changes, |it| found.push((it.change, it.is_used)))
        .unwrap();
    found.sort();
    assert_eq!(found, [(0, true), (1, false), (2, false)]);
}

#[test]
fn a_request_that_a_load_brings_is_a_press() {
    let mut server = intents();
    server.press(LIGHT, 0);
    ready(&mut server, 0);
    let mut intents = intents();
    intents.start_capture(1 << 16).unwrap();
    intents.load(&saved!(server), Load::Restore).unwrap();
    assert_eq!(intents.fired(1), [(LIGHT, 0)]);
    assert_eq!(presses(intents.save_capture()), [(0, 0, None)]);
}

#[test]
fn a_press_that_waits_through_a_long_freeze_is_tried_at_both_ends() {
    let mut jump = capturing();
    jump.press(0);
    idle(&mut jump, 1..3);
    jump.freeze_until(36_003, 2).unwrap();
    for now in 3..36_020 {
        jump.set_grounded(now >= 36_005, now).unwrap();
        jump.ask(now);
    }
    assert_eq!(
        used(jump.save_capture(), Window::Buffer, &[1, 4, 5, 9]),
        [[false], [false], [true], [true]]
    );
}

/// Each press needs at most one window here, and none follows closely on another.
#[test]
fn suggest_window_and_the_trials_agree() {
    let (mut jump, random) = (capturing(), &mut fastrand::Rng::with_seed(1));
    for lap in 0..400 {
        let press = [30 - random.i64(0..14), 40 + random.i64(0..12)][lap as usize % 2];
        for tick in 0..80 {
            let mut input = JumpInput::default();
            (input.pressed, input.grounded) = (tick == press, (30..=40).contains(&tick));
            jump.step(&input, lap * 80 + tick).unwrap();
        }
    }
    let stats = jump.stats();
    for (window, margins) in [
        (Window::Buffer, &stats.early),
        (Window::Coyote, &stats.late),
    ] {
        let found = used(jump.save_capture(), window, &Vec::from_iter(0..=18));
        let gains = Vec::from_iter(found.iter().map(|it| it.iter().filter(|&&it| it).count()));
        let enough = gains
            .iter()
            .position(|it| 100 * (it - gains[0]) >= 95 * (gains[18] - gains[0]));
        assert_eq!(
            margins.suggest_window(0.95),
            Ok(enough.map(|it| it as Time))
        );
    }
}
