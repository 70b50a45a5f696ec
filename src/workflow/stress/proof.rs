//! Decides whether the jury is sure enough of its answer to blame a solution.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use olymp_base::files;
use olymp_judge::{Checking, Doubt, Jury, Submission, TestFiles, TestRun};
use olymp_problem::{Checker, Source, TestData, Verdict};
use olymp_run::{BuildOptions, Debugging};
use olymp_search::IsCancelled;

use super::answers::AnswerRules;
use super::pauses::Pauses;
use super::saved_draft::SavedDraft;

/// This many other right solutions must agree with the reference on a failing input.
const SECOND_OPINIONS: usize = 2;

/// Old contest code reads and prints 64-bit numbers in the way of Windows. Linux takes that for a 32-bit number.
const WINDOWS_FORMAT: &str = "%I64";
const STANDARD_FORMAT: &str = "%ll";

pub struct Proof<'a> {
    pub jury: &'a Jury<'a>,
    pub solution: &'a Source,
    pub answer_rules: Option<AnswerRules>,
    pub saved_draft: Option<SavedDraft<'a>>,
    pub pauses: Pauses,
    /// These are built at the first failure.
    witnesses: OnceLock<Vec<Witness>>,
}

/// A right solution that must give the reference's answer: the reference itself with checks, or another one.
struct Witness {
    name: String,
    submission: Submission,
    kind: WitnessKind,
}

#[derive(Clone, Copy, PartialEq)]
enum WitnessKind {
    /// It is the reference with `STANDARD_FORMAT` in place of `WINDOWS_FORMAT`.
    PortedReference,
    ReferenceWithChecks,
    OtherSolution,
}

impl<'a> Proof<'a> {
    pub fn new(jury: &'a Jury<'a>, solution: &'a Source, statement: Option<&str>) -> Proof<'a> {
        let answer_rules = AnswerRules::of(jury, statement);
        Proof {
            jury,
            solution,
            answer_rules,
            saved_draft: SavedDraft::of(jury),
            witnesses: OnceLock::new(),
            pauses: Pauses::default(),
        }
    }

    /// A reference that is wrong on a sample is an error. Without a checker, it may have given another right answer.
    pub fn compare_reference_with_samples(&mut self, patience: Duration) -> Result<()> {
        let Some(difference) = first_difference_from_samples(self.jury, patience)? else { return Ok(()) };
        let Some(rules) = &mut self.answer_rules else { return Err(difference.error()) };
        let evidence = difference.run.evidence.as_deref().cloned().unwrap_or_default();
        ensure!(!rules.disagree_on_existence(&evidence), difference.error());
        let is_close =
            |looser: &TestData| passes(self.jury, &difference.reference, looser, &difference.files);
        if rules.doubt(self.jury, &difference.data, &evidence, is_close)?.is_none() {
            let Difference { name, test, .. } = &difference;
            let cause = format!(
                "the reference {name} differs from the answer to test {test}, so it is wrong, or several answers are right"
            );
            self.jury.host().warn(&cause);
            rules.note_difference_from_sample(cause);
        }
        Ok(())
    }

    /// Says why the output of `submission` may be right, although it differs from the answer.
    pub fn doubt_about_output(
        &self,
        submission: &Submission,
        data: &TestData,
        files: &TestFiles,
        run: &TestRun,
    ) -> Result<Option<Doubt>> {
        let (Some(rules), Some(evidence)) = (&self.answer_rules, &run.evidence) else { return Ok(None) };
        rules.doubt(self.jury, data, evidence, |looser| passes(self.jury, submission, looser, files))
    }

    /// Undefined behaviour in the reference, or a second right solution that differs, shows that the input is illegal
    /// or the answer is wrong. A witness that only breaks a limit shows nothing.
    pub fn doubt_about_reference(
        &self,
        data: &TestData,
        files: &TestFiles,
        is_cancelled: IsCancelled,
    ) -> Result<Option<Doubt>> {
        for Witness { name, submission, kind } in self.witnesses() {
            let run = self.jury.run_on(submission, data, files, Checking::Output, is_cancelled)?;
            ensure!(!run.was_cancelled(), "{name} was stopped");
            let cause = match (run.verdict, kind) {
                (Verdict::RuntimeError, WitnessKind::ReferenceWithChecks) => {
                    format!("the reference {name} has undefined behaviour{}: {}", at_line(&run), run.message)
                }
                (Verdict::RuntimeError, _) => format!("{name}, which should be right, crashes on this input"),
                (Verdict::WrongAnswer, _)
                    if self.doubt_about_output(submission, data, files, &run)?.is_some() =>
                {
                    continue;
                }
                (Verdict::WrongAnswer, WitnessKind::PortedReference) => format!(
                    "the reference {name} uses {WINDOWS_FORMAT}d, which works only on Windows; with \
                     {STANDARD_FORMAT}d it prints another answer"
                ),
                (Verdict::WrongAnswer, WitnessKind::ReferenceWithChecks) => {
                    format!("the reference {name} prints another answer when it is built with --debug")
                }
                (Verdict::WrongAnswer, WitnessKind::OtherSolution) => {
                    let cause = format!("{name}, which should be right, differs from the reference");
                    if self.answer_rules.is_some() {
                        return Ok(Some(Doubt::RightSolutionsDiffer(cause)));
                    }
                    cause
                }
                _ => continue,
            };
            return Ok(Some(Doubt::Reference(cause)));
        }
        Ok(None)
    }

    fn witnesses(&self) -> &[Witness] {
        self.witnesses.get_or_init(|| self.pauses.during(|| self.build_witnesses()))
    }

    /// A program that cannot be built here is left out.
    fn build_witnesses(&self) -> Vec<Witness> {
        let (programs, mut witnesses) = (self.jury.programs(), Vec::new());
        let Ok(reference) = self.jury.reference().source() else { return witnesses };
        let mut add = |source: &Source, kind| {
            let debug =
                if kind == WitnessKind::ReferenceWithChecks { Debugging::Always } else { Debugging::Never };
            self.jury.host().begin("compiling right solutions, to confirm the answer");
            if let Ok(submission) =
                programs.build_solution(source, &BuildOptions { debug, ..Default::default() }).submission
            {
                witnesses.push(Witness { name: source.content.file_name(), submission, kind });
            }
        };
        if reference.content.text().is_ok_and(|text| text.contains(WINDOWS_FORMAT)) {
            let mut ported = reference.clone();
            ported.replacements.push((WINDOWS_FORMAT.into(), STANDARD_FORMAT.into()));
            add(&ported, WitnessKind::PortedReference);
        }
        if programs.has_checks(reference) {
            add(reference, WitnessKind::ReferenceWithChecks);
        }
        let mut others = self.jury.reference().candidates();
        others.retain(|other| *other != reference && !files::is_same(other.path(), self.solution.path()));
        for other in others.into_iter().take(SECOND_OPINIONS) {
            add(other, WitnessKind::OtherSolution);
        }
        witnesses
    }
}

/// Gives a text such as ` at line 4`, or an empty one if the line of the crash is not known.
fn at_line(run: &TestRun) -> String {
    let fault = run.evidence.as_ref().and_then(|evidence| evidence.fault.as_ref());
    let place = fault.and_then(|fault| fault.place.as_ref());
    place.map_or(String::new(), |place| format!(" at line {}", place.line))
}

fn passes(jury: &Jury, submission: &Submission, data: &TestData, files: &TestFiles) -> Result<bool> {
    Ok(jury.run_on(submission, data, files, Checking::Output, &|| false)?.verdict == Verdict::Accepted)
}

/// A sample on which the reference does not get AC.
struct Difference {
    name: String,
    test: String,
    reference: Submission,
    data: TestData,
    files: TestFiles,
    run: TestRun,
}

impl Difference {
    fn error(&self) -> anyhow::Error {
        anyhow::anyhow!("{}: the reference is wrong on test {}: {}", self.name, self.test, self.run.message)
    }
}

/// Fails if the reference gets a sample wrong, because such a reference would blame a right solution.
pub fn check_reference_on_samples(jury: &Jury, patience: Duration) -> Result<()> {
    first_difference_from_samples(jury, patience)?.map_or(Ok(()), |difference| Err(difference.error()))
}

fn first_difference_from_samples(jury: &Jury, patience: Duration) -> Result<Option<Difference>> {
    let problem = jury.problem();
    if jury.reference().candidates().is_empty() || problem.kind.has_dialogue() {
        return Ok(None);
    }
    let source = jury.reference().source()?;
    let Ok(reference) = jury.programs().build_solution(source, &BuildOptions::default()).submission else {
        return Ok(None);
    };
    for test in problem.samples() {
        let (files, data, start) = (jury.files(test.data)?, problem.data[test.data].clone(), Instant::now());
        if files.answer.is_none() {
            continue;
        }
        let run = jury.run_on(&reference, &data, &files, Checking::Output, &|| start.elapsed() > patience)?;
        if run.verdict == Verdict::WrongAnswer {
            let (name, test) = (source.content.file_name(), test.name.clone());
            return Ok(Some(Difference { name, test, reference, data, files, run }));
        }
    }
    Ok(None)
}

/// Whether the problem's checker accepts the answers of the samples when it is given no answer.
pub fn checker_needs_no_answer(jury: &Jury) -> bool {
    let problem = jury.problem();
    let accepts = |data: usize| {
        let Ok(files) = jury.files(data) else { return false };
        let Some(output) = &files.answer else { return false };
        let check =
            jury.decider().try_output(&problem.data[data], &TestFiles::new(files.input, None), output);
        check.is_ok_and(|check| check.is_accepted)
    };
    let mut tests = problem.samples();
    if tests.is_empty() {
        tests.extend(problem.root.tests().first());
    }
    matches!(problem.checker, Checker::Programs(..)) && tests.iter().all(|test| accepts(test.data))
}
