//! Tries the jury's solutions on the new tests and on more inputs: the wrong ones must fail, and the right ones agree.

use anyhow::{Context, Result, bail, ensure};
use olymp_base::interrupt;
use olymp_formats::built;
use olymp_judge::{Counterexample, Jury, Legality, Runner, SolutionResult, Submission};
use olymp_problem::{Demand, JurySolution, Source, Verdict};

use super::folder::hash_of;
use super::recipes::Kind;
use super::suite::{NewTest, Part, Suite, parts, patience};
use crate::workflow::solutions;
use crate::workflow::stress::counted::{Counted, Sizes};
use crate::workflow::stress::{self, Finding, Saved, Search};

/// Right solutions meet the larger sizes in the tests, and a brute force never does.
const RIGHT_SIZES: Sizes = Sizes::UpTo(300);
const BRUTE_FORCE_SIZES: Sizes = Sizes::UpTo(8);
/// One of the largest inputs counts as this many others.
const LARGEST_COST: usize = 100;

/// What became of a solution.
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
        notes.extend(stop(suite, solution, inputs)?.into_iter().map(|note| (solution.name.clone(), note)));
    }
    Ok(notes)
}

/// Searches each part that the solution passes, from the last, for as long as it does better than declared.
fn stop(suite: &mut Suite, solution: &JurySolution, inputs: usize) -> Result<Vec<Note>> {
    let (mut notes, mut searched) = (Vec::new(), Vec::new());
    let (sizes, inputs) = if is_only_slow(solution) {
        (Sizes::Largest, inputs.div_ceil(LARGEST_COST))
    } else {
        (Sizes::Any, inputs)
    };
    'judging: loop {
        let jury = &suite.open()?;
        let Some(submission) = &compiled(jury, &solution.name, &solution.source)? else {
            return Ok(notes);
        };
        let result = judged(jury, solution)?;
        if let (Some(test), []) = (result.first_failure(), &notes[..]) {
            notes.push(Note::Fails { verdict: test.verdict, test: test.name.clone() });
        }
        if !does_too_well(solution, &result) {
            return Ok(notes);
        }
        for (part, group) in parts(jury.problem()).into_iter().rev() {
            let own = result.groups.iter().find(|own| own.name == group.name);
            if own.map_or(result.verdict, |own| own.verdict) != Verdict::Accepted || searched.contains(&part)
            {
                continue;
            }
            searched.push(part);
            let counted = Counted { jury, submission, patience: patience(jury) };
            let Search { coverage, finding } = match counted.search(group, sizes, inputs) {
                // There may be no largest input, or no answer to it, and the other tests are still good.
                Err(error) if is_only_slow(solution) && !interrupt::is_requested() => {
                    jury.host().warn(&format!("{} is not stressed: {error:#}", solution.name));
                    continue;
                }
                search => search.with_context(|| format!("stressing {}", solution.name))?,
            };
            let Some(finding) = finding else {
                notes.push(Note::Passes { subtask: part, inputs: coverage.tried() });
                continue;
            };
            notes.extend(add_everywhere(jury, suite, solution, &finding)?);
            continue 'judging;
        }
        if result.is_fully_accepted() {
            jury.host().warn(&format!(
                "{} still passes every test; add one that stops it, or search longer with --inputs",
                solution.name
            ));
        }
        return Ok(notes);
    }
}

fn is_only_slow(solution: &JurySolution) -> bool {
    solution.demands.iter().any(|demand| {
        matches!(demand, Demand::First(verdicts)
            if verdicts.contains(&Verdict::TimeLimit) && !verdicts.contains(&Verdict::WrongAnswer))
    })
}

/// A slow solution is meant to pass some subtasks, and a wrong one none unless it is declared to have points.
fn does_too_well(solution: &JurySolution, result: &SolutionResult) -> bool {
    let most = solution.points().map(|(_, high)| high);
    result.is_fully_accepted()
        || most.map_or(!is_only_slow(solution), |most| result.score.is_some_and(|score| score > most + 1e-6))
}

fn add_everywhere(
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
        hash: hash_of(&failure.input),
        input,
        answer: failure.answer.as_deref().map(|answer| jury.host().keep("answer", answer)).transpose()?,
        purpose: Some(format!("It stops {}.", solution.name)),
    };
    let file = solution.source.path().file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let word = file.replace(|character: char| !character.is_ascii_alphanumeric(), "-");
    // It runs first, as a small failing test tells a contestant the most.
    let stem = suite.add(test, &format!("00-{}-{word}", Kind::Found.name()), &allowing);
    let (verdict, numbers) = (failure.run.verdict, stress::count_tokens(&failure.input));
    Ok(stem.map(|stem| Note::Stopped { verdict, test: format!("{}/{stem}", built::FOLDER), numbers }))
}

/// Holds each accepted solution to the tests, and those beside the reference and the brute force to more inputs.
pub fn compare_right_solutions(
    jury: &Jury,
    inputs: usize,
    notes: &mut Vec<(String, Note)>,
) -> Result<Option<Disagreement>> {
    let problem = jury.problem();
    let accepted = problem.solutions.iter().filter(|solution| solution.is_reference);
    let accepted = accepted.map(|solution| (solution.name.clone(), &solution.source, Some(solution)));
    let brute_force = problem.brute_force.iter().map(|source| (source.content.file_name(), source, None));
    // The first that builds gives the answers, unless nothing or the problem's own solver does.
    let mut is_reference = !problem.kind.has_dialogue() && jury.reference().builtin().is_none();
    let mut right = Vec::new();
    for (name, source, accepted) in accepted.chain(brute_force) {
        let Some(submission) = &compiled(jury, &name, source)? else { continue };
        let counted = Counted { jury, submission, patience: patience(jury) };
        let mut finding = accepted.map(|solution| failed_test(&counted, solution)).transpose()?.flatten();
        let mut note = Note::IsReference;
        if finding.is_none() && !std::mem::take(&mut is_reference) {
            let sizes = if accepted.is_some() { RIGHT_SIZES } else { BRUTE_FORCE_SIZES };
            let search =
                counted.search(&problem.root, sizes, inputs).with_context(|| format!("stressing {name}"))?;
            (finding, note) = (search.finding, Note::Agrees { inputs: search.coverage.tried() });
        }
        match finding {
            Some(finding) if accepted.is_none() && is_over_a_limit(finding.failure.run.verdict) => {
                jury.host().warn(&format!(
                    "{name} was compared no further than {}, where it broke a limit",
                    finding.origin
                ));
            }
            Some(Finding { failure, origin, .. }) => {
                // Not as a test of the problem, since the reference may be the one that is wrong.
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

/// The first test that it fails, shrunk. A broken limit says nothing against the answers, and gets a warning.
fn failed_test(counted: &Counted, solution: &JurySolution) -> Result<Option<Finding>> {
    let (jury, result) = (counted.jury, judged(counted.jury, solution)?);
    let tests = jury.problem().root.tests().into_iter().zip(&result.tests);
    for (test, failed) in tests.filter(|(_, result)| result.verdict.is_failure()) {
        if !is_over_a_limit(failed.verdict)
            && let Some(finding) = counted.shrink(test)?.finding
        {
            return Ok(Some(finding));
        }
        jury.host().warn(&format!("{} gets {} on test {}", solution.name, failed.verdict, test.name));
    }
    Ok(None)
}

fn is_over_a_limit(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
}

/// `None`, with a warning, if its language is not here.
fn compiled(jury: &Jury, name: &str, source: &Source) -> Result<Option<Submission>> {
    jury.host().begin(&format!("compiling {name}"));
    let build = jury.build(source);
    match build.submission {
        Ok(submission) => return Ok(Some(submission)),
        Err((_, why)) if build.lacks_tool => jury.host().warn(&format!("{name} is passed over: {why}")),
        Err((_, said)) => bail!("{name} does not compile:\n{said}"),
    }
    Ok(None)
}

fn judged(jury: &Jury, solution: &JurySolution) -> Result<SolutionResult> {
    let result = solutions::judge_one(jury, &solution.source, jury.host().events)?;
    let fault = result.tests.iter().find(|test| test.verdict == Verdict::JudgeError);
    let cause = fault.map_or(result.message.clone(), |test| format!("{}: {}", test.name, test.message));
    ensure!(!result.has_judge_error(), "cannot judge {}: {cause}", solution.name);
    Ok(result)
}
