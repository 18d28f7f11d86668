//! Builds the libraries that go into archives, and keeps them in `target/libraries/NAME/TRIPLE`.

use super::targets::{Os, Target, WEB, WINDOWS_MINGW, WINDOWS_MSVC};
use super::toolchain::{LINKED, Output, cargo, links_shared, llvm_tool};
use super::{loading, symbols};
use crate::{root, setup};
use anyhow::{Context, Result, ensure};
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;
use xshell::Shell;

/// A crate that is shipped as a library.
#[derive(Clone, Copy, PartialEq)]
pub struct Crate {
    /// Its folder, from the root of the checkout.
    pub folder: &'static str,
    /// The name of its library, without prefix or suffix.
    pub name: &'static str,
}

/// The C library, which is built shared and static. Any other crate is built shared only.
pub const FORGIVE: Crate = Crate {
    folder: ".",
    name: "forgive",
};

/// The `forgive` command.
pub const COMMAND: Crate = Crate {
    folder: "cli",
    name: "forgive",
};

/// Builds the command for `target` once in this process, and returns the program.
pub fn command(sh: &Shell, target: Target) -> Result<PathBuf> {
    let (command, built) = cargo(sh, COMMAND.folder, shared_target(target), LINKED)?;
    let program = built.join(target.command_file().context("the target has no command")?);
    setup::once(&program, || {
        command.run()?;
        loading::check(sh, target, &program)
    })?;
    Ok(program)
}

/// The file, beside finished libraries, that tells which sources they came from.
const STAMP: &str = "sources.txt";

impl Crate {
    /// Builds for `target` once in this process, and returns the folder of the finished libraries.
    pub fn build(self, sh: &Shell, target: Target) -> Result<PathBuf> {
        let out = self.finished(target);
        setup::once(&out, || self.build_into(sh, target, &out))?;
        Ok(out)
    }

    fn build_into(self, sh: &Shell, target: Target, out: &Path) -> Result<()> {
        println!("building {} for {}", self.name, target.triple);
        let stamp = self.stamp(sh)?;
        sh.remove_path(out)?;
        sh.create_dir(out)?;
        if self == FORGIVE {
            build_static(sh, target, out)?;
            if links_shared(sh, target) {
                build_shared(sh, target, out)?;
            }
        } else {
            for (folder, output, features) in variants(target) {
                let (command, built) = cargo(sh, self.folder, shared_target(target), *output)?;
                command
                    .args(["--crate-type=cdylib", "--features", features])
                    .run()?;
                let library = built.join(target.shared_file(self.name));
                loading::check(sh, target, &library)?;
                sh.copy_file(library, sh.create_dir(out.join(folder))?)?;
            }
        }
        Ok(sh.write_file(out.join(STAMP), stamp)?)
    }

    /// Each of `targets` that has been built, with its folder. Those built from older sources are
    /// built again.
    pub fn built(self, sh: &Shell, targets: &[Target]) -> Result<Vec<(Target, PathBuf)>> {
        let current = self.stamp(sh)?;
        let mut found = Vec::new();
        for &target in targets {
            let folder = self.finished(target);
            if let Ok(stamp) = sh.read_file(folder.join(STAMP)) {
                if stamp != current {
                    self.build(sh, target)?;
                }
                found.push((target, folder));
            }
        }
        Ok(found)
    }

    fn finished(self, target: Target) -> PathBuf {
        let libraries = root().join("target/libraries");
        libraries.join(self.name).join(target.triple)
    }

    /// A hash of contents and not of dates, so that libraries can come from other machines.
    fn stamp(self, sh: &Shell) -> Result<String> {
        let mut hash = DefaultHasher::new();
        for folder in [FORGIVE.folder, self.folder] {
            for part in ["Cargo.toml", "Cargo.lock", "src"] {
                for entry in WalkDir::new(root().join(folder).join(part)).sort_by_file_name() {
                    let entry = entry?;
                    if entry.file_type().is_file() {
                        hash.write(&sh.read_binary_file(entry.path())?);
                    }
                }
            }
        }
        Ok(format!("{:016x}\n", hash.finish()))
    }
}

/// Only Windows has the libraries to link for MSVC. A MinGW DLL or program serves the same users.
fn shared_target(target: Target) -> Target {
    match target {
        WINDOWS_MSVC if !cfg!(windows) => WINDOWS_MINGW,
        _ => target,
    }
}

/// The builds of the Godot addon for `target`: each one's subfolder, output and features.
pub fn variants(target: Target) -> &'static [(&'static str, Output, &'static str)] {
    match target.os {
        Os::Web => &[
            (
                "nothreads",
                Output::Linked { threads: false },
                "godot/experimental-wasm,godot/experimental-wasm-nothreads",
            ),
            ("threads", LINKED, "godot/experimental-wasm"),
        ],
        _ => &[("", LINKED, "")],
    }
}

/// Builds the C library as one of cargo's crate types, and returns cargo's folder.
fn build_forgive(sh: &Shell, target: Target, output: Output) -> Result<PathBuf> {
    let (command, built) = cargo(sh, FORGIVE.folder, target, output)?;
    let command = command.env("CARGO_PROFILE_RELEASE_LTO", "fat");
    if matches!(output, Output::Linked { .. }) {
        command.arg("--crate-type=cdylib").run()?;
        return Ok(built);
    }
    let needs = built.join("native-static-libs.txt");
    command
        .args(["--crate-type=staticlib", "--", "--print"])
        .arg(format!("native-static-libs={}", needs.display()))
        .run()?;
    check_system_libraries(target, &sh.read_file(needs)?)?;
    Ok(built)
}

fn build_static(sh: &Shell, target: Target, out: &Path) -> Result<()> {
    let (built, file) = (
        build_forgive(sh, target, Output::Archive)?,
        target.static_file(),
    );
    symbols::isolate(sh, target, &built.join(file), &out.join(file))
}

/// Builds the web's static library for Unity, which had Emscripten 3 until version 6000.5.
pub fn for_old_emscripten(sh: &Shell) -> Result<PathBuf> {
    Ok(build_forgive(sh, WEB, Output::OldWebArchive)?.join(WEB.static_file()))
}

fn build_shared(sh: &Shell, target: Target, out: &Path) -> Result<()> {
    let library = out.join(target.released_file());
    let built = if shared_target(target) == target {
        build_forgive(sh, target, LINKED)?.join(target.shared_file(FORGIVE.name))
    } else {
        FORGIVE
            .build(sh, shared_target(target))?
            .join(target.released_file())
    };
    sh.copy_file(built, &library)?;
    if let Some(import) = target.import_file() {
        write_import_library(sh, &library, &out.join(import))?;
    }
    ensure!(
        symbols::exports(sh, &library)?.contains("fgv_version"),
        "the library was built without its C functions"
    );
    loading::check(sh, target, &library)
}

/// Fails if rustc `needs` a library that neither the target lists nor every C program has.
fn check_system_libraries(target: Target, needs: &str) -> Result<()> {
    let implicit = ["c", "gcc_s", "unwind", "System", "/defaultlib:msvcrt"];
    for flag in needs.split_whitespace() {
        let name = flag.trim_start_matches("-l").trim_end_matches(".lib");
        ensure!(
            implicit.contains(&name) || target.system_libraries.contains(&name),
            "the system libraries of {} lack {name}; rustc asks for: {needs}",
            target.triple
        );
    }
    Ok(())
}

/// Writes the file `import`, through which MSVC and MinGW link `dll` by its present name.
pub fn write_import_library(sh: &Shell, dll: &Path, import: &Path) -> Result<()> {
    let exports = Vec::from_iter(symbols::exports(sh, dll)?).join("\n");
    let definition = import.with_file_name("forgive.def");
    let name = dll.file_name().context("the DLL has no name")?.display();
    sh.write_file(&definition, format!("LIBRARY {name}\nEXPORTS\n{exports}\n"))?;
    let command = llvm_tool(sh, "rust-lld")?
        .args(["-flavor", "link", "-machine:x64"])
        .arg(format!("-def:{}", definition.display()))
        .arg(format!("-implib:{}", import.display()));
    Ok(command.run()?)
}
