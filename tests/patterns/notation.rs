//! Patterns and names as people type and paste them.

use crate::room::*;
use forgive::PatternErrorKind::*;
use forgive::*;

/// P is A or B, and K is C, D or E.
fn named() -> Intents {
    let mut intents = buffer();
    intents.name_buttons("P", 3).unwrap();
    intents.name_buttons("K", 28).unwrap();
    intents
}

/// The config checksum covers a pattern's steps and options, and not its text.
fn meaning(pattern: &str) -> u64 {
    let mut intents = named();
    intents.bind(Action(0), pattern).unwrap();
    intents.config_checksum()
}

fn refusal(intents: &mut Intents, pattern: &str) -> PatternError {
    match intents.bind(Action(9), pattern) {
        Err(Error::Pattern(error)) => error,
        other => panic!("{pattern:?} gave {other:?}"),
    }
}

#[test]
fn ways_to_write_one_pattern_mean_the_same() {
    for same in [
        &[
            "236P",
            "236+P",
            "236p",
            "2 3 6 P",
            "2,3,6,P",
            "2, 3, 6 + p",
            "\t236P\r\n",
        ][..],
        &["236P", "\u{feff}236P", "236\u{a0}P", "236\u{3000}P\u{200b}"],
        &["A", "#0", "# 0", "a gap=12", "A GAP = 200 MS"],
        &["AAA", "A*3", "A, A * 2"],
        &["A+B", "b + a", "#0+#1"],
        &["[A]", "[A:15]", "[ a : 250ms ]", "[A:242ms]"],
        &["[A]B", "]A:15[B"],
        &["[4]6A", "[4:45]6+A", "[4], 6, A"],
        &["6A", "6+A", "(6)A"],
        &["(123)A", "(321)A", "[2]+A"],
        &["360A", "3 6 0 + A"],
        &[
            "A,B strict wait",
            "a bWaitStrict",
            "#0#1 rank=0 strict wait",
        ],
        &["AAB", "A,A,B"],
        &["236KK", "236K+K", "236 kk"],
        &["K,K", "K K", "K*2"],
        &["KKK", "C+D+E", "K+KK"],
        &["236A/B", "236P", "236 b / a"],
        &["4/6A", "(46)A"],
        &["41(2)36A", "412?36A"],
        &["66,[6]", "66[6:15]"],
        &["A rank=-2", "A RANK = -2"],
    ] {
        for pattern in same {
            assert_eq!(meaning(pattern), meaning(same[0]), "{pattern:?}");
        }
    }
}

#[test]
fn every_recipe_in_the_manual_binds() {
    let page = include_str!("../../docs/patterns.md");
    let rows = page
        .lines()
        .skip_while(|line| !line.starts_with("| The player"));
    let rows = rows.skip(2).take_while(|line| !line.is_empty());
    let recipes = Vec::from_iter(rows.map(|row| row.rsplit('`').nth(1).unwrap()));
    assert!(
        recipes.len() > 20
            && room(&recipes)
                .intents
                .explain_pattern(Action(20), 0)
                .is_ok()
    );
}

#[test]
fn patterns_that_look_alike_differ() {
    let patterns = [
        "6A",
        "6,A",
        "[6]+A",
        "[6]A",
        "A",
        "P",
        "]A[",
        "[A]",
        "<A>",
        "]A:15[",
        "[A:241ms]",
        "A+B",
        "A,B",
        "A rank=1",
        "KK",
        "K,K",
        "KKK",
        "P+K",
        "]4[",
        "]4:9[",
        "[A]+B",
        "[A+B]",
        "A wait",
        "A strict",
        "A gap=0",
        "A within=0",
        "[A] repeat=1",
        "236",
        "23?6",
        "360",
        "6248",
        "720",
    ];
    let meanings = std::collections::BTreeSet::from_iter(patterns.map(meaning));
    assert_eq!(meanings.len(), patterns.len());
}

#[test]
fn each_mistake_has_a_kind_an_offset_and_advice() {
    let mut intents = named();
    let untouched = (intents.config_checksum(), saved(&intents));
    for (pattern, kind, offset, advice) in [
        ("", Syntax, 0, "empty"),
        (" \n", Syntax, 0, "empty"),
        ("↓↘→P", Syntax, 0, "numpad digits"),
        ("2↘6P", Syntax, 1, "arrows"),
        ("２３６P", Syntax, 0, "from 1 to 9"),
        ("230A", Syntax, 2, "1 to 9"),
        ("A,", Syntax, 2, "must come here"),
        ("A+", Syntax, 2, "a button"),
        ("[A]+", Syntax, 4, "a button"),
        ("[4", Syntax, 2, "end here with ]"),
        ("]A]", Syntax, 2, "end here with ["),
        ("<A", Syntax, 2, "end here with >"),
        ("(2A)", Syntax, 2, "only numpad digits"),
        ("[5]A", Syntax, 1, "neutral"),
        ("[A:]", Syntax, 3, "a time must come"),
        ("[A:0,5s]", Syntax, 4, "decimal point"),
        ("[A:0.5t]", Syntax, 6, "ms, s and f"),
        ("A gap 8", Syntax, 6, "gap=8"),
        ("A gap=0.2", Range, 6, "500ms"),
        ("A wait B", Syntax, 7, "steps first"),
        ("#28", Name, 0, "#27"),
        ("[A:0]", Range, 3, "at least one"),
        ("[A:8ms]", Range, 3, "at least one"),
        ("[A] repeat=0", Range, 11, "at least one"),
        ("A*1", Range, 2, "2 to 16"),
        ("A*17", Range, 2, "2 to 16"),
        ("<A:2147483648>", Range, 3, "below"),
        ("A gap=99999999999999999999999ms", Range, 6, "below"),
        ("A*16,B", Limit, 5, "16 steps"),
        ("720A*9", Limit, 3, "16 steps"),
        ("A+A", Place, 0, "twice"),
        ("2[A+B]", Place, 0, "whole pattern"),
        ("2BC", Syntax, 1, "B+C for together, or B,C"),
        ("A+BC", Syntax, 2, "B+C"),
        ("PPK", Syntax, 0, "B+C"),
        ("j.236P", Syntax, 0, "needs"),
        ("236P (air)", Syntax, 6, "needs"),
        ("c.S", Syntax, 0, "needs"),
        ("236P~K", Syntax, 4, "a cancel"),
        ("5P > 5K", Syntax, 3, "a cancel"),
        ("236P/214P", Syntax, 5, "two patterns"),
        ("236/214P", Syntax, 3, "two patterns"),
        ("236P/KK", Syntax, 4, "two patterns"),
        ("A+B/C+D", Syntax, 2, "two patterns"),
        ("d+A", Name, 0, "a direction or a button"),
        ("PPP", Range, 0, "fewer buttons"),
        ("A rank=101", Range, 7, "-100 to 100"),
        ("A+P", Place, 0, "share no button"),
        ("[P]+C", Place, 0, "no group"),
        ("<KK>", Place, 1, "one button"),
        ("236,[6]", Place, 4, "66,[6]"),
        ("2?36A", Place, 0, "between two"),
        ("A360", Place, 1, "first step"),
        ("6[4]", Place, 1, "[4]6"),
        ("[2:9]+A", Place, 0, "no time"),
        ("[2]+6A", Place, 4, "one direction"),
        ("A repeat=3", Place, 2, "only a hold"),
        ("[A] wait", Place, 4, "remove it"),
    ] {
        let error = refusal(&mut intents, pattern);
        assert_eq!(
            (error.kind(), error.offset()),
            (kind, offset),
            "{pattern:?}"
        );
        let message = error.to_string();
        assert!(
            message.starts_with(&format!("at offset {offset}: ")) && message.contains(advice),
            "{message}"
        );
        // The C struct and the error hook have room for this much.
        assert!(message.len() < 220, "{message}");
    }
    assert_eq!((intents.config_checksum(), saved(&intents)), untouched);
    assert!(intents.request(Action(9), None, 0).is_err());
}

#[test]
fn a_time_can_be_in_seconds_or_frames() {
    for time in ["0.5s", ".5 S", "30f", "500.0ms"] {
        let pattern = format!("A B gap={time} strict");
        assert_eq!(meaning(&pattern), meaning("A B gap=30strict"), "{time}");
    }
}

#[test]
fn a_clock_finer_than_milliseconds_needs_the_unit() {
    for (rate, needs_unit) in [(1000, false), (1_000_000, true)] {
        let mut intents = Intents::new(IntentsConfig::new(rate)).unwrap();
        assert!(intents.bind(Action(0), "#0 #1 gap=0").is_ok());
        assert!(intents.bind(Action(0), "[#0:500ms]").is_ok());
        assert_eq!(intents.bind(Action(0), "[#0:500]").is_err(), needs_unit);
    }
    let mut intents = Intents::new(IntentsConfig::new(1_000_000)).unwrap();
    let error = refusal(&mut intents, "[#0:500]");
    assert_eq!((error.kind(), error.offset()), (Range, 4));
}

#[test]
fn letters_from_a_wiki_are_refused_and_not_misread() {
    let mut intents = Intents::new(IntentsConfig::new(60)).unwrap();
    intents.name_buttons("P", 1).unwrap();
    for (pattern, offset) in [
        ("qcf+P", 0),
        ("d,df,f", 0),
        ("236 Kick", 4),
        ("236Punch", 4),
    ] {
        let error = refusal(&mut intents, pattern);
        assert_eq!((error.kind(), error.offset()), (Name, offset), "{pattern}");
        let has_advice = error.to_string().contains("236 for qcf or d,df,f");
        assert_eq!(has_advice, offset == 0, "{error}");
    }
}

#[test]
fn a_refused_bind_leaves_a_motion_under_way() {
    let mut room = room(&["236A"]);
    refusal(&mut room.play("1:2 2:3").intents, "214(");
    assert_eq!(room.play("3:6A").requests(), [(3, 0, 3)]);
}

#[test]
fn a_text_and_a_buffer_take_up_to_their_limits() {
    let mut intents = named();
    let padded = |size| format!("{:size$}", "A");
    assert_eq!(refusal(&mut intents, &padded(4097)).kind(), Limit);
    assert_eq!(refusal(&mut intents, &"2".repeat(1 << 24)).offset(), 16);
    intents.bind(Action(0), &padded(4096)).unwrap();
    (1..=255).for_each(|action| intents.bind(Action(action), "A*16").unwrap());
    assert!(
        refusal(&mut intents, "A")
            .to_string()
            .contains("256 bindings")
    );
    intents.unbind(Action(7)).unwrap();
    intents.bind(Action(9), "A").unwrap();
}

#[test]
fn a_name_is_checked_and_can_be_replaced_for_later_patterns() {
    let mut room = room(&["A"]);
    let mut name = |name: &str, buttons| room.intents.name_buttons(name, buttons);
    for bad in ["", "2nd", "_a", "heavy punch", "é", "GAP", "strict"] {
        assert!(matches!(name(bad, 1), Err(Error::Argument(_))), "{bad}");
    }
    assert!(name("none", 0).is_err() && name("up", InputSample::KEY_UP).is_err());
    assert!(matches!(name(&"n".repeat(64), 1), Err(Error::Limit(_))));
    name(&"n".repeat(63), 1).unwrap();
    (27..64).for_each(|number| name(&format!("waiter_{number}"), 4).unwrap());
    assert!(matches!(name("one_more", 1), Err(Error::Limit(_))));
    name("a", 2).unwrap();
    room.bind(1, "A").bind(2, "Waiter_30");
    assert_eq!(
        room.play("1:A 2:B 3:C").requests(),
        [(1, 0, 1), (2, 1, 2), (3, 2, 3)]
    );
}

#[test]
fn an_optional_step_needs_a_direction_on_each_side() {
    for (pattern, offset) in [("A,3?6", 2), ("23?,A", 1)] {
        let error = refusal(&mut named(), pattern);
        assert_eq!((error.kind(), error.offset()), (Place, offset), "{pattern}");
        assert_eq!(Error::Pattern(error).to_string(), error.to_string());
    }
}

#[test]
fn the_names_in_a_pattern_are_the_longest_that_fit_and_never_a_unit_or_an_option() {
    let known = ["hit", "hit2", "m", "g", "jump"].map(String::from);
    let found = names_in_pattern("[4:500 ms] 6 HIT2, hit+jump, gap=9ms", &known);
    assert_eq!(found, [(13, "hit2"), (19, "hit"), (23, "jump")]);
}
