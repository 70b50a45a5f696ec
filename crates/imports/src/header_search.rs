//! Where a C or C++ compiler looks for a header.

use std::path::{Path, PathBuf};

use crate::directives::Header;
use crate::files::File;

pub struct HeaderSearch<'a> {
    pub include_folders: &'a [PathBuf],
    /// The folder of the program's main source.
    pub own_folder: &'a Path,
}

/// A path at which a header may be.
pub struct Candidate {
    pub path: PathBuf,
    pub location: Location,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Location {
    /// It is found from the folder of the file that includes it.
    Beside,
    /// It is in an include folder, or is named by its full path.
    Library,
    /// It is found from the program's own folder, which is searched after the compiler's standard headers.
    OwnFolder,
}

impl HeaderSearch<'_> {
    /// The paths to try for a header that `file` names, in the order of a build.
    pub fn candidates(&self, header: &Header, file: &File) -> Vec<Candidate> {
        let (Header::Quoted(name) | Header::Bracketed(name)) = header else { return Vec::new() };
        let candidate = |folder: &Path, location| Candidate { path: folder.join(name), location };
        if Path::new(name).is_absolute() {
            return vec![candidate(Path::new(""), Location::Library)];
        }
        let mut candidates = Vec::new();
        if let Header::Quoted(_) = header {
            candidates.push(candidate(file.folder(), Location::Beside));
        }
        candidates.extend(self.include_folders.iter().map(|folder| candidate(folder, Location::Library)));
        candidates.push(candidate(self.own_folder, Location::OwnFolder));
        candidates
    }
}
