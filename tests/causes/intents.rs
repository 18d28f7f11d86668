//! Each way in which an intent buffer loses a press.

use crate::support::*;
use forgive::Cause::*;
use forgive::*;

type Told = (Cause, Tags, Time, Option<Action>);

fn told(intents: &Intents, action: Action) -> Option<Told> {
    let why = intents.explain(action).unwrap()?;
    Some((why.cause, why.tags, why.by, why.other_action))
}

fn plain(cause: Cause) -> Option<Told> {
    Some((cause, Tags::NONE, 0, None))
}

fn because_of(cause: Cause, other: Action) -> Option<Told> {
    Some((cause, Tags::NONE, 0, Some(other)))
}

fn ask_until(intents: &mut Intents, ticks: std::ops::Range<Time>) {
    ticks.for_each(|now| _ = intents.try_consume_next(now).unwrap());
}

fn sharing(tune: impl FnOnce(&mut QueueConfig)) -> Intents {
    let mut intents = intents();
    intents
        .define_queue(1, tuned(QueueConfig::default(), tune))
        .unwrap();
    intents.define(LIGHT, rule(|rule| rule.queue = 1)).unwrap();
    let heavy = rule(|rule| (rule.queue, rule.blocked_by, rule.window) = (1, WINDOW, 20));
    intents.define(HEAVY, heavy).unwrap();
    intents
}

#[test]
fn only_the_tags_that_block_are_at_fault() {
    let mut intents = intents_with(|rule| (rule.cancel_windows, rule.cancellable) = (WINDOW, BUSY));
    intents
        .set_tags(BUSY | WINDOW | Tags(1 << 9), true, 0)
        .unwrap();
    intents.set_tags_until(STUN, 19, 0).unwrap();
    intents.press(LIGHT, 10);
    ask_until(&mut intents, 10..19);
    assert_eq!(told(&intents, LIGHT), Some((Blocked, STUN, 0, None)));
    ask_until(&mut intents, 19..30);
    assert_eq!(told(&intents, LIGHT), Some((Blocked, STUN, 3, None)));
    assert_eq!(told(&intents, HEAVY), None);
    assert!(intents.explain(Action(7)).is_err());
}

#[test]
fn a_combo_window_that_opens_too_late_is_needed() {
    let mut intents = intents_with(|rule| rule.needs = WINDOW | Tags(1 << 9));
    intents.set_tags(Tags(1 << 9), true, 0).unwrap();
    intents.press(LIGHT, 10);
    ask_until(&mut intents, 10..18);
    intents.set_tags(WINDOW, true, 18).unwrap();
    ask_until(&mut intents, 18..19);
    assert_eq!(told(&intents, LIGHT), Some((Needs, WINDOW, 2, None)));
}

#[test]
fn a_press_while_dead_names_the_tag_before_or_after() {
    for died_at in [5, 11] {
        let mut intents = intents();
        intents.press(LIGHT, 10);
        intents.set_tags(DEAD, true, died_at).unwrap();
        ask_until(&mut intents, 12..13);
        assert_eq!(told(&intents, LIGHT), Some((Dropped, DEAD, 0, None)));
    }
}

#[test]
fn a_full_queue_names_the_action_that_it_kept() {
    for (when_full, loser, winner) in [
        (WhenFull::NewestWins, LIGHT, HEAVY),
        (WhenFull::OldestWins, HEAVY, LIGHT),
    ] {
        let mut intents = sharing(|queue| queue.when_full = when_full);
        intents.press(LIGHT, 10);
        intents.press(HEAVY, 11);
        ask_until(&mut intents, 11..12);
        assert_eq!(told(&intents, loser), because_of(Replaced, winner));
        assert_eq!(told(&intents, winner), None);
    }
}

#[test]
fn a_queue_in_order_names_the_request_ahead() {
    let mut intents = sharing(|queue| (queue.depth, queue.in_order) = (2, true));
    intents.set_tags(WINDOW, true, 0).unwrap();
    intents.press(HEAVY, 9);
    intents.press(LIGHT, 10);
    ask_until(&mut intents, 10..11);
    assert_eq!(told(&intents, LIGHT), because_of(Queued, HEAVY));
    ask_until(&mut intents, 20..21);
    assert_eq!(told(&intents, LIGHT), because_of(Queued, HEAVY));
    assert_eq!(intents.stats().expired, 1);
}

#[test]
fn one_ask_a_tick_can_leave_a_legal_press_behind() {
    let mut intents = intents_with(|rule| rule.window = 0);
    intents.press(HEAVY, 9);
    intents.press(LIGHT, 10);
    ask_until(&mut intents, 10..11);
    assert_eq!(told(&intents, LIGHT), because_of(Outranked, HEAVY));
    ask_until(&mut intents, 11..12);
    assert_eq!(
        told(&intents, LIGHT),
        Some((Outranked, Tags::NONE, 1, Some(HEAVY)))
    );
}

#[test]
fn an_action_that_the_game_forgot_to_ask_for_is_told_so() {
    let mut intents = intents();
    intents.press(LIGHT, 10);
    (10..30).for_each(|now| _ = intents.try_consume(HEAVY, now).unwrap());
    assert_eq!(told(&intents, LIGHT), plain(NotAsked));
}

#[test]
fn a_game_that_sleeps_through_a_cooldowns_end_did_not_ask() {
    for (off_at, cause) in [(13, NotAsked), (16, NotAsked), (17, Blocked)] {
        let mut intents = intents();
        intents.set_tags_until(BUSY, off_at, 0).unwrap();
        intents.press(LIGHT, 10);
        ask_until(&mut intents, 10..11);
        ask_until(&mut intents, 60..61);
        assert_eq!(told(&intents, LIGHT).unwrap().0, cause);
    }
}

#[test]
fn a_cooldown_that_ends_between_two_ticks_is_no_mistake_in_wiring() {
    let mut intents = Intents::new(IntentsConfig::new(1_000_000)).unwrap();
    let rule = tuned(ActionConfig::new(1_000_000), |rule| rule.blocked_by = BUSY);
    intents.define(LIGHT, rule).unwrap();
    intents.set_tags_until(BUSY, 95_000, 0).unwrap();
    intents.press(LIGHT, 0);
    (0..9).for_each(|tick| _ = intents.try_consume_next(tick * 16_667).unwrap());
    assert_eq!(told(&intents, LIGHT), Some((Blocked, BUSY, 2, None)));
}

#[test]
fn an_ability_that_fails_to_start_was_refused() {
    let mut intents = intents();
    intents.press(LIGHT, 10);
    intents.begin(1, 10).unwrap().unwrap();
    assert_eq!(told(&intents, LIGHT), None);
    intents.abort(1);
    assert_eq!(told(&intents, LIGHT), plain(Refused));
    intents.set_tags(WINDOW, true, 12).unwrap();
    ask_until(&mut intents, 18..19);
    assert_eq!(told(&intents, LIGHT), plain(Refused));
}

#[test]
fn the_other_endings_are_named() {
    let ended = |end: fn(&mut Intents)| {
        let mut intents =
            intents_with(|rule| (rule.drop_on_release, rule.runs_in_freeze) = (true, true));
        intents.freeze_until(99, 10).unwrap();
        intents.press(LIGHT, 10);
        end(&mut intents);
        told(&intents, LIGHT)
    };
    assert_eq!(ended(|it| ask_until(it, 10..20)), plain(Frozen));
    assert_eq!(ended(|it| it.release(LIGHT, 10).unwrap()), plain(Released));
    assert_eq!(
        ended(|it| it.cancel(LIGHT, Reason::Game, 10).unwrap()),
        plain(Cancelled)
    );
    assert_eq!(ended(|it| it.reset()), plain(Cancelled));
}

#[test]
fn a_press_ahead_of_the_clock_is_not_due() {
    let mut intents = intents();
    ask_until(&mut intents, 10..11);
    intents.press(LIGHT, 14);
    intents.release(HEAVY, 12).unwrap();
    assert_eq!(told(&intents, LIGHT), Some((NotDue, Tags::NONE, 4, None)));
    assert_eq!(told(&intents, HEAVY), None);
}

#[test]
fn a_request_that_has_begun_hides_the_loss_before_it() {
    let mut intents = intents();
    intents.press(LIGHT, 0);
    intents.clear(Reason::Game, 1).unwrap();
    intents.press(LIGHT, 2);
    intents.begin(2, 2).unwrap().unwrap();
    assert_eq!(told(&intents, LIGHT), None);
}

#[test]
fn asking_for_one_action_is_no_ask_for_another() {
    for asked in [LIGHT, HEAL] {
        let mut intents = intents();
        intents.set_tags(BUSY, true, 0).unwrap();
        for action in [LIGHT, HEAVY, HEAL] {
            intents.press(action, 10);
        }
        for now in 10..20 {
            // The tag is off for part of each tick, but never during the ask.
            intents.set_tags(BUSY, true, now).unwrap();
            intents.try_consume(asked, now).unwrap();
            intents.set_tags(BUSY, false, now).unwrap();
        }
        for action in [LIGHT, HEAVY, HEAL] {
            let cause = if action == asked { Blocked } else { NotAsked };
            assert_eq!(told(&intents, action).unwrap().0, cause);
        }
    }
}

#[test]
fn a_tick_with_no_ask_is_the_cause_if_the_press_was_legal_in_it() {
    let mut intents = intents();
    intents.try_consume(LIGHT, 9).unwrap();
    intents.press(LIGHT, 10);
    intents.try_consume(HEAVY, 10).unwrap();
    intents.set_tags(BUSY, true, 11).unwrap();
    ask_until(&mut intents, 11..20);
    assert_eq!(told(&intents, LIGHT), plain(NotAsked));
}

#[test]
fn of_two_obstacles_that_are_as_specific_the_last_is_the_cause() {
    let mut intents = intents();
    intents.set_tags_until(BUSY, 13, 0).unwrap();
    intents.press(LIGHT, 10);
    ask_until(&mut intents, 10..13);
    intents.set_tags(STUN, true, 13).unwrap();
    ask_until(&mut intents, 13..20);
    assert_eq!(told(&intents, LIGHT), Some((Blocked, STUN, 0, None)));
}

#[test]
fn a_shared_queue_that_is_not_in_order_outranks_and_does_not_hold_back() {
    let mut intents = sharing(|queue| (queue.depth, queue.in_order) = (2, false));
    intents.press(HEAVY, 9);
    intents.press(LIGHT, 10);
    ask_until(&mut intents, 10..11);
    assert_eq!(told(&intents, LIGHT), because_of(Outranked, HEAVY));
}

#[test]
fn no_window_is_named_that_would_let_an_older_press_keep_this_one_out() {
    let by = |when_full, first| {
        let mut intents = intents();
        let rule = tuned(intents.action_config(LIGHT).unwrap(), |rule| {
            (rule.window, rule.when_full) = (3, when_full)
        });
        intents.define(LIGHT, rule).unwrap();
        intents.set_tags_until(BUSY, 44, 0).unwrap();
        for now in 0..60 {
            if now == first || now == 34 {
                intents.press(LIGHT, now);
            }
            intents.fired(now);
        }
        intents.explain(LIGHT).unwrap().unwrap().by
    };
    let (oldest, newest) = (WhenFull::OldestWins, WhenFull::NewestWins);
    assert_eq!([by(oldest, 30), by(oldest, 0), by(newest, 30)], [0, 7, 7]);
}
