//! The jump's button as a level.

use crate::support::*;
use forgive::*;

/// The ticks on which a grounded player jumps, given the button on each tick.
fn jumps(jump: &mut Jump, first: Time, levels: &str) -> Vec<Time> {
    let jumped = |&(now, level): &(Time, char)| {
        jump.set_button(level == 'X', now);
        jump.on_landed(now).unwrap();
        jump.ask(now).is_some()
    };
    (first..)
        .zip(levels.chars())
        .filter(jumped)
        .map(|found| found.0)
        .collect()
}

#[test]
fn only_a_change_to_down_is_a_press() {
    let mut jump = jump();
    assert_eq!(jumps(&mut jump, 0, "XXX..XX.X"), [0, 5, 8]);
    assert_eq!(jump.stats().requested, 3);
}

#[test]
fn a_change_to_up_is_a_release() {
    for (level, held) in [(true, true), (false, false)] {
        let mut jump = jump();
        jump.set_button(true, 1);
        jump.set_button(level, 2);
        jump.on_landed(3).unwrap();
        assert_eq!(jump.try_consume(3).unwrap().unwrap().held, held);
    }
}

#[test]
fn a_rollback_restores_the_level() {
    let mut jump = jump();
    jumps(&mut jump, 0, "..");
    let up = saved!(jump);
    jumps(&mut jump, 2, "XX");
    let down = saved!(jump);
    jumps(&mut jump, 4, "..");
    jump.load(&down, Load::Replay).unwrap();
    assert_eq!(jumps(&mut jump, 4, "XX"), []);
    jump.load(&up, Load::Replay).unwrap();
    assert_eq!(jumps(&mut jump, 2, "XX"), [2]);
}

#[test]
fn clear_and_reset_keep_the_level() {
    let mut jump = jump();
    jump.set_button(true, 0);
    jump.clear(Reason::Game, 0).unwrap();
    assert_eq!(jumps(&mut jump, 1, "XX"), []);
    jump.reset();
    assert_eq!(jumps(&mut jump, 0, "XX.X"), [3]);
}

#[test]
fn a_level_and_events_leave_the_same_state_once_the_button_is_up() {
    let (mut by_level, mut by_events) = (jump(), jump());
    by_level.set_button(true, 0);
    by_events.request(0);
    assert_ne!(saved!(by_level), saved!(by_events));
    by_level.set_button(false, 0);
    by_events.release(0);
    assert_eq!(saved!(by_level), saved!(by_events));
}

#[test]
fn a_bounce_spends_no_double_jump_and_delays_no_first_press() {
    for (debounce, expected) in [(0, &[1, 6, 20][..]), (1, &[1, 20])] {
        let mut jump = jump_with(|config| (config.air_jumps, config.debounce) = (9, debounce));
        let jumps = (0..30).filter(|&now| {
            jump.set_button((1..18).contains(&now) && now != 5 || now == 20, now);
            jump.load(&saved!(jump), Load::Replay).unwrap();
            jump.ask(now).is_some()
        });
        assert_eq!(Vec::from_iter(jumps), expected);
    }
}

#[test]
fn a_bounce_keeps_a_buffered_press_held_even_if_a_release_drops_it() {
    for (is_bounce, held) in [(true, Some(true)), (false, None)] {
        let mut jump = jump_with(|config| (config.debounce, config.drop_on_release) = (2, true));
        for now in 0..=5 {
            jump.set_button(now == 0 || is_bounce && now > 2, now);
            jump.set_grounded(now == 5, now).unwrap();
        }
        assert_eq!(jump.try_consume(5).unwrap().map(|it| it.held), held);
    }
}

#[test]
fn releasing_a_button_that_is_up_makes_no_press_a_bounce() {
    let mut jump = jump_with(|config| (config.air_jumps, config.debounce) = (1, 2));
    (0..10).for_each(|now| jump.release(now));
    assert_eq!(jump.press(10), Some(JumpSource::Air));
}

#[test]
fn a_button_that_is_held_through_a_respawn_may_still_bounce() {
    let mut jump = jump_with(|config| config.debounce = 2);
    jump.set_button(true, 50);
    jump.ask(50);
    jump.reset();
    jump.set_button(false, 5);
    jump.set_button(true, 6);
    jump.on_landed(6).unwrap();
    assert_eq!(jump.ask(6), None);
}
