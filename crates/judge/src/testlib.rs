//! Finds `testlib.h` for a jury's program that came without it.

use std::path::{Path, PathBuf};

use olymp_base::files::{entries, files_under, folder_of};
use olymp_problem::{Content, Source};

pub(crate) const NAME: &str = "testlib.h";
/// How many folders above a problem its contest may keep the header.
const REACH: usize = 3;

/// A compiler's complaint, and where to put the header if that is what it lacks.
pub(crate) fn with_advice(complaint: String) -> String {
    if !complaint.contains("testlib.h: No such file") && !complaint.contains("'testlib.h' file not found") {
        return complaint;
    }
    format!(
        "{complaint}\nolymp has no copy of testlib.h. Put one beside this program, or in a folder that `include` under \
         [languages.cpp] names in the config file"
    )
}

/// Whether the program has the header already.
pub(crate) fn is_beside(source: &Source) -> bool {
    folder_of(source.path()).join(NAME).is_file()
        || source.resources.iter().any(|(name, _)| name.as_os_str() == NAME)
}

/// The header as a resource, if there is one in or near the `problem`'s folder.
pub(crate) fn find_for(problem: &Path) -> Option<(PathBuf, Content)> {
    let root = problem.canonicalize().ok()?;
    let inside = files_under(&root).ok()?.into_iter().filter(|file| file.ends_with(NAME));
    let found = inside.min_by_key(|file| file.components().count()).or_else(|| near(&root))?;
    Some((NAME.into(), Content::File(found)))
}

/// Looks in the folders above, and in the folders that contests keep for such files.
fn near(root: &Path) -> Option<PathBuf> {
    let is_shared = |folder: &PathBuf| {
        ["lib", "common", "include", "testlib", "files"].iter().any(|name| folder.ends_with(name))
    };
    // Anyone may write to the temporary folder.
    let above = root.ancestors().skip(1).take(REACH).take_while(|&folder| folder != std::env::temp_dir());
    let folders = above.flat_map(|folder| {
        std::iter::once(folder.to_owned())
            .chain(entries(folder).unwrap_or_default().into_iter().filter(is_shared))
    });
    folders.map(|folder| folder.join(NAME)).find(|file| file.is_file())
}
