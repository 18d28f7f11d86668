//! The Godot addon: its archive, and its tests and benchmark in the real engine.

mod addon;
mod apt;
mod debian;
mod engine;
mod export;
mod oldest;
mod web;
mod web_template;

pub use web::test as test_web;

use crate::sdk::targets::Target;
use crate::sdk::{archive, libraries};
use crate::{setup, sources};
use addon::{EXTENSION, FOLDER};
use anyhow::{Result, ensure};
use engine::Engine;

use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

#[derive(clap::Args)]
pub struct Options {
    /// A target to build in place of Linux, Windows, macOS and the web; repeat it for several.
    /// Targets built earlier are packed too
    #[arg(long, value_parser = Target::named)]
    target: Vec<Target>,
}

pub fn dist(sh: &Shell, options: &Options) -> Result<()> {
    let asked = Some(&options.target[..]).filter(|targets| !targets.is_empty());
    let zip = addon::dist(sh, asked.unwrap_or(&addon::USUAL))?;
    let demo = sh.current_dir().join(FOLDER).join("demo");
    sh.remove_path(demo.join("addons"))?;
    archive::unpack(&zip, &demo)?;
    println!("To play the demo: godot --editor --path {FOLDER}/demo");
    Ok(())
}

/// Builds the library that the suite needs.
pub fn prepare(sh: &Shell) -> Result<()> {
    EXTENSION.build(sh, Target::host()?).map(drop)
}

pub fn test(sh: &Shell) -> Result<()> {
    lint(sh)?;
    oldest::check(sh)?;
    let engine = Engine::find(sh)?;
    let zip = addon::for_test(sh, None)?;
    let scratch = sh.create_temp_dir()?;

    let tests = project(sh, "tests", &zip, scratch.path())?;
    engine.import(sh, &tests)?;
    println!("test the_archive_imports_outside_the_checkout ... ok");
    engine.script(&tests, "run.gd", &[])?;
    capture(sh, &engine, &tests)?;

    let demo = project(sh, "demo", &zip, scratch.path())?;
    archive::copy_tree(sh, tests.join("support"), &demo.join("support"))?;
    archive::copy_tree(sh, tests.join("demo_cases"), &demo.join("cases"))?;
    sh.copy_file(tests.join("run.gd"), &demo)?;
    engine.import(sh, &demo)?;
    engine.script(&demo, "run.gd", &[])?;
    export::test(sh, &engine, &demo)?;
    sh.copy_file(tests.join("node.fgvc"), &demo)?;
    editor(sh, &engine, &demo, &tests.join("editor"))
}

fn capture(sh: &Shell, engine: &Engine, tests: &Path) -> Result<()> {
    let file = tests.join("node.fgvc");
    engine.script(tests, "captures/play.gd", &[&file])?;
    let command = libraries::command(sh, Target::host()?)?;
    let report = cmd!(sh, "{command} why {file}").quiet().read()?;
    for line in [
        "blocked by \"stunned\"",
        "blocked by \"dead\"",
        "was typed into",
    ] {
        ensure!(report.contains(line), "forgive why said:\n{report}");
    }
    println!("test one_capture_has_each_life_and_what_the_ui_took ... ok");
    Ok(())
}

/// Opens the demo with a plugin that checks the warnings, the lists and the panel.
fn editor(sh: &Shell, engine: &Engine, demo: &Path, plugin: &Path) -> Result<()> {
    archive::copy_tree(sh, plugin, &demo.join("addons/check"))?;
    let enabled = "[editor_plugins]\nenabled=[\"res://addons/check/plugin.cfg\"]\n";
    add_settings(sh, demo, enabled)?;
    let arguments = ["--quiet", "--editor", "--quit-after", "240", "player.tscn"];
    engine.run(demo, &arguments)?;
    let notes = sh.read_dir(demo.join(".godot/editor"))?;
    let opened = |note: &PathBuf| note.to_string_lossy().contains("player.tscn-");
    ensure!(notes.iter().any(opened), "the editor did not open the demo");
    ensure!(demo.join("checked.txt").exists(), "the plugin did not run");
    println!("test the_editor_opens_the_demo_and_warns_of_mistakes ... ok");
    Ok(())
}

pub fn bench(sh: &Shell) -> Result<()> {
    let engine = Engine::find(sh)?;
    let zip = addon::for_test(sh, None)?;
    let scratch = sh.create_temp_dir()?;
    let tests = project(sh, "tests", &zip, scratch.path())?;
    engine.import(sh, &tests)?;
    engine.script(&tests, "bench/bench.gd", &[])
}

/// Copies the project `name` under `scratch`, and installs the addon as a user would.
fn project(sh: &Shell, name: &str, zip: &Path, scratch: &Path) -> Result<PathBuf> {
    let project = scratch.join(name);
    archive::copy_tree(sh, Path::new(FOLDER).join(name), &project)?;
    for leftover in [".godot", "addons"] {
        sh.remove_path(project.join(leftover))?;
    }
    archive::unpack(zip, &project)?;
    Ok(project)
}

fn add_settings(sh: &Shell, project: &Path, settings: &str) -> Result<()> {
    let file = project.join("project.godot");
    Ok(sh.write_file(&file, sh.read_file(&file)? + settings)?)
}

fn lint(sh: &Shell) -> Result<()> {
    let tools = setup::python(sh, "gdtoolkit", &["gdtoolkit==4.5.0"])?;
    let _inside = sh.push_dir(EXTENSION.folder);
    let scripts = &sources::list(sh, &["*.gd"])?;
    for check in [
        cmd!(sh, "{tools}/gdformat --check {scripts...}").quiet(),
        cmd!(sh, "{tools}/gdlint {scripts...}").quiet(),
        cmd!(sh, "cargo fmt --check"),
        cmd!(sh, "cargo clippy --quiet --locked -- -D warnings"),
    ] {
        check.run()?;
    }
    Ok(())
}
