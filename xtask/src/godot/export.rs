//! Exports the demo as a Linux game, and runs the game.

use super::engine::{self, Engine, MAX_FRAMES};
use anyhow::{Result, ensure};
use std::env::consts::ARCH;
use std::path::{Path, PathBuf};
use xshell::Shell;

pub const KINDS: [&str; 2] = ["release", "debug"];

/// A template, by the name that Godot's own download gives it.
pub fn template(folder: &Path, kind: &str) -> PathBuf {
    folder.join(format!("linux_{kind}.{}", architecture()))
}

fn architecture() -> &'static str {
    if ARCH == "aarch64" { "arm64" } else { ARCH }
}

/// Gives `project` one preset, named after its platform.
pub fn write_preset(sh: &Shell, project: &Path, platform: &str, options: &str) -> Result<()> {
    // The runner finds its cases by the names of their files, so scripts stay text.
    let preset = format!(
        "[preset.0]\nname={platform:?}\nplatform={platform:?}\nrunnable=true\nscript_export_mode=0\n\
         export_filter=\"all_resources\"\ninclude_filter=\"\"\nexclude_filter=\"\"\n\
         [preset.0.options]\n{options}"
    );
    Ok(sh.write_file(project.join("export_presets.cfg"), preset)?)
}

/// The settings with which an export of `project` runs the tests, as it takes no `--script`.
pub fn run_the_tests(sh: &Shell, project: &Path) -> Result<String> {
    let empty = "[gd_scene format=3]\n[node name=\"Empty\" type=\"Node\"]\n";
    sh.write_file(project.join("empty.tscn"), empty)?;
    Ok(
        "[application]\nrun/main_loop_type=\"TestRun\"\nrun/main_scene=\"res://empty.tscn\"\n"
            .into(),
    )
}

/// `project` is the demo, with its tests.
pub fn test(sh: &Shell, godot: &Engine, project: &Path) -> Result<()> {
    let Some(templates) = &godot.templates else {
        let advice = "set GODOT_TEMPLATES to the folder of this Godot's Linux export templates";
        ensure!(std::env::var_os("CI").is_none(), "{advice}");
        println!("No game was exported; {advice}");
        return Ok(());
    };
    let mut options = format!("binary_format/architecture=\"{}\"\n", architecture());
    for kind in KINDS {
        options += &format!("custom_template/{kind}={:?}\n", template(templates, kind));
    }
    write_preset(sh, project, "Linux", &options)?;
    let settings = run_the_tests(sh, project)?;

    for kind in KINDS {
        let folder = sh.create_temp_dir()?;
        let game = folder.path().join("demo");
        let (verb, path) = (format!("--export-{kind}"), game.to_string_lossy());
        godot.run(project, &["--quiet", &verb, "Linux", &path])?;
        let play = |frames| {
            let arguments = ["--fixed-fps", "60", "--quit-after", frames];
            engine::run(&game, folder.path(), &arguments)
        };
        play("120")?;
        println!("test the_demo_runs_from_a_{kind}_export ... ok");
        sh.write_file(folder.path().join("override.cfg"), &settings)?;
        play(MAX_FRAMES)?;
    }
    Ok(())
}
