//! `forgive why`: each lost press with its cause, and the totals.

use crate::files::{Failure, Files};
use crate::json;
use crate::playtest::{
    Counts, Playtest, REJUDGED, Rate, Total, counted, key_of, tags_of, totals, why_of,
};
use crate::strip::{LEGEND, Lanes, Strip};
use anyhow::{Result, ensure};
use forgive::{Action, CapturedPress, Fate, Time, printable};
use serde::Serialize;
use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::io::{self, Write};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    #[command(flatten)]
    files: Files,
    /// Only this action, by its name or its number; repeat it for several
    #[arg(long)]
    action: Vec<String>,
    /// Only presses from this time: 1:30 or 90s into the capture, or 5400 on the game's clock
    #[arg(long, value_name = "TIME", value_parser = Bound::parse)]
    from: Option<Bound>,
    /// Only presses up to this time
    #[arg(long, value_name = "TIME", value_parser = Bound::parse)]
    to: Option<Bound>,
}

#[derive(Clone, Copy)]
enum Bound {
    Clock(Time),
    Seconds(f64),
}

impl Bound {
    fn parse(text: &str) -> Result<Self, &'static str> {
        let number = |text: &str| {
            text.trim()
                .parse()
                .ok()
                .filter(|number: &f64| (0.0..1e15).contains(number))
        };
        let text = text.trim();
        let seconds = match text.strip_suffix(['s', 'S']) {
            Some(seconds) => number(seconds),
            None if text.contains(':') => text
                .split(':')
                .try_fold(0.0, |sum, part| Some(sum * 60.0 + number(part)?)),
            None => None,
        };
        let bound = seconds
            .map(Self::Seconds)
            .or(text.parse().ok().map(Self::Clock));
        bound.ok_or("expected 1:30 or 90s into the capture, or a whole number on the game's clock")
    }

    /// How the press lies to it. Seconds are compared in the tenths that the list shows.
    fn place(self, press: &CapturedPress, rate: Rate) -> Ordering {
        match self {
            Self::Clock(time) => press.stamp.cmp(&time),
            Self::Seconds(seconds) => rate
                .tenths(press.from)
                .cmp(&((seconds * 10.0).round() as i128)),
        }
    }
}

fn is_called(playtest: &Playtest, action: Action, word: &str) -> bool {
    let word = word.trim();
    playtest.action(action).trim().to_lowercase() == word.to_lowercase()
        || word.parse() == Ok(action.0)
}

impl Options {
    fn check(&self, playtests: &[Playtest]) -> Result<()> {
        let is_backwards = match (self.from, self.to) {
            (Some(Bound::Clock(from)), Some(Bound::Clock(to))) => from > to,
            (Some(Bound::Seconds(from)), Some(Bound::Seconds(to))) => from > to,
            _ => false,
        };
        ensure!(!is_backwards, "--from is after --to");
        let all = || {
            let each = playtests.iter();
            each.flat_map(|playtest| {
                playtest
                    .actions()
                    .into_iter()
                    .map(move |action| (playtest, action))
            })
        };
        for word in self.action.iter().filter(|_| !playtests.is_empty()) {
            let names = || {
                Vec::from_iter(BTreeSet::from_iter(
                    all().map(|(playtest, action)| playtest.action(action)),
                ))
            };
            ensure!(
                all().any(|(playtest, action)| is_called(playtest, action, word)),
                "no action is called \"{word}\"; there are: {}",
                names().join(", ")
            );
        }
        Ok(())
    }

    fn select<'a>(&self, playtest: &'a Playtest) -> Vec<&'a CapturedPress> {
        let mut actions = playtest.actions();
        actions.retain(|&action| {
            self.action.is_empty()
                || self
                    .action
                    .iter()
                    .any(|word| is_called(playtest, action, word))
        });
        let is_wanted = |press: &&CapturedPress| {
            actions.binary_search(&press.action).is_ok()
                && self
                    .from
                    .is_none_or(|from| from.place(press, playtest.rate()).is_ge())
                && self
                    .to
                    .is_none_or(|to| to.place(press, playtest.rate()).is_le())
        };
        playtest
            .capture
            .presses()
            .iter()
            .filter(is_wanted)
            .collect()
    }
}

#[derive(Serialize)]
struct Answer<'a> {
    files: Vec<Listing<'a>>,
    totals: Vec<Total>,
    errors: &'a [Failure],
}

#[derive(Serialize)]
struct Listing<'a> {
    file: &'a str,
    object: &'static str,
    units_per_second: Rate,
    duration: Time,
    rejudged: bool,
    #[serde(flatten)]
    counts: Counts,
    losses: Vec<Loss<'a>>,
}

#[derive(Serialize)]
struct Loss<'a> {
    time: Time,
    elapsed: Time,
    action: u8,
    action_name: String,
    cause: String,
    by: Time,
    tags: Vec<String>,
    other_action: Option<u8>,
    pattern: Option<&'a str>,
    step: u32,
    sentence: String,
    timeline: Option<Strip>,
}

fn list<'a>(playtest: &'a Playtest, presses: &[&'a CapturedPress]) -> Listing<'a> {
    let lanes = Lanes::new(playtest);
    let loss = |&press: &&'a CapturedPress| {
        let why = why_of(press)?;
        Some(Loss {
            time: press.stamp,
            elapsed: press.from,
            action: press.action.0,
            action_name: playtest.action(press.action),
            cause: key_of(why.cause),
            by: why.by,
            tags: tags_of(why).map(|tag| playtest.condition(tag)).collect(),
            other_action: why.other_action.map(|action| action.0),
            pattern: match &press.fate {
                Fate::Missed(_, pattern) => Some(pattern),
                _ => None,
            },
            step: why.step,
            sentence: playtest.sentence(press),
            timeline: lanes.around(press),
        })
    };
    Listing {
        file: &playtest.file,
        object: playtest.object(),
        units_per_second: playtest.rate(),
        duration: playtest.capture.duration(),
        rejudged: playtest.capture.is_rejudged(),
        counts: Counts::of(presses.iter().copied()),
        losses: presses.iter().filter_map(loss).collect(),
    }
}

fn print_listing(listing: &Listing, out: &mut impl Write) -> io::Result<()> {
    let (rate, counts) = (listing.units_per_second, &listing.counts);
    let (file, duration) = (printable(listing.file), rate.minutes(listing.duration));
    let presses = counted(counts.presses, "press", "presses");
    write!(
        out,
        "{file}: {}, {duration} of play, {presses}, {} lost",
        listing.object, counts.lost
    )?;
    if counts.near_misses > 0 {
        write!(
            out,
            ", {} of patterns",
            counted(counts.near_misses, "near miss", "near misses")
        )?;
    }
    writeln!(out)?;
    if listing.rejudged {
        writeln!(out, "{REJUDGED}")?;
    }
    if counts.lost > 0 {
        writeln!(out, "{LEGEND}")?;
    }
    for loss in &listing.losses {
        let (elapsed, time) = (rate.minutes(loss.elapsed), rate.moment(loss.time));
        let (action, sentence) = (printable(&loss.action_name), printable(&loss.sentence));
        writeln!(out, "\n{elapsed}, {time}, {action}: {sentence}")?;
        let Some(strip) = &loss.timeline else {
            continue;
        };
        let labels = Vec::from_iter(
            strip
                .rows
                .iter()
                .map(|row| printable(&row.label).to_string()),
        );
        let width = labels
            .iter()
            .map(|label| label.chars().count())
            .max()
            .unwrap_or(0);
        for (label, row) in labels.iter().zip(&strip.rows) {
            writeln!(out, "  {label:width$} |{}", row.cells)?;
        }
        if strip.column > 1 {
            writeln!(
                out,
                "  {:width$}  a column is {}",
                "",
                rate.length(strip.column)
            )?;
        }
    }
    writeln!(out)
}

fn print(answer: &Answer, out: &mut impl Write) -> io::Result<()> {
    answer
        .files
        .iter()
        .try_for_each(|listing| print_listing(listing, out))?;
    if !answer.totals.is_empty() {
        writeln!(out, "Totals by cause")?;
    } else if !answer.files.is_empty() {
        writeln!(out, "No press was lost.")?;
    }
    answer
        .totals
        .iter()
        .try_for_each(|total| writeln!(out, "{:7}  {}", total.count, total.text))
}

pub fn run(options: &Options, as_json: bool, out: &mut impl Write) -> Result<Vec<Failure>> {
    let (playtests, failures) = options.files.captures();
    options.check(&playtests)?;
    let chosen = Vec::from_iter(playtests.iter().map(|playtest| options.select(playtest)));
    let answer = Answer {
        files: playtests
            .iter()
            .zip(&chosen)
            .map(|(playtest, presses)| list(playtest, presses))
            .collect(),
        totals: totals(chosen.iter().flatten().copied()),
        errors: &failures,
    };
    if as_json {
        json::write_line(out, &answer)
    } else {
        print(&answer, out)
    }?;
    Ok(failures)
}
