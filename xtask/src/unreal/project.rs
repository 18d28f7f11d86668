//! A game project with the archive unpacked in it, and what its `Build.cs` files ask for.

use super::package::{self, PLATFORMS, PLUGINS};
use super::rules::Rules;
use super::{TESTS, reflection};
use crate::sdk::{archive, targets};
use crate::{VERSION, root};
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

/// A module's answers from the build tool.
#[derive(Default)]
pub struct Module {
    /// The modules whose headers it may include, itself among them.
    pub sees: Vec<String>,
    /// The modules whose functions it may call.
    pub links: Vec<String>,
    pub libraries: Vec<String>,
    pub system_libraries: Vec<String>,
}

pub struct Project {
    pub folder: PathBuf,
}

/// The files under `folder` whose names end in `ending`, in order.
pub fn files(folder: &Path, ending: &str) -> Result<Vec<PathBuf>> {
    let all = archive::files(folder)?.into_iter();
    let found = all.filter(|(_, name)| name.ends_with(ending));
    Ok(found.map(|(path, _)| path).collect())
}

impl Project {
    pub fn new(sh: &Shell, zip: &Path) -> Result<Self> {
        let folder = archive::stage(sh, "unreal project")?;
        archive::unpack(zip, &folder.join("Plugins"))?;
        for module in ["Game", "Scenarios"] {
            let to = folder.join("Source").join(module);
            archive::copy_tree(sh, format!("{TESTS}/{module}"), &to)?;
        }
        for header in files(&folder, ".h")? {
            reflection::generate(sh, &header, &folder.join("Generated"))?;
        }
        Ok(Self { folder })
    }

    pub fn compile_build_rules(&self, sh: &Shell) -> Result<()> {
        let scripts = files(&self.folder, ".Build.cs")?;
        let tool = self.folder.join("BuildTool.exe");
        cmd!(
            sh,
            "mcs -warnaserror -out:{tool} {TESTS}/BuildTool.cs {scripts...}"
        )
        .quiet()
        .run()?;
        Ok(())
    }

    /// The folder of a module's sources: in a plugin, in the game or among the doubles.
    pub fn module_folder(&self, module: &str) -> PathBuf {
        let own = self.folder.join("Source").join(module);
        if PLUGINS.contains(&module) {
            self.folder
                .join(format!("Plugins/{module}/Source/{module}"))
        } else if own.exists() {
            own
        } else {
            root().join(TESTS).join("engine").join(module)
        }
    }

    /// Runs the `Build.cs` files for this machine.
    pub fn modules(&self, sh: &Shell) -> Result<BTreeMap<String, Module>> {
        let host = targets::Target::host()?;
        let platform = PLATFORMS.iter().find(|platform| platform.1.contains(&host));
        let platform = platform.context("not an engine platform")?.0;
        self.run_rules(sh, &self.folder, platform, &[package::processor(host)])
    }

    fn run_rules(
        &self,
        sh: &Shell,
        tree: &Path,
        platform: &str,
        processors: &[&str],
    ) -> Result<BTreeMap<String, Module>> {
        let (tool, scripts) = (self.folder.join("BuildTool.exe"), files(tree, ".Build.cs")?);
        let processors = processors.join("+");
        let run = cmd!(sh, "mono {tool} {platform} {processors} {scripts...}");
        let output = run.ignore_status().output()?;
        ensure!(output.status.success(), String::from_utf8(output.stderr)?);
        let mut modules = BTreeMap::<String, Module>::new();
        for line in String::from_utf8(output.stdout)?.lines() {
            let fields: Vec<_> = line.split('\t').collect();
            let module = modules.entry(fields[0].into()).or_default();
            match fields[1] {
                "sees" => &mut module.sees,
                "links" => &mut module.links,
                "library" => &mut module.libraries,
                _ => &mut module.system_libraries,
            }
            .push(fields[2].into());
        }
        Ok(modules)
    }

    pub fn check_contents(&self, sh: &Shell) -> Result<()> {
        let plugins = self.folder.join("Plugins");
        ensure!(sh.read_dir(&plugins)? == PLUGINS.map(|plugin| plugins.join(plugin)));
        for plugin in PLUGINS {
            let folder = plugins.join(plugin);
            let descriptor = sh.read_file(folder.join(format!("{plugin}.uplugin")))?;
            let descriptor: Value = serde_json::from_str(&descriptor)?;
            let module = &descriptor["Modules"][0];
            let platforms = Value::from(PLATFORMS.map(|platform| platform.0).to_vec());
            ensure!(
                descriptor["VersionName"] == VERSION,
                "{plugin} has another version"
            );
            ensure!(module["Name"] == plugin && module["PlatformAllowList"] == platforms);
            ensure!(folder.join("Licenses/LICENSE-MIT").exists());
        }
        // The doubles' own names would not compile in the engine.
        let double = regex_lite::Regex::new(r"\b[bFGT]?Double[A-Z]|DOUBLE_")?;
        for path in [files(&plugins, ".h")?, files(&plugins, ".cpp")?].concat() {
            ensure!(
                !double.is_match(&sh.read_file(&path)?),
                "{path:?} uses a double"
            );
        }
        Ok(())
    }

    /// Lays the plugins out with a stand-in for every target's library, since few are built here.
    pub fn check_platforms(&self, sh: &Shell) -> Result<()> {
        let tree = archive::stage(sh, "unreal platforms")?;
        let built = targets::ALL.map(|target| (target, tree.join(target.triple)));
        for (target, folder) in &built {
            sh.write_file(
                folder.join(target.static_file()),
                format!("<{}>", target.triple),
            )?;
        }
        package::write_plugins(sh, &built, &tree)?;
        for (platform, targets) in PLATFORMS {
            let mut libraries = Vec::new();
            for &target in targets {
                let modules = self.run_rules(sh, &tree, platform, &[package::processor(target)])?;
                let forgive = &modules["Forgive"];
                ensure!(forgive.libraries.len() == 1);
                let library = sh.read_binary_file(&forgive.libraries[0])?;
                ensure!(
                    String::from_utf8_lossy(&library).contains(&format!("<{}>", target.triple))
                );
                ensure!(forgive.system_libraries.len() == target.system_libraries.len());
                ensure!(modules["ForgiveAbilities"].libraries.is_empty());
                libraries.push(forgive.libraries[0].clone());
            }
            // A build for every processor at once gets each library once.
            let processors = Vec::from_iter(targets.iter().copied().map(package::processor));
            let modules = self.run_rules(sh, &tree, platform, &processors)?;
            libraries.dedup();
            ensure!(modules["Forgive"].libraries == libraries);
        }

        let refuses = |platform, processors: &[&str], missing: &str| {
            let refusal = self.run_rules(sh, &tree, platform, processors).err();
            let is_named = refusal.is_some_and(|error| error.to_string().contains(missing));
            ensure!(is_named, "{platform} was not refused with `{missing}`");
            Ok(())
        };
        let library = tree.join("Forgive/Source/ThirdParty/ForgiveLibrary");
        sh.remove_path(library.join("Android"))?;
        refuses("Android", &["arm64"], "no library for Android")?;
        // As when version control ignores it.
        sh.remove_path(library.join("IOS/libforgive.a"))?;
        refuses("IOS", &["arm64"], "libforgive.a is missing")?;
        refuses("Win64", &["arm64"], "no library for Win64 on arm64")?;
        refuses("Win64", &["arm64ec"], "no library for Win64 on arm64ec")?;
        let mut one_mac = built.to_vec();
        one_mac.retain(|(target, _)| *target != targets::MAC_X64);
        package::write_plugins(sh, &one_mac, &tree)?;
        self.run_rules(sh, &tree, "Mac", &["arm64"])?;
        refuses("Mac", &["arm64", "x64"], "no library for Mac on x64")
    }

    /// Checks the plugins' and the game's headers, and the checks themselves.
    pub fn check_reflection(&self, sh: &Shell) -> Result<()> {
        let paths = files(&self.folder, ".h")?;
        let headers: Result<Vec<_>, _> = paths.iter().map(|path| sh.read_file(path)).collect();
        let headers = headers?;
        let rules = Rules::new(&headers);
        rules.check_themselves()?;
        let opening = regex_lite::Regex::new(r"(?m)^U(CLASS|STRUCT|ENUM)\(")?;
        for (path, header) in paths.iter().zip(&headers) {
            let is_public = path
                .parent()
                .is_some_and(|folder| folder.ends_with("Public"));
            let count = rules
                .check(header, is_public)
                .with_context(|| format!("{path:?}"))?;
            let is_whole = count == opening.find_iter(header).count();
            ensure!(is_whole, "{path:?} has a type that the rules cannot read");
        }
        Ok(())
    }
}
