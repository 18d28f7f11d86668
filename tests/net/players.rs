//! A game's own state, a jump and an intent buffer, saved together.

use crate::support::*;
use forgive::{
    InputSample, Intents, IntentsConfig, Jump, JumpConfig, Load, load_player, save_player,
};

struct Player {
    own: [u8; 40],
    jump: Jump,
    intents: Intents,
}

impl Player {
    fn new() -> Self {
        let mut intents = Intents::new(IntentsConfig::new(60)).unwrap();
        for (id, pattern) in (0..).zip(["#0", "#1", "236#0", "623#0", "66", "236236#0"]) {
            intents.bind(Action(id), pattern).unwrap();
        }
        Self {
            own: [0; 40],
            jump: Jump::new(JumpConfig::new(60)).unwrap(),
            intents,
        }
    }

    fn step(&mut self, now: i64) {
        let down = [0, 1, InputSample::KEY_DOWN, InputSample::KEY_RIGHT][now as usize / 3 % 4];
        self.own[0] = now as u8;
        self.jump.set_button(down == 1, now);
        self.jump.set_grounded(true, now).unwrap();
        self.jump.try_consume(now).unwrap();
        self.intents
            .feed(
                &InputSample {
                    down,
                    ..InputSample::default()
                },
                now,
            )
            .unwrap();
        self.intents.try_consume_next(now).unwrap();
    }

    fn save(&self) -> Vec<u8> {
        let save =
            |bytes: &mut [u8]| save_player(&self.own, Some(&self.jump), Some(&self.intents), bytes);
        let Err(Error::TooSmall { needed }) = save(&mut []) else {
            panic!("it needs room");
        };
        let mut bytes = vec![0; needed];
        crate::allocation::none(|| assert_eq!(save(&mut bytes), Ok(needed)));
        bytes
    }

    fn load(&mut self, bytes: &[u8]) -> Result<(), Error> {
        load_player(
            &mut self.own,
            Some(&mut self.jump),
            Some(&mut self.intents),
            bytes,
            Load::Replay,
        )
    }
}

fn played(ticks: i64) -> Player {
    let mut player = Player::new();
    (0..ticks).for_each(|now| player.step(now));
    player
}

#[test]
fn a_rollback_restores_all_three_and_their_telemetry() {
    let mut player = played(30);
    let saved = player.save();
    (30..60).for_each(|now| player.step(now));
    player.load(&saved).unwrap();
    assert_eq!((player.save(), player.own[0]), (saved, 29));
    (30..60).for_each(|now| player.step(now));
    let straight = played(60);
    assert_eq!(player.save(), straight.save());
    assert_eq!(
        (
            player.jump.stats().immediate,
            player.intents.stats().immediate
        ),
        (5, straight.intents.stats().immediate)
    );
}

#[test]
fn a_refused_load_changes_none_of_them() {
    let (mut player, saved) = (played(9), played(30).save());
    let before = player.save();
    for index in 0..saved.len() {
        let mut bytes = saved.clone();
        bytes[index] ^= 0x55;
        refused(player.load(&bytes), Error::Malformed, "damaged");
        if player.load(&sealed(unsealed(&bytes))).is_ok() {
            player.load(&before).unwrap();
        }
        assert_eq!(player.save(), before);
    }
    let Player { own, jump, intents } = &mut player;
    refused(
        load_player(own, Some(jump), None, &saved, Load::Restore),
        Error::Malformed,
        "other objects",
    );
    refused(
        load_player(
            &mut own[1..],
            Some(jump),
            Some(intents),
            &saved,
            Load::Restore,
        ),
        Error::Malformed,
        "size",
    );
    assert_eq!(player.save(), before);
}

#[test]
fn version_1_has_the_documented_bytes() {
    let mut bytes = [0; 99];
    let size = save_player(b"hi", None, None, &mut bytes).unwrap();
    assert_eq!(bytes[..size], sealed(b"P\x01\x02\x00hi"));
}
