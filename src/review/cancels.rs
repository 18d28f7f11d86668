//! A cancel's span as two windows that can be tried.

use super::lives::Life;
use super::{CancelId, Window};
use crate::rules::intents::{Buffer, Definitions};
use crate::{Action, Cancel, Time};

/// A move's spans in their order.
fn spans_of(from: Action, defined: &Definitions) -> Vec<(CancelId, Cancel)> {
    let mut all = Vec::<(CancelId, Cancel)>::new();
    for (cancel, into) in defined.cancels_of(from).by_span() {
        let number = all.iter().filter(|earlier| earlier.0.into == into).count() as u16;
        all.push((CancelId { from, into, number }, cancel));
    }
    all
}

/// The span's index among its move's, unless the rules have no such span at present.
fn find(id: CancelId, defined: &Definitions) -> Option<usize> {
    let spans = defined.cancels_of(id.from).by_span().enumerate();
    let mut alike = spans.filter(|(_, (_, into))| *into == id.into);
    Some(alike.nth(id.number.into())?.0)
}

pub(super) fn windows(defined: &Definitions) -> impl Iterator<Item = (Window, Time)> {
    let moves = defined.cancels.iter();
    let spans = moves.flat_map(|(from, _)| spans_of(Action(from), defined));
    spans.flat_map(|(id, cancel)| {
        let end = cancel.end_in(defined.of(id.from).length);
        [
            (Window::CancelStart(id), cancel.start),
            (Window::CancelEnd(id), end),
        ]
    })
}

pub(super) fn set(defined: &mut Definitions, window: Window, value: Time) {
    if let Some(id) = window.cancel()
        && let Some(index) = find(id, defined)
        && let Some(cancels) = defined.cancels.get_mut(id.from.0)
    {
        match window {
            Window::CancelStart(_) => cancels.spans[index].start = value,
            _ => cancels.spans[index].end = Some(value),
        }
        cancels.reach = cancels.reach.max(value);
    }
}

/// Whether the press could have taken the cancel, and came during its move or near its span.
pub(super) fn concerns(buffer: &Buffer, id: CancelId, press: &Life) -> bool {
    let Some(last) = buffer.moves.last.filter(|last| last.action == id.from) else {
        return false;
    };
    let (cancels, length) = (
        buffer.defined.cancels_of(id.from),
        buffer.defined.of(id.from).length,
    );
    let reach = cancels
        .reach
        .max(length)
        .saturating_add(buffer.config.near_miss_range);
    let mut candidates = press.candidates.chain([press.action.0]);
    last.since.age(press.stamp) < reach
        && candidates.any(|action| id.into.has(action))
        && find(id, &buffer.defined).is_some()
}
