//! The short timeline around a lost press, as rows of text.

use crate::playtest::{Playtest, tags_of, why_of};
use forgive::{Action, CapturedPress, Condition, Fate, ObjectKind, Time};
use serde::Serialize;
use std::collections::BTreeMap;

pub const LEGEND: &str =
    "In the timelines, * is the press, - its wait, x its end and + another press.";
/// The columns before the press, for its life at most, and in all.
const BEFORE: Time = 20;
const LIFE: Time = 14;
const COLUMNS: Time = 50;

/// Times from a start to before an end, in order.
type Lane = Vec<(Time, Time)>;

/// A capture's spans and presses, sorted so that each timeline costs the same however long it is.
pub struct Lanes<'a> {
    playtest: &'a Playtest,
    conditions: BTreeMap<Condition, Lane>,
    presses: BTreeMap<Action, Lane>,
}

#[derive(Serialize)]
pub struct Strip {
    /// The time that a column stands for.
    pub column: Time,
    pub rows: Vec<Row>,
}

#[derive(Serialize)]
pub struct Row {
    pub label: String,
    pub cells: String,
}

impl<'a> Lanes<'a> {
    pub fn new(playtest: &'a Playtest) -> Self {
        let (mut conditions, mut presses) =
            (BTreeMap::<_, Lane>::new(), BTreeMap::<_, Lane>::new());
        for span in playtest.capture.spans() {
            conditions
                .entry(span.condition)
                .or_default()
                .push((span.from, span.to));
        }
        let requests = playtest.capture.presses().iter();
        for press in requests.filter(|press| !matches!(press.fate, Fate::Missed(..))) {
            presses
                .entry(press.action)
                .or_default()
                .push((press.from, press.from.saturating_add(1)));
        }
        presses.values_mut().for_each(|lane| lane.sort_unstable());
        Self {
            playtest,
            conditions,
            presses,
        }
    }

    /// `None` for a pattern's near miss, which has no wait to show.
    pub fn around(&self, press: &CapturedPress) -> Option<Strip> {
        let why = why_of(press).filter(|_| matches!(press.fate, Fate::Lost(_)))?;
        let (playtest, life) = (self.playtest, press.to - press.from);
        let column = (playtest.rate().0 / 60).max((life - 1) / LIFE + 1).max(1);
        let start_of = |index: Time| {
            press
                .from
                .saturating_add((index - BEFORE).saturating_mul(column))
        };
        let draw = |lane: Option<&Lane>, mark: char| {
            let lane = lane.map_or(&[][..], Vec::as_slice);
            Vec::from_iter((0..COLUMNS).map(|index| {
                let next = lane.get(lane.partition_point(|span| span.1 <= start_of(index)));
                if next.is_some_and(|span| span.0 < start_of(index + 1)) {
                    mark
                } else {
                    ' '
                }
            }))
        };
        let row = |label, cells: Vec<char>| Row {
            label,
            cells: String::from_iter(cells).trim_end().into(),
        };

        let mut own = draw(self.presses.get(&press.action), '+');
        let (first, last) = (BEFORE as usize, (BEFORE + life / column) as usize);
        let waits = own[first..last].iter_mut().filter(|cell| **cell == ' ');
        waits.for_each(|cell| *cell = '-');
        (own[first], own[last]) = ('*', 'x');
        let mut rows = vec![row("press".into(), own)];
        if let Some(other) = why.other_action.filter(|&other| other != press.action) {
            rows.push(row(
                playtest.action(other),
                draw(self.presses.get(&other), '+'),
            ));
        }

        let tags = tags_of(why);
        let has_ground = playtest.capture.kind() != ObjectKind::Intents;
        // These are shown even where they never held, as that is the news.
        for condition in has_ground
            .then_some(Condition::Grounded)
            .into_iter()
            .chain(tags)
        {
            rows.push(row(
                playtest.condition(condition),
                draw(self.conditions.get(&condition), '='),
            ));
        }
        let others = [Condition::Wall, Condition::Blocked, Condition::Frozen].map(|condition| {
            row(
                playtest.condition(condition),
                draw(self.conditions.get(&condition), '='),
            )
        });
        rows.extend(others.into_iter().filter(|row| !row.cells.is_empty()));
        Some(Strip { column, rows })
    }
}
