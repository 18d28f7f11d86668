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

/// As a file would be to a later release, whose rules gave other answers.
#[test]
fn a_run_that_answered_otherwise_still_shows_how_each_press_ended() {
    let mut jump = Jump::new(JumpConfig::new(60)).unwrap();
    jump.start_capture(4096).unwrap();
    jump.request(0);
    (0..20).for_each(|now| _ = jump.set_grounded(now >= 8, now).and(jump.try_consume(now)));
    let bytes = jump.save_capture().unwrap();
    // The setting after the rate is the buffer window. With 9 in place of 6, a replay uses the press.
    let rate = bytes.windows(2).position(|it| it == [120, 12]).unwrap();
    let [real, other] =
        [&bytes, &forged(&bytes, rate + 1, 18)].map(|it| Capture::read(it).unwrap());
    assert_eq!(other.windows()[0], (Window::Buffer, 9));
    assert_eq!([real.has_diverged(), other.has_diverged()], [false, true]);
    assert_eq!(real.presses(), other.presses());
    assert!(matches!(other.presses()[0].fate, Fate::Lost(why) if why.by == 2));
}

#[test]
fn no_forged_byte_makes_the_reader_panic() {
    let mut diverged = 0;
    let playtest = include_bytes!("golden/playtest-2.fgvc").to_vec();
    for bytes in [
        file::<Jump>(),
        file::<Coyote>(),
        file::<Intents>(),
        playtest,
    ] {
        for index in 0..bytes.len() - 8 {
            for byte in [0, 1, 0x7f, 0xff, bytes[index] ^ 4] {
                let forged = forged(&bytes, index, byte);
                _ = dump(&forged, &mut Nowhere);
                for capture in Review::read(&forged).into_iter().flat_map(|it| it.captures) {
                    capture.what_if(capture.windows(), drop).unwrap();
                    diverged += u32::from(capture.has_diverged());
                }
            }
        }
    }
    assert!(diverged > 500);
}
