//! Builds and tests the `forgive` command.

use crate::examples::{self, Game};
use crate::harness::{check, run};
use crate::{browser, native, root, sources};
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::collections::BTreeSet;
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

/// A folder of its own, as the command's dependencies would make the library build again.
pub fn target_dir() -> PathBuf {
    root().join("target/cli")
}

/// `profile` is `dev` or `release`.
pub fn build(sh: &Shell, profile: &str) -> Result<PathBuf> {
    let target = target_dir();
    cmd!(sh, "cargo build --quiet --locked --package forgive-cli --profile {profile} --target-dir {target}").run()?;
    let folder = if profile == "dev" { "debug" } else { profile };
    Ok(target.join(folder).join(format!("forgive{EXE_SUFFIX}")))
}

/// The formatter and the linter on all JavaScript and CSS, and the type checker on the report's.
pub fn lint(sh: &Shell) -> Result<()> {
    let tools = browser::tools(sh)?.join(".bin");
    let files = sources::list(sh, &["*.js", "*.mjs", "*.css"])?;
    run(cmd!(sh, "{tools}/biome ci --error-on-warnings {files...}"))?;
    let options =
        "--noEmit --allowJs --checkJs --strict --target es2022 --moduleDetection force".split(' ');
    run(cmd!(
        sh,
        "{tools}/tsc {options...} cli/src/report/timeline.js"
    ))
    .map(drop)
}

/// Every press that `tune` says a value saves or loses, and those that really rerunning finds.
fn tune_agrees(
    sh: &Shell,
    forgive: &Path,
    rerun: &Path,
    [seed, window]: [&str; 2],
) -> Result<usize> {
    let reruns = run(cmd!(sh, "{rerun} {seed} {window} --capture rerun.fgvc"))?;
    let real = BTreeSet::from_iter(
        reruns
            .lines()
            .take_while(|line| !line.is_empty())
            .map(String::from),
    );
    let answer: Value = serde_json::from_str(&run(cmd!(sh, "{forgive} tune --json rerun.fgvc"))?)?;
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let mut told = BTreeSet::new();
    for curve in list(&answer["windows"]) {
        let name = curve["window"].as_str().context("a window has no name")?;
        for point in list(&curve["values"]) {
            for change in ["saved", "lost"] {
                let line =
                    |press: Value| format!("{name} {} {} {change}", point["value"], press["time"]);
                told.extend(list(&point[change]).into_iter().map(line));
            }
        }
    }
    let (missed, invented) = (Vec::from_iter(&real - &told), Vec::from_iter(&told - &real));
    ensure!(
        missed.is_empty() && invented.is_empty(),
        "tune lacks {missed:?}, and has {invented:?}"
    );
    ensure!(
        real.iter().any(|line| line.ends_with("saved")),
        "no press was saved"
    );
    Ok(real.len())
}

/// Each line of a `text` block that follows a command in `pages` must be in what the command
/// prints.
fn docs_quote_real_output(sh: &Shell, forgive: &Path) -> Result<()> {
    for page in ["README.md", "docs/command.md"] {
        let text = sh.read_file(root().join(page))?;
        let mut quotes = text.split("```console\n$ forgive ").skip(1).peekable();
        ensure!(quotes.peek().is_some(), "{page} quotes nothing");
        for quote in quotes {
            let (command, lines) = quote
                .split("```")
                .next()
                .and_then(|block| block.split_once('\n'))
                .context("an empty quote")?;
            let real = run(sh.cmd(forgive).args(command.split(' ')))?;
            for part in lines.split("...\n") {
                ensure!(
                    real.contains(part),
                    "{page}: `forgive {command}` does not print:\n{part}\nbut:\n{real}"
                );
            }
        }
    }
    Ok(())
}

fn report_works_in_a_browser(sh: &Shell, forgive: &Path) -> Result<()> {
    let files = ["platformer.fgvc", "hour.fgvc"];
    let why = run(cmd!(
        sh,
        "{forgive} why --json {files...} --from 41:00 --to 42:00"
    ))?;
    sh.write_file("why.json", why)?;
    run(cmd!(sh, "{forgive} report {files...}"))?;
    let node = browser::script(sh, "cli/tests/browser/report.mjs")?;
    let page = sh.current_dir().join("report.html");
    run(node.arg(page).arg("why.json").arg(target_dir())).map(drop)
}

pub fn test(sh: &Shell) -> Result<()> {
    let target = target_dir();
    cmd!(
        sh,
        "cargo test --locked --package forgive-cli --target-dir {target}"
    )
    .run()?;
    let forgive = &build(sh, "dev")?;
    let rerun = &native::program(sh, "rerun", &["cli/tests/rerun.cpp"], &[])?;
    let long_run = native::program(sh, "long_run", &["cli/tests/browser/long_run.cpp"], &[])?;
    let games = [Game::Platformer, Game::Dojo];
    let programs = [
        examples::build_headless(sh, games[0])?,
        examples::build_headless(sh, games[1])?,
    ];

    let scratch = sh.create_temp_dir()?;
    let _inside = sh.push_dir(scratch.path());
    for (game, program) in games.iter().zip(&programs) {
        let name = game.name();
        run(cmd!(sh, "{program} 1 --capture {name}.fgvc"))?;
    }
    run(cmd!(sh, "{long_run}"))?;
    for settings in [["1", "6"], ["2", "0"], ["3", "3"]] {
        let [seed, window] = settings;
        let name =
            format!("tune agrees with rerunning the platformer, seed {seed}, windows of {window}");
        println!(
            "  on all {} changes",
            check(&name, tune_agrees(sh, forgive, rerun, settings))?
        );
    }
    check(
        "the report works in Chromium",
        report_works_in_a_browser(sh, forgive),
    )?;
    check(
        "the docs show what the command prints",
        docs_quote_real_output(sh, forgive),
    )
}
