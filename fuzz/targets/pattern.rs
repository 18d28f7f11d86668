//! Binds each line of any text, and plays whatever was accepted.

#![no_main]

use forgive::{Action, Error, InputSample, Intents, IntentsConfig, Load};
use forgive_fuzz::without_allocating;

fn bound(lines: &[&str]) -> Intents {
    let mut intents = Intents::new(IntentsConfig::new(60)).unwrap();
    for (name, buttons) in [("A", 1), ("B", 2), ("AB2", 4), ("P", 3), ("K", 14)] {
        intents.name_buttons(name, buttons).unwrap();
    }
    for (action, line) in (0..).map(Action).zip(lines) {
        let before = intents.config_checksum();
        match intents.bind(action, line) {
            Ok(()) => assert_ne!(intents.config_checksum(), before),
            Err(Error::Pattern(error)) => {
                assert!(line.is_char_boundary(error.offset()) || line.len() > 4096);
                assert_eq!(intents.config_checksum(), before);
            }
            Err(other) => panic!("{other}"),
        }
    }
    intents
}

libfuzzer_sys::fuzz_target!(|input: (&[u8], &str)| {
    let (play, text) = input;
    let lines = Vec::from_iter(text.lines().take(6));
    let (mut intents, mut reloaded) = (bound(&lines), bound(&lines));
    let mut bytes = vec![0; intents.max_save_size().max(1024)];
    let mut now = 0;
    for pair in play.chunks_exact(2) {
        let [keys, more] = [pair[0], pair[1]].map(u32::from);
        let sample = InputSample {
            down: keys.rotate_right(4),
            pressed: (more & 3) * (more >> 2 & 1),
            facing_left: more & 8 != 0,
            ..InputSample::default()
        };
        now += 1 + i64::from(more >> 4);
        without_allocating(|| {
            intents.feed(&sample, now).unwrap();
            reloaded.feed(&sample, now).unwrap();
            let size = reloaded.save(&mut bytes).unwrap();
            reloaded.load(&bytes[..size], Load::Restore).unwrap();
            assert_eq!(intents.checksum(), reloaded.checksum());
            _ = intents.explain_pattern(Action(more as u8 % 6), 0);
        });
    }
});
