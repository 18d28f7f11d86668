//! Writes `include/forgive.h`.
//!
//! cbindgen writes each declaration, with all constants first, then all structs, then all
//! functions. This puts them back in the order of `src/ffi`, under the comments of its files.

use super::source::Module;
use super::{WIDTH, wrap};
use anyhow::{Context, Error, Result, ensure};
use quote::ToTokens;
use std::collections::BTreeMap;
use xshell::Shell;

/// The one type that C and C++ see differently.
const TAGS: &str = include_str!("tags.h");
const OPEN: &str = "#ifdef __cplusplus\nextern \"C\" {\n#endif";
const CLOSE: &str = "#ifdef __cplusplus\n} // extern \"C\"\n#endif\n\n#endif // FORGIVE_H\n";

/// The header's opening, and each declaration with its comment by name.
fn run_cbindgen(sh: &Shell, modules: &[Module]) -> Result<(String, BTreeMap<String, String>)> {
    // A first line of comment names each declaration, so that it can be found again.
    let items = modules.iter().flat_map(|module| &module.items);
    let items = items.map(|it| format!("/// @{}\n{}\n", it.name, it.item.to_token_stream()));
    let scratch = sh.create_temp_dir()?;
    let source = scratch.path().join("ffi.rs");
    sh.write_file(&source, String::from_iter(items))?;

    let config = cbindgen::Config::from_file(crate::root().join("cbindgen.toml"));
    let mut text = Vec::new();
    cbindgen::Builder::new()
        .with_config(config.map_err(Error::msg)?)
        .with_src(source)
        .generate()?
        .write(&mut text);
    let text = String::from_utf8(text)?.replace("// \n", "//\n");
    let mut blocks = text.split("\n// @");
    let opening = blocks.next().unwrap_or_default().to_owned();
    let declarations = blocks.filter_map(|block| {
        let (name, declaration) = block.split("\n\n").next()?.split_once('\n')?;
        // A struct gets a tag, for forward declarations.
        let tagged = declaration.replace("struct {", &format!("struct {name} {{"));
        Some((name.to_owned(), tagged.trim_end().to_owned()))
    });
    Ok((opening, declarations.collect()))
}

fn comment(text: &str) -> String {
    String::from_iter(wrap(text, WIDTH).iter().map(|line| format!("// {line}\n")))
}

fn heading(module: &Module) -> String {
    let mut paragraphs = module.doc.split("\n\n");
    let title = paragraphs.next().unwrap_or_default().trim_end_matches('.');
    let rule = format!("// {}\n", "=".repeat(WIDTH));
    let mut out = match module.is_section {
        true => format!("\n{rule}{}{rule}", comment(title)),
        false => format!("\n// ---- {title}\n"),
    };
    let mut in_code = false;
    for paragraph in paragraphs {
        out += "//\n";
        in_code |= paragraph.starts_with("```");
        if in_code {
            let lines = paragraph.lines().filter(|line| !line.starts_with("```"));
            out.extend(lines.map(|line| format!("//   {line}\n")));
        } else {
            out += &comment(&paragraph.replace('*', ""));
        }
        in_code &= !paragraph.ends_with("```");
    }
    out
}

fn body(module: &Module, declarations: &BTreeMap<String, String>) -> Result<String> {
    let (mut out, mut group) = (String::new(), &None);
    for item in &module.items {
        let declaration = declarations.get(&item.name);
        let declaration = declaration.with_context(|| format!("no export uses {}", item.name))?;
        let is_apart = item.group.is_none() || item.group != *group;
        out += &format!("{}{declaration}\n", if is_apart { "\n" } else { "" });
        group = &item.group;
    }
    Ok(out)
}

pub fn write(sh: &Shell, mut modules: Vec<Module>) -> Result<String> {
    modules.retain(|module| !module.items.is_empty());
    let (opening, declarations) = run_cbindgen(sh, &modules)?;
    let (mut shared, own): (Vec<_>, Vec<_>) = modules.iter().partition(|module| module.is_shared);
    let mut out = format!("{opening}\n{TAGS}\n{OPEN}\n");
    for module in own {
        let text = body(module, &declarations)?;
        let is_needed = |other: &mut &Module| {
            let mut names = other.items.iter().map(|item| &item.name);
            names.any(|name| text.contains(&format!("{name} *")))
        };
        for needed in shared.extract_if(.., is_needed) {
            out += &(heading(needed) + &body(needed, &declarations)?);
        }
        out += &(heading(module) + &text);
    }
    ensure!(shared.is_empty(), "no object uses a shared file of src/ffi");
    Ok(format!("{out}\n{CLOSE}"))
}
