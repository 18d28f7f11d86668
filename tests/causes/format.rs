//! The bytes of version 1, which every later release must still read.

use crate::scripts::*;
use forgive::*;
use std::collections::BTreeSet;

fn from_hex(text: &str) -> Vec<u8> {
    let digits = text.split_whitespace().collect::<String>();
    let pairs = (0..digits.len()).step_by(2);
    pairs
        .map(|at| u8::from_str_radix(&digits[at..at + 2], 16).unwrap())
        .collect()
}

#[test]
fn the_example_in_the_manual_is_what_a_tracker_saves() {
    let mut coyote = Coyote::new(CoyoteConfig::new(60)).unwrap();
    coyote.start_capture(1024).unwrap();
    (1..=10).for_each(|tick| coyote.set_grounded(tick == 1, tick).unwrap());
    coyote.try_consume(10).unwrap();

    let page = include_str!("../../docs/capture-format.md");
    let example = &page[page.find("46 47 56 43").unwrap()..];
    let lines = example.lines().take_while(|line| *line != "```");
    let bytes = Vec::from_iter(lines.flat_map(|line| from_hex(line.split("  ").next().unwrap())));
    assert_eq!(coyote.save_capture().unwrap(), bytes);
}

/// A game that makes every call and setup.
fn everything<T: Scripted>() -> Vec<u8> {
    let ((mut object, lines), random) = (script::<T>(5, 300), &mut fastrand::Rng::with_seed(5));
    object.record(1 << 16);
    for (index, line) in lines.iter().enumerate() {
        let snapshot = object.snapshot();
        (line.play)(&mut object);
        if index % 2 == 0 {
            object.disturb(random, line.now);
        } else if index % 51 == 0 {
            object.go_to(&snapshot, Load::Replay);
        }
    }
    object.file()
}

/// The numbers of the calls that a file has.
#[derive(Default)]
struct Calls(BTreeSet<u8>);

impl Dump for Calls {
    fn record(&mut self, what: &str, _: Option<Time>, fields: &impl serde::Serialize) {
        if what == "call" {
            self.0
                .insert(postcard::to_slice(fields, &mut [0; 64]).unwrap()[0]);
        }
    }
}

#[test]
fn the_golden_files_have_every_call_and_are_written_alike_and_replay() {
    let golden: [(&[u8], Vec<u8>, usize, usize); 3] = [
        (
            include_bytes!("golden/jump-1.fgvc"),
            everything::<Jump>(),
            20,
            49,
        ),
        (
            include_bytes!("golden/coyote-1.fgvc"),
            everything::<Coyote>(),
            10,
            41,
        ),
        (
            include_bytes!("golden/intents-1.fgvc"),
            everything::<Fighter>(),
            16,
            122,
        ),
    ];
    for (bytes, written, kinds_of_call, presses) in golden {
        let mut calls = Calls::default();
        dump(bytes, &mut calls).unwrap();
        assert_eq!(calls.0.len(), kinds_of_call);
        assert_eq!(Capture::read(bytes).unwrap().presses().len(), presses);
        assert!(written == bytes);
    }
}
