//! Reads a part of what a program printed, which may be of any size.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use anyhow::{Context, Result};

/// The start and the end of a file of any size, as text, with `...` where it is cut.
pub fn read_ends(path: &Path, head: u64, tail: u64) -> Result<String> {
    let read = || -> std::io::Result<Vec<u8>> {
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        let size = file.metadata()?.len();
        if size > head + tail {
            (&mut file).take(head).read_to_end(&mut bytes)?;
            bytes.extend(if head > 0 { &b"\n...\n"[..] } else { b"..." });
            file.seek(SeekFrom::Start(size - tail))?;
        }
        file.take(head + tail).read_to_end(&mut bytes).map(|_| bytes)
    };
    Ok(String::from_utf8_lossy(&read().with_context(|| format!("cannot read {}", path.display()))?).into())
}
