//! A buffer with a rules file, and a short way to write what happens to it.
//!
//! A script is words that each begin with a tick. `5=2,LP` holds down and LP from then on, and a `<`
//! among those faces left. `5:LP` taps a button. `5+hit` and `5-hit` set a tag, and `5+combo/9` sets
//! one until tick 9. `5~9` freezes until tick 9, and `5!` ends the move.

use crate::room::{sample, saved};
use forgive::*;

/// How a game drives its buffer. None of these may change what comes out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Plain,
    InMicroseconds,
    /// It asks for each action in turn, from the last.
    ByAction,
    /// It lists, begins and commits.
    Trying,
    /// It saves, resets, loads the snapshot and loads its file again.
    Reloading,
    /// It calls only when something happens, and at `next_change`.
    Sleeping,
}

impl Way {
    pub const ALL: [Self; 6] = [
        Self::Plain,
        Self::InMicroseconds,
        Self::ByAction,
        Self::Trying,
        Self::Reloading,
        Self::Sleeping,
    ];
}

pub struct Game {
    pub intents: Intents,
    rules: String,
    way: Way,
    /// The names of the actions, by number.
    names: Vec<String>,
    held: InputSample,
    pub tick: Time,
}

pub fn loaded(rules: &str, rate: Time) -> Intents {
    let mut intents = Intents::new(IntentsConfig::new(rate)).unwrap();
    intents.load_rules(rules).unwrap();
    intents
}

impl Game {
    pub fn new(rules: &str) -> Self {
        Self::driven(rules, Way::Plain)
    }

    pub fn driven(rules: &str, way: Way) -> Self {
        let mut intents = loaded(
            rules,
            if way == Way::InMicroseconds {
                1_000_000
            } else {
                60
            },
        );
        intents.start_capture(1 << 18).unwrap();
        intents.keep_losses(64).unwrap();
        let names = rules
            .split("actions.")
            .skip(1)
            .map(|rest| rest.split([']', ' ']).next().unwrap().into());
        Self {
            intents,
            rules: rules.into(),
            way,
            names: names.collect(),
            held: InputSample::default(),
            tick: 0,
        }
    }

    pub fn action(&self, name: &str) -> Action {
        self.intents.find_action(name).unwrap()
    }

    /// Plays until 90 ticks after the script's last, and gives each action with its tick.
    pub fn play(&mut self, script: &str) -> String {
        let last = words(script).map(|word| word.0).max().unwrap_or(self.tick);
        let moves = self.play_until(script, last + 90);
        Capture::read(&self.intents.save_capture().unwrap()).unwrap();
        moves
    }

    pub fn play_until(&mut self, script: &str, last: Time) -> String {
        let mut moves = Vec::new();
        for tick in self.tick..=last {
            let is_named = words(script).any(|word| (tick - 1..=tick).contains(&word.0));
            if self.way == Way::Sleeping
                && tick > 0
                && !is_named
                && self.intents.next_change() != Some(tick)
            {
                continue;
            }
            let now = self.time(tick);
            let taps = words(script).filter(|word| word.0 == tick);
            let taps = taps.fold(0, |taps, (_, sign, rest)| {
                taps | self.apply(sign, rest, now)
            });
            self.intents
                .feed(
                    &InputSample {
                        down: self.held.down | taps,
                        ..self.held
                    },
                    now,
                )
                .unwrap();
            while let Some(intent) = self.take(now) {
                moves.push(format!(
                    "{}@{tick}",
                    self.names[usize::from(intent.action.0)]
                ));
            }
        }
        self.tick = last + 1;
        moves.join(" ")
    }

    fn time(&self, tick: Time) -> Time {
        tick * self.intents.config().units_per_second / 60
    }

    /// Returns the buttons that it taps.
    fn apply(&mut self, sign: char, rest: &str, now: Time) -> u32 {
        let (name, until) = rest.split_once('/').unwrap_or((rest, ""));
        let tag = || Tags(1 << self.intents.find_tag(name).unwrap());
        match (sign, until.parse()) {
            (':', _) => return self.intents.find_buttons(name).unwrap(),
            ('+', Ok(until)) => self
                .intents
                .set_tags_until(tag(), self.time(until), now)
                .unwrap(),
            ('+' | '-', _) => self.intents.set_tags(tag(), sign == '+', now).unwrap(),
            ('~', _) => self
                .intents
                .freeze_until(self.time(name.parse().unwrap()), now)
                .unwrap(),
            ('!', _) => self.intents.end_move(now).unwrap(),
            _ => {
                let keys = name.split(',').filter(|key| !matches!(*key, "" | "<"));
                let bits = keys.map(|key| {
                    self.intents
                        .find_buttons(key)
                        .unwrap_or_else(|_| sample(key).down)
                });
                (self.held.down, self.held.facing_left) = (bits.sum(), name.contains('<'));
            }
        }
        0
    }

    fn take(&mut self, now: Time) -> Option<Intent> {
        let intents = &mut self.intents;
        match self.way {
            Way::ByAction => (0..self.names.len() as u8)
                .rev()
                .find_map(|id| intents.try_consume(Action(id), now).unwrap()),
            Way::Trying => {
                let listed = intents.ready(now).unwrap().next()?;
                assert_eq!(intents.begin(listed.id, now), Ok(Some(listed)));
                intents.load(&saved(intents), Load::Replay).unwrap();
                intents.commit(listed.id).then_some(listed)
            }
            Way::Reloading => {
                let snapshot = saved(intents);
                intents.reset();
                intents.load(&snapshot, Load::Restore).unwrap();
                intents.load_rules(&self.rules).unwrap();
                intents.try_consume_next(now).unwrap()
            }
            _ => intents.try_consume_next(now).unwrap(),
        }
    }

    /// The sentence that explains an action.
    pub fn why(&self, name: &str) -> String {
        let why = self.intents.explain(self.action(name)).unwrap();
        why.map_or_else(String::new, |why| self.intents.describe(why).to_string())
    }

    /// The sentence of each lost press.
    pub fn losses(&mut self) -> Vec<String> {
        let losses = Vec::from_iter(self.intents.take_losses());
        Vec::from_iter(
            losses
                .iter()
                .map(|loss| self.intents.describe(loss.why).to_string()),
        )
    }
}

fn words(script: &str) -> impl Iterator<Item = (Time, char, &str)> {
    script.split_whitespace().map(|word| {
        let (tick, rest) = word.split_at(word.find(|it: char| !it.is_ascii_digit()).unwrap());
        (
            tick.parse().unwrap(),
            rest.chars().next().unwrap(),
            &rest[1..],
        )
    })
}
