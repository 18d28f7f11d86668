//! What holds for any patterns and any play. Each case has its own seed, which a failure prints.

use crate::player::samples;
use crate::room::*;
use fastrand::Rng;
use forgive::*;

/// Every kind of step and option, on times that dice can meet.
pub const MIXED: [&str; 28] = [
    "A",
    "B",
    "C wait gap=4",
    "AA",
    "A*3",
    "]B[",
    "<A:3>",
    "<C>",
    "[A:3]",
    "[B:2] repeat=3",
    "[A+C:2]",
    "]A:4[",
    "A+B",
    "B+C",
    "A+B+C",
    "23A+B",
    "[C]+A",
    "[2]+B",
    "6A",
    "66",
    "236A",
    "23]B[",
    "32[B:3] strict",
    "[4:3](69)A",
    "[2:4]",
    "63?2 wait",
    "A[B:2]C within=9",
    "360",
];

fn some_of_mixed(random: &mut Rng) -> Vec<&'static str> {
    let count = random.usize(1..14);
    random.choose_multiple(MIXED, count)
}

#[test]
fn saving_and_loading_at_any_tick_changes_no_request() {
    for seed in 0..150 {
        let random = &mut Rng::with_seed(seed);
        let patterns = some_of_mixed(random);
        let (mut plain, mut rolled) = (room(&patterns), room(&patterns));
        let opposites = [Opposites::Neutral, Opposites::Last, Opposites::First][random.usize(..3)];
        for room in [&mut plain, &mut rolled] {
            room.controls(|controls| {
                (controls.opposites_x, controls.debounce) = (opposites, seed as Time % 3)
            });
        }
        for mut sample in samples(random, 120) {
            if random.u8(..5) == 0 {
                (sample.x, sample.y) = (random.i32(-70..70), random.i32(-70..70));
                sample.pressed |= InputSample::KEY_LEFT * u32::from(random.bool());
            }
            // A wrong prediction leaves its own marks on the reader, and the load must undo them.
            let snapshot = saved(&rolled.intents);
            for (ahead, wrong) in (0..).zip(samples(random, 4)) {
                rolled.intents.feed(&wrong, rolled.tick + ahead).unwrap();
            }
            rolled.load(&snapshot);
            assert_eq!(saved(&rolled.intents), snapshot, "seed {seed}");

            let (upset, action) = (random.u8(..40), random.u8(..patterns.len() as u8));
            for room in [&mut plain, &mut rolled] {
                match upset {
                    0 => _ = room.clear(),
                    1..3 => room.tick += Time::from(action),
                    3..9 => _ = room.switch_off(action, upset < 5),
                    _ => {}
                }
                room.feed_sample(sample);
            }
            assert_eq!(
                rolled.intents.checksum(),
                plain.intents.checksum(),
                "seed {seed}"
            );
            assert_eq!(
                rolled.intents.next_change(),
                plain.intents.next_change(),
                "seed {seed}"
            );
        }
        assert_eq!(rolled.requests(), plain.requests(), "seed {seed}");
        assert_eq!(rolled.releases(), plain.releases(), "seed {seed}");
    }
}

#[test]
fn no_press_is_both_spent_and_leaked() {
    let (singles, follow_ups) = (["A", "B", "C"], ["<A>", "<B>", "<C>", "[A]", "[B]", "[C]"]);
    let mut chords = 0;
    for seed in 0..400 {
        let random = &mut Rng::with_seed(seed);
        let spenders = [
            "A+B", "B+C", "A+C", "A+B+C", "23A", "23A+B", "6B+C", "[2]+C",
        ];
        let count = random.usize(1..6);
        let spenders = random.choose_multiple(spenders, count);
        let mut room = room(&[]);
        room.controls(|controls| {
            (controls.chord, controls.hold) = (random.i64(0..6), random.i64(1..8))
        });
        for (action, pattern) in (0..).zip([&singles[..], &follow_ups, &spenders].concat()) {
            room.bind(action, pattern)
                .rule(action, |rule| rule.depth = 64);
        }
        // For each button: its presses, and the requests that name it as a single, as a tap or a
        // hold, and as part of something longer.
        let (mut counts, mut before) = ([[0; 4]; 3], 0);
        let rest = [InputSample::default()];
        for sample in [&rest[..], &samples(random, 100), &rest].concat() {
            let mut count = |buttons: u64, column: usize| {
                (0..3).for_each(|bit| counts[bit][column] += buttons >> bit & 1);
            };
            count((sample.down & !before | sample.pressed).into(), 0);
            before = sample.down;
            room.feed_sample(sample);
            while let Some(intent) = room.intents.try_consume_next(room.tick - 1).unwrap() {
                count(
                    intent.payload.target,
                    [1, 2, 2, 3][usize::from(intent.action.0 / 3).min(3)],
                );
                chords += u32::from(intent.payload.target.count_ones() > 1);
            }
        }
        for [presses, singles, follow_ups, spent] in counts {
            assert_eq!(
                (singles + spent, follow_ups),
                (presses, singles),
                "seed {seed}: {spenders:?}"
            );
        }
    }
    assert!(chords > 1000, "{chords}");
}

#[test]
fn feeding_only_changes_gives_what_feeding_every_tick_does() {
    for seed in 0..300 {
        let random = &mut Rng::with_seed(seed);
        let mut patterns = some_of_mixed(random);
        let obeys_next_change = random.bool();
        patterns.retain(|pattern| obeys_next_change || !pattern.contains("repeat"));
        let (mut dense, mut sparse) = (room(&patterns), room(&patterns));
        for room in [&mut dense, &mut sparse] {
            room.controls(|controls| controls.debounce = seed as Time % 3);
        }
        for sample in samples(random, 100) {
            let is_new = sample != sparse.sample || dense.tick % 99 == 0;
            sparse.tick = dense.tick;
            if is_new || obeys_next_change && sparse.intents.next_change() == Some(dense.tick) {
                sparse.feed_sample(sample);
            }
            dense.feed_sample(sample);
        }
        let seen =
            |room: &Room| {
                let requests = room.requests_so_far().iter();
                Vec::from_iter(requests.map(|&(tick, action, stamp)| {
                    (obeys_next_change.then_some(tick), action, stamp)
                }))
            };
        assert_eq!(seen(&sparse), seen(&dense), "seed {seed}: {patterns:?}");
    }
}

#[test]
fn an_explanation_changes_nothing_and_says_matched_when_a_pattern_came_out() {
    for seed in 0..200 {
        let random = &mut Rng::with_seed(seed);
        let patterns = some_of_mixed(random);
        let mut room = room(&patterns);
        for mut sample in samples(random, 100) {
            sample.pressed = 0;
            room.feed_sample(sample);
            let checksum = room.intents.checksum();
            for (action, pattern) in (0..).zip(&patterns) {
                let why = room.intents.explain_pattern(Action(action), 0).unwrap();
                let mut made = room
                    .requests_so_far()
                    .iter()
                    .filter(|made| made.1 == action);
                if why.is_some_and(|why| why.cause == Cause::Matched) {
                    assert!(made.next().is_some(), "seed {seed}: {pattern}");
                } else if !pattern.contains("wait") {
                    assert!(
                        made.all(|made| made.0 + 1 < room.tick),
                        "seed {seed}: {pattern}, {why:?}"
                    );
                }
            }
            assert_eq!(room.intents.checksum(), checksum);
        }
    }
}

#[test]
fn a_gap_longer_by_what_a_late_step_missed_is_just_enough() {
    let mut late = 0;
    for seed in 0..300 {
        let random = &mut Rng::with_seed(seed);
        let (steps, gap) = (
            ["23A", "A,B,C", "63?2B", "[2:2]6A"][random.usize(..4)],
            random.i64(0..4),
        );
        let samples = samples(random, 40);
        let why_after = |count: usize, gap| {
            let mut room = room(&[&format!("{steps} gap={gap}")]);
            samples[..count]
                .iter()
                .for_each(|&sample| room.feed_sample(sample));
            room.intents
                .explain_pattern(Action(0), 0)
                .unwrap()
                .map(|why| (why.cause, why.by))
        };
        for count in [20, 30, 40] {
            if let Some((Cause::Late, by)) = why_after(count, gap) {
                late += 1;
                assert!(
                    matches!(
                        why_after(count, gap + by),
                        Some((Cause::Matched | Cause::Spent, _))
                    ),
                    "seed {seed}"
                );
                assert_eq!(
                    why_after(count, gap + by - 1),
                    Some((Cause::Late, 1)),
                    "seed {seed}"
                );
            }
        }
    }
    assert!(late > 100, "{late}");
}

#[test]
fn the_ends_of_time_and_of_the_stick_break_nothing() {
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let mut room = room(&[]);
        let huge = [1, 3, Time::MAX][seed as usize % 3];
        room.controls(|controls| {
            (controls.gap, controls.chord, controls.hold, controls.charge) =
                (huge, huge, huge, huge);
            controls.debounce = [0, huge][seed as usize % 2];
            (controls.stick_on, controls.stick_off) = (random.u32(..), 0);
        });
        (0..)
            .zip(MIXED)
            .for_each(|(action, pattern)| _ = room.bind(action, pattern));
        let times = (Time::MIN..)
            .take(20)
            .chain(-9..11)
            .chain(Time::MAX - 19..=Time::MAX);
        for (now, mut sample) in times.zip(samples(random, 60)) {
            [sample.x, sample.y] =
                [(); 2].map(|()| [0, 0, 0, i32::MIN, i32::MAX][random.usize(..5)]);
            sample.player_time = (seed > 40).then(|| random.i64(..) >> random.u8(..64));
            room.tick = now;
            room.feed_sample(sample);
            for action in 0..MIXED.len() as u8 {
                room.intents.explain_pattern(Action(action), 0).unwrap();
            }
            room.intents.next_change();
            let snapshot = saved(&room.intents);
            room.load(&snapshot);
            assert_eq!(saved(&room.intents), snapshot, "seed {seed}");
        }
    }
}

#[test]
fn renumbering_the_buttons_changes_nothing() {
    const ORDERS: [[u32; 3]; 5] = [[0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let more = [
        "[B]+A", "[A]+]B[", "[C]+<A>", "]C[", "]A[", "P", "]P[", "23P", "P,C", "<B> wait",
    ];
    let mut together = 0;
    for seed in 0..600 {
        let random = &mut Rng::with_seed(seed);
        let mut patterns = some_of_mixed(random);
        patterns.extend(random.choose_multiple(more, 4));
        random.shuffle(&mut patterns);
        let mut play = samples(random, 80);
        for sample in play.iter_mut().filter(|_| random.u8(..6) == 0) {
            sample.down ^= 7;
        }
        let run = |order: [u32; 3]| {
            let moved = |mask: u32| {
                (0..3).fold(mask & !7, |all, bit| all | (mask >> bit & 1) << order[bit])
            };
            let mut room = room(&[]);
            for (name, mask) in [("A", 1), ("B", 2), ("C", 4), ("P", 3)] {
                room.intents.name_buttons(name, moved(mask)).unwrap();
            }
            room.controls(|controls| controls.debounce = (seed % 3 / 2) as Time);
            (0..)
                .zip(&patterns)
                .for_each(|(action, text)| _ = room.bind(action, text));
            let mut seen = Vec::new();
            for &sample in &play {
                let (down, pressed) = (moved(sample.down), moved(sample.pressed));
                room.feed_sample(InputSample {
                    down,
                    pressed,
                    ..sample
                });
                seen.extend(room.intents.pending().map(|mut intent| {
                    let target = intent.payload.target;
                    intent.payload.target =
                        (0..3).map(|bit| (target >> order[bit] & 1) << bit).sum();
                    intent
                }));
            }
            (room.requests(), seen)
        };
        let usual = run([0, 1, 2]);
        together += usual
            .0
            .windows(2)
            .filter(|pair| pair[0].0 == pair[1].0)
            .count();
        assert!(
            run(ORDERS[seed as usize % 5]) == usual,
            "seed {seed}: {patterns:?}"
        );
    }
    assert!(together > 3000, "{together}");
}

#[test]
fn on_the_players_time_the_games_speed_changes_no_pattern_even_through_a_load() {
    for seed in 0..300 {
        let random = &mut Rng::with_seed(seed);
        let patterns = some_of_mixed(random);
        let (mut steady, mut uneven, mut now) = (room(&patterns), room(&patterns), 0);
        for room in [&mut steady, &mut uneven] {
            room.controls(|controls| controls.debounce = seed as Time % 3);
        }
        for (tick, sample) in (500..).zip(samples(random, 100)) {
            steady.feed_sample(sample);
            let snapshot = saved(&uneven.intents);
            if random.bool() {
                uneven.intents.reset();
                uneven.load(&snapshot);
            }
            now += [0, 0, 0, 1, 3][random.usize(..5)];
            uneven.tick = now;
            uneven.feed_sample(InputSample {
                player_time: Some(tick),
                ..sample
            });
        }
        let actions =
            |room: &Room| Vec::from_iter(room.requests_so_far().iter().map(|made| made.1));
        assert_eq!(
            actions(&uneven),
            actions(&steady),
            "seed {seed}: {patterns:?}"
        );
    }
}

#[test]
fn many_samples_in_one_instant_are_read_in_order_and_survive_a_load() {
    for seed in 0..150 {
        let random = &mut Rng::with_seed(seed);
        let patterns = ["A", "AA", "236B", "66", "]C[", "A,B,C strict", "[C]+B"];
        let (mut apart, mut at_once) = (room(&patterns), room(&patterns));
        apart.controls(|controls| controls.gap = 100);
        for sample in samples(random, 30) {
            apart.feed_sample(sample);
            at_once
                .intents
                .load(&saved(&at_once.intents), Load::Restore)
                .unwrap();
            at_once.tick = 0;
            at_once.feed_sample(sample);
        }
        let actions =
            |room: &Room| Vec::from_iter(room.requests_so_far().iter().map(|made| made.1));
        assert_eq!(actions(&at_once), actions(&apart), "seed {seed}");
    }
}
