//! Loads any bytes as the rules of a fighter in mid-play, and plays on.

#![no_main]

use forgive::{Capture, InputSample, Intents, IntentsConfig, Jump, JumpConfig, Load};
use forgive_fuzz::without_allocating;
use std::ops::Range;

const FIGHTER: &str = include_str!("../../tests/rules_file/fighter.toml");

fn play(intents: &mut Intents, random: &mut fastrand::Rng, ticks: Range<i64>) {
    let (mut bytes, mut sample) = (vec![0; intents.max_save_size()], InputSample::default());
    without_allocating(|| {
        for now in ticks {
            sample.down ^= 1_u32.rotate_left(random.u32(28..35));
            intents.feed(&sample, now).unwrap();
            intents.try_consume_next(now).unwrap();
            intents.next_change();
            let size = intents.save(&mut bytes).unwrap();
            intents.load(&bytes[..size], Load::Restore).unwrap();
        }
    });
}

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let mut random = fastrand::Rng::with_seed(text.len() as u64);
    let mut intents = Intents::new(IntentsConfig::new(60)).unwrap();
    intents.load_rules(FIGHTER).unwrap();
    intents.start_capture(1 << 17).unwrap();
    play(&mut intents, &mut random, 0..8);

    let sums = |intents: &Intents| (intents.config_checksum(), intents.checksum());
    let before = sums(&intents);
    let result = intents.load_rules(text);
    let of_jump = Jump::new(JumpConfig::new(60)).unwrap().load_rules(text);
    assert_eq!(result.is_ok(), of_jump.is_ok());
    if let Err(error) = result {
        assert!(sums(&intents) == before && !error.mistakes().is_empty());
        for mistake in error.mistakes() {
            assert!(text.get(mistake.span.clone()).is_some());
            assert!(!mistake.message.contains(char::is_control) && mistake.message.len() < 400);
        }
        return;
    }
    forgive::check_moves(&intents);
    let after = sums(&intents);
    intents.load_rules(text).unwrap();
    assert_eq!(sums(&intents), after);
    play(&mut intents, &mut random, 8..24);
    let capture = Capture::read(&intents.save_capture().unwrap()).unwrap();
    assert!(!capture.has_diverged());
});
