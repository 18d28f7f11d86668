//! What holds of every explanation, in seeded games.

use crate::scripts::*;
use forgive::*;
use std::collections::BTreeSet;

const SEEDS: u64 = 60;
const TICKS: Time = 600;

fn capture_of<T: Scripted>(seed: u64) -> (T, Capture) {
    let (mut object, lines) = script::<T>(seed, TICKS);
    object.record(1 << 20);
    lines.iter().for_each(|line| _ = (line.play)(&mut object));
    let capture = Capture::read(&object.file()).unwrap();
    (object, capture)
}

fn losses(capture: &Capture) -> impl Iterator<Item = (&CapturedPress, Why)> {
    capture
        .presses()
        .iter()
        .filter_map(|press| match press.fate {
            Fate::Lost(why) => Some((press, why)),
            _ => None,
        })
}

fn causes_of_losses<T: Scripted>() -> BTreeSet<Cause> {
    let of_seed = |seed| Vec::from_iter(losses(&capture_of::<T>(seed).1).map(|lost| lost.1.cause));
    (0..SEEDS).flat_map(of_seed).collect()
}

#[test]
fn the_scripts_meet_every_cause() {
    use Cause::*;
    let shared = [Blocked, NotAsked, Frozen, Replaced, Released, Cancelled];
    let jump = [
        Airborne,
        Early,
        LateForGround,
        LateForWall,
        Revoked,
        TakeoffGuard,
        NoJumpsLeft,
        LandingSoon,
    ];
    let expected = |own: &[Cause]| BTreeSet::from_iter(shared.iter().chain(own).copied());
    assert_eq!(causes_of_losses::<Jump>(), expected(&jump));
    assert_eq!(
        causes_of_losses::<Intents>(),
        expected(&[Needs, Queued, Dropped, Outranked])
    );
}

/// Plays the script to just before the press, lengthens the window there, and plays on. Returns
/// the window with its value, and whether the press was consumed.
fn rerun<T: Scripted>(
    seed: u64,
    press: &CapturedPress,
    why: Why,
    by: Time,
) -> ((Window, Time), bool) {
    let (mut object, lines) = script::<T>(seed, press.stamp + 80);
    let is_press = |line: &Line<T>| (line.press, line.now) == (Some(press.action), press.stamp);
    let (before, after) = lines.split_at(lines.iter().position(is_press).unwrap());
    before.iter().for_each(|line| _ = (line.play)(&mut object));
    let change = object.lengthen(press.action, why, by);
    let mut consumed = after.iter().flat_map(|line| (line.play)(&mut object));
    (
        change,
        consumed.any(|taken| taken == (press.action, press.stamp)),
    )
}

fn by_is_exact<T: Scripted>() {
    let mut tried = 0;
    for seed in 0..SEEDS {
        let capture = capture_of::<T>(seed).1;
        for (press, why) in losses(&capture).filter(|lost| lost.1.by > 0) {
            let (enough, less) = (
                rerun::<T>(seed, press, why, why.by),
                rerun::<T>(seed, press, why, why.by - 1),
            );
            assert!(
                enough.1 && !less.1,
                "seed {seed}: {press:?} gave {enough:?} and {less:?}"
            );
            // The trials must find the same as the reruns.
            let mut found = Vec::new();
            let each = |it: Trial| {
                let is_it = (it.action, it.stamp) == (press.action, press.stamp);
                found.extend(is_it.then_some(it.is_used));
            };
            capture.what_if(&[less.0, enough.0], each).unwrap();
            assert_eq!(found, [false, true], "seed {seed}: {press:?}");
            tried += 1;
        }
    }
    assert!(tried > 500, "only {tried} presses had a `by`");
}

#[test]
fn a_window_longer_by_by_saves_a_jump_and_one_unit_less_does_not() {
    by_is_exact::<Jump>();
}

#[test]
fn a_window_longer_by_by_saves_an_intent_and_one_unit_less_does_not() {
    by_is_exact::<Intents>();
}

#[test]
fn a_window_longer_by_by_allows_a_tracker_and_one_unit_less_does_not() {
    by_is_exact::<Coyote>();
}

fn explain_agrees_and_changes_nothing<T: Scripted>(actions: &[Action]) {
    for seed in 0..SEEDS {
        let (mut asked, lines) = script::<T>(seed, TICKS);
        asked.record(1 << 20);
        for line in &lines {
            (line.play)(&mut asked);
            actions
                .iter()
                .for_each(|&action| assert_eq!(asked.why(action), asked.why(action)));
        }
        let (quiet, capture) = capture_of::<T>(seed);
        assert_eq!(
            (asked.file(), asked.counts()),
            (quiet.file(), quiet.counts())
        );
        for &action in actions {
            let own = || {
                capture
                    .presses()
                    .iter()
                    .filter(|press| press.action == action)
            };
            let last = own()
                .max_by_key(|press| (press.fate == Fate::Waiting, press.to))
                .unwrap();
            match last.fate {
                Fate::Waiting => assert!(asked.why(action).is_some()),
                _ if own().filter(|press| press.to == last.to).count() > 1 => {}
                Fate::Lost(why) => assert_eq!(asked.why(action), Some(why), "seed {seed}"),
                _ => assert_eq!(asked.why(action), None, "seed {seed}"),
            }
        }
    }
}

#[test]
fn explain_changes_nothing_and_says_what_the_capture_says() {
    explain_agrees_and_changes_nothing::<Jump>(&ACTIONS[..1]);
    explain_agrees_and_changes_nothing::<Coyote>(&ACTIONS[..1]);
    explain_agrees_and_changes_nothing::<Intents>(&ACTIONS);
}

/// Before each tick, plays a few ticks of another script and rolls them back.
fn rollbacks_leave_no_mark<T: Scripted>(actions: &[Action]) {
    let public = |capture: &Capture| (capture.presses().to_vec(), capture.spans().to_vec());
    for seed in REGULAR..REGULAR + SEEDS / 4 {
        let ((mut straight, lines), (mut rolled, _)) =
            (script::<T>(seed, TICKS), script::<T>(seed, 0));
        let wrong = script::<T>(seed + 1000, TICKS + 8).1;
        straight.record(1 << 20);
        rolled.record(1 << 22);
        for tick in lines.chunk_by(|one, other| one.now == other.now) {
            let (now, snapshot) = (tick[0].now, rolled.snapshot());
            for line in wrong
                .iter()
                .filter(|line| (now..now + now % 8).contains(&line.now))
            {
                (line.play)(&mut rolled);
            }
            rolled.go_to(&snapshot, Load::Replay);
            for line in tick {
                assert_eq!((line.play)(&mut rolled), (line.play)(&mut straight));
            }
            for &action in actions {
                assert_eq!(
                    rolled.why(action),
                    straight.why(action),
                    "seed {seed} at {now}"
                );
            }
        }
        let [rolled, straight] =
            [rolled, straight].map(|object| Capture::read(&object.file()).unwrap());
        assert_eq!(public(&rolled), public(&straight), "seed {seed}");
    }
}

#[test]
fn only_the_timeline_that_survives_is_explained() {
    rollbacks_leave_no_mark::<Jump>(&ACTIONS[..1]);
    rollbacks_leave_no_mark::<Coyote>(&ACTIONS[..1]);
    rollbacks_leave_no_mark::<Intents>(&ACTIONS);
}

fn replays_alike<T: Scripted>() {
    for seed in 0..SEEDS {
        let ((mut object, lines), random) = (
            script::<T>(seed, TICKS),
            &mut fastrand::Rng::with_seed(seed),
        );
        let mut snapshots = vec![object.snapshot()];
        object.record(random.choice([2048, 8192, 1 << 20]).unwrap());
        for line in &lines {
            (line.play)(&mut object);
            match random.u8(..40) {
                0..10 => object.disturb(random, line.now),
                10 => snapshots.push(object.snapshot()),
                11 => {
                    let why = random.choice([Load::Replay, Load::Restore]).unwrap();
                    object.go_to(random.choice(&snapshots).unwrap(), why);
                }
                _ => {}
            }
        }
        let capture =
            Capture::read(&object.file()).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        let changes = Vec::from_iter(
            capture
                .windows()
                .iter()
                .map(|&(window, value)| (window, value + 3)),
        );
        assert!(!capture.has_diverged(), "seed {seed}");
        assert!(capture.presses().iter().all(|press| press.from <= press.to));
        capture.what_if(&changes, drop).unwrap();
    }
}

#[test]
fn a_capture_of_any_calls_replays_to_the_same_answers() {
    replays_alike::<Jump>();
    replays_alike::<Coyote>();
    replays_alike::<Intents>();
}
