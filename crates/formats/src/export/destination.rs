//! Where a package goes: a folder or a zip archive, built under a hidden name and moved into place when whole.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use tempfile::{TempDir, TempPath};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use olymp_base::{files, interrupt};

const EXISTS: &str = "it exists already, and an export never overwrites";

/// Tests are digits, on which higher levels gain little for their time.
const DEFLATE_LEVEL: i64 = 3;

/// Dropping it removes all that was written.
pub struct Destination {
    path: PathBuf,
    draft: Draft,
}

enum Draft {
    Folder(TempDir),
    Archive(Box<ZipWriter<File>>, TempPath),
}

pub fn is_archive(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

impl Destination {
    pub fn new(path: &Path) -> Result<Destination> {
        // Without a final separator, which would hide a file or a link of this name.
        let path: PathBuf = path.components().collect();
        // Only to fail early: `publish` is what guards against overwriting.
        ensure!(path.symlink_metadata().is_err(), EXISTS);
        let parent = files::folder_of(&path);
        ensure!(parent.is_dir(), "there is no folder {}", parent.display());
        let mut hidden = tempfile::Builder::new();
        hidden.prefix(".olymp-export-");
        let draft = if is_archive(&path) {
            // Opened here to get the usual permissions, not a temporary file's private ones.
            let (file, name) = hidden.make_in(parent, |name| File::create_new(name))?.into_parts();
            Draft::Archive(Box::new(ZipWriter::new(file)), name)
        } else {
            Draft::Folder(hidden.tempdir_in(parent)?)
        };
        Ok(Destination { path, draft })
    }

    /// `name` is relative, with `/` between its parts.
    pub fn add(&mut self, name: &str, bytes: impl AsRef<[u8]>) -> Result<()> {
        interrupt::check()?;
        ensure!(
            name.split(['/', '\\']).all(|part| part != ".."),
            "{name} would lie outside its program's folder"
        );
        let written = match &mut self.draft {
            Draft::Folder(root) => place(root.path(), name).and_then(|path| write_new(&path, bytes.as_ref())),
            Draft::Archive(archive, _) => {
                // Nothing of the clock or the system, so that the bytes are always the same.
                let options = SimpleFileOptions::default()
                    .compression_method(CompressionMethod::Deflated)
                    .compression_level(Some(DEFLATE_LEVEL))
                    .last_modified_time(DateTime::default())
                    .system(System::Unix)
                    .unix_permissions(mode(bytes.as_ref()));
                archive.start_file(name, options)?;
                archive.write_all(bytes.as_ref())
            }
        };
        written.with_context(|| format!("cannot write {name}"))
    }

    /// Gives an added file a second name: a link where possible. An archive gets a copy, as not every
    /// unpacker restores links.
    pub fn repeat(&mut self, original: &str, name: &str) -> Result<()> {
        interrupt::check()?;
        let written = match &mut self.draft {
            Draft::Folder(root) => place(root.path(), name).and_then(|path| {
                files::link(&relative(original, name), &path)
                    .or_else(|_| fs::copy(root.path().join(original), &path).map(drop))
            }),
            Draft::Archive(archive, _) => archive.deep_copy_file(original, name).map_err(io::Error::from),
        };
        written.with_context(|| format!("cannot write {name}"))
    }

    pub fn publish(self) -> Result<()> {
        interrupt::check()?;
        let moved = match self.draft {
            Draft::Folder(root) => move_folder(root, &self.path),
            Draft::Archive(archive, name) => {
                archive.finish()?.sync_all()?;
                name.persist_noclobber(&self.path).map_err(|failure| failure.error)
            }
        };
        moved.map_err(
            |error| if error.kind() == ErrorKind::AlreadyExists { anyhow!(EXISTS) } else { error.into() },
        )
    }
}

/// The path for a new file, with its folders made.
fn place(root: &Path, name: &str) -> io::Result<PathBuf> {
    let path = root.join(name);
    fs::create_dir_all(path.parent().unwrap_or(root)).map(|()| path)
}

/// The way to `target` from the folder of `name`.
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

fn move_folder(mut draft: TempDir, path: &Path) -> io::Result<()> {
    // Claims the name in one step; a rename alone would replace another's empty folder.
    fs::create_dir(path)?;
    if cfg!(unix) {
        fs::rename(draft.path(), path).inspect_err(|_| drop(fs::remove_dir(path)))?;
        draft.disable_cleanup(true);
        return Ok(());
    }
    // Windows cannot always rename onto a folder, even an empty one.
    let move_in = |entry: io::Result<fs::DirEntry>| {
        entry.and_then(|entry| fs::rename(entry.path(), path.join(entry.file_name())))
    };
    let moved = fs::read_dir(draft.path()).and_then(|mut entries| entries.try_for_each(move_in));
    moved.inspect_err(|_| drop(fs::remove_dir_all(path)))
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
