//! Files that cannot be read, and names that must stay text.

use crate::games::*;
use crate::{Desk, column};
use serde_json::{Value, json};

const COMMANDS: [&str; 4] = ["why", "tune", "report", "dump"];

#[test]
fn a_bad_file_is_named_with_its_cause_and_the_good_one_is_still_read() {
    let good = jumps(60);
    let changed = |index: usize| {
        let mut bytes = good.clone();
        bytes[index] ^= 4;
        bytes
    };
    let desk = Desk::with(&[
        ("good", &good),
        ("empty", b""),
        ("cut", &good[..good.len() / 2]),
        ("stub", b"FG"),
        ("damaged", &changed(30)),
        ("newer", &changed(4)),
        ("foreign", b"Copyright, and other text"),
    ]);
    let huge = std::fs::File::create(desk.0.path().join("huge")).unwrap();
    huge.set_len((65 << 20) + 1).unwrap();
    for command in COMMANDS {
        for (file, cause) in [
            ("empty", "is empty"),
            ("cut", "cut short"),
            ("stub", "cut short"),
            ("damaged", "damaged"),
            ("newer", "newer version"),
            ("foreign", "not a capture"),
            ("huge", "above 65 MiB"),
            ("missing", "os error"),
        ] {
            let alone = desk.run(&format!("{command} {file}"));
            let is_told = alone.errors.starts_with(&format!("forgive: {file}: "))
                && alone.errors.contains(cause);
            assert!(
                alone.code == Some(1) && is_told && alone.out.is_empty(),
                "{command}: {}",
                alone.errors
            );

            let both = desk.run(&format!("{command} {file} good --json"));
            let answer: Value = serde_json::from_str(&both.out).unwrap();
            assert_eq!(
                (both.code, column(&answer["errors"], "file")),
                (Some(1), json!([file]))
            );
            assert!(both.out.contains("jump"), "{command}: {}", both.out);
        }
    }
}

#[test]
fn a_replay_that_diverges_is_reported() {
    // The file's first hash of answers is changed, and its checksum is made right again.
    let mut body = jumps(60);
    body.truncate(body.len() - 8);
    body[12] ^= 1;
    body.extend(xxhash_rust::xxh3::xxh3_64(&body).to_le_bytes());
    let desk = Desk::with(&[("odd", &body)]);
    let message =
        "forgive: odd: the replay answers otherwise than the game's run did, between 0 and 360\n";
    for command in &COMMANDS[..3] {
        let run = desk.run(&format!("{command} odd"));
        assert_eq!((run.code, run.errors.as_str()), (Some(1), message));
    }
}

#[test]
fn a_name_cannot_control_the_terminal_or_the_page() {
    let desk = Desk::with(&[("a", &fight(HOSTILE).save_capture().unwrap())]);
    for command in COMMANDS {
        for option in ["", " --json", " --action none", " gone\x1b[2J"] {
            let run = desk.run(&format!("{command} a{option}"));
            let text = run.out + &run.errors;
            assert!(
                !text.contains(|letter: char| letter.is_control() && letter != '\n'),
                "{text:?}"
            );
        }
    }
    assert_eq!(
        desk.json("why a")["files"][0]["losses"][0]["action_name"],
        HOSTILE
    );
    let page = String::from_utf8(desk.read("report.html")).unwrap();
    assert!(page.contains("&lt;img src=x") && !page.contains("<img"));
}

#[test]
fn the_browsers_fixture_is_the_capture_with_that_name() {
    let bytes = fight(HOSTILE).save_capture().unwrap();
    assert!(std::fs::read("tests/browser/markup.fgvc").unwrap() == bytes);
}
