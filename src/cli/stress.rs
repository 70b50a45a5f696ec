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
    /// choice, prison, cinema, a problem folder or a package; by default the one here or beside the solution
    problem: Option<PathBuf>,
    /// A source file or an executable; by default the folder's main.EXT
    solution: Option<PathBuf>,
    /// The same seed tries the same inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How long to search and shrink
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_duration)]
    duration: Duration,
    /// Where to save the failing input [default: a new counterexample*.in]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Shrink this failing input, and search for no other
    #[arg(long, value_name = "FILE", conflicts_with_all = ["generator", "seed"])]
    from: Option<PathBuf>,
    /// The statement from which to infer legal inputs, in place of the problem's own
    #[arg(long, value_name = "FILE")]
    statement: Option<PathBuf>,
    /// A program that prints an input, perhaps with arguments; the seed comes last, or in place of {seed}
    #[arg(long, value_name = "COMMAND")]
    generator: Option<PathBuf>,
    /// A solution that is known to be right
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
    let Arguments {
        problem,
        solution,
        seed,
        duration,
        save,
        from,
        statement,
        generator,
        reference,
        validator,
        json,
        flags,
    } = arguments;
    let (problem, solution) = problem_and_solution(problem, solution)?;
    let mut problem = flags.request(problem);
    if generator.is_none() {
        problem = problem.for_solution(&solution);
    }
    let (generator, generator_arguments) = generator.map(split_command).unzip();
    let request = Request {
        problem,
        solution,
        language: flags.program.language,
        seed,
        duration,
        save,
        from,
        generator,
        reference,
        validator,
        statement,
        generator_arguments: generator_arguments.unwrap_or_default(),
    };
    let stressed = with_console(|events| stress::run(&request, events))?;
    let render = if json { report::stress::json } else { report::stress::render };
    streams::print_styled(&render(&stressed))?;
    let Stressed::Searched(searched) = stressed else { return Ok(Exit::Wrong) };
    let (proved, undecided) = (searched.saved.transpose()?, searched.saved_undecided.transpose()?);
    Ok(match (proved, undecided) {
        (Some(_), _) => Exit::Wrong,
        (None, Some(_)) => Exit::Failed,
        (None, None) => Exit::Right,
    })
}

/// A single word may be either of the two.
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

/// A file whose name has spaces is still that file.
fn split_command(command: PathBuf) -> (PathBuf, Vec<String>) {
    match command.to_str().and_then(shlex::split).as_deref() {
        Some([program, arguments @ ..]) if !command.exists() => (program.into(), arguments.into()),
        _ => (command, Vec::new()),
    }
}
