//! `forgive why`: each lost press with its cause, and the totals. Each is written as it is found.

use crate::choice::Choice;
use crate::files::{Failure, Files};
use crate::json::{self, Streamed};
use crate::playtest::Playtest;
use crate::rate::Rate;
use crate::strip::{LEGEND, Lanes};
use crate::subject::{Subject, counted, key_of, tags_of, why_of};
use crate::totals::{Counts, Total, totals};
use anyhow::Result;
use forgive::{CapturedPress, Fate, Note, Time, printable};
use serde::Serialize;
use serde_json::json;
use std::io::{self, Write};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    choice: Choice,
}

#[derive(Serialize)]
struct Answer<'a, F, N> {
    files: F,
    notes: N,
    totals: Vec<Total>,
    errors: &'a [Failure],
}

#[derive(Serialize)]
struct Listing<'a, L> {
    file: &'a str,
    label: &'a str,
    object: &'static str,
    units_per_second: Rate,
    start: Time,
    duration: Time,
    destroyed: bool,
    rejudged: bool,
    diverged: bool,
    #[serde(flatten)]
    counts: Counts,
    losses: L,
}

fn list<'a>(subject: &'a Subject, choice: &'a Choice) -> impl Serialize {
    let losses = move || {
        let lanes = Lanes::new(subject);
        choice.presses(subject).filter_map(move |press| {
            let why = why_of(press)?;
            let pattern = match &press.fate {
                Fate::Missed(_, pattern) => Some(pattern),
                _ => None,
            };
            Some(json!({
                "time": press.stamp,
                "elapsed": press.from,
                "action": press.action.0,
                "action_name": subject.action(press.action),
                "cause": key_of(why.cause),
                "by": why.by,
                "tags": Vec::from_iter(tags_of(why).map(|tag| subject.condition(tag))),
                "other_action": why.other_action.map(|action| action.0),
                "pattern": pattern,
                "step": why.step,
                "sentence": subject.sentence(press),
                "timeline": lanes.around(press),
            }))
        })
    };
    let capture = &subject.capture;
    Listing {
        file: &subject.file,
        label: capture.label(),
        object: subject.object(),
        units_per_second: subject.rate(),
        start: capture.start(),
        duration: capture.duration(),
        destroyed: capture.is_destroyed(),
        rejudged: capture.is_rejudged(),
        diverged: capture.has_diverged(),
        counts: Counts::of(choice.presses(subject)),
        losses: Streamed(losses),
    }
}

fn print_counts(what: &str, counts: &Counts, out: &mut impl Write) -> io::Result<()> {
    let presses = counted(counts.presses, "press", "presses");
    write!(out, "{}, {presses}, {} lost", printable(what), counts.lost)?;
    if counts.near_misses > 0 {
        let near_misses = counted(counts.near_misses, "near miss", "near misses");
        write!(out, ", {near_misses} of patterns")?;
    }
    writeln!(out)
}

fn print_loss(lanes: &Lanes, press: &CapturedPress, out: &mut impl Write) -> io::Result<()> {
    let (subject, rate) = (lanes.subject, lanes.subject.rate());
    let (elapsed, time) = (rate.minutes(press.from), rate.moment(press.stamp));
    let (action, sentence) = (
        subject.labelled(&subject.action(press.action)),
        subject.sentence(press),
    );
    writeln!(
        out,
        "\n{elapsed}, {time}, {}: {}",
        printable(&action),
        printable(&sentence)
    )?;
    lanes
        .around(press)
        .map_or(Ok(()), |strip| strip.print(rate, out))
}

fn print_note(note: &Note, out: &mut impl Write) -> io::Result<()> {
    let (elapsed, text) = (
        Rate::OF_NOTES.minutes(note.microseconds),
        printable(&note.text),
    );
    match &note.action {
        Some(action) => writeln!(
            out,
            "\n{elapsed}, {} reached no object: {text}",
            printable(action)
        ),
        None => writeln!(out, "\n{elapsed}, note: {text}"),
    }
}

fn print_playtest(playtest: &Playtest, choice: &Choice, out: &mut impl Write) -> io::Result<()> {
    let counts = Counts::of(playtest.subjects.iter().flat_map(|it| choice.presses(it)));
    print_counts(
        &format!("{}: {}", playtest.file, playtest.about()),
        &counts,
        out,
    )?;
    for group in playtest
        .groups()
        .iter()
        .filter(|_| playtest.subjects.len() > 1)
    {
        let (name, objects) = (
            group[0].labelled(group[0].object()),
            counted(group.len(), "object", "objects"),
        );
        let counts = Counts::of(group.iter().flat_map(|it| choice.presses(it)));
        print_counts(&format!("  {name}: {objects}"), &counts, out)?;
    }
    for line in playtest
        .caution()
        .into_iter()
        .chain((counts.lost > 0).then_some(LEGEND))
    {
        writeln!(out, "{line}")?;
    }
    let lanes = Vec::from_iter(playtest.subjects.iter().map(Lanes::new));
    let mut losses = Vec::from_iter(lanes.iter().flat_map(|lanes| {
        let presses = choice
            .presses(lanes.subject)
            .filter(|it| why_of(it).is_some());
        presses.map(move |press| (lanes.subject.rate().seconds(press.from), lanes, press))
    }));
    losses.sort_by(|one, other| one.0.total_cmp(&other.0));
    let mut notes = choice.notes(playtest).peekable();
    for (seconds, lanes, press) in losses {
        while let Some(note) = notes.next_if(|it| Rate::OF_NOTES.seconds(it.microseconds) < seconds)
        {
            print_note(note, out)?;
        }
        print_loss(lanes, press, out)?;
    }
    notes.try_for_each(|note| print_note(note, out))?;
    writeln!(out)
}

fn print_totals(totals: &[Total], unreached: usize, out: &mut impl Write) -> io::Result<()> {
    let lost = totals.iter().map(|it| (it.lost, &*it.text));
    let mut lost = Vec::from_iter(lost.chain([(unreached, "reached no object")]));
    let mut missed = Vec::from_iter(totals.iter().map(|it| (it.near_misses, &*it.text)));
    lost.retain(|row| row.0 > 0);
    missed.retain(|row| row.0 > 0);
    writeln!(
        out,
        "{}",
        if lost.is_empty() {
            "No press was lost."
        } else {
            "Totals by cause"
        }
    )?;
    lost.iter()
        .try_for_each(|(count, text)| writeln!(out, "{count:7}  {text}"))?;
    if !missed.is_empty() {
        writeln!(out, "Near misses of patterns")?;
    }
    missed
        .iter()
        .try_for_each(|(count, text)| writeln!(out, "{count:7}  {text}"))
}

pub fn run(
    Options { files, choice }: &Options,
    as_json: bool,
    out: &mut impl Write,
) -> Result<Vec<Failure>> {
    let (playtests, failures) = files.captures();
    choice.check(&playtests)?;
    let subjects = || playtests.iter().flat_map(|it| &it.subjects);
    let notes = || {
        playtests
            .iter()
            .flat_map(|it| choice.notes(it).map(move |note| (&it.file, note)))
    };
    let totals = totals(subjects().flat_map(|it| choice.presses(it)));
    if as_json {
        let note = |(file, note): (&String, &Note)| json!({ "file": file, "microseconds": note.microseconds, "action": note.action, "text": note.text });
        let answer = Answer {
            files: Streamed(|| subjects().map(|it| list(it, choice))),
            notes: Streamed(|| notes().map(note)),
            totals,
            errors: &failures,
        };
        json::write_line(out, &answer)?;
    } else if !playtests.is_empty() {
        playtests
            .iter()
            .try_for_each(|it| print_playtest(it, choice, out))?;
        print_totals(
            &totals,
            notes().filter(|it| it.1.action.is_some()).count(),
            out,
        )?;
    }
    Ok(failures)
}
