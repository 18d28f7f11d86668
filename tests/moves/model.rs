//! Seeded move sets and seeded play, through a buffer and through a slow, obvious model.
//!
//! The model counts down, and finds what the timers show by running a copy of itself ahead. It has
//! no chords, which `properties` covers.

use fastrand::Rng;
use forgive::*;
use std::cmp::Reverse;

/// Each with its button, whether it needs bit 2 held, and its place in the order of patterns.
const PATTERNS: [(&str, u32, bool, u8); 5] = [
    ("#0", 1, false, 0),
    ("#1", 2, false, 0),
    ("[#2]+#0", 1, true, 1),
    ("[#2]+#1", 2, true, 1),
    ("#0 rank=1", 1, false, 2),
];
const TAGS: usize = 3;
const MOVE_TAG: usize = 2;

pub struct Rules {
    pub actions: Vec<ActionConfig>,
    patterns: Vec<usize>,
    cancels: Vec<(usize, usize, Cancel)>,
}

impl Rules {
    pub fn any(random: &mut Rng, count: usize) -> Self {
        let tag = |random: &mut Rng| Tags(u64::from(random.u8(..4) == 0) << random.usize(..TAGS));
        let actions = Vec::from_iter((0..count).map(|_| {
            let mut it = ActionConfig::new(60);
            (it.window, it.priority) = (random.i64(0..9), random.i32(0..2));
            (it.length, it.cooldown) = (random.i64(-3..14).max(0), random.i64(-40..25).max(0));
            (it.follow_up, it.no_fallback) = (random.u8(..4) == 0, random.u8(..8) == 0);
            (it.needs, it.blocked_by) = (tag(random), tag(random));
            it
        }));
        let cancels = (0..3 * count).filter_map(|_| {
            let (from, start) = (random.usize(..count), random.i64(0..12));
            let end = random.bool().then(|| start + random.i64(1..9));
            let is_valid = actions[from].length > end.map_or(start, |_| 0);
            is_valid.then(|| {
                (
                    from,
                    random.usize(..count),
                    Cancel {
                        start,
                        end,
                        needs: tag(random),
                    },
                )
            })
        });
        let cancels = cancels.collect();
        let patterns = Vec::from_iter((0..count).map(|_| random.usize(..PATTERNS.len())));
        Self {
            actions,
            patterns,
            cancels,
        }
    }

    /// It has no patterns yet.
    pub fn build(&self) -> Intents {
        let mut config = IntentsConfig::new(60);
        (config.move_tags, config.trace_capacity) = (Tags(1 << MOVE_TAG), 256);
        let mut intents = Intents::new(config).unwrap();
        for (id, &rule) in (0..).zip(&self.actions) {
            intents.define(Action(id), rule).unwrap();
        }
        for &(from, into, cancel) in &self.cancels {
            intents
                .add_cancel(Action(from as u8), Action(into as u8), cancel)
                .unwrap();
        }
        intents
    }

    fn strength(&self, action: usize) -> u8 {
        PATTERNS[self.patterns[action]].3
    }
}

#[derive(Clone)]
struct Model<'a> {
    rules: &'a Rules,
    tag_left: [Time; TAGS],
    cooldown_left: Vec<Time>,
    /// The last move, and its time.
    last: Option<(usize, Time)>,
    /// Each with its candidates and its age, oldest first.
    requests: Vec<(Vec<usize>, Time)>,
}

impl Model<'_> {
    fn pass(&mut self) {
        self.tag_left
            .iter_mut()
            .chain(&mut self.cooldown_left)
            .for_each(|left| *left -= 1);
        self.last.iter_mut().for_each(|last| last.1 += 1);
        self.requests.iter_mut().for_each(|request| request.1 += 1);
        let window = |&action: &usize| self.rules.actions[action].window;
        self.requests
            .retain(|(all, age)| all.iter().any(|action| window(action) >= *age));
    }

    fn on(&self) -> Tags {
        Tags(
            (0..TAGS)
                .map(|tag| u64::from(self.tag_left[tag] > 0) << tag)
                .sum(),
        )
    }

    fn is_cancel(&self, action: usize) -> bool {
        self.rules.cancels.iter().any(|&(from, into, cancel)| {
            let span = cancel.start..cancel.end.unwrap_or(self.rules.actions[from].length);
            into == action
                && self.on().contains(cancel.needs)
                && self
                    .last
                    .is_some_and(|(last, time)| last == from && span.contains(&time))
        })
    }

    fn is_legal(&self, action: usize) -> bool {
        let rule = &self.rules.actions[action];
        let is_running = self
            .last
            .is_some_and(|(last, time)| time < self.rules.actions[last].length);
        self.on().contains(rule.needs)
            && !self.on().intersects(rule.blocked_by)
            && self.cooldown_left[action] <= 0
            && (self.is_cancel(action) || !(rule.follow_up || is_running && rule.length > 0))
    }

    fn press(&mut self, button: u32, is_modified: bool) {
        let rules = self.rules;
        let mut all = Vec::from_iter((0..rules.actions.len()).filter(|&action| {
            let (_, own, needs_modifier, _) = PATTERNS[rules.patterns[action]];
            own == button && (is_modified || !needs_modifier)
        }));
        all.sort_by_key(|&action| {
            Reverse((rules.strength(action), rules.actions[action].priority))
        });
        if let Some(end) = all
            .iter()
            .position(|&action| rules.actions[action].no_fallback)
        {
            let (below, last) = (all.split_off(end + 1), self.last.map(|last| last.0));
            let strength = rules.strength(all[end]);
            all.extend(below.into_iter().filter(|&action| {
                rules.strength(action) == strength
                    && rules
                        .cancels
                        .iter()
                        .any(|it| (Some(it.0), it.1) == (last, action))
            }));
        }
        if let Some(&first) = all.first() {
            let older = self
                .requests
                .iter()
                .position(|request| request.0[0] == first);
            self.requests.push((all, 0));
            if let Some(older) = older {
                let newer = self.requests.len() - 1;
                let is_kept = self.has_hope(older) && !self.has_hope(newer);
                self.requests.remove(if is_kept { newer } else { older });
            }
        }
    }

    /// Whether the action `is_legal` on any tick before it lapses.
    fn is_in_time(&self, action: usize, age: Time, is_legal: impl Fn(&Self) -> bool) -> bool {
        let mut ahead = self.clone();
        (age..=self.rules.actions[action].window).any(|_| {
            is_legal(&ahead) || {
                ahead.pass();
                false
            }
        })
    }

    /// Whether some way of setting the tags lets the request run, with each timed one that blocks left on.
    fn has_hope(&self, index: usize) -> bool {
        let (all, age) = &self.requests[index];
        all.iter().any(|&action| {
            self.is_in_time(action, *age, |ahead| {
                let rule = &self.rules.actions[action];
                let is_timed = |tag: usize| (1..1000).contains(&ahead.tag_left[tag]);
                let mut best = ahead.clone();
                best.tag_left = [1; TAGS];
                let is_running = best
                    .last
                    .is_some_and(|(last, time)| time < self.rules.actions[last].length);
                !(0..TAGS).any(|tag| rule.blocked_by.0 >> tag & 1 != 0 && is_timed(tag))
                    && best.cooldown_left[action] <= 0
                    && (best.is_cancel(action)
                        || !(rule.follow_up || is_running && rule.length > 0))
            })
        })
    }

    fn choose(&self, (all, age): &(Vec<usize>, Time)) -> Option<usize> {
        let rules = self.rules;
        let legal = all
            .iter()
            .copied()
            .filter(|&it| rules.actions[it].window >= *age && self.is_legal(it));
        let best = legal.min_by_key(|&it| Reverse((rules.strength(it), self.is_cancel(it))))?;
        let mut better = all
            .iter()
            .filter(|&&it| rules.strength(it) > rules.strength(best));
        (!better.any(|&it| self.is_in_time(it, *age, |ahead| ahead.is_legal(it)))).then_some(best)
    }

    fn end_move(&mut self) {
        (self.last, self.tag_left[MOVE_TAG]) = (None, 0);
    }

    fn consume(&mut self) -> Option<Action> {
        let all = self.requests.iter().enumerate();
        let legal = all.filter_map(|(index, request)| Some((index, self.choose(request)?)));
        let (index, action) = legal.min_by_key(|it| -self.rules.actions[it.1].priority)?;
        self.requests.remove(index);
        self.cooldown_left[action] = self.rules.actions[action].cooldown;
        if self.rules.actions[action].length > 0 {
            self.end_move();
            self.last = Some((action, 0));
        }
        Some(Action(action as u8))
    }
}

#[test]
fn the_buffer_agrees_with_the_model() {
    let mut cancels = 0;
    for seed in 0..600 {
        let random = &mut Rng::with_seed(seed);
        let count = random.usize(2..9);
        let rules = Rules::any(random, count);
        let mut intents = rules.build();
        for (id, &pattern) in (0..).zip(&rules.patterns) {
            intents.bind(Action(id), PATTERNS[pattern].0).unwrap();
        }
        let mut model = Model {
            rules: &rules,
            tag_left: [0; TAGS],
            cooldown_left: vec![0; count],
            last: None,
            requests: Vec::new(),
        };
        let mut thaw_at = 0;
        for now in 0..150 {
            if now > thaw_at {
                model.pass();
            }
            let (tag, ticks) = (random.usize(..TAGS), random.i64(0..9));
            match random.u8(..24) {
                0..4 if now >= thaw_at => {
                    intents
                        .set_tags_until(Tags(1 << tag), now + ticks, now)
                        .unwrap();
                    model.tag_left[tag] = ticks;
                }
                4 => {
                    intents.set_tags(Tags(1 << tag), true, now).unwrap();
                    model.tag_left[tag] = Time::MAX;
                }
                5 => {
                    intents.end_move(now).unwrap();
                    model.end_move();
                }
                6 if now > thaw_at => {
                    thaw_at = now + ticks;
                    intents.freeze_until(thaw_at, now).unwrap();
                }
                _ => {}
            }
            let (pressed, down) = (
                [1, 2, 0, 0, 0][random.usize(..5)],
                4 * u32::from(now / 20 % 2 == 1),
            );
            intents
                .feed(
                    &InputSample {
                        down,
                        pressed,
                        ..InputSample::default()
                    },
                    now,
                )
                .unwrap();
            model.press(pressed, down != 0);
            if random.u8(..5) > 0 {
                let was_running = intents.running_move().is_some();
                let expected = (now >= thaw_at).then(|| model.consume()).flatten();
                let given = intents
                    .try_consume_next(now)
                    .unwrap()
                    .map(|intent| intent.action);
                assert_eq!(given, expected, "seed {seed}, tick {now}");
                cancels += u32::from(
                    was_running && given.is_some() && model.last.is_some_and(|last| last.1 == 0),
                );
            }
        }
    }
    assert!(cancels > 1000, "{cancels}");
}
