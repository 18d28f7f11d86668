//! `forgive report`: one HTML page that needs no network.

mod plot;
mod timeline;

use crate::files::{Failure, Files, cautions};
use crate::playtest::Playtest;
use crate::totals::{Counts, Total, totals};
use crate::{WrongOption, curves, json, tune};
use anyhow::{Context, Result, ensure};
use forgive::{CapturedPress, printable};
use minijinja::{Environment, UndefinedBehavior, Value, context};
use serde::Serialize;
use std::collections::BTreeMap;
use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    files: Files,
    /// The page to write, or - for the standard output
    #[arg(short, long, value_name = "PAGE", default_value = "report.html")]
    output: PathBuf,
}

#[derive(Serialize)]
struct Summary<'a> {
    #[serde(flatten)]
    counts: Counts,
    /// The presses that reached no object.
    unreached: usize,
    totals: Vec<Total>,
    actions: Vec<ActionRow>,
    errors: &'a [Failure],
}

#[derive(Serialize)]
struct ActionRow {
    action: String,
    #[serde(flatten)]
    counts: Counts,
    totals: Vec<Total>,
}

fn summarize<'a>(playtests: &[Playtest], errors: &'a [Failure]) -> Summary<'a> {
    let subjects = playtests.iter().flat_map(|it| &it.subjects);
    let mut by_action = BTreeMap::<String, Vec<&CapturedPress>>::new();
    for subject in subjects.clone() {
        let mut presses = Vec::from_iter(subject.capture.presses());
        presses.sort_by_key(|press| press.action);
        for of_one in presses.chunk_by(|one, other| one.action == other.action) {
            let name = subject.labelled(&subject.action(of_one[0].action));
            by_action.entry(name).or_default().extend(of_one);
        }
    }
    let all = || subjects.clone().flat_map(|it| it.capture.presses());
    let notes = playtests.iter().flat_map(|it| &it.notes);
    let mut actions = Vec::from_iter(by_action.into_iter().map(|(action, presses)| ActionRow {
        action,
        counts: Counts::of(presses.iter().copied()),
        totals: totals(presses),
    }));
    actions.sort_by_key(|row| std::cmp::Reverse((row.counts.lost, row.counts.near_misses)));
    Summary {
        counts: Counts::of(all()),
        unreached: notes.filter(|note| note.action.is_some()).count(),
        totals: totals(all()),
        actions,
        errors,
    }
}

fn render(playtests: &[Playtest], summary: &Summary) -> Result<String> {
    let mut templates = Environment::new();
    templates.set_undefined_behavior(UndefinedBehavior::Strict);
    templates.add_filter("printable", |text: &str| printable(text).to_string());
    // The name's ending turns on the escaping of HTML.
    templates.add_template("page.html", include_str!("report/page.html"))?;
    let detail = curves::Detail {
        by_label: true,
        lists_presses: false,
    };
    let curves = curves::curves(playtests, detail)?;
    let timelines = json::Streamed(|| playtests.iter().map(timeline::Timeline::new));
    // Without this sign, no text can end the script that holds it.
    let data = serde_json::to_string(&timelines)?.replace('<', "\\u003c");
    let page = templates.get_template("page.html")?.render(context! {
        summary,
        plots => Vec::from_iter(curves.iter().map(plot::Plot::new)),
        share => curves::SHARE,
        caveat => tune::CAVEAT,
        cautions => cautions(playtests),
        files => Vec::from_iter(playtests.iter().map(|it| format!("{}: {}", it.file, it.about()))),
        data => Value::from_safe_string(data),
        style => Value::from_safe_string(include_str!("report/page.css").into()),
        script => Value::from_safe_string(include_str!("report/timeline.js").into()),
    })?;
    Ok(page)
}

/// By its name, by its bytes, or because it was given as one.
fn is_capture(path: &Path, inputs: &[PathBuf]) -> bool {
    let (mut start, real) = ([0; 4], fs::canonicalize(path).ok());
    // A device or a pipe is not read.
    let file = Some(path)
        .filter(|it| it.is_file())
        .and_then(|it| fs::File::open(it).ok());
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("fgvc"))
        || file.is_some_and(|mut file| file.read_exact(&mut start).is_ok() && &start == b"FGVC")
        || real.is_some()
            && inputs
                .iter()
                .any(|input| fs::canonicalize(input).ok() == real)
}

pub fn run(options: &Options, as_json: bool, out: &mut impl Write) -> Result<Vec<Failure>> {
    let (path, name) = (&options.output, options.output.display().to_string());
    let is_piped = name == "-";
    let both = "-o - and --json would both write to the standard output";
    ensure!(!(is_piped && as_json), WrongOption(both.into()));
    let advice = "the page would overwrite a capture; give -o a name such as report.html";
    ensure!(
        is_piped || !is_capture(path, &options.files.paths),
        WrongOption(format!("{name}: {advice}"))
    );
    let (playtests, failures) = options.files.captures();
    let (summary, has_page) = (summarize(&playtests, &failures), !playtests.is_empty());
    if has_page && is_piped {
        out.write_all(render(&playtests, &summary)?.as_bytes())?;
        return Ok(failures);
    } else if has_page {
        fs::write(path, render(&playtests, &summary)?).with_context(|| name.clone())?;
    }
    if as_json {
        let mut answer = serde_json::to_value(&summary)?;
        answer["report"] = has_page.then_some(name).into();
        json::write_line(out, &answer)?;
    } else if has_page {
        writeln!(out, "Wrote {}", printable(&name))?;
    }
    Ok(failures)
}
