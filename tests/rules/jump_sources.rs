//! What a jump pushes off from: the ground, coyote time, a wall or the air.

use crate::support::*;
use forgive::JumpSource::*;
use forgive::*;

const V: [f32; 3] = [3.0, 0.0, -1.0];

fn double_jump() -> Jump {
    jump_with(|config| config.air_jumps = 1)
}

#[test]
fn a_late_press_works_through_the_last_tick_of_coyote_time() {
    for (press, late_by) in [(11, Some(1)), (16, Some(6)), (17, None)] {
        let mut jump = jump().walk_off(10);
        jump.request(press);
        assert_eq!(
            jump.try_consume(press).unwrap().map(|jump| jump.late_by),
            late_by
        );
    }
}

#[test]
fn a_jump_spends_coyote_time() {
    let mut jump = jump().walk_off(10);
    assert_eq!((jump.press(12), jump.press(14)), (Some(Coyote), None));
}

#[test]
fn late_press_after_a_real_jump_is_refused() {
    let mut jump = jump();
    jump.on_landed(5).unwrap();
    assert_eq!(jump.press(10), Some(Ground));
    jump.on_left_ground(11).unwrap();
    assert_eq!(jump.press(12), None);
}

#[test]
fn a_probe_that_stays_true_after_takeoff_gives_no_second_jump() {
    let mut jump = jump();
    jump.set_grounded(true, 10).unwrap();
    assert_eq!(jump.press(10), Some(Ground));
    for (tick, probe) in [(11, true), (12, true), (13, false)] {
        jump.set_grounded(probe, tick).unwrap();
    }
    assert_eq!(jump.press(14), None);
}

#[test]
fn a_jump_under_a_low_ceiling_is_grounded_again_after_the_guard() {
    let mut jump = jump_with(|config| config.takeoff_guard = 2);
    let input = tuned(JumpInput::default(), |input| {
        (input.pressed, input.grounded) = (true, true)
    });
    let jumps = (10..17).filter(|&tick| jump.step(&input, tick).unwrap().is_some());
    assert_eq!(jumps.collect::<Vec<_>>(), [10, 13, 16]);
}

#[test]
fn a_coyote_jump_keeps_the_air_jump() {
    let mut jump = double_jump().walk_off(10);
    assert_eq!(
        [13, 30, 40].map(|at| jump.press(at)),
        [Some(Coyote), Some(Air), None]
    );
}

#[test]
fn fast_presses_stay_within_the_air_limit() {
    let mut jump = double_jump();
    jump.on_landed(0).unwrap();
    assert_eq!(
        [0, 5, 6].map(|at| jump.press(at)),
        [Some(Ground), Some(Air), None]
    );
}

#[test]
fn a_zero_window_turns_coyote_time_off() {
    assert_eq!(
        jump_with(|config| config.coyote_window = 0)
            .walk_off(10)
            .press(11),
        None
    );
}

#[test]
fn the_game_can_take_jumps_away_and_give_them() {
    let mut jump = double_jump();
    jump.set_air_jumps(0);
    jump.set_wall_jumps(0);
    jump.set_wall(1, 0).unwrap();
    assert_eq!(jump.press(0), None);
    jump.set_air_jumps(JumpConfig::UNLIMITED);
    jump.set_wall_jumps(1);
    assert_eq!(
        [1, 2, 3].map(|at| jump.press(at)),
        [Some(Wall), Some(Air), Some(Air)]
    );
    assert_eq!(jump.state().air_jumps, JumpConfig::UNLIMITED);
    jump.grant(4).unwrap();
    assert_eq!(jump.press(10), Some(Coyote));
}

#[test]
fn wall_contact_refills_nothing() {
    let mut jump = jump_with(|config| config.wall_jumps = 1).walk_off(0);
    jump.set_wall(-1, 20).unwrap();
    assert_eq!(jump.press(20), Some(Wall));
    jump.set_wall(0, 21).unwrap();
    jump.set_wall(1, 40).unwrap();
    assert_eq!(jump.press(41), None);
}

#[test]
fn a_late_wall_jump_names_its_side() {
    let mut jump = jump().walk_off(0);
    jump.set_wall(-1, 20).unwrap();
    jump.set_wall(0, 21).unwrap();
    assert_eq!(jump.state().wall_side, -1);
    jump.request(26);
    let result = jump.try_consume(26).unwrap().unwrap();
    assert_eq!(
        (result.source, result.wall_side, result.late_by),
        (Wall, -1, 6)
    );
    assert_eq!(jump.state().wall_side, 0);
}

#[test]
fn a_stale_wall_probe_is_ignored_but_the_opposite_wall_is_not() {
    let mut jump = jump().walk_off(0);
    for (tick, side, source) in [(20, -1, Some(Wall)), (21, -1, None), (22, 1, Some(Wall))] {
        jump.set_wall(side, tick).unwrap();
        assert_eq!(jump.press(tick), source);
    }
}

#[test]
fn a_spring_revokes_coyote_time() {
    let mut jump = jump().walk_off(10);
    jump.revoke(11).unwrap();
    assert_eq!(jump.press(12), None);
}

#[test]
fn a_press_waits_for_a_hinted_landing_and_keeps_the_air_jump() {
    let mut jump = double_jump().walk_off(-10);
    jump.set_landing_soon(true, 10).unwrap();
    assert_eq!(jump.press(10), None);
    jump.on_landed(12).unwrap();
    assert_eq!((jump.ask(12), jump.press(14)), (Some(Ground), Some(Air)));
}

#[test]
fn a_hinted_press_takes_the_air_jump_when_the_hint_fails() {
    let mut jump = double_jump().walk_off(-10);
    jump.set_landing_soon(true, 10).unwrap();
    assert_eq!(
        (jump.press(10), jump.ask(15), jump.ask(16)),
        (None, None, Some(Air))
    );
    jump.set_air_jumps(1);
    assert_eq!(jump.press(20), None);
    jump.set_landing_soon(false, 21).unwrap();
    assert_eq!(jump.ask(21), Some(Air));
}

#[test]
fn a_hinted_press_is_not_lost_between_two_frames_of_a_fine_clock() {
    for rate in [1000, 1_000_000] {
        for (offset, frame) in [
            (0, rate / 30 + 1),
            (rate / 200, rate / 30 + 1),
            (0, rate / 144),
        ] {
            let mut jump = Jump::new(JumpConfig::new(rate)).unwrap();
            jump.set_air_jumps(1);
            jump.set_landing_soon(true, 0).unwrap();
            jump.request(offset);
            let taken = (1..20)
                .find(|tick| jump.ask(tick * frame).is_some())
                .unwrap();
            assert!(taken * frame > rate / 16);
        }
    }
}

#[test]
fn a_buffered_jump_carries_the_platforms_velocity_in_either_call_order() {
    for velocity_first in [true, false] {
        let mut jump = jump();
        jump.request(8);
        if !velocity_first {
            jump.on_landed(10).unwrap();
        }
        jump.set_platform_velocity(V, 10).unwrap();
        jump.on_landed(10).unwrap();
        assert_eq!(jump.try_consume(10).unwrap().unwrap().platform_velocity, V);
    }
}

#[test]
fn a_blocked_request_waits_and_peek_spends_nothing() {
    let mut jump = jump();
    jump.on_landed(0).unwrap();
    jump.set_blocked(true, 0).unwrap();
    assert_eq!((jump.press(10), jump.state().blocked), (None, true));
    jump.set_blocked(false, 12).unwrap();
    let peeked = jump.peek(12).unwrap();
    assert!(peeked.is_some() && jump.state().grounded);
    assert_eq!(jump.try_consume(12).unwrap(), peeked);
}

#[test]
fn a_retuned_count_applies_at_once() {
    let retune = |jump: &mut Jump, count| {
        jump.configure(tuned(jump.config(), |config| config.air_jumps = count))
            .unwrap();
        jump.state().air_jumps
    };
    let mut jump = jump();
    jump.on_landed(0).unwrap();
    assert_eq!(retune(&mut jump, 2), 2);
    jump.on_left_ground(1).unwrap();
    assert_eq!((retune(&mut jump, 3), retune(&mut jump, 1)), (3, 1));
    jump.set_air_jumps(5);
    assert_eq!(retune(&mut jump, 1), 5);
}

#[test]
fn a_velocity_that_is_not_finite_is_refused_before_the_press_is_recorded() {
    let mut jump = jump();
    let input = tuned(JumpInput::default(), |input| {
        (input.pressed, input.platform_velocity[2]) = (true, f32::NAN)
    });
    assert!(matches!(jump.step(&input, 1), Err(Error::Argument(_))));
    assert_eq!(saved!(jump), saved!(self::jump()));
}

#[test]
fn a_spawn_in_the_air_has_its_wall_and_air_jumps() {
    let mut jump = jump_with(|config| config.air_jumps = 1);
    for _life in 0..2 {
        jump.set_wall(1, 0).unwrap();
        assert_eq!(jump.press(0), Some(JumpSource::Wall));
        assert_eq!(jump.press(20), Some(JumpSource::Air));
        assert_eq!(jump.press(40), None);
        jump.reset();
    }
}

#[test]
fn a_pickup_in_the_air_gives_its_extra_jumps_at_once_and_no_others() {
    let mut jump = jump_with(|config| config.air_jumps = 1);
    assert_eq!(jump.press(0), Some(JumpSource::Air));
    let unlimited = JumpConfig::UNLIMITED;
    for (count, left) in [(1, 0), (3, 2), (1, 1), (unlimited, unlimited), (2, 2)] {
        jump.configure(tuned(jump.config(), |config| config.air_jumps = count))
            .unwrap();
        assert_eq!(jump.state().air_jumps, left);
    }
}

#[test]
fn a_revoke_guards_against_any_wall_as_against_the_ground() {
    for (before, after) in [(0, 1), (1, 1), (-1, 1)] {
        let mut jump = jump();
        jump.set_wall(before, 50).unwrap();
        jump.revoke(50).unwrap();
        for now in 51..=56 {
            jump.set_wall(after, now).unwrap();
            assert_eq!(jump.press(now), None);
        }
        jump.set_wall(after, 57).unwrap();
        assert_eq!(jump.ask(57), Some(JumpSource::Wall));
    }
}
