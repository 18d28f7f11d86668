//! Each way in which a jump loses a press.

use crate::brief;
use crate::support::*;
use forgive::Cause::*;
use forgive::*;

/// Presses at 10, and plays until 40 with the facts that `tick` sets.
fn outcome(
    mut jump: Jump,
    tick: impl Fn(Time, &mut JumpInput, &mut Jump),
) -> Option<(Cause, Time)> {
    for now in 0..40 {
        let mut input = tuned(JumpInput::default(), |input| input.pressed = now == 10);
        tick(now, &mut input, &mut jump);
        jump.step(&input, now).unwrap();
    }
    brief(jump.explain())
}

#[test]
fn nothing_is_explained_before_a_press_or_after_a_jump() {
    assert_eq!(jump().explain(), None);
    assert_eq!(outcome(jump(), |_, input, _| input.grounded = true), None);
    let lost_then_used = outcome(jump(), |now, input, _| {
        (input.grounded, input.pressed) = (now >= 30, now == 10 || now == 30);
    });
    assert_eq!(lost_then_used, None);
}

#[test]
fn a_landing_within_the_range_makes_the_press_early() {
    let landing = |at| outcome(jump(), move |now, input, _| input.grounded = now >= at);
    assert_eq!(landing(16), None);
    assert_eq!(landing(17), Some((Early, 1)));
    assert_eq!(landing(28), Some((Early, 12)));
    assert_eq!(landing(29), Some((Airborne, 0)));
}

#[test]
fn a_ledge_within_the_range_makes_the_press_late() {
    let leaving = |last: Time| {
        let mut jump = jump().walk_off(last);
        jump.press(30);
        let waiting = brief(jump.explain());
        (31..40).for_each(|now| _ = jump.ask(now));
        assert_eq!(brief(jump.explain()), waiting);
        waiting
    };
    assert_eq!(leaving(24), None);
    assert_eq!(leaving(23), Some((LateForGround, 1)));
    assert_eq!(leaving(12), Some((LateForGround, 12)));
    assert_eq!(leaving(11), Some((Airborne, 0)));
}

#[test]
fn of_a_ledge_and_a_wall_the_nearer_miss_is_the_cause() {
    let leaving = |ground, wall| {
        outcome(jump(), move |now, input, _| {
            (input.grounded, input.wall_side) = (now <= ground, i32::from(now <= wall));
        })
    };
    assert_eq!(leaving(0, 2), Some((LateForWall, 2)));
    assert_eq!(leaving(3, 1), Some((LateForGround, 1)));
}

#[test]
fn a_blocked_press_is_not_early() {
    let blocked = |until, landing| {
        outcome(jump(), move |now, input, _| {
            (input.blocked, input.grounded) = (now < until, now >= landing);
        })
    };
    assert_eq!(blocked(19, 0), Some((Blocked, 3)));
    assert_eq!(blocked(12, 18), Some((Blocked, 2)));
    assert_eq!(blocked(99, 0), Some((Blocked, 0)));
}

#[test]
fn a_freeze_is_a_cause_only_if_the_press_ages_in_it() {
    let frozen = |runs, grounded| {
        let jump = jump_with(|config| config.buffer_runs_in_freeze = runs);
        outcome(jump, move |now, input, jump| {
            input.grounded = grounded;
            if now == 9 {
                jump.freeze_until(20, now).unwrap();
            } else if now == 12 {
                assert_eq!(brief(jump.explain()), Some((Frozen, 0)));
            }
        })
    };
    assert_eq!(frozen(true, true), Some((Frozen, 4)));
    assert_eq!(frozen(false, true), None);
    assert_eq!(frozen(false, false), Some((Airborne, 0)));
}

#[test]
fn a_knockback_is_the_cause_while_its_grace_would_be_near() {
    let press_after = |wait: Time, freeze: Time| {
        let mut jump = jump();
        jump.set_grounded(true, 0).unwrap();
        jump.revoke(0).unwrap();
        jump.freeze_until(freeze, 0).unwrap();
        jump.set_grounded(false, wait).unwrap();
        jump.press(wait);
        jump.ask(wait + 7);
        brief(jump.explain())
    };
    assert_eq!(press_after(2, 0), Some((Revoked, 0)));
    assert_eq!(press_after(19, 0), Some((Airborne, 0)));
    assert_eq!(press_after(32, 30), Some((Revoked, 0)));
}

#[test]
fn a_revoke_that_took_nothing_is_no_cause() {
    let revoked = outcome(jump(), |now, _, jump| jump.revoke(now).unwrap());
    assert_eq!(revoked, Some((Airborne, 0)));
}

#[test]
fn a_second_press_under_a_low_ceiling_meets_the_takeoff_guard() {
    let second_press = |stays_grounded| {
        let jump = jump_with(|config| config.buffer_window = 2);
        outcome(jump, move |now, input, _| {
            (input.pressed, input.grounded) = (now == 10 || now == 11, now <= 10 || stays_grounded);
        })
    };
    assert_eq!(second_press(true), Some((TakeoffGuard, 4)));
    assert_eq!(second_press(false), Some((Airborne, 0)));
}

#[test]
fn used_up_jumps_are_named() {
    let air = outcome(jump_with(|config| config.air_jumps = 1), |now, input, _| {
        (input.grounded, input.pressed) = (now <= 2, [2, 5, 10].contains(&now));
    });
    let wall = outcome(jump_with(|config| config.wall_jumps = 0), |_, input, _| {
        input.wall_side = 1
    });
    assert_eq!([air, wall], [Some((NoJumpsLeft, 0)); 2]);
}

#[test]
fn a_hinted_landing_loses_a_press_that_is_not_asked_for_in_its_margin() {
    let mut jump = jump_with(|config| config.air_jumps = 1);
    jump.set_landing_soon(true, 10).unwrap();
    assert_eq!(jump.press(10), None);
    assert_eq!(brief(jump.explain()), Some((LandingSoon, 0)));
    (11..16).for_each(|now| _ = jump.ask(now));
    jump.ask(17);
    // It could have taken the air jump at 16.
    assert_eq!(brief(jump.explain()), Some((NotAsked, 1)));
}

#[test]
fn a_game_that_never_asks_is_told_so() {
    for ticks in [&[10, 11, 12, 13, 14, 15, 16, 17][..], &[10, 30]] {
        let mut jump = jump();
        jump.request(10);
        for &now in ticks {
            jump.set_grounded(true, now).unwrap();
            assert_eq!(brief(jump.explain()), Some((NotAsked, 0)));
        }
        assert_eq!(jump.stats().expired, 1);
    }
}

#[test]
fn a_game_that_asks_on_the_press_but_not_on_the_landing_is_told_so() {
    for landing in [10, 13] {
        let mut jump = jump();
        jump.press(10);
        jump.on_landed(landing).unwrap();
        jump.on_left_ground(60).unwrap();
        assert_eq!(brief(jump.explain()), Some((NotAsked, 0)));
    }
}

#[test]
fn a_press_between_two_ticks_is_judged_by_the_next() {
    let mut jump = Jump::new(JumpConfig::new(1_000_000)).unwrap();
    for now in (0..40).map(|tick| tick * 16_667) {
        jump.set_grounded(now == 0, now).unwrap();
        jump.try_consume(now).unwrap();
        if now == 5 * 16_667 {
            // It is stamped within coyote time, which has ended by the next tick.
            jump.request(99_000);
        }
    }
    assert_eq!(brief(jump.explain()), Some((LateForGround, 2)));
}

#[test]
fn a_press_that_the_game_or_the_player_ends_says_who_did() {
    let ended = |end: fn(&mut Jump)| {
        let mut jump = jump_with(|config| config.drop_on_release = true);
        jump.press(10);
        end(&mut jump);
        jump.explain().unwrap().cause
    };
    assert_eq!(ended(|jump| jump.release(10)), Released);
    assert_eq!(ended(|jump| jump.reset()), Cancelled);
    assert_eq!(
        ended(|jump| jump.clear(Reason::PawnChanged, 11).unwrap()),
        Cancelled
    );
}

#[test]
fn a_stamp_from_another_clock_is_named() {
    let mut jump = jump();
    jump.on_landed(100).unwrap();
    jump.request(90);
    jump.ask(100);
    assert_eq!(brief(jump.explain()), Some((Stale, 4)));
    jump.request(1_666_667);
    assert_eq!(brief(jump.explain()), Some((NotDue, 1_666_567)));
}

#[test]
fn a_loss_outlasts_a_reset_and_a_replay_but_not_another_timeline() {
    let mut jump = jump().walk_off(0);
    let before = saved!(jump);
    jump.press(9);
    jump.ask(16);
    let (after, late) = (saved!(jump), Some((LateForGround, 3)));
    jump.load(&before, Load::Replay).unwrap();
    assert_eq!(jump.explain(), None);
    jump.load(&after, Load::Replay).unwrap();
    assert_eq!(brief(jump.explain()), late);
    jump.reset();
    assert_eq!(brief(jump.explain()), late);
    jump.load(&after, Load::Restore).unwrap();
    assert_eq!(jump.explain(), None);
}

#[test]
fn the_most_specific_obstacle_is_the_cause_whichever_came_last() {
    let blocked_then_late = outcome(jump(), |now, input, _| {
        (input.grounded, input.blocked) = (now <= 2, now == 10);
    });
    assert_eq!(blocked_then_late, Some((Blocked, 0)));
    let none_left = jump_with(|config| config.air_jumps = 1);
    let revoked_then_out_of_jumps = outcome(none_left, |now, input, jump| {
        (input.grounded, input.pressed) = (now == 0, now == 2 || now == 16);
        if now == 1 {
            jump.revoke(now).unwrap();
            jump.set_air_jumps(0);
            input.pressed = false;
        }
    });
    assert_eq!(revoked_then_out_of_jumps, Some((Revoked, 0)));
}

#[test]
fn a_tick_with_no_ask_is_the_cause_if_the_press_was_legal_in_it() {
    let mut jump = jump();
    jump.request(10);
    for now in 10..20 {
        jump.set_blocked(now > 10, now).unwrap();
        jump.set_grounded(true, now).unwrap();
        if now > 10 {
            jump.ask(now);
        }
    }
    assert_eq!(brief(jump.explain()), Some((NotAsked, 0)));
}

#[test]
fn a_wall_with_no_wall_jumps_left_is_not_missed_by_being_late() {
    let jump = jump_with(|config| config.wall_jumps = 0);
    let cause = outcome(jump, |now, input, _| input.wall_side = i32::from(now <= 2));
    assert_eq!(cause, Some((NoJumpsLeft, 0)));
}

#[test]
fn a_jump_ends_the_blame_on_a_knockback_before_it() {
    let cause = outcome(jump(), |now, input, jump| {
        (input.grounded, input.pressed) = (now == 0 || now == 3, now == 3 || now == 12);
        if now == 1 {
            jump.revoke(now).unwrap();
        }
    });
    assert_eq!(cause, Some((Airborne, 0)));
}
