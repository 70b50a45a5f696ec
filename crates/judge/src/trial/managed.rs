//! A manager and several copies of a solution, joined by named pipes as on CMS.
//!
//! Opening a named pipe waits for its other end. So once one side has ended, olymp stands in for it: it takes what is
//! written to that side, and shows the end of the input to whoever reads from it.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use olymp_problem::{Check, Pipes, Source};
use olymp_run::{
    Exceeded, Executor, Job, Outcome, RunFolder, Status, Streams, make_named_pipe, open_at_once, read_ends,
};

use super::{Launch, Trial};
use crate::interactive::Dialogue;

const TICK: Duration = Duration::from_millis(1);
/// After one side has failed, the others get this long to end by themselves.
const GRACE: Duration = Duration::from_millis(300);
/// A named pipe closes before its program is seen to end, so endings this close have no known order.
const SAME_MOMENT: Duration = Duration::from_millis(50);

/// One copy of the solution.
struct Process<'a> {
    folder: RunFolder<'a>,
    to_manager: PathBuf,
    from_manager: PathBuf,
    outcome: OnceLock<Result<Outcome>>,
}

impl<'a> Trial<'a> {
    pub(super) fn launch_managed(&self, manager: &Source, count: u32, way: Pipes) -> Result<Launch<'a>> {
        let Trial { decider, data, files, kept_output, .. } = *self;
        let executor = decider.programs.executor()?;
        let scratch = executor.scratch()?;
        let processes: Vec<Process> =
            (0..count).map(|index| Process::new(executor, scratch.path(), index)).collect::<Result<_>>()?;
        let uses_named_pipes = way != Pipes::Standard;
        let pipes: Vec<[&Path; 2]> =
            processes.iter().map(|own| as_arguments(way, &own.to_manager, &own.from_manager)).collect();
        let (jury, stop) = (OnceLock::new(), AtomicBool::new(false));
        let is_stopped = || stop.load(Ordering::Relaxed);
        std::thread::scope(|scope| {
            scope.spawn(|| {
                jury.get_or_init(|| decider.manage(manager, data, files, &pipes, kept_output, &is_stopped))
            });
            for (index, process) in processes.iter().enumerate() {
                let mut job = self.job(&process.folder.work);
                if uses_named_pipes {
                    job.arguments.extend(
                        as_arguments(way, &process.from_manager, &process.to_manager).map(Into::into),
                    );
                }
                job.arguments.extend((count > 1).then(|| index.to_string().into()));
                let run = move || process.run(executor, job, uses_named_pipes, &is_stopped);
                scope.spawn(move || process.outcome.get_or_init(run));
            }
            self.stand_by(&processes, &jury, &stop);
        });
        let (folder, outcome) = as_one(processes)?;
        let dialogue = in_order(jury.into_inner().context("the manager did not run")??, &outcome, &folder);
        Ok(Launch { folder, outcome, dialogue: Some(dialogue) })
    }

    /// Until all have ended: stands in for those that have, and stops the rest after a failure.
    fn stand_by(&self, processes: &[Process], jury: &OnceLock<Result<Dialogue>>, stop: &AtomicBool) {
        let mut drains: Vec<[Option<File>; 2]> = processes.iter().map(|_| [None, None]).collect();
        let mut failed_at = None;
        while jury.get().is_none() || processes.iter().any(|process| process.outcome.get().is_none()) {
            for (process, [of_process, of_manager]) in processes.iter().zip(&mut drains) {
                if process.outcome.get().is_some() {
                    stand_in(&process.from_manager, &process.to_manager, of_process);
                }
                if jury.get().is_some() {
                    stand_in(&process.to_manager, &process.from_manager, of_manager);
                }
            }
            let has_failed = |outcome: &Result<Outcome>| !outcome.as_ref().is_ok_and(has_ended_well);
            if processes.iter().filter_map(|process| process.outcome.get()).any(has_failed)
                || jury.get().is_some_and(|jury| !jury.as_ref().is_ok_and(Dialogue::has_accepted))
            {
                failed_at.get_or_insert_with(Instant::now);
            }
            if (self.is_cancelled)() || failed_at.is_some_and(|moment| moment.elapsed() > GRACE) {
                stop.store(true, Ordering::Relaxed);
            }
            std::thread::sleep(TICK);
        }
    }
}

impl<'a> Process<'a> {
    fn new(executor: &'a Executor, pipes: &Path, index: u32) -> Result<Process<'a>> {
        let [to_manager, from_manager] =
            ["to", "from"].map(|way| pipes.join(format!("{way}-manager-{index}")));
        make_named_pipe(&to_manager).and_then(|()| make_named_pipe(&from_manager))?;
        Ok(Process { folder: executor.run_folder()?, to_manager, from_manager, outcome: OnceLock::new() })
    }

    fn run(
        &self,
        executor: &Executor,
        mut job: Job,
        opens_pipes: bool,
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<Outcome> {
        job.readable.push(self.from_manager.clone());
        job.writable.push(self.to_manager.clone());
        let mut streams = Streams::to_files(None, &self.folder.stdout, &self.folder.stderr)?;
        if !opens_pipes {
            // Side by side, since a manager may open its ends in either order.
            (streams.stdin, streams.stdout) = std::thread::scope(|scope| {
                let stdout = scope.spawn(|| File::options().write(true).open(&self.to_manager));
                let stdin = File::open(&self.from_manager);
                anyhow::Ok((stdin?, stdout.join().map_err(|_| anyhow!("cannot open a pipe"))??))
            })?;
        }
        executor.spawn(job, streams)?.wait(is_stopped)
    }
}

fn as_arguments<'a>(way: Pipes, read: &'a Path, written: &'a Path) -> [&'a Path; 2] {
    if way == Pipes::Reversed { [written, read] } else { [read, written] }
}

/// Acts for a side that has ended, which read one pipe and wrote the other.
fn stand_in(read: &Path, written: &Path, drain: &mut Option<File>) {
    if drain.is_none() {
        *drain = open_at_once(read, false).ok();
    }
    if let Some(drain) = drain {
        let _ = io::copy(&mut io::Read::take(drain, 1 << 20), &mut io::sink());
    }
    drop(open_at_once(written, true));
}

fn has_ended_well(outcome: &Outcome) -> bool {
    outcome.exit_code() == Some(0)
}

/// The process that failed first, or else the last to end, with the time of all and the most memory of any.
fn as_one<'a>(processes: Vec<Process<'a>>) -> Result<(RunFolder<'a>, Outcome)> {
    let ended = |process: Process<'a>| {
        Ok((process.folder, process.outcome.into_inner().context("a process did not run")??))
    };
    let all: Vec<(RunFolder, Outcome)> = processes.into_iter().map(ended).collect::<Result<_>>()?;
    let cpu = all.iter().map(|(_, outcome)| outcome.cpu).sum();
    let memory_kib = all.iter().map(|(_, outcome)| outcome.memory_kib).max().unwrap_or(0);
    let blame = |(_, outcome): &(RunFolder, Outcome)| match outcome.exceeded {
        _ if has_ended_well(outcome) => (2, Duration::MAX - outcome.ended_at),
        Some(Exceeded::Cancelled) => (1, outcome.ended_at),
        _ => (0, outcome.ended_at),
    };
    let (folder, outcome) = all.into_iter().min_by_key(blame).context("a manager needs a process")?;
    Ok((folder, Outcome { cpu, memory_kib, ..outcome }))
}

/// Puts the manager's ending before or after the solution's, which decides who is blamed.
fn in_order(mut jury: Dialogue, solution: &Outcome, folder: &RunFolder) -> Dialogue {
    // Python and Java catch the signal, and raise an error.
    let says_so = || read_ends(&folder.stderr, 0, 2000).is_ok_and(|errors| errors.contains("Broken pipe"));
    let has_lost_its_reader = |outcome: &Outcome| outcome.status == Status::Killed("SIGPIPE".into());
    if jury.outcome.exceeded == Some(Exceeded::Cancelled) || has_lost_its_reader(&jury.outcome) {
        (jury.outcome.exceeded, jury.outcome.ended_at) = (None, solution.ended_at);
        jury.check = Ok(Check::rejected("it stopped reading before the manager had finished"));
    } else if has_lost_its_reader(solution) || says_so() {
        jury.outcome.ended_at = Duration::ZERO;
    } else if jury.check.is_ok() {
        // A crash explains a rejection, but a manager that broke is never the solution's fault by a guess.
        jury.outcome.ended_at += SAME_MOMENT;
    }
    jury
}
