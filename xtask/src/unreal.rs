//! The Unreal plugins: their archive, and their tests against doubles of the engine.

mod compile;
mod exports;
mod package;
mod project;
mod reflection;
mod rules;

use crate::harness::{both, check};
use crate::sdk::libraries::{self, FORGIVE};
use crate::sdk::{archive, targets::Target};
use crate::{VERSION, setup};
use anyhow::{Result, ensure};
use compile::Layout;
use project::Project;
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

/// The folder of the doubles and the scenarios.
const TESTS: &str = "bindings/unreal/tests";

/// Writes the archive into the folder `into`, with this machine's library and those of `others` that
/// have been built.
fn write_archive(sh: &Shell, others: &[Target], into: &str) -> Result<PathBuf> {
    let host = package::engine_target(Target::host()?);
    FORGIVE.build(sh, host)?;
    let mut targets = Vec::from_iter(others.iter().copied().filter(|&target| target != host));
    targets.push(host);
    let stage = archive::stage(sh, "unreal")?;
    package::write_plugins(sh, &FORGIVE.built(sh, &targets)?, &stage)?;
    package::write_licenses(sh, &stage)?;
    archive::write(sh, &stage, &format!("{into}/forgive-unreal-{VERSION}.zip"))
}

pub fn dist(sh: &Shell) -> Result<()> {
    let targets = package::PLATFORMS.map(|platform| platform.1).concat();
    write_archive(sh, &targets, "dist").map(drop)
}

/// The doubles' README must name each unconfirmed fact that the doubles can be without.
fn check_facts(sh: &Shell) -> Result<()> {
    let facts = sh.read_file(format!("{TESTS}/engine/Core/Facts.cpp"))?;
    let guide = sh.read_file(format!("{TESTS}/engine/README.md"))?;
    for line in facts.lines() {
        if let Some((name, _)) = line
            .trim()
            .strip_prefix("{\"")
            .and_then(|rest| rest.split_once('"'))
        {
            ensure!(
                guide.contains(&format!("| `{name}` |")),
                "{name} is missing"
            );
        }
    }
    Ok(())
}

/// A scenario has saved the capture of two pawns, the first of which has died.
fn check_captures(sh: &Shell, saved: &Path) -> Result<()> {
    let command = libraries::command(sh, Target::host()?)?;
    let mut report = String::new();
    for file in project::files(saved, ".fgvc")? {
        report += &cmd!(sh, "{command} why {file}").quiet().read()?;
    }
    let lines = [
        "The press came 49.8 ms after coyote time",
        "Action.Light: The press was blocked by \"State.Attacking\"",
        "Action.Heavy: The press was blocked",
    ];
    let has_all = lines.iter().all(|line| report.contains(line));
    ensure!(has_all, "forgive why said:\n{report}");
    Ok(())
}

/// Compiles the plugins with CMake's default compiler, and runs nothing.
fn compile_alone(sh: &Shell) -> Result<()> {
    let folder = Project::new(sh, &write_archive(sh, &[], "target/stage")?)?.folder;
    let (project, out) = (
        folder.to_string_lossy().replace('\\', "/"),
        folder.join("Build"),
    );
    cmd!(sh, "cmake -S {TESTS} -B {out} -DPROJECT={project}").run()?;
    Ok(cmd!(sh, "cmake --build {out} --parallel").run()?)
}

/// Tests what a user gets: everything is built from the unpacked archive.
pub fn test(sh: &Shell) -> Result<()> {
    if cfg!(windows) {
        return check(
            "unreal::microsofts_compiler_takes_the_plugins",
            compile_alone(sh),
        );
    }
    ensure!(
        cfg!(target_os = "linux"),
        "the Unreal suite runs on Linux and Windows"
    );
    setup::packages(sh, &["clang", "g++", "libclang-rt-dev", "mono-mcs"])?;
    let project = Project::new(sh, &write_archive(sh, &[], "target/stage")?)?;
    project.compile_build_rules(sh)?;
    check(
        "unreal::archive_holds_the_plugins_alone",
        project.check_contents(sh),
    )?;
    check(
        "unreal::build_rules_find_each_platform",
        project.check_platforms(sh),
    )?;
    check(
        "unreal::reflected_types_keep_the_header_tools_rules",
        project.check_reflection(sh),
    )?;
    check("unreal::the_guide_lists_each_fact", check_facts(sh))?;
    check(
        "unreal::headers_compile_under_engine_macros",
        compile::headers(sh, &project),
    )?;

    let run = |sh: &Shell, layout| {
        let program = compile::game(sh, &project, layout)?;
        let prefix = format!("unreal::{layout:?}::").to_lowercase();
        let saved = program.with_file_name("Saved");
        cmd!(sh, "{program} {prefix} {saved}").quiet().run()?;
        Ok(saved)
    };
    let (_, saved) = both(
        sh,
        |sh| run(sh, Layout::Modular),
        |sh| run(sh, Layout::Monolithic),
    )?;
    check(
        "unreal::the_command_reads_the_consoles_captures",
        check_captures(sh, &saved),
    )?;
    check(
        "unreal::one_module_holds_and_exports_the_library",
        compile::check_exports(sh, &project),
    )
}
