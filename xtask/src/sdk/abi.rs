//! Reads the C ABI from the header: its functions, and the layouts that each platform must share.

use super::targets::Target;
use super::{package, symbols};
use anyhow::{Result, ensure};
use regex_lite::Regex;
use std::collections::BTreeSet;
use std::path::Path;
use xshell::Shell;

const HEADER: &str = "include/forgive.h";

fn declarations(sh: &Shell) -> Result<String> {
    let header = sh.read_file(HEADER)?;
    Ok(Regex::new(r"//.*")?.replace_all(&header, "").into_owned())
}

/// A C program that prints each constant, struct size and field offset of `code`.
fn probe(code: &str) -> Result<String> {
    let mut lines = Vec::new();
    for found in Regex::new(r"(?m)^#define (FGV_\w+) ")?.captures_iter(code) {
        let name = &found[1];
        lines.push(format!(r#""{name} = %lld\n", (long long)({name})"#));
    }
    let field = Regex::new(r"(\w+)(?:\[\w+\])*;")?;
    for found in Regex::new(r"typedef struct (\w+) \{([^}]*)\}")?.captures_iter(code) {
        let (_, [name, fields]) = found.extract();
        lines.push(format!(r#""{name}: %d bytes\n", (int)sizeof({name})"#));
        for (_, [member]) in field.captures_iter(fields).map(|found| found.extract()) {
            lines.push(format!(
                r#""{name}.{member}: %d bytes at %d\n", (int)sizeof((({name} *)0)->{member}), (int)offsetof({name}, {member})"#
            ));
        }
    }
    let calls = String::from_iter(lines.iter().map(|line| format!("printf({line});\n")));
    Ok(format!(
        "#include <forgive.h>\n#include <stdio.h>\nint main(void) {{\n{calls}}}\n"
    ))
}

/// Writes the probe of the current header into `folder`, and returns its path.
pub fn write_probe(sh: &Shell, folder: &Path) -> Result<String> {
    let source = folder.join("probe.c");
    sh.write_file(&source, probe(&declarations(sh)?)?)?;
    Ok(source.display().to_string())
}

/// Checks that the shared library of the host's unpacked `sdk` exports exactly what is declared.
pub fn check_exports(sh: &Shell, sdk: &Path) -> Result<()> {
    let exports = symbols::exports(sh, &sdk.join(package::shared_file(Target::host()?)))?;
    let (function, code) = (Regex::new(r"(?m)^\w.*\b(fgv_\w+)\(")?, declarations(sh)?);
    let declared = BTreeSet::from_iter(function.captures_iter(&code).map(|f| f[1].to_owned()));
    let odd = Vec::from_iter(exports.symmetric_difference(&declared));
    ensure!(odd.is_empty(), "exported or declared, not both: {odd:?}");
    Ok(())
}
