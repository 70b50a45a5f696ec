//! What a terminal shows of a failure that is not proved: no verdict, what to check, and how to settle it.

use anstyle::AnsiColor;
use olymp_base::text::{counted, one_line, shell_word};
use olymp_judge::{Counterexample, Doubt};

use super::evidence::counterexample;
use super::style::{labelled, prose};

/// The first line, the input with both outputs, and the one sentence to check them against.
pub fn render(example: &Counterexample, doubt: &Doubt) -> String {
    let (style, numbers) = (AnsiColor::Yellow.on_default().bold(), counted(example.numbers, "number"));
    let headline = format!("{style}Undecided{style:#} on {numbers}: {}\n", doubt.summary());
    headline + &counterexample(example) + &prose("check", &doubt.to_string())
}

/// The advice that removes the doubt, with its command. `folder` is the problem's, if the user may add files to it.
pub fn settling(doubt: &Doubt, folder: Option<&str>) -> String {
    let problem = folder.map(shell_word);
    let (advice, command) = match (doubt, problem) {
        (Doubt::Draft(_), Some(problem)) => (
            "save the draft, correct it if it allows too much, and run stress again:",
            Some(format!("olymp infer {problem} > {problem}/input.spec")),
        ),
        (Doubt::Draft(_) | Doubt::Unvalidated(_), _) => {
            ("name a program that refuses illegal inputs, with", Some("--validator FILE".into()))
        }
        (Doubt::SeveralAnswers(_), Some(problem)) => {
            ("add a checker, which accepts any right answer:", Some(format!("olymp add check {problem}")))
        }
        (Doubt::SeveralAnswers(_), None) => {
            ("name a program that accepts any right answer, with", Some("--checker FILE".into()))
        }
        (Doubt::CloseNumbers { tolerance, .. }, _) => (
            "give the error that the problem allows, such as",
            Some(format!("--float-tolerance {tolerance:e}")),
        ),
        (Doubt::LetterCase(_), _) => ("accept any letter case, with", Some("--ignore-case".into())),
        (Doubt::Reference(_), _) => {
            ("if the input is legal, fix that program; if it is not, forbid it in input.spec", None)
        }
    };
    prose("settle", advice) + &labelled("", command.as_deref().map(one_line).as_slice())
}
