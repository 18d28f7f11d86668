//! Builds a project against the doubles, in the two ways that the engine builds a game.

use super::TESTS;
use super::package::PLUGINS;
use super::project::{Module, Project, files};
use crate::root;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

const FLAGS: &[&str] = &[
    "-std=c++20",
    "-fno-exceptions",
    "-fno-rtti",
    "-fvisibility=hidden",
    "-DWITH_DEV_AUTOMATION_TESTS=1",
];
/// The engine's modules, each of which may use those before it.
const ENGINE: [&str; 8] = [
    "Core",
    "CoreUObject",
    "InputCore",
    "GameplayTags",
    "Engine",
    "EnhancedInput",
    "GameplayTasks",
    "GameplayAbilities",
];

/// The project's modules, each after those that it depends on. The last is the program.
const ORDER: [&str; 4] = ["Forgive", "ForgiveAbilities", "Game", "Scenarios"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    /// As for the editor: a shared object for each module, by clang, with AddressSanitizer.
    Modular,
    /// As for a packaged game: one program, by gcc, with each module's files as one unit.
    Monolithic,
}

pub fn include(folder: &Path) -> String {
    format!("-I{}", folder.display())
}

/// The library's headers and the plugin's copies of them, with both compilers and as a Windows
/// import.
pub fn headers(sh: &Shell, project: &Project) -> Result<()> {
    // GNU's standard headers do not survive a macro named min, so they come first.
    let wrapper = sh.read_file("include/forgive.hpp")?;
    let standard = wrapper
        .lines()
        .filter_map(|line| line.strip_prefix("#include <"));
    let standard: Vec<_> = standard
        .flat_map(|name| ["-include", name.trim_end_matches('>')])
        .collect();
    let warnings = crate::native::WARNINGS;
    let core = include(&project.module_folder("Core"));
    let plugin = include(&project.module_folder("Forgive").join("Public"));
    let check = |compiler: &str, folder: &str| {
        let exports = ["-DCORE_API=", "-DFORGIVE_API=DLLIMPORT"];
        cmd!(
            sh,
            "{compiler} -fsyntax-only {FLAGS...} {warnings...} {exports...} {core} {folder}"
        )
        .quiet()
    };
    for folder in [&include(&root().join("include")), &plugin] {
        for compiler in ["g++", "clang++"] {
            check(compiler, folder)
                .args(&standard)
                .arg(format!("{TESTS}/Headers.cpp"))
                .run()?;
        }
    }
    let windows =
        check("clang++", &plugin).args(["--target=x86_64-pc-windows-msvc", "-ffreestanding"]);
    Ok(windows.arg(format!("{TESTS}/WindowsImport.cpp")).run()?)
}

/// The include paths and export macros that the build tool gives to the module `name`.
fn environment(project: &Project, name: &str, module: &Module, layout: Layout) -> Vec<String> {
    let mut flags = vec![
        include(&project.folder.join("Generated")),
        include(&project.module_folder(name).join("Private")),
    ];
    for seen in &module.sees {
        let folder = project.module_folder(seen);
        let public = folder.join("Public");
        flags.push(include(if public.exists() { &public } else { &folder }));
        let export = match layout {
            Layout::Monolithic => "",
            Layout::Modular if seen == name => "DLLEXPORT",
            Layout::Modular => "DLLIMPORT",
        };
        flags.push(format!("-D{}_API={export}", seen.to_uppercase()));
    }
    flags
}

fn output_folder(project: &Project, layout: Layout) -> PathBuf {
    project.folder.join(format!("{layout:?}"))
}

/// Builds every module, and returns the program that runs the scenarios.
pub fn game(sh: &Shell, project: &Project, layout: Layout) -> Result<PathBuf> {
    let out = sh.create_dir(output_folder(project, layout))?;
    let mut modules = project.modules(sh)?;
    let engine = ENGINE.map(String::from);
    for (place, name) in engine.iter().enumerate() {
        let module = modules.entry(name.clone()).or_default();
        (module.sees, module.links) = (engine[..=place].into(), engine[..place].into());
    }
    let runtime = cmd!(sh, "clang++ --print-runtime-dir").read()?;
    let (compiler, options): (_, &[_]) = match layout {
        Layout::Modular => (
            "clang++",
            &["-DWITH_EDITOR=1", "-fPIC", "-g1", "-fsanitize=address"],
        ),
        Layout::Monolithic => ("g++", &["-DWITH_EDITOR=0"]),
    };
    let warnings = crate::native::WARNINGS;
    let mut inputs = Vec::<PathBuf>::new();
    for name in ENGINE.into_iter().chain(ORDER) {
        let module = &modules[name];
        let mut sources = files(&project.module_folder(name), ".cpp")?;
        // The engine may compile a plugin's files together or apart, so each layout tries one way.
        if layout == Layout::Monolithic || !PLUGINS.contains(&name) {
            let lines = sources.iter().map(|path| format!("#include {path:?}\n"));
            let unit = out.join(format!("{name}.cpp"));
            sh.write_file(&unit, lines.collect::<String>())?;
            sources = vec![unit];
        }
        let environment = environment(project, name, module, layout);
        let mut command = cmd!(
            sh,
            "{compiler} {FLAGS...} {options...} {warnings...} {environment...} {sources...}"
        );
        let system = module
            .system_libraries
            .iter()
            .map(|name| format!("-l{name}"));
        let libraries = module
            .libraries
            .iter()
            .cloned()
            .chain(system)
            .map(PathBuf::from);
        let output = out.join(name);
        if layout == Layout::Modular {
            // As for a DLL, each import must come from a direct dependency, and nothing of the static
            // library is exported.
            command = command
                .args((name != "Scenarios").then_some("-shared"))
                .args(["-shared-libasan", "-Wl,--no-undefined,--exclude-libs,ALL"])
                .arg(format!("-Wl,-rpath,{runtime}"))
                .args(libraries)
                .args(module.links.iter().map(|linked| out.join(linked)));
        } else if name == "Scenarios" {
            command = command.args(&inputs);
        } else {
            command = command.arg("-c");
            inputs.extend(libraries);
        }
        command.arg("-o").arg(&output).quiet().run()?;
        inputs.insert(0, output);
    }
    Ok(out.join("Scenarios"))
}

/// In the modular build, Forgive exports every function, and no other module has a copy of any.
pub fn check_exports(sh: &Shell, project: &Project) -> Result<()> {
    let out = output_folder(project, Layout::Modular);
    let exported = cmd!(sh, "nm --demangle --defined-only --dynamic {out}/Forgive").read()?;
    let library = &project.modules(sh)?["Forgive"].libraries[0];
    let symbols = cmd!(
        sh,
        "nm --extern-only --defined-only --format=just-symbols {library}"
    )
    .read()?;
    ensure!(
        symbols.contains("fgv_gate_advance"),
        "nm lists no functions"
    );
    for function in symbols.lines().filter(|name| name.starts_with("fgv_")) {
        let symbol = format!(" T ForgiveModule::{function}(");
        ensure!(exported.contains(&symbol), "{function} is not exported");
    }
    ensure!(!exported.contains(" T fgv_"), "the C symbols are exported");
    for name in ORDER.into_iter().filter(|&name| name != "Forgive") {
        let defined = cmd!(sh, "nm --defined-only {out}/{name}").read()?;
        ensure!(
            !defined.contains(" fgv_"),
            "{name} has a copy of the library"
        );
    }
    Ok(())
}
