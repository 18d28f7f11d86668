//! One file for a whole run: several objects on one timeline, those that are gone, and notes.

use crate::support::*;
use forgive::*;

fn playtest() -> Playtest {
    Playtest::new(PlaytestConfig::default()).unwrap()
}

fn joined(playtest: &Playtest, label: &str, rate: Time) -> Jump {
    let jump = Jump::new(JumpConfig::new(rate)).unwrap();
    tuned(jump, |jump| jump.join_playtest(playtest, label).unwrap())
}

fn review(playtest: &Playtest) -> Review {
    Review::read(&playtest.save_capture().unwrap()).unwrap()
}

/// Each press's label and elapsed milliseconds.
fn times(playtest: &Playtest) -> Vec<String> {
    let of = |it: &Capture| {
        let line = |press: &CapturedPress| {
            format!(
                "{} {}",
                it.label(),
                press.from * 1000 / it.units_per_second()
            )
        };
        Vec::from_iter(it.presses().iter().map(line))
    };
    review(playtest).captures.iter().flat_map(of).collect()
}

/// The player dies with a press waiting, and comes back two seconds later.
fn two_lives() -> Playtest {
    let (playtest, mut intents) = (playtest(), intents());
    playtest.note("cave").unwrap();
    intents.join_playtest(&playtest, "player").unwrap();
    intents.name_action(LIGHT, "slash").unwrap();
    for start in [600, 780] {
        let mut jump = joined(&playtest, "player", 60);
        for now in start..start + 60 {
            if now == start + 57 {
                jump.request(now);
                intents.press(LIGHT, now);
            }
            jump.ask(now);
            intents.fired(now);
        }
        playtest.note_press("jump", "The menu took it.").unwrap();
    }
    playtest
}

#[test]
fn a_capture_outlives_its_object_and_the_stored_file_reads_alike() {
    let stored = Review::read(include_bytes!("golden/playtest-2.fgvc")).unwrap();
    for review in [review(&two_lives()), stored] {
        let rows = review.captures.iter().flat_map(|it| {
            let row = |press: &CapturedPress| {
                (
                    it.kind(),
                    press.from,
                    match press.fate {
                        Fate::Lost(why) => Some(why.cause),
                        _ => None,
                    },
                )
            };
            it.presses().iter().map(row)
        });
        let (gone, mut rows) = (Some(Cause::Destroyed), Vec::from_iter(rows));
        rows.sort();
        use ObjectKind::*;
        assert_eq!(
            rows,
            [
                (Jump, 57, gone),
                (Jump, 237, gone),
                (Intents, 57, None),
                (Intents, 237, None)
            ]
        );
        assert!(
            review
                .captures
                .iter()
                .any(|it| it.action_name(LIGHT) == Some("slash"))
        );
        let notes = review
            .notes
            .iter()
            .map(|it| (it.microseconds, it.action.as_deref(), &*it.text));
        let taken = |at| (at, Some("jump"), "The menu took it.");
        assert_eq!(
            Vec::from_iter(notes),
            [(0, None, "cave"), taken(983_333), taken(3_983_333)]
        );
    }
}

#[test]
fn clocks_of_any_rate_and_start_meet_at_the_present() {
    let playtest = playtest();
    let (mut ticks, mut fine) = (
        joined(&playtest, "a", 60),
        joined(&playtest, "b", 1_000_000),
    );
    for frame in 0..600 {
        // The first clock starts again after 2 s, and the second stands still from 4 s to 7 s.
        if frame == 120 {
            ticks.reset();
        }
        let tick = if frame < 120 { frame } else { frame - 120 };
        let time = (1 << 50) + (frame - (frame - 240).clamp(0, 180)) * 1_000_000 / 60;
        ticks.ask(tick);
        fine.ask(time);
        if frame % 180 == 0 && frame != 360 {
            ticks.press(tick);
            fine.press(time);
        }
    }
    assert_eq!(
        times(&playtest),
        ["a 0", "a 3000", "a 9000", "b 0", "b 3000", "b 9000"]
    );
}

#[test]
fn rollbacks_and_a_round_that_starts_again_keep_two_fighters_in_step() {
    let playtest = playtest();
    let mut both = ["a", "b"].map(|label| joined(&playtest, label, 60));
    for _ in 0..2 {
        for now in 0..300 {
            for jump in &mut both {
                jump.ask(now);
                let saved = saved!(jump);
                (now..now + 8).for_each(|ahead| _ = jump.press(ahead));
                jump.load(&saved, Load::Replay).unwrap();
                if now == 120 {
                    jump.press(now);
                }
            }
        }
        both.iter_mut().for_each(Jump::reset);
    }
    assert_eq!(times(&playtest), ["a 2000", "a 7116", "b 2000", "b 7116"]);
}

#[test]
fn the_oldest_of_the_past_goes_first_and_a_live_object_stays() {
    let config = tuned(PlaytestConfig::default(), |it| it.capacity = 1000);
    let playtest = Playtest::new(config).unwrap();
    let live = joined(&playtest, "live", 60);
    (0..100).for_each(|life| _ = joined(&playtest, &life.to_string(), 60));
    let labels = Vec::from_iter(
        review(&playtest)
            .captures
            .iter()
            .map(|it| it.label().to_owned()),
    );
    assert!(labels.len() < 20 && labels.ends_with(&["99".into(), "live".into()]));
    assert_eq!(live.save_capture(), playtest.save_capture());
}

#[test]
fn an_object_that_leaves_is_kept_and_is_not_destroyed() {
    let playtest = playtest();
    let mut jump = joined(&playtest, "a", 60);
    jump.press(0);
    jump.start_capture(0).unwrap();
    jump.press(1);
    let capture = Capture::read(&playtest.save_capture().unwrap()).unwrap();
    assert!(matches!(
        capture.presses(),
        [CapturedPress {
            fate: Fate::Waiting,
            ..
        }]
    ));
}

#[test]
fn what_is_past_a_limit_is_refused_and_changes_nothing() {
    let config = tuned(PlaytestConfig::default(), |it| {
        it.object_capacity = 32 << 20
    });
    let (playtest, long) = (Playtest::new(config).unwrap(), "x".repeat(1025));
    let (_first, mut second) = (joined(&playtest, "a", 60), jump());
    let before = playtest.save_capture();
    for result in [
        second.join_playtest(&playtest, "b"),
        second.join_playtest(&playtest, &long[..256]),
        playtest.note(&long),
        playtest.note_press(&long[..256], ""),
    ] {
        assert!(matches!(result, Err(Error::Limit(_))));
    }
    assert_eq!(playtest.save_capture(), before);
}

#[test]
fn objects_on_several_threads_share_one() {
    let playtest = playtest();
    std::thread::scope(|scope| {
        for label in ["a", "b", "c"] {
            let mut jump = joined(&playtest, label, 60);
            scope.spawn(move || (0..2000).for_each(|now| _ = jump.press(now)));
        }
        (0..20).for_each(|_| assert_eq!(review(&playtest).captures.len(), 3));
    });
    assert_eq!(times(&playtest).len(), 6000);
}
