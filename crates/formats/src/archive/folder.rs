//! Writes an archive's entries into a folder, and tells the flaws of the archive from the faults of the machine.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Error, Result, bail, ensure};
use olymp_base::{files, interrupt};

const MAX_GIB: u64 = 4;
const MAX_ENTRIES: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    Damaged,
    Encrypted,
    /// The archive is sound, but olymp lacks its format or its compression, or it is over olymp's limits.
    Unsupported,
    BadName,
    Duplicate,
    Link,
    NotFile,
    TooLarge,
}

/// A part of an archive that was not unpacked.
#[derive(Debug)]
pub struct Loss {
    /// This is the entry's name. It is `None` if the whole archive is lost, or all of it from some point on.
    pub entry: Option<String>,
    pub flaw: Flaw,
    message: String,
}

#[derive(Default)]
pub struct Unpacked {
    pub losses: Vec<Loss>,
    /// The archive does not state the encoding of some names, so they may have come out wrong.
    pub has_guessed_names: bool,
}

impl Flaw {
    pub(super) fn because(self, message: impl fmt::Display) -> Loss {
        Loss { entry: None, flaw: self, message: message.to_string() }
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Loss {}

/// An error from the system is the machine's, unless a bad offset caused it. Any other comes from a decoder.
pub fn read_error(error: io::Error, meaning: &str) -> Error {
    if error.raw_os_error().is_some() && error.kind() != ErrorKind::InvalidInput {
        return error.into();
    }
    Flaw::Damaged.because(format!("{meaning}: {error}")).into()
}

/// Only the errors that an entry's name can cause are the archive's.
fn create_error(error: io::Error) -> Error {
    match error.kind() {
        ErrorKind::InvalidFilename | ErrorKind::InvalidInput => Flaw::BadName.because(error).into(),
        ErrorKind::AlreadyExists | ErrorKind::NotADirectory | ErrorKind::IsADirectory => {
            Flaw::Duplicate.because(error).into()
        }
        _ => error.into(),
    }
}

/// Checks that a path is relative, and cannot leave its folder.
pub fn inside(path: &str) -> Result<PathBuf> {
    if !Path::new(path).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
        bail!(Flaw::BadName.because(format!("the path `{path}` leaves the package")));
    }
    Ok(path.into())
}

#[derive(Clone, Copy)]
pub enum Mode<'a> {
    Whole,
    /// The function takes a file's name and its size.
    Salvage {
        is_too_large: &'a dyn Fn(&str, u64) -> bool,
    },
}

pub enum Entry<'a> {
    Folder,
    File {
        size: u64,
        content: &'a mut dyn Read,
    },
    Link(String),
    /// This is another name for an earlier entry.
    Same(String),
}

pub struct Folder<'a> {
    pub root: &'a Path,
    pub unpacked: Unpacked,
    mode: Mode<'a>,
    bytes: u64,
    entries: usize,
    links: Vec<(PathBuf, String)>,
}

impl<'a> Folder<'a> {
    pub fn new(root: &'a Path, mode: Mode<'a>) -> Folder<'a> {
        Folder { root, unpacked: Unpacked::default(), mode, bytes: 0, entries: 0, links: Vec::new() }
    }

    pub fn is_salvaging(&self) -> bool {
        matches!(self.mode, Mode::Salvage { .. })
    }

    pub fn is_too_large(&self, name: &str, size: u64) -> bool {
        matches!(self.mode, Mode::Salvage { is_too_large } if is_too_large(name, size))
    }

    /// Counts an entry against the limits of one archive.
    pub fn count(&mut self, size: u64) -> Result<()> {
        self.bytes = self.bytes.saturating_add(size);
        self.entries += 1;
        let excess = if self.entries > MAX_ENTRIES {
            format!("the archive has over {MAX_ENTRIES} entries")
        } else if self.bytes > MAX_GIB << 30 {
            format!("the archive unpacks to over {MAX_GIB} GiB; if you trust it, unpack it yourself")
        } else {
            return Ok(());
        };
        bail!(Flaw::Unsupported.because(excess))
    }

    /// Takes the outcome of one entry. In a salvage, a flaw of the entry is only noted.
    pub fn end_entry(&mut self, name: &str, outcome: Result<()>) -> Result<()> {
        match outcome {
            Err(error) if self.is_salvaging() && error.is::<Loss>() => {
                self.unpacked.losses.push(Loss { entry: Some(name.into()), ..error.downcast()? });
                Ok(())
            }
            other => other.with_context(|| format!("entry {name}")),
        }
    }

    /// Takes the outcome of the whole archive.
    pub fn finish(mut self, outcome: Result<()>) -> Result<Unpacked> {
        match outcome {
            Err(error) if self.is_salvaging() => self.unpacked.losses.push(error.downcast()?),
            other => other?,
        }
        // Links come last, so that no file is written through one.
        for (path, target) in &self.links {
            let name = path.strip_prefix(self.root).unwrap_or(path);
            files::link(target.as_ref(), path).with_context(|| format!("entry {}", name.display()))?;
        }
        Ok(self.unpacked)
    }

    pub fn write(&mut self, name: &str, entry: Entry) -> Result<()> {
        interrupt::check()?;
        let path = self.root.join(inside(name)?);
        fs::create_dir_all(files::folder_of(&path)).map_err(create_error)?;
        match entry {
            Entry::Folder => fs::create_dir_all(path).map_err(create_error)?,
            Entry::Link(_) if self.is_salvaging() => bail!(Flaw::Link.because("it is a link")),
            Entry::Link(target) => self.links.push((path, target)),
            Entry::Same(earlier) => {
                let earlier = self.root.join(inside(&earlier)?);
                ensure!(earlier.is_file(), Flaw::Link.because("it is a link to no earlier file"));
                fs::hard_link(earlier, path).map_err(create_error)?;
            }
            Entry::File { size, .. } if self.is_too_large(name, size) => {
                bail!(Flaw::TooLarge.because("it is too large"))
            }
            Entry::File { size, content } => {
                // Archivers add a newer file after the older one, so the last of one name is kept.
                if self.is_salvaging() && path.is_file() {
                    fs::remove_file(&path)?;
                    self.end_entry(name, Err(Flaw::Duplicate.because("a later entry has its name").into()))?;
                }
                let file = File::create_new(&path).map_err(create_error)?;
                if let Err(error) = copy(content, size, file) {
                    fs::remove_file(&path)?;
                    return Err(error);
                }
            }
        }
        Ok(())
    }
}

/// `io::copy` would not say whether reading or writing has failed.
fn copy(content: &mut dyn Read, size: u64, mut file: File) -> Result<()> {
    // The declared size is what was counted, so nothing may go past it.
    let mut content = content.take(size + 1);
    let mut buffer = [0; 32 << 10];
    loop {
        let length = content.read(&mut buffer).map_err(|error| read_error(error, "it is damaged"))?;
        if length == 0 {
            break;
        }
        file.write_all(&buffer[..length])?;
    }
    ensure!(content.limit() == 1, Flaw::Damaged.because("its size is not the declared one"));
    Ok(())
}
