//! Writes each C config struct from the core's `settings!` table, as `ffi::boundary::config` lays
//! it out.

use super::{Declarations, comment};
use crate::sources;
use anyhow::{Context, Result, bail, ensure};
use regex_lite::Regex;
use xshell::Shell;

const INDENT: &str = "    ";

/// How a default that is written in Rust reads in C. Each applies in turn.
const DEFAULTS: [(&str, &str); 9] = [
    (r"^millis\((\d+), \w+\)", "$1 ms"),
    (r"\.max\((\d+)\)$", ", and at least $1 units"),
    (r"\b1 units$", "1 unit"),
    (r"^(false|Tags::NONE|Frame\(0\))$", "0"),
    (r"^true$", "1"),
    (r"^Self::(\w+)$", "`FGV_$1`"),
    (r"^WhenFull::(\w+)Wins$", "`FGV_${1}_WINS`"),
    (r"^Sample::At(\w+)$", "`FGV_SAMPLE_AT_$1`"),
    (r"^Opposites::(\w+)$", "`FGV_OPPOSITES_$1`"),
];

/// A setting's type in C, its size, and what its comment says of its values.
fn c_type(rust: &str) -> Result<(&'static str, usize, &'static str)> {
    Ok(match rust {
        "Time" => ("fgv_time", 8, ""),
        "Tags" => ("fgv_tags", 8, ""),
        "i32" => ("int32_t", 4, ""),
        "u32" | "Frame" => ("uint32_t", 4, ""),
        "u8" => ("uint32_t", 4, "At most 255."),
        "bool" => ("uint32_t", 4, "0 or 1."),
        "WhenFull" => ("uint32_t", 4, "An `FGV_*_WINS`."),
        "Sample" => ("uint32_t", 4, "An `FGV_SAMPLE_*`."),
        "Opposites" => ("uint32_t", 4, "An `FGV_OPPOSITES_*`."),
        _ => bail!("the type {rust} has no C type in xtask/src/header/configs.rs"),
    })
}

/// The sentence about a default. One that is computed must be described by the setting's `meaning`.
fn default(rust: &str, meaning: &str) -> Result<String> {
    let mut text = rust.to_owned();
    for (pattern, c) in DEFAULTS {
        text = Regex::new(pattern)?.replace(&text, c).into_owned();
    }
    if text.ends_with("_per_second") {
        Ok("Set by `config_init`.".into())
    } else if text.contains(['(', ':']) {
        ensure!(
            meaning.contains("by default"),
            "describe the default {rust}"
        );
        Ok(String::new())
    } else if text.starts_with('`') {
        Ok(format!("Default: {}.", text.to_uppercase()))
    } else {
        Ok(format!("Default: {text}."))
    }
}

#[derive(Default)]
struct Fields {
    text: String,
    size: usize,
    alignment: usize,
}

impl Fields {
    fn align(&mut self, alignment: usize) {
        if !self.size.is_multiple_of(alignment) {
            let number = self.text.matches("uint32_t reserved").count();
            self.text += &format!("{INDENT}uint32_t reserved{};\n", "_".repeat(number));
            self.size += 4;
        }
    }

    fn add(&mut self, name: &str, rust_type: &str, meaning: &str, rest: &str) -> Result<()> {
        let (kind, size, values) = c_type(rust_type)?;
        self.align(size);
        let facts = format!("{values} {rest}");
        let whole = comment(INDENT, &format!("{meaning} {facts}"));
        // Where one line is not enough, the range and the default get a line of their own.
        self.text += &match whole.lines().count() {
            1 => whole,
            _ => comment(INDENT, meaning) + &comment(INDENT, &facts),
        };
        self.text += &format!("{INDENT}{kind} {name};\n");
        (self.size, self.alignment) = (self.size + size, self.alignment.max(size));
        Ok(())
    }

    fn add_table(&mut self, table: &str) -> Result<()> {
        let setting = Regex::new(
            r"(?s)((?:\s*///[^\n]*)+)\s+pub\S* (\w+): (\w+) = (.*?)(?:, min (\d+))?(?:, max (\d+)[\w ]*)?;",
        )?;
        let constant = Regex::new(r"\[`([A-Z_]+)`\]\([^)]*\)")?;
        for found in setting.captures_iter(table) {
            let meaning = found[1].replace("///", "");
            let meaning = constant.replace_all(&meaning, "`FGV_$1`");
            let range = match [5, 6].map(|group| found.get(group).map(|bound| bound.as_str())) {
                [Some(min), Some(max)] => format!("{min} to {max}."),
                [None, Some(max)] => format!("At most {max}."),
                // The header's opening says that no duration is negative.
                [Some("0") | None, None] => String::new(),
                [Some(min), None] => format!("At least {min}."),
            };
            let rest = format!("{range} {}", default(&found[4], &meaning)?);
            self.add(&found[2], &found[3], &meaning, &rest)?;
        }
        Ok(())
    }
}

/// Replaces each config's opaque typedef in `declarations` with the whole struct.
pub fn fill_in(sh: &Shell, declarations: &mut Declarations) -> Result<()> {
    let files = sources::list(sh, &["src/*.rs"])?;
    let source: String = files
        .iter()
        .map(|file| sh.read_file(file))
        .collect::<Result<_, _>>()?;
    let config =
        r"impl Config for (fgv_\w+) \{\s+type Settings = (\w+);\s+const HAS_FLAGS: bool = (\w+)";
    for found in Regex::new(config)?.captures_iter(&source) {
        let (_, [name, settings, has_flags]) = found.extract();
        let mut fields = Fields::default();
        fields.add("struct_size", "u32", "Set by `config_init`.", "")?;
        if has_flags == "true" {
            fields.add("flags", "u32", "0, or `FGV_FLAG_NO_LOCK`.", "")?;
        }
        let table = Regex::new(&format!(r"(?s)\n    pub struct {settings}\b(.*?)\n    \}}"))?;
        let table = table.captures(&source);
        let table = &table.with_context(|| format!("{settings} has no table"))?[1];
        fields.add_table(table)?;
        if table.starts_with('(') {
            let meaning =
                "Set by `config_init`. A config whose rate is changed after that is refused.";
            fields.add("made_for", "Time", meaning, "")?;
        }
        fields.align(fields.alignment);

        let declaration = declarations
            .get_mut(name)
            .context("no export takes a config")?;
        let whole = format!("struct {name} {{\n{}}} {name};", fields.text);
        *declaration = declaration.replace(&format!("struct {name} {name};"), &whole);
    }
    Ok(())
}
