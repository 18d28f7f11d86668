//! The Unity package: the C# sources, the native libraries, and a `.meta` file for each.

use super::LIBRARY;
use crate::VERSION;
use crate::sdk::libraries::{self, FORGIVE};
use crate::sdk::targets::{self, Os, Target};
use crate::sdk::{archive, licenses};
use anyhow::{Result, ensure};
use regex_lite::Regex;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use uuid::Uuid;
use xshell::Shell;

const NAME: &str = "com.forgive.net";

/// A folder of `Plugins`, and where Unity uses its library.
struct Platform {
    folder: &'static str,
    /// A Mac's are joined. Otherwise the last that has been built is packed.
    targets: &'static [Target],
    player: &'static str,
    processor: &'static str,
    editor: Option<&'static str>,
}

#[rustfmt::skip]
const PLATFORMS: [Platform; 8] = {
    use targets::*;
    const fn of(folder: &'static str, targets: &'static [Target], player: &'static str,
                processor: &'static str, editor: Option<&'static str>) -> Platform {
        Platform { folder, targets, player, processor, editor }
    }
    [
        of("Windows", &[WINDOWS_MINGW, WINDOWS_MSVC], "Standalone: Win64", "x86_64", Some("Windows")),
        of("Linux", &[LINUX_X64], "Standalone: Linux64", "x86_64", Some("Linux")),
        of("macOS", &[MAC_ARM64, MAC_X64], "Standalone: OSXUniversal", "AnyCPU", Some("OSX")),
        of("Android-arm64", &[ANDROID_ARM64], "Android: Android", "ARM64", None),
        of("Android-armv7", &[ANDROID_ARMV7], "Android: Android", "ARMv7", None),
        of("Android-x86_64", &[ANDROID_X64], "Android: Android", "X86_64", None),
        of("iOS", &[IOS], "iPhone: iOS", "ARM64", None),
        of("WebGL", &[WEB], "WebGL: WebGL", "AnyCPU", None),
    ]
};

pub fn dist(sh: &Shell) -> Result<()> {
    super::generate(sh)?;
    FORGIVE.build(sh, Target::host()?)?;
    let targets = PLATFORMS.map(|platform| platform.targets).concat();
    let mut found = Vec::new();
    for (target, folder) in FORGIVE.built(sh, &targets)? {
        let library = match target.os {
            Os::Web => libraries::for_old_emscripten(sh)?,
            _ => folder.join(file_name(target)),
        };
        // Without the NDK, Android has only a static library.
        if library.exists() {
            found.push((target, sh.read_binary_file(library)?));
        }
    }
    write(sh, &found, "dist").map(drop)
}

fn file_name(target: Target) -> String {
    match target.os {
        Os::Ios | Os::Web => target.static_file().into(),
        _ => target.released_file(),
    }
}

fn write(sh: &Shell, libraries: &[(Target, Vec<u8>)], into: &str) -> Result<PathBuf> {
    let stage = archive::stage(sh, "unity")?;
    let top = stage.join("package");
    archive::copy_tree(sh, format!("{LIBRARY}/Runtime"), &top.join("Runtime"))?;
    sh.copy_file(format!("{LIBRARY}/README.md"), &top)?;
    licenses::write(sh, FORGIVE, &top.join("licenses"))?;
    let manifest = serde_json::json!({
        "name": NAME,
        "version": VERSION,
        "displayName": "forgive",
        "description": "Input buffering, coyote time, move sets and input history.",
        "license": env!("CARGO_PKG_LICENSE"),
        "unity": "2021.3",
    });
    sh.write_file(top.join("package.json"), format!("{manifest:#}\n"))?;
    for platform in PLATFORMS {
        let is_for_it = |(target, _): &&(Target, _)| platform.targets.contains(target);
        let slices = Vec::from_iter(libraries.iter().filter(is_for_it).cloned());
        if let Some((target, bytes)) = slices.last() {
            let path = top
                .join("Plugins")
                .join(platform.folder)
                .join(file_name(*target));
            match target.os {
                Os::Mac => sh.write_file(path, archive::universal(&slices)?)?,
                _ => sh.write_file(path, bytes)?,
            }
        }
    }
    for (path, name) in archive::entries(&top)? {
        // Projects refer to a file by its GUID, so that depends on nothing but its path.
        let guid = Uuid::new_v5(&Uuid::NAMESPACE_URL, format!("{NAME}/{name}").as_bytes());
        let importer = importer(&path, &name);
        let meta = format!("fileFormatVersion: 2\nguid: {}\n{importer}", guid.simple());
        sh.write_file(top.join(name + ".meta"), meta)?;
    }
    archive::write(sh, &stage, &format!("{into}/forgive-unity-{VERSION}.tgz"))
}

fn importer(path: &Path, name: &str) -> String {
    let is_in = |it: &&Platform| name.starts_with(&format!("Plugins/{}/", it.folder));
    if let Some(Platform {
        player,
        processor,
        editor,
        ..
    }) = PLATFORMS.iter().find(is_in)
    {
        let entry = |key: &str, enabled: u8, settings: &str| {
            format!(
                "  - first:\n      {key}\n    second:\n      enabled: {enabled}\n      settings:{settings}\n"
            )
        };
        let cpu = format!("\n        CPU: {processor}");
        let system = editor.unwrap_or("AnyOS");
        let of_editor =
            format!("{cpu}\n        DefaultValueInitialized: true\n        OS: {system}");
        return [
            "PluginImporter:\n  externalObjects: {}\n  serializedVersion: 2\n  platformData:\n",
            &entry("Any: ", 0, " {}"),
            &entry("Editor: Editor", editor.is_some().into(), &of_editor),
            &entry(player, 1, &cpu),
        ]
        .concat();
    }
    let kind = match name.rsplit('.').next() {
        _ if path.is_dir() => "folderAsset: yes\nDefault",
        Some("cs") => "Mono",
        Some("asmdef") => "AssemblyDefinition",
        Some("json") => "PackageManifest",
        Some("md" | "txt" | "html") => "TextScript",
        _ => "Default",
    };
    format!("{kind}Importer:\n  externalObjects: {{}}\n")
}

/// Checks the structure of a package that has every platform. Each library is only its triple, and
/// the suite has already generated the sources.
pub fn test(sh: &Shell) -> Result<()> {
    let libraries = targets::ALL.map(|target| (target, target.triple.into()));
    let scratch = sh.create_temp_dir()?;
    archive::unpack(&write(sh, &libraries, "target/unity")?, scratch.path())?;
    let _inside = sh.push_dir(scratch.path().join("package"));
    let (metas, files): (Vec<_>, Vec<_>) = archive::entries(&sh.current_dir())?
        .into_iter()
        .partition(|(_, name)| name.ends_with(".meta"));
    ensure!(metas.len() == files.len(), "a .meta file has no owner");

    let guid = Regex::new(r"(?m)^guid: [0-9a-f]{32}$")?;
    let player =
        Regex::new(r"(\w+: \w+)\s+second:\s+enabled: 1\s+settings:\s+CPU: (\w+)\n(\s+Default)?")?;
    let (mut guids, mut players) = (BTreeSet::new(), BTreeSet::new());
    for (path, name) in files {
        let meta = sh.read_file(format!("{name}.meta"))?;
        let is_new = guid
            .find(&meta)
            .is_some_and(|it| guids.insert(it.as_str().to_owned()));
        ensure!(is_new, "{name} has no GUID of its own");
        if name.starts_with("Plugins/") && path.is_file() {
            let found =
                Vec::from_iter(player.captures_iter(&meta).filter(|it| it.get(3).is_none()));
            let is_alone = found.len() == 1 && players.insert(found[0][0].to_owned());
            ensure!(is_alone, "{name} needs one platform, and one of its own");
        } else if name.ends_with(".cs") {
            ensure!(
                !sh.read_file(path)?.contains("UnityEngine"),
                "{name} refers to the engine"
            );
        } else if name.ends_with(".json") || name.ends_with(".asmdef") {
            serde_json::from_str::<serde_json::Value>(&sh.read_file(path)?)?;
        }
    }
    ensure!(
        players.len() == PLATFORMS.len(),
        "only {players:?} have a library"
    );
    let meta = sh.read_file("Runtime/Forgive.Net.asmdef.meta")?;
    ensure!(
        meta.contains("guid: 012eaa93edea5255ab4f1180953118bf"),
        "users' assemblies refer to another GUID than {meta}"
    );
    Ok(())
}
