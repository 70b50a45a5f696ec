//! `run`: builds a solution and runs it once, on a file or on what is typed.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use olymp_base::{files, interrupt};
use olymp_judge::{
    Checking, Event, Events, Hint, Jury, LiveRun, Purpose, Runner, Submission, TestFiles, TestRun, made_plain,
};
use olymp_problem::{Kind, Pipes, Problem, TestData, Verdict};
use olymp_run::{Exceeded, Fault, Streams, pipe};

use super::open::ProblemRequest;
use super::{rerun, solutions};
use crate::streams;
use crate::streams::screen::{self, OutputLimit, ReportStart, Shown};
use crate::streams::typed::Typed;

/// A slow program is worth seeing to its end, but an endless one must stop.
const PATIENCE: Duration = Duration::from_secs(10);

pub struct Request {
    /// It gives the limits, the named files and a grader. If none is named, olymp looks for the solution's own.
    pub problem: ProblemRequest,
    pub solution: PathBuf,
    pub language: Option<String>,
    pub input: Input,
}

pub enum Input {
    File(PathBuf),
    Typed { typed: Typed, is_from_terminal: bool },
}

pub enum Ran {
    /// With what the compiler said.
    NotCompiled(String, Option<Hint>),
    Ended(Box<Ended>),
}

pub struct Ended {
    pub run: TestRun,
    pub fault: Option<Fault>,
    pub hint: Option<Hint>,
    /// A report that was not shown, and from which no fault could be read.
    pub unread_report: String,
    /// The problem's output file by its name, with what the program wrote there.
    pub output_file: Option<(String, Option<Vec<u8>>)>,
}

pub fn run(request: &Request, events: Events) -> Result<Ran> {
    let problem = request.problem.for_solution(&request.solution);
    let host = problem.host(events);
    // Any project may have a folder called `tests`. If that makes no problem, the program runs without one.
    let only_looks_like_problem = request.problem.argument.is_none()
        && problem
            .argument
            .as_ref()
            .is_some_and(|found| found.is_dir() && !olymp_formats::has_settings(found));
    let found = match problem.read(&host) {
        Err(_) if only_looks_like_problem => request.problem.read(&host)?,
        found => found?,
    };
    let jury = Jury::open(found, &problem.flags, Purpose::Running, &host)?;
    let needs_jury = match jury.problem().kind {
        Kind::Managed { pipes, .. } => pipes != Pipes::Standard,
        ref kind => *kind == Kind::TwoSteps,
    };
    ensure!(
        !needs_jury,
        "this task's solutions get files or pipes from the jury, so only `olymp judge` can start one"
    );
    let source = solutions::one(&jury, &request.solution, request.language.as_deref())?;
    host.begin("compiling");
    let build = jury.build(&source);
    let submission = match build.submission {
        Ok(submission) => submission,
        Err((Verdict::CompileError, message)) => return Ok(Ran::NotCompiled(message, build.hint)),
        Err((_, message)) => bail!(message),
    };
    host.finish_stage();
    if let Input::Typed { is_from_terminal: true, .. } = request.input {
        events(Event::Note(prompt_to_type(jury.problem())));
    }
    let patience = if problem.flags.overrides.time_limit.is_some() { Duration::ZERO } else { PATIENCE };
    let launch = Launch { jury: &jury, submission: &submission, patience };
    let (input, (live, shown)) = match &request.input {
        Input::File(path) => launch.on_file(path)?,
        Input::Typed { typed, .. } if jury.problem().kind.input_file().is_some() => {
            typed.feed(io::sink(), interrupt::is_requested)?;
            launch.on_file(typed.so_far())?
        }
        Input::Typed { typed, .. } => (typed.so_far().into(), launch.on_typed(typed)?),
    };
    let run = live.ending(&submission, &shown.text)?;
    let fault = if run.verdict.is_failure() { submission.executable.fault(&shown.text)? } else { None };
    let unread_report = if fault.is_none() { shown.held_back } else { String::new() };
    // What was typed in a dialogue is no test for the jury's program.
    let again = |checked: &Submission, is_late: &dyn Fn() -> bool| {
        ensure!(!jury.problem().kind.has_dialogue(), "a dialogue cannot be played again");
        jury.run_on(checked, &TestData::default(), &TestFiles::new(input, None), Checking::Ending, is_late)
    };
    let fault = rerun::best_fault(&jury, &source, run.verdict, fault, again);
    let output_file = jury.problem().kind.output_file().map(|name| (name.into(), live.written));
    // The report of a crash quotes the source, and so the prompt too.
    let prints_prompt = !run.verdict.is_failure()
        && jury.problem().kind.output_file().is_none()
        && submission.prompts.are_in(shown.output.as_ref().unwrap_or(&shown.text), "");
    let hint = prints_prompt.then_some(Hint::InputPrompt);
    Ok(Ran::Ended(Box::new(Ended { run, fault, hint, unread_report, output_file })))
}

fn prompt_to_type(problem: &Problem) -> &'static str {
    if problem.kind.has_dialogue() || problem.missing_checker.is_some() {
        "you are the jury: type what it would say, and end with Ctrl-D"
    } else {
        "type the input, and end with Ctrl-D"
    }
}

struct Launch<'a> {
    jury: &'a Jury<'a>,
    submission: &'a Submission,
    patience: Duration,
}

impl Launch<'_> {
    /// Also gives the file as the program got it.
    fn on_file(&self, path: &Path) -> Result<(PathBuf, (LiveRun, Shown))> {
        let input = self.jury.host().keep("input", &made_plain(&streams::Input::read(Some(path))?.1))?;
        let ran = self.on(files::open(&input)?, Some(&input))?;
        Ok((input, ran))
    }

    fn on_typed(&self, typed: &Typed) -> Result<(LiveRun, Shown)> {
        let ((stdin, to_program), has_ended) = (pipe()?, AtomicBool::new(false));
        std::thread::scope(|scope| {
            let feeding = scope.spawn(|| typed.feed(to_program, || has_ended.load(Ordering::Relaxed)));
            let ran = self.on(stdin, None);
            has_ended.store(true, Ordering::Relaxed);
            feeding.join().unwrap_or(Ok(())).and(ran)
        })
    }

    fn on(&self, stdin: File, input: Option<&Path>) -> Result<(LiveRun, Shown)> {
        let executable = &self.submission.executable;
        let report_start: ReportStart = &|text| executable.report_start(text);
        let limit = OutputLimit::new(self.jury.limits_for(self.submission, &TestData::default()).output_mib);
        let (live, shown) =
            screen::show(executable.is_debug.then_some(report_start), &limit, |stdout, stderr| {
                let streams = Streams { stdin, stdout, stderr };
                self.jury.run_live(self.submission, streams, input, self.patience, &|| limit.is_exceeded())
            })?;
        let mut live = live?;
        // The supervisor measures only files, and these streams are pipes.
        if limit.is_exceeded() {
            live.outcome.exceeded = Some(Exceeded::Output);
        }
        Ok((live, shown))
    }
}
