//! A slow frame on a clock of milliseconds, where every window is 100.

use crate::support::*;
use forgive::*;

fn fine_jump(tune: impl FnOnce(&mut JumpConfig)) -> Jump {
    Jump::new(tuned(JumpConfig::new(1000), tune)).unwrap()
}

fn fine_intents(tune: impl FnOnce(&mut ActionConfig)) -> Intents {
    let mut intents = Intents::new(IntentsConfig::new(1000)).unwrap();
    let rule = tuned(ActionConfig::new(1000), |rule| rule.blocked_by = BUSY);
    intents.define(LIGHT, tuned(rule, tune)).unwrap();
    intents
}

#[test]
fn a_press_on_the_ground_jumps_whenever_in_the_frame_it_came_and_in_either_order_of_calls() {
    for (length, offset) in [20, 50, 101, 150, 250]
        .into_iter()
        .flat_map(|length| (0..length).step_by(7).map(move |offset| (length, offset)))
    {
        for (window, is_late) in [(100, false), (100, true), (0, false), (0, true)] {
            let mut jump = fine_jump(|config| config.buffer_window = window);
            jump.set_grounded(true, 1000).unwrap();
            jump.ask(1000);
            let (at, now) = (1001 + offset, 1000 + length);
            if is_late {
                jump.set_grounded(true, now).unwrap();
                jump.load(&saved!(jump), Load::Replay).unwrap();
            }
            jump.request(at);
            jump.release(now.min(at + 110));
            jump.set_grounded(true, now).unwrap();
            jump.load(&saved!(jump), Load::Replay).unwrap();
            let waited = jump.try_consume(now).unwrap().map(|it| it.waited);
            assert_eq!(
                waited,
                Some(now - at),
                "{length} {offset} {window} {is_late}"
            );
        }
    }
}

#[test]
fn coyote_time_is_kept_for_a_press_that_came_within_it() {
    for (at, source) in [(1080, Some(JumpSource::Coyote)), (1081, None)] {
        for is_late in [false, true] {
            let mut jump = fine_jump(|_| {});
            jump.set_grounded(true, 980).unwrap();
            jump.set_grounded(false, 1000).unwrap();
            is_late.then(|| jump.set_grounded(false, 1150));
            jump.request(at);
            assert_eq!(jump.ask(1150), source);
        }
    }
}

#[test]
fn a_ledge_or_a_landing_inside_the_frame_gets_the_benefit_of_the_doubt() {
    for (grounded, at, source) in [
        (true, 1140, JumpSource::Coyote),
        (false, 1010, JumpSource::Ground),
    ] {
        let mut jump = fine_jump(|_| {});
        jump.set_grounded(grounded, 1000).unwrap();
        jump.ask(1000);
        jump.request(at);
        jump.set_grounded(!grounded, 1150).unwrap();
        assert_eq!(jump.ask(1150), Some(source));
    }
}

#[test]
fn a_game_that_calls_only_when_something_happens_keeps_its_windows() {
    let mut jump = fine_jump(|_| {});
    jump.on_landed(0).unwrap();
    jump.on_left_ground(1000).unwrap();
    assert_eq!((jump.ask(1000), jump.press(1101)), (None, None));
    jump.on_landed(1202).unwrap();
    assert_eq!(jump.ask(1202), None);

    let mut intents = fine_intents(|_| {});
    intents.set_tags(BUSY, true, 0).unwrap();
    intents.press(LIGHT, 10);
    intents.set_tags(BUSY, false, 111).unwrap();
    assert_eq!(intents.fired(111), []);
}

#[test]
fn a_press_is_kept_once_and_not_through_a_stall_or_on_a_clock_of_ticks() {
    let mut jump = fine_jump(|_| {});
    jump.on_landed(1000).unwrap();
    jump.request(1010);
    assert!(jump.peek(1150).unwrap().is_some() && jump.peek(1300).unwrap().is_none());
    jump.request(1310);
    assert_eq!(jump.ask(1600), None);

    let mut jump = self::jump();
    jump.on_landed(60).unwrap();
    jump.request(61);
    assert_eq!(jump.ask(69), None);
}

#[test]
fn a_steady_tick_of_20_hz_or_more_keeps_nothing() {
    for tick in [4, 16, 33, 50] {
        let mut jump = fine_jump(|config| config.buffer_window = 110);
        jump.request(0);
        for now in (0..300).step_by(tick) {
            jump.set_grounded(now > 110, now).unwrap();
            assert_eq!(jump.ask(now), None);
        }
    }
}

#[test]
fn a_cooldown_that_ends_inside_the_frame_frees_a_press_that_was_still_waiting() {
    for (off_at, fired) in [(1010, 1), (1100, 1), (1101, 0)] {
        let mut intents = fine_intents(|_| {});
        intents.set_tags_until(BUSY, off_at, 990).unwrap();
        intents.press(LIGHT, 1000);
        assert_eq!(intents.fired(1000), []);
        assert_eq!(intents.fired(1150).len(), fired);
        let cause = intents.explain(LIGHT).unwrap().map(|why| why.cause);
        assert_eq!(cause, (fired == 0).then_some(Cause::Blocked));
    }
}

#[test]
fn a_combo_or_a_cancel_window_that_ends_inside_the_frame_serves_a_press_made_in_it() {
    let rules: [fn(&mut ActionConfig); 2] = [
        |rule| (rule.needs, rule.blocked_by) = (WINDOW, Tags::NONE),
        |rule| (rule.cancel_windows, rule.cancellable) = (WINDOW, BUSY),
    ];
    for rule in rules {
        for (at, is_late, fired) in [
            (1019, false, 1),
            (1019, true, 1),
            (1020, false, 0),
            (1020, true, 0),
        ] {
            let mut intents = fine_intents(rule);
            intents.set_tags_until(BUSY, 2000, 1000).unwrap();
            intents.set_tags_until(WINDOW, 1020, 1000).unwrap();
            is_late.then(|| intents.fired(1150));
            intents.press(LIGHT, at);
            assert_eq!(intents.fired(1150).len(), fired, "{at} {is_late}");
            intents.fired(1166);
            assert_eq!(intents.tags(), BUSY);
        }
    }
}

#[test]
fn a_snapshot_before_the_query_keeps_a_press_that_is_handed_over_after_it() {
    let mut jump = fine_jump(|_| {});
    jump.ask(1000);
    jump.set_grounded(false, 1150).unwrap();
    jump.load(&saved!(jump), Load::Replay).unwrap();
    jump.request(1010);
    jump.on_landed(1150).unwrap();
    assert_eq!(jump.ask(1150), Some(JumpSource::Ground));
}

#[test]
fn a_request_that_ran_out_while_the_game_tried_it_does_not_come_back() {
    for (aborted_at, waits) in [(1150, true), (1300, false)] {
        let mut intents = fine_intents(|_| {});
        intents.request(LIGHT, None, 1000).unwrap();
        intents.begin(1, 1000).unwrap().unwrap();
        // The first game has one long frame. The second has it after the window has passed.
        for now in (1000..=aborted_at - 150).step_by(10).chain([aborted_at]) {
            intents.try_consume_next(now).unwrap();
        }
        assert!(intents.abort(1));
        assert_eq!(intents.pending().count(), usize::from(waits));
    }
}
