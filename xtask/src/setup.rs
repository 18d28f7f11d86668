//! Installs the tools that a task needs and the machine lacks.

use crate::root;
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use xshell::{Shell, cmd};

/// Runs the `job` that makes `path`, unless it has succeeded in this process. A second thread waits
/// for the first.
pub fn once(path: &Path, job: impl FnOnce() -> Result<()>) -> Result<()> {
    static JOBS: Mutex<BTreeMap<PathBuf, Arc<Mutex<bool>>>> = Mutex::new(BTreeMap::new());
    let done = Arc::clone(JOBS.lock().unwrap().entry(path.into()).or_default());
    let mut done = done.lock().unwrap();
    if !*done {
        job()?;
        *done = true;
    }
    Ok(())
}

/// Makes sure that the Debian `packages` are installed. Without apt, they are the user's to
/// install.
pub fn packages(sh: &Shell, packages: &[&str]) -> Result<()> {
    if which::which("apt-get").is_err() {
        println!("This step needs your system's versions of: {packages:?}");
        return Ok(());
    }
    let format = "--showformat=${db:Status-Status}";
    let missing: Vec<_> = packages
        .iter()
        .filter(|package| {
            let query = cmd!(sh, "dpkg-query --show {format} {package}").quiet();
            !query
                .ignore_stderr()
                .read()
                .is_ok_and(|status| status == "installed")
        })
        .collect();
    if missing.is_empty() {
        return Ok(());
    }
    static LISTS_ARE_FRESH: Mutex<bool> = Mutex::new(false);
    // Held to the end, since only one apt can run.
    let mut fresh = LISTS_ARE_FRESH.lock().unwrap();
    let runner = if cmd!(sh, "id -u").read()? == "0" {
        "env"
    } else {
        "sudo"
    };
    let apt = [
        "DEBIAN_FRONTEND=noninteractive",
        "apt-get",
        "-qq",
        "-oDPkg::Lock::Timeout=300",
    ];
    if !*fresh {
        cmd!(sh, "{runner} {apt...} update").run()?;
        *fresh = true;
    }
    cmd!(
        sh,
        "{runner} {apt...} install --yes --no-install-recommends {missing...}"
    )
    .ignore_stdout()
    .run()
    .context("installing system packages")
}

/// A folder under `target/` for a downloaded tool.
pub fn tool_dir(name: &str) -> PathBuf {
    root().join("target/tools").join(name)
}

/// Makes `sh` look for programs in `folder` before any other.
pub fn put_first_on_path(sh: &Shell, folder: PathBuf) -> Result<()> {
    let path = sh.var_os("PATH").unwrap_or_default();
    let folders = [folder].into_iter().chain(std::env::split_paths(&path));
    sh.set_var("PATH", std::env::join_paths(folders)?);
    Ok(())
}

/// Installs pinned Python `requirements` in the environment `name`, and returns its program folder.
pub fn python(sh: &Shell, name: &str, requirements: &[&str]) -> Result<PathBuf> {
    let dir = tool_dir(name);
    let programs = dir.join(if cfg!(windows) { "Scripts" } else { "bin" });
    let (stamp, wanted) = (dir.join("installed"), requirements.join(" "));
    once(&dir, || {
        if sh.read_file(&stamp).ok().as_ref() != Some(&wanted) {
            packages(sh, &["python3-venv"])?;
            let python = if cfg!(windows) { "python" } else { "python3" };
            cmd!(sh, "{python} -m venv {dir}").run()?;
            cmd!(
                sh,
                "{programs}/pip install --quiet --no-compile {requirements...}"
            )
            .run()?;
            sh.write_file(stamp, wanted)?;
        }
        Ok(())
    })?;
    Ok(programs)
}

/// Installs pinned npm `requirements`, and returns their `node_modules` folder.
pub fn node(sh: &Shell, requirements: &[&str]) -> Result<PathBuf> {
    let dir = tool_dir("node");
    let (stamp, wanted) = (dir.join("installed"), requirements.join(" "));
    once(&dir, || {
        if sh.read_file(&stamp).ok().as_ref() != Some(&wanted) {
            if which::which("npm").is_err() {
                packages(sh, &["npm"])?;
            }
            let options = ["--silent", "--ignore-scripts", "--no-audit", "--no-fund"];
            cmd!(
                sh,
                "npm install {options...} --prefix {dir} {requirements...}"
            )
            .run()?;
            sh.write_file(stamp, wanted)?;
        }
        Ok(())
    })?;
    Ok(dir.join("node_modules"))
}

/// Installs the conda-forge package `spec` with micromamba's further `options`, and returns its
/// prefix.
pub fn conda(sh: &Shell, spec: &str, options: &[&str]) -> Result<PathBuf> {
    let prefix = tool_dir(&spec.replace('=', "-"));
    let stamp = prefix.join("installed");
    once(&prefix, || {
        if stamp.exists() {
            return Ok(());
        }
        let usual = ["--quiet", "--yes", "--override-channels"];
        sh.remove_path(&prefix)?;
        cmd!(
            sh,
            "micromamba create {usual...} {options...} --channel conda-forge --prefix {prefix} {spec}"
        )
        .run()?;
        Ok(sh.write_file(stamp, "")?)
    })?;
    Ok(prefix)
}
