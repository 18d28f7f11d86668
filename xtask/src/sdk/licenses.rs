//! Collects the licences of everything that is compiled into a library.

use super::libraries::Crate;
use super::targets;
use super::toolchain::sysroot;
use crate::root;
use anyhow::{Context, Result};
use serde_json::Value;
use std::collections::BTreeSet;
use std::path::Path;
use xshell::{Shell, cmd};

const RUST_NOTICE: &str = "THIRD-PARTY-RUST.html";

/// Writes our two licences, and the notices of `library`'s dependencies, into `folder`.
pub fn write(sh: &Shell, library: Crate, folder: &Path) -> Result<()> {
    sh.write_file(folder.join("THIRD-PARTY.txt"), notices(sh, library)?)?;
    for ours in ["LICENSE-MIT", "LICENSE-APACHE"] {
        sh.copy_file(root().join(ours), folder)?;
    }
    let rust = sysroot(sh)?.join("share/doc/rust/COPYRIGHT-library.html");
    Ok(sh.copy_file(rust, folder.join(RUST_NOTICE))?)
}

fn notices(sh: &Shell, library: Crate) -> Result<String> {
    let manifest = root().join(library.folder).join("Cargo.toml");
    let triples = targets::ALL.map(|target| target.triple);
    let targets = triples.map(|triple| format!("--target={triple}"));
    let linked = cmd!(
        sh,
        "cargo tree --locked --manifest-path {manifest} --edges normal,no-proc-macro --prefix none --no-dedupe {targets...}"
    )
    .read()?;
    let linked: BTreeSet<_> = linked.lines().collect();
    let platforms = triples.map(|triple| format!("--filter-platform={triple}"));
    let metadata = cmd!(
        sh,
        "cargo metadata --quiet --locked --format-version 1 --manifest-path {manifest} {platforms...}"
    );
    let metadata: Value = serde_json::from_str(&metadata.read()?)?;

    let mut text = format!(
        "The binary contains the Rust standard library (see {RUST_NOTICE}) and these crates.\n"
    );
    for package in metadata["packages"].as_array().context("no packages")? {
        let field = |name: &str| package[name].as_str().unwrap_or("not stated");
        let title = format!("{} v{}", field("name"), field("version"));
        // cargo tree prints a path after our own crates, so they do not match.
        if !linked.contains(title.as_str()) {
            continue;
        }
        let (license, source) = (field("license"), field("repository"));
        text += &format!("\n==== {title} ====\nLicence: {license}\nSource: {source}\n");
        for path in sh.read_dir(Path::new(field("manifest_path")).with_file_name(""))? {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let kinds = ["LICEN", "COPYING", "COPYRIGHT", "NOTICE"];
            let is_notice = |kind| name.to_uppercase().starts_with(kind);
            if path.is_file() && kinds.into_iter().any(is_notice) {
                text += &format!("\n---- {name} ----\n{}", sh.read_file(&path)?);
            }
        }
    }
    Ok(text)
}
