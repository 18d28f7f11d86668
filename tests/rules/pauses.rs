//! Hit-stop, menus and respawns, for all three objects.

use crate::support::*;
use forgive::*;

/// Ticks 11 to 15 stand still. The game says so before tick 11, or else after tick 10's query.
fn hit_stop_at(now: Time, is_after_the_query: bool, is_late: bool) -> bool {
    is_late == is_after_the_query && now == 11 - Time::from(is_late)
}

#[test]
fn a_freeze_is_exact_whether_it_starts_before_or_after_the_query() {
    for is_late in [false, true] {
        let (mut jump, mut intents) = (jump(), intents());
        let mut coyote = Coyote::new(CoyoteConfig::new(60)).unwrap();
        intents.set_tags_until(BUSY, 20, 8).unwrap();
        intents.press(LIGHT, 9);
        for now in 8..=16 {
            for is_after_the_query in [false, true] {
                if is_after_the_query {
                    jump.set_grounded(now == 8, now).unwrap();
                    coyote.set_grounded(now == 8, now).unwrap();
                    assert_eq!((jump.ask(now), intents.fired(now)), (None, vec![]));
                }
                jump.load(&saved!(jump), Load::Replay).unwrap();
                if hit_stop_at(now, is_after_the_query, is_late) {
                    jump.freeze_until(16, now).unwrap();
                    intents.freeze_until(16, now).unwrap();
                    coyote.freeze_until(16, now).unwrap();
                }
            }
            assert_eq!(
                jump.state().frozen,
                (11 - Time::from(is_late)..16).contains(&now)
            );
        }
        let ends = [jump.state().coyote_ends_at, coyote.state().coyote_ends_at];
        assert_eq!(ends, [Some(8 + 6 + 5); 2]);
        assert_eq!(intents.pending().next().unwrap().expires_at, 9 + 6 + 5);
        assert_eq!(intents.tag_time_left(0), Ok(Some(20 + 5 - 16)));
    }
}

#[test]
fn a_hit_on_the_first_tick_after_a_freeze_does_not_freeze_that_tick() {
    let mut jump = jump();
    jump.press(0);
    jump.freeze_until(4, 0).unwrap();
    jump.ask(4);
    jump.freeze_until(8, 4).unwrap();
    assert_eq!(jump.state().expires_at, Some(6 + 3 + 3));
}

#[test]
fn the_press_that_closes_a_dialogue_does_not_jump_in_either_order_of_calls() {
    for is_pressed_first in [true, false] {
        let mut jump = jump();
        jump.on_landed(0).unwrap();
        jump.set_ignoring(true, 0).unwrap();
        jump.set_ignoring(is_pressed_first, 50).unwrap();
        jump.load(&saved!(jump), Load::Replay).unwrap();
        jump.set_button(true, 50);
        jump.set_ignoring(false, 50).unwrap();
        assert_eq!(jump.ask(50), None);
        let sentence = jump.describe(jump.explain().unwrap()).to_string();
        assert_eq!(sentence, "The game was ignoring presses.");
        jump.set_ignoring(false, 51).unwrap();
        jump.set_button(true, 51);
        assert_eq!(jump.ask(51), None);
        assert_eq!(jump.press(51), Some(JumpSource::Ground));
    }
}

#[test]
fn ignoring_drops_the_waiting_press_and_one_handed_over_late() {
    let mut jump = jump();
    jump.press(0);
    jump.set_ignoring(true, 1).unwrap();
    jump.set_ignoring(false, 3).unwrap();
    jump.on_landed(4).unwrap();
    jump.request(2);
    assert_eq!(
        (jump.ask(4), jump.stats().cancelled(Reason::Tag)),
        (None, 2)
    );
}

#[test]
fn a_press_belongs_to_a_menu_that_closes_in_its_instant_but_not_to_a_tag_that_runs_out() {
    for is_timed in [false, true] {
        let mut intents = intents();
        intents
            .set_tags_until(DEAD, if is_timed { 5 } else { 99 }, 0)
            .unwrap();
        intents.set_tags(DEAD, false, 5).unwrap();
        intents.load(&saved!(intents), Load::Replay).unwrap();
        intents.press(LIGHT, 5);
        assert_eq!(intents.fired(5).len(), usize::from(is_timed));
    }
}

#[test]
fn a_button_held_through_a_respawn_does_not_jump_again() {
    let (mut jump, mut jumps) = (jump(), Vec::new());
    for now in 0..120 {
        (now == 60).then(|| jump.reset());
        jump.set_button((10..90).contains(&now) || now == 100, now);
        jump.set_grounded(now <= 10 || now >= 60, now).unwrap();
        jumps.extend(jump.ask(now).map(|_| now));
    }
    assert_eq!(jumps, [10, 100]);
}

#[test]
fn the_press_that_chooses_restart_belongs_to_its_menu() {
    for is_closed_first in [true, false] {
        let (mut jump, mut intents) = (jump(), intents());
        intents
            .define(LIGHT, rule(|rule| rule.dropped_by = BUSY))
            .unwrap();
        for is_open in [true, !is_closed_first] {
            jump.set_ignoring(is_open, 50).unwrap();
            intents.set_tags(BUSY, is_open, 50).unwrap();
        }
        jump.reset();
        intents.reset();
        jump.load(&saved!(jump), Load::Restore).unwrap();
        intents.load(&saved!(intents), Load::Restore).unwrap();
        for now in [0, 1] {
            jump.request(now);
            jump.on_landed(now).unwrap();
            intents.press(LIGHT, now);
            assert_eq!(jump.ask(now).is_some(), now == 1);
            assert_eq!(intents.fired(now).len(), now as usize);
        }
    }
}
