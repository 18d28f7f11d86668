//! Runs cargo for a target, with the linker and the standard library that the target needs.

use super::emscripten;
use super::libraries::COMMAND;
use super::targets::{Os, Target, WINDOWS_MINGW, WINDOWS_MSVC};
use crate::{root, setup};
use anyhow::{Context, Result, ensure};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use xshell::{Cmd, Shell, cmd};

/// The oldest glibc that the Linux libraries load on.
pub const GLIBC: &str = "2.17";
/// The oldest API level that the Android libraries load on.
const ANDROID_API: u32 = 21;
/// The largest page that Android has.
pub const ANDROID_PAGE: u64 = 16384;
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
    Ok(setup::conda(sh, &format!("rust-src={version}"), &["--no-deps"])?.join(SOURCES))
}

fn ndk(sh: &Shell) -> Option<OsString> {
    sh.var_os("ANDROID_NDK_HOME").filter(|ndk| !ndk.is_empty())
}

fn ndk_clang(sh: &Shell) -> Result<PathBuf> {
    let advice = "a shared library for Android needs the NDK; set ANDROID_NDK_HOME to its folder";
    let ndk = ndk(sh).context(advice)?;
    let system = std::env::consts::OS.replace("macos", "darwin");
    let clang = format!("toolchains/llvm/prebuilt/{system}-x86_64/bin/clang");
    which::which(Path::new(&ndk).join(&clang))
        .with_context(|| format!("ANDROID_NDK_HOME is {ndk:?}, which has no {clang}"))
}

/// Whether this machine is set up to link the C library as a shared one.
pub fn links_shared(sh: &Shell, target: Target) -> bool {
    match target.os {
        Os::Linux | Os::Windows | Os::Mac => true,
        Os::Android => ndk(sh).is_some(),
        Os::Ios => cfg!(target_os = "macos"),
        Os::Web => false,
    }
}

/// What a `cargo rustc` is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    /// A static library, which the user links.
    Archive,
    /// A static library for the web with no feature that Emscripten 3 lacks, such as threads.
    OldWebArchive,
    /// A shared library or a program. On the web it is for pages with threads, or without.
    Linked { threads: bool },
}

pub const LINKED: Output = Output::Linked { threads: true };

/// The flags that every crate of a build needs.
fn rust_flags(sh: &Shell, target: Target, output: Output) -> Result<Vec<String>> {
    let words = |text: &str| Vec::from_iter(text.split(' ').map(String::from));
    let side_module =
        "-Clink-arg=-sSIDE_MODULE=2 -Zdefault-visibility=hidden -Zlink-native-libraries=no";
    Ok(match (target.os, output) {
        // With atomics, one archive links both with and without `-pthread`.
        (Os::Web, Output::Archive) => words("-Ctarget-feature=+atomics"),
        (_, Output::OldWebArchive) => words("-Ctarget-cpu=mvp"),
        (Os::Web, Output::Linked { threads: false }) => words(side_module),
        (Os::Web, _) => words(&format!(
            "{side_module} -Ctarget-feature=+atomics -Clink-arg=-pthread"
        )),
        // The choice of C runtime stays with a program that links the archive.
        (_, Output::Archive) => Vec::new(),
        (Os::Windows, _) if target == WINDOWS_MSVC => words("-Ctarget-feature=+crt-static"),
        (Os::Android, _) => {
            let triple = target.triple.replace("armv7", "armv7a");
            vec![
                format!("-Clinker={}", ndk_clang(sh)?.display()),
                format!("-Clink-arg=--target={triple}{ANDROID_API}"),
                format!("-Clink-arg=-Wl,-z,max-page-size={ANDROID_PAGE}"),
            ]
        }
        (Os::Ios, _) => {
            ensure!(
                cfg!(target_os = "macos"),
                "a shared library for iOS needs Xcode, on a Mac"
            );
            Vec::new()
        }
        _ => Vec::new(),
    })
}

/// A release `cargo rustc` of the library or the command in `folder`, and the folder that it writes
/// to.
pub fn cargo<'a>(
    sh: &'a Shell,
    folder: &str,
    target: Target,
    output: Output,
) -> Result<(Cmd<'a>, PathBuf)> {
    let (triple, flags) = (target.triple, rust_flags(sh, target, output)?);
    let mut command =
        if target.os == Os::Linux || target.os == Os::Mac && !cfg!(target_os = "macos") {
            let zig = zig(sh)?;
            let glibc = (target.os == Os::Linux).then(|| format!(".{GLIBC}"));
            let glibc = glibc.unwrap_or_default();
            cmd!(sh, "{zig}/cargo-zigbuild rustc --target {triple}{glibc}")
                .env("CARGO_ZIGBUILD_PYTHON_PATH", zig.join("python"))
        } else {
            cmd!(sh, "cargo rustc --target {triple}")
        };
    if !flags.is_empty() {
        command = command.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    }
    if target == WINDOWS_MINGW && !cfg!(windows) {
        setup::packages(sh, &[MINGW_PACKAGE])?;
    }
    if target.os == Os::Web && matches!(output, Output::Linked { .. }) {
        command = command.envs(emscripten::environment(sh)?);
    }
    // The web's installed std has no atomics, and unwinds with exceptions that Godot's templates
    // lack.
    let builds_std =
        target.os == Os::Web || !sysroot(sh)?.join("lib/rustlib").join(triple).exists();
    if builds_std {
        let (panic, features) = match target.os {
            Os::Web => ("abort", ""),
            _ => ("unwind", "panic-unwind"),
        };
        command = command
            .arg(format!("-Zbuild-std=std,panic_{panic}"))
            .arg(format!("-Zbuild-std-features={features}"))
            .env("CARGO_PROFILE_RELEASE_PANIC", panic)
            .env("RUSTC_BOOTSTRAP", "1")
            .env("__CARGO_TESTS_ONLY_SRC_ROOT", std_sources(sh)?);
    }
    // A binding's or the command's build of forgive has no C functions, and would overwrite the C
    // library. Build scripts watch RUSTC_BOOTSTRAP, so sharing a folder would rebuild them each
    // time.
    let is_apart = folder.starts_with("bindings") || folder == COMMAND.folder;
    let build = root()
        .join("target/cross")
        .join(if is_apart { folder } else { "library" })
        .join(if builds_std {
            "built-std"
        } else {
            "installed-std"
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
