//! The intent buffer against a model of plain lists and countdowns.

use crate::support::*;
use forgive::*;
use proptest::bool::weighted;
use proptest::option;
use proptest::prelude::*;

const ACTIONS: u8 = 4;
const TAGS: usize = 4;

#[derive(Clone, Debug)]
struct Rules {
    actions: Vec<ActionConfig>,
    shared: QueueConfig,
}

#[derive(Clone, Debug)]
struct Tick {
    /// An action, and whether it is pressed or released.
    buttons: Vec<(u8, bool)>,
    /// A tag, and for how long it is on: 0 is off, and `None` is until further notice.
    tag: Option<(usize, Option<Time>)>,
    freeze_for: Option<Time>,
    asks: bool,
}

fn mask() -> impl Strategy<Value = Tags> {
    prop_oneof![
        Just(Tags::NONE),
        (0..TAGS).prop_map(|tag| Tags(1 << tag)),
        (0..16_u64).prop_map(Tags)
    ]
}

prop_compose! {
    fn queue()(depth in 1..4_u32, oldest_wins: bool, in_order: bool) -> QueueConfig {
        let when_full = if oldest_wins { WhenFull::OldestWins } else { WhenFull::NewestWins };
        tuned(QueueConfig::default(), |queue| (queue.depth, queue.when_full, queue.in_order) = (depth, when_full, in_order))
    }
}

prop_compose! {
    fn action()(
        times in [0..8_i64, 0..12_i64],
        own in queue(),
        order in (0..2_u8, 0..3),
        switches in [weighted(0.2), weighted(0.3)],
        masks in [mask(), mask(), mask(), mask(), mask()],
    ) -> ActionConfig {
        let mut rule = ActionConfig::new(60);
        [rule.window, rule.hold_limit] = times;
        (rule.depth, rule.when_full) = (own.depth, own.when_full);
        (rule.queue, rule.priority) = order;
        [rule.drop_on_release, rule.runs_in_freeze] = switches;
        [rule.needs, rule.blocked_by, rule.cancel_windows, rule.cancellable, rule.dropped_by] = masks;
        rule
    }
}

prop_compose! {
    fn rules()(actions in prop::collection::vec(action(), ACTIONS as usize), shared in queue()) -> Rules {
        Rules { actions, shared }
    }
}

prop_compose! {
    fn tick()(
        buttons in prop::collection::vec((0..ACTIONS, weighted(0.7)), 0..3),
        tag in option::weighted(0.3, (0..TAGS, option::weighted(0.9, 0..7_i64))),
        freeze_for in option::weighted(0.05, 0..9_i64),
        asks in weighted(0.4),
    ) -> Tick {
        Tick { buttons, tag, freeze_for, asks }
    }
}

fn script() -> impl Strategy<Value = Vec<Tick>> {
    prop::collection::vec(tick(), 40)
}

struct Waiting {
    id: u64,
    action: u8,
    age: Time,
    held: bool,
}

#[derive(Default)]
struct Model {
    waiting: Vec<Waiting>,
    presses: u64,
    tag_left: [Time; TAGS],
    frozen_for: Time,
}

impl Rules {
    fn build(&self) -> Intents {
        let mut intents = intents();
        intents.define_queue(1, self.shared).unwrap();
        for (id, &rule) in (0..).zip(&self.actions) {
            intents.define(Action(id), rule).unwrap();
        }
        intents
    }

    fn of(&self, action: u8) -> &ActionConfig {
        &self.actions[usize::from(action)]
    }

    fn together(&self, one: u8, other: u8) -> bool {
        one == other || self.of(one).queue + self.of(other).queue == 2
    }
}

impl Model {
    fn on(&self) -> u64 {
        (0..TAGS)
            .filter(|&tag| self.tag_left[tag] > 0)
            .map(|tag| 1 << tag)
            .sum()
    }

    fn sweep(&mut self, rules: &Rules) {
        let on = self.on();
        self.waiting.retain(|request| {
            let rule = rules.of(request.action);
            let lives =
                request.age <= rule.window || request.held && request.age <= rule.hold_limit;
            lives && (request.held || !rule.drop_on_release) && rule.dropped_by.0 & on == 0
        });
    }

    fn press(&mut self, action: u8, rules: &Rules) {
        self.presses += 1;
        self.waiting.push(Waiting {
            id: self.presses,
            action,
            age: 0,
            held: true,
        });
        self.sweep(rules);
        let (depth, when_full) = match rules.of(action) {
            rule if rule.queue == 0 => (rule.depth, rule.when_full),
            _ => (rules.shared.depth, rules.shared.when_full),
        };
        let queue: Vec<_> = (0..self.waiting.len())
            .filter(|&index| rules.together(action, self.waiting[index].action))
            .collect();
        if queue.len() > depth as usize {
            let hopeless = queue.iter().find(|&&index| self.is_hopeless(index, rules));
            self.waiting.remove(match when_full {
                WhenFull::NewestWins => *hopeless.unwrap_or(&queue[0]),
                _ => queue[queue.len() - 1],
            });
        }
    }

    /// Whether a timed tag that no window could lift outlasts the request.
    fn is_hopeless(&self, index: usize, rules: &Rules) -> bool {
        let Waiting {
            action, age, held, ..
        } = self.waiting[index];
        let rule = rules.of(action);
        let frozen = self.frozen_for * Time::from(rule.runs_in_freeze);
        let left = rule.window.max(rule.hold_limit * Time::from(held)) - age - frozen;
        let lifted = rule.cancellable.0 * u64::from(rule.cancel_windows != Tags::NONE);
        let blocks = |tag: &usize| (rule.blocked_by.0 & !lifted) >> tag & 1 != 0;
        let mut lefts = (0..TAGS).filter(blocks).map(|tag| self.tag_left[tag]);
        left < 0 || lefts.any(|tag_left| (left + 1..1000).contains(&tag_left))
    }

    fn legal(&self, index: usize, rules: &Rules) -> bool {
        let (action, on) = (self.waiting[index].action, self.on());
        let rule = rules.of(action);
        let lifted = if on & rule.cancel_windows.0 != 0 {
            rule.cancellable.0
        } else {
            0
        };
        let behind = self.waiting[..index]
            .iter()
            .any(|other| rules.together(action, other.action));
        let waits_its_turn = behind && rule.queue == 1 && rules.shared.in_order;
        self.frozen_for == 0
            && !waits_its_turn
            && rule.needs.0 & !on == 0
            && rule.blocked_by.0 & on & !lifted == 0
    }

    fn tick(&mut self, tick: &Tick, rules: &Rules) -> Option<(u64, bool)> {
        let running = self.frozen_for == 0;
        self.frozen_for -= Time::from(!running);
        self.tag_left
            .iter_mut()
            .for_each(|left| *left -= Time::from(running));
        for request in &mut self.waiting {
            request.age += Time::from(running || rules.of(request.action).runs_in_freeze);
        }
        self.sweep(rules);
        for &(action, pressed) in &tick.buttons {
            if pressed {
                self.press(action, rules);
            } else {
                self.waiting
                    .iter_mut()
                    .for_each(|request| request.held &= request.action != action);
                self.sweep(rules);
            }
        }
        if let Some((tag, ticks)) = tick.tag {
            self.tag_left[tag] = ticks.unwrap_or(Time::MAX);
            self.sweep(rules);
        }
        self.frozen_for = tick.freeze_for.unwrap_or(self.frozen_for);
        let best = (0..self.waiting.len())
            .filter(|&index| tick.asks && self.legal(index, rules))
            .min_by_key(|&index| -rules.of(self.waiting[index].action).priority)?;
        let request = self.waiting.remove(best);
        Some((request.id, request.held))
    }
}

fn hand_over(intents: &mut Intents, tick: &Tick, at: Time) {
    for &(action, pressed) in &tick.buttons {
        match pressed {
            true => intents
                .request(Action(action), Some(aimed(at as u64)), at)
                .unwrap(),
            false => intents.release(Action(action), at).unwrap(),
        }
    }
}

fn simulate(intents: &mut Intents, tick: &Tick, now: Time) -> Option<Intent> {
    match tick.tag {
        Some((tag, Some(ticks))) => intents
            .set_tags_until(Tags(1 << tag), now + ticks, now)
            .unwrap(),
        Some((tag, None)) => intents.set_tags(Tags(1 << tag), true, now).unwrap(),
        None => {}
    }
    if let Some(ticks) = tick.freeze_for {
        intents.freeze_until(now + ticks, now).unwrap();
    }
    tick.asks.then(|| intents.try_consume_next(now).unwrap())?
}

fn play(intents: &mut Intents, tick: &Tick, now: Time) -> Option<Intent> {
    hand_over(intents, tick, now);
    simulate(intents, tick, now)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn decisions_match_the_model_and_each_request_ends_once(rules in rules(), script in script()) {
        let (mut intents, mut model) = (rules.build(), Model::default());
        for (now, tick) in (-20..).zip(&script) {
            let taken = play(&mut intents, tick, now).map(|intent| (intent.id, intent.held));
            prop_assert_eq!(taken, model.tick(tick, &rules), "at {}", now);
            let mut legal: Vec<_> = (0..model.waiting.len()).filter(|&index| model.legal(index, &rules)).map(|index| &model.waiting[index]).collect();
            legal.sort_by_key(|request| -rules.of(request.action).priority);
            prop_assert!(ready(&mut intents, now).iter().eq(legal.iter().map(|request| &request.id)));
            prop_assert!(intents.pending().map(|intent| intent.id).eq(model.waiting.iter().map(|request| request.id)));
        }
        intents.clear(Reason::Game, 20).unwrap();
        let mut ended: Vec<_> = intents
            .take_trace()
            .filter(|event| !matches!(event.outcome, Outcome::Requested | Outcome::NearMissEarly))
            .map(|event| event.id)
            .collect();
        ended.sort_unstable();
        prop_assert!(ended.into_iter().eq(1..=model.presses));
    }

    #[test]
    fn handing_presses_over_early_and_asking_in_between_change_nothing(rules in rules(), script in script(), batch in 1..=16_usize) {
        let (mut on_time, mut early) = (rules.build(), rules.build());
        for (first, ticks) in (0..).step_by(batch).zip(script.chunks(batch)) {
            for (offset, tick) in ticks.iter().enumerate().rev() {
                hand_over(&mut early, tick, first + offset as Time);
            }
            for (now, tick) in (first..).zip(ticks) {
                // A query tells a freeze that its tick has run.
                if tick.freeze_for.is_none() {
                    ready(&mut early, now);
                }
                prop_assert_eq!(simulate(&mut early, tick, now), play(&mut on_time, tick, now));
            }
            for intents in [&mut early, &mut on_time] {
                ready(intents, first + ticks.len() as Time - 1);
            }
            prop_assert_eq!(saved!(early), saved!(on_time));
        }
    }

    #[test]
    fn a_replay_repeats_decisions_and_bytes_and_counts_nothing(rules in rules(), script in script(), from in 0..40_usize) {
        let mut intents = rules.build();
        let run = |intents: &mut Intents, from: usize| -> Vec<_> {
            (from..script.len()).map(|tick| (saved!(intents), play(intents, &script[tick], tick as Time))).collect()
        };
        let first = run(&mut intents, 0);
        let stats = intents.stats().clone();
        intents.load(&first[from].0, Load::Replay).unwrap();
        prop_assert_eq!(&run(&mut intents, from)[..], &first[from..]);
        prop_assert_eq!(intents.stats(), &stats);
    }

    #[test]
    fn nothing_changes_before_next_change(rules in rules(), script in script()) {
        let mut intents = rules.build();
        let answers = |intents: &mut Intents, now| (ready(intents, now), intents.pending().count(), intents.tags());
        for (now, tick) in (0..).zip(&script) {
            let before = answers(&mut intents, now - 1);
            let due = intents.next_change().is_some_and(|change| change <= now);
            prop_assert!(answers(&mut intents, now) == before || due);
            simulate(&mut intents, tick, now);
            hand_over(&mut intents, tick, now + 2);
        }
    }
}
