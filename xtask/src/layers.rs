//! Checks that each module of the library uses only those that `src/lib.rs` declares above it.

use crate::sources;
use anyhow::{Context, Result, ensure};
use regex_lite::Regex;
use std::collections::BTreeMap;
use xshell::Shell;

/// The place in the order of each module, and of each item that the crate's root re-exports.
fn ranks(root: &str) -> Result<BTreeMap<&str, usize>> {
    let modules = Regex::new(r"(?m)^mod (\w+);")?;
    let modules = modules
        .captures_iter(root)
        .map(|found| found.extract::<1>().1[0]);
    let mut ranks = BTreeMap::from_iter(modules.zip(0..));
    for found in Regex::new(r"(?m)^pub use (\w+)::(?:\w+::)?([^;]+);")?.captures_iter(root) {
        let (_, [module, items]) = found.extract();
        ensure!(
            !items.contains('*'),
            "src/lib.rs must name what it re-exports"
        );
        let rank = *ranks.get(module).context("a re-export has no module")?;
        ranks.extend(words(items).map(|item| (item, rank)));
    }
    Ok(ranks)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words.filter(|word| !word.is_empty())
}

/// What the file at `path` under `src` takes from the modules below its own.
fn forbidden_uses(ranks: &BTreeMap<&str, usize>, path: &str, text: &str) -> Result<Vec<String>> {
    let module_path = Vec::from_iter(words(path).filter(|word| !["mod", "rs"].contains(word)));
    let own = ranks
        .get(module_path[0])
        .context("lib.rs does not declare it")?;
    // A doc comment may link to anything, and a macro's paths count where it is used.
    let code = Regex::new(r"//.*|\$crate")?.replace_all(text, "");
    let to_root = "super::".repeat(module_path.len());
    let paths = Regex::new(&format!(r"\b(?:crate::|{to_root})(\{{[^;]*|\w+|\*)"))?;
    let mut uses = Vec::new();
    for (_, [names]) in paths.captures_iter(&code).map(|found| found.extract()) {
        let below = |name: &&str| ranks.get(name).is_some_and(|rank| rank > own);
        uses.extend(words(names).filter(below).map(String::from));
        uses.extend((names == "*").then(|| "everything".into()));
    }
    Ok(uses)
}

pub fn check(sh: &Shell) -> Result<()> {
    let root = sh.read_file("src/lib.rs")?;
    let ranks = ranks(&root)?;
    let mut faults = Vec::new();
    for file in sources::list(sh, &["src/*.rs", ":!src/lib.rs"])? {
        let uses = forbidden_uses(&ranks, &file["src/".len()..], &sh.read_file(&file)?);
        for name in uses.with_context(|| file.clone())? {
            faults.push(format!(
                "{file} uses {name}, which lies below it in src/lib.rs"
            ));
        }
    }
    ensure!(faults.is_empty(), "\n{}", faults.join("\n"));
    println!("test each module uses only those above it ... ok");
    Ok(())
}
