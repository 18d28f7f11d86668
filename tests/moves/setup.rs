//! Cancels from code and from files: what is refused, the limits, and reloading.

use crate::HERO;
use crate::game::{Game, loaded};
use forgive::*;

#[test]
fn a_wrong_cancel_is_refused_with_its_cause() {
    let mut intents = loaded(HERO, 60);
    let (checksum, [slash, roll, sprint]) = (intents.config_checksum(), [0, 6, 7].map(Action));
    for (from, into, start, end, cause) in [
        (slash, Action(99), 0, None, "not defined"),
        (sprint, roll, 0, Some(5), "give it a length"),
        (slash, roll, -1, None, "negative"),
        (slash, roll, 9, Some(9), "end after it starts"),
        (slash, roll, 24, None, "give it an end"),
    ] {
        let error = intents.add_cancel(
            from,
            into,
            Cancel {
                start,
                end,
                ..Cancel::default()
            },
        );
        assert!(error.unwrap_err().to_string().contains(cause), "{cause}");
    }
    assert_eq!(intents.config_checksum(), checksum);
    let mut add = |end| {
        intents.add_cancel(
            roll,
            slash,
            Cancel {
                end: Some(end),
                ..Cancel::default()
            },
        )
    };
    assert!((1..=1024).chain([1]).all(|end| add(end).is_ok()));
    assert_eq!(add(1025), Err(Error::Limit("a move can have 1024 cancels")));
    intents.remove_cancels(roll).unwrap();
    assert_eq!(intents.config_checksum(), checksum);
}

#[test]
fn a_wrong_cancel_in_a_file_is_marked() {
    for (cancel, marked, advice) in [
        (
            "{ into = 'rol' }",
            "'rol'",
            r#"no action "rol"; the nearest is "roll""#,
        ),
        (
            "{ into = 'roll', when = '9f..5f' }",
            "'9f..5f'",
            "end after it starts",
        ),
        (
            "{ into = 'roll', when = '30f..' }",
            "'30f..'",
            "give it an end",
        ),
        ("{ into = 'roll', when = '5f-9f' }", "'5f-9f'", "two dots"),
        ("{ into = 'roll', when = '5f..9' }", "9", "needs a unit"),
        (
            "{ into = 'roll', needs = 'hit' }",
            "'hit'",
            "no declared tag",
        ),
        (
            "{ into = 'roll', wen = '5f..' }",
            "wen",
            r#"nearest is "when""#,
        ),
        (
            "{ when = '5f..' }",
            "{ when = '5f..' }",
            "what it leads into",
        ),
        ("'roll'", "'roll'", "write a cancel as in"),
    ] {
        let text = format!("[actions.roll]\nlength = '20f'\ncancels = [{cancel}]");
        let error = Intents::new(IntentsConfig::new(60))
            .unwrap()
            .load_rules(&text)
            .unwrap_err();
        let [mistake] = error.mistakes() else {
            panic!("{error:?}")
        };
        assert_eq!(&text[mistake.span.clone()], marked);
        assert!(mistake.message.contains(advice), "{error}");
    }
}

#[test]
fn groups_and_defaults_give_the_same_cancels_as_lists() {
    let file = |top: &str, own: &str| {
        let text = format!(
            "buttons = ['kick', 'roll']\n{top}\n[actions.kick]\nlength = '9f'\n{own}\n[actions.roll]"
        );
        loaded(&text, 60).cancels(Action(0)).collect::<Vec<_>>()
    };
    let listed = file("", "cancels = [{ into = ['kick', 'roll'], when = '2f..' }]");
    assert_eq!(listed.len(), 2);
    assert_eq!(
        file(
            "groups.all = ['kick', 'roll']",
            "cancels = { into = 'ALL', when = '2f ..' }"
        ),
        listed
    );
    assert_eq!(
        file(
            "groups.'my moves' = ['roll', 'kick']\ndefaults.cancels = { into = 'my moves', when = '2f..' }",
            ""
        ),
        listed
    );
}

#[test]
fn two_hundred_moves_cancel_into_forty_each() {
    let each = |id: usize| {
        let cancel = |other| {
            format!(
                "{{ into = 'm{}', when = '{}f..' }},",
                (id + other) % 200,
                other % 30
            )
        };
        let cancels = String::from_iter((1..=40).map(cancel));
        format!("[actions.m{id}]\npatterns = 'A'\nlength = '30f'\ncancels = [{cancels}]\n")
    };
    let mut game = Game::new(&format!(
        "buttons = 'A'\n{}",
        String::from_iter((0..200).map(each))
    ));
    assert_eq!(game.play("1:A 3:A 33:A"), "m0@1 m1@3 m0@33");
}

#[test]
fn a_reload_keeps_the_move_the_cooldowns_and_the_games_own_cancels() {
    let mut game = Game::new(HERO);
    let (whirl, smash) = (game.action("whirl"), game.action("smash"));
    game.intents
        .add_cancel(
            whirl,
            smash,
            Cancel {
                start: 20,
                ..Cancel::default()
            },
        )
        .unwrap();
    game.play_until("1=skill 3:light 5=", 13);
    game.intents
        .load_rules(HERO.replace("\"2s\"", "\"1s\""))
        .unwrap();
    let running = game.intents.running_move().unwrap();
    assert_eq!(
        (running.action, running.time, running.length),
        (whirl, 10, 30)
    );
    assert_eq!(game.intents.cooldown_left(whirl), Ok(Some(50)));
    assert_eq!(game.play("15:heavy"), "smash@23");
    game.intents.reset();
    assert_eq!(
        (
            game.intents.running_move(),
            game.intents.cooldown_left(whirl)
        ),
        (None, Ok(None))
    );
}
