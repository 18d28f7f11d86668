//! A buffer with patterns, and a short way to write what a player does to it.
//!
//! A script is words such as `5:6A`: from tick 5 on, hold right and A. After the colon come
//! buttons as `A` to `Z`, direction keys as `u`, `d`, `l`, `r` or a numpad digit, and then perhaps
//! the stick as `@x,y`. A `!` before a key marks it as pressed within that one tick.

use forgive::*;

/// A tick, an action and a stamp.
pub type Request = (Time, u8, Time);

pub struct Room {
    pub intents: Intents,
    /// The next tick to feed, and its sample.
    pub tick: Time,
    pub sample: InputSample,
    /// The last feed's, as a numpad digit.
    pub direction: u8,
    requests: Vec<Request>,
    /// Each release's tick and action, with the id of the request that it ended.
    releases: Vec<(Time, u8, u64)>,
}

/// A traced buffer at 60 Hz. A to Z are bits 0 to 25.
pub fn buffer() -> Intents {
    let mut config = IntentsConfig::new(60);
    config.trace_capacity = 4096;
    let mut intents = Intents::new(config).unwrap();
    for (bit, name) in ('A'..='Z').enumerate() {
        intents.name_buttons(&name.to_string(), 1 << bit).unwrap();
    }
    intents
}

/// Each pattern gets the action of its index.
pub fn room(patterns: &[&str]) -> Room {
    let mut room = Room {
        intents: buffer(),
        tick: 0,
        sample: InputSample::default(),
        direction: 5,
        requests: Vec::new(),
        releases: Vec::new(),
    };
    for (action, pattern) in (0..=u8::MAX).zip(patterns) {
        room.bind(action, pattern);
    }
    room
}

/// The requests that `script` gives.
pub fn requests(patterns: &[&str], script: &str) -> Vec<Request> {
    room(patterns).play(script).requests()
}

pub fn saved(intents: &Intents) -> Vec<u8> {
    let mut bytes = vec![0; intents.max_save_size()];
    let size = intents.save(&mut bytes).unwrap();
    bytes.truncate(size);
    bytes
}

fn key(symbol: char) -> u32 {
    let (up, down) = (InputSample::KEY_UP, InputSample::KEY_DOWN);
    let (left, right) = (InputSample::KEY_LEFT, InputSample::KEY_RIGHT);
    match symbol {
        'A'..='Z' => 1 << (symbol as u8 - b'A'),
        '1'..='9' => {
            let index = usize::from(symbol as u8 - b'1');
            [left, 0, right][index % 3] | [down, 0, up][index / 3]
        }
        _ => [up, down, left, right]["udlr".find(symbol).unwrap()],
    }
}

pub fn sample(text: &str) -> InputSample {
    let (keys, stick) = text.split_once('@').unwrap_or((text, "0,0"));
    let (x, y) = stick.split_once(',').unwrap();
    let mut sample = InputSample {
        x: x.parse().unwrap(),
        y: y.parse().unwrap(),
        ..InputSample::default()
    };
    let mut symbols = keys.chars();
    while let Some(symbol) = symbols.next() {
        match symbol {
            '!' => sample.pressed |= key(symbols.next().unwrap()),
            _ => sample.down |= key(symbol),
        }
    }
    sample
}

impl Room {
    pub fn bind(&mut self, action: u8, pattern: &str) -> &mut Self {
        self.intents.bind(Action(action), pattern).unwrap();
        self.rule(action, |_| {})
    }

    /// Requests wait long enough for their releases to show, and an action's own tag drops it.
    pub fn rule(&mut self, action: u8, tune: impl FnOnce(&mut ActionConfig)) -> &mut Self {
        let mut rule = ActionConfig::new(60);
        (rule.window, rule.dropped_by) = (1000, Tags(1 << (action % 64)));
        tune(&mut rule);
        self.intents.define(Action(action), rule).unwrap();
        self
    }

    pub fn controls(&mut self, tune: impl FnOnce(&mut ControlsConfig)) -> &mut Self {
        let mut controls = self.intents.controls();
        tune(&mut controls);
        self.intents.set_controls(controls).unwrap();
        self
    }

    /// Feeds every tick up to the script's last.
    pub fn play(&mut self, script: &str) -> &mut Self {
        for word in script.split_whitespace() {
            let (tick, keys) = word.split_once(':').unwrap();
            self.before(tick.parse().unwrap());
            self.sample = InputSample {
                facing_left: self.sample.facing_left,
                ..sample(keys)
            };
            self.feed();
        }
        self
    }

    /// Feeds the ticks before `tick`, with no change.
    pub fn before(&mut self, tick: Time) -> &mut Self {
        assert!(self.tick <= tick);
        while self.tick < tick {
            self.feed();
        }
        self
    }

    pub fn through(&mut self, tick: Time) -> &mut Self {
        self.before(tick + 1)
    }

    /// The requests that the load brings or cancels are none of the room's.
    pub fn load(&mut self, snapshot: &[u8]) {
        self.intents.load(snapshot, Load::Restore).unwrap();
        self.intents.take_trace().for_each(drop);
    }

    pub fn feed_sample(&mut self, sample: InputSample) {
        self.sample = sample;
        self.feed();
    }

    fn feed(&mut self) {
        let tick = self.tick;
        self.direction = self.intents.feed(&self.sample, tick).unwrap().numpad();
        (self.tick, self.sample.pressed) = (tick.saturating_add(1), 0);
        // A press whose patterns are all off, or that matches none, is only counted.
        let mut newest = None;
        for event in self.intents.take_trace() {
            if event.outcome == Outcome::Requested && event.id != 0 {
                self.requests.push((tick, event.action.0, event.time));
                newest = Some(event.id);
            } else if event.outcome == Outcome::Cancelled(Reason::Tag) && newest == Some(event.id) {
                self.requests.pop();
            }
        }
        for intent in self.intents.pending().filter(|intent| !intent.held) {
            if self.releases.iter().all(|known| known.2 != intent.id) {
                self.releases.push((tick, intent.action.0, intent.id));
            }
        }
    }

    pub fn face_left(&mut self, left: bool) -> &mut Self {
        self.sample.facing_left = left;
        self
    }

    pub fn switch_off(&mut self, action: u8, off: bool) -> &mut Self {
        self.intents
            .set_tags(Tags(1 << action), off, self.tick)
            .unwrap();
        self
    }

    pub fn freeze_until(&mut self, thaw_at: Time) -> &mut Self {
        self.intents.freeze_until(thaw_at, self.tick).unwrap();
        self
    }

    pub fn clear(&mut self) -> &mut Self {
        self.intents.clear(Reason::Game, self.tick).unwrap();
        self
    }

    /// The cause, the step and the amount, for the action's first pattern.
    pub fn why(&self, action: u8) -> (Cause, u32, Time) {
        let why = self.intents.explain_pattern(Action(action), 0);
        why.unwrap()
            .map(|why| (why.cause, why.step, why.by))
            .unwrap()
    }

    pub fn requests_so_far(&self) -> &[Request] {
        &self.requests
    }

    /// All of them, after a second more with no change.
    pub fn requests(&mut self) -> Vec<Request> {
        self.before(self.tick + 60).requests.clone()
    }

    /// Each release's tick and action.
    pub fn releases(&self) -> Vec<(Time, u8)> {
        self.releases
            .iter()
            .map(|found| (found.0, found.1))
            .collect()
    }
}
