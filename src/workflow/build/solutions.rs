//! Tries the jury's solutions on the new tests and on more inputs: the wrong ones must fail, and the right ones agree.

use anyhow::{Context, Result, bail, ensure};
use olymp_base::interrupt;
use olymp_formats::built;
use olymp_judge::{Counterexample, Jury, Legality, Runner, SolutionResult, Submission, hash_of_plain};
use olymp_problem::{Demand, JurySolution, Source, Verdict};
use olymp_search::schedule::Sizes;
use olymp_search::{Finding, Flaw, PartsToSearch, Search, Standing, count_tokens};

use super::plan::Kind;
use super::searching::{self, BRUTE_FORCE_SIZES};
use super::suite::{NewTest, Part, Suite, parts};
use crate::workflow::solutions;
use crate::workflow::stress::{self, Saved};

/// Right solutions are compared up to this size. The tests already try them on larger inputs.
const RIGHT_SIZES: Sizes = Sizes::UpTo(300);

/// What the build learned about one solution.
pub enum Note {
    IsReference,
    Agrees {
        inputs: usize,
    },
    Fails {
        verdict: Verdict,
        test: String,
    },
    /// A search found this test, on which it fails.
    Stopped {
        verdict: Verdict,
        test: String,
        numbers: usize,
    },
    /// A search found nothing.
    Passes {
        subtask: Part,
        inputs: usize,
    },
}

/// A solution that is declared right fails on an input.
pub struct Disagreement {
    pub solution: String,
    pub example: Counterexample,
    pub origin: String,
    pub saved: Result<Saved>,
}

pub fn stop_wrong_solutions(suite: &mut Suite, inputs: usize) -> Result<Vec<(String, Note)>> {
    let (mut notes, jury) = (Vec::new(), suite.open()?);
    for solution in jury.problem().solutions.iter().filter(|solution| !solution.is_reference) {
        for note in stop_one(suite, solution, inputs)? {
            notes.push((solution.name.clone(), note));
        }
    }
    Ok(notes)
}

/// Adds tests until the solution does no better than declared, or every part that it passes has been searched.
fn stop_one(suite: &mut Suite, solution: &JurySolution, inputs: usize) -> Result<Vec<Note>> {
    let (mut jury, mut notes) = (suite.open()?, Vec::new());
    let Some(submission) = &compile(&jury, &solution.name, &solution.source)? else { return Ok(notes) };
    let mut result = judge_solution(&jury, solution)?;
    notes.extend(
        result.first_failure().map(|test| Note::Fails { verdict: test.verdict, test: test.name.clone() }),
    );

    let flaw = flaw_of(solution);
    let (sizes, inputs) = flaw.sizes_and_count(inputs);
    let mut to_search = PartsToSearch::new(flaw, solution.points().map(|(_, most)| most));
    while let Some(index) = to_search.next(&standing(&jury, &result)) {
        let (part, group) = parts(jury.problem())[index];
        match searching::try_new_inputs(&jury, &solution.source, submission, group, sizes, inputs) {
            Ok(Search { finding: Some(finding), .. }) => {
                notes.extend(add_to_allowing_parts(&jury, suite, solution, &finding)?);
                jury = suite.open()?;
                result = judge_solution(&jury, solution)?;
            }
            Ok(Search { coverage, .. }) => {
                notes.push(Note::Passes { subtask: part, inputs: coverage.tried() })
            }
            // There may be no largest input, or no answer to it, and the other tests are still good.
            Err(error) if flaw == Flaw::OnlySlow && !interrupt::is_requested() => {
                jury.host().warn(&format!("{} is not stressed: {error:#}", solution.name));
            }
            Err(error) => return Err(error.context(format!("stressing {}", solution.name))),
        }
    }
    if result.is_fully_accepted() {
        jury.host().warn(&format!(
            "{} still passes every test; add one that stops it, or search longer with --inputs",
            solution.name
        ));
    }
    Ok(notes)
}

fn flaw_of(solution: &JurySolution) -> Flaw {
    let is_only_slow = solution.demands.iter().any(|demand| {
        matches!(demand, Demand::First(verdicts)
            if verdicts.contains(&Verdict::TimeLimit) && !verdicts.contains(&Verdict::WrongAnswer))
    });
    if is_only_slow { Flaw::OnlySlow } else { Flaw::Wrong }
}

fn standing(jury: &Jury, result: &SolutionResult) -> Standing {
    let mut passes_part = Vec::new();
    for (_, group) in parts(jury.problem()) {
        let own = result.groups.iter().find(|own| own.name == group.name);
        passes_part.push(own.map_or(result.verdict, |own| own.verdict) == Verdict::Accepted);
    }
    Standing { is_fully_accepted: result.is_fully_accepted(), score: result.score, passes_part }
}

fn add_to_allowing_parts(
    jury: &Jury,
    suite: &mut Suite,
    solution: &JurySolution,
    Finding { failure, .. }: &Finding,
) -> Result<Option<Note>> {
    let (input, mut allowing) = (jury.host().keep("input", &failure.input)?, Vec::new());
    for (part, group) in parts(jury.problem()) {
        if !matches!(jury.validators().validate(&group.rules, &input, &|| false)?, Legality::Illegal(_)) {
            allowing.push(part);
        }
    }
    let test = NewTest {
        kind: Kind::Found,
        hash: hash_of_plain(&failure.input),
        bytes: failure.input.len() as u64,
        input,
        answer: failure.answer.as_deref().map(|answer| jury.host().keep("answer", answer)).transpose()?,
        purpose: Some(format!("It stops {}.", solution.name)),
    };
    let file = solution.source.path().file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let word = file.replace(|character: char| !character.is_ascii_alphanumeric(), "-");
    // It runs first, as a small failing test tells a contestant the most.
    let stem = suite.add(test, &format!("00-{}-{word}", Kind::Found.name()), &allowing);
    let (verdict, numbers) = (failure.run.verdict, count_tokens(&failure.input));
    Ok(stem.map(|stem| Note::Stopped { verdict, test: format!("{}/{stem}", built::FOLDER), numbers }))
}

/// Runs each accepted solution on the tests. Compares the other right solutions with the reference on new inputs too.
pub fn compare_right_solutions(
    jury: &Jury,
    inputs: usize,
    notes: &mut Vec<(String, Note)>,
) -> Result<Option<Disagreement>> {
    let problem = jury.problem();
    let accepted = problem.solutions.iter().filter(|solution| solution.is_reference);
    let accepted = accepted.map(|solution| (solution.name.clone(), &solution.source, Some(solution)));
    let brute_force = problem.brute_force.iter().map(|source| (source.content.file_name(), source, None));
    // In a dialogue the interactor decides, so even the reference may fail on a new input.
    let reference = jury.reference().source().ok().filter(|_| !problem.kind.has_dialogue());
    let mut right = Vec::new();
    for (name, source, accepted) in accepted.chain(brute_force) {
        let Some(submission) = &compile(jury, &name, source)? else { continue };
        let mut finding = match accepted {
            Some(solution) => failed_test(jury, submission, solution)?,
            None => None,
        };
        let mut note = Note::IsReference;
        if finding.is_none() && reference != Some(source) {
            let sizes = if accepted.is_some() { RIGHT_SIZES } else { BRUTE_FORCE_SIZES };
            let search = searching::try_new_inputs(jury, source, submission, &problem.root, sizes, inputs)
                .with_context(|| format!("stressing {name}"))?;
            (finding, note) = (search.finding, Note::Agrees { inputs: search.coverage.tried() });
        }
        match finding {
            Some(finding) if accepted.is_none() && is_over_a_limit(finding.failure.run.verdict) => {
                jury.host().warn(&format!(
                    "{name} broke a limit on {}, so olymp did not compare it on more inputs",
                    finding.origin
                ));
            }
            Some(Finding { failure, origin, .. }) => {
                // The input does not become a test, because the reference may be the one that is wrong.
                let example = stress::Example { input: &failure.input, answer: failure.answer.as_deref() };
                let saved = stress::save_input(jury, example, stress::Keep::OutsideTests);
                return Ok(Some(Disagreement {
                    solution: name,
                    example: failure.counterexample(),
                    origin,
                    saved,
                }));
            }
            None => right.push((name, note)),
        }
    }
    notes.splice(..0, right);
    Ok(None)
}

/// Shrinks the first test that it fails. A broken limit says nothing about the answers, so it gets only a warning.
fn failed_test(jury: &Jury, submission: &Submission, solution: &JurySolution) -> Result<Option<Finding>> {
    let result = judge_solution(jury, solution)?;
    for (index, failed) in result.tests.iter().enumerate().filter(|(_, test)| test.verdict.is_failure()) {
        if !is_over_a_limit(failed.verdict)
            && let Some(finding) = searching::shrink_test(jury, submission, index)?.finding
        {
            return Ok(Some(finding));
        }
        jury.host().warn(&format!("{} gets {} on test {}", solution.name, failed.verdict, failed.name));
    }
    Ok(None)
}

fn is_over_a_limit(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
}

/// Warns and gives `None` if its language is not installed.
fn compile(jury: &Jury, name: &str, source: &Source) -> Result<Option<Submission>> {
    jury.host().begin(&format!("compiling {name}"));
    let build = jury.build(source);
    match build.submission {
        Ok(submission) => return Ok(Some(submission)),
        Err((_, why)) if build.lacks_tool => jury.host().warn(&format!("{name} is skipped: {why}")),
        Err((_, said)) => bail!("{name} does not compile:\n{said}"),
    }
    Ok(None)
}

fn judge_solution(jury: &Jury, solution: &JurySolution) -> Result<SolutionResult> {
    let result = solutions::judge_one(jury, &solution.source, jury.host().events)?;
    let fault = result.tests.iter().find(|test| test.verdict == Verdict::JudgeError);
    let cause = fault.map_or(result.message.clone(), |test| format!("{}: {}", test.name, test.message));
    ensure!(!result.has_judge_error(), "cannot judge {}: {cause}", solution.name);
    Ok(result)
}
