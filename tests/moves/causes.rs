//! Why a press gave no move, and what another span would have done.

use crate::game::Game;
use crate::{FIGHTER, HERO};
use forgive::*;

#[test]
fn a_lost_press_is_one_loss_with_the_cause_of_its_nearest_candidate() {
    for (rules, script, loss) in [
        (
            HERO,
            "1:light 8:light 16:light",
            r#""slash3" came 3 ticks too early for the cancel of "slash2"."#,
        ),
        (
            HERO,
            "1:light 8:heavy",
            r#""slash1" does not cancel into "smash". A window 5 ticks longer would have saved it."#,
        ),
        (
            HERO,
            "1=skill 3:heavy 100:heavy",
            r#""meteor" had 491 ticks of cooldown left."#,
        ),
        (
            HERO,
            "0+stunned 1:light",
            r#"The press was blocked by "stunned"."#,
        ),
        (
            HERO,
            "0+menu 1:light",
            r#"The press was dropped by "menu"."#,
        ),
        (HERO, "1:use", r#"The press needed "enemy_down" to be on."#),
        (
            FIGHTER,
            "1=2 2:MK 10+hit 12=3 14=6 18:HP",
            r#""fireball" came 3 ticks too late for the cancel of "low_forward"."#,
        ),
    ] {
        let mut game = Game::new(rules);
        game.play(script);
        assert_eq!(game.losses(), [loss], "{script}");
        let stats = game.intents.stats();
        assert_eq!(stats.expired + stats.cancelled(Reason::Tag), 1);
    }
}

#[test]
fn each_candidate_has_a_cause_of_its_own() {
    let mut game = Game::new(HERO);
    game.play_until("1:light 12:heavy", 12);
    assert_eq!(
        game.why("launcher"),
        r#"The cancel of "slash1" into "launcher" needs "hit"."#
    );
    assert_eq!(
        game.why("smash"),
        r#""slash1" does not cancel into "smash"."#
    );
    assert_eq!(game.why("slash1"), "");
    assert_eq!(
        game.why("slash2"),
        r#""slash2" is a follow-up, and no move led into it."#
    );
    assert_eq!(game.why("air_slash"), r#"The press needed "air" to be on."#);
    game.play("28:light");
    assert_eq!(game.why("slash1"), r#"The game took "slash2" first."#);
    let pattern = |name| {
        game.intents
            .explain_pattern(game.action(name), 0)
            .unwrap()
            .unwrap()
            .cause
    };
    assert_eq!(
        [pattern("slash2"), pattern("slash3")],
        [Cause::Matched, Cause::Outranked]
    );
}

#[test]
fn a_legal_candidate_says_what_it_waits_for() {
    let mut game = Game::new(HERO);
    game.play_until("1=skill 3:light 115:light", 116);
    assert_eq!(game.why("slash1"), r#"The press waited behind "whirl"."#);
    assert_eq!(
        game.why("whirl"),
        r#""whirl" had 7 ticks of cooldown left."#
    );
    let waiting = Vec::from_iter(game.intents.pending().map(|intent| intent.action));
    assert_eq!(
        (waiting, game.intents.next_change()),
        (vec![game.action("whirl")], Some(123))
    );
}

#[test]
fn a_cancels_span_is_tried_as_a_window_is() {
    let mut game = Game::new(HERO);
    // The third press is too early by 3 ticks, and the fifth too late by 2.
    game.play("1:light 8:light 16:light 101:light 132:light");
    let capture = Capture::read(&game.intents.save_capture().unwrap()).unwrap();
    let saved = |from: &str, into: &str, is_start: bool, value: Time| {
        let mut windows = capture.windows().iter().map(|window| window.0);
        let window = windows.find(|window| {
            let is_it =
                |id: CancelId| id.from == game.action(from) && id.targets().eq([game.action(into)]);
            window.cancel().is_some_and(is_it)
                && matches!(window, Window::CancelStart(_)) == is_start
        });
        let (window, mut stamps) = (window.unwrap(), Vec::new());
        let each = |it: Trial| stamps.extend((it.is_used && !it.was_used).then_some(it.stamp));
        capture.what_if(&[(window, value)], each).unwrap();
        stamps
    };
    assert_eq!(saved("slash2", "slash3", true, 14), []);
    assert_eq!(saved("slash2", "slash3", true, 13), [16]);
    assert_eq!(saved("slash1", "slash2", false, 31), []);
    assert_eq!(saved("slash1", "slash2", false, 32), [132]);
}
