//! Reads the entries of a tar archive.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use anyhow::{Result, ensure};
use flate2::read::MultiGzDecoder;
use lzma_rust2::XzReader;
use olymp_base::text::Decoder;
use tar::{Archive, EntryType};

use super::folder::{Entry, Flaw, Folder, Mode, read_error};

/// The tar library holds a long name in memory, so all that is between two files is bounded too.
const MAX_HEADER_BYTES: u64 = 1 << 20;
const NOT_TAR: &str = "it is no whole tar archive";

#[derive(Clone, Copy)]
pub enum Compression {
    None,
    Gzip,
    Xz,
}

pub fn unpack(archive: &Path, compression: Compression, folder: &mut Folder) -> Result<()> {
    let mut decoder = Decoder::for_names([]);
    for_each_entry(archive, compression, |stored| {
        folder.count(stored.size())?;
        if !decoder.is_guess && str::from_utf8(&stored.path_bytes()).is_err() {
            decoder = decoder_for(archive, compression);
            folder.unpacked.has_guessed_names = true;
        }
        let name = decoder.decode_unless_utf8(&stored.path_bytes()).into_owned();
        let target = decoder.decode_unless_utf8(&stored.link_name_bytes().unwrap_or_default()).into_owned();
        let outcome = match stored.header().entry_type() {
            EntryType::Directory => folder.write(&name, Entry::Folder),
            EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse => {
                folder.write(&name, Entry::File { size: stored.size(), content: stored })
            }
            EntryType::Symlink => folder.write(&name, Entry::Link(target)),
            EntryType::Link => folder.write(&name, Entry::Same(target)),
            EntryType::XGlobalHeader => Ok(()),
            _ => Err(Flaw::NotFile.because("it is a device or a pipe").into()),
        };
        folder.end_entry(&name, outcome)
    })
}

/// A tar has no list of its names, so this reads it once more. Only a name that is not UTF-8 calls for that.
fn decoder_for(archive: &Path, compression: Compression) -> Decoder {
    let mut limits = Folder::new(archive, Mode::Whole);
    let mut names = Vec::new();
    // The pass that unpacks meets the same error, and reports it.
    let _ = for_each_entry(archive, compression, |stored| {
        names.push(stored.path_bytes().into_owned());
        limits.count(stored.size())
    });
    Decoder::for_names(names.iter().map(Vec::as_slice).filter(|name| str::from_utf8(name).is_err()))
}

fn for_each_entry(
    archive: &Path,
    compression: Compression,
    mut visit: impl FnMut(&mut tar::Entry<LimitedReader>) -> Result<()>,
) -> Result<()> {
    let file = BufReader::new(File::open(archive)?);
    let stream: Box<dyn Read> = match compression {
        Compression::None => Box::new(file),
        Compression::Gzip => Box::new(MultiGzDecoder::new(file)),
        Compression::Xz => Box::new(XzReader::new(file, true)),
    };
    let damaged = |error| read_error(error, NOT_TAR);
    let allowed = Cell::new(MAX_HEADER_BYTES);
    let mut tar = Archive::new(LimitedReader { stream, allowed: &allowed });
    let mut is_empty = true;
    for stored in tar.entries().map_err(damaged)? {
        let mut stored = stored.map_err(damaged)?;
        allowed.set(stored.size().saturating_add(MAX_HEADER_BYTES));
        visit(&mut stored)?;
        // An entry that was skipped must not count as a part of the next header.
        io::copy(&mut stored, &mut io::sink()).map_err(damaged)?;
        allowed.set(MAX_HEADER_BYTES);
        is_empty = false;
    }
    // The checksum comes last.
    io::copy(&mut tar.into_inner(), &mut io::sink()).map_err(damaged)?;
    ensure!(!is_empty, Flaw::Damaged.because(NOT_TAR));
    Ok(())
}

/// This gives no more bytes than are `allowed`, which is raised for each entry.
struct LimitedReader<'a> {
    stream: Box<dyn Read>,
    allowed: &'a Cell<u64>,
}

impl Read for LimitedReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.stream.read(buffer)?;
        let left = self.allowed.get().checked_sub(length as u64);
        self.allowed.set(left.ok_or_else(|| io::Error::other("a header is over 1 MiB"))?);
        Ok(length)
    }
}
