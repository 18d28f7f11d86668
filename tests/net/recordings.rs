//! A history as bytes: what any version holds, and version 1, which 0.1.0 wrote.

use crate::support::*;
use xxhash_rust::xxh3::xxh3_64;

/// The example of `docs/formats.md`, without its checksum.
#[rustfmt::skip]
const EXAMPLE: [u8; 33] = [
    b'F', b'G', b'V', b'R', 1,
    1, 0xac, 0x02,  0,  1,  2,
    0, 2, 2, 9, 0, 0, 0,
    0xac, 0x02, 0, 1, 0, 0, 0, 0,
    3, 0, 3, 0, 0, 0, 0,
];

fn example() -> History {
    let mut history = history(&[stick(7, -5), press(300, JUMP), release(303, JUMP)]);
    history.clear_until(Frame(300));
    history
}

pub fn sealed(body: &[u8]) -> Vec<u8> {
    [body, &xxh3_64(body).to_le_bytes()].concat()
}

/// A recording with a valid checksum and these numbers after the version.
fn forged(numbers: &[&[u32]]) -> Vec<u8> {
    let mut body = EXAMPLE[..5].to_vec();
    for mut number in numbers.concat() {
        while number > 127 {
            body.push(number as u8 | 128);
            number >>= 7;
        }
        body.push(number as u8);
    }
    sealed(&body)
}

#[test]
fn what_0_1_0_recorded_loads_whole() {
    let checksum = [0xea, 0x5b, 0x51, 0xb0, 0x4e, 0xf1, 0xc1, 0xdf];
    let mut ghost = history(&[]);
    ghost.load(&[&EXAMPLE[..], &checksum].concat()).unwrap();
    assert_eq!(recording(&ghost), recording(&example()));
}

#[test]
fn version_1_is_read_as_documented() {
    let random = &mut fastrand::Rng::with_seed(1);
    let frames = Frame(u32::MAX - 499).through(Frame(499));
    let inputs: Vec<_> = frames.map(|at| random_input(random, at, 256)).collect();
    let mut bytes = forged(&[&[0, 0, 0, 1000]]);
    bytes.truncate(bytes.len() - 8);
    let mut previous = 0;
    for input in &inputs {
        let gap = (input.frame - std::mem::replace(&mut previous, input.frame.0)).0;
        let entry = (gap, input.action.0, input.state as u8, input.value);
        bytes.extend(&*postcard::to_slice(&entry, &mut [0; 32]).unwrap());
    }
    let mut ghost = history(&[]);
    ghost.load(&sealed(&bytes)).unwrap();
    assert!(ghost.inputs().eq(inputs));
}

#[test]
fn a_ghost_replays_with_what_was_held_before_it_began() {
    let mut ghost = history(&[press(9000, FIRE)]);
    ghost.replay(Frame(9001));
    ghost.load(&sealed(&EXAMPLE)).unwrap();
    let replay = ghost.replay(ghost.first().unwrap().frame);
    assert_eq!(replay.state(STICK).value[0], -5);
    assert!(replay.state(JUMP).presses == 1 && !replay.state(FIRE).down);
    assert_eq!(ghost.add(press(299, JUMP)), Err(Error::StaleFrame));
}

#[test]
fn sending_does_not_change_a_recording() {
    let mut history = example();
    encode(&mut history, 300, 400);
    assert_eq!(recording(&history), recording(&example()));
}

#[test]
fn a_mark_too_old_to_name_is_left_out() {
    let mut history = history(&[]);
    history.clear_until(Frame(0));
    for (frame, has_mark) in [((1 << 31) - 1, 1), (1 << 31, 0)] {
        history.add(press(frame, JUMP)).unwrap();
        assert_eq!(recording(&history)[5], has_mark);
    }
}

#[test]
fn saving_to_too_few_bytes_gives_the_size() {
    let needed = recording(&example()).len();
    let refusal = example().save(&mut vec![0; needed - 1]);
    assert_eq!(refusal, Err(Error::TooSmall { needed }));
    assert_eq!(example().save(&mut [0; 100]), Ok(needed));
}

#[test]
fn a_recording_longer_than_the_capacity_is_refused() {
    let mut small = evicting(1, &presses([1]));
    assert_eq!(small.load(&sealed(&EXAMPLE)), Err(Error::Full));
    assert_eq!(frames(small.inputs()), [1]);
    assert_eq!(evicting(2, &[]).load(&sealed(&EXAMPLE)), Ok(()));
}

/// Each with the words that its refusal must have.
pub fn malformed() -> Vec<(Vec<u8>, &'static str)> {
    let entry = |gap, action, state| [gap, action, state, 0, 0, 0, 0];
    let [hold, press] = [entry(0, 1, 2), entry(5, 0, 1)];
    let [half, almost] = [1 << 31, (1 << 31) - 1].map(|gap| entry(gap, 0, 1));
    let mut cases = vec![
        (sealed(b"FGVX\x01\0\0\0\0"), "not a recording"),
        (sealed(b"FGVR\x04\0\0\0\0"), "version"),
        (forged(&[&[2, 0, 0, 0]]), "invalid number"),
        (forged(&[&[0, 0, 0, 65535], &press]), "cut short"),
        (forged(&[&[0, 0, u32::MAX, 0], &hold]), "cut short"),
        (forged(&[&[0, 0, 0, 1], &press, &[0]]), "past its end"),
        (forged(&[&[0, 0, 0, 1], &entry(0, 0, 5)]), "state"),
        (forged(&[&[0, 0, 2, 0], &hold, &hold]), "hold"),
        (forged(&[&[0, 0, 1, 0], &entry(0, 0, 1)]), "hold"),
        (forged(&[&[0, 0, 1, 0], &entry(0, 0, 3)]), "hold"),
        (forged(&[&[0, 0, 1, 0], &entry(1, 0, 2)]), "hold"),
        (forged(&[&[0, 0, 0, 2], &press, &half]), "order"),
        (
            forged(&[&[0, 0, 0, 3], &press, &almost, &entry(1, 0, 1)]),
            "order",
        ),
        (forged(&[&[1, 6, 0, 0, 1], &press]), "mark"),
        (forged(&[&[1, 4, 1, 5, 0, 1], &press]), "mark"),
        (forged(&[&[0, 1, 5, 0, 0]]), "mark"),
    ];
    let whole = sealed(&EXAMPLE);
    for place in 0..whole.len() {
        let mut flipped = whole.clone();
        flipped[place] ^= 1;
        let cause = if place < 5 { "" } else { "checksum" };
        cases.extend([(flipped, cause), (whole[..place].to_vec(), "")]);
    }
    cases
}

#[test]
fn a_malformed_recording_changes_nothing() {
    let mut history = example();
    for (bytes, cause) in malformed() {
        refused(history.load(&bytes), Error::Malformed, cause);
        assert_eq!(recording(&history), recording(&example()));
    }
}
