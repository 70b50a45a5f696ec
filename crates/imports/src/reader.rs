//! Reads the files that are inlined, and keeps their nesting and size within bounds.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::files::{File, Files};

const MAX_DEPTH: usize = 200;
const MAX_MIB: usize = 32;

/// A program as one file.
pub struct Inlined {
    pub text: Vec<u8>,
    pub remarks: Vec<Remark>,
}

/// Says why an import stays as it is.
pub enum Remark {
    /// The program will not need that file.
    Note(String),
    /// The program may fail without that file.
    Warning(String),
}

pub struct Reader<'a> {
    pub files: &'a dyn Files,
    pub remarks: Vec<Remark>,
    /// The files that are being inlined, the outermost first.
    open: Vec<Option<PathBuf>>,
    bytes_read: usize,
}

impl<'a> Reader<'a> {
    pub fn new(files: &'a dyn Files) -> Reader<'a> {
        Reader { files, remarks: Vec::new(), open: Vec::new(), bytes_read: 0 }
    }

    /// The file stays open until `leave`.
    pub fn enter(&mut self, path: &Path) -> Result<File> {
        let saved = self.files.read(path)?;
        let identity = self.files.identify(path);
        ensure!(!self.open.contains(&identity), "{} is brought into itself, without end", path.display());
        ensure!(self.open.len() < MAX_DEPTH, "files are nested over {MAX_DEPTH} deep");
        // Each reading counts for something, so that empty files are bounded too.
        self.bytes_read += saved.len().max(1024);
        ensure!(self.bytes_read <= MAX_MIB << 20, "the bundle would be over {MAX_MIB} MiB");
        self.open.push(identity);
        Ok(File::new(path, &saved))
    }

    pub fn leave(&mut self) {
        self.open.pop();
    }
}
