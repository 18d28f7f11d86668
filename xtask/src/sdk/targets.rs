//! The platforms that archives are made for.

use crate::HOST;
use anyhow::{Context, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Os {
    Linux,
    Windows,
    Mac,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    pub triple: &'static str,
    pub os: Os,
    /// What a program links beside the static library, without prefix or suffix. Each build checks
    /// the list against the compiler's.
    pub system_libraries: &'static [&'static str],
}

pub const LINUX_X64: Target = Target {
    triple: "x86_64-unknown-linux-gnu",
    os: Os::Linux,
    system_libraries: &["util", "rt", "pthread", "m", "dl"],
};
pub const LINUX_ARM64: Target = Target {
    triple: "aarch64-unknown-linux-gnu",
    ..LINUX_X64
};
pub const WINDOWS_MSVC: Target = Target {
    triple: "x86_64-pc-windows-msvc",
    os: Os::Windows,
    system_libraries: &[
        "legacy_stdio_definitions",
        "kernel32",
        "ntdll",
        "userenv",
        "ws2_32",
        "dbghelp",
    ],
};
pub const WINDOWS_MINGW: Target = Target {
    triple: "x86_64-pc-windows-gnu",
    os: Os::Windows,
    system_libraries: &["kernel32", "ntdll", "userenv", "ws2_32", "dbghelp"],
};
pub const MAC_ARM64: Target = Target {
    triple: "aarch64-apple-darwin",
    os: Os::Mac,
    system_libraries: &["iconv", "m"],
};
pub const MAC_X64: Target = Target {
    triple: "x86_64-apple-darwin",
    ..MAC_ARM64
};

pub const ALL: [Target; 6] = [
    LINUX_X64,
    LINUX_ARM64,
    WINDOWS_MSVC,
    WINDOWS_MINGW,
    MAC_ARM64,
    MAC_X64,
];

impl Target {
    /// Finds a target by its triple. It also serves as a clap `value_parser`.
    pub fn named(triple: &str) -> Result<Self> {
        let found = ALL.into_iter().find(|target| target.triple == triple);
        found.with_context(|| {
            let known = ALL.map(|target| target.triple).join(", ");
            format!("no archive is made for {triple}; the targets are {known}")
        })
    }

    pub fn host() -> Result<Self> {
        Self::named(HOST)
    }

    /// The file name of the shared library `name`.
    pub fn shared_file(self, name: &str) -> String {
        match self.os {
            Os::Linux => format!("lib{name}.so"),
            Os::Windows => format!("{name}.dll"),
            Os::Mac => format!("lib{name}.dylib"),
        }
    }

    pub fn command_file(self) -> &'static str {
        match self.os {
            Os::Windows => "forgive.exe",
            Os::Linux | Os::Mac => "forgive",
        }
    }

    /// The file name of forgive's static library.
    pub fn static_file(self) -> &'static str {
        match self {
            WINDOWS_MSVC => "forgive.lib",
            _ => "libforgive.a",
        }
    }

    /// The file name of the import library of forgive's DLL.
    pub fn import_file(self) -> Option<&'static str> {
        match self {
            WINDOWS_MSVC => Some("forgive.dll.lib"),
            WINDOWS_MINGW => Some("libforgive.dll.a"),
            _ => None,
        }
    }
}
