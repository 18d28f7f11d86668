//! Real C and C++ programs on the shared library, under sanitizers and under valgrind.

use crate::api::model::Api;
use crate::harness::{both, run};
use crate::{bench, native, setup};
use anyhow::{Context, Result, ensure};
use regex_lite::Regex;
use std::path::Path;
use xshell::{Cmd, Shell, cmd};

/// Each client's name and sources. It is portable, takes no arguments, and exits 0 if it passes.
pub const CLIENTS: &[(&str, &[&str])] = &[
    ("minimal", &["examples/minimal.c"]),
    ("combat", &["examples/combat.cpp"]),
    ("recipes", &["examples/recipes/main.cpp"]),
    ("basics", &["tests/clients/basics.c"]),
    ("causes", &["tests/clients/causes.cpp"]),
    ("exports", &["tests/clients/exports.cpp"]),
    ("first-calls", &["tests/clients/first_calls.cpp"]),
    ("patterns", &["tests/clients/patterns.cpp"]),
    ("rules-file", &["tests/clients/rules_file.c"]),
    ("threads", &["tests/clients/threads.cpp"]),
    ("ticks", &["tests/clients/ticks.cpp"]),
    ("trying", &["tests/clients/trying.cpp"]),
    ("wrapper", &["tests/clients/wrapper.cpp"]),
];

fn valgrind<'a>(sh: &'a Shell, program: &Path) -> Cmd<'a> {
    // The handle tables are never freed, and the library points into the middle of their blocks.
    let leaks = ["--leak-check=full", "--errors-for-leak-kinds=definite"];
    cmd!(
        sh,
        "timeout 300 valgrind --log-fd=1 --error-exitcode=1 --fair-sched=yes {leaks...} {program}"
    )
}

fn every_export_is_misused(sh: &Shell, output: &str) -> Result<()> {
    let api = Api::load(sh)?;
    let names = Vec::from_iter(api.functions.iter().map(|function| function.name.as_str()));
    let tested = |name: &&str| output.contains(&format!("test {name} ... ok"));
    let missing: Vec<_> = names.iter().filter(|name| !tested(name)).collect();
    ensure!(
        missing.is_empty() && !names.is_empty(),
        "tests/clients/exports.cpp lacks {missing:?}"
    );
    println!("test all {} exports are misused ... ok", names.len());
    Ok(())
}

fn ticks_allocate_nothing(sh: &Shell, program: &Path) -> Result<()> {
    let summary = Regex::new(r"total heap usage: ([\d,]+) allocs")?;
    let count = |arguments: [&str; 2]| -> Result<String> {
        let report = run(valgrind(sh, program).args(arguments))?;
        Ok(summary.captures(&report).context("no heap summary")?[1].to_owned())
    };
    let (idle, busy) = (count(["0", "0"])?, count(["2000", "0"])?);
    ensure!(
        idle == busy,
        "{idle} allocations with no ticks, but {busy} with 2000"
    );
    ensure!(
        idle != count(["0", "1"])?,
        "the library's allocations are not being counted"
    );
    println!("test 2000 ticks allocate nothing ... ok");
    Ok(())
}

/// The sanitizers see the clients and the wrapper, with the threads running at full speed.
fn under_sanitizers(sh: &Shell) -> Result<()> {
    let flags = [
        "-O1",
        "-g1",
        "-fsanitize=address,undefined",
        "-fno-sanitize-recover=all",
    ];
    for (name, sources) in CLIENTS {
        let program = native::program(sh, &format!("{name}-sanitized"), sources, &flags)?;
        let output = run(cmd!(sh, "timeout 300 {program}"))?;
        println!("{output}test {name} under AddressSanitizer and UBSan ... ok");
        if *name == "exports" {
            every_export_is_misused(sh, &output)?;
        }
    }
    Ok(())
}

/// Valgrind also sees inside the optimised library, which the sanitizers did not instrument.
fn under_valgrind(sh: &Shell) -> Result<()> {
    for (name, sources) in CLIENTS {
        let mut flags = vec!["-O1", "-gdwarf-4", "-g1"];
        if sources[0].ends_with(".cpp") {
            flags.extend(["-fno-exceptions", "-fno-rtti"]);
        }
        let program = native::program(sh, name, sources, &flags)?;
        if *name == "ticks" {
            ticks_allocate_nothing(sh, &program)?;
        } else {
            run(valgrind(sh, &program))?;
        }
        println!("test {name} under valgrind ... ok");
    }
    Ok(())
}

/// An SDK's library is optimised otherwise than a plain build, so valgrind must see it too.
pub fn first_calls_under_valgrind(sh: &Shell, library_folder: &Path) -> Result<()> {
    setup::packages(sh, &["g++", "valgrind"])?;
    let sources = ["tests/clients/first_calls.cpp"];
    let program = native::program(sh, "first-calls-sdk", &sources, &["-O1"])?;
    run(valgrind(sh, &program).env("LD_LIBRARY_PATH", library_folder)).map(drop)
}

fn wrapper_compiles_with_clang(sh: &Shell) -> Result<()> {
    let warnings = native::WARNINGS;
    let users = [
        "tests/clients/wrapper.cpp",
        "tests/clients/patterns.cpp",
        "tests/clients/ticks.cpp",
        "tests/clients/trying.cpp",
    ];
    for standard in ["c++17", "c++20"] {
        run(cmd!(
            sh,
            "clang++ -fsyntax-only -std={standard} {warnings...} -Wshadow-all -Iinclude {users...}"
        ))?;
        println!("test the wrapper with clang as {standard} ... ok");
    }
    Ok(())
}

fn only_a_debug_build_prints_a_mistake(sh: &Shell) -> Result<()> {
    let lines = "forgive: jump.try_consume failed: fgv_jump_try_consume: now is earlier than the \
        last now; reset or load to go back\n\
        forgive: action 3's pattern at offset 5: a button must come here, as a name or as #0 to \
        #27";
    for (flag, expected) in [("-UNDEBUG", lines), ("-DNDEBUG", "")] {
        let program = native::program(sh, "mistake", &["tests/clients/mistake.cpp"], &[flag])?;
        let printed = sh.cmd(program).read_stderr()?;
        ensure!(printed == expected, "with {flag} it printed {printed:?}");
    }
    println!("test only a debug build prints an ignored error, and once ... ok");
    Ok(())
}

fn a_reload_refuses_old_handles(sh: &Shell) -> Result<()> {
    // The program must not link the library, which could then never be unloaded.
    let flags = ["-ldl", "-Wl,--as-needed"];
    let program = native::program(sh, "reloading", &["tests/clients/reloading.c"], &flags)?;
    run(sh
        .cmd(program)
        .arg(native::library(sh)?.join("libforgive.so")))?;
    println!("test a handle from before a reload is refused ... ok");
    Ok(())
}

pub fn test(sh: &Shell) -> Result<()> {
    setup::packages(sh, &["g++", "clang", "valgrind"])?;
    native::library(sh)?;
    both(sh, under_valgrind, |sh| {
        under_sanitizers(sh)?;
        only_a_debug_build_prints_a_mistake(sh)?;
        a_reload_refuses_old_handles(sh)?;
        wrapper_compiles_with_clang(sh)
    })?;
    bench::smoke_test(sh)
}
