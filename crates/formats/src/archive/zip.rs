//! Reads the entries of a zip archive.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use anyhow::{Error, Result, ensure};
use olymp_base::text::Decoder;
use zip::result::ZipError;
use zip::unstable::read::ZipIterable;
use zip::{SUPPORTED_COMPRESSION_METHODS, ZipArchive};

use super::folder::{Entry, Flaw, Folder, read_error};

type Zip = ZipArchive<BufReader<File>>;

/// This bit of an entry's flags says that its name is in UTF-8.
const UTF8_FLAG: u16 = 1 << 11;
const NOT_ZIP: &str = "neither a folder nor a whole zip archive";

pub fn unpack(archive: &Path, folder: &mut Folder) -> Result<()> {
    let mut zip = Zip::new(BufReader::new(File::open(archive)?)).map_err(|error| explain(error, NOT_ZIP))?;
    let names = names(&zip, folder)?;
    // A zip lists its sizes, so one that is too large is refused before anything is written.
    for (index, name) in names.iter().enumerate() {
        let size = zip.by_index_data(index)?.size();
        folder.count(if folder.is_too_large(name, size) { 0 } else { size })?;
    }
    for (index, name) in names.iter().enumerate() {
        let outcome = write(&mut zip, index, name, folder);
        folder.end_entry(name, outcome)?;
    }
    if folder.is_salvaging() && zip.has_duplicate_names() {
        for index in duplicates(archive, &zip).map_err(|error| explain(error, NOT_ZIP))? {
            folder.end_entry(
                &names[index],
                Err(Flaw::Duplicate.because("a later entry has its name").into()),
            )?;
        }
    }
    Ok(())
}

/// If an entry has a Unicode path field, the library gives that as the raw name, and sets the flag.
fn names(zip: &Zip, folder: &mut Folder) -> Result<Vec<String>> {
    let mut raw_names = Vec::new();
    for (index, name) in zip.file_names_raw().enumerate() {
        let is_flagged = zip.by_index_data(index)?.flags().as_u16() & UTF8_FLAG != 0;
        raw_names.push((name, str::from_utf8(name).ok().filter(|_| is_flagged)));
    }
    let unstated = raw_names.iter().filter(|(_, stated)| stated.is_none());
    let decoder = Decoder::for_names(unstated.map(|(name, _)| *name));
    folder.unpacked.has_guessed_names = decoder.is_guess;
    let mut names = Vec::new();
    for (name, stated) in raw_names {
        let name = stated.map_or_else(|| decoder.decode(name), Into::into);
        names.push(name.replace('\\', "/"));
    }
    Ok(names)
}

fn write(zip: &mut Zip, index: usize, name: &str, folder: &mut Folder) -> Result<()> {
    if name.ends_with('/') {
        return folder.write(name, Entry::Folder);
    }
    ensure!(!zip.by_index_data(index)?.encrypted(), Flaw::Encrypted.because("it is locked with a password"));
    let method = zip.by_index_data(index)?.compression();
    ensure!(
        SUPPORTED_COMPRESSION_METHODS.contains(&method),
        Flaw::Unsupported.because("olymp lacks its method of compression")
    );
    let mut stored = zip.by_index(index).map_err(|error| explain(error, "it cannot be unpacked"))?;
    if stored.is_symlink() {
        let target =
            io::read_to_string(stored.take(4096)).map_err(|error| read_error(error, "it is damaged"))?;
        return folder.write(name, Entry::Link(target));
    }
    folder.write(name, Entry::File { size: stored.size(), content: &mut stored })
}

/// `ZipArchive` keeps only the last entry of each name. This finds the entries that have replaced others.
fn duplicates(archive: &Path, zip: &Zip) -> Result<Vec<usize>, ZipError> {
    let mut all = ZipIterable::try_new(BufReader::new(File::open(archive)?), Default::default())?;
    let mut seen = HashSet::new();
    let mut repeated = Vec::new();
    for entry in all.files()? {
        let index = zip.index_for_name_raw(entry?.name_raw());
        if !seen.insert(index) {
            repeated.extend(index);
        }
    }
    Ok(repeated)
}

fn explain(error: ZipError, meaning: &str) -> Error {
    let flaw = match error {
        ZipError::Io(error) => return read_error(error, meaning),
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => Flaw::Unsupported,
        _ => Flaw::Damaged,
    };
    flaw.because(format!("{meaning}: {error}")).into()
}
