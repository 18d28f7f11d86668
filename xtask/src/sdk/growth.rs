//! Measures what the static library adds to a program that uses only a part of it.

use super::machines::Machine;
use super::targets::{Os, WINDOWS_MINGW, WINDOWS_MSVC};
use crate::harness::check;
use anyhow::{Result, ensure};
use std::path::PathBuf;
use xshell::Shell;

pub const MINIMAL: &str = "examples/minimal.c";
pub const LONG_RUN: &str = "tests/cross/long_run.c";

/// The KiB of the stripped program, and whether it has the parser of rules files.
fn measure(sh: &Shell, machine: &Machine, source: &str) -> Result<(usize, bool)> {
    let mut last = vec![machine.static_library()];
    // The other two linkers drop unused code and names unasked.
    if machine.target != WINDOWS_MSVC && machine.target.os != Os::Web {
        last.extend(["-Wl,--gc-sections", "-s"].map(PathBuf::from));
    }
    let mut program = machine.build(sh, &[source], &last)?;
    if machine.target.os == Os::Web {
        program.set_extension("wasm");
    }
    let (bytes, of_parser) = (sh.read_binary_file(program)?, b"unclosed table");
    let has_parser = bytes.windows(of_parser.len()).any(|part| part == of_parser);
    Ok((bytes.len() / 1024, has_parser))
}

pub fn jump_only(sh: &Shell, machine: &Machine) -> Result<()> {
    let (without, _) = measure(sh, machine, "tests/sdk/without.c")?;
    let sources = [MINIMAL, "tests/sdk/patterns.c", LONG_RUN];
    let [jump, patterns, most] = sources.map(|source| measure(sh, machine, source));
    let measured = [jump?, patterns?, most?];
    let [jump, patterns, most] = measured.map(|(size, _)| size - without);
    let name = machine.name;
    println!(
        "{name}: a jump adds {jump} KiB to a program, an intent buffer with patterns {patterns} KiB, and the long run {most} KiB"
    );
    // Stable Rust puts all of a MinGW library's code in one section.
    if machine.target == WINDOWS_MINGW {
        return Ok(());
    }
    let drops = || {
        ensure!(2 * jump < most, "a jump takes over half as much");
        let parsers = measured.map(|(_, has_parser)| has_parser);
        ensure!(
            parsers == [false, false, true],
            "the parser is in {parsers:?}"
        );
        Ok(())
    };
    check(
        &format!("{name}: the linker drops what a program does not use"),
        drops(),
    )
}
