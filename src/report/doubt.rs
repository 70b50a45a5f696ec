//! What a terminal shows of a failure that is not proved: no verdict, what to check, and how to settle it.

use anstyle::AnsiColor;
use olymp_base::text::{counted, one_line, shell_word};
use olymp_judge::{Counterexample, Doubt, Preview};
use olymp_problem::Verdict;

use super::style::{labelled, prose};
use super::{evidence, fault};

/// Outputs of up to this many bytes are compared at a glance.
const SHORT_OUTPUT: u64 = 60;

/// What a command that settles a doubt must name.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    /// This is the problem, if the user may add files to it.
    pub problem: Option<&'a str>,
    /// This is the statement, if it is not the problem's own.
    pub statement: Option<&'a str>,
}

/// Shows the first line, the input with both outputs, and the one sentence to check them against.
pub fn render(example: &Counterexample, doubt: &Doubt) -> String {
    let (style, numbers) = (AnsiColor::Yellow.on_default().bold(), counted(example.numbers, "number"));
    let mut text = format!("{style}Undecided{style:#} on {numbers}: {}\n", doubt.summary());
    text += &fault::reason(reason(example, doubt), example.evidence.fault.as_ref());
    text += &evidence::files_of(example);
    text + &prose("check", &doubt.to_string())
}

/// Says how the run failed. If the output may be right, "expected" is a false claim, and only long outputs need its place.
pub fn reason<'a>(example: &'a Counterexample, doubt: &Doubt) -> &'a str {
    let is_short = |file: &Option<Preview>| file.as_ref().is_some_and(|file| file.size <= SHORT_OUTPUT);
    let are_short = is_short(&example.evidence.output) && is_short(&example.evidence.answer);
    if example.verdict == Verdict::WrongAnswer && !doubt.is_about_the_input() && are_short {
        ""
    } else {
        &example.message
    }
}

/// Says how to remove the doubt, with the command to type.
pub fn advice(doubt: &Doubt, names: Names) -> String {
    let problem = names.problem.map(shell_word);
    let add_checker = match &problem {
        Some(problem) => format!("olymp add check {problem}"),
        None => "--checker FILE".into(),
    };
    let (advice, command) = match (doubt, problem) {
        (Doubt::Draft(_), Some(problem)) => {
            let flag = names.statement.map(|file| format!(" --statement {}", shell_word(file)));
            (
                "Save the draft with this command. Then check each comment in the file, correct the rules if \
                 needed, and delete the comment:",
                Some(format!("olymp infer {problem}{} > {problem}/input.spec", flag.unwrap_or_default())),
            )
        }
        (Doubt::SavedDraft(_), _) => (
            "Check input.spec against the statement, and correct it if needed. Then delete each comment that \
             starts with `guess` or `not understood`.",
            None,
        ),
        (Doubt::Draft(_) | Doubt::Unvalidated(_), _) => {
            ("Name a program that refuses illegal inputs:", Some("--validator FILE".into()))
        }
        (Doubt::SeveralAnswers(_), _) => {
            ("Add a checker, which accepts any right answer:", Some(add_checker))
        }
        (Doubt::RightSolutionsDiffer(_), _) => (
            "If one of them is wrong, fix it. If the input is illegal, forbid it in input.spec. If both are right, \
             add a checker:",
            Some(add_checker),
        ),
        (Doubt::CloseNumbers { tolerance, .. }, _) => (
            "Give the error that the problem allows. For example:",
            Some(format!("--float-tolerance {tolerance:e}")),
        ),
        (Doubt::LetterCase(_), _) => ("Accept both capital and small letters:", Some("--ignore-case".into())),
        (Doubt::Reference(_), _) => {
            ("If the input is legal, fix that program. If it is not, forbid it in input.spec.", None)
        }
    };
    prose("to do", advice) + &labelled("", command.as_deref().map(one_line).as_slice())
}
