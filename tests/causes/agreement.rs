//! The counters, `take_loss`, the trace and the capture tell one story, whatever the game does.

use crate::driver::{Driven, bind_any};
use crate::rollbacks::read;
use fastrand::Rng;
use forgive::*;
use std::collections::BTreeSet;

trait Played: Driven {
    fn set_up(&mut self, random: &mut Rng);
    fn reload(&mut self, random: &mut Rng);
    fn losses(&mut self) -> Vec<Loss>;
}

impl Played for Jump {
    fn set_up(&mut self, _: &mut Rng) {
        self.keep_losses(1024).unwrap();
    }

    fn reload(&mut self, random: &mut Rng) {
        let text = format!("jump.buffer_window = '{}f'", random.u8(..8));
        self.load_rules(text).unwrap();
    }

    fn losses(&mut self) -> Vec<Loss> {
        self.take_losses().collect()
    }
}

impl Played for Intents {
    fn set_up(&mut self, random: &mut Rng) {
        self.keep_losses(1024).unwrap();
        (0..4).for_each(|_| bind_any(self, random).unwrap());
        self.reload(random);
    }

    /// Two moves on the third button, of which a reload may remove one.
    fn reload(&mut self, random: &mut Rng) {
        let [window, length] = [random.u8(..8), random.u8(4..12)];
        let mut text = format!(
            "[actions.one]\npatterns = '<#2>'\nwindow = '{window}f'\nlength = '{length}f'\n"
        );
        if random.u8(..4) > 0 {
            text += "cancels = { into = 'two', when = '3f..' }\n";
            text += "[actions.two]\npatterns = '#2'\nlength = '5f'\nfollow_up = true\n";
        }
        self.load_rules(text).unwrap();
    }

    fn losses(&mut self) -> Vec<Loss> {
        self.take_losses().collect()
    }
}

fn play(object: &mut impl Played, seed: u64, now: Time) {
    let random = &mut Rng::with_seed(seed);
    if random.u8(..100) == 0 {
        object.restart();
    }
    // A call is refused if it names an action that a reload has removed.
    (0..random.u8(..4)).for_each(|_| _ = object.call(random, now));
    object.pass(now);
}

/// What a game that logs its losses keeps. It returns how many were undone.
fn hear(log: &mut Vec<Loss>, object: &mut impl Played) -> usize {
    let (losses, before) = (object.losses(), log.len());
    for &loss in &losses {
        if loss.why.cause == Cause::Undone {
            let undone = log.remove(log.len() - 1 - loss.why.by as usize);
            assert_eq!(
                (undone.action, undone.requested_at),
                (loss.action, loss.requested_at)
            );
        } else {
            log.push(loss);
        }
    }
    (before + losses.len() - log.len()) / 2
}

/// Returns the kinds of thing that came up.
fn all_agree<T: Played>(seed: u64) -> BTreeSet<String> {
    let make = || {
        let random = &mut Rng::with_seed(seed);
        crate::support::tuned(T::make(random), |it| it.set_up(random))
    };
    let (random, mut game, mut server) = (&mut Rng::with_seed(!seed), make(), make());
    let (mut losses, mut trace, mut undone) = (Vec::new(), Vec::new(), 0);
    game.record(1 << 20);
    // `saves[tick]` is the state before that tick. The server's input may differ from the game's.
    let (mut inputs, mut saves, mut served) = (Vec::new(), vec![game.snapshot()], 0);
    while saves.len() <= 300 {
        let mut tick = saves.len() - 1;
        let earlier = random.usize(inputs.len().saturating_sub(8).min(tick)..=tick);
        match random.u8(..100) {
            0..10 => {
                game.go_to(&saves[earlier], Load::Replay);
                tick = earlier;
            }
            10..14 => [earlier, tick]
                .iter()
                .for_each(|&it| game.go_to(&saves[it], Load::Replay)),
            14..22 if served < earlier => {
                for (now, &input) in inputs.iter().enumerate().take(earlier).skip(served) {
                    play(
                        &mut server,
                        input + u64::from(random.u8(..8) == 0),
                        now as Time,
                    );
                }
                (served, tick, saves[earlier]) = (earlier, earlier, server.snapshot());
                game.go_to(&saves[tick], Load::Replay);
            }
            22 => {
                game.go_to(&saves[earlier], Load::Restore);
                tick = earlier;
            }
            23..26 => [&mut game, &mut server]
                .into_iter()
                .for_each(|it| it.reload(&mut random.clone())),
            26 => [&mut game, &mut server]
                .into_iter()
                .for_each(|it| _ = it.retune(&mut random.clone())),
            _ => {}
        }
        saves.truncate(tick + 1);
        if tick == inputs.len() || random.u8(..4) == 0 {
            inputs.resize(inputs.len().max(tick + 1), 0);
            inputs[tick] = random.u64(..1 << 60);
        }
        play(&mut game, inputs[tick], tick as Time);
        saves.push(game.snapshot());
        if random.bool() {
            undone += hear(&mut losses, &mut game);
            read(&mut trace, &mut game);
        }
    }
    game.pass(1000);
    undone += hear(&mut losses, &mut game);
    read(&mut trace, &mut game);

    let (stats, capture) = (game.counts(), Capture::read(&game.file()).unwrap());
    let traced = |is_it: fn(Outcome) -> bool| trace.iter().filter(|it| is_it(it.outcome)).count();
    let captured = |is_it: fn(&Fate) -> bool| {
        capture
            .presses()
            .iter()
            .filter(|it| is_it(&it.fate))
            .count()
    };
    let cancelled = (1..=6).map(|code| stats.cancelled(code.try_into().unwrap()));
    let counted = [
        stats.requested,
        stats.immediate + stats.rescued_by_buffer + stats.rescued_by_coyote,
        stats.expired + stats.replaced + cancelled.sum::<u64>(),
    ];
    use Outcome::*;
    let of_trace = [
        traced(|it| it == Requested) - traced(|it| it == Corrected),
        traced(|it| matches!(it, Immediate | RescuedByBuffer | RescuedByCoyote)),
        traced(|it| matches!(it, Expired | Replaced | Cancelled(_))),
    ];
    let of_capture = [
        captured(|it| !matches!(it, Fate::Missed(..))),
        captured(|it| *it == Fate::Used),
        captured(|it| matches!(it, Fate::Lost(_))),
    ];
    assert_eq!(
        [of_trace, of_capture],
        [counted.map(|it| it as usize); 2],
        "seed {seed}"
    );
    assert!(!capture.has_diverged(), "seed {seed}");

    let mut told = Vec::from_iter(
        losses
            .iter()
            .map(|it| format!("{:?}", (it.requested_at, it.action, Fate::Lost(it.why)))),
    );
    let lost = capture
        .presses()
        .iter()
        .filter(|it| matches!(it.fate, Fate::Lost(_)));
    let mut kept = Vec::from_iter(lost.map(|it| format!("{:?}", (it.stamp, it.action, &it.fate))));
    told.sort();
    kept.sort();
    assert_eq!(told, kept, "seed {seed}");

    let causes = losses.iter().map(|it| format!("{:?}", it.why.cause));
    let outcomes = trace.iter().map(|it| format!("{:?}", it.outcome));
    causes
        .chain(outcomes)
        .chain((undone > 0).then(|| "Undone".into()))
        .collect()
}

fn all_agree_and_meet<T: Played>(kinds: &[&str]) {
    let met = BTreeSet::from_iter((0..SEEDS).flat_map(all_agree::<T>));
    assert!(kinds.iter().all(|&kind| met.contains(kind)), "{met:?}");
}

const SEEDS: u64 = 150;

#[test]
fn of_a_jump() {
    all_agree_and_meet::<Jump>(&["Undone", "Corrected", "Early", "LateForGround"]);
}

#[test]
fn of_an_intent_buffer() {
    all_agree_and_meet::<Intents>(&["Undone", "Corrected", "FollowUp", "Cancelled(NoMatch)"]);
}

/// The press reaches the server two ticks late, so one correction takes it and the next brings it.
#[test]
fn a_correction_that_moves_a_press_loses_nothing() {
    let [mut client, mut server] = [(); 2].map(|()| Jump::new(JumpConfig::new(60)).unwrap());
    let play = |jump: &mut Jump, ticks: std::ops::Range<Time>, press| {
        for now in ticks {
            let mut input = JumpInput::default();
            (input.pressed, input.grounded) = (now == press, now == 15);
            jump.step(&input, now).unwrap();
        }
    };
    client.record(1 << 16);
    play(&mut client, 0..14, 10);
    for (from, to, end) in [(0, 11, 15), (11, 13, 60)] {
        play(&mut server, from..to, 12);
        client.go_to(&server.snapshot(), Load::Replay);
        play(&mut client, to..end, 10);
    }
    let capture = Capture::read(&client.file()).unwrap();
    assert!(matches!(
        capture.presses(),
        [CapturedPress {
            stamp: 12,
            fate: Fate::Used,
            ..
        }]
    ));
    assert_eq!(
        (client.stats().requested, client.stats().rescued_by_buffer),
        (1, 1)
    );
}

#[test]
fn the_first_snapshot_of_a_new_match_undoes_nothing_of_the_last() {
    let [mut client, mut server] = [(); 2].map(|()| Jump::new(JumpConfig::new(60)).unwrap());
    client.record(1 << 20);
    server.pass(0);
    for _ in 0..2 {
        client.go_to(&server.snapshot(), Load::Replay);
        for now in 1..6400 {
            client.step(&crate::captures::course(now), now).unwrap();
            client.snapshot();
        }
    }
    let capture = Capture::read(&client.file()).unwrap();
    assert_eq!(
        (client.stats().requested, capture.presses().len()),
        (400, 400)
    );
    assert_eq!(capture.duration(), 12_799);
}
