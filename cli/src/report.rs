//! `forgive report`: one HTML page that needs no network.

mod plot;
mod timeline;

use crate::files::{Failure, Files, rejudged};
use crate::playtest::{Counts, Playtest, Total, totals};
use crate::{json, tune};
use anyhow::{Context, Result, ensure};
use forgive::{CapturedPress, printable};
use minijinja::{Environment, UndefinedBehavior, Value, context};
use serde::Serialize;
use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    files: Files,
    /// The page to write
    #[arg(short, long, value_name = "PAGE", default_value = "report.html")]
    output: PathBuf,
}

#[derive(Serialize)]
struct Summary<'a> {
    #[serde(flatten)]
    counts: Counts,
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
    let mut by_action = BTreeMap::<String, Vec<&CapturedPress>>::new();
    for playtest in playtests {
        for press in playtest.capture.presses() {
            by_action
                .entry(playtest.action(press.action))
                .or_default()
                .push(press);
        }
    }
    let all = || {
        playtests
            .iter()
            .flat_map(|playtest| playtest.capture.presses())
    };
    let mut actions = Vec::from_iter(by_action.into_iter().map(|(action, presses)| ActionRow {
        action,
        counts: Counts::of(presses.iter().copied()),
        totals: totals(presses),
    }));
    actions.sort_by_key(|row| std::cmp::Reverse(row.counts.lost + row.counts.near_misses));
    Summary {
        counts: Counts::of(all()),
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
    let curves = tune::curves(playtests)?;
    let page = templates.get_template("page.html")?.render(context! {
        summary,
        plots => Vec::from_iter(curves.iter().map(plot::Plot::new)),
        caveat => tune::CAVEAT,
        rejudged => rejudged(playtests),
        timelines => Vec::from_iter(playtests.iter().map(timeline::Timeline::new)),
        style => Value::from_safe_string(include_str!("report/page.css").into()),
        script => Value::from_safe_string(include_str!("report/timeline.js").into()),
    })?;
    Ok(page)
}

pub fn run(options: &Options, as_json: bool, out: &mut impl Write) -> Result<Vec<Failure>> {
    let (path, name) = (&options.output, options.output.display().to_string());
    let is_input = |input: &PathBuf| {
        fs::canonicalize(path)
            .is_ok_and(|page| fs::canonicalize(input).is_ok_and(|input| input == page))
    };
    let is_capture = path
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("fgvc"));
    ensure!(
        !is_capture && !options.files.paths.iter().any(is_input),
        "{name}: the page would overwrite a capture; give -o a name such as report.html"
    );
    let (playtests, failures) = options.files.captures();
    let (summary, has_page) = (summarize(&playtests, &failures), !playtests.is_empty());
    if has_page {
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
