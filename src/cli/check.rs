//! The arguments of `check`, which speaks testlib's protocol and so has exit codes of its own.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use olymp_base::save;
use olymp_base::text::printable;
use olymp_base::units::points;
use olymp_judge::Flags;
use olymp_problem::{Check, Points};

use super::flags::{ComparingFlags, ProblemArgument};
use crate::report::console::with_console;
use crate::workflow::check::{self, Request};
use crate::workflow::destination;
use crate::workflow::open::ProblemRequest;

const JURY_FAULT: u8 = 3;

#[derive(Args)]
#[command(
    after_help = "Exit codes are testlib's: 0 right, 1 wrong, 2 malformed output, 3 the jury's fault, 7 points."
)]
pub struct Arguments {
    #[command(flatten)]
    problem: ProblemArgument,
    /// The test; `-` for standard input
    input: PathBuf,
    /// What a solution printed for it; `-` for standard input
    output: PathBuf,
    /// The jury's answer; that of the problem's solver or reference solution if absent
    answer: Option<PathBuf>,
    /// Also write the reason to this file, as a testlib checker does
    report: Option<PathBuf>,
    #[command(flatten)]
    comparing: ComparingFlags,
}

/// Ends the program as clap would, except that a judge must not take a bad call of `check` for a bad output.
pub fn exit_on_usage(error: &clap::Error) -> ! {
    if error.use_stderr() && std::env::args_os().nth(1).is_some_and(|command| command == "check") {
        // There is nowhere left to report a failure of standard error.
        let _ = write!(io::stderr(), "FAIL ").and_then(|()| error.print());
        std::process::exit(JURY_FAULT.into());
    }
    error.exit()
}

pub fn run(arguments: Arguments) -> ExitCode {
    let Arguments { problem, input, output, answer, report, comparing } = arguments;
    let read: Vec<PathBuf> = [&input, &output].into_iter().chain(&answer).cloned().collect();
    if let Some(path) = &report
        && let Err(error) = destination::check_for_input(path, &read)
    {
        return conclude(JURY_FAULT, "FAIL", &format!("{error:#}"));
    }
    let request = Request {
        problem: ProblemRequest {
            flags: Flags { overrides: comparing.overrides(), ..Flags::default() },
            ..problem.request()
        },
        input,
        output,
        answer,
    };
    let (code, prefix, reason) = match with_console(|events| check::run(&request, events)) {
        Ok(check) => as_testlib_says(check),
        Err(error) => (JURY_FAULT, "FAIL", format!("{error:#}")),
    };
    if let Some(path) = &report
        && let Err(error) = save::replace(path, (printable(&reason) + "\n").as_bytes())
    {
        return conclude(JURY_FAULT, "FAIL", &format!("{error:#}"));
    }
    conclude(code, prefix, &reason)
}

/// The exit code, the prefix and the reason.
fn as_testlib_says(
    Check { is_accepted, is_malformed, message, points: earned, .. }: Check,
) -> (u8, &'static str, String) {
    match earned {
        _ if is_malformed => {
            (2, "wrong output format", message.trim_start_matches("wrong output format ").into())
        }
        _ if !is_accepted => (1, "wrong answer", message),
        Points::Share(1.0) | Points::Full if message.is_empty() => (0, "ok", "the output is right".into()),
        Points::Share(1.0) | Points::Full => (0, "ok", message),
        Points::Share(earned) | Points::Absolute(earned) => {
            (7, "points", format!("{} {message}", points(earned)))
        }
    }
}

fn conclude(code: u8, prefix: &str, reason: &str) -> ExitCode {
    let _ = writeln!(io::stderr(), "{prefix} {}", printable(reason));
    ExitCode::from(code)
}
