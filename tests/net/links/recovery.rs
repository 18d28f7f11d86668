//! Outages, stalls and clocks that jump. Each begins five seconds into its run.

use super::wire::Faults;
use super::world::*;

const START: i64 = 5 * SECOND;

/// Each rate on a near and a far link.
fn setups(trouble: i64) -> impl Iterator<Item = Setup> {
    (0..6).map(move |index| {
        let faults = Faults {
            delay: [10, 150][index % 2] * MS,
            jitter: 5 * MS,
            ..Faults::default()
        };
        Setup {
            length: START + trouble + 6 * SECOND,
            ..Setup::new(
                index as u64,
                [30, 60, 128][index / 2],
                1 + index as u32 % 4,
                faults,
            )
        }
    })
}

/// Presses from `since` on are on time, and five seconds after the trouble the lead is back down.
#[track_caller]
fn recovers(setup: &Setup, since: i64) -> Outcome {
    let outcome = setup.run();
    assert_eq!(
        outcome.lost(since) + outcome.count(Fate::Late, since),
        0,
        "{setup:?}"
    );
    let lead = outcome.mean_lead(setup.length - SECOND..setup.length);
    let allowed = setup.frames(setup.up.jitter) + f64::from(setup.interval) + 2.0;
    assert!(lead <= allowed, "lead {lead}: {setup:?}");
    assert!(
        outcome.longest_run <= 2 * setup.rate.max(32) + 1,
        "{setup:?}"
    );
    outcome
}

#[test]
fn an_outage_of_any_length_is_counted_exactly_and_leaves_no_lead() {
    for (length, holds) in [
        (SECOND / 2, false),
        (SECOND, true),
        (4 * SECOND, true),
        (40 * SECOND, false),
    ] {
        let mut lost = 0;
        for mut setup in setups(length) {
            (setup.up.outages, setup.up.holds) = (Vec::from([START..START + length; 1]), holds);
            setup.down = setup.up.clone();
            lost += recovers(&setup, START + length).lost(0);
        }
        assert!(lost > 0);
    }
}

#[test]
fn no_press_is_lost_while_only_the_updates_are() {
    for mut setup in setups(10 * SECOND) {
        setup.down.outages.push(START..START + 10 * SECOND);
        let outcome = recovers(&setup, 0);
        assert_eq!((outcome.mouse_error, outcome.jumps), (0, 0));
    }
}

#[test]
fn presses_made_long_before_joining_are_counted_as_lost() {
    for mut setup in setups(0) {
        setup.down.outages.push(0..START);
        let outcome = recovers(&setup, START - SECOND);
        assert!(outcome.count(Fate::Missing, 0) > 5);
    }
}

#[test]
fn a_stalled_client_loses_no_press() {
    for length in [100 * MS, 300 * MS, 1500 * MS, 6 * SECOND] {
        // A short hitch holds back a frame as a lost packet does, and adds lead for ten seconds.
        for mut setup in setups(length + 6 * SECOND * i64::from(length < 250 * MS)) {
            setup.client_stall = START..START + length;
            recovers(&setup, START);
        }
    }
}

#[test]
fn a_client_follows_a_server_that_stalls_however_it_resumes() {
    for resume in [Resume::Skip, Resume::CatchUp, Resume::Continue] {
        for length in [60 * MS, 400 * MS, 1500 * MS, 30 * SECOND] {
            for mut setup in setups(length + 2 * SECOND) {
                setup.server_stall = (START..START + length, resume);
                let pause =
                    i64::from(resume == Resume::Continue) * (SECOND + length % (2 * SECOND));
                recovers(&setup, START + length + pause);
            }
        }
    }
}

#[test]
fn a_clock_that_jumps_either_way_loses_no_press() {
    for jump in [80 * MS, 200 * MS, SECOND, 3600 * SECOND, 1 << 62] {
        for mut setup in setups(0) {
            for direction in [1, -1] {
                setup.clock_jump = (START, direction * jump);
                recovers(&setup, 0);
            }
        }
    }
}

#[test]
fn a_client_follows_a_route_that_gets_longer_or_shorter() {
    for (before, after) in [(20, 300), (300, 20), (20, 70), (70, 20)] {
        for mut setup in setups(2 * SECOND) {
            (setup.up.delay, setup.up.reroute) = (before * MS, Some((START, after * MS)));
            setup.down = setup.up.clone();
            recovers(&setup, START + 2 * SECOND);
        }
    }
}

#[test]
fn the_ledger_is_exact_with_everything_wrong_at_once() {
    let mut seen = [0; 4];
    for seed in 0..30 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let span = |random: &mut fastrand::Rng| {
            let start = random.i64(2 * SECOND..12 * SECOND);
            start..start + random.i64(0..3 * SECOND)
        };
        let faults = |random: &mut fastrand::Rng| Faults {
            delay: random.i64(0..=300 * MS),
            jitter: random.i64(0..=80 * MS),
            loss: 0.4 * random.f64(),
            burst: 0.7 * random.f64(),
            duplication: 0.1,
            outages: vec![span(random), span(random)],
            holds: random.bool(),
            ..Faults::default()
        };
        let rate = random.choice([30, 60, 128]).unwrap();
        let resume = random.choice([Resume::Skip, Resume::CatchUp]).unwrap();
        let setup = Setup {
            down: faults(random),
            speed: 0.995 + random.f64() / 100.0,
            poll: random.i64(MS..40 * MS),
            cheats: true,
            client_stall: span(random),
            server_stall: (span(random), resume),
            clock_jump: (span(random).start, random.i64(-SECOND..SECOND)),
            ..Setup::new(seed, rate, random.u32(1..=4), faults(random))
        };
        let outcome = setup.run();
        let fates = [Fate::Late, Fate::Missing, Fate::Expired, Fate::Refused];
        seen = std::array::from_fn(|index| seen[index] + outcome.count(fates[index], 0));
    }
    assert!(seen.iter().all(|&count| count > 100), "{seen:?}");
}
