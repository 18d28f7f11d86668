//! A file's cancels, and the groups of actions that they lead into.

use super::mistakes::{Mistakes, quoted};
use super::numbers::is_same_name;
use super::settings::Context;
use super::values::{Pair, Value, Word};
use crate::input::IdSet;
use crate::rules::intents::Cancels;
use crate::{Action, Cancel, Tags, Time};
use std::ops::Range;
use toml::de::DeValue;

/// The names of the actions and of their groups.
pub(super) struct Targets<'a>(Vec<(&'a str, IdSet)>);

/// One entry of a list of cancels.
pub(super) struct Written {
    pub cancel: Cancel,
    pub into: IdSet,
    /// Of its `when`, or else of all of it.
    pub span: Range<usize>,
}

impl<'a> Targets<'a> {
    pub fn new(actions: &[(&'a str, u8)]) -> Self {
        let each = |&(name, id)| (name, IdSet::from_iter([id]));
        Self(actions.iter().map(each).collect())
    }

    pub fn has(&self, name: &Word) -> bool {
        self.0.iter().any(|known| is_same_name(known.0, name.text))
    }

    fn find(&self, names: &[Word], mistakes: &mut Mistakes) -> IdSet {
        let known = self.0.iter().copied();
        let each = names
            .iter()
            .filter_map(|it| mistakes.one_of(it, "action", known.clone()));
        each.flatten().collect()
    }

    pub fn add_group(&mut self, name: &Word<'a>, members: &[Word], mistakes: &mut Mistakes) {
        if self.has(name) {
            let advice = || {
                format!(
                    "{} is an action already; rename the group",
                    quoted(name.name())
                )
            };
            mistakes.add::<()>(name.span.clone(), advice);
        }
        self.0.push((name.name(), self.find(members, mistakes)));
    }

    /// The `cancels` among an action's `pairs`, if it has that key.
    pub fn cancels(
        &self,
        pairs: &[Pair],
        context: &Context,
        mistakes: &mut Mistakes,
    ) -> Option<Vec<Written>> {
        let (_, value) = pairs
            .iter()
            .find(|pair| is_same_name(pair.0.text, "cancels"))?;
        let items = match value.get_ref() {
            DeValue::Array(items) => items,
            _ => std::slice::from_ref(*value),
        };
        Some(Vec::from_iter(
            items
                .iter()
                .filter_map(|item| self.cancel(item, context, mistakes)),
        ))
    }

    /// The same for `[defaults]`. Only a span that fits no move at all is a mistake there.
    pub fn usual_cancels(
        &self,
        pairs: &[Pair],
        context: &Context,
        mistakes: &mut Mistakes,
    ) -> Vec<Written> {
        let all = self.cancels(pairs, context, mistakes).unwrap_or_default();
        for Written { cancel, span, .. } in &all {
            if let Err(error) = cancel.check(Time::MAX) {
                mistakes.add::<()>(span.clone(), || error.to_string());
            }
        }
        all
    }

    fn cancel(&self, value: &Value, context: &Context, mistakes: &mut Mistakes) -> Option<Written> {
        let Some(table) = value.get_ref().as_table() else {
            let advice = "write a cancel as in { into = [\"roll\"], when = \"8f..20f\" }";
            return mistakes.add(value.span(), || advice.into());
        };
        let (mut values, keys) = ([None; 3], ["into", "when", "needs"]);
        let mut has_unknown_key = false;
        for (word, value) in mistakes.pairs(table) {
            match mistakes.one_of(&word, "key", keys.into_iter().zip(0..)) {
                Some(index) => values[index] = Some(value),
                None => has_unknown_key = true,
            }
        }
        let [into, when, needs] = values;
        let is_empty = |it: &Value| it.get_ref().as_array().is_some_and(|list| list.is_empty());
        if into.is_none_or(is_empty) && !has_unknown_key {
            let advice = "a cancel must say what it leads into, as in into = [\"roll\"]";
            mistakes.add::<()>(value.span(), || advice.into());
        }
        let into = into.map(|it| mistakes.strings(it)).unwrap_or_default();
        let into = self.find(&into, mistakes);
        let needs = needs.map_or(Tags::NONE, |it| context.tags(it, mistakes));
        let (start, end) = when.map_or(Some((0, None)), |it| mistakes.span(it, context.units))?;
        Some(Written {
            cancel: Cancel { start, end, needs },
            into,
            span: when.unwrap_or(value).span(),
        })
    }
}

/// The cancels of an action of this `length`: its `own`, or else the `usual` ones that fit it.
pub(super) fn gather(
    own: Option<&[Written]>,
    usual: &[Written],
    length: Time,
    mistakes: &mut Mistakes,
) -> Cancels {
    let (mut cancels, mut count) = (Cancels::default(), 0);
    let fits = |it: &&Written| own.is_some() || it.cancel.check(length).is_ok();
    for Written { cancel, into, span } in own.unwrap_or(usual).iter().filter(fits) {
        // Repeats count too, or a group could make a short file slow.
        count += into.count();
        if let Err(error) = Cancels::check_count(count) {
            mistakes.past_limit::<()>(span.clone(), error.cause());
            break;
        }
        let add = |()| { *into }.try_for_each(|id| cancels.add(Action(id), *cancel, true));
        if let Err(error) = cancel.check(length).and_then(add) {
            mistakes.add::<()>(span.clone(), || error.to_string());
        }
    }
    cancels
}
