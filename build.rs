//! Names the shared library, so that programs record a name to search for and not a build path.
//!
//! The name has the release in it, so that a program built on another header never loads it.

use std::env;

const NAME: &str = concat!(
    "libforgive_",
    env!("CARGO_PKG_VERSION_MAJOR"),
    "_",
    env!("CARGO_PKG_VERSION_MINOR")
);

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is = |key, value| env::var(key).is_ok_and(|found| found == value);
    // `rustc-cdylib-link-arg` would also rename every cdylib that depends on this crate.
    if is("CARGO_CFG_TARGET_VENDOR", "apple") {
        println!("cargo::rustc-link-arg=-Wl,-install_name,@rpath/{NAME}.dylib");
    } else if is("CARGO_CFG_TARGET_FAMILY", "unix") {
        println!("cargo::rustc-link-arg=-Wl,-soname,{NAME}.so");
    }
}
