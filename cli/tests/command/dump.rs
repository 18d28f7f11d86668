//! `dump` on each format.

use crate::games::*;
use crate::{Desk, column};
use forgive::*;
use serde_json::json;

fn saved(save: impl FnOnce(&mut [u8]) -> Result<usize>) -> Vec<u8> {
    let mut bytes = vec![0; 1 << 16];
    let size = save(&mut bytes).unwrap();
    bytes[..size].into()
}

fn lines(bytes: &[u8]) -> Vec<String> {
    let text = Desk::with(&[("file", bytes)]).text("dump file");
    text.lines().map(|line| line.trim().into()).collect()
}

#[test]
fn a_capture_has_its_settings_and_each_call() {
    let lines = lines(&jumps(60));
    assert_eq!(lines[0], r#"capture object="jump" version=2"#);
    assert!(lines[2].starts_with("configure units_per_second=60 buffer_window=6 "));
    assert!(
        lines.contains(&r#"8  step facts=["pressed"] wall_side=0 velocity=[0.0,0.0,0.0]"#.into())
    );
    assert_eq!(
        lines.iter().filter(|line| line.contains("  step ")).count(),
        361
    );
}

#[test]
fn a_snapshot_shows_what_waits_whatever_its_settings_were() {
    let mut jump = Jump::new(JumpConfig::new(1_000_000)).unwrap();
    jump.request(5);
    jump.request(99_000);
    jump.peek(90_000).unwrap();
    let found = lines(&saved(|bytes| jump.save(bytes)));
    let request = r#"5  request since={"at":5,"start":5} held=true is_kept=false"#;
    assert_eq!(
        found[..3],
        [
            r#"90000  snapshot object="jump" version=3"#,
            request,
            "99000  coming_press"
        ]
    );

    let mut intents = fight("x");
    intents.bind(Action(200), "#0,#1").unwrap();
    intents.bind(Action(201), "#0").unwrap();
    for (tick, down) in [(100, 0), (101, 1)] {
        intents
            .feed(
                &InputSample {
                    down,
                    ..InputSample::default()
                },
                tick,
            )
            .unwrap();
    }
    let coyote = Coyote::new(CoyoteConfig::new(60)).unwrap();
    let desk = Desk::with(&[
        ("i", &saved(|bytes| intents.save(bytes))),
        ("c", &saved(|bytes| coyote.save(bytes))),
    ]);
    let files = &desk.json("dump i c")["files"];
    let expected = [
        "snapshot",
        "intents",
        "tag",
        "request",
        "held_action",
        "held_press",
        "event",
        "sample",
    ];
    assert_eq!(column(&files[0]["records"], "what"), json!(expected));
    assert_eq!(files[0]["records"][3]["fields"]["action"], 201);
    assert_eq!(
        column(&files[1]["records"], "what"),
        json!(["snapshot", "ground"])
    );
}

#[test]
fn a_recording_and_a_packet_show_their_levels_and_inputs() {
    let mut history = History::new(HistoryConfig::default()).unwrap();
    let axis = Input::new(Frame(5), Action(2), InputState::Held).with_value([-7, 0, 0, 0]);
    history.add(axis).unwrap();
    history
        .add(Input::new(Frame(11), Action(0), InputState::Pressed))
        .unwrap();
    history.clear_until(Frame(10));
    let rest = [
        r#"level action=2 state="held" value=[-7,0,0,0]"#,
        r#"11  input action=0 state="pressed" value=[0,0,0,0]"#,
    ];
    let recording = lines(&saved(|bytes| history.save(bytes)));
    assert_eq!(
        recording,
        ["recording version=3 inputs=1", rest[0], rest[1]]
    );

    history.set_end(Frame(90));
    assert_eq!(
        lines(&saved(|bytes| history.save(bytes))),
        ["recording version=3 inputs=1", rest[0], rest[1], "90  end"]
    );
    let packet = lines(&saved(|bytes| history.encode(Frame(10), Frame(12), bytes)));
    assert_eq!(packet, ["10  packet frames=3", rest[0], rest[1]]);
}

#[test]
fn an_update_shows_its_totals_and_the_size_of_its_state() {
    let gate = forgive::Gate::new(forgive::GateConfig::new(60)).unwrap();
    let update = lines(&saved(|bytes| gate.encode_update(b"secret", bytes)));
    assert!(update[0].starts_with("4294967295  update") && update[0].contains("totals=[0,"));
    assert_eq!(update[1..], ["state size=6"]);
}
