//! Fuzzes the parsers, and lints the two crates that the workspace leaves out.

use crate::setup;
use anyhow::Result;
use clap::ValueEnum;
use xshell::{Shell, cmd};

const CARGO_FUZZ: &str = "cargo-fuzz@0.13.2";

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Target {
    Capture,
    Packet,
    Pattern,
    Recording,
    Rules,
    Snapshot,
    Update,
}

#[derive(clap::Args)]
pub struct Options {
    /// The parsers to fuzz; all of them by default
    targets: Vec<Target>,
    /// How long to fuzz each
    #[arg(long, default_value_t = 180, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
}

/// The golden files, without the checksum that the target adds.
fn seed_captures(sh: &Shell) -> Result<()> {
    let mut paths = sh.read_dir("tests/causes/golden")?;
    paths.push("tests/rules_file/reload.fgvc".into());
    for (index, path) in paths.iter().enumerate() {
        let bytes = sh.read_binary_file(path)?;
        sh.write_file(
            format!("fuzz/corpus/capture/golden-{index}"),
            &bytes[..bytes.len() - 8],
        )?;
    }
    Ok(())
}

pub fn run(sh: &Shell, options: &Options) -> Result<()> {
    setup::packages(sh, &["g++"])?;
    let tools = setup::tool_dir("cargo-fuzz");
    cmd!(
        sh,
        "cargo install --quiet --locked --debug --root {tools} {CARGO_FUZZ}"
    )
    .run()?;
    let time = format!("-max_total_time={}", options.seconds);
    for target in crate::or_all(&options.targets) {
        let name = format!("{target:?}").to_lowercase();
        match target {
            Target::Capture => seed_captures(sh)?,
            Target::Rules => {
                for folder in ["rules_file", "moves"] {
                    let rules = sh.read_file(format!("tests/{folder}/fighter.toml"))?;
                    sh.write_file(format!("fuzz/corpus/rules/{folder}"), rules)?;
                }
            }
            _ => {}
        }
        // The parsers are safe Rust, and without a sanitizer the stable compiler will do.
        cmd!(sh, "{tools}/bin/cargo-fuzz run --sanitizer none {name}")
            .args(["--", &time, "-timeout=5", "-print_final_stats=1"])
            .run()?;
    }
    Ok(())
}

pub fn lint(sh: &Shell) -> Result<()> {
    for folder in ["fuzz", "benches/peer"] {
        let manifest = &format!("--manifest-path={folder}/Cargo.toml");
        cmd!(sh, "cargo fmt --check {manifest}").run()?;
        // The workspace's folder has most of their dependencies checked already.
        cmd!(sh, "cargo clippy --quiet --no-default-features {manifest}")
            .args(["--target-dir=target", "--", "-Dwarnings"])
            .run()?;
    }
    Ok(())
}
