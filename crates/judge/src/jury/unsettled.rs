//! Settles what a problem's files leave open, by trying its programs on one test before any solution is judged.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, bail};
use olymp_problem::{
    Answer, Check, Checker, Input, Kind, Pipes, Points, Protocol, Scale, Source, Stop, Test, TestData,
    Verdict,
};
use olymp_run::Helper;

use super::Jury;
use crate::calling::{Caller, PATIENCE};
use crate::runner::{Runner, Submission};
use crate::settling::broken_outputs;
use crate::test_files::TestFiles;
use crate::{decider, protocols};

/// One test with a right output and some wrong ones, to try a checker on.
pub struct Examples<'a> {
    pub data: &'a TestData,
    pub files: TestFiles,
    /// Each has its name in messages. The answer comes first, if the test has one.
    pub outputs: Vec<(&'static str, PathBuf)>,
}

impl Jury<'_> {
    pub fn examples(&self) -> Result<Examples<'_>> {
        let Some(test) = self.test_to_try() else { bail!("{} has no tests", self.problem.name) };
        let files = self.files(test.data)?;
        let mut outputs = Vec::from_iter(files.answer.clone().map(|answer| ("the answer", answer)));
        outputs.extend(broken_outputs(self.host, &files)?);
        Ok(Examples { data: &self.problem.data[test.data], files, outputs })
    }

    /// What a checker says about each example, with its points on no scale.
    pub fn try_checker(
        &self,
        program: &Helper,
        protocol: Protocol,
        arguments: &[String],
        examples: &Examples,
    ) -> Result<Vec<Result<Check>>> {
        let checker =
            Caller { executor: self.executor()?, program, protocol, arguments, files: &examples.files };
        let mut checks = Vec::new();
        for (_, output) in &examples.outputs {
            checks.push(protocols::verdict(protocol, &checker.try_check(output)?));
        }
        Ok(checks)
    }

    /// Whether the problem's checker gives a number of points to any of the examples.
    pub fn checker_gives_points(&self, examples: &Examples) -> Result<bool> {
        let Checker::Programs(checkers, protocol) = &self.problem.checker else { return Ok(false) };
        let checker = self.programs().helper("checker", &checkers[0])?;
        let checks = self.try_checker(&checker, *protocol, decider::arguments(examples.data, 0), examples)?;
        Ok(checks.iter().flatten().any(|check| check.points != Points::Full || check.partly.is_some()))
    }

    /// Whether the checker gives no verdict with its arguments, but does without them.
    fn checker_fails_on_arguments(&self) -> Result<bool> {
        let Checker::Programs(checkers, protocol) = &self.problem.checker else { return Ok(false) };
        let (checker, examples) = (self.programs().helper("checker", &checkers[0])?, self.examples()?);
        let gives_verdict = |arguments: &[String]| {
            anyhow::Ok(self.try_checker(&checker, *protocol, arguments, &examples)?.iter().any(Result::is_ok))
        };
        Ok(!gives_verdict(decider::arguments(examples.data, 0))? && gives_verdict(&[])?)
    }

    /// A test with an answer tells the most, and a stored one costs the least.
    fn test_to_try(&self) -> Option<Test> {
        let cost = |test: &&Test| {
            let TestData { input, answer, .. } = &self.problem.data[test.data];
            (
                matches!(answer, Answer::Absent),
                matches!(answer, Answer::FromReference),
                !matches!(input, Input::Stored(_)),
            )
        };
        self.problem.root.tests().into_iter().min_by_key(cost).cloned()
    }

    /// `solutions` are those under test. Without a test whose files can be made, the first output that is checked
    /// settles the checker's protocol.
    pub(super) fn settle(&mut self, solutions: &[PathBuf]) -> Result<()> {
        let Some(test) = self.test_to_try() else { return Ok(()) };
        self.settle_pipes(&test, solutions)?;
        if self.problem.unsettled.checker_protocol
            && let Ok(files) = self.files(test.data)
        {
            let settled = self.decider().checker_protocol(&self.problem.data[test.data], &files)?;
            if let Checker::Programs(_, protocol) = &mut self.problem.checker {
                *protocol = settled;
            }
            self.problem.unsettled.checker_protocol = false;
        }
        if self.problem.unsettled.whether_checker_takes_arguments
            && self.checker_fails_on_arguments().unwrap_or(false)
        {
            self.problem.data.iter_mut().for_each(|data| data.checker_arguments.clear());
        }
        if self.problem.unsettled.whether_printing_counts {
            self.settle_printing(&test);
        }
        if self.problem.unsettled.whether_points_add_up
            && self.examples().and_then(|examples| self.checker_gives_points(&examples)).unwrap_or(false)
        {
            (self.problem.is_scored, self.problem.root.stop) = (true, Stop::Never);
            for data in &mut self.problem.data {
                data.scale = Scale::Absolute { most: None, is_required: false };
            }
        }
        Ok(())
    }

    /// A judge tries an interactor only once a reply can be read in two ways. A package has to know before.
    pub(super) fn settle_interactor(&mut self) -> Result<()> {
        let (Some(test), true) = (self.test_to_try(), self.problem.unsettled.interactor_protocol) else {
            return Ok(());
        };
        let Kind::Interactive { interactor, .. } = &self.problem.kind else { return Ok(()) };
        let (interactor, files) = (interactor.clone(), self.files(test.data)?);
        match self.decider().interactor_protocol(&interactor, &files)? {
            Some(protocol) => {
                self.problem.kind = Kind::Interactive { interactor, protocol };
                self.problem.unsettled.interactor_protocol = false;
            }
            None => self.host.warn(
                "the interactor rejects no senseless dialogue, so only its exit code is taken for its verdict; \
                 `checker_protocol` in problem.toml names its protocol",
            ),
        }
        Ok(())
    }

    /// The task's own grader opens the pipes, so any solution that passes a test shows which way is the right one.
    fn settle_pipes(&mut self, test: &Test, solutions: &[PathBuf]) -> Result<()> {
        let ways = std::mem::take(&mut self.problem.unsettled.pipes);
        if ways.is_empty() {
            return Ok(());
        }
        let reference = self.built_reference();
        let has_reference = reference.is_some();
        let mut under_test = solutions.iter().filter(|path| path.is_file()).map(Source::at);
        if let Some(submission) =
            reference.or_else(|| under_test.find_map(|own| self.build(&own).submission.ok()))
        {
            for &way in &ways {
                self.set_pipes(way);
                match self.verdict_of(&submission, test) {
                    Some(Verdict::Accepted) => return Ok(()),
                    // A grader for an old CMS could not have opened its pipes, so the solution is simply wrong.
                    Some(Verdict::WrongAnswer) if way == Pipes::Named && !has_reference => break,
                    _ => {}
                }
            }
        }
        if ways.contains(&Pipes::Standard) {
            bail!(
                "{}: no solution passes test {}, so olymp cannot tell how the grader gets its pipes; \
                 set `user_io` to `fifo_io` or `std_io` in problem.json",
                self.problem.name,
                test.name
            );
        }
        // The task has declared named pipes, and nothing shows that it is for an old CMS.
        self.set_pipes(Pipes::Named);
        Ok(())
    }

    fn settle_printing(&mut self, test: &Test) {
        let Some(reference) = self.built_reference() else { return };
        if self.verdict_of(&reference, test) != Some(Verdict::WrongAnswer) {
            return;
        }
        self.problem.takes_printed_output = true;
        if self.verdict_of(&reference, test) == Some(Verdict::Accepted) {
            self.host.warn(
                "the task has no `outfile`, which means output.txt, but the official solution prints its output; \
                 what a solution prints counts too",
            );
        } else {
            self.problem.takes_printed_output = false;
        }
    }

    fn built_reference(&self) -> Option<Submission> {
        self.build(self.reference().source().ok()?).submission.ok()
    }

    /// The run has a deadline, since with the wrong pipes both sides may wait for each other.
    fn verdict_of(&self, submission: &Submission, test: &Test) -> Option<Verdict> {
        let deadline = Instant::now() + PATIENCE + 2 * self.problem.limits.time;
        self.run(submission, test, &|| Instant::now() > deadline).ok().map(|run| run.verdict)
    }

    fn set_pipes(&mut self, way: Pipes) {
        if let Kind::Managed { pipes, .. } = &mut self.problem.kind {
            *pipes = way;
        }
    }
}
