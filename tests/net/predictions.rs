//! Comparing the server's states with the client's.

use crate::support::*;
use forgive::{Predictions, PredictionsConfig, Replay, Verdict};

fn sized(capacity: u32, state_size: u32) -> PredictionsConfig {
    tuned(|c: &mut PredictionsConfig| (c.capacity, c.state_size) = (capacity, state_size))
}

/// Each frame's state is its own low byte.
fn predict(predictions: &mut Predictions, first: u32, last: u32) {
    for frame in Frame(first).through(Frame(last)) {
        predictions.record(frame, &[frame.0 as u8]).unwrap();
    }
}

fn predicted(first: u32, last: u32) -> Predictions {
    let mut predictions = Predictions::new(sized(10, 2)).unwrap();
    predict(&mut predictions, first, last);
    predictions
}

fn replay(first: u32, count: u32) -> Replay {
    let first = Frame(first);
    Replay { first, count }
}

#[test]
fn a_right_prediction_matches() {
    let mut predictions = predicted(8, 15);
    assert_eq!(predictions.reconcile(Frame(10), &[10]), Verdict::Match);
    assert_eq!(predictions.reconcile(Frame(15), &[15]), Verdict::Match);
}

#[test]
fn a_wrong_prediction_names_the_frames_to_replay() {
    for (frame, state, count) in [(10, &[0][..], 5), (10, &[10, 0], 5), (15, &[], 0)] {
        let verdict = predicted(8, 15).reconcile(Frame(frame), state);
        assert_eq!(verdict, Verdict::Replay(replay(frame + 1, count)));
    }
}

#[test]
fn later_frames_are_compared_only_after_the_replay() {
    let mut predictions = predicted(8, 15);
    predictions.reconcile(Frame(10), &[0]);
    for frame in [11, 15] {
        assert_eq!(predictions.get(Frame(frame)), None);
        let verdict = predictions.reconcile(Frame(frame), &[frame as u8]);
        assert_eq!(verdict, Verdict::Wait);
    }
    predictions.record(Frame(11), &[99]).unwrap();
    assert_eq!(predictions.reconcile(Frame(12), &[12]), Verdict::Wait);
    assert_eq!(predictions.reconcile(Frame(11), &[99]), Verdict::Match);
}

#[test]
fn a_rollback_of_the_games_own_holds_back_later_frames_too() {
    let mut predictions = predicted(8, 15);
    predict(&mut predictions, 10, 11);
    assert_eq!(predictions.get(Frame(12)), None);
    assert_eq!(predictions.reconcile(Frame(12), &[12]), Verdict::Wait);
}

#[test]
fn a_prediction_made_before_a_correction_never_matches() {
    for frame in [11, 15] {
        let mut predictions = predicted(8, 15);
        predictions.reconcile(Frame(10), &[0]);
        predict(&mut predictions, 16, 16);
        let verdict = predictions.reconcile(Frame(frame), &[frame as u8]);
        assert_eq!(verdict, Verdict::Adopt(replay(frame + 1, 16 - frame)));
    }
}

#[test]
fn old_repeated_and_reordered_corrections_are_harmless() {
    let mut predictions = predicted(8, 15);
    predictions.reconcile(Frame(12), &[12]);
    for frame in [12, 11, 0] {
        assert_eq!(predictions.reconcile(Frame(frame), &[0]), Verdict::Old);
    }
    assert_eq!(predictions.record(Frame(12), &[0]), Err(Error::StaleFrame));
    assert_eq!(predictions.reconcile(Frame(13), &[13]), Verdict::Match);
}

#[test]
fn a_state_from_ahead_is_adopted() {
    let empty = Predictions::new(PredictionsConfig::default()).unwrap();
    for mut predictions in [empty, predicted(8, 15)] {
        let verdict = predictions.reconcile(Frame(20), &[10]);
        assert_eq!(verdict, Verdict::Adopt(replay(21, 0)));
        assert_eq!(predictions.reconcile(Frame(18), &[18]), Verdict::Old);
        predict(&mut predictions, 21, 22);
        assert_eq!(predictions.reconcile(Frame(21), &[21]), Verdict::Match);
    }
}

#[test]
fn a_state_older_than_the_capacity_is_adopted_and_replayed() {
    let mut predictions = predicted(0, 30);
    let verdict = predictions.reconcile(Frame(5), &[5]);
    assert_eq!(verdict, Verdict::Adopt(replay(6, 25)));
    predict(&mut predictions, 6, 30);
    assert_eq!(predictions.get(Frame(20)), None);
    assert_eq!(predictions.reconcile(Frame(21), &[21]), Verdict::Match);
}

#[test]
fn predictions_cross_the_frame_wrap() {
    let mut predictions = predicted(u32::MAX - 3, 3);
    let verdict = predictions.reconcile(Frame(u32::MAX - 1), &[0]);
    assert_eq!(verdict, Verdict::Replay(replay(u32::MAX, 5)));
    let frames = replay(u32::MAX, 5).frames().map(|frame| frame.0);
    assert!(frames.eq([u32::MAX, 0, 1, 2, 3]));
    predict(&mut predictions, u32::MAX, 3);
    assert_eq!(predictions.reconcile(Frame(1), &[1]), Verdict::Match);
}

#[test]
fn the_game_may_compare_by_its_own_tolerance() {
    let mut predictions = predicted(8, 15);
    assert_eq!(predictions.get(Frame(10)), Some(&[10][..]));
    assert_eq!(predictions.resolve(Frame(10), true), Verdict::Match);
    let verdict = predictions.resolve(Frame(11), false);
    assert_eq!(verdict, Verdict::Replay(replay(12, 4)));
    let verdict = predictions.resolve(Frame(40), true);
    assert_eq!(verdict, Verdict::Adopt(replay(41, 0)));
}

#[test]
fn retuning_keeps_the_newest_predictions() {
    let mut predictions = predicted(8, 15);
    predictions.record(Frame(16), &[1, 2]).unwrap();
    predictions.reconcile(Frame(9), &[9]);

    predictions.configure(sized(3, 2)).unwrap();
    assert_eq!(predictions.config(), sized(3, 2));
    let kept = [13, 14, 15, 16].map(|frame| predictions.get(Frame(frame)));
    assert_eq!(kept, [None, Some(&[14][..]), Some(&[15]), Some(&[1, 2])]);
    assert_eq!(predictions.reconcile(Frame(9), &[0]), Verdict::Old);
}

#[test]
fn reset_forgets_predictions_and_what_was_reconciled() {
    let mut predictions = predicted(8, 15);
    predictions.reconcile(Frame(12), &[12]);
    predictions.reset();
    predict(&mut predictions, 10, 10);
    assert_eq!(predictions.get(Frame(9)), None);
}

#[test]
fn sizes_past_a_limit_are_refused_by_name() {
    let new = |capacity, size| Predictions::new(sized(capacity, size));
    refused(new(0, 1), Error::Argument, "capacity");
    refused(new(1, 0), Error::Argument, "state_size");
    refused(new(65537, 1), Error::Limit, "capacity");
    refused(new(65536, 16385), Error::Limit, "1 GiB");
    assert!(new(65536, 1).is_ok());
    let refusal = new(65536, 1).unwrap().record(Frame(1), &[0; 16385]);
    refused(refusal, Error::Limit, "1 GiB");
}

#[test]
fn the_room_grows_with_the_states_and_keeps_the_earlier_ones() {
    let mut predictions = Predictions::new(sized(10, 1)).unwrap();
    let state = |frame: u32| vec![frame as u8; (frame * frame * 9) as usize];
    (1..=10).for_each(|frame| predictions.record(Frame(frame), &state(frame)).unwrap());
    predictions.configure(sized(20, 1)).unwrap();
    assert!((1..=10).all(|frame| predictions.get(Frame(frame)) == Some(&state(frame))));
}
