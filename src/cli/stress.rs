//! The arguments of `stress`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use olymp_base::units::parse_duration;

use super::exit::Exit;
use super::flags::RunFlags;
use crate::report::console::with_console;
use crate::workflow::open::{main_source, names_problem};
use crate::workflow::stress::{self, Request, Stressed};
use crate::{report, streams};

#[derive(Args)]
pub struct Arguments {
    /// A problem folder, a package from another judge, or a built-in problem: choice, prison or cinema
    /// [default: the problem in the current folder, or beside the solution]
    problem: Option<PathBuf>,
    /// A source file or an executable [default: the file called main, such as main.cpp]
    solution: Option<PathBuf>,
    /// The seed decides the random choices. The same seed gives the same inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How long olymp searches for a failing input and makes it smaller
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_duration)]
    duration: Duration,
    /// Save the failing input in this file [default: counterexample.in, with a number if that file exists]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Make this failing input smaller, and do not search for another
    #[arg(long, value_name = "FILE", conflicts_with_all = ["generator", "seed"])]
    from: Option<PathBuf>,
    /// Read the input's rules from this statement, and not from the problem's own
    #[arg(long, value_name = "FILE")]
    statement: Option<PathBuf>,
    /// A program that prints an input, with its arguments. The seed replaces {seed}, or is added at the end
    #[arg(long, value_name = "COMMAND")]
    generator: Option<PathBuf>,
    /// A solution that is surely right. It may be slow
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// A program that reads an input and exits with 0 or 42 if it is legal
    #[arg(long, value_name = "FILE")]
    validator: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: RunFlags,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let (problem, solution) = problem_and_solution(arguments.problem, arguments.solution)?;
    let mut problem = arguments.flags.request(problem);
    if arguments.generator.is_none() {
        problem = problem.for_solution(&solution);
    }
    let (generator, generator_arguments) = arguments.generator.map(split_command).unzip();
    let request = Request {
        problem,
        solution,
        language: arguments.flags.program.language,
        seed: arguments.seed,
        duration: arguments.duration,
        save: arguments.save,
        from: arguments.from,
        generator,
        reference: arguments.reference,
        validator: arguments.validator,
        statement: arguments.statement,
        generator_arguments: generator_arguments.unwrap_or_default(),
    };
    let stressed = with_console(|events| stress::run(&request, events))?;
    let render = if arguments.json { report::stress::json } else { report::stress::render };
    streams::print_styled(&render(&stressed))?;
    let Stressed::Searched(searched) = stressed else { return Ok(Exit::Wrong) };
    let (proved, undecided) = (searched.saved.transpose()?, searched.saved_undecided.transpose()?);
    Ok(match (proved, undecided) {
        (Some(_), _) => Exit::Wrong,
        (None, Some(_)) => Exit::Failed,
        (None, None) => Exit::Right,
    })
}

/// A single word may be the problem or the solution.
fn problem_and_solution(
    first: Option<PathBuf>,
    second: Option<PathBuf>,
) -> Result<(Option<PathBuf>, PathBuf)> {
    match (first, second) {
        (problem, Some(solution)) => Ok((problem, solution)),
        (Some(solution), None) if !names_problem(&solution) => Ok((None, solution)),
        (problem, None) => {
            let solution = main_source(problem.as_deref())?;
            Ok((problem, solution))
        }
    }
}

/// Splits a command into its program and its arguments. An existing file is not split, even if its name has spaces.
fn split_command(command: PathBuf) -> (PathBuf, Vec<String>) {
    match command.to_str().and_then(shlex::split).as_deref() {
        Some([program, arguments @ ..]) if !command.exists() => (program.into(), arguments.into()),
        _ => (command, Vec::new()),
    }
}
