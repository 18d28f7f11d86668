//! Reads the files that a command is given. One that fails is reported, and the rest are used.

use crate::playtest::Playtest;
use anyhow::{Result, ensure};
use forgive::{Capture, Review, printable};
use serde::Serialize;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Files {
    /// One file or many, of up to 65 MiB each
    #[arg(required = true, value_name = "FILE")]
    pub paths: Vec<PathBuf>,
}

#[derive(Serialize)]
pub struct Failure {
    file: String,
    error: String,
}

impl Failure {
    /// Also tells the user.
    pub fn report(path: &Path, error: &anyhow::Error) -> Self {
        let (file, error) = (path.display().to_string(), format!("{error:#}"));
        crate::complain(&format!("{file}: {error}"));
        Self { file, error }
    }
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    const LIMIT: u64 = Capture::MAX_SIZE as u64;
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    let check = |size: u64| {
        ensure!(size <= LIMIT, "the file is above {} MiB", LIMIT >> 20);
        Ok(())
    };
    check(file.metadata()?.len())?;
    // A pipe does not say its size.
    check(file.take(LIMIT + 1).read_to_end(&mut bytes)? as u64)?;
    Ok(bytes)
}

/// A line for each of the captures that other rules made.
pub fn cautions(playtests: &[Playtest]) -> Vec<String> {
    let line = |it: &Playtest| Some(format!("{}: {}", printable(&it.file), it.caution()?));
    playtests.iter().filter_map(line).collect()
}

impl Files {
    pub fn captures(&self) -> (Vec<Playtest>, Vec<Failure>) {
        let (mut playtests, mut failures) = (Vec::new(), Vec::new());
        for path in &self.paths {
            match read(path).and_then(|bytes| Ok(Review::read(&bytes)?)) {
                Ok(review) => playtests.push(Playtest::new(path.display().to_string(), review)),
                Err(error) => failures.push(Failure::report(path, &error)),
            }
        }
        (playtests, failures)
    }
}
