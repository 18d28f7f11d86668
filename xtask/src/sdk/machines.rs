//! Compiles programs against an unpacked SDK on Linux, and runs them natively or emulated.

use super::targets::{
    ANDROID_ARM64, ANDROID_ARMV7, ANDROID_X64, LINUX_ARM64, Os, Target, WEB, WINDOWS_MINGW,
    WINDOWS_MSVC,
};
use super::toolchain::{self, Output};
use super::{msvc, package};
use crate::harness::run;
use crate::{native, root};
use anyhow::Result;
use std::path::{Path, PathBuf};
use xshell::{Cmd, Shell, cmd};

/// The stack keeps its default size, and is checked. Of the warnings that are off, the first is not
/// in gcc's `-Wconversion`, and the others are about the set-up.
const WEB_FLAGS: &str = "-O2 -sEXIT_RUNTIME -sALLOW_MEMORY_GROWTH -sSTACK_OVERFLOW_CHECK=2 \
    -Wno-sign-conversion -Wno-pthreads-mem-growth -Wno-version-check";

pub struct Machine {
    pub name: &'static str,
    pub target: Target,
    pub sdk: PathBuf,
    /// Further flags for the compiler.
    pub flags: &'static [&'static str],
    /// What comes before `gcc` and `g++` in the compilers' names, and what comes after.
    compiler: [&'static str; 2],
    emulator: &'static [&'static str],
}

impl Machine {
    pub fn new(target: Target, sdk: PathBuf) -> Self {
        let (name, compiler, emulator): (_, _, &[_]) = match target {
            _ if target.triple == crate::HOST => ("this machine", ["", ""], &[]),
            WINDOWS_MINGW => (
                "MinGW under Wine",
                ["x86_64-w64-mingw32-", "-posix"],
                &["wine"],
            ),
            WINDOWS_MSVC => ("MSVC's ABI under Wine", ["", ""], &["wine"]),
            LINUX_ARM64 => (
                "arm64 under qemu",
                ["aarch64-linux-gnu-", ""],
                &["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"],
            ),
            ANDROID_ARM64 => (
                "Android arm64 on glibc",
                ["aarch64-linux-gnu-", ""],
                &["qemu-aarch64"],
            ),
            ANDROID_ARMV7 => (
                "Android armv7 on glibc",
                ["arm-linux-gnueabi-", ""],
                &["qemu-arm"],
            ),
            ANDROID_X64 => ("Android x86-64 on glibc", ["", ""], &[]),
            WEB => ("Node", ["", ""], &["node"]),
            _ => unreachable!("nothing here runs {}", target.triple),
        };
        Self {
            name,
            target,
            sdk,
            flags: match target {
                WEB => &[],
                ANDROID_ARMV7 => &["-pthread", "-march=armv7-a+fp", "-mfloat-abi=softfp"],
                _ => &["-pthread"],
            },
            compiler,
            emulator,
        }
    }

    /// `name` is `gcc` or `g++`.
    pub fn compiler(&self, name: &str) -> String {
        match self.target {
            WEB if name == "gcc" => "emcc".into(),
            WEB => "em++".into(),
            _ => self.compiler.join(name),
        }
    }

    /// The path of the program `name` in `folder`.
    pub fn program(&self, folder: &Path, name: &str) -> PathBuf {
        folder.join(name).with_extension(match self.target.os {
            Os::Windows => "exe",
            Os::Web => "js",
            _ => "",
        })
    }

    pub fn static_library(&self) -> PathBuf {
        self.sdk.join("lib").join(self.target.static_file())
    }

    /// Compiles `sources` (C99 if all end in `.c`, else C++17), and links them with `last`, which
    /// are libraries or flags.
    pub fn build(&self, sh: &Shell, sources: &[&str], last: &[PathBuf]) -> Result<PathBuf> {
        let (sdk, warnings, flags) = (&self.sdk, native::WARNINGS, self.flags);
        // Beside the DLL, where Windows looks for it.
        let program = self.program(&sh.create_dir(sdk.join("bin"))?, "test");
        if self.target == WINDOWS_MSVC {
            return msvc::link(sh, sdk, sources, last, &program).map(|()| program);
        }
        let (compiler, standard) = if native::is_c(sources) {
            (self.compiler("gcc"), "-std=c99")
        } else {
            (self.compiler("g++"), "-std=c++17")
        };
        let runtime = match self.target.os {
            Os::Windows => vec!["-static".into()],
            // Android's C library cannot be had without the NDK. These are its names for what
            // glibc has too.
            Os::Android => ["-static", "-Wl,--defsym=__errno=__errno_location"]
                .map(String::from)
                .into(),
            Os::Web => WEB_FLAGS.split(' ').map(String::from).collect(),
            _ => vec![format!("-Wl,-rpath,{}/lib", sdk.display())],
        };
        let throws = (compiler == "em++").then_some("-fexceptions");
        let system = self
            .target
            .system_libraries
            .iter()
            .filter(|name| **name != "log");
        let system = system.map(|name| format!("-l{name}"));
        run(cmd!(
            sh,
            "{compiler} {standard} {throws...} {warnings...} {flags...} -I{sdk}/include {sources...} {last...} {system...} {runtime...} -o {program}"
        ))?;
        Ok(program)
    }

    pub fn build_and_run(&self, sh: &Shell, sources: &[&str], last: &[PathBuf]) -> Result<String> {
        self.run(sh, &self.build(sh, sources, last)?)
    }

    /// Whether the clients link the shared library. For MSVC, that would be MinGW's again.
    pub fn runs_shared(&self) -> bool {
        self.target.os == Os::Linux || self.target == WINDOWS_MINGW
    }

    /// Builds `sources` on the library, and returns what the program prints.
    pub fn client(&self, sh: &Shell, sources: &[&str]) -> Result<String> {
        let library = match self.target.import_file() {
            _ if !self.runs_shared() => self.static_library(),
            Some(import) => self.sdk.join("lib").join(import),
            None => self.sdk.join(package::shared_file(self.target)),
        };
        let mut last = vec![library];
        // A program on the web has only the files that are built into it.
        let rules = Path::new(sources[0]).with_extension("toml");
        if self.target == WEB && sh.path_exists(&rules) {
            last.extend(["--embed-file".into(), rules]);
        }
        self.build_and_run(sh, sources, &last)
    }

    /// Links the static library before and after another Rust library that was built with LTO.
    pub fn beside_other_rust(&self, sh: &Shell) -> Result<()> {
        let (cargo, built) =
            toolchain::cargo(sh, "tests/sdk/neighbour", self.target, Output::Archive)?;
        run(cargo.env("CARGO_PROFILE_RELEASE_LTO", "fat"))?;
        let ours = self.static_library();
        let theirs = built.join(self.target.static_file().replace("forgive", "neighbour"));
        for order in [[ours.clone(), theirs.clone()], [theirs, ours]] {
            self.build_and_run(sh, &["tests/sdk/neighbour/main.c"], &order)?;
        }
        Ok(())
    }

    /// What the SDK's command makes of the golden captures, which another platform saved.
    pub fn review_captures(&self, sh: &Shell) -> Result<String> {
        let command = self.program(&self.sdk.join("bin"), "forgive");
        if self.target.os == Os::Windows {
            let (gcc, warnings) = (self.compiler("gcc"), native::WARNINGS);
            let missing = command.with_file_name("bcryptprimitives.dll");
            run(cmd!(
                sh,
                "{gcc} -shared {warnings...} tests/cross/process_prng.c -o {missing}"
            ))?;
        }
        let files =
            ["jump", "coyote", "intents"].map(|name| format!("tests/causes/golden/{name}-1.fgvc"));
        let each = ["why", "tune"].map(|task| run(self.start(sh, &command).arg(task).args(&files)));
        each.into_iter().collect()
    }

    pub fn run(&self, sh: &Shell, program: &Path) -> Result<String> {
        run(self.start(sh, program))
    }

    fn start<'a>(&self, sh: &'a Shell, program: &Path) -> Cmd<'a> {
        let emulator = self.emulator;
        cmd!(sh, "timeout 300 {emulator...} {program}")
            .env("WINEPREFIX", root().join("target/tools/wine"))
            .env("WINEDEBUG", "-all")
            // Keeps Wine from offering to download .NET and a browser, and from making menus.
            .env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=")
    }
}
