//! A game whose state shows every input, and a scripted player for it.

use crate::support::*;
use fastrand::Rng;
use forgive::FrameInputs;

pub const BUTTONS: [Action; 3] = [JUMP, FIRE, CHEAT];
/// The gate forbids it.
pub const CHEAT: Action = Action(5);
pub const AIM: Action = Action(3);
pub const MOUSE: Action = Action(4);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Game {
    pub presses: i32,
    /// How many frames each button was down for, and the stick pushed, added up.
    pub travel: i32,
    pub aim: i32,
    pub mouse: i32,
}

impl Game {
    pub fn step(&mut self, inputs: &FrameInputs) {
        for button in BUTTONS.map(|action| inputs.state(action)) {
            self.presses += button.presses as i32;
            self.travel += i32::from(button.down);
        }
        self.travel += inputs.state(STICK).value[0];
        self.aim = inputs.state(AIM).value[0];
        self.mouse += inputs.state(MOUSE).value[0];
    }

    pub fn save(&self) -> [u8; 16] {
        let all = [self.presses, self.travel, self.aim, self.mouse].map(i32::to_le_bytes);
        all.as_flattened().try_into().unwrap()
    }

    pub fn load(bytes: &[u8]) -> Self {
        let number = |at: usize| i32::from_le_bytes(bytes[4 * at..][..4].try_into().unwrap());
        Self {
            presses: number(0),
            travel: number(1),
            aim: number(2),
            mouse: number(3),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// Each press carries its number, so that the server can tell which one it runs.
    Press(Action, i32),
    Release(Action),
    Values(Action, i32),
    Delta(i32),
}

/// It presses about six times a second, and some presses are shorter than a frame.
pub struct Player {
    random: Rng,
    buttons: usize,
    has_mouse: bool,
    release_at: [Option<i64>; 3],
    pub presses: i32,
    pub mouse: i32,
    pub aim: i32,
}

impl Player {
    pub fn new(random: Rng, has_mouse: bool, cheats: bool) -> Self {
        Self {
            random,
            buttons: 2 + usize::from(cheats),
            has_mouse,
            release_at: [None; 3],
            presses: 0,
            mouse: 0,
            aim: 0,
        }
    }

    /// What it does in one millisecond.
    pub fn play(&mut self, now: i64, is_playing: bool, events: &mut Vec<Event>) {
        let random = &mut self.random;
        for (action, release_at) in BUTTONS
            .into_iter()
            .zip(&mut self.release_at)
            .take(self.buttons)
        {
            if release_at.take_if(|at| *at <= now).is_some() {
                events.push(Event::Release(action));
            } else if is_playing && release_at.is_none() && random.u32(..250) == 0 {
                events.push(Event::Press(action, self.presses));
                self.presses += 1;
                *release_at = Some(now + random.i64(0..150_000));
            }
        }
        if random.u32(..100) == 0 {
            events.push(Event::Values(
                STICK,
                random.i32(-127..=127) * i32::from(is_playing),
            ));
        }
        if is_playing && self.has_mouse {
            let moved = random.i32(-9..=12);
            (self.mouse, self.aim) = (self.mouse + moved, self.aim + moved);
            events.extend([Event::Delta(moved), Event::Values(AIM, self.aim)]);
        }
    }
}
