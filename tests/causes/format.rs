//! The bytes of a capture, and the files of 0.2.0, which every later release must still read.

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

    let page = include_str!("../../docs/formats.md");
    let example = &page[page.find("46 47 56 43").unwrap()..];
    let lines = example.lines().take_while(|line| *line != "```");
    let bytes = Vec::from_iter(lines.flat_map(|line| from_hex(line.split("  ").next().unwrap())));
    assert_eq!(coyote.save_capture().unwrap(), bytes);
}

/// A game that makes every call and setup.
fn everything<T: Scripted>() -> Vec<u8> {
    let ((mut object, lines), random) = (script::<T>(5, 600), &mut fastrand::Rng::with_seed(5));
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

fn kinds_of_call(bytes: &[u8]) -> usize {
    let mut calls = Calls::default();
    dump(bytes, &mut calls).unwrap();
    calls.0.len()
}

#[test]
fn every_call_is_written_and_replays_to_the_same_answers() {
    let files = [
        everything::<Jump>(),
        everything::<Coyote>(),
        everything::<Intents>(),
    ];
    for (bytes, kinds) in files.iter().zip([21, 10, 18]) {
        assert_eq!((bytes[4], kinds_of_call(bytes)), (2, kinds));
        let capture = Capture::read(bytes).unwrap();
        assert!(!capture.is_rejudged() && !capture.has_diverged());
    }
}

#[test]
fn files_of_0_2_0_with_every_call_open() {
    let golden: [(&[u8], usize, usize); 3] = [
        // Today's rules count one press fewer for the jump, whose button is held through a reset,
        // and sixteen more for the buffer, whose controls change under its patterns, and which has
        // presses that no pattern takes.
        (include_bytes!("golden/jump-1.fgvc"), 20, 48),
        (include_bytes!("golden/coyote-1.fgvc"), 10, 41),
        (include_bytes!("golden/intents-1.fgvc"), 16, 138),
    ];
    for (bytes, kinds, presses) in golden {
        let capture = Capture::read(bytes).unwrap();
        assert!(capture.is_rejudged());
        assert_eq!(
            (kinds_of_call(bytes), capture.presses().len()),
            (kinds, presses)
        );
    }
}

/// The stamps of the presses that were used, and how many were lost.
fn fates(capture: &Capture) -> (Vec<Time>, usize) {
    let all = || capture.presses().iter();
    let used = all().filter(|press| press.fate == Fate::Used);
    let lost = all().filter(|press| matches!(press.fate, Fate::Lost(_)));
    (used.map(|press| press.stamp).collect(), lost.count())
}

/// The game respawned at 40 with the button held, spawned in the air at 80, and then changed its
/// rate and had a long frame. 0.2.0 jumped at 10 and at 40, and lost the other two presses.
#[test]
fn todays_rules_judge_a_file_of_0_2_0() {
    let capture = Capture::read(include_bytes!("golden/changed-1.fgvc")).unwrap();
    assert_eq!(fates(&capture), (vec![10, 90, 1010], 0));
    assert_eq!(capture.units_per_second(), 1000);
}

/// After its reset, 0.2.0 had no air jumps for any of the 60 presses. Today's rules have 100.
#[test]
fn each_block_of_an_old_file_starts_from_its_own_snapshot() {
    let (used, lost) = fates(&Capture::read(include_bytes!("golden/blocks-1.fgvc")).unwrap());
    assert_eq!((used.len() + lost, used[0]), (60, 0));
    assert!(used.len() < 30, "{used:?}");
}

/// It has patterns, four blocks and a rollback on every fifth tick. The figures are 0.2.0's own.
#[test]
fn an_old_file_with_rollbacks_is_one_straight_run() {
    let capture = Capture::read(include_bytes!("golden/rollback-1.fgvc")).unwrap();
    let (used, lost) = fates(&capture);
    let mut saved = 0;
    let longer = [(Window::Action(Action(0)), 18)];
    let count = |trial: Trial| saved += usize::from(trial.is_used && !trial.was_used);
    capture.what_if(&longer, count).unwrap();
    assert_eq!((used.len(), lost, saved), (22, 11, 11));
}
