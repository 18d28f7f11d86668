//! Reloads on random ticks of seeded play.

use crate::*;
use fastrand::Rng;

/// One tick of a game that sets tags, freezes, stamps presses ahead and tries its requests.
fn play(intents: &mut Intents, sample: &InputSample, now: Time, mut random: Rng) -> Option<Intent> {
    let tags = Tags([1, 1, 1, 2, 4][random.usize(..5)]);
    match random.u8(..24) {
        0 | 1 => intents
            .set_tags_until(tags, now + random.i64(0..12), now)
            .unwrap(),
        2 => intents.freeze_until(now + random.i64(0..4), now).unwrap(),
        // The file may lack the action just now.
        3 => _ = intents.request(Action(random.u8(..7)), None, now + random.i64(-2..5)),
        _ => {}
    }
    intents.feed(sample, now).unwrap();
    if random.u8(..8) > 0 {
        return intents.try_consume_next(now).unwrap();
    }
    let first = intents.ready(now).unwrap().next()?;
    intents.begin(first.id, now).unwrap()
}

/// Ends the attempt that `play` may have begun.
fn finish(intents: &mut Intents, intent: Option<Intent>) {
    match intent {
        Some(Intent { id, .. }) if id % 2 == 0 => intents.commit(id),
        Some(Intent { id, .. }) => intents.abort(id),
        None => false,
    };
}

fn watched(rate: Time) -> Intents {
    let mut intents = loaded_at(rate, FIGHTER);
    intents.keep_losses(64).unwrap();
    intents.start_capture(1 << 15).unwrap();
    intents
}

#[test]
fn reloading_the_same_file_on_any_tick_changes_nothing() {
    for seed in 0..12 {
        let (mut random, rate) = (Rng::with_seed(seed), [60, 1_000_000][seed as usize % 2]);
        let mut both = [watched(rate), watched(rate)];
        for (tick, sample) in (0..).zip(player::samples(&mut random, 400)) {
            let (now, dice) = (tick * rate / 60, random.fork());
            let made = both
                .each_mut()
                .map(|it| play(it, &sample, now, dice.clone()));
            both[1].load_rules(FIGHTER).unwrap();
            let [left, reloaded] = both.each_mut().map(|it| {
                finish(it, made[0]);
                let whys = [0, 1, 2, 3, 4, 5, 6]
                    .map(|id| (it.explain(Action(id)), it.explain_pattern(Action(id), 0)));
                let losses = Vec::from_iter(it.take_losses());
                (
                    snapshot(it),
                    it.config_checksum(),
                    it.next_change(),
                    whys,
                    losses,
                )
            });
            assert_eq!(
                (made[0], left),
                (made[1], reloaded),
                "seed {seed}, tick {tick}"
            );
        }
        assert_eq!(both[0].stats(), both[1].stats());
        assert_eq!(both[0].save_capture(), both[1].save_capture());
    }
}

#[test]
fn reloading_a_jump_on_any_tick_changes_nothing() {
    let mut random = Rng::with_seed(1);
    let mut both = [60; 2].map(|rate| Jump::new(JumpConfig::new(rate)).unwrap());
    both.iter_mut()
        .for_each(|jump| jump.load_rules(FIGHTER).unwrap());
    let mut input = JumpInput::default();
    for now in 0..2000 {
        (input.pressed, input.released) = (random.u8(..6) == 0, random.u8(..9) == 0);
        input.grounded ^= random.u8(..9) == 0;
        both[1].load_rules(FIGHTER).unwrap();
        let [left, reloaded] = both
            .each_mut()
            .map(|it| (it.step(&input, now), it.checksum()));
        assert_eq!(left, reloaded, "tick {now}");
    }
    assert!(both[0].stats() == both[1].stats() && both[0].stats().rescued_by_buffer > 0);
}

#[test]
fn adding_and_removing_other_actions_changes_no_play() {
    let others = "[actions.other]\npatterns = ['[D]', 'D*9']\n[actions.jab]";
    let files = [FIGHTER.into(), FIGHTER.replace("[actions.jab]", others)];
    for seed in 0..12 {
        let (mut random, mut both) = (Rng::with_seed(seed), [watched(60), watched(60)]);
        for (now, sample) in (0..).zip(player::samples(&mut random, 400)) {
            let dice = random.fork();
            let made = both
                .each_mut()
                .map(|it| play(it, &sample, now, dice.clone()));
            assert_eq!(made[0], made[1], "seed {seed}, tick {now}");
            both[1].load_rules(&files[random.usize(..2)]).unwrap();
            both.iter_mut().for_each(|it| finish(it, made[0]));
        }
        assert_eq!(both[0].stats(), both[1].stats());
    }
}

/// `fighter.toml` with other times, and without some of its actions and keys.
fn edited(random: &mut Rng) -> String {
    let (top, actions) = FIGHTER.split_at(FIGHTER.find("[actions.").unwrap());
    let mut actions = Vec::from_iter(actions.split("\n\n"));
    random.shuffle(&mut actions);
    actions.truncate(random.usize(..12));
    let mut text = String::from(top);
    for line in actions.iter().flat_map(|action| action.lines()) {
        if line.starts_with('[') || random.u8(..6) > 0 {
            text += &format!("{line}\n");
        }
    }
    for time in ["10f", "8f", ":5f", "3f"] {
        let digits = time.trim_matches([':', 'f']);
        text = text.replace(time, &time.replace(digits, &random.u8(1..20).to_string()));
    }
    let debounce = format!(
        "[controls]\ndebounce = '{}f'",
        random.u8(..6).saturating_sub(3)
    );
    text.replace("[controls]", &debounce)
}

#[test]
fn through_any_edits_each_press_ends_once_and_snapshots_and_captures_read() {
    for seed in 0..40 {
        let (mut random, mut both) = (Rng::with_seed(seed), [watched(60), watched(60)]);
        let (samples, mut now) = (player::samples(&mut random, 500), 0);
        let mut earlier = (snapshot(&both[0]), 0);
        for sample in samples {
            now += 1;
            let (dice, mut made) = (random.fork(), [None; 2]);
            let used = allocation_counter::measure(|| {
                made = both
                    .each_mut()
                    .map(|it| play(it, &sample, now, dice.clone()));
            });
            assert_eq!(
                (made[0], used.count_total),
                (made[1], 0),
                "seed {seed}, tick {now}"
            );
            if random.u8(..10) == 0 {
                let text = edited(&mut random);
                both.iter_mut().for_each(|it| it.load_rules(&text).unwrap());
            }
            both.iter_mut().for_each(|it| finish(it, made[0]));
            // The second has nothing but what its snapshots hold.
            let bytes = snapshot(&both[1]);
            both[1].load(&bytes, Load::Restore).unwrap();
            assert_eq!(
                snapshot(&both[0]),
                snapshot(&both[1]),
                "seed {seed}, tick {now}"
            );
            match random.u8(..30) {
                0 if seed % 2 == 1 => {
                    both.iter_mut()
                        .for_each(|it| it.load(&earlier.0, Load::Replay).unwrap());
                    now = earlier.1;
                }
                1..6 => earlier = (bytes, now),
                _ => {}
            }
        }
        let [intents, _] = &mut both;
        intents.clear(Reason::Game, now + 9).unwrap();
        let stats = intents.stats();
        let cancelled =
            [Reason::Game, Reason::Tag, Reason::NoMatch].map(|reason| stats.cancelled(reason));
        let used = stats.immediate
            + stats.rescued_by_buffer
            + stats.expired
            + stats.replaced
            + cancelled.iter().sum::<u64>();
        assert_eq!(stats.requested, used, "seed {seed}");

        let capture = Capture::read(&intents.save_capture().unwrap()).unwrap();
        let changes = Vec::from_iter(capture.windows().iter().map(|window| (window.0, 4)));
        let mut tried = Vec::new();
        let trials = capture.what_if(&changes, |trial| tried.push(trial.stamp));
        assert!(trials.is_ok() && !capture.has_diverged(), "seed {seed}");
        let used = capture.presses().iter().filter(|it| it.fate == Fate::Used);
        let untried = used.filter(|it| !tried.contains(&it.stamp));
        assert!(!tried.is_empty() && untried.count() == 0, "seed {seed}");
    }
}
