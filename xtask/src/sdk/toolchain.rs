//! Runs cargo for a target, with the linker and the standard library that the target needs.

use super::libraries::{COMMAND, FORGIVE};
use super::targets::{Os, Target, WINDOWS_MINGW};
use crate::{root, setup};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use xshell::{Cmd, Shell, cmd};

/// The oldest glibc that the Linux libraries load on.
pub const GLIBC: &str = "2.17";
pub const MINGW_PACKAGE: &str = "g++-mingw-w64-x86-64-posix";

/// The folder of the toolchain in use.
pub fn sysroot(sh: &Shell) -> Result<PathBuf> {
    Ok(cmd!(sh, "rustc --print sysroot").read()?.into())
}

/// One of the LLVM tools that come with rustc and handle every target: rust-lld or rust-objcopy.
pub fn llvm_tool<'a>(sh: &'a Shell, name: &str) -> Result<Cmd<'a>> {
    let libraries = cmd!(sh, "rustc --print target-libdir").read()?;
    let tool = Path::new(&libraries).with_file_name("bin").join(name);
    let llvm = sysroot(sh)?.join("lib");
    let search = ["LD_LIBRARY_PATH", "DYLD_FALLBACK_LIBRARY_PATH"].map(|key| (key, &llvm));
    Ok(sh.cmd(tool).envs(search).quiet())
}

/// The folder of cargo-zigbuild and Zig, which links for macOS and against an old glibc.
pub fn zig(sh: &Shell) -> Result<PathBuf> {
    setup::python(sh, "zig", &["cargo-zigbuild==0.23.1", "ziglang==0.15.2"])
}

/// Installs the conda-forge package `spec` without its dependencies, and returns its prefix.
pub fn conda(sh: &Shell, spec: &str) -> Result<PathBuf> {
    let prefix = setup::tool_dir(&spec.replace('=', "-"));
    let stamp = prefix.join("installed");
    setup::once(&prefix, || {
        if stamp.exists() {
            return Ok(());
        }
        let options = ["--quiet", "--yes", "--no-deps", "--override-channels"];
        sh.remove_path(&prefix)?;
        cmd!(
            sh,
            "micromamba create {options...} --channel conda-forge --prefix {prefix} {spec}"
        )
        .run()?;
        Ok(sh.write_file(stamp, "")?)
    })?;
    Ok(prefix)
}

/// The standard library's sources, from rustup or from conda-forge.
fn std_sources(sh: &Shell) -> Result<PathBuf> {
    const SOURCES: &str = "lib/rustlib/src/rust/library";
    let own = sysroot(sh)?.join(SOURCES);
    if own.exists() {
        return Ok(own);
    }
    if which::which("micromamba").is_err() {
        cmd!(sh, "rustup component add rust-src").run()?;
        return Ok(own);
    }
    let banner = cmd!(sh, "rustc --version").read()?;
    let version = banner.split(' ').nth(1).context("rustc has no version")?;
    Ok(conda(sh, &format!("rust-src={version}"))?.join(SOURCES))
}

/// A release `cargo rustc` of the library or the command in `folder`, and the folder that it writes
/// to.
pub fn cargo<'a>(sh: &'a Shell, folder: &str, target: Target) -> Result<(Cmd<'a>, PathBuf)> {
    let triple = target.triple;
    let mut command = match target.os {
        Os::Mac if cfg!(target_os = "macos") => cmd!(sh, "cargo rustc --target {triple}"),
        Os::Windows => cmd!(sh, "cargo rustc --target {triple}"),
        Os::Linux | Os::Mac => {
            let zig = zig(sh)?;
            let glibc = (target.os == Os::Linux).then(|| format!(".{GLIBC}"));
            let glibc = glibc.unwrap_or_default();
            cmd!(sh, "{zig}/cargo-zigbuild rustc --target {triple}{glibc}")
                .env("CARGO_ZIGBUILD_PYTHON_PATH", zig.join("python"))
        }
    };
    if target == WINDOWS_MINGW && !cfg!(windows) {
        setup::packages(sh, &[MINGW_PACKAGE])?;
    }
    let installed = sysroot(sh)?.join("lib/rustlib").join(triple).exists();
    // The installed std has 230 KiB of backtrace symbolizer, which a stripped library cannot use.
    let builds_std = !installed || target.os == Os::Linux && folder == FORGIVE.folder;
    if builds_std {
        command = command
            .arg("-Zbuild-std=std,panic_unwind")
            .arg("-Zbuild-std-features=panic-unwind")
            .env("RUSTC_BOOTSTRAP", "1")
            .env("__CARGO_TESTS_ONLY_SRC_ROOT", std_sources(sh)?);
    }
    let build = root().join("target/cross").join(match builds_std {
        // A binding's build of forgive has no C functions, and would overwrite the C library.
        _ if folder.starts_with("bindings") => folder,
        true if folder == COMMAND.folder => "cli/built-std",
        false if folder == COMMAND.folder => "cli/installed-std",
        // Build scripts watch RUSTC_BOOTSTRAP, so sharing a folder would rebuild them each time.
        true => "built-std",
        false => "installed-std",
    });
    command = command
        .args(["--quiet", "--locked", "--release"])
        .arg(if folder == COMMAND.folder {
            "--bins"
        } else {
            "--lib"
        })
        .arg("--manifest-path")
        .arg(root().join(folder).join("Cargo.toml"))
        .arg("--target-dir")
        .arg(&build)
        .env("CARGO_PROFILE_RELEASE_STRIP", "symbols");
    Ok((command.quiet(), build.join(triple).join("release")))
}
