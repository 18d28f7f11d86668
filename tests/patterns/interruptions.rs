//! Menus, cutscenes, respawns and slow motion, while the player goes on pressing.

use crate::room::*;
use forgive::*;

/// Plays `before`, turns the action off from tick 10 to tick 50, and plays `during` and `after`.
fn cutscene(pattern: &str, [before, during, after]: [&str; 3]) -> Vec<Request> {
    let mut room = room(&[pattern]);
    room.play(before)
        .before(10)
        .switch_off(0, true)
        .play(during)
        .before(50);
    room.switch_off(0, false).play(after).requests()
}

#[test]
fn a_hold_that_outlasts_a_cutscene_is_kept() {
    assert_eq!(cutscene("]A:30[", ["1:A", "", "60:5"]), [(60, 0, 60)]);
    assert_eq!(cutscene("[A:70]", ["1:A", "", ""]), [(71, 0, 71)]);
    assert_eq!(cutscene("[A]", ["1:A", "", ""]), [(51, 0, 51)]);
    assert_eq!(cutscene("[2]", ["1:2", "", ""]), [(51, 0, 51)]);
}

#[test]
fn a_hold_that_begins_or_ends_in_a_cutscene_is_not() {
    for pattern in ["]A:30[", "[A]"] {
        assert_eq!(cutscene(pattern, ["", "20:A", "90:5"]), []);
        assert_eq!(cutscene(pattern, ["1:A", "45:5", ""]), []);
        assert_eq!(cutscene(pattern, ["1:A", "45:5 46:A", "90:5"]), []);
        assert_eq!(cutscene(pattern, ["", "", "50:A 90:5"]), []);
    }
}

#[test]
fn the_press_that_chooses_resume_does_not_attack_in_either_order_of_calls() {
    for is_fed_first in [true, false] {
        let mut intents = room(&["A", "<A>"]).intents;
        intents.feed(&sample("5"), 100).unwrap();
        intents.set_tags(Tags(3), true, 100).unwrap();
        intents.set_tags(Tags(3), is_fed_first, 100).unwrap();
        intents.feed(&sample("A"), 100).unwrap();
        intents.set_tags(Tags(3), false, 100).unwrap();
        intents.feed(&sample("A"), 101).unwrap();
        intents.feed(&sample("5"), 102).unwrap();
        assert_eq!(intents.pending().count(), 0);
        intents.feed(&sample("A"), 103).unwrap();
        assert_eq!(intents.pending().count(), 1);
    }
}

#[test]
fn a_clock_may_stand_still_for_any_number_of_samples() {
    let mut intents = room(&["A,B", "C"]).intents;
    for keys in ["1A", "5"].iter().cycle().take(70_000) {
        intents.feed(&sample(keys), 7).unwrap();
    }
    intents.load(&saved(&intents), Load::Restore).unwrap();
    intents.feed(&sample("B"), 7).unwrap();
    assert_eq!(intents.pending().count(), 1);
}

#[test]
fn what_is_held_through_a_respawn_stays_held_and_makes_no_press() {
    let mut intents = room(&["A", "[2]+A", "B"]).intents;
    let press = |action| Input::new(Frame(0), Action(action), InputState::Pressed);
    intents
        .feed_inputs([press(29), press(1)], false, 0)
        .unwrap();
    intents.reset();
    let mut other = room(&["A", "[2]+A", "B"]).intents;
    other.load(&saved(&intents), Load::Restore).unwrap();
    for mut intents in [intents, other] {
        assert_eq!(intents.feed_inputs([], false, 0).unwrap().numpad(), 2);
        intents.feed_inputs([press(0)], false, 80).unwrap();
        assert!(intents.pending().map(|it| it.action).eq([Action(1)]));
    }
}

/// Plays a sample a tick of the player's time, while the game's runs at `tenths` of that speed.
fn at_speed(tenths: Time, patterns: &[&str], play: &[(&str, Time)]) -> Vec<Request> {
    let mut room = room(patterns);
    let samples = play
        .iter()
        .flat_map(|&(keys, ticks)| (0..ticks).map(move |_| sample(keys)));
    for (tick, sample) in (0..).zip(samples) {
        room.tick = tick * tenths / 10;
        room.feed_sample(InputSample {
            player_time: Some(tick),
            ..sample
        });
    }
    room.requests_so_far().to_vec()
}

#[test]
fn holds_and_gaps_are_on_the_players_time_and_stamps_on_the_games() {
    let hold = [("5", 5), ("A", 120), ("5", 1)];
    assert_eq!(at_speed(1, &["<A>", "[A]"], &hold), [(2, 1, 2)]);
    let twice = [("5", 1), ("A", 5), ("5", 5), ("A", 1)];
    assert_eq!(at_speed(20, &["AA"], &twice), [(22, 0, 22)]);
    assert_eq!(
        at_speed(1, &["A", "A+B"], &[("5", 48), ("A", 9)]),
        [(5, 0, 4)]
    );
}

#[test]
fn a_players_time_that_starts_again_counts_as_no_time() {
    let mut room = room(&["[A]"]);
    for (time, keys) in [(900, "5"), (901, "A"), (0, "A"), (14, "A"), (15, "A")] {
        room.feed_sample(InputSample {
            player_time: Some(time),
            ..sample(keys)
        });
    }
    assert_eq!(room.requests_so_far(), [(4, 0, 4)]);
}
