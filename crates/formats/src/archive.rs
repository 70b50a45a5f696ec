//! Unpacks a zip or tar archive, within limits and never outside its folder.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use flate2::read::MultiGzDecoder;
use lzma_rust2::XzReader;
use olymp_base::text::decode;
use olymp_base::{files, interrupt};
use tar::EntryType;

const MAX_GIB: u64 = 4;
const MAX_ENTRIES: usize = 200_000;
/// The tar library holds a long name in memory, so all that lies between two files is bounded too.
const MAX_HEADER_BYTES: u64 = 1 << 20;
const READ: [&str; 6] = [".zip", ".tar", ".tgz", ".tar.gz", ".txz", ".tar.xz"];
const NOT_READ: [&str; 4] = [".tar.bz2", ".tar.zst", ".7z", ".rar"];

/// By its name.
pub fn is_archive(path: &Path) -> bool {
    path.is_file() && ending(path, &READ).or(ending(path, &NOT_READ)).is_some()
}

fn ending(path: &Path, endings: &[&'static str]) -> Option<&'static str> {
    let name = files::name_of(path).to_lowercase();
    endings.iter().copied().find(|ending| name.ends_with(ending))
}

pub fn unpack(archive: &Path, into: &Path) -> Result<()> {
    ensure!(archive.is_file(), "neither a folder nor an archive");
    if let Some(kind) = ending(archive, &NOT_READ) {
        bail!(
            "olymp opens .zip, .tar, .tgz and .tar.xz, and this is a {kind}; unpack it, and name the folder"
        );
    }
    let file = BufReader::new(File::open(archive)?);
    let mut folder = Folder { root: into, bytes: 0, entries: 0, links: Vec::new() };
    fs::create_dir_all(into)?;
    match ending(archive, &READ) {
        Some(".tar") => folder.add_tar(file),
        Some(".tgz" | ".tar.gz") => folder.add_tar(MultiGzDecoder::new(file)),
        Some(".txz" | ".tar.xz") => folder.add_tar(XzReader::new(file, true)),
        _ => folder.add_zip(file),
    }?;
    // Last, so that no file is written through one; and a link's own folder was made real before.
    folder.links.into_iter().try_for_each(|(path, target)| {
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

/// The folder that is being filled.
struct Folder<'a> {
    root: &'a Path,
    bytes: u64,
    entries: usize,
    links: Vec<(PathBuf, String)>,
}

enum Entry<'a> {
    Folder,
    File(u64, &'a mut dyn Read),
    Link(String),
    /// Another name for an earlier entry.
    Same(String),
}

impl Folder<'_> {
    fn add_zip(&mut self, file: BufReader<File>) -> Result<()> {
        let mut zip = zip::ZipArchive::new(file).context("neither a folder nor a whole zip archive")?;
        // A zip lists its sizes, so one that is too large is refused before anything is written.
        for index in 0..zip.len() {
            self.count(zip.by_index_raw(index)?.size())?;
        }
        for index in 0..zip.len() {
            let mut stored = zip.by_index(index).with_context(|| format!("entry {}", index + 1))?;
            let name = stored.name().with_context(|| format!("entry {}", index + 1))?.replace('\\', "/");
            let entry = match (name.ends_with('/'), stored.is_symlink()) {
                (true, _) => Entry::Folder,
                (_, true) => Entry::Link(io::read_to_string((&mut stored).take(4096)).context(name.clone())?),
                _ => Entry::File(stored.size(), &mut stored),
            };
            self.write(&name, entry).with_context(|| format!("entry {name}"))?;
        }
        Ok(())
    }

    fn add_tar(&mut self, stream: impl Read) -> Result<()> {
        let allowed = std::cell::Cell::new(MAX_HEADER_BYTES);
        let mut tar = tar::Archive::new(Rationed { stream, allowed: &allowed });
        for stored in tar.entries()? {
            let mut stored = stored.context("it is no whole tar archive")?;
            let (name, size) = (decode(&stored.path_bytes()).into_owned(), stored.size());
            self.count(size)?;
            allowed.set(size + MAX_HEADER_BYTES);
            let target = decode(&stored.link_name_bytes().unwrap_or_default()).into_owned();
            let entry = match stored.header().entry_type() {
                EntryType::Directory => Entry::Folder,
                EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse => {
                    Entry::File(size, &mut stored)
                }
                EntryType::Symlink => Entry::Link(target),
                EntryType::Link => Entry::Same(target),
                EntryType::XGlobalHeader => continue,
                _ => bail!("entry {name} is a device or a pipe"),
            };
            self.write(&name, entry).with_context(|| format!("entry {name}"))?;
            allowed.set(MAX_HEADER_BYTES);
        }
        // The checksum comes last.
        io::copy(&mut tar.into_inner(), &mut io::sink()).context("it is no whole tar archive")?;
        ensure!(self.entries > 0, "it is no whole tar archive");
        Ok(())
    }

    fn count(&mut self, size: u64) -> Result<()> {
        (self.bytes, self.entries) = (self.bytes.saturating_add(size), self.entries + 1);
        ensure!(self.entries <= MAX_ENTRIES, "the archive has over {MAX_ENTRIES} entries");
        ensure!(
            self.bytes <= MAX_GIB << 30,
            "the archive unpacks to over {MAX_GIB} GiB; if you trust it, unpack it yourself"
        );
        Ok(())
    }

    fn write(&mut self, name: &str, entry: Entry) -> Result<()> {
        interrupt::check()?;
        let path = self.root.join(inside(name)?);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        match entry {
            Entry::Folder => fs::create_dir_all(path)?,
            Entry::Link(target) => self.links.push((path, target)),
            Entry::Same(earlier) => fs::hard_link(self.root.join(inside(&earlier)?), path)?,
            Entry::File(size, content) => {
                // The declared size is what was counted, so nothing may go past it.
                let written = io::copy(&mut content.take(size + 1), &mut File::create_new(path)?)?;
                ensure!(written == size, "its size is not the declared one");
            }
        }
        Ok(())
    }
}

/// Gives no more bytes than are `allowed`, which is raised for each entry.
struct Rationed<'a, R> {
    stream: R,
    allowed: &'a std::cell::Cell<u64>,
}

impl<R: Read> Read for Rationed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.stream.read(buffer)?;
        let left = self.allowed.get().checked_sub(length as u64);
        self.allowed.set(left.ok_or(io::Error::other("a header is over 1 MiB"))?);
        Ok(length)
    }
}
