//! One press with several candidates, where it meets the buffer's other rules.

use crate::game::{Game, Way, loaded};
use forgive::*;

const STANCES: &str = r#"
buttons = ["A", "B"]
tags = ["air", "combo", "stunned", "menu"]
actions.throw = { patterns = "A+B", needs = "combo", blocked_by = "stunned" }
actions.finisher = { patterns = "A", needs = "combo", blocked_by = "stunned", priority = 1 }
actions.jab = { patterns = "A", blocked_by = ["air", "stunned"], dropped_by = "menu", window = "3f" }
actions.air_jab = { patterns = "A", needs = "air", window = "9f", sample = "aim_at_press" }
"#;

#[test]
fn candidates_meet_chords_windows_and_dropping_tags() {
    for (script, moves) in [
        // A press that is held back is judged as of its stamp, but a stun that came since stops it.
        ("0+combo/4 1=A", "finisher@4"),
        ("0+combo 1=A 2-combo", "finisher@4"),
        ("0+combo/4 1=A 3+stunned", ""),
        ("0+combo/1 1=A", "jab@4"),
        // An illegal chord gives what one of its presses would.
        ("1=A,B", "jab@1"),
        // Each candidate has its own window.
        ("0+stunned 1=A,B 4-stunned", "jab@4"),
        ("0+stunned 1=A,B 5-stunned 10+air", "air_jab@10"),
        ("0+stunned 1=A,B 2+menu 3-menu 3-stunned 4+air", "air_jab@4"),
    ] {
        for way in Way::ALL {
            assert_eq!(
                Game::driven(STANCES, way).play(script),
                moves,
                "{script}, {way:?}"
            );
        }
    }
}

#[test]
fn each_candidate_takes_its_own_payload() {
    for (is_in_air, target) in [(false, 3), (true, 77)] {
        let mut intents = loaded(STANCES, 60);
        intents
            .set_aim(Payload {
                target: 77,
                ..Payload::default()
            })
            .unwrap();
        intents.set_tags(Tags(1), is_in_air, 0).unwrap();
        intents
            .feed(
                &InputSample {
                    pressed: 3,
                    ..InputSample::default()
                },
                0,
            )
            .unwrap();
        intents.set_aim(Payload::default()).unwrap();
        assert_eq!(
            intents.try_consume_next(0).unwrap().unwrap().payload.target,
            target
        );
    }
}

#[test]
fn actions_on_one_input_share_the_games_own_request() {
    let rules = r#"
        tags = ["air"]
        defaults = { input = 1, hold_limit = "1s", length = "9f" }
        actions.jab = { blocked_by = "air" }
        actions.air_jab = { needs = "air" }"#;
    let (mut intents, [jab, air_jab]) = (loaded(rules, 60), [0, 1].map(Action));
    intents.set_tags(Tags(1), true, 0).unwrap();
    intents.request(jab, None, 1).unwrap();
    assert_eq!(intents.try_consume(jab, 1), Ok(None));
    assert!(intents.try_consume(air_jab, 1).unwrap().is_some());
    intents.request(jab, None, 2).unwrap();
    intents.release(air_jab, 3).unwrap();
    assert_eq!(intents.try_consume_next(10), Ok(None));
    assert_eq!((intents.stats().requested, intents.stats().expired), (2, 1));
}

#[test]
fn a_press_that_cannot_run_in_time_replaces_none_that_can() {
    let rules = r#"
        buttons = ["A", "B"]
        queues.spells = {}
        defaults = { queue = "spells", window = "24f", length = "20f" }
        actions.fire = { patterns = "A" }
        actions.frost = { patterns = "B", cooldown = "8s", priority = 1 }"#;
    for script in ["1:B 5:A 10:B", "1:B 5:B 10:A"] {
        assert_eq!(Game::new(rules).play(script), "frost@1 fire@21");
    }
    assert_eq!(Game::new(rules).play("1:A 5:A 10:B"), "fire@1 frost@21");
}

#[test]
fn a_long_frame_keeps_a_cancel_that_opened_and_closed_inside_it() {
    let rules = r#"
        defaults = { length = "1s", window = "20ms" }
        actions.slash = { cancels = { into = "roll", when = "40ms..60ms" } }
        actions.roll = {}"#;
    for (pressed_at, is_kept) in [(15, false), (25, true), (59, true), (60, false)] {
        let mut intents = loaded(rules, 1000);
        intents.request(Action(0), None, 0).unwrap();
        intents.try_consume_next(0).unwrap().unwrap();
        intents.request(Action(1), None, pressed_at).unwrap();
        assert_eq!(
            intents.try_consume_next(100).unwrap().is_some(),
            is_kept,
            "{pressed_at}"
        );
    }
}

#[test]
fn a_chord_among_late_frames_takes_over_only_its_own_press() {
    let rules = r#"
        buttons = ["A", "B"]
        controls.chord_mode = "cancel"
        actions.jab = { patterns = "A", depth = 2 }
        actions.throw = { patterns = "A+B" }"#;
    let mut intents = loaded(rules, 60);
    for (played_at, down) in [(0, 0), (1, 1), (3, 0), (9, 1), (10, 3)] {
        let player_time = Some(played_at);
        intents
            .feed(
                &InputSample {
                    down,
                    player_time,
                    ..InputSample::default()
                },
                20,
            )
            .unwrap();
    }
    let given = Vec::from_iter(intents.ready(20).unwrap().map(|intent| intent.action.0));
    assert_eq!((given, intents.stats().requested), (vec![0, 1], 2));
}

#[test]
fn a_held_back_press_gets_no_tag_that_another_has_used_up() {
    let rules = r#"
        buttons = ["A", "B", "C"]
        tags = "meter"
        defaults.needs = "meter"
        actions.one = { patterns = "A" }
        actions.other = { patterns = "B" }
        actions.chord = { patterns = ["A+C", "B+C"] }"#;
    for way in Way::ALL {
        assert_eq!(
            Game::driven(rules, way).play("0+meter 1=A 2=A,B 4-meter"),
            "one@4"
        );
    }
}

#[test]
fn hit_stop_reopens_no_cancel_for_a_held_back_press() {
    let rules = r#"
        buttons = ["A", "B", "C"]
        defaults.length = "30f"
        actions.kick = { patterns = "C", cancels = { into = "jab", when = "..5f" } }
        actions.jab = { patterns = "A" }
        actions.throw = { patterns = "A+B" }"#;
    assert_eq!(Game::new(rules).play("1:C 7~20 8=A"), "kick@1");
    assert_eq!(Game::new(rules).play("1:C 5=A 7~20"), "kick@1 jab@20");
}
