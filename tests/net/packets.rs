//! What a packet holds, its bytes, and bytes that are no packet.

use crate::packet_reference::decode;
use crate::support::*;
use fastrand::Rng;

/// The example of `src/packet/format.md`, field by field.
const EXAMPLE: &str = "10001100 00000000000000000000000001100100 1010 110
    1 0 1 1   010 1 010 1 11010
    1 1 01000 0   0   1 0 0 01  1 1 101 0";

fn bytes_of(bits: &str) -> Vec<u8> {
    let bits: Vec<_> = bits.bytes().filter(u8::is_ascii_digit).collect();
    let byte = |bits: &[u8]| {
        (0..)
            .zip(bits)
            .map(|(n, bit)| (bit - b'0') << (7 - n))
            .sum()
    };
    bits.chunks(8).map(byte).collect()
}

/// A packet from frame 100 with these fields after the frame.
fn forged(rest: &str) -> Vec<u8> {
    sealed(&[&[0x8c, 0, 0, 0, 100], &bytes_of(rest)[..]].concat())
}

fn range(bytes: &[u8]) -> (u32, u32) {
    let packet = decode(bytes).unwrap();
    (packet.first.0, packet.last.0)
}

fn random_packet(random: &mut Rng) -> (Vec<Input>, Vec<u8>) {
    let actions = [1, 2, 3, 12, 13, 256][random.usize(..6)];
    let most = [8, 50, 900][random.usize(..3)];
    let (span, count) = (random.u32(1..80), random.usize(..most));
    let input = |_| {
        let frame = Frame(90 + random.u32(..span + 10));
        random_input(random, frame, actions)
    };
    let inputs: Vec<_> = (0..count).map(input).collect();
    let tune = |c: &mut HistoryConfig| (c.packet_size, c.packet_frames) = (1 << 16, 1024);
    let mut history = history_with(tune, &inputs);
    let sorted = history.inputs().collect();
    (sorted, encode(&mut history, 100, 99 + span))
}

#[test]
fn a_packet_has_the_documented_bytes() {
    let inputs = [stick(99, 5), stick(100, 7), press(102, JUMP), stick(102, 6)];
    assert_eq!(packet(&inputs, 100, 102), sealed(&bytes_of(EXAMPLE)));
    assert_eq!(
        unsealed(&packet(&[], u32::MAX, u32::MAX)),
        [0x8c, 255, 255, 255, 255, 0x88]
    );
}

#[test]
fn a_damaged_packet_changes_nothing_but_a_counter() {
    let (mut gate, intact) = (gate_at(100), sealed(&bytes_of(EXAMPLE)));
    for bit in 0..8 * intact.len() {
        let mut bytes = intact.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        refused(gate.receive(&bytes), Error::Malformed, "damaged");
        refused(
            gate.receive(&intact[..bit / 8]),
            Error::Malformed,
            "damaged",
        );
    }
    assert_eq!((gate.stats().packets, gate.ack()), (0, gate_at(100).ack()));
}

#[test]
fn a_packet_of_another_release_says_so() {
    let of_0_2_0 = [1, 0, 0, 0, 0x64, 0xad, 0x55, 0x6b, 0x41, 0x1e, 0x80];
    for bytes in [&of_0_2_0[..], &sealed(&[0x90, 0, 0, 0, 100, 0x88])] {
        let error = gate_at(100).receive(bytes).unwrap_err();
        assert_eq!(error.to_string(), "the other end runs another release");
    }
}

#[test]
fn the_documented_decoder_and_the_gate_both_read_what_was_encoded() {
    for seed in 0..300 {
        let (inputs, bytes) = random_packet(&mut Rng::with_seed(seed));
        let (before, sent) = inputs.split_at(inputs.partition_point(|i| i.frame.0 < 100));
        let packet = decode(&bytes).unwrap();
        assert_eq!(packet.start, Pad::after(before.to_vec()), "seed {seed}");
        assert_eq!(packet.inputs, sent, "seed {seed}");

        let mut gate = gate_with(100, |config| {
            (config.actions, config.max_ahead, config.max_inputs) = (256, 80, 1024);
        });
        gate.receive(&bytes).unwrap();
        for frame in packet.first.through(packet.last) {
            let own: Vec<_> = sent.iter().filter(|i| i.frame == frame).copied().collect();
            let due: Vec<_> = gate.advance().inputs().collect();
            // The first frame also brings what was held before it.
            assert!(due == own || frame == packet.first && due.ends_with(&own));
        }
    }
}

#[test]
fn the_gate_takes_exactly_the_forged_packets_that_the_documented_decoder_takes() {
    let random = &mut Rng::with_seed(1);
    let mut verdicts = [0; 2];
    for _ in 0..100 {
        let (_, intact) = random_packet(random);
        for _ in 0..40 {
            let mut bytes = unsealed(&intact).to_vec();
            bytes[random.usize(1..intact.len() - 4)] ^= 1 << random.u8(..8);
            let bytes = sealed(&bytes);
            let valid = decode(&bytes).is_some();
            assert_eq!(gate_at(100).receive(&bytes).is_ok(), valid, "{bytes:?}");
            verdicts[usize::from(valid)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 500), "{verdicts:?}");
}

#[test]
fn a_half_written_frame_cannot_be_sent() {
    let mut history = history(&[press(10, JUMP)]);
    encode(&mut history, 0, 10);
    assert_eq!(history.add(press(10, FIRE)), Err(Error::StaleFrame));
    assert_eq!(history.add(press(11, FIRE)), Ok(()));
}

#[test]
fn a_buffer_that_is_too_small_learns_the_size_and_seals_nothing() {
    let inputs = [stick(8, 1000), stick(9, -1000), stick(10, 1000)];
    let whole = packet(&inputs, 0, 10);
    let (mut history, needed) = (history(&inputs[..2]), packet(&inputs[..2], 0, 10).len());
    for size in 0..needed {
        let refusal = history.encode(Frame(0), Frame(10), &mut vec![0; size]);
        assert_eq!(refusal, Err(Error::TooSmall { needed }));
    }
    assert_eq!(history.add(inputs[2]), Ok(()));
    let mut exact = vec![0xff; whole.len()];
    history.encode(Frame(0), Frame(10), &mut exact).unwrap();
    assert_eq!(exact, whole);
}

#[test]
fn a_packet_holds_the_newest_frames_that_fit_the_age_limit() {
    let mut history = history_with(|_| {}, &[]);
    assert_eq!(range(&encode(&mut history, 0, 100)), (69, 100));
    assert_eq!(range(&encode(&mut history, 101, 100)), (100, 100));
    history.clear_until(Frame(98));
    assert_eq!(range(&encode(&mut history, 0, 100)), (98, 100));
}

#[test]
fn a_packet_holds_the_newest_whole_frames_that_fit_the_size_limit() {
    let inputs: Vec<_> = (1..=30).map(|n| stick(n, (n * n * 99) as i32)).collect();
    let whole = packet(&inputs, 1, 30).len() as u32;
    for limit in 20..=whole {
        let mut history = history_with(|config| config.packet_size = limit, &inputs);
        let bytes = encode(&mut history, 1, 30);
        let (first, last) = range(&bytes);
        assert_eq!((last, bytes), (30, packet(&inputs, first, 30)));
        assert!(first == 1 || packet(&inputs, first - 1, 30).len() > limit as usize);
    }
}

#[test]
fn a_frame_larger_than_a_packet_is_refused_and_does_not_block_later_ones() {
    let mut history = history_with(|config| config.packet_size = 16, &presses([5; 40]));
    let refusal = history.encode(Frame(5), Frame(5), &mut [0; 100]);
    refused(refusal, Error::Limit, "packet_size");
    assert_eq!(range(&encode(&mut history, 5, 6)), (6, 6));
}

#[test]
fn fields_end_at_every_place_in_a_word() {
    for empty in 0..70 {
        for bits in 0..31 {
            let wide = held(0, STICK).with_value([1 << bits, 1, 0, 0]);
            let inputs = [wide, press(empty, JUMP)];
            let packet = decode(&packet(&inputs, 0, empty)).unwrap();
            assert_eq!(packet.inputs, inputs);
        }
    }
}

#[test]
fn the_longest_packet_is_read() {
    let mut gate = gate_with(0, |config| config.max_ahead = 1024);
    assert_eq!(send(&mut gate, &presses([1023]), 0, 1023), 1024);
    assert_eq!(presses_in(&run_through(&mut gate, 1023)), [(1023, 1023)]);
}

/// Each with the words that its refusal must have.
pub fn malformed() -> Vec<(Vec<u8>, &'static str)> {
    let zeros = |count| "0".repeat(count);
    let example = bytes_of(EXAMPLE);
    let mut cases = vec![
        (sealed(&[&example[..], &[0]].concat()), "past its end"),
        (forged("1001 100 0 0 1"), "past its end"),
        (forged("1000 101 1 0 1 1  1 01 0 1"), "past its end"),
        (forged("0000000 10000001000 100"), "1024 frames"),
        (forged("0000000000000 10000000000000111 100"), "1024 frames"),
        (forged("1000 000000 100000101"), "above 255"),
        (forged("1000 00000000000000 10000000000000011"), "above 255"),
        (forged("1000 101 00000000 100000001 0 1 0"), "above 255"),
        (forged("1000 101 1 0 00110"), "4 values"),
        (forged("1000 101 1 0 1 00100 0"), "kind"),
        (forged("1000 100  1 01 0"), "does not list"),
        (
            forged("1000 111 1011 1011 1011  1 11 01 0"),
            "does not list",
        ),
        (
            forged(&format!("{}1{}1000", zeros(29), zeros(28))),
            "too large",
        ),
        (forged(&format!("{}1{}", zeros(30), zeros(40))), "too large"),
        (forged("1111 100 0"), "cut short"),
    ];
    cases.extend((0..example.len()).map(|size| (sealed(&example[..size]), "")));
    cases
}

#[test]
fn a_malformed_packet_changes_nothing_but_a_counter() {
    for (bytes, cause) in malformed() {
        let mut gate = gate_at(100);
        assert_eq!(decode(&bytes), None);
        refused(gate.receive(&bytes), Error::Malformed, cause);
        let counted = tuned(|stats: &mut forgive::GateStats| stats.malformed_packets = 1);
        assert_eq!((gate.stats(), gate.ack()), (&counted, gate_at(100).ack()));
        assert_eq!(run_through(&mut gate, 110), []);
    }
}

#[test]
fn bytes_past_64_kib_are_refused_unread() {
    let mut gate = gate_at(0);
    refused(gate.receive(&[0; 65537]), Error::Limit, "64 KiB");
    refused(gate.receive(&[0; 65536]), Error::Malformed, "damaged");
    assert_eq!(gate.stats().malformed_packets, 2);
}
