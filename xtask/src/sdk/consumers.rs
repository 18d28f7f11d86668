//! Projects that take forgive as users do, built in a folder outside the checkout.

use super::archive;
use super::targets::{SHARED_NAME, Target};
use crate::harness::{check, run};
use crate::{VERSION, command, native, root, sources};
use anyhow::{Result, ensure};
use std::env::{self, consts::EXE_SUFFIX};
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

/// Configures and builds a CMake project, with its programs in `build/bin` under any generator.
pub fn cmake(sh: &Shell, source: &Path, build: &Path, options: &[String]) -> Result<()> {
    let warnings = if cfg!(windows) {
        "/W4".into()
    } else {
        native::WARNINGS.join(" ")
    };
    run(cmd!(
        sh,
        "cmake -Werror=dev -S {source} -B {build} -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS={warnings} -DCMAKE_RUNTIME_OUTPUT_DIRECTORY_DEBUG={build}/bin {options...}"
    ))?;
    run(cmd!(sh, "cmake --build {build} --config Debug")).map(drop)
}

/// The path of a program that `cmake` built for this machine.
fn program(build: &Path, name: &str) -> PathBuf {
    build.join("bin").join(format!("{name}{EXE_SUFFIX}"))
}

/// Builds the checkout's CMake `project` on `sdk`, and runs its program `name`.
pub fn project_runs(sh: &Shell, project: &str, name: &str, sdk: &Path) -> Result<()> {
    let build = sh.create_temp_dir()?;
    let options = [define("CMAKE_PREFIX_PATH", sdk)];
    cmake(sh, &root().join(project), build.path(), &options)?;
    run(sh.cmd(program(build.path(), name))).map(drop)
}

/// The option that sets the CMake variable `name`. CMake reads a backslash as an escape.
fn define(name: &str, path: &Path) -> String {
    format!("-D{name}={}", path.display()).replace('\\', "/")
}

/// Builds a project that makes the smallest example shared and static, and runs both.
fn example_runs(sh: &Shell, source: &Path, build: &Path, options: &[String]) -> Result<()> {
    cmake(sh, source, build, options)?;
    let shared = run(sh.cmd(program(build, "minimal")))?;
    let linked_in = run(sh.cmd(program(build, "minimal_static")))?;
    ensure!(
        !shared.is_empty() && shared == linked_in,
        "the shared build printed {shared:?} and the static one {linked_in:?}"
    );
    Ok(())
}

fn without_rust(sh: &Shell) -> Result<Shell> {
    let path = sh.var_os("PATH").unwrap_or_default();
    let has = |folder: &PathBuf, tool| folder.join(format!("{tool}{EXE_SUFFIX}")).exists();
    let rest = env::split_paths(&path).filter(|f| !has(f, "cargo") && !has(f, "rustc"));
    let bare = sh.clone();
    bare.set_var("PATH", env::join_paths(rest)?);
    Ok(bare)
}

/// Runs the SDK's own example, with no Rust in reach.
pub fn find_package(sh: &Shell, sdk: &Path) -> Result<()> {
    let build = sh.create_temp_dir()?;
    example_runs(&without_rust(sh)?, &sdk.join("example"), build.path(), &[])
}

/// Asks the SDK for versions that it should and should not serve.
pub fn versions(sh: &Shell, sdk: &Path) -> Result<()> {
    let exact = format!("{VERSION};EXACT");
    let series = VERSION.rsplit_once('.').map_or(VERSION, |parts| parts.0);
    let (up_to, below) = (format!("0.0...{VERSION}"), format!("0.0...<{VERSION}"));
    for (wanted, served) in [
        (series, true),
        ("0.2", false),
        (&exact, true),
        (&up_to, true),
        (&below, false),
        ("0.0.1;EXACT", false),
        ("999", false),
    ] {
        let build = sh.create_temp_dir()?;
        let build = build.path();
        let asked = run(cmd!(
            sh,
            "cmake -S tests/sdk/version -B {build} -DCMAKE_PREFIX_PATH={sdk} -DWANTED={wanted}"
        ))?;
        let found = asked.contains("forgive found: 1");
        ensure!(found == served, "asked for {wanted}, found is {found}");
    }
    Ok(())
}

pub fn pkg_config(sh: &Shell, sdk: &Path) -> Result<()> {
    let out = sh.create_temp_dir()?;
    let (program, lib) = (out.path().join("minimal"), sdk.join("lib"));
    for (query, link) in [(None, None), (Some("--static"), Some("-static"))] {
        let ask = cmd!(sh, "pkg-config --cflags --libs {query...} forgive");
        let flags = run(ask.env("PKG_CONFIG_PATH", lib.join("pkgconfig")))?;
        let flags = flags.split_whitespace();
        run(cmd!(
            sh,
            "cc {link...} {sdk}/example/minimal.c {flags...} -o {program}"
        ))?;
        run(sh.cmd(&program).env("LD_LIBRARY_PATH", &lib))?;
        let needs = run(cmd!(sh, "readelf --dynamic {program}"))?;
        ensure!(needs.contains(SHARED_NAME) == link.is_none(), "{needs}");
    }
    Ok(())
}

/// Makes `folder` a git repository of the files as they are now, committed or not.
fn snapshot(sh: &Shell, folder: &Path) -> Result<String> {
    for file in &sources::list(sh, &[])? {
        sh.write_file(folder.join(file), sh.read_binary_file(file)?)?;
    }
    let _inside = sh.push_dir(folder);
    let settings = [
        "user.name=test",
        "user.email=test@localhost",
        "commit.gpgsign=false",
    ];
    let settings = settings.into_iter().flat_map(|setting| ["-c", setting]);
    run(cmd!(sh, "git init --initial-branch main"))?;
    run(cmd!(sh, "git add ."))?;
    run(cmd!(sh, "git {settings...} commit --message Snapshot"))?;
    let path = folder.display().to_string().replace('\\', "/");
    Ok(format!("file:///{}", path.trim_start_matches('/')))
}

/// Runs the Rust version of the smallest example, after `cargo add` with the options `from`.
fn rust_project(sh: &Shell, project: &Path, from: [&str; 2]) -> Result<()> {
    archive::copy_tree(sh, "tests/sdk/rust", project)?;
    let _inside = sh.push_dir(project);
    run(cmd!(
        sh,
        "cargo add forgive --no-default-features {from...}"
    ))?;
    run(cmd!(sh, "cargo run").env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver")).map(drop)
}

fn packaged_crate(sh: &Shell, scratch: &Path) -> Result<()> {
    let crates = ["forgive", "forgive-cli"];
    let chosen = crates.map(|name| format!("--package={name}"));
    run(cmd!(
        sh,
        "cargo package {chosen...} --locked --no-verify --allow-dirty --target-dir {scratch}"
    ))?;
    for name in crates.map(|name| format!("{name}-{VERSION}")) {
        archive::unpack(&scratch.join(format!("package/{name}.crate")), scratch)?;
        for file in ["README.md", "LICENSE-MIT", "LICENSE-APACHE"] {
            ensure!(
                scratch.join(&name).join(file).exists(),
                "{name} lacks {file}"
            );
        }
    }
    let name = format!("forgive-{VERSION}");
    let folder = scratch.join(name).display().to_string();
    rust_project(sh, &scratch.join("rust"), ["--path", &folder])
}

pub fn reads_a_capture(sh: &Shell, command: &Path) -> Result<()> {
    let text = run(cmd!(sh, "{command} why tests/causes/golden/jump-1.fgvc"))?;
    ensure!(text.contains("Totals by cause"), "{text}");
    Ok(())
}

fn install_command(sh: &Shell, url: &str, prefix: &Path) -> Result<()> {
    // Unoptimised and beside the command's tests, so that it builds few dependencies again.
    let target = command::target_dir();
    run(cmd!(
        sh,
        "cargo install --locked --git {url} forgive-cli --root {prefix} --debug --target-dir {target}"
    ))?;
    reads_a_capture(sh, &program(prefix, "forgive"))
}

/// Installs as a package manager does: one kind of library, in its own directories, and then moved.
fn one_kind_installs(sh: &Shell, source: &Path, build: &Path, shared: bool) -> Result<()> {
    let scratch = sh.create_temp_dir()?;
    let [first, moved, game] = ["first", "moved", "game"].map(|name| scratch.path().join(name));
    let options = [
        format!("-DBUILD_SHARED_LIBS={shared}"),
        "-DCMAKE_INSTALL_LIBDIR=lib/deeper".into(),
        "-DCMAKE_INSTALL_INCLUDEDIR=headers".into(),
    ];
    cmake(sh, source, build, &options)?;
    run(cmd!(
        sh,
        "cmake --install {build} --config Debug --prefix {first}"
    ))?;
    std::fs::rename(first, &moved)?;
    let files = Vec::from_iter(archive::files(&moved)?.into_iter().map(|file| file.1));
    let has = |part: &str| files.iter().any(|name| name.contains(part));
    let kinds = [has(SHARED_NAME), !has(Target::host()?.static_file())];
    let has_licenses = ["LICENSE-MIT", "LICENSE-APACHE", "THIRD-PARTY"].map(has) == [true; 3];
    ensure!(kinds == [shared; 2] && has_licenses, "it has {files:#?}");
    let options = [define(
        "forgive_DIR",
        &moved.join("lib/deeper/cmake/forgive"),
    )];
    cmake(sh, &root().join("tests/sdk/installed"), &game, &options)?;
    run(sh.cmd(program(&game, "minimal"))).map(drop)
}

/// Tests every way of building from source. Returns the prefix that `cmake --install` filled.
pub fn from_source(sh: &Shell, scratch: &Path) -> Result<PathBuf> {
    let url = snapshot(sh, &scratch.join("repository"))?;
    // Game projects often have a space in their path.
    let game = scratch.join("my game");
    archive::copy_tree(sh, "tests/sdk", &game)?;

    let fetch = game.join("fetch-build");
    let options = [format!("-DFORGIVE_URL={url}")];
    let result = example_runs(sh, &game.join("fetch"), &fetch, &options);
    check("FetchContent from a git URL, shared and static", result)?;

    // The next two reuse that checkout and cargo's work on it.
    let source = fetch.join("_deps/forgive-src");
    let cargo = fetch.join("_deps/forgive-build/cargo");
    let options = [
        define("FORGIVE_CARGO_DIR", &cargo),
        define("FORGIVE_FOLDER", &source),
    ];
    let build = game.join("subdirectory-build");
    let result = example_runs(sh, &game.join("subdirectory"), &build, &options);
    check("add_subdirectory, shared and static", result)?;

    let (build, prefix) = (game.join("install-build"), scratch.join("prefix"));
    let installed = || {
        let options = [options[0].clone(), "-DCMAKE_INSTALL_LIBDIR=lib".into()];
        cmake(sh, &source, &build, &options)?;
        run(cmd!(
            sh,
            "cmake --install {build} --config Debug --prefix {prefix}"
        ))?;
        archive::copy_tree(sh, "cmake/example", &prefix.join("example"))?;
        sh.copy_file("examples/minimal.c", prefix.join("example"))?;
        find_package(sh, &prefix)
    };
    check("cmake --install, then find_package", installed())?;
    for shared in [true, false] {
        let result = one_kind_installs(sh, &source, &build, shared);
        check(
            &format!("a moved package, with BUILD_SHARED_LIBS {shared}"),
            result,
        )?;
    }

    run(cmd!(
        sh,
        "rustfmt --check --edition 2024 tests/sdk/rust/src/main.rs"
    ))?;
    let result = rust_project(sh, &scratch.join("rust"), ["--git", &url]);
    check("a Rust project, from a git URL", result)?;
    check(
        "a Rust project, from the crate",
        packaged_crate(sh, scratch),
    )?;
    let result = install_command(sh, &url, &scratch.join("cargo"));
    check("cargo install of the command, from a git URL", result)?;
    Ok(prefix)
}
