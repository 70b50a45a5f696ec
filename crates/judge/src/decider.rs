//! Decides whether an output is right. It compares tokens, or calls the problem's
//! checker, interactor or grader with the arguments of its protocol.

use std::fs::File;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use olymp_base::files;
use olymp_problem::{
    Answer, Check, Checker, Comparison, Grade, Grader, Kind, Pairing, Points, Problem, Protocol, Source,
    TestData, Verdict,
};
use olymp_run::{Call, Helper, Reply, read_ends};

use crate::calling::{Caller, PATIENCE};
use crate::interactive::JuryRun;
use crate::once::Once;
use crate::plain::made_plain;
use crate::programs::Programs;
use crate::test_files::{Pass, TestFiles};
use crate::tokens;
use crate::{protocols, settling};

#[derive(Clone, Copy)]
pub struct Decider<'a> {
    pub(crate) programs: Programs<'a>,
    tried: &'a TriedProtocols,
}

/// What trying has shown about the programs whose protocol nobody declared.
#[derive(Default)]
pub(crate) struct TriedProtocols {
    checker: Once<Protocol>,
    interactor: Once<Option<Protocol>>,
}

impl<'j> Decider<'j> {
    pub(crate) fn new(programs: Programs<'j>, tried: &'j TriedProtocols) -> Decider<'j> {
        Decider { programs, tried }
    }

    /// An error is the jury's fault.
    pub fn check(&self, data: &TestData, files: &TestFiles, output: &Path) -> Result<Check> {
        self.check_until(data, files, output, &|| false)
    }

    /// The same for a made-up output, on which a checker gets only a few seconds.
    pub fn try_output(&self, data: &TestData, files: &TestFiles, output: &Path) -> Result<Check> {
        let start = Instant::now();
        self.check_until(data, files, output, &|| start.elapsed() > PATIENCE)
    }

    /// The same, but a checker program is stopped once `is_cancelled` says so.
    pub fn check_until(
        &self,
        data: &TestData,
        files: &TestFiles,
        output: &Path,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<Check> {
        match &self.programs.problem.checker {
            Checker::Tokens(_) => {
                let answer = files.answer.as_deref().context("the test has no answer to compare with")?;
                let (comparison, answer, output) =
                    (self.comparison(data), files::read(answer)?, files::read(output)?);
                let mut check = tokens::check(&comparison, &answer, &output);
                // A no-break space in the answer may have been meant.
                if let (false, Answer::Stored(stored)) = (check.is_accepted, &data.answer)
                    && !output.is_ascii()
                    && let saved = stored.read()?
                    && made_plain(&saved) == answer
                    && tokens::check(&comparison, &saved, &output).is_accepted
                {
                    check = Check::accepted();
                }
                data.scale.apply(check).context("comparing tokens")
            }
            Checker::Builtin(builtin) => {
                let (output, answer) =
                    (files::read(output)?, files.answer.as_deref().map(files::read).transpose()?);
                if answer.as_ref() == Some(&output) {
                    return Ok(Check::accepted());
                }
                builtin.check(&files::read(&files.input)?, &output, answer.as_deref())
            }
            Checker::Programs(checkers, _) => {
                let (protocol, mut check) = (self.checker_protocol(data, files)?, Check::accepted());
                for (index, source) in checkers.iter().enumerate() {
                    let checker = self.programs.helper("checker", source)?;
                    let caller = self.caller(&checker, protocol, arguments(data, index), files)?;
                    let reply = caller.check(output, is_cancelled)?;
                    check = on_scale(
                        data,
                        &checker,
                        verdict_on(self.programs.problem, files, protocol, &reply)?,
                    )?;
                    if passes_on(protocol, files) {
                        check = pass_on(check, &reply.output, &reply)?;
                    }
                    if !check.is_accepted {
                        break;
                    }
                }
                Ok(check)
            }
        }
    }

    /// The first bytes of an output and of the answer that differ as tokens.
    pub(crate) fn where_they_differ(
        &self,
        data: &TestData,
        output: &Path,
        answer: &Path,
    ) -> Option<(u64, u64)> {
        let comparison = self.comparison(data);
        if comparison.pairing == Pairing::AnyOrder {
            return None;
        }
        let (output, answer) = (files::read(output).ok()?, files::read(answer).ok()?);
        let difference = tokens::first_difference(&comparison, &answer, &output)?;
        Some((difference.in_output as u64, difference.in_answer as u64))
    }

    pub fn comparison(&self, data: &TestData) -> Comparison {
        match (&data.comparison, &self.programs.problem.checker) {
            (Some(comparison), _) | (None, Checker::Tokens(comparison)) => comparison.clone(),
            (None, _) => Comparison::default(),
        }
    }

    /// The declared protocol, or else the one that the checker shows on the first test that it is asked about.
    pub(crate) fn checker_protocol(&self, data: &TestData, files: &TestFiles) -> Result<Protocol> {
        let problem = self.programs.problem;
        let Checker::Programs(checkers, declared) = &problem.checker else { return Ok(Protocol::default()) };
        // What the checker of a pass prints is the next input, and no verdict.
        let prints_inputs = matches!(&problem.kind, Kind::Passes { each, .. } if !each.is_interactive());
        if !problem.unsettled.checker_protocol || prints_inputs {
            return Ok(*declared);
        }
        self.tried.checker.get(|| {
            let checker = self.programs.helper("checker", &checkers[0])?;
            let caller = self.caller(&checker, Protocol::Testlib, arguments(data, 0), files)?;
            settling::protocol_of_checker(caller, self.programs.host)
        })
    }

    /// Tries an interactor whose protocol nobody declared. Returns `None` if that shows nothing.
    pub(crate) fn interactor_protocol(
        &self,
        interactor: &Source,
        files: &TestFiles,
    ) -> Result<Option<Protocol>> {
        self.tried.interactor.get(|| {
            let interactor = self.programs.helper("interactor", interactor)?;
            let files = TestFiles::new(files.input.clone(), files.answer.clone());
            let caller = self.caller(&interactor, Protocol::Testlib, &[], &files)?;
            settling::protocol_of_interactor(caller, self.programs.host)
        })
    }

    /// Without a declared protocol, exit code 0 and a small number in the log may be a share of the points.
    fn protocol_of_reply(&self, interactor: &Source, files: &TestFiles, reply: &Reply) -> Result<Protocol> {
        let may_be_share = protocols::logged_share(reply).is_some_and(|share| (0.0..1.0).contains(&share));
        if reply.outcome.exit_code() != Some(0) || !may_be_share {
            return Ok(Protocol::Testlib);
        }
        // Only CMS has messages of this form.
        if protocols::logged_after("translate:", reply).is_some() {
            return Ok(Protocol::Cms);
        }
        self.interactor_protocol(interactor, files)?.with_context(|| {
            format!(
                "{} exits with 0 and logs a number below 1. If that is its share of the points, pass \
                 --checker-protocol cms, and if not, --checker-protocol testlib",
                reply.title
            )
        })
    }

    fn caller<'a>(
        &'a self,
        program: &'a Helper,
        protocol: Protocol,
        arguments: &'a [String],
        files: &'a TestFiles,
    ) -> Result<Caller<'a>> {
        Ok(Caller { executor: self.programs.executor()?, program, protocol, arguments, files })
    }

    /// The jury's side of a dialogue, on the pipes from the solution and to it.
    /// If the problem has a checker, that reads what the interactor wrote, unless this is to be kept as an answer.
    pub(crate) fn interact(
        &self,
        (source, protocol): (&Source, Protocol),
        data: &TestData,
        files: &TestFiles,
        (from_solution, to_solution): (File, File),
        kept_output: Option<&Path>,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<JuryRun> {
        let interactor = self.programs.helper("interactor", source)?;
        let caller = self.caller(&interactor, protocol, arguments(data, 0), files)?;
        let reply = caller.talk(from_solution, to_solution, is_cancelled)?;
        let written = reply.folder.join(Pass::WRITTEN);
        let conclude = || {
            let protocol = if self.programs.problem.unsettled.interactor_protocol {
                self.protocol_of_reply(source, files, &reply)?
            } else {
                protocol
            };
            let talked =
                on_scale(data, &interactor, verdict_on(self.programs.problem, files, protocol, &reply)?)?;
            let has_checker = matches!(self.programs.problem.checker, Checker::Programs(..));
            if passes_on(protocol, files) {
                return pass_on(talked, &written, &reply);
            }
            if let Some(kept) = kept_output.filter(|_| written.is_file()) {
                files::write_scratch(kept, &files::read(&written)?)?;
            }
            if !talked.is_accepted
                || !has_checker
                || kept_output.is_some()
                || files.pass.as_ref().is_some_and(|pass| !pass.is_checked)
            {
                return Ok(talked);
            }
            let checked = self.check(data, files, &written)?;
            let keeps_points = checked.is_accepted && checked.points == Points::Full;
            Ok(Check { points: if keeps_points { talked.points } else { checked.points }, ..checked })
        };
        Ok(JuryRun { check: conclude(), outcome: reply.outcome.clone() })
    }

    /// The manager's side of a dialogue. It gets a pair of `pipes` for each process.
    /// If the problem has a checker, that reads what the manager printed, unless this is to be kept as an answer.
    pub(crate) fn manage(
        &self,
        manager: &Source,
        data: &TestData,
        files: &TestFiles,
        pipes: &[[&Path; 2]],
        kept_output: Option<&Path>,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<JuryRun> {
        let manager = self.programs.helper("manager", manager)?;
        let call = Call::new(self.programs.executor()?, &manager)?;
        let call = call.given(vec![("input.txt".into(), files.input.clone())]);
        let reply = pipes
            .iter()
            .flatten()
            .fold(call, |call, pipe| call.named_pipe(pipe))
            .run(Some(&files.input), is_cancelled)?;
        let check = match (&self.programs.problem.checker, kept_output) {
            (Checker::Programs(..), _) if reply.outcome.exit_code() != Some(0) => Err(reply.fault()),
            (Checker::Programs(..), Some(kept)) => {
                files::write_scratch(kept, &files::read(&reply.output)?).map(|()| Check::accepted())
            }
            (Checker::Programs(..), None) => self.check(data, files, &reply.output),
            _ => protocols::verdict(Protocol::Cms, &reply).and_then(|check| on_scale(data, &manager, check)),
        };
        Ok(JuryRun { check, outcome: reply.outcome.clone() })
    }

    /// A grader reads a verdict and a score for each child of a group, and prints the group's own.
    pub(crate) fn run_grader(&self, grader: &Grader, children: &[Grade]) -> Result<Grade> {
        let helper = self.programs.helper("grader", &grader.source)?;
        let line = |child: &Grade| match child.verdict {
            Verdict::Accepted | Verdict::WrongAnswer | Verdict::TimeLimit => {
                format!("{} {}\n", child.verdict, child.score)
            }
            _ => format!("RTE {}\n", child.score),
        };
        let call = Call::new(self.programs.executor()?, &helper)?.words(&grader.arguments);
        let results = call.folder.join("results");
        files::write_scratch(&results, children.iter().map(line).collect::<String>().as_bytes())?;
        printed_grade(&call.run(Some(&results), &|| false)?.succeeded()?)
    }
}

fn verdict_on(problem: &Problem, files: &TestFiles, protocol: Protocol, reply: &Reply) -> Result<Check> {
    let asks_for_more = protocol == Protocol::Kattis && reply.folder.join(Pass::NEXT_INPUT).exists();
    ensure!(
        files.pass.is_some() || !asks_for_more,
        "{} asks for another pass, but the problem is not multi-pass",
        reply.title
    );
    let is_logged = problem.judge_rules.trusts_logged_verdict && protocol == Protocol::Testlib;
    let logged = if is_logged { protocols::logged_verdict(reply) } else { None };
    logged.unwrap_or_else(|| protocols::verdict(protocol, reply))
}

/// Whether what the jury writes in this pass is the input of the next. Kattis's programs ask for a pass themselves.
fn passes_on(protocol: Protocol, files: &TestFiles) -> bool {
    protocol != Protocol::Kattis && files.pass.as_ref().is_some_and(|pass| !pass.is_last)
}

fn pass_on(check: Check, written: &Path, reply: &Reply) -> Result<Check> {
    if check.is_accepted {
        std::fs::copy(written, reply.folder.join(Pass::NEXT_INPUT))
            .context("cannot keep the next pass's input")?;
    }
    Ok(check)
}

pub(crate) fn arguments(data: &TestData, checker: usize) -> &[String] {
    data.checker_arguments.get(checker).map_or(&[], Vec::as_slice)
}

fn on_scale(data: &TestData, helper: &Helper, check: Check) -> Result<Check> {
    data.scale.apply(check).map_err(|fault| anyhow::anyhow!("{} {fault}", helper.title))
}

fn printed_grade(reply: &Reply) -> Result<Grade> {
    let said = read_ends(&reply.output, 200, 0)?;
    let parse = || {
        let (code, score) = said.trim().split_once(char::is_whitespace)?;
        let verdict = Verdict::from_code(&code.replace("RTE", "RE"))?;
        let score = score.trim().parse().ok().filter(|score: &f64| score.is_finite())?;
        (Verdict::Accepted..=Verdict::RuntimeError).contains(&verdict).then_some(Grade { verdict, score })
    };
    parse().with_context(|| format!("{} printed `{}`, not a verdict and a score", reply.title, said.trim()))
}
