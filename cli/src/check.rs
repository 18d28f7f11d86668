//! `forgive check`: every mistake in rules files.

use crate::files::{self, Failure};
use crate::{json, move_set};
use anyhow::Result;
use forgive::{Intents, IntentsConfig, Time, printable};
use serde::Serialize;
use std::io::{self, Write};
use std::ops::Range;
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
    /// Print the chains and cancels as a Mermaid diagram
    #[arg(long)]
    graph: bool,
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
    fn new(
        path: &Path,
        bytes: &[u8],
        span: &Range<usize>,
        [line, column]: [usize; 2],
        message: String,
    ) -> Self {
        let (before, rest) = bytes.split_at(span.start);
        let (marked, after) = rest.split_at(span.len().min(REACH));
        let text = |bytes| String::from_utf8_lossy(bytes).replace(['\u{feff}', '\r'], "");
        let before = text(&before[before.len().saturating_sub(REACH)..]);
        let (marked, after) = (text(marked), text(&after[..after.len().min(REACH)]));
        let after = after.lines().next().filter(|_| !marked.contains('\n'));
        let [before, marked, after] = [before.rsplit('\n').next(), marked.lines().next(), after]
            .map(|part| printable(&part.unwrap_or_default().replace('\t', " ")).to_string());
        Self {
            file: path.display().to_string(),
            line,
            column,
            message,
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

#[derive(Default, Serialize)]
struct Answer {
    mistakes: Vec<Found>,
    notes: Vec<Found>,
    graphs: Vec<String>,
    errors: Vec<Failure>,
}

/// Adds what there is to say of one file to `answer`, and its words to `text`.
fn check(path: &Path, options: &Options, answer: &mut Answer, text: &mut Vec<u8>) -> Result<()> {
    let (bytes, mut intents) = (
        files::read(path)?,
        Intents::new(IntentsConfig::new(options.rate))?,
    );
    let (mut found, earlier) = (Vec::new(), answer.mistakes.len());
    match intents.load_rules(&bytes) {
        Ok(()) if options.graph => {
            let graph = move_set::graph(&intents);
            text.extend(graph.as_bytes());
            answer.graphs.push(graph);
            return Ok(());
        }
        Ok(()) => {
            let source = str::from_utf8(&bytes)?;
            for it in move_set::remarks(&intents, source) {
                let mut lines = source[..it.span.start]
                    .trim_start_matches('\u{feff}')
                    .rsplit('\n');
                let column = lines.next().unwrap_or_default().chars().count() + 1;
                let place = [lines.count() + 1, column];
                found.push((
                    Found::new(path, &bytes, &it.span, place, it.message),
                    it.is_mistake,
                ));
            }
        }
        Err(error) if error.mistakes().is_empty() => return Err(error.into()),
        Err(error) => found.extend(error.mistakes().iter().map(|it| {
            (
                Found::new(
                    path,
                    &bytes,
                    &it.span,
                    [it.line, it.column],
                    it.message.clone(),
                ),
                true,
            )
        })),
    }
    for (found, is_mistake) in found {
        found.print(text)?;
        match is_mistake {
            true => answer.mistakes.push(found),
            false => answer.notes.push(found),
        }
    }
    let count = match answer.mistakes.len() - earlier {
        0 => "no mistakes".into(),
        1000 => "the first 1000 mistakes".into(),
        count => crate::subject::counted(count, "mistake", "mistakes"),
    };
    Ok(writeln!(
        text,
        "{}: {count}",
        printable(&path.display().to_string())
    )?)
}

/// Returns whether every file was read, and has no mistake.
pub fn run(options: &Options, as_json: bool, out: &mut impl Write) -> Result<bool> {
    let (mut answer, mut text) = (Answer::default(), Vec::new());
    for path in &options.paths {
        if let Err(error) = check(path, options, &mut answer, &mut text) {
            answer.errors.push(Failure::report(path, &error));
        }
    }
    match as_json {
        true => json::write_line(out, &answer),
        false => out.write_all(&text),
    }?;
    Ok(answer.mistakes.is_empty() && answer.errors.is_empty())
}
