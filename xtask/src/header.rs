//! Generates `include/forgive.h` from `src/ffi`.
//!
//! cbindgen writes each declaration, with all constants first, then all structs, then all
//! functions. `configs` fills in the config structs, and `sections` puts everything in the order of
//! the source.

mod configs;
mod sections;

use crate::root;
use anyhow::{Context, Error, Result, ensure};
use regex_lite::Regex;
use std::collections::BTreeMap;
use xshell::Shell;

const HEADER: &str = "include/forgive.h";
const WIDTH: usize = 100;
/// The one type that C and C++ see differently.
const TAGS: &str = include_str!("header/tags.h");
const OPEN: &str = "#ifdef __cplusplus\nextern \"C\" {\n#endif";
const CLOSE: &str = "#ifdef __cplusplus\n} // extern \"C\"\n#endif\n\n#endif // FORGIVE_H\n";

/// Each declaration with its comment, by the name that it declares.
type Declarations = BTreeMap<String, String>;

fn run_cbindgen() -> Result<String> {
    let config = cbindgen::Config::from_file(root().join("cbindgen.toml")).map_err(Error::msg)?;
    let mut text = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(root().join("src/ffi/mod.rs"))
        .generate()?
        .write(&mut text);
    // Structs keep their tags, for forward declarations, and are used without the keyword.
    let text = inline_pointers(&String::from_utf8(text)?)?.replace("struct fgv_", "fgv_");
    Ok(text.replace("typedef fgv_", "typedef struct fgv_"))
}

/// cbindgen gives each `In<T>` and `Out<T>` a typedef. A C programmer expects the plain pointer.
fn inline_pointers(header: &str) -> Result<String> {
    let typedef = Regex::new(r"(?://.*\n)*typedef (.+ \*)((?:In|Out)_\w+);\n\n")?;
    let mut text = typedef.replace_all(header, "").into_owned();
    for (_, [pointer, alias]) in typedef.captures_iter(header).map(|found| found.extract()) {
        text = text.replace(&format!("{alias} "), pointer);
    }
    Ok(text)
}

fn generate(sh: &Shell) -> Result<String> {
    let text = run_cbindgen()?;
    let (opening, rest) = text
        .split_once("stdint.h>\n")
        .context("cbindgen wrote no includes")?;
    // A function's name is followed by its parameters; a type's or a constant's comes before any.
    let name = Regex::new(r"(?m)^(?:#define (\w+)|typedef .*?\b(fgv_\w+)|\w.*?\b(fgv_\w+)\()")?;
    let blocks = rest.split("\n\n").filter_map(|block| {
        let found = name.captures(block)?;
        let name = found.iter().skip(1).flatten().next()?;
        Some((name.as_str().to_owned(), block.trim().to_owned()))
    });
    let mut declarations = Declarations::from_iter(blocks);
    configs::fill_in(sh, &mut declarations)?;
    let body = sections::arrange(sh, declarations)?;
    Ok(format!(
        "{opening}stdint.h>\n\n{TAGS}\n{OPEN}\n{body}\n{CLOSE}"
    ))
}

/// `text` as a C comment whose lines start with `indent`.
fn comment(indent: &str, text: &str) -> String {
    let indent = format!("{indent}// ");
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(&indent)
        .subsequent_indent(&indent)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(&Vec::from_iter(text.split_whitespace()).join(" "), options) + "\n"
}

pub fn write(sh: &Shell) -> Result<()> {
    Ok(sh.write_file(HEADER, generate(sh)?)?)
}

pub fn check(sh: &Shell) -> Result<()> {
    let fresh = sh.read_file(HEADER)? == generate(sh)?;
    ensure!(fresh, "{HEADER} is stale: run `cargo xtask header`");
    Ok(())
}
