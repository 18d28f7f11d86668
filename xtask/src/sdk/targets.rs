//! The platforms that archives are made for.

use crate::HOST;
use anyhow::{Context, Result};

/// The shared library's name without prefix or suffix, as `build.rs` gives it.
pub const SHARED_NAME: &str = concat!(
    "forgive_",
    env!("CARGO_PKG_VERSION_MAJOR"),
    "_",
    env!("CARGO_PKG_VERSION_MINOR")
);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Os {
    Linux,
    Windows,
    Mac,
    Android,
    Ios,
    Web,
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

pub const ANDROID_ARM64: Target = Target {
    triple: "aarch64-linux-android",
    os: Os::Android,
    system_libraries: &["dl", "log", "m"],
};
pub const ANDROID_ARMV7: Target = Target {
    triple: "armv7-linux-androideabi",
    ..ANDROID_ARM64
};
pub const ANDROID_X64: Target = Target {
    triple: "x86_64-linux-android",
    ..ANDROID_ARM64
};
pub const IOS: Target = Target {
    triple: "aarch64-apple-ios",
    os: Os::Ios,
    ..MAC_ARM64
};
pub const IOS_SIMULATOR: Target = Target {
    triple: "aarch64-apple-ios-sim",
    ..IOS
};
pub const WEB: Target = Target {
    triple: "wasm32-unknown-emscripten",
    os: Os::Web,
    system_libraries: &[],
};

pub const ALL: [Target; 12] = [
    LINUX_X64,
    LINUX_ARM64,
    WINDOWS_MSVC,
    WINDOWS_MINGW,
    MAC_ARM64,
    MAC_X64,
    ANDROID_ARM64,
    ANDROID_ARMV7,
    ANDROID_X64,
    IOS,
    IOS_SIMULATOR,
    WEB,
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

    /// The triple's first part.
    pub fn processor(self) -> &'static str {
        self.triple.split('-').next().unwrap_or_default()
    }

    pub fn pointer_size(self) -> u32 {
        if matches!(self, ANDROID_ARMV7 | WEB) {
            4
        } else {
            8
        }
    }

    /// The file name of the shared library `name`.
    pub fn shared_file(self, name: &str) -> String {
        match self.os {
            Os::Linux | Os::Android => format!("lib{name}.so"),
            Os::Windows => format!("{name}.dll"),
            Os::Mac | Os::Ios => format!("lib{name}.dylib"),
            Os::Web => format!("{name}.wasm"),
        }
    }

    /// The file name of forgive's shared library. Cargo's own has no release in it.
    pub fn released_file(self) -> String {
        self.shared_file(SHARED_NAME)
    }

    /// The file name of the `forgive` command, on a system that has a terminal.
    pub fn command_file(self) -> Option<&'static str> {
        match self.os {
            Os::Windows => Some("forgive.exe"),
            Os::Linux | Os::Mac => Some("forgive"),
            Os::Android | Os::Ios | Os::Web => None,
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
