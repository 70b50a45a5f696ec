//! The arguments of `check`, which follows testlib's protocol and so has exit codes of its own.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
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
const EXIT_CODES: &str = "\
Exit codes, as in testlib:
  0  The output is right
  1  The output is wrong
  2  The output has a wrong format
  3  olymp could not check the output
  7  The output gets a part of the points";

#[derive(Args)]
#[command(after_help = EXIT_CODES)]
pub struct Arguments {
    #[command(flatten)]
    problem: ProblemArgument,
    /// The input file, or `-` for standard input
    input: PathBuf,
    /// The file with the solution's output, or `-` for standard input
    output: PathBuf,
    /// The file with a right answer. If you give none, olymp solves the input itself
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

/// What a testlib checker tells its caller.
struct Reply {
    code: u8,
    prefix: &'static str,
    reason: String,
}

pub fn run(arguments: Arguments) -> ExitCode {
    let Reply { code, prefix, reason } = check_and_report(arguments).unwrap_or_else(jury_fault);
    let _ = writeln!(io::stderr(), "{prefix} {}", printable(&reason));
    ExitCode::from(code)
}

/// An error means that the report's file could not be written.
fn check_and_report(arguments: Arguments) -> Result<Reply> {
    let Arguments { problem, input, output, answer, report, comparing } = arguments;
    if let Some(path) = &report {
        let read: Vec<PathBuf> = [&input, &output].into_iter().chain(&answer).cloned().collect();
        destination::check_for_input(path, &read)?;
    }
    let flags = Flags { overrides: comparing.overrides(), ..Flags::default() };
    let request = Request { problem: ProblemRequest { flags, ..problem.request() }, input, output, answer };
    let reply = with_console(|events| check::run(&request, events)).map_or_else(jury_fault, reply_for);
    if let Some(path) = &report {
        save::replace(path, (printable(&reply.reason) + "\n").as_bytes())?;
    }
    Ok(reply)
}

fn jury_fault(error: anyhow::Error) -> Reply {
    Reply { code: JURY_FAULT, prefix: "FAIL", reason: format!("{error:#}") }
}

fn reply_for(Check { is_accepted, is_malformed, message, points: earned, .. }: Check) -> Reply {
    if is_malformed {
        let reason = message.trim_start_matches("wrong output format ").into();
        return Reply { code: 2, prefix: "wrong output format", reason };
    }
    if !is_accepted {
        return Reply { code: 1, prefix: "wrong answer", reason: message };
    }
    match earned {
        Points::Share(1.0) | Points::Full => {
            let reason = if message.is_empty() { "the output is right".into() } else { message };
            Reply { code: 0, prefix: "ok", reason }
        }
        Points::Share(earned) | Points::Absolute(earned) => {
            Reply { code: 7, prefix: "points", reason: format!("{} {message}", points(earned)) }
        }
    }
}
