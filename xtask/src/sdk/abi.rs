//! Checks the C ABI: its functions, and the layouts that each platform must share.

use super::targets::Target;
use super::{package, symbols};
use crate::api::model::{Api, Struct};
use anyhow::{Result, ensure};

use std::collections::BTreeSet;
use std::path::Path;
use xshell::Shell;

/// A C program that prints each constant, struct size and field offset.
fn probe(api: &Api) -> String {
    let mut lines = Vec::new();
    for name in api.constants.iter().map(|constant| &constant.about.name) {
        lines.push(format!(r#""{name} = %lld\n", (long long)({name})"#));
    }
    for Struct { name, fields, .. } in &api.structs {
        lines.push(format!(r#""{name}: %d bytes\n", (int)sizeof({name})"#));
        for member in fields.iter().map(|field| &field.name) {
            lines.push(format!(
                r#""{name}.{member}: %d bytes at %d\n", (int)sizeof((({name} *)0)->{member}), (int)offsetof({name}, {member})"#
            ));
        }
    }
    let calls = String::from_iter(lines.iter().map(|line| format!("printf({line});\n")));
    format!("#include <forgive.h>\n#include <stdio.h>\nint main(void) {{\n{calls}}}\n")
}

/// Writes the probe of the current header into `folder`, and returns its path.
pub fn write_probe(sh: &Shell, folder: &Path) -> Result<String> {
    let source = folder.join("probe.c");
    sh.write_file(&source, probe(&Api::load(sh)?))?;
    Ok(source.display().to_string())
}

/// Checks that the shared library of the host's unpacked `sdk` exports exactly what is declared.
pub fn check_exports(sh: &Shell, sdk: &Path) -> Result<()> {
    let exports = symbols::exports(sh, &sdk.join(package::shared_file(Target::host()?)))?;
    let declared = BTreeSet::from_iter(Api::load(sh)?.functions.into_iter().map(|it| it.name));
    let odd = Vec::from_iter(exports.symmetric_difference(&declared));
    ensure!(odd.is_empty(), "exported or declared, not both: {odd:?}");
    Ok(())
}
