//! Lays out and packs the SDK of one target.

use super::libraries::{self, COMMAND, FORGIVE};
use super::targets::{Os, SHARED_NAME, Target, WINDOWS_MSVC};
use super::toolchain::links_shared;
use super::{archive, licenses};
use crate::VERSION;
use anyhow::Result;
use std::path::{Path, PathBuf};
use xshell::Shell;

/// Each template in `cmake/`, and the folder that it goes to.
const TEMPLATES: [(&str, &str); 3] = [
    ("forgive-config.cmake", "lib/cmake/forgive"),
    ("forgive-config-version.cmake", "lib/cmake/forgive"),
    ("forgive.pc", "lib/pkgconfig"),
];

/// The name of the archive without its ending, and of its top folder.
fn name(target: Target) -> String {
    format!("forgive-{VERSION}-{}", target.triple)
}

/// The shared library's place in an SDK.
pub fn shared_file(target: Target) -> String {
    let folder = match target.os {
        Os::Windows => "bin",
        _ => "lib",
    };
    format!("{folder}/{}", target.released_file())
}

/// Writes the archive, and returns its path.
pub fn write(sh: &Shell, target: Target) -> Result<PathBuf> {
    let libraries = FORGIVE.build(sh, target)?;
    let name = name(target);
    let stage = archive::stage(sh, &name)?;
    let top = stage.join(&name);

    let in_lib = |file: &str| format!("lib/{file}");
    let files = [
        (
            "shared_file",
            links_shared(sh, target).then(|| shared_file(target)),
        ),
        ("static_file", Some(in_lib(target.static_file()))),
        ("import_file", target.import_file().map(in_lib)),
    ];
    for place in files.iter().flat_map(|file| &file.1) {
        let (folder, file) = place.split_once('/').expect("each has a folder");
        sh.copy_file(libraries.join(file), sh.create_dir(top.join(folder))?)?;
    }
    let mut values = Vec::from(files.map(|(key, place)| (key, place.unwrap_or_default())));
    let flags = target
        .system_libraries
        .iter()
        .map(|name| format!("-l{name}"));
    // With MSVC, forgive.lib is the static library.
    let link_name = match target {
        WINDOWS_MSVC => "forgive.dll",
        _ if matches!(target.os, Os::Mac | Os::Ios) && links_shared(sh, target) => SHARED_NAME,
        _ => "forgive",
    };
    if matches!(target.os, Os::Linux | Os::Android) && links_shared(sh, target) {
        // A linker script serves `-lforgive`. A symbolic link would let an older program load it.
        let script = format!("INPUT({})\n", target.released_file());
        sh.write_file(top.join("lib/libforgive.so"), script)?;
    }
    values.extend([
        ("system_libraries", Vec::from_iter(flags).join(" ")),
        ("include_dir", "include".into()),
        ("lib_dir", "lib".into()),
        ("up_from_config", "../../../".into()),
        ("up_from_pkgconfig", "../..".into()),
        ("link_name", link_name.into()),
        ("version", VERSION.into()),
        ("CMAKE_SIZEOF_VOID_P", target.pointer_size().to_string()),
    ]);
    for (file, folder) in TEMPLATES {
        let mut text = sh.read_file(format!("cmake/{file}.in"))?;
        for (key, value) in &values {
            text = text.replace(&format!("@{key}@"), value);
        }
        sh.write_file(top.join(folder).join(file), text)?;
    }

    archive::copy_tree(sh, "include", &top.join("include"))?;
    archive::copy_tree(sh, "cmake/example", &top.join("example"))?;
    sh.copy_file("examples/minimal.c", top.join("example"))?;
    sh.copy_file(
        crate::api::SCHEMA,
        sh.create_dir(top.join("share/forgive"))?,
    )?;
    licenses::write(sh, FORGIVE, &top.join("licenses"))?;
    if target.command_file().is_some() {
        let command = libraries::command(sh, target)?;
        sh.copy_file(command, sh.create_dir(top.join("bin"))?)?;
        licenses::write(sh, COMMAND, &top.join("licenses/command"))?;
    }
    let ending = match target.os {
        Os::Windows => "zip",
        _ => "tar.gz",
    };
    archive::write(sh, &stage, &format!("dist/{name}.{ending}"))
}

/// Writes the archive and unpacks it in `folder`, as a user would. Returns the SDK's top folder.
pub fn unpacked(sh: &Shell, target: Target, folder: &Path) -> Result<PathBuf> {
    let into = folder.join(target.triple);
    archive::unpack(&write(sh, target)?, &into)?;
    let top = into.join(name(target));
    anyhow::ensure!(
        sh.read_dir(&into)? == [top.clone()],
        "the archive needs one top folder, named like itself"
    );
    Ok(top)
}
