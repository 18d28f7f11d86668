//! Keeps the docs honest: each code block is an excerpt of a source file that the tests build, and
//! each link leads to a file.

use crate::sources;
use anyhow::{Result, ensure};
use regex_lite::Regex;
use std::path::Path;
use xshell::Shell;

/// The tag of a code block, and the files that it may be taken from.
const LANGUAGES: &[(&str, &[&str])] = &[
    ("c", &["*.c"]),
    ("cpp", &["*.cpp", "*.hpp", "*.h"]),
    ("cmake", &["*CMakeLists.txt", "*.cmake"]),
    ("csharp", &["*.cs"]),
    ("gdscript", &["*.gd"]),
    ("rust", &["*.rs"]),
    ("toml", &["*.toml", "*.hpp", "*.cs"]),
];

/// The text of each file that matches one of `patterns`, with its path.
fn texts(sh: &Shell, patterns: &[&str]) -> Result<Vec<(String, String)>> {
    let read = |path: String| Ok((path.clone(), sh.read_file(path)?));
    sources::list(sh, patterns)?.into_iter().map(read).collect()
}

fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn check(sh: &Shell) -> Result<()> {
    let pages = texts(sh, &["*.md"])?;
    let mut faults = Vec::new();
    for (language, patterns) in LANGUAGES {
        let sources: Vec<_> = texts(sh, patterns)?
            .iter()
            .map(|file| words(&file.1))
            .collect();
        let block = Regex::new(&format!(r"(?s)```{language}\n(.*?)```"))?;
        for (path, text) in &pages {
            for code in block.captures_iter(text).map(|found| words(&found[1])) {
                if !sources.iter().any(|source| source.contains(&code)) {
                    faults.push(format!("{path}: no source file holds `{code:.60}...`"));
                }
            }
        }
    }
    let link = Regex::new(r"\]\(([^):# ]+)(?:#[^)]*)?\)")?;
    // A pattern such as `[2](789)K` is no link, and nor is a lambda in C++.
    let code = Regex::new(r"(?s)```.*?```|`[^`\n]+`")?;
    for (path, text) in &pages {
        let prose = code.replace_all(text, "");
        for (_, [target]) in link.captures_iter(&prose).map(|found| found.extract()) {
            if !sh.path_exists(Path::new(path).with_file_name(target)) {
                faults.push(format!("{path}: the link to {target} leads nowhere"));
            }
        }
    }
    ensure!(faults.is_empty(), "\n{}", faults.join("\n"));
    Ok(())
}
