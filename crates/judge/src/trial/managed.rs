//! A manager and several copies of a solution, joined by named pipes as on CMS.
//!
//! A named pipe closes before its program is seen to end, so the times of two endings do not tell which caused the
//! other. When a process crashes and the manager does not accept, the test is run again with the crash hidden from the
//! manager. If the manager had hung up already, and gives its verdict without seeing the crash, then it was first.

use std::fs::File;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use olymp_problem::{Check, Pipes, Source};
use olymp_run::{Exceeded, Executor, Job, Outcome, RunFolder, Status, Streams};

use super::named_pipes::{Drain, NamedPipe};
use super::{Launch, Trial};
use crate::interactive::{Dialogue, JuryRun, TIME_TO_END, Unread};
use crate::transcript::Speaker;

const TICK: Duration = Duration::from_millis(1);
/// After a failure, the processes get this long to end by themselves.
const GRACE: Duration = Duration::from_millis(300);

/// One copy of the solution.
struct Process<'a> {
    folder: RunFolder<'a>,
    to_manager: NamedPipe,
    from_manager: NamedPipe,
    outcome: OnceLock<Result<Outcome>>,
}

/// What olymp does on the pipes of one process.
#[derive(Default)]
struct StandIn {
    for_process: Drain,
    for_manager: Drain,
    /// While this is open, the manager cannot see that the process has ended.
    cover: Option<File>,
    failed_at: Option<Instant>,
}

/// When the manager gets to see that a process has failed.
#[derive(Clone, Copy, PartialEq)]
enum Failure {
    Shown,
    Hidden,
}

#[derive(Default)]
struct Stops {
    processes: AtomicBool,
    manager: AtomicBool,
}

impl<'a> Trial<'a> {
    pub(super) fn launch_managed(&self, manager: &Source, count: u32, way: Pipes) -> Result<Launch<'a>> {
        let is_in_doubt = |launch: &Launch| {
            let has_crashed = launch.outcome.exceeded.is_none() && !has_ended_well(&launch.outcome);
            has_crashed && launch.dialogue.as_ref().is_some_and(|dialogue| !dialogue.jury.has_accepted())
        };
        let first = self.launch_once(manager, count, way, Failure::Shown)?;
        if !is_in_doubt(&first) {
            return Ok(first);
        }
        let second = self.launch_once(manager, count, way, Failure::Hidden)?;
        let was_manager_first = second
            .dialogue
            .as_ref()
            .is_some_and(|dialogue| dialogue.first_to_end == Speaker::Jury && !dialogue.jury.has_accepted());
        Ok(if was_manager_first { second } else { first })
    }

    fn launch_once(&self, manager: &Source, count: u32, way: Pipes, failure: Failure) -> Result<Launch<'a>> {
        let Trial { decider, data, files, kept_output, .. } = *self;
        let executor = decider.programs.executor()?;
        let scratch = executor.scratch()?;
        let (mut processes, mut stand_ins) = (Vec::new(), Vec::new());
        for index in 0..count {
            let process = Process::new(executor, scratch.path(), index)?;
            let cover = (failure == Failure::Hidden).then(|| process.to_manager.hold_open()).transpose()?;
            stand_ins.push(StandIn { cover, ..StandIn::default() });
            processes.push(process);
        }
        let pipes: Vec<[&Path; 2]> =
            processes.iter().map(|own| as_arguments(way, &own.to_manager, &own.from_manager)).collect();
        let (jury, stops) = (OnceLock::new(), Stops::default());
        let is_manager_stopped = || stops.manager.load(Ordering::Relaxed);
        let is_stopped = || stops.processes.load(Ordering::Relaxed);
        let has_seen_failure = std::thread::scope(|scope| {
            scope.spawn(|| {
                jury.get_or_init(|| {
                    decider.manage(manager, data, files, &pipes, kept_output, &is_manager_stopped)
                })
            });
            for (index, process) in processes.iter().enumerate() {
                let mut job = self.job(&process.folder.work);
                if way != Pipes::Standard {
                    job.arguments.extend(
                        as_arguments(way, &process.from_manager, &process.to_manager).map(Into::into),
                    );
                }
                job.arguments.extend((count > 1).then(|| index.to_string().into()));
                let run = move || process.run(executor, job, way, &is_stopped);
                scope.spawn(move || process.outcome.get_or_init(run));
            }
            self.stand_by(&processes, &mut stand_ins, &jury, &stops)
        });
        let (folder, outcome) = combined_outcome(processes)?;
        let mut jury = jury.into_inner().context("the manager did not run")??;
        let mut was_manager_first = match outcome.exceeded {
            Some(exceeded) => exceeded == Exceeded::Cancelled,
            None => failure == Failure::Hidden && !has_seen_failure,
        };
        if has_lost_its_reader(&jury) {
            jury.check = Ok(Check::rejected("it stopped reading before the manager had finished"));
            was_manager_first = false;
        }
        let unread = Unread {
            by_jury: stand_ins.iter().map(|own| own.for_manager.bytes).sum(),
            by_solution: stand_ins.iter().map(|own| own.for_process.bytes).sum(),
        };
        let first_to_end = if was_manager_first { Speaker::Jury } else { Speaker::Solution };
        Ok(Launch { folder, outcome, dialogue: Some(Dialogue { jury, first_to_end, unread }) })
    }

    /// Until all have ended, it stands in for those that have, and stops the rest after a failure.
    /// Returns whether the manager was shown the failure of a process before it ended.
    fn stand_by(
        &self,
        processes: &[Process],
        stand_ins: &mut [StandIn],
        jury: &OnceLock<Result<JuryRun>>,
        stops: &Stops,
    ) -> bool {
        let (mut shown_at, mut rejected_at) = (None, None);
        while jury.get().is_none() || processes.iter().any(|process| process.outcome.get().is_none()) {
            for (process, stand_in) in processes.iter().zip(&mut *stand_ins) {
                let has_manager_ended = jury.get().is_some();
                if has_manager_ended {
                    stand_in.for_manager.empty(&process.to_manager);
                    process.from_manager.show_end();
                }
                if let Some(outcome) = process.outcome.get() {
                    stand_in.act_for_process(process, outcome);
                    if stand_in.failed_at.is_some() && stand_in.cover.is_none() && !has_manager_ended {
                        shown_at.get_or_insert_with(Instant::now);
                    }
                }
            }
            let has_failed = stand_ins.iter().any(|own| own.failed_at.is_some());
            if jury.get().is_some_and(|jury| has_failed || !jury.as_ref().is_ok_and(JuryRun::has_accepted)) {
                rejected_at.get_or_insert_with(Instant::now);
            }
            let is_over =
                |moment: Option<Instant>, time| moment.is_some_and(|moment| moment.elapsed() > time);
            let is_cancelled = (self.is_cancelled)();
            let must_stop = is_cancelled || is_over(shown_at, GRACE) || is_over(rejected_at, GRACE);
            stops.processes.store(must_stop, Ordering::Relaxed);
            stops.manager.store(is_cancelled || is_over(shown_at, TIME_TO_END), Ordering::Relaxed);
            std::thread::sleep(TICK);
        }
        shown_at.is_some()
    }
}

impl StandIn {
    /// This is called again and again once the process has ended.
    fn act_for_process(&mut self, process: &Process, outcome: &Result<Outcome>) {
        let has_stopped_writing = self.for_process.empty(&process.from_manager);
        if outcome.as_ref().is_ok_and(|outcome| outcome.exceeded == Some(Exceeded::Wall)) {
            self.for_manager.empty(&process.to_manager);
        }
        if outcome.as_ref().is_ok_and(has_ended_well) {
            self.cover = None;
        } else {
            // A manager that no longer reads cannot be waiting for the process, however long it takes.
            let is_reading = process.to_manager.has_reader();
            let has_hung_up = has_stopped_writing || !is_reading;
            let is_waiting = match self.failed_at {
                None => !has_hung_up,
                Some(moment) => is_reading && moment.elapsed() > TIME_TO_END,
            };
            self.failed_at.get_or_insert_with(Instant::now);
            if is_waiting {
                self.cover = None;
            }
        }
        process.to_manager.show_end();
    }
}

impl<'a> Process<'a> {
    fn new(executor: &'a Executor, pipes: &Path, index: u32) -> Result<Process<'a>> {
        Ok(Process {
            folder: executor.run_folder()?,
            to_manager: NamedPipe::new(pipes, &format!("to-manager-{index}"))?,
            from_manager: NamedPipe::new(pipes, &format!("from-manager-{index}"))?,
            outcome: OnceLock::new(),
        })
    }

    fn run(
        &self,
        executor: &Executor,
        mut job: Job,
        way: Pipes,
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<Outcome> {
        job.readable.push(self.from_manager.path.clone());
        job.writable.push(self.to_manager.path.clone());
        let mut streams = Streams::to_files(None, &self.folder.stdout, &self.folder.stderr)?;
        if way == Pipes::Standard {
            // They are opened side by side, since a manager may open its ends in either order.
            (streams.stdin, streams.stdout) = std::thread::scope(|scope| {
                let stdout = scope.spawn(|| File::options().write(true).open(&self.to_manager.path));
                let stdin = File::open(&self.from_manager.path);
                anyhow::Ok((stdin?, stdout.join().map_err(|_| anyhow!("cannot open a pipe"))??))
            })?;
        }
        executor.spawn(job, streams)?.wait(is_stopped)
    }
}

fn as_arguments<'a>(way: Pipes, read: &'a NamedPipe, written: &'a NamedPipe) -> [&'a Path; 2] {
    if way == Pipes::Reversed { [&written.path, &read.path] } else { [&read.path, &written.path] }
}

fn has_ended_well(outcome: &Outcome) -> bool {
    outcome.exit_code() == Some(0)
}

/// Python and Java catch the signal, and raise an error.
fn has_lost_its_reader(manager: &JuryRun) -> bool {
    manager.outcome.status == Status::Killed("SIGPIPE".into())
        || manager.check.as_ref().is_err_and(|fault| fault.to_string().contains("Broken pipe"))
}

/// The process that failed first, or else the last to end, with the time of all and the most memory of any.
fn combined_outcome<'a>(processes: Vec<Process<'a>>) -> Result<(RunFolder<'a>, Outcome)> {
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
