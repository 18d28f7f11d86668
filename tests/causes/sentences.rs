//! Explanations in English, with the game's names.

use crate::support::*;
use forgive::*;

fn blocked_by(tags: Tags, names: &[(u32, &str)]) -> String {
    let mut intents = intents_with(|rule| rule.blocked_by = tags);
    names
        .iter()
        .for_each(|(bit, name)| intents.name_tag(*bit, name).unwrap());
    intents.set_tags(tags, true, 0).unwrap();
    intents.press(LIGHT, 0);
    let why = intents.explain(LIGHT).unwrap().unwrap();
    intents.describe(why).to_string()
}

#[test]
fn tags_are_listed_by_name_or_number() {
    let names = [
        (0, "old"),
        (0, "busy"),
        (2, "étourdi"),
        (3, "gone"),
        (3, ""),
    ];
    let list = |tags| blocked_by(Tags(tags), &names).replace("The press was blocked by ", "");
    assert_eq!(list(0b0001), r#""busy"."#);
    assert_eq!(list(0b0101), r#""busy" and "étourdi"."#);
    assert_eq!(list(0b1101), r#""busy", "étourdi" and tag 3."#);
    assert_eq!(list(0b11_1101), r#""busy", "étourdi", tag 3 and 2 more."#);
}

#[test]
fn a_name_cannot_control_a_terminal_or_forge_a_line() {
    let sentence = blocked_by(BUSY, &[(0, "a\x1b[2J\n\u{9b}\u{202e}b")]);
    assert_eq!(
        sentence,
        r#"The press was blocked by "a\u{1b}[2J\u{a}\u{9b}\u{202e}b"."#
    );
}

#[test]
fn a_name_has_limits_and_is_no_setting() {
    let mut intents = intents();
    let checksum = intents.config_checksum();
    assert_eq!(intents.name_action(Action(9), &"x".repeat(255)), Ok(()));
    assert!(matches!(
        intents.name_action(LIGHT, &"x".repeat(256)),
        Err(Error::Limit(_))
    ));
    assert!(matches!(intents.name_tag(64, "x"), Err(Error::Limit(_))));
    assert_eq!(intents.config_checksum(), checksum);
}

#[test]
fn times_are_in_ticks_or_in_milliseconds_rounded_up() {
    let early = |rate, landing| {
        let mut jump = Jump::new(JumpConfig::new(rate)).unwrap();
        jump.set_blocked(true, 0).unwrap();
        jump.press(0);
        jump.on_landed(landing).unwrap();
        jump.set_blocked(false, landing).unwrap();
        jump.ask(landing);
        let sentence = jump.describe(jump.explain().unwrap()).to_string();
        sentence.replace("The game blocked jumping. A window ", "")
    };
    assert_eq!(early(60, 7), "1 tick longer would have saved it.");
    assert_eq!(early(60, 9), "3 ticks longer would have saved it.");
    assert_eq!(early(1000, 120), "20 ms longer would have saved it.");
    assert_eq!(
        early(1_000_000, 116_601),
        "16.7 ms longer would have saved it."
    );
}
