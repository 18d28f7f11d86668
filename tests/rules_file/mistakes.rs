//! What a refused file says, and that it changes nothing.

use crate::*;

/// The mistakes of `text`, which a jump and a buffer in mid-play refuse alike.
fn refused(text: impl AsRef<[u8]>) -> Vec<RulesMistake> {
    let (mut intents, mut jump) = (loaded(FIGHTER), Jump::new(JumpConfig::new(60)).unwrap());
    intents.start_capture(1 << 14).unwrap();
    for (tick, sample) in (0..).zip(["5", "2", "3B"]) {
        intents.feed(&room::sample(sample), tick).unwrap();
    }
    let before = format!("{intents:?} {jump:?}");
    let error = intents.load_rules(&text).unwrap_err();
    let of_jump = jump.load_rules(&text).unwrap_err();
    assert_eq!(error.to_string(), of_jump.to_string());
    assert!(before == format!("{intents:?} {jump:?}"));
    let RulesMistake {
        line,
        column,
        message,
        ..
    } = &error.mistakes()[0];
    assert_eq!(
        error.to_string(),
        format!("line {line}, column {column}: {message}")
    );
    error.mistakes().into()
}

#[test]
fn each_mistake_gets_its_line_its_column_and_the_fix() {
    const TOP: &str = "buttons = ['light', 'LP']\ntags = ['air', 'stunned']\n[queues.attacks]\n";
    // The mistake is at the bar.
    for (text, fix) in [
        ("[|acions.a]", "the nearest is \"actions\""),
        ("[actions.a]\n|windw = '3f'", "the nearest is \"window\""),
        (
            "[actions.a]\n|pattern = 'LP'",
            "the nearest is \"patterns\"",
        ),
        (
            "[actions.a]\nneeds = ['air', |'stuned']",
            "the nearest is \"stunned\"",
        ),
        (
            "[actions.a]\nqueue = |'atack'",
            "the nearest is \"attacks\"",
        ),
        (
            "[actions.a]\nsample = |'press'",
            "the nearest is \"at_press\"",
        ),
        ("[groups]\nP = [|'lihgt']", "the nearest is \"light\""),
        ("[actions.a]\npatterns = '236|LX'", "the nearest is \"LP\""),
        ("[actions.a]\npatterns = 'light|s'", "no button \"lights\""),
        (
            "[actions.a]\npatterns = ['LP', '[LP |6']",
            "end here with ]",
        ),
        (
            "[actions.a]\npatterns = |\"\\u0032+\"",
            "a button must come here",
        ),
        ("[actions.a]\npatterns = |236", "a text in quotes"),
        ("[actions.a]\npatterns = '66 gap=|8'", "needs a unit"),
        ("[actions.a]\npatterns = '66 gap=|8 strict'", "needs a unit"),
        ("[actions.a]\npatterns = '[LP:0|,5s]'", "a decimal point"),
        ("[actions.a]\nwindow = |12", "needs quotes and a unit"),
        ("[actions.a]\nwindow = |0.5", "needs quotes and a unit"),
        ("[actions.a]\nwindow = '|12'", "needs a unit"),
        ("[actions.a]\nwindow = '0|,5s'", "a decimal point"),
        ("[actions.a]\nwindow = 0|,5", "a decimal point"),
        ("[actions.a]\nwindow = |100ms", "in quotes"),
        ("[actions.a]\nwindow = |“3f”", "straight quotes"),
        ("[actions.a]\nwindow =|\u{a0}'3f'", "no-break space"),
        ("[actions.a]\nwindow = '3 |ticks'", "ms, s and f"),
        ("[actions.a]\nwindow = '|-3f'", "a time must come here"),
        (
            "[actions.a]\nwindow = |'999999999999999999999999999999999999999999s'",
            "too long",
        ),
        ("[actions.a]\nwindow = '3f|", "not TOML"),
        ("[actions.a]\ndepth = |65", "depth is above 64"),
        ("[actions.a]\ndepth = |-1", "a larger number"),
        ("[actions.a]\npriority = |3000000000", "a smaller number"),
        ("[actions.a]\ndrop_on_release = |1", "true or false"),
        ("[actions.a]\nwindow = '1f'\n|window = '2f'", "given twice"),
        ("[actions.a]\n[actions.|A]", "given twice"),
        ("[actions.|'']", "1 to 255 bytes"),
        ("[actions.a|\nwindow = '1f'\n[actions.b]", "expected `]`"),
        ("|[[actions.a]]", "[actions.NAME]"),
        ("[groups]\n|lp = 'light'", "a button already"),
        ("[groups]\nP = |[]", "at least one button"),
        ("[jump]\nair_jumps = |'two'", "or \"unlimited\""),
        ("[jump]\n|units_per_second = 60", "the game sets its clock"),
        ("[jump]\n|frame_rate = 30", "the top of the file"),
        ("[controls]\nhold = |'5ms'", "hold is 0 on a clock of 60"),
        ("[controls]\n|stick_off = 99", "above stick_on"),
        ("[actions]\n'é' = { |'ü' = 1 }", "no key \"ü\""),
    ] {
        let before = text.split('|').next().unwrap();
        let place = (
            4 + before.matches('\n').count(),
            before.rsplit('\n').next().unwrap(),
        );
        let text = TOP.to_owned() + &text.replace('|', "");
        for text in [format!("\u{feff}{}", text.replace('\n', "\r\n")), text] {
            let found = refused(&text);
            let [
                RulesMistake {
                    line,
                    column,
                    message,
                    ..
                },
            ] = &found[..]
            else {
                panic!("{text} gives {found:?}");
            };
            assert!(message.contains(fix), "{text} gives {message}");
            assert_eq!(
                (*line, *column),
                (place.0, place.1.chars().count() + 1),
                "{text}"
            );
        }
    }
    assert_eq!(refused("\u{feff}tags = 1")[0].column, 8);
}

#[test]
fn every_mistake_is_listed_in_the_order_of_the_file() {
    let text = "tag = 'x'\n[actions.z]\nwindow = 3f\nneeds = ['a', 'b']\n[jump]\ndebounce = 1";
    let places = refused(text).into_iter().map(|it| (it.line, it.column));
    assert_eq!(
        Vec::from_iter(places),
        [(1, 1), (3, 10), (4, 10), (4, 15), (6, 12)]
    );
    assert_eq!(refused("=\n".repeat(5000)).len(), 1000);
    assert_eq!(refused("=\n".repeat(70_000)).len(), 1);
}

#[test]
fn what_is_not_a_text_is_refused_by_its_cause() {
    let utf16 = Vec::from_iter(FIGHTER.encode_utf16().flat_map(u16::to_le_bytes));
    for (bytes, place, cause) in [
        (&b"tags = []\n# caf\xe9"[..], (2, 6), "not UTF-8"),
        (&[&[0xff, 0xfe], &utf16[..]].concat(), (1, 1), "not UTF-8"),
        (&utf16, (1, 2), "save it as UTF-8"),
        (b"tags = []\0", (1, 10), "terminator"),
        (b"", (1, 1), "empty"),
    ] {
        let found = &refused(bytes)[0];
        assert!(
            found.message.contains(cause) && (found.line, found.column) == place,
            "{found:?}"
        );
    }
}

#[test]
fn each_limit_is_reached_and_not_passed() {
    fn each(count: usize, item: &str) -> String {
        String::from_iter((0..count).map(|index| item.replace('N', &index.to_string())))
    }
    type File = fn(usize) -> String;
    let limits: [(usize, &str, File); 7] = [
        (1 << 20, "1 MiB", |size| "#".repeat(size)),
        (28, "28 buttons", |n| {
            format!("buttons = [{}]", each(n, "'bN',"))
        }),
        (63, "64 names", |n| {
            format!("buttons = 'b'\n[groups]\n{}", each(n, "gN = 'b'\n"))
        }),
        (64, "64 tags", |n| format!("tags = [{}]", each(n, "'tN',"))),
        (255, "255 queues", |n| each(n, "[queues.qN]\n")),
        (256, "256 actions", |n| each(n, "[actions.aN]\n")),
        (256, "256 patterns", |n| {
            format!("actions.a.patterns = [{}]", each(n, "'#0',"))
        }),
    ];
    for (most, cause, file) in limits {
        loaded(&file(most));
        assert!(
            refused(file(most + 1))[0].message.contains(cause),
            "{cause}"
        );
    }
    for deep in ["[", "{a=", "{a=]", "{a.a.a=", "1\na."] {
        let text = format!(
            "a = {}{}",
            deep,
            deep.trim_start_matches("1\n").repeat(100_000)
        );
        assert!(refused(text)[0].message.contains("8 deep"), "{deep}");
    }
}

#[test]
fn a_name_in_a_message_stays_text() {
    let text = format!("\"\\u001b[2J\\u202e\\n{}\" = 1", "x".repeat(9999));
    let message = &refused(text)[0].message;
    assert!(
        message.starts_with("there is no key \"\\u{1b}[2J\\u{202e}\\u{a}xx"),
        "{message}"
    );
    assert!(message.len() < 99);
}
