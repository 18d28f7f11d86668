//! What the Linux libraries promise beyond the ABI.

use super::machines::Machine;
use super::package;
use super::targets::SHARED_NAME;
use super::toolchain::GLIBC;
use crate::harness::{check, run};
use anyhow::{Result, ensure};
use regex_lite::Regex;
use xshell::{Shell, cmd};

const SIZE_LIMIT_KIB: u64 = 1792;

/// Checks an SDK's shared library.
pub fn shared_library(sh: &Shell, machine: &Machine) -> Result<()> {
    let library = machine.sdk.join(package::shared_file(machine.target));
    let facts = run(cmd!(sh, "readelf --dynamic --version-info {library}"))?;
    let size = library.metadata()?.len() / 1024;
    let holds = || {
        ensure!(size < SIZE_LIMIT_KIB, "it is too large");
        ensure!(
            facts.contains(&format!("soname: [lib{SHARED_NAME}.so]")),
            "its SONAME is not its name"
        );
        let minor = Regex::new(r"GLIBC_2\.(\d+)")?;
        let minors = minor
            .captures_iter(&facts)
            .map(|found| found[1].parse::<u32>());
        let newest = minors.collect::<Result<Vec<_>, _>>()?.into_iter().max();
        let allowed = GLIBC.trim_start_matches("2.").parse()?;
        ensure!(
            newest.is_some_and(|newest| newest <= allowed),
            "it needs another glibc:\n{facts}"
        );
        Ok(())
    };
    let triple = machine.target.triple;
    let name = format!(
        "{triple} has a SONAME, loads on glibc {GLIBC} and is under {SIZE_LIMIT_KIB} KiB ({size})"
    );
    check(&name, holds())
}

/// Checks that the static library shows only our symbols and links beside another Rust library.
pub fn static_library(sh: &Shell, machine: &Machine) -> Result<()> {
    let library = machine.sdk.join("lib/libforgive.a");
    let globals = run(cmd!(
        sh,
        "nm --extern-only --defined-only --just-symbols {library}"
    ))?;
    let stray = Vec::from_iter(globals.lines().filter(|name| !name.starts_with("fgv_")));
    ensure!(stray.is_empty(), "it also shows {stray:?}");
    machine.beside_other_rust(sh)
}
