//! Finds what a designer cannot see in a move set. It reports only what is sure.

use crate::input::IdSet;
use crate::rules::intents::Definitions;
use crate::rules::patterns::{Binding, text_of};
use crate::{Action, ActionConfig, Cancel, ChordMode, Intents, Tags};
use std::cmp::Reverse;

/// What the check says of one action.
#[derive(Debug)]
pub enum Finding<'a> {
    /// It needs these tags, and they block or drop it.
    Contradiction(Tags),
    /// Each of its patterns always goes to one of these actions instead.
    Shadowed(Vec<Action>),
    /// It is a follow-up, and no move that can run leads into it.
    Unreached,
    /// Its chord holds back the presses of these actions.
    Delays {
        /// The chord's pattern.
        pattern: &'a str,
        /// Whether it does so at any time, and not only after other input.
        is_always: bool,
        /// Those that it holds back.
        actions: Vec<Action>,
    },
}

/// Whether `first` is alive and free to run whenever `other` is, the moves apart.
fn is_as_free(first: &ActionConfig, other: &ActionConfig) -> bool {
    let lifted = other.cancellable & first.blocked_by;
    let is_lifted_alike = lifted == Tags::NONE
        || other.cancel_windows == Tags::NONE
        || first.cancellable.contains(lifted)
            && first.cancel_windows.contains(other.cancel_windows);
    other.needs.contains(first.needs)
        && other.blocked_by.contains(first.blocked_by)
        && is_lifted_alike
        && first.cooldown == 0
        && first.window >= other.window
        && first.window.max(first.hold_limit) >= other.hold_limit
        && first.drop_on_release <= other.drop_on_release
}

/// Whether each cancel into `other` lies within one into `first`.
fn has_each_cancel(defined: &Definitions, first: Action, other: Action) -> bool {
    defined.cancels.iter().all(|(from, cancels)| {
        let length = defined.of(Action(from)).length;
        let is_within = |inner: &Cancel, outer: &Cancel| {
            outer.start <= inner.start
                && outer.end_in(length) >= inner.end_in(length)
                && inner.needs.contains(outer.needs)
        };
        cancels.spans_into(other).all(|inner| {
            cancels
                .spans_into(first)
                .any(|outer| is_within(inner, outer))
        })
    })
}

/// Whether the action of `first`, which comes before `other`, takes each press of that.
fn shadows(defined: &Definitions, first: &Binding, other: &Binding) -> bool {
    let [own, its] = [first, other].map(|binding| defined.of(binding.action));
    if !its.dropped_by.contains(own.dropped_by) || !first.covers(other) {
        return false;
    }
    let is_stronger = first.strength() > other.strength();
    let mut all = defined.cancels.iter();
    if own.no_fallback && (is_stronger || all.all(|it| !it.1.targets.has(other.action.0))) {
        return true;
    }
    let is_unbound = own.length == 0 && !own.follow_up;
    is_as_free(own, its)
        && (its.follow_up || !own.follow_up && (own.length == 0 || its.length > 0))
        && (is_unbound && is_stronger || has_each_cancel(defined, first.action, other.action))
}

fn why_never(
    defined: &Definitions,
    bindings: &[Binding],
    action: Action,
) -> Option<Finding<'static>> {
    let rule = defined.of(action);
    let contradicting = rule.needs & (rule.dropped_by | rule.blocking(rule.needs, !Tags::NONE));
    if contradicting != Tags::NONE {
        return Some(Finding::Contradiction(contradicting));
    }
    let order = |(index, it): (usize, &Binding)| {
        (
            it.strength(),
            defined.of(it.action).priority,
            Reverse(index),
        )
    };
    let (all, mut by) = (bindings.iter().enumerate(), IdSet::default());
    for own in all.clone().filter(|it| it.1.action == action) {
        let mut before = all
            .clone()
            .filter(|&it| it.1.action != action && order(it) > order(own));
        by.insert(before.find(|it| shadows(defined, it.1, own.1))?.1.action.0);
    }
    (!by.is_empty()).then(|| Finding::Shadowed(by.map(Action).collect()))
}

/// The findings about a buffer's rules, by action.
pub fn check_moves(intents: &Intents) -> Vec<(Action, Finding<'_>)> {
    let (defined, bindings) = (&intents.rule.buffer.defined, intents.rule.reader.bindings());
    let actions = || defined.actions.iter().map(|it| Action(it.0));
    let mut found =
        Vec::from_iter(actions().filter_map(|it| Some((it, why_never(defined, bindings, it)?))));

    let mut open = Vec::from_iter(actions().filter(|&it| !defined.of(it).follow_up));
    let mut reached = IdSet::from_iter(open.iter().map(|it| it.0));
    while let Some(from) = open.pop() {
        let into = intents.cancels(from).map(|it| it.0);
        open.extend(into.filter(|it| reached.insert(it.0)));
    }
    found.retain(|it| reached.has(it.0.0));
    found.extend(
        actions()
            .filter(|it| !reached.has(it.0))
            .map(|it| (it, Finding::Unreached)),
    );

    for chord in bindings
        .iter()
        .filter(|_| intents.controls().chord_mode == ChordMode::Wait)
    {
        let held = IdSet::from_iter(
            bindings
                .iter()
                .filter(|it| chord.holds_back(it))
                .map(|it| it.action.0),
        );
        let delays = Finding::Delays {
            pattern: text_of(chord.source()),
            is_always: chord.is_bare(),
            actions: held.map(Action).collect(),
        };
        found.extend((!held.is_empty()).then_some((chord.action, delays)));
    }
    found
}
