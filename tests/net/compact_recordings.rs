//! The versions of a recording that have a stream: 2, which 0.2.0 wrote, and 3.

use crate::recordings::{self, sealed};
use crate::support::*;
use std::collections::HashMap;

/// What 0.2.0 wrote of the example in `docs/formats.md`, without its checksum.
#[rustfmt::skip]
const EXAMPLE: &[u8] = &[
    b'F', b'G', b'V', b'R', 2,
    1, 0xac, 0x02,  0,  1,  2,  1, 0xe8, 0x02,
    0xfe, 0x83, 0x68, 0x06, 0x90, 0x29, 0xd5, 0x47, 0x68, 0x8f, 0x18, 0x04,
];

fn example() -> History {
    let mut history = evicting(8, &[stick(7, -5), press(300, JUMP), release(303, JUMP)]);
    history.clear_until(Frame(300));
    history.set_end(Frame(360));
    history
}

/// A stream that is read as `docs/formats.md` says.
struct Stream<'a> {
    bytes: std::slice::Iter<'a, u8>,
    interval: [u32; 3],
    slots: HashMap<u64, (u32, u32)>,
}

impl Stream<'_> {
    fn ask(&mut self, context: [u8; 4], question: u64) -> bool {
        let key = u64::from(u32::from_be_bytes(context)) * 65536 + question;
        let slot = self.slots.entry(key.wrapping_mul(0x9e3779b97f4a7c15) >> 51);
        let (odds, uses) = slot.or_insert((2048, 0));
        let [low, high, number] = &mut self.interval;
        let split = *low + (*high - *low) / 4096 * *odds;
        let is_yes = *number <= split;
        if is_yes {
            (*high, *odds) = (split, *odds + (4096 - *odds) / (*uses + 2));
        } else {
            (*low, *odds) = (split + 1, *odds - *odds / (*uses + 2));
        }
        *uses = 15.min(*uses + 1);
        while *low >> 24 == *high >> 24 {
            let byte = u32::from(*self.bytes.next().unwrap());
            (*low, *high, *number) = (*low << 8, *high << 8 | 255, *number << 8 | byte);
        }
        is_yes
    }

    fn number(&mut self, context: [u8; 4], first: u64) -> u32 {
        let bits = (0..32)
            .take_while(|bits| self.ask(context, first + bits))
            .count() as u64;
        let mut known = 1;
        for _ in 0..bits {
            let question = first + 128 * bits + if known < 128 { known } else { 0 };
            known = 2 * known + u64::from(self.ask(context, question));
        }
        (known - 1) as u32
    }

    fn entries(bytes: &[u8], count: usize) -> Vec<Input> {
        let (&first, rest) = bytes.split_first_chunk().unwrap();
        let mut stream = Stream {
            bytes: rest.iter(),
            interval: [0, u32::MAX, u32::from_be_bytes(first)],
            slots: HashMap::new(),
        };
        let (mut states, mut values, mut classes) = ([0; 256], [[0_i32; 4]; 256], [[0; 4]; 256]);
        let (mut frame, mut action, mut gap) = (Frame(0), 0_u8, 0);
        let entry = |_| {
            gap = stream.number([0, action, gap.min(3) as u8, states[action as usize]], 0);
            let (context, mut known) = ([1, action, gap.min(2) as u8, 0], 1);
            while known < 256 {
                known = 2 * known + u64::from(stream.ask(context, known));
            }
            (frame, action) = (frame + gap, known as u8);
            let id = usize::from(action);
            let context = [2, action, states[id], 0];
            let state = [(0, Held), (1, Pressed), (2, Moved)]
                .into_iter()
                .find(|asked| stream.ask(context, asked.0));
            let state = state.map_or(Released, |asked| asked.1);
            states[id] = state as u8;
            let mut moved = 0;
            for (part, value) in values[id].iter_mut().enumerate() {
                let context = [3 + part as u8, action, classes[id][part], moved];
                let change = if !stream.ask(context, 0) {
                    0
                } else if *value != 0 && stream.ask(context, 1) {
                    value.wrapping_neg()
                } else if stream.ask(context, 2) {
                    !stream.number(context, 32768) as i32
                } else {
                    stream.number(context, 16384).wrapping_add(1) as i32
                };
                let bits = change
                    .unsigned_abs()
                    .checked_ilog2()
                    .map_or(0, |log| log + 1);
                classes[id][part] = 2 * bits as u8 + u8::from(change < 0);
                (*value, moved) = (value.wrapping_add(change), moved | u8::from(change != 0));
            }
            Input::new(frame, Action(action), state).with_value(values[id])
        };
        let entries = (0..count).map(entry).collect();
        assert_eq!(stream.bytes.len(), 0);
        entries
    }
}

fn random_run(seed: u64, actions: u32, states: u32) -> Vec<Input> {
    let random = &mut fastrand::Rng::with_seed(seed);
    let mut frame = Frame(u32::MAX - 499);
    let input = |_| {
        frame = frame + (random.u32(..1 << 20) >> random.u32(..32));
        random_input_of(random, frame, actions, states)
    };
    (0..1000).map(input).collect()
}

/// Version 3 of the example, which lists no action.
fn version_3() -> Vec<u8> {
    let stream = [
        0xfe, 0x83, 0x68, 0x06, 0x90, 0x29, 0xd5, 0x47, 0x72, 0xc9, 0x08, 0x05,
    ];
    sealed(&[b"FGVR\x03", &EXAMPLE[5..14], &[0], &stream].concat())
}

#[test]
fn what_0_2_0_recorded_loads_whole() {
    let mut ghost = history(&[]);
    ghost.load(&sealed(EXAMPLE)).unwrap();
    assert_eq!(recording(&ghost), version_3());
    assert_eq!(recording(&example()), version_3());

    // A longer run reaches every kind of decision, and fills the table.
    ghost.load(include_bytes!("long-2.fgvr")).unwrap();
    assert!(ghost.inputs().eq(random_run(1, 256, 3)));
}

#[test]
fn the_documented_decoder_reads_a_compact_recording() {
    for actions in [3, 256] {
        let inputs = random_run(2, actions, 4);
        let bytes = recording(&evicting(1000, &inputs));
        let (header, stream) = bytes[..bytes.len() - 8].split_at(12);
        assert_eq!(header, b"FGVR\x03\0\0\0\xe8\x07\0\0");
        assert_eq!(Stream::entries(stream, 1000), inputs);
    }
}

#[test]
fn a_recording_loads_to_the_same_history() {
    for seed in 0..20 {
        let mut original = evicting(700, &random_run(seed, 1 + 13 * seed as u32, 4));
        original.clear_until(original.first().unwrap().frame + 1);
        let mut ghost = history(&presses([5]));
        ghost.load(&recording(&original)).unwrap();
        assert!(ghost.inputs().eq(original.inputs()));
        assert_eq!(recording(&ghost), recording(&original));
    }
}

#[test]
fn the_end_is_kept_and_is_never_before_the_last_input() {
    let mut ghost = history(&[]);
    assert_eq!(ghost.end(), None);
    ghost.load(&sealed(EXAMPLE)).unwrap();
    assert_eq!(ghost.end(), Some(Frame(360)));
    ghost.add(press(361, JUMP)).unwrap();
    assert_eq!(ghost.end(), Some(Frame(361)));
    ghost.load(&recording(&history(&[]))).unwrap();
    assert_eq!(ghost.end(), None);

    let mut idle = evicting(1, &[]);
    idle.set_end(Frame(u32::MAX));
    ghost.load(&recording(&idle)).unwrap();
    assert_eq!((ghost.len(), ghost.end()), (0, Some(Frame(u32::MAX))));
    ghost.clear();
    assert_eq!(ghost.end(), None);
}

/// It is so regular that most of it is filling.
fn monotonous() -> Vec<u8> {
    recording(&evicting(8000, &presses(0..8000)))
}

#[test]
fn a_recording_takes_at_least_a_bit_an_input() {
    let bytes = monotonous();
    assert_eq!(bytes.len(), 12 + 1000 + 8);
    let mut ghost = evicting(7999, &presses([1]));
    assert_eq!((ghost.load(&bytes), ghost.len()), (Err(Error::Full), 1));
    assert_eq!(evicting(8000, &[]).load(&bytes), Ok(()));
}

/// Each with the words that its refusal must have.
pub fn malformed() -> Vec<(Vec<u8>, &'static str)> {
    let changed = |bytes: &[u8], place: usize, byte| {
        let mut body = bytes.to_vec();
        body[place] = byte;
        sealed(&body)
    };
    let listing =
        |actions: &[u8]| sealed(&[b"FGVR\x03", &EXAMPLE[5..14], actions, &EXAMPLE[14..]].concat());
    let filled = recording(&evicting(800, &presses(0..800)));
    let filled = &filled[..filled.len() - 8];
    let mut cases = vec![
        (sealed(&[EXAMPLE, &[0]].concat()), "past its end"),
        (sealed(&[filled, &[0]].concat()), "past its end"),
        (changed(filled, filled.len() - 1, 1), "past its end"),
        (sealed(&filled[..filled.len() - 1]), "cut short"),
        // It claims four thousand million inputs, and then as many holds.
        (
            sealed(b"FGVR\x02\0\0\0\xff\xff\xff\xff\x0f\0\0\0\0\0"),
            "cut short",
        ),
        (
            sealed(b"FGVR\x02\0\0\xff\xff\xff\xff\x0f\0\0\0\0\0\0"),
            "cut short",
        ),
        (listing(&[1, 0, 3, 0]), "kind or name"),
        (listing(&[2, 1, 1, 0, 1, 1, 0]), "kind or name"),
        (listing(&[2, 0, 0, 1, b'a', 1, 0, 1, b'a']), "kind or name"),
        (listing(&[1, 0, 0, 1, 0xff]), "cut short"),
        (changed(EXAMPLE, 9, 2), "hold"),
        (changed(EXAMPLE, 7, 3), "mark"),
        (changed(EXAMPLE, 11, 2), "invalid number"),
    ];
    cases.extend((5..EXAMPLE.len()).map(|size| (sealed(&EXAMPLE[..size]), "cut short")));
    cases
}

#[test]
fn a_malformed_compact_recording_changes_nothing() {
    let mut history = evicting(1000, &[]);
    history.load(&sealed(EXAMPLE)).unwrap();
    for (bytes, cause) in malformed().into_iter().chain(recordings::malformed()) {
        refused(history.load(&bytes), Error::Malformed, cause);
        assert_eq!(recording(&history), version_3());
    }
}

#[test]
fn neither_a_compact_save_nor_its_load_allocates() {
    let (mut history, mut bytes) = (evicting(1000, &random_run(3, 9, 4)), vec![0; 1 << 16]);
    crate::allocation::none(|| {
        let size = history.save(&mut bytes).unwrap();
        history.load(&bytes[..size]).unwrap();
    });
}
