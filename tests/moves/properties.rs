//! What holds for any move set, any patterns and any play, in both chord modes.

use crate::model::Rules;
use crate::player::samples;
use crate::room::saved;
use fastrand::Rng;
use forgive::*;
use std::collections::BTreeMap;

const PRESSES: [&str; 12] = [
    "A",
    "A",
    "B",
    "C",
    "P",
    "PP",
    "PPP",
    "A+B",
    "B+C rank=-1",
    "23P rank=1",
    "23PP",
    "[C]+A",
];
const OTHERS: [&str; 9] = [
    "<P:3>",
    "[P:3]",
    "[A:3]",
    "[PP:2]",
    "66,[6:2]",
    "]6[",
    "A+B,6",
    "C wait gap=4",
    "]A[",
];

fn any_buffer(random: &mut Rng, patterns: &[&str], has_quirks: bool) -> Intents {
    let count = random.usize(3..12);
    let mut rules = Rules::any(random, count);
    for rule in &mut rules.actions {
        if !has_quirks {
            // Then each stamp is the time of a press.
            rule.window += 3;
            continue;
        }
        rule.dropped_by = Tags(u64::from(random.u8(..4) == 0) << random.u8(..2));
        (rule.drop_on_release, rule.runs_in_freeze) = (random.u8(..6) == 0, random.u8(..4) == 0);
        (rule.hold_limit, rule.input) = (random.i64(-20..15).max(0), random.u8(..3));
    }
    let mut intents = rules.build();
    let mut controls = intents.controls();
    controls.chord_mode = [ChordMode::Wait, ChordMode::Cancel][random.usize(..2)];
    intents.set_controls(controls).unwrap();
    for (name, buttons) in [("A", 1), ("B", 2), ("C", 4), ("P", 7)] {
        intents.name_buttons(name, buttons).unwrap();
    }
    for id in 0..count as u8 {
        intents
            .bind(Action(id), random.choice(patterns).unwrap())
            .unwrap();
    }
    intents
}

/// One tick of a game that does all sorts of things, by a `roll` of the dice.
fn tick(intents: &mut Intents, sample: &InputSample, roll: u64, now: Time) -> Option<Intent> {
    let random = &mut Rng::with_seed(roll);
    let (tags, until, action) = (
        Tags(1 << random.u8(..3)),
        now + random.i64(0..8),
        Action(random.u8(..3)),
    );
    match random.u8(..40) {
        0..5 => intents.set_tags_until(tags, until, now),
        5 => intents.freeze_until(until, now),
        6 => intents.end_move(now),
        7 => intents.cancel(action, Reason::Game, now),
        8 => intents.request(action, None, until - 3),
        _ => Ok(()),
    }
    .unwrap();
    intents.feed(sample, now).unwrap();
    if random.u8(..8) > 0 {
        return intents.try_consume_next(now).unwrap();
    }
    let listed = intents.ready(now).unwrap().next()?;
    intents.begin(listed.id, now).unwrap();
    intents.set_tags_until(tags, until, now).unwrap();
    assert!(if random.bool() {
        intents.commit(listed.id)
    } else {
        intents.abort(listed.id)
    });
    Some(listed)
}

#[test]
fn each_press_ends_once_and_saving_and_loading_changes_nothing() {
    for seed in 0..200 {
        let patterns = [&PRESSES[..], &OTHERS].concat();
        let [mut plain, mut rolled] =
            [0; 2].map(|_| any_buffer(&mut Rng::with_seed(seed), &patterns, true));
        let (random, mut open) = (&mut Rng::with_seed(seed), BTreeMap::new());
        plain.start_capture(1 << 16).unwrap();
        for (now, sample) in (0..).zip(samples(random, 100)) {
            let snapshot = saved(&rolled);
            for (ahead, wrong) in (now..).zip(samples(random, 3)) {
                tick(&mut rolled, &wrong, random.u64(..), ahead);
            }
            rolled.load(&snapshot, Load::Restore).unwrap();
            assert_eq!(saved(&rolled), snapshot, "seed {seed}");

            let roll = random.u64(..);
            let [one, other] = [&mut plain, &mut rolled].map(|it| {
                (
                    tick(it, &sample, roll, now),
                    it.checksum(),
                    it.next_change(),
                )
            });
            assert_eq!(one, other, "seed {seed}, tick {now}");
            for event in plain
                .take_trace()
                .filter(|it| it.outcome != Outcome::NearMissEarly && it.id != 0)
            {
                let is_new = event.outcome == Outcome::Requested;
                assert_eq!(
                    open.insert(event.id, is_new),
                    (!is_new).then_some(true),
                    "seed {seed}"
                );
            }
        }
        let waiting = open.values().filter(|&&is_open| is_open).count();
        assert_eq!(waiting, plain.pending().count(), "seed {seed}");
        let capture = Capture::read(&plain.save_capture().unwrap()).unwrap();
        let is_waiting = |press: &&CapturedPress| press.fate == Fate::Waiting;
        assert_eq!(
            capture.presses().iter().filter(is_waiting).count(),
            waiting,
            "seed {seed}"
        );
    }
}

#[test]
fn one_press_never_runs_two_moves_but_for_a_chords_cancel() {
    let mut chord_cancels = 0;
    for seed in 0..600 {
        let random = &mut Rng::with_seed(seed);
        let mut intents = any_buffer(random, &PRESSES, false);
        let is_cancel_mode = intents.controls().chord_mode == ChordMode::Cancel;
        // Each button's presses: when it went down, and the buttons of the last move that it ran.
        let (mut presses, mut before) = ([const { Vec::<(Time, u64)>::new() }; 3], 0);
        for (now, sample) in
            (0..).zip([&[InputSample::default()], &samples(random, 100)[..]].concat())
        {
            let pressed =
                sample.down & !std::mem::replace(&mut before, sample.down) | sample.pressed;
            (0..3)
                .filter(|bit| pressed >> bit & 1 != 0)
                .for_each(|bit| presses[bit].push((now, 0)));
            intents.feed(&sample, now).unwrap();
            while let Some(intent) = intents.try_consume_next(now).unwrap() {
                let buttons = intent.payload.target;
                for bit in (0..3).filter(|bit| buttons >> bit & 1 != 0) {
                    let mut since = presses[bit]
                        .iter_mut()
                        .filter(|press| press.0 >= intent.requested_at);
                    let is_free = |ran: u64| {
                        ran == 0 || is_cancel_mode && ran != buttons && ran & !buttons == 0
                    };
                    let press = since
                        .find(|press| is_free(press.1))
                        .filter(|press| press.0 <= intent.requested_at + 3);
                    let ran = &mut press.unwrap_or_else(|| panic!("seed {seed}, tick {now}")).1;
                    chord_cancels += u32::from(std::mem::replace(ran, buttons) != 0);
                }
            }
        }
    }
    assert!(chord_cancels > 100, "{chord_cancels}");
}

#[test]
fn no_tick_allocates() {
    for seed in 0..40 {
        let random = &mut Rng::with_seed(seed);
        let mut intents = any_buffer(random, &[&PRESSES[..], &OTHERS].concat(), true);
        let (samples, mut bytes) = (samples(random, 200), vec![0; intents.max_save_size()]);
        let used = allocation_counter::measure(|| {
            for (now, sample) in (0..).zip(&samples) {
                tick(&mut intents, sample, random.u64(..), now);
                let size = intents.save(&mut bytes).unwrap();
                intents.load(&bytes[..size], Load::Replay).unwrap();
                intents.explain(Action(0)).unwrap();
            }
        });
        assert_eq!(used.count_total, 0, "seed {seed}");
    }
}
