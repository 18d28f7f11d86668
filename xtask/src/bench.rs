//! The benchmarks of the C ABI and of the packets. docs/performance.md has their figures.

use crate::{command, native};
use anyhow::Result;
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

pub fn patterns(sh: &Shell, traces: &Path) -> Result<()> {
    let mut files = sh.read_dir(traces).unwrap_or_default();
    files.retain(|file| {
        file.file_name()
            .is_some_and(|name| name.to_string_lossy().starts_with("melee-"))
    });
    if files.is_empty() {
        println!(
            "{} has no melee-* traces, so real play is not measured.",
            traces.display()
        );
    }
    let program = build(sh, "patterns")?;
    Ok(cmd!(sh, "{program} {files...}").quiet().run()?)
}

pub fn captures(sh: &Shell) -> Result<()> {
    let (program, forgive) = (build(sh, "captures")?, command::build(sh, "release")?);
    let scratch = sh.create_temp_dir()?;
    let _inside = sh.push_dir(scratch.path());
    Ok(cmd!(sh, "{program} {forgive}").quiet().run()?)
}

/// Runs each loop for a moment, which checks its answers and says nothing about its speed.
pub fn smoke_test(sh: &Shell) -> Result<()> {
    for name in ["library", "patterns", "captures", "client"] {
        let program = build(sh, name)?;
        cmd!(sh, "{program} --smoke").read()?;
    }
    println!("test the benchmarks build and check their own answers ... ok");
    Ok(())
}

pub fn peer(sh: &Shell) -> Result<()> {
    Ok(cmd!(
        sh,
        "cargo run --release --manifest-path benches/peer/Cargo.toml"
    )
    .run()?)
}
