//! The benchmarks of the C ABI and of the packets. docs/performance.md has their figures.

use crate::{command, native, setup};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

fn build(sh: &Shell, name: &str) -> Result<PathBuf> {
    let source = format!("benches/{name}.cpp");
    native::program(sh, &format!("bench-{name}"), &[&source], &[])
}

/// Runs a benchmark that takes no arguments.
pub fn plain(sh: &Shell, name: &str) -> Result<()> {
    let program = build(sh, name)?;
    Ok(cmd!(sh, "{program}").quiet().run()?)
}

/// The traces in `folder` whose names start with `prefix`.
fn traces(sh: &Shell, folder: &Path, prefix: &str) -> Vec<PathBuf> {
    let mut files = sh.read_dir(folder).unwrap_or_default();
    files.retain(|file| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with(prefix) && name.ends_with(".txt")
    });
    if files.is_empty() {
        let folder = folder.display();
        println!("{folder} has no {prefix}*.txt, so real play is not measured.");
    }
    files
}

/// How many instructions a run of `program` takes, and what it prints.
fn count(sh: &Shell, program: &Path, arguments: &[String]) -> Result<(u64, String)> {
    let scratch = sh.create_temp_dir()?;
    let file = scratch.path().join("counts");
    let printed = cmd!(
        sh,
        "valgrind --quiet --tool=callgrind --callgrind-out-file={file} {program} {arguments...}"
    )
    .read()?;
    let counts = sh.read_file(&file)?;
    let total = counts
        .lines()
        .find_map(|line| line.strip_prefix("summary: "));
    Ok((
        total.context("callgrind wrote no summary")?.parse()?,
        printed,
    ))
}

/// Plays each trace once and twice, so that the difference leaves out the start.
pub fn moves(sh: &Shell, folder: &Path) -> Result<()> {
    setup::packages(sh, &["valgrind"])?;
    let program = build(sh, "moves")?;
    println!(
        "\n## Moves\n\n| Trace | 40 patterns | 100 moves, 400 cancels | Ratio | \
         4,000 cancels | Ratio |\n|---|---|---|---|---|---|"
    );
    for trace in traces(sh, folder, "melee-") {
        let each = |cancels: &str| -> Result<f64> {
            let run = |runs: &str| {
                count(
                    sh,
                    &program,
                    &[cancels.into(), runs.into(), trace.display().to_string()],
                )
            };
            let ((once, ticks), (twice, _)) = (run("1")?, run("2")?);
            Ok((twice - once) as f64 / ticks.parse::<f64>()?)
        };
        let (plain, few, many) = (each("0")?, each("4")?, each("40")?);
        let name = trace.file_stem().unwrap_or_default().display();
        println!(
            "| {name} | {plain:.0} | {few:.0} | {:.2} | {many:.0} | {:.2} |",
            few / plain,
            many / few
        );
    }
    Ok(())
}

/// Counts each loop twice, so that the difference leaves out its start.
pub fn instructions(sh: &Shell) -> Result<()> {
    const FRAMES: u32 = 32_000;
    setup::packages(sh, &["valgrind"])?;
    let program = build(sh, "instructions")?;
    let count = |index: usize, frames: u32| {
        count(sh, &program, &[index.to_string(), frames.to_string()]).map(|it| it.0)
    };
    println!("\n## Instructions\n\n| Work | Instructions a frame |\n|---|---|");
    for (index, name) in cmd!(sh, "{program}").read()?.lines().enumerate() {
        let each = (count(index, 2 * FRAMES)? - count(index, FRAMES)?).div_ceil(FRAMES.into());
        println!("| {name} | {each} |");
    }
    Ok(())
}

pub fn patterns(sh: &Shell, folder: &Path) -> Result<()> {
    let files = traces(sh, folder, "melee-");
    let program = build(sh, "patterns")?;
    Ok(cmd!(sh, "{program} {files...}").quiet().run()?)
}

pub fn captures(sh: &Shell) -> Result<()> {
    crate::setup::packages(sh, &["time"])?;
    let (program, forgive) = (build(sh, "captures")?, command::build(sh, "release")?);
    let scratch = sh.create_temp_dir()?;
    let _inside = sh.push_dir(scratch.path());
    Ok(cmd!(sh, "{program} {forgive}").quiet().run()?)
}

/// Runs each loop for a moment, which checks its answers and says nothing about its speed.
pub fn smoke_test(sh: &Shell) -> Result<()> {
    for name in [
        "instructions",
        "library",
        "patterns",
        "moves",
        "captures",
        "client",
        "rules_file",
    ] {
        let program = build(sh, name)?;
        cmd!(sh, "{program} --smoke").read()?;
    }
    println!("test the benchmarks build and check their own answers ... ok");
    Ok(())
}

pub fn peer(sh: &Shell, folder: &Path) -> Result<()> {
    setup::packages(sh, &["xz-utils"])?;
    let files = traces(sh, folder, "");
    let manifest = "--manifest-path=benches/peer/Cargo.toml";
    Ok(
        cmd!(sh, "cargo run --quiet --release {manifest} -- {files...}")
            .quiet()
            .run()?,
    )
}
