//! Presses, taps, holds and repeats.

use crate::room::*;
use forgive::*;

#[test]
fn a_timed_release_needs_its_whole_time() {
    let mut room = room(&["]A:2000ms["]);
    room.play("1:A 120:5");
    assert_eq!(room.why(0), (Cause::Short, 1, 1));
    room.play("130:A 250:5");
    assert_eq!(room.requests(), [(250, 0, 250)]);
}

#[test]
fn letting_go_releases_a_request_that_still_waits() {
    let mut room = room(&["A"]);
    room.play("1:A 3:5");
    assert_eq!(room.requests(), [(1, 0, 1)]);
    assert_eq!(room.releases(), [(3, 0)]);
}

#[test]
fn an_unfinished_hold_counts_down() {
    let mut room = room(&["[A:60]"]);
    room.play("1:A").through(21);
    assert_eq!(room.why(0), (Cause::Short, 1, 40));
    room.through(61);
    assert_eq!(room.why(0), (Cause::Matched, 1, 0));
    assert_eq!(room.requests(), [(61, 0, 61)]);
}

#[test]
fn each_press_is_either_a_tap_or_a_hold() {
    let mut room = room(&["<A>", "[A]"]);
    room.play("1:A 15:5 30:A 45:5");
    assert_eq!(room.why(0), (Cause::Late, 1, 1));
    assert_eq!(room.requests(), [(15, 0, 15), (45, 1, 45)]);
}

#[test]
fn taps_can_lead_up_to_a_hold() {
    let mut room = room(&["<A><A>[A]"]);
    room.play("1:A 4:5 8:A 11:5 15:A 50:5");
    assert_eq!(room.requests(), [(30, 0, 30)]);
    assert_eq!(room.releases(), [(50, 0)]);
}

#[test]
fn a_hold_repeats_until_it_is_let_go() {
    let made = requests(&["[A:10] repeat=5"], "1:A 23:5");
    assert_eq!(made, [(11, 0, 11), (16, 0, 16), (21, 0, 21)]);
}

#[test]
fn a_tap_between_two_samples_is_kept() {
    let mut room = room(&["A", "<A>"]);
    room.play("1:!A");
    assert_eq!(room.requests(), [(1, 0, 1), (1, 1, 1)]);
    assert_eq!(room.releases(), [(1, 0), (1, 1)]);
}

#[test]
fn a_button_that_is_down_in_the_first_sample_gives_nothing() {
    let made = requests(&["A", "[A]", "]A["], "0:A 30:5 40:A 42:5");
    assert_eq!(made, [(40, 0, 40), (42, 2, 42)]);
}

#[test]
fn a_count_takes_any_button_of_a_name() {
    let mut room = room(&[]);
    room.intents.name_buttons("P", 3).unwrap();
    room.bind(0, "P*5");
    room.play("1:A 4:B 7:A 10:B 13:A 16:B");
    assert_eq!(room.requests(), [(13, 0, 13)]);
}

#[test]
fn presses_in_one_sample_have_no_order() {
    let made = requests(&["A,B", "B,A"], "1:AB");
    assert_eq!(made, []);
}

#[test]
fn strict_minds_a_stray_press_but_no_release() {
    let made = requests(&["A,B strict"], "1:A 3:C 5:B 7:5 40:AC 42:5 44:B");
    assert_eq!(made, [(44, 0, 44)]);
}

#[test]
fn one_button_gives_a_shot_a_full_charge_and_a_charged_shot() {
    let made = requests(&["A", "[A:30]", "]A:30["], "1:A 50:5");
    assert_eq!(made, [(1, 0, 1), (31, 1, 31), (50, 2, 50)]);
}

#[test]
fn holding_the_button_of_a_motion_gives_a_second_move() {
    let made = requests(&["236A", "236[A]"], "1:2 2:3 3:6A");
    assert_eq!(made, [(3, 0, 3), (18, 1, 18)]);
}

#[test]
fn only_the_latest_match_holds_an_action() {
    let mut room = room(&[]);
    room.bind(0, "A").bind(0, "B");
    room.play("1:A 3:AB 5:B 7:5");
    assert_eq!(room.requests(), [(1, 0, 1), (3, 0, 3)]);
    assert_eq!(room.releases(), [(7, 0)]);
}

#[test]
fn clear_forgets_all_that_was_under_way() {
    let mut room = room(&["236A", "B", "B+C", "[B]"]);
    room.play("1:2 2:3 3:6B").clear().play("5:6AB");
    assert_eq!(room.requests(), []);
}

#[test]
fn a_pattern_with_commas_spaces_and_capitals_plays_the_same() {
    let mut room = room(&[]);
    room.intents.name_buttons("light_punch", 1).unwrap();
    room.bind(0, "2, 3, 6 + Light_Punch").bind(1, "#1");
    room.play("1:2 3:3 5:6A 20:B");
    assert_eq!(room.requests(), [(5, 0, 5), (20, 1, 20)]);
}
