//! The notation of move lists, played as those lists mean it.

use crate::room::*;
use forgive::*;

/// P is A, B or C, and K is D or E. Each pattern has the action of its index.
fn played(patterns: &[&str], script: &str) -> Vec<(Time, u8)> {
    let mut room = room(&[]);
    room.intents.name_buttons("P", 7).unwrap();
    room.intents.name_buttons("K", 24).unwrap();
    for (action, pattern) in (0..).zip(patterns) {
        room.bind(action, pattern);
    }
    Vec::from_iter(
        room.play(script)
            .requests()
            .iter()
            .map(|made| (made.0, made.1)),
    )
}

#[test]
fn each_form_comes_out_when_it_should_and_only_then() {
    for (pattern, script, ticks) in [
        ("236PP", "1:2 2:3 3:6A 5:6AC", &[5][..]),
        ("236PP", "1:2 2:3 3:6A 4:6 5:6A", &[]),
        ("PP", "1:ABC 9:5 20:B 24:BC", &[1]),
        ("PP", "1:A 20:AB 21:ABC", &[21]),
        ("P+K", "1:AB 9:5 20:C 22:CE", &[22]),
        ("236A/D", "1:2 2:3 3:6D 20:2 21:3 22:6B", &[3]),
        ("[P]", "1:B 3:BC 40:5 50:A 55:5", &[16]),
        ("[PP]", "1:B 3:BC", &[18]),
        ("<P>", "1:B 3:5 10:C 40:5", &[3]),
        ("]P:500ms[", "1:B 20:5 30:C 60:5", &[60]),
        ("<P>,D", "1:A 2:AB 3:A 4:5 6:D", &[6]),
        ("]4[", "1:4 5:1 9:2 12:6 15:5", &[9]),
        ("]4:20[,A", "1:4 9:5 10:A 20:4 40:5 42:A", &[42]),
        ("66,[6]", "1:6 3:5 5:6 40:5 50:6 52:5 54:6 60:5", &[20]),
        ("66,[6]", "1:6 40:5 42:6", &[]),
        (
            "A+D,66",
            "1:A 3:AD 5:6 6:5 7:6 30:A 35:AD 37:6 38:5 39:6",
            &[7],
        ),
        ("41(2)36A", "1:4 2:1 3:3 4:6A", &[4]),
        ("4/6A", "1:4A 5:5 9:A 12:5 15:6A", &[1, 15]),
    ] {
        let made = Vec::from_iter(played(&[pattern], script).iter().map(|made| made.0));
        assert_eq!(made, ticks, "{pattern}: {script}");
    }
}

#[test]
fn a_spare_press_of_a_chord_makes_no_request() {
    let script = "1:2 2:3 3:6AB 6:6ABC 20:5 30:C";
    assert_eq!(
        played(&["236PP", "C", "<C:20>"], script)[..2],
        [(3, 0), (30, 1)]
    );
    let mut room = room(&["236A+B", "C"]);
    room.bind(0, "236A+C").bind(0, "236B+C");
    assert_eq!(room.play("1:2 2:3 3:6ABC").requests(), [(3, 0, 3)]);
}

#[test]
fn two_of_a_group_wait_for_the_third_if_that_is_a_move() {
    assert_eq!(
        played(&["PP", "PPP"], "1:AB 3:ABC 9:5 20:BC"),
        [(3, 1), (23, 0)]
    );
}

#[test]
fn a_held_dash_follows_the_dash() {
    assert_eq!(played(&["66", "66,[6]"], "1:6 3:5 5:6"), [(5, 0), (20, 1)]);
}

#[test]
fn a_capture_of_0_2_0_keeps_its_sequences() {
    // Its patterns are "AB" and "PP", and its player presses A and then B, and later B twice.
    let capture = Capture::read(include_bytes!("side-by-side-1.fgvc")).unwrap();
    let used = capture
        .presses()
        .iter()
        .filter(|press| press.fate == Fate::Used);
    assert_eq!(
        Vec::from_iter(used.map(|press| (press.action.0, press.stamp))),
        [(0, 8), (1, 48)]
    );
}
