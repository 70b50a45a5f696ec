//! A file of a problem, which may be on disk or be held in memory.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use anyhow::Result;
use olymp_base::{files, text};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Content {
    File(PathBuf),
    /// The file is embedded in olymp, or a reader has made it.
    Memory {
        name: PathBuf,
        bytes: Cow<'static, [u8]>,
    },
}

impl Default for Content {
    fn default() -> Content {
        Content::File(PathBuf::new())
    }
}

impl Content {
    /// Where it is, or what it is called in messages.
    pub fn path(&self) -> &Path {
        match self {
            Content::File(path) | Content::Memory { name: path, .. } => path,
        }
    }

    pub fn file_name(&self) -> String {
        files::name_of(self.path())
    }

    pub fn read(&self) -> Result<Cow<'_, [u8]>> {
        match self {
            Content::File(path) => files::read(path).map(Cow::Owned),
            Content::Memory { bytes, .. } => Ok(Cow::Borrowed(bytes)),
        }
    }

    /// Whether a compiler made it. Nothing that is held in memory is such a file.
    pub fn is_compiled(&self) -> bool {
        matches!(self, Content::File(path) if files::is_compiled(path))
    }

    /// Reads a small file, such as settings or a statement.
    pub fn text(&self) -> Result<String> {
        match self {
            Content::File(path) => Ok(files::read_text(path)?.unwrap_or_default()),
            Content::Memory { bytes, .. } => Ok(text::decode(bytes).into_owned()),
        }
    }
}
