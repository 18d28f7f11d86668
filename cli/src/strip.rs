//! The short timeline around a lost press, as rows of text.

use crate::rate::Rate;
use crate::subject::{Subject, tags_of, why_of};
use forgive::{Action, CapturedPress, Condition, Fate, ObjectKind, Time, printable};
use serde::Serialize;
use std::collections::BTreeMap;
use std::io::{self, Write};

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
    pub subject: &'a Subject,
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

impl Strip {
    pub fn print(&self, rate: Rate, out: &mut impl Write) -> io::Result<()> {
        let labels = Vec::from_iter(
            self.rows
                .iter()
                .map(|row| printable(&row.label).to_string()),
        );
        let width = labels
            .iter()
            .map(|label| label.chars().count())
            .max()
            .unwrap_or(0);
        for (label, row) in labels.iter().zip(&self.rows) {
            writeln!(out, "  {label:width$} |{}", row.cells)?;
        }
        if self.column > 1 {
            writeln!(
                out,
                "  {:width$}  a column is {}",
                "",
                rate.length(self.column)
            )?;
        }
        Ok(())
    }
}

impl<'a> Lanes<'a> {
    pub fn new(subject: &'a Subject) -> Self {
        let (mut conditions, mut presses) =
            (BTreeMap::<_, Lane>::new(), BTreeMap::<_, Lane>::new());
        for span in subject.capture.spans() {
            conditions
                .entry(span.condition)
                .or_default()
                .push((span.from, span.to));
        }
        let requests = subject.capture.presses().iter();
        for press in requests.filter(|press| !matches!(press.fate, Fate::Missed(..))) {
            presses
                .entry(press.action)
                .or_default()
                .push((press.from, press.from.saturating_add(1)));
        }
        Self {
            subject,
            conditions,
            presses,
        }
    }

    /// `None` for a pattern's near miss, which has no wait to show.
    pub fn around(&self, press: &CapturedPress) -> Option<Strip> {
        let why = why_of(press).filter(|_| matches!(press.fate, Fate::Lost(_)))?;
        let (subject, life) = (self.subject, press.to - press.from);
        let column = (subject.rate().0 / 60).max((life - 1) / LIFE + 1).max(1);
        let start_of = |index: Time| {
            press
                .from
                .saturating_add((index - BEFORE).saturating_mul(column))
        };
        let draw = |lane: Option<&Lane>, mark: char| {
            let mut lane = lane.map_or(&[][..], Vec::as_slice);
            Vec::from_iter((0..COLUMNS).map(|index| {
                let is_over = |span: &(Time, Time)| span.1 <= start_of(index);
                if lane.first().is_some_and(is_over) {
                    lane = &lane[lane.partition_point(is_over)..];
                }
                let holds = lane
                    .first()
                    .is_some_and(|span| span.0 < start_of(index + 1));
                if holds { mark } else { ' ' }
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
        if let Some(other) = why.other_action {
            let mut cells = draw(self.conditions.get(&Condition::Move(other)), '=');
            let presses = draw(
                self.presses.get(&other).filter(|_| other != press.action),
                '+',
            );
            cells
                .iter_mut()
                .zip(presses)
                .filter(|it| it.1 != ' ')
                .for_each(|(cell, mark)| *cell = mark);
            rows.extend(
                Some(row(subject.action(other), cells)).filter(|row| !row.cells.is_empty()),
            );
        }

        let tags = tags_of(why);
        let has_ground = subject.capture.kind() != ObjectKind::Intents;
        // These are shown even where they never held, as that is the news.
        for condition in has_ground
            .then_some(Condition::Grounded)
            .into_iter()
            .chain(tags)
        {
            rows.push(row(
                subject.condition(condition),
                draw(self.conditions.get(&condition), '='),
            ));
        }
        let others = [Condition::Wall, Condition::Blocked, Condition::Frozen].map(|condition| {
            row(
                subject.condition(condition),
                draw(self.conditions.get(&condition), '='),
            )
        });
        rows.extend(others.into_iter().filter(|row| !row.cells.is_empty()));
        Some(Strip { column, rows })
    }
}
