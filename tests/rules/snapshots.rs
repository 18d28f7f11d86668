//! The saved bytes: their format, their size and what `load` refuses.

use crate::support::*;
use forgive::*;
use xxhash_rust::xxh3::xxh3_64;

// Version 1, as 0.1.0 wrote it. Every later release must go on loading these bytes.
const JUMP: &str = "\
    4a010c01030608080108000a010a000c010c000e010e00010502010107020702010902010000803f000000400000\
    4040000702010702000100010001cc24734d4f0effee";
const INTENTS: &str = "\
    49010a0101060201090000003f0000803f00000000000080bf04828080808080808080010506020e010100100100\
    020005c80102010003010101ac020000003f0000803f00000000000080bf0002c80301000001b5d9b501fcd7d7f4";
const COYOTE: &str = "4301cc010002000000010000803f0000000000000000010100a2020ecf44b27710";
// Version 2 of the jump, whose button is down. `tests/patterns` has version 2 of the buffer.
const HELD_JUMP: &str = "4a020400000103000100000000000000000005c8a8860a9aa5572f";

fn unhex(text: &str) -> Vec<u8> {
    let byte = |at| u8::from_str_radix(&text[at..at + 2], 16).unwrap();
    (0..text.len()).step_by(2).map(byte).collect()
}

fn sealed(body: &[u8]) -> Vec<u8> {
    [body, &xxh3_64(body).to_le_bytes()].concat()
}

/// Uses every field of the snapshot. `tick` is the length of a tick, and `zero` the first one.
fn busy_jump(mut jump: Jump, zero: Time, tick: Time) -> Jump {
    let at = |ticks: Time| zero + ticks * tick;
    jump.on_landed(at(0)).unwrap();
    jump.revoke(at(1)).unwrap();
    jump.grant(at(2)).unwrap();
    jump.set_wall(-1, at(2)).unwrap();
    jump.set_platform_velocity([1.0, 2.0, 3.0], at(2)).unwrap();
    jump.release(at(2));
    jump.request(at(3));
    jump.freeze_until(at(9), at(4)).unwrap();
    jump.set_landing_soon(true, at(6)).unwrap();
    (10..14).for_each(|ticks| {
        jump.request(at(ticks));
        jump.release(at(ticks));
    });
    jump
}

fn busy_intents() -> Intents {
    let mut intents = intents_with(|rule| rule.depth = 2);
    intents.set_aim(aimed(9)).unwrap();
    intents.set_tags_until(DEAD, 2, 0).unwrap();
    intents.request(LIGHT, Some(aimed(300)), 3).unwrap();
    intents.press(HEAL, 3);
    intents.release(HEAL, 4).unwrap();
    intents.release(LIGHT, 2).unwrap();
    intents.begin(2, 4).unwrap().unwrap();
    intents.set_tags(WINDOW, true, 4).unwrap();
    intents.set_tags_until(STUN, 7, 4).unwrap();
    intents.freeze_until(8, 4).unwrap();
    intents.fired(5);
    intents.press(HEAVY, 12);
    intents.release(HEAVY, 13).unwrap();
    intents
}

fn busy_coyote() -> Coyote {
    let mut coyote = Coyote::new(CoyoteConfig::new(60)).unwrap();
    coyote.on_landed(100).unwrap();
    coyote.set_platform_velocity([1.0, 0.0, 0.0], 100).unwrap();
    coyote.set_platform_velocity([0.0; 3], 101).unwrap();
    coyote.on_left_ground(102).unwrap();
    coyote
}

/// Version 3 adds a few bytes to what the older versions hold.
#[test]
fn todays_bytes_are_the_old_ones_and_the_rest() {
    let with = |old: &str, cut: usize, rest: &[u8]| {
        let old = unhex(old);
        sealed(&[&[old[0], 3], &old[2..old.len() - 8 - cut], rest].concat())
    };
    assert_eq!(saved!(busy_intents()), with(INTENTS, 0, &[1, 0, 0, 0]));
    assert_eq!(saved!(busy_coyote()), with(COYOTE, 0, &[0]));
    let mut jump = jump();
    jump.load(&unhex(JUMP), Load::Restore).unwrap();
    assert_eq!(saved!(jump), with(JUMP, 2, &[2]));
}

#[test]
fn the_golden_bytes_load_and_play_on() {
    let mut jump = jump();
    jump.load(&unhex(JUMP), Load::Restore).unwrap();
    assert_eq!(jump.ask(9), Some(JumpSource::Coyote));

    let mut intents = intents();
    intents.load(&unhex(INTENTS), Load::Restore).unwrap();
    assert!(intents.commit(2));
    assert_eq!(
        (intents.fired(10), intents.fired(12)),
        (vec![], vec![(LIGHT, 3), (HEAVY, 12)])
    );

    let mut coyote = Coyote::new(CoyoteConfig::new(60)).unwrap();
    coyote.load(&unhex(COYOTE), Load::Restore).unwrap();
    assert_eq!(
        coyote.try_consume(105).unwrap().unwrap().platform_velocity,
        [1.0, 0.0, 0.0]
    );
}

#[test]
fn a_button_that_0_2_0_saved_as_held_stays_held() {
    let mut jump = jump();
    jump.load(&unhex(HELD_JUMP), Load::Restore).unwrap();
    jump.reset_stats();
    jump.set_button(true, 2);
    assert_eq!(jump.stats().requested, 0);
    assert!(jump.state().blocked && jump.state().expires_at == Some(6));
}

#[test]
fn the_checksum_is_the_end_of_the_snapshot() {
    let intents = busy_intents();
    assert!(saved!(intents).ends_with(&intents.checksum().to_le_bytes()));
}

#[test]
fn a_busy_jump_fits_128_bytes_even_in_microseconds_since_1970() {
    let jump = Jump::new(JumpConfig::new(1_000_000)).unwrap();
    assert!(saved!(busy_jump(jump, 1_800_000_000_000_000, 16_667)).len() <= 128);
}

#[test]
fn a_short_buffer_is_told_the_size() {
    let needed = saved!(busy_coyote()).len();
    let refusal = busy_coyote().save(&mut vec![0; needed - 1]).unwrap_err();
    assert_eq!(refusal, Error::TooSmall { needed });
    assert_eq!(
        refusal.to_string(),
        format!("capacity is too small: {needed} needed")
    );
}

#[test]
fn foreign_bytes_are_refused_with_their_cause() {
    let good = unhex(INTENTS);
    let body = &good[..good.len() - 8];
    let mut other = Intents::new(IntentsConfig::new(60)).unwrap();
    for (bytes, cause) in [
        (vec![], "too short"),
        (unhex(JUMP), "this kind"),
        (
            sealed(&tuned(body.to_vec(), |body| body[1] = 4)),
            "newer release",
        ),
        (good[..good.len() - 1].to_vec(), "checksum"),
        (good.clone(), "not defined"),
    ] {
        let refusal = other.load(&bytes, Load::Restore).unwrap_err();
        assert!(
            matches!(refusal, Error::Malformed(text) if text.contains(cause)),
            "{cause}"
        );
    }
    assert!(
        intents()
            .load(&sealed(&[body, &[0]].concat()), Load::Restore)
            .is_err()
    );
}

#[test]
fn states_that_no_object_can_reach_are_refused() {
    // Clock, then inbox, request, release, ground, wall, counts and flags; all at time 0.
    for (body, loads) in [
        ("00 00 00 00 000000 0000 000000 0000", true),
        ("010406 00 00 00 000000 0000 000000 0000", false), // a freeze that starts later
        ("010101 00 00 00 000000 0000 000000 0000", false), // an empty freeze
        ("00 010001 00 00 000000 0000 000000 0000", false), // a due press in the inbox
        ("00 0204010201 00 00 000000 0000 000000 0000", false), // an unsorted inbox
        ("00 00 00 00 0102000000 0000 000000 0000", false), // a contact in the future
        ("00 00 00 00 030000 0000 000000 0000", false),     // an unknown phase
    ] {
        let bytes = sealed(&unhex(&format!("4a0100{}", body.replace(' ', ""))));
        assert_eq!(jump().load(&bytes, Load::Restore).is_ok(), loads, "{body}");
    }
    // Clock, last id, aim, tags and inbox, then releases and requests.
    for (body, loads) in [
        (
            "00 02 00 0000 00 0200000100 02 01000000010000 02010000010000",
            true,
        ),
        ("00 02 00 0000 00 0201000100 00", false), // two releases of one action
        (
            "00 02 00 0000 00 00 02 02000000010000 01010000010000",
            false,
        ), // requests out of order
        ("00 00 00 0000 00 00 01 01000000010000", false), // an id that was never issued
        ("00 02 00 0000 00 00 01 01000000010009", false), // an unknown reason
        ("00 02 00 010102 00 00 00", false),       // a tag both timed and not
    ] {
        let bytes = sealed(&unhex(&format!("490100{}", body.replace(' ', ""))));
        assert_eq!(
            intents().load(&bytes, Load::Restore).is_ok(),
            loads,
            "{body}"
        );
    }
}

#[test]
fn any_changed_byte_is_refused_untouched_or_gives_a_working_object() {
    macro_rules! sweep {
        ($object:expr, $play:expr) => {
            let mut object = $object;
            let good = saved!(object);
            for (at, byte) in
                (0..good.len() - 8).flat_map(|at| [0, 1, 2, 0x7f, 0xff].map(|byte| (at, byte)))
            {
                object.load(&good, Load::Restore).unwrap();
                let body = tuned(good[..good.len() - 8].to_vec(), |body| body[at] = byte);
                if object.load(&sealed(&body), Load::Replay).is_ok() {
                    $play(&mut object);
                    object.load(&saved!(object), Load::Restore).unwrap();
                } else {
                    assert_eq!(saved!(object), good);
                }
            }
        };
    }
    sweep!(busy_jump(jump(), 0, 1), |jump: &mut Jump| jump
        .press(Time::MAX));
    sweep!(busy_intents(), |intents: &mut Intents| intents
        .fired(Time::MAX));
}

#[test]
fn a_snapshot_from_before_a_retuning_meets_the_new_rules() {
    let mut intents = intents_with(|rule| rule.depth = 40);
    intents.fired(10);
    (0..40).for_each(|_| intents.press(LIGHT, 10));
    let deep = saved!(intents);
    intents.define(LIGHT, rule(|_| {})).unwrap();
    intents.load(&deep, Load::Replay).unwrap();
    assert_eq!(
        intents
            .pending()
            .map(|intent| intent.id)
            .collect::<Vec<_>>(),
        [40]
    );
    assert!(self::intents().load(&deep, Load::Restore).is_err());

    let mut short = jump_with(|config| config.buffer_window = 0);
    short.load(&unhex(JUMP), Load::Restore).unwrap();
    assert_eq!(short.state().expires_at, None);
}

#[test]
fn the_config_checksum_covers_the_rules_and_not_the_telemetry() {
    let plain = jump().config_checksum();
    assert_eq!(
        jump_with(|config| config.trace_capacity = 9).config_checksum(),
        plain
    );
    assert_ne!(
        jump_with(|config| config.wall_window = 9).config_checksum(),
        plain
    );
    assert_ne!(
        intents_with(|rule| rule.depth = 2).config_checksum(),
        intents().config_checksum()
    );
    let wider = Coyote::new(CoyoteConfig::new(120)).unwrap();
    assert_ne!(wider.config_checksum(), busy_coyote().config_checksum());
}

#[test]
fn a_buffer_whose_ids_are_used_up_still_loads_its_own_snapshot() {
    let mut intents = intents();
    let forged = sealed(&unhex("49010000ffffffffffffffffff01000000000000"));
    intents.load(&forged, Load::Restore).unwrap();
    intents.press(LIGHT, 0);
    intents.press(HEAVY, 0);
    intents.load(&saved!(intents), Load::Restore).unwrap();
    assert_eq!(intents.fired(0).len(), 2);
}

#[test]
fn the_maximum_size_is_that_of_the_longest_numbers() {
    const UNFED: usize = 172;
    // The clock is at 2^62. Each stopwatch started 2^63 before it, and has been paused since.
    let (now, past, future) = (
        "80808080808080808001",
        "ffffffffffffffffff01",
        "feffffffffffffff7f",
    );
    let watch = format!("{past}{now}");
    let (clock, contact) = (
        format!("{now} 01{past}{future}"),
        format!("02{watch} 01{watch}"),
    );
    let ground = format!("{contact} 01 0000803f0000803f0000803f 00 {watch}");
    let payload = format!("01{past}{}", "0000803f".repeat(4));
    // A time after the clock can take only 9 bytes of its 10.
    macro_rules! assert_spare {
        ($object:expr, $spare:expr, $text:expr) => {
            let (mut object, bytes) = ($object, sealed(&unhex(&$text.replace(' ', ""))));
            object.load(&bytes, Load::Restore).unwrap();
            assert_eq!(saved!(object), bytes);
            assert_eq!(object.max_save_size() - bytes.len(), $spare);
        };
    }
    assert_spare!(
        Coyote::new(CoyoteConfig::new(60)).unwrap(),
        1,
        format!("4303 {clock} {ground} 03{past}")
    );

    let (inbox, counts) = (format!("{future}01").repeat(8), "ffffffff0f".repeat(3));
    assert_spare!(
        jump(),
        1 + 8,
        format!(
            "4a03 {clock} 08{inbox} 01{watch}01 01{past} {ground} {contact} {counts} 00 03{past} 0b{past}{past}"
        )
    );

    let tags = format!("00{past}{}", past.repeat(64));
    let inbox = format!("{future}0001{payload}").repeat(32);
    let request = |action, stage| format!("{past}{action}{watch}01{payload}{stage}");
    let requests = [
        request("00", "01").repeat(16),
        request("00", "00"),
        request("01", "00"),
        request("c8", "00"),
    ]
    .concat();
    let releases = format!("00{past} 01{past} c8{past}");
    // No tag is endless or turned off, the two counts are short, no move has run, and the
    // pattern reader has not been fed.
    assert_spare!(
        intents(),
        1 + 32 + 2 * 9 + 3 + (37 + 5 * 21) + 29 + UNFED,
        format!(
            "4903 {clock} {past}{payload} {tags} 20{inbox} 03{releases} 13{requests} 03{past} 00 00 00"
        )
    );
}

#[test]
fn a_payload_with_only_a_target_or_only_a_value_is_kept() {
    let none = Payload::default();
    for payload in [
        Payload { target: 7, ..none },
        Payload { value: 1.0, ..none },
    ] {
        let mut intents = intents();
        intents.request(LIGHT, Some(payload), 0).unwrap();
        intents.load(&saved!(intents), Load::Restore).unwrap();
        assert_eq!(
            intents.try_consume(LIGHT, 0).unwrap().unwrap().payload,
            payload
        );
    }
}

#[test]
fn a_snapshot_with_seventeen_begun_requests_is_refused() {
    for (count, loads) in [(16, true), (17, false)] {
        let requests = "01000000010001".repeat(count);
        let bytes = sealed(&unhex(&format!(
            "49010000010000000000{count:02x}{requests}"
        )));
        assert_eq!(intents().load(&bytes, Load::Restore).is_ok(), loads);
    }
}

#[test]
fn a_press_let_in_early_during_a_lockout_is_the_same_after_a_load() {
    for (thaw_at, pending) in [(0, 1), (9, 0)] {
        let mut intents = intents();
        intents.set_tags_until(DEAD, 2, 0).unwrap();
        (10..43).for_each(|at| intents.press(LIGHT, at));
        intents.freeze_until(thaw_at, 0).unwrap();
        intents.fired(thaw_at);
        let before = saved!(intents);
        intents.load(&before, Load::Restore).unwrap();
        assert_eq!(
            (saved!(intents), intents.pending().count()),
            (before, pending)
        );
    }
}
