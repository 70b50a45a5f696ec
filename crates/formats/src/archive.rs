//! Unpacks a zip or tar archive, within limits and never outside its folder.

mod folder;
mod tar;
mod zip;

use std::fs;
use std::path::Path;

use anyhow::{Result, bail, ensure};
pub use folder::{Flaw, Loss, Unpacked, inside};
use folder::{Folder, Mode};
use olymp_base::files;

use self::tar::Compression;

#[derive(Clone, Copy)]
enum Format {
    Zip,
    Tar(Compression),
    Unsupported,
}

const ENDINGS: [(&str, Format); 10] = [
    (".zip", Format::Zip),
    (".tar", Format::Tar(Compression::None)),
    (".tgz", Format::Tar(Compression::Gzip)),
    (".tar.gz", Format::Tar(Compression::Gzip)),
    (".txz", Format::Tar(Compression::Xz)),
    (".tar.xz", Format::Tar(Compression::Xz)),
    (".tar.bz2", Format::Unsupported),
    (".tar.zst", Format::Unsupported),
    (".7z", Format::Unsupported),
    (".rar", Format::Unsupported),
];

/// Says whether this is a file with the name of an archive, even of one that olymp cannot unpack.
pub fn is_archive(path: &Path) -> bool {
    path.is_file() && has_archive_name(path)
}

pub fn has_archive_name(path: &Path) -> bool {
    ending_of(path).is_some()
}

fn ending_of(path: &Path) -> Option<(&'static str, Format)> {
    let name = files::name_of(path).to_lowercase();
    ENDINGS.into_iter().find(|(ending, _)| name.ends_with(ending))
}

/// Unpacks the whole archive. Any bad entry is an error.
pub fn unpack(archive: &Path, into: &Path) -> Result<()> {
    fill(archive, Folder::new(into, Mode::Whole))?;
    Ok(())
}

/// Unpacks the good entries, and lists the others. It skips links, and files over `most_bytes` unless they are
/// archives. An error is a fault of the machine, and never of the archive.
pub fn salvage(archive: &Path, into: &Path, most_bytes: u64) -> Result<Unpacked> {
    let is_too_large = &|name: &str, size| size > most_bytes && !has_archive_name(name.as_ref());
    fill(archive, Folder::new(into, Mode::Salvage { is_too_large }))
}

fn fill(archive: &Path, mut folder: Folder) -> Result<Unpacked> {
    ensure!(archive.is_file(), "neither a folder nor an archive");
    fs::create_dir_all(folder.root)?;
    let outcome = match ending_of(archive) {
        Some((_, Format::Zip)) | None => zip::unpack(archive, &mut folder),
        Some((_, Format::Tar(compression))) => tar::unpack(archive, compression, &mut folder),
        Some((ending, Format::Unsupported)) => refuse(ending),
    };
    folder.finish(outcome)
}

fn refuse(ending: &str) -> Result<()> {
    bail!(Flaw::Unsupported.because(format!(
        "olymp opens .zip, .tar, .tgz and .tar.xz, and this is a {ending}; unpack it, and name the folder"
    )))
}
