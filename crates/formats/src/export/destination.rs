//! Writes a package into a folder or a zip archive. It has a hidden name until it is complete.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use olymp_base::save::{self, Batch, DraftFolder};
use olymp_base::{files, interrupt};

/// Tests are digits, on which higher levels gain little for their time.
const DEFLATE_LEVEL: i64 = 3;

/// Dropping it removes all that was written.
pub enum Destination {
    Folder(DraftFolder),
    Archive(Box<ZipWriter<File>>, Batch),
}

pub fn is_archive(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

impl Destination {
    pub fn new(path: &Path) -> Result<Destination> {
        // This drops a final separator, which would hide a file or a link of this name.
        let path: PathBuf = path.components().collect();
        // This check only makes the export fail early. It is `publish` that prevents overwriting.
        ensure!(
            !save::is_taken(&path),
            "it exists already, and an export never overwrites; choose another name"
        );
        let parent = files::folder_of(&path);
        ensure!(parent.is_dir(), "there is no folder {}", parent.display());
        if !is_archive(&path) {
            return Ok(Destination::Folder(DraftFolder::new(&path)?));
        }
        let mut batch = Batch::default();
        let file = batch.create_empty(&path)?;
        Ok(Destination::Archive(Box::new(ZipWriter::new(file)), batch))
    }

    /// `name` is relative, with `/` between its parts.
    pub fn add(&mut self, name: &str, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.add_bytes(name, bytes.as_ref())
    }

    /// This part of `add` is not generic, so it is compiled once.
    fn add_bytes(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        interrupt::check()?;
        ensure!(
            name.split(['/', '\\']).all(|part| part != ".."),
            "{name} would be outside its program's folder"
        );
        let written = match self {
            Destination::Folder(root) => root.place(name).and_then(|path| write_new(&path, bytes)),
            Destination::Archive(archive, _) => {
                // Nothing here depends on the clock or the system, so the bytes are always the same.
                let options = SimpleFileOptions::default()
                    .compression_method(CompressionMethod::Deflated)
                    .compression_level(Some(DEFLATE_LEVEL))
                    .last_modified_time(DateTime::default())
                    .system(System::Unix)
                    .unix_permissions(mode(bytes));
                archive.start_file(name, options)?;
                archive.write_all(bytes)
            }
        };
        written.with_context(|| format!("cannot write {name}"))
    }

    /// Lists a folder in an archive. On a disk, a folder appears with its first file.
    pub fn add_folder(&mut self, name: &str) -> Result<()> {
        if let Destination::Archive(archive, _) = self {
            let options = SimpleFileOptions::default().last_modified_time(DateTime::default());
            archive.add_directory(name, options.system(System::Unix))?;
        }
        Ok(())
    }

    /// Gives an added file a second name: a link where possible. An archive gets a copy, as not every
    /// unpacker restores links.
    pub fn repeat(&mut self, original: &str, name: &str) -> Result<()> {
        interrupt::check()?;
        let written = match self {
            Destination::Folder(root) => root.place(name).and_then(|path| {
                files::link(&relative(original, name), &path)
                    .or_else(|_| fs::copy(root.path().join(original), &path).map(drop))
            }),
            Destination::Archive(archive, _) => {
                archive.deep_copy_file(original, name).map_err(io::Error::from)
            }
        };
        written.with_context(|| format!("cannot write {name}"))
    }

    pub fn publish(self) -> Result<()> {
        interrupt::check()?;
        match self {
            Destination::Folder(draft) => draft.create(),
            Destination::Archive(archive, batch) => {
                archive.finish()?.sync_all()?;
                batch.commit()
            }
        }
    }
}

/// Gives the way to `target` from the folder of `name`.
fn relative(target: &str, name: &str) -> PathBuf {
    pathdiff::diff_paths(target, files::folder_of(name.as_ref())).unwrap_or_else(|| target.into())
}

/// A script, such as a validator's `run`, must be executable, and so must a built program.
fn mode(bytes: &[u8]) -> u32 {
    if bytes.starts_with(b"#!") || bytes.starts_with(b"\x7fELF") { 0o755 } else { 0o644 }
}

fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, mode(bytes) | 0o022);
    options.write(true).create_new(true).open(path)?.write_all(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drafted(path: &Path) -> Destination {
        let mut destination = Destination::new(path).unwrap();
        destination.add("data/1.in", "1\n").unwrap();
        destination
    }

    #[test]
    fn what_takes_the_name_meanwhile_is_kept() {
        for (name, is_folder) in [("a", true), ("a", false), ("a.zip", true), ("a.zip", false)] {
            let parent = tempfile::tempdir().unwrap();
            let path = parent.path().join(name);
            let destination = drafted(&path);
            if is_folder { fs::create_dir(&path) } else { fs::write(&path, "mine") }.unwrap();
            assert!(destination.publish().is_err());
            assert_eq!(fs::read_dir(parent.path()).unwrap().count(), 1);
            if is_folder {
                assert_eq!(fs::read_dir(&path).unwrap().count(), 0);
            } else {
                assert_eq!(fs::read(&path).unwrap(), b"mine");
            }
        }
    }

    #[test]
    fn an_unfinished_export_leaves_nothing() {
        for name in ["a", "a.zip"] {
            let parent = tempfile::tempdir().unwrap();
            drop(drafted(&parent.path().join(name)));
            assert_eq!(fs::read_dir(parent.path()).unwrap().count(), 0);
        }
    }

    #[test]
    fn links_are_relative() {
        assert_eq!(relative("data/sample/1.in", "data/secret/a/1.in"), Path::new("../../sample/1.in"));
        assert_eq!(relative("data/secret/a/1.in", "data/secret/b/1.in"), Path::new("../a/1.in"));
    }
}
