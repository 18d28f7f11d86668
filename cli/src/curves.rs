//! How many presses each value of each window would have saved or lost.

use crate::playtest::Playtest;
use crate::rate::Rate;
use crate::subject::Subject;
use anyhow::Result;
use forgive::{Condition, Time, Window, printable};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

/// The suggested value keeps this many in a hundred of the presses that depend on the window.
pub const SHARE: usize = 95;
/// The most steps between 0 and the largest value that is tried.
const STEPS: Time = 40;
const CANCEL_START: &str = "cancel start";
const CANCEL_END: &str = "cancel end";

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

#[derive(Default, Serialize)]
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

/// Runs the trials of one capture, for those of its windows that have one of the `curves`.
fn try_windows<'a>(
    subject: &'a Subject,
    curves: &mut BTreeMap<Key, &mut Curve<'a>>,
    detail: Detail,
) -> Result<()> {
    let (mut changes, mut places) = (Vec::new(), Vec::new());
    for (window, _) in windows(subject) {
        let key = key(subject, window, detail.by_label);
        let place = curves.range(..&key).count();
        for (index, point) in curves
            .get(&key)
            .iter()
            .flat_map(|it| &it.values)
            .enumerate()
        {
            changes.push((window, point.value));
            places.push((place, index));
        }
    }
    let mut curves = Vec::from_iter(curves.values_mut());
    Ok(subject.capture.what_if(&changes, |trial| {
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
    })?)
}

pub fn curves(playtests: &[Playtest], detail: Detail) -> Result<Vec<Curve<'_>>> {
    let subjects = || playtests.iter().flat_map(|it| &it.subjects);
    // For each window: its place among the curves, its values in force and how far to go past them.
    let mut ranges = BTreeMap::<Key, (usize, BTreeSet<Time>, Time)>::new();
    for subject in subjects() {
        for (window, now) in windows(subject) {
            let next = (ranges.len(), BTreeSet::new(), 0);
            let range = ranges
                .entry(key(subject, window, detail.by_label))
                .or_insert(next);
            range.1.insert(now);
            range.2 = range.2.max(subject.capture.near_miss_range());
        }
    }
    let mut in_order = Vec::from_iter(&ranges);
    in_order.sort_by_key(|(_, range)| range.0);
    let mut curves = Vec::from_iter(in_order.iter().map(|&(key, (_, now, range))| {
        let point = |value| Point {
            value,
            ..Point::default()
        };
        let on = |rate| (key.0.clone(), key.1.clone(), key.2, Rate(rate));
        Curve {
            label: key.0.clone(),
            of: key.1.clone(),
            window: key.2,
            units_per_second: key.3,
            has_twin: ranges.range(on(0)..=on(Time::MAX)).count() > 1,
            now: now.clone(),
            presses: 0,
            used: 0,
            suggested: None,
            values: values(now, *range, key).into_iter().map(point).collect(),
        }
    }));

    // Each thread replays all the calls and keeps all the requests, so more than two gain little.
    let mut shares = [BTreeMap::new(), BTreeMap::new()];
    for (curve, (key, range)) in curves.iter_mut().zip(in_order) {
        shares[range.0 % 2].insert(key.clone(), curve);
    }
    std::thread::scope(|scope| {
        let try_all = |mut share| subjects().try_for_each(|it| try_windows(it, &mut share, detail));
        let threads = shares.map(|share| scope.spawn(move || try_all(share)));
        threads
            .into_iter()
            .try_for_each(|thread| thread.join().expect("a trial does not panic"))
    })?;
    curves.retain(|curve| curve.presses > 0);
    curves
        .iter_mut()
        .for_each(|curve| curve.suggested = curve.suggest());
    // A character has hundreds of cancels, so only those that lose presses are shown.
    curves.retain(|curve| !curve.is_cancel() || curve.suggested.is_some());
    Ok(curves)
}
