//! `why`, `tune` and `report` on good captures.

use crate::games::*;
use crate::{Desk, column};
use serde_json::json;

fn desk() -> Desk {
    let fight = fight("Dodge").save_capture().unwrap();
    Desk::with(&[
        ("a.fgvc", &jumps(60)),
        ("us.fgvc", &jumps(1_000_000)),
        ("b.fgvc", &fight),
    ])
}

#[test]
fn why_gives_each_loss_with_a_timeline_and_then_the_totals() {
    let expected = r#"b.fgvc: intent buffer, 0:01.6 of play, 2 presses, 2 lost
In the timelines, * is the press, - its wait, x its end and + another press.

0:00.1, tick 10, Dodge: The press was blocked by "Dodge". A window 2 ticks longer would have saved it.
  press |                    *------x
  Dodge |          ==================

0:01.1, tick 70, action 5: The press was legal, but the game never tried to consume it.
  press |                    *------x

Totals by cause
      1  blocked
      1  the game never tried to consume it
"#;
    assert_eq!(desk().text("why b.fgvc"), expected);
}

#[test]
fn why_puts_the_objects_and_the_notes_of_a_playtest_in_one_list() {
    let expected = r#"run: 2 objects, 0:01.0 of play, 2 presses, 2 lost
  hero, jump: 1 object, 1 press, 1 lost
  hero, intent buffer: 1 object, 1 press, 1 lost
In the timelines, * is the press, - its wait, x its end and + another press.

0:00.0, note: hero

0:00.5, tick 129, hero, hero: The game cancelled the press.
  press |                    x

0:00.5, hero reached no object: hero

0:01.0, time 6000 ms, hero, jump: The object was destroyed while the press waited.
  press  |                    *--x
  ground |
          a column is 16 ms

Totals by cause
      1  cancelled by the game
      1  the object was destroyed
      1  reached no object
"#;
    let desk = Desk::with(&[("run", &run_of("hero"))]);
    assert_eq!(desk.text("why run"), expected);
    let answer = desk.json("why run --from 0.2s");
    assert_eq!(column(&answer["files"], "destroyed"), json!([true, false]));
    assert_eq!(column(&answer["notes"], "microseconds"), json!([500_000]));
}

#[test]
fn why_totals_many_files_on_any_clock() {
    let answer = desk().json("why a.fgvc us.fgvc");
    let [ticks, microseconds] = [0, 1].map(|index| &answer["files"][index]["losses"]);
    assert_eq!(column(ticks, "by"), json!([2, 3, 0]));
    assert_eq!(column(microseconds, "by"), json!([33_333, 50_000, 0]));
    assert_eq!(
        column(ticks, "cause"),
        json!(["late_for_ground", "early", "airborne"])
    );
    assert_eq!(column(&answer["totals"], "count"), json!([2, 2, 2]));
}

#[test]
fn why_is_narrowed_by_action_and_by_time() {
    let desk = desk();
    for (options, times) in [
        ("a.fgvc --from 100", json!([100, 300])),
        ("a.fgvc --from 1.6s --to 0:01.6", json!([100])),
        ("a.fgvc --to -1", json!([])),
        ("us.fgvc --from 0:00:02", json!([5_000_000])),
        ("us.fgvc --from 1667ms --to 1667ms", json!([1_666_666])),
        ("a.fgvc --action JUMP --to 8", json!([8])),
        ("b.fgvc --action dodge", json!([10])),
        ("b.fgvc --action 5", json!([70])),
        ("b.fgvc --action 5 --action 3", json!([10, 70])),
    ] {
        let answer = desk.json(&format!("why {options}"));
        assert_eq!(
            column(&answer["files"][0]["losses"], "time"),
            times,
            "{options}"
        );
    }
    for (options, message) in [
        (
            "--action roll",
            "no action is called \"roll\"; there are: Dodge, action 5",
        ),
        ("--from 9 --to 8", "--from is after --to"),
        ("--from soon", "1:30 or 90s"),
        ("--from 1.5", "1:30 or 90s"),
    ] {
        let run = desk.run(&format!("why b.fgvc {options}"));
        assert!(
            run.code == Some(2) && run.errors.contains(message),
            "{}",
            run.errors
        );
    }
}

#[test]
fn tune_lists_the_presses_that_each_value_saves_or_loses() {
    let answer = desk().json("tune a.fgvc a.fgvc us.fgvc");
    let windows = &answer["windows"];
    assert_eq!(column(windows, "presses"), json!([8, 8, 4, 4]));
    assert_eq!(
        column(windows, "suggested"),
        json!([9, 8, 150_000, 140_000])
    );
    let at = |value: usize, list: &str| column(&windows[0]["values"][value][list], "time");
    assert_eq!(
        [at(3, "lost"), at(4, "lost")],
        [json!([200, 200]), json!([])]
    );
    assert_eq!(
        [at(8, "saved"), at(9, "saved")],
        [json!([]), json!([100, 100])]
    );
}

#[test]
fn tune_tells_the_curves_of_unlike_clocks_apart() {
    let text = desk().text("tune a.fgvc us.fgvc");
    for rate in [60, 1_000_000] {
        assert!(text.contains(&format!("jump, buffer_window, at {rate} units a second: ")));
    }
}

#[test]
fn tune_warns_that_a_saved_press_may_be_unwanted() {
    let text = desk().text("tune b.fgvc");
    assert!(
        text.contains("8 ticks (133 ms)       1       0  suggested\n"),
        "{text}"
    );
    assert!(
        text.contains("action 5, window: 0 of 1 press used, and no value would"),
        "{text}"
    );
    assert!(
        text.contains("not always one that the player still wanted"),
        "{text}"
    );
}

#[test]
fn report_writes_one_page_and_never_over_a_capture() {
    let desk = desk();
    let answer = desk.json("report a.fgvc b.fgvc");
    assert_eq!(
        [&answer["report"], &answer["lost"]],
        [&json!("report.html"), &json!(5)]
    );
    assert!(
        String::from_utf8(desk.read("report.html"))
            .unwrap()
            .contains("5 of 6 presses lost")
    );
    assert!(
        desk.text("report a.fgvc -o -")
            .starts_with("<!doctype html>")
    );
    std::fs::hard_link(desk.0.path().join("a.fgvc"), desk.0.path().join("link")).unwrap();
    for (arguments, code, message) in [
        ("-o a.fgvc b.fgvc", 2, "overwrite a capture"),
        ("b.fgvc -o link", 2, "overwrite a capture"),
        ("a.fgvc -o - --json", 2, "would both write"),
        ("a.fgvc -o no/page.html", 1, "no/page.html: "),
    ] {
        let run = desk.run(&format!("report {arguments}"));
        assert!(
            run.code == Some(code) && run.errors.contains(message),
            "{}",
            run.errors
        );
    }
    assert_eq!(desk.read("a.fgvc"), jumps(60));
}

#[test]
fn a_capture_with_no_calls_is_no_error() {
    let mut jump = forgive::Jump::new(forgive::JumpConfig::new(60)).unwrap();
    jump.start_capture(4096).unwrap();
    let desk = Desk::with(&[("new.fgvc", &jump.save_capture().unwrap())]);
    assert!(desk.text("why new.fgvc").ends_with("No press was lost.\n"));
    assert_eq!(desk.text("tune new.fgvc"), "There is no press to judge.\n");
    assert_eq!(desk.text("report new.fgvc"), "Wrote report.html\n");
}

#[test]
fn a_capture_from_an_older_release_is_read_and_said_to_be_judged_anew() {
    let old = include_bytes!("../../../tests/causes/golden/changed-1.fgvc");
    let desk = Desk::with(&[("old", old), ("new", &jumps(60))]);
    for command in ["why", "tune"] {
        let says_so = |file| {
            desk.text(&format!("{command} {file}"))
                .contains("Newer rules judged")
        };
        assert_eq!([says_so("old"), says_so("new")], [true, false]);
    }
    let files = &desk.json("why old new")["files"];
    assert_eq!(column(files, "rejudged"), json!([true, false]));
}
