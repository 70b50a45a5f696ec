//! `stress`: finds an input on which a solution fails, and makes it small.

mod outline;
mod search;
mod shrink;
mod supply;
mod target;

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use olymp_base::files;
use olymp_judge::{Counterexample, Evaluator, Events, Runner};
use olymp_problem::{Checker, Problem, Source, Test, Validator, Verdict};
pub use search::{Finding, Growth, Search};
use supply::Supply;
use target::Target;

use super::limits::{self, Timing};
use super::open::{ProblemRequest, warn_of_unused_programs};
use super::{destination, solutions};

pub struct Request {
    pub problem: ProblemRequest,
    pub solution: PathBuf,
    pub language: Option<String>,
    pub seed: u64,
    pub duration: Duration,
    pub save: Option<PathBuf>,
    /// Each takes the place of the problem's own.
    pub generator: Option<PathBuf>,
    pub reference: Option<PathBuf>,
    pub validator: Option<PathBuf>,
}

pub enum Stressed {
    /// With what the compiler said.
    NotCompiled(String),
    Searched {
        search: Box<Search>,
        elapsed: Duration,
        /// Where the failing input is now. The search is worth showing even if saving failed.
        saved: Option<Result<PathBuf>>,
    },
}

pub fn run(request: &Request, events: Events) -> Result<Stressed> {
    ensure!(
        request.problem.argument.is_some() || request.generator.is_some(),
        "name a problem, as in `olymp stress choice mine.cpp`, or give --generator and --reference"
    );
    if let Some(file) = &request.save {
        let programs = [&request.generator, &request.reference, &request.validator].into_iter().flatten();
        let read: Vec<PathBuf> =
            programs.chain([&request.solution]).cloned().chain(request.problem.paths()).collect();
        destination::check_for_input(file, &read)?;
    }
    let host = request.problem.host(events);
    let mut evaluator = request.problem.open(&host)?;
    warn_of_unused_programs(&evaluator, &[&request.solution]);
    evaluator.prepare()?;
    limits::settle(&mut evaluator, Timing::Cached)?;
    let source = match request.solution.is_dir() {
        true => Source { language: request.language.clone(), ..Source::at(&request.solution) },
        false => {
            solutions::find(&evaluator, std::slice::from_ref(&request.solution), request.language.as_deref())?
                .remove(0)
        }
    };
    replace_programs(&mut evaluator.problem, request);

    host.begin("compiling");
    let submission = match evaluator.build(&source).submission {
        Ok(submission) => submission,
        Err((Verdict::CompileError, message)) => return Ok(Stressed::NotCompiled(message)),
        Err((_, message)) => bail!(message),
    };
    let supply = prepare_supply(&evaluator, request.generator.is_some())?;
    let start = Instant::now();
    let target = Target::new(&evaluator, &submission, start + request.duration, request.validator.is_some());
    let search = search::run(&target, &supply, request.seed)?;
    ensure!(search.tried > 0, "no input was tried to its end; give a longer --duration");
    let saved = search.finding.as_ref().map(|finding| save(request, &finding.failure.input));
    Ok(Stressed::Searched { search: Box::new(search), elapsed: start.elapsed(), saved })
}

/// One of the problem's own tests made smaller; `None` if nothing smaller was found to fail in that time.
pub fn shrink_test(
    evaluator: &Evaluator,
    solution: &Source,
    test: &Test,
    duration: Duration,
) -> Option<Counterexample> {
    let submission = evaluator.build(solution).submission.ok()?;
    let target = Target::new(evaluator, &submission, Instant::now() + duration, false);
    target.shrink_test(test).ok().flatten().map(|failure| failure.counterexample())
}

fn replace_programs(problem: &mut Problem, request: &Request) {
    if let Some(generator) = &request.generator {
        problem.generator = Some(Source::at(generator));
    }
    if let Some(validator) = &request.validator {
        problem.validators = vec![Validator::of_any_protocol(Source::at(validator))];
    }
    if let Some(reference) = &request.reference {
        problem.brute_force = Some(Source::at(reference));
    }
    // A solution always agrees with itself.
    let has_other =
        problem.references().any(|reference| !files::is_same(reference.path(), &request.solution));
    for jury in &mut problem.solutions {
        let is_under_test = has_other && files::is_same(jury.source.path(), &request.solution);
        jury.is_reference &= request.reference.is_none() && !is_under_test;
    }
}

/// Chooses where inputs come from, and builds the programs that trying them needs.
fn prepare_supply<'a>(evaluator: &'a Evaluator, is_generator_named: bool) -> Result<Supply<'a>> {
    let problem = &evaluator.problem;
    let supply = match (problem.builtin, &problem.generator) {
        (Some(builtin), _) if !is_generator_named => Supply::Families(builtin),
        (_, Some(generator)) => {
            evaluator.helper("generator", generator).map(|_| Supply::Program(generator))?
        }
        (_, None) => evaluator.require_tests().map(|()| Supply::Tests)?,
    };
    let has_reference = problem.references().next().is_some();
    if has_reference && (problem.builtin.is_none() || problem.brute_force.is_some()) {
        evaluator.reference()?;
    }
    let needs_answers = matches!(problem.checker, Checker::Tokens(_)) && !problem.kind.is_interactive();
    ensure!(
        has_reference || problem.builtin.is_some() || !needs_answers || matches!(supply, Supply::Tests),
        "there is nothing to tell the right answer; give --reference, or add a brute.py or another brute.EXT"
    );
    Ok(supply)
}

fn save(request: &Request, input: &[u8]) -> Result<PathBuf> {
    if let Some(path) = &request.save {
        return files::replace(path, input).map(|()| path.into());
    }
    // Inside the problem's own folder it would pass for a test.
    let problem = request.problem.argument.as_ref().and_then(|problem| problem.canonicalize().ok());
    let enclosing =
        problem.filter(|problem| std::env::current_dir().is_ok_and(|here| here.starts_with(problem)));
    let mut name =
        enclosing.as_deref().and_then(Path::parent).unwrap_or(Path::new("")).join("counterexample.in");
    for number in 2u64.. {
        match File::create_new(&name).and_then(|mut file| file.write_all(input)) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                name.set_file_name(format!("counterexample-{number}.in"))
            }
            Err(error) => bail!("cannot write {}: {error}; name another place with --save", name.display()),
            Ok(()) => break,
        }
    }
    Ok(name)
}
