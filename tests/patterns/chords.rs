//! Chords and modifiers, and the presses that they hold back.

use crate::room::*;
use forgive::*;

#[test]
fn a_slightly_late_second_button_gives_only_the_chord() {
    let made = requests(&["236A+B", "236A", "B"], "1:2 3:3 5:6 6:6A 8:6AB");
    assert_eq!(made, [(8, 0, 6)]);
}

#[test]
fn a_chord_and_its_halves_never_come_together() {
    let made = requests(&["A", "B", "A+B"], "1:A 8:5 20:B 21:AB 30:5 40:B");
    assert_eq!(made, [(4, 0, 1), (21, 2, 20), (43, 1, 40)]);
}

#[test]
fn a_modifier_replaces_the_plain_action() {
    let made = requests(&["A", "[B]+A"], "1:B 30:AB 35:5 40:A");
    assert_eq!(made, [(30, 1, 30), (40, 0, 40)]);
}

#[test]
fn letting_go_ends_the_wait_for_a_chord() {
    let mut room = room(&["A", "A+B"]);
    room.play("1:A 2:5");
    assert_eq!(room.requests(), [(2, 0, 1)]);
    assert_eq!(room.releases(), [(2, 0)]);
}

#[test]
fn the_time_for_a_chord_includes_its_last_tick() {
    let mut room = room(&["A", "B", "A+B"]);
    room.play("1:A 4:AB 10:5 20:A 24:AB");
    assert_eq!(room.why(2), (Cause::Late, 1, 1));
    assert_eq!(room.requests(), [(4, 2, 1), (23, 0, 20), (24, 1, 24)]);
}

#[test]
fn only_a_chord_that_can_still_come_holds_a_press_back() {
    let made = requests(&["A", "236A+B", "C", "D", "D+E"], "1:A 10:C 20:D");
    assert_eq!(made, [(1, 0, 1), (10, 2, 10), (23, 3, 20)]);
}

#[test]
fn presses_come_out_in_the_order_made() {
    let patterns = ["C", "D", "D+E", "A+B"];
    assert_eq!(requests(&patterns, "1:D 2:DC"), [(4, 1, 1), (4, 0, 2)]);
    assert_eq!(requests(&patterns, "1:D 3:DAB"), [(4, 1, 1), (4, 3, 3)]);
    assert_eq!(
        requests(&patterns, "1:D 2:DC 3:DCE"),
        [(3, 2, 1), (3, 0, 2)]
    );
    // The later press cannot wait past its release.
    assert_eq!(requests(&patterns, "1:D 2:DC 3:D"), [(3, 1, 1), (3, 0, 2)]);
}

#[test]
fn a_chord_spends_the_taps_and_holds_of_its_buttons() {
    let made = requests(&["<A>", "[B]", "A+B"], "1:AB 5:B 40:5");
    assert_eq!(made, [(1, 2, 1)]);
}

#[test]
fn a_modifier_that_was_used_is_no_tap() {
    let made = requests(&["<B>", "[B]+A"], "1:B 3:AB 6:5");
    assert_eq!(made, [(3, 1, 3)]);
}

#[test]
fn a_modifier_is_spent_by_a_press_that_was_held_back() {
    let made = requests(&["<B>", "[B]+A", "A+C"], "1:B 3:AB 4:A");
    assert_eq!(made, [(4, 1, 3)]);
}

#[test]
fn a_chord_outranks_a_longer_motion() {
    let mut room = room(&["236A", "A+B"]);
    room.play("1:2 2:3 3:6A 4:6AB");
    assert_eq!(room.why(0), (Cause::Outranked, 4, 1));
    assert_eq!(room.requests(), [(4, 1, 3)]);
}

#[test]
fn a_finished_chord_waits_only_for_one_that_contains_it() {
    let made = requests(&["A+B", "A+C", "B+D"], "1:A 2:AB");
    assert_eq!(made, [(2, 0, 1)]);
}

#[test]
fn a_due_hold_comes_after_its_own_press() {
    let made = requests(&["A", "[A:2]", "A+B"], "1:A");
    assert_eq!(made, [(3, 0, 1), (3, 1, 3)]);
}

#[test]
fn a_held_back_press_is_stamped_within_its_window() {
    let mut room = room(&["A", "A+B"]);
    room.rule(0, |rule| rule.window = 1);
    room.play("1:A");
    assert_eq!(room.requests(), [(4, 0, 3)]);
}

#[test]
fn names_that_start_alike_are_read_whole() {
    let mut room = room(&[]);
    room.intents.name_buttons("LP", 1).unwrap();
    room.intents.name_buttons("LK", 2).unwrap();
    room.bind(0, "LP+LK").bind(1, "236+LP");
    room.play("1:AB 5:5 10:2 11:3 12:6A");
    assert_eq!(room.requests(), [(1, 0, 1), (15, 1, 12)]);
}

#[test]
fn a_chord_at_the_end_of_a_motion_needs_the_motion() {
    assert_eq!(requests(&["236A+B"], "1:6 2:6AB"), []);
}
