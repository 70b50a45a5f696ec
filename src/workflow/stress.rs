//! `stress`: finds an input on which a solution fails, and makes it small.

pub mod answers;
pub mod attacks;
mod checked;
mod drafting;
mod examples;
mod methods;
mod pauses;
mod proof;
mod save;
pub mod saved_draft;
pub mod source_code;
pub mod sources;
mod target;
mod tracer;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use checked::CheckedBuild;
pub use examples::{can_find_fresh, find_fresh, proof_for, shrink_test};
use methods::Methods;
use olymp_base::files;
use olymp_judge::{Checking, Events, Flags, Jury, Purpose, Runner, Submission, TestFiles, made_plain};
use olymp_problem::{Source, Verdict};
use olymp_search::{Budget, Failure, Finding, Search, Trust};
use proof::Proof;
pub use proof::check_reference_on_samples;
pub use save::{Example, Keep, Saved, save_input};
use saved_draft::SavedDraft;
pub use target::JuryTarget;

use super::open::ProblemRequest;
use super::{destination, infer, rerun, solutions};

pub struct Request {
    pub problem: ProblemRequest,
    pub solution: PathBuf,
    pub language: Option<String>,
    pub seed: u64,
    pub duration: Duration,
    pub save: Option<PathBuf>,
    /// olymp shrinks this failing input, and searches for no other.
    pub from: Option<PathBuf>,
    /// This file and the next three take the place of the problem's own.
    pub generator: Option<PathBuf>,
    pub reference: Option<PathBuf>,
    pub validator: Option<PathBuf>,
    pub statement: Option<PathBuf>,
    pub generator_arguments: Vec<String>,
}

pub enum Stressed {
    /// This holds the compiler's message.
    NotCompiled(String),
    Searched(Box<Searched>),
}

pub struct Searched {
    pub search: Search,
    pub elapsed: Duration,
    /// These two say where the inputs were saved. The search is worth showing even if saving failed.
    pub saved: Option<Result<Saved>>,
    pub saved_undecided: Option<Result<PathBuf>>,
    /// The draft only guesses these upper bounds.
    pub guessed_limits: Vec<String>,
    /// This is the problem's folder, if the user may add files to it.
    pub own_folder: Option<String>,
    /// This is the file that `--statement` named.
    pub statement: Option<String>,
}

/// The input that `--from` names.
struct GivenInput {
    name: String,
    bytes: Vec<u8>,
    trust: Trust,
}

pub fn run(request: &Request, events: Events) -> Result<Stressed> {
    ensure!(
        request.problem.argument.is_some() || request.generator.is_some() || request.from.is_some(),
        "name a problem, as in `olymp stress choice mine.cpp`, or give --generator and --reference"
    );
    check_destination(request)?;
    let host = request.problem.host(events);
    let jury = problem_with_named_programs(request).open(Purpose::Searching, &host)?;
    let source = solutions::one(&jury, &request.solution, request.language.as_deref())?;
    host.begin("compiling");
    let submission = match jury.build(&source).submission {
        Ok(submission) => submission,
        Err((Verdict::CompileError, message)) => return Ok(Stressed::NotCompiled(message)),
        Err((_, message)) => bail!(message),
    };
    build_helpers(&jury)?;
    let searched = search_and_save(request, &jury, &source, &submission)?;
    Ok(Stressed::Searched(Box::new(searched)))
}

fn problem_with_named_programs(request: &Request) -> ProblemRequest {
    let mut problem = request.problem.clone();
    problem.flags = Flags {
        generator: request.generator.as_ref().map(Source::at),
        generator_arguments: request.generator_arguments.clone(),
        validator: request.validator.as_ref().map(Source::at),
        reference: request.reference.as_ref().map(Source::at),
        statement: request.statement.clone(),
        solutions: vec![request.solution.clone()],
        ..problem.flags
    };
    problem
}

fn search_and_save(
    request: &Request,
    jury: &Jury,
    source: &Source,
    submission: &Submission,
) -> Result<Searched> {
    let statement = request.statement.as_deref();
    let given = request.from.as_deref().map(read_given).transpose()?;
    let new_draft = drafting::draft_if_needed(jury, statement, given.as_ref().map(|given| &given.bytes[..]))?;
    let mut proof = Proof::new(jury, source, infer::statement(jury, statement)?.as_deref());
    let budget = Budget::Time(request.duration);
    let has_new_inputs = given.is_some() || methods::has_new_inputs(jury, new_draft.as_ref());
    let start = Instant::now();
    if has_new_inputs {
        proof.compare_reference_with_samples(budget.patience())?;
    }
    let draft = new_draft.as_ref().or(proof.saved_draft.as_ref().and_then(SavedDraft::unedited));
    let methods = Methods::new(jury, source, draft, &proof.pauses);
    let sources = match &given {
        Some(given) => vec![sources::of_given(jury, &given.name, &given.bytes, given.trust)],
        None => methods.sources(request.seed)?,
    };
    let checked = CheckedBuild::new(jury, source, submission, &proof.pauses);
    let target = JuryTarget::new(jury, submission).with_proof(&proof).with_checks(checked);
    let mut search =
        olymp_search::run(&target, olymp_search::Request { sources, budget, draft, secret: None })?;
    let elapsed = start.elapsed().saturating_sub(proof.pauses.total());

    if let Some(finding) = &mut search.finding {
        explain_crash(jury, source, &mut finding.failure);
    }
    let (tried, skipped) = (search.coverage.tried(), search.coverage.count_skipped());
    if skipped > tried {
        jury.host().warn(&format!("{skipped} inputs were skipped, and only {tried} were tried"));
    }
    if search.finding.is_none() && search.undecided.is_none() {
        ensure!(
            has_new_inputs,
            "the solution passes the problem's own tests, and olymp cannot make a new input; describe the input in \
             input.spec, or add a generator such as gen.py"
        );
        ensure!(
            search.coverage.new > 0,
            "the time ended before olymp had tried a new input; give a longer --duration"
        );
    }
    let guesses = draft.iter().flat_map(|draft| &draft.doubts).filter(|doubt| doubt.keeps_inputs_small());
    Ok(Searched {
        saved: search.finding.as_ref().map(|finding| save_finding(jury, finding, request.save.as_deref())),
        saved_undecided: search.undecided.as_ref().map(|found| save::save_undecided(&found.failure.input)),
        search,
        elapsed,
        guessed_limits: guesses.filter_map(|doubt| doubt.guess.clone()).collect(),
        own_folder: jury.problem().own_folder.as_ref().map(|folder| folder.display().to_string()),
        statement: statement.map(|file| file.display().to_string()),
    })
}

fn save_finding(jury: &Jury, finding: &Finding, named: Option<&Path>) -> Result<Saved> {
    let example = Example { input: &finding.failure.input, answer: finding.failure.answer.as_deref() };
    match named {
        Some(path) => save::save_as(jury, path, example),
        None if finding.is_new => save_input(jury, example, Keep::AsTest),
        None => save::save_failed_test(jury, example),
    }
}

/// Gives a crash its line, as `judge` does.
fn explain_crash(jury: &Jury, source: &Source, failure: &mut Failure) {
    let Some(evidence) = &mut failure.run.evidence else { return };
    let run = |checked: &Submission, is_late: &dyn Fn() -> bool| {
        let files = TestFiles::new(jury.host().keep("input", &failure.input)?, None);
        jury.run_on(checked, &jury.problem().data_for_new_input(), &files, Checking::Ending, is_late)
    };
    evidence.fault = rerun::best_fault(jury, source, failure.run.verdict, evidence.fault.take(), run);
}

/// Refuses a `--save` that would replace a file which this search reads.
fn check_destination(request: &Request) -> Result<()> {
    let Some(file) = &request.save else { return Ok(()) };
    let mut read = request.problem.paths();
    read.push(request.solution.clone());
    for named in
        [&request.generator, &request.reference, &request.validator, &request.from, &request.statement]
    {
        read.extend(named.clone());
    }
    if let Some(answer) = save::answer_beside(file) {
        destination::check_for_input(&answer, &read)?;
    }
    destination::check_for_input(file, &read)
}

/// Builds the jury's programs before the search. Their faults then show first, and compiling takes none of its time.
fn build_helpers(jury: &Jury) -> Result<()> {
    if let Some(generator) = sources::generator_of(jury) {
        jury.programs().helper("generator", generator)?;
    }
    jury.validators().prepare();
    if jury.reference().exists() {
        jury.reference().prepare()?;
    }
    Ok(())
}

/// Tidies the ends of the file's lines, because a validator is strict about them.
fn read_given(path: &Path) -> Result<GivenInput> {
    let saved = files::read(path)?;
    let mut bytes = Vec::new();
    for line in made_plain(&saved).trim_ascii_end().split(|&byte| byte == b'\n') {
        bytes.extend_from_slice(line.trim_ascii_end());
        bytes.push(b'\n');
    }
    // The user promises that a given input is legal, but an undecided one is still olymp's own guess.
    let trust = if save::is_undecided(path) { Trust::Guessed } else { Trust::Promised };
    Ok(GivenInput { name: path.display().to_string(), bytes, trust })
}
