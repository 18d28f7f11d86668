//! Adding, reading, trimming and replaying.

use crate::support::*;

const MAX: u32 = u32::MAX;

#[test]
fn out_of_order_inputs_are_sorted() {
    let mut history = history(&presses([10, 12, 11]));
    assert_eq!(frames(history.since(Frame(0))), [10, 11, 12]);
    assert_eq!(history.first(), Some(press(10, JUMP)));
    assert_eq!(history.last(), Some(press(12, JUMP)));
    history.clear_until(Frame(12));
    assert_eq!(frames(history.since(Frame(0))), [12]);
}

#[test]
fn inputs_of_one_frame_keep_their_order_of_arrival() {
    let [a, b, later] = [press(5, FIRE), press(5, JUMP), press(6, JUMP)];
    assert!(history(&[a, later, b]).inputs().eq([a, b, later]));
}

#[test]
fn frame_wrap_does_not_make_new_inputs_look_old() {
    let mut history = history(&presses([MAX - 1, MAX, 0, 1]));
    assert_eq!(frames(history.since(Frame(MAX))), [MAX, 0, 1]);
    history.clear_until(Frame(0));
    assert_eq!(frames(history.inputs()), [0, 1]);
}

#[test]
fn the_first_input_may_have_any_frame() {
    for frame in [0, 1 << 31, (1 << 31) - 1, MAX] {
        let history = history(&presses([frame, frame.wrapping_sub(1)]));
        assert_eq!(frames(history.inputs()), [frame.wrapping_sub(1), frame]);
    }
}

#[test]
fn an_add_that_would_span_half_of_all_frames_is_refused() {
    let mut history = history(&presses([0, 100, (1 << 31) - 1]));
    for frame in [1 << 31, MAX] {
        refused(history.add(press(frame, JUMP)), Error::Limit, "2^31");
    }
    assert_eq!(history.len(), 3);
    history.clear_until(Frame(100));
    refused(
        history.add(press((1 << 31) + 100, JUMP)),
        Error::Limit,
        "2^31",
    );
    assert_eq!(history.add(press((1 << 31) + 99, JUMP)), Ok(()));
}

#[test]
fn the_mark_only_advances_and_clear_forgets_it() {
    let mut history = history(&[]);
    history.clear_until(Frame(10));
    history.clear_until(Frame(5));
    assert_eq!(history.add(press(9, JUMP)), Err(Error::StaleFrame));
    assert_eq!(history.add(press(10, JUMP)), Ok(()));
    history.clear_until(Frame(11));
    history.clear();
    assert!(!history.replay(Frame(11)).state(JUMP).down);
    assert_eq!(history.add(press(9, JUMP)), Ok(()));
}

#[test]
fn an_old_mark_does_not_come_round_again() {
    let mut history = evicting(2, &presses([0, 1, 2]));
    for frame in (1..=12_u64).map(|quarter| (quarter << 30) as u32) {
        history.clear_until(Frame(frame));
        assert_eq!(history.add(press(frame, JUMP)), Ok(()));
        assert!(!history.evicted_since(Frame(frame)));
    }
}

#[test]
fn an_empty_history_follows_its_mark_round_the_wrap() {
    let mut history = history(&presses([0]));
    assert!(!history.is_empty());
    for frame in [1 << 30, 2 << 30, 3 << 30, 5] {
        history.clear_until(Frame(frame));
    }
    assert!(history.is_empty());
    assert_eq!(history.add(press(4, JUMP)), Err(Error::StaleFrame));
    assert_eq!(history.add(press(5, JUMP)), Ok(()));
}

#[test]
fn a_full_history_refuses_by_default() {
    let mut history = history_with(|config| config.capacity = 2, &presses([1, 2]));
    assert_eq!(history.add(press(3, JUMP)), Err(Error::Full));
    assert_eq!(frames(history.inputs()), [1, 2]);
}

#[test]
fn a_history_shorter_than_the_round_trip_says_what_it_lost() {
    let history = evicting(64, &presses(1..=100));
    assert_eq!(frames(history.since(Frame(20))), Vec::from_iter(37..=100));
    let lost = [20, 36, 37].map(|frame| history.evicted_since(Frame(frame)));
    assert_eq!(lost, [true, true, false]);
}

#[test]
fn eviction_takes_whole_frames_and_never_the_frame_being_added() {
    let mut history = evicting(3, &presses([1, 1, 2, 3]));
    assert_eq!(frames(history.inputs()), [2, 3]);
    assert_eq!(history.add(press(1, JUMP)), Err(Error::StaleFrame));
    history.add(press(3, JUMP)).unwrap();
    assert_eq!(history.add(press(2, JUMP)), Err(Error::Full));
    assert_eq!(frames(history.inputs()), [2, 3, 3]);
}

#[test]
fn a_batch_is_added_whole_or_not_at_all() {
    let mut history = history_with(|config| config.capacity = 3, &presses([5]));
    history.clear_until(Frame(5));
    assert_eq!(history.add_inputs(presses([6, 4])), Err(Error::StaleFrame));
    assert_eq!(history.add_inputs(presses([6, 7, 8])), Err(Error::Full));
    assert_eq!(history.add_inputs([]), Ok(()));
    assert_eq!(history.add_inputs(presses([7, 6])), Ok(()));
    assert_eq!(frames(history.inputs()), [5, 6, 7]);
}

#[test]
fn an_axis_is_not_stale_after_a_rollback() {
    let mut history = history(&[stick(8, 1), stick(11, 0)]);
    history.replay(Frame(12));
    history.clear_until(Frame(10));
    let x = [10, 11].map(|frame| history.replay(Frame(frame)).state(STICK).value[0]);
    assert_eq!(x, [1, 0]);
}

#[test]
fn a_press_and_a_release_in_one_frame_is_one_press() {
    let mut history = history(&[press(10, JUMP), press(10, FIRE), release(10, JUMP)]);
    let jump = history.replay(Frame(10)).state(JUMP);
    assert_eq!((jump.presses, jump.releases, jump.down), (1, 1, false));
    assert_eq!(history.replay(Frame(11)).state(JUMP), Default::default());
}

#[test]
fn a_replay_from_below_the_mark_is_lost() {
    let mut history = history(&presses([8, 10]));
    history.clear_until(Frame(10));
    let replay = history.replay(Frame(9));
    assert!(replay.is_lost() && replay.inputs().len() == 0 && replay.state(JUMP).down);
    assert!(!history.replay(Frame(10)).is_lost());
    assert!(!history.evicted_since(Frame(8)));
}

#[test]
fn a_long_recording_can_be_replayed_from_anywhere() {
    let inputs: Vec<_> = (0..5000).map(|frame| stick(frame, frame as i32)).collect();
    let mut history = history_with(|config| config.capacity = 5000, &inputs);
    for frame in [4999, 4000, 4999, 3975, 4999, 3974, 7, 0, 2500] {
        let x = history.replay(Frame(frame)).state(STICK).value[0];
        assert_eq!(x, frame as i32);
    }
}

#[test]
fn settings_past_a_limit_are_refused_by_name() {
    type Tune = fn(&mut HistoryConfig, u32);
    let fields: [(&str, Tune, u32, u32); 2] = [
        ("packet_size", |c, n| c.packet_size = n, 16, 1 << 16),
        ("packet_frames", |c, n| c.packet_frames = n, 1, 1024),
    ];
    let with = |capacity| {
        History::new(tuned(|config: &mut HistoryConfig| {
            config.capacity = capacity
        }))
    };
    refused(with((1 << 24) + 1), Error::Limit, "capacity");
    assert!(with(1).is_ok() && with(1 << 24).is_ok());
    for (name, tune, least, most) in fields {
        let new = |value| History::new(tuned(|config| tune(config, value)));
        refused(new(least - 1), Error::Argument, name);
        refused(new(most + 1), Error::Limit, name);
        assert!(new(least).is_ok() && new(most).is_ok());
        let zero = tuned(|config| tune(config, 0));
        refused(history(&[]).configure(zero), Error::Argument, name);
    }
}

#[test]
fn a_long_history_reads_the_same_backwards_and_in_leaps_as_forwards() {
    let mut random = fastrand::Rng::with_seed(1);
    // Each action is four times as rare as the one before, and one was last used before the trim.
    let inputs = (0..20_000).map(|frame| {
        let action = Action(random.u16(1..).leading_zeros() as u8 / 2);
        held(frame, if frame == 0 { Action(9) } else { action }).with_value([frame as i32, 1, 0, 0])
    });
    let mut history = history_with(|config| config.capacity = 20_000, &Vec::from_iter(inputs));
    history.clear_until(Frame(100));
    let mut read = |frame: usize| {
        let inputs = history.replay(Frame(frame as u32));
        std::array::from_fn::<_, 10, _>(|action| inputs.state(Action(action as u8)))
    };
    let forwards = Vec::from_iter((0..20_000).map(&mut read));
    let leaps = (0..200).map(|_| random.usize(..20_000));
    for frame in (0..20_000).rev().chain(leaps) {
        assert_eq!(read(frame), forwards[frame], "frame {frame}");
    }
}
