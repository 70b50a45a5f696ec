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
/// Of the settings of problems, and of what the jury's programs include.
const SETTINGS: [&str; 6] = ["toml", "yaml", "xml", "spec", "h", "hpp"];

/// When each file was written, and its size; `None` where only its being there matters.
type Stamps = BTreeMap<PathBuf, Option<(SystemTime, u64)>>;

pub struct Watched {
    /// Without one named, each solution's own is looked for.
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

    /// The sources with all that they import or try to import, and the stored tests.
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
        let stamped = |file: PathBuf| {
            let stamp = file.metadata().ok().and_then(|file| Some((file.modified().ok()?, file.len())));
            (file, stamp)
        };
        let folders = self.problems().filter_map(|request| request.argument).chain(self.solutions.clone());
        let listed = folders.flat_map(|folder| files::files_under(&folder).unwrap_or_default());
        let listed = listed.map(|file| if is_code(&file) { stamped(file) } else { (file, None) });
        let kept = self.solutions.iter().flat_map(|solution| kept_for(solution));
        listed.chain(kept.chain(read.iter().cloned()).map(stamped)).collect()
    }
}

fn is_code(file: &Path) -> bool {
    Languages::is_source(file)
        || file.extension().is_some_and(|own| SETTINGS.iter().any(|known| own == *known))
}
