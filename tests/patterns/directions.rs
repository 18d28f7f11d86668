//! How the stick and the keys become one direction.

use crate::room::*;
use forgive::*;

#[test]
fn each_axis_settles_opposites_by_its_own_rule() {
    let mut room = room(&[]);
    room.controls(|controls| controls.opposites_x = Opposites::Last);
    assert_eq!(room.play("1:l 3:lr").direction, 6);
    assert_eq!(room.play("5:l").direction, 4);
    assert_eq!(room.play("7:ud").direction, 5);
}

#[test]
fn the_first_of_two_opposites_can_win() {
    let mut room = room(&[]);
    room.controls(|controls| controls.opposites_x = Opposites::First);
    assert_eq!(room.play("1:l 2:lr").direction, 4);
    assert_eq!(room.play("3:r").direction, 6);
    assert_eq!(room.play("4:lr").direction, 6);
    assert_eq!(room.play("5:l").direction, 4);
}

#[test]
fn a_resting_stick_leaves_the_keys_alone() {
    let mut room = room(&["66"]);
    assert_eq!(room.play("1:r@1,0 2:r@0,0 3:r@-2,1").direction, 6);
    assert_eq!(room.requests(), []);
}

#[test]
fn the_stick_lets_go_nearer_the_centre_than_it_engages() {
    let mut room = room(&["66"]);
    assert_eq!(room.play("1:@63,0").direction, 5);
    assert_eq!(room.play("2:@64,0").direction, 6);
    assert_eq!(room.play("3:@51,0").direction, 6);
    assert_eq!(room.play("4:@66,0 5:@50,0").direction, 5);
    assert_eq!(room.play("6:@63,0").direction, 5);
    assert_eq!(room.requests(), []);
}

#[test]
fn a_diagonal_is_left_at_a_flatter_angle_than_it_is_entered() {
    let mut room = room(&[]);
    assert_eq!(room.play("1:@100,-51").direction, 6);
    assert_eq!(room.play("2:@100,-52").direction, 3);
    assert_eq!(room.play("3:@100,-32").direction, 3);
    assert_eq!(room.play("4:@100,-31").direction, 6);
}

#[test]
fn opposites_that_come_together_have_no_last() {
    let mut room = room(&[]);
    room.controls(|controls| controls.opposites_x = Opposites::Last);
    room.controls(|controls| controls.opposites_y = Opposites::Up);
    assert_eq!(room.play("1:lr").direction, 5);
    assert_eq!(room.through(2).direction, 5);
    assert_eq!(room.play("3:lrud").direction, 8);
}

#[test]
fn a_key_tapped_between_two_samples_is_held_for_one() {
    let mut room = room(&["66"]);
    assert_eq!(room.play("1:!r").direction, 6);
    assert_eq!(room.through(2).direction, 5);
    room.play("5:!r");
    assert_eq!(room.requests(), [(5, 0, 5)]);
}
