//! Builds and runs the platformer, its netplay and the dojo.

mod checks;
mod window;

use crate::{native, setup};
use anyhow::{Context, Result, ensure};
use clap::value_parser;
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Game {
    /// The jump buffer and coyote time
    Platformer,
    /// Motions, charges, chords, taps and holds
    Dojo,
}

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Demo {
    #[arg(default_value = "platformer")]
    game: Game,
    /// Open an SDL2 window and play
    #[arg(long)]
    play: bool,
    /// The most frames to draw a second; the game runs at the same speed
    #[arg(long, value_name = "N", default_value_t = 240, requires = "play")]
    #[arg(value_parser = value_parser!(u32).range(4..=1000))]
    fps: u32,
    /// Seeds the scripted player's timing
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with = "play")]
    seed: u32,
    /// At the end, save a capture for the forgive command
    #[arg(long, value_name = "FILE")]
    capture: Option<PathBuf>,
    /// The dojo's rules file, in place of examples/dojo/dojo.toml
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
}

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Netplay {
    /// The delay each way, up to 500
    #[arg(long, value_name = "N", default_value_t = 50)]
    #[arg(value_parser = value_parser!(u32).range(..=500))]
    latency_ms: u32,
    /// The most that a datagram takes longer, up to 250
    #[arg(long, value_name = "N", default_value_t = 20)]
    #[arg(value_parser = value_parser!(u32).range(..=250))]
    jitter_ms: u32,
    /// The share of datagrams lost each way, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = 0.1, value_parser = share)]
    loss: f64,
    /// Seeds the scripted players and the link's faults
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// With no link, roll back on every frame and name the first frame whose checksum differs
    #[arg(long, conflicts_with_all = ["latency_ms", "jitter_ms", "loss"])]
    sync_test: bool,
    /// Leave the vertical speed out of the rollback, to see the sync test fail
    #[arg(long, requires = "sync_test")]
    break_rollback: bool,
}

fn share(text: &str) -> Result<f64, &'static str> {
    let share = text.parse().ok().filter(|n| (0.0..=1.0).contains(n));
    share.ok_or("expected a share from 0 to 1, such as 0.1 for 10%")
}

impl Game {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

pub fn build_headless(sh: &Shell, game: Game) -> Result<PathBuf> {
    let source = format!("examples/{}/headless.cpp", game.name());
    native::program(sh, &game.name(), &[&source], &[])
}

fn build_window(sh: &Shell, game: Game) -> Result<PathBuf> {
    setup::packages(sh, &["libsdl2-dev", "pkg-config"])?;
    let flags = cmd!(sh, "pkg-config --cflags --libs sdl2")
        .read()
        .context("the window needs SDL2's development files and pkg-config")?;
    // SDL's headers are not held to our warnings.
    let flags: Vec<_> = flags
        .split_whitespace()
        .flat_map(|flag| match flag.strip_prefix("-I") {
            Some(folder) => vec!["-isystem", folder],
            None => vec![flag],
        })
        .collect();
    let source = format!("examples/{}/window.cpp", game.name());
    native::program(sh, &format!("{}-window", game.name()), &[&source], &flags)
}

fn build_netplay(sh: &Shell) -> Result<PathBuf> {
    setup::packages(sh, &["libenet-dev"])?;
    native::program(sh, "netplay", &["examples/netplay/main.cpp"], &["-lenet"])
}

fn build_sync_test(sh: &Shell) -> Result<PathBuf> {
    native::program(sh, "sync-test", &["examples/netplay/sync_test.cpp"], &[])
}

/// The program's own last line stays last, whether it passes or fails.
fn run(sh: &Shell, program: &Path, arguments: &[&dyn ToString]) -> Result<()> {
    let arguments = arguments.iter().map(|argument| argument.to_string());
    let status = std::process::Command::from(sh.cmd(program))
        .args(arguments)
        .status()?;
    if status.code() == Some(1) {
        std::process::exit(1);
    }
    ensure!(status.success(), "{}: {status}", program.display());
    Ok(())
}

pub fn demo(sh: &Shell, options: &Demo) -> Result<()> {
    let is_dojo = matches!(options.game, Game::Dojo);
    ensure!(
        is_dojo || options.rules.is_none(),
        "only the dojo takes --rules"
    );
    let (program, number) = if options.play {
        (build_window(sh, options.game)?, options.fps)
    } else {
        (build_headless(sh, options.game)?, options.seed)
    };
    // The file is named from the user's folder, and not from the root of the checkout.
    sh.change_dir(std::env::current_dir()?);
    let mut words = vec![number.to_string()];
    for (option, file) in [("--capture", &options.capture), ("--rules", &options.rules)] {
        words.extend(
            file.iter()
                .flat_map(|file| [option.into(), file.display().to_string()]),
        );
    }
    run(
        sh,
        &program,
        &Vec::from_iter(words.iter().map(|word| word as _)),
    )
}

pub fn netplay(sh: &Shell, options: &Netplay) -> Result<()> {
    let Netplay {
        latency_ms,
        jitter_ms,
        loss,
        seed,
        ..
    } = options;
    if options.sync_test {
        let broken = u8::from(options.break_rollback);
        run(sh, &build_sync_test(sh)?, &[seed, &broken])
    } else {
        run(
            sh,
            &build_netplay(sh)?,
            &[latency_ms, jitter_ms, loss, seed],
        )
    }
}

pub fn test(sh: &Shell) -> Result<()> {
    for name in ["first_jump", "first_combo"] {
        let source = format!("examples/tutorial/{name}.cpp");
        checks::tutorial(sh, name, &native::program(sh, name, &[&source], &[])?)?;
    }
    checks::platformer(sh, &build_headless(sh, Game::Platformer)?)?;
    checks::dojo(sh, &build_headless(sh, Game::Dojo)?)?;
    checks::sync_test(sh, &build_sync_test(sh)?)?;
    checks::netplay(sh, &build_netplay(sh)?)?;
    let parts = native::program(sh, "parts", &["examples/netplay/parts_test.cpp"], &[])?;
    sh.cmd(parts).quiet().run()?;
    checks::bad_options(sh)?;
    let platformer = build_window(sh, Game::Platformer)?;
    window::test(sh, &platformer, &build_window(sh, Game::Dojo)?)
}
