//! The table of writers, each of which exports the model as a package that needs nothing of olymp.

mod adapter;
mod agreement;
mod cms;
mod comparer;
mod destination;
mod features;
mod folder;
mod judges;
mod kattis;
mod latex;
mod legacy;
mod modern;
mod outline;
mod package;
mod polygon;
mod program;
mod samples;
mod statements;
mod validators;

use std::path::Path;

use anyhow::{Context, Result, bail};
pub use comparer::comparer_source;
use features::Feature::{self, *};
use judges::PartialPoints;
use olymp_problem::Problem;
use package::Package;
pub use package::{Compared, ExportedChecker, Materials};
pub use program::Program;

pub struct Writer {
    /// For `--format`.
    pub name: &'static str,
    pub about: &'static str,
    write: fn(&mut Package) -> Result<()>,
    has: &'static [Feature],
    /// The format's tools take the problem's id from the name of its folder or archive, and refuse odd names of files.
    needs_plain_name: bool,
}

pub const WRITERS: &[Writer] = &[
    Writer {
        name: "kattis-legacy",
        about: "For Kattis, problemtools and DOMjudge",
        write: legacy::write,
        has: &[],
        needs_plain_name: true,
    },
    Writer {
        name: "kattis-2025-09",
        about: "The newer Kattis format, for BAPCtools",
        write: modern::write,
        has: &[Passes, OutputOnly, TestArguments],
        needs_plain_name: true,
    },
    Writer {
        name: "folder",
        about: "A problem folder with every test stored",
        write: folder::write,
        has: &[
            NamedFiles,
            Manager,
            TwoSteps,
            Passes,
            OutputOnly,
            Defines,
            LanguageLimits,
            TestLimits,
            RoundedPoints,
        ],
        needs_plain_name: false,
    },
    Writer {
        name: "polygon",
        about: "A full Polygon package, which ejudge and others import",
        write: polygon::write,
        has: &[NamedFiles, Passes, LastPassInBatch],
        needs_plain_name: false,
    },
    Writer {
        name: "cms",
        about: "CMS's Italian format, for cmsImportTask",
        write: cms::write,
        has: &[NamedFiles, Manager, OutputOnly],
        needs_plain_name: false,
    },
];

impl Writer {
    /// Writes a new folder or zip archive, whole or not at all. What the format cannot express is refused by name.
    /// Gives warnings.
    pub fn export(&self, problem: &Problem, materials: &dyn Materials, path: &Path) -> Result<Vec<String>> {
        let write = || {
            if let Some(reason) = &problem.missing_checker {
                bail!("{reason}");
            }
            problem.require_answers()?;
            features::require(problem, self.name, self.has)?;
            let mut package = self.draft(problem, materials, path)?;
            if !problem.self_tests.is_empty() || !problem.answer_validators.is_empty() {
                package.warn("the tests of the jury's own programs, and validators of answers, are left out");
            }
            package.warnings.extend(self.objection_to(path));
            package.files.publish().map(|()| package.warnings)
        };
        write().with_context(|| format!("cannot export to {}", path.display()))
    }

    /// A program of testlib's or Kattis's protocol may give points to an output that olymp has not tried. So the
    /// package counts points wherever the problem does, and does without only if the format has no way to count them.
    fn draft<'a>(
        &self,
        problem: &'a Problem,
        materials: &'a dyn Materials,
        path: &Path,
    ) -> Result<Package<'a>> {
        let attempt = |partial_points| {
            let mut package = Package::new(problem, materials, path, self.needs_plain_name, partial_points)?;
            (self.write)(&mut package)?;
            Ok(package)
        };
        if materials.checker_gives_points() {
            return attempt(PartialPoints::Expected);
        }
        if !judges::could_count_points(problem) {
            return attempt(PartialPoints::NotExpected);
        }
        attempt(PartialPoints::Expected).or_else(|cause: anyhow::Error| {
            let mut package = attempt(PartialPoints::NotExpected)?;
            package.warn(format!(
                "the package is right only if no output gets a part of a test's points, since otherwise {cause:#}"
            ));
            Ok(package)
        })
    }

    /// A warning if the format's tools will not take a package of this name.
    fn objection_to(&self, path: &Path) -> Option<String> {
        let name = if destination::is_archive(path) { path.file_stem() } else { path.file_name() };
        let is_plain =
            name?.as_encoded_bytes().iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
        (self.needs_plain_name && !is_plain)
            .then(|| format!("Kattis tools refuse {}: a package's name has only a-z and 0-9", path.display()))
    }
}
