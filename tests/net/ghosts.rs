//! A whole run, recorded with the default settings and played back on its own.

use crate::support::*;
use forgive::ActionKind;

fn default_history() -> History {
    History::new(HistoryConfig::default()).unwrap()
}

#[test]
fn a_default_history_keeps_a_long_run_and_loads_it() {
    let mut run = default_history();
    for frame in 0..3600 {
        run.add(stick(frame, frame as i32 % 100)).unwrap();
        if frame % 30 == 0 {
            run.add_inputs([press(frame, JUMP), release(frame, JUMP)])
                .unwrap();
        }
    }
    run.set_end(Frame(4000));
    let mut ghost = default_history();
    ghost.load(&recording(&run)).unwrap();
    let presses = (0..3600).map(|frame| ghost.replay(Frame(frame)).state(JUMP).presses);
    assert_eq!(
        (presses.sum::<u32>(), ghost.end()),
        (120, Some(Frame(4000)))
    );
}

#[test]
fn a_history_that_grows_refuses_more_than_its_limit_before_it_takes_memory() {
    let mut history = history(&presses([1]));
    let too_many = std::iter::repeat_n(press(2, JUMP), History::MAX_CAPACITY as usize);
    let mut long = b"FGVR\x03\0\0\0\x81\x80\x80\x08\0\0".to_vec();
    long.resize(3 << 20, 0);
    let long = crate::recordings::sealed(&long);
    crate::allocation::none(|| {
        assert!(matches!(history.add_inputs(too_many), Err(Error::Limit(_))));
        assert!(matches!(history.load(&long), Err(Error::Limit(_))));
    });
    assert_eq!(frames(history.inputs()), [1]);
}

#[test]
fn a_capacity_given_later_holds_and_can_be_taken_away() {
    let mut history = history(&presses(0..3000));
    let with = |capacity| tuned(|config: &mut HistoryConfig| config.capacity = capacity);
    assert_eq!(history.configure(with(2999)), Err(Error::Full));
    history.configure(with(3000)).unwrap();
    assert_eq!(history.add(press(3000, JUMP)), Err(Error::Full));
    history.configure(with(0)).unwrap();
    history.add(press(3000, JUMP)).unwrap();
    assert_eq!(history.len(), 3001);
}

#[test]
fn a_history_that_evicts_stays_small_with_no_capacity() {
    let history = history_with(|config| config.evict = true, &presses(0..3000));
    assert_eq!(history.len(), 1024);
}

#[test]
fn a_recording_brings_the_kinds_of_its_own_actions() {
    let mut run = history(&[stick(10, 5), held(10, FIRE).with_value([1, 0, 0, 0])]);
    run.set_kind(STICK, ActionKind::Delta);
    let mut ghost = default_history();
    ghost.set_kind(FIRE, ActionKind::Delta);
    ghost.set_kind(JUMP, ActionKind::Delta);
    ghost.load(&recording(&run)).unwrap();
    ghost.add(held(10, JUMP).with_value([7, 0, 0, 0])).unwrap();
    let sums = [STICK, FIRE, JUMP].map(|action| {
        let values = (0..100).map(|frame| ghost.replay(Frame(frame)).state(action).value[0]);
        values.sum::<i32>()
    });
    assert_eq!(sums, [5, 90, 7]);
}

#[test]
fn a_named_action_replays_as_the_action_of_that_name() {
    let named = |names: &[&str]| {
        let mut history = default_history();
        for (id, name) in (0..).zip(names) {
            history.name_action(Action(id), name).unwrap();
        }
        history
    };
    let mut run = named(&["fire", "jump", "look"]);
    run.set_kind(Action(2), ActionKind::Delta);
    run.add_inputs([press(1, Action(0)), press(2, Action(1)), stick(3, 5)])
        .unwrap();
    for own in [&[][..], &["jump", "fire"], &["dash", "look"]] {
        let mut ghost = named(own);
        ghost.load(&recording(&run)).unwrap();
        let names = ghost
            .inputs()
            .map(|input| ghost.action_name(input.action).unwrap());
        assert!(names.eq(["fire", "jump", "look"]), "{own:?}");
        assert!(
            (0..)
                .zip(own)
                .all(|(id, name)| ghost.action_name(Action(id)) == Some(name))
        );
        let look = ghost.last().unwrap().action;
        assert_eq!(ghost.replay(Frame(4)).state(look).value, [0; 4]);
    }
    refused(
        run.name_action(Action(5), "fire"),
        Error::Argument,
        "another",
    );
}
