//! `cargo xtask`: builds, tests and packages forgive.

mod api;
mod bench;
mod browser;
mod clients;
mod command;
mod docs;
mod dotnet;
mod examples;
mod fuzz;
mod godot;
mod harness;
mod layers;
mod lint;
mod native;
mod sdk;
mod setup;
mod sources;
mod unreal;

use anyhow::{Result, ensure};
use clap::{Parser, Subcommand, ValueEnum};
use harness::both;
use std::path::{Path, PathBuf};
use std::time::Instant;
use xshell::{Shell, cmd};

/// The version of the library and of every archive.
const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The target triple of this machine.
const HOST: &str = env!("HOST_TARGET");

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about)]
enum Task {
    /// Run the platformer or the dojo: headless, or in a window with --play
    Demo(examples::Demo),
    /// Run the platformer as a client and a server over a lossy link
    Netplay(examples::Netplay),
    /// Run the named test suites, or all but those that are on demand
    Test { suites: Vec<Suite> },
    /// Run the named benchmarks, or all of them
    Bench {
        benchmarks: Vec<Benchmark>,
        /// A folder of real play, as docs/performance.md describes it
        #[arg(long, default_value = "../shared/traces")]
        traces: PathBuf,
    },
    /// Fuzz the capture, packet, pattern, recording, snapshot and update parsers
    Fuzz(fuzz::Options),
    /// Write an archive to dist/
    #[command(subcommand)]
    Dist(Archive),
    /// Regenerate include/forgive.h, api.json and the generated parts of the bindings
    Header,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Suite {
    /// Formatters, linters and the freshness of the generated files
    Lint,
    /// The Rust tests
    Core,
    /// C and C++ clients under sanitizers
    Clients,
    /// The forgive command, and its report in Chromium
    Command,
    /// CMake, the SDK archive and its exports
    Sdk,
    /// On demand: the clients for Windows under Wine, and for arm64 and Android under qemu
    Cross,
    /// On demand: the clients under Node, and the Godot addon in Chromium
    Web,
    /// The addon, in the real engine
    Godot,
    /// The plugin, against test doubles
    Unreal,
    /// The C# packages, on .NET and Mono
    Dotnet,
    // Last, because it runs in real time and `test_all` has then stopped building.
    /// The platformer, the dojo, their windows and netplay
    Examples,
}

#[derive(Clone, Copy, ValueEnum)]
enum Benchmark {
    /// The C ABI, from C++
    Library,
    /// The pattern reader, on real play and under mashing
    Patterns,
    /// A whole move set on real play, in instructions
    Moves,
    /// Loading rules files
    Rules,
    /// A jump with a capture, and the forgive command on hours of play
    Captures,
    /// A client's frame and its memory
    Client,
    /// Packets and the history beside fortress-rollback, and recordings beside xz
    Peer,
    /// A jump tick beside plain GDScript
    Godot,
    /// A jump's step from C#, beside C
    Dotnet,
    /// The instructions of the busiest loops, as callgrind counts them
    Instructions,
}

#[derive(Subcommand)]
enum Archive {
    /// Headers, libraries and CMake files for one target
    Sdk(sdk::Options),
    /// The Godot addon
    Godot(godot::Options),
    /// The Unreal plugins
    Unreal,
    /// The NuGet package
    Dotnet,
    /// The Unity package
    Unity,
}

/// The root of the checkout.
fn root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().expect("xtask is inside the checkout")
}

fn or_all<T: ValueEnum>(chosen: &[T]) -> &[T] {
    if chosen.is_empty() {
        T::value_variants()
    } else {
        chosen
    }
}

fn run_suite(sh: &Shell, suite: Suite) -> Result<()> {
    match suite {
        Suite::Lint => lint::test(sh),
        Suite::Core => Ok(cmd!(sh, "cargo test --locked --package forgive").run()?),
        Suite::Clients => clients::test(sh),
        Suite::Command => command::test(sh),
        Suite::Examples => examples::test(sh),
        Suite::Sdk => sdk::test(sh),
        Suite::Cross => sdk::test_cross(sh),
        Suite::Web => sdk::test_web(sh).and_then(|()| godot::test_web(sh)),
        Suite::Godot => godot::test(sh),
        Suite::Unreal => unreal::test(sh),
        Suite::Dotnet => dotnet::test(sh),
    }
}

fn test(sh: &Shell, suites: &[Suite]) -> Result<()> {
    let mut summary = String::new();
    let mut passed = true;
    for &suite in suites {
        let start = Instant::now();
        let result = run_suite(&sh.clone(), suite);
        passed &= result.is_ok();
        let verdict = result.map_or_else(|error| format!("FAILED: {error:#}"), |()| "ok".into());
        let seconds = start.elapsed().as_secs();
        summary += &format!("suite {suite:?} ({seconds} s) ... {verdict}\n");
    }
    print!("\n{summary}");
    ensure!(passed, "a suite failed");
    Ok(())
}

/// Runs every suite but the slow ones for other platforms. Meanwhile it builds the later suites'
/// libraries, which mostly takes one core.
fn test_all(sh: &Shell) -> Result<()> {
    // A build that fails here is tried again, and reported, by its suite.
    let prepare = |sh: &Shell| Ok([sdk::prepare, godot::prepare].map(|build| build(sh)));
    let mut suites = Suite::value_variants().to_vec();
    suites.retain(|suite| !matches!(suite, Suite::Cross | Suite::Web));
    both(sh, prepare, |sh| test(sh, &suites)).map(drop)
}

fn main() -> Result<()> {
    let sh = &Shell::new()?;
    sh.change_dir(root());
    native::ignore_debug_library(sh)?;
    match Task::parse() {
        Task::Demo(options) => examples::demo(sh, &options),
        Task::Netplay(options) => examples::netplay(sh, &options),
        Task::Test { suites } if suites.is_empty() => test_all(sh),
        Task::Test { suites } => test(sh, &suites),
        Task::Bench { benchmarks, traces } => {
            or_all(&benchmarks).iter().try_for_each(|name| match name {
                Benchmark::Library => bench::plain(sh, "library"),
                Benchmark::Client => bench::plain(sh, "client"),
                Benchmark::Rules => bench::plain(sh, "rules_file"),
                Benchmark::Patterns => bench::patterns(sh, &traces),
                Benchmark::Moves => bench::moves(sh, &traces),
                Benchmark::Captures => bench::captures(sh),
                Benchmark::Peer => bench::peer(sh, &traces),
                Benchmark::Instructions => bench::instructions(sh),
                Benchmark::Godot => godot::bench(sh),
                Benchmark::Dotnet => dotnet::bench(sh),
            })
        }
        Task::Fuzz(options) => fuzz::run(sh, &options),
        Task::Dist(Archive::Sdk(options)) => sdk::dist(sh, &options),
        Task::Dist(Archive::Godot(options)) => godot::dist(sh, &options),
        Task::Dist(Archive::Unreal) => unreal::dist(sh),
        Task::Dist(Archive::Dotnet) => dotnet::dist(sh),
        Task::Dist(Archive::Unity) => dotnet::unity::dist(sh),
        Task::Header => api::write(sh),
    }
}
