//! Short games with known losses.

use forgive::*;

pub const HOSTILE: &str = "</script><img src=x onerror=alert(1)>\x1b[2J\u{9b}\n\"'";

/// Presses on tick 8 (2 late for the ledge), 100 (3 early), 200 (waits 4) and 300 (in the air).
pub fn jumps(rate: Time) -> Vec<u8> {
    let mut jump = Jump::new(JumpConfig::new(rate)).unwrap();
    jump.start_capture(1 << 16).unwrap();
    for tick in 0..=360 {
        let mut input = JumpInput::default();
        input.pressed = [8, 100, 200, 300].contains(&tick);
        input.grounded = tick == 0 || (109..120).contains(&tick) || tick == 204;
        jump.step(&input, tick * rate / 60).unwrap();
    }
    jump.save_capture().unwrap()
}

/// Action 3, called `name`, is blocked on tick 10 by the tag of that name. Action 5 has no name,
/// and is pressed on tick 70 but never asked for.
pub fn fight(name: &str) -> Intents {
    let mut intents = Intents::new(IntentsConfig::new(60)).unwrap();
    let mut rule = ActionConfig::new(60);
    rule.blocked_by = Tags(4);
    intents.start_capture(1 << 16).unwrap();
    [3, 5]
        .into_iter()
        .for_each(|id| intents.define(Action(id), rule).unwrap());
    intents.name_action(Action(3), name).unwrap();
    intents.name_tag(2, name).unwrap();
    intents.set_tags_until(Tags(4), 18, 0).unwrap();
    intents.request(Action(3), None, 10).unwrap();
    intents.request(Action(5), None, 70).unwrap();
    (0..100).for_each(|tick| _ = intents.try_consume(Action(3), tick).unwrap());
    intents
}

/// A playtest in which `name` is also the label and each note. Its jump dies with a press waiting.
pub fn run_of(name: &str) -> Vec<u8> {
    let playtest = Playtest::new(PlaytestConfig::default()).unwrap();
    let (mut intents, mut jump) = (fight(name), Jump::new(JumpConfig::new(1000)).unwrap());
    intents.join_playtest(&playtest, name).unwrap();
    jump.join_playtest(&playtest, name).unwrap();
    playtest.note(name).unwrap();
    jump.peek(5000).unwrap();
    intents.request(Action(3), None, 129).unwrap();
    intents.clear(Reason::Game, 129).unwrap();
    playtest.note_press(name, name).unwrap();
    jump.request(6000);
    jump.try_consume(6050).unwrap();
    drop(jump);
    playtest.save_capture().unwrap()
}
