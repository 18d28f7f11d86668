//! Which requests a queue keeps, and the order in which they fire.

use crate::support::*;
use forgive::*;

/// `LIGHT` and `HEAVY` share a queue; `HEAVY` has the higher priority and ignores `BUSY`.
fn sharing(tune: impl FnOnce(&mut QueueConfig)) -> Intents {
    let mut intents = intents();
    intents
        .define_queue(200, tuned(QueueConfig::default(), tune))
        .unwrap();
    intents
        .define(LIGHT, rule(|rule| rule.queue = 200))
        .unwrap();
    let heavy = rule(|rule| (rule.queue, rule.priority, rule.blocked_by) = (200, 1, STUN));
    intents.define(HEAVY, heavy).unwrap();
    intents
}

#[test]
fn a_heal_goes_before_older_attacks() {
    let mut intents = intents_with(|rule| rule.depth = 2);
    intents
        .define(HEAL, rule(|rule| rule.priority = 10))
        .unwrap();
    intents.set_tags_until(STUN, 15, 0).unwrap();
    for (action, at) in [(LIGHT, 10), (HEAL, 12), (LIGHT, 13)] {
        intents.press(action, at);
    }
    assert_eq!(intents.fired(15), [(HEAL, 12), (LIGHT, 10), (LIGHT, 13)]);
}

#[test]
fn a_full_queue_keeps_the_newest_or_the_oldest_by_stamp() {
    for (when_full, kept) in [
        (WhenFull::NewestWins, [12, 13]),
        (WhenFull::OldestWins, [10, 11]),
    ] {
        let mut intents = intents_with(|rule| (rule.depth, rule.when_full) = (2, when_full));
        intents.fired(14);
        [12, 11, 13, 10]
            .into_iter()
            .for_each(|at| intents.press(LIGHT, at));
        assert_eq!(intents.fired(14), kept.map(|at| (LIGHT, at)));
        assert_eq!(intents.stats().replaced, 2);
    }
}

#[test]
fn an_expired_press_handed_over_late_replaces_nothing() {
    let mut intents = intents_with(|rule| rule.when_full = WhenFull::OldestWins);
    intents.fired(20);
    intents.press(LIGHT, 19);
    intents.press(LIGHT, 5);
    assert_eq!(intents.fired(20), [(LIGHT, 19)]);
}

#[test]
fn light_then_heavy_in_a_shared_queue_keeps_only_the_heavy() {
    let mut intents = sharing(|_| {});
    for (action, at) in [(HEAL, 9), (LIGHT, 10), (HEAVY, 11)] {
        intents.press(action, at);
    }
    assert_eq!(intents.fired(12), [(HEAVY, 11), (HEAL, 9)]);
}

#[test]
fn a_queue_in_order_runs_strictly_in_press_order() {
    let mut intents = sharing(|queue| (queue.depth, queue.in_order) = (4, true));
    intents.set_tags_until(BUSY, 13, 0).unwrap();
    intents.press(LIGHT, 10);
    intents.press(HEAVY, 11);
    assert_eq!(intents.try_consume(HEAVY, 12).unwrap(), None);
    assert_eq!(intents.fired(13), [(LIGHT, 10), (HEAVY, 11)]);
}

#[test]
fn queues_in_order_do_not_wait_for_each_other() {
    for other in [1, 8, 136, 192, 201] {
        let mut intents = sharing(|queue| queue.in_order = true);
        intents
            .define_queue(
                other,
                tuned(QueueConfig::default(), |queue| queue.in_order = true),
            )
            .unwrap();
        intents
            .define(
                HEAL,
                rule(|rule| (rule.queue, rule.needs) = (other, WINDOW)),
            )
            .unwrap();
        intents.press(HEAL, 10);
        intents.press(LIGHT, 11);
        assert_eq!(intents.fired(11), [(LIGHT, 11)]);
    }
}

#[test]
fn redefining_holds_the_waiting_requests_to_the_new_rules() {
    let mut intents = intents_with(|rule| rule.depth = 4);
    (10..14).for_each(|at| intents.press(LIGHT, at));
    intents.set_tags(BUSY, true, 14).unwrap();
    let mut left = |tune: fn(&mut ActionConfig)| {
        intents.define(LIGHT, rule(tune)).unwrap();
        intents.pending().count()
    };
    assert_eq!(left(|rule| (rule.depth, rule.window) = (4, 3)), 3);
    assert_eq!(left(|rule| rule.depth = 2), 2);
    assert_eq!(left(|rule| rule.dropped_by = BUSY), 0);
}

#[test]
fn a_full_inbox_applies_its_oldest_early_and_loses_nothing() {
    let mut intents = intents_with(|rule| (rule.depth, rule.window) = (64, 100));
    intents.set_tags_until(DEAD, 10, 0).unwrap();
    (10..50).for_each(|at| intents.press(LIGHT, at));
    assert_eq!(intents.pending().count(), 8);
    assert_eq!(
        (intents.fired(9), intents.next_change()),
        (vec![], Some(10))
    );
    assert_eq!(
        (intents.fired(10), intents.next_change()),
        (vec![(LIGHT, 10)], Some(11))
    );
    assert_eq!(
        intents.fired(50),
        (11..50).map(|at| (LIGHT, at)).collect::<Vec<_>>()
    );
}

#[test]
fn a_full_inbox_keeps_stamp_order_and_then_call_order() {
    for (stamp, first) in [(9, HEAVY), (10, LIGHT)] {
        let mut intents = intents();
        (10..42).for_each(|at| intents.press(LIGHT, at));
        intents.press(HEAVY, stamp);
        assert_eq!(
            intents
                .pending()
                .map(|intent| intent.action)
                .collect::<Vec<_>>(),
            [first]
        );
    }
}

#[test]
fn a_shared_queue_is_apart_from_every_actions_own() {
    let mut intents = sharing(|_| {});
    for id in 2..=255 {
        intents.define(Action(id), rule(|_| {})).unwrap();
    }
    (1..=255).for_each(|id| intents.press(Action(id), 10));
    assert_eq!(intents.fired(10).len(), 255);
}

#[test]
fn a_full_queue_can_keep_the_higher_priority_and_of_equals_the_newest() {
    let presses = [
        (HEAVY, 10),
        (LIGHT, 10),
        (LIGHT, 11),
        (HEAVY, 12),
        (LIGHT, 13),
    ];
    let kept: [&[_]; 3] = [
        &[(HEAVY, 12)],
        &[(HEAVY, 10), (HEAVY, 12)],
        &[(HEAVY, 10), (HEAVY, 12), (LIGHT, 13)],
    ];
    for (depth, kept) in (1..).zip(kept) {
        // The depth is either there from the start, or is lowered while they wait.
        for first_depth in [depth, 5] {
            let tune = |queue: &mut QueueConfig, depth| {
                (queue.depth, queue.when_full) = (depth, WhenFull::PriorityWins);
            };
            let mut intents = sharing(|queue| tune(queue, first_depth));
            presses
                .into_iter()
                .for_each(|(action, at)| intents.press(action, at));
            ready(&mut intents, 14);
            let queue = tuned(QueueConfig::default(), |queue| tune(queue, depth));
            intents.define_queue(200, queue).unwrap();
            assert_eq!(intents.fired(14), kept);
            assert_eq!(intents.stats().replaced, u64::from(5 - depth));
        }
    }
}

#[test]
fn by_default_a_shared_queue_keeps_a_dodge_against_a_later_attack() {
    let mut intents = intents();
    intents.define_queue(1, QueueConfig::default()).unwrap();
    for (action, priority) in [(LIGHT, 0), (HEAVY, 9)] {
        let rule = rule(|rule| (rule.queue, rule.priority) = (1, priority));
        intents.define(action, rule).unwrap();
    }
    intents.press(HEAVY, 1);
    intents.press(LIGHT, 3);
    assert_eq!(intents.fired(5), [(HEAVY, 1)]);
}
