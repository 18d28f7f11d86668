//! Switching sides in the middle of a pattern.

use crate::room::*;

/// The ticks on which `pattern` comes out, if the player faces left from the script `after` on.
fn across(pattern: &str, before: &str, after: &str) -> Vec<i64> {
    let mut room = room(&[pattern]);
    let switch = after.split_once(':').unwrap().0.parse().unwrap();
    room.play(before).before(switch).face_left(true).play(after);
    room.requests().iter().map(|made| made.0).collect()
}

#[test]
fn walking_forward_through_a_switch_charges_nothing() {
    assert_eq!(across("[4]6A", "1:6", "61:6 63:4 65:4A"), []);
    assert_eq!(across("[4:20]", "1:6", "15:6"), [35]);
}

#[test]
fn holding_back_through_a_cross_up_keeps_the_charge() {
    assert_eq!(across("[4]6A", "1:4", "31:6 61:4 63:4A"), [63]);
    assert_eq!(across("[4:20]", "1:4", "15:6"), [21]);
    assert_eq!(across("[2]8A", "1:1", "31:1 50:8 51:8A"), [51]);
}

#[test]
fn the_new_back_is_not_the_forward_of_a_charge() {
    assert_eq!(across("[4]6A", "1:4", "51:6 56:6A"), []);
}

#[test]
fn a_motion_fits_in_the_facing_of_each_moment_or_wholly_in_its_first() {
    assert_eq!(across("623A", "1:6 3:3 5:2", "7:2 8:1 10:1A"), [10]);
    assert_eq!(across("623A", "1:6 3:3 5:2", "7:2 8:3 10:3A"), [10]);
    assert_eq!(across("623A", "1:4 3:1 5:2", "7:2 8:1 10:1A"), []);
}

#[test]
fn a_switch_is_no_tap() {
    assert_eq!(across("66", "1:6 3:5 5:4", "7:4"), []);
    assert_eq!(across("66", "1:4", "7:4 9:5 11:4"), []);
}
