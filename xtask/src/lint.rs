//! Formatters and linters for the workspace's Rust, the report's script, and all C and C++.

use crate::{api, command, docs, fuzz, layers, setup, sources};
use anyhow::Result;
use xshell::{Shell, cmd};

pub fn test(sh: &Shell) -> Result<()> {
    api::check(sh)?;
    layers::check(sh)?;
    docs::check(sh)?;
    cmd!(sh, "cargo fmt --all --check").run()?;
    for scope in [
        &["--workspace", "--all-targets"][..],
        &["--no-default-features"],
    ] {
        cmd!(
            sh,
            "cargo clippy --quiet --locked {scope...} -- -D warnings"
        )
        .run()?;
    }
    cmd!(sh, "cargo doc --quiet --locked --no-deps")
        .env("RUSTDOCFLAGS", "-D warnings")
        .run()?;
    fuzz::lint(sh)?;
    command::lint(sh)?;

    setup::packages(sh, &["clang-format"])?;
    // cbindgen lays out forgive.h.
    let patterns = ["*.c", "*.h", "*.cpp", "*.hpp", ":!include/forgive.h"];
    let files = sources::list(sh, &patterns)?;
    cmd!(sh, "clang-format --dry-run --Werror {files...}")
        .quiet()
        .run()?;
    Ok(())
}
