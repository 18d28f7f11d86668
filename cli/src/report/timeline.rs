//! What `timeline.js` draws of one file. Times are elapsed seconds.

use crate::playtest::Playtest;
use crate::rate::Rate;
use crate::subject::Subject;
use forgive::{Condition, Fate, printable};
use serde::Serialize;
use std::collections::{BTreeMap, HashMap};

#[derive(Serialize)]
pub struct Timeline {
    start: f64,
    end: f64,
    groups: Vec<Group>,
    /// Each sort of mark, which is also its class in the style sheet, with each of its texts.
    texts: Vec<Text>,
}

type Text = (&'static str, String);

/// The notes, or the objects of one label and kind.
#[derive(Serialize)]
struct Group {
    name: String,
    is_in_ticks: bool,
    /// The lanes of the moves, tags and contacts, and those of the actions.
    spans: Vec<Lane>,
    presses: Vec<Lane>,
}

#[derive(Serialize)]
struct Lane {
    name: String,
    /// The start, the end, the index of the text, and a press's stamp in ticks or milliseconds.
    marks: Vec<(f64, f64, usize, Option<i64>)>,
}

#[derive(Default)]
struct Texts(HashMap<Text, usize>);

impl Texts {
    fn index(&mut self, sort: &'static str, text: String) -> usize {
        let next = self.0.len();
        *self.0.entry((sort, text)).or_insert(next)
    }
}

/// Lanes in the order of a key, and then of their names.
struct Lanes<K>(BTreeMap<(K, String), Lane>);

impl<K: Ord> Lanes<K> {
    fn add(&mut self, key: K, name: String, [from, to]: [f64; 2], text: usize, stamp: Option<i64>) {
        let lane = self
            .0
            .entry((key, name))
            .or_insert_with_key(|(_, name)| Lane {
                name: printable(name).to_string(),
                marks: Vec::new(),
            });
        let [from, to] = [from, to].map(|seconds| (seconds * 1e4).round() / 1e4);
        lane.marks.push((from, to, text, stamp));
    }

    fn finish(self) -> Vec<Lane> {
        self.0.into_values().collect()
    }
}

fn notes(playtest: &Playtest, texts: &mut Texts) -> Group {
    let (mut notes, mut presses) = (Lanes(BTreeMap::new()), Lanes(BTreeMap::new()));
    for note in &playtest.notes {
        let (lanes, name, sort) = match &note.action {
            Some(action) => (&mut presses, action.clone(), "unreached"),
            None => (&mut notes, "note".into(), "note"),
        };
        let at = Rate::OF_NOTES.seconds(note.microseconds);
        lanes.add(
            (),
            name,
            [at; 2],
            texts.index(sort, note.text.clone()),
            None,
        );
    }
    Group {
        name: "From the game".into(),
        is_in_ticks: false,
        spans: notes.finish(),
        presses: presses.finish(),
    }
}

fn objects(subjects: &[&Subject], texts: &mut Texts) -> Group {
    let (mut spans, mut presses) = (Lanes(BTreeMap::new()), Lanes(BTreeMap::new()));
    for subject in subjects {
        let (capture, rate) = (&subject.capture, subject.rate());
        let seconds = |from, to| [rate.seconds(from), rate.seconds(to)];
        if subjects.len() > 1 || capture.is_destroyed() {
            let times = seconds(capture.start(), capture.start() + capture.duration());
            spans.add(
                (0, None),
                "alive".into(),
                times,
                texts.index("life", String::new()),
                None,
            );
        }
        for span in capture.spans() {
            let name = subject.condition(span.condition);
            let (key, lane, sort) = match span.condition {
                Condition::Move(_) => ((1, None), "moves".into(), "move"),
                condition => ((2, Some(condition)), name.clone(), "span"),
            };
            spans.add(
                key,
                lane,
                seconds(span.from, span.to),
                texts.index(sort, name),
                None,
            );
        }
        for press in capture.presses() {
            let sort = match press.fate {
                Fate::Used => "used",
                Fate::Lost(_) => "lost",
                Fate::Missed(..) => "missed",
                _ => "waiting",
            };
            let stamp = if rate.is_in_ticks() {
                press.stamp
            } else {
                rate.milliseconds(press.stamp) as i64
            };
            let (name, text) = (
                subject.action(press.action),
                texts.index(sort, subject.sentence(press)),
            );
            presses.add(
                press.action,
                name,
                seconds(press.from, press.to),
                text,
                Some(stamp),
            );
        }
    }
    Group {
        name: printable(&subjects[0].labelled(subjects[0].object())).to_string(),
        is_in_ticks: subjects[0].rate().is_in_ticks(),
        spans: spans.finish(),
        presses: presses.finish(),
    }
}

impl Timeline {
    pub fn new(playtest: &Playtest) -> Self {
        let (mut texts, (start, end)) = (Texts::default(), playtest.extent());
        let mut groups =
            Vec::from_iter((!playtest.notes.is_empty()).then(|| notes(playtest, &mut texts)));
        groups.extend(playtest.groups().iter().map(|it| objects(it, &mut texts)));
        let mut texts = Vec::from_iter(texts.0);
        texts.sort_unstable_by_key(|it| it.1);
        let plain = |((sort, text), _): (Text, usize)| (sort, printable(&text).to_string());
        Self {
            start: Rate::OF_NOTES.seconds(start),
            end: Rate::OF_NOTES.seconds(end),
            groups,
            texts: texts.into_iter().map(plain).collect(),
        }
    }
}
