//! The reader's part of a snapshot.

use crate::room::*;
use forgive::*;
use xxhash_rust::xxh3::xxh3_64;

// Version 2, as 0.2.0 wrote it, with a charge in the log, a waiting win, a held-back press, a held
// action and a running hold. Every later release must go on loading these bytes.
const BUSY: &str = "\
    49020a00020000000000020104070001011000000000000080bf0000000000000000000205030001011000000040\
    000080bf0000000000000000000014b4012700018806056f2b570103010204100510140420260014000000222407\
    10000104010a000507010407222407100000000004010104070103011f2301120000003b2301120000001f230112\
    0001010000030001030101030101060020260014000000011f1601010103020000ae75bdb3e27661de";
const PATTERNS: [&str; 6] = ["[4:2]6A", "B wait", "C", "C+D", "E", "[E:2]"];

fn unhex(text: &str) -> Vec<u8> {
    let byte = |at| u8::from_str_radix(&text[at..at + 2], 16).unwrap();
    (0..text.len()).step_by(2).map(byte).collect()
}

fn golden() -> Vec<u8> {
    unhex(BUSY)
}

#[test]
fn a_motion_that_0_2_0_saved_half_way_goes_on() {
    let two_taps_down = "4902060000000000000000008080808002000000002002686395ff01020000000006000503\
010203000201010203010501000500010200005f07fac2ee0e67d4";
    let mut room = room(&["22A"]);
    room.intents
        .load(&unhex(two_taps_down), Load::Restore)
        .unwrap();
    room.tick = 4;
    assert_eq!(room.play("4:2A").requests(), [(4, 0, 4)]);
}

#[test]
fn the_golden_bytes_load_and_play_on() {
    let mut room = room(&PATTERNS);
    room.load(&golden());
    room.tick = 6;
    let made = room.play("6:ACE@60,0").requests();
    assert_eq!(made, [(8, 2, 5), (8, 0, 6), (16, 1, 16)]);
}

#[test]
fn loading_a_buffer_that_was_never_fed_makes_the_next_sample_a_baseline() {
    let mut room = room(&["A"]);
    let unfed = saved(&room.intents);
    room.through(3).intents.load(&unfed, Load::Replay).unwrap();
    room.tick = 0;
    assert_eq!(room.play("0:A 5:5 6:A").requests(), [(6, 0, 6)]);
}

#[test]
fn bindings_names_and_controls_are_in_the_config_checksum() {
    let changes: [fn(&mut Room); 5] = [
        |_| {},
        |room| _ = room.bind(0, "C"),
        |room| room.intents.name_buttons("kick", 1).unwrap(),
        |room| _ = room.controls(|controls| controls.stick_on = 99),
        |room| _ = room.controls(|controls| controls.opposites_y = Opposites::Up),
    ];
    let checksums = changes.map(|change| {
        let mut room = room(&["A"]);
        change(&mut room);
        room.intents.config_checksum()
    });
    assert_eq!(std::collections::BTreeSet::from(checksums).len(), 5);
}

#[test]
fn a_snapshot_from_other_bindings_keeps_its_requests_and_forgets_the_input() {
    let mut room = room(&["A", "B", "C", "D", "E", "F"]);
    room.load(&golden());
    room.tick = 6;
    assert_eq!(room.play("6:ACE").requests(), [(6, 0, 6)]);
    assert_eq!(room.releases(), [(6, 4), (6, 5)]);
}

#[test]
fn events_beyond_the_reach_of_every_pattern_are_not_saved() {
    let size_after = |pattern, rest: Time| {
        let mut room = room(&[pattern]);
        saved(&room.play("1:2 2:3 3:5!B").before(4 + rest).intents).len()
    };
    assert_eq!(size_after("A", 0), size_after("26A", 25));
    assert!(size_after("26A", 24) > size_after("26A", 25));
}

#[test]
fn any_changed_byte_is_refused_untouched_or_gives_a_working_buffer() {
    let mut room = room(&PATTERNS);
    room.controls(|controls| controls.debounce = 2)
        .switch_off(4, true)
        .play("1:4E 4:3E!B 5:CE@90,-20");
    let (good, mut loaded) = (saved(&room.intents), 0);
    let body = &good[..good.len() - 8];
    let mut intents = room.intents;
    for (at, byte) in
        (0..body.len()).flat_map(|at| [0, 1, 2, 5, 6, 7, 31, 0x7f, 0xff].map(|byte| (at, byte)))
    {
        intents.load(&good, Load::Restore).unwrap();
        let mut bytes = body.to_vec();
        bytes[at] = byte;
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        if intents.load(&bytes, Load::Replay).is_err() {
            assert_eq!(saved(&intents), good);
            continue;
        }
        loaded += 1;
        for (now, keys) in [(70, "ACD"), (71, "4!B"), (Time::MAX, "5")] {
            (0..6).for_each(|action| _ = intents.explain_pattern(Action(action), 0).unwrap());
            _ = intents.feed(&sample(keys), now);
            intents.load(&saved(&intents), Load::Restore).unwrap();
        }
    }
    assert!(loaded > 100);
}

#[test]
fn each_of_them_alone_changes_the_config_checksum() {
    let changes: [fn(&mut Intents) -> Result<()>; 4] = [
        |_| Ok(()),
        |intents| intents.bind(Action(0), "#0"),
        |intents| intents.name_buttons("kick", 1),
        |intents| {
            let mut controls = intents.controls();
            controls.debounce = 1;
            intents.set_controls(controls)
        },
    ];
    let checksums = changes.map(|change| {
        let mut intents = Intents::new(IntentsConfig::new(60)).unwrap();
        intents.define(Action(0), ActionConfig::new(60)).unwrap();
        change(&mut intents).unwrap();
        intents.config_checksum()
    });
    assert_eq!(std::collections::BTreeSet::from(checksums).len(), 4);
}

#[test]
fn the_largest_size_covers_a_log_that_is_full() {
    let mut room = room(&["A,B gap=999999999"]);
    let mut largest = 0;
    for round in 0..400 {
        let (down, now) = (0x0fff_ffff * (round % 2), Time::from(round) * 1_000_000);
        let sample = InputSample {
            down,
            ..sample(["1", "9", "3"][round as usize % 3])
        };
        room.intents.feed(&sample, now).unwrap();
        largest = largest.max(saved(&room.intents).len());
    }
    assert!(largest > 1200, "{largest}");
}
