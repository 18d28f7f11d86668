//! Runs the clients on Windows under Wine and on arm64 under qemu, against the real SDKs.

use super::libraries::write_msvc_import_library;
use super::machines::Machine;
use super::targets::{LINUX_ARM64, LINUX_X64, Os, Target, WINDOWS_MINGW};
use super::toolchain::MINGW_PACKAGE;
use super::{abi, consumers, linux, package, symbols};
use crate::harness::{both, check};
use crate::{HOST, clients, setup};
use anyhow::{Result, ensure};
use std::path::Path;
use xshell::Shell;

const LONG_RUN: &str = "tests/cross/long_run.c";

/// Builds the SDK's example with CMake and the cross compiler, and runs it.
fn example(sh: &Shell, machine: &Machine) -> Result<()> {
    let system = match machine.target.os {
        Os::Windows => "Windows",
        _ => "Linux",
    };
    let options = [
        format!("-DCMAKE_SYSTEM_NAME={system}"),
        format!("-DCMAKE_C_COMPILER={}", machine.compiler("gcc")),
    ];
    let build = machine.sdk.join("build");
    consumers::cmake(sh, &machine.sdk.join("example"), &build, &options)?;
    for name in ["minimal", "minimal_static"] {
        machine.run(sh, &machine.program(&build.join("bin"), name))?;
    }
    Ok(())
}

fn same_lines(ours: &str, theirs: &str) -> Result<()> {
    let mut pairs = ours.lines().zip(theirs.lines());
    let differing = pairs.find(|pair| pair.0 != pair.1);
    ensure!(ours == theirs, "the first lines to differ: {differing:#?}");
    Ok(())
}

/// What must be the same everywhere: exports, layouts and constants, the long run's output and
/// the command's.
fn observe(sh: &Shell, machine: &Machine) -> Result<[String; 4]> {
    let library = machine.sdk.join(package::shared_file(machine.target));
    Ok([
        Vec::from_iter(symbols::exports(sh, &library)?).join("\n"),
        machine.client(sh, &[&abi::write_probe(sh, &machine.sdk)?])?,
        machine.client(sh, &[LONG_RUN])?,
        machine.review_captures(sh)?,
    ])
}

fn test_on(sh: &Shell, target: Target, scratch: &Path, expected: &[String; 4]) -> Result<()> {
    let machine = Machine::new(target, package::unpacked(sh, target, scratch)?);
    let under = |what: &str, result| check(&format!("{}: {what}", machine.name), result);
    under(
        "the SDK's example, shared and static",
        example(sh, &machine),
    )?;
    for (name, sources) in clients::CLIENTS {
        under(name, machine.client(sh, sources).map(drop))?;
    }
    let subjects = [
        "exports",
        "layouts and constants",
        "checksums and bytes in the long run",
        "answers from the command",
    ];
    for ((subject, here), there) in subjects.iter().zip(expected).zip(observe(sh, &machine)?) {
        under(&format!("the same {subject}"), same_lines(here, &there))?;
    }
    under("static, beside other Rust", machine.beside_other_rust(sh))?;
    match target.os {
        Os::Windows => under(
            "the import library for MSVC",
            msvc_import_library(sh, &machine),
        ),
        _ => linux::shared_library(sh, &machine),
    }
}

/// Runs the example on the import library that an MSVC archive gets for the MinGW DLL.
fn msvc_import_library(sh: &Shell, machine: &Machine) -> Result<()> {
    let dll = machine.sdk.join(package::shared_file(machine.target));
    write_msvc_import_library(sh, &dll, &machine.sdk)?;
    let import = machine.sdk.join("forgive.dll.lib");
    machine
        .build_and_run(sh, &["examples/minimal.c"], &[import])
        .map(drop)
}

pub fn test(sh: &Shell) -> Result<()> {
    ensure!(
        HOST == LINUX_X64.triple,
        "the cross suite runs on x86-64 Linux only"
    );
    let tools = [
        "cmake",
        "make",
        MINGW_PACKAGE,
        "wine",
        "wine64",
        "g++-aarch64-linux-gnu",
        "qemu-user",
    ];
    let scratch = sh.create_temp_dir()?;
    let scratch = scratch.path();
    let host = Machine::new(LINUX_X64, package::unpacked(sh, LINUX_X64, scratch)?);
    let expected = observe(sh, &host)?;
    println!("{}", expected[2].lines().last().unwrap_or_default());
    setup::packages(sh, &tools)?;
    both(
        sh,
        |sh| test_on(sh, LINUX_ARM64, scratch, &expected),
        |sh| test_on(sh, WINDOWS_MINGW, scratch, &expected),
    )
    .map(drop)
}
