//! Under any rollbacks, the telemetry equals that of one straight run over the timeline that
//! survived.

use crate::driver::Driven;
use fastrand::Rng;
use forgive::*;

#[derive(Clone, Copy, PartialEq)]
enum Snapshots {
    /// The object loads what it saved itself.
    Own,
    /// It never saves, and loads the snapshots of a twin, as from a server.
    Foreign,
}

/// Plays the tick `now`, whose calls all follow from `seed`. A reset may come at any place in it.
fn play(object: &mut impl Driven, seed: u64, now: Time, snapshots: Snapshots) {
    let mut random = Rng::with_seed(seed);
    let (calls, reset_before) = (random.u8(..5), random.u8(..60));
    if reset_before == 10 {
        object.restart();
    }
    // Without a save of its own, an object cannot tell that a call with no `now` opens a new tick.
    if snapshots == Snapshots::Foreign {
        object.pass(now);
    }
    for call in 0..calls {
        if call == reset_before {
            object.restart();
        }
        object.call(&mut random, now).unwrap();
    }
    object.pass(now);
    if reset_before == 11 {
        object.restart();
    }
}

/// What a reader of the trace keeps.
pub fn read(log: &mut Vec<TraceEvent>, object: &mut impl Driven) {
    for event in object.events() {
        if event.outcome == Outcome::Undone {
            let undone = log.pop().unwrap();
            assert_eq!((undone.time, undone.id), (event.time, event.id));
        } else {
            log.push(event);
        }
    }
}

/// Returns the straight run's counts.
fn survivor_is_counted<T: Driven>(seed: u64, snapshots: Snapshots) -> Stats {
    let mut random = Rng::with_seed(seed);
    let make = || T::make(&mut Rng::with_seed(seed));
    let (mut object, mut twin, mut log) = (make(), make(), Vec::new());
    let save = |object: &T, twin: &T| match snapshots {
        Snapshots::Own => object.snapshot(),
        Snapshots::Foreign => twin.snapshot(),
    };
    // `saves[tick]` is the state before that tick, and `inputs` reaches as far as was ever played.
    let (mut inputs, mut saves) = (Vec::new(), vec![save(&object, &twin)]);
    let time = |tick: usize| 100 + tick as Time;
    while saves.len() <= 120 {
        let mut tick = saves.len() - 1;
        // This also interrupts replays, which nests the rollbacks.
        if random.u8(..6) == 0 {
            tick = random.usize(inputs.len().saturating_sub(8).min(tick)..=tick);
            saves.truncate(tick + 1);
            object.go_to(&saves[tick], Load::Replay);
            twin.go_to(&saves[tick], Load::Replay);
        }
        if tick == inputs.len() {
            inputs.push(random.u64(..));
        } else if random.u8(..3) == 0 {
            // The prediction was wrong.
            inputs[tick] = random.u64(..);
        }
        play(&mut object, inputs[tick], time(tick), snapshots);
        play(&mut twin, inputs[tick], time(tick), snapshots);
        saves.push(save(&object, &twin));
        if random.bool() {
            read(&mut log, &mut object);
        }
    }
    let mut straight = make();
    for (tick, &seed) in inputs.iter().enumerate() {
        play(&mut straight, seed, time(tick), snapshots);
    }
    for object in [&mut object, &mut straight] {
        object.pass(time(inputs.len()));
    }
    assert_eq!(object.counts(), straight.counts(), "seed {seed}");
    read(&mut log, &mut object);
    assert_eq!(log, straight.events(), "seed {seed}");
    straight.counts()
}

/// `reached` says that a run had what is hardest to undo, so that the test cannot pass idly.
fn only_the_survivor_is_counted<T: Driven>(reached: fn(&Stats) -> bool) {
    for snapshots in [Snapshots::Own, Snapshots::Foreign] {
        let runs = (0..SEEDS).map(|seed| survivor_is_counted::<T>(seed, snapshots));
        assert!(runs.filter(reached).count() > 10);
    }
}

const SEEDS: u64 = 200;

#[test]
fn a_jump_counts_only_the_timeline_that_survived() {
    only_the_survivor_is_counted::<Jump>(|stats| {
        stats.near_misses_early * stats.near_misses_late > 0
    });
}

#[test]
fn an_intent_buffer_counts_only_the_timeline_that_survived() {
    only_the_survivor_is_counted::<Intents>(|stats| stats.near_misses_early * stats.replaced > 0);
}

#[test]
fn a_coyote_tracker_counts_only_the_timeline_that_survived() {
    only_the_survivor_is_counted::<Coyote>(|stats| {
        stats.near_misses_late * stats.rescued_by_coyote > 0
    });
}

/// Loads any snapshot of any timeline, of any age, between resets that start the ticks again.
fn no_load_undoes_more_than_was_counted<T: Driven>() {
    for seed in 0..SEEDS / 4 {
        let mut random = Rng::with_seed(seed);
        let (mut object, mut log, mut now) = (T::make(&mut random), Vec::new(), 0);
        let mut saves = vec![(object.snapshot(), now)];
        for _ in 0..1000 {
            match random.u8(..100) {
                0..15 => {
                    let oldest = saves.len().saturating_sub(1 << random.u8(..9));
                    let (snapshot, then) = &saves[random.usize(oldest..saves.len())];
                    object.go_to(
                        snapshot,
                        [Load::Replay, Load::Restore][random.usize(..5) / 4],
                    );
                    now = *then;
                }
                15 => object.zero_counts(),
                16 => {
                    object.restart();
                    now = 0;
                }
                17..50 => saves.push((object.snapshot(), now)),
                50..60 => read(&mut log, &mut object),
                _ => {
                    now += 1;
                    play(&mut object, random.u64(..), now, Snapshots::Own);
                }
            }
            let stats = object.counts();
            let counts = [
                stats.requested,
                stats.immediate,
                stats.expired,
                stats.near_misses_late,
            ];
            assert!(counts.iter().all(|&count| count < 10_000), "seed {seed}");
        }
    }
}

#[test]
fn loads_in_any_order_leave_the_counts_and_the_trace_whole() {
    no_load_undoes_more_than_was_counted::<Jump>();
    no_load_undoes_more_than_was_counted::<Intents>();
    no_load_undoes_more_than_was_counted::<Coyote>();
}
