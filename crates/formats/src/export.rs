//! The table of writers, each of which exports the model as a package that needs nothing of olymp.

mod destination;
mod folder;
mod kattis;
mod latex;
mod legacy;
mod modern;
mod outline;
mod package;

use std::path::Path;

use anyhow::{Context, Result};
use olymp_problem::Problem;
pub use package::Materials;
use package::Package;

pub struct Writer {
    /// For `--format`.
    pub name: &'static str,
    pub about: &'static str,
    write: fn(&mut Package) -> Result<()>,
    /// The format's tools take the problem's id from the name of its folder or archive.
    needs_plain_name: bool,
}

pub const WRITERS: &[Writer] = &[
    Writer {
        name: "kattis-legacy",
        about: "For Kattis, problemtools and DOMjudge",
        write: legacy::write,
        needs_plain_name: true,
    },
    Writer {
        name: "kattis-2025-09",
        about: "The newer Kattis format, for BAPCtools",
        write: modern::write,
        needs_plain_name: true,
    },
    Writer {
        name: "folder",
        about: "A problem folder with every test stored",
        write: folder::write,
        needs_plain_name: false,
    },
];

impl Writer {
    /// Writes a new folder or zip archive, whole or not at all. What the format cannot express is refused by name.
    pub fn export(&self, problem: &Problem, materials: &dyn Materials, path: &Path) -> Result<()> {
        let write = || {
            let mut package = Package::new(problem, materials, path)?;
            (self.write)(&mut package)?;
            package.files.publish()
        };
        write().with_context(|| format!("cannot export to {}", path.display()))
    }

    /// A warning if the format's tools will not take a package of this name.
    pub fn objection_to(&self, path: &Path) -> Option<String> {
        let name = if destination::is_archive(path) { path.file_stem() } else { path.file_name() };
        let is_plain =
            name?.as_encoded_bytes().iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
        (self.needs_plain_name && !is_plain)
            .then(|| format!("Kattis tools refuse {}: a package's name has only a-z and 0-9", path.display()))
    }
}
