//! Runs the clients against other platforms' SDKs: under Wine, qemu and Node.

use super::machines::Machine;
use super::targets::{
    ANDROID_ARM64, ANDROID_ARMV7, ANDROID_X64, IOS, IOS_SIMULATOR, LINUX_ARM64, LINUX_X64, Os,
    Target, WEB, WINDOWS_MINGW, WINDOWS_MSVC,
};
use super::toolchain::MINGW_PACKAGE;
use super::{abi, consumers, emscripten, growth, libraries, linux, msvc, package, symbols};
use crate::harness::{both, check, run};
use crate::{HOST, clients, native, setup};
use anyhow::{Result, ensure};
use std::path::Path;
use xshell::{Shell, cmd};

/// What must be the same everywhere.
struct Expected {
    exports: String,
    layouts: String,
    long_run: String,
    answers: String,
}

fn exports(sh: &Shell, machine: &Machine) -> Result<String> {
    let library = machine.sdk.join(package::shared_file(machine.target));
    Ok(Vec::from_iter(symbols::exports(sh, &library)?).join("\n"))
}

fn layouts(sh: &Shell, machine: &Machine) -> Result<String> {
    machine.client(sh, &[&abi::write_probe(sh, &machine.sdk)?])
}

fn long_run(sh: &Shell, machine: &Machine) -> Result<String> {
    machine.client(sh, &[growth::LONG_RUN])
}

impl Expected {
    fn on_host(sh: &Shell, scratch: &Path) -> Result<Self> {
        ensure!(
            HOST == LINUX_X64.triple,
            "this suite runs on x86-64 Linux only"
        );
        setup::packages(sh, &["cmake", "make"])?;
        let host = &Machine::new(LINUX_X64, package::unpacked(sh, LINUX_X64, scratch)?);
        let long_run = long_run(sh, host)?;
        println!("{}", long_run.lines().last().unwrap_or_default());
        Ok(Self {
            exports: exports(sh, host)?,
            layouts: layouts(sh, host)?,
            long_run,
            answers: host.review_captures(sh)?,
        })
    }
}

fn same_lines(ours: &str, theirs: Result<String>) -> Result<()> {
    let theirs = theirs?;
    let mut pairs = ours.lines().zip(theirs.lines());
    let differing = pairs.find(|pair| pair.0 != pair.1);
    ensure!(ours == theirs, "the first lines to differ: {differing:#?}");
    Ok(())
}

/// Builds the SDK's example with CMake, and runs it.
fn example(sh: &Shell, machine: &Machine) -> Result<()> {
    let (source, build) = (machine.sdk.join("example"), sh.create_temp_dir()?);
    let build = build.path();
    if machine.target == WEB {
        let flags = machine.flags.join(" ");
        run(cmd!(
            sh,
            "emcmake cmake -Werror=dev -S {source} -B {build} -DCMAKE_C_FLAGS={flags} -DCMAKE_RUNTIME_OUTPUT_DIRECTORY={build}/bin"
        ))?;
        run(cmd!(sh, "cmake --build {build}"))?;
    } else {
        let system = match machine.target.os {
            Os::Windows => "Windows",
            _ => "Linux",
        };
        let options = [
            format!("-DCMAKE_SYSTEM_NAME={system}"),
            format!("-DCMAKE_C_COMPILER={}", machine.compiler("gcc")),
        ];
        consumers::cmake(sh, &source, build, &options)?;
    }
    for name in ["minimal", "minimal_static"] {
        machine.run(sh, &machine.program(&build.join("bin"), name))?;
    }
    Ok(())
}

fn test_on(sh: &Shell, machine: &Machine, expected: &Expected) -> Result<()> {
    let under = |what: &str, result| check(&format!("{}: {what}", machine.name), result);
    let target = machine.target;
    for (name, sources) in clients::CLIENTS {
        // Wine has no C++ library for MSVC's ABI.
        let compiles = target != WINDOWS_MSVC || native::is_c(sources);
        if compiles && (*name != "threads" || machine.flags.contains(&"-pthread")) {
            under(name, machine.client(sh, sources).map(drop))?;
        }
    }
    let result = same_lines(&expected.layouts, layouts(sh, machine));
    under("the same layouts and constants", result)?;
    let result = same_lines(&expected.long_run, long_run(sh, machine));
    under("the same checksums and bytes in the long run", result)?;
    growth::jump_only(sh, machine)?;
    if machine.runs_shared() || target == WEB {
        under("the SDK's example", example(sh, machine))?;
    }
    if machine.runs_shared() {
        under(
            "the same exports",
            same_lines(&expected.exports, exports(sh, machine)),
        )?;
        let result = same_lines(&expected.answers, machine.review_captures(sh));
        under("the same answers from the command", result)?;
    }
    match target {
        WEB => return Ok(()),
        LINUX_ARM64 => linux::shared_library(sh, machine)?,
        WINDOWS_MSVC => {
            let result = msvc::is_not_shipped(
                sh,
                &machine.build(sh, &[growth::MINIMAL], &[machine.static_library()])?,
            );
            under("a file that needs the runtime's DLL is refused", result)?;
            let import = machine.sdk.join("lib/forgive.dll.lib");
            let result = machine.build_and_run(sh, &[growth::MINIMAL], &[import]);
            under("the DLL, through its import library", result.map(drop))?;
        }
        _ => {}
    }
    under("static, beside other Rust", machine.beside_other_rust(sh))
}

/// Nothing here runs an iOS library, so this only reads what it defines.
fn test_ios(sh: &Shell, target: Target, scratch: &Path, expected: &Expected) -> Result<()> {
    let library = package::unpacked(sh, target, scratch)?
        .join("lib")
        .join(target.static_file());
    let defined = symbols::c_functions(sh, &library).map(|names| Vec::from_iter(names).join("\n"));
    check(
        &format!("{} defines every function", target.triple),
        same_lines(&expected.exports, defined),
    )
}

pub fn test(sh: &Shell) -> Result<()> {
    let scratch = sh.create_temp_dir()?;
    let scratch = scratch.path();
    let expected = &Expected::on_host(sh, scratch)?;
    let tools = [
        MINGW_PACKAGE,
        "wine",
        "wine64",
        "g++-aarch64-linux-gnu",
        "g++-arm-linux-gnueabi",
        "qemu-user",
    ];
    setup::packages(sh, &[&tools[..], &msvc::PACKAGES].concat())?;
    let each = |sh: &Shell, targets: &[Target]| {
        targets.iter().try_for_each(|&target| match target.os {
            Os::Ios => test_ios(sh, target, scratch, expected),
            _ => test_on(
                sh,
                &Machine::new(target, package::unpacked(sh, target, scratch)?),
                expected,
            ),
        })
    };
    both(
        sh,
        |sh| {
            each(
                sh,
                &[ANDROID_ARMV7, ANDROID_ARM64, ANDROID_X64, LINUX_ARM64],
            )
        },
        |sh| each(sh, &[WINDOWS_MINGW, WINDOWS_MSVC, IOS, IOS_SIMULATOR]),
    )
    .map(drop)
}

pub fn test_web(sh: &Shell) -> Result<()> {
    let scratch = sh.create_temp_dir()?;
    let expected = &Expected::on_host(sh, scratch.path())?;
    let (old, sh) = (&emscripten::old_shell(sh)?, &emscripten::shell(sh)?);
    let mut machine = Machine::new(WEB, package::unpacked(sh, WEB, scratch.path())?);
    let for_unity = [libraries::for_old_emscripten(sh)?];
    for (version, sh) in [(3, old), (4, sh)] {
        let result = machine.build_and_run(sh, &[growth::LONG_RUN], &for_unity);
        let name = format!("the long run with Unity's library and Emscripten {version}");
        check(&name, same_lines(&expected.long_run, result))?;
    }
    test_on(sh, &machine, expected)?;
    (machine.name, machine.flags) = ("Node with threads", &["-pthread", "-sPTHREAD_POOL_SIZE=16"]);
    test_on(sh, &machine, expected)
}
