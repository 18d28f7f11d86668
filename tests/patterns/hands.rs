//! What hands and controllers do that the player does not mean.

use crate::room::*;
use forgive::*;

fn debounced(patterns: &[&str], script: &str) -> Vec<Request> {
    let mut room = room(patterns);
    room.controls(|controls| controls.debounce = 2)
        .play(script)
        .requests()
}

#[test]
fn a_stick_that_springs_past_the_centre_is_neutral() {
    let dashes = ["66", "44"];
    let again = "1:@127,0 3:@-58,0 4:@0,0 6:@127,0";
    assert_eq!(requests(&dashes, again), [(6, 0, 6)]);
    assert_eq!(
        requests(&dashes, "1:@127,0 30:@-58,0 31:@0,0 35:@-127,0"),
        []
    );
    assert_eq!(room(&[]).play("1:@0,127 2:@0,-64").direction, 2);
}

#[test]
fn a_direction_that_returns_as_its_opposite_is_released_is_no_tap() {
    for opposites in [Opposites::Neutral, Opposites::Last] {
        let mut room = room(&["44", "4", "44A"]);
        room.controls(|controls| controls.opposites_x = opposites);
        let made = room.play("1:l 30:lr 32:l 34:lr 36:l 37:lA").requests();
        assert_eq!(made, [(1, 1, 1)]);
    }
}

#[test]
fn a_direction_that_was_hidden_from_its_press_is_a_tap_and_any_return_serves_a_motion() {
    assert_eq!(requests(&["6"], "1:l 5:lr 7:r"), [(7, 0, 7)]);
    let mut room = room(&["[4]6A"]);
    room.controls(|controls| controls.opposites_x = Opposites::Last);
    assert_eq!(room.play("1:r 5:lr 60:r 61:rA").requests(), [(61, 0, 61)]);
}

#[test]
fn a_bounce_is_neither_a_tap_nor_a_second_press() {
    let (patterns, bounce) = (["A", "<A>", "[A]"], "1:A 5:5 6:A 30:5");
    assert_eq!(requests(&patterns, bounce).len(), 4);
    assert_eq!(debounced(&patterns, bounce), [(1, 0, 1), (16, 2, 16)]);
    assert_eq!(
        debounced(&["A"], "1:A 2:A!A 5:5 7:A 9:5 12:A"),
        [(1, 0, 1), (12, 0, 12)]
    );
}

#[test]
fn a_debounce_delays_a_release_and_moves_no_line_between_tap_and_hold() {
    let patterns = ["<A>", "[A]", "]A:15["];
    assert_eq!(debounced(&patterns, "1:A 15:5"), [(17, 0, 17)]);
    assert_eq!(debounced(&patterns, "1:A 16:5"), [(16, 1, 16), (18, 2, 18)]);
    assert_eq!(debounced(&patterns[..2], "1:A 15:5 17:A"), [(17, 1, 17)]);
}

#[test]
fn a_direction_key_that_bounces_is_no_dash_and_no_motion_is_delayed() {
    assert_eq!(debounced(&["66"], "1:6 3:5 5:6"), []);
    assert_eq!(debounced(&["66"], "1:6 3:5 6:6"), [(6, 0, 6)]);
    assert_eq!(debounced(&["236A"], "1:2 2:3 3:6A"), [(3, 0, 3)]);
}

#[test]
fn a_modifier_pressed_with_its_button_is_spent_whichever_bit_is_lower() {
    for patterns in [["[B]+A", "B"], ["[A]+B", "A"]] {
        assert_eq!(requests(&patterns, "1:AB"), [(1, 0, 1)]);
    }
}

#[test]
fn a_repeated_direction_may_be_held_for_long_first_unless_it_is_the_whole_pattern() {
    assert_eq!(requests(&["22A"], "1:2 31:5 33:2 35:2A"), [(35, 0, 35)]);
    assert_eq!(requests(&["22A"], "1:2 31:2A"), []);
    assert_eq!(requests(&["66"], "1:6 31:5 33:6"), []);
}

#[test]
fn new_controls_apply_to_the_patterns_that_have_no_time_of_their_own() {
    let mut room = room(&["[A]", "[B:15]", "C,D", "E,F gap=12"]);
    room.intents.name_buttons("A", 1 << 9).unwrap();
    room.controls(|controls| (controls.hold, controls.gap) = (30, 20));
    let made = room.play("1:AB 40:CE 60:DF").requests();
    assert_eq!(made, [(16, 1, 16), (31, 0, 31), (60, 2, 60)]);
}
