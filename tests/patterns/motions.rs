//! Motions, dashes, charges and circles, in either facing.

use crate::room::*;
use forgive::*;

#[test]
fn a_tap_too_many_before_the_button_is_forgiven() {
    let made = requests(&["66A"], "1:6 3:5 5:6 7:5 9:6 11:6A");
    assert_eq!(made, [(11, 0, 11)]);
}

#[test]
fn one_direction_cannot_serve_two_steps() {
    let made = requests(&["623(123)A", "623A"], "1:6 3:2 5:3 7:3A");
    assert_eq!(made, [(7, 1, 7)]);
}

#[test]
fn a_quarter_circle_that_starts_on_the_diagonal_lacks_its_first_step() {
    let mut room = room(&["236A", "A"]);
    room.play("1:3 3:6 5:6A");
    assert_eq!(room.why(0), (Cause::Missing, 1, 0));
    assert_eq!(room.requests(), [(5, 1, 5)]);
}

#[test]
fn a_motion_is_read_in_the_facing_that_it_began_in() {
    let mut room = room(&["236A", "214A"]);
    room.play("1:2 3:3").face_left(true).play("5:6 7:6A");
    assert_eq!(room.requests(), [(7, 0, 7)]);
}

#[test]
fn button_changes_during_a_walk_make_no_dash() {
    let made = requests(&["66"], "1:A 3:6A 5:6 7:6A");
    assert_eq!(made, []);
}

#[test]
fn a_double_tap_stays_held_with_its_direction() {
    let mut room = room(&["88"]);
    room.play("1:8 4:5 8:8 40:5");
    assert_eq!(room.requests(), [(8, 0, 8)]);
    assert_eq!(room.releases(), [(40, 0)]);
}

#[test]
fn the_gap_includes_its_last_tick() {
    let mut room = room(&["236A"]);
    room.play("1:2 2:3 14:6 26:6A 30:5 61:2 62:3 75:6 76:6A");
    assert_eq!(room.why(0), (Cause::Late, 3, 1));
    assert_eq!(room.requests(), [(26, 0, 26)]);
}

#[test]
fn within_bounds_the_whole_motion() {
    let mut room = room(&["236A within=8"]);
    room.play("1:2 2:3 6:6 10:6A 12:5 41:2 42:3 46:6 52:6A");
    assert_eq!(room.why(0), (Cause::Slow, 4, 2));
    assert_eq!(room.requests(), [(10, 0, 10)]);
}

#[test]
fn a_motion_can_start_from_a_long_crouch() {
    let made = requests(&["236A"], "1:2 100:3 101:6A");
    assert_eq!(made, [(101, 0, 101)]);
}

#[test]
fn a_button_before_the_last_direction_is_a_plain_press() {
    let mut room = room(&["236A", "A"]);
    room.play("1:2 3:3 4:3A 5:6A");
    assert_eq!(room.why(0), (Cause::Missing, 3, 0));
    assert_eq!(room.requests(), [(4, 1, 4)]);
}

#[test]
fn each_dash_needs_two_fresh_taps() {
    let mut room = room(&["66"]);
    room.play("1:6 40:5 42:6 44:5 80:6 82:5 84:6 86:5 88:6");
    assert_eq!(room.why(0), (Cause::Spent, 2, 0));
    room.play("90:5 92:6");
    assert_eq!(room.requests(), [(84, 0, 84), (92, 0, 92)]);
}

#[test]
fn a_charge_runs_through_diagonals_and_needs_its_whole_time() {
    let mut room = room(&["[4]6A"]);
    room.play("1:4 20:1 46:6A 50:4 94:6A");
    assert_eq!(room.why(0), (Cause::Short, 1, 1));
    assert_eq!(room.requests(), [(46, 0, 46)]);
}

#[test]
fn a_charge_counts_in_the_facing_at_either_end() {
    let mut room = room(&["[4]6A"]);
    room.play("1:4")
        .before(50)
        .face_left(true)
        .play("52:6A 60:4")
        .before(70)
        .face_left(false)
        .play("120:6A");
    assert_eq!(room.requests(), [(52, 0, 52), (120, 0, 120)]);
}

#[test]
fn turning_round_makes_no_event() {
    let mut room = room(&["66", "46"]);
    room.play("1:6")
        .before(3)
        .face_left(true)
        .before(5)
        .face_left(false);
    assert_eq!(room.requests(), []);
}

#[test]
fn directions_are_mirrored_when_facing_left() {
    let mut room = room(&["236A", "6B"]);
    room.face_left(true).play("1:2 3:1 5:4 6:4A 40:4B");
    assert_eq!(room.requests(), [(6, 0, 6), (40, 1, 40)]);
}

#[test]
fn a_circle_starts_anywhere_turns_either_way_and_beats_a_half_circle() {
    let made = requests(
        &["63214A", "360A"],
        "1:6 2:3 3:2 4:1 5:4 6:7 7:8A 9:5 40:2 42:6 44:8 46:4A",
    );
    assert_eq!(made, [(7, 1, 7), (46, 1, 46)]);
}

#[test]
fn a_step_with_a_question_mark_need_not_come() {
    let made = requests(&["41?23?6A"], "1:4 3:2 5:6 6:6A");
    assert_eq!(made, [(6, 0, 6)]);
}

#[test]
fn strict_allows_only_neutral_between_steps() {
    let mut room = room(&["236A strict"]);
    room.play("1:2 2:3 3:6 4:9 5:9A");
    assert_eq!(room.why(0), (Cause::Interrupted, 4, 0));
    room.play("40:2 41:3 42:6 43:5 44:A");
    assert_eq!(room.requests(), [(44, 0, 44)]);
}

#[test]
fn a_direction_before_a_button_is_a_condition() {
    let made = requests(&["A", "6A", "[2]+A"], "1:6 50:6A 52:5 53:A 55:1 56:1A");
    assert_eq!(made, [(50, 1, 50), (53, 0, 53), (56, 2, 56)]);
}

#[test]
fn motions_and_charges_go_on_in_a_freeze() {
    let mut room = room(&["236A", "[4]6B"]);
    room.before(2)
        .freeze_until(14)
        .play("3:2 5:3 7:6A 20:4")
        .before(30)
        .freeze_until(60)
        .play("65:6B");
    assert_eq!(room.requests(), [(7, 0, 7), (65, 1, 65)]);
}

#[test]
fn a_release_can_end_a_motion() {
    let mut room = room(&[]);
    room.bind(0, "236A").bind(0, "236]A[");
    room.play("1:A 10:2A 12:3A 14:6");
    assert_eq!(room.requests(), [(14, 0, 14)]);
}

#[test]
fn a_release_can_end_a_motion_after_its_press_was_used() {
    let made = requests(&["236]A[", "2A"], "1:2 2:2A 10:3A 12:6A 13:6");
    assert_eq!(made, [(2, 1, 2), (13, 0, 13)]);
}
