//! Makes random objects and random calls on them, for the tests and for the snapshot fuzzer.

use fastrand::Rng;
use forgive::*;

/// More than can be watched for near misses at once.
pub const ACTION_COUNT: u8 = 10;
/// Every action is dropped by the second of these. The others can block it or be needed.
const TAGS: [Tags; 4] = [Tags(1), Tags(1 << 1), Tags(1 << 2), Tags(1 << 63)];

pub trait Driven: Sized + 'static {
    /// An object with random settings, and a trace.
    fn make(random: &mut Rng) -> Self;
    /// Any call of a tick but `reset`. Some have no `now`, and some stamps are late or early.
    fn call(&mut self, random: &mut Rng, now: Time) -> Result<()>;
    /// Any change of settings.
    fn retune(&mut self, random: &mut Rng) -> Result<()>;
    /// A call that moves the clock to `now`, and does nothing else.
    fn pass(&mut self, now: Time);

    fn restart(&mut self);
    fn snapshot(&self) -> Vec<u8>;
    fn try_load(&mut self, snapshot: &[u8], why: Load) -> Result<()>;
    fn record(&mut self, capacity: usize);
    fn file(&self) -> Vec<u8>;
    fn counts(&self) -> Stats;
    fn zero_counts(&mut self);
    fn events(&mut self) -> Vec<TraceEvent>;

    fn go_to(&mut self, snapshot: &[u8], why: Load) {
        self.try_load(snapshot, why).unwrap();
    }

    /// Anything at all.
    fn disturb(&mut self, random: &mut Rng, now: Time) {
        match random.u8(..16) {
            0 => self.restart(),
            1..4 => self.retune(random).unwrap(),
            _ => self.call(random, now).unwrap(),
        }
    }
}

macro_rules! shared_methods {
    () => {
        fn restart(&mut self) {
            self.reset();
        }
        fn snapshot(&self) -> Vec<u8> {
            let mut bytes = vec![0; self.max_save_size()];
            let size = self.save(&mut bytes).unwrap();
            bytes[..size].into()
        }
        fn try_load(&mut self, snapshot: &[u8], why: Load) -> Result<()> {
            self.load(snapshot, why)
        }
        fn record(&mut self, capacity: usize) {
            self.start_capture(capacity).unwrap();
        }
        fn file(&self) -> Vec<u8> {
            self.save_capture().unwrap()
        }
        fn counts(&self) -> Stats {
            self.stats().clone()
        }
        fn zero_counts(&mut self) {
            self.reset_stats();
        }
        fn events(&mut self) -> Vec<TraceEvent> {
            self.take_trace().collect()
        }
    };
}

/// A stamp or a deadline, which is mostly near `now`.
fn near(random: &mut Rng, now: Time) -> Time {
    let offsets = if random.u8(..8) == 0 { -9..30 } else { -3..4 };
    now.saturating_add(random.i64(offsets))
}

/// The calls that a jump and a coyote tracker share.
macro_rules! ground_call {
    ($it:ident, $random:ident, $now:ident) => {
        match $random.u8(..24) {
            0..9 => $it.set_grounded($random.u8(..4) == 0, $now),
            9 => $it.on_landed($now),
            10 => $it.on_left_ground($now),
            11 => $it.set_platform_velocity([$random.f32(), -0.0, 2.5], $now),
            12 => $it.grant($now),
            13 => $it.revoke($now),
            14 => $it.freeze_until($now.saturating_add($random.i64(0..3)), $now),
            15 => $it.peek($now).map(|_| _ = $it.state()),
            _ => $it.try_consume($now).map(drop),
        }
    };
}

impl Driven for Coyote {
    fn make(random: &mut Rng) -> Self {
        let mut config = CoyoteConfig::new(60);
        (config.window, config.runs_in_freeze) = (random.i64(0..6), random.bool());
        config.trace_capacity = 4096;
        Self::new(config).unwrap()
    }

    fn call(&mut self, random: &mut Rng, now: Time) -> Result<()> {
        ground_call!(self, random, now)
    }

    fn retune(&mut self, random: &mut Rng) -> Result<()> {
        self.configure(Self::make(random).config())
    }

    fn pass(&mut self, now: Time) {
        self.peek(now).unwrap();
    }

    shared_methods!();
}

impl Driven for Jump {
    fn make(random: &mut Rng) -> Self {
        let mut config = JumpConfig::new(60);
        [
            config.buffer_window,
            config.coyote_window,
            config.wall_window,
        ] = [0; 3].map(|_| random.i64(0..6));
        (config.air_jumps, config.wall_jumps) = (random.u32(..3) / 2, random.u32(..3));
        (config.hold_limit, config.drop_on_release) =
            (random.i64(-9..9).max(0), random.u8(..5) == 0);
        (config.buffer_runs_in_freeze, config.coyote_runs_in_freeze) =
            (random.bool(), random.bool());
        config.trace_capacity = 4096;
        Self::new(config).unwrap()
    }

    fn call(&mut self, random: &mut Rng, now: Time) -> Result<()> {
        let (at, on) = (near(random, now), random.u8(..4) == 0);
        match random.u8(..40) {
            0..5 => self.request(at),
            5 => self.release(at),
            6 => self.set_button(on, at),
            7 => self.set_wall(random.i32(-1..2) * i32::from(on), now)?,
            8 => self.set_blocked(on, now)?,
            9 => self.set_landing_soon(on, now)?,
            10 => self.set_ignoring(on && random.bool(), now)?,
            11 => self.clear(Reason::Game, now)?,
            12 => self.set_air_jumps(on.into()),
            13 => self.set_wall_jumps(random.u32(..3)),
            14 => {
                let mut input = JumpInput::default();
                [input.pressed, input.released, input.grounded] = [0; 3].map(|_| random.bool());
                (input.blocked, input.landing_soon) = (on, random.bool());
                (input.wall_side, input.platform_velocity[0]) = (random.i32(-1..2), random.f32());
                self.step(&input, now)?;
            }
            _ => ground_call!(self, random, now)?,
        }
        Ok(())
    }

    fn retune(&mut self, random: &mut Rng) -> Result<()> {
        self.configure(Self::make(random).config())
    }

    fn pass(&mut self, now: Time) {
        self.peek(now).unwrap();
    }

    shared_methods!();
}

fn any_queue(random: &mut Rng) -> QueueConfig {
    let policies = [
        WhenFull::NewestWins,
        WhenFull::OldestWins,
        WhenFull::PriorityWins,
    ];
    let mut queue = QueueConfig::default();
    (queue.depth, queue.in_order) = (random.u32(1..4), random.bool());
    queue.when_full = random.choice(policies).unwrap();
    queue
}

fn any_rule(random: &mut Rng) -> ActionConfig {
    let (mut rule, queue) = (ActionConfig::new(60), any_queue(random));
    (rule.depth, rule.when_full, rule.queue) = (queue.depth, queue.when_full, random.u8(..2));
    (rule.window, rule.hold_limit) = (random.i64(0..6), random.i64(-9..9).max(0));
    (rule.priority, rule.runs_in_freeze) = (random.i32(0..2), random.bool());
    (rule.drop_on_release, rule.dropped_by) = (random.u8(..5) == 0, TAGS[1]);
    rule.blocked_by = random
        .choice([TAGS[0], TAGS[3], TAGS[0] | TAGS[3]])
        .unwrap();
    rule.needs = if random.u8(..4) == 0 {
        TAGS[2]
    } else {
        Tags::NONE
    };
    rule
}

pub fn bind_any(intents: &mut Intents, random: &mut Rng) -> Result<()> {
    let patterns =
        "P|[P]|<K>|P+K|26P|26K wait|[4]6K gap=3|66 wait|[#2:3] repeat=2|[4:2]6|<P>]K[|[2:2]";
    let punch = 1 << random.u8(..2);
    intents.name_buttons("P", punch)?;
    intents.name_buttons("K", punch ^ 3)?;
    let pattern = random.choice(Vec::from_iter(patterns.split('|'))).unwrap();
    intents.bind(Action(random.u8(..4)), pattern)
}

fn feed_any(intents: &mut Intents, random: &mut Rng, now: Time) -> Result<()> {
    let sample = InputSample {
        down: random.u32(..) & 0xf000_0007,
        pressed: random.u32(..4) & random.u32(..4),
        x: random.i32(-127..128),
        y: 0,
        facing_left: random.bool(),
        player_time: random.bool().then(|| near(random, now)),
    };
    intents.feed(&sample, now)?;
    _ = intents.explain_pattern(Action(random.u8(..4)), random.usize(..2));
    Ok(())
}

impl Driven for Intents {
    fn make(random: &mut Rng) -> Self {
        let mut config = IntentsConfig::new(60);
        config.trace_capacity = 4096;
        let mut intents = Self::new(config).unwrap();
        intents.define_queue(1, any_queue(random)).unwrap();
        for id in 0..ACTION_COUNT {
            intents.define(Action(id), any_rule(random)).unwrap();
        }
        intents
    }

    fn call(&mut self, random: &mut Rng, now: Time) -> Result<()> {
        let (action, at) = (Action(random.u8(..ACTION_COUNT)), near(random, now));
        let (tags, on) = (TAGS[random.usize(..4)], random.u8(..4) == 0);
        let payload = Payload {
            target: random.u64(..),
            value: 0.5,
            direction: [1.0, 0.0, -1.0],
        };
        match random.u8(..48) {
            0..15 => self.request(action, on.then_some(payload), at)?,
            15..17 => self.release(action, at)?,
            17 => self.set_aim(payload)?,
            18..20 => self.set_tags(tags, on, now)?,
            20..24 => self.set_tags_until(TAGS[0], now.saturating_add(random.i64(0..12)), now)?,
            24 => self.set_tags_until(tags, at, now)?,
            25 => self.freeze_until(now.saturating_add(random.i64(0..3)), now)?,
            26 if on => self.clear(Reason::PawnChanged, now)?,
            26 => self.cancel(action, Reason::Game, now)?,
            27..29 => {
                let first = self.ready(now)?.next();
                let rest = self.ready_for(Some(action), first, now)?.next();
                // It is refused once 16 have begun.
                _ = rest.or(first).map(|intent| self.begin(intent.id, now));
            }
            29 => _ = (0..200).any(|id| self.commit(id)),
            30 => _ = (0..200).any(|id| self.abort(id)),
            31 => {
                let mut input = Input::new(Frame(0), action, InputState::Pressed);
                input.made_up = random.bool();
                self.feed_inputs([input], true, now)?;
            }
            32..38 => feed_any(self, random, now)?,
            38..41 => _ = self.try_consume(action, now)?,
            _ => _ = self.try_consume_next(now)?,
        }
        self.next_change();
        Ok(())
    }

    fn retune(&mut self, random: &mut Rng) -> Result<()> {
        let (mut config, mut controls) = (self.config(), self.controls());
        (config.tags_run_in_freeze, controls.hold) = (Tags(random.u64(..)), random.i64(1..9));
        match random.u8(..7) {
            0 => self.define(Action(random.u8(..4)), any_rule(random)),
            1 => self.define_queue(1, any_queue(random)),
            2 => self.configure(config),
            3 => self.set_controls(controls),
            4 => self.unbind(Action(random.u8(..4))),
            _ => bind_any(self, random),
        }
    }

    fn pass(&mut self, now: Time) {
        self.set_tags(Tags::NONE, false, now).unwrap();
    }

    shared_methods!();
}
