//! The commands. Each turns its arguments into one call of a workflow, and the result into a report and an exit code.

mod add;
mod build;
mod check;
mod contest;
mod exit;
mod export;
mod flags;
mod generate;
mod help;
mod infer;
mod judge;
mod listen;
mod new;
mod run;
mod show;
mod solve;
mod stress;
mod validate;
mod verify;
mod watch;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use exit::Exit;

use crate::{builtin, report, streams, workflow};

/// A judge for any olympiad problem, and fast solvers for three built-in problems
#[derive(Parser)]
#[command(name = "olymp", version, max_term_width = 100, after_help = EXIT_CODES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXIT_CODES: &str = "\
To see the flags of a command, run `olymp help COMMAND`.

Exit codes:
  0    Everything is right
  1    The solution or the test is wrong
  2    olymp could not do the job, or could not decide
  130  You pressed Ctrl-C";

#[derive(Subcommand)]
enum Command {
    /// List the built-in problems, with their limits and where they come from
    List,
    /// Print a problem's statement, or explain how the problem is solved
    Show(show::Arguments),
    /// Print the right answer for an input
    Solve(solve::Arguments),
    /// Print the right answer for an input, and explain why it is right
    Explain(solve::Arguments),
    /// Join a solution and your own headers or modules into one file to submit
    Bundle(solve::BundleArguments),
    /// Check that an input follows the limits and has the exact format
    Validate(validate::Arguments),
    /// Check that an output is right. This also works as a testlib checker
    Check(check::Arguments),
    /// Print one input. The same seed always gives the same input
    Gen(generate::Arguments),
    /// Read the statement and the samples, and print a draft of the input's rules
    Infer(infer::Arguments),
    /// Get problems and samples from the browser extension Competitive Companion
    Listen(listen::Arguments),
    /// Compile a solution and run it once, on a file or on what you type
    Run(run::Arguments),
    /// Run solutions on a problem's tests, and show verdicts, time, memory and points
    Judge(judge::Arguments),
    /// Search for an input on which a solution fails, and make it small
    Stress(stress::Arguments),
    /// Write the start of a checker, a brute force or an interactor in Python, for you to finish
    Add(add::Arguments),
    /// Mark a class: judge every pupil's programs, and write the marks and a page for each pupil
    Contest(contest::Arguments),
    /// Write a small example problem, which you can change into your own
    New(new::Arguments),
    /// Make a problem's tests, including tests that its wrong solutions fail
    Build(build::Arguments),
    /// Check that all tests are legal, and each solution gets its expected verdict
    VerifyProblem(verify::Arguments),
    /// Write a problem in the format of another judge, such as DOMjudge or CMS
    Export(export::Arguments),
    /// Print a script that lets your shell complete olymp's commands with Tab
    Completions {
        /// The shell that you use
        shell: clap_complete::Shell,
    },
}

pub fn main() -> ExitCode {
    // This comes before the parser and the problem's folder, since even the largest input would notice either.
    match olymp_solve::internal::run_plain_command(olymp_run::widen_standard_pipes) {
        Some(Ok(())) => return ExitCode::SUCCESS,
        Some(Err((error, input))) => return exit::conclude(Err(workflow::solve::with_input(error, input))),
        None => {}
    }
    if let Some(result) = olymp_run::serve_own_call() {
        return exit::conclude(result.map(|()| Exit::Right));
    }
    run(parse().unwrap_or_else(|error| check::exit_on_usage(&error)).command)
}

fn parse() -> Result<Cli, clap::Error> {
    Cli::from_arg_matches(&help::with_groups(Cli::command()).try_get_matches()?)
}

// This is kept apart from `main`, so that a plain `solve` does not pay for its large stack frame.
#[inline(never)]
fn run(command: Command) -> ExitCode {
    exit::conclude(match command {
        Command::List => list(),
        Command::Show(arguments) => show::run(arguments),
        Command::Solve(arguments) => solve::run(arguments),
        Command::Explain(arguments) => solve::explain(arguments),
        Command::Bundle(arguments) => solve::bundle(arguments),
        Command::Validate(arguments) => validate::run(arguments),
        Command::Check(arguments) => return check::run(arguments),
        Command::Gen(arguments) => generate::run(arguments),
        Command::Infer(arguments) => infer::run(arguments),
        Command::Listen(arguments) => listen::run(arguments),
        Command::Run(arguments) => run::run(arguments),
        Command::Judge(arguments) => judge::run(arguments),
        Command::Stress(arguments) => stress::run(arguments),
        Command::Add(arguments) => add::run(arguments),
        Command::Contest(arguments) => contest::run(arguments),
        Command::New(arguments) => new::run(arguments),
        Command::Build(arguments) => build::run(arguments),
        Command::VerifyProblem(arguments) => verify::run(arguments),
        Command::Export(arguments) => export::run(arguments),
        Command::Completions { shell } => completions(shell),
    })
}

fn list() -> Result<Exit> {
    streams::print(report::lists::problems(&builtin::all()?)).map(|()| Exit::Right)
}

fn completions(shell: clap_complete::Shell) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "olymp", &mut script);
    streams::print(script).map(|()| Exit::Right)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_help_lists_every_command() {
        let help = help::with_groups(Cli::command()).render_help().to_string();
        for command in Cli::command().get_subcommands() {
            assert!(help.contains(&format!("\n  {} ", command.get_name())), "{command}");
        }
    }
}
