//! Listing folders, reading files of bounded size, and writing olymp's own files.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use walkdir::{DirEntry, WalkDir};

use crate::interrupt;
use crate::text::decode;

const MAX_FILES: usize = 200_000;
pub const MAX_DEPTH: usize = 64;
const MAX_TEXT_MIB: u64 = 8;

/// The last part of a path, as text.
pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Hidden files, and what archivers and Python leave behind.
fn is_litter(path: &Path) -> bool {
    let name = name_of(path);
    name.starts_with('.') || name == "__MACOSX" || name == "__pycache__"
}

/// A folder's entries, sorted and without litter. A folder that is not there has none.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let list = || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>();
    let mut paths = list().with_context(|| format!("cannot read {}", folder.display()))?;
    paths.retain(|path| !is_litter(path));
    paths.sort();
    Ok(paths)
}

/// All of `entries` at any depth, but the folders themselves. A link back to an enclosing folder is passed over.
pub fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let Some(real) = folder.canonicalize().ok().filter(|real| real.is_dir()) else { return Ok(Vec::new()) };
    let leads_back = |entry: &DirEntry| {
        entry.path_is_symlink() && entry.path().canonicalize().is_ok_and(|target| real.starts_with(target))
    };
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true);
    let mut files = Vec::new();
    for entry in walk.into_iter().filter_entry(|entry| !is_litter(entry.path()) && !leads_back(entry)) {
        interrupt::check()?;
        ensure!(files.len() < MAX_FILES, "{} holds over {MAX_FILES} files", folder.display());
        match entry {
            Ok(entry) if entry.depth() > MAX_DEPTH => {
                bail!("{} has folders over {MAX_DEPTH} deep", folder.display())
            }
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => files.push(entry.into_path()),
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) => match error.path() {
                Some(path) if is_litter(path) => {}
                // A broken link is reported by whoever needs the file.
                Some(path) if path.is_symlink() && !path.exists() => files.push(path.into()),
                _ => bail!("cannot read {}: {error}", folder.display()),
            },
        }
    }
    files.sort();
    Ok(files)
}

/// With every link followed.
pub fn real_path(path: &Path) -> Result<PathBuf> {
    path.canonicalize().with_context(|| format!("cannot open {}", path.display()))
}

/// Refuses a pipe or a device, on which reading could wait for ever.
pub fn open(path: &Path) -> Result<File> {
    let cannot_open = || format!("cannot open {}", path.display());
    ensure!(fs::metadata(path).with_context(cannot_open)?.is_file(), "{} is not a file", path.display());
    File::open(path).with_context(cannot_open)
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?.read_to_end(&mut bytes).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(bytes)
}

pub fn read_at_most(path: &Path, most_mib: u64) -> Result<Vec<u8>> {
    let size = fs::metadata(path).map_or(0, |metadata| metadata.len());
    ensure!(size <= most_mib << 20, "{} is over {most_mib} MiB", path.display());
    read(path)
}

/// A small text file, such as settings; `None` if there is no such file.
pub fn read_text(path: &Path) -> Result<Option<String>> {
    if path.symlink_metadata().is_err() {
        return Ok(None);
    }
    Ok(Some(decode(&read_at_most(path, MAX_TEXT_MIB)?).into_owned()))
}

/// The first bytes of a file, or none if it cannot be read.
pub fn read_start(path: &Path, length: u64) -> Vec<u8> {
    let mut start = Vec::new();
    if path.is_file()
        && let Ok(file) = File::open(path)
    {
        let _ = file.take(length).read_to_end(&mut start);
    }
    start
}

/// ELF or Mach-O. A Java class starts as a universal Mach-O does.
pub fn is_unix_binary(path: &Path) -> bool {
    matches!(&read_start(path, 4)[..], b"\x7fELF" | b"\xcf\xfa\xed\xfe" | b"\xca\xfe\xba\xbe")
}

/// Whether a compiler made this file, for any system.
pub fn is_compiled(path: &Path) -> bool {
    is_unix_binary(path) || matches!(read_start(path, 4)[..], [b'M', b'Z', _, 0])
}

/// Writes a file in olymp's own temporary folder or cache, and makes the folders on its way. A failure may leave
/// half of the file, so a user's files go through [`crate::save`] instead.
pub fn write_scratch(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, bytes));
    write.with_context(|| format!("cannot write {}", path.display()))
}

/// The folder that a path lies in, which is `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether both paths lead to one existing file.
pub fn is_same(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

#[cfg(unix)]
pub fn link(target: &Path, path: &Path) -> std::io::Result<()> {
    std::os::unix::fs::symlink(target, path)
}

#[cfg(not(unix))]
pub fn link(_: &Path, _: &Path) -> std::io::Result<()> {
    Err(std::io::ErrorKind::Unsupported.into())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_walk_passes_over_litter_and_links_back_and_keeps_broken_links() {
        let top = tempfile::tempdir().unwrap();
        let root = top.path().join("root");
        for name in ["beside", "root/b/2", "root/a", "root/.git/x", "root/__MACOSX/a"] {
            write_scratch(&top.path().join(name), b"").unwrap();
        }
        for (target, name) in [("..", "up"), (".", "b/here"), ("nowhere", "broken")] {
            link(target.as_ref(), &root.join(name)).unwrap();
        }
        assert_eq!(files_under(&root).unwrap(), ["a", "b/2", "broken"].map(|name| root.join(name)));
    }

    #[test]
    fn an_absurdly_deep_folder_is_refused() {
        let root = tempfile::tempdir().unwrap();
        write_scratch(&root.path().join("d/".repeat(MAX_DEPTH) + "file"), b"").unwrap();
        assert!(files_under(root.path()).unwrap_err().to_string().contains("over 64 deep"));
    }
}
