//! Seeded games: lists of calls that can be played again, whole or in part.

use crate::support::*;
use fastrand::Rng;
use forgive::*;

/// One call, or a few that go together. It gives the stamp of each press that it consumed.
pub type Move<T> = Box<dyn Fn(&mut T) -> Vec<(Action, Time)>>;

pub struct Line<T> {
    pub now: Time,
    /// The action that it presses, at `now`.
    pub press: Option<Action>,
    pub play: Move<T>,
}

pub trait Scripted: Sized + 'static {
    fn make(random: &mut Rng) -> Self;
    /// One tick. No action is pressed twice in it.
    fn tick(random: &mut Rng, now: Time, facts: &mut u64, lines: &mut Vec<Line<Self>>);
    /// Any other call, for the tests that need no order in them.
    fn disturb(&mut self, random: &mut Rng, now: Time);
    /// Adds `by` to the window that `why` is about, and returns that window and its new value.
    fn lengthen(&mut self, action: Action, why: Why, by: Time) -> (Window, Time);
    fn why(&self, action: Action) -> Option<Why>;

    fn snapshot(&self) -> Vec<u8>;
    fn go_to(&mut self, snapshot: &[u8], why: Load);
    fn record(&mut self, capacity: usize);
    fn file(&self) -> Vec<u8>;
    fn counts(&self) -> Stats;
}

pub const ACTIONS: [Action; 4] = [Action(0), Action(1), Action(2), Action(3)];

/// In a seed and in the facts: the game asks for every action on every tick.
pub const REGULAR: u64 = 1 << 32;

/// The object, and its script.
pub fn script<T: Scripted>(seed: u64, ticks: Time) -> (T, Vec<Line<T>>) {
    let random = &mut Rng::with_seed(seed);
    let (object, mut lines, mut facts) = (T::make(random), Vec::new(), seed & REGULAR);
    (0..ticks).for_each(|now| T::tick(random, now, &mut facts, &mut lines));
    (object, lines)
}

macro_rules! shared_methods {
    () => {
        fn snapshot(&self) -> Vec<u8> {
            saved!(self)
        }
        fn go_to(&mut self, snapshot: &[u8], why: Load) {
            self.load(snapshot, why).unwrap();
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
    };
}

fn line<T>(now: Time, press: Option<Action>, play: impl Fn(&mut T) + 'static) -> Line<T> {
    let play = Box::new(move |object: &mut T| {
        play(object);
        Vec::new()
    });
    Line { now, press, play }
}

/// Flips each of the low bits of `facts`: on once in `odds[0]` ticks, and off once in `odds[1]`.
fn drift(random: &mut Rng, facts: &mut u64, odds: &[[u8; 2]]) -> [bool; 4] {
    for (bit, odds) in odds.iter().enumerate() {
        *facts ^= u64::from(random.u8(..odds[(*facts >> bit & 1) as usize]) == 0) << bit;
    }
    [0, 1, 2, 3].map(|bit| *facts >> bit & 1 != 0)
}

impl Scripted for Jump {
    fn make(random: &mut Rng) -> Self {
        jump_with(|config| {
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
        })
    }

    fn tick(random: &mut Rng, now: Time, facts: &mut u64, lines: &mut Vec<Line<Self>>) {
        let [grounded, wall, blocked, soon] =
            drift(random, facts, &[[16, 4], [24, 3], [40, 8], [12, 9]]);
        match random.u8(..120) {
            0..12 => lines.push(line(now, Some(Action(0)), move |it: &mut Self| {
                it.request(now)
            })),
            12..24 => lines.push(line(now, None, move |it: &mut Self| it.release(now))),
            24..26 => lines.push(line(now, None, move |it: &mut Self| {
                it.revoke(now).unwrap()
            })),
            26..28 => lines.push(line(now, None, move |it: &mut Self| {
                it.freeze_until(now + 7, now).unwrap()
            })),
            28 => lines.push(line(now, None, move |it: &mut Self| {
                it.clear(Reason::Game, now).unwrap()
            })),
            _ => {}
        }
        lines.push(line(now, None, move |it: &mut Self| {
            it.set_grounded(grounded, now).unwrap();
            it.set_wall(wall.into(), now).unwrap();
            it.set_blocked(blocked, now).unwrap();
            it.set_landing_soon(soon, now).unwrap();
        }));
        if random.u8(..8) > 0 || *facts & REGULAR != 0 {
            let play = move |it: &mut Self| {
                Vec::from_iter(
                    it.try_consume(now)
                        .unwrap()
                        .map(|jump| (Action(0), now - jump.waited)),
                )
            };
            lines.push(Line {
                now,
                press: None,
                play: Box::new(play),
            });
        }
    }

    fn disturb(&mut self, random: &mut Rng, now: Time) {
        let input = tuned(JumpInput::default(), |input| {
            (input.pressed, input.grounded, input.wall_side) =
                (random.bool(), random.bool(), random.i32(-1..2));
            (input.released, input.blocked, input.landing_soon) =
                (random.bool(), random.bool(), random.bool());
            input.platform_velocity = [random.f32(), -0.0, 2.5];
        });
        match random.u8(..13) {
            0 => self.request(now + random.i64(-9..30)),
            1 => self.set_button(random.bool(), now + random.i64(-2..3)),
            2 => _ = self.step(&input, now).unwrap(),
            3 => _ = self.peek(now).unwrap(),
            4 => self.on_landed(now).unwrap(),
            5 => self.on_left_ground(now).unwrap(),
            6 => self
                .set_platform_velocity(input.platform_velocity, now)
                .unwrap(),
            7 => self.set_air_jumps(random.u32(..3)),
            8 => self.set_wall_jumps(random.u32(..3)),
            9 => self.grant(now).unwrap(),
            10 => self.reset(),
            11 => self.set_ignoring(random.u8(..4) == 0, now).unwrap(),
            _ => self.configure(Self::make(random).config()).unwrap(),
        }
    }

    fn lengthen(&mut self, _: Action, why: Why, by: Time) -> (Window, Time) {
        let mut config = self.config();
        let (window, value) = match why.cause {
            Cause::LateForGround => (Window::Coyote, &mut config.coyote_window),
            Cause::LateForWall => (Window::Wall, &mut config.wall_window),
            _ => (Window::Buffer, &mut config.buffer_window),
        };
        *value += by;
        let changed = (window, *value);
        self.configure(config).unwrap();
        changed
    }

    fn why(&self, _: Action) -> Option<Why> {
        self.explain()
    }

    shared_methods!();
}

impl Scripted for Coyote {
    fn make(random: &mut Rng) -> Self {
        Self::new(tuned(CoyoteConfig::new(60), |config| {
            (config.window, config.runs_in_freeze) = (random.i64(0..6), random.bool());
        }))
        .unwrap()
    }

    fn tick(random: &mut Rng, now: Time, facts: &mut u64, lines: &mut Vec<Line<Self>>) {
        let [grounded, ..] = drift(random, facts, &[[16, 4]]);
        lines.push(line(now, None, move |it: &mut Self| {
            it.set_grounded(grounded, now).unwrap()
        }));
        let ask = move |it: &mut Self| {
            Vec::from_iter(it.try_consume(now).unwrap().map(|_| (Action(0), now)))
        };
        match random.u8(..60) {
            0..9 => lines.push(Line {
                now,
                press: Some(Action(0)),
                play: Box::new(ask),
            }),
            9 => lines.push(line(now, None, move |it: &mut Self| {
                it.revoke(now).unwrap()
            })),
            10 => lines.push(line(now, None, move |it: &mut Self| {
                it.freeze_until(now + 4, now).unwrap()
            })),
            _ => {}
        }
    }

    fn disturb(&mut self, random: &mut Rng, now: Time) {
        match random.u8(..7) {
            0 => _ = self.peek(now).unwrap(),
            1 => self.on_landed(now).unwrap(),
            2 => self.on_left_ground(now).unwrap(),
            3 => self
                .set_platform_velocity([random.f32(), 0.0, 1.0], now)
                .unwrap(),
            4 => self.grant(now).unwrap(),
            5 => self.reset(),
            _ => self.configure(Self::make(random).config()).unwrap(),
        }
    }

    fn lengthen(&mut self, _: Action, _: Why, by: Time) -> (Window, Time) {
        self.configure(tuned(self.config(), |config| config.window += by))
            .unwrap();
        (Window::Coyote, self.config().window)
    }

    fn why(&self, _: Action) -> Option<Why> {
        self.explain()
    }

    shared_methods!();
}

fn any_queue(random: &mut Rng) -> QueueConfig {
    let policies = [
        WhenFull::NewestWins,
        WhenFull::OldestWins,
        WhenFull::PriorityWins,
    ];
    tuned(QueueConfig::default(), |queue| {
        (queue.depth, queue.in_order) = (random.u32(1..4), random.bool());
        queue.when_full = random.choice(policies).unwrap();
    })
}

fn any_rule(random: &mut Rng) -> ActionConfig {
    rule(|rule| {
        let queue = any_queue(random);
        (rule.depth, rule.when_full, rule.queue) = (queue.depth, queue.when_full, random.u8(..2));
        (rule.window, rule.hold_limit) = (random.i64(0..6), random.i64(-9..9).max(0));
        (rule.priority, rule.runs_in_freeze) = (random.i32(0..2), random.bool());
        rule.drop_on_release = random.u8(..5) == 0;
        rule.blocked_by = random.choice([BUSY, STUN, BUSY | STUN]).unwrap();
        rule.needs = if random.u8(..4) == 0 {
            WINDOW
        } else {
            Tags::NONE
        };
    })
}

impl Scripted for Intents {
    fn make(random: &mut Rng) -> Self {
        let mut intents = Intents::new(IntentsConfig::new(60)).unwrap();
        intents.define_queue(1, any_queue(random)).unwrap();
        for action in ACTIONS {
            intents.define(action, any_rule(random)).unwrap();
        }
        intents
    }

    fn tick(random: &mut Rng, now: Time, facts: &mut u64, lines: &mut Vec<Line<Self>>) {
        let [stun, window, ..] = drift(random, facts, &[[14, 8], [8, 8]]);
        lines.push(line(now, None, move |it: &mut Self| {
            it.set_tags(STUN, stun, now).unwrap();
            it.set_tags(WINDOW, window, now).unwrap();
        }));
        for action in ACTIONS {
            let length = random.i64(1..14);
            let call: fn(&mut Self, Action, Time, Time) -> Result<()> = match random.u16(..400) {
                0..28 => {
                    lines.push(line(now, Some(action), move |it: &mut Self| {
                        it.press(action, now)
                    }));
                    continue;
                }
                28..50 => |it, action, now, _| it.release(action, now),
                50..57 => |it, _, now, length| it.set_tags_until(BUSY, now + length, now),
                57 => |it, _, now, _| it.set_tags_until(DEAD, now + 2, now),
                58..60 => |it, _, now, length| it.freeze_until(now + length, now),
                60 => |it, action, now, _| it.cancel(action, Reason::Game, now),
                _ => continue,
            };
            lines.push(line(now, None, move |it: &mut Self| {
                call(it, action, now, length).unwrap()
            }));
        }
        let least = if *facts & REGULAR != 0 { 2 } else { 0 };
        let (way, action) = (random.u8(least..8), ACTIONS[random.usize(..4)]);
        let play = move |it: &mut Self| {
            let taken = match way {
                0 => None,
                1 => it.try_consume(action, now).unwrap(),
                _ => it.try_consume_next(now).unwrap(),
            };
            Vec::from_iter(taken.map(|intent| (intent.action, intent.requested_at)))
        };
        lines.push(Line {
            now,
            press: None,
            play: Box::new(play),
        });
    }

    fn disturb(&mut self, random: &mut Rng, now: Time) {
        let action = ACTIONS[random.usize(..4)];
        let patterns = ["P", "[P]", "<K>", "P+K", "26P", "[4]6K gap=3", "66 wait"];
        match random.u8(..30) {
            0 => self
                .request(
                    action,
                    Some(aimed(random.u64(..))),
                    now + random.i64(-9..30),
                )
                .unwrap(),
            1 => self.set_aim(aimed(random.u64(..))).unwrap(),
            2..5 => {
                let first = self.ready(now).unwrap().next();
                let rest = self.ready_for(Some(action), first, now).unwrap().next();
                if let Some(intent) = rest.or(first) {
                    self.begin(intent.id, now).unwrap().unwrap();
                    assert!(if random.bool() {
                        self.commit(intent.id)
                    } else {
                        self.abort(intent.id)
                    });
                }
            }
            5 => self.clear(Reason::PawnChanged, now).unwrap(),
            6 => self.reset(),
            7 => self.define(action, any_rule(random)).unwrap(),
            8 => self.define_queue(1, any_queue(random)).unwrap(),
            9 => {
                let config = tuned(self.config(), |config| {
                    config.tags_run_in_freeze = Tags(random.u64(..))
                });
                self.configure(config).unwrap();
            }
            10 => {
                let controls = tuned(self.controls(), |controls| controls.hold = random.i64(1..9));
                self.set_controls(controls).unwrap();
            }
            11..13 => {
                let punch = 1 << random.u8(..2);
                self.name_buttons("P", punch).unwrap();
                self.name_buttons("K", punch ^ 3).unwrap();
                self.bind(action, random.choice(patterns).unwrap()).unwrap();
            }
            13 => self.unbind(action).unwrap(),
            14 => {
                _ = self.feed_inputs(
                    [Input::new(Frame(0), action, InputState::Pressed)],
                    true,
                    now,
                )
            }
            _ => {
                let (down, x) = (random.u32(..) & 0xf000_0003, random.i32(-127..128));
                let player_time = random.bool().then(|| 2 * now);
                _ = self.feed(
                    &InputSample {
                        down,
                        x,
                        player_time,
                        ..InputSample::default()
                    },
                    now,
                );
            }
        }
    }

    fn lengthen(&mut self, action: Action, _: Why, by: Time) -> (Window, Time) {
        let rule = tuned(self.action_config(action).unwrap(), |rule| {
            rule.window += by
        });
        self.define(action, rule).unwrap();
        (Window::Action(action), rule.window)
    }

    fn why(&self, action: Action) -> Option<Why> {
        self.explain(action).unwrap()
    }

    shared_methods!();
}
