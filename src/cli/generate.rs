//! The arguments of `gen`.

use anyhow::Result;
use clap::Args;

use super::exit::Exit;
use super::flags::ProblemArgument;
use crate::report::console::with_console;
use crate::report::lists;
use crate::streams;
use crate::workflow::generate::{self, Request, Size};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    problem: ProblemArgument,
    /// The kind (family) of input. `--list` shows all families [default: random]
    family: Option<String>,
    /// The seed decides the random choices. For the family `sample`, this is the sample's number
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The length of the longest list, or `max` [default: 10]
    #[arg(long, value_name = "N", value_parser = parse_size)]
    size: Option<Size>,
    /// Follow the limits of this subtask
    #[arg(long, value_name = "N")]
    subtask: Option<usize>,
    /// Print one of the problem's own tests. Use the name that `judge` shows
    #[arg(long, value_name = "NAME", conflicts_with_all = ["family", "seed", "size", "subtask"])]
    test: Option<String>,
    /// List the families, and which mistakes each one finds
    #[arg(long, conflicts_with_all = ["family", "seed", "size", "subtask", "test"])]
    list: bool,
}

fn parse_size(text: &str) -> Result<Size, &'static str> {
    match text {
        "max" => Ok(Size::Largest),
        _ => text.parse().map(Size::Exactly).map_err(|_| "expected a whole number or `max`"),
    }
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let Arguments { problem, family, seed, size, subtask, test, list } = arguments;
    let request = Request { problem: problem.request(), family, seed, size, subtask, test };
    if list {
        let families = with_console(|events| generate::families(&request.problem, events))?;
        streams::print(lists::families(&families))?;
    } else {
        streams::print(with_console(|events| generate::run(&request, events))?)?;
    }
    Ok(Exit::Right)
}
