//! Seeded patterns and seeded play, through the reader and through the slow model.

use crate::model::{Model, Pattern, Step, Touch};
use crate::player::samples;
use crate::room::*;
use fastrand::Rng;

fn any_step(random: &mut Rng, is_last: bool) -> Step {
    let digit = |random: &mut Rng| [1, 2, 2, 3, 3, 4, 5, 6, 6][random.usize(..9)];
    let (button, time) = (random.u32(..3), random.i64(1..5));
    let touch = match random.u8(..14) {
        0..6 => {
            let mut digits = Vec::from_iter((0..random.u8(1..4)).map(|_| digit(random)));
            digits.sort_unstable();
            digits.dedup();
            return Step::Move(digits, false);
        }
        6 if !is_last => return Step::Charge([1, 2, 4, 6][random.usize(..4)], time),
        7 => Touch::Release,
        8 => Touch::Tap(time),
        9 => Touch::ReleaseAfter(time),
        10 if is_last => Touch::Hold(time),
        _ => Touch::Press,
    };
    let condition = (random.u8(..6) == 0).then(|| digit(random));
    Step::Button(
        button,
        touch,
        condition,
        (random.u8(..6) == 0).then_some((button + 1) % 3),
    )
}

fn any_pattern(random: &mut Rng) -> Pattern {
    let count = random.usize(1..=4);
    let mut steps = Vec::from_iter((1..=count).map(|number| any_step(random, number == count)));
    // After a direction or a charge, a direction is a step and no condition.
    for index in 1..count {
        if let [
            Step::Move(..) | Step::Charge(..),
            Step::Button(_, _, digit, _),
        ] = &mut steps[index - 1..=index]
        {
            *digit = None;
        }
    }
    for index in 2..count {
        if let [Step::Move(..), Step::Move(_, optional), Step::Move(..)] =
            &mut steps[index - 2..=index]
        {
            *optional = random.bool();
        }
    }
    Pattern {
        steps,
        gap: random.i64(0..14),
        within: random.i64(2..30),
        strict: random.u8(..4) == 0,
    }
}

fn text_of(pattern: &Pattern) -> String {
    let steps = pattern.steps.iter().map(|step| match step {
        Step::Move(digits, optional) => {
            let digits = String::from_iter(digits.iter().map(u8::to_string));
            format!("({digits}){}", if *optional { "?" } else { "" })
        }
        Step::Charge(digit, time) => format!("[{digit}:{time}]"),
        Step::Button(bit, touch, digit, modifier) => {
            let digit = digit.map(|digit| format!("{digit}+")).unwrap_or_default();
            let modifier = modifier.map(|bit| format!("[#{bit}]+")).unwrap_or_default();
            digit
                + &modifier
                + &match touch {
                    Touch::Press => format!("#{bit}"),
                    Touch::Release => format!("]#{bit}["),
                    Touch::Tap(time) => format!("<#{bit}:{time}>"),
                    Touch::ReleaseAfter(time) => format!("]#{bit}:{time}["),
                    Touch::Hold(time) => format!("[#{bit}:{time}]"),
                }
        }
    });
    let (steps, strict) = (
        Vec::from_iter(steps).join(","),
        if pattern.strict { "strict" } else { "" },
    );
    format!(
        "{steps} gap={} within={} {strict}",
        pattern.gap, pattern.within
    )
}

#[test]
fn the_reader_agrees_with_trying_every_choice_of_events() {
    let mut long_matches = 0;
    for seed in 0..1500 {
        let random = &mut Rng::with_seed(seed);
        let patterns = Vec::from_iter((0..random.u8(1..7)).map(|_| any_pattern(random)));
        let texts = Vec::from_iter(patterns.iter().map(text_of));
        let mut room = room(&Vec::from_iter(texts.iter().map(String::as_str)));
        let samples = samples(random, 80);
        samples.iter().for_each(|&sample| room.feed_sample(sample));
        let expected = Model::run(&patterns, &samples);
        assert_eq!(room.requests_so_far(), expected, "seed {seed}: {texts:?}");
        long_matches += expected
            .iter()
            .filter(|made| patterns[usize::from(made.1)].steps.len() > 2)
            .count();
    }
    assert!(long_matches > 300, "{long_matches}");
}
