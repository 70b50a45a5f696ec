//! Decides whether an output is right. It compares tokens, or calls the problem's
//! checker, interactor or grader with the arguments of its protocol.

use std::fs::File;
use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use olymp_base::files;
use olymp_problem::{
    Answer, Check, Checker, Comparison, Grade, Grader, Points, Protocol, Source, TestData, Verdict,
};
use olymp_run::{Call, Helper, Reply, read_ends};

use crate::interactive::Dialogue;
use crate::plain::made_plain;
use crate::programs::Programs;
use crate::protocols;
use crate::test_files::{Pass, TestFiles};
use crate::tokens;

#[derive(Clone, Copy)]
pub struct Decider<'a> {
    pub(crate) programs: Programs<'a>,
    pub(crate) printed_protocol: &'a OnceLock<Protocol>,
}

impl<'j> Decider<'j> {
    pub(crate) fn new(programs: Programs<'j>, printed_protocol: &'j OnceLock<Protocol>) -> Decider<'j> {
        Decider { programs, printed_protocol }
    }

    /// An error is the jury's fault.
    pub fn check(&self, data: &TestData, files: &TestFiles, output: &Path) -> Result<Check> {
        self.check_until(data, files, output, &|| false)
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
            Checker::Programs(checkers, protocol) => {
                let mut check = Check::accepted();
                for (index, source) in checkers.iter().enumerate() {
                    let checker = self.programs.helper("checker", source)?;
                    let arguments = data.checker_arguments.get(index).cloned().unwrap_or_default();
                    check = on_scale(
                        data,
                        &checker,
                        self.run_checker(&checker, *protocol, &arguments, files, output, is_cancelled)?,
                    )?;
                    if !check.is_accepted {
                        break;
                    }
                }
                Ok(check)
            }
        }
    }

    /// The first bytes of an output and of the answer that differ as tokens.
    pub(crate) fn where_they_differ(&self, data: &TestData, output: &Path, answer: &Path) -> (u64, u64) {
        let (Ok(output), Ok(answer)) = (files::read(output), files::read(answer)) else { return (0, 0) };
        let difference = tokens::first_difference(&self.comparison(data), &answer, &output);
        difference.map_or((0, 0), |difference| (difference.in_output as u64, difference.in_answer as u64))
    }

    pub(crate) fn comparison(&self, data: &TestData) -> Comparison {
        match (&data.comparison, &self.programs.problem.checker) {
            (Some(comparison), _) | (None, Checker::Tokens(comparison)) => comparison.clone(),
            (None, _) => Comparison::default(),
        }
    }

    fn run_checker(
        &self,
        checker: &Helper,
        protocol: Protocol,
        arguments: &[String],
        files: &TestFiles,
        output: &Path,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<Check> {
        let ask =
            |protocol, output| self.call_checker(checker, protocol, arguments, files, output, is_cancelled);
        let protocol = self.printed_protocol.get().copied().unwrap_or(protocol);
        let reply = ask(protocol, output)?;
        let verdict = verdict_on(files, protocol, &reply);
        if protocol == Protocol::Testlib && files.pass.as_ref().is_some_and(|pass| !pass.is_last) {
            return verdict.and_then(|check| pass_on(check, &reply.output, &reply));
        }
        if protocol != Protocol::Testlib {
            return verdict;
        }
        // A checker may break on files in the wrong order. With the answer for both, the order cannot matter.
        let telling = match &files.answer {
            Some(answer) if verdict.is_err() && reply.outcome.exit_code() != Some(0) => {
                ask(protocol, answer)?
            }
            _ => reply,
        };
        let Some(printed) = protocols::printed_protocol(&telling)? else { return verdict };
        let printed = *self.printed_protocol.get_or_init(|| printed);
        let (title, name) = (&checker.title, printed.name());
        self.programs.host.warn(&format!(
            "{title} prints its verdict, so it is run by the protocol `{name}`; --checker-protocol chooses one"
        ));
        protocols::verdict(printed, &ask(printed, output)?)
    }

    pub(crate) fn call_checker<'a>(
        &'a self,
        checker: &'a Helper,
        protocol: Protocol,
        arguments: &[String],
        files: &TestFiles,
        output: &Path,
        is_cancelled: &'a (dyn Fn() -> bool + Sync),
    ) -> Result<Reply<'a>> {
        let input = files.pass.as_ref().map_or(&files.input, |pass| &pass.checker_input);
        let (call, answer) =
            (self.call_for(checker, files)?.until(is_cancelled).file(Some(input))?, files.answer.as_deref());
        match protocol {
            Protocol::Testlib | Protocol::Sinol | Protocol::Ejudge => {
                call.file(Some(output))?.file(answer)?.words(arguments).run(None)
            }
            Protocol::Cms | Protocol::Tcframe => {
                call.file(answer)?.file(Some(output))?.words(arguments).run(None)
            }
            Protocol::Kattis => with_feedback_folder(call.file(answer)?).words(arguments).run(Some(output)),
        }
    }

    /// The jury's side of a dialogue, on the pipes from the solution and to it.
    pub(crate) fn interact(
        &self,
        interactor: &Source,
        protocol: Protocol,
        data: &TestData,
        files: &TestFiles,
        (from_solution, to_solution): (File, File),
    ) -> Result<Dialogue> {
        let interactor = self.programs.helper("interactor", interactor)?;
        let (call, answer) =
            (self.call_for(&interactor, files)?.file(Some(&files.input))?, files.answer.as_deref());
        let written = call.folder.join(Pass::WRITTEN);
        let call = if protocol == Protocol::Kattis {
            with_feedback_folder(call.file(answer)?)
                .words(data.checker_arguments.first().cloned().unwrap_or_default())
        } else {
            files::write(&written, b"")?;
            call.words([&written]).file(answer)?
        };
        let reply = call.talk(from_solution, to_solution)?;
        let conclude = || {
            let talked = on_scale(data, &interactor, verdict_on(files, protocol, &reply)?)?;
            let has_checker = matches!(self.programs.problem.checker, Checker::Programs(..));
            if protocol == Protocol::Testlib && files.pass.as_ref().is_some_and(|pass| !pass.is_last) {
                return pass_on(talked, &written, &reply);
            }
            if !talked.is_accepted || !has_checker || files.pass.as_ref().is_some_and(|pass| !pass.is_checked)
            {
                return Ok(talked);
            }
            let checked = self.check(data, files, &written)?;
            let keeps_points = checked.is_accepted && checked.points == Points::Full;
            Ok(Check { points: if keeps_points { talked.points } else { checked.points }, ..checked })
        };
        Ok(Dialogue { check: conclude(), outcome: reply.outcome.clone() })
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
    ) -> Result<Dialogue> {
        let manager = self.programs.helper("manager", manager)?;
        let call = Call::new(self.programs.executor()?, &manager)?.until(is_cancelled);
        let call = call.given(vec![("input.txt".into(), files.input.clone())]);
        let reply =
            pipes.iter().flatten().fold(call, |call, pipe| call.named_pipe(pipe)).run(Some(&files.input))?;
        let check = match (&self.programs.problem.checker, kept_output) {
            (Checker::Programs(..), _) if reply.outcome.exit_code() != Some(0) => Err(reply.fault()),
            (Checker::Programs(..), Some(kept)) => {
                files::write(kept, &files::read(&reply.output)?).map(|()| Check::accepted())
            }
            (Checker::Programs(..), None) => self.check(data, files, &reply.output),
            _ => protocols::verdict(Protocol::Cms, &reply).and_then(|check| on_scale(data, &manager, check)),
        };
        Ok(Dialogue { check, outcome: reply.outcome.clone() })
    }

    fn call_for<'a>(&'a self, helper: &'a Helper, files: &TestFiles) -> Result<Call<'a>> {
        let mut call = Call::new(self.programs.executor()?, helper)?;
        if let Some(pass) = &files.pass {
            call.folder.clone_from(&pass.folder);
        }
        Ok(call)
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
        files::write(&results, children.iter().map(line).collect::<String>().as_bytes())?;
        printed_grade(&call.run(Some(&results))?.succeeded()?)
    }
}

fn verdict_on(files: &TestFiles, protocol: Protocol, reply: &Reply) -> Result<Check> {
    let asks_for_more = protocol == Protocol::Kattis && reply.folder.join(Pass::NEXT_INPUT).exists();
    ensure!(
        files.pass.is_some() || !asks_for_more,
        "{} asks for another pass, but the problem is not multi-pass",
        reply.title
    );
    protocols::verdict(protocol, reply)
}

/// By testlib's protocol, what the jury wrote in a pass that it accepts is the input of the next.
fn pass_on(check: Check, written: &Path, reply: &Reply) -> Result<Check> {
    if check.is_accepted {
        std::fs::copy(written, reply.folder.join(Pass::NEXT_INPUT))
            .context("cannot keep the next pass's input")?;
    }
    Ok(check)
}

fn with_feedback_folder(call: Call) -> Call {
    let with_final_slash = call.folder.join("");
    call.words([with_final_slash])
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
