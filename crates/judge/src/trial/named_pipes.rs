//! A named pipe between a manager and a process, and what olymp does on it for a side that has ended.
//!
//! Opening a named pipe waits for its other end. So once one side has ended, olymp stands in for it: it takes what is
//! written to that side, and shows the end of the input to whoever reads from it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Result;
use olymp_run::{make_named_pipe, open_at_once};

pub struct NamedPipe {
    pub path: PathBuf,
}

/// Takes what is written to a pipe whose reader has ended.
#[derive(Default)]
pub struct Drain {
    file: Option<File>,
    pub bytes: u64,
}

impl NamedPipe {
    pub fn new(folder: &Path, name: &str) -> Result<NamedPipe> {
        let path = folder.join(name);
        make_named_pipe(&path)?;
        Ok(NamedPipe { path })
    }

    /// While the file that this returns is open, a reader of the pipe does not see its end.
    pub fn hold_open(&self) -> Result<File> {
        let _reader = open_at_once(&self.path, false)?;
        Ok(open_at_once(&self.path, true)?)
    }

    /// Lets a reader that waits for a writer go on, and find the end of the pipe.
    pub fn show_end(&self) {
        drop(open_at_once(&self.path, true));
    }

    pub fn has_reader(&self) -> bool {
        open_at_once(&self.path, true).is_ok()
    }
}

impl Drain {
    /// Takes what is in the pipe now. Returns whether the pipe has ended, since nobody has it open for writing.
    pub fn empty(&mut self, pipe: &NamedPipe) -> bool {
        if self.file.is_none() {
            self.file = open_at_once(&pipe.path, false).ok();
        }
        let Some(file) = &mut self.file else { return false };
        let mut buffer = [0; 1 << 16];
        // A writer may never stop, so one call takes only so much.
        for _ in 0..16 {
            match file.read(&mut buffer) {
                Ok(0) => return true,
                Ok(length) => self.bytes += length as u64,
                Err(_) => break,
            }
        }
        false
    }
}
