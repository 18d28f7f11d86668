//! Finds or installs Emscripten, the C toolchain of the web.

use crate::setup;
use anyhow::{Context, Result};
use std::env;
use std::ffi::OsString;
use xshell::Shell;

/// The variables that put `emcc` and `emcmake` in reach: the user's own, or conda-forge's.
pub fn environment(sh: &Shell) -> Result<Vec<(&'static str, OsString)>> {
    if which::which("emcc").is_ok() {
        return Ok(Vec::new());
    }
    let advice = "put Emscripten 4 on the PATH, or install micromamba to fetch it";
    let emscripten = setup::conda(sh, "emscripten=4.0.9", &[]).context(advice)?;
    // That package asks for a Binaryen which is too old for it.
    let binaryen = setup::conda(sh, "binaryen=121", &[])?;
    let path = sh.var_os("PATH").unwrap_or_default();
    // Last, so that its clang, Node and Python do not hide the machine's own.
    let path = env::join_paths(env::split_paths(&path).chain([emscripten.join("bin")]))?;
    Ok(vec![("PATH", path), ("EM_BINARYEN_ROOT", binaryen.into())])
}

/// A shell with that environment.
pub fn shell(sh: &Shell) -> Result<Shell> {
    let web = sh.clone();
    for (name, value) in environment(sh)? {
        web.set_var(name, value);
    }
    Ok(web)
}

/// A shell with conda-forge's Emscripten 3 first on its path.
pub fn old_shell(sh: &Shell) -> Result<Shell> {
    let (old, prefix) = (sh.clone(), setup::conda(sh, "emscripten=3.1.58", &[])?);
    setup::put_first_on_path(&old, prefix.join("bin"))?;
    Ok(old)
}
