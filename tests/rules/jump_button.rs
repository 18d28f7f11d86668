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
fn clear_keeps_the_level_and_reset_puts_it_up() {
    let mut jump = jump();
    jump.set_button(true, 0);
    jump.clear(Reason::Game, 0).unwrap();
    assert_eq!(jumps(&mut jump, 1, "XX"), []);
    jump.reset();
    assert_eq!(jumps(&mut jump, 0, "XX"), [0]);
}

#[test]
fn the_snapshot_is_version_1_whenever_the_button_is_up() {
    let (mut by_level, mut by_events) = (jump(), jump());
    by_level.set_button(true, 0);
    by_events.request(0);
    assert_eq!((saved!(by_level)[1], saved!(by_events)[1]), (2, 1));
    by_level.set_button(false, 0);
    by_events.release(0);
    assert_eq!(saved!(by_level), saved!(by_events));
}
