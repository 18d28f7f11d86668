//! Patterns and jumps on a server whose packets come with gaps.

use crate::support::*;
use fastrand::Rng;
use forgive::{Action, ActionConfig, FrameInputs, Intents, IntentsConfig, Jump, JumpConfig, Load};

const PAD_STICK: Action = Action(32);
const MOVES: [&str; 11] = [
    "#0",
    "<#1>",
    "[#1]",
    "#2+#3",
    "#2",
    "#3",
    "236#0",
    "623#0",
    "66",
    "[4]6#0",
    "]#4:500ms[",
];

struct Fighter {
    intents: Intents,
    /// The length of a frame, and the time.
    clock: (i64, i64),
    moves: Vec<u8>,
    takes_arrays: bool,
}

impl Fighter {
    fn new(rate: i64, frame: i64) -> Self {
        let mut intents = Intents::new(IntentsConfig::new(rate * frame)).unwrap();
        for (id, pattern) in (0..).zip(MOVES) {
            let mut config = ActionConfig::new(rate * frame);
            config.depth = 4;
            intents.define(Action(id), config).unwrap();
            intents.bind(Action(id), pattern).unwrap();
        }
        intents.start_capture(1 << 20).unwrap();
        Self {
            intents,
            clock: (frame, 0),
            moves: Vec::new(),
            takes_arrays: false,
        }
    }

    /// Each step also goes through a snapshot.
    fn step(&mut self, frame: &FrameInputs) {
        self.clock.1 += self.clock.0;
        let (intents, now, mut bytes) = (&mut self.intents, self.clock.1, [0; 4096]);
        match self.takes_arrays {
            true => intents.feed_inputs(frame.inputs(), false, now),
            false => intents.feed_frame(frame, false, now),
        }
        .unwrap();
        let mut all = Vec::from_iter(std::iter::from_fn(|| {
            intents.try_consume_next(now).unwrap()
        }));
        all.sort_by_key(|intent| intent.id);
        self.moves.extend(all.iter().map(|intent| intent.action.0));
        let size = intents.save(&mut bytes).unwrap();
        intents.load(&bytes[..size], Load::Restore).unwrap();
    }
}

/// Plays `inputs` through a gate that hears nothing while `is_cut`.
fn serve(
    rate: u32,
    inputs: &[Input],
    mut is_cut: impl FnMut(u32) -> bool,
    mut step: impl FnMut(&FrameInputs),
) {
    let (mut history, mut gate) = (history(inputs), Gate::new(GateConfig::new(rate)).unwrap());
    for frame in 0..inputs.last().unwrap().frame.0 + 2 * rate {
        if !is_cut(frame) {
            let from = gate.ack().received + 1;
            gate.receive(&encode(&mut history, from.0, frame)).unwrap();
        }
        step(&gate.advance());
    }
}

fn lean(frame: u32, digit: i32) -> Input {
    let [x, y] = [(digit - 1) % 3, (digit - 1) / 3].map(|third| (third - 1) * 127);
    Input::new(Frame(frame), PAD_STICK, Moved).with_value([x, y, 0, 0])
}

/// Motions, dashes, charges, chords, taps and holds, each with timing on both sides of its limit.
fn script(random: &mut Rng, rate: u32) -> Vec<Input> {
    let (mut inputs, mut ms) = (Vec::new(), 500);
    for _ in 0..150 {
        let (digits, buttons): (&[i32], &[u8]) = *random
            .choice(&[
                (&[2, 3, 6][..], &[0][..]),
                (&[6, 2, 3], &[0]),
                (&[6, 5, 6], &[]),
                (&[4, 4, 4, 4, 4, 4, 6], &[0]),
                (&[], &[1]),
                (&[], &[2, 3]),
                (&[], &[4]),
                (&[], &[0, 1]),
            ])
            .unwrap();
        let mut after = |most| {
            ms += random.u32(..most);
            ms * rate / 1000
        };
        inputs.extend(digits.iter().map(|&digit| lean(after(250), digit)));
        inputs.extend(buttons.iter().map(|&id| press(after(100), Action(id))));
        inputs.extend(buttons.iter().map(|&id| release(after(700), Action(id))));
        inputs.push(lean(after(200), 5));
    }
    inputs
}

#[test]
fn with_gaps_up_to_max_late_the_server_runs_the_moves_of_an_offline_run() {
    let mut seen = [0; MOVES.len()];
    for (seed, rate) in (0..).zip([20, 30, 60, 60, 128, 240]) {
        let random = &mut Rng::with_seed(seed);
        let (inputs, frame) = (script(random, rate), [1, 1000][seed as usize % 2]);
        let [mut offline, mut server] = [(); 2].map(|()| Fighter::new(rate.into(), frame));
        serve(rate, &inputs, |_| false, |frame| offline.step(frame));
        let (max_late, mut gap) = (GateConfig::new(rate).max_late, 0..0);
        let is_cut = |frame| {
            if frame > gap.end {
                let start = frame + random.u32(..max_late);
                gap = start..start + random.u32(1..=max_late);
            }
            gap.contains(&frame)
        };
        serve(rate, &inputs, is_cut, |frame| server.step(frame));
        assert_eq!(server.moves, offline.moves, "at {rate} Hz");
        forgive::Capture::read(&server.intents.save_capture().unwrap()).unwrap();
        offline
            .moves
            .iter()
            .for_each(|&id| seen[usize::from(id)] += 1);
    }
    assert!(seen.iter().all(|&count| count > 5), "{seen:?}");
}

/// The moves that both ways of feeding give, with nothing heard during `gap`.
fn moves(inputs: &[Input], gap: std::ops::Range<u32>) -> Vec<&'static str> {
    let [by_frames, by_arrays] = [false, true].map(|takes_arrays| {
        let mut fighter = Fighter {
            takes_arrays,
            ..Fighter::new(60, 1)
        };
        serve(
            60,
            inputs,
            |frame| gap.contains(&frame),
            |frame| fighter.step(frame),
        );
        forgive::Capture::read(&fighter.intents.save_capture().unwrap()).unwrap();
        fighter.moves
    });
    assert_eq!(by_frames, by_arrays);
    by_frames.iter().map(|&id| MOVES[usize::from(id)]).collect()
}

#[test]
fn frames_that_come_together_are_separate_samples_and_so_are_two_taps_in_one() {
    let motion = [lean(10, 2), lean(12, 3), lean(14, 6), press(15, JUMP)];
    assert_eq!(moves(&motion, 10..15), ["236#0"]);
    let taps = |at| [press(10, JUMP), release(10, JUMP), press(at, JUMP)];
    assert_eq!(moves(&taps(15), 10..17), ["#0", "#0"]);
    assert_eq!(moves(&taps(10), 0..0), ["#0", "#0"]);
}

#[test]
fn what_the_gate_makes_up_finishes_no_pattern_and_makes_no_press() {
    let (shot, gap) = (Action(4), 50..92);
    let charged = |until| [press(10, shot), release(until, shot)];
    assert_eq!(moves(&charged(200), gap.clone()), ["]#4:500ms["]);
    assert_eq!(moves(&charged(90), gap.clone()), ["]#4:500ms["]);
    assert_eq!(moves(&charged(60), gap.clone()), [""; 0]);
    assert_eq!(
        moves(&[press(10, JUMP), release(200, JUMP)], gap.clone()),
        ["#0"]
    );
    assert_eq!(
        moves(&[press(10, FIRE), release(200, FIRE)], gap.clone()),
        ["[#1]"]
    );
    assert_eq!(
        moves(&[press(60, JUMP), release(200, JUMP)], gap.clone()),
        [""; 0]
    );
    assert_eq!(
        moves(&[lean(10, 6), lean(93, 5), lean(95, 6)], gap),
        [""; 0]
    );
}

#[test]
fn a_buffer_takes_what_is_held_from_the_frame_whatever_it_has_missed() {
    let mut history = history(&[lean(1, 6), press(1, JUMP), lean(5, 4)]);
    let mut intents = Fighter::new(60, 1).intents;
    let mut feed = |frame| intents.feed_frame(&history.replay(Frame(frame)), false, frame.into());
    assert_eq!([3, 9].map(|frame| feed(frame).unwrap().numpad()), [6, 4]);
    assert_eq!(intents.stats().requested, 0);
}

#[test]
fn a_jump_takes_a_frame_and_a_button_held_through_silence_is_one_press() {
    let (mut jump, mut now) = (Jump::new(JumpConfig::new(60)).unwrap(), 0);
    let inputs = [press(10, JUMP), press(20, FIRE), release(200, JUMP)];
    serve(
        60,
        &inputs,
        |frame| (50..92).contains(&frame),
        |frame| {
            now += 1;
            jump.feed_frame(frame, JUMP, now);
            jump.set_grounded(true, now).unwrap();
            assert!(
                jump.try_consume(now)
                    .unwrap()
                    .is_none_or(|jumped| jumped.held)
            );
        },
    );
    assert_eq!((jump.stats().requested, jump.stats().immediate), (1, 1));
}
