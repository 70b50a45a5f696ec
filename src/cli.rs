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

use crate::{builtin, report, streams};

/// An offline olympiad kit: exact, fast solvers for three problems, and a judge for any
#[derive(Parser)]
#[command(name = "olymp", version, max_term_width = 100, after_help = EXIT_CODES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXIT_CODES: &str = "`olymp help COMMAND` lists a command's flags.\n\
    Exit codes: 0 right, 1 what was examined is wrong, 2 olymp could not do the job, 130 interrupted.";

#[derive(Subcommand)]
enum Command {
    /// List the built-in problems, their limits and sources
    List,
    /// Print the statement, or how it is solved and why that is right
    Show(show::Arguments),
    /// Print the answer, exactly as a judge wants it
    Solve(solve::Arguments),
    /// Print the answer to a built-in problem with its reasons, for a person
    Explain(solve::Arguments),
    /// Print one file to submit: a solution with its own headers or modules, or a built-in solver
    Bundle(solve::BundleArguments),
    /// Tell whether a test is legal, strictly by limits and layout
    Validate(validate::Arguments),
    /// Tell whether an output is right, and if not, why; works as a testlib checker
    Check(check::Arguments),
    /// Print a test, the same bytes on every machine
    Gen(generate::Arguments),
    /// Print a draft input.spec, from the samples and the statement
    Infer(infer::Arguments),
    /// Make a problem folder for each problem that Competitive Companion sends
    Listen(listen::Arguments),
    /// Build a solution and run it once, on a file or on what you type
    Run(run::Arguments),
    /// Run solutions on a problem's tests: verdicts, time, memory and points
    Judge(judge::Arguments),
    /// Search for an input on which a solution fails, and make it small
    Stress(stress::Arguments),
    /// Write a checker, a brute force or an interactor that already reads the input
    Add(add::Arguments),
    /// Mark a class: judge every pupil's programs, and write the marks and a page for each pupil
    Contest(contest::Arguments),
    /// Start a problem of your own: a small folder that works, to edit
    New(new::Arguments),
    /// Make a problem's tests from its input.spec, and find more that stop its wrong solutions
    Build(build::Arguments),
    /// Validate a problem's tests, and hold each jury solution to its declared verdict
    VerifyProblem(verify::Arguments),
    /// Write a problem as a package for other judges
    Export(export::Arguments),
    /// Print shell completions
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

pub fn main() -> ExitCode {
    if let Some(result) = olymp_run::serve_own_call() {
        return exit::conclude(result.map(|()| Exit::Right));
    }
    match solve::plain_call() {
        Some(result) => exit::conclude(result),
        None => run(parse().unwrap_or_else(|error| check::exit_on_usage(&error)).command),
    }
}

fn parse() -> Result<Cli, clap::Error> {
    Cli::from_arg_matches(&help::with_groups(Cli::command()).try_get_matches()?)
}

// Apart from `main`, so that a plain `solve` does not pay for its large stack frame.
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
