//! Builds C and C++ programs against the shared library, as a user would.

use crate::{HOST, root};
use anyhow::{Context, Result, ensure};
use std::env::{
    self,
    consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX},
};
use std::path::PathBuf;
use xshell::{Shell, cmd};

/// The warnings that all our C and C++ is free of, for gcc and clang.
pub const WARNINGS: &[&str] = &[
    "-Wall",
    "-Wextra",
    "-Wpedantic",
    "-Wshadow",
    "-Wconversion",
    "-Wundef",
    "-Werror",
];

/// `cargo run` puts its build folders on the loader's path, ahead of a program's own run path. Once
/// the Rust tests have left a debug library there, every program would load that one.
pub fn ignore_debug_library(sh: &Shell) -> Result<()> {
    const VARIABLE: &str = "LD_LIBRARY_PATH";
    let program = env::current_exe()?;
    let build_folder = program.parent().context("xtask is in no folder")?;
    if let Some(path) = env::var_os(VARIABLE) {
        let others = env::split_paths(&path).filter(|folder| !folder.starts_with(build_folder));
        sh.set_var(VARIABLE, env::join_paths(others)?);
    }
    Ok(())
}

/// Builds the shared and static libraries for this machine, and returns their folder.
pub fn library(sh: &Shell) -> Result<PathBuf> {
    let target = root().join("target");
    cmd!(
        sh,
        "cargo build --quiet --locked --release --package forgive --target-dir {target}"
    )
    .quiet()
    .run()?;
    let folder = target.join("release");
    // Programs look for the name that the library gives itself.
    #[cfg(unix)]
    {
        let link = folder.join(crate::sdk::targets::Target::host()?.released_file());
        match std::os::unix::fs::symlink(format!("{DLL_PREFIX}forgive{DLL_SUFFIX}"), link) {
            Err(error) if error.kind() == std::io::ErrorKind::AlreadyExists => {}
            made => made?,
        }
    }
    Ok(folder)
}

pub fn is_c(sources: &[&str]) -> bool {
    sources.iter().all(|source| source.ends_with(".c"))
}

/// Builds `sources` (C99 if all end in `.c`, else C++17) with further `flags`, and returns the
/// program. Paths are relative to the checkout.
pub fn program(sh: &Shell, name: &str, sources: &[&str], flags: &[&str]) -> Result<PathBuf> {
    let library = library(sh)?;
    let folder = sh.create_dir(root().join("target/programs"))?;
    let program = folder.join(format!("{name}{EXE_SUFFIX}"));
    let cpp = !is_c(sources);
    let compiler = cc::Build::new()
        .cpp(cpp)
        .host(HOST)
        .target(HOST)
        .opt_level(2)
        .debug(false)
        .cargo_metadata(false)
        .include(root().join("include"))
        .try_get_compiler()?;
    let mut command = compiler.to_command();
    command.current_dir(&folder);
    command.args(sources.iter().map(|source| root().join(source)));
    if compiler.is_like_msvc() {
        command.arg(if cpp { "/std:c++17" } else { "/std:c11" });
        command.args(["/EHsc", "/W4"]).args(flags);
        command.arg(format!("/Fe{}", program.display()));
        command.arg(library.join("forgive.dll.lib"));
    } else {
        command.arg(if cpp { "-std=c++17" } else { "-std=c99" });
        command.args(WARNINGS).args(flags).arg("-o").arg(&program);
        command
            .arg("-L")
            .arg(&library)
            .args(["-lforgive", "-pthread"]);
        command.arg(format!("-Wl,-rpath,{}", library.display()));
    }
    if cfg!(windows) {
        sh.copy_file(
            library.join(format!("{DLL_PREFIX}forgive{DLL_SUFFIX}")),
            &folder,
        )?;
    }
    let status = command
        .status()
        .context("running the C/C++ compiler; is one installed?")?;
    ensure!(status.success(), "{name} did not compile");
    Ok(program)
}
