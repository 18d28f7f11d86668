//! Lays out `addons/forgive` and packs it.

use crate::VERSION;
use crate::sdk::libraries::{self, COMMAND, Crate, variants};
use crate::sdk::targets::{self, IOS, IOS_SIMULATOR, Os, Target};
use crate::sdk::{archive, licenses};
use anyhow::{Result, ensure};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use xshell::Shell;

pub const FOLDER: &str = "bindings/godot";
pub const EXTENSION: Crate = Crate {
    folder: FOLDER,
    name: "forgive_godot",
};

/// What every archive has, unless others are asked for.
pub const USUAL: [Target; 6] = [
    targets::LINUX_X64,
    targets::LINUX_ARM64,
    targets::WINDOWS_MSVC,
    targets::MAC_ARM64,
    targets::MAC_X64,
    targets::WEB,
];
/// Godot takes the first entry with the most features that fit, so the editor comes to this one only
/// on a system that has no other. It is no library, and Godot's error quotes its name.
const NO_LIBRARY: &str = "bin/None for this system. Build one with cargo xtask dist godot --target";

/// Builds `targets`, and writes the archive to `dist/` with those and any that were built before.
pub fn dist(sh: &Shell, targets: &[Target]) -> Result<PathBuf> {
    ensure!(
        !targets.contains(&IOS_SIMULATOR),
        "Godot takes one library for iOS, so the addon is built for devices alone: {}",
        IOS.triple
    );
    for &target in targets {
        EXTENSION.build(sh, target)?;
        // The editor that exports to such a target needs a library of its own.
        if matches!(target.os, Os::Android | Os::Ios | Os::Web) {
            EXTENSION.build(sh, Target::host()?)?;
        }
    }
    pack(sh, &EXTENSION.built(sh, &targets::ALL)?, "dist")
}

/// Writes an archive for a test, with the libraries of this machine and of `other`.
pub fn for_test(sh: &Shell, other: Option<Target>) -> Result<PathBuf> {
    let targets = other.into_iter().chain([Target::host()?]);
    let built = targets.map(|target| Ok((target, EXTENSION.build(sh, target)?)));
    pack(sh, &built.collect::<Result<Vec<_>>>()?, "target/stage")
}

fn pack(sh: &Shell, libraries: &[(Target, PathBuf)], into: &str) -> Result<PathBuf> {
    let name = format!("forgive-godot-{VERSION}");
    let stage = archive::stage(sh, &name)?;
    let addon = stage.join("addons/forgive");
    archive::copy_tree(sh, Path::new(FOLDER).join("addons/forgive"), &addon)?;
    licenses::write(sh, EXTENSION, &addon.join("licenses"))?;

    licenses::write(sh, COMMAND, &addon.join("editor/bin/licenses"))?;
    sh.write_file(addon.join("editor/bin/.gdignore"), "")?;

    // Each file, with its features if it is a library, and its builds.
    let mut files = BTreeMap::<_, (Option<String>, Vec<_>)>::new();
    for &(target, ref built) in libraries {
        let mut add = |path: String, features, from: PathBuf| -> Result<()> {
            let builds = &mut files.entry(path).or_insert((features, Vec::new())).1;
            builds.push((target, sh.read_binary_file(from)?));
            Ok(())
        };
        for (variant, ..) in variants(target) {
            let (features, file) = (
                features(target, variant),
                target.shared_file(EXTENSION.name),
            );
            // An export puts every library in one folder, so each needs a name of its own.
            let path = format!("bin/{}", file.replace('.', &format!(".{features}.")));
            add(path, Some(features), built.join(variant).join(file))?;
        }
        if let Some(file) = target.command_file() {
            let name = file.replace("forgive", &format!("forgive.{}", features(target, "")));
            add(
                format!("editor/bin/{name}"),
                None,
                libraries::command(sh, target)?,
            )?;
        }
    }
    let manifest = addon.join("forgive.gdextension");
    let mut text = sh.read_file(&manifest)?;
    for (path, (features, mut builds)) in files {
        // MSVC and MinGW give the same Windows library; the first is taken.
        let bytes = match builds[0].0.os {
            Os::Mac => archive::universal(&builds)?,
            _ => builds.swap_remove(0).1,
        };
        sh.write_file(addon.join(&path), bytes)?;
        text.extend(features.map(|features| format!("{features} = \"{path}\"\n")));
    }
    sh.write_file(addon.join(NO_LIBRARY), "")?;
    text += &format!("editor = \"{NO_LIBRARY}\"\n");
    sh.write_file(manifest, text)?;
    archive::write(sh, &stage, &format!("{into}/{name}.zip"))
}

/// The feature tags by which Godot chooses a library.
fn features(target: Target, variant: &str) -> String {
    let system = match target.os {
        Os::Linux => "linux",
        Os::Windows => "windows",
        Os::Mac => return "macos".into(),
        Os::Android => "android",
        Os::Ios => "ios",
        Os::Web => &format!("web.{variant}"),
    };
    let processor = match target.processor() {
        "aarch64" => "arm64",
        "armv7" => "arm32",
        same => same,
    };
    format!("{system}.{processor}")
}
