//! Servers that do not keep their rate, or that start again.

use super::wire::Faults;
use super::world::*;

/// Each rate on a near and a far link.
fn setups() -> impl Iterator<Item = Setup> {
    (0..8).map(|index| {
        let faults = Faults {
            delay: [10, 100][index % 2] * MS,
            jitter: 10 * MS,
            ..Faults::default()
        };
        Setup::new(index as u64, [20, 60, 128, 240][index / 2], 1, faults)
    })
}

fn round_trip(setup: &Setup) -> i64 {
    2 * (setup.up.delay + setup.up.jitter)
}

/// From `since` on, no press is lost, at most 2% are late, and none takes over `slack` beyond the
/// round trip. Before that none takes over 2 s.
#[track_caller]
fn follows(setup: &Setup, since: i64, slack: i64) {
    let outcome = setup.run();
    let [late, on_time] = [Fate::Late, Fate::OnTime].map(|fate| outcome.count(fate, since));
    assert!(
        outcome.lost(since) == 0 && 50 * late <= on_time.max(50),
        "{setup:?}"
    );
    let under_way = [0, since].map(|since| outcome.longest_under_way(since) - round_trip(setup));
    assert!(
        under_way[0] <= 2 * SECOND && under_way[1] <= slack,
        "{under_way:?} {setup:?}"
    );
}

#[test]
fn a_client_follows_any_steady_speed_from_half_to_double() {
    for speed in [0.5, 0.8, 0.94, 0.98, 1.02, 1.1, 1.5, 2.0] {
        for mut setup in setups() {
            setup.server_speed = (0..i64::MAX, speed);
            follows(&setup, 7 * SECOND, 400 * MS);
        }
    }
}

#[test]
fn it_recovers_when_the_server_is_well_again() {
    for speed in [0.5, 0.83, 2.0] {
        for mut setup in setups() {
            setup.server_speed = (0..8 * SECOND, speed);
            follows(&setup, 15 * SECOND, 400 * MS);
        }
    }
}

#[test]
fn it_follows_a_server_that_stalls_in_every_second() {
    for hitch in [50, 100, 200, 300] {
        for mut setup in setups() {
            setup.hitch = hitch * MS;
            follows(&setup, 7 * SECOND, 3 * setup.hitch + 300 * MS);
        }
    }
}

#[test]
fn a_server_that_starts_again_loses_only_what_was_in_flight() {
    for is_new in [false, true] {
        for shift in [0, -3, -500, 9000] {
            for mut setup in setups() {
                setup.restarts = (
                    vec![3 * SECOND, 6 * SECOND, 6 * SECOND + 40 * MS],
                    is_new,
                    shift,
                );
                (setup.up.duplication, setup.down.duplication, setup.length) =
                    (0.3, 0.3, 10 * SECOND);
                follows(&setup, 7 * SECOND, 400 * MS);
            }
        }
    }
}

#[test]
fn a_max_late_of_any_length_is_honoured() {
    for seconds in [2, 4] {
        for mut setup in setups() {
            (setup.max_late, setup.has_mouse) = (Some(seconds as u32 * setup.rate), false);
            setup
                .up
                .outages
                .push(5 * SECOND..(5 + seconds) * SECOND - 100 * MS);
            assert_eq!(setup.run().lost(0), 0, "{setup:?}");
        }
    }
}
