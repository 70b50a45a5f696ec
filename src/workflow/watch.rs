//! `--watch`: does a job again whenever a file that it depends on is saved, and drops the run in progress.
//!
//! The files are polled, which also works on network folders and with editors that save by renaming.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use olymp_base::{files, interrupt};
use olymp_formats::kept_for;
use olymp_problem::{Answer, Input};
use olymp_run::Languages;

use super::open::ProblemRequest;

const PAUSE: Duration = Duration::from_millis(50);
/// These are the extensions of a problem's settings, and of the headers that the jury's programs include.
const WATCHED_EXTENSIONS: [&str; 6] = ["toml", "yaml", "xml", "spec", "h", "hpp"];

/// This holds each file's time of change and its size. It holds `None` if only the existence of the file matters.
type Stamps = BTreeMap<PathBuf, Option<(SystemTime, u64)>>;

pub struct Watched {
    /// If no problem is named, olymp looks for each solution's own.
    pub problem: ProblemRequest,
    pub solutions: Vec<PathBuf>,
    pub other_files: Vec<PathBuf>,
}

/// Goes on until it is interrupted. `show` gets the result of each job that was not dropped.
pub fn run<T>(watched: &Watched, job: impl Fn() -> Result<T>, show: impl Fn(Result<T>)) -> Result<()> {
    interrupt::catch()?;
    loop {
        let read = watched.files_read();
        let before = watched.stamps(&read);
        std::thread::scope(|scope| {
            scope.spawn(|| {
                watched.wait_for_change(&read, before);
                interrupt::abandon(true);
            });
            let result = job();
            if !interrupt::is_requested() {
                show(result);
            }
        });
        interrupt::abandon(false);
        interrupt::check()?;
    }
}

impl Watched {
    /// Returns once the files have changed and then stood still, so that half a save is not judged.
    fn wait_for_change(&self, read: &[PathBuf], mut last: Stamps) {
        let (mut has_changed, mut pause) = (false, PAUSE);
        while !interrupt::is_requested() {
            std::thread::sleep(pause);
            let start = Instant::now();
            let now = self.stamps(read);
            // Looking at a large package must not take the judge's core.
            pause = PAUSE.max(20 * start.elapsed()).min(20 * PAUSE);
            if now == last && has_changed {
                return;
            }
            has_changed |= now != last;
            last = now;
        }
    }

    fn problems(&self) -> impl Iterator<Item = ProblemRequest> {
        self.solutions.iter().map(|solution| self.problem.for_solution(solution))
    }

    /// Lists the sources with all that they import or try to import, and the stored tests.
    fn files_read(&self) -> Vec<PathBuf> {
        let mut read = [&self.solutions[..], &self.other_files].concat();
        for (request, solution) in self.problems().zip(&self.solutions) {
            read.extend(request.paths().into_iter().filter(|path| path.is_file()));
            let host = request.host(&|_| {});
            if let Ok(executor) = host.executor()
                && let Some(language) = executor.languages.of_file(solution)
            {
                read.extend(executor.import_paths(language, solution).unwrap_or_default());
            }
            for data in request.read(&host).map(|problem| problem.data).unwrap_or_default() {
                if let Input::Stored(input) = data.input {
                    read.push(input.path().into());
                }
                if let Answer::Stored(answer) = data.answer {
                    read.push(answer.path().into());
                }
            }
        }
        read
    }

    /// Any other file in a problem counts only by its name, since it may be this very command's log.
    fn stamps(&self, read: &[PathBuf]) -> Stamps {
        let mut stamps = Stamps::new();
        let problems = self.problems().filter_map(|request| request.argument);
        for folder in problems.chain(self.solutions.clone()) {
            for file in files::files_under(&folder).unwrap_or_default() {
                let stamp = if is_code(&file) { stamp_of(&file) } else { None };
                stamps.insert(file, stamp);
            }
        }
        let editors_tests = self.solutions.iter().flat_map(|solution| kept_for(solution));
        for file in editors_tests.chain(read.iter().cloned()) {
            let stamp = stamp_of(&file);
            stamps.insert(file, stamp);
        }
        stamps
    }
}

fn stamp_of(file: &Path) -> Option<(SystemTime, u64)> {
    let metadata = file.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

fn is_code(file: &Path) -> bool {
    Languages::is_source(file)
        || file.extension().is_some_and(|own| WATCHED_EXTENSIONS.iter().any(|known| own == *known))
}
