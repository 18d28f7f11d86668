//! What `check` finds in a move set, its graph, and `tune` on cancels.

use crate::{Desk, column};
use forgive::*;
use serde_json::json;

const HERO: &str = include_str!("../../../examples/combat.toml");

/// The lines of `check` without their excerpts, for a file with these `actions`.
fn findings(actions: &str) -> Vec<String> {
    let top = "buttons = ['A', 'B']\ntags = ['air']\ngroups.P = ['A', 'B']\ndefaults.length = '9f'";
    let run =
        Desk::with(&[("a", format!("{top}\n[actions]\n{actions}").as_bytes())]).run("check a");
    let lines = Vec::from_iter(run.out.lines().step_by(3).map(String::from));
    assert_eq!(run.code == Some(0), run.out.ends_with("no mistakes\n"));
    lines[..lines.len() - 1].into()
}

#[test]
fn check_finds_what_can_never_come_out_and_nothing_that_can() {
    let shadowed = Some(r#"a:7:1: "b" can never come out, as "a" always takes its input first"#);
    for (a, b, finding) in [
        ("patterns = 'A'", "patterns = 'A', needs = 'air'", shadowed),
        ("patterns = 'P'", "patterns = ['A', 'B']", shadowed),
        ("patterns = '236A rank=1'", "patterns = '236236A'", shadowed),
        (
            "patterns = 'A', needs = 'air', no_fallback = true",
            "patterns = 'A'",
            shadowed,
        ),
        (
            "patterns = 'A', cancels.into = ['a', 'b']",
            "patterns = 'A', follow_up = true",
            shadowed,
        ),
        (
            "patterns = 'A', blocked_by = 'air'",
            "patterns = 'A', needs = 'air'",
            None,
        ),
        (
            "patterns = 'A'",
            "patterns = 'A', needs = 'air', priority = 1",
            None,
        ),
        ("patterns = 'A', cooldown = '1s'", "patterns = 'A'", None),
        ("patterns = 'A'", "patterns = 'P'", None),
        ("patterns = 'A'", "patterns = 'A', length = 0", None),
        (
            "patterns = 'A', cancels.into = 'b'",
            "patterns = 'A', follow_up = true",
            None,
        ),
        (
            "",
            "needs = 'air', blocked_by = 'air'",
            Some(r#"as it needs "air", which also blocks"#),
        ),
        (
            "",
            "follow_up = true, cancels.into = 'b'",
            Some(r#""b" is a follow-up that nothing leads into"#),
        ),
        (
            "patterns = 'A'",
            "patterns = 'PP'",
            Some(r#"note: PP, the chord of "b", delays "a" by up to 3 ticks (50 ms);"#),
        ),
    ] {
        let found = findings(&format!("a = {{ {a} }}\nb = {{ {b} }}"));
        assert_eq!(found.len(), finding.iter().count(), "{a}; {b}: {found:?}");
        assert!(
            found
                .iter()
                .zip(finding)
                .all(|(line, part)| line.contains(part)),
            "{found:?}"
        );
    }
    assert_eq!(
        Desk::with(&[("a", HERO.as_bytes())]).text("check a"),
        "a: no mistakes\n"
    );
}

#[test]
fn the_graph_has_each_cancel_and_names_stay_text() {
    let rules = r#"
        buttons = "A"
        move_tags = "hit"
        [actions]
        'a"]<b>' = { patterns = "[A]", length = "9f", cancels = { into = "b", when = "2f..", needs = "hit" } }
        b = { follow_up = true }
        menu = {}"#;
    let graph = r#"flowchart LR
    a0["a#34;#93;#60;b#62;<br>#91;A#93;"]
    a1(["b"])
    a0 -.->|"2..9 hit"| a1
"#;
    assert_eq!(
        Desk::with(&[("a", rules.as_bytes())]).text("check --graph a"),
        graph
    );
}

#[test]
fn tune_tries_a_cancels_span_and_leaves_it_in_the_file() {
    let mut hero = Intents::new(IntentsConfig::new(60)).unwrap();
    hero.load_rules(HERO).unwrap();
    hero.start_capture(1 << 16).unwrap();
    for now in 0..200 {
        let pressed = [1, 8, 16, 101, 132].contains(&now).into();
        hero.feed(
            &InputSample {
                pressed,
                ..InputSample::default()
            },
            now,
        )
        .unwrap();
        hero.try_consume_next(now).unwrap();
    }
    let desk = Desk::with(&[
        ("a.fgvc", &hero.save_capture().unwrap()),
        ("a.toml", HERO.as_bytes()),
    ]);
    let answer = desk.json("tune a.fgvc --write a.toml");
    let mut cancels = answer["windows"].clone();
    cancels
        .as_array_mut()
        .unwrap()
        .retain(|curve| curve["window"] != "window");
    assert_eq!(
        column(&cancels, "of"),
        json!(["slash1 into slash2", "slash2 into slash3"])
    );
    assert_eq!(
        column(&cancels, "window"),
        json!(["cancel end", "cancel start"])
    );
    assert_eq!(column(&cancels, "suggested"), json!([32, 13]));
    let written = String::from_utf8(desk.read("a.toml")).unwrap();
    assert!(written.contains("14f..30f") && written.contains("16f..32f"));
    assert!(
        desk.text("why a.fgvc")
            .contains(r#""slash3" came 3 ticks too early for the cancel of "slash2"."#)
    );
}
