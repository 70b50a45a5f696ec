//! This module has the table of writers, each of which exports the model as a package that needs nothing of olymp.

mod adapter;
mod agreement;
mod cms;
mod comparer;
mod compilers;
mod destination;
mod dialogues;
mod domjudge;
mod ejudge;
mod extras;
mod features;
mod folder;
mod judges;
mod kattis;
mod legacy;
mod modern;
mod outline;
mod package;
mod polygon;
mod program;
mod rules;
mod scripts;
mod statements;
mod validators;

use std::path::Path;

use anyhow::{Context, Result, bail};
pub use comparer::comparer_source;
use extras::Extra::{self, *};
use features::Feature::{self, *};
use judges::PartialPoints;
use olymp_problem::{Compilers, Problem};
use package::Package;
pub use package::{Compared, ExportedChecker, Materials};
pub use program::Program;

pub struct Writer {
    /// `--format` takes this name.
    pub name: &'static str,
    pub about: &'static str,
    write: fn(&mut Package) -> Result<()>,
    has: &'static [Feature],
    keeps: &'static [Extra],
    /// This says how the format's judge compiles. It is `None` if the format can say that itself.
    compilers: Option<fn() -> Compilers>,
    names: Names,
}

/// This says which names the format's tools take, for the package and for its files.
#[derive(Clone, Copy, PartialEq)]
enum Names {
    Any,
    /// The package's name has only `a-z` and `0-9`, and the names of its files are plain ASCII.
    Kattis,
    /// The package's name becomes the problem's id, and the names of its files are plain ASCII.
    Domjudge,
    /// CMS's database refuses an attachment unless its name is plain ASCII, and then nothing is imported.
    Cms,
}

pub const WRITERS: &[Writer] = &[
    Writer {
        name: "domjudge",
        about: "For DOMjudge. A problem with points needs DOMjudge 10.0",
        write: domjudge::write,
        compilers: Some(Compilers::plain),
        has: &[Passes],
        keeps: &[Rights, Source, Keywords, Editorial, Pdf, Titles, OutputLimit],
        names: Names::Domjudge,
    },
    Writer {
        name: "kattis-legacy",
        about: "For Kattis and problemtools",
        write: legacy::write,
        compilers: Some(Compilers::plain),
        has: &[],
        keeps: &[Rights, Source, Keywords, Editorial, Pdf, Titles, OutputLimit],
        names: Names::Kattis,
    },
    Writer {
        name: "kattis-2025-09",
        about: "The newer Kattis format, for BAPCtools",
        write: modern::write,
        compilers: Some(Compilers::plain),
        has: &[Passes, OutputOnly, TestArguments],
        keeps: &[
            Rights,
            Source,
            Helpers,
            Keywords,
            Embargo,
            Editorial,
            Pdf,
            Titles,
            OutputLimit,
            ShownSamples,
        ],
        names: Names::Kattis,
    },
    Writer {
        name: "folder",
        about: "A problem folder with every test stored",
        write: folder::write,
        compilers: None,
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
            RoundedAsOnCms,
            SlowTests,
            Standards,
        ],
        keeps: &[Rights, Source, Editorial, Pdf, Headings, OutputLimit, Rounding],
        names: Names::Any,
    },
    Writer {
        name: "polygon",
        about: "A full Polygon package, which ejudge and others import",
        write: polygon::write,
        compilers: Some(Compilers::default),
        has: &[NamedFiles, Passes, LastPassInBatch],
        keeps: &[Keywords, Titles, ShownSamples, EmptyStandardInput],
        names: Names::Any,
    },
    Writer {
        name: "cms",
        about: "CMS's Italian format, for cmsImportTask",
        write: cms::write,
        compilers: Some(Compilers::plain),
        has: &[NamedFiles, Manager, OutputOnly, RoundedAsOnCms],
        keeps: &[Pdf, Headings, RoundingAsOnCms, EmptyStandardInput],
        names: Names::Cms,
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
            let fitting = WRITERS.iter().filter(|other| features::fit(problem, other.has));
            features::require(
                problem,
                self.name,
                self.has,
                &Vec::from_iter(fitting.map(|other| other.name)),
            )?;
            let mut package = self.draft(problem, materials, path)?;
            if !problem.self_tests.is_empty() || !problem.answer_validators.is_empty() {
                package.warn("the tests of the jury's own programs, and validators of answers, are left out");
            }
            extras::warn_of_losses(&mut package, self.name, self.keeps)?;
            rules::warn_of_losses(&mut package, self.name, self.keeps);
            if let Some(of_judge) = self.compilers {
                package.warnings.extend(compilers::compare(problem, &of_judge())?);
            }
            package.warnings.extend(self.warning_about_name(path));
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
        let start = |partial_points| {
            let mut package = Package::new(problem, materials, path, partial_points)?;
            package.has_plain_names = self.names != Names::Any;
            anyhow::Ok(package)
        };
        let finish = |mut package: Package<'a>| (self.write)(&mut package).map(|()| package);
        if materials.checker_gives_points() {
            return finish(start(PartialPoints::Expected)?);
        }
        if !judges::could_count_points(problem) {
            return finish(start(PartialPoints::NotExpected)?);
        }
        let cause = match start(PartialPoints::Expected) {
            Ok(mut package) => match (self.write)(&mut package) {
                Ok(()) => return Ok(package),
                // A writer refuses points before it comes to the tests, so this error would only come again.
                Err(cause) if package.has_begun_tests => return Err(cause),
                Err(cause) => cause,
            },
            Err(cause) => cause,
        };
        let mut package = finish(start(PartialPoints::NotExpected)?)?;
        package.warn(format!(
            "the package is right only if no output gets a part of a test's points, since otherwise {cause:#}"
        ));
        Ok(package)
    }

    /// Gives a warning if the format's tools will not take a package of this name.
    fn warning_about_name(&self, path: &Path) -> Option<String> {
        let name = if destination::is_archive(path) { path.file_stem() } else { path.file_name() };
        let name = name?.as_encoded_bytes();
        let has_id = name.iter().any(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte));
        let is_plain = name.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
        match self.names {
            Names::Domjudge if !has_id => {
                Some(format!("DOMjudge refuses {}: put a letter of a-z in its name", path.display()))
            }
            Names::Kattis if !is_plain => {
                Some(format!("Kattis tools refuse {}: a package's name has only a-z and 0-9", path.display()))
            }
            _ => None,
        }
    }
}
