//! Runs the survivors once, to find their presses and their spans.

use super::elapsed::Elapsed;
use super::endings::Endings;
use super::objects::{Reviewed, replay};
use super::spans::SpanLog;
use super::{CapturedPress, Fate, Span, Window};
use crate::capture::{Item, Part, Setup};
use crate::object::{Common, Object};
use crate::rules::patterns::Tries;
use crate::watch::Log;
use crate::{Cause, Error, Result, Time, Why};

/// The most presses and spans in a file. A small file of copied calls could otherwise fill memory.
pub(super) const MAX_RECORDS: usize = 1 << 21;
pub(super) const TOO_MANY: Error = Error::Limit("capture has over 2097152 presses and spans");

pub(super) struct Findings {
    pub presses: Vec<CapturedPress>,
    pub spans: Vec<Span>,
    pub start: Time,
    pub end: Time,
    pub units_per_second: Time,
    pub near_miss_range: Time,
    pub windows: Vec<(Window, Time)>,
}

pub(super) struct Finder<T: Reviewed> {
    /// It has telemetry only if the file has no endings of its own.
    object: Object<T>,
    elapsed: Elapsed,
    endings: Endings,
    spans: SpanLog,
    tries: Tries,
    misses: Vec<CapturedPress>,
}

impl<T: Reviewed> Finder<T> {
    pub fn new(part: &Part) -> Result<Self> {
        let mut object = T::blank(part.is_old())?;
        if let Some(telemetry) = object.watcher.get_mut() {
            telemetry.log.records = Log::room()?;
        }
        Ok(Self {
            object,
            elapsed: Elapsed::default(),
            endings: Endings::default(),
            spans: SpanLog::new(),
            tries: Tries::default(),
            misses: Vec::new(),
        })
    }

    /// How many presses and spans it has.
    pub fn count(&self) -> usize {
        self.endings.presses.len() + self.misses.len() + self.spans.spans.len()
    }

    pub fn add(&mut self, item: Item<T::Call>) {
        let Self {
            object, elapsed, ..
        } = self;
        if let Item::Record(record) = item {
            return self.endings.add(record, elapsed);
        }
        let (before, conditions) = (*elapsed, object.rule.conditions());
        // Other rules than the game's may refuse a call.
        _ = replay(object, item);
        elapsed.follow(&item, object.rule.now());
        if elapsed.now != before.now && before.clock.is_some() {
            self.spans.note(conditions, &before, &object.rule);
        }
        let is_load = matches!(item, Item::Setup(Setup::Load { .. }));
        for record in object
            .watcher
            .get_mut()
            .into_iter()
            .flat_map(|it| it.log.records.drain(..))
        {
            self.endings
                .add(record, if is_load { &before } else { elapsed });
        }
        // What a setup brings with it is no new try at a pattern.
        let is_call = matches!(item, Item::Call(..));
        object
            .rule
            .near_misses(&mut self.tries, |action, pattern, why| {
                self.misses.extend(is_call.then(|| CapturedPress {
                    action,
                    stamp: elapsed.clock.unwrap_or(0),
                    from: elapsed.now,
                    to: elapsed.now,
                    fate: Fate::Missed(why, pattern.into()),
                }));
            });
    }

    pub fn finish(self, part: &Part) -> Findings {
        let (rule, elapsed, mut presses) = (&self.object.rule, self.elapsed, self.endings.finish());
        presses.extend(rule.requests().map(|request| CapturedPress {
            action: request.action,
            stamp: request.since.at(),
            from: elapsed.at(request.since.at()),
            to: elapsed.now,
            fate: match part.is_destroyed {
                true => Fate::Lost(Why::new(Cause::Destroyed)),
                false => Fate::Waiting,
            },
        }));
        add_misses(&mut presses, self.misses);
        for press in &mut presses {
            press.from = press.from.clamp(elapsed.start, elapsed.now);
            press.to = press.to.clamp(press.from, elapsed.now);
        }
        presses.sort_by_key(|press| press.from);
        let Common {
            units_per_second,
            near_miss_range,
            ..
        } = self.object.common();
        Findings {
            presses,
            spans: self.spans.finish(&elapsed, rule),
            start: elapsed.start,
            end: elapsed.now,
            units_per_second,
            near_miss_range,
            windows: rule.windows(),
        }
    }
}

/// It leaves out those whose press did nothing else, and so is a loss with the same cause.
fn add_misses(presses: &mut Vec<CapturedPress>, mut misses: Vec<CapturedPress>) {
    let unmatched = presses.iter().filter_map(|press| match press.fate {
        Fate::Lost(why) if why.step > 0 => Some((press.action, press.to, press.from, why.cause)),
        _ => None,
    });
    let mut unmatched = Vec::from_iter(unmatched);
    unmatched.sort_unstable();
    misses.retain(|miss| {
        let next = unmatched.partition_point(|it| (it.0, it.1) < (miss.action, miss.from));
        !unmatched
            .get(next)
            .is_some_and(|&(action, _, from, cause)| {
                let is_alike = matches!(miss.fate, Fate::Missed(why, _) if why.cause == cause);
                action == miss.action && from <= miss.from && is_alike
            })
    });
    presses.append(&mut misses);
}
