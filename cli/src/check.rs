//! `forgive check`: every mistake in rules files.

use crate::files::{self, Failure};
use crate::json;
use anyhow::Result;
use forgive::{Intents, IntentsConfig, RulesMistake, Time, printable};
use serde::Serialize;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use unicode_width::UnicodeWidthStr;

/// How many bytes an excerpt has of the mistake, and of each side of it.
const REACH: usize = 80;

#[derive(clap::Args)]
pub struct Options {
    /// One rules file or many
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// The units a second of the game's clock, on which a short time may round to 0
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(Time).range(1..))]
    rate: Time,
}

#[derive(Serialize)]
struct Found {
    file: String,
    line: usize,
    column: usize,
    message: String,
    /// The text of the line, and the marks to print under it.
    excerpt: String,
    marks: String,
}

impl Found {
    fn new(path: &Path, bytes: &[u8], mistake: &RulesMistake) -> Self {
        let (before, rest) = bytes.split_at(mistake.span.start);
        let (marked, after) = rest.split_at(mistake.span.len().min(REACH));
        let text = |bytes| String::from_utf8_lossy(bytes).replace(['\u{feff}', '\r'], "");
        let before = text(&before[before.len().saturating_sub(REACH)..]);
        let (marked, after) = (text(marked), text(&after[..after.len().min(REACH)]));
        let after = after.lines().next().filter(|_| !marked.contains('\n'));
        let [before, marked, after] = [before.rsplit('\n').next(), marked.lines().next(), after]
            .map(|part| printable(&part.unwrap_or_default().replace('\t', " ")).to_string());
        Self {
            file: path.display().to_string(),
            line: mistake.line,
            column: mistake.column,
            message: mistake.message.clone(),
            marks: " ".repeat(before.width()) + &"^".repeat(marked.width().max(1)),
            excerpt: before + &marked + &after,
        }
    }

    fn print(&self, out: &mut impl Write) -> io::Result<()> {
        let Self {
            line,
            column,
            message,
            excerpt,
            marks,
            ..
        } = self;
        writeln!(out, "{}:{line}:{column}: {message}", printable(&self.file))?;
        writeln!(out, "{line:7} | {excerpt}\n{:7} | {marks}", "")
    }
}

fn find(path: &Path, rate: Time) -> Result<Vec<Found>> {
    let bytes = files::read(path)?;
    match Intents::new(IntentsConfig::new(rate))?.load_rules(&bytes) {
        Ok(()) => Ok(Vec::new()),
        Err(error) if error.mistakes().is_empty() => Err(error.into()),
        Err(error) => Ok(error
            .mistakes()
            .iter()
            .map(|it| Found::new(path, &bytes, it))
            .collect()),
    }
}

/// Returns whether every file was read, and has no mistake.
pub fn run(options: &Options, as_json: bool, out: &mut impl Write) -> Result<bool> {
    #[derive(Default, Serialize)]
    struct Answer {
        mistakes: Vec<Found>,
        errors: Vec<Failure>,
    }
    let (mut answer, mut text) = (Answer::default(), Vec::new());
    for path in &options.paths {
        match find(path, options.rate) {
            Ok(found) => {
                found.iter().try_for_each(|found| found.print(&mut text))?;
                let (file, count) = (path.display().to_string(), found.len());
                let count = match count {
                    0 => "no mistakes".into(),
                    1000 => "the first 1000 mistakes".into(),
                    _ => crate::playtest::counted(count, "mistake", "mistakes"),
                };
                writeln!(text, "{}: {count}", printable(&file))?;
                answer.mistakes.extend(found);
            }
            Err(error) => answer.errors.push(Failure::report(path, &error)),
        }
    }
    let written = match as_json {
        true => json::write_line(out, &answer),
        false => out.write_all(&text),
    };
    match written.and_then(|()| out.flush()) {
        // A reader that stops early must not turn a failure into a success.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(answer.mistakes.is_empty() && answer.errors.is_empty()),
    }
}
