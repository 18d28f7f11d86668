//! Wrapping frames, and floats as values.

use crate::support::*;
use forgive::{InputState, value_from_float, value_to_float};

const MAX: u32 = u32::MAX;

#[test]
fn frames_compare_across_the_wrap() {
    assert_eq!(Frame(1).since(Frame(MAX)), 2);
    assert_eq!(Frame(MAX).since(Frame(1)), -2);
    assert_eq!((Frame(MAX) + 2, Frame(1) - 2), (Frame(1), Frame(MAX)));
}

#[test]
fn a_range_of_frames_includes_its_last_and_is_empty_if_reversed() {
    let range = |from, to| Frame(from).through(Frame(to)).map(|frame| frame.0);
    assert!(range(MAX, 1).eq([MAX, 0, 1]));
    assert!(range(5, 5).eq([5]));
    assert_eq!((range(5, 4).len(), range(0, MAX / 2).len()), (0, 1 << 31));
}

#[test]
fn time_from_frames_keeps_rising_through_the_wrap() {
    let before = Frame(MAX).to_time(MAX.into());
    assert_eq!(Frame(0).to_time(before), before + 1);
    assert_eq!(Frame(MAX - 1).to_time(before + 1), before - 1);
    assert_eq!(Frame(MAX).to_time(0), -1);
    assert_eq!(Frame(5).to_time(i64::MAX), i64::MAX);
    assert_eq!(Frame(MAX).to_time(i64::MIN), i64::MIN);
}

#[test]
fn floats_round_half_away_from_zero_and_clamp() {
    for (number, value) in [(1.0, 127), (0.5, 64), (-0.5, -64), (0.003, 0)] {
        assert_eq!(value_from_float(number, 127.0), Ok(value));
    }
    assert_eq!(value_from_float(f32::MAX, f32::MAX), Ok(i32::MAX));
    assert_eq!(value_from_float(f32::MIN, 2.0), Ok(i32::MIN));
}

#[test]
fn a_value_survives_the_trip_through_a_float() {
    for value in -32767..=32767 {
        let number = value_to_float(value, 32767.0).unwrap();
        assert_eq!(value_from_float(number, 32767.0), Ok(value));
    }
}

#[test]
fn floats_that_are_not_finite_are_refused() {
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        refused(value_from_float(bad, 1.0), Error::Argument, "number");
    }
    for bad in [f32::NAN, f32::INFINITY, 0.0, -1.0] {
        refused(value_from_float(1.0, bad), Error::Argument, "not finite");
        refused(value_to_float(1, bad), Error::Argument, "not finite");
    }
    refused(value_to_float(i32::MAX, 1e-38), Error::Argument, "scale");
}

#[test]
fn only_four_numbers_are_states() {
    let states = [0, 1, 2, 3, 4, 5].map(|number| InputState::try_from(number).ok());
    let expected = [
        None,
        Some(Pressed),
        Some(Held),
        Some(Released),
        Some(Moved),
        None,
    ];
    assert_eq!(states, expected);
}
