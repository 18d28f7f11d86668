//! Plays the SDL2 windows under Xvfb with real key events.
//!
//! Each step waits for what the game prints, and one that needs timing is tried until it works, so
//! a slow machine passes too.

use crate::harness::check;
use crate::setup;
use anyhow::{Context, Result, bail, ensure};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};
use xshell::{Shell, cmd};

const PATIENCE: Duration = Duration::from_secs(60);

/// A running program and the lines that it prints. It is killed when dropped.
struct Running {
    child: Child,
    lines: Receiver<String>,
}

impl Running {
    fn start(command: impl Into<Command>) -> Result<Self> {
        let mut command = command.into();
        let child = command.stdout(Stdio::piped()).spawn();
        let mut child = child.with_context(|| format!("starting {command:?}"))?;
        let output = BufReader::new(child.stdout.take().context("no pipe")?);
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            let mut lines = output.lines().map_while(Result::ok);
            lines.try_for_each(|line| sender.send(line))
        });
        Ok(Self { child, lines })
    }

    /// Skips to the next line that starts with `start`.
    fn wait_for(&self, start: &str) -> Result<String> {
        let mut lines = std::iter::from_fn(|| self.lines.recv_timeout(PATIENCE).ok());
        let line = lines.find(|line| line.starts_with(start));
        line.with_context(|| format!("no line starts with `{start}`"))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn xdotool(sh: &Shell, words: &str) -> Result<()> {
    let words = words.split(' ');
    Ok(cmd!(sh, "xdotool {words...}").quiet().run()?)
}

fn open(sh: &Shell, program: &Path, arguments: &str) -> Result<Running> {
    let game = Running::start(sh.cmd(program).args(arguments.split(' ')))?;
    game.wait_for("Arrows")?;
    xdotool(sh, "search --onlyvisible --name forgive windowfocus --sync")?;
    Ok(game)
}

/// Returns the game's last line.
fn quit(sh: &Shell, mut game: Running) -> Result<String> {
    xdotool(sh, "key Escape")?;
    let last = game.wait_for("ticks")?;
    ensure!(game.child.wait()?.success(), "the game failed");
    Ok(last)
}

fn runs_and_counts_each_tap_once(sh: &Shell, program: &Path, fps: &str) -> Result<()> {
    let game = open(sh, program, fps)?;
    xdotool(sh, "key space")?;
    game.wait_for("jump on time")?;
    xdotool(sh, "keydown Right")?;
    game.wait_for("fell")?;
    xdotool(sh, "keyup Right key f")?;
    game.wait_for("forgiveness off")?;
    let last = quit(sh, game)?;
    ensure!(last.ends_with("presses 1"), "{last}");
    Ok(())
}

/// Types `keys` again and again, until the game prints a line that has `wanted`.
fn type_until(sh: &Shell, game: &Running, keys: &str, wanted: &str) -> Result<()> {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        xdotool(sh, keys)?;
        if game.lines.try_iter().any(|line| line.contains(wanted)) {
            return Ok(());
        }
    }
    bail!("`{keys}` never gave `{wanted}`")
}

fn buffers_a_press_before_landing(sh: &Shell, program: &Path) -> Result<()> {
    let game = open(sh, program, "60")?;
    type_until(
        sh,
        &game,
        "key --repeat 5 --repeat-delay 50 space",
        "buffer",
    )?;
    quit(sh, game).map(drop)
}

fn reads_and_explains_moves(sh: &Shell, dojo: &Path) -> Result<()> {
    let game = open(sh, dojo, "240")?;
    let quarter_circle = |wait| {
        format!(
            "keydown Down sleep 0.05 keydown Right sleep {wait} keyup Down \
             sleep 0.05 key z keyup Right sleep 1"
        )
    };
    for (keys, wanted) in [
        (&*quarter_circle("0.05"), "fireball"),
        (&quarter_circle("0.3"), "236P: Step 3 came"),
        ("key z+x sleep 0.7", "throw"),
        ("key --repeat 3 --repeat-delay 330 z sleep 0.9", "hook"),
        ("key Up sleep 0.2 key x sleep 0.9", "air kick"),
        ("keydown c sleep 0.7 keyup c", "focus"),
    ] {
        type_until(sh, &game, keys, wanted)?;
    }
    quit(sh, game).map(drop)
}

fn reloads_its_rules(sh: &Shell, dojo: &Path) -> Result<()> {
    let (rules, scratch) = (
        sh.read_file("examples/dojo/dojo.toml")?,
        sh.create_temp_dir()?,
    );
    let _inside = sh.push_dir(scratch.path());
    sh.write_file("rules.toml", &rules)?;
    let game = open(sh, dojo, "60 --rules rules.toml")?;
    for (pattern, answer) in [("\"K,G gap=1s\"", "loaded"), ("\"236X\"", "refused")] {
        sh.write_file("rules.toml", rules.replace("\"236P\"", pattern))?;
        game.wait_for(answer)?;
        // After the mistake, the pattern before it still holds.
        type_until(sh, &game, "key x sleep 0.7 key c sleep 1", "fireball")?;
    }
    quit(sh, game).map(drop)
}

fn says_so_without_a_display(sh: &Shell, program: &Path) -> Result<()> {
    let game = cmd!(sh, "{program} 60").env("SDL_VIDEODRIVER", "offscreen");
    let text = game.ignore_status().read_stderr()?;
    ensure!(text.contains("there is no display"), "{text}");
    Ok(())
}

pub fn test(sh: &Shell, program: &Path, dojo: &Path) -> Result<()> {
    setup::packages(sh, &["xvfb", "xdotool"])?;
    let screen = "-displayfd 1 -nolisten tcp -noreset -screen 0 960x540x24".split(' ');
    let server = Running::start(cmd!(sh, "Xvfb {screen...}"))?;
    let sh = &sh.clone();
    sh.set_var("DISPLAY", format!(":{}", server.wait_for("")?));
    sh.set_var("SDL_VIDEODRIVER", "x11");
    sh.set_var("SDL_RENDER_DRIVER", "software");
    sh.set_var("SDL_FRAMEBUFFER_ACCELERATION", "0");

    for fps in ["10", "240"] {
        let name = format!("the window takes real keys at {fps} frames a second");
        check(&name, runs_and_counts_each_tap_once(sh, program, fps))?;
    }
    let buffered = buffers_a_press_before_landing(sh, program);
    check("the window buffers a real early press", buffered)?;
    let read = reads_and_explains_moves(sh, dojo);
    check(
        "the dojo reads moves from real keys, and explains a miss",
        read,
    )?;
    let reloaded = reloads_its_rules(sh, dojo);
    check(
        "the dojo follows its rules file, and outlives a mistake",
        reloaded,
    )?;
    let refused = says_so_without_a_display(sh, program);
    check("the window says when there is no display", refused)
}
