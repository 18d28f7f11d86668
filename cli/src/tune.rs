//! `forgive tune`: what each other value of each window would have done.

use crate::files::{Failure, Files, cautions};
use crate::json;
use crate::playtest::Playtest;
use crate::rate::Rate;
use crate::rewrite::{self, Change};
use crate::subject::{Subject, counted};
use anyhow::{Context, Result, ensure};
use forgive::{Condition, Time, Window, printable};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub const CAVEAT: &str = "\
A saved press is not always one that the player still wanted. A long buffer acts on
presses that they had given up on, and long coyote time shows as a jump from thin air.
So take a suggestion as an upper bound, and play with it before you keep it.";
/// The suggested value keeps this many in a hundred of the presses that depend on the window.
pub const SHARE: usize = 95;
/// The most steps between 0 and the largest value that is tried.
const STEPS: Time = 40;
const CANCEL_START: &str = "cancel start";
const CANCEL_END: &str = "cancel end";

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    files: Files,
    /// Put the suggested windows into this rules file, and keep its comments and layout
    #[arg(long, value_name = "RULES")]
    write: Option<PathBuf>,
}

/// One window, in all the files that have it on the same clock.
#[derive(Serialize)]
pub struct Curve<'a> {
    /// The label of the objects that have it.
    pub label: String,
    /// The jump, the tracker, the action or the cancel.
    pub of: String,
    pub window: &'static str,
    pub units_per_second: Rate,
    /// The same window on another clock has a curve too.
    #[serde(skip)]
    has_twin: bool,
    /// What it was at the end of each file.
    pub now: BTreeSet<Time>,
    /// How many presses were tried, and how many of them the game used.
    pub presses: usize,
    pub used: usize,
    pub suggested: Option<Time>,
    pub values: Vec<Point<'a>>,
}

#[derive(Serialize)]
pub struct Point<'a> {
    pub value: Time,
    pub saved: Presses<'a>,
    pub lost: Presses<'a>,
}

/// Only the JSON lists them.
#[derive(Default, Serialize)]
#[serde(transparent)]
pub struct Presses<'a> {
    #[serde(skip)]
    pub count: usize,
    list: Vec<Press<'a>>,
}

#[derive(Serialize)]
struct Press<'a> {
    file: &'a str,
    time: Time,
}

/// How the curves are made.
#[derive(Clone, Copy)]
pub struct Detail {
    pub by_label: bool,
    pub lists_presses: bool,
}

/// The label, what the window is of, its name, and the rate.
type Key = (String, String, &'static str, Rate);

fn key(subject: &Subject, window: Window, by_label: bool) -> Key {
    let (of, name) = match (window, subject.capture.windows().len()) {
        (Window::Action(action), _) => (subject.action(action), "window"),
        (Window::CancelStart(id), _) => (subject.cancel(id), CANCEL_START),
        (Window::CancelEnd(id), _) => (subject.cancel(id), CANCEL_END),
        (_, 1) => (subject.object().into(), "window"),
        (Window::Buffer, _) => (subject.object().into(), "buffer_window"),
        (Window::Coyote, _) => (subject.object().into(), "coyote_window"),
        _ => (subject.object().into(), "wall_window"),
    };
    let label = if by_label {
        subject.capture.label()
    } else {
        ""
    };
    (label.into(), of, name, subject.rate())
}

/// A game without walls has no use for their window.
fn windows(subject: &Subject) -> impl Iterator<Item = (Window, Time)> {
    let has_walls = subject
        .capture
        .spans()
        .iter()
        .any(|span| span.condition == Condition::Wall);
    let all = subject.capture.windows().iter().copied();
    all.filter(move |window| has_walls || window.0 != Window::Wall)
}

/// From `range` below the values in force to as much above, in steps of a hundredth of a second or
/// more, and those values. What is no cancel starts from 0.
fn values(now: &BTreeSet<Time>, range: Time, (.., window, rate): &Key) -> BTreeSet<Time> {
    let [least, most] = [now.first(), now.last()].map(|it| it.copied().unwrap_or(0));
    let is_cancel = matches!(*window, CANCEL_START | CANCEL_END);
    let (foot, top) = (
        if is_cancel { (least - range).max(0) } else { 0 },
        most.saturating_add(range),
    );
    let step = (rate.0 / 100).max((top - foot - 1) / STEPS + 1).max(1);
    let steps = (0..=STEPS).map_while(|count| step.checked_mul(count)?.checked_add(foot));
    steps
        .filter(|&value| value <= top)
        .chain(now.iter().copied())
        .collect()
}

impl Curve<'_> {
    pub fn used_at(&self, point: &Point) -> usize {
        self.used + point.saved.count - point.lost.count
    }

    /// Such as `player, jump, buffer_window`.
    pub fn title(&self) -> String {
        let rate = self
            .has_twin
            .then(|| format!("at {} units a second", self.units_per_second.0));
        let parts = [
            &self.label,
            &self.of,
            self.window,
            &rate.unwrap_or_default(),
        ];
        let parts = Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty()));
        printable(&parts.join(", ")).to_string()
    }

    pub fn is_cancel(&self) -> bool {
        matches!(self.window, CANCEL_START | CANCEL_END)
    }

    /// The tightest value that keeps the share, unless no press depends on the window. A cancel
    /// only ever widens.
    fn suggest(&self) -> Option<Time> {
        let mut points = Vec::from_iter(&self.values);
        if self.window == CANCEL_START {
            points.reverse();
        }
        let is_now = |point: &&Point| self.now.contains(&point.value);
        let points = &points[points
            .iter()
            .position(is_now)
            .filter(|_| self.is_cancel())
            .unwrap_or(0)..];
        let gain = |point: &Point| self.used_at(point).saturating_sub(self.used_at(points[0]));
        let best = points
            .iter()
            .map(|point| gain(point))
            .max()
            .filter(|&best| best > 0)?;
        let enough = points
            .iter()
            .find(|point| 100 * gain(point) >= SHARE * best);
        enough.map(|point| point.value)
    }
}

pub fn curves(playtests: &[Playtest], detail: Detail) -> Result<Vec<Curve<'_>>> {
    let subjects = Vec::from_iter(playtests.iter().flat_map(|it| &it.subjects));
    let key = |subject, window| key(subject, window, detail.by_label);
    // For each window: its place among the curves, its values in force and how far to go past them.
    let mut ranges = BTreeMap::<Key, (usize, BTreeSet<Time>, Time)>::new();
    for &subject in &subjects {
        for (window, now) in windows(subject) {
            let next = (ranges.len(), BTreeSet::new(), 0);
            let range = ranges.entry(key(subject, window)).or_insert(next);
            range.1.insert(now);
            range.2 = range.2.max(subject.capture.near_miss_range());
        }
    }
    let mut in_order = Vec::from_iter(ranges.clone());
    in_order.sort_by_key(|(_, range)| range.0);
    let mut curves = Vec::from_iter(in_order.into_iter().map(|(key, (_, now, range))| {
        let point = |value| Point {
            value,
            saved: Presses::default(),
            lost: Presses::default(),
        };
        let values = values(&now, range, &key).into_iter().map(point).collect();
        let (label, of, window, rate) = key;
        let on = |rate| (label.clone(), of.clone(), window, Rate(rate));
        Curve {
            has_twin: ranges.range(on(0)..=on(Time::MAX)).count() > 1,
            label,
            of,
            window,
            units_per_second: rate,
            now,
            presses: 0,
            used: 0,
            suggested: None,
            values,
        }
    }));

    for &subject in &subjects {
        let (mut changes, mut places) = (Vec::new(), Vec::new());
        for (window, _) in windows(subject) {
            let curve = ranges[&key(subject, window)].0;
            for (index, point) in curves[curve].values.iter().enumerate() {
                changes.push((window, point.value));
                places.push((curve, index));
            }
        }
        subject.capture.what_if(&changes, |trial| {
            let (curve, index) = places[trial.change];
            let curve = &mut curves[curve];
            if index == 0 {
                curve.presses += 1;
                curve.used += usize::from(trial.was_used);
            }
            let presses = match (trial.was_used, trial.is_used) {
                (false, true) => &mut curve.values[index].saved,
                (true, false) => &mut curve.values[index].lost,
                _ => return,
            };
            let (file, time) = (&subject.file, trial.stamp);
            presses.count += 1;
            presses
                .list
                .extend(detail.lists_presses.then_some(Press { file, time }));
        })?;
    }
    curves.retain(|curve| curve.presses > 0);
    curves
        .iter_mut()
        .for_each(|curve| curve.suggested = curve.suggest());
    // A character has hundreds of cancels, so only those that lose presses are shown.
    curves.retain(|curve| !curve.is_cancel() || curve.suggested.is_some());
    Ok(curves)
}

fn print_curve(curve: &Curve, out: &mut impl Write) -> io::Result<()> {
    let (rate, presses) = (
        curve.units_per_second,
        counted(curve.presses, "press", "presses"),
    );
    write!(out, "{}: {} of {presses} used", curve.title(), curve.used)?;
    let outcome = |point: &Point| (point.saved.count, point.lost.count);
    if curve.values.iter().all(|point| outcome(point) == (0, 0)) {
        return writeln!(out, ", and no value would have changed that\n");
    }
    writeln!(out, "\n  {:>20}  {:>6}  {:>6}", "value", "saved", "lost")?;
    // The rows past the last change would all be alike.
    let is_news = |pair: &[Point]| {
        outcome(&pair[0]) != outcome(&pair[1]) || curve.now.contains(&pair[1].value)
    };
    let shown = curve
        .values
        .windows(2)
        .rposition(is_news)
        .map_or(1, |last| last + 2);
    for point in &curve.values[..shown] {
        let (saved, lost) = outcome(point);
        let now = if curve.now.contains(&point.value) {
            "  now"
        } else {
            ""
        };
        let suggested = if curve.suggested == Some(point.value) {
            "  suggested"
        } else {
            ""
        };
        writeln!(
            out,
            "  {:>20}  {saved:6}  {lost:6}{now}{suggested}",
            rate.length(point.value)
        )?;
    }
    writeln!(out)
}

fn print_changes(path: &Path, changes: &[Change], out: &mut impl Write) -> io::Result<()> {
    let file = path.display().to_string();
    let file = printable(&file);
    writeln!(out)?;
    for Change { of, window, value } in changes {
        match value {
            Some(value) => writeln!(out, "{file}: {}, {window} is now {value}", printable(of)),
            None => writeln!(out, "{file} has no action \"{}\".", printable(of)),
        }?;
    }
    if changes.iter().all(|change| change.value.is_none()) {
        writeln!(out, "{file} is unchanged.")?;
    }
    Ok(())
}

pub fn run(
    Options { files, write }: &Options,
    as_json: bool,
    out: &mut impl Write,
) -> Result<Vec<Failure>> {
    #[derive(Serialize)]
    struct Answer<'a> {
        windows: Vec<Curve<'a>>,
        caveat: String,
        rejudged: Vec<String>,
        written: Vec<Change>,
        errors: &'a [Failure],
    }
    let (playtests, failures) = files.captures();
    // A rules file has one window for all the objects that load it.
    let detail = Detail {
        by_label: write.is_none(),
        lists_presses: as_json,
    };
    let (windows, rejudged) = (curves(&playtests, detail)?, cautions(&playtests));
    let mut written = Vec::new();
    if let Some(path) = write {
        let unchanged = || format!("{} is unchanged", path.display());
        ensure!(
            failures.is_empty(),
            "{}: a capture could not be read",
            unchanged()
        );
        written = rewrite::run(path, &windows).with_context(unchanged)?;
    }
    if !as_json {
        rejudged
            .iter()
            .try_for_each(|line| writeln!(out, "{line}\n"))?;
    }
    if as_json {
        let (caveat, errors) = (CAVEAT.replace('\n', " "), &failures);
        json::write_line(
            out,
            &Answer {
                windows,
                caveat,
                rejudged,
                written,
                errors,
            },
        )?;
        return Ok(failures);
    } else if !windows.is_empty() {
        windows
            .iter()
            .try_for_each(|curve| print_curve(curve, out))?;
        writeln!(
            out,
            "Each press is judged alone, from the state just before it. The suggested value is the"
        )?;
        writeln!(
            out,
            "tightest that keeps {SHARE}% of the presses that depend on the window.\n\n{CAVEAT}"
        )?;
    } else if !playtests.is_empty() {
        writeln!(out, "There is no press to judge.")?;
    }
    if let Some(path) = write {
        print_changes(path, &written, out)?;
        if windows.iter().any(Curve::is_cancel) {
            writeln!(
                out,
                "The cancels are left as they are, since their spans are frame data."
            )?;
        }
    }
    Ok(failures)
}
