//! A press that no pattern takes has a cause.

use crate::support::*;
use forgive::*;

/// Binds an action to each pattern, and holds each of the `buttons` for its ticks. Action 1 is
/// dropped by a tag, which is on. The game clears on tick 80. It returns each loss, which the capture must have too.
fn losses(patterns: &[&str], buttons: &[(u32, std::ops::Range<Time>)]) -> Vec<String> {
    let mut intents = Intents::new(IntentsConfig::new(60)).unwrap();
    intents.name_buttons("A", 1).unwrap();
    intents.name_buttons("B", 2).unwrap();
    for (id, pattern) in (0..).zip(patterns).filter(|it| !it.1.is_empty()) {
        let rule = tuned(ActionConfig::new(60), |it| {
            it.dropped_by = Tags(u64::from(id == 1))
        });
        intents.define(Action(id), rule).unwrap();
        intents.bind(Action(id), pattern).unwrap();
    }
    intents.keep_losses(8).unwrap();
    intents.start_capture(1 << 16).unwrap();
    intents.set_tags(Tags(1), true, 0).unwrap();
    for now in 0..90 {
        let down = buttons
            .iter()
            .filter(|it| it.1.contains(&now))
            .map(|it| it.0)
            .sum();
        intents
            .feed(
                &InputSample {
                    down,
                    ..InputSample::default()
                },
                now,
            )
            .unwrap();
        intents.fired(now);
        if now == 80 {
            intents.clear(Reason::Game, now).unwrap();
        }
    }
    let losses = Vec::from_iter(intents.take_losses());
    let capture = Capture::read(&intents.save_capture().unwrap()).unwrap();
    let fates = capture.presses().iter().map(|it| it.fate.clone());
    assert!(
        fates
            .filter(|it| *it != Fate::Used)
            .eq(losses.iter().map(|it| Fate::Lost(it.why)))
    );
    let line = |it: &Loss| {
        format!(
            "{} at {}: {}",
            it.action.0,
            it.requested_at,
            intents.describe(it.why)
        )
    };
    losses.iter().map(line).collect()
}

#[test]
fn the_pattern_that_came_nearest_gives_the_cause() {
    let tap_or_hold = ["<A:10f>", "", "[A:18f]"];
    for (patterns, ticks, loss) in [
        (
            &tap_or_hold[..],
            11,
            "0 at 5: Step 1 took 2 ticks too long.",
        ),
        (
            &tap_or_hold,
            16,
            "2 at 5: Step 1 was held 2 ticks too short.",
        ),
        (&["236A"], 2, "0 at 5: Step 3 is missing."),
        (&["[A:90f]"], 80, "0 at 5: The game cancelled the press."),
        (
            &["A wait gap=90"],
            2,
            "0 at 5: The game cancelled the press.",
        ),
        (&["", "A"], 80, "1 at 5: The press was dropped by tag 0."),
        (&["A+B"], 2, "0 at 5: Step 1 is missing."),
        (&["", "A"], 2, "1 at 5: The press was dropped by tag 0."),
        (
            &["[A:18f]", "<A>"],
            2,
            "1 at 5: The press was dropped by tag 0.",
        ),
        (&["", "[A:18f]"], 30, "1 at 5: It was turned off by tag 0."),
        (
            &["[A:60f]", "", "A,B"],
            40,
            "0 at 5: Step 1 was held 20 ticks too short.",
        ),
    ] {
        assert_eq!(
            losses(patterns, &[(1, 5..5 + ticks)]),
            [loss],
            "{patterns:?}"
        );
    }
}

#[test]
fn a_press_that_did_something_or_still_may_is_no_loss() {
    for (patterns, buttons) in [
        (&["<A>", "", "[A:18f]"][..], &[(1, 5..8), (1, 20..50)][..]),
        (&["A", "", "[A:18f]"], &[(1, 5..8)]),
        (&["A+B"], &[(1, 5..9), (2, 6..8)]),
        (&["A,B", "", "[A:18f]"], &[(1, 5..7), (2, 9..11)]),
        (&["A"], &[(2, 5..9)]),
    ] {
        assert_eq!(losses(patterns, buttons), [""; 0], "{patterns:?}");
    }
}
