//! Which pattern wins, what it spends, and what `wait` and tags do to it.

use crate::room::*;
use forgive::*;

#[test]
fn a_move_on_both_press_and_release_fires_once() {
    let mut room = room(&[]);
    room.bind(0, "623A").bind(0, "623]A[");
    room.play("1:6 3:2 5:3 6:3A 9:3");
    assert_eq!(room.requests(), [(6, 0, 6)]);
}

#[test]
fn a_press_made_while_an_action_is_off_gives_it_nothing_later() {
    let mut room = room(&["A", "<A>", "[A]", "A"]);
    room.switch_off(0, true)
        .switch_off(1, true)
        .switch_off(2, true)
        .play("1:A")
        .switch_off(0, false)
        .switch_off(1, false)
        .switch_off(2, false)
        .switch_off(3, true)
        .play("5:5");
    assert_eq!(room.why(1), (Cause::Off, 1, 0));
    assert_eq!(room.requests(), [(1, 3, 1)]);
}

#[test]
fn wait_lets_a_double_press_replace_a_single_one() {
    let mut room = room(&["A wait", "AA"]);
    room.play("1:A 3:5 13:A 15:5 40:A 42:5").through(45);
    assert_eq!(room.why(0), (Cause::Waiting, 1, 0));
    assert_eq!(room.requests(), [(13, 1, 13), (52, 0, 52)]);
}

#[test]
fn priority_settles_equal_lengths_and_the_loser_is_spent() {
    let mut room = room(&["236A", "623A", "A"]);
    room.rule(1, |rule| rule.priority = 1);
    room.play("1:6 3:2 5:3 7:6 8:6A 9:6 10:6A");
    assert_eq!(room.requests(), [(8, 1, 8), (10, 2, 10)]);
}

#[test]
fn a_pattern_that_is_off_does_not_hide_a_shorter_one() {
    let mut room = room(&["236236A", "236A"]);
    room.switch_off(0, true).play("1:2 2:3 3:6 4:2 5:3 6:6A");
    assert_eq!(room.why(0), (Cause::Off, 7, 0));
    assert_eq!(room.requests(), [(6, 1, 6)]);
}

#[test]
fn spent_events_serve_a_longer_pattern() {
    let made = requests(&["236236A", "236A"], "1:2 2:3 3:6A 6:2 7:3 8:6A");
    assert_eq!(made, [(3, 1, 3), (8, 0, 8)]);
}

#[test]
fn a_new_press_in_the_sample_of_a_winning_release_is_fresh() {
    let made = requests(&["236]A[", "A"], "1:A 5:2A 6:3A 7:6A 8:6A!A");
    assert_eq!(made, [(1, 1, 1), (8, 0, 8), (8, 1, 8)]);
}

#[test]
fn a_second_win_ends_the_wait_of_the_first() {
    let made = requests(&["A wait"], "1:A 2:5 5:A");
    assert_eq!(made, [(5, 0, 5), (17, 0, 17)]);
}

#[test]
fn a_win_is_lost_if_its_action_is_ever_off_while_it_waits() {
    let mut room = room(&["A wait"]);
    room.play("1:A")
        .before(4)
        .switch_off(0, true)
        .before(6)
        .switch_off(0, false);
    assert_eq!(room.requests(), []);
}

#[test]
fn a_plain_action_becomes_a_pattern_only_on_a_button_that_a_pattern_names() {
    let mut room = room(&["236A"]);
    room.intents
        .define(Action(1), room.intents.action_config(Action(0)).unwrap())
        .unwrap();
    assert_eq!(room.intents.pattern_controls(), 0xf000_0001);
    let shared = [1, 0].map(|button| room.intents.share_button(Action(1), button));
    assert_eq!(shared, [Ok(false), Ok(true)]);
    room.play("1:2 3:3 5:6A 9:5 40:A 42:5 50:B");
    assert_eq!(room.requests(), [(5, 0, 5), (40, 1, 40)]);
}
