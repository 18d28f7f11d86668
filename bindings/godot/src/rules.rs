//! The settings of an action, a queue or the controls as a dictionary. The keys come from the core's
//! tables of settings.

use crate::constants::Forgive;
use crate::convert::{name, wrong_type};
use crate::names::Names;
use crate::refusal::{Refusal, Result};
use forgive::{
    ActionConfig, ControlsConfig, Fields, Number, QueueConfig, Tags, Time, Visitor, WhenFull,
};
use godot::prelude::*;
use std::any::Any;

/// Tags that are new to `tags` are added to it.
pub fn action(
    rules: &AnyDictionary,
    units_per_second: Time,
    tags: &mut Names,
    queues: &Names,
) -> Result<ActionConfig> {
    let defaults = ActionConfig::new(units_per_second);
    read(
        rules,
        defaults,
        "an action has no such rule",
        |key, value, kind| match kind {
            Kind::Tags => Ok(mask(value, tags)?.0 as i64),
            _ if key == "queue" => queue_id(value, queues),
            _ => number(value, kind),
        },
    )
}

pub fn queue(rules: &AnyDictionary) -> Result<QueueConfig> {
    let unknown = "a queue has no such rule";
    read(rules, QueueConfig::default(), unknown, |_, value, kind| {
        number(value, kind)
    })
}

pub fn controls(settings: &AnyDictionary, config: ControlsConfig) -> Result<ControlsConfig> {
    let unknown = "the controls have no such setting";
    read(settings, config, unknown, |_, value, kind| {
        number(value, kind)
    })
}

pub fn of_action(config: ActionConfig, tags: &Names, queues: &Names) -> VarDictionary {
    let mut rules = dictionary(config, |mask| {
        let bits = (0..u64::BITS as u8).filter(|bit| mask >> bit & 1 != 0);
        Array::from_iter(bits.map(|bit| tags.name(bit)))
    });
    let queue = config.queue.checked_sub(1).map(|id| queues.name(id));
    rules.set("queue", &queue.unwrap_or_default());
    rules
}

pub fn of_queue(config: QueueConfig) -> VarDictionary {
    dictionary(config, |_| Array::new())
}

pub fn of_controls(config: ControlsConfig) -> VarDictionary {
    dictionary(config, |_| Array::new())
}

/// The types of setting that a script sees in a way of their own.
#[derive(Clone, Copy)]
enum Kind {
    Bool,
    Tags,
    WhenFull,
    Other,
}

/// Shows a function each setting but the rate as a number, and stores the number that it returns.
/// It ends at the first refusal.
struct Each<'a> {
    visit: &'a mut dyn FnMut(&'static str, Kind, i64) -> Result<i64>,
    result: Result,
}

impl<T: Number + Any> Visitor<T> for Each<'_> {
    fn visit(&mut self, key: &'static str, value: &mut T) {
        if key == "units_per_second" || self.result.is_err() {
            return;
        }
        let kind = match value as &dyn Any {
            any if any.is::<bool>() => Kind::Bool,
            any if any.is::<Tags>() => Kind::Tags,
            any if any.is::<WhenFull>() => Kind::WhenFull,
            _ => Kind::Other,
        };
        let result = (self.visit)(key, kind, value.to_number()).and_then(|number| {
            let refusal = || Refusal::argument(format!("{number} is out of range"));
            T::from_number(number).ok_or_else(refusal)
        });
        self.result = result
            .map(|new| *value = new)
            .map_err(|refusal| refusal.about(key));
    }
}

trait Config: for<'a> Fields<Each<'a>> + Sized {
    fn each(
        mut self,
        mut visit: impl FnMut(&'static str, Kind, i64) -> Result<i64>,
    ) -> Result<Self> {
        let mut each = Each {
            visit: &mut visit,
            result: Ok(()),
        };
        self.visit_each(&mut each);
        each.result.map(|()| self)
    }
}

impl<C: for<'a> Fields<Each<'a>>> Config for C {}

/// The keys are read in the dictionary's order, in which new tags get their numbers.
fn read<C: Config>(
    rules: &AnyDictionary,
    config: C,
    unknown: &str,
    mut convert: impl FnMut(&str, &Variant, Kind) -> Result<i64>,
) -> Result<C> {
    rules
        .iter_shared()
        .try_fold(config, |config, (key, value)| {
            let (key, mut is_known) = (name(&key)?.to_string(), false);
            let config = config.each(|setting, kind, old| {
                is_known |= setting == key;
                if setting == key {
                    convert(setting, &value, kind)
                } else {
                    Ok(old)
                }
            })?;
            let refusal = || Refusal::argument(unknown.into()).about(key);
            is_known.then_some(config).ok_or_else(refusal)
        })
}

fn dictionary(config: impl Config, tags: impl Fn(i64) -> Array<StringName>) -> VarDictionary {
    let mut all = VarDictionary::new();
    _ = config.each(|key, kind, number| {
        let value = match kind {
            Kind::Bool => (number != 0).to_variant(),
            Kind::Tags => tags(number).to_variant(),
            Kind::WhenFull if number == PRIORITY_WINS => Forgive::PRIORITY_WINS.to_variant(),
            _ => number.to_variant(),
        };
        all.set(key, &value);
        Ok(number)
    });
    all
}

/// The core's number for it. Stored scenes have another, which is `Forgive::PRIORITY_WINS`.
const PRIORITY_WINS: i64 = WhenFull::PriorityWins as i64;

fn number(value: &Variant, kind: Kind) -> Result<i64> {
    if let Kind::Bool = kind {
        let flag = value.try_to::<bool>();
        return flag.map(i64::from).map_err(|_| wrong_type("a bool", value));
    }
    match (
        kind,
        value.try_to().map_err(|_| wrong_type("an int", value))?,
    ) {
        (Kind::WhenFull, Forgive::PRIORITY_WINS) => Ok(PRIORITY_WINS),
        (Kind::WhenFull, other) if !(0..PRIORITY_WINS).contains(&other) => {
            Err(Refusal::argument(format!("{other} is not a policy")))
        }
        (_, number) => Ok(number),
    }
}

/// The core counts shared queues from 1.
fn queue_id(value: &Variant, queues: &Names) -> Result<i64> {
    let name = name(value)?;
    match queues.number(&name) {
        Some(number) => Ok(i64::from(number) + 1),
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
