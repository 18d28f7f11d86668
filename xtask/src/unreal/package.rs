//! Lays out the plugins as they go into a project's `Plugins` folder.

use super::exports;
use crate::sdk::targets::{
    ANDROID_ARM64, ANDROID_X64, IOS, IOS_SIMULATOR, LINUX_ARM64, LINUX_X64, MAC_ARM64, MAC_X64, Os,
    Target, WINDOWS_MINGW, WINDOWS_MSVC,
};
use crate::sdk::{archive, libraries::FORGIVE, licenses};
use anyhow::Result;
use std::path::{Path, PathBuf};
use xshell::Shell;

pub const PLUGINS: [&str; 2] = ["Forgive", "ForgiveAbilities"];

/// The engine's platforms, each with the targets that it links.
pub const PLATFORMS: [(&str, &[Target]); 6] = [
    ("Win64", &[WINDOWS_MSVC]),
    ("Linux", &[LINUX_X64]),
    ("LinuxArm64", &[LINUX_ARM64]),
    ("Mac", &[MAC_ARM64, MAC_X64]),
    ("Android", &[ANDROID_ARM64, ANDROID_X64]),
    ("IOS", &[IOS, IOS_SIMULATOR]),
];

/// The target that the engine links on the same machine as `target`.
pub fn engine_target(target: Target) -> Target {
    match target {
        WINDOWS_MINGW => WINDOWS_MSVC,
        _ => target,
    }
}

/// What `ForgiveLibrary.Build.cs` calls the processor of `target`.
pub fn processor(target: Target) -> &'static str {
    match target.processor() {
        _ if target == IOS_SIMULATOR => "iossimulator",
        "aarch64" => "arm64",
        _ => "x64",
    }
}

/// The place of `target`'s library in its platform's folder.
fn place(target: Target) -> String {
    let folder = match target {
        // An Android build is given every processor's library, and picks by these names.
        ANDROID_ARM64 => "arm64-v8a/",
        ANDROID_X64 => "x86_64/",
        IOS_SIMULATOR => "Simulator/",
        _ => "",
    };
    format!("{folder}{}", target.static_file())
}

/// Writes both plugins into `folder`, with the static library of each target that was `built`.
pub fn write_plugins(sh: &Shell, built: &[(Target, PathBuf)], folder: &Path) -> Result<()> {
    for plugin in PLUGINS {
        archive::copy_tree(
            sh,
            format!("bindings/unreal/{plugin}"),
            &folder.join(plugin),
        )?;
    }
    let source = folder.join("Forgive/Source");
    let (module, header) = (source.join("Forgive"), sh.read_file("include/forgive.h")?);
    let api = crate::api::model::Api::load(sh)?;
    sh.write_file(
        module.join("Public/forgive.h"),
        exports::header(&api, &header)?,
    )?;
    sh.write_file(
        module.join("Private/ForgiveExports.cpp"),
        exports::source(&api),
    )?;
    sh.copy_file("include/forgive.hpp", module.join("Public"))?;

    for (platform, targets) in PLATFORMS {
        let mut slices = Vec::new();
        for (target, from) in built.iter().filter(|found| targets.contains(&found.0)) {
            slices.push((
                *target,
                sh.read_binary_file(from.join(target.static_file()))?,
            ));
        }
        let Some((target, _)) = slices.first() else {
            continue;
        };
        let to = source.join("ThirdParty/ForgiveLibrary").join(platform);
        if target.os == Os::Mac {
            sh.write_file(to.join(place(*target)), archive::universal(&slices)?)?;
        } else {
            for (target, library) in &slices {
                sh.write_file(to.join(place(*target)), library)?;
            }
        }
        let ending = if target.os == Os::Windows {
            ".lib\n"
        } else {
            "\n"
        };
        let system = target.system_libraries.join(ending) + ending;
        sh.write_file(to.join("SystemLibraries.txt"), system)?;
        let line =
            |(target, _): &(Target, _)| format!("{} {}\n", processor(*target), place(*target));
        sh.write_file(
            to.join("Libraries.txt"),
            String::from_iter(slices.iter().map(line)),
        )?;
    }
    Ok(())
}

pub fn write_licenses(sh: &Shell, folder: &Path) -> Result<()> {
    licenses::write(
        sh,
        FORGIVE,
        &sh.create_dir(folder.join("Forgive/Licenses"))?,
    )?;
    let abilities = sh.create_dir(folder.join("ForgiveAbilities/Licenses"))?;
    for license in ["LICENSE-MIT", "LICENSE-APACHE"] {
        sh.copy_file(license, &abilities)?;
    }
    Ok(())
}
