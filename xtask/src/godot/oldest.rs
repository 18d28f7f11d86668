//! Checks that the scripts name nothing which came after Godot 4.3, and that the addon's name no 3D
//! class, which an export template may have been built without.
//!
//! It compares words with the engine's API files, and knows no types. So it finds a new name, a new
//! member of a class that is named, and an argument that no method of that name had.

use super::addon::FOLDER;
use crate::sources;
use anyhow::{Context, Result, ensure};
use regex_lite::Regex;
use serde_json::Value;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

const OLDEST: &str = "4.3";
const NEWEST: &str = "4.7";
/// Typed dictionaries, variadic functions and new annotations, which no API file has.
const NEW_SYNTAX: &str =
    r"Dictionary\[|\.\.\.\w|@(abstract|export_tool_button|export_file_path|warning_ignore_\w+)";

#[derive(Default)]
struct Api {
    /// Each name, alone and as `Class.name`, with the most arguments that it takes.
    names: HashMap<String, usize>,
}

impl Api {
    fn read(sh: &Shell, folder: &Path, version: &str) -> Result<Self> {
        let file = folder.join(version).join("extension_api.json");
        let mut api = Self::default();
        api.add(&serde_json::from_str(&sh.read_file(file)?)?, None);
        Ok(api)
    }

    fn add(&mut self, value: &Value, owner: Option<&str>) {
        let name = value["name"].as_str();
        if let Some(name) = name {
            let count = match value["is_vararg"].as_bool() {
                Some(true) => usize::MAX,
                _ => value["arguments"].as_array().map_or(0, Vec::len),
            };
            let member = owner.map(|owner| format!("{owner}.{name}"));
            for name in member.into_iter().chain([name.to_owned()]) {
                let most = self.names.entry(name).or_default();
                *most = count.max(*most);
            }
        }
        let lists = value.as_object().into_iter().flatten();
        for (_, list) in lists.filter(|(key, _)| *key != "arguments") {
            for item in list.as_array().into_iter().flatten() {
                self.add(item, owner.or(name));
            }
        }
    }
}

pub fn check(sh: &Shell) -> Result<()> {
    let _inside = sh.push_dir(FOLDER);
    let folder = api_files(sh)?;
    let apis = [
        Api::read(sh, &folder, OLDEST)?,
        Api::read(sh, &folder, NEWEST)?,
    ];
    let text = Regex::new(r#"(?s:""".*?""")|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'|#.*"#)?;
    let mut scripts = Vec::new();
    for path in sources::list(sh, &["*.gd"])? {
        let code = text.replace_all(&sh.read_file(&path)?, "0").into_owned();
        scripts.push((PathBuf::from(path), code));
    }
    let declaration =
        Regex::new(r"\b(?:var|const|func|signal|class|class_name|for) (\w+)|(\w+): ")?;
    let names = |pattern: &Regex, code: &str| -> HashSet<String> {
        let found = pattern.captures_iter(code);
        let names = found.filter_map(|found| found.get(1).or(found.get(2)));
        names.map(|name| name.as_str().to_owned()).collect()
    };
    let declared = scripts.iter().flat_map(|it| names(&declaration, &it.1));
    let mut ours = HashSet::from_iter(declared);
    // The native classes' methods, and the properties and constants, each of which has a comment.
    let member = Regex::new(r"#\[func\]\s+fn (\w+)|///.*\s+(?:#\[var.*\s+)?(\w+)(?::| =) ")?;
    for path in sources::list(sh, &["*.rs"])? {
        ours.extend(names(&member, &sh.read_file(path)?));
    }

    let sample = "Input.is_action_just_pressed_by_event(a, b)\nx.setup(1, f(2, 3), 4)\n\
                  var d: Dictionary[int, int]\nnode.has_connections(a)\nx is Node3D";
    let found = faults(sample, &apis, &ours, true)?;
    ensure!(found.len() == 5, "the check finds only {found:?}");
    for (path, code) in &scripts {
        let found = faults(code, &apis, &ours, path.starts_with("addons"))?;
        ensure!(found.is_empty(), "{}: {}", path.display(), found.join("; "));
    }
    println!("test the_scripts_need_only_godot_4_3_and_no_3d ... ok");
    Ok(())
}

fn faults(
    code: &str,
    [oldest, newest]: &[Api; 2],
    ours: &HashSet<String>,
    is_addon: bool,
) -> Result<Vec<String>> {
    let syntax = Regex::new(NEW_SYNTAX)?;
    let new = syntax.find_iter(code);
    let mut faults: Vec<_> = new.map(|it| format!("{} is new", it.as_str())).collect();
    for found in Regex::new(r"\b(?:([A-Z]\w*)\.)?([A-Za-z_]\w*)")?.captures_iter(code) {
        let (whole, end) = (&found[0], found.get(0).map_or(0, |whole| whole.end()));
        let (class, name) = (found.get(1).map(|class| class.as_str()), &found[2]);
        let is_new = |word: &&str| {
            newest.names.contains_key(*word)
                && !oldest.names.contains_key(*word)
                && !ours.contains(*word)
        };
        let mut words = [whole, name].into_iter().chain(class);
        if let Some(word) = words.clone().find(is_new) {
            faults.push(format!("{word} came after Godot {OLDEST}"));
        } else if let Some(word) = words.find(|word| is_addon && is_optional(word)) {
            faults.push(format!("{word} may be left out of an export template"));
        } else if let Some(&most) = oldest.names.get(name)
            && newest.names.get(name) > Some(&most)
            && !ours.contains(name)
            && arguments(&code[end..]) > most
        {
            faults.push(format!("{name} takes {most} arguments in Godot {OLDEST}"));
        }
    }
    Ok(faults)
}

/// Templates for small games are built without 3D and the advanced controls.
fn is_optional(class: &str) -> bool {
    class.ends_with("3D") || ["SubViewportContainer", "TextEdit", "RichTextLabel"].contains(&class)
}

/// How many arguments there are in the brackets that `code` starts with.
fn arguments(code: &str) -> usize {
    let (mut depth, mut count, mut is_between) = (0, 0, true);
    for symbol in code.chars() {
        match symbol {
            '(' if depth == 0 => depth = 1,
            _ if depth == 0 => break,
            ')' | ']' | '}' => depth -= 1,
            ',' if depth == 1 => is_between = true,
            _ if symbol.is_whitespace() => {}
            _ => {
                count += usize::from(std::mem::take(&mut is_between));
                depth += usize::from("([{".contains(symbol));
            }
        }
    }
    count
}

/// The `godot` crate depends on one that holds the API file of each version.
fn api_files(sh: &Shell) -> Result<PathBuf> {
    let metadata = cmd!(sh, "cargo metadata --quiet --locked --format-version 1").read()?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let package = packages.find(|package| package["name"] == "gdextension-api");
    let manifest = package.and_then(|package| package["manifest_path"].as_str());
    Ok(Path::new(manifest.context("no gdextension-api")?).with_file_name("src"))
}
