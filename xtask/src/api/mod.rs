//! The one description of the API, and all that is generated from it.
//!
//! `source` reads the exports from the library with its macros expanded, and `types` says what each
//! Rust type is in C. That gives the `model`, which is stored as `api.json`. cbindgen writes the
//! `header` from the same declarations.

mod header;
pub mod model;
mod settings;
mod source;
mod types;

use anyhow::{Result, ensure};
use xshell::Shell;

/// The room for the text of a comment that is not indented.
const WIDTH: usize = 100 - "// ".len();

/// Each generated file, with the text that it should have.
fn generate(sh: &Shell) -> Result<Vec<(&'static str, String)>> {
    let (api, modules) = source::read(sh)?;
    Ok(vec![
        ("include/forgive.h", header::write(sh, modules)?),
        (model::FILE, api.to_json()?),
    ])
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
    Ok(())
}

/// `text` as lines of at most `width` characters.
fn wrap(text: &str, width: usize) -> Vec<String> {
    let options =
        textwrap::Options::new(width).word_splitter(textwrap::WordSplitter::NoHyphenation);
    let words = Vec::from_iter(text.split_whitespace()).join(" ");
    Vec::from_iter(textwrap::wrap(&words, options).into_iter().map(Into::into))
}
