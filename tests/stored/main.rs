//! A file of each format that 0.3.0 stores. Every later release must open them whole, so none may
//! be written again. The tests of each format have the bytes of earlier releases.
//!
//! All are from tick 11 of one run. A slash began on tick 1, the ground was last touched on tick 8,
//! and on tick 10 the player pressed `light` and a jump that was blocked. Another jump had been
//! pressed in a menu.

use forgive::*;

macro_rules! stored {
    ($name:literal) => {
        include_bytes!(concat!("0.3.0/", $name))
    };
}

fn hero() -> (Jump, Intents) {
    let rules = include_str!("0.3.0/hero.toml");
    let mut jump = Jump::new(JumpConfig::new(60)).unwrap();
    let mut intents = Intents::new(IntentsConfig::new(60)).unwrap();
    jump.load_rules(rules).unwrap();
    intents.load_rules(rules).unwrap();
    (jump, intents)
}

fn plays_on(mut jump: Jump, mut intents: Intents) {
    jump.set_blocked(false, 12).unwrap();
    let result = jump.try_consume(12).unwrap().unwrap();
    assert_eq!((result.waited, result.late_by), (2, 4));
    assert!(intents.try_consume_next(14).unwrap().is_none());
    let intent = intents.try_consume_next(15).unwrap().unwrap();
    assert_eq!(
        (intents.action_name(intent.action), intent.requested_at),
        (Some("second"), 10)
    );
}

#[test]
fn snapshots_load_and_play_on() {
    let (mut jump, mut intents) = hero();
    jump.load(stored!("jump.bin"), Load::Restore).unwrap();
    intents.load(stored!("intents.bin"), Load::Restore).unwrap();
    plays_on(jump, intents);
    let mut coyote = Coyote::new(CoyoteConfig::new(60)).unwrap();
    coyote.load(stored!("coyote.bin"), Load::Restore).unwrap();
    assert_eq!(coyote.try_consume(12).unwrap().unwrap().late_by, 4);
}

#[test]
fn a_whole_player_loads_and_plays_on() {
    let ((mut jump, mut intents), mut own) = (hero(), [0; 4]);
    load_player(
        &mut own,
        Some(&mut jump),
        Some(&mut intents),
        stored!("player.bin"),
        Load::Restore,
    )
    .unwrap();
    assert_eq!(&own, b"hero");
    plays_on(jump, intents);
}

#[test]
fn a_recording_has_its_inputs_names_kinds_and_end() {
    let mut history = History::new(HistoryConfig::default()).unwrap();
    history.load(stored!("run.fgvr")).unwrap();
    assert_eq!((history.len(), history.end()), (5, Some(Frame(11))));
    assert_eq!(history.action_name(Action(9)), Some("mouse"));
    assert_eq!(history.replay(Frame(10)).state(Action(0)).presses, 1);
    let mut mouse = |frame| history.replay(Frame(frame)).state(Action(9)).value[0];
    assert_eq!([mouse(5), mouse(6)], [-7, 0]);
}

#[test]
fn a_capture_has_each_object_press_and_note() {
    let review = Review::read(stored!("run.fgvc")).unwrap();
    let fates = |capture: &Capture| {
        let stamps = capture.presses().iter().map(|press| match press.fate {
            Fate::Lost(why) => format!("{} {:?}", press.from, why.cause),
            _ => press.from.to_string(),
        });
        format!("{}: {}", capture.label(), Vec::from_iter(stamps).join(", "))
    };
    let all = Vec::from_iter(review.captures.iter().map(fates));
    assert_eq!(all, ["legs: 1 Dropped, 9", "arms: 0, 9", "dash: "]);
    assert_eq!(review.notes.len(), 1);
}
