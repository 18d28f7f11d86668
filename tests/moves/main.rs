//! Candidates, moves, cancels and cooldowns. Times are ticks at 60 Hz.

mod candidates;
mod causes;
mod game;
mod model;
mod move_lists;
#[path = "../patterns/player.rs"]
mod player;
mod properties;
#[allow(dead_code)]
#[path = "../patterns/room.rs"]
mod room;
mod setup;
mod timelines;

const HERO: &str = include_str!("../../examples/combat.toml");
const MANUAL: &str = include_str!("manual.toml");
const FIGHTER: &str = include_str!("fighter.toml");
