//! `forgive tune`: what each other value of each window would have done.

use crate::curves::{Curve, Detail, Point, SHARE, curves};
use crate::files::{Failure, Files, cautions};
use crate::json;
use crate::rewrite::{self, Change};
use crate::subject::counted;
use anyhow::{Context, Result, ensure};
use forgive::printable;
use serde::Serialize;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub const CAVEAT: &str = "\
A saved press is not always one that the player still wanted. A long buffer acts on
presses that they had given up on, and long coyote time shows as a jump from thin air.
So take a suggestion as an upper bound, and play with it before you keep it.";

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    files: Files,
    /// Put the suggested windows into this rules file, and keep its comments and layout
    #[arg(long, value_name = "RULES")]
    write: Option<PathBuf>,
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
