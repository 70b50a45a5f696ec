//! `check`: whether one output is right, by the problem's own checker.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use olymp_judge::{Events, Jury, Purpose, TestFiles, made_plain};
use olymp_problem::{Check, Checker};

use super::open::{ProblemRequest, refuse_source};
use crate::streams::Input;

/// One of the files may be `-`, for standard input.
pub struct Request {
    pub problem: ProblemRequest,
    pub input: PathBuf,
    pub output: PathBuf,
    /// Without it, the problem's solver or reference solution gives the answer.
    pub answer: Option<PathBuf>,
}

/// An error is the jury's fault.
pub fn run(request: &Request, events: Events) -> Result<Check> {
    let host = request.problem.host(events);
    let jury = request.problem.open(Purpose::Checking, &host)?;
    let problem = jury.problem();
    ensure!(
        !problem.kind.has_dialogue(),
        "{} is interactive, so only `olymp judge` can check a solution",
        problem.name
    );
    let paths = [&request.input, &request.output].into_iter().chain(&request.answer);
    paths.clone().try_for_each(|path| refuse_source(problem, path))?;
    ensure!(paths.filter(|&path| path == Path::new("-")).count() < 2, "only one file can be standard input");

    let read = |path: &Path| Input::read(Some(path)).map(|(_, bytes)| bytes);
    let (input, answer) = (read(&request.input)?, request.answer.as_deref().map(read).transpose()?);
    let output = match read(&request.output) {
        // As in testlib, an output that was never written is the solution's fault.
        Err(error) if error.downcast_ref().map(io::Error::kind) == Some(ErrorKind::NotFound) => {
            return Ok(Check { is_malformed: true, ..Check::rejected(format!("{error:#}")) });
        }
        output => output?,
    };
    match problem.checker {
        Checker::Builtin(builtin) => builtin.check(&input, &output, answer.as_deref()),
        _ => check_on_disk(&jury, &input, &output, answer.as_deref()),
    }
}

fn check_on_disk(jury: &Jury, input: &[u8], output: &[u8], answer: Option<&[u8]>) -> Result<Check> {
    let (problem, data) = (jury.problem(), jury.problem().data_for_new_input());
    let input = jury.host().keep("input", &made_plain(input))?;
    let answer_file = jury.host().keep("answer", &made_plain(answer.unwrap_or_default()))?;
    if answer.is_none() {
        let name = &problem.name;
        if jury.reference().exists() {
            jury.reference().solve(&data, &input, &answer_file, &|| false)?;
        } else {
            let stores_answers =
                problem.data.iter().any(|data| !matches!(data.answer, olymp_problem::Answer::Absent));
            ensure!(
                !stores_answers && matches!(problem.checker, Checker::Programs(..)),
                "{name} has no reference solution to tell the answer; give ANSWER, or put one in solutions/accepted"
            );
        }
    }
    jury.decider().check(
        &data,
        &TestFiles::new(input, Some(answer_file)),
        &jury.host().keep("output", output)?,
    )
}
