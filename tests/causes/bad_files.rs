//! Files that are cut, damaged, newer, foreign or untrue.

use crate::scripts::*;
use forgive::*;
use xxhash_rust::xxh3::xxh3_64;

fn file<T: Scripted>() -> Vec<u8> {
    let (mut object, lines) = script::<T>(3, 40);
    object.record(4096);
    lines.iter().for_each(|line| _ = (line.play)(&mut object));
    object.file()
}

fn refusal(bytes: &[u8]) -> String {
    Capture::read(bytes).unwrap_err().to_string()
}

/// With the checksum made right again.
fn forged(bytes: &[u8], index: usize, byte: u8) -> Vec<u8> {
    let mut body = bytes[..bytes.len() - 8].to_vec();
    body[index] = byte;
    let checksum = xxh3_64(&body);
    [body, checksum.to_le_bytes().into()].concat()
}

struct Nowhere;

impl Dump for Nowhere {
    fn record(&mut self, _: &str, _: Option<Time>, _: &impl serde::Serialize) {}
}

#[test]
fn each_kind_of_bad_file_has_its_message() {
    let bytes = file::<Jump>();
    assert_eq!(refusal(b""), "capture is empty");
    assert!(refusal(b"\x89PNG\r\n\x1a\n and so on").starts_with("not a capture"));
    assert!(refusal(&forged(&bytes, 4, 3)).contains("newer version"));
    assert!(refusal(&forged(&bytes, 5, b'X')).contains("an object that this release lacks"));
    assert!(refusal(&vec![0; Capture::MAX_SIZE + 1]).contains("above 65 MiB"));
    for size in 1..bytes.len() {
        assert!(refusal(&bytes[..size]).contains("cut short"), "at {size}");
    }
    for index in 5..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[index] ^= 0x10;
        assert!(refusal(&damaged).contains("damaged"), "at {index}");
    }
}

#[test]
fn a_run_that_answered_otherwise_is_reported_and_can_still_be_dumped() {
    let bytes = file::<Jump>();
    // The first block's hash of answers follows 8 bytes of header and its size.
    let untrue = forged(&bytes, 12, !bytes[12]);
    assert!(matches!(
        Capture::read(&untrue),
        Err(Error::Diverged { from: 0, to: 1.. })
    ));
    assert_eq!(dump(&untrue, &mut Nowhere), Ok(()));
}

#[test]
fn no_forged_byte_makes_the_reader_panic() {
    let mut diverged = 0;
    for bytes in [file::<Jump>(), file::<Coyote>(), file::<Intents>()] {
        for index in 0..bytes.len() - 8 {
            for byte in [0, 1, 0x7f, 0xff, bytes[index] ^ 4] {
                let forged = forged(&bytes, index, byte);
                _ = dump(&forged, &mut Nowhere);
                match Capture::read(&forged) {
                    Ok(capture) => capture.what_if(capture.windows(), |_, _, _| {}).unwrap(),
                    Err(error) => diverged += u32::from(matches!(error, Error::Diverged { .. })),
                }
            }
        }
    }
    assert!(diverged > 500);
}
