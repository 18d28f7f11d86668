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
fn a_capture_that_other_rules_made_is_read_and_said_to_be() {
    // The file's first hash of answers is changed, and its checksum is made right again.
    let mut body = jumps(60);
    body.truncate(body.len() - 8);
    body[18] ^= 1;
    body.extend(xxhash_rust::xxh3::xxh3_64(&body).to_le_bytes());
    let desk = Desk::with(&[("odd", &body)]);
    for command in ["why odd", "tune odd", "report odd -o -"] {
        assert!(desk.text(command).contains("Each press ended as shown"));
    }
    assert_eq!(desk.json("why odd")["files"][0]["lost"], 3);
}

#[test]
fn a_name_cannot_control_the_terminal_or_the_page() {
    let desk = Desk::with(&[("a", &run_of(HOSTILE))]);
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
        desk.json("why a")["files"][1]["losses"][0]["action_name"],
        HOSTILE
    );
    let page = String::from_utf8(desk.read("report.html")).unwrap();
    assert!(page.contains("&lt;img src=x") && !page.contains("<img"));
}

#[test]
fn a_reader_that_leaves_early_changes_no_exit_code() {
    let desk = Desk::with(&[("good", &jumps(60))]);
    for (files, code) in [(&["good", "missing"][..], 1), (&["good"], 0)] {
        for command in ["why", "dump"] {
            let (_, closed) = std::io::pipe().unwrap();
            let run = desk
                .command()
                .arg(command)
                .args(files)
                .stdout(closed)
                .output();
            assert_eq!(run.unwrap().status.code(), Some(code), "{command}");
        }
    }
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let mut coyote = forgive::Coyote::new(forgive::CoyoteConfig::new(60)).unwrap();
    coyote.start_capture(64 << 20).unwrap();
    (0..=1 << 21).for_each(|now| _ = coyote.try_consume(now));
    let run = Desk::with(&[("big", &coyote.save_capture().unwrap())]).run("why big");
    assert!(
        run.errors.contains("over 2097152 presses"),
        "{}",
        run.errors
    );
}
