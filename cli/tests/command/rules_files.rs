//! `check`, `tune --write` and the schema.

use crate::{Desk, column, games};
use forgive::{Intents, IntentsConfig};
use serde_json::{Value, json};

#[test]
fn check_marks_every_mistake_in_every_file() {
    let bad =
        "\u{feff}tags = 'air'\r\n[actions.'剣']\r\n\tneeds = ['剣', 'ari'] # \u{9b}\r\nwindow = 3";
    let desk = Desk::with(&[("good.toml", b"tags = 'air'"), ("bad.toml", bad.as_bytes())]);
    assert_eq!(desk.text("check good.toml"), "good.toml: no mistakes\n");
    let run = desk.run("check bad.toml missing.toml good.toml");
    assert_eq!(run.code, Some(1));
    assert!(run.errors.starts_with("forgive: missing.toml: "));
    let second = "\
bad.toml:3:16: there is no declared tag \"ari\"; the nearest is \"air\"
      3 |  needs = ['剣', 'ari'] # \\u{9b}
        |                 ^^^^^
";
    assert!(run.out.contains(second), "{}", run.out);
    assert!(
        run.out
            .ends_with("bad.toml: 3 mistakes\ngood.toml: no mistakes\n")
    );

    let run = desk.run("check --json bad.toml");
    let answer: Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!((run.code, &answer["errors"]), (Some(1), &json!([])));
    assert_eq!(column(&answer["mistakes"], "line"), json!([3, 3, 4]));
    assert_eq!(column(&answer["mistakes"], "column"), json!([11, 16, 10]));
    assert_eq!(answer["mistakes"][2]["excerpt"], "window = 3");
}

#[test]
fn check_judges_times_on_the_games_clock() {
    let desk = Desk::with(&[("a.toml", b"controls.hold = '5ms'")]);
    assert_eq!(desk.run("check a.toml").code, Some(1));
    desk.text("check --rate 1000000 a.toml");
}

/// The rules after `tune --write`, which a second run leaves alone.
fn tuned(capture: &[u8], rules: &str) -> String {
    let desk = Desk::with(&[("a.fgvc", capture), ("rules.toml", rules.as_bytes())]);
    assert!(
        desk.text("tune --write rules.toml a.fgvc")
            .contains(" is now ")
    );
    let written = desk.read("rules.toml");
    assert!(
        desk.text("tune --write rules.toml a.fgvc")
            .ends_with("rules.toml is unchanged.\n")
    );
    assert_eq!(desk.read("rules.toml"), written);
    String::from_utf8(written).unwrap()
}

#[test]
fn write_changes_a_window_and_nothing_else() {
    let capture = games::fight("slash").save_capture().unwrap();
    // What stands in <> is there only before, and what stands in «» only after.
    for rules in [
        "\u{feff}# top\r\n[actions.Slash] # a\r\n  Window  = <'6f'>«'8f'» # b\r\n\r\n# end",
        "[actions.slash]\nwindow = <\"100ms\">«\"133ms\"»\n",
        "[actions.slash]\nwindow = <\"0.1s\">«\"0.133s\"»\n",
        "frame_rate = 120\n[actions.slash]\nwindow = <\"1f\">«\"16f\"»\n",
        "frame_rate = 25\n[actions.slash]\nwindow = <\"1f\">«\"133ms\"»\n",
        "[actions.slash] # a«\r\n\twindow = \"8f\"»\r\n\t# why\r\n\tpriority = 1\r\n",
        "[defaults]\nwindow = '50ms'\n[actions.slash]«\nwindow = \"133ms\"»",
        "[actions]\nslash = { «window = \"8f\", »priority = 1 }\n",
        "[actions]\nslash = {« window = \"8f\" »}\n",
        "actions.slash.«window = \"8f\"\nactions.slash.»priority = 1\ntags = []\n",
    ] {
        let without = |marks: [char; 2], others: [char; 2]| {
            String::from_iter(rules.split(marks).step_by(2)).replace(others, "")
        };
        let (old, new) = (['<', '>'], ['«', '»']);
        assert_eq!(tuned(&capture, &without(new, old)), without(old, new));
    }
}

#[test]
fn write_finds_an_action_as_the_loader_does() {
    let capture = games::fight("big slash").save_capture().unwrap();
    let header = "[actions.'Big\u{a0}Slash']";
    assert_eq!(
        tuned(&capture, header),
        format!("{header}\nwindow = \"8f\"")
    );
}

#[test]
fn write_gives_a_jump_its_table() {
    let expected = "tags = []\n\n[jump]\ncoyote_window = \"8f\"\nbuffer_window = \"9f\"\n";
    assert_eq!(tuned(&games::jumps(60), "tags = []"), expected);
    let rules = tuned(&games::jumps(1_000_000), "[jump]\nbuffer_window = '1f'\n");
    assert_eq!(
        rules,
        "[jump]\ncoyote_window = \"140ms\"\nbuffer_window = '9f'\n"
    );
}

#[test]
fn write_changes_nothing_when_it_cannot_be_sure() {
    let (ticks, slow) = (games::jumps(60), games::jumps(30));
    let fight = games::fight("slash").save_capture().unwrap();
    for (rules, captures, code, cause) in [
        (
            "[jump]\nbufer_window = '1f'",
            "ticks",
            1,
            "line 2, column 1",
        ),
        ("[jump]", "ticks missing", 1, "a capture could not be read"),
        ("[jump]", "ticks slow", 1, "different clocks"),
        ("[actions.kick]", "fight", 0, "has no action \"slash\""),
    ] {
        let files = [
            ("ticks", &ticks[..]),
            ("slow", &slow),
            ("fight", &fight),
            ("r", rules.as_bytes()),
        ];
        let desk = Desk::with(&files);
        let run = desk.run(&format!("tune --write r {captures}"));
        let said = run.out + &run.errors;
        assert!(run.code == Some(code) && said.contains(cause), "{said}");
        assert_eq!(desk.read("r"), rules.as_bytes());
    }
}

/// A line of a rules file for each key under `path` and each kind of value that `schema` allows.
fn lines(path: &str, schema: &Value) -> Vec<String> {
    let list = |key: &str| schema[key].as_array().into_iter().flatten();
    let mut found = Vec::from_iter(list("anyOf").flat_map(|other| lines(path, other)));
    found.extend(list("enum").map(|value| format!("{path} = {value}")));
    for (key, inner) in schema["properties"].as_object().into_iter().flatten() {
        found.extend(lines(
            format!("{path}.{key}").trim_start_matches('.'),
            inner,
        ));
    }
    if schema["additionalProperties"].is_object() {
        found.extend(lines(
            &format!("{path}.name"),
            &schema["additionalProperties"],
        ));
    }
    let value = match schema["type"].as_str() {
        Some("integer") => schema["maximum"].as_i64().unwrap_or(64).to_string(),
        Some("boolean") => "true".into(),
        Some("string") if schema["pattern"].is_string() => "'1s'".into(),
        Some("string") => "'x'".into(),
        _ if schema["items"].is_object() => "['x']".into(),
        _ => return found,
    };
    found.push(format!("{path} = {value}"));
    found
}

#[test]
fn the_loader_takes_all_that_the_schema_offers() {
    let schema = serde_json::from_str(include_str!("../../../forgive-rules.schema.json")).unwrap();
    let lines = lines("", &schema);
    assert!(lines.len() > 80, "{lines:?}");
    for line in &lines {
        let names = ["buttons = 'x'", "tags = 'x'", "queues.x = {}"].into_iter();
        let names =
            Vec::from_iter(names.filter(|names| !line.starts_with(&names[..names.len() - 3])));
        // A cancel needs a move, and an action to lead into.
        let line = &match line.split_once(".cancels") {
            Some((table, " = ['x']" | ".into = ['x']")) => {
                format!("{table}.cancels.into = 'x'\n{table}.length = '1s'\nactions.x = {{}}")
            }
            Some((table, key)) => format!(
                "{table}.cancels.into = 'x'\n{table}.length = '2s'\nactions.x = {{}}\n{table}.cancels{}",
                key.replace("1s", "1s..")
            ),
            None => line.clone(),
        };
        let text = format!("{}\n{line}", names.join("\n"));
        let result = Intents::new(IntentsConfig::new(60))
            .unwrap()
            .load_rules(text);
        // The axes share their enum.
        assert_eq!(
            result.is_err(),
            line == "controls.opposites_x = \"up\"",
            "{line}: {result:?}"
        );
    }
}
