//! Rules files. Times are ticks at 60 Hz unless a test says otherwise.

mod mistakes;
#[path = "../patterns/player.rs"]
mod player;
mod properties;
mod reading;
mod reloading;
#[allow(dead_code)]
#[path = "../patterns/room.rs"]
mod room;

use forgive::*;

const FIGHTER: &str = include_str!("fighter.toml");

fn loaded_at(rate: Time, text: &str) -> Intents {
    let mut intents = Intents::new(IntentsConfig::new(rate)).unwrap();
    intents.load_rules(text).unwrap();
    intents
}

fn loaded(text: &str) -> Intents {
    loaded_at(60, text)
}

fn snapshot(intents: &Intents) -> Vec<u8> {
    let mut bytes = vec![0; intents.max_save_size()];
    let size = intents.save(&mut bytes).unwrap();
    bytes[..size].into()
}
