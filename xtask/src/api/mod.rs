//! The one description of the API, and all that is generated from it.
//!
//! `source` reads the exports from the library with its macros expanded, and `types` says what each
//! Rust type is in C. That gives the `model`, which is stored as `api.json`. cbindgen writes the
//! `header` from the same declarations, and the settings also give the rules file's `schema`.
//!
//! A binding's file asks for a generated part with a pair of comments, such as
//! `// BEGIN GENERATED cpp jump` and `// END GENERATED`. What lies between them is replaced.

mod coverage;
mod cpp;
pub mod csharp;
mod godot;
mod header;
pub mod model;
mod schema;
mod settings;
mod source;
mod types;

use crate::setup;
use anyhow::{Context, Result, bail, ensure};
use heck::ToUpperCamelCase;
use model::Api;
use xshell::{Shell, cmd};

pub const SCHEMA: &str = "forgive-rules.schema.json";

const WITH_PARTS: [&str; 11] = [
    "include/forgive.hpp",
    "bindings/unreal/Forgive/Source/Forgive/Public/ForgiveWhy.h",
    "bindings/godot/src/constants.rs",
    "bindings/godot/src/plain.rs",
    "bindings/godot/src/jump.rs",
    "bindings/godot/src/coyote.rs",
    "bindings/godot/src/intents/mod.rs",
    "bindings/godot/src/history.rs",
    "bindings/godot/src/predictions.rs",
    "bindings/godot/src/gate.rs",
    "bindings/godot/src/client.rs",
];

/// The room for the text of a comment that is not indented.
const WIDTH: usize = 100 - "// ".len();

/// Each generated file, with the text that it should have.
fn generate(sh: &Shell) -> Result<Vec<(&'static str, String)>> {
    let (api, modules) = source::read(sh)?;
    let mut files = vec![
        ("include/forgive.h", header::write(sh, modules)?),
        (model::FILE, api.to_json()?),
        (SCHEMA, schema::write(&api)?),
    ];
    setup::packages(sh, &["clang-format"])?;
    for path in WITH_PARTS {
        let formatter = match path.ends_with(".rs") {
            true => cmd!(sh, "rustfmt --edition=2024"),
            false => cmd!(sh, "clang-format --assume-filename={path}"),
        };
        let text = fill_parts(&api, &sh.read_file(path)?).context(path)?;
        files.push((path, formatter.stdin(text).quiet().read()? + "\n"));
    }
    Ok(files)
}

fn fill_parts(api: &Api, text: &str) -> Result<String> {
    let (mut filled, mut lines) = (String::new(), text.lines());
    while let Some(line) = lines.next() {
        filled += &format!("{line}\n");
        if let Some((indent, name)) = line.split_once("// BEGIN GENERATED ") {
            let end = lines.find(|line| line.trim() == "// END GENERATED");
            let end = end.context("a generated part has no end")?;
            filled += &(textwrap::indent(&part(api, name)?, indent) + end + "\n");
        }
    }
    Ok(filled)
}

fn part(api: &Api, name: &str) -> Result<String> {
    match Vec::from_iter(name.split(' '))[..] {
        ["cpp", object] => cpp::members(api, object),
        ["godot", "constants"] => Ok(godot::constants(api)),
        ["godot", object, "settings"] => godot::settings(api, object),
        ["godot", object, "methods"] => godot::methods(api, object),
        ["unreal", of] => Ok(String::from_iter(api.members(of).map(|constant| {
            let name = constant
                .about
                .name
                .splitn(3, '_')
                .last()
                .unwrap_or_default();
            format!("{} = {},\n", name.to_upper_camel_case(), constant.value)
        }))),
        _ => bail!("there is no generated part {name}"),
    }
}

pub fn write(sh: &Shell) -> Result<()> {
    for (path, text) in generate(sh)? {
        // A file that is left alone causes no rebuild.
        if sh.read_file(path).ok().as_ref() != Some(&text) {
            sh.write_file(path, text)?;
        }
    }
    Ok(())
}

pub fn check(sh: &Shell) -> Result<()> {
    for (path, text) in generate(sh)? {
        let is_fresh = sh.read_file(path)? == text;
        ensure!(is_fresh, "{path} is stale: run `cargo xtask header`");
    }
    println!("test the generated files are fresh ... ok");
    coverage::check(sh, &Api::load(sh)?)
}

/// `text` as lines of at most `width` characters.
fn wrap(text: &str, width: usize) -> Vec<String> {
    let options =
        textwrap::Options::new(width).word_splitter(textwrap::WordSplitter::NoHyphenation);
    let words = Vec::from_iter(text.split_whitespace()).join(" ");
    Vec::from_iter(textwrap::wrap(&words, options).into_iter().map(Into::into))
}
