//! The SDK archive and its tests, and the helpers that the engines' archives share with it.

pub mod abi;
pub mod archive;
mod consumers;
mod cross;
pub mod emscripten;
mod growth;
pub mod libraries;
pub mod licenses;
mod linux;
mod loading;
mod machines;
mod msvc;
mod package;
mod symbols;
pub mod targets;
mod toolchain;

pub use cross::{test as test_cross, test_web};

use crate::harness::{both, check, run};
use crate::{HOST, clients, setup};
use anyhow::{Context, Result};
use machines::Machine;
use std::env::consts::EXE_SUFFIX;
use std::path::Path;
use targets::{Os, Target};
use xshell::{Shell, cmd};

#[derive(clap::Args)]
pub struct Options {
    /// The target's triple; repeat it for several archives
    #[arg(long, default_value = HOST, value_parser = Target::named)]
    target: Vec<Target>,
}

pub fn dist(sh: &Shell, options: &Options) -> Result<()> {
    let write = |&target| package::write(sh, target).map(drop);
    options.target.iter().try_for_each(write)
}

/// Builds the library and the command that the suite needs.
pub fn prepare(sh: &Shell) -> Result<()> {
    libraries::FORGIVE.build(sh, Target::host()?)?;
    libraries::command(sh, Target::host()?).map(drop)
}

pub fn test(sh: &Shell) -> Result<()> {
    setup::packages(sh, &["cmake", "make", "git", "pkgconf"])?;
    let host = Target::host()?;
    let scratch = sh.create_temp_dir()?;
    let scratch = scratch.path();
    let (installed, sdk) = both(
        sh,
        |sh| consumers::from_source(sh, scratch),
        |sh| {
            let sdk = package::unpacked(sh, host, scratch)?;
            test_prebuilt(sh, &sdk)?;
            Ok(sdk)
        },
    )?;
    if host.os == Os::Linux {
        linux::shared_library(sh, &Machine::new(host, sdk.clone()))?;
        let result = clients::first_calls_under_valgrind(sh, &sdk.join("lib"));
        check("the SDK's library reads no unwritten memory", result)?;
        for (origin, folder) in [("the SDK", sdk.clone()), ("CMake", installed)] {
            let result = consumers::pkg_config(sh, &folder);
            check(&format!("pkg-config, from {origin}"), result)?;
            let mut machine = Machine::new(host, folder);
            machine.name = origin;
            let result = linux::static_library(sh, &machine);
            check(&format!("static beside other Rust, from {origin}"), result)?;
            growth::jump_only(sh, &machine)?;
        }
        check("the workflows pass actionlint", lint_workflows(sh))?;
    }
    check("exports match the header", abi::check_exports(sh, &sdk))
}

fn test_prebuilt(sh: &Shell, sdk: &Path) -> Result<()> {
    let result = consumers::find_package(sh, sdk);
    check("find_package without Rust, shared and static", result)?;
    let result = consumers::project_runs(sh, "tests/sdk/cpp", "wrapper", sdk);
    check("the C++ wrapper, from the SDK", result)?;
    let command = sdk.join("bin").join(format!("forgive{EXE_SUFFIX}"));
    check(
        "the SDK's command",
        consumers::reads_a_capture(sh, &command),
    )?;
    check("find_package versions", consumers::versions(sh, sdk))
}

fn lint_workflows(sh: &Shell) -> Result<()> {
    let actionlint = match which::which("actionlint") {
        Ok(installed) => installed,
        Err(_) => setup::conda(sh, "actionlint=1.7", &["--no-deps"])
            .context("install actionlint, or micromamba to fetch it")?
            .join("bin/actionlint"),
    };
    let workflows = sh.read_dir(".github/workflows")?;
    run(cmd!(sh, "{actionlint} {workflows...}")).map(drop)
}
