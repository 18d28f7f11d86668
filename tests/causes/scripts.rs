//! Seeded games: lists of calls that can be played again, whole or in part.

pub use crate::driver::Driven;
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

pub trait Scripted: Driven {
    /// One tick. No action is pressed twice in it.
    fn tick(random: &mut Rng, now: Time, facts: &mut u64, lines: &mut Vec<Line<Self>>);
    /// Adds `by` to the window that `why` is about, and returns that window and its new value.
    fn lengthen(&mut self, action: Action, why: Why, by: Time) -> (Window, Time);
    fn why(&self, action: Action) -> Option<Why>;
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
}

impl Scripted for Coyote {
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

    fn lengthen(&mut self, _: Action, _: Why, by: Time) -> (Window, Time) {
        self.configure(tuned(self.config(), |config| config.window += by))
            .unwrap();
        (Window::Coyote, self.config().window)
    }

    fn why(&self, _: Action) -> Option<Why> {
        self.explain()
    }
}

impl Scripted for Intents {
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
}
