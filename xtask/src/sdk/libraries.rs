//! Builds the libraries that go into archives, and keeps them in `target/libraries/NAME/TRIPLE`.

use super::symbols;
use super::targets::{self, Target, WINDOWS_MINGW, WINDOWS_MSVC};
use super::toolchain::{cargo, llvm_tool};
use crate::{root, setup};
use anyhow::{Result, ensure};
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
    let (command, built) = cargo(sh, COMMAND.folder, shared_target(target))?;
    let program = built.join(target.command_file());
    setup::once(&program, || Ok(command.run()?))?;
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
        sh.create_dir(out)?;
        if self == FORGIVE {
            build_forgive(sh, target, out)?;
        } else {
            let (command, built) = cargo(sh, self.folder, shared_target(target))?;
            command.arg("--crate-type=cdylib").run()?;
            sh.copy_file(built.join(target.shared_file(self.name)), out)?;
        }
        Ok(sh.write_file(out.join(STAMP), stamp)?)
    }

    /// Each target built so far, with its folder. Those built from older sources are built again.
    pub fn built(self, sh: &Shell) -> Result<Vec<(Target, PathBuf)>> {
        let current = self.stamp(sh)?;
        let mut found = Vec::new();
        for target in targets::ALL {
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

fn build_forgive(sh: &Shell, target: Target, out: &Path) -> Result<()> {
    let borrows_dll = shared_target(target) != target;
    let (command, built) = cargo(sh, FORGIVE.folder, target)?;
    let needs = built.join("native-static-libs.txt");
    command
        .arg("--crate-type=staticlib")
        .args((!borrows_dll).then_some("--crate-type=cdylib"))
        .args(["--", "--print"])
        .arg(format!("native-static-libs={}", needs.display()))
        .env("CARGO_PROFILE_RELEASE_LTO", "fat")
        .run()?;
    check_system_libraries(target, &sh.read_file(needs)?)?;

    let shared = target.shared_file(FORGIVE.name);
    if borrows_dll {
        let dll = FORGIVE.build(sh, WINDOWS_MINGW)?.join(shared);
        write_msvc_import_library(sh, &dll, &built)?;
        sh.copy_file(dll, out)?;
    } else {
        sh.copy_file(built.join(shared), out)?;
    }
    let exports = symbols::exports(sh, &out.join(target.shared_file(FORGIVE.name)))?;
    ensure!(
        exports.contains("fgv_version"),
        "the library was built without its C functions"
    );
    if let Some(import) = target.import_file() {
        sh.copy_file(built.join(import), out)?;
    }
    let archive = built.join(target.static_file());
    symbols::isolate(sh, target, &archive, &out.join(target.static_file()))
}

/// Fails if rustc `needs` a library that neither the target lists nor every C program has.
fn check_system_libraries(target: Target, needs: &str) -> Result<()> {
    let implicit = ["c", "gcc_s", "System", "/defaultlib:msvcrt"];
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

/// Writes `forgive.dll.lib` for `dll` into `folder`.
pub fn write_msvc_import_library(sh: &Shell, dll: &Path, folder: &Path) -> Result<()> {
    let exports = Vec::from_iter(symbols::exports(sh, dll)?).join("\n");
    let definition = folder.join("forgive.def");
    let text = format!("LIBRARY forgive.dll\nEXPORTS\n{exports}\n");
    sh.write_file(&definition, text)?;
    let command = llvm_tool(sh, "rust-lld")?
        .args(["-flavor", "link", "-machine:x64"])
        .arg(format!("-def:{}", definition.display()))
        .arg(format!("-out:{}/forgive.dll.lib", folder.display()));
    Ok(command.run()?)
}
