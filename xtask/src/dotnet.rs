//! The C# binding: its NuGet package, and its tests and benchmark on .NET and Mono.

pub mod unity;

use crate::api::{csharp, model::Api};
use crate::harness::{both, check, run};
use crate::sdk::libraries::FORGIVE;
use crate::sdk::targets::{self, Target};
use crate::sdk::{abi, archive, licenses};
use crate::{VERSION, native, root, setup};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

const FOLDER: &str = "bindings/dotnet";
const LIBRARY: &str = "bindings/dotnet/Forgive";

/// .NET's name for each target. Of two with one name, the later is packed if it has been built.
const RUNTIMES: [(Target, &str); 9] = [
    (targets::LINUX_X64, "linux-x64"),
    (targets::LINUX_ARM64, "linux-arm64"),
    (targets::WINDOWS_MINGW, "win-x64"),
    (targets::WINDOWS_MSVC, "win-x64"),
    (targets::MAC_ARM64, "osx-arm64"),
    (targets::MAC_X64, "osx-x64"),
    (targets::ANDROID_ARM64, "android-arm64"),
    (targets::ANDROID_ARMV7, "android-arm"),
    (targets::ANDROID_X64, "android-x64"),
];

/// A shell with the .NET 8 SDK first on its path: the user's own, or conda-forge's.
fn shell(sh: &Shell) -> Result<Shell> {
    let sh = sh.clone();
    let sdks = cmd!(sh, "dotnet --list-sdks").read().unwrap_or_default();
    if !sdks.lines().any(|line| line.starts_with("8.")) {
        let advice = "install the .NET 8 SDK, or micromamba to fetch it";
        let prefix = setup::conda(&sh, "dotnet-sdk=8.0.408", &[]).context(advice)?;
        let home = prefix.join("lib/dotnet");
        sh.set_var("DOTNET_ROOT", &home);
        setup::put_first_on_path(&sh, home)?;
    }
    for (name, value) in [
        ("DOTNET_CLI_TELEMETRY_OPTOUT", "1"),
        ("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "1"),
        ("DOTNET_NOLOGO", "1"),
        ("DOTNET_LTTNG", "0"),
        // No build server may outlive the task.
        ("MSBUILDDISABLENODEREUSE", "1"),
        ("UseSharedCompilation", "false"),
        ("Version", VERSION),
    ] {
        sh.set_var(name, value);
    }
    Ok(sh)
}

/// Writes the generated sources. They are not committed, as `api.json` has all that they say.
fn generate(sh: &Shell) -> Result<()> {
    for (name, text) in csharp::files(&Api::load(sh)?)? {
        sh.write_file(format!("{LIBRARY}/Runtime/Generated/{name}"), text)?;
    }
    Ok(())
}

/// Writes the package into `feed`, with the shared library of each of `targets` that has been built.
fn pack(sh: &Shell, targets: &[Target], feed: &Path) -> Result<()> {
    generate(sh)?;
    FORGIVE.build(sh, Target::host()?)?;
    let stage = archive::stage(sh, "dotnet")?;
    for (target, folder) in FORGIVE.built(sh, targets)? {
        let library = folder.join(target.released_file());
        let runtime = RUNTIMES.iter().find(|runtime| runtime.0 == target);
        // Without the NDK, Android has only a static library.
        if let (Some((_, name)), true) = (runtime, library.exists()) {
            sh.copy_file(
                library,
                sh.create_dir(stage.join(format!("runtimes/{name}/native")))?,
            )?;
        }
    }
    licenses::write(sh, FORGIVE, &stage.join("licenses"))?;
    let _inside = sh.push_dir(LIBRARY);
    sh.remove_path("obj")?;
    run(cmd!(
        sh,
        "dotnet pack --configuration Release --output {feed} -p:Staged={stage}"
    ))
    .map(drop)
}

pub fn dist(sh: &Shell) -> Result<()> {
    pack(
        &shell(sh)?,
        &RUNTIMES.map(|runtime| runtime.0),
        &root().join("dist"),
    )?;
    println!("wrote dist/Forgive.Net.{VERSION}.nupkg");
    Ok(())
}

/// Builds the tests in `scratch` as a user's project, which restores the package from a folder.
/// Returns the command that runs them on each runtime.
fn build_tests(sh: &Shell, scratch: &Path) -> Result<[(&'static str, PathBuf); 2]> {
    setup::packages(sh, &["mono-devel", "libnunit-framework2.6.3-cil"])?;
    let (feed, project) = (scratch.join("feed"), scratch.join("tests"));
    pack(sh, &[Target::host()?], &feed)?;
    archive::copy_tree(sh, format!("{FOLDER}/tests"), &project)?;
    for file in ["Directory.Build.props", "global.json", "nuget.config"] {
        sh.copy_file(format!("{FOLDER}/{file}"), scratch)?;
    }
    sh.copy_file("examples/combat.toml", scratch)?;
    // NuGet would take a package of this version from its cache, and not the new one.
    sh.set_var("NUGET_PACKAGES", scratch.join("packages"));
    let _inside = sh.push_dir(&project);
    run(cmd!(sh, "dotnet restore --source {feed}"))?;
    run(cmd!(
        sh,
        "dotnet build --configuration Release --no-restore"
    ))?;
    let program = |framework| project.join(format!("bin/Release/{framework}/Tests.dll"));
    let programs = [
        ("dotnet", program("net8.0")),
        ("mono", program("netstandard2.1")),
    ];
    // Mono knows nothing of packages, and looks beside the program.
    for (library, _) in archive::files(&programs[0].1.with_file_name("runtimes"))? {
        sh.copy_file(library, programs[1].1.with_file_name(""))?;
    }
    Ok(programs)
}

pub fn test(sh: &Shell) -> Result<()> {
    let (sh, scratch) = (&shell(sh)?, sh.create_temp_dir()?);
    let scratch = scratch.path();
    let programs = check("a project restores the package", build_tests(sh, scratch))?;
    for (file, source) in [
        ("layouts", abi::write_probe(sh, scratch)?),
        ("seeded", format!("{FOLDER}/tests/seeded.c")),
    ] {
        let program = native::program(sh, &format!("dotnet-{file}"), &[&source], &[])?;
        let _inside = sh.push_dir(scratch);
        sh.write_file(format!("{file}.txt"), run(sh.cmd(program))?)?;
    }
    let format = |sh: &Shell| {
        for project in [root().join(LIBRARY), scratch.join("tests")] {
            let _inside = sh.push_dir(project);
            run(cmd!(sh, "dotnet format --no-restore --verify-no-changes"))?;
        }
        Ok(())
    };
    both(
        sh,
        |sh| check("dotnet format", format(sh)),
        |sh| {
            check("the Unity package", unity::test(sh))?;
            let _inside = sh.push_dir(scratch);
            for (runtime, program) in &programs {
                println!(
                    "on {runtime}:\n{}",
                    run(cmd!(sh, "timeout 300 {runtime} {program}"))?
                );
            }
            check(
                "a missing library ends nothing",
                without_library(sh, &programs[1].1),
            )
        },
    )
    .map(drop)
}

fn without_library(sh: &Shell, program: &Path) -> Result<()> {
    sh.remove_path(program.with_file_name(Target::host()?.released_file()))?;
    let printed = run(cmd!(sh, "mono {program} --missing").env_remove("LD_LIBRARY_PATH"))?;
    ensure!(
        printed.contains(targets::SHARED_NAME),
        "it printed {printed}"
    );
    Ok(())
}

pub fn bench(sh: &Shell) -> Result<()> {
    let (sh, scratch) = (&shell(sh)?, sh.create_temp_dir()?);
    let source = format!("{FOLDER}/tests/steps.c");
    let steps = native::program(sh, "libsteps.so", &[&source], &["-shared", "-fPIC"])?;
    for (runtime, program) in build_tests(sh, scratch.path())? {
        sh.copy_file(&steps, program.with_file_name("libsteps.so"))?;
        println!("\n## C# on {runtime}\n");
        cmd!(sh, "{runtime} {program} --bench").quiet().run()?;
    }
    Ok(())
}
