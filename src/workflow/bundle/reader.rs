//! Reads the files of a bundle as a compiler would get them, and keeps their nesting and size within bounds.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use olymp_judge::Events;
use olymp_run::Language;

const MAX_DEPTH: usize = 200;
const MAX_MIB: usize = 32;

pub struct Reader<'a> {
    language: &'a Language,
    pub events: Events<'a>,
    /// The real paths of the files that are being inlined, the outermost first.
    open: Vec<PathBuf>,
    bytes_read: usize,
}

pub struct File {
    pub path: PathBuf,
    /// With LF line ends, the last line included.
    pub text: Vec<u8>,
}

impl<'a> Reader<'a> {
    pub fn new(language: &'a Language, events: Events<'a>) -> Reader<'a> {
        Reader { language, events, open: Vec::new(), bytes_read: 0 }
    }

    /// The file stays open until `leave`.
    pub fn enter(&mut self, path: &Path) -> Result<File> {
        let real = olymp_base::files::real_path(path)?;
        ensure!(!self.open.contains(&real), "{} is brought into itself, without end", path.display());
        ensure!(self.open.len() < MAX_DEPTH, "files are nested over {MAX_DEPTH} deep");
        let saved = self.language.read_source(path)?;
        // Each reading counts for something, so that empty files are bounded too.
        self.bytes_read += saved.len().max(1024);
        ensure!(self.bytes_read <= MAX_MIB << 20, "the bundle would be over {MAX_MIB} MiB");
        let lines = saved.strip_suffix(b"\n").unwrap_or(&saved).split(|&byte| byte == b'\n');
        let lines =
            lines.flat_map(|line| line.strip_suffix(b"\r").unwrap_or(line).split(|&byte| byte == b'\r'));
        self.open.push(real);
        Ok(File {
            path: path.into(),
            text: lines.flat_map(|line| [line, b"\n"]).collect::<Vec<_>>().concat(),
        })
    }

    pub fn leave(&mut self) {
        self.open.pop();
    }
}

impl File {
    /// Such as `a.cpp:3`, for the byte at `offset`.
    pub fn place(&self, offset: usize) -> String {
        let line = self.text[..offset].split(|&byte| byte == b'\n').count();
        format!("{}:{line}", self.path.display())
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }
}
