//! The arguments of `validate`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use olymp_base::text::printable;

use super::exit::Exit;
use super::flags::ProblemArgument;
use crate::report::console::with_console;
use crate::streams;
use crate::workflow::validate::{self, Validated};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    problem: ProblemArgument,
    /// The input file, or `-` for standard input [default: -]
    input: Option<PathBuf>,
    /// Also check the limits of this subtask
    #[arg(long, value_name = "N")]
    subtask: Option<usize>,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let (problem, path) = (arguments.problem.request(), arguments.input.as_deref());
    let Validated { input, scope, broken_rule } =
        with_console(|events| validate::run(&problem, path, arguments.subtask, events))?;
    let (result, exit) = match broken_rule {
        None => (format!("{input}: a legal test of {scope}\n"), Exit::Right),
        Some(rule) => (format!("{input}: not a legal test of {scope}: {rule}\n"), Exit::Wrong),
    };
    streams::print(printable(&result)).map(|()| exit)
}
