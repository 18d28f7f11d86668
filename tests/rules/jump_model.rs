//! The jump against a model that counts ticks, as a game's own ten lines would.

use crate::support::*;
use forgive::*;
use proptest::bool::weighted;
use proptest::prelude::*;

#[derive(Clone, Debug)]
struct Tick {
    input: JumpInput,
    freeze_for: Option<Time>,
    spring: bool,
}

prop_compose! {
    fn tick()(
        buttons in [weighted(0.25), weighted(0.2)],
        facts in [weighted(0.15), weighted(0.1), weighted(0.4)],
        wall_side in prop_oneof![8 => Just(0), 1 => Just(-1), 1 => Just(1)],
        freeze_for in prop::option::weighted(0.05, 0..9_i64),
        spring in weighted(0.03),
    ) -> Tick {
        let mut input = JumpInput::default();
        [input.pressed, input.released] = buttons;
        [input.grounded, input.blocked, input.landing_soon] = facts;
        input.wall_side = wall_side;
        Tick { input, freeze_for, spring }
    }
}

prop_compose! {
    fn config()(times in [0..7_i64, 0..7_i64, 0..7_i64, 0..4_i64, 0..12_i64], counts in [0..3_u32, 0..3_u32], drop in weighted(0.2)) -> JumpConfig {
        let mut config = JumpConfig::new(60);
        [config.buffer_window, config.coyote_window, config.wall_window, config.takeoff_guard, config.hold_limit] = times;
        [config.air_jumps, config.wall_jumps] = counts;
        config.drop_on_release = drop;
        config
    }
}

/// Each number counts the unfrozen ticks since something.
#[derive(Default)]
struct Surface {
    touching: bool,
    touched: Option<Time>,
    took_off: Option<Time>,
}

impl Surface {
    fn probe(&mut self, touching: bool, guard: Time) {
        if !touching {
            (self.touching, self.took_off) = (false, None);
        } else if self.took_off.is_none_or(|ticks| ticks > guard) {
            *self = Self {
                touching,
                touched: Some(0),
                took_off: None,
            };
        }
    }

    fn take_off(&mut self) {
        *self = Self {
            took_off: Some(0),
            ..Self::default()
        };
    }

    fn within(&self, window: Time) -> bool {
        self.touched.is_some_and(|ticks| ticks <= window)
    }
}

#[derive(Default)]
struct Model {
    pressed: Option<Time>,
    held: bool,
    ground: Surface,
    wall: Surface,
    side: i32,
    air_jumps: u32,
    wall_jumps: u32,
    frozen_for: Time,
}

impl Model {
    fn expire(&mut self, config: &JumpConfig) -> Time {
        let life = config
            .buffer_window
            .max(if self.held { config.hold_limit } else { 0 });
        self.pressed
            .take_if(|ticks| *ticks > life || config.drop_on_release && !self.held);
        life
    }

    fn tick(&mut self, tick: &Tick, config: &JumpConfig) -> Option<(JumpSource, bool)> {
        if self.frozen_for > 0 {
            self.frozen_for -= 1;
        } else {
            let Self {
                pressed,
                ground,
                wall,
                ..
            } = self;
            let counters = [
                pressed,
                &mut ground.touched,
                &mut ground.took_off,
                &mut wall.touched,
                &mut wall.took_off,
            ];
            counters.into_iter().flatten().for_each(|ticks| *ticks += 1);
        }
        self.expire(config);
        self.frozen_for = tick.freeze_for.unwrap_or(self.frozen_for);
        if tick.spring {
            self.ground.take_off();
            self.wall.take_off();
            self.side = 0;
        }
        let input = &tick.input;
        if input.pressed {
            (self.pressed, self.held) = (Some(0), true);
        }
        self.held &= !input.released;
        let life = self.expire(config);

        self.ground.probe(input.grounded, config.takeoff_guard);
        if self.ground.touching {
            (self.air_jumps, self.wall_jumps) = (config.air_jumps, config.wall_jumps);
        }
        if self.side * input.wall_side < 0 {
            self.wall.took_off = None;
        }
        self.wall.probe(input.wall_side != 0, config.takeoff_guard);
        if self.wall.touching {
            self.side = input.wall_side;
        }

        let waited = self
            .pressed
            .filter(|_| !input.blocked && self.frozen_for == 0)?;
        let source = if self.ground.within(config.coyote_window) {
            let source = if self.ground.touching {
                JumpSource::Ground
            } else {
                JumpSource::Coyote
            };
            self.ground.take_off();
            source
        } else if self.wall_jumps > 0 && self.wall.within(config.wall_window) {
            self.wall_jumps -= 1;
            self.wall.take_off();
            JumpSource::Wall
        } else if self.air_jumps > 0 && (!input.landing_soon || waited == life) {
            self.air_jumps -= 1;
            JumpSource::Air
        } else {
            return None;
        };
        self.pressed = None;
        Some((source, self.held))
    }
}

fn play(jump: &mut Jump, tick: &Tick, now: Time) -> Option<JumpResult> {
    if let Some(ticks) = tick.freeze_for {
        jump.freeze_until(now + ticks, now).unwrap();
    }
    if tick.spring {
        jump.revoke(now).unwrap();
    }
    jump.step(&tick.input, now).unwrap()
}

fn script() -> impl Strategy<Value = Vec<Tick>> {
    prop::collection::vec(tick(), 60)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn decisions_match_the_model_and_each_request_ends_once(
        config in config(),
        script in script(),
        start in prop_oneof![Just(Time::MIN), Just(-30), Just(Time::MAX - 100)],
    ) {
        let (mut jump, mut model) = (Jump::new(config).unwrap(), Model { air_jumps: config.air_jumps, wall_jumps: config.wall_jumps, ..Model::default() });
        for (now, tick) in (start..).zip(&script) {
            let result = play(&mut jump, tick, now).map(|result| (result.source, result.held));
            prop_assert_eq!(result, model.tick(tick, &config), "at {}", now);
        }
        jump.reset();
        let stats = jump.stats();
        let consumed = stats.immediate + stats.rescued_by_buffer + stats.rescued_by_coyote;
        let cancelled = stats.cancelled(Reason::Released) + stats.cancelled(Reason::Game);
        let presses = script.iter().filter(|tick| tick.input.pressed).count() as u64;
        prop_assert_eq!(consumed + cancelled + stats.expired + stats.replaced, presses);
    }

    #[test]
    fn handing_presses_over_early_changes_nothing(config in config(), script in script(), batch in 1..=4_usize) {
        let [mut on_time, mut early] = [config; 2].map(|config| Jump::new(config).unwrap());
        for (first, ticks) in (0..).step_by(batch).zip(script.chunks(batch)) {
            for (offset, tick) in ticks.iter().enumerate().rev() {
                tick.input.pressed.then(|| early.request(first + offset as Time));
                tick.input.released.then(|| early.release(first + offset as Time));
            }
            for (now, tick) in (first..).zip(ticks) {
                let probes = tuned(tick.clone(), |tick| (tick.input.pressed, tick.input.released) = (false, false));
                prop_assert_eq!(play(&mut early, &probes, now), play(&mut on_time, tick, now));
            }
            prop_assert_eq!(saved!(early), saved!(on_time));
        }
    }

    #[test]
    fn rolling_back_every_tick_repeats_decisions_bytes_and_counts(config in config(), script in script(), depth in 1..9_usize) {
        let [mut straight, mut rolled] = [config; 2].map(|config| Jump::new(config).unwrap());
        let (mut snapshots, mut results) = (vec![saved!(straight)], Vec::new());
        for newest in 0..script.len() {
            results.push(play(&mut straight, &script[newest], newest as Time));
            snapshots.push(saved!(straight));
            let oldest = newest.saturating_sub(depth);
            rolled.load(&snapshots[oldest], Load::Replay).unwrap();
            for tick in oldest..=newest {
                prop_assert_eq!(play(&mut rolled, &script[tick], tick as Time), results[tick]);
            }
            prop_assert_eq!(&saved!(rolled), &snapshots[newest + 1]);
        }
        prop_assert_eq!(rolled.stats(), straight.stats());
    }

    #[test]
    fn asking_in_between_does_not_change_the_bytes(config in config(), script in script()) {
        let [mut quiet, mut asked] = [config; 2].map(|config| Jump::new(config).unwrap());
        for (now, tick) in (0..).step_by(3).zip(&script) {
            asked.peek(now - 2).unwrap();
            asked.peek(now - 1).unwrap();
            prop_assert_eq!(play(&mut asked, tick, now), play(&mut quiet, tick, now));
            prop_assert_eq!(saved!(asked), saved!(quiet));
        }
    }
}
