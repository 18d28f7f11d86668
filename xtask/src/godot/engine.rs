//! Finds Godot and runs it. Godot exits with 0 after most errors, so its output decides too.

use super::debian;
use anyhow::{Context, Result, bail, ensure};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use xshell::{Shell, cmd};

/// Ends a run whose script broke before it could quit.
pub const MAX_FRAMES: &str = "200000";

pub struct Engine {
    program: PathBuf,
    /// The folder of its Linux export templates.
    pub templates: Option<PathBuf>,
}

impl Engine {
    pub fn find(sh: &Shell) -> Result<Self> {
        let mut templates = std::env::var_os("GODOT_TEMPLATES").map(PathBuf::from);
        let program = if let Some(named) = std::env::var_os("GODOT") {
            which::which(&named).with_context(|| format!("GODOT is {named:?}"))?
        } else if let Ok(found) = which::which("godot4").or_else(|_| which::which("godot")) {
            found
        } else {
            templates.get_or_insert_with(debian::folder);
            debian::godot(sh).context(
                "Godot is not on the PATH and could not be unpacked from Debian; \
                 set GODOT to Godot 4.3 or later",
            )?
        };
        let version = cmd!(sh, "{program} --headless --version").read()?;
        let numbers = version
            .split('.')
            .map_while(|part| part.parse::<u32>().ok());
        ensure!(
            numbers.ge([4, 3]),
            "{} is version {version}; set GODOT to Godot 4.3 or later",
            program.display()
        );
        println!("Godot {version}");
        Ok(Self { program, templates })
    }

    /// Imports a project that holds the addon.
    pub fn import(&self, sh: &Shell, project: &Path) -> Result<()> {
        // A headless Godot that discovers any extension during an import crashes as it exits
        // (godotengine/godot#111048).
        sh.write_file(
            project.join(".godot/extension_list.cfg"),
            "res://addons/forgive/forgive.gdextension\n",
        )?;
        self.run(project, &["--import", "--quiet"])
    }

    /// Runs a script that extends `SceneTree`, at 60 frames a simulated second.
    pub fn script(&self, project: &Path, script: &str, paths: &[&Path]) -> Result<()> {
        let mut arguments = vec!["--fixed-fps", "60", "--quit-after", MAX_FRAMES];
        arguments.extend(["--script", script, "--"]);
        for path in paths {
            arguments.push(path.to_str().context("a path is not UTF-8")?);
        }
        self.run(project, &arguments)
    }

    pub fn run(&self, project: &Path, arguments: &[&str]) -> Result<()> {
        let path = project.to_string_lossy();
        run(
            &self.program,
            project,
            &[&["--path", &path], arguments].concat(),
        )
    }
}

/// Runs the editor or a game, with its files under `folder`. Fails on any error, warning or leak
/// that a script did not announce.
pub fn run(program: &Path, folder: &Path, arguments: &[&str]) -> Result<()> {
    let mut child = Command::new(program)
        .args(["--headless", "--no-header"])
        .args(arguments)
        // Keeps the editor from the user's own settings and project list.
        .envs(["CONFIG", "DATA", "CACHE"].map(|kind| {
            let home = folder.join(".godot/home");
            (format!("XDG_{kind}_HOME"), home)
        }))
        .stderr(Stdio::piped())
        .spawn()?;
    let log = BufReader::new(child.stderr.take().context("no stderr")?);
    let log: Vec<_> = log.lines().collect::<Result<_, _>>()?;
    let status = child.wait()?;
    check_log(&log)?;
    ensure!(status.success(), "godot {arguments:?}: {status}");
    Ok(())
}

/// A test prints `EXPECT: text` for each message that it is about to cause. After `ALLOW: text`,
/// any number of messages with that text may come, until an `ALLOW: ` with none. No panic may.
pub fn check_log(log: &[String]) -> Result<()> {
    let mut expected = std::collections::VecDeque::new();
    let mut allowed = "";
    for (index, line) in log.iter().enumerate() {
        let rest = || log[index..log.len().min(index + 40)].join("\n");
        if line.to_lowercase().contains("panic") {
            bail!("the addon panicked:\n{}", rest());
        } else if let Some(text) = line.strip_prefix("EXPECT: ") {
            expected.push_back(text);
        } else if let Some(text) = line.strip_prefix("ALLOW: ") {
            allowed = text;
        } else if !allowed.is_empty() && line.contains(allowed) || is_debians(line) {
            continue;
        } else if line.contains("ERROR") || line.contains("WARNING") {
            let text = expected.pop_front();
            if !text.is_some_and(|text| line.contains(text)) {
                let wanted = text.unwrap_or("no error");
                bail!("expected {wanted}, but Godot said:\n{}", rest());
            }
        }
    }
    ensure!(expected.is_empty(), "Godot never said {expected:?}");
    Ok(())
}

/// Debian's release template says this of the engine's own connections, with or without the addon.
fn is_debians(line: &str) -> bool {
    line.contains("disconnect a nonexistent connection") && line.ends_with("callable: ''.")
}
