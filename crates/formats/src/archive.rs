//! Unpacks a zip archive, within limits and never outside its folder.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use olymp_base::{files, interrupt};

const MAX_GIB: u64 = 4;
const MAX_ENTRIES: usize = 200_000;
const OTHER_ARCHIVES: [&str; 7] = [".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz", ".7z", ".rar"];

pub fn unpack(archive: &Path, into: &Path) -> Result<()> {
    ensure!(archive.is_file(), "neither a folder nor a zip archive");
    let name = files::name_of(archive).to_lowercase();
    if let Some(kind) = OTHER_ARCHIVES.iter().find(|kind| name.ends_with(*kind)) {
        bail!("olymp opens zip archives, and this is a {kind}; unpack it, and name the folder");
    }
    let mut zip = zip::ZipArchive::new(BufReader::new(File::open(archive)?))
        .context("neither a folder nor a whole zip archive")?;
    ensure!(zip.len() <= MAX_ENTRIES, "the archive has over {MAX_ENTRIES} entries");
    let sizes =
        (0..zip.len()).map(|index| Ok(zip.by_index_raw(index)?.size())).collect::<Result<Vec<u64>>>()?;
    let total = sizes.into_iter().fold(0, u64::saturating_add);
    ensure!(
        total <= MAX_GIB << 30,
        "the archive unpacks to over {MAX_GIB} GiB; if you trust it, unpack it yourself"
    );
    fs::create_dir_all(into)?;
    let mut links = Vec::new();
    for index in 0..zip.len() {
        interrupt::check()?;
        let mut entry = zip.by_index(index).with_context(|| format!("entry {}", index + 1))?;
        let name = entry.name().with_context(|| format!("entry {}", index + 1))?.replace('\\', "/");
        let mut write = || -> Result<()> {
            let path = into.join(inside(&name)?);
            if name.ends_with('/') {
                return Ok(fs::create_dir_all(path)?);
            }
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            let size = entry.size();
            if entry.is_symlink() {
                links.push((path, io::read_to_string((&mut entry).take(4096))?));
                return Ok(());
            }
            // The declared size is what was counted, so nothing may go past it.
            let written = io::copy(&mut (&mut entry).take(size + 1), &mut File::create_new(path)?)?;
            ensure!(written == size, "its size is not the declared one");
            Ok(())
        };
        write().with_context(|| format!("entry {name}"))?;
    }
    // Last, so that no file is written through one; and a link's own folder was made real above.
    links.into_iter().try_for_each(|(path, target)| {
        files::link(target.as_ref(), &path)
            .with_context(|| format!("entry {}", path.strip_prefix(into).unwrap_or(&path).display()))
    })
}

/// A relative path that cannot climb out of its folder.
pub fn inside(path: &str) -> Result<PathBuf> {
    if !Path::new(path).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
        bail!("the path `{path}` leaves the package");
    }
    Ok(path.into())
}
