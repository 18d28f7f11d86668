//! Links that have no outage.

use super::wire::Faults;
use super::world::*;

struct Link {
    name: &'static str,
    faults: Faults,
    /// The share of presses that may be late, in percent.
    goal: f64,
}

fn links() -> [Link; 5] {
    let link = |name, jitter, loss, burst, goal| Link {
        name,
        faults: Faults {
            jitter: jitter * MS,
            loss,
            burst,
            duplication: 0.05,
            ..Faults::default()
        },
        goal,
    };
    [
        link("Steady", 0, 0.0, 0.0, 0.0),
        link("30 ms of jitter", 30, 0.0, 0.0, 1.0),
        link("Jitter, and 3% loss in bursts", 30, 0.03, 0.5, 1.0),
        link("Jitter, and 15% loss", 30, 0.15, 0.0, 2.0),
        link("Jitter, and 15% loss in bursts", 30, 0.15, 0.4, 2.0),
    ]
}

/// Twelve runs: each rate at each delay, with clocks that agree, gain and lose, for games that call
/// every millisecond and once a frame.
fn setups(faults: &Faults, interval: u32) -> impl Iterator<Item = Setup> {
    (0..12).map(move |index| {
        let rate = [30, 60, 128][index % 3];
        let faults = Faults {
            delay: [0, 23, 100, 300][index / 3] * MS,
            // Any more would leave a gap above `max_late`, which is an outage.
            longest_burst: 8 / interval - 1,
            ..faults.clone()
        };
        Setup {
            speed: [1.0, 1.005, 0.995][(index + index / 3) % 3],
            poll: [MS, SECOND / i64::from(rate)][index % 2],
            ..Setup::new(index as u64, rate, interval, faults)
        }
    })
}

/// The share of presses that were late, and the highest mean lead beyond the jitter and the
/// interval.
fn measure(link: &Link, interval: u32) -> (f64, f64) {
    let (mut late, mut presses, mut highest) = (0, 0, f64::MIN);
    for setup in setups(&link.faults, interval) {
        let outcome = run_without_loss(&setup);
        late += outcome.presses() - outcome.count(Fate::OnTime, 0);
        presses += outcome.presses();
        let lead = outcome.mean_lead(3 * SECOND..setup.length);
        highest = highest.max(lead - setup.frames(setup.up.jitter) - f64::from(interval));
    }
    (100.0 * late as f64 / presses as f64, highest)
}

fn run_without_loss(setup: &Setup) -> Outcome {
    let outcome = setup.run();
    // Jitter can stretch the longest burst into an outage.
    if setup.up.loss == 0.0 || setup.interval == 1 {
        assert_eq!((outcome.lost(0), outcome.mouse_error), (0, 0), "{setup:?}");
    }
    assert_eq!(outcome.jumps, 0, "{setup:?}");
    let frames = setup.frames(setup.length + 3 * SECOND) * 1.01;
    assert!(outcome.packets.len() as f64 <= frames / f64::from(setup.interval) + 2.0);
    outcome
}

#[test]
fn few_presses_are_late_for_little_lead_as_the_guide_says() {
    let (mut table, mut misses) = (String::new(), Vec::new());
    for link in links() {
        table += &format!("| {} |", link.name);
        for interval in 1..=4 {
            let (late, lead) = measure(&link, interval);
            let allowed = if link.faults.loss > 0.0 { 4.0 } else { 2.0 };
            misses.extend((late > link.goal || lead > allowed).then_some((link.name, interval)));

            table += &format!(" {late:.1}%, {lead:.1} |");
        }
        table += "\n";
    }
    assert_eq!(misses, [], "\n{table}");
    let guide = include_str!("../../../docs/performance.md").replace('\r', "");
    assert!(guide.contains(&table), "the table should be:\n{table}");
}

fn plain(seed: u64) -> Setup {
    let faults = Faults {
        delay: 50 * MS,
        ..Faults::default()
    };
    Setup::new(seed, 60, 1, faults)
}

#[test]
fn a_steady_link_needs_no_correction_and_measures_its_round_trip() {
    let stats = plain(1).run().stats;
    assert_eq!(stats.corrections, 0);
    assert!(
        (100 * MS..118 * MS).contains(&stats.round_trip_us),
        "{stats:?}"
    );
}

#[test]
fn a_game_that_calls_less_often_than_it_simulates_is_on_time() {
    for interval in 1..=4 {
        let setup = Setup {
            rate: 128,
            interval,
            poll: SECOND / 30,
            ..plain(2)
        };
        let outcome = setup.run();
        assert_eq!(outcome.count(Fate::OnTime, 0), outcome.presses());
    }
}

#[test]
fn input_delay_keeps_every_press_on_time_even_beyond_the_round_trip() {
    for input_delay in [2, 8, 32] {
        let outcome = Setup {
            input_delay,
            ..plain(3)
        }
        .run();
        assert_eq!(outcome.count(Fate::OnTime, 0), outcome.presses());
        assert_eq!((outcome.stats.corrections, outcome.jumps), (0, 0));
    }
}

#[test]
fn updates_may_be_rare_and_states_rarer_or_absent() {
    for update_every in [(3, 3), (6, 30), (1, 0), (10, 0)] {
        let outcome = Setup {
            update_every,
            ..plain(4)
        }
        .run();
        assert_eq!(outcome.count(Fate::OnTime, 0), outcome.presses());
        assert_eq!(outcome.mouse_error, 0);
    }
}

#[test]
fn a_send_interval_too_long_for_the_gate_loses_nothing() {
    let outcome = Setup {
        interval: 32,
        ..plain(5)
    }
    .run();
    assert_eq!(outcome.count(Fate::OnTime, 0), outcome.presses());
}
