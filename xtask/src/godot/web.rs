//! Exports the tests and the demo for the web, with and without threads, and runs them in Chromium.

use super::addon::{self, EXTENSION, FOLDER};
use super::engine::{Engine, check_log};
use super::{add_settings, export, project, web_template};
use crate::harness::check;
use crate::sdk::targets::WEB;
use crate::{browser, root};
use anyhow::{Context, Result, ensure};
use regex_lite::Regex;
use std::path::Path;
use xshell::Shell;

struct Export<'a> {
    godot: &'a Engine,
    threads: bool,
}

impl Export<'_> {
    /// Returns the game's last line, which is the first to match `last`.
    fn play(
        &self,
        sh: &Shell,
        project: &Path,
        last: &str,
        picture: Option<&Path>,
    ) -> Result<String> {
        let (threads, template) = (self.threads, web_template::debug(sh, self.threads)?);
        let options = format!(
            "custom_template/debug={template:?}\nvariant/extensions_support=true\n\
             variant/thread_support={threads}\nvram_texture_compression/for_desktop=false\n"
        );
        export::write_preset(sh, project, "Web", &options)?;
        let folder = sh.create_temp_dir()?;
        let page = folder.path().join("index.html");
        self.godot.run(
            project,
            &["--quiet", "--export-debug", "Web", &page.to_string_lossy()],
        )?;

        let node = browser::script(sh, &format!("{FOLDER}/tests/web/play.mjs"))?;
        let node = node
            .arg(folder.path())
            .arg(threads.to_string())
            .arg(last)
            .args(picture);
        let output = node.ignore_status().output()?;
        let (said, log) = (
            String::from_utf8(output.stdout)?,
            String::from_utf8(output.stderr)?,
        );
        print!("{said}");
        ensure!(output.status.success(), "{log}");
        check_log(&Vec::from_iter(log.lines().map(String::from)))?;
        let last = Regex::new(last)?;
        Ok(said
            .lines()
            .find(|line| last.is_match(line))
            .context("no last line")?
            .into())
    }
}

/// Emscripten's own functions differ between its versions, and Godot's templates use several.
fn needs_only_c(sh: &Shell) -> Result<()> {
    let folder = EXTENSION.build(sh, WEB)?.join("nothreads");
    let bytes = sh.read_binary_file(folder.join(WEB.shared_file(EXTENSION.name)))?;
    let names = Regex::new(r"(emscripten|invoke|__cxa)_\w+")?;
    let text = String::from_utf8_lossy(&bytes);
    let found = names.find(&text).map(|name| name.as_str());
    ensure!(found.is_none(), "it names {found:?}");
    Ok(())
}

pub fn test(sh: &Shell) -> Result<()> {
    let godot = &Engine::find(sh)?;
    let zip = addon::for_test(sh, Some(WEB))?;
    check("web::nothreads::the_library_needs_only_c", needs_only_c(sh))?;
    let scratch = sh.create_temp_dir()?;

    let tests = project(sh, "tests", &zip, scratch.path())?;
    // A browser has no ENet.
    sh.remove_path(tests.join("cases/network.gd"))?;
    // The template is not optimised, and its scripts overflow the stack of a browser's worker.
    sh.remove_path(tests.join("cases/threads.gd"))?;
    // It reads its scenes as text, which an export does not keep.
    sh.remove_path(tests.join("cases/stored.gd"))?;
    sh.remove_path(tests.join("stored"))?;
    add_settings(sh, &tests, &export::run_the_tests(sh, &tests)?)?;
    add_settings(
        sh,
        &tests,
        "[rendering]\nrenderer/rendering_method=\"gl_compatibility\"\n",
    )?;
    godot.import(sh, &tests)?;

    let demo = project(sh, "demo", &zip, scratch.path())?;
    sh.copy_file(tests.join("web/probe.gd"), &demo)?;
    add_settings(sh, &demo, "[autoload]\nProbe=\"*res://probe.gd\"\n")?;
    godot.import(sh, &demo)?;

    for (threads, name) in [(true, "threads"), (false, "nothreads")] {
        let export = Export { godot, threads };
        let picture = root().join(format!("target/web-{name}.png"));
        let jumps = export
            .play(sh, &demo, "and rose", Some(&picture))
            .and_then(|line| {
                ensure!(line.starts_with("1 buffered jump"), "{line}");
                Ok(())
            });
        check(
            &format!("web::{name}::a_real_key_makes_a_buffered_jump"),
            jumps,
        )?;
        let pass = export
            .play(sh, &tests, r"^\d+ passed", None)
            .and_then(|line| {
                ensure!(
                    line.ends_with(" 0 failed") && !line.starts_with('0'),
                    "{line}"
                );
                Ok(())
            });
        check(&format!("web::{name}::the_2d_tests_pass"), pass)?;
    }
    Ok(())
}
