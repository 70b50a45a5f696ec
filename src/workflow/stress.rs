//! `stress`: finds an input on which a solution fails, and makes it small.

mod examples;
mod save;
pub mod sources;
mod target;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
pub use examples::{can_find_fresh, find_fresh, shrink_test};
use olymp_base::files;
use olymp_judge::{Event, Events, Flags, InputSource, Jury, Purpose, Runner, made_plain};
use olymp_problem::{Source, Verdict};
use olymp_search::schedule::Sizes;
use olymp_search::{Budget, Kind, Search, Trust};
use olymp_spec::Spec;
pub use save::{Example, Keep, Saved, under_new_name as save_input};
use sources::NewInputs;
pub use target::{JuryTarget, hold_reference_to_samples};

use super::open::ProblemRequest;
use super::{destination, infer, solutions};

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
    Searched {
        search: Box<Search>,
        elapsed: Duration,
        /// Where the failing input is now. The search is worth showing even if saving failed.
        saved: Option<Result<Saved>>,
    },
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
    let spec = problem.root.rules.spec.as_ref().or(draft.as_ref());
    let sources = match &given {
        Some((name, input)) => vec![sources::of_given(&jury, name, input)],
        None => all_sources(&jury, spec, request.seed)?,
    };

    let (start, budget) = (Instant::now(), Budget::Time(request.duration));
    if sources.iter().any(|source| source.kind() != Kind::Tests) {
        hold_reference_to_samples(&jury, budget.patience())?;
    }
    let wanted = olymp_search::Request { sources, budget, draft: draft.as_ref(), secret: None };
    let search = olymp_search::run(&JuryTarget::new(&jury, &submission), wanted)?;
    let (tried, skipped) = (search.coverage.tried(), search.coverage.count_skipped());
    if skipped > tried {
        host.warn(&format!("{skipped} inputs were skipped, and only {tried} were tried"));
    }
    ensure!(tried > 0, "no input was tried to its end; give a longer --duration");
    if search.finding.as_ref().is_some_and(|finding| finding.is_new)
        && draft.as_ref().is_some_and(|draft| {
            draft.text().contains("# guess: ") || draft.text().contains("# not understood: ")
        })
    {
        host.warn("the counter-example may be illegal: check it against what the draft guesses or did not understand");
    }
    let saved = search.finding.as_ref().map(|finding| {
        let example = Example { input: &finding.failure.input, answer: finding.failure.answer.as_deref() };
        match &request.save {
            Some(path) => save::as_named(&jury, path, example),
            None if finding.is_new => save_input(&jury, example, Keep::AsTest),
            None => save_input(&jury, example, Keep::OutsideTests),
        }
    });
    Ok(Stressed::Searched { search: Box::new(search), elapsed: start.elapsed(), saved })
}

fn all_sources<'a>(
    jury: &'a Jury<'a>,
    spec: Option<&'a Spec>,
    seed: u64,
) -> Result<Vec<Box<dyn olymp_search::Source + 'a>>> {
    let wanted = NewInputs { spec, sizes: Sizes::Any, seed, trust: Trust::Promised };
    let mut sources = sources::of_new_inputs(jury, wanted);
    if sources.is_empty() {
        jury.require_tests()?;
    }
    // A built-in problem's tests come from its families, which start with smaller inputs.
    let has_families = sources.iter().any(|source| source.kind() == Kind::Families);
    if !has_families && !jury.sources().is_generator_named() {
        sources.push(sources::of_tests(jury, (0..jury.problem().root.tests().len()).collect()));
    }
    Ok(sources)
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
fn draft_spec(jury: &Jury, request: &Request, given: Option<&[u8]>) -> Result<Option<Spec>> {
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
            let advice = "if it is wrong, correct it and save it as input.spec in the problem's folder";
            (jury.host().events)(Event::Note(&format!(
                "going by this draft of the input; {advice}\n\n{}",
                draft.text
            )));
            Ok(Some(draft.spec))
        }
        Err(error) if request.statement.is_some() => Err(error),
        Err(error) => {
            jury.host().warn(&format!("{error:#}"));
            Ok(None)
        }
    }
}
