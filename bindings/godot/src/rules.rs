//! Reads the rules of an action or a queue from a dictionary.

use crate::constants::Forgive;
use crate::convert::{name, narrow, wrong_type};
use crate::names::Names;
use crate::refusal::{Refusal, Result};
use forgive::{ActionConfig, QueueConfig, Sample, Tags, Time, WhenFull};
use godot::prelude::*;

/// Tags that are new to `tags` are added to it.
pub fn action(
    rules: &AnyDictionary,
    units_per_second: Time,
    tags: &mut Names,
    queues: &Names,
) -> Result<ActionConfig> {
    let mut config = ActionConfig::new(units_per_second);
    each(rules, |key, value| {
        match key {
            "window" => config.window = integer(value)?,
            "hold_limit" => config.hold_limit = integer(value)?,
            "depth" => config.depth = integer(value)?,
            "when_full" => config.when_full = when_full(value)?,
            "queue" => config.queue = queue_id(value, queues)?,
            "priority" => config.priority = integer(value)?,
            "sample" => config.sample = sample(value)?,
            "drop_on_release" => config.drop_on_release = flag(value)?,
            "runs_in_freeze" => config.runs_in_freeze = flag(value)?,
            "needs" => config.needs = mask(value, tags)?,
            "blocked_by" => config.blocked_by = mask(value, tags)?,
            "cancel_windows" => config.cancel_windows = mask(value, tags)?,
            "cancellable" => config.cancellable = mask(value, tags)?,
            "dropped_by" => config.dropped_by = mask(value, tags)?,
            _ => return Err(Refusal::argument("an action has no such rule".into())),
        }
        Ok(())
    })?;
    Ok(config)
}

pub fn queue(rules: &AnyDictionary) -> Result<QueueConfig> {
    let mut config = QueueConfig::default();
    each(rules, |key, value| {
        match key {
            "depth" => config.depth = integer(value)?,
            "when_full" => config.when_full = when_full(value)?,
            "in_order" => config.in_order = flag(value)?,
            _ => return Err(Refusal::argument("a queue has no such rule".into())),
        }
        Ok(())
    })?;
    Ok(config)
}

fn each(rules: &AnyDictionary, mut apply: impl FnMut(&str, &Variant) -> Result) -> Result {
    rules.iter_shared().try_for_each(|(key, value)| {
        let key = name(&key)?.to_string();
        apply(&key, &value).map_err(|refusal| refusal.about(key))
    })
}

fn integer<T: TryFrom<i64>>(value: &Variant) -> Result<T> {
    narrow(value.try_to().map_err(|_| wrong_type("an int", value))?)
}

fn flag(value: &Variant) -> Result<bool> {
    value.try_to().map_err(|_| wrong_type("a bool", value))
}

fn when_full(value: &Variant) -> Result<WhenFull> {
    match integer(value)? {
        Forgive::NEWEST_WINS => Ok(WhenFull::NewestWins),
        Forgive::OLDEST_WINS => Ok(WhenFull::OldestWins),
        Forgive::PRIORITY_WINS => Ok(WhenFull::PriorityWins),
        other => Err(Refusal::argument(format!("{other} is not a policy"))),
    }
}

fn sample(value: &Variant) -> Result<Sample> {
    match integer(value)? {
        Forgive::SAMPLE_AT_PRESS => Ok(Sample::AtPress),
        Forgive::SAMPLE_AT_EXECUTION => Ok(Sample::AtExecution),
        other => Err(Refusal::argument(format!("{other} is not a SAMPLE_*"))),
    }
}

/// The core counts shared queues from 1.
fn queue_id(value: &Variant, queues: &Names) -> Result<u8> {
    let name = name(value)?;
    match queues.number(&name) {
        Some(number) => Ok(number + 1),
        None if name.is_empty() => Ok(0),
        None => Err(queues.unknown(&name)),
    }
}

pub fn mask(value: &Variant, tags: &mut Names) -> Result<Tags> {
    let list: AnyArray = value
        .try_to_relaxed()
        .map_err(|_| wrong_type("an array of tags", value))?;
    list.iter_shared().try_fold(Tags::NONE, |mask, tag| {
        Ok(mask | Tags(1 << tags.add(&name(&tag)?)?))
    })
}
