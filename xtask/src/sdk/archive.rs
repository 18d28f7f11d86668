//! Writes and unpacks archives.

use super::targets::{MAC_ARM64, Target};
use crate::root;
use anyhow::{Context, Result};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use std::fs::File;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;
use xshell::Shell;
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

/// An empty folder in which to lay out the archive `name`.
pub fn stage(sh: &Shell, name: &str) -> Result<PathBuf> {
    let folder = root().join("target/stage").join(name);
    sh.remove_path(&folder)?;
    Ok(sh.create_dir(folder)?)
}

/// Each file and folder under `folder`, in order: its path, and its name from there with forward
/// slashes.
pub fn entries(folder: &Path) -> Result<Vec<(PathBuf, String)>> {
    let mut entries = Vec::new();
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true);
    for entry in walk.sort_by_file_name() {
        let path = entry?.into_path();
        let name = path.strip_prefix(folder)?.to_str();
        let name = name.with_context(|| format!("{path:?} is not UTF-8"))?;
        let name = name.replace(std::path::MAIN_SEPARATOR, "/");
        entries.push((path, name));
    }
    Ok(entries)
}

/// The [`entries`] that are files.
pub fn files(folder: &Path) -> Result<Vec<(PathBuf, String)>> {
    let mut files = entries(folder)?;
    files.retain(|(path, _)| path.is_file());
    Ok(files)
}

/// Copies the files under `from` to the same places under `to`.
pub fn copy_tree(sh: &Shell, from: impl AsRef<Path>, to: &Path) -> Result<()> {
    for (path, name) in files(&sh.current_dir().join(from))? {
        sh.write_file(to.join(name), sh.read_binary_file(path)?)?;
    }
    Ok(())
}

fn is_zip(archive: &Path) -> bool {
    archive.extension().is_some_and(|ending| ending == "zip")
}

/// Packs what `stage` holds as the checkout's file `name`, which ends in `.zip` or `.tar.gz`.
pub fn write(sh: &Shell, stage: &Path, name: &str) -> Result<PathBuf> {
    let archive = root().join(name);
    sh.create_dir(archive.with_file_name(""))?;
    let file = File::create(&archive).with_context(|| format!("creating {archive:?}"))?;
    if is_zip(&archive) {
        let mut zip = ZipWriter::new(file);
        for (path, name) in files(stage)? {
            zip.start_file(name, SimpleFileOptions::default())?;
            std::io::copy(&mut File::open(path)?, &mut zip)?;
        }
        zip.finish()?;
    } else {
        let mut tar = tar::Builder::new(GzEncoder::new(file, Compression::default()));
        tar.mode(tar::HeaderMode::Deterministic);
        for (path, name) in files(stage)? {
            tar.append_path_with_name(path, name)?;
        }
        tar.into_inner()?.finish()?;
    }
    println!("wrote {name}");
    Ok(archive)
}

pub fn unpack(archive: &Path, into: &Path) -> Result<()> {
    let file = File::open(archive).with_context(|| format!("opening {archive:?}"))?;
    if is_zip(archive) {
        Ok(ZipArchive::new(file)?.extract(into)?)
    } else {
        Ok(tar::Archive::new(GzDecoder::new(file)).unpack(into)?)
    }
}

/// Joins Mac libraries as `lipo` does, for both processors in one file.
pub fn universal(slices: &[(Target, Vec<u8>)]) -> Result<Vec<u8>> {
    const MAGIC: usize = 0xCAFE_BABE;
    // A library or a program is mapped by pages, of 16 KiB on Apple's processors.
    const ALIGNMENT_BITS: usize = 14;
    let mut words = vec![MAGIC, slices.len()];
    let mut file = vec![0; 4 * (2 + 5 * slices.len())];
    for (target, bytes) in slices {
        let [processor, variant] = match *target {
            MAC_ARM64 => [0x0100_000C, 0],
            _ => [0x0100_0007, 3],
        };
        file.resize(file.len().next_multiple_of(1 << ALIGNMENT_BITS), 0);
        words.extend([processor, variant, file.len(), bytes.len(), ALIGNMENT_BITS]);
        file.extend(bytes);
    }
    for (place, word) in file.chunks_mut(4).zip(words) {
        place.copy_from_slice(&u32::try_from(word)?.to_be_bytes());
    }
    Ok(file)
}
