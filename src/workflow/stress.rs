//! `stress`: finds an input on which a solution fails, and makes it small.

pub mod answers;
pub mod attacks;
mod checked;
mod examples;
mod methods;
mod pauses;
mod proof;
pub mod reading;
mod save;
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
use olymp_infer::Draft;
use olymp_judge::{
    Checking, Event, Events, Flags, InputSource, Jury, Purpose, Runner, Submission, TestFiles, made_plain,
};
use olymp_problem::{Source, Verdict};
use olymp_search::{Budget, Failure, Search, Trust};
use proof::Proof;
pub use proof::hold_reference_to_samples;
pub use save::{Example, Keep, Saved, under_new_name as save_input};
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
    /// A failing input to shrink, in place of a search.
    pub from: Option<PathBuf>,
    /// Each takes the place of the problem's own.
    pub generator: Option<PathBuf>,
    pub reference: Option<PathBuf>,
    pub validator: Option<PathBuf>,
    pub statement: Option<PathBuf>,
    pub generator_arguments: Vec<String>,
}

pub enum Stressed {
    /// With what the compiler said.
    NotCompiled(String),
    Searched(Box<Searched>),
}

pub struct Searched {
    pub search: Search,
    pub elapsed: Duration,
    /// Where the proved input and the undecided one are now. The search is worth showing even if saving failed.
    pub saved: Option<Result<Saved>>,
    pub saved_undecided: Option<Result<PathBuf>>,
    /// The upper bounds that the draft only guesses.
    pub guessed_limits: Vec<String>,
    /// The problem's folder, if the user may add files to it.
    pub own_folder: Option<String>,
    /// The file that `--statement` named.
    pub statement: Option<String>,
}

pub fn run(request: &Request, events: Events) -> Result<Stressed> {
    ensure!(
        request.problem.argument.is_some() || request.generator.is_some() || request.from.is_some(),
        "name a problem, as in `olymp stress choice mine.cpp`, or give --generator and --reference"
    );
    check_destination(request)?;
    let host = request.problem.host(events);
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
    let jury = problem.open(Purpose::Searching, &host)?;
    let source = solutions::one(&jury, &request.solution, request.language.as_deref())?;

    host.begin("compiling");
    let submission = match jury.build(&source).submission {
        Ok(submission) => submission,
        Err((Verdict::CompileError, message)) => return Ok(Stressed::NotCompiled(message)),
        Err((_, message)) => bail!(message),
    };
    build_helpers(&jury)?;
    let problem = jury.problem();
    let given = request.from.as_deref().map(read_given).transpose()?;
    let draft = draft_spec(&jury, request, given.as_ref().map(|(_, input)| &input[..]))?;
    let mut proof =
        Proof::new(&jury, &source, infer::statement(&jury, request.statement.as_deref())?.as_deref());
    let budget = Budget::Time(request.duration);
    let has_new_inputs = given.is_some() || methods::has_new_inputs(&jury, draft.as_ref());
    let start = Instant::now();
    if has_new_inputs {
        proof.compare_reference_with_samples(budget.patience())?;
    }
    let methods = Methods::new(&jury, &source, draft.as_ref(), &proof.pauses);
    let sources = match &given {
        Some((name, input)) => {
            // The user promises that a given input is legal, but an undecided one is still olymp's own guess.
            let trust = if save::is_undecided(Path::new(name)) { Trust::Guessed } else { Trust::Promised };
            vec![sources::of_given(&jury, name, input, trust)]
        }
        None => methods.sources(request.seed)?,
    };

    let wanted = olymp_search::Request { sources, budget, draft: draft.as_ref(), secret: None };
    let checked = CheckedBuild::new(&jury, &source, &submission, &proof.pauses);
    let target = JuryTarget::new(&jury, &submission).with_proof(&proof).with_checks(checked);
    let mut search = olymp_search::run(&target, wanted)?;
    let elapsed = start.elapsed().saturating_sub(proof.pauses.total());
    if let Some(finding) = &mut search.finding {
        explain_crash(&jury, &source, &mut finding.failure);
    }
    let (tried, skipped) = (search.coverage.tried(), search.coverage.count_skipped());
    if skipped > tried {
        host.warn(&format!("{skipped} inputs were skipped, and only {tried} were tried"));
    }
    if search.finding.is_none() && search.undecided.is_none() {
        ensure!(
            has_new_inputs,
            "the solution passes the problem's own tests, and olymp cannot make a new input; describe the input in \
             input.spec, or add a generator such as gen.py"
        );
        ensure!(search.coverage.new > 0, "no new input was tried to its end; give a longer --duration");
    }
    let saved = search.finding.as_ref().map(|finding| {
        let example = Example { input: &finding.failure.input, answer: finding.failure.answer.as_deref() };
        match &request.save {
            Some(path) => save::as_named(&jury, path, example),
            None if finding.is_new => save_input(&jury, example, Keep::AsTest),
            None => save::failed_test(&jury, example),
        }
    });
    let saved_undecided = search.undecided.as_ref().map(|found| save::undecided(&found.failure.input));
    let guesses = draft.iter().flat_map(|draft| &draft.doubts).filter(|doubt| doubt.keeps_inputs_small());
    Ok(Stressed::Searched(Box::new(Searched {
        search,
        elapsed,
        saved,
        saved_undecided,
        guessed_limits: guesses.filter_map(|doubt| doubt.guess.clone()).collect(),
        own_folder: problem.own_folder.as_ref().map(|folder| folder.display().to_string()),
        statement: request.statement.as_ref().map(|file| file.display().to_string()),
    })))
}

/// Gives a crash its line, as `judge` does.
fn explain_crash(jury: &Jury, source: &Source, failure: &mut Failure) {
    let Some(evidence) = &mut failure.run.evidence else { return };
    let run = |checked: &Submission, is_late: &dyn Fn() -> bool| {
        let files = TestFiles::new(jury.host().keep("input", &failure.input)?, None);
        jury.run_on(checked, &jury.problem().data_for_new_input(), &files, Checking::Ending, is_late)
    };
    evidence.fault = rerun::best_fault(jury, source, (failure.run.verdict, evidence.fault.take()), run);
}

fn check_destination(request: &Request) -> Result<()> {
    let Some(file) = &request.save else { return Ok(()) };
    let named =
        [&request.generator, &request.reference, &request.validator, &request.from, &request.statement];
    let read: Vec<PathBuf> = named
        .into_iter()
        .flatten()
        .chain([&request.solution])
        .cloned()
        .chain(request.problem.paths())
        .collect();
    save::answer_beside(file)
        .iter()
        .chain([file])
        .try_for_each(|file| destination::check_for_input(file, &read))
}

/// Now, so that their faults show first and their compiling takes none of the search's time.
fn build_helpers(jury: &Jury) -> Result<()> {
    if let Some(generator) = generator_of(jury) {
        jury.programs().helper("generator", generator)?;
    }
    jury.validators().prepare();
    if jury.reference().exists() {
        jury.reference().prepare()?;
    }
    Ok(())
}

fn generator_of<'a>(jury: &'a Jury) -> Option<&'a Source> {
    match jury.sources().new_inputs(None).first() {
        Some(InputSource::Generator(generator, _)) => Some(generator),
        _ => None,
    }
}

/// Its name, and its text as a validator wants it.
fn read_given(path: &Path) -> Result<(String, Vec<u8>)> {
    let saved = files::read(path)?;
    let plain = made_plain(&saved);
    let lines = plain.trim_ascii_end().split(|&byte| byte == b'\n');
    Ok((
        path.display().to_string(),
        lines.flat_map(|line| [line.trim_ascii_end(), b"\n"]).collect::<Vec<_>>().concat(),
    ))
}

/// A spec for a problem that has neither one nor a generator. It is shown, since it may be wrong.
fn draft_spec(jury: &Jury, request: &Request, given: Option<&[u8]>) -> Result<Option<Draft>> {
    let problem = jury.problem();
    let has_inputs = generator_of(jury).is_some() && given.is_none();
    if request.statement.is_some() {
        ensure!(
            problem.root.rules.spec.is_none(),
            "the problem has an input.spec, so --statement would have no effect"
        );
    } else if problem.root.rules.spec.is_some() || has_inputs || problem.kind.has_dialogue() {
        return Ok(None);
    }
    let mut drafted = infer::draft(jury, request.statement.as_deref(), None);
    if let Some(mut input) = given {
        let broken = drafted.as_ref().map(|draft| draft.spec.validate(&mut input));
        if let Ok(Ok(Some(rule))) = &broken {
            jury.host()
                .warn(&format!("the given file may be illegal, and the draft is widened to fit it: {rule}"));
        }
        if !matches!(broken, Ok(Ok(None))) {
            drafted = infer::draft(jury, request.statement.as_deref(), given);
        }
    }
    match drafted {
        Ok(draft) => {
            let advice = match problem.own_folder {
                Some(_) => "if it is wrong, correct it and save it as input.spec in the problem's folder",
                None => "if it is wrong, name a program that refuses illegal inputs, with --validator FILE",
            };
            (jury.host().events)(Event::Note(&format!(
                "going by this draft of the input; {advice}\n\n{}",
                draft.text
            )));
            Ok(Some(draft))
        }
        Err(error) if request.statement.is_some() => Err(error),
        Err(error) => {
            jury.host().warn(&format!("{error:#}"));
            Ok(None)
        }
    }
}
