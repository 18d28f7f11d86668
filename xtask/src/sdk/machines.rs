//! Compiles programs against an unpacked SDK on Linux, and runs them natively or emulated.

use super::targets::{LINUX_ARM64, Os, Target, WINDOWS_MINGW};
use super::{package, toolchain};
use crate::harness::run;
use crate::{native, root};
use anyhow::Result;
use std::path::{Path, PathBuf};
use xshell::{Cmd, Shell, cmd};

pub struct Machine {
    pub name: &'static str,
    pub target: Target,
    pub sdk: PathBuf,
    /// What comes before `gcc` and `g++` in the compilers' names, and what comes after.
    compiler: [&'static str; 2],
    emulator: &'static [&'static str],
}

impl Machine {
    pub fn new(target: Target, sdk: PathBuf) -> Self {
        let (name, compiler, emulator): (_, _, &[_]) = match target {
            _ if target.triple == crate::HOST => ("this machine", ["", ""], &[]),
            WINDOWS_MINGW => ("Wine", ["x86_64-w64-mingw32-", "-posix"], &["wine"]),
            LINUX_ARM64 => (
                "qemu",
                ["aarch64-linux-gnu-", ""],
                &["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"],
            ),
            _ => unreachable!("nothing here runs {}", target.triple),
        };
        Self {
            name,
            target,
            sdk,
            compiler,
            emulator,
        }
    }

    pub fn compiler(&self, name: &str) -> String {
        self.compiler.join(name)
    }

    /// The path of the program `name` in `folder`.
    pub fn program(&self, folder: &Path, name: &str) -> PathBuf {
        let ending = if self.target.os == Os::Windows {
            "exe"
        } else {
            ""
        };
        folder.join(name).with_extension(ending)
    }

    /// Compiles `sources` (C99 if all end in `.c`, else C++17), links `libraries`, and runs it.
    pub fn build_and_run(
        &self,
        sh: &Shell,
        sources: &[&str],
        libraries: &[PathBuf],
    ) -> Result<String> {
        let (compiler, standard) = if sources.iter().all(|source| source.ends_with(".c")) {
            (self.compiler("gcc"), "-std=c99")
        } else {
            (self.compiler("g++"), "-std=c++17")
        };
        let (sdk, warnings) = (&self.sdk, native::WARNINGS);
        // Beside the DLL, where Windows looks for it.
        let program = self.program(&sh.create_dir(sdk.join("bin"))?, "test");
        let runtime = match self.target.os {
            Os::Windows => "-static".into(),
            _ => format!("-Wl,-rpath,{}/lib", sdk.display()),
        };
        let system = self
            .target
            .system_libraries
            .iter()
            .map(|name| format!("-l{name}"));
        run(cmd!(
            sh,
            "{compiler} {standard} {warnings...} -pthread -I{sdk}/include {sources...} {libraries...} {system...} {runtime} -o {program}"
        ))?;
        self.run(sh, &program)
    }

    /// Builds `sources` on the shared library, and returns what the program prints.
    pub fn client(&self, sh: &Shell, sources: &[&str]) -> Result<String> {
        let library = match self.target.import_file() {
            Some(import) => format!("lib/{import}"),
            None => package::shared_file(self.target),
        };
        self.build_and_run(sh, sources, &[self.sdk.join(library)])
    }

    /// Links the static library before and after another Rust library that was built with LTO.
    pub fn beside_other_rust(&self, sh: &Shell) -> Result<()> {
        let (cargo, built) = toolchain::cargo(sh, "tests/sdk/neighbour", self.target)?;
        run(cargo.env("CARGO_PROFILE_RELEASE_LTO", "fat"))?;
        let ours = self.sdk.join("lib").join(self.target.static_file());
        let theirs = built.join("libneighbour.a");
        for order in [[ours.clone(), theirs.clone()], [theirs, ours]] {
            self.build_and_run(sh, &["tests/sdk/neighbour/main.c"], &order)?;
        }
        Ok(())
    }

    /// What the SDK's command makes of the golden captures, which another platform saved.
    pub fn review_captures(&self, sh: &Shell) -> Result<String> {
        let command = self.sdk.join("bin").join(self.target.command_file());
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
